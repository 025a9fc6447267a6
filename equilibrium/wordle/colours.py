"""Wordle's reply to one guess, as a string of colours: `g` green, `y` yellow and `b` grey."""

from collections import Counter
from collections.abc import Sequence

from equilibrium.support.errors import InputError
from equilibrium.words.letters import is_word_or_phrase, letters_of, symbols_of

GREEN, YELLOW, GREY = "gyb"
_TYPED = {
    **dict.fromkeys("g2🟩🟧💚", GREEN),
    **dict.fromkeys("y1🟨🟦💛", YELLOW),
    **dict.fromkeys("bxwn0-._⬛⬜🖤🤍", GREY),
}


def tiles_of(word: str) -> Sequence[str]:
    """The letters; or for a number or an equation, every symbol."""
    return letters_of(word) if is_word_or_phrase(word) else symbols_of(word)


def reply(guess: str, secret: str) -> str:
    """Give Wordle's colours for a guess.

    Greens come first. Each letter of the secret that is left turns one letter of the guess yellow.

    Parameters
    ----------
    guess, secret : str
        Two words of the same length, in either case.

    Returns
    -------
    str
        For each letter, `g` for green, `y` for yellow or `b` for grey.

    Examples
    --------
    >>> eq.wordle.reply("bobby", secret="abbey")
    'ybgbg'
    """
    guessed_tiles = tiles_of(guess.lower())
    hidden_tiles = tiles_of(secret.lower())
    if len(guessed_tiles) != len(hidden_tiles):
        raise InputError(f"{guess!r} and {secret!r} are not of the same length.")
    pairs = list(zip(guessed_tiles, hidden_tiles, strict=True))
    unmatched = Counter(hidden for guessed, hidden in pairs if guessed != hidden)
    colours = ""
    for guessed, hidden in pairs:
        if guessed == hidden:
            colours += GREEN
        elif unmatched[guessed]:
            colours += YELLOW
            unmatched[guessed] -= 1
        else:
            colours += GREY
    return colours


def parse_colours(text: str, length: int) -> str:
    symbols = [symbol for symbol in text.lower() if symbol not in " ,\ufe0f"]
    if len(symbols) != length or not set(symbols) <= set(_TYPED):
        raise InputError(
            f"Cannot read the reply {text!r}. Give {length} colours: g, 2 or 🟩 for green; "
            "y, 1 or 🟨 for yellow; b, x, 0 or ⬛ for grey."
        )
    return "".join(_TYPED[symbol] for symbol in symbols)


def impossibility(guess: str, colours: str) -> str | None:
    """Why no word at all could give this reply, if that is so."""
    tiles = list(zip(tiles_of(guess), colours, strict=True))
    for place, (letter, colour) in enumerate(tiles):
        if colour != YELLOW:
            continue
        if (letter, GREY) in tiles[:place]:
            return f"a yellow {letter} cannot come after a grey {letter}"
        room = sum(other != letter and shade != GREEN for other, shade in tiles)
        if room < tiles.count((letter, YELLOW)):
            return f"there is no other place for the yellow {letter}"
    return None
