"""Letters ranked, and grouped in tiers, by the order in which a guesser plays them.

For a set of letters, a *fault* is a word and a pair of letters where the one outside the set is
guessed before the one inside. The ranking keeps adding the letter that leaves the fewest faults.
"""

from dataclasses import dataclass
from typing import Unpack

import numpy as np

from equilibrium.game.objective import Objective
from equilibrium.players.matchup import CHOOSERS_SHARE
from equilibrium.players.registry import AnyChooser, AnyGuesser
from equilibrium.strategy.strategy import Strategy
from equilibrium.studies.timetable import Timetable
from equilibrium.studies.tournament import Lengths, Tournament
from equilibrium.support.arrays import Floats
from equilibrium.support.defaults import TIER_MARGIN
from equilibrium.support.errors import require_amount
from equilibrium.support.files import PathLike
from equilibrium.support.results import Fields, Result
from equilibrium.support.status import Status
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.loading import Words, words_and_budget

SAMPLES = 12  # plays of every word, for a guesser who mixes


@dataclass(frozen=True, repr=False)
class Tiers(Result):
    """`margins` gives each letter's lead over the runner-up, in faults for each word."""

    tiers: tuple[tuple[str, ...], ...]
    margins: dict[str, float]
    method: str  # exact or simulated
    cut_short: bool  # the time limit stopped a player's search
    unplayed_lengths: tuple[int, ...] = ()  # those that time ran out for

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


def tiers(
    words: Words = "english",
    lengths: Lengths = None,
    guesser: AnyGuesser = "greedy",
    chooser: AnyChooser = "listed",
    misses: int | None = None,
    margin: float = TIER_MARGIN,
    out: PathLike | None = None,
    seed: int = 0,
    **limits: Unpack[CommonOptions],
) -> Tiers:
    """Each word counts as often as it is chosen. A letter that wins by `margin` ends its tier."""
    require_amount("margin", margin)
    words, budget = words_and_budget(words, limits)
    objective = Objective(misses)
    tournament = Tournament(words, lengths, [chooser], [guesser], out=out, seed=seed)
    [picker] = tournament.choosers
    [player] = tournament.guessers
    shares = tournament.shares(picker, tournament.lengths())
    plays = []
    status = Status.PROVED
    timetable = Timetable(words, shares, budget)
    for length, time in timetable:
        budget.report("Playing every word", f"length {length}")
        scenario = tournament.scenario(length)
        chosen, final, _ = picker.choose(scenario, objective, time.share(CHOOSERS_SHARE))
        plans = [player.plan(scenario, chosen, objective, time)]
        if scenario.cutoff(budget).passed:
            status |= Status.SIMULATED if plans[0].strategy.mixes else Status.PROVED
        elif plans[0].status.simulated:
            plans += [player.plan(scenario, chosen, objective, time) for _ in range(SAMPLES - 1)]
        elif plans[0].strategy.mixes:
            plans = plans * SAMPLES
            status = status | Status.SIMULATED
        for strategy, trust in plans:
            game = strategy.hangman
            status = status | final | trust
            weights = game.distribution(chosen).probabilities * shares[length] / len(plans)
            plays.append(
                (game.alphabet, precedence(guess_turns(strategy, scenario.random), weights))
            )

    if timetable.unplayed:
        status |= Status.CUT_SHORT
    share_played = 1 - sum(shares[length] for length in timetable.unplayed)

    alphabet = sorted({letter for letters, _ in plays for letter in letters})
    before = np.zeros((len(alphabet), len(alphabet)))
    for letters, counts in plays:
        # The last row and column stand for every letter that this length does not have.
        own = [letters.index(letter) if letter in letters else -1 for letter in alphabet]
        before += counts[np.ix_(own, own)]
    margins = rank(alphabet, before / (share_played or 1))
    groups: list[tuple[str, ...]] = [()]
    for letter, lead in margins.items():
        groups[-1] += (letter,)
        groups += [()] * (lead >= margin)
    return Tiers(
        tuple(filter(None, groups)), margins, status.method, status.cut_short, timetable.unplayed
    )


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
