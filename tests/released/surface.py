"""What outside programs rely on: names, arguments, flags and JSON fields.

`python -m tests.released.surface` prints it as JSON. tests/data/released.json is that, as printed
with the package of commit 3f0b5cb. released-9fcb614.json is the smaller surface of that commit.
"""

import contextlib
import dataclasses
import inspect
import io
import json
import re
import tempfile
from pathlib import Path
from unittest import mock

import typer

import equilibrium as eq
from equilibrium.cli import main
from equilibrium.web.app import create_app

NINE = ["bill", "fill", "hill", "ball", "fall", "hall", "bell", "fell", "belt"]
LINES = [
    "fair --chooser listed,equilibrium --words nine.txt",
    "climb --words nine.txt",
    "optimal --cap 2 --words nine.txt",
    "solve --misses 2 --words nine.txt",
    "verify results/nine-4-k2-equilibrium.json",
    "compare --misses 2 --words nine.txt",
    "hardest bill --words nine.txt",
    "tiers --words nine.txt",
    "words --list --words nine.txt",
    "hint __ll --words nine.txt",
    "prove --words nine.txt",
    "verify results/proofs/length-4-fair-50-*.json",
    "levels --words nine.txt --games 40",
    "page --words nine.txt --misses 2",
    "serve --port 0 --no-browser",
    "solve --misses 2 --reveal first --reveal-repeats --free e --words nine.txt",
    "fair --chooser listed --reveal last --words nine.txt",
    "wordle rank --answers nine.txt",
    "wordle evaluate --show belt --answers nine.txt",
    "wordle hint bell=bbgg --answers nine.txt",
]
# The keys of these fields are words, letters or numbers, and not names.
MAPS = {
    "win_probability", "win_probabilities", "top_words", "top_patterns", "top_endings", "openers",
    "strategy_files", "margins", "weights", "lengths", "letters", "reply_sizes", "histogram",
    "curves", "digests", "top_families",
}  # fmt: skip


def parameters(function):
    """Each parameter's name, kind and default, in order."""

    def default(one):
        if one.default is one.empty:
            return "required"
        is_plain = isinstance(one.default, str | int | float | tuple | None)
        return repr(one.default) if is_plain else "other"

    found = inspect.signature(function).parameters.values()
    return [[one.name, one.kind.name, default(one)] for one in found]


def functions():
    """Every public function and constructor."""
    found = {}
    for prefix, module in (("", eq), ("wordle.", eq.wordle)):
        for name in module.__all__:
            value = getattr(module, name)
            is_plain = inspect.isclass(value) and issubclass(value, Exception | dict)
            found[prefix + name] = parameters(value) if callable(value) and not is_plain else []
    return found


def results():
    """One of each kind of object that the library hands out."""
    game = eq.Game(NINE)
    puzzle = eq.wordle.load(NINE)
    words = eq.load_words([*NINE, "it's"])
    solution = eq.solve(game, 2)
    fairness = eq.fair(NINE, choosers="listed")
    setting = eq.set_up(NINE, 4)
    compared = eq.compare(NINE)
    hardest = eq.hardest(NINE)
    advice = eq.wordle.hint(puzzle, ["bell=bbgg"])
    ranking = eq.wordle.rank(puzzle)
    proofs = eq.prove(NINE)
    levels = eq.levels(NINE, games=40)
    ruled = eq.Game(NINE, reveal="first", reveal_repeats=True, free="e")
    return [
        proofs, proofs.results[0], eq.verify(proofs.results[0].proof_file), ruled.rules,
        levels, levels.levels[0], levels.entries[0], eq.HumanModel(), eq.People(words),
        game, words, words.spelling, words.dropped["with non-letters"], eq.Board.parse("c_t"),
        solution, solution.objective, solution.distribution, solution.strategy, solution.history[0],
        eq.load_claim(solution.save("claim.json")), eq.verify("claim.json"), eq.outline(solution),
        eq.best_response(game), eq.climb(game), eq.evaluate(game), eq.hint(NINE, "__ll"),
        fairness, fairness.results[0], fairness.overall, compared, compared.results[0],
        hardest, hardest.results[0], hardest.overall[0], eq.tiers(NINE),
        setting, setting.secret_game(), setting.guessing_game(eq.Board.parse("____")),
        puzzle, advice, advice.steps[0], ranking, ranking.shown, eq.wordle.evaluate(puzzle),
    ]  # fmt: skip


def members():
    """Each such object's public attributes, and its methods' parameters."""
    found = {}
    for result in results():
        fields = dataclasses.fields(result) if dataclasses.is_dataclass(result) else ()
        for name in {*dir(result), *(field.name for field in fields)}:
            if not name.startswith("_"):
                value = getattr(result, name)
                is_method = inspect.ismethod(value) and name != "arranged"
                found[f"{type(result).__name__}.{name}"] = parameters(value) if is_method else []
    return found


def flags():
    """Each command's flags, with their defaults."""

    def walk(command, path):
        for parameter in command.params:
            for flag in (*parameter.opts, *parameter.secondary_opts):
                default = parameter.default  # a flag may come to be given several times
                yield (
                    f"{path} {flag}",
                    str(default[0] if isinstance(default, tuple) and default else default),
                )
        for name, inner in getattr(command, "commands", {}).items():
            yield from walk(inner, f"{path} {name}")

    return dict(walk(typer.main.get_command(main._application(None)), "equilibrium"))


def json_fields():
    """The path and the type of each field that the commands print."""

    def walk(value, path):
        yield f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"
        if isinstance(value, dict):
            for key, inner in value.items():
                yield from walk(inner, f"{path}.{'*' if path.split('.')[-1] in MAPS else key}")
        elif isinstance(value, list):
            for inner in value:
                yield from walk(inner, f"{path}[]")

    Path("nine.txt").write_text("\n".join(NINE))
    found = set()
    for line in LINES:
        arguments = [str(next(Path().glob(one))) if "*" in one else one for one in line.split()]
        with (
            contextlib.redirect_stdout(io.StringIO()) as output,
            mock.patch("waitress.server.BaseWSGIServer.run"),  # as if Ctrl-C came at once
        ):
            assert main.run([*arguments, "--json"]) == (130 if line.startswith("serve") else 0)
        command = " ".join(line.split()[: 1 + line.startswith("wordle")])
        found.update(walk(json.loads(output.getvalue()), command))
    return sorted(found)


def routes():
    """The app's addresses, with their methods."""
    rules = create_app(None).url_map.iter_rules()
    return sorted(f"{method} {rule}" for rule in rules for method in rule.methods)


def script_exports():
    """The names that hangman.js exports."""
    script = (Path(eq.__file__).parent / "web" / "static" / "hangman.js").read_text("utf-8")
    return sorted(re.findall(r"(?m)^export (?:async )?\w+ (\w+)", script))


PARTS = (functions, members, flags, json_fields, routes, script_exports)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        parts = {part.__name__: part() for part in PARTS}
    print(json.dumps(parts, sort_keys=True))
