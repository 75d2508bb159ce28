"""The words with which people label a row that sums up others."""

import re
from typing import Literal

_SUM = (
    "total totals totale totales totaux totaal totalt sum sums summe summa suma soma somme somma gesamt insgesamt "
    "zusammen ensemble razem ogółem celkem yhteensä összesen toplam итого всего 合計 合计 总计 總計 합계 σ ∑"
)
# These can mean nothing else.
_CERTAIN = (
    "subtotal|sub-total|sub total|grand total|overall total|total general|total général|total geral|sous-total"
    "|totale complessivo|gesamtsumme|gesamtergebnis|zwischensumme|eindtotaal|subtotaal|小計|小计"
)
# These are as likely to be ratings or names.
_STATISTIC = (
    "mean|means|average|averages|avg|median|min|max|minimum|maximum|sd|std|stdev|std dev|std. dev|st dev|se|sem"
    "|standard deviation|standard error|variance|count|n|all|overall|mittelwert|durchschnitt|moyenne|media|média"
    "|promedio|gemiddelde|среднее|平均"
)
_SUMS, _CERTAINS, _STATISTICS = set(_SUM.split()), set(_CERTAIN.split("|")), set(_STATISTIC.split("|"))
_PHRASE = re.compile(rf"(?:{'|'.join(_SUMS | _CERTAINS)})\b.*|.*\b(?:(?:sub)?total|ergebnis)")
_STATISTIC_PHRASE = re.compile(r"(?:mean|average|overall|all) .*|.* average")
# How every one of the words starts, for a quick search.
STEMS = "|".join(sorted({word[:4] if len(word) > 2 else word + r"\b" for word in _SUMS | _CERTAINS | _STATISTICS}))

Kind = Literal["certain", "sum", "phrase", "statistic"]


def summary_kind(label: str) -> Kind | None:
    """A phrase, such as "North Total" or "Total Recall", only holds a word for a sum."""
    words = " ".join(label.lower().split()).strip("*:=._-()[] ")
    if words in _CERTAINS or (label.endswith(":") and words in _SUMS | _STATISTICS):
        return "certain"
    if words in _SUMS:
        return "sum"
    if _PHRASE.fullmatch(words):
        return "phrase"
    return "statistic" if words in _STATISTICS or _STATISTIC_PHRASE.fullmatch(words) else None
