"""A worksheet to print: boards with blanks, the alphabet and the lives, and then an answer key."""

from itertools import count as count_from, groupby
from pathlib import Path
from typing import Unpack
from unicodedata import bidirectional, normalize

import numpy as np

from equilibrium.app.entries import key_groups
from equilibrium.guessers.setup import Lengths, Setup
from equilibrium.people.levels import Levels, levels
from equilibrium.people.model import AnyModel
from equilibrium.people.report import model_notes, players
from equilibrium.report.page import templates
from equilibrium.report.text import credit, rules_sentences
from equilibrium.support.errors import InputError, Seed, random_numbers, refuse_idle, require_count
from equilibrium.support.files import PathLike, require_free, write_files
from equilibrium.support.results import OUT, WORKSHEET_BOARDS, Fields, Result, counted, documented
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.letters import BLANK, canonical, is_mark, letters_of, symbols_of
from equilibrium.words.loading import Words
from equilibrium.words.reader.account import Entry
from equilibrium.words.wordlist import WordList, weights_by_word


class Worksheet(Result):
    """A page to print for a class."""

    report_file: Path  # the page
    misses: int  # the lives on each board
    entries: tuple[str, ...]  # the answers, in the order of their boards


@documented
def worksheet(
    words: Words = "english",
    lengths: Lengths = None,
    *,
    misses: int | None = None,
    count: int = WORKSHEET_BOARDS,
    file: PathLike = f"{OUT}/worksheet.html",
    seed: Seed = 0,
    model: AnyModel | None = None,
    **options: Unpack[CommonOptions],
) -> Worksheet:
    """Write one HTML file to print for a class, with the answer key on a page of its own.

    Args:
        misses: The lives on each board. By default it is the number that `levels` recommends.
        count: The most boards. A longer list gives a sample, by its weights.
        file: Where to write it.

    >>> sorted(eq.worksheet(["bill", "fill", "hill"], misses=4).entries)
    ['bill', 'fill', 'hill']
    """
    require_count("misses", misses)
    require_count("count", count)
    refuse_idle("the recommended misses", misses is not None, model=model)
    setup = Setup(words, lengths, [], options, for_people=True)
    path = Path(file)
    require_free(path.parent, [path.name])
    entries = drawn_entries(setup.words, setup.playable(), count, seed)
    limits = setup.budget.limits
    answer = misses or levels(setup.words, lengths, by_spelling=False, model=model, **limits)
    write_files(path.parent, {path.name: sheet(setup.words, entries, answer)})
    return Worksheet(path, _misses(answer), tuple(entry.text for entry in entries))


def drawn_entries(words: WordList, lengths: list[int], count: int, seed: Seed) -> list[Entry]:
    """In a random order. No word comes twice, and none that the rules would show whole."""
    weights = weights_by_word(words)
    playable = {
        word: entry
        for entry in reversed(words.entries)
        if (word := entry.word) and weights[word] and len(letters_of(word)) in lengths
        if not words.rules or BLANK in words.rules.start(word)
    }
    if not playable:
        raise InputError("No word of that length has both a weight and a letter left to guess.")
    waits = random_numbers(seed).exponential(size=len(playable)) / [weights[w] for w in playable]
    entries = list(playable.values())
    return [entries[number] for number in np.argsort(waits)[:count]]


def _misses(answer: Levels | int) -> int:
    return answer if isinstance(answer, int) else answer.recommended.recommended_misses


def sheet(words: WordList, entries: list[Entry], answer: Levels | int) -> str:
    """The page. `answer` is the lives, or the result that recommends them."""
    keys = [letter for group in key_groups(words).values() for letter in group]
    notes = [credit(words.name)]
    if isinstance(answer, Levels):
        level = answer.recommended
        notes += [
            f"With {counted(level.recommended_misses, 'miss')}, {players(answer)} win about "
            f"{level.win_range} of games.",
            *(model_notes(answer) if answer.status.modelled else []),
        ]

    def board(entry: Entry) -> Fields:
        word = str(entry.word)
        spelled = symbols_of(normalize("NFC", entry.text))
        played = symbols_of(word)
        cells = spelled if len(spelled) == len(played) else played
        start = words.rules.start(word)
        spent = words.rules.shown_everywhere(symbols_of(canonical(word)))
        shown = ["" if seen == BLANK else cell for cell, seen in zip(cells, start, strict=True)]
        return {
            "text": entry.text,
            "category": entry.category or "",
            "shown": _by_word(list(map(words.capital, shown)), start),
            "answer": _by_word(list(map(words.capital, cells)), start),
            "letters": [words.capital(key) for key in keys if key not in spent],
        }

    template = templates("equilibrium.app").get_template("worksheet.html")
    return template.render(
        name=words.name,
        language=words.spelling.code or ("en" if words.is_english else "und"),
        direction="rtl" if bidirectional(keys[0][0]) in ("R", "AL") else "ltr",
        rules=" ".join(rules_sentences(words.rules)),
        misses=_misses(answer),
        boards=list(map(board, entries)),
        note=" ".join(notes),
    )


def _by_word(texts: list[str], start: list[str]) -> list[list[tuple[str, int]]]:
    """The cells between the spaces, each with its place from 1, or with 0 for a mark."""
    places = count_from(1)
    cells = [
        (text, 0 if is_mark(seen) else next(places))
        for text, seen in zip(texts, start, strict=True)
    ]
    return [list(run) for is_gap, run in groupby(cells, lambda cell: cell[0] == " ") if not is_gap]
