"""What R Markdown and Quarto would run or resolve, and we would publish raw: each with what to write instead."""

import re

IN_PROSE = {
    "citation": r"\[(?:(?:see|e\.g\.,?|cf\.) |-)?@\w[^\[\]\n]*\](?![(\[:])",
    "cross_reference": r"(?<![\w/])@(?:tbl|eq|sec)-\w[\w-]*|\\@ref\([\w:-]+\)",
    "equation_label": r"\{#eq-[^{}\n]*\}",
    "bare_shortcode": r"\{\{%? *(?:value|equation|summary|table|figure|section|code|ref) +\w[^{}\n]*\}\}",
}
_ADVICE = {
    "citation": "There is no bibliography. Write the source out, or put it in a footnote: ^[Author, year].",
    "cross_reference": "Only figures have references, as in @fig-NAME. Link to a heading with [words](#id).",
    "equation_label": r"Equations have no labels. Number one with \tag{1} inside it.",
    "bare_shortcode": "A shortcode stands between {{< and >}}.",
}
_INLINE_CODE = re.compile(r"`(?:r|\{r\}|\{python\}) +(?!squared`|value`)[\w(.]")
_CHUNK = re.compile(r"`+ *\{(?:r|python|julia)\b.*(?:\n#\|.*)*", re.IGNORECASE)
_NOT_RUN = re.compile(r"\beval *[=:] *(?:F|false)")
_HIDDEN = re.compile(r"\b(?:echo|include) *[=:] *(?:F|false)")
_WANTS_OUTPUT = re.compile(r"\b(?:(?:fig|tbl|out)[-.]\w|(?:results|output) *[=:]|eval *[=:] *(?:T|true))")


def foreign_fault(kind: str, text: str) -> str | None:
    """`kind` and `text` are those of a literal."""
    if kind in _ADVICE:
        return f"{text[:60]} would be published as typed. {_ADVICE[kind]}"
    if kind == "code" and _INLINE_CODE.match(text):
        return (
            "Inline code is never run. Write {{< value ID NAME >}} for a result, or double the backticks to show code."
        )
    options = chunk[0] if kind == "fence" and (chunk := _CHUNK.match(text)) else ""
    if _HIDDEN.search(options) or (_WANTS_OUTPUT.search(options) and not _NOT_RUN.search(options)):
        return "A chunk is shown and never run. Use a shortcode such as {{< figure ID >}}, or drop the chunk's options."
    return None
