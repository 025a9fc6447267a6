"""The result of `levels`, in words, tables and a figure."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from equilibrium.people.bands import RatedEntry
from equilibrium.people.levels import Levels
from equilibrium.people.rates import Level
from equilibrium.report.charts import BOUNDS, COLOURS, Picture, bands, gg, in_percent
from equilibrium.report.page import Report
from equilibrium.report.recipe import Check, Recipe
from equilibrium.report.tables import Cell, Table, judged
from equilibrium.report.text import measured, model_note, rules_sentences, why_left_out
from equilibrium.support.limits import Budget
from equilibrium.support.results import FEW_GAMES, LEVEL_TARGETS, Status, counted

MOST_ENTRIES = 1000  # on the page. The CSV has every entry
NAMED_ENTRIES = 5  # that a sentence gives as examples
RANGE_NOTE = (
    "Each range covers the model's errors on {} that it was not fitted to, and the "
    "numbers of misses are chosen from its cautious end."
)


def report(result: Levels, _: Budget) -> Report:
    with_wins = _by_category(result, "{0.recommended_misses} (wins {0.win_range})")
    targets = ",".join(str(level.target) for level in result.overall)
    left_out = _left_out(result)[:MOST_ENTRIES]
    return Report(
        result=result,
        name="levels",
        title=f"How hard is {result.name}?",
        lead=_lead(result),
        table=_headline(result),
        remarks=_remarks(result),
        figure=_curves(result),
        check=_check(result, result.recipe),
        command=result.recipe.again("levels", target=targets, guesser=result.guesser),
        more=[_by_category(result)],
        details=[
            replace(with_wins, title="Wins in each category"),
            _entries(result),
            Table("Entries that are left out", ["Entry", "Because"], left_out),
        ],
        terms=[result.guesser, "speller"] if _spelling_needs_more(result) else [result.guesser],
        shown=[with_wins, _headline(result)],
    )


def _lead(result: Levels) -> str:
    """One number, and whom it is for."""
    level = result.recommended
    about = "" if result.status.proved else "about "
    return (
        f"Allow {counted(level.recommended_misses, 'miss')} for {players(result)}. They then win "
        f"{about}{level.win_range} of games. The last miss loses."
    )


def players(result: Levels) -> str:
    """Whom the levels are for."""
    if _is_well_fitted(result):
        return "players like those whose games were logged"
    if result.logged_games:
        return "players between ordinary adults and those whose games were logged"
    if result.status.modelled:
        told = " and are told the category" if len(result.curves) > 1 else ""
        return f"ordinary adults who can recall the list{told}"
    if result.guesser == "speller":
        return "very good spellers who have never seen the list"
    return f"players who play as the {result.guesser} guesser does"


def _is_well_fitted(result: Levels) -> bool:
    return (result.logged_games or 0) >= FEW_GAMES


def model_notes(result: Levels) -> list[str]:
    """What a model's figures rest on."""
    if result.logged_games is None or _is_well_fitted(result):
        return [model_note(result.status)]
    games = counted(result.logged_games, "logged game")
    return [model_note(Status.MODELLED), f"It was then moved part of the way towards {games}."]


def _remarks(result: Levels) -> list[str]:
    lines = [*_for_strangers(result), *rules_sentences(result.rules)]
    hardest = [one.entry for one in _hardest_first(result)[:NAMED_ENTRIES]]
    if len(hardest) > 1:
        lines.append(f"The hardest entries are {', '.join(hardest)}.")
        lines.append(_about_bands(result))
    if dropped := _left_out(result):
        others = f" In all, {len(dropped):,} entries are left out." if dropped[1:] else ""
        lines.append("“{}” is left out, because {}.".format(*dropped[0]) + others)
    recipe = result.recipe
    if result.status.modelled and not (recipe.words.is_english or recipe.others["vocabulary"]):
        lines.append(
            "The list is not taken for English, so its own letters give the players' habits. On a "
            "short list that flatters them, and real players will need more misses."
        )
    if result.status.cut_short:
        lines.append("The work was cut short, so these figures are rough.")
    if result.status.modelled:
        unseen = "games" if _is_well_fitted(result) else "categories"
        return [*lines, " ".join([*model_notes(result), RANGE_NOTE.format(unseen)])]
    if result.guesser == "speller":
        return [*lines, "These are a spelling program's results. People will do worse."]
    return [*lines, f"These figures are {result.status}."]


def _left_out(result: Levels) -> list[tuple[str, str]]:
    entries = result.entries
    return [(one.entry, why_left_out(one.entry, one.dropped)) for one in entries if one.dropped]


def _about_bands(result: Levels) -> str:
    medium, hard = (f"{edge:g}" for edge in result.bands)
    text = (
        "Easy, medium and hard say how hard one entry is, in any kind of game. An entry is medium "
        f"from {medium} expected misses, and hard from {hard}."
    )
    if not result.bands_pinned:
        text += " That makes thirds, as far as ties allow, so the edges move as the list grows."
    if doubts := sum(bool(one.in_doubt) for one in result.entries):
        text += f" The band is in doubt for {doubts:,} of the entries, which are marked."
    return text


def _for_strangers(result: Levels) -> list[str]:
    """The stock model's players can recall the list, which matters more than anything else."""
    if not result.status.modelled or _is_well_fitted(result):
        return []
    known = "This is for players who have studied the list, or could name its words."
    if not _spelling_needs_more(result):
        return [f"{known} Players who have never seen it may need many more misses."]
    level = result.by_spelling[result.overall.index(result.recommended)]
    misses = counted(level.recommended_misses, "miss")
    return [
        f"{known} A program that knows English spelling but has never seen it needs {misses} to "
        f"win about {level.win_range} of games, and people who have never seen it will need more."
    ]


def _spelling_needs_more(result: Levels) -> bool:
    """A program that beats people who know the list says nothing of people who do not."""
    pairs = zip(result.by_spelling, result.overall, strict=False)
    extra = [spelled.recommended_misses - known.recommended_misses for spelled, known in pairs]
    return any(extra) and min(extra) >= 0


def _headline(result: Levels) -> Table:
    headers = ["Kind of game", "Misses", "Players win"]
    rows: list[list[Cell | str | int]] = [
        [_name(level), judged(str(level.recommended_misses), result.status), level.win_range]
        for level in result.overall
    ]
    if _spelling_needs_more(result):
        headers.append("Misses, by spelling alone")
        for row, level in zip(rows, result.by_spelling, strict=True):
            row.append(level.recommended_misses)
    subject = "The low end of its range" if result.status.modelled else "It"
    note = (
        f"The figure after a game's name is the share of wins that it aims for. {subject} comes "
        "as near to that as a whole number of misses can."
    )
    return Table("Misses to allow", headers, rows, note)


def _name(level: Level) -> str:
    return f"{level.name} ({100 * level.target:g}%)"


def _by_category(result: Levels, form: str = "{0.recommended_misses}") -> Table:
    """It has no rows if the list has no categories."""
    rows: list[list[Cell | str | int]] = []
    for category, levels in groupby(result.levels, lambda level: level.category):
        rows.append([category, *(judged(form.format(one), result.status) for one in levels)])
    headers = ["Category", *map(_name, result.overall)]
    return Table("Misses to allow in each category", headers, rows if len(rows) > 1 else [])


def _check(result: Levels, recipe: Recipe) -> Check:
    targets = tuple(level.target for level in result.overall)
    target = None if targets == LEVEL_TARGETS else ",".join(map(str, targets))
    guesser = {} if result.guesser == "human" else {"guesser": result.guesser}
    levels = partial(recipe.command, "levels", target=target)
    commands = [
        levels(**guesser, name="levels-check"),
        recipe.command("page", misses=result.recommended.recommended_misses, name="levels-game"),
    ]
    text = (
        "The first command works these levels out again. The second makes a game with this number, "
        "in which you can count your own players' wins."
    )
    if result.status.modelled:
        text += " The third gives the levels for players who have never seen the list. Outside "
        text += "English it needs a --vocabulary of the language."
        commands.append(levels(guesser="speller", games=None, name="levels-strangers"))
    if not result.bands_pinned:
        edges = ",".join(f"{edge:g}" for edge in result.bands)
        text += f" To keep the bands' edges as the list grows, add --bands {edges} to the first."
    return recipe.check(text, *commands)


def _hardest_first(result: Levels) -> list[RatedEntry]:
    """The entries that were played. One that the file repeats in a category stands once."""
    rated = {(one.entry, one.category): one for one in result.entries if one.band}
    return sorted(rated.values(), key=lambda one: -(one.expected_misses or 0))


def _entries(result: Levels) -> Table:
    rows: list[list[Cell | str | int]] = [
        [
            one.entry,
            measured(one.expected_misses or 0, one.expected_misses_margin or 0),
            f"{one.band}?" if one.in_doubt else one.band or "",
            *(one.misses[level.target] for level in result.overall),
            one.category,
        ]
        for one in _hardest_first(result)[:MOST_ENTRIES]
    ]
    note = (
        "Under each target are the misses that bring the entry's own win rate nearest to it. A "
        "band with a question mark is in doubt. The CSV beside this page has every entry."
    )
    targets = [f"For {100 * level.target:g}%" for level in result.overall]
    headers = ["Entry", "Expected misses", "Band", *targets, "Category"]
    return Table("Entries, hardest first", headers, rows, note)


def _curves(result: Levels) -> Picture:
    """Too many categories to tell apart by their colours all get the same one."""
    last = max(level.recommended_misses for level in result.overall) + 3
    whole = "The whole list"
    points = [(k, *wins, "", whole) for k, wins in enumerate(result.overall_ranges[:last], 1)]
    count = len(result.curves)
    for name, curve in result.curves.items() if count > 1 else []:
        line = name if count < len(COLOURS) else f"Each of the {count:,} categories"
        points += [(k, wins, wins, name, line) for k, wins in enumerate(curve[:last], 1)]
    targets = gg.aes(yintercept=[level.target for level in result.overall])
    return Picture(
        "wins",
        "Games won for each number of misses",
        "The band is the range for the whole list. The dashed lines are the levels' targets.",
        ["Misses allowed", *BOUNDS, "Category", "Line"],
        points,
        gg.geom_hline(targets, color="grey", linetype="dashed")
        + bands("Line", "Games won", group="Category")
        + in_percent(),
        legend="Line",
    )
