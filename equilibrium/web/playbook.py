"""What the play page knows: each category's levels, and an equilibrium for each of its lengths."""

from collections.abc import Iterable
from pathlib import Path
from string import ascii_lowercase

import numpy as np

from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.nash.checkpoints import SavedWork
from equilibrium.nash.solve import solve
from equilibrium.play.setting import GOOD_GAP
from equilibrium.strategy.claim import Claim
from equilibrium.strategy.strategy import Strategy
from equilibrium.studies.fair.estimates import family_size
from equilibrium.studies.fair.fair import fair
from equilibrium.studies.levels import categories_of, levels
from equilibrium.studies.timetable import Timetable
from equilibrium.studies.tournament import Lengths, Tournament
from equilibrium.support.budget import Budget
from equilibrium.support.defaults import SMALL_GAME, SMALL_LIST
from equilibrium.support.results import Fields
from equilibrium.words.letters import letter_uses
from equilibrium.words.wordlist import WordList

DIGITS = 5  # of a probability

# How the time is divided. Each share is of what is left when its step begins.
LEVELS_SHARE = 0.3  # simulating ordinary players
NUMBERS_SHARE = 0.7  # of a category's time: its fair numbers. The rest is for their strategies
USEFUL_SECONDS = 1.0  # the least for a category. It is better to solve some than to begin them all

# What it takes to put an unsolved game on the page.
SECONDS_A_GAME = 1e-3
SECONDS_A_WORD = 1.6e-5


def playbook(
    words: WordList, lengths: Lengths, misses: int | None, out: Path, seed: int, budget: Budget
) -> Fields:
    """Everything that the page's script needs. `static/playbook.js` describes the fields.

    There are levels for ordinary players only if every category is small enough to be known.
    """
    wanted = Tournament.of(words, lengths).lengths() if lengths else list(words.counts)
    categories = {
        name: own for name, own in categories_of(words).items() if own.counts.keys() & wanted
    }
    is_rated = max(map(len, categories.values())) <= SMALL_LIST
    solving = _less_finishing(budget, categories.values())
    rated = levels(words, seed=seed, **solving.share(LEVELS_SHARE).limits) if is_rated else None
    normalized = {entry.text: entry.word for entry in words.entries if entry.word}
    spellings = {word: text for text, word in reversed(normalized.items())}

    fields: dict[str, Fields] = {}
    for done, (name, own) in enumerate(categories.items()):
        equal_share = solving.deadline.remaining / (len(categories) - done)
        time = solving.share(most=max(equal_share, USEFUL_SECONDS))
        weights = [] if own.weights is None else own.probabilities.tolist()
        fields[name] = {
            "name": name,
            "levels": [],
            "bands": [],
            "spellings": [(w, spellings[w]) for w in own.words if spellings.get(w, w) != w],
            "weights": list(zip(own.words, weights, strict=False)),
            "lengths": _games(own, [n for n in wanted if n in own.counts], misses, out, time),
        }
    for level in rated.levels if rated and misses is None else ():
        if level.category in fields:
            fields[level.category]["levels"].append(vars(level))
    for entry in rated.entries if rated else ():
        if entry.band and entry.category in fields:
            fields[entry.category]["bands"].append((normalized[entry.entry], entry.band))

    return {
        "rules": words.rules.options,
        "rulesInWords": str(words.rules) if words.rules else "",
        "language": words.spelling.code,
        "alphabet": _keys(words),
        "categories": list(fields.values()),
    }


def _less_finishing(budget: Budget, categories: Iterable[WordList]) -> Budget:
    """The time for solving, less what it takes to put even unsolved games on the page."""
    needed = sum(SECONDS_A_GAME * len(own.counts) + SECONDS_A_WORD * len(own) for own in categories)
    return budget.reserving(needed)


def _keys(words: WordList) -> list[str]:
    """A list in Latin letters gets all 26, so that the keyboard gives nothing away."""
    letters = set(letter_uses(words.words))
    latin = set(ascii_lowercase)
    return sorted(letters | latin if 2 * len(letters & latin) > len(letters) else letters)


def _games(
    words: WordList, lengths: list[int], misses: int | None, out: Path, budget: Budget
) -> dict[int, Fields]:
    """Small games are solved again sooner than their work is read, so it is not saved."""
    folder = out if max(words.counts.values()) > SMALL_GAME else None
    numbers = dict.fromkeys(lengths, (misses, "given" if misses else "estimated"))
    if misses is None and not budget.deadline.passed:
        found = fair(
            words, lengths, "equilibrium", gap=1, out=folder, **budget.share(NUMBERS_SHARE).limits
        )
        for row in found.results:
            numbers[row.length] = row.fair_misses, row.fairness
    games = {}
    for length, time in Timetable(words, lengths, budget):
        game = Game(words, length)
        known, fairness = numbers[length]
        # With no time to solve: the guesser wins about K/n of its games, so n/2 is about fair.
        number = known or max(1, round(family_size(game) / 2))
        claim = _strategies(game, number, folder, time)
        games[length] = {"misses": number, "fairness": fairness, "strategy": _rounded(claim)}
    return games


def _strategies(game: Game, misses: int, folder: Path | None, budget: Budget) -> Claim:
    """With no time to solve, they are the saved ones, or else greedy play and an even chooser."""
    if not budget.deadline.passed:
        return solve(game, misses, GOOD_GAP, out=folder, **budget.limits)
    objective = Objective(misses)
    even = game.distribution(np.ones(len(game.words)))
    saved = SavedWork(folder, game).equilibrium(objective) if folder else None
    plain = Strategy.plain(game)
    return saved or Claim(game, objective, even, plain, lower=0.0, upper=1.0, is_equilibrium=True)


def _rounded(claim: Claim) -> Fields:
    """Its strategy file, with short probabilities."""
    document = claim.document()
    shares = {share: _short(share) for share in set(document["chooser"].values())}
    return document | {
        "chooser": {word: shares[share] for word, share in document["chooser"].items()},
        "positions": [
            [(letter, _short(chance), leads) for letter, chance, leads in moves]
            for moves in document["positions"]
        ],
    }


def _short(probability: float) -> float:
    return float(f"{probability:.{DIGITS}g}")
