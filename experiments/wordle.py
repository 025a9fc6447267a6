"""Wordle's optimum and its value against an adversary, written to reports/wordle.md.

It reads what the commands in the report printed, with --json, from the folder where they ran.
The value takes half an hour to prove, so without --usual its sections stay as they are.
"""

import argparse
import json
import math
from itertools import accumulate
from pathlib import Path
from typing import Any

import equilibrium as eq
from equilibrium.report import Table, bounds, shares
from equilibrium.support.files import write_atomically
from experiments import REPORTS
from experiments.timing import hardware

SHOWN = 20
PAGE = """# Wordle, settled

If the answer is chosen against the guesser, Wordle takes **{value:.2f} guesses** on average. The
value is proved to lie in {bounds}. If every answer is as likely as the next, it takes {mean:.4f},
by opening with {opener}.

That is for the original game's {answers:,} answers and {guesses:,} guesses, with no limit on
guesses. The lists are those of [alex1770/wordle](https://github.com/alex1770/wordle), whose
author, Alex Selby, proved the same total of {total:,}. They are not bundled.
[Methods](../docs/methods.md#wordle) says why the bounds hold.

```sh
equilibrium wordle optimal --answers answers.txt --guesses guesses.txt
equilibrium wordle solve --answers answers.txt --guesses guesses.txt --gap {gap}
equilibrium verify results/wordle-*.json
```

The second took {minutes:.0f} minutes on {hardware}. `python -m experiments.wordle` writes this
page from their output.

## The best tree against an adversary

The tree that opens with {opener} is made for an even choice of answers. Against the equilibrium's
chooser it takes {against:.4f} guesses. An adversary who knows the tree picks one of its
{worst_count} worst answers, such as {worst}, and then it takes {most} every time. The
equilibrium's guesser takes at most {upper:.4f} on any answer, and {even:.4f} against an even
choice.

## The equilibrium

The guesser mixes {openers} openers, leaving aside those that it plays under once in 1,000 games.
The chooser's {shown} likeliest answers have {top_share:.0%} of its weight, and half of its weight
is on {half} answers. Other equilibria may have other shares.

{mixes}

## The best openers against an even choice

{best}
"""
HARD_HEADING = "## Hard mode\n"
HARD = """
In hard mode every guess must keep the green letters in place, and use the yellow ones. If no game
may take over {limit} guesses, the least total is {total:,}, with {opener}. Every opener was
searched, so these are proved to be the best. That took {minutes:.0f} minutes on
{hardware}.

```sh
equilibrium wordle optimal --answers answers.txt --guesses guesses.txt --mode hard --limit {limit}
```

{best}
"""


def row_of(file: Path) -> dict[str, Any]:
    return dict(json.loads(file.read_text("utf-8"))["results"][0])


def guesses_by_answer(document: dict[str, Any]) -> dict[str, float]:
    """Each answer's mean number of guesses, by walking the strategy file."""

    def expected(answer: str, position: int) -> float:
        total = 0.0
        for guess, chance, leads in document["positions"][position]:
            following = leads.get(eq.wordle.reply(guess, answer))
            if guess == answer:
                total += chance
            else:
                total += chance * (1 + (1 if following is None else expected(answer, following)))
        return total

    return {answer: expected(answer, 0) for answer in document["answers"]}


def openers_table(best: dict[str, Any]) -> str:
    if not (best["proved"] and best["openers_proved"]):
        raise SystemExit("An optimum is not proved yet. Run its command again.")
    totals = [
        [
            one["word"].upper(),
            one["total_guesses"],
            f"{one['mean_guesses']:.4f}",
            f"+{one['behind']}",
        ]
        for one in best["openers"]
    ]
    return Table("", ["Opener", "Least total", "Mean", "Behind"], totals).as_markdown()


def hard_mode(best: dict[str, Any]) -> str:
    return HARD.format(
        limit=best["limit"],
        total=best["total_guesses"],
        opener=best["opener"].upper(),
        minutes=best["seconds"] / 60,
        hardware=hardware(),
        best=openers_table(best),
    )


def usual_mode(best: dict[str, Any], solution: dict[str, Any]) -> str:
    if round(solution["lower"], 2) != round(solution["upper"], 2):
        raise SystemExit("The value is not proved to two decimals yet. Give it a smaller gap.")
    tree = guesses_by_answer(json.loads(Path(best["strategy_file"]).read_text("utf-8")))
    document = json.loads(Path(solution["strategy_file"]).read_text("utf-8"))
    weights = dict(zip(document["answers"], document["chooser"], strict=True))
    total = sum(weights.values())
    running = accumulate(sorted(weights.values(), reverse=True))
    worst = [answer for answer in tree if tree[answer] == best["most_guesses"]]
    pairs = zip(
        solution["opening_mix"].items(), solution["likeliest_answers"].items(), strict=False
    )
    mixes = [[shares([opener]).upper(), shares([answer]).upper()] for opener, answer in pairs]
    return PAGE.format(
        value=solution["upper"],
        bounds=bounds(solution["lower"], solution["upper"]),
        upper=math.ceil(solution["upper"] * 1e4) / 1e4,
        gap=round(solution["upper"] - solution["lower"], 4),
        minutes=solution["seconds"] / 60,
        hardware=hardware(),
        mean=best["mean_guesses"],
        total=best["total_guesses"],
        opener=best["opener"].upper(),
        most=best["most_guesses"],
        answers=len(weights),
        guesses=len(document["guesses"]),
        against=sum(tree[answer] * weight for answer, weight in weights.items()) / total,
        worst=max(worst, key=weights.__getitem__).upper(),
        worst_count=len(worst),
        even=sum(guesses_by_answer(document).values()) / len(weights),
        openers=sum(chance >= 0.001 for chance in solution["opening_mix"].values()),
        shown=SHOWN,
        top_share=sum(solution["likeliest_answers"].values()),
        half=next(count for count, weight in enumerate(running, 1) if 2 * weight >= total),
        mixes=Table(
            "", ["The guesser's openers", "The chooser's answers"], mixes[:SHOWN]
        ).as_markdown(),
        best=openers_table(best),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hard", type=Path, help="the output of wordle optimal in hard mode")
    parser.add_argument("--usual", type=Path, nargs=2, metavar=("OPTIMAL", "SOLVED"))
    arguments = parser.parse_args()
    file = REPORTS / "wordle.md"
    usual = file.read_text("utf-8").partition(HARD_HEADING)[0]
    if arguments.usual:
        usual = usual_mode(*map(row_of, arguments.usual))
    page = f"{usual.rstrip()}\n\n{HARD_HEADING}{hard_mode(row_of(arguments.hard))}"
    print("Wrote", write_atomically(file, page))


if __name__ == "__main__":
    main()
