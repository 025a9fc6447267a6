"""What reports say, wherever they are shown: numbers as text, the glossary, and stock sentences."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from equilibrium.support.results import RARE_LETTER, Status, percentage
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.language import BUNDLED
from equilibrium.words.letters import unjoined
from equilibrium.words.reader import account
from equilibrium.words.reader.names import has_letter

SAME_WITHIN = 1e-9  # two numbers this close are shown as one
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

GAME = (
    "In hangman one player, the chooser, picks a word, and the other, the guesser, names letters. "
    "A letter that is not in the word is a miss."
)
GLOSSARY = {
    "K": "K is the number of misses that loses the game.",
    "equilibrium": (
        "At the equilibrium, each player draws its words or its letters from the mix that is "
        "hardest to beat."
    ),
    "climb": (
        "The climb chooser finds hard words by hill climbing on the lookahead guesser's expected "
        "misses. That is quicker than the equilibrium, and easier to beat."
    ),
    "pattern": (
        "A pattern is the places of one letter: JAZZ has j___, _a__ and __zz. The climb gives each "
        "pattern a multiplier, and weighs a word by the product of its patterns' multipliers."
    ),
    "listed": "The listed chooser picks words by the list's weights, or evenly if it has none.",
    "uniform": "The uniform chooser picks every word equally often.",
    "optimal": "The optimal guesser plays as well as is possible against its chooser.",
    "greedy": "The greedy guesser always plays the letter that is likeliest to be in the word.",
    "lookahead": "The lookahead guesser plays the best first letter, and is greedy after that.",
    "entropy": "The entropy guesser plays the letter whose reply gives the most information.",
    "pool": "The pool guesser plays the letter that leaves the fewest words on average.",
    "proportional": "The proportional guesser draws each letter by its chance of a hit.",
    "random": "The random guesser draws any letter that could tell the remaining words apart.",
    "speller": "The speller knows how the language is spelled, and never sees the list.",
    "human": "The human guesser is a model of ordinary players, who are told any category.",
}

_PLAINLY = {
    "with non-letters": "it has digits or punctuation that cannot be played",
    "phrases": "it is a phrase",
    "too long": "it has too many letters",
    "repeats": "it is in the list already",
    "capitalized": "it begins with a capital",
    "excluded": "it is among the words to exclude",
    "in another script": "it is in another script than the other words",
    "with very rare letters": "it has a letter that hardly any other word has",
    "below --min-weight": "its weight is too low",
    "beyond --top": "it is not among the top words",
    "error cells": "it is a spreadsheet's error",
    "a total": "it sums up the other rows",
    account.TITLES: "it is a title or a header",
    account.COMMENTS: "it is a comment",
    account.SKIPPED: "its line is skipped",
    account.OTHER_COLUMNS: "it is not in a column that is used",
    account.FIELD_NAMES: "it is the name of a field",
    account.TRUTH_VALUES: "it is a value of true or false",
}


def printable(text: str) -> str:
    """One line, with control characters spelled out so that no terminal obeys them."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], unjoined(text))


def markdown(text: str) -> str:
    """The text as Markdown that shows just that text, with no links, tags or emphasis."""
    entities = printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"[\\`*_\[\]|#~$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", entities)


def slug(name: str) -> str:
    """A list's or a player's name, as part of a file name."""
    stem = re.sub(r"(\.[A-Za-z]{2,5})+$", "", re.split(r"[/\\]", name)[-1])
    return re.sub(r"[\W_]+", "-", stem.lower()).strip("-")[:40] or "words"


def some_of(words: Sequence[str], total: int) -> str:
    """`cat, cot, and 12 more`."""
    more = [f"and {total - len(words):,} more"] if total > len(words) else []
    return ", ".join([*words, *more])


def bounds(lower: float, upper: float, *, percent: bool = False) -> str:
    """One number if the bounds meet. Otherwise both, rounded outwards so that they still hold."""
    form = ".2%" if percent else ".4f"
    scale = 1e4
    if upper - lower <= SAME_WITHIN:
        if percent:
            return percentage(lower, 2)
        return ">0.9999" if percentage(lower, 2).startswith(">") else format(lower, form)
    lower = math.floor((lower + SAME_WITHIN) * scale)
    upper = math.ceil((upper - SAME_WITHIN) * scale)
    return f"{lower / scale:{form}}–{upper / scale:{form}}"


def measured(value: float, margin: float = 0.0, *, percent: bool = False) -> str:
    """A value, with the margin of its confidence interval if it has one."""
    figure, spread = (percentage(one, 1) if percent else f"{one:.3f}" for one in (value, margin))
    return f"{figure} ± {spread}" if margin > SAME_WITHIN else figure


def measure(misses: int | None) -> str:
    """The heading for a guesser's results, if it loses on that miss or has no limit."""
    return f"Wins at K = {misses}" if misses else "Expected misses"


def shares(pairs: Iterable[tuple[str, float]], prefix: str = "") -> str:
    """`jazz 12%, buzz 3.1%`."""
    texts = []
    for name, share in pairs:
        places = 0 if share >= 0.1 else 1 if share >= 0.001 else 2
        texts.append(f"{prefix}{name} {percentage(share, places)}")
    return ", ".join(texts)


def about(text: str, status: Status) -> str:
    """A figure, marked with ~ if it comes from simulated games."""
    return f"~{text}" if status.simulated else text


def model_note(status: Status) -> str:
    """What the model of ordinary players rests on."""
    basis = (
        "It was fitted to adults who played eight English words and were told the category. For "
        "children, let them play the game and save their games, and fit the model to those."
    )
    if Status.CALIBRATED in status:
        basis = "It was fitted to a log of games, and holds best for such players and such words."
    return f"The figures for ordinary players are a model's estimates. {basis}"


def rules_sentences(rules: HouseRules, omissions: str = "") -> list[str]:
    """A sentence on any house rules, and one on any entries that are not played."""
    return list(filter(None, [f"Each game starts with {rules}." if rules else "", omissions]))


def mix(chances: Mapping[str, float]) -> str:
    """A mixed move's letters with their chances, less the very rare."""
    return shares(pair for pair in chances.items() if pair[1] >= RARE_LETTER)


def runs(numbers: Iterable[int]) -> str:
    """`2, 5–7`."""
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    listed = ([number for _, number in group] for _, group in groups)
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in listed)


def between(lower: float, upper: float) -> str:
    """`68–94%`, or one figure if the range is narrower than its rounding."""
    least = percentage(lower)
    most = percentage(upper)
    if least == most or least.startswith(">"):
        return least.replace(">", "over ").replace("<", "under ")
    return f"{least.replace('<1', '0').removesuffix('%')}–{most.replace('>99', '100')}"


def credit(name: str) -> str:
    """Where a list with that name comes from."""
    if name in BUNDLED:
        return f"The words are from the bundled list {name}, which is drawn from SCOWL."
    source = f"the wordfreq package ({name})" if name.startswith("wordfreq:") else name
    return f"The words are from {source}."


def glossary(terms: Collection[str]) -> list[str]:
    """A sentence for each of those terms that has one. A user's own player has none."""
    return [sentence for term, sentence in GLOSSARY.items() if term in terms]


def climb_notes(choosers: Iterable[str], misses: int | None) -> Iterator[str]:
    """In a game that is played for a win, what each climb among the choosers was climbed for."""
    for name in choosers if misses else ():
        if name in ("climb", "climb:words"):
            yield (
                f"The {name} chooser was climbed for lookahead's expected misses, and not for a "
                f"win at K = {misses}. A climb that names its guesser, such as climb:lookahead, is."
            )
        elif name.startswith("climb:"):
            yield f"The {name} chooser was climbed to lower the chance of a win at K = {misses}."


def why_left_out(text: str, reason: str) -> str:
    """A clause that can follow "because", for one of the reader's reasons."""
    if reason == "with non-letters" and not has_letter(text):
        return "it has no letter to guess"
    return _PLAINLY.get(reason, f"it is among the entries {reason}")


CUT_SHORT = "The time limit cut a player's search short, so its play may not be its best."


def method_note(status: Status) -> str:
    """How some figures were found, and how far they can be trusted."""
    simulated = "Figures with ± are estimates from simulated games, with 95% confidence intervals."
    notes = [simulated if status.simulated else "Every figure is exact, by a replay of every word."]
    if status.modelled:
        notes += ["The players are told the category, if the list has any.", model_note(status)]
    if status.cut_short:
        notes.append(CUT_SHORT)
    return " ".join(notes)
