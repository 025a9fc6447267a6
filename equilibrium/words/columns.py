"""Which of a table's columns hold the words, their weights and their categories."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from equilibrium.support.errors import InputError
from equilibrium.words.entries import is_word, is_word_or_phrase
from equilibrium.words.numbers import NUMERIC
from equilibrium.words.options import ReadOptions
from equilibrium.words.refusal import DoubtError, Remedy

WORD_NAMES = re.compile(
    r"(the |key|head)?words?( ?(list|forms?))?|terms?|tokens?|lemmas?|entry|entries|phrases?|text"
    r"|spelling|answers?|wort|wörter|mots?|palabras?|palavras?|parol[ae]|woord|ord|słowo|слово",
    re.IGNORECASE,
)
WEIGHT_NAMES = re.compile(
    r".*(count(?!r)|fr[eé][qc]|weight|prob|occurr|anzahl|häufigkeit|частота).*", re.IGNORECASE
)
OTHER_NAMES = re.compile(
    r"(.*[ _])?(id|rank|rang|index|no\.?|nr\.?|#|row|len|length|letters|syllables|year)",
    re.IGNORECASE,
)
# These could be words of the list, so they make a header only beside a category's name.
TITLE_NAMES = re.compile("title|name|item|puzzle|solution", re.IGNORECASE)
CATEGORY_NAMES = re.compile(
    r"categor(y|ies|ie|ia|ía)|catégorie|kategori[ea]?|th[eè]m[ea]|tema|topic|group|subject|genre"
    r"|level|difficulty|week|unit|list|категория|тема",
    re.IGNORECASE,
)
_TOKEN = r"(?:(?:[^\W\d_]|['’.\-·])++[,:!?]?|\d++[:,]?|&)"
_TITLE = re.compile(f"{_TOKEN}(?: {_TOKEN}){{0,9}}")


class Row(NamedTuple):
    line: int
    cells: Sequence[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    @property
    def is_record(self) -> bool:
        """Whether it holds both a word and a number."""
        return any(map(NUMERIC.fullmatch, self.filled)) and any(map(is_word_or_phrase, self.filled))

    @property
    def is_header(self) -> bool:
        cells = self.filled
        is_titled = any(map(TITLE_NAMES.fullmatch, cells)) and any(
            map(CATEGORY_NAMES.fullmatch, cells)
        )
        is_named = is_titled or any(map(WORD_NAMES.fullmatch, cells))
        return is_named and not any(map(NUMERIC.fullmatch, cells))


class Columns:
    """Judged on a sample of the rows."""

    def __init__(
        self, body: list[Row], header: Row | None, name: str, options: ReadOptions
    ) -> None:
        self.body, self.name, self.options = body, name, options
        self.every = range(min(200, max(len(row.cells) for row in body)))
        self.labels = [header.cell(column) if header else "" for column in self.every]

    def share(self, column: int, test: Callable[[str], object]) -> float:
        return sum(bool(test(row.cell(column))) for row in self.body) / len(self.body)

    def rivals(self) -> list[int]:
        """The columns that could hold the words. One with a few labels (noun, verb) cannot."""
        shares = [self.share(column, is_entry) for column in self.every]
        worded = [column for column in self.every if shares[column] >= max(shares) / 2]
        if named := [column for column in worded if WORD_NAMES.fullmatch(self.labels[column])]:
            return named[:1]
        worded = [one for one in worded if not CATEGORY_NAMES.fullmatch(self.labels[one])] or worded
        most = max(map(self._variety, worded))
        return [one for one in worded if self._variety(one) * 2 > most or not most]

    def word(self) -> int:
        """Among rivals, the first wins only beside numbers, or if the others read like clues."""
        if self.options.word_column is not None:
            return self._chosen(self.options.word_column)
        first, *others = self.rivals()
        single = self.share(first, is_word)
        if (
            all(single > 0.5 and self.share(other, is_word) * 2 < single for other in others)
            or 2 * sum(row.is_record for row in self.body) > len(self.body)
            or not self.share(first, is_entry)
        ):
            return first
        remedies: list[Remedy] = [{"word_column": column + 1} for column in (first, *others[:3])]
        raise DoubtError(
            f"Columns {first + 1} and {others[0] + 1} of {self.name} both hold words.",
            *remedies,
            {"word_column": first + 1, "header": True},
            {"shape": "words"},
            {"shape": "words", "header": True},
        )

    def weight(self, word: int) -> int | None:
        """A column that the header calls a count, or else the first number after the word."""
        if self.options.weight_column is not None:
            return self._chosen_or_none(self.options.weight_column)
        numeric = [
            column
            for column, label in enumerate(self.labels)
            if column != word and not OTHER_NAMES.fullmatch(label) and self._is_numeric(column)
        ]
        named = [column for column in numeric if WEIGHT_NAMES.fullmatch(self.labels[column])]
        return next(iter(named or [column for column in numeric if column > word]), None)

    def category(self, taken: tuple[int | None, ...]) -> int | None:
        """A column that the header calls one, or else a column of a few labels."""
        if self.options.category_column is not None:
            return self._chosen_or_none(self.options.category_column)
        free = [column for column in self.every if column not in taken]
        named = [column for column in free if CATEGORY_NAMES.fullmatch(self.labels[column])]
        labels = [
            column
            for column in free
            if self.share(column, is_entry) > 0.9
            and 1 < self._variety(column) <= len(self.body) / 2
        ]
        return next(iter(named or labels), None)

    def _variety(self, column: int) -> int:
        return len({row.cell(column) for row in self.body} - {""})

    def _is_numeric(self, column: int) -> bool:
        return 2 * self.share(column, NUMERIC.fullmatch) >= self.share(column, bool) > 0

    def _chosen_or_none(self, choice: str | int) -> int | None:
        return None if str(choice).lower() == "none" else self._chosen(choice)

    def _chosen(self, choice: str | int) -> int:
        labels = [label.lower() for label in self.labels]
        if str(choice).lower() in labels:
            return labels.index(str(choice).lower())
        if str(choice).isdecimal() and int(choice) - 1 in self.every:
            return int(choice) - 1
        raise InputError(
            f"{self.name} has no column {choice}. "
            f"Give a number from 1 to {len(labels)}, or a header's name."
        )


def is_entry(text: str) -> bool:
    """Whether the text could be what a player guesses: a word, a phrase or a title."""
    return is_word_or_phrase(text) or bool(
        _TITLE.fullmatch(text) and re.search(r"[^\W\d_]{2}", text)
    )
