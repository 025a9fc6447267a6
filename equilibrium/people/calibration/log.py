"""Reading a log: its files as rows of named cells, and those rows as games.

A game has its word as the list spells it, its guesses and its outcome. docs/formats.md has the
columns.
"""

import csv
import io
import math
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

from equilibrium.people.human import People
from equilibrium.support.errors import InputError, log, one_or_more, option, refusal, switch
from equilibrium.support.files import PathLike, files_in, read_bytes
from equilibrium.words import frames
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.letters import (
    BLANK,
    EDITION,
    MAX_LENGTH,
    Spelling,
    canonical,
    is_letter,
    is_marked_entry,
    letters_of,
    symbols_of,
)
from equilibrium.words.reader.formats import decode
from equilibrium.words.reader.names import folded
from equilibrium.words.wordlist import NO_CATEGORY, WordList

COLUMNS = (
    "word", "guesses", "misses_allowed", "won", "player", "category", "game_key",
    "reveal", "reveal_repeats", "free", "fold_accents", "letters", "hints", "unaided",
)  # fmt: skip
SEPARATORS = ",;\t"
FORMULA_GUARD = re.compile("^'(?=[=+@-])")  # which keeps a spreadsheet from running a cell
NEEDED = "A log needs the column word, and either guesses or both misses_allowed and won."
YES = ("yes", "y", "true", "1", "1.0", "won", "win", "guesser")
NO = ("no", "n", "false", "0", "0.0", "lost", "loss", "lose", "chooser")
TRUTHS = dict.fromkeys(YES, True) | dict.fromkeys(NO, False) | {"": None}
USUAL_MISSES = 10  # games with guesses give win rates up to this K, or to the most that was allowed
MOST_FAULTS = 5  # that one message names

Item = TypeVar("Item")


class LogFile(NamedTuple):
    """A log's contents, which are already in memory."""

    name: str
    data: bytes


# A DataFrame is an iterable too.
Logs: TypeAlias = PathLike | Iterable[PathLike | LogFile] | Iterable[Mapping[str, Any]]


class Row(NamedTuple):
    """One game. `cells` has every one of `COLUMNS`, with an empty text for those that it lacks."""

    file: str
    line: int
    cells: dict[str, str]

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}"


def read_rows(logs: Logs, encoding: str | None) -> list[Row]:
    """The games of one log or several.

    Games with the same `game_key` count once. Among several files, a game that has no player is
    taken for its file's.
    """
    files = _files(logs)
    rows = [row for file in files for row in _rows(file.name, _text(file, encoding))]
    if not rows:
        raise InputError(f"There are no games in {', '.join(name for name, _ in files)}.")
    distinct: dict[object, Row] = {}
    for number, row in enumerate(rows):
        key = row.cells["game_key"] or number
        # A pupil may save the same games twice, and give a name only the second time.
        if key not in distinct or not distinct[key].cells["player"]:
            distinct[key] = row
    if len(files) > 1:
        for row in rows:
            row.cells["player"] = row.cells["player"] or row.file
    return list(distinct.values())


def _text(file: LogFile, encoding: str | None) -> str:
    if file.data.startswith(b"PK\x03\x04"):
        raise InputError(f"{file.name} is a workbook or a ZIP file. A log must be saved as CSV.")
    try:
        return decode(file.data, file.name, encoding)
    except InputError as error:  # its advice is for a list's encoding
        remedy = option("log_encoding", "cp1252")
        raise InputError(
            f"{file.name} is not {encoding or 'UTF-8'} text. Save it as CSV UTF-8"
            + (f", or name its encoding, as in {remedy}." if remedy else ".")
        ) from error


def _files(logs: Any) -> list[LogFile]:
    """A table in memory becomes the file that would hold it."""
    if frames.is_frame(logs):
        return [LogFile("the DataFrame", logs.to_csv(index=False).encode())]
    items = one_or_more(logs)
    if items and all(isinstance(item, Mapping) for item in items):
        text = io.StringIO()
        writer = csv.DictWriter(text, list(dict.fromkeys(name for game in items for name in game)))
        writer.writeheader()
        writer.writerows(items)
        return [LogFile("the log", text.getvalue().encode())]
    if not items or not all(isinstance(item, str | os.PathLike | LogFile) for item in items):
        raise refusal("log", "a CSV file or several, a DataFrame, or a mapping for each game", logs)
    files = [item for item in items if isinstance(item, LogFile)]
    for path in files_in([item for item in items if not isinstance(item, LogFile)], "*.csv"):
        name = "standard input" if path == "-" else str(path)
        files.append(LogFile(name, read_bytes(None if path == "-" else Path(path), name)))
    return files


def _rows(name: str, text: str) -> Iterator[Row]:
    """The header is the first line that names the column word. Any lines above it are a title."""
    lines = text.split("\n")
    start, separator = _find_header(name, lines)
    records = _records(name, lines, start, separator)
    _, titles = next(records)
    header = _names(titles)
    where = f"{name}, line {start + 1}"
    if not ("guesses" in header or {"misses_allowed", "won"} <= set(header)):
        raise InputError(f"{where}: the columns are {', '.join(filter(None, header))}. {NEEDED}")
    if twice := [column for column in COLUMNS if header.count(column) > 1]:
        raise InputError(f"{where}: two columns are called {twice[0]}. Rename one.")
    width = max(place for place, column in enumerate(header, 1) if column)
    empty = dict.fromkeys(COLUMNS, "")
    for line, cells in records:
        named = empty | dict(zip(header, cells, strict=False))
        # Logs that were pasted together repeat the header.
        if not any(cells) or (named["word"].lower() == "word" and _names(cells) == header):
            continue
        if any(cells[width:]):
            raise InputError(
                f"{name}, line {line}: it has more cells than the header has names. Put a cell "
                f"that holds {separator!r} in quotes."
            )
        if not named["word"]:
            raise InputError(f"{name}, line {line}: it has no word.")
        for column in ("word", "category"):
            named[column] = FORMULA_GUARD.sub("", named[column])
        yield Row(name, line, named)


def _find_header(name: str, lines: list[str]) -> tuple[int, str]:
    """Its place among the lines, and the mark between its cells."""
    for place, line in enumerate(lines):
        for separator in SEPARATORS:
            if "word" in _names(line.split(separator)):
                return place, separator
    raise InputError(f"{name}, line 1: there is no header with the column word. {NEEDED}")


def _records(
    name: str, lines: list[str], start: int, separator: str
) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line, and its cells."""
    ended = (f"{line}\n" for line in lines[start:])
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {line}: its quotes do not pair up ({error}).") from error


def _names(titles: list[str]) -> list[str]:
    """`Misses allowed` is misses_allowed."""
    return [re.sub(r"[\s-]+", "_", title.strip().strip('"').strip().lower()) for title in titles]


class Ending(NamedTuple):
    """Had a game been played to the end, it would have taken from `least` to `most` misses."""

    has_guesses: bool
    allowed: int  # the miss that loses, or 0 if the log does not say
    least: int
    most: float

    @property
    def last(self) -> int:
        """The most K that it can tell of."""
        return self.allowed or USUAL_MISSES

    def tells_of(self, misses: int) -> bool:
        """Whether it counts towards the win rate at that K.

        A game that is won at K = 4 would be won at 5 too. But one that is lost at 4 says nothing of
        5, so to count the wins alone would flatter the players.
        """
        return misses <= self.last if self.has_guesses else misses == self.allowed


class LoggedGame(NamedTuple):
    player: str
    category: str
    word: str
    letters: tuple[str, ...]  # those that were played, as far as the model's alphabet has them
    ending: Ending
    people: People  # the stock model, for its category and its house rules


def games_of(
    rows: list[Row], categories: dict[str, WordList], vocabulary: WordList | None
) -> list[LoggedGame]:
    """The games in an order of their own. A row that cannot be right is refused, with its line."""
    reader = _Reader(categories, vocabulary)
    games = [game for game in _read_each(rows, reader.game) if game]
    if hinted := sum(_count(row.cells["hints"], "hints") > 0 for row in rows):
        log.warning("%s of the games had hints, and count only up to the first.", hinted)
    if reader.with_repeats:
        log.warning(
            "A letter that was played or shown already costs nothing, so it is passed over. That "
            "happens in %s of the games, first in %s.",
            len(reader.with_repeats),
            reader.with_repeats[0].place,
        )
    return sorted(games, key=lambda game: (*game[:-1], game.people.words.rules))


def as_logged(words: WordList, rows: list[Row]) -> WordList:
    """The list as these games spelled it. The play page says how, which outranks the usual rule."""
    told = [row for row in rows if row.cells["fold_accents"]]
    kinds = _read_each(told, lambda row: (bool(_truth(row, "fold_accents")), row.cells["letters"]))
    said = dict(zip(kinds, told, strict=True))
    if not said:
        return words.for_people()

    def spelling(letters: str, *, folds: bool) -> Spelling:
        """A page that names no letters is of the edition that had no sequences."""
        own = replace(words.spelling, letters=letters or None, edition=EDITION if letters else 2)
        return replace(own, fold_accents=True) if folds else own

    lists = {
        row.place: words.respelled(spelling(letters, folds=folds))
        for (folds, letters), row in said.items()
    }
    first, *others = lists
    for place in others:
        if lists[place].words != lists[first].words:
            raise InputError(
                f"{place}: the game had other keys here than in {first}, for accented letters or "
                "sequences. Fit the two kinds of game apart."
            )
    return lists[first]


def words_of(rows: list[Row], like: WordList) -> dict[str, WordList]:
    """For a log that comes with no list: its words by category, by the spelling and rules given."""
    members: dict[str, dict[str, str]] = defaultdict(dict)
    firsts: dict[tuple[str, str], Row] = {}
    for row in rows:
        firsts.setdefault((row.cells["word"], row.cells["category"]), row)
    for row in firsts.values():
        word = like.spelling.normalize(row.cells["word"])
        if not is_marked_entry(word) or len(letters_of(word)) > MAX_LENGTH:
            raise InputError(f"{row.place}: {row.cells['word']!r} is no word that can be played.")
        members[folded(row.cells["category"]) or NO_CATEGORY].setdefault(canonical(word), word)
    return {name: like.with_words(own.values()) for name, own in members.items()}


def _read_each(rows: list[Row], read: Callable[[Row], Item]) -> list[Item]:
    """One error names the first few rows that cannot be read."""
    items = []
    faults = []
    for row in rows:
        try:
            items.append(read(row))
        except InputError as error:
            faults.append(f"{row.place}: {error}")
            if len(faults) == MOST_FAULTS:
                faults.append("There may be more.")
                break
    if faults:
        raise InputError(" ".join(faults))
    return items


class _Secret(NamedTuple):
    """What all the games on one word share, if they have the same category and house rules."""

    category: str
    word: str
    people: People
    letters: Sequence[str]  # the word's
    shown: set[str]  # those that need no guess
    hidden: list[str]  # those that a game must find


class _Reader:
    """Rows against one list. The games of one category and one set of rules share their players."""

    def __init__(self, categories: dict[str, WordList], vocabulary: WordList | None) -> None:
        self._categories = categories
        self._any_list = next(iter(categories.values()))
        self._spelling = self._any_list.spelling
        self._listed: dict[str, dict[str, str]] = defaultdict(dict)  # [word][category]: spelling
        for name, own in categories.items():
            for word in own.words:
                self._listed[canonical(word)][name] = word
        self._people = cache(
            lambda name, rules: People(replace(categories[name], rules=rules), vocabulary)
        )
        self._secret = cache(self._new_secret)
        self._folded = cache(folded)
        self.with_repeats: list[Row] = []

    def game(self, row: Row) -> LoggedGame | None:
        """A game with hints counts as if it had stopped at the first."""
        cells = row.cells
        is_hinted = _count(cells["hints"], "hints")
        unaided = _count(cells["unaided"], "unaided") if is_hinted else None
        if is_hinted and not (cells["guesses"] and unaided):
            return None
        repeats = _truth(row, "reveal_repeats")
        rules = {"reveal": cells["reveal"], "reveal_repeats": repeats, "free": cells["free"]}
        secret = self._secret(cells["word"], cells["category"], **rules)
        allowed = _allowed(cells["misses_allowed"])
        won = None if unaided else _truth(row, "won")
        letters: list[str] = []
        if cells["guesses"]:
            guesses = _guesses(self._spelling.played(cells["guesses"]), secret.letters)[:unaided]
            new = [guess for guess in dict.fromkeys(guesses) if guess not in secret.shown]
            if new != guesses:
                self.with_repeats.append(row)
            letters, misses, hidden = _replay(new, secret)
            least, most = _ends(misses, hidden, allowed, won)
        elif allowed and won is not None:
            least, most = (0, allowed - 1) if won else (allowed, math.inf)
        else:
            raise InputError("it has no guesses, so it needs both misses_allowed and won.")
        category, word, people, *_ = secret
        known = tuple(filter(people.numbers.__contains__, letters))
        ending = Ending(bool(cells["guesses"]), allowed, least, most)
        return LoggedGame(self._folded(cells["player"]), category, word, known, ending, people)

    def _new_secret(self, typed: str, told: str, **named: Any) -> _Secret:
        """A row's house rules are those that it has `named`, if any, and otherwise the list's."""
        category, word = self._find(typed, told)
        has_own = any(value not in ("", None) for value in named.values())
        rules = HouseRules.parse(self._spelling, **named) if has_own else self._any_list.rules
        people = self._people(category, rules)
        if len(self._categories) == 1:  # the log may still tell categories apart
            category = folded(told) or NO_CATEGORY
        symbols = symbols_of(canonical(word))
        pairs = zip(symbols, rules.start(word), strict=True)
        hidden = list(dict.fromkeys(symbol for symbol, cell in pairs if cell == BLANK))
        shown = rules.shown_everywhere(symbols)
        return _Secret(category, word, people, letters_of(word), shown, hidden)

    def _find(self, typed: str, told: str) -> tuple[str, str]:
        """The word's category, and the word as the list spells it."""
        homes = self._listed.get(self._spelling.played(typed))
        if not homes:
            raise InputError(f"{typed!r} is not in {self._any_list.name}. {self._remedy(typed)}")
        named = [name for name in homes if folded(name) == (folded(told) or NO_CATEGORY)]
        if named:
            return named[0], homes[named[0]]
        if len(homes) == 1 and (len(self._categories) == 1 or not told):
            return next(iter(homes.items()))
        raise InputError(
            f"{self._any_list.name} has {typed!r} under {' and '.join(homes)}, and the column "
            "category must name the one that was told."
        )

    def _remedy(self, typed: str) -> str:
        fold = replace(self._spelling, fold_accents=True).normalize
        if fold(typed) in fold("\n".join(self._listed)).split("\n"):
            return f"It is there with other accents, which {switch('fold_accents')} ignores."
        word = self._spelling.played(typed)
        if not is_marked_entry(word):
            return "It is no word that can be played."
        if near := get_close_matches(word, self._listed, n=1, cutoff=0.8):
            return f"Is it {near[0]!r}?"
        return "Give the list that the games were played on."


def _truth(row: Row, column: str) -> bool | None:
    if (cell := row.cells[column]).lower() not in TRUTHS:
        raise InputError(f"{column} must be yes or no, or true or false, or 1 or 0, not {cell!r}.")
    return TRUTHS[cell.lower()]


@lru_cache(100)
def _count(cell: str, column: str) -> int:
    if not re.fullmatch(r"\d{0,3}(\.0)?", cell):
        raise InputError(f"{column} must be a whole number, not {cell!r}.")
    return int(cell.partition(".")[0] or 0)


@lru_cache(100)
def _allowed(cell: str) -> int:
    if cell and not re.fullmatch(r"0*[1-9][0-9]?([.,]0+)?", cell):
        raise InputError(f"misses_allowed must be a whole number from 1 to 99, not {cell!r}.")
    return int(re.split("[.,]", cell)[0] or 0)


def _replay(guesses: list[str], secret: _Secret) -> tuple[list[str], int, list[str]]:
    """The letters played, the misses, and the letters that are still hidden.

    A right guess at the word counts as its hidden letters, and a wrong one as a miss.
    """
    hidden = secret.hidden.copy()
    letters: list[str] = []
    misses = 0
    for guess in guesses:
        if not hidden:
            raise InputError(f"the guess {guess} comes after the word was complete.")
        if is_single := len(guess) == 1 or is_letter(guess):
            letters.append(guess)
        if guess in hidden:
            hidden.remove(guess)
        elif not is_single and guess == "".join(secret.letters):
            letters += hidden
            hidden = []
        else:
            misses += 1
    return letters, misses, hidden


def _ends(misses: int, hidden: list[str], allowed: int, won: bool | None) -> tuple[int, float]:
    """The least and the most misses that a game with guesses would have taken to its end."""
    is_solved = not hidden
    if allowed and misses >= (allowed if is_solved else allowed + 1):
        raise InputError(
            f"the game goes on after miss {allowed}, but misses_allowed is the miss that loses."
        )
    if won is not None and won != is_solved:
        ending = "complete" if is_solved else "do not complete"
        outcome = "won" if won else "lost"
        advice = ""
        if any(Spelling(fold_accents=True).normalize(letter) != letter for letter in hidden):
            advice = f" If é was played as e, give {switch('fold_accents')}."
        raise InputError(
            f"the game is marked as {outcome}, but its guesses {ending} the word.{advice}"
        )
    if is_solved:
        return misses, misses
    gave_up = won is not None and allowed > misses
    return allowed if gave_up else misses, math.inf


# A whole word in parentheses, or a run of anything but the marks that people put between guesses.
_PIECE = re.compile(r"""\([^()]*\)|[^\s,;|/>→.\-\[\]'"]+""")


def _guesses(typed: str, secret: Sequence[str]) -> list[str]:
    """Letters, and whole words without their marks, from `eatn`, `e, a, t, n` or `e a (lion)`."""
    pieces = _PIECE.findall(typed)
    if len(pieces) == 1 and pieces != ["".join(secret)] and not typed.startswith("("):
        pieces = list(symbols_of(pieces[0]))
    if not pieces:
        raise InputError(f"there is no letter in the guesses {typed!r}.")
    return [_guess(piece, len(secret)) for piece in pieces]


@lru_cache(1000)
def _guess(piece: str, length: int) -> str:
    letters = letters_of(piece)
    is_plain = "".join(letters) == piece and len(letters) in (1, length)
    if not (letters and all(map(is_letter, letters)) and (is_plain or piece[0] == "(")):
        raise InputError(
            f"cannot read the guess {piece!r}. Give the letters in order, like eatn or "
            "e a t n, with any whole word in parentheses."
        )
    return "".join(letters)
