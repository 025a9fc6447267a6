"""House rules: what is shown of a word before the first guess."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict

from equilibrium.support.errors import InputError, option, refusal
from equilibrium.support.limits import Limits
from equilibrium.words import letters
from equilibrium.words.letters import BLANK, Spelling, canonical, is_mark, symbols_of

LAST = -1

Reveal = str | int | Iterable[str | int] | None


class RuleOptions(TypedDict, total=False):
    """The keyword arguments that set house rules."""

    reveal: Reveal
    reveal_repeats: bool
    free: str | None


class CommonOptions(Limits, RuleOptions, total=False):
    """The keyword arguments of every function that takes words: `Limits`, and the house rules."""

    keep_accents: bool


@dataclass(frozen=True, order=True)
class HouseRules:
    """What is shown before the first guess. Marks always are."""

    reveal: tuple[int, ...] = ()  # these places, from 1, or -1 for the last
    reveal_repeats: bool = False  # whether their letters are shown in their other places too
    free: tuple[str, ...] = ()  # these letters
    spelling: Spelling = field(default_factory=Spelling, compare=False, repr=False)

    @classmethod
    def parse(
        cls,
        spelling: Spelling,
        *,
        reveal: Reveal = None,
        reveal_repeats: bool = False,
        free: str | None = None,
    ) -> "HouseRules":
        """From options as people give them, such as `first,last` and `aeiou`."""
        typed = str(reveal) if isinstance(reveal, str | int) else ",".join(map(str, reveal or ()))
        places = set()
        for place in re.findall(r"[^\s,]+", typed.lower()):
            if not re.fullmatch(r"first|last|[1-9]\d?", place):
                raise refusal("reveal", "first, last or numbers from 1", place)
            places.add({"first": 1, "last": LAST}.get(place) or int(place))
        given = set(symbols_of(re.sub(r"[\s,]", "", spelling.played(free or ""))))
        if not all(map(letters.is_letter, given)):
            raise refusal("free", "letters, such as aeiou", free)
        if reveal_repeats and not places:
            raise InputError(f"{option('reveal_repeats')} needs some places in {option('reveal')}.")
        ordered = sorted(places, key=lambda place: (place == LAST, place))
        return cls(tuple(ordered), bool(reveal_repeats), tuple(sorted(given)), spelling)

    def __bool__(self) -> bool:
        return bool(self.reveal or self.free)

    def __str__(self) -> str:
        rules = []
        if self.reveal:
            names = {1: "the first letter", LAST: "the last letter"}
            places = " and ".join(names.get(place, f"letter {place}") for place in self.reveal)
            repeats = " with any repeats" if self.reveal_repeats else ""
            rules.append(f"{places} shown{repeats}")
        if self.free:
            rules.append(f"{self.spelling.capital(', '.join(self.free))} shown free")
        return ", and ".join(rules) or "no letter shown"

    @property
    def options(self) -> dict[str, Any]:
        """As `parse` takes them and files hold them."""
        reveal = ["last" if place == LAST else place for place in self.reveal]
        free = ("," if self.spelling.sequences else "").join(self.free)  # c and h are not ch
        return {"reveal": reveal, "reveal_repeats": self.reveal_repeats, "free": free}

    def revealed(self, cells: Iterable[str]) -> list[int]:
        """Which cells of a word or a board are the `reveal` places."""
        places = [index for index, cell in enumerate(cells) if not is_mark(cell)]
        return [places[n if n == LAST else n - 1] for n in self.reveal if n <= len(places)]

    def shown_everywhere(self, cells: Sequence[str]) -> set[str]:
        """The letters that need no guess."""
        repeated = self.revealed(cells) if self.reveal_repeats else []
        return {cells[index] for index in repeated}.union(self.free)

    def start(self, word: str) -> list[str]:
        """What the guesser sees at first, cell by cell."""
        cells = symbols_of(canonical(word))
        places = self.revealed(cells)
        shown = self.shown_everywhere(cells)
        return [
            cell if is_mark(cell) or cell in shown or index in places else BLANK
            for index, cell in enumerate(cells)
        ]

    def require_a_blank(self, words: Iterable[str]) -> None:
        """Refuse rules that show the whole of every word."""
        if not any(BLANK in self.start(word) for word in words):
            raise InputError("With those letters shown, no word has a letter left to guess.")

    def layouts(self, words: Sequence[str], length: int) -> dict[str, list[int]]:
        """The numbers of the words behind each board that a game can start from."""
        if not self and not letters.marks_in("".join(words)):
            return {BLANK * length: list(range(len(words)))}
        groups: dict[str, list[int]] = {}
        for number, word in enumerate(words):
            groups.setdefault("".join(self.start(word)), []).append(number)
        return groups
