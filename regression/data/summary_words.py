"""The words with which people label a row that sums up others."""

import re

_WORDS = {
    # These can mean nothing else.
    "certain": "subtotal|subtotals|sub-total|sub total|grand total|overall total|total general|total général"
    "|total geral|sous-total|totale complessivo|gesamtsumme|gesamtergebnis|zwischensumme|eindtotaal|subtotaal"
    "|小計|小计",
    "sum": "total|totals|totale|totales|totaux|totaal|totalt|sum|sums|summe|summa|suma|soma|somme|somma|gesamt"
    "|insgesamt|overall|zusammen|razem|ogółem|celkem|yhteensä|összesen|toplam|итого|всего"
    "|合計|合计|总计|總計|합계|σ",
    # The rest are as likely to be ratings or names.
    "mean": "mean|means|average|averages|avg|all|mittelwert|durchschnitt|moyenne|ensemble|media|média"
    "|promedio|gemiddelde|среднее|平均",
    "median": "median",
    "extreme": "min|max|minimum|maximum",
    "spread": "sd|std|stdev|stddev|std dev|std. dev|st dev|se|sem|standard deviation|standard error|variance",
    "count": "count|n",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split("|")}
_SUM_PHRASE = re.compile(rf"(?:{_WORDS['certain']}|{_WORDS['sum']})\b.*|.*\b(?:(?:sub)?total|ergebnis)")
_MEAN_PHRASE = re.compile(r"(?:mean|average|overall|all) .*|.* average")
# For a quick search through many labels: the words that may start one, and those that may end one.
FIRST_WORDS = tuple(_KINDS)
LAST_WORDS = ("total", "ergebnis", " average")


def summary_kind(label: str) -> str | None:
    """A key of _WORDS, or "phrase" for a label that only holds a word for a sum: North Total, or Total Recall."""
    words = " ".join(label.lower().split()).strip("*:=._-()[] ")
    if words in _KINDS:
        return "certain" if label.endswith(":") else _KINDS[words]
    if _SUM_PHRASE.fullmatch(words):
        return "phrase"
    return "mean" if _MEAN_PHRASE.fullmatch(words) else None
