"""Sharing a time limit among the lengths of a list."""

from collections.abc import Collection, Iterable, Iterator

from equilibrium.support.errors import log, option
from equilibrium.support.limits import Budget
from equilibrium.words.wordlist import WordList

# Every length costs a pass over its words, even with no time to search. This many words are still
# played once the limit has passed. That takes about a second, and covers either bundled list.
WORDS_AFTER_LIMIT = 40_000


class Timetable:
    """Iterating gives each length in turn, with its share of the time.

    Long words go first, since they finish soonest and leave their time to the others. Once the
    limit has passed, the short words go first, and a length that is too large is left out.

    `seconds_a_word` is what a word costs even with no time, which is set aside for the lengths
    still to come. The `required` lengths are never left out.
    """

    def __init__(
        self,
        words: WordList,
        lengths: Iterable[int],
        budget: Budget,
        seconds_a_word: float = 0.0,
        required: Collection[int] = (),
    ) -> None:
        self._counts = words.counts
        self._lengths = sorted(lengths)
        self._budget = budget
        self._seconds_a_word = seconds_a_word
        self._required = required
        self.unplayed: tuple[int, ...] = ()  # the lengths that were left out

    def __iter__(self) -> Iterator[tuple[int, Budget]]:
        waiting = list(self._lengths)
        while waiting and not self._budget.deadline.whole.passed:
            set_aside = self._seconds_a_word * sum(self._counts[length] for length in waiting)
            share = self._budget.reserving(set_aside).share(1 / len(waiting))
            yield waiting.pop(), share

        late = self._affordable(waiting)
        self.unplayed = tuple(length for length in waiting if length not in late)
        if self.unplayed:
            log.warning(
                "Time ran out before the words of %s letters were played. Give a longer %s, or "
                "fewer lengths.",
                ", ".join(map(str, self.unplayed)),
                option("time_limit"),
            )
        for length in late:
            yield length, self._budget

    def _affordable(self, waiting: list[int]) -> list[int]:
        """Those of the waiting lengths that are played although the limit has passed."""
        allowance = WORDS_AFTER_LIMIT
        chosen = []
        for length in waiting:
            if self._counts[length] <= allowance or length in self._required:
                chosen.append(length)
                allowance -= self._counts[length]
        if not chosen and waiting == self._lengths:  # a result needs at least one row
            return waiting[:1]
        return chosen
