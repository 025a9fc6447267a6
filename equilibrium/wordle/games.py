"""Playing a guesser: against every answer, or for a hint in a game in progress."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

import numpy as np

from equilibrium.game.positions import DIGITS, Positions
from equilibrium.game.strategy import Moves, Strategy, unfold
from equilibrium.support import errors
from equilibrium.support.arrays import Bools, Ints
from equilibrium.support.errors import InputError, NoFitError, Seed, option
from equilibrium.support.files import PathLike
from equilibrium.support.limits import Budget, Limits, Stopwatch
from equilibrium.support.results import WORDLE_WIDTH, Fields, Finding, Result, Status, documented
from equilibrium.wordle.claim import opening_mix
from equilibrium.wordle.guessers import SOLVED_GUESSERS, Guesser, Plan, drawn, scores_of
from equilibrium.wordle.puzzle import FEW_PAIRS, GREEN, TABLES, Wordle, tiles_of
from equilibrium.wordle.sources import as_wordle
from equilibrium.words.loading import Words

SHOWN_WORDS = 20
PLAN_SHARE = 0.9  # of a hint's time. The rest is for a game that has left the strategy
MOST_PAIRS = 400_000_000  # of a guess and an answer. Beyond these a sample advises as well
SOLVING_SECONDS = 30.0  # the time limit of the guessers that must be solved, unless one is given


class Record(Finding, eq=False):
    """The exact result of one strategy. If it mixes, every count is an expected one.

    `proved` says that no strategy does better against the prior, with any opener that was given.
    """

    opener: str  # the first guess, or the likeliest
    total_guesses: float  # every secret counts once, whatever its weight in the guesser's prior
    mean_guesses: float  # that total, for each secret
    histogram: dict[int, float]  # the games that took each number of guesses
    guesses: dict[str, float]  # the number that each secret took
    status: Status
    seconds: float
    game: Wordle
    strategy: Strategy
    seed: int = 0  # for the transcripts of a strategy that mixes

    hidden = ("guesses", "game", "strategy", "seed")

    def fields(self) -> Fields:
        return super().fields() | {"games": len(self.guesses)}

    def rows(self) -> list[Fields]:
        return [{"secret": secret, "guesses": count} for secret, count in self.guesses.items()]

    def transcript(self, secret: str) -> list[tuple[str, str]]:
        """Each guess of one game, with its colours."""
        game = self.game
        secret = game.guesses[game.number(secret)]
        if secret not in self.guesses:
            raise InputError(f"{secret!r} is not among the secrets played. Show one that is.")
        words = []
        random = np.random.default_rng(abs(self.seed))
        [spot] = self.strategy.starts()
        answer = game.words.index(secret)
        while len(spot.words) > 1:
            guess, _, after = drawn(self.strategy.options(spot), random)
            words.append(game.guesses[guess])
            spot = after[int(game.replies[guess, answer])]
        return [
            (game.spelled(word), game.colours(word, secret))
            for word in dict.fromkeys([*words, secret])
        ]


class HardAnswer(Result):
    """An answer that is hard to find."""

    word: str  # the answer
    guesses: float  # how many it takes, or their mean if the guesser mixes


@documented
def evaluate(
    game: Wordle | Words,
    guesser: str = "entropy",
    *,
    opener: str | None = None,
    secrets: Iterable[str] | None = None,
    width: int = WORDLE_WIDTH,
    seed: Seed = 0,
    out: PathLike | None = None,
    **limits: Unpack[Limits],
) -> Record:
    """Play a guesser against every answer.

    Args:
        guesser: "entropy", "pool", "score", "two-step", "search", "optimal" or "equilibrium".
        secrets: Play only these answers, without telling the guesser so.

    >>> puzzle = eq.wordle.load(["bill", "fill", "hill"], guesses=["chef"])
    >>> eq.wordle.evaluate(puzzle).transcript("hill")
    [('chef', 'bybb'), ('hill', 'gggg')]
    """
    watch = Stopwatch()
    budget = Budget.of(limits)
    game = as_wordle(game)
    played = _secrets(game, secrets)
    player = Guesser(game, guesser, width, errors.as_seed(seed), budget)
    is_solved = guesser in SOLVED_GUESSERS
    plan = player.solved(opener, out) if is_solved else _unfolded(player, opener, played)
    chances = plan.guess_chances()[played]
    if opener is not None and len(game.words) == 1 and game.number(opener) != game.guess_of[0]:
        chances = np.pad(chances, ((0, 0), (1, 0)))  # a strategy has no moves for one candidate
    if np.array_equal(chances, chances.round()):
        chances = chances.astype(int)
    needed = chances @ np.arange(chances.shape[1])
    first = opener or next(iter(opening_mix(game, plan.strategy)))
    return Record(
        opener=game.spelled(game.guesses[game.number(first)]),
        total_guesses=needed.sum().item(),
        mean_guesses=float(needed.mean()),
        histogram={n: games for n, games in enumerate(chances.sum(axis=0).tolist()) if games},
        guesses=dict(zip(itertools.compress(game.words, played), needed.tolist(), strict=True)),
        status=plan.status,
        seconds=watch.seconds,
        game=game,
        strategy=plan.strategy,
        seed=player.seed,
    )


def hardest(record: Record, *, count: int | None = 20) -> tuple[HardAnswer, ...]:
    """List the answers that take a guesser the most guesses.

    Args:
        record: The guesser's games, from `evaluate`.
        count: How many to list. None lists them all.

    >>> [answer] = eq.wordle.hardest(eq.wordle.evaluate(["bill", "fill", "hill"]), count=1)
    >>> answer.word, answer.guesses
    ('hill', 3)
    """
    if not isinstance(record, Record):
        raise errors.refusal("record", "the result of wordle.evaluate", record)
    errors.require_count("count", count)
    ranked = sorted(record.guesses.items(), key=lambda item: -round(item[1], DIGITS))
    return tuple(HardAnswer(record.game.spelled(word), guesses) for word, guesses in ranked[:count])


def _secrets(game: Wordle, secrets: Iterable[str] | None) -> Bools:
    """For each answer, whether it is to be played."""
    if secrets is None:
        return np.ones(len(game.words), bool)
    wanted = dict.fromkeys(map(game.spelling.normalize, errors.one_or_more(secrets)))
    answers = set(game.words)
    if strangers := [word for word in wanted if word not in answers]:
        raise InputError(
            f"The secret {strangers[0]!r} is not a possible answer. Add it to {option('answers')}."
        )
    if not wanted:
        raise InputError("There are no secrets to play. Give at least one.")
    return np.array([word in wanted for word in game.words])


def _unfolded(guesser: Guesser, opener: str | None, played: Bools) -> Plan:
    """Write out a guesser's strategy for the `played` answers.

    A position's tag is its last guess, whose demands in hard mode include all the earlier ones.
    """
    game = guesser.game
    game.table(guesser.budget)
    forced = None if opener is None else game.number(opener)
    every_guess = np.arange(len(game.guesses))
    start = len(every_guess)  # a tag of its own, so that an opener that splits nothing leads onward
    turns = itertools.count(1)

    def guess(candidates: Ints, tag: int) -> int:
        if tag == start:
            return guesser.guess(candidates, every_guess) if forced is None else forced
        legal = game.still_legal(every_guess, game.guesses[tag], candidates)
        return guesser.guess(candidates, legal)

    def policy(positions: Positions, tags: Ints) -> Moves:
        turn = f"guess {next(turns)}"
        guesses = np.full(len(positions), -1)
        for index in np.flatnonzero(positions.totals(played.astype(float))):
            guesser.budget.report("Playing", turn, index / len(positions))
            guesses[index] = guess(positions[index], tags[index])
        return Moves.certain(guesses)

    is_hard = game.mode == "hard"
    strategy = unfold(game, policy, start, lambda _, guesses, __: guesses * is_hard)
    return Plan(strategy, guesser.status)


class Step(Result):
    """A turn already played, and what it left."""

    guess: str  # the word
    colours: str  # its reply
    candidates: int  # the answers that still fit
    bits_gained: float  # the information in that reply


class Advice(Finding):
    """The next guess, and what is known of the answer."""

    guess: str  # the word to play
    expected_bits: float  # the information that it is expected to give
    candidates: int  # how many answers fit
    words: tuple[str, ...]  # the likeliest 20 of them
    bits_gained: float  # the information in the turns so far
    bits_left: float  # the entropy of the answer
    steps: tuple[Step, ...]  # the turns so far
    note: str = ""  # any remark on the advice
    status: Status = Status.PROVED  # it is proved only if no guess is better
    solved: bool = False  # whether the last guess was right, so that `guess` is the answer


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

    Args:
        turns: The guesses so far with their colours, such as "crane=bygbb", or as pairs.
        guesser: "entropy", "pool", "score", "two-step", "search", "optimal" or "equilibrium".

    Raises:
        NoFitError: If no legal guess fits the colours. If only no listed answer does, the advice
            goes on with the legal guesses that do, and its `note` says so.

    >>> eq.wordle.hint(["bill", "fill", "hill", "ball"], ["bill=bggg"]).words
    ('fill', 'hill')
    """
    game = as_wordle(game)
    budget = Budget.of(limits, SOLVING_SECONDS if guesser in SOLVED_GUESSERS else None)
    played = [_parse_turn(game, turn) for turn in errors.one_or_more(turns)]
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

    player = Guesser(game, guesser, width, errors.as_seed(seed), budget)
    if opener is not None and not steps:
        guess = game.number(opener)
        status = Status.HEURISTIC
    elif len(candidates) == 1:
        guess = int(game.guess_of[candidates[0]])
        status = Status.PROVED
    elif guesser in SOLVED_GUESSERS:
        words = [word for word, _ in played]
        guess, status, note = _solved_guess(player, words, candidates, legal, out)
        notes += filter(None, [note])
    else:
        guess, status = _best_guess(player, candidates, legal)
    if status.cut_short:
        notes.append("Time or memory was short, so the guess may not be this guesser's best.")
    likeliest = candidates[np.argsort(-game.shares_of(candidates), kind="stable")[:SHOWN_WORDS]]
    return Advice(
        guess=game.spelled(game.guesses[guess]),
        expected_bits=abs(float(scores_of(game, candidates, np.array([guess])).bits[0])),
        candidates=len(candidates),
        words=tuple(game.spelled(game.words[answer]) for answer in likeliest),
        bits_gained=sum(step.bits_gained for step in steps),
        bits_left=game.bits_left(candidates),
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
        gained = game.bits_left(candidates) - game.bits_left(candidates[fits])
        candidates = candidates[fits]
        legal = game.still_legal(legal, word, candidates)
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
    word, given = turn.replace(":", "=").rpartition("=")[::2] if isinstance(turn, str) else turn
    typed = "".join(map(str, given))
    word = game.spelling.normalize(word.strip())
    if len(tiles_of(word)) != game.length or not typed:
        raise InputError(
            f"Cannot read {turn!r}. Give a guess of {game.length} letters and its colours, "
            "as in crane=bygbb."
        )
    return word, game.read_colours(word, typed)


def _solved_guess(
    player: Guesser, played: list[str], candidates: Ints, legal: Ints, out: PathLike | None
) -> tuple[int, Status, str]:
    """A solved guesser's next guess, its status, and any remark."""
    game = player.game
    weights = game.weights
    status = Status.PROVED
    remark = ""
    if player.name == "equilibrium" or not played:
        plan = replace(player, budget=player.budget.share(PLAN_SHARE)).solved(out=out)
        if all(map(game.allows, played)):
            guess = plan.next_guess(list(map(game.number, played)), int(candidates[0]), player.seed)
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
