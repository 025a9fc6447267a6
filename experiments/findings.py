"""What the studies of published claims share: each rewrites its own section of findings.md."""

import argparse
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import equilibrium as eq
from equilibrium.report import Table, markdown
from experiments import REPORTS
from experiments.sections import write_section

INTRODUCTION = """# Published claims, tested

Each section names its script, which takes any word list. No source used the bundled list, so a
claim that fails here may still hold on its author's. A verdict is computed from the figures by the
test beside the claim. Figures are exact or proved bounds unless they are marked as simulated or
estimated. The K-th miss loses.
"""


class Finding(NamedTuple):
    """Our figures, and whether each part of the claim holds."""

    figures: str
    parts: Iterable[bool]

    @property
    def verdict(self) -> str:
        parts = list(self.parts)
        if all(parts):
            return "holds"
        return "holds in part" if any(parts) else "does not hold"


# Each claim with its test in words, and the function that tests it.
Claims = Mapping[str, Callable[[], Finding]]


def parser(description: str | None) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description)
    made.add_argument("--words", default="english", help="any word list")
    made.add_argument("--out", type=Path, default=REPORTS, help="the folder of findings.md")
    return made


def listing(figures: Mapping[int, str] | Mapping[str, str]) -> str:
    return "; ".join(f"{name}: {figure}" for name, figure in figures.items())


def publish(title: str, source: str, claims: Claims, words: eq.WordList, out: Path) -> None:
    """Test the claims, and put them in the file in place of any section with that title."""
    rows = []
    for number, (claim, test) in enumerate(claims.items(), 1):
        try:
            finding = test()
            figures = finding.figures
            verdict = finding.verdict
        except eq.InputError as error:
            figures = str(error)
            verdict = "not tested"
        print(f"{number}. {claim}\n   {figures}\n   => {verdict}", flush=True)
        rows.append([str(number), claim, figures, verdict])
    table = Table(title, ["No.", "Claim (and test)", "Our figures", "Verdict"], rows)
    ours = f"Our list: {markdown(words.name)}, {len(words):,} words."
    text = f"{source} {ours}\n\n{table.as_markdown()}"
    write_section(out / "findings.md", INTRODUCTION, title, text)
