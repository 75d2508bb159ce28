"""YAML as a tree of text that knows its lines. Nothing is converted, so `no` and `010` stay as typed."""

import re

import yaml

from regression.errors import InputError, Place

DEEPEST = 20
MOST_VALUES = 500_000

Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def compose(text: str, file: str) -> yaml.Node | None:
    try:
        _refuse_excess(text, file)
        _refuse_swallowed_signs(text, file)
        return yaml.compose(text, Loader)
    except yaml.MarkedYAMLError as error:
        raise _syntax_mistake(error, text, file) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, max(text.find(chr(error.character)), 0)) + 1
        raise InputError(f"{Place(file, line)}: This line holds a control character. Delete it.") from None


def is_empty(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value in ("", "~")


def _refuse_excess(text: str, file: str) -> None:
    """Counts values as if aliases were written out, before anything recurses into them."""
    count = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, Loader):
        if isinstance(event, yaml.AliasEvent):
            inside_itself = any(anchor == event.anchor for anchor, _ in opened)
            count += MOST_VALUES if inside_itself else sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = count - start
        count += 1
        if len(opened) > DEEPEST or count > MOST_VALUES:
            excess = f"more than {MOST_VALUES:,} values, counting what aliases repeat"
            cause = excess if count > MOST_VALUES else f"more than {DEEPEST} levels of nesting"
            raise InputError(f"{_place(event, file)}: This YAML has {cause}.")


def _refuse_swallowed_signs(text: str, file: str) -> None:
    """YAML takes a first word that starts with ! or & for a tag or an anchor, and drops it from the text."""
    if not re.search("[!&]", text):
        return
    events = list(yaml.parse(text, Loader))
    repeated = {None, *(event.anchor for event in events if isinstance(event, yaml.AliasEvent))}
    for event in events:
        is_tagged = getattr(event, "tag", None)
        if is_tagged or (isinstance(event, yaml.ScalarEvent) and event.anchor not in repeated):
            place, sign = _place(event, file), "!" if is_tagged else "&"
            raise InputError(
                f"{place}: YAML would drop the {sign} that starts this text. Put the text in single quotes."
            )


def _place(event: yaml.Event, file: str) -> Place:
    return Place(file, event.start_mark.line + 1 if event.start_mark else None)


def _syntax_mistake(error: yaml.MarkedYAMLError, text: str, file: str) -> InputError:
    problem, context = error.problem or "", error.context or ""
    # What was left open is found out only lines later.
    left_open = re.search("flow|quoted|simple key", context)
    mark = error.context_mark if left_open else error.problem_mark
    number = mark.line if mark else 0
    line = [*text.split("\n"), ""][number]
    if re.match(r" *\t", line):
        advice = "It is indented with a tab, and YAML needs spaces."
    elif "simple key" in context:
        advice = 'Write "key: value", with a space after the colon.'
    elif "escape" in problem or "hexdecimal" in problem:
        advice = "Put text that has a backslash in single quotes."
    elif "single document" in context:
        advice = 'Remove the "---", which starts a second document.'
    elif "flow" in context and re.search(r"[{\[].*\w *[{\[]", line):
        advice = 'Within brackets or braces, put quotes around a name that has its own, as in {"Length [mm]": length}.'
    else:
        advice = (
            "Check the indentation, brackets and quotes here and just above. "
            'Put text in quotes if it holds ": " or starts with a sign such as ! & * > | % @ ` [ or {.'
        )
    return InputError(f"{Place(file, number + 1)}: This is not valid YAML ({problem}). {advice}")
