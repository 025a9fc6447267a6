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

HIDDEN = -1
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
    weights = (
        counts.astype(np.float32) - discounts + discounts.sum(axis=1, keepdims=True) * fallback
    )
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
