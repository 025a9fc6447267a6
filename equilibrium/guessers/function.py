"""Guessers who go by the board, and may play any letter. A user's own function is one."""

import inspect
import math
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import replace
from functools import partial, wraps
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from equilibrium.game.board import Board
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.game import Game
from equilibrium.game.positions import Positions
from equilibrium.game.strategy import Moves, Strategy, replay, unfold
from equilibrium.game.workspace import MISS, Workspace
from equilibrium.guessers.guesser import Guesser, Match, Move, Plan, Turn
from equilibrium.guessers.setup import GuessFunction
from equilibrium.guessers.simulation import simulate
from equilibrium.support.arrays import Floats, Ints, equal_if_all_zero
from equilibrium.support.errors import InputError
from equilibrium.support.limits import Budget, Deadline
from equilibrium.support.results import Status
from equilibrium.words.frames import is_series
from equilibrium.words.letters import Spelling, is_letter

FEWEST_CHECKS = 2000  # repeated questions: a change in 1 answer of 200 is all but sure to show
MOST_MIXED_BOARDS = 30_000  # extra branches, beyond which a function that mixes is simulated
SLOWNESS = 20  # of a simulated game in Python, against a compiled one

# From a board and the words that fit it: each letter's chance to be played.
Ask = Callable[[Board, list[str]], dict[str, float]]


class _OpenGame(Game):
    """A game in which any letter can be played, even one that no word holds.

    Each opening is there `copies` times, so that a guesser who draws its letters can play as many
    separate games on every word.
    """

    def __init__(self, game: Game, copies: int) -> None:
        vars(self).update(vars(game))
        self.openings = game.openings.select(np.tile(np.arange(len(game.openings)), copies))
        self._closed = game

    def workspace(self, weights: Floats | None = None, spare_depth: int = 0) -> Workspace:
        return self._closed.workspace(weights, spare_depth)

    def number(self, letter: str) -> int:
        """The letter's number. A new letter joins the alphabet, and misses on every word."""
        if letter not in self.alphabet:
            self.alphabet = (*self.alphabet, letter)
            self.places = [*self.places, self.places[0][:1]]
            self.replies = np.pad(self.replies, ((0, 1), (0, 0)), constant_values=MISS)
        return self.alphabet.index(letter)


class _History(NamedTuple):
    """The guesses of one copy of the game so far."""

    copy: int
    hits: frozenset[str] = frozenset()
    misses: tuple[str, ...] = ()

    def after(self, letter: str, reply: int) -> "_History":
        if reply == MISS:
            return self._replace(misses=(*self.misses, letter))
        return self._replace(hits=self.hits | {letter})


def unfold_boards(closed: Game, ask: Ask, cutoff: Deadline, copies: int = 1) -> Strategy:
    """Write out the strategy of a guesser who is asked about one board at a time.

    The same words can be left after different guesses, and such a guesser may then play
    differently. So a position's tag is the number of its history.
    """
    game = _OpenGame(closed, copies)
    tags_of = {_History(copy): copy for copy in range(len(game.openings))}

    def policy(positions: Positions, tags: Ints) -> Moves:
        if cutoff.passed:  # and so greedy play takes over
            return Moves.certain(np.empty(0, np.int64))
        histories = list(tags_of)
        moves: list[tuple[int, int, float]] = []
        for index, tag in enumerate(tags.tolist()):
            if moves and cutoff.passed:
                break
            candidates = [game.words[word] for word in positions[index].tolist()]
            guessed = (*histories[tag].hits, *histories[tag].misses)
            chances = ask(Board.of(candidates[0], guessed, game.rules), candidates)
            moves += [(index, game.number(letter), chance) for letter, chance in chances.items()]
        return Moves(*map(np.array, zip(*moves, strict=True)))

    def advance(tags: Ints, guesses: Ints, replies: Ints) -> Ints:
        histories = list(tags_of)
        turns = zip(tags.tolist(), guesses.tolist(), replies.tolist(), strict=True)
        after = (histories[tag].after(game.alphabet[guess], reply) for tag, guess, reply in turns)
        return np.fromiter((tags_of.setdefault(one, len(tags_of)) for one in after), np.int64)

    return unfold(game, policy, np.arange(len(tags_of)), advance)


def drawing(ask: Ask, random: np.random.Generator) -> Ask:
    """The same guesser, with one letter drawn on each board."""

    def draw(board: Board, candidates: list[str]) -> dict[str, float]:
        chances = ask(board, candidates)
        return {list(chances)[random.multinomial(1, list(chances.values())).argmax()]: 1.0}

    return draw


class _NeedsSimulationError(Exception):
    pass


class Function(Guesser):
    """A user's function from the board and the candidates to a letter or to chances.

    If it has a parameter named `weights`, that gets each candidate's chance to be the word.

    Each board is asked more than once. A function that changes its answer is random, and is
    simulated. So is one whose chances lead to too many boards.
    """

    draws = True

    def __init__(self, name: str, function: GuessFunction) -> None:
        super().__init__(name)
        self.function = function
        self.uses_weights = "weights" in inspect.signature(function).parameters
        self._checks_left = FEWEST_CHECKS

    def plan(self, match: Match) -> Plan:
        """If time runs out, greedy play takes over."""
        cutoff = match.budget.deadline
        with suppress(_NeedsSimulationError):
            return self._whole_plan(match)
        strategy = self._sample(match, 1, match.scenario.random, cutoff)
        return Plan(strategy, Status.SIMULATED | cutoff.status)

    def evaluate(self, match: Match) -> Evaluation:
        with suppress(_NeedsSimulationError):
            return match.replay(self._whole_plan(match))

        def batch(words: Ints, games: int, seed: list[int]) -> Floats:
            strategy = self._sample(match, games, np.random.default_rng(seed), Deadline())
            return replay(strategy)[words] / games

        one_thread = replace(match.budget, threads=1)
        return simulate(match._replace(budget=one_thread), batch, slowness=SLOWNESS)

    def move(self, turn: Turn, budget: Budget) -> Move:
        """The candidates come in the list's order, as they do in a whole game."""
        game = turn.scenario.known_game
        candidates = [game.words[word] for word in game.fitting(turn.board)]
        return Move(self._ask(game, turn.chooser.probabilities, turn.board, candidates))

    def _whole_plan(self, match: Match) -> Plan:
        """Write out every board, and then ask about them all again to see that nothing changes."""
        cutoff = match.budget.deadline
        ask = partial(self._ask, match.game, match.beliefs)
        answers: list[tuple[Board, list[str], dict[str, float]]] = []
        mixed = 0

        def ask_and_note(board: Board, candidates: list[str]) -> dict[str, float]:
            nonlocal mixed
            chances = ask(board, candidates)
            answers.append((board, candidates, chances))
            mixed += len(chances) - 1
            if mixed > (0 if match.scenario.games else MOST_MIXED_BOARDS):
                raise _NeedsSimulationError
            return chances

        strategy = unfold_boards(match.game, ask_and_note, cutoff)
        repeats = 1 + self._checks_left // (len(answers) + 1)
        for board, candidates, chances in answers * repeats:
            if cutoff.passed:
                break
            again = ask(board, candidates)
            are_near = (math.isclose(again[one], chances[one], abs_tol=1e-12) for one in chances)
            if again.keys() != chances.keys() or not all(are_near):
                raise _NeedsSimulationError
        if answers and not cutoff.passed:
            self._checks_left = 0
        return Plan(strategy, cutoff.status)

    def _sample(
        self, match: Match, copies: int, random: np.random.Generator, cutoff: Deadline
    ) -> Strategy:
        """That many games on every word."""
        ask = partial(self._ask, match.game, match.beliefs)
        return unfold_boards(match.game, drawing(ask, random), cutoff, copies)

    def _ask(
        self, game: Game, beliefs: Floats, board: Board, candidates: list[str]
    ) -> dict[str, float]:
        """Call the function, and return its answer as chances that sum to 1."""
        if self.uses_weights:
            weights = equal_if_all_zero(beliefs[[game.index[word] for word in candidates]])
            chances = (weights / weights.sum()).tolist()
            answer = self.function(board, list(candidates), weights=chances)
        else:
            answer = self.function(board, list(candidates))
        odds = _odds_in(answer, board, game.spelling)
        if not (total := math.fsum(odds.values())):
            raise InputError(
                f"On the board {board.described} the guesser returned {repr(answer)[:200]}. It "
                "must return one letter that is not in board.guessed, or such letters with their "
                "probabilities."
            )
        return {letter: share / total for letter, share in odds.items()}


def _odds_in(answer: object, board: Board, spelling: Spelling) -> dict[str, float]:
    """The letters that an answer may play, with their odds. It is empty if the answer is bad."""
    if is_series(answer):
        answer = dict(answer.items())  # type: ignore[attr-defined]
    odds: dict[str, float] = {}
    for guess, share in answer.items() if isinstance(answer, Mapping) else [(answer, 1.0)]:
        if not (isinstance(share, Real) and 0 <= float(share) < math.inf):
            return {}
        if share:
            letter = spelling.played(guess) if isinstance(guess, str) else ""
            if not is_letter(letter) or letter in board.guessed:
                return {}
            odds[letter] = odds.get(letter, 0.0) + float(share)
    return odds


def load_script(name: str) -> Function:
    """Run the file, which may import its neighbours, and take the function from it."""
    file, _, wanted = name.rpartition(":") if not name.endswith(".py") else (name, "", "")
    if not Path(file).is_file():
        raise InputError(f"There is no file {file}. Name a guesser like my_guesser.py:guess.")
    sys.path.append(str(Path(file).resolve().parent))
    with _as_users_code(file, "loading"):
        defined = runpy.run_path(file, run_name=(stem := Path(file).stem))
    if not callable(function := defined.get(wanted)):
        own = (key for key, one in defined.items() if getattr(one, "__module__", "") == stem)
        example = next(own, "guess")
        raise InputError(f"{file} has no function {wanted!r}. Name one like {file}:{example}.")

    @wraps(function)
    def guess(board: Board, candidates: list[str], **weights: list[float]) -> Any:
        with _as_users_code(file, board):
            return function(board, candidates, **weights)

    return Function(name, guess)


@contextmanager
def _as_users_code(file: str, board: Board | str) -> Iterator[None]:
    """What it prints stays out of the results, and its errors are bad input."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f" at line {frame.lineno}" for frame in frames if frame.filename == file]
        when = f"on the board {board.described}" if isinstance(board, Board) else f"while {board}"
        raise InputError(
            f"{file} failed{''.join(lines[-1:])} {when}: {type(error).__name__}: {error}"
        ) from error
