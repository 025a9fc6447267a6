"""The flags that commands share. Each has one name and one meaning, which are the library's too."""

from pathlib import Path
from typing import Any

from click import Option

from equilibrium.choosers.chooser import ADVERSARIES, FORMULAS
from equilibrium.guessers.setup import GUESSERS
from equilibrium.support.errors import refusal
from equilibrium.support.results import OUT
from equilibrium.words.options import SHAPES

KINDS = {"N": int, "K": int, "X": float, "RATE": float, "SECONDS": float, "DIR": Path}  # by metavar


def flag(usage: str, text: str, default: object = None, name: str = "", **more: Any) -> Option:
    """From a usage such as `--top N`, or `--json` for a switch. `name` is the library's for it."""
    typed, _, metavar = usage.partition(" ")
    more |= {"metavar": metavar, "type": KINDS.get(metavar, str)} if metavar else {"is_flag": True}
    names = [typed, name] if name else [typed]
    return Option(names, help=text, default=default, show_default=bool(default), **more)


def numbers(usage: str, text: str, default: tuple[float, ...] = (), name: str = "") -> Option:
    """A flag for several numbers, with commas between them."""

    def parse(context: object, option: Option, typed: str | None) -> list[float] | None:
        try:
            return None if typed is None else list(map(float, typed.split(",")))
        except ValueError as error:
            raise refusal(str(option.name), "numbers with commas between them", typed) from error

    return flag(usage, text, ",".join(map(str, default)) or None, name, callback=parse)


def guesser(default: str | None, remark: str = "", name: str = "") -> Option:
    text = f"{', '.join(GUESSERS)}, a strategy file, or your own FILE.py:FUNCTION. {remark}"
    return flag("--guesser NAME", text, default, name)


def chooser(default: str | None = "listed", remark: str = "", name: str = "") -> Option:
    text = f"{', '.join([*FORMULAS, *ADVERSARIES])}, or a distribution file. {remark}"
    return flag("--chooser NAME", text, default, name)


LENGTH = flag("--length LENGTHS", "Such as 7, 3-12 or 4,7. Default: all.", name="lengths")
MISSES = flag(
    "--misses K", "Play to win, when the K-th miss loses. Default: for the fewest misses."
)
TARGET = flag("--target RATE", "The guesser's win rate to come nearest to.", 0.5)
SCHEDULER = flag("--scheduler ADDRESS", "Share the work with this Dask cluster.")
NAME = flag("--name NAME", "The report's name, in place of the command's own.")
VOCABULARY = flag("--vocabulary SOURCE", "The guesser knows only that the word is here or listed.")
MODEL = flag("--model FILE", "The model of ordinary players that calibrate wrote.")
GAMES = flag("--games N", "Simulate the guessers who mix, with this many games a word.")
PLAYERS = [VOCABULARY, GAMES, MODEL]
BANDS = [
    numbers("--bands A,B", "The expected misses at which medium and hard begin. Default: thirds."),
    flag("--keep-bands FILE", "An earlier levels.json, whose entries keep their bands."),
]
RUNNING = [
    flag("--time-limit SECONDS", "After this, searches, climbs and simulations stop."),
    flag("--memory SIZE", "For all the tables. Default: 2GB, or a third of the machine's if less."),
    flag("--jobs N", "Threads. Default: every core."),
    flag("--seed N", "For random choices. Default: 0, but a new one for play."),
    flag("--out DIR", "Where files and saved work go.", OUT),
    flag("--json", "Print one JSON document."),
]
WORDS = flag(
    "--words SOURCE",
    "A file, english (the default), british, wordfreq:LANG, or - for standard input. Given several "
    "times, each is a category.",
    multiple=True,
)
HOUSE_RULES = [
    flag("--keep-marks", "Keep phrases, digits and punctuation, and show those marks."),
    flag("--reveal PLACES", "Show these places at the start: first, last or numbers."),
    flag("--reveal-repeats", "Show the revealed letters everywhere."),
    flag("--free LETTERS", "Show these letters at no cost."),
]
READING = [
    flag("--encoding NAME", "For a file that is not UTF-8, UTF-16 or UTF-32."),
    flag("--language CODE", "The words' language, such as de or tr."),
    flag(
        "--letters LIST", "Sequences that are one letter, such as ll,ch. Default: the language's."
    ),
    flag("--fold-accents", "Read é as e, but keep the language's own letters."),
    flag("--drop-capitalized", "Drop entries that start with a capital."),
    flag("--exclude FILE", "Drop the words in this file."),
    flag("--min-weight X", "Drop words that weigh less."),
    flag("--keep-strays", "Keep the few words in other scripts."),
    flag("--split-syllables", "Read each Korean syllable as its jamo."),
    flag("--category NAME", "Only this category of the list."),
    flag("--category-column COLUMN", "A name, a number from 1, or none."),
    flag("--sheet NAME", "A workbook's sheet."),
    flag("--shape NAME", f"{', '.join(SHAPES)}."),
    flag("--separator MARK", "A character, or a name such as tab."),
    flag("--header/--no-header", "Whether the first row names the columns."),
    flag("--skip-lines N", "Lines of title to skip."),
    flag("--word-column COLUMN", "A name, a number from 1, or all."),
    flag("--weight-column COLUMN", "A name, a number from 1, or none."),
    flag("--decimal MARK", "The weights' decimal mark."),
]
HANGMAN_READING = [
    *READING,
    flag("--top N", "Keep the N heaviest words, or the first N."),
    flag("--keep-phrases", "Keep entries such as 'ice cream'."),
    flag("--keep-accents", "Keep é apart from e, even where people play."),
]
