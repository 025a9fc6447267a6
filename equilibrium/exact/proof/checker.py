"""Checks proofs about hangman. It needs only Python's standard library.

    python checker.py [--words FILE] PROOF_OR_FOLDER...

It prints what each proof proves, and exits with 0 only if all of them hold and cover all of any
`--words`. It works in whole numbers and does no search. Its lemmas and the format of a proof are in
hangman-equilibrium's docs/proofs.md.

The guesser keeps a *cost* low: its misses, or 1 for a lost game. A guesser's strategy bounds the
cost from above, and a chooser's claims bound it from below.
"""

import argparse
import hashlib
import json
import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, NamedTuple

KIND = "hangman-equilibrium proof"
JOINER = "\u034f"  # in format 2 it makes one letter of those beside it, such as Welsh ll
MOST_BYTES = 200_000_000
MOST_STATES = 5_000_000
UNLIMITED = 100  # the lives of a guesser who counts misses with no cap; a miss takes none of them
CERTAIN = 1 << 80  # a chance of 1, as a whole number
TIE = Fraction(1, 10**6)  # distances from the target that are this close count as equal
CLEAR_LEAD = Fraction(1, 10)  # no K is fair if the guesser is this far above the target at all
ACCENTS = (  # these stay on the letter before them
    "\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff"
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u065f\u0670"
)
FINAL_FORMS = str.maketrans("ςךםןףץ", "σכמנפצ")
# A list may be typed with other forms of its spaces, hyphens, apostrophes and letters.
TYPED_FORMS = str.maketrans(
    "\u00a0\u2010\u2011\u2013\u05be\u02bc\u2018\u2019İ",
    " ----'''i",
    "\u00ad\u0640\u200b\u200c\u200d\u200e\u200f\ufeff",
)
LIGATURES = "[\u0132\u0133\u01c4-\u01cc\u01f1-\u01f3\ufb00-\ufdfb\ufe70-\ufefc\uff01-\uff9f]"

BYTES_A_STATE = 400
Tick = Callable[[int], None]  # hears about how many bytes are held, and may stop the check


class RefusalError(ValueError):
    """The file does not prove what it says."""


class TooLargeError(RefusalError):
    """The file is beyond the checker's limits, so it may still be true."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise RefusalError(fault)


def whole(number: Any, least: int = 0) -> int:
    require(type(number) is int and least <= number < CERTAIN << 80, "a number is out of range")
    return int(number)


def fields(part: Any, *names: str) -> dict[str, Any]:
    """An object that may have only those keys. A reader could be misled by any other."""
    for name in part:
        require(name in names, f"it has the unknown key {name[:40]!r}")
    return dict(part)


def cells_of(word: str) -> tuple[list[str], list[int]]:
    """A word's symbols, and the places of those that are letters."""
    cells = re.findall(f"(?s).(?:{JOINER}.|[{ACCENTS}])*", word.translate(FINAL_FORMS))
    return cells, [n for n, cell in enumerate(cells) if unicodedata.category(cell[0])[0] in "LM"]


@cache
def length_of(word: str) -> int:
    return len(cells_of(word)[1])


class Goal(NamedTuple):
    """To win when miss number `misses` loses; or else to miss least, counting up to any `cap`."""

    misses: int | None = None
    cap: int | None = None

    @classmethod
    def of(cls, side: dict[str, Any]) -> "Goal":
        return cls(**fields(side["goal"], "misses", "cap"))

    @property
    def lives(self) -> int:
        require(self.misses is None or self.cap is None, "a goal has both misses and a cap")
        limit = self.cap if self.misses is None else self.misses
        return UNLIMITED if limit is None else min(whole(limit, 1), UNLIMITED - 1)

    def charge(self, lives: int) -> tuple[int, int]:
        """What a miss costs with those lives, which is 1 or 0, and the lives that it leaves."""
        return int(self.misses is None or lives == 1), lives - (lives != UNLIMITED)


class Game:
    """`replies[letter][word]` shows the hidden places of the letter. It is empty for a miss."""

    def __init__(self, words: list[str], rules: dict[str, Any]) -> None:
        rules = fields(rules, "reveal", "reveal_repeats", "free")
        require(type(rules.get("reveal_repeats", False)) is bool, "a rule is not true or false")
        reveal = rules.get("reveal", [])
        free = cells_of(rules.get("free", ""))[0]
        self.words = words
        self.boards = defaultdict[str, list[int]](list)
        self.hidden: list[set[str]] = []
        self.replies: dict[str, list[str]] = defaultdict(lambda: [""] * len(words))
        self.length = length_of(words[0])
        require(len({word.translate(FINAL_FORMS) for word in words}) == len(words), "a repeat")
        for number, word in enumerate(words):
            cells, places = cells_of(word)
            is_word = word.isprintable() and "_" not in word
            require(is_word and 0 < len(places) == self.length <= 64, "a word is of another length")
            wanted = [len(places) if n == "last" else whole(n, 1) for n in reveal]
            shown = {places[n - 1] for n in wanted if n <= len(places)}
            known = {*free, *(cells[n] for n in shown if rules.get("reveal_repeats"))}
            hidden = [n for n in places if n not in shown and cells[n] not in known]
            board = "".join("_" if n in hidden else cell for n, cell in enumerate(cells))
            self.boards[board].append(number)
            self.hidden.append({cells[n] for n in hidden})
            unseen = [cells[n] if n in hidden else "_" for n in places]
            for letter in self.hidden[-1]:
                marks = [letter if cell == letter else "_" for cell in unseen]
                self.replies[letter][number] = sys.intern("".join(marks))
            require(len(self.replies) <= 64, "there are too many letters")
        self.alphabet = sorted(self.replies)

    def split(self, words: Iterable[int], letter: str) -> dict[str, list[int]]:
        parts = defaultdict(list)
        replies = self.replies.get(letter)
        for word in words:
            parts[replies[word] if replies else ""].append(word)
        return parts

    def greedy(self, words: tuple[int, ...]) -> dict[str, list[int]]:
        """Split by the letter that most words hold, among those that tell some of them apart."""
        holders = Counter(chain.from_iterable([self.hidden[word] for word in words]))
        for letter in sorted(sorted(holders), key=holders.__getitem__, reverse=True):
            replies = self.replies[letter]
            for word in words:
                if replies[word] != replies[words[0]]:
                    return self.split(words, letter)
        raise RefusalError("two words cannot be told apart")


def word_costs(game: Game, goal: Goal, guesser: dict[str, Any], tick: Tick) -> list[int]:  # noqa: C901
    """Each word's cost against a strategy, in units of 1 / CERTAIN. Chances are rounded up."""
    positions = guesser["positions"]
    miss = "_" * game.length
    costs = [0] * len(game.words)
    held = 0  # a measure of the memory that the waiting states take
    end = len(positions) + len(game.words)
    # The states at each position; and after them, by their size, those where greedy play finishes.
    arrivals: dict[int, dict[tuple[tuple[int, ...], int], int]] = defaultdict(
        lambda: defaultdict(int)
    )

    def arrive(node: Any, after: int, words: list[int], lives: int, chance: int) -> None:
        nonlocal held
        if len(words) > 1 and lives:
            require(node is None or after < whole(node) < len(positions), "a move leads backwards")
            if node is not None or goal.misses is None or len(words) > lives:
                states = arrivals[end - len(words) if node is None else node]
                if (state := (tuple(words), lives)) not in states:
                    held += 1 + len(words) // 30
                states[state] += chance

    for board, words in game.boards.items():
        arrive(guesser["roots"].get(board), -1, words, goal.lives, CERTAIN)
    for node in filter(arrivals.__contains__, range(end)):
        moves = positions[node] if node < len(positions) else [[None, 1, {}]]
        total = sum(whole(odds) for _, odds, _ in moves)
        tick(held * BYTES_A_STATE)
        for (set_, lives), chance in arrivals.pop(node).items():
            require(total, "a position has no move")
            if held >= MOST_STATES:
                raise TooLargeError("its positions can be reached in too many ways")
            held -= 1 + len(set_) // 30
            charge, fewer = goal.charge(lives)
            for letter, odds, leads in moves:
                share = -(-chance * odds // total)  # rounded up
                parts = game.split(set_, letter) if node < len(positions) else game.greedy(set_)
                for reply, part in parts.items():
                    for word in part if charge and not reply else ():
                        costs[word] += share
                    if len(part) > 1:
                        left = lives if reply else fewer
                        arrive(leads.get(reply or miss), node, part, left, share)
    return costs


class Chooser:
    """Some words with whole weights. A set of them is a number, with a bit for each."""

    def __init__(self, game: Game, goal: Goal, weights: list[list[int]]) -> None:
        self.goal = goal
        self.words = [whole(word) for word, _ in weights]
        numbers = [whole(weight, 1) for _, weight in weights]
        require(0 < len(set(self.words)) == len(self.words), "a chooser needs distinct words")
        self.total = sum(numbers)
        self.known = defaultdict[int, dict[int, int]](dict)  # the bounds, by lives and by set
        self._planes = [  # for each power of 2, the words whose weight has that bit
            (power, sum((number >> power & 1) << bit for bit, number in enumerate(numbers)))
            for power in range(max(numbers).bit_length())
        ]
        boards = {word: board for board, words in game.boards.items() for word in words}
        self._board_of = self._alike([boards[word] for word in self.words])
        rows = [[game.replies[letter][word] for word in self.words] for letter in game.alphabet]
        self._like = [self._alike(row) for row in rows]  # [letter][word]: those with its reply
        self.holders = [sum(bool(one) << bit for bit, one in enumerate(row)) for row in rows]
        self.weight = lru_cache(1 << 16)(self._weight)
        self.options = lru_cache(1 << 12)(self._options)

    @staticmethod
    def _alike(labels: list[str]) -> list[int]:
        sets: dict[str, int] = defaultdict(int)
        for bit, label in enumerate(labels):
            sets[label] |= 1 << bit
        return [sets[label] for label in labels]

    def named(self, letters: int, word: int) -> int:
        """The words that look like that one once those letters are guessed."""
        words = self._board_of[word]
        for letter, like in enumerate(self._like):
            if letters >> letter & 1:
                words &= like[word]
        return words

    def _weight(self, words: int) -> int:
        return sum([(words & plane).bit_count() << power for power, plane in self._planes])

    def partition(self, words: int, letter: int, lives: int, enough: int) -> bool:
        """Whether the claims about a set's parts after a letter add up to that much."""
        like = self._like[letter]
        while words and enough > 0:
            part = words & like[words.bit_length() - 1]
            enough -= self.known[lives].get(part, 0)
            words ^= part
        return enough <= 0

    def _options(self, words: int) -> tuple[int, list[int], list[int]]:
        """A set's weight, and the undominated letters that split it, after the weights they hit."""
        first_letters = {  # for each set of holders
            hit: letter
            for letter in reversed(range(len(self.holders)))
            if (hit := words & self.holders[letter])
            and (hit != words or words & ~self._like[letter][words.bit_length() - 1])
        }
        kept: list[int] = []
        for hit in sorted(first_letters, key=int.bit_count, reverse=True):
            for larger in kept:
                if hit & larger == hit:
                    break
            else:
                kept.append(hit)
        kept.sort(key=self.weight, reverse=True)
        return self.weight(words), list(map(self.weight, kept)), [first_letters[n] for n in kept]

    def cover(self, weight: int, hits: list[int], lives: int) -> int:
        """The weight beyond the i largest hits misses i times before its first hit."""
        if self.goal.misses:
            return max(0, weight - sum(hits[:lives])) if 0 < lives <= len(hits) else 0
        return sum([weight - hit for hit in accumulate(hits[:lives]) if hit < weight])

    def holds(self, words: int, lives: int, bound: int, rule: Any) -> bool:
        """Whether the claims so far show that a set costs at least that, by the rule given."""
        if rule != "split":
            return self.partition(words, whole(rule), lives, bound)
        weight, hits, letters = self.options(words)
        if not hits or self.cover(weight, hits, lives) >= bound:
            return bool(hits)
        charge, fewer = self.goal.charge(lives)
        passed = self.known[fewer].get(words, 0) if self.goal.misses else 0
        for index, hit in enumerate(hits):
            short = bound - charge * (weight - hit)
            covered = fewer and self.cover(weight - hit, hits[:index] + hits[index + 1 :], fewer)
            if covered >= short or passed - hit >= short:
                return True  # both bounds only rise for the letters that hit less
            holders = words & self.holders[letters[index]]
            short -= max(covered, passed - hit, self.known[fewer].get(words ^ holders, 0))
            if not self.partition(holders, letters[index], lives, short):
                return False
        return True

    def least_cost(self, claims: list[list[Any]], tick: Tick) -> Fraction:
        is_limited = self.goal.lives < UNLIMITED
        for number, (letters, word, lives, bound, rule) in enumerate(claims):
            if number % 1000 == 0:
                tick(number * BYTES_A_STATE)
            words = self.named(whole(letters), whole(word))
            require(lives < UNLIMITED if is_limited else lives == UNLIMITED, "wrong lives")
            follows = self.holds(words, whole(lives, 1), whole(bound, 1), rule)
            require(follows, f"claim {number} does not follow")
            self.known[lives][words] = bound
        roots = (self.known[self.goal.lives].get(words, 0) for words in set(self._board_of))
        return Fraction(sum(roots), self.total)


class Theorem(NamedTuple):
    length: int
    words: list[str]
    bounds: dict[Goal, tuple[Fraction, Fraction]]  # on the win probability, or on expected misses
    fair: int | None
    text: str
    too_easy: bool


def is_fair(fair: int, target: Fraction, wins: Callable[[int], tuple[Fraction, Fraction]]) -> bool:
    """Whether bounds on a win probability that never falls leave no other K nearest the target."""
    lower, upper = wins(fair)
    rival = wins(fair - 1)[1] if fair > 1 else None
    if target == 1:
        return lower == 1 and (rival is None or rival < 1)
    if rival is not None and not (rival + upper < 2 * target - TIE and rival < lower - TIE):
        return False
    larger = fair + 1
    while lower + wins(larger)[0] < 2 * target - TIE:
        if wins(larger)[1] > lower + TIE:
            return False
        larger += 1
    return True


def check(proof: dict[str, Any], tick: Tick = lambda _: None) -> Theorem:
    """What a proof proves. Raises RefusalError if it does not prove its statement."""
    version = 2 if JOINER in "".join(proof["words"]) else 1
    require((proof["kind"], whole(proof["format"])) == (KIND, version), "its format is unknown")
    fields(proof, "kind", "format", "statement", "rules", "words", "choosers", "guessers")
    statement = proof["statement"]
    fields(statement, "about", *(("fair", "target") if statement["about"] == "fair" else ()))
    game = Game(proof["words"], rules := proof["rules"])
    joined = [letter.replace(JOINER, "") for letter in game.alphabet if JOINER in letter]
    least = dict[Goal, Fraction]()
    most = dict[Goal, Fraction]()
    for part in proof["choosers"]:
        fields(part, "goal", "weights", "claims")
        chooser = Chooser(game, Goal.of(part), part["weights"])
        least[chooser.goal] = chooser.least_cost(part["claims"], tick)
    for part in proof["guessers"]:
        goal = Goal.of(fields(part, "goal", "roots", "positions"))
        costs = word_costs(game, goal, part, tick)
        most[goal] = Fraction(max(costs), CERTAIN)
        if statement["about"] == "response":
            [only] = proof["choosers"]
            weighed = sum(costs[word] * weight for word, weight in only["weights"])
            most[goal] = Fraction(weighed, CERTAIN * chooser.total)

    def wins(misses: int) -> tuple[Fraction, Fraction]:
        """Each miss can rule out a word and a letter, and more lives never hurt."""
        if misses >= min(len(game.words), len(game.alphabet) + 1):
            return Fraction(1), Fraction(1)
        lowers = (1 - most[one] for one in most if one.misses and one.misses <= misses)
        uppers = (1 - least[one] for one in least if one.misses and one.misses >= misses)
        return max([Fraction(0), *lowers]), min([Fraction(1), *uppers])

    fair = None
    too_easy = False
    gist = "the best guesser does as follows:"
    if statement["about"] == "fair":
        fair = whole(statement["fair"], 1)
        wins_wanted, games = map(whole, statement["target"])
        target = Fraction(wins_wanted, games)
        require(0 < target <= 1 and is_fair(fair, target, wins), "the fair number is left open")
        bounds = {Goal(k): wins(k) for k in range(max(1, fair - 1), fair + 2)}
        too_easy = wins(1)[0] > target + CLEAR_LEAD + TIE
        easy = "no number is fair: the guesser is the clear favourite even if the first miss loses"
        number = easy if too_easy else f"the fair number is {fair}"
        gist = f"with a target of {float(100 * target):.9g}%, {number}."
    else:
        require(statement["about"] in ("equilibrium", "response"), "its statement is unknown")
        [goal] = least.keys() & most.keys()
        costs_at_ends = least[goal], most[goal]
        bounds = {goal: (1 - most[goal], 1 - least[goal]) if goal.misses else costs_at_ends}
    opponent = "the best chooser"
    if statement["about"] == "response":
        is_even = list(Counter(n for _, n in only["weights"]).values()) == [len(game.words)]
        opponent = "a uniform chooser" if is_even else "the chooser in the proof"
    digest = hashlib.sha256("\n".join([*sorted(game.words), ""]).encode()).hexdigest()
    lines = [
        f"hangman on {len(game.words)} words of {game.length} letters, {gist}",
        f"Both players know the words (SHA-256 {digest}), {describe_rules(rules)}.",
        *[f"Each of these is one letter: {', '.join(joined)}."] * bool(joined),
        *(line for goal, pair in bounds.items() for line in describe_bounds(goal, opponent, *pair)),
    ]
    return Theorem(game.length, game.words, bounds, fair, "\n  ".join(lines), too_easy)


def describe_rules(rules: dict[str, Any]) -> str:
    shown = ["the last letter" if n == "last" else f"letter {n}" for n in rules.get("reveal", [])]
    if shown and rules.get("reveal_repeats"):
        shown.append("their repeats")
    shown += [f"every {letter!r}" for letter in cells_of(rules.get("free", ""))[0] if letter != ","]
    return f"with {' and '.join(shown) or 'no letter'} shown at the start"


def describe_bounds(goal: Goal, opponent: str, lower: Fraction, upper: Fraction) -> list[str]:
    """A sentence with the bounds rounded outwards, and under it a line with their exact form."""
    ends = map(Decimal, sorted({lower * 10_000 // 1, -(-upper * 10_000 // 1)}))
    amount = " to ".join(format(end.scaleb(-4), ".2%" if goal.misses else ".4f") for end in ends)
    result = f"expects {amount} misses" + (f", capped at {goal.cap} a word" if goal.cap else "")
    result = f"wins {amount} of games if miss {goal.misses} loses" if goal.misses else result
    exact = " to ".join(map(str, sorted({lower, upper})))
    return [f"Against {opponent}, the best guesser {result}.", f"  Exactly: {exact}"]


def spelled(line: str, *, dotless: bool) -> str:
    """A line of a list as a proof would spell it. If `dotless`, I is the capital of ı."""
    text = re.sub(LIGATURES, lambda form: unicodedata.normalize("NFKC", form[0]), line)
    text = unicodedata.normalize("NFC", text).translate(TYPED_FORMS)
    text = text.replace("I", "ı" if dotless else "i").lower().replace("l·l", "ŀl")
    return " ".join(unicodedata.normalize("NFC", text).translate(FINAL_FORMS).split())


def parse(data: bytes) -> Any:
    """JSON that every reader would take in the same way: whole numbers, and no key twice."""

    def refuse_number(text: str) -> None:
        raise RefusalError(f"{text[:20]} is no whole number")

    def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        require(len(found := dict(pairs)) == len(pairs), "an object has the same key twice")
        return found

    return json.loads(
        data, parse_float=refuse_number, parse_constant=refuse_number, object_pairs_hook=as_object
    )


def check_bytes(data: bytes, tick: Tick = lambda _: None) -> Theorem:
    if len(data) > MOST_BYTES:
        raise TooLargeError("it is too large")
    try:
        return check(parse(data), tick)
    except (RefusalError, TimeoutError):
        raise
    except Exception as error:  # whatever a file's shape can make go wrong
        raise RefusalError(f"it is damaged ({type(error).__name__}: {str(error)[:80]})") from error


def say(line: str) -> None:
    print(ascii(line)[1:-1].replace("\\'", "'"), flush=True)


def check_file(file: Path, readings: list[set[str]], *, is_named: bool) -> int | None:
    """Say what it proves, and return its length. A folder may hold other lists' proofs too."""
    require(file.is_file() and file.stat().st_size <= MOST_BYTES, "it is missing, or too large")
    theorem = check_bytes(file.read_bytes())
    proved = {word.translate(FINAL_FORMS) for word in theorem.words}
    listed = [{one for one in words if length_of(one) == theorem.length} for words in readings]
    if listed and proved not in listed:
        odd = min((len(words ^ proved), min(words ^ proved)) for words in listed)[1]
        stranger = f"only {'the proof' if odd in proved else 'the list'} has {odd!r}"
        require(not is_named, f"it is not about the words in the list: {stranger}")
        say(f"{file} is passed over, since it is about other words: {stranger}.")
        return None
    for line in f"{file} proves that in {theorem.text}".split("\n"):
        say(line)
    return theorem.length


def main() -> int:
    parser = argparse.ArgumentParser(description="Checks proofs about hangman.")
    parser.add_argument("proofs", nargs="+", type=Path, help="files, or folders of them")
    parser.add_argument("--words", type=Path, help="a plain list, all of which they must cover")
    arguments = parser.parse_args()
    text = arguments.words.read_text("utf-8-sig") if arguments.words else ""
    ways = (False, True) if arguments.words else ()
    readings = [{spelled(line, dotless=way) for line in text.splitlines()} - {""} for way in ways]
    faults = 0
    covered = set()
    for path in arguments.proofs:
        for file in (sorted(path.glob("*.json")) if path.is_dir() else []) or [path]:
            try:
                covered.add(check_file(file, readings, is_named=file == path))
            except (RefusalError, OSError) as error:
                say(f"{file} is REFUSED: {error}.")
                faults += 1
    for length, count in sorted(Counter(map(length_of, readings[0] if readings else ())).items()):
        if length not in covered and (count > 1 or not length):  # a lone word needs no guess
            say(f"The list's entries of {length} letters are NOT COVERED by any proof.")
            faults += 1
    return int(faults > 0 or not covered - {None})


if __name__ == "__main__":
    sys.exit(main())
