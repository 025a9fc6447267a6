"""The guesser's side of a strategy file, replayed in plain Python from the file's own JSON.

This module imports nothing from the project, so it shares no code with any solver.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any

OVERHEAD = 60  # a set of words takes as much memory as this many more words would

Word = tuple[str, ...]  # its letters
Candidates = tuple[Word, ...]


def word_costs(
    document: dict[str, Any], spellings: dict[str, Word], spend: Callable[[int], None]
) -> dict[str, float]:
    """Each word's expected misses, or its chance to beat the guesser.

    `spellings` gives each word's symbols: its letters and its marks. `spend` hears of each
    change in the number of words held, and may raise an error to stop it.
    """
    boards: dict[str, dict[Word, str]] = defaultdict(dict)
    for word, symbols in spellings.items():
        layout, hidden = _start(symbols, **document.get("rules", {}))
        boards[layout][hidden] = word

    costs = dict.fromkeys(spellings, 0.0)
    for layout, words in boards.items():
        ends = _follow(document["positions"], document["roots"].get(layout), tuple(words), spend)
        for candidates, chances in ends.items():
            spend(0)
            for letters, further in _greedy_misses(candidates).items():
                for missed, chance in chances.items():
                    costs[words[letters]] += chance * _cost(
                        missed + further, **document["objective"]
                    )
    return costs


def _start(
    symbols: Word, reveal: Sequence[int | str] = (), reveal_repeats: bool = False, free: Word = ()
) -> tuple[str, Word]:
    """The first board, and the word's letters with `_` for each that it shows."""
    places = [n for n, symbol in enumerate(symbols) if unicodedata.category(symbol[0])[0] in "LM"]
    shown = {
        places[-1 if n == "last" else int(n) - 1]
        for n in reveal
        if n == "last" or int(n) <= len(places)
    }
    everywhere = {*free, *(symbols[n] for n in shown if reveal_repeats)}
    hidden = {n for n in places if n not in shown and symbols[n] not in everywhere}
    layout = "".join("_" if n in hidden else symbol for n, symbol in enumerate(symbols))
    return layout, tuple(symbols[n] if n in hidden else "_" for n in places)


def _cost(missed: int, misses: int | None = None, cap: int | None = None) -> int:
    return int(missed >= misses) if misses else min(missed, cap or missed)


def _split(candidates: Candidates, letter: str) -> dict[str, Candidates]:
    parts, miss = defaultdict(list), "_" * len(candidates[0])
    for word in candidates:
        pattern = "".join(own if own == letter else "_" for own in word) if letter in word else miss
        parts[pattern].append(word)
    return {pattern: tuple(part) for pattern, part in parts.items()}


def _follow(
    positions: list[Any], root: int | None, words: Candidates, spend: Callable[[int], None]
) -> dict[Candidates, Counter[int]]:
    """The sets at which the graph ends, each with the chance of each number of misses so far."""
    arrivals: dict[int | None, dict[Candidates, Any]] = defaultdict(lambda: defaultdict(Counter))
    arrivals[root][words][0] = 1.0
    for node, moves in enumerate(positions):  # a move only ever leads to a later position
        total = sum(odds for _, odds, _ in moves)  # so that no game is lost to rounding
        for candidates, chances in arrivals.pop(node, {}).items():
            spend(-len(candidates) - OVERHEAD)
            for letter, odds, leads in moves:
                for pattern, part in _split(candidates, letter).items():
                    onward = arrivals[leads.get(pattern) if len(part) > 1 else None][part]
                    spend(0 if onward else len(part) + OVERHEAD)
                    for missed, chance in chances.items():
                        onward[missed + (letter not in part[0])] += chance * odds / total
    return arrivals[None]


def _greedy_misses(candidates: Candidates) -> dict[Word, int]:
    """Play the letter that most candidates hold, among those that tell some of them apart."""
    if len(candidates) == 1:
        return {candidates[0]: 0}
    holders = Counter(letter for word in candidates for letter in set(word) - {"_"})
    letters = sorted(holders, key=lambda letter: (-holders[letter], letter))
    letter, parts = next(
        (one, parts) for one in letters if len(parts := _split(candidates, one)) > 1
    )
    return {
        word: misses + (letter not in word)
        for part in parts.values()
        for word, misses in _greedy_misses(part).items()
    }
