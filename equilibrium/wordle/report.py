"""Wordle's results: for reading, and as figures."""

from equilibrium.report.charts import COLOURS, Picture, as_drawn, bars, gg
from equilibrium.report.tables import Block, Table
from equilibrium.report.text import bounds, shares, some_of
from equilibrium.support.results import SHOWN_OPENERS, counted
from equilibrium.wordle.games import Advice, HardAnswer, Record
from equilibrium.wordle.guessers import Ranking
from equilibrium.wordle.optimum import Optimum
from equilibrium.wordle.pegs import AllCodes
from equilibrium.wordle.review import Review, ReviewedGuess
from equilibrium.wordle.value.solve import Solution

TILES = str.maketrans("gyb", "🟩🟨⬛")
SHOWN_SHARES = 10  # of the openers that are mixed, and of the likeliest answers


def ranking_lines(ranking: Ranking, count: int | None) -> list[Block]:
    rows = [
        (place, opener.word, f"{opener.bits:.6f}", f"{opener.expected_pool:.4f}")
        for place, opener in enumerate(ranking.guesses[: count or SHOWN_OPENERS], 1)
    ]
    shown = ranking.shown
    colours, size = next(iter(ranking.reply_sizes.items()))
    return [
        Table("Openers", ["Rank", "Word", "Bits", "Expected pool"], rows),
        f"{shown.word} gives {shown.bits:.4f} bits and an expected pool of "
        f"{shown.expected_pool:.2f}. Of its {len(ranking.reply_sizes):,} replies the commonest is "
        f"{colours.translate(TILES)}, with {counted(size, 'answer')}.",
    ]


def reply_sizes(ranking: Ranking) -> Picture:
    title = f"Replies to {ranking.shown.word}: {ranking.shown.bits:.3f} bits"
    headers = ["Replies, commonest first", "Answers that give the reply", "Reply"]
    sizes = ranking.reply_sizes
    rows = [(place, sizes[colours], colours) for place, colours in enumerate(sizes, 1)]
    layers = gg.geom_bar(stat="identity", fill=COLOURS[0], width=1, size=0)
    return Picture("replies", title, "", headers, rows, layers + gg.ggtitle(as_drawn(title)))


def _amount(number: float) -> str:
    """A count, which has decimals only if it is an expected or a weighted one."""
    return f"{number:,}" if isinstance(number, int) else f"{number:,.3f}"


def _guesses(total: float) -> str:
    return counted(total, "guess") if isinstance(total, int) else f"{_amount(total)} guesses"


def _opening(record: Record) -> str:
    is_mixed = not isinstance(record.total_guesses, int)
    return "Mixing its guesses" if is_mixed else f"Opening with {record.opener}"


def _trust(record: Record) -> str:
    if record.proved:
        return "Exact for this strategy, which is proved to be the best, given any --opener."
    cut = " The time limit cut its search short." if record.status.cut_short else ""
    return f"Exact for this strategy, which is not proved to be the best.{cut}"


def record_lines(record: Record, turns: list[tuple[str, str]]) -> list[Block]:
    rows = [[str(guesses), _amount(games)] for guesses, games in record.histogram.items()]
    return [
        f"{_opening(record)}: {_guesses(record.total_guesses)} in "
        f"{counted(len(record.guesses), 'game')}, a mean of {record.mean_guesses:.6f} "
        f"({record.seconds:.1f} s).",
        Table("", ["Guesses", "Games"], rows, _trust(record)),
        *(f"{colours.translate(TILES)}  {word}" for word, colours in turns),
    ]


def histogram(record: Record) -> Picture:
    title = f"{_opening(record)}: a mean of {record.mean_guesses:.4f} guesses"
    layers = bars("Games") + gg.ggtitle(as_drawn(title))
    rows = list(record.histogram.items())
    return Picture("histogram", title, "", ["Guesses needed", "Games"], rows, layers)


def hardest_table(record: Record, answers: tuple[HardAnswer, ...]) -> Table:
    rows = [[answer.word, _amount(answer.guesses)] for answer in answers]
    ties = sum(abs(needed - answers[-1].guesses) < 1e-9 for needed in record.guesses.values())
    unshown = ties - sum(abs(one.guesses - answers[-1].guesses) < 1e-9 for one in answers)
    more = f" The last of these ties with {counted(unshown, 'more answer')}." if unshown else ""
    note = f"{_opening(record)}, the mean is {record.mean_guesses:.4f}.{more} {_trust(record)}"
    return Table("The hardest answers", ["Answer", "Guesses"], rows, note)


def optimum_lines(best: Optimum) -> list[Block]:
    games = counted(len(best.claim.game.words), "game")
    conditions = [f"opens with {best.opener}"] if best.opener_given else []
    if best.limit:
        conditions.append(f"never takes over {counted(best.limit, 'guess')}")
    scope = f"strategy that {' and '.join(conditions)}" if conditions else "strategy"
    if best.proved:
        trust = f"It is proved that no {scope} does better."
    else:
        trust = (
            f"Time ran out, so this is not proved to be the best. No {scope} takes fewer than "
            f"{_guesses(best.lower)}. Run it again to go on."
        )
    lines: list[Block] = [
        f"Opening with {best.opener}: {_guesses(best.total_guesses)} in {games}, a "
        f"mean of {best.mean_guesses:.6f} and at most {best.most_guesses} ({best.seconds:.1f} s).",
        trust,
    ]
    if not isinstance(best.total_guesses, int):
        lines.append("The total and the mean count each answer by its weight.")
    return [_openers_table(best), *lines] if len(best.openers) > 1 else lines


def _openers_table(best: Optimum) -> Table:
    rows = [
        [one.word, _amount(one.total_guesses), f"{one.mean_guesses:.4f}", f"+{_amount(one.behind)}"]
        for one in best.openers
    ]
    note = "Each total is proved to be the least with its opener."
    if not best.openers_proved:
        note += " Time ran out, so better openers may be missing."
    if isinstance(best.claim.game, AllCodes):
        note += " Each stands for all those with other colours, or another order of places."
    return Table("The best openers", ["Opener", "Total", "Mean", "Behind the best"], rows, note)


def solution_lines(solution: Solution) -> list[Block]:
    value = bounds(solution.lower, solution.upper)
    openers = list(solution.opening_mix.items())
    more = f", among {len(openers):,} openers" if len(openers) > SHOWN_SHARES else ""
    lines: list[Block] = [
        f"Against an answer that is chosen to be hard, the best guesser takes {value} guesses on "
        f"average (proved, {solution.seconds:.1f} s).",
        f"The guesser opens with {shares(openers[:SHOWN_SHARES])}{more}.",
    ]
    if solution.claim.is_renamed:
        lines.append("It first renames the colours and shuffles the places, at random.")
    answers = list(solution.likeliest_answers.items())[:SHOWN_SHARES]
    lines.append(f"The chooser's likeliest answers are {shares(answers)}.")
    if not solution.proved:
        lines.append("The bounds are wider than was asked for. Run it again to go on.")
    return lines


def advice_lines(advice: Advice) -> list[Block]:
    lines = [
        f"{step.colours.translate(TILES)}  {step.guess}: gained {step.bits_gained:.2f} bits, "
        f"leaving {counted(step.candidates, 'answer')}"
        for step in advice.steps
    ]
    if advice.solved:
        return [*lines, f"Solved: the answer is {advice.guess}."]
    if advice.note:
        lines.append(advice.note)
    return [
        *lines,
        f"Guess {advice.guess}. It is expected to gain {advice.expected_bits:.2f} of the "
        f"{advice.bits_left:.2f} bits left.",
        f"Candidates: {some_of(advice.words, advice.candidates)}",
    ]


def review_lines(review: Review) -> list[Block]:
    lines: list[Block] = [line for row in review.results for line in _turn_lines(row)]
    lines.append(
        "Skill and luck count the guesses saved: skill against the best guess, and luck against "
        "the average reply. A mean assumes the best play afterwards."
    )
    unproved = "Where it says “at most”, that is the least found in the time. The rest is proved."
    lines.append("Every figure is proved." if review.proved else unproved)
    if review.added:
        lines.append(f"Words that the lists lacked were added to them: {', '.join(review.added)}.")
    return lines


def _turn_lines(row: ReviewedGuess) -> list[str]:
    def mean(number: float, is_proved: bool) -> str:
        return f"{number:.3f}" if is_proved else f"at most {number:.3f}"

    rough = "" if row.proved else "about "
    scores = f"skill {rough}{row.skill:+z.3f}, luck {rough}{row.luck:+z.3f}"
    best = f"The best, {row.best_guess}, takes {mean(row.best_mean_guesses, row.best_proved)}."
    if not row.skill:
        best = "No guess is better." if row.best_proved else "No better guess was found."
    could = "could" if row.possible else "could not"
    return [
        f"{row.reply.translate(TILES)}  {row.guess}: {scores}. It {could} have been the answer.",
        f"    From here it takes {mean(row.mean_guesses, row.mean_proved)} guesses. {best}",
        f"    It gained {row.bits:.2f} bits, against {row.expected_bits:.2f} expected, and left "
        f"{counted(row.answers_left, 'answer')}.",
    ]
