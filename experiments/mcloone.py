"""The claims of Jon McLoone's "25 Best Hangman Words", tested on any list."""

from functools import cache

import numpy as np

import equilibrium as eq
from equilibrium import Objective, WordResult
from equilibrium.report import bounds, measured
from experiments.findings import Claims, Finding, listing, parser, publish

SOURCE = (
    "Source: Jon McLoone, 2010, who simulated the `proportional` guesser on 90,000 words. Script: "
    "`python -m experiments.mcloone`. Claims 1 to 3 are simulated here too, with {games:,} games a "
    "word and more for the hardest; ± gives a 95% confidence interval."
)
SECONDS = 120  # for each search


def is_near(ours: float, theirs: float) -> bool:
    return abs(ours - theirs) <= theirs / 4


def beats(result: WordResult) -> float:
    return 1 - (result.win_probability or 0)


def shown(result: WordResult) -> str:
    wins = measured(beats(result), result.win_probability_margin, percent=True)
    return f"{result.word} {wins}"


def claims(words: eq.WordList, games: int) -> Claims:
    words = words.weighted(None)

    @cache
    def played(guesser: str) -> dict[int, eq.Evaluation]:
        return {
            length: eq.evaluate(eq.Game(words, length), guesser, misses=11, games=games)
            for length in words.counts
        }

    def word(text: str, misses: int) -> WordResult:
        if text not in words.words:
            raise eq.InputError(f"The list does not have {text}.")
        return played("proportional")[len(text)].word(text, misses)

    def hardest() -> Finding:
        results = played("proportional")
        leaders = {
            k: max((one.hardest(1, k)[0] for one in results.values()), key=beats)
            for k in range(9, 14)
        }
        short, long = (
            sum(words.counts[n] * results[n].expected_misses for n in group)
            / max(1, sum(words.counts[n] for n in group))
            for group in ([n for n in results if n <= 5], [n for n in results if n > 5])
        )
        figures = {
            f"K = {k}": ", ".join(dict.fromkeys([shown(leaders[k]), shown(word("jazz", k))]))
            for k in leaders
        }
        return Finding(
            f"The word that wins most often. {listing(figures)}. Words of up to 5 letters cost "
            f"{short:.2f} misses, and longer ones {long:.2f}",
            [*(leader.word == "jazz" for leader in leaders.values()), short > long],
        )

    def random_word() -> Finding:
        claimed = {
            ("proportional", 13): 0.01, ("proportional", 10): 0.05,
            ("random", 13): 0.1, ("random", 10): 0.25,
        }  # fmt: skip
        figures = {}
        parts = []
        shares = np.array(list(words.counts.values())) / len(words)
        for (guesser, k), theirs in claimed.items():
            results = played(guesser).values()
            ours = float(shares @ [1 - one.win_probability(k) for one in results])
            margin = np.linalg.norm(shares * [one.margin(Objective(k)) for one in results])
            figures[f"{guesser}, K = {k}"] = f"{ours:.2%} ± {margin:.2%}"
            parts.append(is_near(ours, theirs))
        return Finding(listing(figures), parts)

    def two_words() -> Finding:
        late = word("cat", 13)
        early = word("cat", 10)
        difficult = word("difficult", 10)
        cost = measured(difficult.expected_misses, difficult.expected_misses_margin)
        return Finding(
            f"K = 13: {shown(late)}; K = 10: {shown(early)}; difficult: {cost} misses",
            [
                is_near(beats(late), 0.23),
                is_near(beats(early), 0.5),
                is_near(difficult.expected_misses, 3.3),
            ],
        )

    def always_wins() -> Finding:
        best = {
            length: eq.best_response(eq.Game(words, length), misses=13, time_limit=SECONDS)
            for length in words.counts
        }
        losing = {
            length: bounds(one.lower, one.upper, percent=True)
            for length, one in best.items()
            if one.lower < 1 - 1e-9
        }
        return Finding(
            f"At best it wins, by length. {listing(losing)}; the others: 100%"
            if losing
            else "A strategy wins every word of every length",
            [not losing],
        )

    def equal_ratios() -> Finding:
        game = eq.Game(words, 8)
        solution = eq.solve(game, misses=4, time_limit=SECONDS)
        wins = eq.evaluate(game, solution).costs(solution.objective)
        chosen = wins[
            solution.distribution.probabilities >= min(0.001, solution.distribution.top(1)[0][1])
        ]
        return Finding(
            f"Length 8, K = 4, to a gap of {solution.gap:.4f}. The {len(chosen)} words "
            f"chosen at least once in 1,000 win {chosen.min():.1%} to {chosen.max():.1%}. All "
            f"{len(wins):,} words win {wins.min():.1%} to {wins.max():.1%}, with a median of "
            f"{np.median(wins):.1%}",
            [bool(np.ptp(chosen) <= 0.02), bool(np.ptp(wins) <= 0.02)],
        )

    return {
        "JAZZ is the hardest word at K = 9 to 13, and short words are harder than long.": hardest,
        "A random word beats the guesser 1% of the time at K = 13, and 5% at K = 10. Ignoring "
        "letter frequencies makes that 10% and 25% (each within a quarter).": random_word,
        "CAT wins 23% of games at K = 13 and 50% at K = 10. DIFFICULT costs 3.3 misses (each "
        "within a quarter).": two_words,
        "Conjecture: a guesser can always win at K = 13.": always_wins,
        "Conjecture: at equilibrium every word has the same win ratio (within 2 points: for the "
        "words chosen, and for all words).": equal_ratios,
    }


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--games", type=int, default=2000, help="for each word")
    arguments = options.parse_args()
    words = eq.load_words(arguments.words)
    source = SOURCE.format(games=arguments.games)
    tested = claims(words, arguments.games)
    publish('Jon McLoone, "25 Best Hangman Words"', source, tested, words, arguments.out)


if __name__ == "__main__":
    main()
