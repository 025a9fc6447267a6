"""Write docs/reference.md from the docstrings. Run it as `python -m docs.build_reference`."""

import inspect
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import equilibrium as eq
from equilibrium.support.files import write_atomically
from equilibrium.support.results import SHARED, entries

MODULES = {"": eq, "wordle.": eq.wordle}
MODULE_NAMES = r"\w+\.|'"  # and the quotes of a postponed annotation
INTRODUCTION = """# Reference

The public functions and classes of `equilibrium`. `python -m docs.build_reference` builds this page
from their docstrings and the comments on their fields. [The library](library.md) is the place to
start. A command's JSON has the fields of its function's result. The examples begin with this:

```pycon
>>> import equilibrium as eq
```"""
SHARED_MEMBERS = """
results: A row for each length, or for whatever else the class names.
status: How far the result can be trusted. See `Status`.
proved: Whether it rests on nothing but exact searches and full replays.
rows: The result as flat rows, as `pandas.DataFrame` takes them.
fields: What its JSON holds.
seconds: The time that the work took, less start-up and compilation.
name: The list's name.
rules: The `HouseRules`.
omissions: A sentence on the entries that are not played, if there are any.
spelling: The `Spelling` by which words and boards are read.
game: The game that it is about.
length: The number of letters.
words: How many words the game has.
category: The category's name.
guesser: The guesser's name.
chooser: The chooser's name.
vocabulary: All that the guesser knows of the words, if it does not know the list.
misses: The miss that loses, or None if the guesser plays for the fewest misses.
objective: What the guesser plays for.
distribution: The chooser's probability for each word.
strategy: The guesser's `Strategy`.
lower: The least that the value can be.
upper: The most that the value can be.
expected_misses: The guesser's mean number of misses.
expected_misses_margin: Half the 95% confidence interval of that, or 0 if it is exact.
win_probability: The guesser's chance to win, if it plays to win.
win_probability_margin: Half the 95% confidence interval of that, or 0 if it is exact.
bands: The expected misses at which medium and hard begin.
"""
# Members that only the package itself has a use for.
INTERNAL = """
key is_equilibrium_of commonest_start heading openings board_of useful_openers finish plain_guesses
workspace holds reply_name certain joined with_more noise resting_on arranged moves_at follow
sample hangman roots edges turns turn_chances following require_fit_for require_a_blank
layouts revealed shown_everywhere keeps delimiter keeping respelled reply_count reply_type table
reply_rows narrowed with_answers including playable clues still_legal people open_places under
"""


def public(is_wanted: Callable[[object], bool]) -> dict[str, Any]:
    """The public functions or classes, by their names after `eq.`."""
    named = {
        prefix + name: getattr(module, name)
        for prefix, module in MODULES.items()
        for name in sorted(module.__all__)
    }
    named["report.write"] = eq.report.write
    return {name: value for name, value in named.items() if is_wanted(value)}


def page() -> str:
    functions = public(inspect.isfunction)
    links = ", ".join(f"[`{name}`](#{name.replace('.', '')})" for name in functions)
    parts = [INTRODUCTION, "## Shared parameters", _items(SHARED), "## Functions", links]
    for name, function in functions.items():
        parts += [f"### {name}", f"`{name}{_signature(function)}`", *_paragraphs(function)]
    parts += ["## Shared members", _items(SHARED_MEMBERS), "## Classes"]
    classes = public(inspect.isclass)
    for name, kind in classes.items():
        parts += [f"### {name}", *_paragraphs(kind), *_members(kind, classes)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _signature(function: Callable[..., Any]) -> str:
    """The parameters without their types, and the type that it returns."""
    whole = inspect.signature(function)
    bare = [one.replace(annotation=one.empty) for one in whole.parameters.values()]
    text = str(whole.replace(parameters=bare))
    parameters, _, returned = re.sub(r"<function .*?>", "...", text).rpartition(" -> ")
    return f"{parameters} -> {re.sub(MODULE_NAMES, '', returned)}"


def _paragraphs(documented: object) -> Iterator[str]:
    """A docstring as Markdown. Shared parameters are only named."""
    shared = entries(SHARED)
    for paragraph in (inspect.getdoc(documented) or "").split("\n\n"):
        title, _, text = paragraph.partition(":\n")
        if title in ("Args", "Attributes", "Raises"):
            given = entries(text)
            common = [name for name in given if given[name] == shared.get(name)]
            own = _items("\n".join(given[name] for name in given if name not in common))
            yield own.replace("- ", "- It raises ", 1) if title == "Raises" else own
            yield _also("takes the [shared parameters](#shared-parameters)", common)
        else:
            remark, prompt, code = paragraph.partition(">>>")
            yield f"{remark}```pycon\n{prompt}{code}\n```" if prompt else remark


def _members(kind: type, classes: dict[str, type]) -> Iterator[str]:
    """The fields that have a comment, and the methods and properties that have a docstring."""
    parents = [name for name, one in classes.items() if one in kind.__bases__]
    inherited = [base for name in parents for base in classes[name].__mro__]
    meanings: dict[str, str] = {}
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("equilibrium") and base not in inherited:
            meanings |= _meanings(base)
    shared = entries(SHARED_MEMBERS)
    common = [name for name in meanings if name in shared and not meanings[name]]
    yield _items(
        "\n".join(f"{_called(kind, name)}: {text}" for name, text in meanings.items() if text)
    )
    yield _also("has the [shared members](#shared-members)", common)
    yield _also("has the members of", parents)


def _meanings(kind: type) -> dict[str, str]:
    """Of a class's own members. One that is not explained has an empty text."""
    fields = re.findall(r"(?m)^    (\w+): (?!ClassVar)[^#\n]*(?:# (.*))?$", inspect.getsource(kind))
    meanings = {name: text and f"{text[0].upper()}{text[1:]}." for name, text in fields}
    for name, member in vars(kind).items():
        if inspect.isroutine(member) or isinstance(member, property | cached_property):
            is_shared = kind.__name__ in ("Result", "Finding", "Study") or name in (
                "rows",
                "fields",
            )
            summary = "" if is_shared else (member.__doc__ or "").partition("\n")[0]
            meanings.setdefault(name, summary)
    hidden = INTERNAL.split()
    return {name: meanings[name] for name in meanings if name[0] != "_" and name not in hidden}


def _called(kind: type, name: str) -> str:
    """A method's name comes with those of its parameters."""
    if not inspect.isroutine(member := getattr(kind, name, None)) or not callable(member):
        return name
    parameters = [one for one in inspect.signature(member).parameters if one != "self"]
    return f"{name}({', '.join(parameters)})"


def _items(text: str) -> str:
    pairs = (entry.split(": ", 1) for entry in entries(text).values())
    return "\n".join(f"- `{name}`: {' '.join(meaning.split())}" for name, meaning in pairs)


def _also(verb: str, names: list[str]) -> str:
    return f"It {verb} {', '.join(f'`{name}`' for name in names)}." if names else ""


if __name__ == "__main__":
    write_atomically(Path(__file__).with_name("reference.md"), page())
