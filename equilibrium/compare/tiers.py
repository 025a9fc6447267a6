"""Letters ranked, and grouped in tiers, by the order in which a guesser plays them.

For a set of letters, a *fault* is a word and a pair of letters where the one outside the set is
guessed before the one inside. The ranking keeps adding the letter that leaves the fewest faults.
"""

from __future__ import annotations

from itertools import pairwise
from typing import Unpack

import numpy as np

from equilibrium.choosers.chooser import AnyChooser, choosers_for
from equilibrium.choosers.matchup import CHOOSER_SHARE
from equilibrium.game.objective import Objective
from equilibrium.game.strategy import Strategy
from equilibrium.guessers.guesser import Guesser, Match, Plan
from equilibrium.guessers.setup import AnyGuesser, Lengths, PlayOptions, Setup
from equilibrium.report.tables import Table
from equilibrium.report.text import CUT_SHORT
from equilibrium.support.arrays import Floats
from equilibrium.support.errors import refuse_idle, require_amount
from equilibrium.support.results import TIER_MARGIN, Fields, Finding, Status, documented
from equilibrium.words.loading import Words

SAMPLES = 12  # plays of every word, for a guesser who mixes


class Tiers(Finding):
    """The letters, by when a guesser plays them."""

    tiers: tuple[tuple[str, ...], ...]  # the groups, earliest first
    margins: dict[str, float]  # each letter's lead over the next, in pairs out of order a word
    status: Status

    @property
    def ranking(self) -> tuple[str, ...]:
        """The letters, earliest first."""
        return tuple(self.margins)

    def rows(self) -> list[Fields]:
        return [
            {"tier": number, "letter": letter, "margin": self.margins[letter]}
            for number, tier in enumerate(self.tiers, 1)
            for letter in tier
        ]


@documented
def tiers(
    words: Words = "english",
    lengths: Lengths = None,
    *,
    guesser: AnyGuesser = "greedy",
    chooser: AnyChooser = "listed",
    misses: int | None = None,
    margin: float = TIER_MARGIN,
    **options: Unpack[PlayOptions],
) -> Tiers:
    """Rank the letters by how early a guesser plays them, and group them in tiers.

    Each word counts as often as it is chosen.

    Args:
        margin: A letter that leads the next by this much, in pairs out of order for each word, ends
            its tier.

    >>> eq.tiers(["bill", "fill", "hill"]).ranking[0]
    'b'
    """
    require_amount("margin", margin)
    objective = Objective(misses)
    setup = Setup(words, lengths, [guesser], options)
    [opponent] = choosers_for(setup, chooser)
    is_alike = not (opponent.depends_on_misses or setup.guessers[0].depends_on_misses)
    refuse_idle("a player whose play depends on it, such as optimal", is_alike, misses=misses)
    shares = opponent.length_shares(setup.words, setup.lengths(opponent))

    status = Status.PROVED
    precedences = []  # for each play of a length: its alphabet, and its `precedence`
    for length, time in setup.in_turn(shares):
        time.report("Playing every word", f"length {length}")
        scenario = setup.scenario(length)
        choice = opponent.choose(scenario, objective, time.share(CHOOSER_SHARE))
        plans = _plans(setup.guessers[0], Match(scenario, choice.distribution, objective, time))
        for plan in plans:
            status |= choice.status | plan.status
            game = plan.strategy.hangman
            weights = game.distribution(choice.distribution).probabilities
            turns = guess_turns(plan.strategy, scenario.random)
            table = precedence(turns, weights * shares[length] / len(plans))
            precedences.append((game.alphabet, table))
    margins = rank(*_summed(precedences))
    ends = [place for place, lead in enumerate(margins.values(), 1) if lead >= margin]
    groups = (tuple(margins)[start:end] for start, end in pairwise([0, *ends, len(margins)]))
    return Tiers(tuple(filter(None, groups)), margins, status)


def tier_table(result: Tiers) -> Table:
    rows = [
        (rank, " ".join(tier), f"{result.margins[tier[-1]]:.2f}")
        for rank, tier in enumerate(result.tiers, 1)
    ]
    sampled = "An estimate: the guesser mixes, so its play was sampled."
    note = "The lead is the last letter's over the next, in pairs out of order for each word. "
    note += sampled if result.status.simulated else "Exact, by a replay of every word."
    if result.status.cut_short:
        note += f" {CUT_SHORT}"
    return Table("Letters by when they are guessed", ["Tier", "Letters", "Lead"], rows, note)


def _plans(guesser: Guesser, match: Match) -> list[Plan]:
    """The strategies to play once each: one, or several if the guesser mixes and there is time."""
    plan = guesser.plan(match)
    samples = 1 if match.budget.deadline.passed else match.scenario.games or SAMPLES
    if plan.status.simulated:  # then each of its plans is another sample
        return [plan, *(guesser.plan(match) for _ in range(samples - 1))]
    if plan.strategy.mixes:
        return [Plan(plan.strategy, plan.status | Status.SIMULATED)] * samples
    return [plan]


def _summed(precedences: list[tuple[tuple[str, ...], Floats]]) -> tuple[list[str], Floats]:
    """Add up tables that are for different alphabets, and return the sum with its own."""
    alphabet = sorted({letter for letters, _ in precedences for letter in letters})
    before = np.zeros((len(alphabet), len(alphabet)))
    for letters, table in precedences:
        # A table's last row and column stand for every letter that its length does not have.
        own = [letters.index(letter) if letter in letters else -1 for letter in alphabet]
        before += table[np.ix_(own, own)]
    return alphabet, before


def guess_turns(strategy: Strategy, random: np.random.Generator) -> Floats:
    """`result[word, letter]`: the turn on which the letter is guessed, or infinity.

    Once one candidate is left, all its remaining letters take the next turn. A mixed strategy is
    sampled.
    """
    game = strategy.hangman
    turns = np.full((len(game.words), len(game.alphabet)), np.inf)
    taken = np.zeros((len(game.words), 1))
    for turn, (positions, letters) in enumerate(strategy.sample(random)):
        cells = positions.members, letters.repeat(positions.sizes)
        turns[cells] = np.minimum(turns[cells], turn)
        taken[positions.members] = turn + 1
    return np.where(game.holds(np.arange(len(taken))), np.minimum(turns, taken), turns)


def precedence(turns: Floats, weights: Floats) -> Floats:
    """`result[a, b]`: the weight of the words where `a` comes before `b`. One letter is spare."""
    turns = np.pad(turns, ((0, 0), (0, 1)), constant_values=np.inf)
    return np.array([weights @ (column[:, None] < turns) for column in turns.T])


def rank(alphabet: list[str], before: Floats) -> dict[str, float]:
    """The letters in order, each with its lead over the runner-up."""
    inside = np.zeros(len(alphabet), bool)
    margins = {}
    while not inside.all():
        # A new letter adds the faults of outsiders before it, and ends its own before insiders.
        faults = before[~inside].sum(axis=0) - before[:, inside].sum(axis=1)
        faults = np.where(inside, np.inf, faults.round(12))
        best, *rest = np.argsort(faults, kind="stable")[: (~inside).sum()]
        margins[alphabet[best]] = float(faults[rest[0]] - faults[best]) if rest else 0.0
        inside[best] = True
    return margins
