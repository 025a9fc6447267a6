"""The parameters of the model of ordinary players.

The stock values are fitted to 1,592 games from Mazor, Firestone and Phillips
(the self-model/pretendingNotToKnow repository, MIT licence): adults, on eight English words, who
were told the category.
"""

from typing import NamedTuple


class HumanModel(NamedTuple):
    """On each turn a player either recalls a word that fits the board, or goes by habit.

    A player who recalls a word plays one of its hidden letters. Every word that fits is equally
    likely to be recalled, so the player uses nothing but the board. A player who goes by habit
    draws a letter that has not been played, by odds that favour the common ones.

    Attributes
    ----------
    frequency : float
        Habit's odds go by this power of the letter's frequency in the language.
    neighbours : float
        They also go by this power of how well the letter suits those beside the blanks.
    vowels : float
        The log of a vowel's extra odds on a blank board. They fade as the board fills.
    alphabet : float
        The log of the extra odds of the alphabet's first letter that has not been played.
    recall : float
        The log odds of recall, where one word fits a blank board.
    cue : float
        What a full board would add to those log odds.
    crowding : float
        The odds of recall fall by this power of the category's size.
    choice : float
        They rise by this power of the number of words that fit.
    familiar : float
        Each word that fits counts as this many, since the words that are set are familiar ones.
    in_order : float
        The chance that a recalled word's first hidden letter is the one played.
    skill : float
        The standard deviation of the log odds of recall among players.
    """

    frequency: float = 0.79
    neighbours: float = 0.15
    vowels: float = 1.68
    alphabet: float = 0.67
    recall: float = 3.73
    cue: float = 10.0
    crowding: float = 1.44
    choice: float = 0.72
    familiar: float = 5.66
    in_order: float = 0.65
    skill: float = 2.72


# The least and the most that a fit may give each parameter, and that a model file may hold.
LIMITS = {
    "frequency": (-1.0, 5.0),
    "neighbours": (-1.0, 3.0),
    "vowels": (-5.0, 10.0),
    "alphabet": (-5.0, 10.0),
    "recall": (-30.0, 30.0),
    "cue": (0.0, 30.0),
    "crowding": (0.0, 3.0),
    "choice": (0.0, 2.0),
    "familiar": (0.01, 1000.0),
    "in_order": (0.0, 1.0),
    "skill": (0.0, 5.5),
}
