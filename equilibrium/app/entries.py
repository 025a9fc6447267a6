"""What the page, the worksheet and the opponent take from a list: its keys and its spellings."""

import math
from unicodedata import normalize

from equilibrium.people.bands import RatedEntry
from equilibrium.people.levels import Levels
from equilibrium.words.letters import alphabets, is_letter, letter_uses, script_of, scripts_of
from equilibrium.words.wordlist import WordList


def spellings_of(words: WordList) -> dict[str, str]:
    """Each word as its file first spells it."""
    return {entry.word: entry.text for entry in reversed(words.entries) if entry.word}


def figures_by_word(words: WordList, rated: Levels) -> dict[tuple[str, str], RatedEntry]:
    """The first entry of each category and word."""
    word_of = {entry.text: entry.word for entry in words.entries if entry.word}
    return {(one.category, word_of[one.entry]): one for one in rated.entries[::-1] if one.band}


def key_groups(words: WordList) -> dict[str, list[str]]:
    """The letters of each script in order, with the main script first.

    A keyboard has a whole alphabet, so that it gives nothing away about a short list.
    """
    main, *others = scripts_of(letter_uses(words.words))
    spelling = words.spelling
    own = [letter for letter in spelling.alphabet if script_of(letter) == main]
    usual = spelling.normalize(" ".join(own) or alphabets()["scripts"].get(main, "")).split()
    places = {letter: place for place, letter in enumerate(filter(is_letter, usual))}
    sequences = map(spelling.normalize, spelling.sequences)

    def place_of(letter: str) -> tuple[float, bool, str]:
        """A letter that the alphabet lacks follows the one that it is made from."""
        base = places.get(normalize("NFD", letter)[0], math.inf)
        return places.get(letter, base), letter not in places, letter

    letters = sorted({*places, *sequences, *letter_uses(words.words)}, key=place_of)
    return {name: [one for one in letters if script_of(one) == name] for name in (main, *others)}


def last_resorts(words: WordList) -> set[str]:
    """The keys, and the plain letters that any language writes in the list's main script."""
    main, *_ = groups = key_groups(words)
    every = "œ" + "".join(letters for _, letters in alphabets()["languages"].values())
    plain = {one for one in every if normalize("NFD", one) == one and script_of(one) == main}
    return plain.union(*groups.values())
