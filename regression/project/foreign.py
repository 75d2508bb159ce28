"""Words of R Markdown and Quarto, for which the nearest of ours in spelling is the wrong one."""

from collections.abc import Collection

from regression.errors import suggestion

_DECK = ("slides", 'Every post is a web page. For a deck as well, write "slides: true".')
# Each has our word, which must be a choice for the advice to hold, and the advice.
_COUNTERPARTS = {
    "data": ("dataset", 'Write "dataset".'),
    "subtitle": ("description", 'Write "description".'),
    "abstract": ("description", 'Write "description".'),
    "categories": ("tags", 'Write "tags".'),
    "format": _DECK,
    "output": _DECK,
    "notes": ("note", "Speaker notes are not supported. To keep them unpublished, put them in <!-- a comment -->."),
}


def advice(word: str, choices: Collection[str], most: int = 12) -> str:
    """As `suggestion`, but it knows the words of other tools."""
    ours, sentence = _COUNTERPARTS.get(word.lower(), (None, ""))
    return f" {sentence}" if ours in choices else suggestion(word, choices, most)
