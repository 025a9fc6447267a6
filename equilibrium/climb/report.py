"""The result of `climb`, as a report: the gain, and for each length the story of its steps."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from equilibrium.climb.result import Climb, Climbs, Step
from equilibrium.exact.report import chooser_lines
from equilibrium.game.objective import Interval
from equilibrium.report.charts import COLOURS, drawing, finish, heat_map, in_percent
from equilibrium.report.page import Picture, Report, Section
from equilibrium.report.text import (
    Block,
    Cell,
    Table,
    about,
    bounds,
    measure,
    measured,
    runs,
    shares,
)
from equilibrium.support.limits import Budget
from equilibrium.support.results import Fields, counted, percentage
from equilibrium.words.letters import capital, encode

OPTIMAL_SECONDS = 30  # for the optimal guesser's searches, over all the lengths
MOST_STEPS = 12  # in a table, or with their openers in a figure
MOST_PATTERNS = 6  # of those raised, and of those lowered


class Outcome(NamedTuple):
    """A climb, and bounds on what the optimal guesser achieves against its result."""

    length: int
    climb: Climb
    optimal: Interval

    @property
    def optimal_figure(self) -> str:
        is_chance = bool(self.climb.misses)
        if self.optimal.gap:
            return bounds(self.optimal.lower, self.optimal.upper, percent=is_chance)
        return measured(self.optimal.lower, percent=is_chance)


def _figure(climb: Climb, step: int) -> str:
    """A step's cost in the reader's terms: the guesser's misses, or its chance of a win."""
    return about(measured(climb.values[step], percent=bool(climb.misses)), climb.status)


def report(result: Climbs, budget: Budget) -> Report:
    """Long words are searched first, since they are quick and leave their time to the others."""
    timed = budget.share(most=OPTIMAL_SECONDS).divide(result.results[::-1])
    outcomes = [Outcome(one.game.length, one, one.optimal(**time.limits)) for one, time in timed]
    outcomes.reverse()
    main = max(outcomes, key=lambda outcome: len(outcome.climb.game.words))
    sections = [_section(one, is_open=one is main.climb) for one in result.results if one.gains[1:]]
    words_file = f"climb-{main.length}-words.csv"
    recipe = result.recipe
    command = recipe.command(
        "optimal", length=main.length, chooser=recipe.out / words_file, misses=main.climb.misses
    )
    how = (
        f"This finds the optimal guesser against the climb's words of {main.length} letters, "
        "by an exact search."
    )
    return Report(
        result=result,
        name="climb",
        title=f"The climb on {result.name}",
        lead=_lead(main),
        table=_table(outcomes),
        remarks=[*_remarks(outcomes), *result.conditions],
        figure=_gains(outcomes),
        check=recipe.check(how, command),
        details=sorted(sections, key=lambda section: not section.is_open),
        terms={"K", "pattern", "optimal", main.climb.against},
        fields={"results": list(map(_fields, outcomes))},
        records=[{"length": one.length} | row for one in outcomes for row in one.climb.trace],
        attachments={words_file: main.climb.distribution.as_csv()},
    )


def climb_lines(climb: Climb) -> list[Block]:
    objective = climb.objective
    start = about(f"{climb.values[0]:.4f}", climb.status)
    end = about(f"{climb.values[-1]:.4f}", climb.status)
    ending = "finished" if climb.is_over else "stopped by the time limit"
    openers = (f"{letter} {objective.value(cost):.3f}" for letter, cost in climb.openers().items())
    return [
        f"{climb.game.heading}: {end} {objective} against {climb.against}, from {start} "
        f"({ending}, {climb.seconds:.1f} s).",
        *chooser_lines(climb.distribution),
        f"  Top patterns: {shares(climb.top_patterns())}",
        f"  Openers, with greedy play after them: {', '.join(openers)}",
    ]


def _fields(outcome: Outcome) -> Fields:
    climb = outcome.climb
    return climb.fields() | {
        "optimal_lower": outcome.optimal.lower,
        "optimal_upper": outcome.optimal.upper,
        "top_words": dict(climb.distribution.top(10)),
        "top_patterns": dict(climb.top_patterns(10)),
        "top_endings": dict(climb.distribution.top_endings()),
        "openers": climb.openers(),
    }


def _table(outcomes: list[Outcome]) -> Table:
    climb = outcomes[0].climb
    rows = [
        (str(one.length), _figure(one.climb, 0), _figure(one.climb, -1), one.optimal_figure)
        for one in outcomes
    ]
    return Table(
        f"{measure(climb.misses)}, before and after the climb",
        ["Letters", "At the start", "At the end", "Optimal guesser"],
        rows,
        f"The results of {climb.against}, and of the optimal guesser against the climb's end.",
    )


def _lead(outcome: Outcome) -> str:
    climb = outcome.climb
    origin = "at its start" if climb.gains[0].changed else "with equal weights"
    before = _figure(climb, 0)
    if climb.misses:
        effect = f"lowers the {climb.against} guesser's chance to win at K = {climb.misses}"
        optimal = f"wins {outcome.optimal_figure}"
    else:
        effect = f"raises the {climb.against} guesser's expected misses"
        optimal = f"takes {outcome.optimal_figure} misses"
    gain = f"{effect} from {before} {origin} to {_figure(climb, -1)}"
    if not climb.gains[1:]:
        gain = f"gains nothing: the {climb.against} guesser's result stays at {before}"
    return (
        f"On words of {counted(outcome.length, 'letter')}, the climb {gain}. "
        f"Against the result, the optimal guesser {optimal}."
    )


def _remarks(outcomes: list[Outcome]) -> Iterator[str]:
    yield (
        "A climb can exploit its guesser's quirks. The optimal guesser has none, so its figure "
        "says how hard the words really are."
    )
    if loose := [one.length for one in outcomes if one.optimal.gap]:
        yield (
            f"For {runs(loose)} letters its search had too little time, so the range holds proved "
            "bounds."
        )
    if unfinished := [one.length for one in outcomes if not one.climb.is_over]:
        yield f"For {runs(unfinished)} letters the time limit stopped the climb."
    if any(one.climb.play_status.cut_short for one in outcomes):
        yield "It cut the guesser's own play short too, so that may not be its best."
    if any(one.climb.status.simulated for one in outcomes):
        yield "A figure marked ~ is an estimate from simulated games."
    if not outcomes[0].climb.guesser.uses_weights:
        yield "This guesser ignores the weights, so the climb ends on its hardest words."


def _section(climb: Climb, *, is_open: bool) -> Section:
    """It tells all of a short climb, or a long one's first and last steps with some between."""
    chosen = climb.distribution
    ending = next((ending for ending, _ in chosen.top_endings(1)), "")
    numbers = set(np.linspace(0, len(climb.gains) - 1, MOST_STEPS).round())
    told = []
    on_ending = []  # the weight at every step
    for step in climb.steps():
        on_ending.append(step.distribution.ending_share(ending))
        if step.step in numbers:
            told.append(replace(step, opener=capital(step.opener or "")))
    parts: list[str | Table | Picture] = [
        " ".join(_story(climb, told, capital(ending), on_ending)),
        _steps(climb, told, capital(ending), on_ending),
        _step_table(climb, told),
        _pattern_table(climb, told[0]),
        _letters(climb),
        f"The top words are {shares(chosen.top(10))}.",
        f"The top endings are {shares(chosen.top_endings(), '-') or 'none'}.",
    ]
    return Section(f"Words of {counted(climb.game.length, 'letter')}", parts, is_open)


def _story(climb: Climb, told: list[Step], ending: str, on_ending: list[float]) -> Iterator[str]:
    """The start, each change of opener, and the end."""
    before = None
    for opener, (step, *_) in groupby(told, lambda step: step.opener):
        when = f"By step {step.step}" if step.step else "At the start"
        share = percentage(on_ending[step.step])
        weight = f" -{ending} has {share} of the weight, and" if ending and share != before else ""
        yield f"{when},{weight} the guesser opens with {opener}."
        before = share
    yield f"The climb ends at step {told[-1].step}, on {_figure(climb, -1)}."


def _step_table(climb: Climb, told: list[Step]) -> Table:
    def moved(step: Step) -> str:
        changes = list(step.moved.items())[:2]
        return ", ".join(f"{pattern} {100 * change:+z.1f}" for pattern, change in changes)

    return Table(
        "Step by step",
        ["Step", "Wins" if climb.misses else "Misses", "Opener", "Patterns that moved most"],
        [[one.step, _figure(climb, one.step), one.opener or "", moved(one)] for one in told],
        "A pattern's move is in percentage points of the weight. The CSV file beside this report "
        f"has all {len(climb.gains):,} steps, with each opener's cost.",
    )


def _pattern_table(climb: Climb, first: Step) -> Table:
    """Those whose multipliers went the same way as their shares, by how far the shares went."""
    before = climb.shares(first.distribution)
    after = climb.shares(climb.distribution)
    multipliers = climb.multipliers
    ranked = sorted(after, key=lambda pattern: -abs(after[pattern] - before[pattern]))
    raised = [one for one in ranked if multipliers[one] > 1 and after[one] > before[one]]
    lowered = [one for one in ranked if multipliers[one] < 1 and after[one] < before[one]]
    rows = []
    for one in (*raised[:MOST_PATTERNS], *lowered[:MOST_PATTERNS]):
        chances = percentage(before[one], 1), percentage(after[one], 1)
        rows.append((Cell(one, "letters"), f"{multipliers[one]:.3g}", *chances))
    return Table(
        "The patterns raised and lowered",
        ["Pattern", "Multiplier", "Before", "After"],
        rows,
        "Before and after give the chance that the chosen word has the pattern.",
    )


def _gains(outcomes: list[Outcome]) -> Picture:
    picture = Picture(
        "gains",
        "The gain at each length",
        "The bar is the optimal guesser's result against the climb's end. It spans the proved "
        "bounds, so it is a line where they meet.",
    )
    if len(outcomes) < 2:
        return picture
    climb = outcomes[0].climb
    lengths = [one.length for one in outcomes]
    with drawing(picture) as [axes]:
        for step, name, colour in ((0, "At the start", "grey"), (-1, "At the end", COLOURS[0])):
            values = [one.climb.values[step] for one in outcomes]
            axes.plot(lengths, values, ".-", color=colour, label=name)
        lowers = [one.optimal.lower for one in outcomes]
        gaps = [one.optimal.gap for one in outcomes]
        colour = COLOURS[1]
        axes.bar(lengths, gaps, 0.6, lowers, fc=(colour, 0.3), ec=colour, lw=1.5, label="Optimal")
        axes.use_sticky_edges = False
        if climb.misses:
            in_percent(axes)
        finish(axes, "Letters in the word", measure(climb.misses), "")
    return picture


def _steps(climb: Climb, told: list[Step], ending: str, on_ending: list[float]) -> Picture:
    picture = Picture(
        f"{climb.game.length}-steps",
        f"The steps at {counted(climb.game.length, 'letter')}",
        f"The result of {climb.against}, with its opener at each step. Below it is how far each "
        "of those openers is behind the best one, when greedy play follows them.",
    )
    alphabet = climb.game.alphabet
    leaders = dict.fromkeys(str(gain.opener) for gain in climb.gains if gain.opener in alphabet)
    with drawing(picture, 3 if ending else 2, height=2.3) as [axes, behind, *below]:
        values = climb.values
        axes.plot(values, color="black", lw=2)
        for step in told:
            box = {"boxstyle": "circle,pad=0.2", "fc": "white"}
            axes.text(
                step.step, values[step.step], str(step.opener), ha="center", va="center", bbox=box
            )
        axes.margins(0.06, 0.12)
        if climb.misses:
            in_percent(axes)
        finish(axes, "", measure(climb.misses))
        costs = np.array([[row[f"cost_{one}"] for row in climb.trace] for one in alphabet])
        extra = costs - costs.min(axis=0)
        for letter, colour in zip(leaders, COLOURS, strict=False):
            behind.plot(extra[alphabet.index(letter)], color=colour, label=capital(letter))
        behind.sharex(axes)
        finish(behind, "" if below else "Step", "Behind the best", "Opener" if leaders else None)
        for lower in below:
            lower.plot(on_ending, color="black", lw=2)
            lower.set(xlim=axes.get_xlim(), ylim=(0, 1.05))
            in_percent(lower)
            finish(lower, "Step", f"Weight on -{ending}")
    return picture


def _letters(climb: Climb) -> Picture:
    game = climb.game
    picture = Picture(
        f"{game.length}-letters",
        f"Letters by place, at {counted(game.length, 'letter')}",
        "The chance that the chosen word has each letter in each place, at the climb's end.",
    )
    alphabet, spelled = encode(game.words)
    letters = list(map(capital, alphabet))
    weights = climb.distribution.probabilities
    percentages = {}
    for number, place in enumerate(spelled.T, 1):
        chances = np.bincount(place, weights, len(letters))
        percentages[str(number)] = dict(zip(letters, 100 * chances, strict=True))
    with drawing(picture, height=min(8, 1.7 + 0.24 * game.length)) as [axes]:
        heat_map(axes, percentages, "Chance, %", texts={}, most=50)
        axes.set(ylabel="Place in the word")
    return picture
