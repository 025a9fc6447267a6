"""Why a figure can be trusted."""

from collections.abc import Iterable
from enum import Flag, auto
from functools import reduce
from operator import or_


class Status(Flag):
    """What keeps a figure from being proved. Join with `|` the statuses of all that it rests on.

    As text it is `proved`, `simulated`, or else `estimated`. A result that may be inexact has a
    `status`, and its fields such as `proved`, `method` and `cut_short` agree with that.
    """

    PROVED = 0
    CUT_SHORT = auto()  # some player's search did not finish
    SIMULATED = auto()
    MODELLED = auto()  # a player is a fitted model of real ones
    CALIBRATED = auto()  # and that model was fitted to the user's own log

    @classmethod
    def of_search(cls, finished: bool) -> "Status":  # noqa: FBT001 (a released signature)
        return cls.PROVED if finished else cls.CUT_SHORT

    @classmethod
    def of_all(cls, statuses: Iterable["Status"]) -> "Status":
        return reduce(or_, statuses, cls.PROVED)

    def __str__(self) -> str:
        if self.proved:
            return "proved"
        return "simulated" if self is Status.SIMULATED else "estimated"

    @property
    def proved(self) -> bool:
        return self is Status.PROVED

    @property
    def cut_short(self) -> bool:
        return Status.CUT_SHORT in self

    @property
    def simulated(self) -> bool:
        return Status.SIMULATED in self

    @property
    def modelled(self) -> bool:
        return Status.MODELLED in self

    @property
    def calibrated(self) -> bool:
        return Status.CALIBRATED in self

    @property
    def method(self) -> str:
        """How the games were played out."""
        return "simulated" if self.simulated else "exact"
