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
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase
from typing import Unpack

import numpy as np

from equilibrium.app.setting import GOOD_GAP
from equilibrium.exact.nash.solve import solve
from equilibrium.exact.saved import SavedWork
from equilibrium.fair.estimates import family_size
from equilibrium.fair.fair import fair
from equilibrium.fair.result import Fairness
from equilibrium.game.claim import Claim
from equilibrium.game.game import Game
from equilibrium.game.objective import Objective
from equilibrium.game.strategy import Strategy
from equilibrium.guessers.setup import Lengths, Setup
from equilibrium.people.levels import Levels, levels
from equilibrium.people.model import AnyModel, as_model
from equilibrium.people.report import model_notes, players
from equilibrium.report.page import THEME, templates
from equilibrium.report.text import between, credit, rules_sentences
from equilibrium.support.errors import Seed, require_count
from equilibrium.support.files import PathLike, make_folder, require_free, write_files
from equilibrium.support.limits import Budget
from equilibrium.support.parameters import OUT, PAGE_SECONDS, SMALL_GAME, SMALL_LIST, documented
from equilibrium.support.results import Fields
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.letters import OWN_LETTERS, letter_uses, script_of, scripts_of
from equilibrium.words.loading import (
    BUNDLED,
    Words,
    bundled,
    english,
    language_of,
    words_and_budget,
)
from equilibrium.words.wordlist import WordList, categories_of

STATIC = Path(__file__).with_name("static")
STYLES = (THEME, STATIC / "controls.css", STATIC / "play" / "play.css")
LEVELS_SHARE = 0.3  # of the time: simulating ordinary players
_IMPORT = re.compile(r'(?m)^import [^;]*"([^"]+)";\n')


@documented
def page(
    words: Words = "english",
    lengths: Lengths = None,
    *,
    misses: int | None = None,
    out: PathLike = OUT,
    file: PathLike | None = None,
    seed: Seed = 0,
    model: AnyModel | None = None,
    **options: Unpack[CommonOptions],
) -> Path:
    """Write one HTML file to play in, which works offline.

    It solves for up to 120 s, unless `time_limit` says otherwise.

    Parameters
    ----------
    misses : int, optional
        The miss on which the guesser loses. By default the page starts with the number that
        `levels` recommends, and offers the other levels and the fair number.
    out : path
        The folder of the saved work.
    file : path, optional
        Where to write the page. By default it is play.html in `out`.

    Examples
    --------
    >>> eq.page(["bill", "fill", "hill"], misses=2).name
    'play.html'
    """
    require_count("misses", misses)
    words, budget = words_and_budget(words, options, PAGE_SECONDS, for_people=True)
    read_model = None if model is None else as_model(model)
    folder = make_folder(out)
    path = Path(file or folder / "play.html")
    require_free(path.parent, [path.name])
    wanted = Setup(words, lengths, [], {}).playable()
    # With the misses given, the model is needed only for the bands, and a large list goes without.
    answer = None
    if misses is None or max(map(len, categories_of(words).values())) <= SMALL_LIST:
        limits = budget.share(LEVELS_SHARE).limits
        answer = levels(words, wanted, by_spelling=False, seed=seed, model=read_model, **limits)
    edition = Edition(words, wanted, answer, misses)
    write_files(path.parent, {path.name: page_html(edition, folder, budget)})
    return path


def page_html(edition: Edition, out: Path, budget: Budget) -> str:
    """The page of an answer that is known already. `out` is the folder of the saved work."""
    words = edition.words
    script = bundled_script(STATIC / "play" / "main.js", set())
    has_scowl = words.name in BUNDLED or language_of(words, None) is english()
    template = templates("equilibrium.app").get_template("play.html")
    return template.render(
        name=words.name,
        notes=_notes(edition),
        notice=bundled("SCOWL-NOTICE").read_text("utf-8").expandtabs().splitlines()
        if has_scowl
        else [],
        playbook=_packed(playbook(edition, out, budget)),
        style="".join(sheet.read_text("utf-8") for sheet in STYLES),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _notes(edition: Edition) -> list[str]:
    """The small print that holds under any settings."""
    words = edition.words
    notes = rules_sentences(words.rules)
    if edition.rated and edition.rated.status.modelled:
        notes += model_notes(edition.rated)
    if edition.rated and edition.rated.status.cut_short:
        notes.append("Time ran out for the levels, so they are rough.")
    return [*notes, credit(words.name)]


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


def _packed(book: Fields) -> str:
    """As gzipped JSON in Base64, which the page unpacks as it loads."""
    text = json.dumps(book, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=4, mtime=0)).decode()


DIGITS = 5  # of a probability
MOST_VOCABULARY = 40_000  # words that are on the page only for the speller to learn from

NUMBERS_SHARE = 0.7  # of a category's time: its fair numbers. The rest is for their strategies
USEFUL_SECONDS = 1.0  # the least for a category. It is better to solve some than to begin them all


@dataclass(frozen=True)
class Edition:
    """What one page is made of. It starts with `misses` if that is given, or else the answer's."""

    words: WordList
    lengths: list[int]
    answer: Levels | Fairness | None
    misses: int | None = None

    @property
    def rated(self) -> Levels | None:
        return self.answer if isinstance(self.answer, Levels) else None

    def categories(self) -> dict[str, WordList]:
        """The fair numbers of a `Fairness` are for a guesser who is told no category."""
        if isinstance(self.answer, Fairness):
            return {self.words.name: self.words}
        every = categories_of(self.words).items()
        return {name: own for name, own in every if own.counts.keys() & self.lengths}


def playbook(edition: Edition, out: Path, budget: Budget) -> Fields:
    """Everything that the page's script needs."""
    words = edition.words
    rated = edition.rated
    levels, first_level = _levels(edition)
    categories = _categories(edition, out, budget)
    sizes = [(category["name"], list(category["lengths"])) for category in categories]
    identity = repr((words.words, words.rules, levels, sizes))
    return {
        "id": hashlib.sha256(identity.encode()).hexdigest()[:16],
        "rules": words.rules.options,
        "rulesInWords": str(words.rules) if words.rules else "",
        "language": words.spelling.code,
        "foldsAccents": words.spelling.fold_accents,
        "keys": key_groups(words),
        "levels": [{"name": name, "misses": misses} for name, misses in levels],
        "firstLevel": first_level,
        "players": players(rated) if rated else "",
        "wins": _wins(rated.overall_ranges) if rated else [],
        "vocabulary": _vocabulary(edition),
        "categories": categories,
    }


def _levels(edition: Edition) -> tuple[list[tuple[str, int]], int]:
    """The names and misses that the settings offer, and which of them the page starts with."""
    answer = edition.answer
    if edition.misses:
        return [("As set for this page", edition.misses)], 0
    if isinstance(answer, Levels):
        levels = [(level.name, level.recommended_misses) for level in answer.overall]
        return levels, answer.overall.index(answer.recommended)
    assert answer
    return [("For perfect players", answer.any_word.fair_misses)], 0


def _wins(ranges: Iterable[tuple[float, float]]) -> list[str]:
    return [between(lower, upper) for lower, upper in ranges]


def _vocabulary(edition: Edition) -> list[str]:
    """The words that show the language, less those that are on the page as words to play."""
    language = language_of(edition.words, None)
    is_own = language is edition.words
    lengths = [n for n in language.counts if not (is_own and n in edition.lengths)]
    others = [word for length in lengths for word in language.of_length(length)[0]]
    return others[:: 1 + len(others) // MOST_VOCABULARY]


def _categories(edition: Edition, out: Path, budget: Budget) -> list[Fields]:
    words = edition.words
    rated = edition.rated
    entries = [entry for entry in words.entries if entry.word]
    spellings = {entry.word: entry.text for entry in reversed(entries)}
    word_of = {entry.text: entry.word for entry in entries}
    bands = {
        (one.category, word_of[one.entry]): one.band[0]
        for one in (rated.entries if rated else ())
        if one.band
    }
    own_misses = {
        level.category: level.recommended_misses
        for level in (rated.levels if rated and not edition.misses else ())
        if rated and level.target == rated.recommended.target
    }
    weight_of = {}
    if words.weights is not None:
        weight_of = dict(zip(words.words, words.probabilities.tolist(), strict=True))

    categories = edition.categories()
    fields = []
    for done, (name, own) in enumerate(categories.items()):
        equal_share = budget.deadline.remaining / (len(categories) - done)
        games = _games(edition, own, out, budget.share(most=max(equal_share, USEFUL_SECONDS)))
        for game in games.values():
            game["bands"] = "".join(bands.get((name, w), " ") for w in game["strategy"]["words"])
        if games:
            fields.append({
                "name": name,
                "misses": own_misses.get(name),
                "wins": _wins(rated.ranges[name]) if rated else [],
                "spellings": [(w, spellings[w]) for w in own.words if spellings.get(w, w) != w],
                "weights": [(w, _short(weight_of[w])) for w in own.words if w in weight_of],
                "lengths": games,
            })  # fmt: skip
    return fields


def _games(edition: Edition, words: WordList, out: Path, budget: Budget) -> dict[int, Fields]:
    """Small games are solved again sooner than their work is read, so it is not saved."""
    folder = out if max(words.counts.values()) > SMALL_GAME else None
    lengths = [length for length in edition.lengths if length in words.counts]
    numbers = _fair_numbers(edition, words, lengths, folder, budget.share(NUMBERS_SHARE))
    games = {}
    for length, time in budget.divide(lengths[::-1]):
        game = Game(words, length)
        # With no time to solve: the guesser wins about K/n of its games, so n/2 is about fair.
        misses, fairness = numbers.get(length) or (
            max(1, round(family_size(game) / 2)),
            "estimated",
        )
        claim = _strategies(game, misses, folder, time)
        games[length] = {"misses": misses, "fairness": fairness, "strategy": _rounded(claim)}
    return games


def _fair_numbers(
    edition: Edition, words: WordList, lengths: list[int], folder: Path | None, budget: Budget
) -> dict[int, tuple[int, str]]:
    """The misses that each length's strategies are for, and their `fairness`, where it is known."""
    if edition.misses:
        return dict.fromkeys(lengths, (edition.misses, "given"))
    alone = {length: (1, "too easy") for length in lengths if words.counts[length] == 1}
    if isinstance(edition.answer, Fairness):
        rows = edition.answer.results
    elif budget.deadline.passed:
        rows = ()
    else:
        rows = fair(
            words, lengths, choosers="equilibrium", gap=1, people=False, out=folder, **budget.limits
        ).results
    return alone | {row.length: (row.fair_misses, row.fairness) for row in rows}


def _strategies(game: Game, misses: int, folder: Path | None, budget: Budget) -> Claim:
    """With no time to solve, they are the saved ones, or else greedy play and an even chooser."""
    if not budget.deadline.passed:
        return solve(game, misses=misses, gap=GOOD_GAP, out=folder, **budget.limits)
    objective = Objective(misses)
    even = game.distribution(np.ones(len(game.words)))
    saved = SavedWork(folder, game).equilibrium(objective) if folder else None
    plain = Strategy.plain(game)
    return saved or Claim(
        plain, 0.0, 1.0, is_equilibrium=True, game=game, objective=objective, distribution=even
    )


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


# A keyboard has a whole alphabet, so that it gives nothing away about a short list.
ALPHABETS = {
    "LATIN": ascii_lowercase,
    "GREEK": "αβγδεζηθικλμνξοπρστυφχψω",
    "CYRILLIC": "абвгдежзиклмнопрстуфхцчш",  # the letters that most of its languages share
    "HEBREW": "אבגדהוזחטיכלמנסעפצקרשת",
    "ARABIC": "ابتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "DEVANAGARI": "कखगघचछजझटठडढणतथदधनपफबभमयरलवशषसहअआइईउऊएऐओऔािीुूेैोौं्",
}
# What a language adds to those, besides the accented letters of `OWN_LETTERS`.
FURTHER_LETTERS = {
    "ar": "ةىء", "az": "əı", "bg": "щъьюя", "da": "æ", "de": "ß", "fa": "پچژکگی", "is": "ðþæ",
    "nb": "æ", "nn": "æ", "no": "æ", "ru": "щъыьэюя", "tr": "ı", "uk": "ґєіщьюя",
    "ja": "あいうえおかきくけこさしすせそたちつてとなにぬねの"
    "はひふへほまみむめもやゆよらりるれろわをん",
}  # fmt: skip


def key_groups(words: WordList) -> list[Fields]:
    """The letters of each script, with the main script first. The page puts them in order."""
    main, *others = scripts_of(words.words)
    code = words.spelling.code or ""
    usual = ALPHABETS.get(main, "") + OWN_LETTERS.get(code, "") + FURTHER_LETTERS.get(code, "")
    letters = {letter for letter in words.spelling.normalize(usual) if script_of(letter) == main}
    letters.update(letter_uses(words.words))
    return [
        {
            "script": script.capitalize(),
            "letters": sorted(letter for letter in letters if script_of(letter) == script),
        }
        for script in (main, *others)
    ]


def last_resorts(words: WordList) -> set[str]:
    """The keys, and the plain letters that any language adds to the list's main script."""
    main = scripts_of(words.words)[0]
    further = set("".join(FURTHER_LETTERS.values()) + "œøłđ")
    keys = {letter for group in key_groups(words) for letter in group["letters"]}
    return keys | {letter for letter in further if script_of(letter) == main}
