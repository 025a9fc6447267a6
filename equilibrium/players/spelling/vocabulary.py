"""What `speller` learns from a vocabulary, kept in the user's cache, and its view of a board."""

import hashlib
import io
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.board_index import Index, count
from equilibrium.players.spelling import model
from equilibrium.players.spelling.beam import HIDDEN, hit_chances
from equilibrium.players.spelling.model import EDGE, Automaton
from equilibrium.support.arrays import Floats, Ints
from equilibrium.support.errors import InputError
from equilibrium.support.files import cache_folder, write_atomically
from equilibrium.words.letters import (
    BLANK,
    MAX_LETTERS,
    canonical,
    is_mark,
    lengths_of,
    letter_uses,
    marks_in,
    replaced,
    symbols_of,
)
from equilibrium.words.wordlist import WordList

KNOWN_SHARE = 0.1  # the chance that a word is one of the vocabulary's own
FEWEST_CACHED = 5000  # the model of a smaller vocabulary is not worth a file
MOST_MODELS = 4  # that the cache keeps
OTHER = 1  # the symbol for every letter that the vocabulary lacks

_learned: "WeakKeyDictionary[WordList, Vocabulary]" = WeakKeyDictionary()


def learn(words: WordList) -> "Vocabulary":
    if words not in _learned:
        _learned[words] = Vocabulary(words.words)
    return _learned[words]


class Vocabulary:
    def __init__(self, entries: tuple[str, ...]) -> None:
        text = canonical(" ".join(entries))
        self._text = text = replaced(text, dict.fromkeys(marks_in(text.replace(" ", "")), " "))
        self.by_frequency = list(
            dict(letter_uses([text.replace(" ", "")]).most_common(MAX_LETTERS))
        )
        self.alphabet = sorted(self.by_frequency)
        self._numbers = {letter: number for number, letter in enumerate(self.alphabet, OTHER + 1)}
        self._words = list(dict.fromkeys(text.split()))
        self._lengths = np.fromiter(lengths_of(self._words), np.int64)
        self._indexes: dict[int, Index] = {}
        self._forwards, self._backwards = self._models()

    def hit_chances(self, board: Board) -> dict[str, float]:
        """Each open letter's chance to hit, likeliest first. A phrase's words are taken apart."""
        guessed = board.guessed
        letters = [letter for letter in self.alphabet if letter not in guessed]
        misses = np.ones(len(letters))
        for is_gap, run in groupby(board.cells, is_mark):
            cells = tuple(run)
            if letters and not is_gap and BLANK in cells:
                misses *= 1 - self._chances(cells, guessed, letters)
        return {
            letters[n]: min(1.0, 1 - float(misses[n])) for n in np.argsort(misses, kind="stable")
        }

    def _chances(
        self, cells: tuple[str, ...], guessed: frozenset[str], letters: list[str]
    ) -> Floats:
        """The model's, read from both ends, mixed with those of the known words that fit."""
        symbols = [HIDDEN if cell == BLANK else self._numbers.get(cell, OTHER) for cell in cells]
        allowed = np.array([self._numbers[letter] for letter in letters], np.int32)
        ahead, first = hit_chances(self._forwards, symbols, allowed)
        behind, second = hit_chances(self._backwards, symbols[::-1], allowed)
        chances = (ahead + behind) / 2
        new = (1 - KNOWN_SHARE) * (first + second) / 2
        index = self._index(len(cells))
        if fitting := count(fits := index.spelled_like(cells, guessed)):
            known = dict(zip(index.alphabet, index.blank_chances(fits, cells), strict=True))
            share = 1 / (1 + new * len(self._words) / (KNOWN_SHARE * fitting))
            chances = (1 - share) * chances + share * np.array(
                [known.get(one, 0) for one in letters]
            )
        return np.asarray(chances)

    def _index(self, length: int) -> Index:
        if length not in self._indexes:
            words = [self._words[n] for n in np.flatnonzero(self._lengths == length).tolist()]
            self._indexes[length] = Index(words, np.ones(len(words)), np.ones(length, bool))
        return self._indexes[length]

    def _models(self) -> tuple[Automaton, Automaton]:
        digest = hashlib.sha256(self._text.encode() + Path(model.__file__).read_bytes()).hexdigest()
        paths = [cache_folder() / "spellers" / f"{digest[:16]}-{part}.npy" for part in range(4)]
        with suppress(OSError, ValueError, EOFError):
            arrays = [np.asarray(np.load(path, mmap_mode="r")) for path in paths]
            return Automaton(*arrays[:2]), Automaton(*arrays[2:])
        numbers = self._numbers | {" ": EDGE}
        symbols = len(self.alphabet) + 2
        spelled = symbols_of(f" {' '.join(self._words)} ")
        text = np.fromiter((numbers.get(one, OTHER) for one in spelled), np.int64, len(spelled))
        forwards = model.train(text, symbols)
        backwards = model.train(text[::-1], symbols)
        if len(self._words) >= FEWEST_CACHED:
            with suppress(OSError, InputError):  # it only costs time
                _keep(dict(zip(paths, (*forwards, *backwards), strict=True)))
        return forwards, backwards


def _keep(arrays: dict[Path, Floats | Ints]) -> None:
    for path, array in arrays.items():
        np.save(stream := io.BytesIO(), array)
        write_atomically(path, stream.getvalue())
    newest_first = sorted(path.parent.glob("*.npy"), key=lambda file: -file.stat().st_mtime)
    for old in newest_first[MOST_MODELS * len(arrays) :]:
        old.unlink()
