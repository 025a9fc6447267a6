"""What a cell's text says: the usual name of a column or a field, an entry, or a weight.

Each `names_...` is a test of a header's cell. For example `names_weights("Count")` is true, because
that text names a column of weights.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable

import numpy as np

from equilibrium.support.arrays import Floats
from equilibrium.words.letters import is_word, is_word_or_phrase
from equilibrium.words.options import UNWEIGHTED, DoubtError
from equilibrium.words.reader.account import spread


def _names(pattern: str) -> Callable[[str], bool]:
    """A test for a name. It ignores case, composition, and a remark such as "(s)"."""
    fits = re.compile(rf"(?:{pattern})(?: ?\(.*\))?:?", re.IGNORECASE).fullmatch
    return lambda text: len(text) < 60 and bool(fits(unicodedata.normalize("NFC", text)))


names_words = _names(
    r"(the |key|head)?words?([ _]?(list|forms?))?|terms?|tokens?|lemmas?|entry|entries|phrases?"
    r"|text|spelling|answers?|wort|wörter|mots?|palabras?|palavras?|parol[ae]|woord|ord|słowo|слово"
)
names_things = _names("title|name|item|puzzle|solution|movie|film|song|book")
# A name that holds any of these stems names a weight, unless it counts letters or is a rank.
_WEIGHT_STEMS = (
    r"(?<!ac)(?<!dis)(?<!en)count(?![ry])",  # count and wordcount, but not account or country
    "fr[eé][qck]",  # frequency, fréquence, frecuencia, frekvens
    "weight",
    "prob(?!le)",  # probability, but not problem
    "occurr",
    "anzahl",
    "häufigkeit",
    "частот",
    "[频頻빈]",  # frequency in Chinese, Japanese and Korean
)
names_weights = _names(rf"(?!.*(letter|syllable|char|rank)).*({'|'.join(_WEIGHT_STEMS)}).*")
# These could also name an id, so they name a weight only after the word.
names_amounts = _names(
    r"\d+|[nfp%]|cnt|num(ber)?|total|times|hits|uses|usage|tokens|score|value|share|pct"
    r"|per ?cent(age)?|popularity|likelihood|chance|prior|zipf|.*per.million|[wf]pm|anteil|gewicht"
    r"|poids|nombre|peso|veces|cantidad|conteo|contagem|aa?ntal|liczba|częstość|waga|počet"
    r"|вес|количество"
)
names_categories = _names(
    r"categor(y|ies|ie|ia|ía)|catégorie|kategori[ea]?|th[eè]m[ea]s?|tema|topics?|groups?|subject"
    r"|genre|levels?|difficulty|weeks?|units?|lists?|категория|тема"
)
names_remarks = _names(
    "(hint|clue|definition|meaning|translation|description|note|example|sentence|synonym|tag)s?"
)
names_others = _names(
    r"id|no\.?|rank|year|front|back|country|capital|city"
    "|english|french|german|spanish|italian|portuguese|dutch"
)
names_total = _names("(grand )?total[es]?|sum(me|a)?|gesamt|итого|всего")
names_mean = _names("average|mean|avg|mittelwert|durchschnitt|moyenne|promedio|среднее")
names_no_value = _names(r"n/?a|nan|null|none|unknown|inf(inity)?|[\W_]*")

is_number = re.compile(r"[-+−]?[.,]?\d[\d.,'’_\s]*+(?:[eE][-+]?\d+)?\s?[%)]?").fullmatch
has_letter = re.compile(r"[^\W\d_]").search
speaks_of_a_list = re.compile(r"(?i)\b(\w*list[ae]?|words|vocabulary|spellings?|week \d+)\b").search

# What a spreadsheet shows where a formula fails.
ERROR_CELLS = {
    "#N/A", "#REF!", "#DIV/0!", "#NAME?", "#VALUE!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
}  # fmt: skip

_TOKEN = r"\(?(?:(?:[^\W\d_]|['’.\-·\u0300-\u036f])++|\d++|&)[,:!?)]?"
_TITLE = re.compile(rf"{_TOKEN}(?:\s{_TOKEN}){{0,9}}")


def has_number(text: str) -> bool:
    return any(map(is_number, text.split()))


def is_entry(text: str) -> bool:
    """Whether the text could be what a player guesses: a word, a phrase or a title."""
    return is_word_or_phrase(text) or bool(_TITLE.fullmatch(text) and has_letter(text))


def is_usual_name(text: str) -> bool:
    tests = (names_words, names_things, names_weights, names_categories, names_remarks)
    return any(test(text) for test in (*tests, names_others))


def listed_words(text: str) -> list[str]:
    """The words of a cell such as `oak, elm, ash`, or nothing if it is any other."""
    pieces = [piece.strip() for piece in text.split(",")]
    return pieces if len(pieces) > 1 and all(map(is_word, pieces)) else []


def stands_out(text: str, others: Iterable[str]) -> bool:
    """Whether the text has capitals in a way that none of the others has."""
    return _capitals(text) not in {"none", *map(_capitals, others)}


def _capitals(text: str) -> str:
    if text.isupper():
        return "all"
    return "first" if text[:1].isupper() else "none"


def folded(label: str) -> str:
    """Labels that differ only in case, composition or spacing are one label."""
    return " ".join(unicodedata.normalize("NFKC", label.upper().casefold()).rstrip(".").split())


_GROUPING = "'’_ \u00a0\u202f"


def _grammar(decimal: str, grouping: str) -> re.Pattern[str]:
    grouped = (
        rf"[1-9]\d{{0,2}}(?:[{grouping}{_GROUPING}]\d{{2,3}}(?=\D))*[{grouping}{_GROUPING}]\d{{3}}"
    )
    return re.compile(
        rf"[-+]?(?:(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?\s?%?"
    )


_SHOWS_COMMA = re.compile(r",(\d{1,2}|\d{4,})%?$|^0,|\..*[.,]")
_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
_PLAIN = {
    ".": str.maketrans("", "", _GROUPING + ",%"),
    ",": str.maketrans(",", ".", _GROUPING + ".%"),
}


def parse_weights(
    cells: list[str], decimal: str | None, where: Callable[[int], str], *, has_points: bool
) -> Floats:
    """The cells as weights. `where` names a cell's place, for messages.

    A format that `has_points` is taken to use them, unless a cell shows that the mark is a comma.
    """
    if all(cells) and "".join(cells).isdecimal():
        return checked(np.fromiter(map(float, cells), float, len(cells)), where)
    if has_points and not decimal and not any(map(_SHOWS_COMMA.search, spread(cells))):
        decimal = "."
    marks = [decimal] if decimal else [".", ","]
    misfits = {mark: _first_misfit(cells, mark) for mark in marks}
    fitting = [mark for mark in marks if misfits[mark] == len(cells)]
    if not fitting:
        index = max(misfits.values())
        fault = f"the weight {cells[index][:40]!r}, which is not a number like the others"
        raise DoubtError(
            f"{where(index)} has {fault if cells[index] else 'no weight'}. Correct it.",
            *([{"decimal": "," if decimal == "." else "."}] if decimal else []),
            *([{"header": True}] if index == 0 and not cells[0] else []),
            UNWEIGHTED,
        )
    weights = _convert(cells, fitting[0])
    if len(fitting) == 2:
        _require_agreement(cells, weights, where)
    return checked(weights, where)


def checked(weights: Floats, where: Callable[[int], str]) -> Floats:
    wrong = np.flatnonzero(~(np.isfinite(weights) & (weights >= 0)))
    if len(wrong):
        raise DoubtError(
            f"{where(wrong[0])} has the weight {weights[wrong[0]]:g}. Weights must be finite and "
            "not negative: correct it.",
            UNWEIGHTED,
        )
    return weights


def _first_misfit(cells: list[str], decimal: str) -> int:
    fits = _GRAMMARS[decimal].fullmatch
    if all(cell.replace(decimal, "", 1).isdecimal() for cell in cells):
        return len(cells)
    return next((index for index, cell in enumerate(cells) if not fits(cell)), len(cells))


def _convert(cells: list[str], decimal: str) -> Floats:
    text = "\n".join(cells)
    plain = text.translate(_PLAIN[decimal]).split("\n")
    weights = np.fromiter(map(float, plain), float, len(cells))
    if "%" in text:
        weights[[cell.endswith("%") for cell in cells]] /= 100
    return weights


def _require_agreement(cells: list[str], weights: Floats, where: Callable[[int], str]) -> None:
    """Refuse a column such as 1,200 and 500, whose shares depend on what the mark means."""
    marked = next((i for i, cell in enumerate(cells) if "," in cell or "." in cell), None)
    if marked is None:
        return
    other = _convert(cells, ",")
    if not np.allclose(weights * other.sum(), other * weights.sum(), atol=0):
        raise DoubtError(
            f"{where(marked)} has the weight {cells[marked]}, whose mark could be a decimal mark "
            "or could group thousands.",
            {"decimal": "."},
            {"decimal": ","},
        )
