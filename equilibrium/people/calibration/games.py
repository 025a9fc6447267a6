"""A log's rows as games: each with its word found in the list, its guesses and its outcome."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from equilibrium.people.calibration.log import Row
from equilibrium.people.human import People
from equilibrium.support.errors import InputError, log, switch
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.letters import (
    BLANK,
    MAX_LENGTH,
    Spelling,
    canonical,
    is_letter,
    is_marked_entry,
    letters_of,
    symbols_of,
)
from equilibrium.words.reader.names import folded
from equilibrium.words.wordlist import NO_CATEGORY, WordList

YES = ("yes", "y", "true", "1", "1.0", "won", "win", "guesser")
NO = ("no", "n", "false", "0", "0.0", "lost", "loss", "lose", "chooser")
MOST_FAULTS = 5  # that one message names


class LoggedGame(NamedTuple):
    """Had it been played to the end, it would have taken from `least` to `most` misses."""

    player: str
    category: str
    word: str
    letters: tuple[str, ...]  # those that were played, as far as the model's alphabet has them
    has_guesses: bool
    allowed: int  # the miss that loses, or 0 if the log does not say
    least: int
    most: float
    people: People  # the stock model, for its category and its house rules


def games_of(
    rows: list[Row], categories: dict[str, WordList], vocabulary: WordList | None
) -> list[LoggedGame]:
    """The games in an order of their own. A row that cannot be right is refused, with its line."""
    reader = _Reader(categories, vocabulary)
    games = []
    faults = []
    for row in rows:
        try:
            games.append(reader.game(row))
        except InputError as error:
            faults.append(f"{row.place}: {error}")
            if len(faults) == MOST_FAULTS:
                faults.append("There may be more.")
                break
    if faults:
        raise InputError(" ".join(faults))
    if reader.with_repeats:
        log.warning(
            "A letter that was played or shown already costs nothing, so it is passed over. That "
            "happens in %s of the games, first in %s.",
            len(reader.with_repeats),
            reader.with_repeats[0].place,
        )
    return sorted(games, key=lambda game: (*game[:-1], str(game.people.words.rules)))


def were_accents_folded(rows: list[Row]) -> bool | None:
    """The play page says so. It is a different game, so all the rows that say must agree."""
    firsts: dict[bool | None, Row] = {}
    for row in rows:
        try:
            firsts.setdefault(_truth("fold_accents", row.cells["fold_accents"]), row)
        except InputError as error:
            raise InputError(f"{row.place}: {error}") from error
    if True in firsts and False in firsts:
        raise InputError(
            f"{firsts[False].place}: accented letters had keys of their own here, but not in "
            f"{firsts[True].place}. Fit the two kinds of game apart."
        )
    return next((said for said in firsts if said is not None), None)


def words_of(rows: list[Row], spelling: Spelling) -> dict[str, WordList]:
    """For a log that comes with no list: its own words, by category."""
    members: dict[str, dict[str, str]] = defaultdict(dict)
    for row in rows:
        word = spelling.normalize(_unguarded(row.cells["word"]))
        if not word:
            raise InputError(f"{row.place}: it has no word.")
        if not is_marked_entry(word) or len(letters_of(word)) > MAX_LENGTH:
            raise InputError(f"{row.place}: {row.cells['word']!r} is no word that can be played.")
        members[_category_in(row)].setdefault(canonical(word), word)
    return {
        name: WordList(tuple(own.values()), name="the log", spelling=spelling)
        for name, own in members.items()
    }


class _Reader:
    """Rows against one list. The games of one category and one set of rules share their players."""

    def __init__(self, categories: dict[str, WordList], vocabulary: WordList | None) -> None:
        self._categories = categories
        self._vocabulary = vocabulary
        self._any_list = next(iter(categories.values()))
        self._spelling = self._any_list.spelling
        self._listed: dict[str, dict[str, str]] = defaultdict(dict)  # [word][category]: spelling
        for name, own in categories.items():
            for word in own.words:
                self._listed[canonical(word)][name] = word
        self._people: dict[tuple[str, HouseRules], People] = {}
        self.with_repeats: list[Row] = []

    def game(self, row: Row) -> LoggedGame:
        cells = row.cells
        category, word = self._find(row)
        rules = self._rules(cells)
        if (category, rules) not in self._people:
            words = replace(self._categories[category], rules=rules)
            self._people[category, rules] = People(words, self._vocabulary)
        people = self._people[category, rules]

        played = None
        if cells["guesses"]:
            played = replay(self._spelling.normalize(cells["guesses"]), word, rules)
            if played.has_repeats:
                self.with_repeats.append(row)
        allowed = _allowed(cells["misses_allowed"])
        least, most = _misses(played, allowed, won=_truth("won", cells["won"]))
        return LoggedGame(
            player=folded(cells["player"]),
            category=category if len(self._categories) > 1 else _category_in(row),
            word=word,
            letters=tuple(a for a in played.letters if a in people.alphabet) if played else (),
            has_guesses=played is not None,
            allowed=allowed,
            least=least,
            most=most,
            people=people,
        )

    def _find(self, row: Row) -> tuple[str, str]:
        """The word's category, and the word as the list spells it."""
        typed = _unguarded(row.cells["word"])
        if not typed:
            raise InputError("it has no word.")
        homes = self._listed.get(canonical(self._spelling.normalize(typed)))
        if not homes:
            raise InputError(f"{typed!r} is not in {self._any_list.name}. {self._remedy(typed)}")
        named = [name for name in homes if folded(name) == _category_in(row)]
        if named:
            return named[0], homes[named[0]]
        if len(homes) == 1 and (len(self._categories) == 1 or not row.cells["category"]):
            return next(iter(homes.items()))
        raise InputError(
            f"{self._any_list.name} has {typed!r} under {' and '.join(homes)}, and the column "
            "category must name the one that was told."
        )

    def _remedy(self, typed: str) -> str:
        fold = replace(self._spelling, fold_accents=True).normalize
        if fold(typed) in fold("\n".join(self._listed)).split("\n"):
            return f"It is there with other accents, which {switch('fold_accents')} ignores."
        word = canonical(self._spelling.normalize(typed))
        if not is_marked_entry(word):
            return "It is no word that can be played."
        if near := get_close_matches(word, self._listed, n=1, cutoff=0.8):
            return f"Is it {near[0]!r}?"
        return "Give the list that the games were played on."

    def _rules(self, cells: dict[str, str]) -> HouseRules:
        """A row's own, if it names any. Otherwise the list's."""
        repeats = _truth("reveal_repeats", cells["reveal_repeats"])
        if not (cells["reveal"] or cells["free"] or repeats is not None):
            return self._any_list.rules
        return HouseRules.parse(
            self._spelling, reveal=cells["reveal"], reveal_repeats=bool(repeats), free=cells["free"]
        )


def _category_in(row: Row) -> str:
    return folded(_unguarded(row.cells["category"])) or NO_CATEGORY


def _unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it as a formula."""
    return re.sub(r"^'(?=[=+@-])", "", cell)


def _allowed(cell: str) -> int:
    if cell and not re.fullmatch(r"0*[1-9][0-9]?([.,]0+)?", cell):
        raise InputError(f"misses_allowed must be a whole number from 1 to 99, not {cell!r}.")
    return int(re.split("[.,]", cell)[0] or 0)


def _truth(column: str, cell: str) -> bool | None:
    if cell and cell.lower() not in YES + NO:
        raise InputError(f"{column} must be yes or no, or true or false, or 1 or 0, not {cell!r}.")
    return cell.lower() in YES if cell else None


def _misses(played: Replay | None, allowed: int, *, won: bool | None) -> tuple[int, float]:
    """The least and the most misses that the game would have taken to its end."""
    if played is None:
        if not allowed or won is None:
            raise InputError("it has no guesses, so it needs both misses_allowed and won.")
        return (0, allowed - 1) if won else (allowed, math.inf)
    if allowed and played.misses >= (allowed if played.is_solved else allowed + 1):
        raise InputError(
            f"the game goes on after miss {allowed}, but misses_allowed is the miss that loses."
        )
    if won is not None and won != played.is_solved:
        ending = "complete" if played.is_solved else "do not complete"
        outcome = "won" if won else "lost"
        advice = ""
        if any(Spelling(fold_accents=True).normalize(letter) != letter for letter in played.hidden):
            advice = f" If é was played as e, give {switch('fold_accents')}."
        raise InputError(
            f"the game is marked as {outcome}, but its guesses {ending} the word.{advice}"
        )
    if played.is_solved:
        return played.misses, played.misses
    gave_up = won is not None and allowed > played.misses
    return allowed if gave_up else played.misses, math.inf


# A whole word in parentheses, or a run of anything but the marks that people put between guesses.
_PIECE = re.compile(r"""\([^()]*\)|[^\s,;|/>→.\-\[\]'"]+""")


class Replay(NamedTuple):
    """What came of some guesses."""

    letters: tuple[str, ...]  # in order. A right guess at the word counts as its hidden letters
    misses: int  # a wrong guess at the word is one
    hidden: tuple[str, ...]  # the letters that were left
    has_repeats: bool  # of a letter that was played or shown already. Those cost nothing

    @property
    def is_solved(self) -> bool:
        return not self.hidden


def replay(typed: str, word: str, rules: HouseRules) -> Replay:
    """`typed` is normalized already, and is like `eatn`, `e, a, t, n` or `e a (lion)`."""
    cells = symbols_of(canonical(word))
    start = rules.start(word)
    hidden = {cell: None for cell, shown in zip(cells, start, strict=True) if shown == BLANK}
    spent = rules.shown_everywhere(cells)
    letters: list[str] = []
    misses = 0
    has_repeats = False
    for guess in _guesses(canonical(typed), "".join(letters_of(word))):
        if guess in spent:
            has_repeats = True
        elif not hidden:
            raise InputError(f"the guess {guess} comes after the word was complete.")
        elif is_letter(guess):
            letters.append(guess)
            if guess in hidden:
                del hidden[guess]
            else:
                misses += 1
        elif guess == "".join(letters_of(word)):
            letters += hidden
            hidden = {}
        else:
            misses += 1
        spent.add(guess)
    return Replay(tuple(letters), misses, tuple(hidden), has_repeats)


def _guesses(typed: str, word: str) -> list[str]:
    """Letters, and whole words without their marks. `word` is the secret's letters."""
    pieces = _PIECE.findall(typed)
    if len(pieces) == 1 and pieces != [word] and not typed.startswith("("):
        pieces = list(symbols_of(pieces[0]))
    guesses = []
    for piece in pieces:
        letters = letters_of(piece)
        is_plain = "".join(letters) == piece and len(letters) in (1, len(symbols_of(word)))
        if not (letters and all(map(is_letter, letters)) and (is_plain or piece[0] == "(")):
            raise InputError(
                f"cannot read the guess {piece!r}. Give the letters in order, like eatn or "
                "e a t n, with any whole word in parentheses."
            )
        guesses.append("".join(letters))
    if not guesses:
        raise InputError(f"there is no letter in the guesses {typed!r}.")
    return guesses
