"""Advice on a game of Wordle in progress."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np

from equilibrium.support.arrays import Ints
from equilibrium.support.errors import InputError, NoFitError, Seed, as_seed, one_or_more, option
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Limits
from equilibrium.support.parameters import WORDLE_WIDTH, documented
from equilibrium.support.results import Finding, Result, Status
from equilibrium.wordle.claim import opening_mix
from equilibrium.wordle.guessers import SOLVED_GUESSERS, Guesser, bits_left, scores_of, shares_of
from equilibrium.wordle.puzzle import FEW_PAIRS, GREEN, TABLES, Wordle, tiles_of
from equilibrium.wordle.sources import as_wordle
from equilibrium.words.loading import Words

SHOWN_WORDS = 20
PLAN_SHARE = 0.9  # of a hint's time. The rest is for a game that has left the strategy
MOST_PAIRS = 400_000_000  # of a guess and an answer. Beyond these a sample advises as well
SOLVING_SECONDS = 30.0  # the time limit of the guessers that must be solved, unless one is given


@dataclass(frozen=True, repr=False)
class Step(Result):
    """A turn already played, and what it left."""

    guess: str
    colours: str
    candidates: int
    bits_gained: float


@dataclass(frozen=True, repr=False)
class Advice(Finding):
    """The next guess, and what is known of the answer."""

    guess: str
    expected_bits: float
    candidates: int
    words: tuple[str, ...]  # the likeliest
    bits_gained: float
    bits_left: float
    steps: tuple[Step, ...]
    note: str = ""
    status: Status = Status.PROVED  # only if no guess is better
    solved: bool = False  # the last guess was right, so `guess` is the answer and not advice


@documented
def hint(
    game: Wordle | Words,
    turns: Iterable[str | tuple[str, str]] = (),
    guesser: str = "entropy",
    *,
    opener: str | None = None,
    width: int = WORDLE_WIDTH,
    seed: Seed = 0,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Advice:
    """Say what to guess next in a game in progress.

    Parameters
    ----------
    turns : list of str
        The guesses so far with their colours, such as "crane=bygbb", or as pairs.
    guesser : {"entropy", "pool", "score", "two-step", "search", "optimal", "equilibrium"}
        The way to choose each guess. The last two play the strategies of `optimal` and `solve`.

    Raises
    ------
    NoFitError
        If no legal guess fits the colours. If only no listed answer does, the advice goes on with
        the legal guesses that do, and its `note` says so.

    Examples
    --------
    >>> eq.wordle.hint(["bill", "fill", "hill", "ball"], ["bill=bggg"]).words
    ('fill', 'hill')
    """
    game = as_wordle(game)
    budget = Budget.of(limits, SOLVING_SECONDS if guesser in SOLVED_GUESSERS else None)
    played = [_parse_turn(game, turn) for turn in one_or_more(turns)]
    if any(set(colours) == {GREEN} for _, colours in played[:-1]):
        raise InputError("A guess that is all green ends the game, so no turn can follow it.")
    answer = next((word for word, colours in played if set(colours) == {GREEN}), None)
    if answer and tiles_of(answer) not in map(tiles_of, game.words):
        game = game.with_answers([*game.words, answer])
    notes = []
    try:
        candidates, legal, steps = _follow(game, played)
    except NoFitError:
        if len(game.guesses) == len(game.words):
            raise
        game = game.with_answers(game.guesses)
        candidates, legal, steps = _follow(game, played)
        notes.append("No listed answer fits, so this goes on with the legal guesses that do.")

    player = Guesser(game, guesser, width, as_seed(seed), budget)
    if opener is not None and not steps:
        guess = game.number(opener)
        status = Status.HEURISTIC
    elif len(candidates) == 1:
        guess = int(game.guess_of[candidates[0]])
        status = Status.PROVED
    elif guesser in SOLVED_GUESSERS:
        guess, status, note = _solved_guess(player, played, candidates, legal, out)
        notes += filter(None, [note])
    else:
        guess, status = _best_guess(player, candidates, legal)
    if status.cut_short:
        notes.append("Time or memory was short, so the guess may not be this guesser's best.")
    likeliest = candidates[np.argsort(-shares_of(game, candidates), kind="stable")[:SHOWN_WORDS]]
    return Advice(
        guess=game.spelled(game.guesses[guess]),
        expected_bits=abs(float(scores_of(game, candidates, np.array([guess])).bits[0])),
        candidates=len(candidates),
        words=tuple(game.spelled(game.words[answer]) for answer in likeliest),
        bits_gained=sum(step.bits_gained for step in steps),
        bits_left=bits_left(game, candidates),
        steps=tuple(steps),
        note=" ".join(notes),
        status=status,
        solved=answer is not None,
    )


def _follow(game: Wordle, turns: list[tuple[str, str]]) -> tuple[Ints, Ints, list[Step]]:
    """The candidates and the legal guesses after some turns."""
    candidates = game.openings[0]
    legal: Ints = np.arange(len(game.guesses))
    steps: list[Step] = []
    for word, colours in turns:
        fits = np.array([game.colours(word, game.words[n]) == colours for n in candidates])
        if not fits.any():
            before = ", ".join(game.spelled(game.words[answer]) for answer in candidates[:5])
            left = f" Before it, {len(candidates):,} fitted, such as {before}." if steps else ""
            raise NoFitError(
                f"No word that I know gives {word}={colours}.{left} Either a colour is wrong, or "
                f"the answer is not in the list: give another as {option('answers')}."
            )
        gained = bits_left(game, candidates) - bits_left(game, candidates[fits])
        candidates = candidates[fits]
        legal = game.still_legal(legal, word, colours)
        steps.append(Step(game.spelled(word), colours, len(candidates), gained))
    return candidates, legal, steps


def _best_guess(player: Guesser, candidates: Ints, legal: Ints) -> tuple[int, Status]:
    """If the whole table of replies is too large, it plays on what is left, or a sample of that."""
    game = player.game
    budget = player.budget
    most_pairs = max(FEW_PAIRS, min(MOST_PAIRS, budget.memory / TABLES / game.reply_type.itemsize))
    own = game
    stride = 1
    if not game.has_table and len(game.guesses) * len(game.words) > most_pairs:
        stride = math.ceil(math.sqrt(len(candidates) * len(legal) / most_pairs))
        answers = candidates[::stride] if len(candidates) > 2 * stride else candidates
        own = game.narrowed(answers, legal[::stride])
        candidates = own.openings[0]
        legal = np.arange(len(own.guesses))
    own.table(replace(budget, memory=2 * budget.memory))
    guess = own.guesses[replace(player, game=own).guess(candidates, legal)]
    return game.number(guess), player.status | Status.of_search(finished=stride == 1)


def _parse_turn(game: Wordle, turn: str | tuple[str, str]) -> tuple[str, str]:
    if isinstance(turn, str):
        word, _, typed = turn.replace(":", "=").rpartition("=")
    else:
        word, colours_given = turn
        typed = "".join(map(str, colours_given))
    word = game.spelling.normalize(word.strip())
    if len(tiles_of(word)) != game.length or not typed:
        raise InputError(
            f"Cannot read {turn!r}. Give a guess of {game.length} letters and its colours, "
            "as in crane=bygbb."
        )
    return word, game.read_colours(word, typed)


def _solved_guess(
    player: Guesser,
    turns: list[tuple[str, str]],
    candidates: Ints,
    legal: Ints,
    out: PathLike | None,
) -> tuple[int, Status, str]:
    """A solved guesser's next guess, its status, and any remark."""
    game = player.game
    weights = game.weights
    status = Status.PROVED
    remark = ""
    if player.name == "equilibrium" or not turns:
        plan = replace(player, budget=player.budget.share(PLAN_SHARE)).solved(out=out)
        made = [game.number(word) for word, _ in turns if game.allows(word)]
        if len(made) == len(turns):
            guess = plan.next_guess(made, int(candidates[0]), player.seed)
            if guess is not None:
                return guess, plan.status, ""
        weights = np.asarray(plan.weights, float)
        status = plan.status
        player = replace(player, name="optimal")
        remark = (
            "The equilibrium would not have played so. This is the best guess against its chooser."
        )
    # From here on it is a smaller game, on the answers that fit and the guesses that are legal.
    rest = game.narrowed(candidates, legal, weights)
    plan = replace(player, game=rest).solved()
    return game.number(next(iter(opening_mix(rest, plan.strategy)))), status | plan.status, remark
