"""Saved climbs, which later runs go on from. docs/formats.md describes their files."""

import math
from dataclasses import replace
from typing import Any

from equilibrium.climb.patterns import OFF
from equilibrium.climb.result import Climb, Gain, Settings
from equilibrium.guessers.greedy import Greedy
from equilibrium.guessers.lookahead import Lookahead
from equilibrium.guessers.scenario import Scenario
from equilibrium.guessers.solved import Optimal
from equilibrium.guessers.splitting import Entropy, Pool

# The guessers whose play depends on nothing but the game, such as a seed or a user's file.
NAMES = {
    Lookahead: "lookahead",
    Greedy: "greedy",
    Entropy: "entropy",
    Pool: "pool",
    Optimal: "optimal",
}


def save(scenario: Scenario, climb: Climb) -> None:
    if (name := _name(scenario, climb.settings)) and climb.rounds:
        fields = {"rounds": climb.rounds, "finished": climb.finished, "steps": climb.gains}
        scenario.saved.keep_note(name, fields)


def load(scenario: Scenario, unbegun: Climb) -> Climb | None:
    """That climb, as far as it has been saved."""

    def parse(note: dict[str, Any]) -> Climb:
        gains = tuple(Gain(*step) for step in note["steps"])
        climb = replace(unbegun, gains=gains, rounds=note["rounds"], finished=note["finished"])
        numbers = [*climb.history, climb.expected_misses, *climb.multipliers.values()]
        if not (
            all(0 <= number < math.inf for number in numbers)
            and all(gain.round in range(climb.rounds + 1) for gain in gains)
            and all(min(gain.changed.values(), default=1) > 0 for gain in gains)
            and len(climb.multipliers) == len(climb.patterns)
        ):
            raise ValueError("Its numbers are out of range.")
        return climb

    name = _name(scenario, unbegun.settings)
    return scenario.saved.note(name, parse) if name else None


def multipliers_of_version_1(scenario: Scenario, unbegun: Climb) -> list[float] | None:
    """Where a climb ended that was saved without its steps. It was for expected misses."""

    def parse(note: dict[str, Any]) -> list[float]:
        multipliers = [float(note["multipliers"][name]) for name in unbegun.patterns.names]
        if not all(0 <= number < math.inf for number in multipliers):
            raise ValueError("Its numbers are out of range.")
        return [number or OFF for number in multipliers]

    settings = unbegun.settings
    stem = {Lookahead: "climb", Greedy: "climb-greedy"}.get(type(settings.guesser))
    if stem is None or settings.misses or scenario.vocabulary:
        return None
    return scenario.saved.note(stem + ("-words" if settings.per_word else ""), parse)


def _name(scenario: Scenario, settings: Settings) -> str | None:
    """The name of its file, if it is a climb that is saved."""
    guesser = NAMES.get(type(settings.guesser))
    if guesser is None or scenario.vocabulary:
        return None
    factors = "words" if settings.per_word else "patterns"
    return f"climb-{guesser}-{settings.objective.slug}-{settings.method}-{factors}"
