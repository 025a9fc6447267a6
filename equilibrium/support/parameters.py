"""The parameters that functions and commands share: their defaults and their descriptions."""

import inspect
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

OUT = Path("results")  # where files and saved work go
FAIR_SECONDS = 300.0  # the time limit of `fair`
PAGE_SECONDS = 120.0  # the time limit of `page`
FAIR_GAP = 0.01  # how close `fair` brings the bounds on the win probability at the fair number
SOLVE_GAP = 0.001  # how close `solve` brings its bounds
TIER_MARGIN = 0.3  # the lead by which a letter ends its tier
TREE_PROBABILITY = 0.05  # the least chance of a board that `tree` shows
WORDLE_WIDTH = 20  # the guesses that Wordle's narrow searches try at each position
COMPARED_GUESSERS = "greedy,lookahead,entropy,pool,proportional,random"
LEVEL_TARGETS = (0.9, 0.7, 0.5)  # the win rates of an easy, a medium and a hard game
FEW_GAMES = 100  # in a log. With fewer, the stock model still counts for over a fifth of the fit
SMALL_LIST = 1000  # words: few enough that knowing them all makes a different game
SMALL_GAME = 100  # words of one length: so few that any K is solved in a moment
RARE_LETTER = 0.005  # where a mixed move is shown, a letter with a smaller chance is left out
SHOWN_OPENERS = 20  # the best of Wordle's, which are listed
WORKSHEET_BOARDS = 30  # at most, on a worksheet
WORDLE_GAP = 0.01  # how close `wordle solve` brings its bounds on the mean number of guesses


Documented = TypeVar("Documented", bound=Callable[..., Any])

SHARED = """
words : WordList, path, str, list, mapping, Series or DataFrame
    A word list, a file, "english" or "british", some words, or words with their weights.
game : Game, or words of one length
    The words that the chooser picks from. In `wordle`, a game from `load` or its possible answers.
lengths : int, str or list of int, optional
    Such as 7, "3-12" or [4, 7]. By default, every length that can be played.
chooser : str, path, mapping, Series, callable or result
    A name such as "uniform" or "equilibrium", a distribution file, weights by word, a function
    from a word to its weight, or a `Climb` or a `Solution`. "listed" is the list's own weights.
guesser : str, path, callable or result
    A name such as "greedy" or "optimal", a strategy file, a `Solution`, or a function from the
    `Board` and the candidates to a letter. A parameter named `weights` gets their chances.
against : str, path, callable or result
    The guesser to climb against. It is anything that `evaluate` takes.
per_word : bool
    Give each word a multiplier of its own, in place of one for each letter pattern.
method : {"slopes", "single"}
    Move all the multipliers at once; or one at a time, which is the published way and is slow.
misses : int, optional
    The guesser plays to win, and loses on this miss. By default it plays for the fewest misses.
min_probability : float
    Show only the boards that play reaches with at least this chance.
claim : Claim
    A `Response`, a `Solution`, or a strategy file that was read back.
bands : pair of float, optional
    The expected misses at which easy becomes medium, and medium hard. By default the bands are
    the thirds of all the entries, so new entries can move old ones.
keep_bands : path, optional
    The levels.json of an earlier run. Its entries keep their bands, and its edges are pinned.
mode : {"any", "hard", "candidates"}
    Whether any legal word may be guessed, only one that uses the hints so far, or only one that
    could be the answer. Mastermind has no hard mode.
opener : str, optional
    The first guess. By default the guesser chooses it.
width : int
    How many guesses "two-step" and "search" try at each position.
scheduler : str, optional
    The address of a Dask scheduler to share the work with.
vocabulary : words, optional
    If given, the guesser knows only that the word is in this list or in `words`.
out : path, optional
    A folder in which work is saved, and from which it is resumed.
seed : int or numpy.random.Generator
    The same seed gives the same random choices.
games : int, optional
    Simulate a guesser who mixes, with this many games a word. By default a small game is
    replayed exactly, and a large one is simulated.
model : path, Calibration, FittedModel or HumanModel, optional
    The model of ordinary players, as `calibrate` fitted it. By default it is the stock model.
reveal : str, int or list, optional
    A house rule: the places that are shown at the start, as "first", "last" or numbers from 1.
reveal_repeats : bool, optional
    A house rule: the revealed letters are shown in their other places too.
free : str, optional
    A house rule: the letters that are shown at no cost, such as "aeiou".
keep_accents : bool, optional
    Where people play and the language is known, é counts as e unless the language tells them
    apart. This keeps them apart in any language.
time_limit : float, optional
    Seconds, after which searches, climbs and simulations stop, and the status says so.
jobs : int, optional
    Threads to use. By default, one for each core.
memory : int or str, optional
    Bytes for the searches' tables, or a size such as "500MB". By default 2GB, or a third of the
    machine's memory if that is less.
progress : callable, optional
    It is called with an `Update` now and then.
"""


def documented(function: Documented) -> Documented:
    """Complete a docstring's Parameters section, which need describe only its own."""
    summary, *sections = re.split(r"\n\n(?=\w+\n-+\n)", inspect.cleandoc(function.__doc__ or ""))
    own = sections.pop(0) if sections and sections[0].startswith("Parameters") else ""
    described = _entries(SHARED) | _entries(own)
    names = []
    for name, parameter in inspect.signature(function).parameters.items():
        if name in described:
            names.append(name)
        else:  # it is a bundle of keywords, such as Unpack[Limits]
            bundle = re.findall(r"\w+", str(parameter.annotation))[-1]
            keywords = getattr(inspect.getmodule(function), bundle).__annotations__
            names += [one for one in described if one in keywords]
    parameters = "\n".join(["Parameters", "----------", *(described[one] for one in names)])
    function.__doc__ = "\n\n".join([summary, parameters, *sections])
    return function


def _entries(text: str) -> dict[str, str]:
    return {entry[1]: entry[0] for entry in re.finditer(r"(?m)^\**(\w+).*(\n    .*)+", text)}
