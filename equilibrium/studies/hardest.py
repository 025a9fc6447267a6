"""The words that a guesser finds hardest."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Unpack

from equilibrium.players.match import Guesser
from equilibrium.players.registry import Chooser
from equilibrium.strategy.evaluation import WordResult
from equilibrium.studies.lineup import Lengths, Lineup
from equilibrium.support.budget import Budget, Limits
from equilibrium.support.errors import InputError, require_count
from equilibrium.support.files import PathLike
from equilibrium.words.letters import canonical, letters_of
from equilibrium.words.loading import Words, as_word_list
from equilibrium.words.wordlist import WordList


@dataclass(frozen=True)
class HardestRow:
    length: int
    words: int
    hardest: tuple[WordResult, ...]
    method: str  # exact or simulated
    cut_short: bool  # the time limit stopped a player's search


@dataclass(frozen=True)
class Hardest:
    results: tuple[HardestRow, ...]
    overall: tuple[WordResult, ...]
    named: tuple[WordResult, ...]


def hardest(
    words: Words = "english",
    lengths: Lengths = None,
    guesser: Guesser = "greedy",
    chooser: Chooser = "listed",
    misses: int | None = None,
    count: int = 10,
    named: Iterable[str] = (),
    vocabulary: Words | None = None,
    out: PathLike | None = None,
    seed: int = 0,
    games: int | None = None,
    **limits: Unpack[Limits],
) -> Hardest:
    """The words with the most expected misses, or with `misses` the least chance to be guessed.

    The figures for `named` words are given too. With those and no lengths, only theirs are played.
    """
    require_count("--count", count)
    budget, listed = Budget(**limits), as_word_list(words)
    wanted = {word: len(letters_of(word)) for word in _as_listed(listed, named)}
    if lengths is None and wanted:
        lengths = set(wanted.values())
    lineup = Lineup(listed, lengths, [chooser], [guesser], misses, vocabulary, out, seed, games)
    rows: list[HardestRow] = []
    figures: dict[str, WordResult] = {}
    for length, share in budget.divide(sorted({*lineup.lengths, *wanted.values()}, reverse=True)):
        budget.report("Playing every word", f"length {length}")
        match, time = lineup.match(length), Budget(**share)
        distribution = lineup.chooser(match, **time.share(0.6))
        evaluation = match.evaluate(lineup.guessers[0], distribution, **time.share())
        figures |= {
            word: evaluation.word(word, misses) for word in wanted if wanted[word] == length
        }
        if length in lineup.lengths:
            method = "exact" if evaluation.exact else "simulated"
            top = tuple(evaluation.hardest(count, misses))
            rows.append(
                HardestRow(length, len(match.game.words), top, method, bool(match.cut_short))
            )
    rows.reverse()
    overall = sorted(
        (result for row in rows for result in row.hardest),
        key=lambda result: (
            round(result.win_probability or 0, 12),
            -round(result.expected_misses, 12),
        ),
    )
    return Hardest(tuple(rows), tuple(overall[:count]), tuple(figures[word] for word in wanted))


def _as_listed(words: WordList, named: Iterable[str]) -> list[str]:
    typed = [named] if isinstance(named, str) else list(named)
    spellings = dict(zip(map(canonical, words.words), words.words, strict=True)) if typed else {}
    keys = [canonical(words.spelling.normalize(word.strip())) for word in typed]
    if strangers := [word for word, key in zip(typed, keys, strict=True) if key not in spellings]:
        raise InputError(
            f"{strangers[0]!r} is not in {words.name}. "
            "Name a word of the list, or give other --words."
        )
    return [spellings[key] for key in keys]
