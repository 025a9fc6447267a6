"""The model of ordinary players: set up for a category, and as the guesser `human`.

Its results are never proved.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from copy import copy
from functools import cache, lru_cache
from itertools import pairwise
from unicodedata import normalize

import numpy as np

from equilibrium.game.board import Board, count_of, index_of, words_behind
from equilibrium.game.evaluation import Evaluation
from equilibrium.guessers.function import drawing, unfold_boards
from equilibrium.guessers.guesser import Guesser, Match, Move, Plan, Turn
from equilibrium.guessers.simulation import simulate
from equilibrium.people import kernel
from equilibrium.people.kernel import GRADES, HIDDEN, Layout, Players, Replies, Turns, View
from equilibrium.people.model import AnyModel, FittedModel, HumanModel, as_model
from equilibrium.support.arrays import Bools, Floats, Ints, offsets, packed
from equilibrium.support.jit import first_state
from equilibrium.support.limits import Budget
from equilibrium.support.results import Status
from equilibrium.words.letters import BLANK, canonical, is_mark, letter_uses, symbols_of
from equilibrium.words.loading import Words, as_word_list, language_of
from equilibrium.words.wordlist import WordList, categories_of

VOWELS = set("aeiouæøœıəαεηιουωаеиоуыэюяієㅏㅐㅑㅓㅔㅕㅗㅛㅜㅠㅡㅣ")
SMALLEST_CATEGORY = 50  # in the fit. A shorter list does not make people's own any shorter
MOST_SAMPLED = 40_000  # words of a language, to count its pairs of letters
RAREST = 1e-4  # the share of a language's letters below which people would not think of one
PRIOR_PAIRS = 10  # made up for each letter, so that no pair is impossible
EDGE = " "  # of a word

# The games that are simulated by default.
GAMES_A_LIST = 2_000_000  # over all its words
FEWEST_GAMES = 40  # for each word
MOST_GAMES = 1000  # for each word


class People:
    """Players who are told that the word is of the kind that `words` lists, but see no list.

    Their habits come from the language of the `vocabulary`, or else from English or from the list.
    """

    def __init__(
        self, words: Words, vocabulary: Words | None = None, model: HumanModel | None = None
    ) -> None:
        words = as_word_list(words)
        if vocabulary is not None:
            vocabulary = as_word_list(vocabulary, words.spelling)
        # A word comes to mind whatever its weight, and wherever it stands in the file.
        self.words = words.with_words(sorted(words.words))
        language = language_of(words, vocabulary)
        self.alphabet = sorted(_usual_letters(language).union(letter_uses(words.words)))
        self.numbers = {letter: n for n, letter in enumerate(self.alphabet)} | {BLANK: HIDDEN}
        self.shares, self.suits = _habits(language, *self.alphabet)
        self._is_vowel = np.array([normalize("NFD", one)[0] in VOWELS for one in self.alphabet])
        self._players = self._players_of(model or HumanModel())
        self._start = cache(lambda word: "".join(self.words.rules.start(word)))
        self._layout = cache(self._new_layout)

    def chances(self, board: Board) -> dict[str, float]:
        """Each letter's chance to be played next, by a player of middling skill."""
        fits = self.fitting(board)
        guessed = self._flags(board.guessed)
        if guessed.all():
            return {}
        layout, _ = self._layout(board.layout)
        view = View(self._spell(board.cells), guessed, fits.view(np.int64), np.empty(len(guessed)))
        kernel.fill_chances(self._players, layout, view, count_of(fits))
        pairs = zip(self.alphabet, view.chances.tolist(), strict=True)
        return {letter: chance for letter, chance in pairs if chance}

    def fitting(self, board: Board) -> Ints:
        """The words that fit a board, as a set of its layout."""
        return index_of(self.words, board.layout).fitting(board)

    def play(self, words: Sequence[str], games: int, seed: list[int]) -> Floats:
        """`result[i, m]`: the share of some games on `words[i]` that took `m` misses."""
        counts = np.zeros((len(words), len(self.alphabet) + 1), np.int64)
        for layout, places, secrets in self._by_layout(words):
            played = counts[places]
            state = first_state(*seed).copy()
            kernel.play_games(self._players, layout, *_room(layout), secrets, games, state, played)
            counts[places] = played
        return counts / games

    def turns(self, games: Sequence[tuple[str, Sequence[str]]]) -> Turns:
        """The turns of some games in a row. Each game is a word, and the letters played on it."""
        letters = self._spell(letter for _, played in games for letter in played)
        longest = max((len(symbols_of(word)) for word, _ in games), default=0)
        turns = Turns(
            letters=letters,
            shown=np.full((len(letters), longest), len(self.alphabet), np.int32),
            guessed=np.empty((len(letters), len(self.alphabet)), bool),
            counts=np.empty(len(letters), np.int64),
            filled=np.empty(len(letters)),
            follows_miss=np.empty(len(letters), bool),
            by_first=np.empty(len(letters)),
            by_any=np.empty(len(letters)),
            by_habit=np.empty(len(letters)),
            habits=np.full(4, np.nan),
        )
        firsts = offsets(np.array([len(played) for _, played in games], np.int64))
        for layout, places, secrets in self._by_layout([word for word, _ in games]):
            numbered = np.column_stack([secrets, firsts[places], firsts[places + 1]])
            kernel.record_turns(layout, *_room(layout), numbered, turns)
        return turns

    def turn_chances(self, turns: Turns) -> Floats:
        """`result[turn, grade]`: the chance that a player of that grade plays the turn's letter."""
        model, by_grade, by_count, *_ = self._players
        habits = [model.frequency, model.neighbours, model.vowels, model.alphabet]
        if habits != turns.habits.tolist():  # a fit often changes only how players recall
            turns.habits[:] = habits
            nothing = np.empty(0, np.int64)
            room = View(nothing, self._flags(frozenset()), nothing, np.empty(len(self.alphabet)))
            kernel.fill_turn_habits(self._players, turns, room)
        by_recall = model.in_order * turns.by_first + (1 - model.in_order) * turns.by_any
        odds = np.outer(by_grade, np.exp(model.cue * turns.filled) * by_count[turns.counts])
        return np.transpose((odds * by_recall + turns.by_habit) / (1 + odds))

    def following(self, model: HumanModel) -> "People":
        """Players of another model, on the same words. That is much quicker than making them."""
        others = copy(self)
        others._players = self._players_of(model)
        return others

    def _players_of(self, model: HumanModel) -> Players:
        suits = self.suits**model.neighbours

        def by_neighbour(table: Floats) -> Floats:
            return np.ascontiguousarray(np.vstack([table[:, :-1], np.ones(len(self.shares))]))

        size = min(max(SMALLEST_CATEGORY, len(self.words)), model.largest)
        ease = model.recall - model.crowding * math.log(size)
        counts = np.arange(1.0, max(self.words.counts.values()) + 1)
        return Players(
            model=HumanModel(*map(float, model)),
            by_grade=np.exp(ease + model.skill * np.array(GRADES)),
            by_count=np.append(0, (model.familiar * counts) ** model.choice),
            odds=self.shares**model.frequency,
            is_vowel=self._is_vowel,
            after=by_neighbour(suits),
            before=by_neighbour(suits.T),
        )

    def _by_layout(self, words: Sequence[str]) -> Iterator[tuple[Layout, Ints, Ints]]:
        """Each layout of some words, with its words' places among those and their numbers in it."""
        groups: dict[str, list[int]] = defaultdict(list)
        for place, word in enumerate(words):
            groups[self._start(word)].append(place)
        for start, places in groups.items():
            layout, numbers = self._layout(start)
            yield layout, np.array(places), np.array([numbers[words[place]] for place in places])

    def _new_layout(self, start: str) -> tuple[Layout, dict[str, int]]:
        """The words behind a starting board, and each one's number among them."""
        words, _ = words_behind(self.words, start)
        shown = self._spell(symbols_of(start))
        spelled = self._spell(symbols_of(canonical("".join(words)))).reshape(-1, len(shown))
        hidden = np.where(shown == HIDDEN, spelled, HIDDEN)
        at = packed(np.arange(len(self.alphabet))[:, None, None] == hidden.T).view(np.int64)
        everyone = packed(np.ones(len(words), bool)).view(np.int64)
        free = self._flags(self.words.rules.shown_everywhere(symbols_of(start)))
        layout = Layout(spelled, at, np.bitwise_or.reduce(at, axis=1), everyone, shown, free)
        return layout, {word: number for number, word in enumerate(words)}

    def _spell(self, symbols: Iterable[str]) -> Ints:
        """As the kernels number them. Whatever is not in the alphabet counts as an edge."""
        return np.array([self.numbers.get(one, len(self.alphabet)) for one in symbols], np.int64)

    def _flags(self, letters: Container[str]) -> Bools:
        return np.array([letter in letters for letter in self.alphabet])


def _room(layout: Layout) -> tuple[View, Replies]:
    """For one thread's games."""
    letters = len(layout.free)
    view = View(layout.shown.copy(), layout.free.copy(), layout.everyone.copy(), np.empty(letters))
    return view, Replies(np.empty(letters, np.int64), np.empty_like(layout.holding))


@lru_cache(4)
def _count_pairs(language: WordList) -> Counter[tuple[str, str]]:
    """How often each letter or EDGE follows each."""
    sample = sorted(language.words)[:: 1 + len(language) // MOST_SAMPLED]
    symbols = symbols_of(canonical(EDGE.join(["", *sample, ""])))
    return Counter(pairwise(EDGE if is_mark(symbol) else symbol for symbol in symbols))


@lru_cache(4)
def _usual_letters(language: WordList) -> set[str]:
    uses: Counter[str] = Counter()
    for (_, letter), count in _count_pairs(language).items():
        uses[letter] += count
    return {letter for letter in uses if uses[letter] >= RAREST * uses.total()} - {EDGE}


@lru_cache(4)
def _habits(language: WordList, *alphabet: str) -> tuple[Floats, Floats]:
    """What players know of their language, by the letters' places in its alphabet.

    `shares[letter]` is of all its letters and edges. `suits[left, right]` says how much more often
    they meet than by chance, with the edge last.
    """
    pairs = _count_pairs(language)
    symbols = [*alphabet, EDGE]
    counts = np.array([[pairs[left, right] for right in symbols] for left in symbols], float)
    shares = (counts.sum(axis=0) + 1) / (counts.sum() + len(counts))
    by_chance = np.outer(shares, shares)
    counts += PRIOR_PAIRS * len(counts) * by_chance
    return shares[:-1], counts / counts.sum() / by_chance


class PeopleByCategory:
    """LYNX is played by people who are told "animals", and so think of no film or fruit."""

    def __init__(self, words: WordList, vocabulary: WordList | None, human: "Human") -> None:
        categories = categories_of(words)
        if human.fitted:
            human.fitted.require_fit_for(words.name, max(map(len, categories.values())))
        self._people = [human.people(categories[name], vocabulary) for name in sorted(categories)]
        self._by_word: dict[str, list[People]] = defaultdict(list)
        if len(self._people) > 1:
            for people in self._people:
                for word in people.words.words:
                    self._by_word[word].append(people)

    def play(self, words: Sequence[str], games: int, seed: list[int]) -> Floats:
        """As `People.play`. A word that is in several categories shares its games among them."""
        if len(self._people) == 1:
            return self._people[0].play(words, games, seed)
        places: dict[tuple[People, int], list[int]] = defaultdict(list)  # by the number of games
        for place, word in enumerate(words):
            told = self._by_word[word]
            for turn, people in enumerate(told, sum(seed)):  # the seed says who gets any odd games
                if share := (games + turn % len(told)) // len(told):
                    places[people, share].append(place)

        most_misses = max(len(people.alphabet) for people in self._people)
        chances = np.zeros((len(words), most_misses + 1))
        for (people, share), some in places.items():
            played = people.play([words[place] for place in some], share, seed)
            chances[some, : played.shape[1]] += played * (share / games)
        return chances

    def chances(self, board: Board) -> dict[str, float]:
        """A board does not show its category, so each counts by its number of words that fit."""
        if len(self._people) == 1:
            return self._people[0].chances(board)
        weights = [count_of(people.fitting(board)) for people in self._people]
        if not any(weights):
            weights = [len(people.words) for people in self._people]
        odds: dict[str, float] = defaultdict(float)
        for people, weight in zip(self._people, weights, strict=True):
            if weight:
                for letter, chance in people.chances(board).items():
                    odds[letter] += weight * chance
        total = sum(odds.values())
        return {letter: odds[letter] / total for letter in sorted(odds)}


# The lengths of one list come one after another, and share their players.
_people_for = lru_cache(4)(PeopleByCategory)


class Human(Guesser):
    """The guesser `human`, who is told each word's category if the list has any."""

    uses_weights = False
    draws = True
    knows_list = False
    is_human = True

    def __init__(self, name: str = "human", model: AnyModel | None = None) -> None:
        """`model` is a model file, the result of `calibrate`, or a `HumanModel`."""
        super().__init__(name)
        given = None if model is None else as_model(model)
        self.fitted = given if isinstance(given, FittedModel) else None
        self.model = given.parameters if isinstance(given, FittedModel) else given
        self._status = Status.MODELLED | Status.CALIBRATED if self.fitted else Status.MODELLED
        self._people: dict[object, People] = {}

    def people(self, category: WordList, vocabulary: WordList | None) -> People:
        """A category's players. They are kept, since making them takes longer than many games."""
        key = frozenset(category.words), category.rules, vocabulary
        if key not in self._people:
            self._people[key] = People(category, vocabulary, self.model)
        return self._people[key]

    def with_model(self, model: AnyModel) -> "Human":
        return Human(self.name, model)

    def plan(self, match: Match) -> Plan:
        people = _people_for(match.scenario.words, match.scenario.vocabulary, self)
        cutoff = match.budget.deadline
        draw = drawing(lambda board, _: people.chances(board), match.scenario.random)
        strategy = unfold_boards(match.scenario.game, draw, cutoff)
        return Plan(strategy, self._status | Status.SIMULATED | cutoff.status)

    def evaluate(self, match: Match) -> Evaluation:
        people = _people_for(match.scenario.words, match.scenario.vocabulary, self)

        def batch(words: Ints, games: int, seed: list[int]) -> Floats:
            spelled = [match.chooser.words[n] for n in words]
            return people.play(spelled, games, [*seed, match.scenario.length])

        usual = min(MOST_GAMES, max(FEWEST_GAMES, GAMES_A_LIST // len(match.scenario.words)))
        return simulate(match, batch, usual_games=usual).resting_on(self._status)

    def move(self, turn: Turn, budget: Budget) -> Move:
        people = _people_for(turn.scenario.words, turn.scenario.vocabulary, self)
        note = "This is a model of ordinary players, and no advice."
        return Move(people.chances(turn.board), self._status, note)
