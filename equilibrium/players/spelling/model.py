"""Each letter's chance after the letters before it, as an automaton.

A state is a context: the last few symbols, if the words hold them often enough. Its chances are
interpolated with the shorter context's by Kneser and Ney's method.
"""

from typing import NamedTuple

import numpy as np

from equilibrium.support.arrays import Bools, Floats, Ints

EDGE = 0  # the symbol before and after a word
LONGEST_CONTEXT = 8
MOST_CELLS = 14_000_000  # states times symbols
DISCOUNTS = np.array([0.0, 0.85, 1.35, 1.75], np.float32)  # of a count of 0, 1, 2, or more


class Automaton(NamedTuple):
    """State 0 is the empty context, and state 1 the start of a word."""

    chances: Floats  # [state, symbol]
    after: Ints  # [state, symbol]: the next state


def train(text: Ints, symbols: int) -> Automaton:
    """`text` is the words' symbols, with EDGE before the first and after each."""
    places = np.arange(len(text) - 1)  # where the contexts of the present length end
    states = np.zeros(len(places), np.int64)  # and their numbers among those contexts
    shorter = np.zeros(1, np.int64)  # for each context, the one without its first symbol
    chances = [np.full((1, symbols), 1 / symbols, np.float32)]
    after = [np.zeros((1, symbols), np.int32)]
    total = 0
    for length in range(LONGEST_CONTEXT + 1):
        count = len(shorter)
        total = total + len(shorter)
        cells = states * symbols + text[places + 1]
        longer = states * symbols + text[places - length]  # with one more symbol on the left
        can_grow = text[places - length + 1] != EDGE if length else np.ones(len(places), bool)
        uses = np.bincount(longer[can_grow], minlength=count * symbols)
        room = (MOST_CELLS // symbols - total) // 2 if length < LONGEST_CONTEXT else 0
        kept = _commonest(uses, room, fewest=2 if length else 1)
        grows = can_grow & kept[longer]

        # What a longer context explains counts once here, however often the words hold it.
        once = np.unique(cells[grows] * symbols + text[places[grows] - length]) // symbols
        counts = np.bincount(np.concatenate([once, cells[~grows]]), minlength=count * symbols)
        chances.append(_smoothed(counts.reshape(count, symbols), chances[-1][shorter]))

        reached = np.full(len(text), -1)
        reached[places[grows]] = (np.cumsum(kept) - 1)[longer[grows]]
        steps = after[-1][shorter]  # a step to no longer context goes where the shorter one's does
        leads = reached[places + 1] >= 0
        steps.ravel()[cells[leads]] = total + reached[places[leads] + 1]
        after.append(steps)
        places = places[grows]
        states = reached[places]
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
    weights = (
        counts.astype(np.float32) - discounts + discounts.sum(axis=1, keepdims=True) * fallback
    )
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
