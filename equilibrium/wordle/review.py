"""A review of one game: for each guess, how much was skill and how much was luck."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Unpack

import numpy as np

from equilibrium.game.positions import Positions
from equilibrium.support.arrays import Ints
from equilibrium.support.errors import InputError, one_or_more, option
from equilibrium.support.limits import Budget, Deadline, Limits
from equilibrium.support.results import WORDLE_WIDTH, Finding, Status, documented
from equilibrium.wordle.exact.search import EXACTLY, Search, opening_tag, tags_after, whole_weights
from equilibrium.wordle.exact.workspace import NEVER, NO_GUESS
from equilibrium.wordle.guessers import scores_of
from equilibrium.wordle.puzzle import WIN, Wordle, tiles_of
from equilibrium.wordle.sources import as_wordle
from equilibrium.words.letters import is_word_or_phrase
from equilibrium.words.loading import Words

SECONDS = 6.0  # unless there is a time limit. To prove a full game's best opener takes a minute


class ReviewedGuess(Finding):
    """One turn. A mean that is not proved is the least that was found."""

    guess: str  # the word
    reply: str  # its colours
    answers_left: int  # after that reply
    expected_bits: float  # the information that the guess was expected to give
    bits: float  # what it gave
    mean_guesses: float  # this guess and the rest, with the best play after it
    best_guess: str  # at this turn
    best_mean_guesses: float  # the same mean for that guess
    possible: bool  # whether the guess could still have been the answer
    skill: float  # the best guess's mean less this one's, so 0 is perfect
    luck: float  # the guesses that the reply saved, against the average reply
    mean_proved: bool  # whether `mean_guesses` is from an exact search
    best_proved: bool  # whether `best_mean_guesses` is
    status: Status


class Review(Finding):
    """A row for each guess."""

    results: tuple[ReviewedGuess, ...]
    answer: str  # the secret
    added: tuple[str, ...]  # the words that the lists lacked
    status: Status


class Question(NamedTuple):
    """The answers that fit, the search's tag for the position, and any guess that is made there."""

    candidates: Ints
    tag: int
    guess: int = NO_GUESS


class Found(NamedTuple):
    mean: float
    guess: int
    proved: bool


@documented
def review(
    game: Wordle | Words,
    guesses: Iterable[str],
    answer: str | None = None,
    **limits: Unpack[Limits],
) -> Review:
    """Rate each guess of a game against the best guess there.

    It searches for up to 6 s, unless `time_limit` says otherwise.

    Args:
        guesses: The guesses, in order.
        answer: By default it is the last guess.

    >>> puzzle = eq.wordle.load(["bill", "fill", "hill", "mill"], guesses=["bahm"])
    >>> first, _ = eq.wordle.review(puzzle, ["bill", "fill"]).results
    >>> first.mean_guesses, first.best_guess, first.best_mean_guesses
    (2.5, 'bahm', 2.0)
    """
    game = as_wordle(game)
    words = [game.spelling.normalize(word.strip()) for word in one_or_more(guesses)]
    if not words:
        raise InputError("Give the guesses of a game, in order.")
    secret = words[-1] if answer is None else game.spelling.normalize(answer.strip())
    if secret in words[:-1]:
        raise InputError(f"The answer {secret} ends the game, so no guess can follow it.")
    added = _unknown(game, words, secret)
    game = game.including(words, secret) if added else game
    game.table(Budget.of(limits))
    asked = list(_questions(game, words, game.words.index(secret)))
    search = Search(game, Budget.of(limits))
    found = _answers(search, asked, Budget.of(limits, SECONDS))
    found.append(Found(0.0, NO_GUESS, proved=True))  # what is left once the game is won

    rows = []
    for turn, word in enumerate(words):
        best, own, following = found[2 * turn : 2 * turn + 3]
        best = own._replace(proved=best.proved) if own.mean <= best.mean else best
        before = asked[2 * turn].candidates
        replies = game.replies[own.guess, before]
        after = before[replies == game.replies[own.guess, game.words.index(secret)]]
        status = Status.of_search(finished=best.proved and own.proved and following.proved)
        rows.append(
            ReviewedGuess(
                guess=game.spelled(word),
                reply=game.colours(word, secret),
                answers_left=len(after),
                expected_bits=abs(float(scores_of(game, before, np.array([own.guess])).bits[0])),
                bits=game.bits_left(before) - game.bits_left(after),
                mean_guesses=own.mean,
                best_guess=game.spelled(game.guesses[best.guess]),
                best_mean_guesses=best.mean,
                possible=bool(WIN in replies),
                skill=best.mean - own.mean,
                luck=own.mean - 1 - following.mean,
                mean_proved=own.proved,
                best_proved=best.proved,
                status=status,
            )
        )
    return Review(tuple(rows), game.spelled(secret), added, Status.of_all(r.status for r in rows))


def _unknown(game: Wordle, words: list[str], secret: str) -> tuple[str, ...]:
    """The game was played on some list, which may have had more words than this one."""
    unknown = [word for word in words if not game.allows(word)]
    unknown += [secret] * (secret not in game.words)
    for word in unknown:
        is_word = is_word_or_phrase(word) and is_word_or_phrase(game.words[0])
        if not is_word or len(tiles_of(word)) != game.length:
            raise InputError(
                f"{word!r} cannot be played here, where a guess is like {game.words[0]}."
            )
    return tuple(dict.fromkeys(unknown))


def _questions(game: Wordle, words: list[str], answer: int) -> Iterator[Question]:
    """For each turn, the best guess and the one made. If the game goes on, the next best too."""
    candidates = game.openings[0]
    legal: Ints = np.arange(len(game.guesses))
    tag = opening_tag()
    for word in words:
        guess = game.number(word)
        if guess not in game.playable(candidates, legal):
            raise InputError(f"{option('mode', game.mode)} does not allow {word} at that turn.")
        yield Question(candidates, tag)
        yield Question(candidates, tag, guess)
        legal = game.still_legal(legal, word, np.array([answer, answer]))
        candidates = candidates[game.replies[guess, candidates] == game.replies[guess, answer]]
        tag = int(tags_after(game, np.array(tag), np.array(guess)))
    if game.guess_of[answer] != guess:
        yield Question(candidates, tag)


def _answers(search: Search, asked: list[Question], budget: Budget) -> list[Found]:
    """By ever wider searches. The first always ends, and in the others the small sets go first."""
    weights = whole_weights(search.game.weights)
    costs = np.full(len(asked), NEVER)
    found = {}
    for width in (1, WORDLE_WIDTH, EXACTLY):
        search.prepare(weights, width)
        budget.report("Reviewing", f"trying {width or 'all'} of the guesses in each position")
        for first in reversed(range(0, len(asked), 2)):
            sets, tags, forced = zip(*asked[first : first + 2], strict=True)
            answers = search.best_guesses(
                Positions.of(*sets),
                np.array(tags),
                Deadline() if width == 1 else budget.deadline,
                np.minimum(costs[first : first + 2] + 1, NEVER),
                np.array(forced),
            )
            for number, one in enumerate(answers, first):
                if one["is_answered"] and one["cost"] <= costs[number]:
                    costs[number] = one["cost"]
                    mean = float(one["cost"] / weights[sets[0]].sum())
                    found[number] = Found(mean, int(one["guess"]), proved=width == EXACTLY)
    return [found[number] for number in range(len(asked))]
