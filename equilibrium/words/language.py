"""Which words show a guesser how the list's language is spelled."""

import string
from functools import cache

from equilibrium.words.letters import letter_uses
from equilibrium.words.loading import load_words
from equilibrium.words.wordlist import WordList

ENOUGH_WORDS = 2000  # to show a language by themselves
ENGLISH_SHARE = 0.8  # of the letters


@cache
def english() -> WordList:
    return load_words("english")


def is_in_english_letters(words: WordList) -> bool:
    uses = letter_uses(words.words[:ENOUGH_WORDS])
    return sum(uses[letter] for letter in string.ascii_lowercase) >= ENGLISH_SHARE * uses.total()


def may_be_english(words: WordList) -> bool:
    return words.spelling.code in (None, "en") and is_in_english_letters(words)


def language_of(words: WordList, vocabulary: WordList | None) -> WordList:
    """The vocabulary; or else English for a small list that may be in it; or else the list."""
    is_small = len(words) < ENOUGH_WORDS
    return vocabulary or (english() if is_small and may_be_english(words) else words)
