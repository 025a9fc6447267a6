"""The result of `fair`, as a report with its tables and figures."""

from collections.abc import Iterator
from itertools import chain

from equilibrium.climb.result import Climbs
from equilibrium.fair.result import AnyLength, Fairness, FairRow, Verdict
from equilibrium.game.objective import Objective
from equilibrium.guessers.rule import openers
from equilibrium.report.charts import Picture, gg, heat_map, in_percent
from equilibrium.report.page import Report, Section, report_of
from equilibrium.report.recipe import Check, lengths_typed
from equilibrium.report.tables import Cell, Table, judged
from equilibrium.report.text import about, bounds, mix, model_note, runs, shares, some_of
from equilibrium.support.limits import Budget
from equilibrium.support.results import SMALL_GAME, counted, percentage

TIED = 0.02  # an opener ties if it costs at most this share more than the best
FEWEST_SHOWN = 9  # K on a curve
POWERS = [10.0**exponent for exponent in range(-5, 5)]
OPTIMAL_SHARE = 0.08  # of the run's time goes to the optimal guesser in the climb's report,
LEAST_SECONDS = 0.5  # or else this
ESTIMATE = "An estimate is the best guess that the work so far allows."
TOO_EASY = "the guesser is the clear favourite even if the first miss loses."
SIMULATED = "A range marked ~ is a 95% confidence interval from simulated games."


def report(result: Fairness, budget: Budget) -> Report:
    headline, *others = tables(result)
    chosen, *others_chosen = (_chosen(*pair) for pair in result.by_chooser.items())
    options = result.provenance.options
    # The first chooser that is one climb for every K gets a report of its own.
    climbed = [(row.chooser, row.climb) for row in result.results if row.climb]
    usual = [(chooser, climb) for chooser, climb in climbed if not climb.misses]
    climbs = Climbs(tuple(one for name, one in usual if name == usual[0][0]), recipe=result.recipe)
    time = budget.share(most=max(LEAST_SECONDS, OPTIMAL_SHARE * result.seconds))
    return Report(
        result=result,
        name="fair",
        title=f"Fair hangman on {result.name}",
        lead=lead(result),
        table=headline,
        remarks=list(remarks(result)),
        figure=_curves(result),
        check=_check(result),
        command=result.recipe.again(
            "fair",
            chooser=",".join(options["choosers"]),
            guesser=result.guesser,
            target=result.target,
            gap=1 if options["gap"] is None else options["gap"],
        ),
        details=[
            Section(chosen.title, [chosen], is_open=True),
            *others,
            *others_chosen,
            *_details(result),
            _tied_openers(result),
            _gaps(result),
        ],
        terms={"K", result.guesser, *result.by_chooser},
        shown=[*others[::-1], headline],
        linked=report_of(climbs, result.recipe.out / "fair-climb", time) if usual else None,
    )


def tables(result: Fairness) -> Iterator[Table]:
    """One for each chooser, with the main one first. Each is narrow enough for a phone."""
    for place, (chooser, rows) in enumerate(result.by_chooser.items()):
        # The main chooser's notes are in the answer itself.
        notes = [trust(result, chooser), *for_all_lengths(result, chooser)] if place else []
        if not all(row.proved for row in rows):
            notes.append(ESTIMATE)
        if any(row.status.simulated for row in rows):
            notes.append(SIMULATED)
        yield Table(
            f"Misses to allow against the {chooser} chooser",
            ["Letters", "Misses, K", "Guesser wins"],
            [[row.length, _number(row), wins(row)] for row in rows],
            " ".join(notes),
        )


def _check(result: Fairness) -> Check:
    recipe = result.recipe
    (main, rows), *_ = result.by_chooser.items()
    is_optimal = result.guesser == "optimal" and result.vocabulary is None
    if is_optimal and (main == "equilibrium" or result.target == 1):
        is_whole_list = len(rows) + len(result.alone) >= len(result.lengths)
        commands = recipe.proving(
            length=None if is_whole_list else lengths_typed(row.length for row in rows),
            target=None if result.target == 0.5 else result.target,
        )
        text = (
            "The first command writes a proof for each length. The second checks the proofs with a "
            "short program that shares no code with the solver."
        )
        return recipe.check(text, *commands)
    row = max(rows, key=lambda row: row.words)
    game = {"length": row.length, "misses": row.fair_misses, "chooser": main}
    if is_optimal:
        commands = recipe.proving(claim="response", **game)
        text = "The first command writes a proof of the guesser's chance, and the second checks it."
    else:
        commands = [recipe.command("compare", **game, guesser=result.guesser, name="fair-check")]
        text = "This plays every word, and gives the guesser's chance at the fair number."
    scope = f"That is for {row.length} letters. For another row, change the length and the misses."
    return recipe.check(f"{text} {scope}", *commands)


def _number(verdict: Verdict) -> Cell:
    number = "none" if verdict.too_easy else verdict.fair_misses
    return judged(f"{number} ({'proved' if verdict.proved else 'estimate'})", verdict.status)


def _chosen(chooser: str, rows: list[FairRow]) -> Table:
    return Table(
        f"What the {chooser} chooser plays",
        ["Letters", "Likeliest words", "Likeliest family, and ending"],
        [
            (row.length, shares(row.distribution.top(3)), shares(_kinds(row)))
            for row in rows
            if not row.too_easy
        ],
        "The words of a family differ in one place.",
    )


def _story(rows: list[FairRow]) -> str:
    """What an adversary does, where it most favours one family or one ending of a long list."""
    habits = [
        (row.words > SMALL_GAME, round(share, 1), len(kind), -row.length, share, kind, row)
        for row in rows
        for kind, share in _kinds(row)
        if (row.opening_mix or row.climb) and not row.too_easy
    ]
    if not habits:
        return ""
    *_, share, kind, row = max(habits, key=lambda habit: habit[:4])
    capital = row.game.listed.capital
    [(likeliest, _)] = row.distribution.top(1)
    return (
        f" At {counted(row.length, 'letter')} the chooser puts {percentage(share)} of its weight "
        f"on {capital(kind)} words, and its likeliest word is {capital(likeliest)}."
    )


def _kinds(row: FairRow) -> list[tuple[str, float]]:
    """The chooser's likeliest family and its likeliest ending, with their shares."""
    endings = [(f"-{ending}", share) for ending, share in row.distribution.top_endings(1)]
    return row.distribution.top_families(1) + endings


def _details(result: Fairness) -> Iterator[Table]:
    def around(row: FairRow) -> list[Cell | str | int]:
        chances = (wins(row, step) for step in (-1, 0, 1))
        return [row.length, _number(row), row.chooser, *chances, f"{row.seconds:.1f}"]

    yield Table(
        "The guesser's chance around the fair number",
        ["Length", "Fair K", "Chooser", "One miss fewer", "At K", "One more", "Seconds"],
        list(map(around, chain(*result.by_chooser.values()))),
        "Bounds are rounded outwards. Only the K that decide the fair number are worked out "
        f"tightly. The run took {result.seconds:.0f} s.",
    )
    yield Table(
        "How the equilibrium guesser opens",
        ["Length", "Openers and their chances"],
        [[row.length, mix(row.opening_mix)] for row in result.results if row.opening_mix],
        "At an equilibrium, all the openers that the guesser mixes are tied.",
    )


def lead(result: Fairness) -> str:
    """What the table's numbers are, and how far they can be trusted."""
    (main, rows), *_ = result.by_chooser.items()
    numbers = sorted({row.fair_misses for row in rows if not row.too_easy})
    if not numbers:
        return f"No number of misses is fair: {TOO_EASY} {trust(result, main)}"
    allowance = counted(numbers[-1], "miss")
    if len(numbers) > 1:
        allowance = f"{numbers[0]} to {allowance}, by the length of the word"
    guesser = f"the {result.guesser} guesser"
    if result.vocabulary:
        guesser += f", who knows only {result.vocabulary},"
    if result.target == 1:
        effect = "wins every word, even if the chooser may switch words"
    else:
        effect = f"has the nearest to a {100 * result.target:g}% chance against the {main} chooser"
    answer = f"Allow {allowance}. Then {guesser} {effect}. The last miss loses."
    return f"{answer} {trust(result, main)}{_story(rows)}"


def remarks(result: Fairness) -> Iterator[str]:
    """More on the main chooser, whom the numbers are for, and what they leave out."""
    (main, rows), *_ = result.by_chooser.items()
    easy = [row.length for row in rows if row.too_easy]
    if 0 < len(easy) < len(rows):
        yield f"With {runs(easy)} letters no K makes the game fair: {TOO_EASY}"
    yield from for_all_lengths(result, main)
    if result.any_length and len(result.any_length.lengths) > 1:
        yield _for_any_word(result, result.any_length)
    yield from result.conditions
    if result.alone:
        yield (
            "A word that is alone at its length has no row, since its length gives it away: "
            f"{some_of(result.alone[:10], len(result.alone))}."
        )
    if result.knows_list:
        kind = "perfect" if result.guesser in ("optimal", "equilibrium") else "computer"
        yield f"This assumes a {kind} guesser who knows the list."
    if any(row.status.modelled for row in result.results):
        yield model_note(result.results[0].status)
    if level := result.people:
        yield (
            "People are not like that. On this small list, ordinary adults need "
            f"{counted(level.recommended_misses, 'miss')} to win {level.win_range} of games, by "
            "a model's estimate. For children, fit the model to their own games with calibrate."
        )
        if result.omissions:
            yield "That too is without the entries that are left out."
        else:
            yield "The command levels gives their table."


def for_all_lengths(result: Fairness, chooser: str) -> Iterator[str]:
    """The one number for a fixed chooser who draws from the whole list, if this is that chooser."""
    overall = result.overall
    if overall and overall.chooser == chooser:
        is_whole_list = overall.lengths == result.lengths
        scope = "all lengths" if is_whole_list else f"{runs(overall.lengths)} letters"
        yield f"With one number for {scope}, against the {chooser} chooser: {_verdict(overall)}."


def _for_any_word(result: Fairness, verdict: AnyLength) -> str:
    scope = f"any word of {runs(verdict.lengths)} letters"
    if len(verdict.lengths) + len(result.alone) >= len(result.lengths):
        scope = "any word that is played" if result.omissions else "any word"
    return (
        f"With one number for {scope}, where the chooser also picks the length: "
        f"{_verdict(verdict)}. It picks {counted(verdict.length, 'letter')}."
    )


def trust(result: Fairness, chooser: str) -> str:
    """What is proved against one chooser. It says nothing of any other."""
    rows = result.by_chooser[chooser]
    if unproved := [row.length for row in rows if not row.proved]:
        return f"This is an estimate, and not proved, for {runs(unproved)} letters."
    return "These numbers are proved." if len(rows) > 1 else "This is proved."


def news(row: FairRow) -> str:
    """One line, for when a row is done."""
    return f"Length {row.length}, {row.chooser}: {_verdict(row)}."


def tightening_note(result: Fairness, gap: float) -> str:
    """For a table that is shown before its bounds are tight."""
    trust = "proved" if all(row.proved for row in result.results) else "as sure as they can be made"
    return (
        f"These numbers are {trust}. The rest of the run only tightens the guesser's chances, to "
        f"within {100 * gap:g}%. Press Ctrl-C to stop there and write the report."
    )


def wins(verdict: Verdict, step: int = 0) -> str:
    """The guesser's chance at the fair number, or that many misses above it. It may be unknown."""
    lower, upper = verdict.win_bounds.get(verdict.fair_misses + step, (0.0, 1.0))
    if upper - lower > 0.9999:
        return ""
    text = bounds(lower, upper, percent=True)
    if text.endswith("–100.00%") and lower < 0.99:
        text = f"at least {text.partition('–')[0]}"
    return about(text, verdict.status)


def _verdict(verdict: Verdict) -> str:
    number = "no K is fair" if verdict.too_easy else counted(verdict.fair_misses, "miss")
    text = f"{number} ({'proved' if verdict.proved else 'estimate'})"
    if chance := wins(verdict):
        text += f"; the guesser wins {chance} at K = {verdict.fair_misses}"
    return text


def _played(result: Fairness) -> list[FairRow]:
    """The rows worth a line: those with a fair number, if there are any."""
    lengths = {row.length for row in result.results if not row.too_easy}
    return [row for row in result.results if row.length in lengths or not lengths]


def _curves(result: Fairness) -> Picture:
    main, *_ = result.by_chooser
    rows = [row for row in _played(result) if row.chooser == main]
    last = 2 * max((row.fair_misses for row in rows), default=0)
    simulated = " The games were simulated." if any(row.status.simulated for row in rows) else ""
    return Picture(
        "wins",
        "The guesser's chance at each number of misses",
        f"A line is one length, and its dot is the table's number. The {main} chooser keeps to its "
        "words for that number. Away from the dot, either side may have a better reply. The line "
        f"of a row that is not proved is an estimate.{simulated}",
        ["Misses allowed, K", "Guesser wins", "Letters", "Fair"],
        [
            (k, wins, str(row.length), wins if k == row.fair_misses else None)
            for row in rows
            for k, wins in row.played_wins.items()
            if k <= max(last, FEWEST_SHOWN)
        ],
        gg.geom_hline(yintercept=result.target, color="grey", linetype="dashed")
        + gg.geom_line(size=1)
        + gg.geom_point(gg.aes(y="Fair"), size=4)
        + in_percent(),
        legend="Letters",
        height=440,
    )


def _tied_openers(result: Fairness) -> Picture:
    groups = result.by_chooser
    chooser = next((name for name in groups if name != "equilibrium"), "")
    rows = [row for row in groups.get(chooser, []) if not row.status.cut_short]
    cells = []
    for row in rows:
        costs = openers(row.game, row.distribution.probabilities, Objective())
        best = min(costs.values())
        for letter, cost in costs.items():
            dot = "•" if cost <= best * (1 + TIED) + 1e-12 else ""
            cells.append((letter, str(row.length), cost - best, dot))
    return Picture(
        "openers",
        "Tied openers",
        f"Each opener followed by greedy play that knows the {chooser} chooser. A dot marks the "
        f"openers within {TIED:.0%} of the best one's expected misses. The darkest cost 1 or more.",
        ["Opening letter", "Length", "Extra misses", "Tied"],
        cells,
        heat_map("Extra misses", most=1)
        + gg.geom_text(gg.aes(label="Tied"))
        + gg.scale_x_discrete(limits=sorted({letter for letter, *_ in cells})),
        height=160 + 20 * len(rows),
    )


def _gaps(result: Fairness) -> Picture:
    return Picture(
        "gap",
        "The gap closing",
        "The distance between the equilibrium's proved bounds at the fair number, in this run.",
        ["Seconds on this length and K", "Upper less lower bound", "Length"],
        [
            (seconds, max(upper - lower, 1e-5), str(row.length))
            for row in _played(result)
            for seconds, lower, upper in row.histories.get(row.fair_misses, [])
        ],
        gg.geom_line(size=1)
        + gg.scale_x_log10(format="~g", breaks=POWERS)
        + gg.scale_y_log10(format="~g", breaks=POWERS),
        legend="Length",
    )
