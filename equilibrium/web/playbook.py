"""What the play page knows: each category's levels, and an equilibrium for each of its lengths."""

from pathlib import Path
from string import ascii_lowercase
from typing import Any

from equilibrium.game.game import Game
from equilibrium.nash.solve import solve
from equilibrium.play.setting import GOOD_GAP
from equilibrium.studies.fair.fair import fair
from equilibrium.studies.levels import categories_of, levels
from equilibrium.studies.lineup import Lengths, Lineup
from equilibrium.support.budget import Budget
from equilibrium.support.defaults import SMALL_LIST
from equilibrium.support.results import Fields
from equilibrium.words.letters import letter_uses
from equilibrium.words.wordlist import WordList

DIGITS = 5  # of a probability


def playbook(
    words: WordList, lengths: Lengths, misses: int | None, out: Path, seed: int, budget: Budget
) -> Fields:
    """`static/playbook.js` gives its fields. Only categories that people could know get levels."""
    wanted = Lineup(words, lengths, ["uniform"]).lengths() if lengths else list(words.counts)
    categories = {
        name: own for name, own in categories_of(words).items() if own.counts.keys() & wanted
    }
    is_rated = max(map(len, categories.values())) <= SMALL_LIST
    rated = levels(words, seed=seed, **budget.share(0.3).limits) if is_rated else None
    normalized = {entry.text: entry.word for entry in words.entries if entry.word}
    spellings = {word: text for text, word in reversed(normalized.items())}

    def category(name: str, own: WordList, time: Budget) -> Fields:
        entries = [one for one in rated.entries if one.category == name] if rated else []
        offered = rated.levels if rated and misses is None else ()
        weights = [] if own.weights is None else own.probabilities.tolist()
        return {
            "name": name,
            "levels": [vars(level) for level in offered if level.category == name],
            "bands": [(normalized[one.entry], one.band) for one in entries if one.band],
            "spellings": [(w, spellings[w]) for w in own.words if spellings.get(w, w) != w],
            "weights": list(zip(own.words, weights, strict=False)),
            "lengths": _games(own, [n for n in wanted if n in own.counts], misses, out, time),
        }

    return {
        "rules": words.rules.options,
        "rulesInWords": str(words.rules) if words.rules else "",
        "language": words.spelling.code,
        "alphabet": _keys(words),
        "categories": [
            category(*pair, time) for pair, time in budget.divide([*categories.items()])
        ],
    }


def _keys(words: WordList) -> list[str]:
    """A list in Latin letters gets all 26, so that the keyboard gives nothing away."""
    letters, latin = set(letter_uses(words.words)), set(ascii_lowercase)
    return sorted(letters | latin if 2 * len(letters & latin) > len(letters) else letters)


def _games(
    words: WordList, lengths: list[int], misses: int | None, out: Path, budget: Budget
) -> dict[int, Fields]:
    numbers = dict.fromkeys(lengths, (misses or 0, "given"))
    if misses is None:
        found = fair(words, lengths, "equilibrium", gap=1, out=out, **budget.share(0.7).limits)
        for row in found.results:
            numbers[row.length] = row.fair_misses, "too easy" if row.too_easy else str(row.status)
    games = {}
    for length, time in budget.divide(lengths[::-1]):
        number, fairness = numbers[length]
        solution = solve(Game(words, length), number, GOOD_GAP, out=out, **time.limits)
        strategy = _rounded(solution.document())
        games[length] = {"misses": number, "fairness": fairness, "strategy": strategy}
    return games


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_rounded, value))
    return float(f"{value:.{DIGITS}g}") if isinstance(value, float) else value
