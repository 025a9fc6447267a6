"""Which columns of a table hold the words, their weights and their categories."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from equilibrium.support.errors import InputError, option
from equilibrium.words.letters import is_word
from equilibrium.words.options import DoubtError, Remedy
from equilibrium.words.reader import names
from equilibrium.words.reader.grid import Attempt, Cells, Grid, mostly, spread

MOST_COLUMNS = 200  # that the rules look at


class Column:
    def __init__(self, number: int, name: str, cells: Cells) -> None:
        self.number = number  # from 1
        self.name = name
        self.cells = cells
        self.sample: list[str] = spread(cells.texts)
        self.is_numeric = self.is_half(names.is_number)

    def is_half(self, test: Callable[[str], object]) -> bool:
        """Whether at least half of its cells pass the test."""
        return 2 * sum(bool(test(text)) for text in self.sample) >= len(self.sample) > 0

    def holds_lists(self, fewest: int) -> bool:
        """Whether its cells are like `oak, elm, ash`, with at least that many words."""
        return self.is_half(lambda text: len(names.listed_words(text)) >= fewest)

    @cached_property
    def variety(self) -> int:
        """How many different texts it holds."""
        texts = set(self.cells.texts)
        return len(texts) if len(texts) > 10_000 else len(set(map(names.folded, texts)))

    def holds_labels(self, words: "Column") -> bool:
        """Whether it has few texts beside those words: repeated, or given once for several rows."""
        if words is self:
            return False
        rows = self.cells.rows
        all_rows = words.cells.rows
        is_merged = self.number < words.number and not np.array_equal(rows, all_rows[: len(rows)])
        return 2 * self.variety <= words.variety and (self.variety < len(rows) or is_merged)

    def other_meaning(self, words: "Column") -> str | None:
        """What a column of numbers looks like, if not like weights."""
        if not all(text.isdecimal() and len(text) < 10 for text in self.sample):
            return None
        numbers = np.array(list(map(int, self.sample)))
        steps = np.diff(numbers)
        if len(numbers) > 1 and numbers.min() >= 1800 and numbers.max() <= 2100:
            return "years"
        if len(numbers) > 4 and steps.min() > 0 and np.ptp(numbers) < len(self.cells):
            return "ids"
        if len(numbers) > 3 and numbers.tolist() == list(map(len, words.sample)):
            return "the words' lengths"
        is_stepped = len(numbers) > 3 and steps.min() == 0 and steps.max() == 1
        return "levels" if is_stepped and 2 * self.variety <= len(numbers) else None


class Columns:
    """A table's columns, with a method for each role. An option overrides its rule."""

    def __init__(
        self, body: Cells, header: dict[int, str] | None, grid: Grid, attempt: Attempt
    ) -> None:
        self.grid = grid
        self.attempt = attempt
        self.options = attempt.options
        self.has_header = header is not None
        labels = header or {}
        used = sorted({*np.flatnonzero(np.bincount(body.columns)).tolist(), *labels})
        self.all = [
            Column(index + 1, labels.get(index, ""), body[np.flatnonzero(body.columns == index)])
            for index in used[:MOST_COLUMNS]
        ]

    def word(self) -> Column | None:
        """The column of words, or None if every cell is one."""
        if self.options.word_column is not None:
            return self._chosen(self.options.word_column, "all")
        texts = [column for column in self.all if mostly(names.has_letter, column.sample)]
        for is_named in (names.names_words, names.names_things):
            if named := [one for one in self.all if is_named(one.name) and not one.is_numeric]:
                twins = [column for column in named if column.name == named[0].name]
                if len(twins) > 1:
                    cause = f"{self.attempt.name} has several columns named {named[0].name}."
                    raise DoubtError(cause, *self._choices(twins[:4]))
                return named[0]
        rivals = _narrowed(texts, lambda column: not names.names_categories(column.name))
        rivals = _narrowed(rivals, lambda column: not names.names_remarks(column.name))
        rivals = [one for one in rivals if not any(map(one.holds_labels, rivals))] or self.all[:1]
        if not self.has_header:
            self._require_no_lists(rivals)
        first, *others = _narrowed(rivals, lambda column: mostly(names.is_entry, column.sample))
        if names.names_categories(first.name) and 2 * first.variety <= len(first.cells):
            cause = f"{self.attempt.name} has a column of categories, and none of words."
            raise DoubtError(cause, {"word_column": first.number})
        are_clues = not any(mostly(is_word, column.sample) for column in others)
        if not others or (are_clues and mostly(is_word, first.sample)) or self._is_counted(first):
            return first
        if self._is_ragged(texts):
            return None
        cause = f"Columns {first.number} and {others[0].number} of {self.attempt.name}"
        raise DoubtError(f"{cause} both hold words.", *self._choices([first, *others[:3]]))

    def _choices(self, rivals: list[Column]) -> list[Remedy]:
        """One of the columns, or all of them, or no table after all. None plays a known header."""
        every: Remedy = {"shape": "words"}
        if self.grid.is_records:
            every = {"word_column": "all"}
        elif self.has_header:
            every["header"] = True
        remedies = [*({"word_column": column.number} for column in rivals), every]
        if self.has_header:
            return remedies
        if names.stands_out(rivals[0].sample[0], rivals[1].sample):  # each row may be a category
            remedies.append({"word_column": "all", "category_column": rivals[0].number})
        has_capitals = all(column.sample[0].istitle() for column in self.all)
        if has_capitals and self.options.header is None and self.grid.separator != " - ":
            remedies = [one for remedy in remedies for one in (remedy | {"header": True}, remedy)]
        is_prose = self.grid.separator in (",", ":", " - ")
        if is_prose and self.options.keep_marks:
            remedies.append({"shape": "lines"})
        if is_prose and not mostly(is_word, rivals[0].sample):
            remedies.append({"separator": "space", "word_column": 1})
        return remedies

    def _require_no_lists(self, rivals: list[Column]) -> None:
        """In `Trees: oak, elm, ash` the words could be the list, or the label that it defines."""
        is_labelled = self.grid.separator == ":"
        for column in rivals[1:]:
            if column.holds_lists(2 if is_labelled else 3):
                lists: Remedy = (
                    {"shape": "words"} if is_labelled else {"word_column": column.number}
                )
                cause = f"Column {column.number} of {self.attempt.name} holds lists of words."
                raise DoubtError(cause, lists, {"word_column": rivals[0].number})

    def _is_counted(self, first: Column) -> bool:
        """In `run,verb,30` the first column is what was counted, but not in `oak,3,elm,2`."""
        kinds = [column.is_numeric for column in self.all]
        is_doubled = kinds[:2] == kinds[2:4] and kinds[0] != kinds[1]
        after = [column for column in self.all if column.number > first.number]
        return not self.has_header and not is_doubled and any(one.is_numeric for one in after)

    def _is_ragged(self, texts: list[Column]) -> bool:
        """Whether rows of words have many lengths, as wrapped text has, with none in a majority."""
        heights = [len(column.cells) for column in self.all]
        most_of_one_length = -np.diff(heights, append=0).min()
        are_words = texts == self.all and all(mostly(is_word, one.sample) for one in texts)
        is_labelled = names.stands_out(texts[0].sample[0], texts[1].sample)
        is_ragged = 2 * most_of_one_length < heights[0] == max(heights)
        return is_ragged and are_words and not is_labelled and not self.has_header

    def category(self, word: Column) -> Column | None:
        """A column that the header calls a category, or else one of a few labels."""
        if self.options.category_column is not None:
            return self.chosen_category(word)
        taken = (word, self._chosen(self.options.weight_column or "none", "none"))
        free = [column for column in self.all if column not in taken and column.sample]
        if named := [column for column in free if names.names_categories(column.name)]:
            return named[0]
        for column in free:
            if mostly(names.is_entry, column.sample) and column.holds_labels(word):
                self._require_known_first_row(column)
                if column.variety > 1 and not names.names_remarks(column.name):
                    return column
        return None

    def chosen_category(self, word: Column | None = None) -> Column | None:
        return self._chosen(self.options.category_column or "none", "none", word)

    def _require_known_first_row(self, labels: Column) -> None:
        """A first label that no other row has could be the column's name, if the others repeat."""
        if self.has_header or self.options.header is False:
            return
        first, *others = map(names.folded, labels.cells.texts)
        if first not in others and len(others) >= 2 * len(set(others)) > 0:
            cause = (
                f"The first row of {self.attempt.name} could be a header: only it has {first!r}."
            )
            raise DoubtError(cause, {"header": True}, {"header": False})

    def weight(self, word: Column, category: Column | None) -> Column | None:
        """A column that the header calls a weight. With no header, the numbers after the word."""
        if self.options.weight_column is not None:
            return self._chosen(self.options.weight_column, "none", word)
        numeric = [one for one in self.all if one.is_numeric and one not in (word, category)]
        after = [column for column in numeric if column.number > word.number]
        if self.has_header:
            named = [column for column in numeric if names.names_weights(column.name)]
            named += [
                column for column in after if not column.name or names.names_amounts(column.name)
            ]
        else:
            full = [column for column in after if 2 * len(column.cells) >= len(word.cells)]
            # As `uniq -c` writes them, counts stand before their words. Ids would rise.
            before = [one for one in numeric if not after and _is_falling(one)]
            named = self._plain_weights(full, word) or before[:1]
        if not named:
            self._mention(after or numeric, word)
        return next(iter(named), None)

    def _plain_weights(self, after: list[Column], word: Column) -> list[Column]:
        """The one column that looks like weights, or of several the first if it orders the rows."""
        likely = [column for column in after if column.other_meaning(word) is None]
        if not after or len(likely) == 1 or (likely and _is_falling(likely[0])):
            return likely
        if likely:
            cause = f"{self.attempt.name} has several columns of numbers, and no header."
        else:
            cause = f"The numbers in {self.attempt.name} look like {after[0].other_meaning(word)}."
        choices = [column.number for column in after[:4]]
        raise DoubtError(cause, *({"weight_column": one} for one in ("none", *choices)))

    def _mention(self, unused: list[Column], word: Column) -> None:
        """Say so if numbers that look like counts are not used."""
        for column in unused:
            if all(map(str.isdecimal, column.sample)) and column.other_meaning(word) is None:
                self.attempt.notes.append(
                    f"The numbers in column {column.number} were not taken as weights. "
                    f"{option('weight_column')} chooses the weights."
                )
                return

    def _chosen(self, choice: str | int, nothing: str, word: Column | None = None) -> Column | None:
        """The column with that name or number. The choice `nothing` asks for no one column."""
        typed = names.folded(str(choice))
        found = [column for column in self.all if names.folded(column.name) == typed]
        found += [column for column in self.all if str(column.number) == typed]
        if typed == nothing:
            return None
        if not found:
            known = ", ".join(f"{one.number} {one.name[:30]}".strip() for one in self.all[:20])
            raise InputError(f"{self.attempt.name} has no column {choice}. It has {known}.")
        if found[0] is word:
            raise InputError(f"Column {choice} of {self.attempt.name} holds the words themselves.")
        return found[0]


def _narrowed(columns: list[Column], test: Callable[[Column], bool]) -> list[Column]:
    """Those that pass the test, or all of them if none does."""
    return list(filter(test, columns)) or columns


def _is_falling(column: Column) -> bool:
    numbers = [float(text) for text in column.sample if text.replace(".", "", 1).isdecimal()]
    return len(set(numbers)) > 1 and numbers == sorted(numbers, reverse=True)
