"""Advice on a game of Wordle in progress."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np

from equilibrium.game.positions import score_rows
from equilibrium.support.arrays import Ints
from equilibrium.support.defaults import WORDLE_WIDTH
from equilibrium.support.docstrings import documented
from equilibrium.support.errors import InputError, NoFitError, Seed, as_seed, one_or_more, option
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Deadline, Limits, Stopwatch
from equilibrium.support.results import Result
from equilibrium.wordle.games import GuesserChoice
from equilibrium.wordle.guessers import bits_left, shares_of
from equilibrium.wordle.plans import SOLVED_GUESSERS, Position, advise
from equilibrium.wordle.puzzle import FEW_PAIRS, GREEN, TABLES, Wordle, tiles_of
from equilibrium.wordle.sources import as_wordle
from equilibrium.words.loading import Words

SHOWN_WORDS = 20
MOST_PAIRS = 400_000_000  # of a guess and an answer. Beyond these a sample advises as well
SOLVING_SECONDS = 30.0  # the time limit of the guessers that must be solved, unless one is given
TIME_MARGIN = 1.5  # a sample is begun only with this many times the time that it should take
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
    solved: bool = False  # the last guess was right, so `guess` is the answer and not advice


@documented
def hint(
    game: Wordle | Words,
    turns: Iterable[str | tuple[str, str]] = (),
    guesser: str = "entropy",
    opener: str | None = None,
    width: int = WORDLE_WIDTH,
    seed: Seed = 0,
    *,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Advice:
    """Say what to guess next in a game in progress.

    Parameters
    ----------
    game : Wordle, or words
        A game from `load`, or its possible answers.
    turns : list of str
        The guesses so far with their colours, such as "crane=bygbb", or as pairs.
    guesser : {"entropy", "pool", "score", "two-step", "search", "optimal", "equilibrium"}
        The way to choose each guess. The last two play the strategies of `optimal` and `solve`.
    opener : str, optional
        The first guess. By default the guesser chooses it.
    width : int
        How many guesses "two-step" and "search" try at each position.
    seed : int or numpy.random.Generator
        For the games to which "score" is fitted, and for the draws of "equilibrium".
    out, **limits

    Returns
    -------
    Advice
        The `guess`, the likeliest answers, and the information that each turn gained.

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
    if played and set(played[-1][1]) == {GREEN}:
        return _won(game, played)
    notes = []
    try:
        candidates, legal, steps = _follow(game, played)
    except NoFitError:
        if len(game.guesses) == len(game.words):
            raise
        game = game.with_answers(game.guesses)
        candidates, legal, steps = _follow(game, played)
        notes.append("No listed answer fits, so this goes on with the legal guesses that do.")

    player = GuesserChoice(guesser, width, as_seed(seed))
    if opener is not None and not steps:
        guess = game.number(opener)
        cut_short = False
    elif guesser in SOLVED_GUESSERS and len(candidates) > 1:
        position = Position(played, candidates, legal)
        guess, cut_short, note = advise(game, guesser, position, player.seed, out, budget)
        notes += filter(None, [note])
    else:
        guess, cut_short = _best_guess(game, candidates, legal, player, budget)
    if cut_short:
        notes.append("Time or memory was short, so the guess may not be this guesser's best.")
    likeliest = candidates[np.argsort(-shares_of(game, candidates), kind="stable")[:SHOWN_WORDS]]
    row = np.array(list(game.reply_rows(np.array([guess]))))
    expected = score_rows(row, game.reply_count, candidates, game.weights, np.zeros(1, int)).bits[0]
    return Advice(
        guess=game.spelled(game.guesses[guess]),
        expected_bits=abs(float(expected)),
        candidates=len(candidates),
        words=tuple(game.spelled(game.words[answer]) for answer in likeliest),
        bits_gained=sum(step.bits_gained for step in steps),
        bits_left=bits_left(game, candidates),
        steps=tuple(steps),
        note=" ".join(notes),
        cut_short=cut_short,
    )


def _won(game: Wordle, turns: list[tuple[str, str]]) -> Advice:
    """The end of a game. Its answer may be one that the list lacks."""
    answer = turns[-1][0]
    if all(tiles_of(word) != tiles_of(answer) for word in game.words):
        game = game.with_answers([*game.words, answer])
    _, _, steps = _follow(game, turns)
    return Advice(
        guess=game.spelled(answer),
        expected_bits=0.0,
        candidates=1,
        words=(game.spelled(answer),),
        bits_gained=sum(step.bits_gained for step in steps),
        bits_left=0.0,
        steps=tuple(steps),
        solved=True,
    )


def _follow(game: Wordle, turns: list[tuple[str, str]]) -> tuple[Ints, Ints, list[Step]]:
    """The candidates and the legal guesses after some turns."""
    candidates = game.openings[0]
    legal: Ints = np.arange(len(game.guesses))
    steps: list[Step] = []
    for word, colours in turns:
        fits = np.array(
            [game.colours(word, game.words[answer]) == colours for answer in candidates]
        )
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


def _best_guess(
    game: Wordle, candidates: Ints, legal: Ints, player: GuesserChoice, budget: Budget
) -> tuple[int, bool]:
    """The guess, and whether it was cut short. The whole table is used if the limits allow."""
    if len(candidates) == 1:
        return int(game.guess_of[candidates[0]]), False
    pairs = len(game.guesses) * len(game.words)
    most_pairs = min(MOST_PAIRS, budget.memory / TABLES / game.reply_type.itemsize)
    is_affordable = budget.deadline.remaining == math.inf and pairs <= most_pairs
    if not (game.has_table or pairs <= FEW_PAIRS or is_affordable):
        return _best_on_samples(game, candidates, legal, player, budget, max(FEW_PAIRS, most_pairs))
    game.table(budget)
    guess = player.for_game(game, budget.deadline)(candidates, legal)
    return guess, budget.deadline.passed and player.searches


def _best_on_samples(
    game: Wordle,
    candidates: Ints,
    legal: Ints,
    player: GuesserChoice,
    budget: Budget,
    most_pairs: float,
) -> tuple[int, bool]:
    """Play on ever larger samples of the candidates and the guesses, while the limits allow."""
    pairs = len(candidates) * len(legal)
    sample_pairs = min(pairs, FEW_PAIRS / GROWTH)
    while True:
        watch = Stopwatch()
        stride = math.ceil(math.sqrt(pairs / sample_pairs))
        answers = candidates[::stride] if len(candidates) > 2 * stride else candidates
        sample = game.narrowed(answers, legal[::stride])
        sample.table(replace(budget, deadline=Deadline(), memory=2 * budget.memory))
        guesser = player.for_game(sample, budget.deadline)
        guess = sample.guesses[guesser(sample.openings[0], np.arange(len(sample.guesses)))]

        sample_pairs = min(pairs, GROWTH * sample_pairs)
        has_time = TIME_MARGIN * GROWTH * watch.seconds <= budget.deadline.remaining
        if stride == 1 or sample_pairs > most_pairs or not has_time:
            return game.number(guess), stride > 1 or budget.deadline.passed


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
