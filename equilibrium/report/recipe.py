"""Commands that a reader can type as they stand, to check a result."""

import os
import shlex
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from equilibrium.report.text import runs
from equilibrium.support.defaults import OUT
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.loading import BUNDLED

UNSAVED = ("the list", "the DataFrame", "the log", "standard input", "-")  # lists that are no file
STAND_IN = "words.txt"

# The options, beyond those for the words, that are carried from a result into each command.
CARRIED = {
    "compare": ("vocabulary", "games", "model", "seed"),
    "hardest": ("vocabulary", "games", "model", "seed"),
    "levels": ("vocabulary", "games", "model", "seed", "bands", "keep_bands"),
    "page": ("model", "seed"),
}


def quoted(text: object) -> str:
    """One argument, as this system's shell takes it."""
    return subprocess.list2cmdline([str(text)]) if os.name == "nt" else shlex.quote(str(text))


def checker_command(folder: Path) -> str:
    """What checks the proofs of the words that `prove` was last given."""
    python = "python" if os.name == "nt" else "python3"
    words = quoted(folder / "words.txt")
    return f"{python} {quoted(folder / 'checker.py')} --words {words} {quoted(folder)}"


def flag(name: str, value: object) -> str:
    """One of the library's arguments, as it is typed on the command line."""
    if name in ("lengths", "choosers", "guessers", "targets"):
        name = name.removesuffix("s")
    dashed = name.replace("_", "-")
    if value is False:
        return f"--no-{dashed}"
    if value is None or value is True:
        return f"--{dashed}"
    return f"--{dashed} {quoted(value)}"


def lengths_typed(lengths: Iterable[int]) -> str:
    """`2,5-7`, as `--length` takes it."""
    return runs(sorted(set(lengths))).replace("–", "-").replace(" ", "")


@dataclass(frozen=True)
class Recipe:
    """The arguments that name a result's words, and the folder of its saved work."""

    sources: tuple[str, ...]
    options: dict[str, object]  # for reading the words, with the house rules
    out: Path = OUT
    others: dict[str, object] = field(default_factory=dict)  # such as the vocabulary and the seed
    is_complete: bool = True  # whether the options are known to be all that were used

    @classmethod
    def recalled(cls, name: str, rules: HouseRules) -> "Recipe":
        """From what a result knows of its words, which is not how their file was read."""
        given = {
            "reveal": ",".join(map(str, rules.options["reveal"])),
            "reveal_repeats": rules.reveal_repeats,
            "free": "".join(rules.free),
        }
        used = {option: value for option, value in given.items() if value}
        return cls((name,), used, is_complete=name in BUNDLED)

    @property
    def caveat(self) -> str:
        """What a reader must do before the commands will work, if anything."""
        if any(source in UNSAVED for source in self.sources):
            return f"First save the words as {STAND_IN}."
        return "" if self.is_complete else "Add any options that the list was read with."

    def command(self, command: str, **options: object) -> str:
        """A command on these words. An option that is None is left out."""
        sources = [STAND_IN if source in UNSAVED else source for source in self.sources]
        parts = [flag("words", source) for source in sources if sources != ["english"]]
        carried = {name: self.others.get(name) for name in CARRIED.get(command, ())}
        if options.get("guesser", "human") != "human":
            carried.pop("model", None)
        given = self.options | carried | {"out": None if self.out == OUT else self.out} | options
        parts += [flag(option, value) for option, value in given.items() if value is not None]
        return " ".join(["equilibrium", command, *parts])

    def proving(self, **options: object) -> list[str]:
        """The commands that write proofs with these options, and check them."""
        return [self.command("prove", **options), checker_command(self.out / "proofs")]
