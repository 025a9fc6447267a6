"""Wordle's rules as a reply table, so that hangman's splits, scores and replay serve it too."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, cast

import numpy as np

from equilibrium.game.distribution import Distribution, Weights, read_weights
from equilibrium.game.positions import Positions
from equilibrium.support.arrays import Bools, Floats, Ints, equal_if_all_zero, in_safe_range
from equilibrium.support.errors import InputError, NoFitError, option, require_choice
from equilibrium.support.limits import Budget
from equilibrium.words import letters
from equilibrium.words.letters import Spelling, canonical

MODES = ("any", "hard", "candidates")
WIN = 0  # the number of the reply that is all green
LONGEST_DIRECT = 10  # up to this length a reply's number is its colours, read in base 3
FEW_PAIRS = 20_000_000  # a table of so few replies needs no thought of memory
DIGITS_KEPT = 10_000_000  # numbers in the cache of what each letter of a guess adds to its replies
TABLES = 2  # the search keeps a second copy


class Wordle:
    """A game of Wordle. Make one with `load` or `primel`.

    `words` are the possible answers, with their `weights`. `guesses` holds them all, and any other
    legal words. `guess_of[answer]` is an answer's number among the guesses.

    A miss is any guess but the winning one, so a game takes one guess more than it has misses.
    """

    def __init__(
        self,
        answers: Sequence[str],
        guesses: Sequence[str] = (),
        weights: Weights | None = None,
        mode: str = "any",
        spelling: Spelling | None = None,
    ) -> None:
        require_choice("mode", mode, MODES)
        self.words = tuple(answers)
        self.mode = mode
        self.spellings: dict[str, str] = {}  # how the lists spell any word whose accents are folded
        self.spelling = spelling or Spelling()
        ordered = (*answers, *guesses) if mode == "candidates" else (*guesses, *answers)
        self.guesses = tuple({canonical(word): word for word in ordered}.values())
        self._numbers = {canonical(word): number for number, word in enumerate(self.guesses)}
        tiles = list(map(tiles_of, self.guesses))
        lengths = set(map(len, tiles))
        if len(lengths) != 1 or not answers or len(set(answers)) < len(answers):
            raise InputError("Wordle needs distinct answers, and all its words of one length.")
        self.length = lengths.pop()
        self.weights = np.ones(len(answers)) if weights is None else _scaled(weights, self.words)
        self.guess_of = np.array([self._numbers[canonical(word)] for word in answers])
        self.alphabet, self._spelled = letters.encode(list(map("".join, tiles)), marks_too=True)
        self.openings = Positions.of(np.arange(len(answers)))
        self._translations: dict[int, dict[int | str, int | str]] = defaultdict(dict)

    def __repr__(self) -> str:
        return f"<Wordle of {len(self.words):,} answers and {len(self.guesses):,} guesses>"

    def __getstate__(self) -> dict[str, Any]:
        """The table is made again sooner than it is sent."""
        return {name: value for name, value in vars(self).items() if name != "replies"}

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the words and the rules, but not of the weights."""
        lines = [type(self).__name__, self.mode, *self.words, "", *self.guesses]
        return hashlib.sha256("\n".join(lines).encode()).hexdigest()

    @property
    def openers(self) -> Ints:
        """The first guesses that a proof must try."""
        return np.sort(self.guess_of) if self.mode == "candidates" else np.arange(len(self.guesses))

    def colours(self, guess: str, secret: str) -> str:
        """The reply, worked out from the two words alone."""
        return reply(guess, secret)

    def reply_name(self, guess: int, reply: int) -> str:
        return str(self._translated(guess, reply))

    def reply_number(self, guess: int, name: str) -> int | None:
        return cast("int | None", self._translated(guess, name))

    def _translated(self, guess: int, given: int | str) -> int | str | None:
        """Except for very long words, a number stands for the same colours after any guess."""
        known = self._translations[0 if self.length <= LONGEST_DIRECT else guess]
        if given not in known:
            numbers, examples = np.unique(self.replies[guess], return_index=True)
            for number, example in zip(numbers.tolist(), examples.tolist(), strict=True):
                name = self.colours(self.guesses[guess], self.words[example])
                known |= {number: name, name: number}
        return known.get(given)

    def read_colours(self, guess: str, typed: str) -> str:
        """A reply as a player types it. It raises NoFitError if no word at all could give it."""
        colours = parse_colours(typed, self.length)
        if reason := impossibility(guess, colours):
            raise NoFitError(
                f"No word at all gives {guess}={colours}: {reason}. Check the colours."
            )
        return colours

    @cached_property
    def replies(self) -> Ints:
        """`replies[guess, word]`, made on first use."""
        return self.table(Budget.of({}))

    def table(self, budget: Budget) -> Ints:
        """The replies, if they fit in the budget."""
        if self.has_table:
            return self.replies
        pairs = len(self.guesses) * len(self.words)
        needed = TABLES * pairs * self.reply_type.itemsize
        if pairs > FEW_PAIRS and needed > budget.memory:
            size = f"{needed // 2**20 + 1}MB"
            raise InputError(f"The table of replies is too large. Give {option('memory', size)}.")
        row = np.dtype((self.reply_type, (len(self.words),)))
        count = len(self.guesses)
        self.replies = np.fromiter(self.reply_rows(np.arange(count)), row, count)
        return self.replies

    @property
    def has_table(self) -> bool:
        return "replies" in vars(self)

    @property
    def reply_count(self) -> int:
        """More than the highest number of any reply."""
        return int(3**self.length) if self.length <= LONGEST_DIRECT else len(self.words) + 1

    @property
    def reply_type(self) -> np.dtype[Any]:
        """The smallest that holds a reply's number."""
        return np.min_scalar_type(self.reply_count - 1)

    def reply_rows(self, guesses: Ints) -> Iterator[Ints]:
        """Each guess's replies in turn, with no table kept."""
        return _reply_rows(self._spelled[guesses], self._spelled[self.guess_of], self.reply_type)

    def narrowed(self, answers: Ints, guesses: Ints, prior: Floats | None = None) -> "Wordle":
        """The game on some of these answers and guesses, with any other weights for them all."""
        weights = equal_if_all_zero((self.weights if prior is None else prior)[answers])
        words = [self.words[n] for n in answers]
        return self._like(words, [self.guesses[n] for n in guesses], weights)

    def with_answers(self, answers: Sequence[str]) -> "Wordle":
        """The game with other answers, all equally likely."""
        return self._like(answers, self.guesses, None)

    def including(self, guesses: Sequence[str], answer: str) -> "Wordle":
        """The game with those guesses too. If it lacks the answer, that joins its rarest ones."""
        weights = dict(zip(self.words, self.weights.tolist(), strict=True))
        weights.setdefault(answer, self.weights[self.weights > 0].min())
        return self._like(list(weights), [*self.guesses, *guesses], weights)

    def _like(self, answers: Sequence[str], guesses: Sequence[str], weights: Any) -> "Wordle":
        game = self._plain_kind()(answers, guesses, weights, self.mode, self.spelling)
        game.spellings = self.spellings
        return game

    def _plain_kind(self) -> type["Wordle"]:
        """The class of a game with these replies, on any words."""
        return Wordle

    def is_miss(self, replies: Ints) -> Bools:
        return np.asarray(replies != WIN)

    def finish(self, positions: Positions) -> Ints:
        """With no strategy, guess the candidates in turn. So a lone one is guessed at once."""
        return np.arange(len(positions.members)) - positions.starts[:-1].repeat(positions.sizes)

    def plain_guesses(self, positions: Positions) -> Ints:
        return np.asarray(self.guess_of[positions.members[positions.starts[:-1]]])

    def spelled(self, word: str) -> str:
        """The word as it is to be shown: élite, although it is played as elite."""
        return self.spellings.get(word, word)

    def allows(self, word: str) -> bool:
        """Whether a typed word is among the guesses."""
        return self.spelling.played(word) in self._numbers

    def number(self, word: str) -> int:
        """A typed word's place among the guesses."""
        if not self.allows(word):
            raise InputError(
                f"{word!r} is not a legal guess. Choose another, or add it to {option('guesses')}."
            )
        return self._numbers[self.spelling.played(word)]

    def playable(self, candidates: Ints, legal: Ints) -> Ints:
        """The guesses to choose among, in the order that breaks ties: candidates first."""
        own = np.sort(self.guess_of[candidates])
        if self.mode == "candidates":
            return own
        is_other = np.ones(len(self.guesses), bool)
        is_other[own] = False
        return np.concatenate([own, legal[is_other[legal]]])

    def shares_of(self, candidates: Ints) -> Floats:
        """Each candidate's probability of being the answer."""
        weights = equal_if_all_zero(self.weights[candidates])
        return np.asarray(weights / weights.sum())

    def bits_left(self, candidates: Ints) -> float:
        """The entropy of the answer."""
        shares = self.shares_of(candidates)
        return float(np.abs(shares[shares > 0] @ np.log2(shares[shares > 0])))

    def clues(self) -> Ints:
        """For each guess, a number for each thing that hard mode could demand of later guesses.

        CHECK has C in place 1, H in place 2 and so on. It also has a first C, a first H, a first E,
        a second C and a first K. Outside hard mode nothing is demanded.
        """
        if self.mode != "hard":
            return np.empty((len(self.guesses), 0), np.int64)
        spelled = self._spelled.astype(np.int64)
        copies = np.column_stack(
            [(spelled[:, :n] == spelled[:, [n]]).sum(axis=1) for n in range(self.length)]
        )
        first = 2 * self.length * spelled
        return np.hstack([first + np.arange(self.length), first + self.length + copies])

    def still_legal(self, legal: Ints, guess: str, candidates: Ints) -> Ints:
        """The legal guesses once a guess has left those candidates, if they are two or more.

        In hard mode, greens must stay in place, and every letter revealed must be used.
        """
        if self.mode != "hard" or len(candidates) == 1:
            return legal
        colours = reply(guess, self.words[candidates[0]])
        needed: Counter[int] = Counter()
        for place, (tile, colour) in enumerate(zip(tiles_of(guess), colours, strict=True)):
            if colour != GREY:
                needed[self.alphabet.index(tile)] += 1
            if colour == GREEN:
                legal = legal[self._spelled[legal, place] == self.alphabet.index(tile)]
        for letter, count in needed.items():
            legal = legal[(self._spelled[legal] == letter).sum(axis=1) >= count]
        return legal


def _scaled(given: Weights, answers: tuple[str, ...]) -> Floats:
    """A weight for each answer, the largest of which is 1."""
    weights = read_weights(given, answers)
    if isinstance(weights, Mapping):
        weights = np.array([weights.get(word, 0.0) for word in answers])
    Distribution.from_weights(answers, weights)  # which refuses weights that make no sense
    return in_safe_range(weights / weights.max())


def _reply_rows(guesses: Ints, answers: Ints, reply_type: np.dtype[Any]) -> Iterator[Ints]:
    """Green is the digit 0, yellow 1 and grey 2. Each letter of a guess colours its own places.

    Longer words have too many possible replies for that, so theirs are numbered for each guess.
    """
    length = answers.shape[1]
    kind: Any = reply_type
    if length > LONGEST_DIRECT:
        kind = np.int64 if 3**length < 2**63 else object

    @lru_cache(max(16, DIGITS_KEPT // len(answers)))
    def digits(letter: int, places: tuple[int, ...]) -> Ints:
        """What a letter that is guessed in those places adds to its reply from each answer."""
        found = answers == letter
        total = np.zeros(len(answers), kind)
        spare = found.sum(axis=1) - found[:, places].sum(axis=1)
        for place in places:
            total += np.where(found[:, place], 0, np.where(spare > 0, 1, 2)).astype(kind) * 3**place
            spare -= ~found[:, place]  # a place that is not green uses up a spare copy
        return total

    for guess in guesses.tolist():
        places = {one: tuple(i for i in range(length) if guess[i] == one) for one in guess}
        codes = np.asarray(sum(digits(*pair) for pair in places.items()))
        if length > LONGEST_DIRECT:
            codes = np.unique(np.append(codes, WIN), return_inverse=True)[1][:-1]
        yield codes.astype(reply_type, copy=False)


GREEN, YELLOW, GREY = "gyb"
_TYPED = {
    **dict.fromkeys("g2🟩🟧💚", GREEN),
    **dict.fromkeys("y1🟨🟦💛", YELLOW),
    **dict.fromkeys("bxwn0-._⬛⬜🖤🤍", GREY),
}


def tiles_of(word: str) -> Sequence[str]:
    """The letters; or for a number or an equation, every symbol."""
    return letters.letters_of(word) if letters.is_word_or_phrase(word) else letters.symbols_of(word)


def reply(guess: str, secret: str) -> str:
    """Give Wordle's colours for a guess: `g` for green, `y` for yellow and `b` for grey.

    Greens come first. Each letter of the secret that is left turns one letter of the guess yellow.

    Args:
        guess, secret: Two words of the same length, in either case.

    >>> eq.wordle.reply("bobby", secret="abbey")
    'ybgbg'
    """
    guessed_tiles = tiles_of(guess.lower())
    hidden_tiles = tiles_of(secret.lower())
    if len(guessed_tiles) != len(hidden_tiles):
        raise InputError(f"{guess!r} and {secret!r} are not of the same length.")
    pairs = list(zip(guessed_tiles, hidden_tiles, strict=True))
    unmatched = Counter(hidden for guessed, hidden in pairs if guessed != hidden)
    colours = ""
    for guessed, hidden in pairs:
        if guessed == hidden:
            colours += GREEN
        elif unmatched[guessed]:
            colours += YELLOW
            unmatched[guessed] -= 1
        else:
            colours += GREY
    return colours


def parse_colours(text: str, length: int) -> str:
    symbols = [symbol for symbol in text.lower() if symbol not in " ,\ufe0f"]
    if len(symbols) != length or not set(symbols) <= set(_TYPED):
        raise InputError(
            f"Cannot read the reply {text!r}. Give {length} colours: g, 2 or 🟩 for green; "
            "y, 1 or 🟨 for yellow; b, x, 0 or ⬛ for grey."
        )
    return "".join(_TYPED[symbol] for symbol in symbols)


def impossibility(guess: str, colours: str) -> str | None:
    """Why no word at all could give this reply, if that is so."""
    tiles = list(zip(tiles_of(guess), colours, strict=True))
    for place, (letter, colour) in enumerate(tiles):
        if colour != YELLOW:
            continue
        if (letter, GREY) in tiles[:place]:
            return f"a yellow {letter} cannot come after a grey {letter}"
        room = sum(other != letter and shade != GREEN for other, shade in tiles)
        if room < tiles.count((letter, YELLOW)):
            return f"there is no other place for the yellow {letter}"
    return None
