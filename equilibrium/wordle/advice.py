"""Advice on a game of Wordle in progress."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np

from equilibrium.game.scores import score_rows
from equilibrium.support.arrays import Ints
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.clock import Deadline, Stopwatch
from equilibrium.support.defaults import WORDLE_WIDTH
from equilibrium.support.errors import InputError, NoFitError, option, require_choice, require_count
from equilibrium.support.results import Result
from equilibrium.wordle.colours import impossibility, parse_colours, reply, tiles_of
from equilibrium.wordle.games import GUESSERS, guesser_named
from equilibrium.wordle.guessers import bits_left, shares_of
from equilibrium.wordle.puzzle import FEW_PAIRS, TABLES, Wordle

SHOWN_WORDS = 20
MOST_PAIRS = 400_000_000  # beyond these a sample advises as well, and much sooner
GROWTH = 4  # of the pairs, from one sample to the next


@dataclass(frozen=True, repr=False)
class Step(Result):
    """A turn already played, and what it left."""

    guess: str
    colours: str
    candidates: int
    bits_gained: float


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """The next guess, and what is known of the answer."""

    guess: str
    expected_bits: float
    candidates: int
    words: tuple[str, ...]  # the likeliest
    bits_gained: float
    bits_left: float
    steps: tuple[Step, ...]
    note: str = ""
    cut_short: bool = False  # the guess was chosen on a sample, or its search did not finish


def hint(
    game: Wordle,
    turns: Iterable[str | tuple[str, str]] = (),
    guesser: str = "entropy",
    opener: str | None = None,
    width: int = WORDLE_WIDTH,
    seed: int = 0,
    **limits: Unpack[Limits],
) -> Advice:
    """The next guess after turns such as `crane=bygbb`.

    If no answer fits, it goes on with the legal guesses that do. With none it raises NoFitError.
    """
    budget = Budget.of(limits)
    played = [_parse_turn(game, turn) for turn in turns]
    notes = []
    try:
        candidates, legal, steps = _follow(game, played)
    except NoFitError:
        if len(game.guesses) == len(game.words):
            raise
        game = Wordle(game.guesses, mode=game.mode, spelling=game.spelling)
        candidates, legal, steps = _follow(game, played)
        notes.append("No listed answer fits, so this goes on with the legal guesses that do.")

    require_choice("guesser", guesser, GUESSERS)
    require_count("width", width)
    if opener is not None and not steps:
        guess = game.number(opener)
        cut_short = False
    else:
        guess, cut_short = _best_guess(game, candidates, legal, (guesser, width, seed), budget)
    notes += ["Time or memory was short, so the guess may not be this guesser's best."] * cut_short
    likeliest = candidates[np.argsort(-shares_of(game, candidates), kind="stable")[:SHOWN_WORDS]]
    row = np.array(list(game.reply_rows(np.array([guess]))))
    expected = score_rows(row, game.reply_count, candidates, game.weights, np.zeros(1, int)).bits[0]
    return Advice(
        guess=game.guesses[guess],
        expected_bits=abs(float(expected)),
        candidates=len(candidates),
        words=tuple(game.words[answer] for answer in likeliest),
        bits_gained=sum(step.bits_gained for step in steps),
        bits_left=bits_left(game, candidates),
        steps=tuple(steps),
        note=" ".join(notes),
        cut_short=cut_short,
    )


def _follow(game: Wordle, turns: list[tuple[str, str]]) -> tuple[Ints, Ints, list[Step]]:
    """The candidates and the legal guesses after some turns."""
    candidates = game.openings[0]
    legal: Ints = np.arange(len(game.guesses))
    steps: list[Step] = []
    for word, colours in turns:
        fits = np.array([reply(word, game.words[answer]) == colours for answer in candidates])
        if not fits.any():
            before = ", ".join(game.words[answer] for answer in candidates[:5])
            left = f" Before it, {len(candidates):,} fitted, such as {before}." if steps else ""
            raise NoFitError(
                f"No word that I know gives {word}={colours}.{left} Either a colour is wrong, or "
                f"the answer is not in the list: give another as {option('answers')}."
            )
        gained = bits_left(game, candidates) - bits_left(game, candidates[fits])
        candidates = candidates[fits]
        legal = game.still_legal(legal, word, colours)
        steps.append(Step(word, colours, len(candidates), gained))
    return candidates, legal, steps


def _best_guess(
    game: Wordle, candidates: Ints, legal: Ints, player: tuple[str, int, int], budget: Budget
) -> tuple[int, bool]:
    """On the whole table if that is small; or else on ever larger samples, while limits allow."""
    if len(candidates) == 1:
        return int(game.guess_of[candidates[0]]), False
    whole = len(game.guesses) * len(game.words)
    room = budget.memory / TABLES / game.reply_type.itemsize
    is_free = budget.deadline.remaining == math.inf and whole <= min(room, MOST_PAIRS)
    if "replies" in vars(game) or whole <= FEW_PAIRS or is_free:
        game.table(budget)
        guess = guesser_named(game, *player, budget.deadline)(candidates, legal)
        return guess, budget.deadline.passed and player[0] in ("two-step", "search")

    pairs = len(candidates) * len(legal)
    most = max(FEW_PAIRS, min(room, MOST_PAIRS))
    size = min(pairs, FEW_PAIRS / GROWTH)
    while True:
        watch = Stopwatch()
        step = math.ceil(math.sqrt(pairs / size))
        part = game.narrowed(
            candidates[:: step if len(candidates) > 2 * step else 1], legal[::step]
        )
        part.table(replace(budget, deadline=Deadline(), memory=2 * budget.memory))
        choose = guesser_named(part, *player, budget.deadline)
        guess = game.number(part.guesses[choose(part.openings[0], np.arange(len(part.guesses)))])
        size = min(pairs, GROWTH * size)
        if step == 1 or size > most or 1.5 * GROWTH * watch.seconds > budget.deadline.remaining:
            return guess, step > 1 or budget.deadline.passed


def _parse_turn(game: Wordle, turn: str | tuple[str, str]) -> tuple[str, str]:
    word, _, typed = (
        turn.replace(":", "=").rpartition("=") if isinstance(turn, str) else (turn[0], "", turn[1])
    )
    word = game.spelling.normalize(word.strip())
    if len(tiles_of(word)) != game.length or not typed:
        raise InputError(
            f"Cannot read {turn!r}. Give a guess of {game.length} letters and its colours, "
            "as in crane=bygbb."
        )
    colours = parse_colours(typed, game.length)
    if reason := impossibility(word, colours):
        raise NoFitError(f"No word at all gives {word}={colours}: {reason}. Check the colours.")
    return word, colours
