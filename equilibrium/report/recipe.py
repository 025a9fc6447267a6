"""What a result was made from, and commands that a reader can type as they stand to check it."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import ClassVar, NamedTuple

from equilibrium.report.text import rules_sentences, runs
from equilibrium.support.results import OUT, Fields, Result
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.options import ReadOptions
from equilibrium.words.wordlist import WordList

# What a command calls the things that were given to the library in memory.
STAND_INS = {"words": "words.txt", "vocabulary": "vocabulary.txt", "model": "model.json"}
# The options, beyond those for the words, that are carried from a result into each command.
CARRIED = {
    "compare": ("vocabulary", "games", "model", "seed"),
    "hardest": ("vocabulary", "games", "model", "seed"),
    "levels": ("vocabulary", "games", "model", "seed", "bands", "keep_bands", "length"),
    "page": ("model", "seed", "length"),
}


class Check(NamedTuple):
    """How a reader can check an answer: a sentence or two, and the commands to type."""

    text: str
    commands: Iterable[str]


@dataclass(frozen=True)
class Recipe:
    """A result's words, its other arguments such as the seed, and the folder of its report."""

    words: WordList
    others: Mapping[str, object] = field(default_factory=dict)
    out: Path = OUT

    def check(self, text: str, *commands: str) -> Check:
        """With whatever the reader must do before the commands will work."""
        given = {"words": self.words, **self.others}
        for name, file in STAND_INS.items():
            if given.get(name) is not None and not _files_of(given[name]):
                text += f" First save the {name} as {file}."
        return Check(text, commands)

    def command(self, command: str, **options: object) -> str:
        """A command on these words. An option that is None is left out."""
        carried = {name: self.others.get(name) for name in CARRIED.get(command, ())}
        if options.get("guesser", "human") != "human":
            carried.pop("model", None)
        words = None if self.words.sources == ("english",) else self.words
        out = None if self.out == OUT else self.out
        parts = ["equilibrium", command]
        given = {"words": words, **self._reading(), **carried, "out": out, **options}
        for name, value in given.items():
            if value is not None:
                values = _files_of(value) or [STAND_INS[name]] if name in STAND_INS else [value]
                parts += [flag(name, one) for one in values]
        return " ".join(parts)

    def again(self, command: str, **options: object) -> str:
        """The command that makes the result itself."""
        return self.command(command, **{**self.others, **options})

    def proving(self, **options: object) -> list[str]:
        """The commands that write proofs with these options, and check them."""
        return [self.command("prove", **options), checker_command(self.out / "proofs")]

    def _reading(self) -> Fields:
        """The options that give these very words, under these rules."""
        words = self.words
        given: Fields = asdict(words.options) | words.rules.options
        given["keep_accents"] = words.keeps_accents
        given["reveal"] = ",".join(map(str, given["reveal"]))
        if re.fullmatch("[a-z]*", "".join(words.words)):
            given |= dict.fromkeys(("keep_marks", "keep_phrases", "keep_strays"), False)
        usual = asdict(ReadOptions())
        return {name: value for name, value in given.items() if value not in ("", usual[name])}


def _files_of(given: object) -> tuple[object, ...]:
    if isinstance(given, WordList):
        return given.sources
    given = getattr(given, "model_file", given)
    return (given,) if isinstance(given, str | os.PathLike) else ()


class Study(Result, eq=False, kw_only=True):
    """A result on a whole list, which has a report."""

    report_module: ClassVar[str]  # whose function `report` makes that

    recipe: Recipe = field(compare=False)

    hidden = ("recipe",)
    derived: ClassVar[tuple[str, ...]] = ("name", "rules", "omissions")

    @property
    def name(self) -> str:
        """The list's."""
        return self.recipe.words.name

    @property
    def rules(self) -> HouseRules:
        return self.recipe.words.rules

    @property
    def omissions(self) -> str:
        """A sentence on the entries that are not played, if there are any."""
        return self.recipe.words.omissions

    @property
    def conditions(self) -> list[str]:
        """Sentences on any house rules and any omissions."""
        return rules_sentences(self.rules, self.omissions)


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
