"""The fair numbers of several languages, written to reports/languages.md.

The lists are Debian's wamerican, wbritish, wngerman, wfrench and wspanish. Work is resumed.
"""

import argparse
from pathlib import Path

import equilibrium as eq
from equilibrium.support.files import write_atomically
from experiments import REPORTS

FILES = {
    "American": "american-english",
    "British": "british-english",
    "German": "ngerman",
    "French": "french",
    "Spanish": "spanish",
}
INTRODUCTION = """# Fair numbers in five languages

The number of misses that gives a perfect guesser, who knows the list, the chance nearest to 50%
against the best possible chooser. The last miss loses. Every number is proved, unless it has a `?`.
A dash says that no number is fair: the guesser is the clear favourite even if the first miss loses.

The lists are Debian's, less their names (German keeps its capitals), and accented letters are
letters of their own. `python -m experiments.languages` writes this page, and resumes its work."""


def cell(row: eq.FairRow | None) -> str:
    if row is None:
        return ""
    number = "–" if row.too_easy else str(row.fair_misses)
    return number if row.proved else f"{number}?"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("/usr/share/dict"))
    parser.add_argument("--time-limit", type=float, default=300, help="for each language")
    parser.add_argument("--work", type=Path, default=Path("results"))
    arguments = parser.parse_args()
    found = {}
    sizes = []
    for language, file in FILES.items():
        words = eq.load_words(arguments.folder / file, drop_capitalized=language != "German")
        result = eq.fair(
            words,
            choosers="equilibrium",
            gap=1,
            out=arguments.work,
            time_limit=arguments.time_limit,
        )
        found[language] = {row.length: row for row in result.results}
        sizes.append(len(words))
        proved = sum(row.proved for row in result.results)
        print(
            f"{language}: {proved} of {len(result.results)} in {result.seconds:.0f} s", flush=True
        )
    lengths = sorted({length for rows in found.values() for length in rows})
    rows = [[str(n), *(cell(own.get(n)) for own in found.values())] for n in lengths]
    table = eq.report.Table("", ["Letters", *FILES], [["Words", *sizes], *rows])
    write_atomically(REPORTS / "languages.md", f"{INTRODUCTION}\n\n{table.as_markdown()}\n")


if __name__ == "__main__":
    main()
