"""The play page: one HTML file, with its scripts, style and data inside.

Its data is the *playbook*: the levels, and an equilibrium for each length of each category.
`static/play/playbook.js` describes the fields. The page is handed its answer, so that its game has
the very number that a report recommends.
"""

from __future__ import annotations

import base64
import gzip
import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Unpack

from equilibrium.app.entries import figures_by_word, key_groups, spellings_of
from equilibrium.app.setting import GOOD_GAP, perfect_play
from equilibrium.exact.nash.solve import solve
from equilibrium.fair.result import Fairness
from equilibrium.game.claim import Claim
from equilibrium.game.game import Game
from equilibrium.guessers.setup import Lengths, Setup
from equilibrium.people.levels import Levels, levels
from equilibrium.people.model import AnyModel, as_model
from equilibrium.people.report import model_notes, players
from equilibrium.report.page import THEME, templates
from equilibrium.report.text import between, credit, rules_sentences
from equilibrium.support import results
from equilibrium.support.errors import Seed, require_count
from equilibrium.support.files import PathLike, make_folder, require_free, write_files
from equilibrium.support.limits import Budget
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.language import BUNDLED, bundled
from equilibrium.words.loading import Words, english, language_of
from equilibrium.words.wordlist import WordList, categories_of

STATIC = Path(__file__).with_name("static")
STYLES = (THEME, STATIC / "controls.css", STATIC / "play" / "play.css")
_IMPORT = re.compile(r'(?m)^import [^;]*"([^"]+)";\n')

# The settings of the even game: each length has its own number, and the equilibrium's words.
FOR_PERFECT_PLAYERS = {"misses": "challenge", "words": "clever"}
DIGITS = 5  # of a probability
MOST_VOCABULARY = 40_000  # words that are on the page only for the speller to learn from

LEVELS_SHARE = 0.3  # of the time: simulating ordinary players
NUMBERS_SHARE = 0.7  # of a category's time: its fair numbers. The rest is for their strategies
USEFUL_SECONDS = 1.0  # the least for a category. It is better to solve some than to begin them all


@results.documented
def page(
    words: Words = "english",
    lengths: Lengths = None,
    *,
    misses: int | None = None,
    out: PathLike = results.OUT,
    file: PathLike | None = None,
    seed: Seed = 0,
    model: AnyModel | None = None,
    **options: Unpack[CommonOptions],
) -> Path:
    """Write one HTML file to play in, which works offline.

    It solves for up to 120 s, unless `time_limit` says otherwise.

    Args:
        misses: The miss on which the guesser loses. By default the page starts with the number that
            `levels` recommends, and offers the other levels and the fair number.
        out: The folder of the saved work.
        file: Where to write the page. By default it is play.html in `out`.

    >>> eq.page(["bill", "fill", "hill"], misses=2).name
    'play.html'
    """
    require_count("misses", misses)
    setup = Setup(words, lengths, [], options, seconds=results.PAGE_SECONDS, for_people=True)
    words = setup.words
    read_model = None if model is None else as_model(model)
    folder = make_folder(out)
    path = Path(file or folder / "play.html")
    require_free(path.parent, [path.name])
    wanted = setup.playable()
    # With the misses given, the model is needed only for the bands, and a large list goes without.
    is_rated = misses is None or max(map(len, categories_of(words).values())) <= results.SMALL_LIST
    limits = setup.budget.share(LEVELS_SHARE).limits
    rate = partial(levels, words, wanted, by_spelling=False, seed=seed, model=read_model, **limits)
    answer = setup.budget.meanwhile(rate if is_rated else lambda: None)
    games = solved_games(words, wanted, misses, folder, setup.budget)
    html = Page(words, wanted, answer(), games, misses).html()
    write_files(path.parent, {path.name: html})
    return path


def _told_categories(words: WordList, given: object) -> dict[str, WordList]:
    """The fair numbers of a `Fairness` are for a guesser who is told no category."""
    return {words.name: words} if isinstance(given, Fairness) else categories_of(words)


def solved_games(
    words: WordList, lengths: list[int], given: int | Fairness | None, out: Path, budget: Budget
) -> dict[str, dict[int, results.Fields]]:
    """An equilibrium for each category and length: at the misses given, or else the fair ones."""
    every = _told_categories(words, given)
    categories = {name: own for name, own in every.items() if own.counts.keys() & lengths}
    games = {}
    for done, (name, own) in enumerate(categories.items()):
        equal_share = budget.deadline.remaining / (len(categories) - done)
        time = budget.share(most=max(equal_share, USEFUL_SECONDS))
        games[name] = _solved(own, [n for n in lengths if n in own.counts], given, out, time)
    return games


def _solved(
    words: WordList, lengths: list[int], given: int | Fairness | None, folder: Path, budget: Budget
) -> dict[int, results.Fields]:
    """Small games are solved again sooner than their work is read, so it is not saved."""
    out = folder if max(words.counts.values()) > results.SMALL_GAME else None
    if isinstance(given, int):
        numbers = dict.fromkeys(lengths, (given, "given"))
    else:
        found = given or perfect_play(words, lengths, out=out, **budget.share(NUMBERS_SHARE).limits)
        numbers = {row.length: (row.fair_misses, row.fairness) for row in found.results}
    games = {}
    for length, time in budget.divide(lengths[::-1]):
        misses, fairness = numbers.get(length, (1, "too easy"))  # as a word that is alone is
        claim = solve(Game(words, length), misses=misses, gap=GOOD_GAP, out=out, **time.limits)
        games[length] = {"misses": misses, "fairness": fairness, "strategy": _rounded(claim)}
    return games


@dataclass(frozen=True)
class Page:
    """It starts with `misses` if that is given, or else the answer's."""

    words: WordList
    lengths: list[int]
    answer: Levels | Fairness | None
    games: dict[str, dict[int, results.Fields]]  # from `solved_games`
    misses: int | None = None

    @property
    def rated(self) -> Levels | None:
        return self.answer if isinstance(self.answer, Levels) else None

    def html(self) -> str:
        """Its playbook is gzipped JSON in Base64, which the page unpacks as it loads."""
        words = self.words
        notes = rules_sentences(words.rules)  # the small print that holds under any settings
        if self.rated and self.rated.status.modelled:
            notes += model_notes(self.rated)
        if self.rated and self.rated.status.cut_short:
            notes.append("Time ran out for the levels, so they are rough.")
        has_scowl = words.name in BUNDLED or language_of(words, None) is english()
        notice = bundled("SCOWL-NOTICE").read_text("utf-8") if has_scowl else ""
        book = json.dumps(self._playbook(), separators=(",", ":")).encode()
        script = bundled_script(STATIC / "play" / "main.js", set())
        template = templates("equilibrium.app").get_template("play.html")
        return template.render(
            name=words.name,
            notes=[*notes, credit(words.name)],
            notice=notice.expandtabs().splitlines(),
            playbook=base64.b64encode(gzip.compress(book, compresslevel=4, mtime=0)).decode(),
            style="".join(sheet.read_text("utf-8") for sheet in STYLES),
            script=script,
            digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )

    def _playbook(self) -> results.Fields:
        words = self.words
        rated = self.rated
        levels, first_level = self._levels()
        categories = list(self._categories())
        sizes = [(category["name"], list(category["lengths"])) for category in categories]
        identity = repr((words.words, words.rules, levels, sizes))
        return {
            "id": hashlib.sha256(identity.encode()).hexdigest()[:16],
            "rules": words.rules.options,
            "rulesInWords": str(words.rules) if words.rules else "",
            "language": words.spelling.code,
            "foldsAccents": words.spelling.fold_accents,
            "keys": [
                {"script": script.capitalize(), "letters": letters}
                for script, letters in key_groups(words).items()
            ],
            "hasCapitals": words.capital("i") != "i",
            "levels": [{"name": name, "misses": misses} for name, misses in levels],
            "firstLevel": first_level,
            "firstChoices": FOR_PERFECT_PLAYERS if isinstance(self.answer, Fairness) else {},
            "players": players(rated) if rated else "",
            "wins": [between(*ends) for ends in rated.overall_ranges] if rated else [],
            "vocabulary": self._vocabulary(),
            "categories": categories,
        }

    def _levels(self) -> tuple[list[tuple[str, int]], int]:
        """The names and misses that the settings offer, and which of them the page starts with."""
        answer = self.answer
        if self.misses:
            return [("As set for this page", self.misses)], 0
        if isinstance(answer, Levels):
            levels = [(level.name, level.recommended_misses) for level in answer.overall]
            return levels, answer.overall.index(answer.recommended)
        assert answer
        return [("One number for any word", answer.any_word.fair_misses)], 0

    def _vocabulary(self) -> list[str]:
        """The words that show the language, less those that are on the page as words to play."""
        language = language_of(self.words, None)
        is_own = language is self.words
        lengths = [n for n in language.counts if not (is_own and n in self.lengths)]
        others = [word for length in lengths for word in language.of_length(length)[0]]
        return others[:: 1 + len(others) // MOST_VOCABULARY]

    def _categories(self) -> Iterator[results.Fields]:
        words = self.words
        rated = self.rated
        spellings = spellings_of(words)
        figures = figures_by_word(words, rated).items() if rated else ()
        bands = {key: one.band[0] for key, one in figures if one.band}
        own_misses = {}
        if rated and not self.misses:
            usual = [level for level in rated.levels if level.target == rated.recommended.target]
            own_misses = {level.category: level.recommended_misses for level in usual}
        weight_of = {}
        if words.weights is not None:
            weight_of = dict(zip(words.words, words.probabilities.tolist(), strict=True))

        every = _told_categories(words, self.answer)
        for name, games in self.games.items():
            own = every[name]
            for game in games.values():
                letters = (bands.get((name, word), " ") for word in game["strategy"]["words"])
                game["bands"] = "".join(letters)
            yield {
                "name": name,
                "misses": own_misses.get(name),
                "wins": [between(*ends) for ends in rated.ranges[name]] if rated else [],
                "spellings": [(w, spellings[w]) for w in own.words if spellings.get(w, w) != w],
                "weights": [(w, _short(weight_of[w])) for w in own.words if w in weight_of],
                "lengths": games,
            }


def bundled_script(module: Path, done: set[Path]) -> str:
    """A module after all that it imports and is not `done`, as one script with no imports.

    So the modules' top-level names must all differ, and none may be imported under another name.
    """
    if module in done:
        return ""
    done.add(module)
    source = module.read_text("utf-8")
    imported = [(module.parent / name).resolve() for name in _IMPORT.findall(source)]
    return "".join(bundled_script(one, done) for one in imported) + _IMPORT.sub("", source)


def _rounded(claim: Claim) -> results.Fields:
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
