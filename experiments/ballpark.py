"""The claims of Ballpark Figures' "Hangman", tested on any list."""

from collections import defaultdict
from functools import cache

import equilibrium as eq
from equilibrium.report import bounds, runs, shares
from experiments.findings import Claims, Finding, listing, parser, publish

SOURCE = (
    "Source: the Ballpark-Figures/hangman repository and its author's write-up, on a list of "
    "34,483 words. Script: `python -m experiments.ballpark`."
)
ENDINGS = {5: ("s", "y"), 6: ("ed", "er", "es", "ing"), 7: ("ing",), 8: ("ing",)}


def claims(words: eq.WordList, british: str, seconds: float) -> Claims:
    """No single search or climb takes more than that many seconds, nor `fair` five times that."""
    words = words.weighted(None)

    def lengths(first: int, last: int) -> list[int]:
        found = [n for n in range(first, last + 1) if words.counts.get(n, 0) > 1]
        if not found:
            raise words.missing_length(f"{first}-{last}")
        return found

    @cache
    def game(length: int) -> eq.Game:
        return eq.Game(words, length)

    @cache
    def climbed(length: int, against: str = "lookahead") -> eq.Climb:
        return eq.climb(game(length), against, time_limit=seconds)

    @cache
    def optimum(
        length: int, chooser: eq.Distribution | str | None = None, misses: int | None = None
    ) -> eq.Response:
        return eq.best_response(game(length), chooser, misses, time_limit=seconds)

    def shown(claim: eq.Claim) -> str:
        return bounds(claim.lower, claim.upper, percent=bool(claim.objective.misses))

    def greedy_is_close() -> Finding:
        pairs = {n: (eq.evaluate(game(n)).expected_misses, optimum(n)) for n in lengths(3, 12)}
        figures = {n: f"{greedy:.4f} against {shown(best)}" for n, (greedy, best) in pairs.items()}
        beaten = any(greedy > best.upper + 1e-9 for greedy, best in pairs.values())
        close = all(greedy <= 1.1 * best.lower for greedy, best in pairs.values())
        return Finding(f"Greedy against optimal, by length. {listing(figures)}", [beaten, close])

    def win_after_opener(length: int, letter: str) -> float:
        parts = defaultdict(list)
        for word in game(length).words:
            parts[eq.Board.of(word, letter)].append(word)
        wins = (
            len(part)
            * eq.best_response(
                eq.Game(part), misses=6 - len(board.missed), time_limit=seconds
            ).value
            for board, part in parts.items()
        )
        return sum(wins) / len(game(length).words)

    def six_misses() -> Finding:
        best = {n: optimum(n, misses=6) for n in (7, 8)}
        with_i = {n: win_after_opener(n, "i") for n in best}
        longer = min(optimum(n, misses=6).lower for n in lengths(9, 64))
        figures = {n: f"{shown(best[n])}, or {with_i[n]:.2%} opening with I" for n in best}
        return Finding(
            f"By length. {listing(figures)}; above 8: at least {longer:.2%}",
            [
                abs(best[7].value - 0.98) <= 0.005,
                abs(best[8].value - 0.999) <= 0.0005,
                longer >= 1 - 1e-9,
                *(with_i[n] >= best[n].upper - 1e-9 for n in best),
            ],
        )

    def ranking() -> Finding:
        plays = {
            "uniform": (words, "uniform"),
            "by frequency": (words, "frequency"),
            "British": (eq.load_words(british), "uniform"),
        }
        ranks = {
            name: "".join(eq.tiers(listed, None, "optimal", chooser, time_limit=seconds).ranking)
            for name, (listed, chooser) in plays.items()
        }
        usual, *others = ranks.values()
        return Finding(
            f"The optimal guesser's ranking. {listing(ranks).upper()}",
            [usual.startswith("eia"), *(other != usual for other in others)],
        )

    def frequency_is_easier() -> Finding:
        pairs = {n: (optimum(n, "frequency"), optimum(n)) for n in lengths(3, 12)}
        figures = {n: f"{shown(one)} against {shown(other)}" for n, (one, other) in pairs.items()}
        return Finding(
            f"Optimal misses by frequency against uniform, by length. {listing(figures)}",
            [one.upper < other.lower for one, other in pairs.values()],
        )

    def greedy_is_exploited() -> Finding:
        figures = {}
        parts = []
        for n in lengths(7, 10):
            quirky = climbed(n, "greedy")
            sound = optimum(n, climbed(n).distribution)
            reply = optimum(n, quirky.distribution)
            figures[n] = f"{quirky.expected_misses:.3f}, {shown(reply)}, {shown(sound)}"
            parts.append(reply.upper < 0.95 * quirky.expected_misses)
        return Finding(
            "By length: greedy's misses, the optimal guesser's, and the optimal guesser's against "
            f"the lookahead climb. {listing(figures)}",
            parts,
        )

    def endings() -> Finding:
        figures = {}
        parts = []
        for n, favourites in ENDINGS.items():
            after = {end: climbed(n).distribution.ending_share(end) for end in favourites}
            before = {end: game(n).distribution().ending_share(end) for end in favourites}
            figures[n] = f"{shares(after.items(), '-')} (list: {shares(before.items(), '-')})"
            parts += [after[end] > before[end] for end in favourites]
        return Finding(f"By length. {listing(figures)}", parts)

    def tied_openers() -> Finding:
        costs = climbed(7).openers()
        tied = [letter for letter in costs if costs[letter] <= 1.02 * min(costs.values())]
        return Finding(f"{len(tied)} openers: {' '.join(tied).upper()}", [12 <= len(tied) <= 18])

    def word_climb() -> Finding:
        by_word = eq.climb(game(7), per_word=True, time_limit=5 * seconds)
        by_pattern = climbed(7)
        share = by_word.distribution.ending_share("ing")
        return Finding(
            f"Length 7{'' if by_word.finished else ', stopped by the time limit'}: -ing has "
            f"{share:.0%}, and lookahead misses {by_word.expected_misses:.3f}. The pattern climb: "
            f"{by_pattern.distribution.ending_share('ing'):.0%} and "
            f"{by_pattern.expected_misses:.3f}",
            [share < 0.5],
        )

    def climb_is_near_optimal() -> Finding:
        pairs = {
            n: (
                optimum(n, climbed(n).distribution),
                eq.solve(game(n), gap=0.01, time_limit=seconds),
            )
            for n in lengths(7, 12)
        }
        figures = {n: f"{shown(one)} against {shown(best)}" for n, (one, best) in pairs.items()}
        return Finding(
            f"Misses forced by the climb against the equilibrium, by length. {listing(figures)}",
            [one.lower >= 0.95 * best.upper for one, best in pairs.values()],
        )

    def fair_numbers() -> Finding:
        rows = eq.fair(words, lengths(2, 64), gap=1, time_limit=5 * seconds).results
        found = {
            chooser: sorted({row.fair_misses for row in rows if row.chooser == chooser})
            for chooser in ("climb", "equilibrium")
        }
        status = "all proved" if all(row.proved for row in rows) else "some estimated"
        return Finding(
            f"{listing({name: runs(numbers) for name, numbers in found.items()})} ({status})",
            [numbers == [1, 2, 3, 4, 5, 7, 8] for numbers in found.values()],
        )

    return {
        "Greedy is not optimal, but it is close (within 10% at each length).": greedy_is_close,
        "At K = 6 the optimal guesser wins 98% at length 7, 99.9% at 8 (as rounded), and always "
        "above 8. At 7 and 8 the best opener is I.": six_misses,
        "The letter ranking starts E, I, A. It shifts with word frequencies and with British "
        "spelling.": ranking,
        "Choosing words by frequency makes the game easier for the guesser.": frequency_is_easier,
        "A chooser climbed against greedy exploits its quirks, and a better guesser punishes that "
        "(by over 5%).": greedy_is_exploited,
        "The climb favours -S and -Y at length 5; -ED, -ER, -ES and -ING at 6; and -ING at 7 and 8 "
        "(more than the list does).": endings,
        "Against the climb at length 7, about 15 openers are nearly tied (12 to 18 within 2%, with "
        "greedy play after them).": tied_openers,
        "Climbing one multiplier for each word fails to find -ING (under half).": word_climb,
        "The climbed chooser is probably close to optimal (within 5%).": climb_is_near_optimal,
        "The fair numbers cover 1 to 8, except 6.": fair_numbers,
    }


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--british", default="british", help="the list in British spelling")
    options.add_argument("--seconds", type=float, default=120, help="for each search or climb")
    arguments = options.parse_args()
    words = eq.load_words(arguments.words)
    tested = claims(words, arguments.british, arguments.seconds)
    publish('Ballpark Figures, "Hangman"', SOURCE, tested, words, arguments.out)


if __name__ == "__main__":
    main()
