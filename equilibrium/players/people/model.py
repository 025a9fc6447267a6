"""The parameters of the model of ordinary players.

They are fitted by `experiments/fit_human.py` to 1,592 games from Mazor, Firestone and Phillips
(the self-model/pretendingNotToKnow repository, MIT licence): adults, on eight English words, who
were told the category.
"""

from typing import NamedTuple


class HumanModel(NamedTuple):
    """A player either recalls a word that fits and plays a letter of it, or goes by habit."""

    frequency: float = 0.79  # habit's odds go by this power of a letter's frequency,
    neighbours: float = 0.15  # and by this power of its fit with the letters beside the blanks
    vowels: float = 1.68  # the log of a vowel's extra odds on a blank board; it fades as that fills
    alphabet: float = 0.67  # the log of the extra odds of the alphabet's first unplayed letter
    recall: float = 3.73  # the log odds of recall, for one word that fits a blank board
    cue: float = 10.0  # what a full board would add to those log odds
    crowding: float = 1.44  # they fall by this power of the category's size,
    choice: float = 0.72  # and rise by this power of the number of words that fit
    familiar: float = 4.25  # a word that is set comes to mind this many times as often as another
    in_order: float = (
        0.65  # the chance that a recalled word's first hidden letter is the one played
    )
    skill: float = 2.72  # the standard deviation of the log odds among players
