"""An opponent for a game of one's own: one file of data, with the module that plays by it.

`static/hangman.js` describes the file's fields.

The hard guesser is `greedy`. The other two are a plain case of the model of ordinary players: they
think of a word that fits and play one of its letters, or else draw a letter by its frequency. Their
odds of thinking of one are tuned to the list. If they win too often even so, they also heed the
letters' frequency less. hangman.js plays all three.
"""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, Unpack

import numpy as np

from equilibrium.app.entries import figures_by_word, last_resorts, spellings_of
from equilibrium.game.game import Game
from equilibrium.game.objective import as_chance
from equilibrium.people.bands import BANDS
from equilibrium.people.human import Human, People
from equilibrium.people.levels import Levels, levels
from equilibrium.people.model import AnyModel, HumanModel
from equilibrium.people.rates import play_categories
from equilibrium.support.arrays import Floats, equal_if_all_zero
from equilibrium.support.errors import Seed, as_seed, one_or_more, refusal, require_count
from equilibrium.support.files import PathLike, make_folder, write_files
from equilibrium.support.limits import Budget
from equilibrium.support.results import (
    LEVEL_TARGETS,
    OUT,
    Fields,
    Finding,
    Result,
    Status,
    counted,
    documented,
)
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.language import BUNDLED, bundled
from equilibrium.words.letters import BLANK
from equilibrium.words.loading import Words, as_word_list, language_of, words_and_budget
from equilibrium.words.wordlist import WordList, categories_of, weights_by_word

KIND = "hangman-equilibrium opponent"
FOLDER = "opponent"
DATA_FILE = "opponent.json"
MODULE = Path(__file__).with_name("static") / "hangman.js"
TYPES = Path(__file__).with_name("types") / "hangman.d.ts"
DECIMALS = 3  # of a win rate

LEVELS_SHARE = 0.3
ENTRIES_SHARE = 0.2  # each entry's win rates
GUESSERS_SHARE = 0.3  # the rest is for the few games that even a hurried guesser must play
TUNING_SHARE = 0.25  # of a list's share of that, for each level

TARGETS = {"easy": 0.3, "medium": 0.6}  # the computer's win rates
CUE = 10.0  # what a full board adds to the log odds of recall, so that an obvious word is finished
LEAST_RECALL = -20.0  # log odds, at which no word ever comes to mind
# A guesser's strength is one number. From 0 up it adds to those log odds. Below 0 it takes from the
# power of a letter's frequency, which is otherwise 1.
STRENGTHS = (-32.0, 32.0)
STRENGTH_A_POWER = 16
TUNING_GAMES = (1000, 1000, 2000, 2000, 4000, 4000, 8000, 8000, 8000)  # for each halving
TUNING_WORDS = 1000  # at most, which stand for the list

# The games that measure a level's win rates on one length.
GAMES_A_LENGTH = 10_000
HURRIED_GAMES = 20  # once the time is up


class OpponentLevel(Result):
    """What one level promises on the whole list."""

    level: str  # easy, medium or hard
    entries: int  # how many it chooses from
    player_wins: float  # ordinary players' win rate on those, each with its own misses
    computer_wins: float  # its own, when it guesses a word of the list


class Opponent(Finding):
    """An exported opponent's files, and its levels."""

    results: tuple[OpponentLevel, ...]
    opponent_file: Path  # its data
    module_file: Path  # hangman.js
    types_file: Path  # that module's type declarations
    misses: int  # the miss on which it loses as guesser
    bands: tuple[float, ...]
    status: Status


@documented
def export(
    words: Words = "english",
    *,
    targets: Iterable[float] = LEVEL_TARGETS,
    misses: int | None = None,
    out: PathLike = OUT,
    seed: Seed = 0,
    bands: Iterable[float] | None = None,
    keep_bands: PathLike | None = None,
    model: AnyModel | None = None,
    **options: Unpack[CommonOptions],
) -> Opponent:
    """Write an easy, a medium and a hard opponent for a game in JavaScript, with hangman.js.

    Args:
        targets: How often ordinary players should win against the easy, the medium and the hard
            chooser.
        misses: The miss on which the computer loses as guesser. By default it is what `levels`
            recommends.
        out: The files go in its folder `opponent`.

    >>> result = eq.export(["bill", "fill", "hill"], misses=3)
    >>> result.opponent_file.name, result.results[-1].computer_wins
    ('opponent.json', 1.0)
    """
    rates = one_or_more(targets)
    if len(rates) != len(BANDS):
        raise refusal("targets", "three win rates, for easy, medium and hard", targets)
    require_count("misses", misses)
    words, budget = words_and_budget(words, options, for_people=True)
    human = Human(model=model)
    seed = abs(as_seed(seed))
    folder = make_folder(out) / FOLDER
    words.rules.require_a_blank(words.words)

    limits = budget.share(LEVELS_SHARE).limits
    rated = levels(
        words,
        targets=rates,
        guesser=human,
        by_spelling=False,
        seed=seed,
        bands=bands,
        keep_bands=keep_bands,
        **limits,
    )
    misses = misses or rated.recommended.recommended_misses
    time = budget.share(ENTRIES_SHARE)
    entries = list(_entries(words, rated, human, seed, time))
    measured = time.deadline.status
    language = as_word_list(language_of(words, None), words.spelling)  # folded once, for all lists
    people = People(words, language)
    told = categories_of(words) if words.categories else {}
    budget.report("Tuning the guessers", counted(1 + len(told), "list"))
    tuned = partial(_guessers, language, misses, seed)
    time = budget.share(GUESSERS_SHARE)
    untold = budget.meanwhile(partial(tuned, words, time))
    lanes = 1 if rated.status.cut_short else budget.jobs  # hurried games are too few for threads
    by_category = list(time.in_lanes(tuned, list(told.values()), lanes))
    guessers = [untold(), *by_category]
    document = {
        "kind": KIND,
        "format": 2 if words.spelling.sequences else 1,
        "language": words.spelling.code,
        "rules": words.rules.options,
        "misses": misses,
        "spelling": {
            "letters": people.alphabet,
            "shares": [float(f"{share:.4g}") for share in people.shares],
            "suits": people.suits.round(3).tolist(),
            "others": sorted(last_resorts(words) - set(people.alphabet)),
        },
        "cue": CUE,
        "guessers": [
            {"category": name} | {level: one.fields() for level, one in own.items()}
            for name, own in zip([None, *told], guessers, strict=True)
        ],
        "entries": entries,
    }
    _write(document, words, folder)
    promises = (_promise(level, entries, guessers[0][level], words, misses) for level in BANDS)
    statuses = (one.status for own in guessers for one in own.values())
    return Opponent(
        results=tuple(promises),
        opponent_file=folder / DATA_FILE,
        module_file=folder / MODULE.name,
        types_file=folder / TYPES.name,
        misses=misses,
        bands=rated.bands,
        status=rated.status | measured | Status.of_all(statuses),
    )


def _entries(
    words: WordList, rated: Levels, human: Human, seed: int, budget: Budget
) -> Iterator[Fields]:
    """Each word of each category. One that makes no game has no band.

    The win rates come from new games. Those that chose an entry's band and its misses would be
    biased towards that choice.
    """
    figures = figures_by_word(words, rated)
    spellings = spellings_of(words)
    weights = weights_by_word(words)
    for name, played in play_categories(human, categories_of(words), budget, seed=seed + 1):
        wins = dict(zip(played.words, played.word_wins, strict=True))
        for word in sorted(wins):
            entry = figures.get((name, word))
            fields: Fields = {
                "word": word,
                "text": entry.entry if entry else spellings[word],
                "category": name if words.categories else None,
                "weight": weights[word],
            }
            if entry and BLANK in words.rules.start(word):
                numbers = [entry.misses[level.target] for level in rated.overall]
                own_misses = dict(zip(BANDS, numbers, strict=True))
                fields |= {"band": entry.band, "misses": own_misses, "wins": _short(wins[word])}
            yield fields


def _short(wins: Floats) -> list[float]:
    """The rates at K = 1, 2 and so on, rounded, for as long as they are below 1."""
    rounded = np.abs(np.round(wins, DECIMALS))  # a rate of 0 may come out as -0
    return list(rounded[rounded < 1].tolist())


def _promise(
    level: str, entries: list[Fields], guesser: TunedGuesser, words: WordList, misses: int
) -> OpponentLevel:
    """If a band has no entry, its chooser draws from them all."""
    playable = [entry for entry in entries if "band" in entry]
    own = [entry for entry in playable if entry["band"] == level] or playable
    weights = equal_if_all_zero(np.array([entry["weight"] for entry in own]))
    player_wins = [_at(entry["wins"], entry["misses"][level]) for entry in own]
    computer_wins = [_at(guesser.wins[length], misses) for length in words.counts]
    return OpponentLevel(
        level=level,
        entries=len(own),
        player_wins=float(np.average(player_wins, weights=weights)),
        computer_wins=as_chance(np.average(computer_wins, weights=list(words.counts.values()))),
    )


def _at(wins: Sequence[float] | Floats, misses: int) -> float:
    return wins[misses - 1] if misses <= len(wins) else 1.0


def _write(document: Fields, words: WordList, folder: Path) -> None:
    """The data, with all that a game needs beside it. Node must be told that .js is a module."""
    files: dict[str, str | bytes] = {one.name: one.read_bytes() for one in (MODULE, TYPES)}
    if not (folder / "package.json").exists():
        files["package.json"] = '{ "type": "module" }\n'
    if words.name in BUNDLED:
        files["SCOWL-NOTICE.txt"] = bundled("SCOWL-NOTICE").read_bytes()
    files[DATA_FILE] = json.dumps(document, separators=(",", ":"), ensure_ascii=False) + "\n"
    write_files(folder.parent, {f"{folder.name}/{name}": text for name, text in files.items()})


class TunedGuesser(NamedTuple):
    recall: float | None  # its log odds on a blank board, or None for `greedy`
    frequency: float  # the power of a letter's frequency, by which it is drawn
    wins: dict[int, Floats]  # by length, at K = 1, 2 and so on
    status: Status = Status.PROVED

    def fields(self) -> Fields:
        wins = {length: _short(curve) for length, curve in self.wins.items()}
        return {"recall": self.recall, "frequency": self.frequency, "wins": wins}


def _guessers(
    language: WordList, misses: int, seed: int, words: WordList, budget: Budget
) -> dict[str, TunedGuesser]:
    """By level. Every word counts alike, since it is a person who picks them."""
    people = People(words, language)
    wins_of = cache(partial(_wins, people, seed, budget))  # levels with no time to tune are alike
    guessers = {}
    for level, target in TARGETS.items():
        time = budget.share(TUNING_SHARE)
        model = _tuned(people, misses, target, seed, time)
        tuned = time.deadline.status
        wins = wins_of(model)
        status = tuned | budget.deadline.status
        guessers[level] = TunedGuesser(model.recall, model.frequency, wins, status)
    exact = {}
    for length in words.counts:
        game = Game(people.words, length)
        games = np.bincount(game.finish(game.openings))
        exact[length] = games.cumsum() / games.sum()
    return guessers | {"hard": TunedGuesser(None, 1.0, exact)}


def _wins(people: People, seed: int, budget: Budget, model: HumanModel) -> dict[int, Floats]:
    """They are measured on other games than those that tuned the model."""
    players = people.following(model)
    wins = {}
    for length in people.words.counts:
        own, _ = people.words.of_length(length)
        games = GAMES_A_LENGTH
        if budget.deadline.passed:
            games, own = HURRIED_GAMES, own[:: 1 + len(own) // HURRIED_GAMES]
        chances = players.play(own, math.ceil(games / len(own)), [seed, length])
        wins[length] = chances.mean(axis=0).cumsum()
    return wins


def _tuned(people: People, misses: int, target: float, seed: int, budget: Budget) -> HumanModel:
    """By bisection. A target that is out of reach gets the nearer end."""
    sample = people.words.words[:: 1 + len(people.words) // TUNING_WORDS]
    low, high = STRENGTHS
    for games in TUNING_GAMES:
        if budget.deadline.passed:
            break
        middle = (low + high) / 2
        players = people.following(_model(middle))
        played = players.play(sample, math.ceil(games / len(sample)), [seed])
        if played[:, :misses].sum() < target * len(sample):
            low = middle
        else:
            high = middle
    return _model((low + high) / 2)


def _model(strength: float) -> HumanModel:
    return HumanModel(
        frequency=1 + min(strength, 0) / STRENGTH_A_POWER,
        recall=LEAST_RECALL + max(strength, 0),
        cue=CUE,
        neighbours=0, vowels=0, alphabet=0, crowding=0, choice=0, familiar=1, in_order=0, skill=0,
    )  # fmt: skip
