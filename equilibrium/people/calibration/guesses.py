"""A log's guesses for one game, as people type them, replayed against its word."""

import re
from typing import NamedTuple

from equilibrium.support.errors import InputError
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.letters import BLANK, canonical, is_letter, letters_of, symbols_of

# A whole word in parentheses, or a run of anything but the marks that people put between guesses.
_PIECE = re.compile(r"""\([^()]*\)|[^\s,;|/>→.\-\[\]'"]+""")


class Replay(NamedTuple):
    """What came of some guesses."""

    letters: tuple[str, ...]  # in order. A right guess at the word counts as its hidden letters
    misses: int  # a wrong guess at the word is one
    hidden: tuple[str, ...]  # the letters that were left
    has_repeats: bool  # of a letter that was played or shown already. Those cost nothing

    @property
    def is_solved(self) -> bool:
        return not self.hidden


def replay(typed: str, word: str, rules: HouseRules) -> Replay:
    """`typed` is normalized already, and is like `eatn`, `e, a, t, n` or `e a (lion)`."""
    cells = symbols_of(canonical(word))
    start = rules.start(word)
    hidden = {cell: None for cell, shown in zip(cells, start, strict=True) if shown == BLANK}
    spent = rules.shown_everywhere(cells)
    letters: list[str] = []
    misses = 0
    has_repeats = False
    for guess in _guesses(canonical(typed), "".join(letters_of(word))):
        if guess in spent:
            has_repeats = True
        elif not hidden:
            raise InputError(f"the guess {guess} comes after the word was complete.")
        elif is_letter(guess):
            letters.append(guess)
            if guess in hidden:
                del hidden[guess]
            else:
                misses += 1
        elif guess == "".join(letters_of(word)):
            letters += hidden
            hidden = {}
        else:
            misses += 1
        spent.add(guess)
    return Replay(tuple(letters), misses, tuple(hidden), has_repeats)


def _guesses(typed: str, word: str) -> list[str]:
    """Letters, and whole words without their marks. `word` is the secret's letters."""
    pieces = _PIECE.findall(typed)
    if len(pieces) == 1 and pieces != [word] and not typed.startswith("("):
        pieces = list(symbols_of(pieces[0]))
    guesses = []
    for piece in pieces:
        letters = letters_of(piece)
        is_plain = "".join(letters) == piece and len(letters) in (1, len(symbols_of(word)))
        if not (letters and all(map(is_letter, letters)) and (is_plain or piece[0] == "(")):
            raise InputError(
                f"cannot read the guess {piece!r}. Give the letters in order, like eatn or "
                "e a t n, with any whole word in parentheses."
            )
        guesses.append("".join(letters))
    if not guesses:
        raise InputError(f"there is no letter in the guesses {typed!r}.")
    return guesses
