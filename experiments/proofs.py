"""The statement, size and checking time of the bundled list's proofs, in reports/proofs.md."""

import argparse
from pathlib import Path

import equilibrium as eq
from equilibrium.support.files import write_atomically
from experiments import REPORTS

INTRODUCTION = """# Proofs of the fair numbers

What [the checker](../docs/proofs.md) says of the bundled list's proofs. A time is from one run on
one core. `python -m experiments.proofs` writes the proofs and this page."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--time-limit", type=float)
    parser.add_argument("--work", type=Path, default=Path("results"))
    arguments = parser.parse_args()
    proofs = eq.prove(
        out=arguments.work,
        time_limit=arguments.time_limit,
        on_row=lambda row: print(row.length, row.size, row.check_seconds, flush=True),
    )
    rows = [
        [str(row.length), f"{row.size / 1e6:.2f}", f"{row.check_seconds:.1f}"]
        for row in proofs.results
    ]
    table = eq.report.Table("", ["Letters", "MB", "Seconds to check"], rows)
    missing = [f"Length {n} has no proof: {why}." for n, why in proofs.unfinished.items()]
    statements = "\n\n".join(f"In {row.statement}" for row in proofs.results)
    page = "\n\n".join([INTRODUCTION, table.as_markdown(), *missing, f"```\n{statements}\n```"])
    write_atomically(REPORTS / "proofs.md", page + "\n")


if __name__ == "__main__":
    main()
