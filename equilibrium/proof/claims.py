"""Finding the claims that prove a chooser's bound, by the checker's rules alone.

This is a search of its own, in plain Python, so no fault in the compiled one can reach a proof. It
first finds bounds, and then keeps only the claims that are used, each as weak as will serve.
"""

import heapq
from typing import Any, TypeAlias

from equilibrium.proof.checker import Chooser, Tick

Key: TypeAlias = tuple[int, int]  # a set of words, and the lives left

SMALLEST_FOR_SHORT_CUTS = 8  # words


class Prover:
    def __init__(self, chooser: Chooser, tick: Tick) -> None:
        self.chooser, self.known, self._tick = chooser, chooser.known, tick
        self._exact: set[Key] = set()
        self._names: dict[int, int] = {}  # for each set, some letters whose guesses leave it

    def prove(self, needed: int) -> list[list[Any]] | None:
        """Claims that the game costs that weight; None if it does not."""
        roots = [(words, self.chooser.goal.lives) for words in sorted(self.chooser.openings)]
        if self._raise(roots, 0, needed, 0) < needed:
            return None
        wanted: dict[Key, int] = {}
        self._lean_on([(key, 0) for key in roots], needed, wanted)
        queue, claims = [_order(key) for key in wanted], []
        heapq.heapify(queue)
        while queue:
            self._tick(len(self.known))
            words, lives = key = heapq.heappop(queue)[-1]
            claims.append([self._names[words], words.bit_length() - 1, lives, wanted[key], "split"])
            for used, bound in self._justify(words, lives, wanted[key]).items():
                if used not in wanted:
                    heapq.heappush(queue, _order(used))
                wanted[used] = max(bound, wanted.get(used, 0))
        return claims[::-1]

    def _is_open(self, key: Key) -> bool:
        """Each miss can rule out a word, so too few words cost nothing."""
        words, lives = key
        return lives > 0 and words.bit_count() > (lives if self.chooser.goal.misses else 1)

    def _raise(self, parts: list[Key], total: int, limit: int, letters: int, floor: int = 0) -> int:
        """Add the parts' bounds to the total, until it reaches the limit or all are exact.

        The last part is known to cost `floor` in any case.
        """
        known = self.known
        bounds = {key: known.get(key, 0) for key in parts if self._is_open(key)}
        if parts[-1] in bounds:
            bounds[parts[-1]] = max(floor, bounds[parts[-1]])
        total += sum(bounds.values())
        for key in sorted(bounds, key=lambda key: key[0].bit_count()):
            if total < limit and key not in self._exact:
                self._names.setdefault(key[0], letters)
                total += max(0, self._bound(*key, limit - total + bounds[key]) - bounds[key])
        return total

    def _bound(self, words: int, lives: int, limit: int) -> int:
        """The set's cost, or a bound on it that reaches the limit."""
        chooser, letters = self.chooser, self._names[words]
        self._tick(len(self.known))
        options, weight = chooser.options(words), chooser.weight(words)
        hits, fewer = [hit for hit, _ in options], chooser.goal.charge(lives)[1]
        least = floor = max(self.known.get((words, lives), 0), chooser.cover(weight, hits, lives))
        for index, (hit, letter) in enumerate(options if floor < limit else ()):
            best, others = min(limit, least) if index else limit, hits[:index] + hits[index + 1 :]
            cost, later = chooser.on_a_miss(words, lives, weight, hit, others)
            if index and cost + later < best and self._may_pass(words, fewer):
                self._bound(words, fewer, best + hit)
                cost, later = chooser.on_a_miss(words, lives, weight, hit, others)
            if cost + later < best:
                holders = words & chooser.holders[letter]
                parts = [
                    *((p, lives) for p in chooser.parts(holders, letter)),
                    (words ^ holders, fewer),
                ]
                cost, later = self._raise(parts, cost, best, letters | 1 << letter, later), 0
            least = min(least, cost + later) if index else cost + later
            if least <= floor:
                break
        self.known[words, lives] = least = max(least, floor)
        if least < limit:
            self._exact.add((words, lives))
        return least

    def _may_pass(self, words: int, fewer: int) -> bool:
        is_worth_it = (
            words.bit_count() >= SMALLEST_FOR_SHORT_CUTS and (words, fewer) not in self._exact
        )
        return bool(self.chooser.goal.misses) and is_worth_it and self._is_open((words, fewer))

    def _justify(self, words: int, lives: int, bound: int) -> dict[Key, int]:
        """The claims that this one rests on."""
        chooser, wanted = self.chooser, dict[Key, int]()
        options, weight = chooser.options(words), chooser.weight(words)
        hits, (charge, fewer) = [hit for hit, _ in options], chooser.goal.charge(lives)
        passed = self.known.get((words, fewer), 0) if chooser.goal.misses else 0
        for index, (hit, letter) in enumerate(
            options if chooser.cover(weight, hits, lives) < bound else ()
        ):
            covered = chooser.cover(weight - hit, hits[:index] + hits[index + 1 :], fewer)
            if (short := bound - charge * (weight - hit) - covered) > 0:
                holders = words & chooser.holders[letter]
                miss = (words ^ holders, fewer), covered
                if passed - hit >= min(bound, self.known.get(miss[0], 0)):
                    miss = (words, fewer), covered + hit
                parts = [((part, lives), 0) for part in chooser.parts(holders, letter)]
                self._lean_on([*parts, miss], short, wanted)
        return wanted

    def _lean_on(self, parts: list[tuple[Key, int]], short: int, wanted: dict[Key, int]) -> None:
        """Make up a shortfall from as few parts as can, each beyond what it gives for nothing."""
        gains = [(self.known.get(key, 0) - free, key, free) for key, free in parts]
        for gain, key, free in sorted(gains, reverse=True):
            if short > 0 and gain > 0:
                wanted[key] = max(wanted.get(key, 0), free + min(gain, short))
                short -= gain


def _order(key: Key) -> tuple[int, int, Key]:
    """A claim comes before all that it rests on."""
    return -key[0].bit_count(), -key[1], key
