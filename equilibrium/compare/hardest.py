"""The words that a guesser finds hardest."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Unpack

from equilibrium.choosers.matchup import Lengths, Tournament, play
from equilibrium.compare.compare import Timetable
from equilibrium.game.evaluation import DIGITS, Evaluation, WordResult, certain_places
from equilibrium.game.objective import Objective
from equilibrium.guessers.registry import AnyChooser, AnyGuesser, is_human
from equilibrium.people.model import AnyModel
from equilibrium.support.docstrings import documented
from equilibrium.support.errors import InputError, Seed, one_or_more, option, refusal, require_count
from equilibrium.support.files import PathLike
from equilibrium.support.results import Fields, Result, Status
from equilibrium.words.house_rules import CommonOptions, HouseRules
from equilibrium.words.letters import canonical, letters_of
from equilibrium.words.loading import Words, words_and_budget
from equilibrium.words.wordlist import WordList

SECONDS_A_WORD = 1.5e-5  # to set up its game and to list it, even with no time


@dataclass(frozen=True, repr=False)
class HardestRow(Result):
    """One length's hardest words.

    If the games were simulated, only the first `certain_places` of them are known to be in the
    right order. The others are within the noise of the words that follow them.
    """

    length: int
    words: int
    hardest: tuple[WordResult, ...]
    method: str  # exact or simulated
    cut_short: bool  # the time limit stopped a player's search
    status: Status
    certain_places: int = 0
    evaluation: Evaluation | None = None  # of every word

    def rows(self) -> list[Fields]:
        return [self._summary() | word.rows()[0] for word in self.hardest]


@dataclass(frozen=True, repr=False)
class Hardest(Result):
    """The hardest words of each length and of all, and the figures for the words named."""

    results: tuple[HardestRow, ...]
    overall: tuple[WordResult, ...]
    named: tuple[WordResult, ...]
    unplayed_lengths: tuple[int, ...] = ()  # those that time ran out for
    name: str = "the list"
    guesser: str = ""
    chooser: str = ""
    misses: int | None = None
    rules: HouseRules = field(default_factory=HouseRules)
    omissions: str = ""  # a sentence on the entries that are not played


@documented
def hardest(  # noqa: PLR0913, PLR0917 (a released signature)
    words: Words = "english",
    lengths: Lengths = None,
    guesser: AnyGuesser = "greedy",
    chooser: AnyChooser = "listed",
    misses: int | None = None,
    count: int = 10,
    named: Iterable[str] = (),
    vocabulary: Words | None = None,
    out: PathLike | None = None,
    seed: Seed = 0,
    games: int | None = None,
    *,
    model: AnyModel | None = None,
    **options: Unpack[CommonOptions],
) -> Hardest:
    """Find the words with the most expected misses, or with `misses` the least chance of a win.

    A simulation plays on among the hardest words until their order is certain, for at most six
    more rounds of games. The result says how many of the places are certain.

    `human` plays as it does in `levels`: it is told each word's category, and a file that is named
    here is read with its digits and punctuation kept.

    Parameters
    ----------
    words, lengths, guesser, chooser, misses
    count : int
        How many words to list for each length.
    named : list of str
        Words to give the figures of. With these and no `lengths`, only their lengths are played.
    vocabulary, out, seed, games, model, **options

    Returns
    -------
    Hardest
        The hardest words of each length and `overall`, and the `named` ones.

    Examples
    --------
    >>> [worst] = eq.hardest(["bill", "fill", "hill"], count=1).overall
    >>> worst.word, worst.expected_misses
    ('hill', 2.0)
    """
    if count is None:
        raise refusal("count", "a whole number from 1 up", count)
    require_count("count", count)
    words, budget = words_and_budget(words, options, for_people=is_human(guesser))
    named_lengths = {word: len(letters_of(word)) for word in _as_listed(words, named)}
    if lengths is None and named_lengths:
        lengths = set(named_lengths.values())
    tournament = Tournament.of(
        words,
        lengths,
        choosers=[chooser],
        guessers=[guesser],
        vocabulary=vocabulary,
        out=out,
        seed=seed,
        games=games,
        model=model,
    )

    shown = tournament.playable()
    required = set(named_lengths.values())
    timetable = Timetable(words, {*shown, *required}, budget, SECONDS_A_WORD, required)
    played: dict[int, Evaluation] = {}
    for length, time in timetable:
        scenario = tournament.scenario(length, places_to_settle=count)
        [opponent] = tournament.choosers
        matchup = play(scenario, opponent, tournament.guessers, Objective(misses), time)
        [played[length]] = matchup.evaluations

    rows = [_row(length, played[length], count, misses) for length in shown if length in played]
    overall = sorted((word for row in rows for word in row.hardest), key=_easiness)
    return Hardest(
        results=tuple(rows),
        overall=tuple(overall[:count]),
        named=tuple(played[length].word(word, misses) for word, length in named_lengths.items()),
        unplayed_lengths=timetable.unplayed,
        name=words.name,
        guesser=tournament.guessers[0].name,
        chooser=tournament.choosers[0].name,
        misses=misses,
        rules=words.rules,
        omissions=words.omissions,
    )


def _row(length: int, played: Evaluation, count: int, misses: int | None) -> HardestRow:
    return HardestRow(
        length=length,
        words=len(played.chooser.words),
        hardest=tuple(played.hardest(count, misses)),
        method=played.status.method,
        cut_short=played.status.cut_short,
        status=played.status,
        certain_places=certain_places(played, count, misses),
        evaluation=played,
    )


def _easiness(word: WordResult) -> tuple[float, float]:
    return round(word.win_probability or 0, DIGITS), -round(word.expected_misses, DIGITS)


def _as_listed(words: WordList, named: Iterable[str]) -> list[str]:
    """The named words as the list spells them."""
    typed = list(map(str, one_or_more(named)))
    spellings = dict(zip(map(canonical, words.words), words.words, strict=True)) if typed else {}
    keys = [canonical(words.spelling.normalize(word.strip())) for word in typed]
    if strangers := [word for word, key in zip(typed, keys, strict=True) if key not in spellings]:
        raise InputError(
            f"{strangers[0]!r} is not in {words.name}. "
            f"Name a word of the list, or give other {option('words')}."
        )
    return [spellings[key] for key in keys]
