"""The result of `fair` in plain words."""

from collections.abc import Iterator

from equilibrium.report.text import MODEL_NOTE, about, bounds, rules_sentences, runs, some_of
from equilibrium.studies.fair.rows import Fairness, FairRow, Verdict
from equilibrium.support.wording import counted


def choosers(result: Fairness) -> list[str]:
    return list(dict.fromkeys(row.chooser for row in result.results))


def main_chooser(result: Fairness) -> str:
    """The chooser that the answer is about. That is the equilibrium, if it played."""
    names = choosers(result)
    return "equilibrium" if "equilibrium" in names else names[0]


def answer(result: Fairness) -> list[str]:
    """The numbers, whom they are for, and how far they can be trusted."""
    lines = list(_by_length(result))
    if overall := result.overall:
        scope = "all lengths"
        if overall.lengths != result.lengths:
            scope = f"{runs(overall.lengths)} letters"
        line = (
            f"With one number for {scope}, against the {overall.chooser} chooser: "
            f"{_verdict(overall)}."
        )
        lines.insert(0 if overall.chooser == main_chooser(result) else len(lines), line)
    return [
        *lines,
        *_for_any_word(result),
        *_audience(result),
        _trust(result),
        *_for_people(result),
    ]


def _by_length(result: Fairness) -> Iterator[str]:
    main = main_chooser(result)
    rows = [row for row in result.results if row.chooser == main]
    lengths: dict[int, list[int]] = {}  # by their fair number
    for row in rows:
        if not row.too_easy:
            lengths.setdefault(row.fair_misses, []).append(row.length)
    allowances = "; ".join(
        f"{counted(misses, 'miss')} for {runs(some)} letters" for misses, some in lengths.items()
    )
    guesser = f"the {result.guesser} guesser"
    if result.vocabulary:
        guesser += f" who knows only {result.vocabulary}"

    if result.target == 1:
        yield (
            f"For {guesser} to win every word, even if the chooser may switch words, "
            f"allow {allowances}. The last miss loses."
        )
    elif allowances:
        yield (
            f"To give {guesser} the nearest to a {100 * result.target:g}% chance against the "
            f"{main} chooser, allow {allowances}. The last miss loses."
        )
    if easy := [row.length for row in rows if row.too_easy]:
        yield (
            f"With {runs(easy)} letters no K makes the game fair: "
            "the guesser is the clear favourite even if the first miss loses."
        )


def _for_any_word(result: Fairness) -> Iterator[str]:
    verdict = result.any_length
    if verdict and len(verdict.lengths) > 1:
        is_whole_list = len(verdict.lengths) + len(result.alone) >= len(result.lengths)
        scope = "any word" if is_whole_list else f"any word of {runs(verdict.lengths)} letters"
        yield (
            f"With one number for {scope}, where the chooser also picks the length: "
            f"{_verdict(verdict)}. It picks {counted(verdict.length, 'letter')}."
        )


def _audience(result: Fairness) -> Iterator[str]:
    """Whom the numbers are for, and what they leave out."""
    yield from rules_sentences(result.rules)
    if result.knows_list:
        kind = "perfect" if result.guesser in ("optimal", "equilibrium") else "computer"
        yield f"This assumes a {kind} guesser who knows the list."
    if result.alone:
        yield (
            "A word that is alone at its length has no row, since its length gives it away: "
            f"{some_of(result.alone[:10], len(result.alone))}."
        )
    if any(row.status.modelled for row in result.results):
        yield MODEL_NOTE


def _for_people(result: Fairness) -> Iterator[str]:
    if level := result.people:
        yield (
            "People are not like that. On this small list, ordinary players need "
            f"{counted(level.misses, 'miss')} to win about {level.win_probability:.0%} of games, "
            "by a model's estimate. `equilibrium levels` gives their table."
        )


def _trust(result: Fairness) -> str:
    """What is proved, of everything that the report shows."""
    doubts = []
    for name in choosers(result):
        unproved = [row.length for row in result.results if row.chooser == name and not row.proved]
        if unproved:
            doubts.append(f"{runs(unproved)} letters against {name}")
    if result.overall and not result.overall.proved:
        doubts.append("the lengths together")
    if result.any_length and len(result.any_length.lengths) > 1 and not result.any_length.proved:
        doubts.append("the number for any word")
    if doubts:
        return f"This is an estimate, and not proved, for {'; '.join(doubts)}."
    if result.people:
        return "For that guesser, the numbers above are proved."
    return "All of this is proved."


def checking(result: Fairness) -> str:
    """How a reader can check the answer."""
    is_provable = result.guesser == "optimal" and main_chooser(result) == "equilibrium"
    if is_provable and result.vocabulary is None:
        return (
            "To check the numbers against the equilibrium, run equilibrium prove with the same "
            "list, rules and target. It writes a proof for each length, and a short program that "
            "checks them."
        )
    return "To check the numbers, run equilibrium fair again with the options in fair.json."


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
    lower, upper = verdict.win_probability.get(verdict.fair_misses + step, (0.0, 1.0))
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
