"""`speller`: a guesser who knows how a language is spelled, and never sees the list.

Its model is an automaton, which gives each letter's chance after the letters before it. A state is
a context: the last few symbols, if the words hold them often enough. Its chances are interpolated
with the shorter context's by Kneser and Ney's method.
"""

from __future__ import annotations

from functools import cache, cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from equilibrium.game.board import Board, Index, count_of
from equilibrium.game.evaluation import Evaluation
from equilibrium.guessers.guesser import Guesser, Match, Move, Plan, Scenario, Turn
from equilibrium.support.arrays import Bools, Floats, Ints
from equilibrium.support.errors import InputError, log, option
from equilibrium.support.files import cache_folder
from equilibrium.support.limits import Budget
from equilibrium.support.results import percentage
from equilibrium.words.letters import (
    BLANK,
    MAX_LETTERS,
    canonical,
    is_mark,
    lengths_of,
    letter_uses,
    letters_of,
    scripts_of,
    symbols_of,
    without_marks,
)
from equilibrium.words.loading import english
from equilibrium.words.wordlist import WordList

KNOWN_SHARE = 0.1  # the chance that a word is one of the vocabulary's own
FEWEST_CACHED = 5000  # the model of a smaller vocabulary is not worth a file
MOST_MODELS = 4  # vocabularies that are kept, in memory and in files

EDGE = 0  # the symbol before and after a word
OTHER = 1  # the symbol for every letter that the vocabulary lacks
HIDDEN = -1


class Speller(Guesser):
    """It plays its likeliest letter. Once it has none left, the list's other letters follow."""

    uses_weights = False
    knows_list = False

    def plan(self, match: Match) -> Plan:
        from equilibrium.guessers.function import unfold_boards

        guess = _Guesses(match.scenario)
        cutoff = match.budget.deadline
        strategy = unfold_boards(match.scenario.game, lambda board, _: {guess(board): 1.0}, cutoff)
        return Plan(strategy, cutoff.status)

    def evaluate(self, match: Match) -> Evaluation:
        """Each board is thought about once. If time runs out, letters go by their frequency."""
        guess = _Guesses(match.scenario)
        cutoff = match.budget.deadline
        misses = []
        chosen = cache(guess)
        task = f"Length {match.scenario.length}: spelling"
        for done, word in enumerate(match.chooser.words):
            match.budget.report(task, f"word {done:,}", done / len(match.chooser.words))
            guessed: list[str] = []
            while not (board := Board.of(word, guessed, match.scenario.words.rules)).is_solved:
                if cutoff.passed:
                    guessed += guess.in_a_hurry(board, word)
                else:
                    guessed.append(chosen(board))
            misses.append(len(board.missed))
        return Evaluation.certain(match.chooser, np.array(misses), cutoff.status)

    def move(self, turn: Turn, budget: Budget) -> Move:
        guess = _Guesses(turn.scenario)
        chances = guess.vocabulary.hit_chances(turn.board)
        letter = next(iter(chances), None) or guess(turn.board)
        chance = percentage(chances.get(letter, 0))
        note = f"By spelling alone its chance of a hit is about {chance}."
        return Move({letter: 1.0} if letter else {}, note=note)


@lru_cache(1)  # so that it warns once
def _english_for(words: WordList) -> WordList:
    """A list of rare words may be English without seeming so."""
    remedy = f"Give it a {option('vocabulary')} of the list's language."
    if not words.is_english:
        if words.spelling.code or next(iter(scripts_of(letter_uses(words.words)))) != "LATIN":
            raise InputError(f"speller knows only English. {remedy}")
        log.warning(f"speller knows only English, which {words.name} does not seem to be. {remedy}")
    return english()


class _Guesses:
    """The speller's letter for any board of one scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.vocabulary = learn(scenario.vocabulary or _english_for(scenario.words))

    @cached_property
    def _keyboard(self) -> list[str]:
        """Every letter that it could play, commonest first."""
        own = sorted(letter_uses(self._scenario.words.only(self._scenario.length).words))
        return list(dict.fromkeys([*self.vocabulary.by_frequency, *own]))

    def __call__(self, board: Board) -> str:
        """The next letter; or nothing, if every letter that it knows of has been played."""
        best = next(iter(self.vocabulary.hit_chances(board)), "")
        return best or next((one for one in self._keyboard if one not in board.guessed), "")

    def in_a_hurry(self, board: Board, word: str) -> list[str]:
        """The rest of a game, by frequency alone."""
        pairs = zip(letters_of(word), board.places, strict=True)
        last = max(self._keyboard.index(letter) for letter, cell in pairs if letter != cell)
        guessed = board.guessed
        return [letter for letter in self._keyboard[: last + 1] if letter not in guessed]


class Vocabulary:
    """Some words, and a model of how they are spelled."""

    def __init__(self, words: WordList) -> None:
        text = without_marks(canonical(" ".join(words.words)), gap=" ")
        uses = letter_uses(words.words)
        self.by_frequency = [letter for letter, _ in uses.most_common(MAX_LETTERS)]
        self.alphabet = sorted(self.by_frequency)
        self._numbers = {letter: number for number, letter in enumerate(self.alphabet, OTHER + 1)}
        self._words = list(dict.fromkeys(text.split()))
        self._lengths = np.fromiter(lengths_of(self._words), np.int64)
        self._index = cache(self._new_index)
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
        return {letters[n]: min(1.0, 1 - float(misses[n])) for n in misses.argsort(kind="stable")}

    def _chances(
        self, cells: tuple[str, ...], guessed: frozenset[str], letters: list[str]
    ) -> Floats:
        """The model's, read from both ends, mixed with those of the known words that fit."""
        symbols = [HIDDEN if cell == BLANK else self._numbers.get(cell, OTHER) for cell in cells]
        allowed = np.array([self._numbers[letter] for letter in letters], np.int32)
        ahead, first = hit_chances(self._forwards, symbols, allowed)
        behind, second = hit_chances(self._backwards, symbols[::-1], allowed)
        by_model: Floats = (ahead + behind) / 2
        index = self._index(len(cells))
        fits = index.spelled_like(cells, guessed)
        if not count_of(fits):
            return by_model

        known = dict(zip(index.alphabet, index.blank_chances(fits, cells), strict=True))
        by_known_words = np.array([known.get(letter, 0) for letter in letters])
        # By Bayes' rule: how likely this board is from a new word, and from a known one.
        if_new = (1 - KNOWN_SHARE) * (first + second) / 2
        if_known = KNOWN_SHARE * count_of(fits) / len(self._words)
        share = if_known / (if_known + if_new)
        return np.asarray((1 - share) * by_model + share * by_known_words)

    def _new_index(self, length: int) -> Index:
        words = [self._words[n] for n in np.flatnonzero(self._lengths == length).tolist()]
        return Index(words, np.ones(len(words)), np.ones(length, bool))

    def _models(self) -> tuple[Automaton, Automaton]:
        """The model of the words read forwards, and of them read backwards."""
        from joblib import Memory

        numbers = self._numbers | {" ": EDGE}
        spelled = symbols_of(f" {' '.join(self._words)} ")
        text = np.fromiter((numbers.get(one, OTHER) for one in spelled), np.int64, len(spelled))
        symbols = len(self.alphabet) + 2  # with EDGE and OTHER
        folder = cache_folder() / "spellers" if len(self._words) >= FEWEST_CACHED else None
        memory = Memory(folder, verbose=0)
        forwards, backwards = (memory.cache(train)(one, symbols) for one in (text, text[::-1]))
        memory.reduce_size(items_limit=2 * MOST_MODELS)
        return forwards, backwards


learn = lru_cache(MOST_MODELS)(Vocabulary)


LONGEST_CONTEXT = 8
MOST_CELLS = 14_000_000  # states times symbols
DISCOUNTS = np.array([0.0, 0.85, 1.35, 1.75], np.float32)  # of a count of 0, 1, 2, or more
WIDTH = 400  # spellings kept where a blank follows,
WIDER = 3  # and how many times more where a letter follows, which will rule most of them out

# A spelling too faint to keep is kept by lot, and then stands for the others. The lots are fixed.
_LOTS = np.random.default_rng(0).random(1 << 19, np.float32)


class Automaton(NamedTuple):
    """State 0 is the empty context, and state 1 the start of a word."""

    chances: Floats  # [state, symbol]
    after: Ints  # [state, symbol]: the next state


def train(text: Ints, symbols: int) -> Automaton:
    """Build the automaton, one length of context at a time, from the empty one up.

    `text` is the words' symbols, with EDGE before the first and after each.
    """
    places = np.arange(len(text) - 1)  # where the contexts of the present length end
    contexts = np.zeros(len(places), np.int64)  # which of those contexts ends at each place
    shorter = np.zeros(1, np.int64)  # for each context, the one without its first symbol
    chances = [np.full((1, symbols), 1 / symbols, np.float32)]
    after = [np.zeros((1, symbols), np.int32)]
    states_so_far = 0
    for length in range(LONGEST_CONTEXT + 1):
        size = len(shorter) * symbols  # of a table by context and symbol
        states_so_far += len(shorter)
        with_next = contexts * symbols + text[places + 1]
        previous = text[places - length]
        with_previous = contexts * symbols + previous

        # Choose the contexts that are worth a state with one more symbol on their left.
        can_grow = text[places - length + 1] != EDGE if length else np.ones(len(places), bool)
        uses = np.bincount(with_previous[can_grow], minlength=size)
        room = (MOST_CELLS // symbols - states_so_far) // 2 if length < LONGEST_CONTEXT else 0
        kept = _commonest(uses, room, fewest=2 if length else 1)
        grows = can_grow & kept[with_previous]

        # Count the symbol after each context. What a longer context explains counts only once for
        # that context, however often the words hold it: these are Kneser and Ney's counts.
        explained = np.unique(with_next[grows] * symbols + previous[grows]) // symbols
        counts = np.bincount(np.concatenate([explained, with_next[~grows]]), minlength=size)
        chances.append(_smoothed(counts.reshape(-1, symbols), chances[-1][shorter]))

        # A symbol leads to a longer context if there is one, and else where the shorter one's does.
        longer = np.full(len(text), -1)  # the longer context that ends at each place
        longer[places[grows]] = (np.cumsum(kept) - 1)[with_previous[grows]]
        steps = after[-1][shorter]
        leads_on = longer[places + 1] >= 0
        steps.ravel()[with_next[leads_on]] = states_so_far + longer[places[leads_on] + 1]
        after.append(steps)

        places = places[grows]
        contexts = longer[places]
        shorter = np.flatnonzero(kept) // symbols
    return Automaton(np.concatenate(chances[1:]), np.concatenate(after[1:]))


def _commonest(uses: Ints, room: int, fewest: int) -> Bools:
    """Which contexts to keep: those used at least `fewest` times, but no more than `room`."""
    if room < len(uses):
        fewest = max(fewest, np.sort(uses)[-room - 1] + 1)
    return np.asarray(uses >= fewest)


def _smoothed(counts: Ints, fallback: Floats) -> Floats:
    """Take a discount off each count, and share what that frees by the shorter context."""
    discounts = DISCOUNTS[np.minimum(counts, len(DISCOUNTS) - 1)]
    freed = discounts.sum(axis=1, keepdims=True)
    weights = counts.astype(np.float32) - discounts + freed * fallback
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def hit_chances(model: Automaton, cells: list[int], allowed: Ints) -> tuple[Floats, float]:
    """Each allowed symbol's chance to be in some HIDDEN cell, and the chance of such a word."""
    # Each spelling so far has a state, a weight, and a bit for each letter that it put in a blank.
    states = np.ones(1, np.int32)
    weights = np.ones(1, np.float32)
    holds = np.zeros(1, np.uint64)
    total = 1.0
    bits = np.uint64(1) << np.arange(len(allowed), dtype=np.uint64)
    chances = model.chances.ravel()
    after = model.after.ravel()
    symbols = model.chances.shape[1]
    for cell, following in zip([*cells, EDGE], [*cells[1:], EDGE, EDGE], strict=True):
        if cell == HIDDEN:
            grown = (model.chances.take(states, axis=0)[:, allowed] * weights[:, None]).ravel()
            width = WIDTH if following == HIDDEN else WIDER * WIDTH
            # A spelling below this weight is kept only by lot, and is then raised to it.
            faint = grown.sum() / width if len(grown) > width else 0
            kept = np.flatnonzero(grown >= faint * _LOTS[: len(grown)])
            parent, letter = np.divmod(kept, len(allowed))
            weights = np.maximum(grown[kept], faint)
            holds = holds[parent] | bits[letter]
            states = after.take(states[parent] * symbols + allowed[letter])
        else:
            steps = states * symbols + cell
            states = after.take(steps)
            weights = weights * chances.take(steps)
        scale = weights.sum()
        weights = weights / scale
        total = total * float(scale)
    held = np.unpackbits(holds.view(np.uint8).reshape(-1, 8), 1, len(allowed), "little")
    return weights @ held, total
