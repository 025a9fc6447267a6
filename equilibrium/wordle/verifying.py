"""Checking a Wordle strategy file: both of its bounds are worked out again from the file alone.

The replay here is plain Python on the words themselves. It shares nothing with the solvers but the
rule that colours a guess. The lower bound is proved by the solvers' own search, from scratch.
"""

import math
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from equilibrium.game.claim import Verification, require
from equilibrium.game.objective import ROUNDING
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike, reading
from equilibrium.support.limits import Budget, Deadline
from equilibrium.support.results import counted
from equilibrium.wordle.claim import FORMAT, KIND, Document
from equilibrium.wordle.exact.openers import ENOUGH, Chooser, OpenerBounds, Prover
from equilibrium.wordle.exact.search import FINEST_TOTAL, Search
from equilibrium.wordle.exact.workspace import NEVER
from equilibrium.wordle.pegs import AllCodes, Pegs, has_all_codes
from equilibrium.wordle.puzzle import GREEN, GREY, Wordle, tiles_of

Turn = tuple[str, str]  # a guess and its colours


class _UnplayableError(Exception):
    """A strategy breaks the game's rules, or leaves an answer unfound."""


def verify_wordle(file: PathLike, budget: Budget) -> Verification:
    upper = None
    fault = ""
    with reading(file, KIND, FORMAT, Document) as document:
        game, chooser = _game_of(document)
        opener = document["opener"] and game.guesses[game.number(document["opener"])]
        budget.report("Verifying", "replaying the guesser")
        try:
            upper = _Replay(game, document).upper_bound(chooser, budget.deadline)
        except _UnplayableError as error:
            fault = str(error)

    claimed_lower = document["lower"]
    claimed_upper = document["upper"]
    is_refuted = bool(fault) or claimed_lower > claimed_upper + ROUNDING
    if upper is not None:
        is_refuted |= not claimed_lower - ROUNDING <= upper <= claimed_upper + ROUNDING
    lower = 1.0
    if not is_refuted:
        lower, is_refuted = _lower_bound(game, chooser, opener, claimed_lower, budget)
    is_shown = upper is not None and lower >= claimed_lower - ROUNDING
    against = "any answer" if document["claim"] == "equilibrium" else "its chooser"
    opening = f", opening with {opener}" if opener else ""
    limit = f"at most {counted(chooser.limit, 'guess')}" if chooser.limit else "no limit on guesses"
    subject = (
        f"{counted(len(game.words), 'answer')} and {counted(len(game.guesses), 'guess')}, in mode "
        f"{game.mode} with {limit}: the mean guesses against {against}{opening}. {fault}"
    )
    valid = not is_refuted if is_refuted or is_shown else None
    claimed = claimed_lower, claimed_upper
    return Verification.of_bounds(game, subject.strip(), claimed, (lower, upper), valid=valid)


def _game_of(document: Document) -> tuple[Wordle, Chooser]:
    answers = document["answers"]
    kind = Wordle if document["replies"] == "colours" else Pegs
    if kind is Pegs and answers == document["guesses"] and has_all_codes(answers):
        kind = AllCodes
    require(kind is AllCodes or not document["renamed"], "its codes cannot be renamed")
    require(kind is Wordle or document["mode"] != "hard", "pegs have no hard mode")
    game = kind(answers, document["guesses"], mode=document["mode"])

    weights = document["chooser"]
    # A word with no weight is left out of the search, which would change such a game.
    needs_all = document["limit"] or game.mode == "candidates"
    is_whole = len(weights) == len(answers) and (all(weights) or not needs_all)
    require(is_whole and 0 < sum(weights) <= 2 * FINEST_TOTAL, "its chooser lacks some weights")
    return game, Chooser(np.array(weights, np.int64), document["limit"])


class _Arrival(NamedTuple):
    """One way to arrive at a position."""

    words: tuple[str, ...]  # that still fit
    guesses: int  # made so far
    latest: Turn | None  # in hard mode. Its demands include those of all the earlier turns


class _Replay:
    """All the games go forward together, one position at a time, in the file's order."""

    def __init__(self, game: Wordle, document: Document) -> None:
        self._game = game
        self._document = document
        self._colours = cache(game.colours)
        self._legal = set(game.guesses)
        self._needed = dict.fromkeys(game.words, 0.0)
        self._arrivals: dict[int, dict[_Arrival, float]] = defaultdict(lambda: defaultdict(float))
        self._ahead = range(len(document["positions"]))  # the positions still to come

    def upper_bound(self, chooser: Chooser, deadline: Deadline) -> float | None:
        """The mean guesses on the hardest answer or against the chooser, or None if time is up."""
        self._arrive(0, _Arrival(self._game.words, 0, None), 1.0)
        for number, moves in enumerate(self._document["positions"]):
            if deadline.passed:
                return None
            self._ahead = self._ahead[1:]
            chances = [chance for _, chance, _ in moves]
            if not (min(chances) >= 0 and abs(math.fsum(chances) - 1) < 1e-9):
                raise ValueError(f"the chances at position {number} do not add up to 1")
            for arrival, reach in self._arrivals.pop(number, {}).items():
                for guess, chance, leads in moves:
                    self._play(arrival, guess, leads, reach * chance)
        needed = np.array(list(self._needed.values()))
        if isinstance(self._game, AllCodes) and self._document["renamed"]:
            needed = self._game.averaged(needed)
        if self._document["claim"] == "equilibrium":
            return float(needed.max())
        return float(needed @ chooser.weights / chooser.total)

    def _play(self, arrival: _Arrival, guess: str, leads: dict[str, int], flow: float) -> None:
        game = self._game
        is_as_given = arrival.guesses > 0 or self._document["opener"] in (None, guess)
        if not (is_as_given and guess in self._legal and _may_play(game.mode, guess, arrival)):
            raise _UnplayableError(f"It guesses {guess} where that is not allowed.")
        parts = defaultdict(list)
        for word in arrival.words:
            self._needed[word] += flow
            parts[self._colours(guess, word)].append(word)
        parts.pop(GREEN * game.length, None)
        for colours, words in parts.items():
            latest = (guess, colours) if game.mode == "hard" else None
            following = _Arrival(tuple(words), arrival.guesses + 1, latest)
            self._arrive(leads.get(colours, -1), following, flow)

    def _arrive(self, position: int, arrival: _Arrival, flow: float) -> None:
        first, *others = arrival.words
        if arrival.guesses == self._document["limit"]:
            raise _UnplayableError(f"{first} takes over {arrival.guesses} guesses.")
        if not others:
            self._needed[first] += flow
        elif position in self._ahead:
            self._arrivals[position][arrival] += flow
        else:
            raise _UnplayableError(f"It has no next guess when {first} and {others[0]} still fit.")


def _may_play(mode: str, guess: str, arrival: _Arrival) -> bool:
    candidates, _, latest = arrival
    if mode == "candidates":
        return guess in candidates
    if latest is None:
        return True
    tiles = list(zip(tiles_of(guess), tiles_of(latest[0]), latest[1], strict=True))
    revealed = Counter(earlier for _, earlier, colour in tiles if colour != GREY)
    keeps_greens = all(own == earlier for own, earlier, colour in tiles if colour == GREEN)
    return keeps_greens and revealed <= Counter(tiles_of(guess))


def _lower_bound(
    game: Wordle, chooser: Chooser, opener: str | None, claimed: float, budget: Budget
) -> tuple[float, bool]:
    """What an exact search proves of the chooser in the time, and whether it refutes the claim."""
    openers = game.openers
    weights = chooser.weights
    if isinstance(game, AllCodes) and (weights != weights[openers][game.kinds]).any():
        openers = np.arange(len(game.guesses))  # this chooser breaks the symmetry
    if opener is not None:
        openers = np.array([game.number(opener)])
    wanted = math.ceil((claimed - ROUNDING / 2) * chooser.total)
    try:
        search = Search(game, budget)
    except InputError:  # there is no memory for the table of replies
        return 1.0, False
    bounds = OpenerBounds.first(search, chooser, openers)

    def tick() -> None:
        budget.report("Verifying", *bounds.progress(wanted))

    def ceiling() -> int:
        return ENOUGH if bounds.is_exact.any() else min(wanted, NEVER)

    Prover(search, budget, tick=tick).raise_bounds(bounds, ceiling, budget.deadline)
    return bounds.least / chooser.total, bool(bounds.is_exact.any())
