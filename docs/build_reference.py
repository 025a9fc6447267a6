"""Write docs/reference.md from the docstrings. Run it as `python -m docs.build_reference`."""

import inspect
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import equilibrium as eq
from equilibrium.support.files import write_atomically

MODULES = {"": eq, "wordle.": eq.wordle}
MODULE_NAMES = r"\w+\.|'"  # and the quotes of a postponed annotation
INTRODUCTION = """# Reference

Every public function and class of `equilibrium`. This page is built from their docstrings, which
`help()` shows too, by `python -m docs.build_reference`. [The library](library.md) is the place to
start. The examples begin with this:

```pycon
>>> import equilibrium as eq
```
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
    parts = [INTRODUCTION.rstrip(), "## Functions", links]
    for name, function in functions.items():
        parts += [f"### {name}", f"`{name}{_signature(function)}`", _markdown(function)]
    parts.append("## Classes")
    for name, kind in public(inspect.isclass).items():
        parts += [f"### {name}", _markdown(kind)]
        if members := _members(kind):
            parts.append(f"Its members are {', '.join(f'`{one}`' for one in members)}.")
    return "\n\n".join(parts) + "\n"


def _signature(function: Callable[..., Any]) -> str:
    """The parameters without their types, and the type that it returns."""
    whole = inspect.signature(function)
    bare = [one.replace(annotation=one.empty) for one in whole.parameters.values()]
    text = str(whole.replace(parameters=bare))
    parameters, _, returned = re.sub(r"<function .*?>", "...", text).rpartition(" -> ")
    return f"{parameters} -> {re.sub(MODULE_NAMES, '', returned)}"


def _members(kind: type) -> list[str]:
    """The fields, properties and methods that the package itself gives a class."""
    names: dict[str, None] = {}
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("equilibrium"):
            names |= dict.fromkeys([*inspect.get_annotations(base), *vars(base)])
    return [name for name in names if not name.startswith("_")]


def _markdown(documented: object) -> str:
    """A docstring in NumPy's style, as Markdown."""
    summary, *sections = re.split(r"\n\n(\w+)\n-+\n", inspect.getdoc(documented) or "")
    parts = [summary]
    for title, text in zip(sections[::2], sections[1::2], strict=True):
        parts += [f"**{title}**", _examples(text) if title == "Examples" else _items(text)]
    return "\n\n".join(parts)


def _items(text: str) -> str:
    """Each `name : type` line with its indented description, as an item of a list."""
    items = []
    for head, description in re.findall(r"(?m)^(\S.*)((?:\n .*)*)", text):
        name, _, kind = head.partition(" : ")
        label = f"`{name}` ({kind})" if kind else f"`{name}`"
        items.append(f"- {label}: {' '.join(description.split())}")
    return "\n".join(items)


def _examples(text: str) -> str:
    remark, prompt, code = text.partition(">>>")
    return f"{remark}```pycon\n{prompt}{code}\n```"


if __name__ == "__main__":
    write_atomically(Path(__file__).with_name("reference.md"), page())
