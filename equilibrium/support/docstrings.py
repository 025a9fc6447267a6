"""The descriptions of the parameters that many public functions share, written once.

In a docstring's Parameters section, a line of bare names such as `seed, games` stands for those
parameters' descriptions. The decorator `documented` writes them out, for `help()` to show.
"""

import inspect
from typing import TypeVar

Documented = TypeVar("Documented")

_LIMITS = """\
time_limit : float, optional
    Seconds, after which the result is the best so far, and its status says so.
jobs : int, optional
    Threads to use. By default, one for each core.
memory : int or str, optional
    Bytes for the searches' tables, or a size such as "500MB". By default 2GB, or a third of the
    machine's memory if that is less.
progress : callable, optional
    It is called with an `Update` now and then."""

_RULES = """\
reveal : str, int or list, optional
    A house rule: the places that are shown at the start, as "first", "last" or numbers from 1.
reveal_repeats : bool, optional
    A house rule: the revealed letters are shown in their other places too.
free : str, optional
    A house rule: the letters that are shown at no cost, such as "aeiou"."""

SHARED = {
    "words": """\
words : WordList, path, str, list, mapping, Series or DataFrame
    A word list, a file, "english" or "british", some words, or words with their weights.""",
    "game": """\
game : Game, or words of one length
    The words that the chooser picks from. Anything that `Game` takes will do.""",
    "lengths": """\
lengths : int, str or list of int, optional
    Such as 7, "3-12" or [4, 7]. By default, every length that has two or more words.""",
    "chooser": """\
chooser : str, path, mapping, Series, callable or result
    A name such as "uniform" or "equilibrium", a distribution file, weights by word, a function
    from a word to its weight, or a `Climb` or a `Solution`. "listed" is the list's own weights.""",
    "guesser": """\
guesser : str, path, callable or result
    A name such as "greedy" or "optimal", a strategy file, a `Solution`, or a function from the
    `Board` and the candidates to a letter. A parameter named `weights` gets their chances.""",
    "against": """\
against : str, path, callable or result
    The guesser to climb against. It is anything that `evaluate` takes.""",
    "per_word": """\
per_word : bool
    Give each word a multiplier of its own, in place of one for each letter pattern.""",
    "method": """\
method : {"slopes", "single"}
    Move all the multipliers at once; or one at a time, which is the published way and is slow.""",
    "scheduler": """\
scheduler : str, optional
    The address of a Dask scheduler to share the work with.""",
    "misses": """\
misses : int, optional
    The guesser plays to win, and loses on this miss. By default it plays for the fewest misses.""",
    "vocabulary": """\
vocabulary : words, optional
    If given, the guesser knows only that the word is in this list or in `words`.""",
    "out": """\
out : path, optional
    A folder in which work is saved, and from which it is resumed.""",
    "seed": """\
seed : int or numpy.random.Generator
    The same seed gives the same simulated games.""",
    "games": """\
games : int, optional
    Simulate a guesser who mixes, with this many games a word. By default a small game is
    replayed exactly, and a large one is simulated.""",
    "model": """\
model : path, Calibration, FittedModel or HumanModel, optional
    The model of ordinary players, as `calibrate` fitted it. By default it is the stock model.""",
    "**limits": _LIMITS,
    "**rules": _RULES,
    "**options": f"""{_LIMITS}\n{_RULES}
keep_accents : bool, optional
    Where people play, é counts as e unless the list's language tells them apart. This keeps them
    apart in any language.""",
}


def documented(function: Documented) -> Documented:
    """Write out the shared parameters in the docstring of a function or a class."""
    lines = inspect.cleandoc(function.__doc__ or "").split("\n")
    function.__doc__ = "\n".join(map(_expanded, lines))
    return function


def _expanded(line: str) -> str:
    names = line.split(", ")
    if all(name in SHARED for name in names):
        return "\n".join(SHARED[name] for name in names)
    return line
