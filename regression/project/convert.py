"""YAML nodes to typed values, led by the annotations of the specs."""

import re
from dataclasses import MISSING, Field, fields, is_dataclass
from datetime import date, datetime
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, get_args, get_origin

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from regression.errors import InputError, Mistakes, Place, suggestion
from regression.project.foreign import advice
from regression.project.yaml_nodes import is_empty

TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# Lists of simple words, where "a, b" can only mean two of them.
_SPLIT_AT_COMMAS = ("tags", "sections")
_PROSE = ("title", "description")


def keys_of(spec: type) -> dict[str, Field[Any]]:
    """The fields that users can write: those with a description."""
    return {field.name: field for field in fields(spec) if get_origin(field.type) is Annotated}


class Converter:
    """Converts the nodes of one file, and gathers the mistakes in them."""

    def __init__(self, text: str, file: str, mistakes: Mistakes) -> None:
        self.lines, self.file, self.mistakes = text.split("\n"), file, mistakes

    def place(self, node: Node) -> Place:
        return Place(self.file, node.start_mark.line + 1)

    def entries(self, node: Node | None, name: str) -> dict[str, tuple[Place, Node]]:
        """The keys of a mapping, with those that `<<` merges in."""
        if node is None or is_empty(node):
            return {}
        if not isinstance(node, MappingNode):
            raise self._wrong(node, name, '"key: value" pairs, with a space after each colon')
        merged: dict[str, tuple[Place, Node]] = {}
        own: dict[str, tuple[Place, Node]] = {}
        for key, value in node.value:
            if not isinstance(key, ScalarNode):
                self.mistakes.add(self.place(key), f"A key in {name} must be plain text. Are quotes missing?")
            elif key.value == "<<":
                for source in value.value if isinstance(value, SequenceNode) else [value]:
                    merged = self.entries(source, '"<<"') | merged
            elif key.value in own:
                first = own[key.value][0].line
                self.mistakes.add(self.place(key), f'"{key.value}" is given twice. The first is on line {first}.')
            else:
                own[key.value] = (self.place(key), value)
        return merged | own

    def keys(self, node: Node | None, spec: type, name: str) -> tuple[dict[str, Any], dict[str, Place]]:
        """The sound values that a mapping gives for `spec`, and the place of each key that it tries to give."""
        known = keys_of(spec)
        values, places = {}, {}
        for key, (place, value) in self.entries(node, name).items():
            if key not in known:
                self.mistakes.add(place, f'There is no key "{key}" in {name}.{advice(key, known, most=30)}')
            elif not is_empty(value):
                places[key] = place
                with self.mistakes.gather():
                    values[key] = self._value(value, known[key].type, key)
            elif comment := re.search(r":\s+(#\w+)", self.lines[value.start_mark.line]):
                self.mistakes.add(place, f'YAML reads {comment[1]} as a comment. Write {key}: "{comment[1]}".')
        return values, places

    def _value(self, node: Node, kind: Any, key: str) -> Any:
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Annotated, UnionType):
            return self._value(node, parts[0], key)
        if origin is tuple:
            if isinstance(node, ScalarNode) and key in _SPLIT_AT_COMMAS:
                return tuple(filter(None, map(str.strip, node.value.split(","))))
            items = node.value if isinstance(node, SequenceNode) else [node]
            if key == "predict":
                items = [row for item in items for row in self._rows(item)]
            return tuple(self._value(item, parts[0], key) for item in items)
        if origin is dict:
            return self._texts_by_name(node, key)
        if isinstance(kind, type) and is_dataclass(kind):
            return self._record(node, kind, key)
        if not isinstance(node, ScalarNode):
            raise self._wrong(node, f'"{key}"', "one value (in quotes, if it starts with a bracket)")
        return self._scalar(node, kind, key)

    def _rows(self, node: Node) -> list[Node]:
        """A mapping for each position in its lists, as in R's data.frame(x = c(1, 2), z = 3)."""
        pairs = node.value if isinstance(node, MappingNode) else []
        lists = {name: value.value for name, value in pairs if isinstance(value, SequenceNode)}
        if not lists:
            return [node]
        if len({len(values) for values in lists.values()}) > 1 or not all(lists.values()):
            raise InputError(f'{self.place(node)}: The lists in "predict" need one value for each prediction.')
        rows = (dict(pairs) | dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True))
        return [MappingNode(node.tag, list(row.items()), node.start_mark) for row in rows]

    def _texts_by_name(self, node: Node, key: str) -> dict[str, str]:
        if not isinstance(node, MappingNode):
            raise self._wrong(node, f'"{key}"', "columns and their values, as in {column: value}")
        entries = self.entries(node, f'"{key}"')
        for name, (place, value) in entries.items():
            if is_empty(value):
                remedy = "Put a space after each colon, and quotes around text that has a comma or a #."
                raise InputError(f'{place}: "{name}" in "{key}" has no value. {remedy}')
        return {name: self._value(value, str, name) for name, (_, value) in entries.items()}

    def _record(self, node: Node, spec: type, key: str) -> Any:
        """A nested spec. One value alone stands for its only required key."""
        main = next(field for field in fields(spec) if field.default is MISSING)
        if not isinstance(node, MappingNode):
            return spec(self._value(node, main.type, key))
        before = len(self.mistakes.messages)
        values, places = self.keys(node, spec, f'"{key}"')
        if main.name not in places:
            raise InputError(f'{self.place(node)}: "{key}" needs a "{main.name}".')
        if len(self.mistakes.messages) > before:
            raise InputError()  # its mistakes are gathered; half a spec would only cause more
        return spec(**values)

    def _scalar(self, node: Node, kind: Any, key: str) -> Any:
        text = node.value
        if kind in (str, Path):
            self._refuse_altered(node, key)
        if kind is str:
            return text.rstrip("\n")
        if kind is Path:
            return Path(text.strip().replace("\\", "/"))
        if get_origin(kind) is Literal:
            if text not in get_args(kind):
                raise InputError(f'{self.place(node)}: There is no {key} "{text}".{suggestion(text, get_args(kind))}')
            return text
        read, wanted = _SCALARS[kind]
        try:
            return read(text.strip())
        except (KeyError, ValueError):
            raise self._wrong(node, f'"{key}"', wanted) from None

    def _refuse_altered(self, node: Node, key: str) -> None:
        """Text that YAML has cut at a # which hardly starts a comment, or in which it took \\beta for an escape."""
        style, end = getattr(node, "style", None), node.end_mark
        rest = "".join(self.lines[end.line : end.line + 1])[end.column :].rstrip()
        if not style and re.match(r" #(?:[^\s#]|$)" if key in _PROSE else r" #(?:\d|$)", rest):
            cause = f'YAML reads "{rest.strip()[:40]}" as a comment.'
            raise InputError(f"{self.place(node)}: {cause} Put the whole text in quotes, or a comment after '# '.")
        if style == '"' and re.search(r"[\a\b\t\v\f\r\x1b][a-z]", node.value):
            raise InputError(f"{self.place(node)}: Put text that has a backslash in single quotes.")

    def _wrong(self, node: Node, name: str, wanted: str) -> InputError:
        collection = "a list" if isinstance(node, SequenceNode) else "a mapping"
        given = f'"{node.value[:60]}"' if isinstance(node, ScalarNode) else collection
        return InputError(f"{self.place(node)}: {name[0].upper()}{name[1:]} takes {wanted}, not {given}.")


def _whole_number(text: str) -> int:
    if not text.isdigit():
        raise ValueError(text)
    return int(text)


def _number(text: str) -> float:
    return float(f"{text[:-1].strip()}e-2") if text.endswith("%") else float(text)


def _date(text: str) -> date:
    return datetime.fromisoformat(text.replace("/", "-")).date()


_SCALARS: dict[type, tuple[Any, str]] = {
    bool: (lambda text: TRUTH[text.lower()], "true or false"),
    int: (_whole_number, "a whole number"),
    float: (_number, "a number such as 0.95"),
    date: (_date, "a date written year-month-day, such as 2025-03-31"),
}
