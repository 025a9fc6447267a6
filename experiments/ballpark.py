"""The claims of Ballpark Figures' "Hangman", tested on any list."""

from collections import defaultdict
from functools import cache

import equilibrium as eq
from equilibrium.report import bounds, runs, shares
from experiments.findings import Claims, Finding, listing, parser, publish

SOURCE = (
    "Source: the Ballpark-Figures/hangman repository and its author's write-up, on a list of "
    "34,483 words. Every climb here is by its method, `--method single`. "
    "Script: `python -m experiments.ballpark`."
)
ENDINGS = {5: ("s", "y"), 6: ("ed", "er", "es", "ing"), 7: ("ing",), 8: ("ing",)}


class Study:
    """A method for each claim, and the solved games that they share.

    No search takes more than `seconds`, nor `fair` or the climb by word five times that.
    """

    def __init__(self, words: eq.WordList, british: str, seconds: float) -> None:
        self.words = words.weighted(None)
        self.british = british
        self.seconds = seconds

    def lengths(self, first: int, last: int) -> list[int]:
        found = [n for n in range(first, last + 1) if self.words.counts.get(n, 0) > 1]
        if not found:
            raise self.words.missing_length(f"{first}-{last}")
        return found

    @cache  # noqa: B019 (one object lives for the whole run)
    def game(self, length: int) -> eq.Game:
        return eq.Game(self.words, length)

    @cache  # noqa: B019 (one object lives for the whole run)
    def climbed(self, length: int, against: str = "lookahead") -> eq.Climb:
        """By the published method."""
        return eq.climb(self.game(length), against=against, method="single", jobs=1)

    @cache  # noqa: B019 (one object lives for the whole run)
    def optimum(
        self, length: int, chooser: eq.Distribution | str | None = None, misses: int | None = None
    ) -> eq.Response:
        return eq.best_response(
            self.game(length), chooser or "listed", misses=misses, time_limit=self.seconds
        )

    def shown(self, claim: eq.Claim) -> str:
        return bounds(claim.lower, claim.upper, percent=bool(claim.objective.misses))

    def greedy_is_close(self) -> Finding:
        pairs = {
            n: (eq.evaluate(self.game(n)).expected_misses, self.optimum(n))
            for n in self.lengths(3, 12)
        }
        figures = {
            n: f"{greedy:.4f} against {self.shown(best)}" for n, (greedy, best) in pairs.items()
        }
        beaten = any(greedy > best.upper + 1e-9 for greedy, best in pairs.values())
        close = all(greedy <= 1.1 * best.lower for greedy, best in pairs.values())
        return Finding(f"Greedy against optimal, by length. {listing(figures)}", [beaten, close])

    def win_after_opener(self, length: int, letter: str) -> float:
        parts = defaultdict(list)
        for word in self.game(length).words:
            parts[eq.Board.of(word, letter)].append(word)
        wins = (
            len(part)
            * eq.best_response(
                eq.Game(part), misses=6 - len(board.missed), time_limit=self.seconds
            ).value
            for board, part in parts.items()
        )
        return sum(wins) / len(self.game(length).words)

    def six_misses(self) -> Finding:
        best = {n: self.optimum(n, misses=6) for n in (7, 8)}
        with_i = {n: self.win_after_opener(n, "i") for n in best}
        longer = min(self.optimum(n, misses=6).lower for n in self.lengths(9, 64))
        figures = {n: f"{self.shown(best[n])}, or {with_i[n]:.2%} opening with I" for n in best}
        return Finding(
            f"By length. {listing(figures)}; above 8: at least {longer:.2%}",
            [
                abs(best[7].value - 0.98) <= 0.005,
                abs(best[8].value - 0.999) <= 0.0005,
                longer >= 1 - 1e-9,
                *(with_i[n] >= best[n].upper - 1e-9 for n in best),
            ],
        )

    def ranking(self) -> Finding:
        plays = {
            "uniform": (self.words, "uniform"),
            "by frequency": (self.words, "frequency"),
            "British": (eq.load_words(self.british), "uniform"),
        }
        ranks = {
            name: "".join(
                eq.tiers(
                    listed, guesser="optimal", chooser=chooser, time_limit=self.seconds
                ).ranking
            )
            for name, (listed, chooser) in plays.items()
        }
        usual, *others = ranks.values()
        return Finding(
            f"The optimal guesser's ranking. {listing(ranks).upper()}",
            [usual.startswith("eia"), *(other != usual for other in others)],
        )

    def frequency_is_easier(self) -> Finding:
        pairs = {n: (self.optimum(n, "frequency"), self.optimum(n)) for n in self.lengths(3, 12)}
        figures = {
            n: f"{self.shown(one)} against {self.shown(other)}" for n, (one, other) in pairs.items()
        }
        return Finding(
            f"Optimal misses by frequency against uniform, by length. {listing(figures)}",
            [one.upper < other.lower for one, other in pairs.values()],
        )

    def greedy_is_exploited(self) -> Finding:
        figures = {}
        parts = []
        for n in self.lengths(7, 10):
            quirky = self.climbed(n, "greedy")
            sound = self.optimum(n, self.climbed(n).distribution)
            reply = self.optimum(n, quirky.distribution)
            figures[n] = f"{quirky.expected_misses:.3f}, {self.shown(reply)}, {self.shown(sound)}"
            parts.append(reply.upper < 0.95 * quirky.expected_misses)
        return Finding(
            "By length: greedy's misses, the optimal guesser's, and the optimal guesser's against "
            f"the lookahead climb. {listing(figures)}",
            parts,
        )

    def endings(self) -> Finding:
        figures = {}
        parts = []
        for n, favourites in ENDINGS.items():
            after = {end: self.climbed(n).distribution.ending_share(end) for end in favourites}
            before = {end: self.game(n).distribution().ending_share(end) for end in favourites}
            figures[n] = f"{shares(after.items(), '-')} (list: {shares(before.items(), '-')})"
            parts += [after[end] > before[end] for end in favourites]
        return Finding(f"By length. {listing(figures)}", parts)

    def tied_openers(self) -> Finding:
        costs = self.climbed(7).openers()
        tied = [letter for letter in costs if costs[letter] <= 1.02 * min(costs.values())]
        return Finding(f"{len(tied)} openers: {' '.join(tied).upper()}", [12 <= len(tied) <= 18])

    def word_climb(self) -> Finding:
        by_word = eq.climb(
            self.game(7), per_word=True, method="single", jobs=1, time_limit=5 * self.seconds
        )
        by_pattern = self.climbed(7)
        share = by_word.distribution.ending_share("ing")
        return Finding(
            f"Length 7{'' if by_word.proved else ', stopped by the time limit'}: -ing has "
            f"{share:.0%}, and lookahead misses {by_word.expected_misses:.3f}. The pattern climb: "
            f"{by_pattern.distribution.ending_share('ing'):.0%} and "
            f"{by_pattern.expected_misses:.3f}",
            [share < 0.5],
        )

    def climb_is_near_optimal(self) -> Finding:
        pairs = {
            n: (
                self.optimum(n, self.climbed(n).distribution),
                eq.solve(self.game(n), gap=0.01, time_limit=self.seconds),
            )
            for n in self.lengths(7, 12)
        }
        figures = {
            n: f"{self.shown(one)} against {self.shown(best)}" for n, (one, best) in pairs.items()
        }
        return Finding(
            f"Misses forced by the climb against the equilibrium, by length. {listing(figures)}",
            [one.lower >= 0.95 * best.upper for one, best in pairs.values()],
        )

    def fair_numbers(self) -> Finding:
        lengths = self.lengths(2, 64)
        climbed = {
            word: share
            for n in lengths
            for word, share in self.climbed(n).distribution.as_dict().items()
        }
        choosers: dict[str, str | dict[str, float]] = {
            "climb": climbed,
            "equilibrium": "equilibrium",
        }
        rows = eq.fair(
            self.words, lengths, choosers=choosers, gap=1, time_limit=5 * self.seconds
        ).results
        found = {
            chooser: sorted({row.fair_misses for row in rows if row.chooser == chooser})
            for chooser in choosers
        }
        status = "all proved" if all(row.proved for row in rows) else "some estimated"
        return Finding(
            f"{listing({name: runs(numbers) for name, numbers in found.items()})} ({status})",
            [numbers == [1, 2, 3, 4, 5, 7, 8] for numbers in found.values()],
        )

    def claims(self) -> Claims:
        return {
            "Greedy is not optimal, but it is close (within 10%"
            " at each length).": self.greedy_is_close,
            "At K = 6 the optimal guesser wins 98% at length 7, 99.9% at 8 (as rounded), and "
            "always above 8. At 7 and 8 the best opener is I.": self.six_misses,
            "The letter ranking starts E, I, A. It shifts with word frequencies and with British "
            "spelling.": self.ranking,
            "Choosing words by frequency makes the game easier "
            "for the guesser.": self.frequency_is_easier,
            "A chooser climbed against greedy exploits its quirks, and a better guesser punishes "
            "that (by over 5%).": self.greedy_is_exploited,
            "The climb favours -S and -Y at length 5; -ED, -ER, -ES and -ING at 6; and -ING at 7 "
            "and 8 (more than the list does).": self.endings,
            "Against the climb at length 7, about 15 openers are nearly tied (12 to 18 within 2%,"
            " with greedy play after them).": self.tied_openers,
            "Climbing one multiplier for each word fails to "
            "find -ING (under half).": self.word_climb,
            "The climbed chooser is probably close to optimal "
            "(within 5%).": self.climb_is_near_optimal,
            "The fair numbers cover 1 to 8, except 6.": self.fair_numbers,
        }


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--british", default="british", help="the list in British spelling")
    options.add_argument("--seconds", type=float, default=120, help="for each search")
    arguments = options.parse_args()
    words = eq.load_words(arguments.words)
    tested = Study(words, arguments.british, arguments.seconds).claims()
    publish('Ballpark Figures, "Hangman"', SOURCE, tested, words, arguments.out)


if __name__ == "__main__":
    main()
