"""The spellings that fit a word's blanks, by a beam of weighted guesses at them."""

import numpy as np

from equilibrium.people.ngrams import EDGE, Automaton
from equilibrium.support.arrays import Floats, Ints

HIDDEN = -1
WIDTH = 400  # spellings kept where a blank follows,
WIDER = 3  # and how many times more where a letter follows, which will rule most of them out

# A spelling too faint to keep is kept by lot, and then stands for the others. The lots are fixed.
_LOTS = np.random.default_rng(0).random(1 << 19, np.float32)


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
