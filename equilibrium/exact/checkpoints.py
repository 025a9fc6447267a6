"""Saved equilibria, which later runs resume from. They are replaced under a lock."""

from dataclasses import replace
from pathlib import Path

from equilibrium.exact.saved import DAMAGE, Notes, report_damage
from equilibrium.game.claim import Claim, load_claim
from equilibrium.game.evaluation import Evaluation
from equilibrium.game.game import Game
from equilibrium.game.interval import ROUNDING, Interval
from equilibrium.game.objective import Objective
from equilibrium.game.replay import replay
from equilibrium.support.errors import ContradictionError, InputError
from equilibrium.support.files import PathLike, locked

LAST_DIGITS = 1e-12  # what a bound can lose on its way from a cost to a win probability and back


def check_guesser(claim: Claim) -> None:
    """Replay an equilibrium's strategy: no word may cost more than the bound."""
    worst = Evaluation(claim.distribution, replay(claim.strategy)).costs(claim.objective).max()
    if worst > claim.cost.upper + ROUNDING:
        raise ContradictionError(
            f"The guesser's bound is {claim.cost.upper:.8g}, but one word costs it {worst:.8g}."
        )


def check_equilibrium(claim: Claim) -> None:
    """All that can be checked without a search: greedy play may not beat the chooser's bound."""
    check_guesser(claim)
    weights = claim.distribution.probabilities
    greedy = float(weights @ claim.objective.cost(claim.game.greedy_play(weights)))
    Interval.between(claim.cost.lower, greedy)


class SavedWork(Notes[Game]):
    """The work on one game of hangman: its equilibria, and notes of other work."""

    def __init__(self, out: PathLike | None, game: Game) -> None:
        self._equilibria: dict[Objective, Claim] = {}
        super().__init__(out, game)

    def attach(self, out: PathLike | None) -> None:
        super().attach(out)
        for claim in list(self._equilibria.values()):
            self.keep_equilibrium(claim)

    def path(self, objective: Objective) -> Path | None:
        return self.folder and self.folder / f"equilibrium-{objective.slug}.json"

    def equilibrium(self, objective: Objective) -> Claim | None:
        """The best of each side, among what is in memory and what is on disk."""
        if (path := self.path(objective)) and self._is_new(path):
            try:
                claim = load_claim(path)
                if not claim.is_equilibrium_of(self.game, objective):
                    raise InputError("It is for other words or another objective.")
                check_equilibrium(claim)
                self._hold(replace(claim, game=self.game))
            except DAMAGE as error:
                report_damage(path, error)
        return self._equilibria.get(objective)

    def equilibria(self) -> dict[int, Claim]:
        """The equilibrium for each K that has one. Win probability cannot fall as K grows."""
        paths = self.folder.glob("equilibrium-k*.json") if self.folder else ()
        names = [path.stem.removeprefix("equilibrium-k") for path in paths]
        numbers = {int(name) for name in names if name.isdecimal()}
        numbers |= {objective.misses or 0 for objective in self._equilibria}
        found: dict[int, Claim] = {}
        for misses in sorted(numbers - {0}):
            if claim := self.equilibrium(Objective(misses)):
                if all(one.lower <= claim.upper + ROUNDING for one in found.values()):
                    found[misses] = claim
                else:  # the lower bounds have been replayed, so the fault is this one's
                    del self._equilibria[claim.objective]
                    report_damage(self.path(claim.objective), "A smaller K wins more than this.")
        return found

    def keep_equilibrium(self, claim: Claim, unpolished: float | None = None) -> None:
        """Keep the better bound of each side.

        A polished guesser counts by the bound that it had before, which is `unpolished`.
        """
        self._hold(claim, unpolished)
        if path := self.path(claim.objective):
            with self._saving(path.parent), locked(path.parent):
                self.equilibrium(claim.objective)  # with whatever another run has saved
                self._hold(claim, unpolished)
                self._equilibria[claim.objective].save(path)
                self._is_new(path)

    def _hold(self, claim: Claim, unpolished: float | None = None) -> None:
        old = self._equilibria.get(claim.objective, claim)
        chooser = max(claim, old, key=lambda one: one.cost.lower)
        upper = claim.cost.upper if unpolished is None else min(claim.cost.upper, unpolished)
        guesser = claim if upper <= old.cost.upper + LAST_DIGITS else old
        both = claim.cost & old.cost  # which raises an error if they contradict each other
        lower, upper = claim.objective.bounds(both.lower, guesser.cost.upper)
        self._equilibria[claim.objective] = Claim(
            game=self.game,
            objective=claim.objective,
            distribution=chooser.distribution,
            strategy=guesser.strategy,
            lower=lower,
            upper=upper,
            is_equilibrium=True,
        )
