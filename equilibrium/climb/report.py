"""The result of `climb`, as a report: the gain, and for each length the story of its steps."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from equilibrium.climb.result import Climb, Climbs, Step
from equilibrium.exact.report import chooser_lines
from equilibrium.game.objective import Interval
from equilibrium.report.charts import BOUNDS, COLOURS, Picture, bands, gg, heat_map, in_percent
from equilibrium.report.page import Report, Section
from equilibrium.report.recipe import lengths_typed
from equilibrium.report.tables import Block, Cell, Table
from equilibrium.report.text import about, bounds, measure, measured, runs, shares
from equilibrium.support.limits import Budget
from equilibrium.support.results import Fields, counted, percentage
from equilibrium.words.letters import encode

OPTIMAL_SECONDS = 30  # for the optimal guesser's searches, over all the lengths
MAIN_SHARE = 0.7  # of those, at most, for the length that the first sentence is about
MOST_STEPS = 12  # in a table, or with their openers in a figure
MOST_PATTERNS = 6  # of those raised, and of those lowered


class Outcome(NamedTuple):
    """A climb, and bounds on what the optimal guesser achieves against its result."""

    climb: Climb
    optimal: Interval

    @property
    def length(self) -> int:
        return self.climb.game.length

    @property
    def optimal_figure(self) -> str:
        is_chance = bool(self.climb.misses)
        if self.optimal.gap:
            return bounds(self.optimal.lower, self.optimal.upper, percent=is_chance)
        return measured(self.optimal.lower, percent=is_chance)


def _figure(climb: Climb, step: int) -> str:
    """A step's cost in the reader's terms: the guesser's misses, or its chance of a win."""
    return about(measured(climb.values[step], percent=bool(climb.misses)), climb.status)


def _outcomes(climbs: list[Climb], budget: Budget) -> list[Outcome]:
    """The first is searched first, and then long words, since they are quick."""
    main, *others = climbs
    outcomes = [Outcome(main, main.optimal(**budget.share(MAIN_SHARE if others else 1).limits))]
    for climb, time in budget.divide(others[::-1]):
        outcomes.append(Outcome(climb, climb.optimal(**time.limits)))
    return outcomes


def report(result: Climbs, budget: Budget) -> Report:
    """The length with the most words leads. The sections are drawn during the searches."""
    first = max(result.results, key=lambda climb: len(climb.game.words))
    climbs = sorted(result.results, key=lambda climb: climb is not first)
    drawn = budget.meanwhile(lambda: [_section(one) for one in climbs if one.gains[1:]])
    main, *others = _outcomes(climbs, budget.share(most=OPTIMAL_SECONDS))
    sections = [one._replace(is_open=not place) for place, one in enumerate(drawn())]
    outcomes = sorted([main, *others], key=lambda outcome: outcome.length)
    words_file = f"climb-{main.length}-words.csv"
    recipe = result.recipe
    chooser = recipe.out / words_file
    command = recipe.command("optimal", length=main.length, chooser=chooser, misses=first.misses)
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
        command=recipe.again(
            "climb",
            length=lengths_typed(one.length for one in outcomes),
            against=first.against,
            misses=first.misses,
            method=first.method,
            per_word=first.per_word or None,
        ),
        details=sections,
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


def _section(climb: Climb) -> Section:
    """It tells all of a short climb, or a long one's first and last steps with some between."""
    chosen = climb.distribution
    capital = climb.game.listed.capital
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
    return Section(f"Words of {counted(climb.game.length, 'letter')}", parts)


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
    ranked = sorted(after, key=lambda pattern: -abs(after[pattern] - before[pattern]))
    raised = [one for one in ranked if climb.multipliers[one] > 1 and after[one] > before[one]]
    lowered = [one for one in ranked if climb.multipliers[one] < 1 and after[one] < before[one]]
    rows = []
    for one in (*raised[:MOST_PATTERNS], *lowered[:MOST_PATTERNS]):
        chances = percentage(before[one], 1), percentage(after[one], 1)
        rows.append((Cell(one, "letters"), f"{climb.multipliers[one]:.3g}", *chances))
    return Table(
        "The patterns raised and lowered",
        ["Pattern", "Multiplier", "Before", "After"],
        rows,
        "Before and after give the chance that the chosen word has the pattern.",
    )


def _gains(outcomes: list[Outcome]) -> Picture:
    misses = outcomes[0].climb.misses
    points = []
    for one in outcomes if outcomes[1:] else []:
        start = one.climb.values[0]
        end = one.climb.values[-1]
        points += [
            (one.length, start, start, "At the start"),
            (one.length, end, end, "At the end"),
            (one.length, one.optimal.lower, one.optimal.upper, "Optimal guesser"),
        ]
    return Picture(
        "gains",
        "The gain at each length",
        "The optimal guesser's result is against the climb's end. Where its search had too little "
        "time, a band spans the proved bounds.",
        ["Letters in the word", *BOUNDS, "Result"],
        points,
        bands("Result", measure(misses)) + (in_percent() if misses else gg.ylim(0)),
        legend="Result",
    )


def _steps(climb: Climb, told: list[Step], ending: str, on_ending: list[float]) -> Picture:
    """A panel for the guesser's result, one for the openers that led, and one for the ending."""
    alphabet = climb.game.alphabet
    leaders = dict.fromkeys(gain.opener for gain in climb.gains if gain.opener in alphabet)
    names = [climb.game.listed.capital(str(letter)) for letter in leaders][: len(COLOURS)]
    opened = {step.step: step.opener for step in told}
    points = []
    for step, row in enumerate(climb.trace):
        points.append((step, climb.values[step], measure(climb.misses), "", opened.get(step)))
        best = min(row[f"cost_{letter}"] for letter in alphabet)
        for letter, name in zip(leaders, names, strict=False):
            behind = row[f"cost_{letter}"] - best
            points.append((step, behind, "Behind the best opener", name, None))
        if ending:
            points.append((step, on_ending[step], f"Weight on -{ending}", "", None))
    return Picture(
        f"{climb.game.length}-steps",
        f"The steps at {counted(climb.game.length, 'letter')}",
        f"The result of {climb.against}, with its opener at each step. Below it is how far each "
        "of those openers is behind the best one, when greedy play follows them.",
        ["Step", "Value", "Measure", "Opener", "Opens with"],
        points,
        gg.geom_line(size=1.2)
        + gg.geom_label(gg.aes(label="Opens with"), na_text="", show_legend=False, label_r=0.5)
        + gg.facet_wrap("Measure", ncol=1, order=0, scales="free_y")
        + gg.scale_color_manual(
            {"": "black", **dict(zip(names, COLOURS, strict=False))}, breaks=names
        )
        + gg.scale_y_continuous(expand=[0.12])
        + gg.theme(axis_title_y="blank"),
        legend="Opener",
        height=560 if ending else 400,
    )


def _letters(climb: Climb) -> Picture:
    game = climb.game
    alphabet, spelled = encode(game.words)
    capitals = list(map(game.listed.capital, alphabet))
    percents = 100 * climb.distribution.probabilities
    return Picture(
        f"{game.length}-letters",
        f"Letters by place, at {counted(game.length, 'letter')}",
        "The chance that the chosen word has each letter in each place, at the climb's end. "
        "The darkest cells have 50% or more.",
        ["Letter", "Place in the word", "Chance, %"],
        [
            (capitals[letter], str(number), chance)
            for number, place in enumerate(spelled.T, 1)
            for letter, chance in enumerate(np.bincount(place, percents, len(alphabet)).tolist())
        ],
        heat_map("Chance, %", most=50),
        height=160 + 20 * game.length,
    )
