"""The words that a guesser finds hardest."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Unpack

from equilibrium.choosers.matchup import play
from equilibrium.choosers.registry import AnyChooser, choosers_for
from equilibrium.game.evaluation import DIGITS, Evaluation, WordResult, certain_places
from equilibrium.game.objective import Objective
from equilibrium.guessers.registry import AnyGuesser
from equilibrium.guessers.setup import Lengths, PlayOptions, Setup
from equilibrium.report.recipe import Study
from equilibrium.support.errors import InputError, one_or_more, option, require_count
from equilibrium.support.parameters import documented
from equilibrium.support.results import Fields, Finding, Status
from equilibrium.words.letters import canonical, letters_of
from equilibrium.words.loading import Words
from equilibrium.words.wordlist import WordList


@dataclass(frozen=True, repr=False)
class HardestRow(Finding):
    """One length's hardest words.

    If the games were simulated, only the first `certain_places` of them are known to be in the
    right order. The others are within the noise of the words that follow them.
    """

    length: int
    words: int
    hardest: tuple[WordResult, ...]
    status: Status
    certain_places: int
    evaluation: Evaluation  # of every word

    hidden = ("evaluation",)

    def rows(self) -> list[Fields]:
        return [self._summary() | word.rows()[0] for word in self.hardest]


@dataclass(frozen=True, repr=False)
class Hardest(Study):
    """The hardest words of each length and of all, and the figures for the words named."""

    report_module = "equilibrium.compare.hardest_report"

    results: tuple[HardestRow, ...]
    overall: tuple[WordResult, ...]
    named: tuple[WordResult, ...]
    guesser: str
    chooser: str
    misses: int | None


@documented
def hardest(
    words: Words = "english",
    lengths: Lengths = None,
    *,
    guesser: AnyGuesser = "greedy",
    chooser: AnyChooser = "listed",
    misses: int | None = None,
    count: int = 10,
    named: Iterable[str] = (),
    **options: Unpack[PlayOptions],
) -> Hardest:
    """Find the words with the most expected misses, or with `misses` the least chance of a win.

    A simulation plays on among the hardest words until their order is certain, for at most six
    more rounds of games. The result says how many of the places are certain.

    `human` plays as it does in `levels`: it is told each word's category, and a file that is named
    here is read with its digits and punctuation kept.

    Parameters
    ----------
    count : int
        How many words to list for each length.
    named : list of str
        Words to give the figures of. With these and no `lengths`, only their lengths are played.

    Examples
    --------
    >>> [worst] = eq.hardest(["bill", "fill", "hill"], count=1).overall
    >>> worst.word, worst.expected_misses
    ('hill', 2.0)
    """
    require_count("count", count or 0)
    setup = Setup(words, lengths, [guesser], options)
    named_lengths = {word: len(letters_of(word)) for word in _as_listed(setup.words, named)}
    setup.asked = setup.asked or sorted(set(named_lengths.values()))
    [opponent] = choosers_for(setup, chooser)
    shown = setup.playable(opponent)

    played: dict[int, Evaluation] = {}
    for length, time in setup.in_turn({*shown, *named_lengths.values()}):
        scenario = setup.scenario(length, places_to_settle=count)
        [played[length]] = play(
            scenario, opponent, setup.guessers, Objective(misses), time
        ).evaluations

    rows = [_row(length, played[length], count, misses) for length in shown]
    overall = sorted((word for row in rows for word in row.hardest), key=_easiness)
    return Hardest(
        results=tuple(rows),
        overall=tuple(overall[:count]),
        named=tuple(played[length].word(word, misses) for word, length in named_lengths.items()),
        guesser=setup.guessers[0].name,
        chooser=opponent.name,
        misses=misses,
        recipe=setup.recipe(),
    )


def _row(length: int, played: Evaluation, count: int, misses: int | None) -> HardestRow:
    return HardestRow(
        length=length,
        words=len(played.chooser.words),
        hardest=tuple(played.hardest(count, misses)),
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
