"""Appends an analysis to a config by inserting text, so that every comment and blank line stays as it was."""

import os
import re
import shutil
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode

from regression.errors import InputError
from regression.project.yaml_nodes import Loader, compose, is_empty

_LINE = re.compile("[^\r\n\x85\u2028\u2029]*(?:\r\n|[\r\n\x85\u2028\u2029]|$)")  # as YAML counts them


def append_analysis(config: Path, name: str, entry: dict[str, Any]) -> None:
    """Replaces the file whole or not at all."""
    before = config.read_bytes() if config.exists() else b""
    if config.exists() and not os.access(config, os.W_OK):
        raise InputError(f"{config}: This file is read-only.")
    text = with_analysis(before.decode("utf-8-sig"), str(config), name, entry)
    target = config.resolve()
    draft = target.with_name(f".{target.name}.new")
    try:
        with draft.open("wb") as file:
            file.write((BOM_UTF8 if before.startswith(BOM_UTF8) else b"") + text.encode())
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def with_analysis(text: str, file: str, name: str, entry: dict[str, Any]) -> str:
    """The new text is read back, and must say just what the old one did, and the entry."""
    root = compose(text, file)
    wanted = dict(_plain(root) or {})
    wanted["analyses"] = (wanted.get("analyses") or {}) | _plain(compose(_flow({name: entry}), file))
    edited = _Text(text).with_entry(root, {name: entry})
    try:
        if _plain(compose(edited, file)) == wanted:
            return edited
    except InputError:
        pass
    by_hand = _block({name: entry}, 2, 2)
    raise InputError(f'{file}: This layout cannot be added to safely. Put this under "analyses" yourself:\n{by_hand}')


class _Text:
    def __init__(self, text: str) -> None:
        self._text, self._lines = text, _LINE.findall(text)
        self._newline = found[0] if (found := re.search("\r\n?|\n", text)) else "\n"

    def with_entry(self, root: Node | None, entry: dict[str, Any]) -> str:
        if not isinstance(root, MappingNode):
            return self._with_lines(len(self._lines), _block({"analyses": entry}, 0, 2))
        margin, step = _margin(root), _indent_step(root)
        key, analyses = next(((key, value) for key, value in root.value if key.value == "analyses"), (None, None))
        if key is None or analyses is None:
            if root.flow_style:
                return self._in_braces(root, {"analyses": entry})
            return self._with_lines(self._line_after(root), "\n" + _block({"analyses": entry}, margin, step))
        if isinstance(analyses, MappingNode) and analyses.value:
            return self._in_braces(analyses, entry) if analyses.flow_style else self._below(analyses, entry, margin)
        start, end = self._offset(analyses.start_mark), self._offset(analyses.end_mark)
        if root.flow_style:
            return f"{self._text[:start].rstrip(' ')} {_flow(entry)}{self._text[end:]}"
        emptied = _Text(self._text[:start].rstrip(" ") + self._text[end:])  # without its ~ or {}
        line = key.start_mark.line + 1
        while line < len(emptied._lines) and re.match(r" +#", emptied._lines[line]):
            line += 1
        return emptied._with_lines(line, _block(entry, margin + step, step))

    def _below(self, analyses: MappingNode, entry: dict[str, Any], outer_margin: int) -> str:
        line = self._line_after(analyses)
        # Comments at the outer margin introduce what follows.
        while re.match(rf"\s*$| {{0,{outer_margin}}}#", self._lines[line - 1]):
            line -= 1
        above = "".join(self._lines[analyses.start_mark.line : line])
        is_spaced = len(analyses.value) == 1 or re.search(r"\n\s*\n", above)
        margin = _margin(analyses)
        block = _block(entry, margin, _indent_step(analyses, margin - outer_margin))
        return self._with_lines(line, "\n" + block if is_spaced else block)

    def _in_braces(self, mapping: MappingNode, entry: dict[str, Any]) -> str:
        place = (mapping.end_mark.line, mapping.end_mark.column - 1)
        tokens: Iterator[Any] = yaml.scan(self._text, Loader)
        *_, last = (token for token in tokens if (token.start_mark.line, token.start_mark.column) < place)
        end, pair = self._offset(last.end_mark), _flow(entry)[1:-1]
        comma = "" if isinstance(last, yaml.FlowEntryToken | yaml.FlowMappingStartToken) else ","
        if last.end_mark.line == mapping.end_mark.line or not mapping.value:
            return f"{self._text[:end]}{comma} {pair}{self._text[end:]}"
        parted = _Text(self._text[:end] + comma + self._text[end:])
        return parted._with_lines(mapping.end_mark.line, f"{' ' * _margin(mapping)}{pair}\n")

    def _line_after(self, mapping: MappingNode) -> int:
        """A block ends where the next thing starts, or else at the end of the text."""
        return len(self._lines) if self._offset(mapping.end_mark) >= len(self._text) else mapping.end_mark.line

    def _with_lines(self, line: int, lines: str) -> str:
        above, below = "".join(self._lines[:line]), "".join(self._lines[line:])
        ending = self._newline if above and above[-1] not in "\r\n" else ""
        return above + ending + lines.replace("\n", self._newline) + below

    def _offset(self, mark: Any) -> int:
        return sum(map(len, self._lines[: mark.line])) + mark.column


def _margin(mapping: MappingNode) -> int:
    return mapping.value[0][0].start_mark.column if mapping.value else 0


def _indent_step(mapping: MappingNode, otherwise: int = 2) -> int:
    nested = (value for _, value in mapping.value if isinstance(value, MappingNode) and not value.flow_style)
    return next((step for value in nested if (step := _margin(value) - _margin(mapping)) > 0), otherwise)


def _block(entry: dict[str, Any], margin: int, step: int) -> str:
    lines = []
    for key, value in entry.items():
        if isinstance(value, dict):
            lines.append(f"{' ' * margin}{_value(key)}:\n{_block(value, margin + step, step)}")
        else:
            lines.append(f"{' ' * margin}{_value(key)}: {_value(value)}\n")
    return "".join(lines)


def _value(value: Any) -> str:
    return _flow([value])[1:-1]


def _flow(value: Any) -> str:
    """On one line, with quotes wherever another reader of YAML could take text for something else."""
    options: dict[str, Any] = {"default_flow_style": True, "sort_keys": False, "allow_unicode": True, "width": 10**9}
    plain = yaml.safe_dump(value, **options).strip()
    return plain if len(plain.splitlines()) == 1 else yaml.safe_dump(value, default_style='"', **options).strip()


def _plain(node: Node | None) -> Any:
    if node is None:
        return None
    if isinstance(node, ScalarNode):
        return None if is_empty(node) else node.value.rstrip("\n")
    if isinstance(node, MappingNode):
        return {key.value: _plain(value) for key, value in node.value}
    return [_plain(item) for item in node.value]
