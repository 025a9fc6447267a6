"""What a climb's multipliers apply to: patterns, or single words."""

import numpy as np

from equilibrium.game.game import Game
from equilibrium.players.climb.kernel import Factors
from equilibrium.support.arrays import Ints, offsets, stable_order


def factors_of(game: Game, *, per_word: bool) -> tuple[list[str], Factors]:
    """The multipliers' names, and which words each applies to."""
    return _word_factors(game) if per_word else _pattern_factors(game)


def _factors(factor_of: Ints, word_of: Ints, words: int) -> Factors:
    """From pairs of a factor and a word that it applies to."""
    return Factors(
        word_of[stable_order(factor_of)],
        offsets(np.bincount(factor_of)),
        factor_of[stable_order(word_of)],
        offsets(np.bincount(word_of, minlength=words)),
    )


def _word_factors(game: Game) -> tuple[list[str], Factors]:
    every = np.arange(len(game.words))
    return list(game.words), _factors(every, every, len(every))


def _pattern_factors(game: Game) -> tuple[list[str], Factors]:
    """The commonest pattern comes first. Under house rules each layout has a multiplier too."""
    letters, words = np.nonzero(game.replies)
    codes = letters * game.reply_count + game.replies[letters, words]
    counts = np.bincount(codes)
    order = np.argsort(-counts, kind="stable")
    commonest_first = order[: np.count_nonzero(counts)]
    names = [game.pattern(*divmod(code, game.reply_count)) for code in commonest_first.tolist()]
    factors = np.argsort(order)[codes]
    if game.rules:
        layouts = np.arange(len(game.layouts)).repeat(game.openings.sizes)
        factors = np.append(factors, len(names) + layouts)
        words = np.append(words, game.openings.members)
        names += [f"{layout} at the start" for layout in game.layouts]
    return names, _factors(factors, words, len(game.words))
