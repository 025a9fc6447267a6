"""The app's work: one list at a time, on a thread of its own, with a short queue."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from equilibrium.report import difficulty, fairness
from equilibrium.report.fairness_sentences import news
from equilibrium.report.page import Report
from equilibrium.report.recipe import Recipe
from equilibrium.studies.fair.fair import fair
from equilibrium.studies.levels import levels
from equilibrium.studies.win_rates import Level
from equilibrium.support.budget import Budget, Update
from equilibrium.support.clock import Deadline
from equilibrium.support.defaults import FAIR_SECONDS, PAGE_SECONDS
from equilibrium.support.errors import InputError
from equilibrium.support.files import make_folder
from equilibrium.support.wording import counted
from equilibrium.web.page import page
from equilibrium.words.wordlist import WordList

MOST_UNFINISHED = 4


class BusyError(InputError):
    """The queue is full."""


@dataclass
class Job:
    """One list's progress and results. Pages only read it, except that they may cancel `stop`.

    `files` holds all that may be served.
    """

    name: str
    status: str = "Waiting for its turn."
    progress: str = ""
    rows: list[str] = field(default_factory=list)
    answer: list[str] = field(default_factory=list)
    files: dict[str, Path] = field(default_factory=dict)
    is_over: bool = False
    stop: Deadline = field(default_factory=Deadline)

    def hear(self, update: Update) -> None:
        self.progress = f"{update.task}: {update.status}"

    def add_level(self, level: Level) -> None:
        self.rows.append(
            f"{level.category}, for {level.target:.0%}: {counted(level.misses, 'miss')}, "
            f"with which people win about {level.win_probability:.0%}."
        )


class Jobs:
    """Each job's files go in a folder of its own under `out`/app. Saved work is shared."""

    def __init__(self, out: Path, budget: Budget, seconds: float | None) -> None:
        self._out = out
        self._budget = budget
        self._seconds = seconds or FAIR_SECONDS
        self._worker = ThreadPoolExecutor(1)
        self._lock = Lock()
        self.by_key: dict[str, Job] = {}

    def add(self, words: WordList, *, for_people: bool) -> str:
        with self._lock:
            if sum(not job.is_over for job in self.by_key.values()) >= MOST_UNFINISHED:
                raise BusyError("Too many lists are waiting. Stop one, or let one finish.")
            key = secrets.token_hex(8)
            self.by_key[key] = Job(words.name)
        self._worker.submit(self._run, key, words, for_people=for_people)
        return key

    def close(self) -> None:
        for job in self.by_key.values():
            job.stop.cancel()
        self._worker.shutdown(cancel_futures=True)

    def _run(self, key: str, words: WordList, *, for_people: bool) -> None:
        job = self.by_key[key]
        try:
            job.status = "Working it out."
            folder = make_folder(self._out / "app" / key)
            report = self._study(job, words, for_people=for_people)
            paths = report.write(folder)
            written = {"report": paths["html"], "csv": paths["csv"]}
            job.answer = [report.lead, *report.remarks]
            job.files = {kind: path for kind, path in written.items() if path}
            job.status = "Making the game."
            limits = self._share(job, PAGE_SECONDS).limits
            job.files["page"] = page(words, out=self._out, file=folder / "play.html", **limits)
            job.status = "Stopped. This is what there was." if job.stop.passed else "Done."
        except Exception as error:  # there is no one else to tell
            job.status = f"It failed: {error}"
        finally:
            job.is_over = True

    def _study(self, job: Job, words: WordList, *, for_people: bool) -> Report:
        budget = self._share(job, self._seconds)
        recipe = Recipe.recalled(words.name, words.rules)
        if for_people:
            return difficulty.report(levels(words, on_row=job.add_level, **budget.limits), recipe)
        result = fair(
            words,
            choosers="equilibrium",
            gap=1,
            out=self._out,
            people=True,
            on_row=lambda row: job.rows.append(news(row)),
            **budget.limits,
        )
        return fairness.report(result, recipe, budget.deadline)

    def _share(self, job: Job, seconds: float) -> Budget:
        deadline = Deadline(min(seconds, self._seconds), within=job.stop)
        return Budget(deadline, self._budget.jobs, self._budget.memory, job.hear)
