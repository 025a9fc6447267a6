"""Ranking Wordle's openers, playing every answer, and advising on a game in progress."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Unpack

import numpy as np

from equilibrium.game.positions import Positions
from equilibrium.game.scores import score_guesses
from equilibrium.strategy.replay import replay
from equilibrium.strategy.strategy import Moves, Strategy
from equilibrium.strategy.unfolding import unfold
from equilibrium.support.arrays import Bools, Ints
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.clock import Deadline, Stopwatch
from equilibrium.support.defaults import WORDLE_WIDTH
from equilibrium.support.errors import InputError, NoFitError, option, require_count
from equilibrium.support.results import Fields, Result
from equilibrium.wordle import guessers
from equilibrium.wordle.colours import impossibility, parse_colours, reply
from equilibrium.wordle.guessers import Guesser, bits_left, shares_of
from equilibrium.wordle.puzzle import WIN, Wordle
from equilibrium.wordle.search import NarrowSearch
from equilibrium.words.letters import letters_of

GUESSERS = ("entropy", "pool", "score", "two-step", "search")
SHOWN_WORDS = 20


@dataclass(frozen=True, repr=False)
class Opener(Result):
    """A first guess, with its information and the candidates that it is expected to leave."""

    word: str
    bits: float
    expected_pool: float


@dataclass(frozen=True, repr=False)
class Ranking(Result):
    """`reply_sizes` counts the answers behind each reply to `shown`, largest first."""

    guesses: tuple[Opener, ...]
    shown: Opener
    reply_sizes: dict[str, int]

    def rows(self) -> list[Fields]:
        return [opener.rows()[0] for opener in self.guesses]

    def __repr__(self) -> str:
        return f"<Ranking of {len(self.guesses):,} openers, from {self.guesses[0].word}>"


@dataclass(frozen=True, eq=False, repr=False)
class Record(Result):
    """The exact result of one strategy. `cut_short` says that time ran out on its search."""

    opener: str
    total_guesses: int
    mean_guesses: float
    histogram: dict[int, int]
    guesses: dict[str, int]  # for each secret
    cut_short: bool
    seconds: float
    game: Wordle
    strategy: Strategy

    def rows(self) -> list[Fields]:
        return [{"secret": secret, "guesses": count} for secret, count in self.guesses.items()]

    def transcript(self, secret: str) -> list[tuple[str, str]]:
        """Each guess of one game, with its colours."""
        game, strategy = self.game, self.strategy
        secret = game.guesses[game.number(secret)]
        if secret not in self.guesses:
            raise InputError(f"{secret!r} is not among the secrets played. Show one that is.")
        words, [spot], answer = [], strategy.starts(), game.words.index(secret)
        while len(spot.words) > 1:
            [(guess, _, after)] = strategy.options(spot)
            words.append(game.guesses[guess])
            spot = after[int(game.replies[guess, answer])]
        return [(word, reply(word, secret)) for word in dict.fromkeys([*words, secret])]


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


def rank(
    game: Wordle, count: int | None = 20, by: str = "bits", show: str | None = None
) -> Ranking:
    """The best openers by `bits` or by `pool`, and the replies to the best or to `show`."""
    require_count("count", count)
    if by not in ("bits", "pool"):
        raise InputError(f"{option('by')} takes bits or pool, not {by!r}.")
    everything, legal = game.openings[0], np.arange(len(game.guesses))
    scores = score_guesses(game, everything, game.weights, legal)
    playable = game.playable(everything, legal)
    order = playable[
        np.argsort((-scores.bits if by == "bits" else scores.pool)[playable], kind="stable")
    ]

    def opener(guess: int) -> Opener:
        return Opener(game.guesses[guess], float(scores.bits[guess]), float(scores.pool[guess]))

    shown = opener(order[0] if show is None else game.number(show))
    sizes = Counter(reply(shown.word, answer) for answer in game.words)
    return Ranking(tuple(map(opener, order[:count].tolist())), shown, dict(sizes.most_common()))


def evaluate(
    game: Wordle,
    guesser: str = "entropy",
    opener: str | None = None,
    secrets: Iterable[str] | None = None,
    width: int = WORDLE_WIDTH,
    seed: int = 0,
    **limits: Unpack[Limits],
) -> Record:
    """Play every answer, or only the `secrets`, without telling the guesser so."""
    watch, budget = Stopwatch(), Budget.of(limits)
    played = _secrets(game, secrets)
    first = None if opener is None else game.number(opener)
    strategy = _unfolded(
        game, _guesser(game, guesser, width, seed, budget.deadline), first, played, budget
    )
    needed = replay(strategy).argmax(axis=1) + 1
    if first is not None and len(game.words) == 1:  # a strategy has no moves for one candidate
        needed += game.replies[first, 0] != WIN
    [start] = strategy.starts()
    if first is None:
        first = strategy.options(start)[0].guess if len(game.words) > 1 else game.guess_of[0]
    counts = needed[played]
    return Record(
        opener=game.guesses[first],
        total_guesses=int(counts.sum()),
        mean_guesses=float(counts.mean()),
        histogram=dict(sorted(Counter(counts.tolist()).items())),
        guesses={game.words[word]: int(needed[word]) for word in np.flatnonzero(played)},
        cut_short=budget.deadline.passed and guesser in ("two-step", "search"),
        seconds=watch.seconds,
        game=game,
        strategy=strategy,
    )


def hint(
    game: Wordle,
    turns: Iterable[str | tuple[str, str]] = (),
    guesser: str = "entropy",
    opener: str | None = None,
    width: int = WORDLE_WIDTH,
    seed: int = 0,
    **limits: Unpack[Limits],
) -> Advice:
    """The next guess after turns such as `crane=bygbb`. Raises NoFitError if no answer fits."""
    candidates = game.openings[0]
    legal: Ints = np.arange(len(game.guesses))
    steps: list[Step] = []
    for turn in turns:
        word, colours = _parse_turn(game, turn)
        fits = np.array([reply(word, game.words[answer]) == colours for answer in candidates])
        if not fits.any():
            before = ", ".join(game.words[answer] for answer in candidates[:5])
            left = f" Before it, {len(candidates):,} fitted, such as {before}." if steps else ""
            raise NoFitError(
                f"No answer gives {word}={colours}.{left} "
                f"Check the colours, or give other {option('answers')}."
            )
        gained = bits_left(game, candidates) - bits_left(game, candidates[fits])
        candidates, legal = candidates[fits], game.still_legal(legal, word, colours)
        steps.append(Step(word, colours, len(candidates), gained))

    choose = _guesser(game, guesser, width, seed, Budget.of(limits).deadline)
    if opener is not None and not steps:
        guess = game.number(opener)
    else:
        guess = (
            choose(candidates, legal) if len(candidates) > 1 else int(game.guess_of[candidates[0]])
        )
    likeliest = candidates[np.argsort(-shares_of(game, candidates), kind="stable")[:SHOWN_WORDS]]
    expected = score_guesses(game, candidates, game.weights, np.array([guess])).bits[0]
    return Advice(
        guess=game.guesses[guess],
        expected_bits=abs(float(expected)),
        candidates=len(candidates),
        words=tuple(game.words[answer] for answer in likeliest),
        bits_gained=sum(step.bits_gained for step in steps),
        bits_left=bits_left(game, candidates),
        steps=tuple(steps),
    )


def _parse_turn(game: Wordle, turn: str | tuple[str, str]) -> tuple[str, str]:
    word, _, typed = (
        turn.replace(":", "=").partition("=") if isinstance(turn, str) else (turn[0], "", turn[1])
    )
    word = game.spelling.normalize(word.strip())
    if len(letters_of(word)) != game.length or not typed:
        raise InputError(
            f"Cannot read {turn!r}. Give a guess of {game.length} letters and its colours, "
            "as in crane=bygbb."
        )
    colours = parse_colours(typed, game.length)
    if reason := impossibility(word, colours):
        raise NoFitError(f"No word at all gives {word}={colours}: {reason}. Check the colours.")
    return word, colours


def _guesser(game: Wordle, name: str, width: int, seed: int, deadline: Deadline) -> Guesser:
    require_count("width", width)
    match name:
        case "entropy":
            return guessers.entropy(game)
        case "pool":
            return guessers.pool(game)
        case "score":
            return guessers.score(game, seed)
        case "two-step":
            return guessers.two_step(game, width, deadline)
        case "search":
            return NarrowSearch(game, width, deadline)
    raise InputError(f"{option('guesser')} takes {', '.join(GUESSERS)}, not {name!r}.")


def _secrets(game: Wordle, secrets: Iterable[str] | None) -> Bools:
    wanted = dict.fromkeys(game.words if secrets is None else map(game.spelling.normalize, secrets))
    answers = set(game.words)
    if strangers := [word for word in wanted if word not in answers]:
        raise InputError(
            f"The secret {strangers[0]!r} is not a possible answer. Add it to {option('answers')}."
        )
    if not wanted:
        raise InputError("There are no secrets to play. Give at least one.")
    return np.array([word in wanted for word in game.words])


def _unfolded(
    game: Wordle, guesser: Guesser, opener: int | None, played: Bools, budget: Budget
) -> Strategy:
    """A position's tag numbers its legal guesses, which in hard mode depend on the way there."""
    legal_sets: list[Ints] = [np.arange(len(game.guesses))]
    turn = 0

    def policy(positions: Positions, tags: Ints) -> Moves:
        nonlocal turn
        guesses, turn = np.full(len(positions), -1), turn + 1
        for index in np.flatnonzero(positions.totals(played.astype(float))):
            budget.report("Playing", f"guess {turn}", index / len(positions))
            forced = turn == 1 and opener is not None
            guesses[index] = (
                opener if forced else guesser(positions[index], legal_sets[tags[index]])
            )
        return Moves.certain(guesses)

    def advance(tags: Ints, guesses: Ints, replies: Ints) -> Ints:
        if game.mode != "hard":
            return np.ones_like(tags)
        for tag, guess, number in zip(tags, guesses, replies, strict=True):
            word = game.guesses[guess]
            example = game.words[np.argmax(game.replies[guess] == number)]
            legal_sets.append(game.still_legal(legal_sets[tag], word, reply(word, example)))
        return np.arange(len(legal_sets) - len(tags), len(legal_sets))

    legal_sets.append(legal_sets[0])  # so that an opener that splits nothing still leads onward
    return unfold(game, policy, 0, advance)
