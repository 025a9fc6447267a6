"""Wordle's results: for reading, and as figures."""

from equilibrium.report.charts import COLOURS, drawing, finish, label
from equilibrium.report.page import Picture
from equilibrium.report.tables import Block, Table
from equilibrium.report.text import some_of
from equilibrium.support.results import Fields
from equilibrium.support.wording import counted
from equilibrium.wordle.advice import Advice
from equilibrium.wordle.games import Ranking, Record

TILES = str.maketrans("gyb", "🟩🟨⬛")
SHOWN_OPENERS = 20


def ranking_lines(ranking: Ranking, count: int | None) -> list[Block]:
    rows = [
        (place, opener.word, f"{opener.bits:.6f}", f"{opener.expected_pool:.4f}")
        for place, opener in enumerate(ranking.guesses[: count or SHOWN_OPENERS], 1)
    ]
    cut = "Time ran out, so only some guesses were scored." if ranking.cut_short else ""
    shown = ranking.shown
    colours, size = next(iter(ranking.reply_sizes.items()))
    return [
        Table("Openers", ["Rank", "Word", "Bits", "Expected pool"], rows, cut),
        f"{shown.word} gives {shown.bits:.4f} bits and an expected pool of "
        f"{shown.expected_pool:.2f}. Of its {len(ranking.reply_sizes):,} replies the commonest is "
        f"{colours.translate(TILES)}, with {counted(size, 'answer')}.",
    ]


def reply_sizes(ranking: Ranking) -> Picture:
    picture = Picture("replies", f"Replies to {label(ranking.shown.word)}", "")
    sizes = ranking.reply_sizes
    with drawing(picture) as [axes]:
        axes.stairs(list(sizes.values()), fill=True, color=COLOURS[0])
        axes.set_title(f"{picture.title}: {ranking.shown.bits:.3f} bits")
        finish(axes, "Replies, commonest first", "Answers that give the reply")
    return picture


def record_fields(record: Record) -> Fields:
    names = ("opener", "total_guesses", "mean_guesses", "histogram", "cut_short", "seconds")
    return {name: getattr(record, name) for name in names} | {"games": len(record.guesses)}


def record_lines(record: Record) -> list[Block]:
    cut = " The time limit cut its search short." if record.cut_short else ""
    return [
        f"Opening with {record.opener}: {counted(record.total_guesses, 'guess')} in "
        f"{counted(len(record.guesses), 'game')}, a mean of {record.mean_guesses:.6f} "
        f"({record.seconds:.1f} s).",
        Table(
            "",
            ["Guesses", "Games"],
            list(record.histogram.items()),
            f"Exact for this strategy, which is not proved to be the best.{cut}",
        ),
    ]


def histogram(record: Record) -> Picture:
    picture = Picture("histogram", f"Opening with {label(record.opener)}", "")
    with drawing(picture) as [axes]:
        axes.bar_label(
            axes.bar(list(record.histogram), list(record.histogram.values()), color=COLOURS[0])
        )
        axes.set_title(f"{picture.title}: a mean of {record.mean_guesses:.4f} guesses")
        finish(axes, "Guesses needed", "Games")
    return picture


def game_lines(turns: list[tuple[str, str]]) -> list[Block]:
    return [f"{colours.translate(TILES)}  {word}" for word, colours in turns]


def advice_lines(advice: Advice) -> list[Block]:
    lines = [
        f"{step.colours.translate(TILES)}  {step.guess}: gained {step.bits_gained:.2f} bits, "
        f"leaving {counted(step.candidates, 'answer')}"
        for step in advice.steps
    ]
    if advice.note:
        lines.append(advice.note)
    return [
        *lines,
        f"Guess {advice.guess}. It is expected to gain {advice.expected_bits:.2f} of the "
        f"{advice.bits_left:.2f} bits left.",
        f"Candidates: {some_of(advice.words, advice.candidates)}",
    ]
