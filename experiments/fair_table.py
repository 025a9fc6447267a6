"""The bundled list's fair numbers, written to reports/fair.* with the figures beside them."""

import argparse
from contextlib import chdir
from pathlib import Path

import equilibrium as eq
from experiments import REPORTS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", default="english")
    parser.add_argument("--time-limit", type=float, default=1800)
    parser.add_argument("--gap", type=float, default=0.01)
    parser.add_argument("--out", type=Path, default=REPORTS)
    arguments = parser.parse_args()
    result = eq.fair(
        arguments.words,
        gap=arguments.gap,
        time_limit=arguments.time_limit,
        on_row=lambda row: print(row, flush=True),
    )
    with chdir(arguments.out.parent):  # the report's commands name its folder
        print(f"Wrote {eq.report.write(result, arguments.out.name)}")


if __name__ == "__main__":
    main()
