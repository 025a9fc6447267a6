"""What the public functions share: their parameters, and the status and forms of their results."""

import dataclasses
import inspect
import re
from collections.abc import Callable, Iterable
from enum import Flag, auto
from functools import reduce
from html import escape
from operator import or_
from pathlib import Path
from textwrap import dedent, indent
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, TypeVar, cast, dataclass_transform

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
words: A `WordList`, a file, "english", "british", some words, or words with their weights, which
    may be a Series or a DataFrame.
game: A `Game`, or words of one length. In `wordle`, a game from `load` or its answers.
lengths: Such as 7, "3-12" or [4, 7]. By default, every length that can be played.
chooser: A name such as "uniform" or "equilibrium", a distribution file, weights by word, a function
    from a word to its weight, or a `Climb` or a `Solution`. "listed" is the list's own weights.
guesser: A name such as "greedy" or "optimal", a strategy file, a `Solution`, or a function from the
    `Board` and the candidates to a letter. A parameter named `weights` gets their chances.
against: The guesser to climb against. It is anything that `evaluate` takes.
per_word: Give each word a multiplier of its own, in place of one for each letter pattern.
method: "slopes" moves all the multipliers at once. "single", the published way, moves one.
misses: The guesser plays to win, and loses on this miss. By default it plays for the fewest misses.
min_probability: Show only the boards that play reaches with at least this chance.
claim: A `Response`, a `Solution`, or a strategy file that was read back.
bands: The two numbers of expected misses at which medium and hard begin. By default the bands are
    the thirds of all the entries, so new entries can move old ones.
keep_bands: The levels.json of an earlier run. Its entries keep their bands, and its edges are
    pinned.
mode: "any" legal word may be guessed; in "hard" only one that uses the hints so far; in
    "candidates" only one that could be the answer. Mastermind has no hard mode.
gap: It stops once the bounds on the game's value are this close, or when time runs out.
start: An earlier solution to go on from, in place of any work in `out`.
opener: The first guess. By default the guesser chooses it.
width: How many guesses "two-step" and "search" try at each position.
scheduler: The address of a Dask scheduler to share the work with.
vocabulary: If given, the guesser knows only that the word is in this list or in `words`.
out: A folder in which work is saved, and from which it is resumed.
seed: A number or a NumPy generator. The same seed gives the same random choices.
games: Simulate a guesser who mixes, with this many games a word. By default a small game is
    replayed exactly, and a large one is simulated.
model: A model file, a `Calibration` or a `HumanModel`. By default it is the stock model.
reveal: A house rule: the places that are shown at the start, as "first", "last" or numbers from 1.
reveal_repeats: A house rule: the revealed letters are shown in their other places too.
free: A house rule: the letters that are shown at no cost, such as "aeiou".
keep_accents: Where people play and the language is known, é counts as e unless the language tells
    them apart. This keeps them apart in any language.
time_limit: Seconds, after which searches, climbs and simulations stop, and the status says so.
jobs: Threads to use. By default, one for each core.
memory: Bytes for the searches' tables, or a size such as "500MB". By default 2GB, or a third of the
    machine's memory if that is less.
progress: It is called with an `Update` now and then.
"""


def documented(function: Documented) -> Documented:
    """Add the shared parameters to a docstring's Args, which need describe only its own."""
    paragraphs = inspect.cleandoc(function.__doc__ or "").split("\n\n")
    own = next((one for one in paragraphs if one.startswith("Args:")), "")
    described = entries(SHARED) | entries(own.removeprefix("Args:"))
    names = []
    for name, parameter in inspect.signature(function).parameters.items():
        if name in described:
            names.append(name)
        else:  # it is a bundle of keywords, such as Unpack[Limits]
            bundle = re.findall(r"\w+", str(parameter.annotation))[-1]
            keywords = getattr(inspect.getmodule(function), bundle).__annotations__
            names += [one for one in described if one in keywords]
    arguments = indent("\n".join(described[name] for name in names), "    ")
    *text, example = (one for one in paragraphs if one != own)
    function.__doc__ = "\n\n".join([*text, f"Args:\n{arguments}", example])
    return function


def entries(text: str) -> dict[str, str]:
    """Each `name: meaning` with its further lines, by name."""
    return {one[1]: one[0] for one in re.finditer(r"(?m)^\**(\w+).*(\n    .*)*", dedent(text))}


Fields: TypeAlias = dict[str, Any]

MOST_ROWS_SHOWN = 60
MOST_FIELDS_SHOWN = 6

CERTAIN_WITHIN = 1e-12  # a chance this near to 0 or 1 differs from it only by rounding


class Status(Flag):
    """What keeps a result from being proved. Join with `|` the statuses of all that it rests on.

    As text it is `proved`, `simulated`, or else `estimated`.
    """

    PROVED = 0
    CUT_SHORT = auto()  # some player's search did not finish
    SIMULATED = auto()
    HEURISTIC = auto()  # it comes from a rule of thumb, where the best was asked for
    MODELLED = auto()  # a player is a fitted model of real ones
    CALIBRATED = auto()  # and that model was fitted to the user's own log

    @classmethod
    def of_search(cls, *, finished: bool) -> "Status":
        return cls.PROVED if finished else cls.CUT_SHORT

    @classmethod
    def of_all(cls, statuses: Iterable["Status"]) -> "Status":
        return reduce(or_, statuses, cls.PROVED)

    def __str__(self) -> str:
        return {Status.PROVED: "proved", Status.SIMULATED: "simulated"}.get(self, "estimated")

    @property
    def proved(self) -> bool:
        return self is Status.PROVED

    @property
    def cut_short(self) -> bool:
        return Status.CUT_SHORT in self

    @property
    def simulated(self) -> bool:
        return Status.SIMULATED in self

    @property
    def modelled(self) -> bool:
        return Status.MODELLED in self


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
class Result:
    """Every subclass is a frozen dataclass. The comment beside a field goes into the reference."""

    hidden: ClassVar[tuple[str, ...]] = ()  # the fields that are too large to show
    derived: ClassVar[tuple[str, ...]] = ()  # the properties that are shown beside the fields

    def __init_subclass__(cls, *, eq: bool = True, kw_only: bool = False) -> None:
        dataclasses.dataclass(cls, frozen=True, repr=False, eq=eq, kw_only=kw_only)

    def fields(self) -> Fields:
        """What its JSON holds."""
        names = [one.name for one in dataclasses.fields(cast(Any, self)) if one.name[0] != "_"]
        names += self.derived
        return {name: getattr(self, name) for name in names if name not in self.hidden}

    def rows(self) -> list[Fields]:
        """Flat rows of numbers and text, as `pandas.DataFrame` and `csv.DictWriter` take them."""
        if hasattr(self, "results"):
            return [row for result in self.results for row in result.rows()]
        return [self._summary()]

    def _summary(self) -> Fields:
        """The fields that are a single value."""
        return {
            name: str(value) if isinstance(value, Status) else value
            for name, value in self.fields().items()
            if isinstance(value, str | int | float | Status | None)
        }

    def __repr__(self) -> str:
        fields = [(name, value) for name, value in self._summary().items() if value is not None]
        parts = [f"{name}={_shown(value)[:30]}" for name, value in fields[:MOST_FIELDS_SHOWN]]
        if hasattr(self, "results"):
            parts.insert(0, f"{len(self.results):,} results")
        return f"<{type(self).__name__}: {', '.join(parts)}>"

    def _repr_html_(self) -> str:
        """The table that a notebook shows."""
        rows = self.rows()
        names = list(dict.fromkeys(name for row in rows for name in row))
        lines = ["".join(f"<th>{escape(name)}</th>" for name in names)]
        for row in rows[:MOST_ROWS_SHOWN]:
            lines.append("".join(f"<td>{escape(_shown(row.get(name)))}</td>" for name in names))
        table = f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>"
        if len(rows) > MOST_ROWS_SHOWN:
            return f"{table}<p>{MOST_ROWS_SHOWN} of {len(rows):,} rows</p>"
        return table


class Finding(Result, eq=False):
    """A result that has a `status`, which says how far it can be trusted."""

    if TYPE_CHECKING:

        @property
        def status(self) -> Status: ...

    @property
    def proved(self) -> bool:
        """Whether it rests on nothing but exact searches and full replays."""
        return self.status.proved

    def fields(self) -> Fields:
        return super().fields() | {"status": self.status, "proved": self.proved}


def _shown(value: object) -> str:
    if value is None:
        return ""
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def counted(number: int, noun: str) -> str:
    """`1 miss`, `2 misses` or `1,200 words`."""
    if number == 1:
        return f"1 {noun}"
    ending = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{ending}"


def percentage(chance: float, places: int = 0) -> str:
    """`63%`. A chance is never rounded to a certainty that it is not: 0.999 is `>99%`."""
    step = 10.0 ** -(places + 2)
    if CERTAIN_WITHIN < chance <= step / 2:
        return f"<{step:.{places}%}"
    if 1 - step / 2 <= chance < 1 - CERTAIN_WITHIN:
        return f">{1 - step:.{places}%}"
    return f"{chance:z.{places}%}"
