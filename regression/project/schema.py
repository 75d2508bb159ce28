"""The config's JSON Schema, made from the specs. It allows what the converter does, so editors mark only faults."""

import json
from dataclasses import MISSING, is_dataclass
from datetime import date
from pathlib import Path
from types import UnionType
from typing import Any, Literal, get_args, get_origin

from regression.project.convert import TRUTH, keys_of
from regression.project.specs import SECTIONS, AnalysisSpec, SiteSpec

Schema = dict[str, Any]

# An editor takes 2024 or true for a number or a boolean, where we read text.
_TEXT: Schema = {"type": ["string", "number", "boolean"]}
_EMPTY: Schema = {"type": "null"}
_SECTIONS: list[Schema] = [{"type": "array", "items": {"enum": SECTIONS}}, {"type": "string"}]
_NEW_ROWS: Schema = {"type": "object", "additionalProperties": {"anyOf": [_TEXT, {"type": "array", "items": _TEXT}]}}
_OWN_SHAPES: dict[str, list[Schema]] = {
    "sections": _SECTIONS,
    "predict": [_NEW_ROWS, {"type": "array", "items": _NEW_ROWS}],
}
_SCALARS: dict[type, Schema] = {
    str: _TEXT,
    Path: _TEXT,
    date: {"type": "string", "pattern": r"^\d{4}[-/]\d\d[-/]\d\d"},
    int: {"type": ["integer", "string"], "minimum": 0, "pattern": r"^\d+$"},
    float: {"type": ["number", "string"], "pattern": r"^[\d.]+ *%?$"},
    # A pattern and not a list, which editors would offer in full.
    bool: {"type": ["boolean", "string"], "pattern": f"^({'|'.join(f'{w}|{w.title()}|{w.upper()}' for w in TRUTH)})$"},
}


def schema_text() -> str:
    analyses = {"type": ["object", "null"], "additionalProperties": _record(AnalysisSpec)}
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "lmsite config",
        "type": ["object", "null"],
        "properties": {
            "site": {"description": "The site as a whole.", **_record(SiteSpec), "type": ["object", "null"]},
            "analyses": {"description": "Each analysis under its id, which names its report.", **analyses},
        },
        "additionalProperties": False,
    }
    return json.dumps(schema, indent=2) + "\n"


def _record(spec: type) -> Schema:
    properties: Schema = {}
    required = []
    for key, field in keys_of(spec).items():
        kind, description = get_args(field.type)
        choices = [*_OWN_SHAPES.get(key, ())] or _choices(kind)
        if field.default is MISSING and field.default_factory is MISSING:
            required.append(key)
        else:
            choices.append(_EMPTY)
        properties[key] = {"description": description, "anyOf": choices}
        if isinstance(field.default, str | int | float):
            properties[key]["default"] = field.default
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def _choices(kind: Any) -> list[Schema]:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return _choices(parts[0])
    if origin is Literal:
        return [{"enum": list(parts)}]
    if origin is tuple:
        (item,) = _choices(parts[0])
        return [item, {"type": "array", "items": item}]
    if origin is dict:
        return [{"type": "object", "additionalProperties": _TEXT}]
    if isinstance(kind, type) and is_dataclass(kind):
        return [_TEXT, _record(kind)]
    return [_SCALARS[kind]]
