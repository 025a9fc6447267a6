"""The words that a guesser finds hardest."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Unpack

from equilibrium.game.objective import Objective
from equilibrium.players.matchup import CHOOSERS_SHARE
from equilibrium.players.registry import AnyChooser, AnyGuesser
from equilibrium.strategy.evaluation import WordResult
from equilibrium.studies.timetable import Timetable
from equilibrium.studies.tournament import Lengths, Tournament
from equilibrium.support.errors import InputError, option, require_count
from equilibrium.support.files import PathLike
from equilibrium.support.results import Fields, Result
from equilibrium.support.status import Status
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.letters import canonical, letters_of
from equilibrium.words.loading import Words, words_and_budget
from equilibrium.words.wordlist import WordList


@dataclass(frozen=True, repr=False)
class HardestRow(Result):
    """One length's hardest words."""

    length: int
    words: int
    hardest: tuple[WordResult, ...]
    method: str  # exact or simulated
    cut_short: bool  # the time limit stopped a player's search
    status: Status

    def rows(self) -> list[Fields]:
        return [self._summary() | word.rows()[0] for word in self.hardest]


@dataclass(frozen=True, repr=False)
class Hardest(Result):
    """The hardest words of each length and of all, and the figures for the words named."""

    results: tuple[HardestRow, ...]
    overall: tuple[WordResult, ...]
    named: tuple[WordResult, ...]
    unplayed_lengths: tuple[int, ...] = ()  # those that time ran out for


def hardest(
    words: Words = "english",
    lengths: Lengths = None,
    guesser: AnyGuesser = "greedy",
    chooser: AnyChooser = "listed",
    misses: int | None = None,
    count: int = 10,
    named: Iterable[str] = (),
    vocabulary: Words | None = None,
    out: PathLike | None = None,
    seed: int = 0,
    games: int | None = None,
    **limits: Unpack[CommonOptions],
) -> Hardest:
    """The words with the most expected misses, or with `misses` the least chance to be guessed.

    The figures for `named` words are given too. With those and no lengths, only theirs are played.
    """
    require_count("count", count)
    listed, budget = words_and_budget(words, limits)
    wanted = {word: len(letters_of(word)) for word in _as_listed(listed, named)}
    if lengths is None and wanted:
        lengths = set(wanted.values())
    tournament = Tournament(listed, lengths, [chooser], [guesser], vocabulary, out, seed, games)
    objective = Objective(misses)
    shown = tournament.playable()
    rows: list[HardestRow] = []
    figures: dict[str, WordResult] = {}
    timetable = Timetable(listed, {*shown, *wanted.values()}, budget, required=wanted.values())
    for length, time in timetable:
        budget.report("Playing every word", f"length {length}")
        scenario = tournament.scenario(length)
        choice = tournament.choosers[0].choose(scenario, objective, time.share(CHOOSERS_SHARE))
        played = tournament.guessers[0].evaluate(scenario, choice.distribution, objective, time)
        figures |= {word: played.word(word, misses) for word in wanted if wanted[word] == length}
        if length in shown:
            top = tuple(played.hardest(count, misses))
            status = played.status | choice.status
            rows.append(
                HardestRow(
                    length, listed.counts[length], top, status.method, status.cut_short, status
                )
            )
    rows.sort(key=lambda row: row.length)
    overall = sorted(
        (result for row in rows for result in row.hardest),
        key=lambda result: (
            round(result.win_probability or 0, 12),
            -round(result.expected_misses, 12),
        ),
    )
    return Hardest(
        tuple(rows),
        tuple(overall[:count]),
        tuple(figures[word] for word in wanted),
        timetable.unplayed,
    )


def _as_listed(words: WordList, named: Iterable[str]) -> list[str]:
    typed = [named] if isinstance(named, str) else list(named)
    spellings = dict(zip(map(canonical, words.words), words.words, strict=True)) if typed else {}
    keys = [canonical(words.spelling.normalize(word.strip())) for word in typed]
    if strangers := [word for word, key in zip(typed, keys, strict=True) if key not in spellings]:
        raise InputError(
            f"{strangers[0]!r} is not in {words.name}. "
            f"Name a word of the list, or give other {option('words')}."
        )
    return [spellings[key] for key in keys]
