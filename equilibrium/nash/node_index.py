"""Which node stands for each set of words: a hash table that takes whole arrays of keys."""

import numpy as np

from equilibrium.native.jit import kernel
from equilibrium.strategy.strategy import NO_NODE
from equilibrium.support.arrays import Bools, Ints


class NodeIndex:
    """A key that has been met but was given no node keeps NO_NODE, and is not fresh again."""

    def __init__(self) -> None:
        self._fill(np.empty((0, 2), np.int64), np.empty(0, np.int64), 0)

    def find(self, keys: Ints) -> tuple[Ints, Ints]:
        """Each key's slot in `nodes`, and which of the keys are met for the first time."""
        if 2 * (self._count + len(keys)) > len(self.nodes):
            self._fill(self._keys[self._used], self.nodes[self._used], len(keys))
        slots, fresh = np.empty(len(keys), np.int64), np.empty(len(keys), bool)
        _find(self._keys, self._used, keys, slots, fresh)
        self._count += int(fresh.sum())
        return slots, np.flatnonzero(fresh)

    def renumber(self, numbers: Ints) -> None:
        """Forget the keys of the nodes whose new number is NO_NODE, and of those that had none."""
        slots = np.flatnonzero(self.nodes != NO_NODE)
        slots = slots[numbers[self.nodes[slots]] != NO_NODE]
        self._fill(self._keys.take(slots, axis=0), numbers[self.nodes[slots]], 0)

    def _fill(self, keys: Ints, nodes: Ints, more: int) -> None:
        size = 1 << (3 * (len(keys) + more) + 1).bit_length()
        self._keys, self._used = np.empty((size, 2), np.int64), np.zeros(size, bool)
        self.nodes: Ints = np.full(size, NO_NODE)
        self._count = 0
        self.nodes[self.find(keys)[0]] = nodes


@kernel
def _find(table: Ints, used: Bools, keys: Ints, slots: Ints, fresh: Bools) -> None:
    """Fill `slots` and `fresh`, and put new keys in the table. Its size is a power of two."""
    for index in range(len(keys)):
        key, check = keys[index, 0], keys[index, 1]
        slot = (key ^ check) & len(used) - 1
        while used[slot] and (table[slot, 0] != key or table[slot, 1] != check):
            slot = slot + 1 & len(used) - 1
        slots[index], fresh[index] = slot, not used[slot]
        table[slot, 0], table[slot, 1], used[slot] = key, check, True
