"""From a grid to entries. Each cell becomes an entry, a weight or a category, or is left out."""

import math
import re
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

import numpy as np

from equilibrium.support.errors import InputError, option
from equilibrium.words.letters import is_word
from equilibrium.words.options import UNWEIGHTED, DoubtError, Remedy, names_a_column
from equilibrium.words.reader import account, names
from equilibrium.words.reader.account import Attempt, Cells, Entries, Grid, mostly, spread
from equilibrium.words.reader.titles import split_header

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


def read_grid(grid: Grid, attempt: Attempt) -> Entries:
    attempt.grids.append(grid)
    if "#" in "".join(grid.cells.texts.tolist()):
        is_error = np.array([text in names.ERROR_CELLS for text in grid.cells.texts])
        grid.cells = attempt.without(grid.cells, is_error, "error cells")
    body = grid.cells
    if grid.header is None:
        grid.header, body = split_header(grid, attempt)

    is_every_cell = not len(body) or (grid.is_all_words and not attempt.options.asks_for_columns)
    table = None if is_every_cell else Table(body, grid, attempt)
    if table and (word := table.word()):
        entries = table.entries(word)
    else:
        entries = _every_cell(grid, body, table.chosen_category() if table else None, attempt)
    attempt.require_few(len(entries.texts))
    _apply_headings(grid, entries, attempt)
    return entries


def _every_cell(grid: Grid, body: Cells, labels: Column | None, attempt: Attempt) -> Entries:
    """A word's category is its row's label if a column is chosen for that, or else its header."""
    grid.is_all_words = True
    grid.category = labels.number if labels else None
    if len(body) and names_a_column(attempt.options.weight_column):
        raise InputError(f"Where every cell is a word, there is no {option('weight_column')}.")
    cells = body[body.columns != labels.number - 1] if labels else body
    entries = Entries(grid.kind, cells.texts.tolist(), cells.lines)
    if labels:
        entries.categories = labels.cells.beside(cells)
    elif grid.header:
        entries.categories = [grid.header.get(column, "") for column in cells.columns.tolist()]
    if grid.kind != account.RUNNING_TEXT and len(cells):
        entries.shape += ", words in every column"
    return entries


def _apply_headings(grid: Grid, entries: Entries, attempt: Attempt) -> None:
    """A heading is the category of the entries below it. A lone comment at the top is none."""
    lines = sorted(grid.headings)
    places = np.searchsorted(lines, entries.lines, "right") if lines else np.zeros(0, int)
    distinct = np.unique(places).tolist()
    used = {lines[place - 1] for place in distinct if place}
    if entries.categories or (len(distinct) < 2 and all(grid.headings[n].is_comment for n in used)):
        used = set()
    if used:
        labels = ["", *(grid.headings[line].name for line in lines)]
        entries.categories = [labels[place] for place in places.tolist()]
    for line, heading in sorted(grid.headings.items()):
        if line not in used:
            reason = account.COMMENTS if heading.is_comment else account.TITLES
            attempt.leave_out(reason, [heading.text], [line])


class Table:
    """A table's columns, with a method for each role. An option overrides its rule."""

    def __init__(self, body: Cells, grid: Grid, attempt: Attempt) -> None:
        self.body = body
        self.grid = grid
        self.attempt = attempt
        self.options = attempt.options
        self.has_header = grid.header is not None
        labels = grid.header or {}
        used = sorted({*np.flatnonzero(np.bincount(body.columns)).tolist(), *labels})
        self.all = [
            Column(index + 1, labels.get(index, ""), body[np.flatnonzero(body.columns == index)])
            for index in used[:MOST_COLUMNS]
        ]

    def entries(self, word: Column) -> Entries:
        """The cells of that column, with their categories and weights."""
        grid = self.grid
        body = self.body
        grid.word = word.number
        is_list = grid.kind == account.ONE_A_LINE
        # With marks kept, a cell such as `Lee, Ann` is one entry.
        are_lists = not is_list and word.holds_lists(3 if self.options.keep_marks else 2)
        category = self.category(word)
        if are_lists and self.options.category_column is None:
            before = (one for one in self.all if one.number < word.number and not one.is_numeric)
            category = category or next(before, None)
        weight = self.weight(word, category)
        shape = grid.kind if is_list else f"{grid.kind}, words in column {word.number}"
        entries = Entries(shape, word.cells.texts.tolist(), word.cells.lines)
        is_used = body.columns == word.number - 1
        if category:
            grid.category = category.number
            entries.categories = _categories(category, word)
            labels = set(entries.categories)
            is_label = body.columns == category.number - 1
            is_used[is_label] = [text in labels for text in category.cells.texts.tolist()]
        if weight:
            grid.weight = weight.number
            self._require_whole_weights(weight)
            entries.shape += f", weights in column {weight.number}"
            entries = self._weighted(entries, weight.cells.beside(word.cells))
            is_used |= (body.columns == weight.number - 1) & np.isin(body.rows, word.cells.rows)
        if self.options.word_column is None:
            self._require_no_strays(word)
        self.attempt.leave_out(account.OTHER_COLUMNS, body.texts[~is_used], body.lines[~is_used])
        if are_lists:
            lists = [re.findall(r"[^\s,](?:[^,]*[^\s,])?", text) for text in entries.texts]
            entries = entries.chosen(np.repeat(np.arange(len(lists)), list(map(len, lists))))
            entries.texts = [text for some in lists for text in some]
        return entries

    def _require_no_strays(self, word: Column) -> None:
        """A word that stands alone among the ids, as `ash` does under `2 elm`, must not be lost."""
        ids = self.all[0]
        if not ids.is_numeric or len(ids.cells) <= len(word.cells):
            return
        alone = ids.cells[~np.isin(ids.cells.rows, self.body.rows[self.body.columns >= ids.number])]
        for text, line in zip(alone.texts, alone.lines, strict=True):
            if text.isalpha():
                cause = f"{self.attempt.at(line)} has {text[:40]!r} where the others have numbers."
                raise DoubtError(cause, {"shape": "words"}, {"word_column": word.number})

    def _require_whole_weights(self, weight: Column) -> None:
        """In `oak,1,200` the separator has cut a weight in two, if other rows have fewer cells."""
        after = self.body[self.body.columns == weight.number]
        if self.grid.separator not in (",", " ") or not len(after):
            return
        if named := [column.number for column in self.all if column.name]:
            after = after[np.isin(after.rows, self.body.rows[self.body.columns >= max(named)])]
        elif len(after) >= len(weight.cells):
            return
        for text, line in zip(after.texts, after.lines, strict=True):
            if text.isdecimal():
                raise DoubtError(
                    f"{self.attempt.at(line)} has more cells than the others, so its weight may "
                    "have been cut in two. Put the weights in quotes, or write them as plain "
                    "digits.",
                    UNWEIGHTED,
                )

    def _weighted(self, entries: Entries, cells: list[str]) -> Entries:
        """A row named Total or Average is left out if it stands at either end and is just that."""
        texts = entries.texts
        numbers = list(cells)
        if not "".join(texts).isalpha():  # a list of plain words needs no look at each one
            for row, text in enumerate(texts):
                if not (text.isalpha() or names.is_number(cells[row]) or self.options.keeps(text)):
                    numbers[row] = "0"  # the entry is about to be dropped, so it needs no weight
        weights = entries.weights = names.parse_weights(
            numbers,
            self.options.decimal,
            lambda row: self.attempt.at(entries.lines[row]),
            has_points=self.grid.separator in (None, ","),
        )
        rows = range(len(texts))
        ends = sorted({*rows[:2], *rows[-2:]})
        named = [n for n in ends if names.names_total(texts[n]) or names.names_mean(texts[n])]
        if not named or len(texts) - len(named) < 2:
            return entries
        others = np.delete(weights, named)
        is_kept = np.ones(len(texts), bool)
        for row in named:
            expected = others.sum() if names.names_total(texts[row]) else others.mean()
            if math.isclose(weights[row], expected, rel_tol=0.01):
                is_kept[row] = False
                note = f"The row {texts[row]!r} sums up the others and was left out."
                self.attempt.notes.append(note)
                both = [texts[row], cells[row]]
                self.attempt.leave_out("a total", both, entries.lines[[row, row]])
        return entries.chosen(np.flatnonzero(is_kept))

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
                own: Remedy = {"shape": "words"} if is_labelled else {"word_column": column.number}
                cause = f"Column {column.number} of {self.attempt.name} holds lists of words."
                raise DoubtError(cause, own, {"word_column": rivals[0].number})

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
            name = self.attempt.name
            cause = f"The first row of {name} could be a header: only it has {first!r}."
            raise DoubtError(cause, {"header": True}, {"header": False})

    def weight(self, word: Column, category: Column | None) -> Column | None:
        """A column that the header calls a weight. With no header, the numbers after the word."""
        if self.options.weight_column is not None:
            return self._chosen(self.options.weight_column, "none", word)
        numeric = [one for one in self.all if one.is_numeric and one not in (word, category)]
        after = [column for column in numeric if column.number > word.number]
        if self.has_header:
            named = [column for column in numeric if names.names_weights(column.name)]
            named += [one for one in after if not one.name or names.names_amounts(one.name)]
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


def _categories(category: Column, word: Column) -> list[str]:
    """Where no label is repeated on the next row, each holds for the rows below it."""
    labels = category.cells
    if len(labels) == len(word.cells) or any(a == b for a, b in pairwise(labels.texts)):
        return labels.beside(word.cells)
    places = np.searchsorted(labels.rows, word.cells.rows, "right")
    return list(np.array(["", *labels.texts], object)[places].tolist())
