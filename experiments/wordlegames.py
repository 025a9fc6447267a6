"""The claims of the Wordlegames.jl tutorial, tested on any list's five-letter words."""

from functools import cache

import equilibrium as eq
from experiments.findings import Claims, Finding, parser, publish

SOURCE = (
    "Source: the tutorial of the Wordlegames.jl package. Script: "
    "`python -m experiments.wordlegames`. Every guess is a word that is still possible."
)


def claims(words: eq.WordList) -> Claims:
    @cache
    def play(game: str, guesser: str) -> eq.wordle.Record:
        if game == "Primel":
            return eq.wordle.evaluate(eq.wordle.primel(mode="candidates"), guesser)
        return eq.wordle.evaluate(eq.wordle.load(words, mode="candidates", length=5), guesser)

    def shown(record: eq.wordle.Record) -> str:
        return f"{record.total_guesses:,} guesses ({record.mean_guesses:.4f}) from {record.opener}"

    def entropy_wins(game: str) -> Finding:
        entropy = play(game, "entropy")
        pool = play(game, "pool")
        return Finding(
            f"{len(entropy.guesses):,} answers. Entropy: {shown(entropy)}; pool: {shown(pool)}",
            [entropy.total_guesses < pool.total_guesses],
        )

    def primel_total() -> Finding:
        record = play("Primel", "entropy")
        return Finding(
            f"{shown(record)}. Here equal scores go to the earliest prime. Where rounding error "
            "breaks those ties instead, the total moves by a few guesses",
            [record.opener == "12953", record.total_guesses == 30_358],
        )

    return {
        "Entropy beats expected pool size in Wordle.": lambda: entropy_wins("Wordle"),
        "Entropy beats expected pool size in Primel.": lambda: entropy_wins("Primel"),
        "In Primel, entropy opens with 12953 and takes 30,358 guesses.": primel_total,
    }


def main() -> None:
    arguments = parser(__doc__).parse_args()
    words = eq.load_words(arguments.words)
    publish("Wordlegames.jl", SOURCE, claims(words), words, arguments.out)


if __name__ == "__main__":
    main()
