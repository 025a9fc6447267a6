"""Letters ranked, and grouped in tiers, by the order in which a guesser plays them.

For a set of letters, a *fault* is a word and a pair of letters where the one outside the set is
guessed before the one inside. The ranking keeps adding the letter that leaves the fewest faults.
"""

from dataclasses import dataclass
from typing import Unpack

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.greedy import greedy_letters
from equilibrium.game.positions import split
from equilibrium.players.match import Guesser
from equilibrium.players.registry import CHANCE_GUESSERS, Chooser
from equilibrium.strategy.strategy import NO_NODE, Strategy
from equilibrium.studies.lineup import Lengths, Lineup
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.errors import InputError
from equilibrium.support.files import PathLike
from equilibrium.words.loading import Words

DEFAULT_MARGIN = 0.3
SAMPLES = 12  # plays of every word, for a guesser who mixes


@dataclass(frozen=True)
class Tiers:
    """`margins` gives each letter's lead over the runner-up, in faults for each word."""

    tiers: tuple[tuple[str, ...], ...]
    margins: dict[str, float]
    method: str  # exact or simulated
    cut_short: bool  # the time limit stopped a player's search

    @property
    def ranking(self) -> tuple[str, ...]:
        return tuple(self.margins)


def tiers(
    words: Words = "english",
    lengths: Lengths = None,
    guesser: Guesser = "greedy",
    chooser: Chooser = "listed",
    misses: int | None = None,
    margin: float = DEFAULT_MARGIN,
    out: PathLike | None = None,
    seed: int = 0,
    **limits: Unpack[Limits],
) -> Tiers:
    """Each word counts as often as it is chosen. A letter that wins by `margin` ends its tier."""
    if not margin >= 0:
        raise InputError(f"--margin must be a number from 0 up, not {margin:g}.")
    budget = Budget(**limits)
    lineup = Lineup(words, lengths, [chooser], [guesser], misses, out=out, seed=seed)
    player = lineup.guessers[0]
    if callable(player):
        raise InputError("tiers takes a guesser's name or a strategy file, not a function.")
    shares, plays, mixed, cut_short = lineup.shares(), [], False, False
    for length, share in budget.divide(lineup.lengths[::-1]):
        budget.report("Playing every word", f"length {length}")
        match, time = lineup.match(length), Budget(**share)
        distribution = lineup.chooser(match, **time.share(0.6))
        game, strategy = match.strategy(player, distribution, **time.share())
        samples = (
            SAMPLES if player in CHANCE_GUESSERS or len(strategy.moves.guess) > len(strategy) else 1
        )
        weights = game.distribution(distribution).probabilities * shares[length] / samples
        for sample in range(samples):
            if sample and player in CHANCE_GUESSERS:
                strategy = match.strategy(player, distribution)[1]
            plays.append(
                (game.alphabet, precedence(guess_turns(game, strategy, match.random), weights))
            )
        mixed, cut_short = mixed or samples > 1, cut_short or bool(match.cut_short)

    alphabet = sorted({letter for letters, _ in plays for letter in letters})
    before = np.zeros((len(alphabet), len(alphabet)))
    for letters, counts in plays:
        # The last row and column stand for every letter that this length does not have.
        own = [letters.index(letter) if letter in letters else -1 for letter in alphabet]
        before += counts[np.ix_(own, own)]
    margins = rank(alphabet, before / sum(shares[length] for length in lineup.lengths))
    groups: list[tuple[str, ...]] = [()]
    for letter, lead in margins.items():
        groups[-1] += (letter,)
        groups += [()] * (lead >= margin)
    return Tiers(tuple(filter(None, groups)), margins, "simulated" if mixed else "exact", cut_short)


def guess_turns(game: Game, strategy: Strategy, random: np.random.Generator) -> Floats:
    """`result[word, letter]`: the turn on which the letter is guessed, or infinity.

    Once one candidate is left, all its remaining letters take the next turn. A mixed strategy is
    sampled.
    """
    turns = np.full((len(game.words), len(game.alphabet)), np.inf)
    positions, nodes, work, turn = game.openings, strategy.roots, game.workspace(), 0
    while len(positions):
        alone = positions.select(positions.sizes == 1).members
        turns[alone] = np.where(game.holds(alone), np.minimum(turns[alone], turn), turns[alone])
        positions, nodes = positions.select(positions.sizes > 1), nodes[positions.sizes > 1]
        letters, moves = greedy_letters(work, positions), np.full(len(nodes), NO_NODE)
        inside = nodes != NO_NODE
        moves[inside] = _draw(strategy, nodes[inside], random)
        letters[inside] = strategy.moves.guess[moves[inside]]
        cells = positions.members, letters.repeat(positions.sizes)
        turns[cells] = np.minimum(turns[cells], turn)
        positions, owner, reply = split(game, positions, np.arange(len(nodes)), letters)
        nodes, turn = strategy.follow(moves[owner], reply), turn + 1
    return turns


def _draw(strategy: Strategy, nodes: Ints, random: np.random.Generator) -> Ints:
    """One move at each node: the first to arrive in a race whose speeds are their chances."""
    moves, owner = strategy.moves_at(nodes)
    order = np.lexsort((-strategy.moves.chance[moves] / random.exponential(size=len(moves)), owner))
    return moves[order[np.unique(owner[order], return_index=True)[1]]]


def precedence(turns: Floats, weights: Floats) -> Floats:
    """`result[a, b]`: the weight of the words where `a` comes before `b`. One letter is spare."""
    turns = np.pad(turns, ((0, 0), (0, 1)), constant_values=np.inf)
    return np.array([weights @ (column[:, None] < turns) for column in turns.T])


def rank(alphabet: list[str], before: Floats) -> dict[str, float]:
    """The letters in order, each with its lead over the runner-up."""
    inside, margins = np.zeros(len(alphabet), bool), {}
    while not inside.all():
        # A new letter adds the faults of outsiders before it, and ends its own before insiders.
        faults = before[~inside].sum(axis=0) - before[:, inside].sum(axis=1)
        faults = np.where(inside, np.inf, faults.round(12))
        best, *rest = np.argsort(faults, kind="stable")[: (~inside).sum()]
        margins[alphabet[best]] = float(faults[rest[0]] - faults[best]) if rest else 0.0
        inside[best] = True
    return margins
