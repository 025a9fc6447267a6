"""The app's work: one list at a time, on a thread of its own, with a short queue."""

import secrets
import shutil
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import Any

from equilibrium.app import answers
from equilibrium.app.answers import Answer
from equilibrium.app.controls import Options, as_control
from equilibrium.app.page import Page
from equilibrium.app.shelf import Shelf, load_records, save_record
from equilibrium.people.calibration.calibrate import MODEL_FILE, Calibration, calibrate
from equilibrium.people.calibration.games import games_of
from equilibrium.people.calibration.log import LogFile, read_rows
from equilibrium.report.page import report_of
from equilibrium.support.errors import InputError, log, option_style
from equilibrium.support.files import write_atomically
from equilibrium.support.limits import Budget, Deadline, Update
from equilibrium.support.parameters import FAIR_SECONDS, PAGE_SECONDS
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.letters import Spelling
from equilibrium.words.loading import load_words
from equilibrium.words.wordlist import WordList, categories_of

MOST_UNFINISHED = 4
FITTING_SHARE = 0.6  # of the time, if there are logs to fit the model to
WARM_UP_WORDS = ("bill", "fill", "hill", "ball", "fall", "hall", "bell", "fell", "belt")

# What a job's page says in each state.
STATUSES = {
    "waiting": "Waiting for its turn.",
    "fitting": "Fitting the model to your players.",
    "working": "Working it out.",
    "making": "Making the game.",
    "stopping": "Stopping. What was found so far will appear here in a moment.",
    "done": "Done.",
    "stopped": "Stopped. This is what was found so far.",
    "hurried": "Stopped. The answer is complete, but the game's computer player is weaker for it.",
    "timed out": "Time ran out before the answer was settled. This is what was found so far.",
    "interrupted": "The app was closed before this was finished.",
    "failed": "It failed.",
}
UNFINISHED = ("waiting", "fitting", "working", "making")
RESUMABLE = ("stopped", "hurried", "timed out", "interrupted")


class BusyError(InputError):
    """The queue is full."""


@dataclass
class JobRecord:
    """What was asked of a job and what came of it. This much of a job outlasts a restart."""

    list_key: str
    options: Options  # by which the list was read
    rules: Options
    who: str
    seconds: float
    added: str = field(default_factory=lambda: datetime.now().isoformat())
    state: str = "waiting"
    error: str = ""
    answer: Answer | None = None
    files: dict[str, str] = field(default_factory=dict)  # all that may be served, by kind
    logs: list[str] = field(default_factory=list)  # the names of those to fit the model to

    @property
    def shown_at_start(self) -> str:
        """The house rules in words, if there are any."""
        return str(HouseRules.parse(Spelling(), **self.rules)) if self.rules else ""

    @classmethod
    def recalled(cls, answer: dict[str, Any] | None, state: str, **fields: Any) -> "JobRecord":
        state = "interrupted" if state in UNFINISHED else state
        return cls(answer=Answer(**answer) if answer else None, state=state, **fields)


@dataclass
class Job:
    """Only its worker changes a job, except that a page may cancel `stop`."""

    record: JobRecord
    folder: Path
    progress: str = ""
    rows: list[str] = field(default_factory=list)
    stop: Deadline = field(default_factory=Deadline)
    future: Future[None] | None = None

    @property
    def is_over(self) -> bool:
        return self.record.state not in UNFINISHED

    @property
    def state(self) -> str:
        return "stopping" if self.stop.passed and not self.is_over else self.record.state

    @property
    def status(self) -> str:
        return f"{STATUSES[self.state]} {self.record.error}".strip()

    def log_file(self, number: int) -> Path:
        return self.folder / f"log-{number + 1}.csv"

    def logs(self) -> list[LogFile]:
        names = enumerate(self.record.logs)
        return [LogFile(name, self.log_file(number).read_bytes()) for number, name in names]

    def hear(self, update: Update) -> None:
        self.progress = f"Now working on: {update.task.partition(':')[0].lower()}."

    def enter(self, state: str) -> None:
        self.record.state = state
        try:
            save_record(self.record, self.folder / "job.json")
        except InputError as error:
            log.warning("%s", error)


class Jobs:
    """Each job's files go in a folder of its own under `out`/app."""

    def __init__(self, out: Path, budget: Budget, seconds: float | None) -> None:
        self._out = out
        self._folder = out / "app"
        self._budget = budget
        self._worker = ThreadPoolExecutor(1, initializer=option_style.set, initargs=(as_control,))
        self._lock = Lock()
        self._closing = Deadline()
        self.seconds = seconds or FAIR_SECONDS
        self.shelf = Shelf(self._folder / "lists")
        records = load_records(self._folder, "job.json", JobRecord.recalled)
        self.by_key = {
            key: Job(record, self._folder / key)
            for key, record in sorted(records.items(), key=lambda item: item[1].added)
            if record.list_key in self.shelf.by_key
        }

    def warm_up(self) -> None:
        """Compile and load what the first job will need, while its list is still being chosen."""
        words = load_words(WARM_UP_WORDS)
        budget = replace(self._budget, deadline=self._closing, progress=None)
        for who in ("people", "perfect"):
            self._worker.submit(answers.study, words, who, None, budget, lambda line: None)

    def of_list(self, list_key: str) -> dict[str, Job]:
        """The oldest first."""
        return {
            key: job for key, job in list(self.by_key.items()) if job.record.list_key == list_key
        }

    def add(self, record: JobRecord, logs: Sequence[LogFile] = ()) -> str:
        """Return the new job's key. A list, a rule or a log that will not do is refused at once."""
        words = self.shelf.read(record.list_key, record.options).words
        if words is None:
            raise InputError("That list has not been read yet.")
        words = replace(words, rules=HouseRules.parse(words.spelling, **record.rules))
        words.rules.require_a_blank(words.words)
        if logs:
            games_of(read_rows(logs, None), categories_of(words), None)
        record.logs = [one.name for one in logs]
        with self._lock:
            if sum(not job.is_over for job in self.by_key.values()) >= MOST_UNFINISHED:
                raise BusyError("Too many lists are waiting. Stop one, or let one finish.")
            key = secrets.token_hex(8)
            job = Job(record, self._folder / key)
            for number, one in enumerate(logs):
                write_atomically(job.log_file(number), one.data)
            self.by_key[key] = job
            job.enter("waiting")
            job.future = self._worker.submit(self._run, job, words)
        return key

    def go_on(self, key: str) -> str:
        """The same again, from any saved work, with twice the time if that ran out."""
        old = self.by_key[key].record
        seconds = 2 * old.seconds if old.state == "timed out" else old.seconds
        record = JobRecord(old.list_key, old.options, old.rules, old.who, seconds)
        return self.add(record, self.by_key[key].logs())

    def stop(self, key: str) -> None:
        """A job that has not begun is removed."""
        job = self.by_key[key]
        job.stop.cancel()
        if job.future and job.future.cancel():
            self._remove(key)

    def forget(self, list_key: str) -> None:
        """Delete a list, with all that was worked out for it."""
        jobs = self.of_list(list_key)
        if not all(job.is_over for job in jobs.values()):
            raise InputError("That list is being worked on. Stop that first.")
        for key in jobs:
            self._remove(key)
        self.shelf.forget(list_key)

    def close(self) -> None:
        self._closing.cancel()
        for job in self.by_key.values():
            job.stop.cancel()
        self._worker.shutdown(cancel_futures=True)

    def _remove(self, key: str) -> None:
        with self._lock:
            job = self.by_key.pop(key, None)
        if job:
            shutil.rmtree(job.folder, ignore_errors=True)

    def _run(self, job: Job, words: WordList) -> None:
        try:
            job.enter(self._work(job, words))
        except Exception as error:  # there is no one else to tell
            job.record.error = str(error)
            job.enter("failed")

    def _work(self, job: Job, words: WordList) -> str:
        """Write the report and then the game, from one result. Return the state that it ends in."""
        record = job.record
        out = self._work_folder(record.list_key)
        budget = self._share(job, record.seconds)
        words = replace(words, sources=(self.shelf.source(record.list_key),))
        fit = self._fit(job, words, budget.share(FITTING_SHARE)) if record.logs else None
        job.enter("working")
        result = answers.study(words, record.who, out, budget, job.rows.append, fit)
        report = report_of(result, job.folder, budget)
        page = report.write(job.folder)
        table = write_atomically(job.folder / "spreadsheet.csv", answers.spreadsheet_of(report))
        record.answer = answers.answer_of(result, report, record.who, fit)
        record.files = record.files | {"report": page.name, "csv": table.name}

        job.enter("making")
        budget = self._share(job, min(PAGE_SECONDS, record.seconds))
        html = Page(words, list(words.counts), result, out).html(budget)
        record.files = record.files | {
            "page": write_atomically(job.folder / "play.html", html).name
        }
        if answers.is_cut_short(result) or (fit and fit.status.cut_short):
            return "stopped" if job.stop.passed else "timed out"
        return "hurried" if job.stop.passed else "done"

    def _fit(self, job: Job, words: WordList, budget: Budget) -> Calibration:
        """Fit the model to the job's logs, and write its file and its report."""
        job.enter("fitting")
        fit = calibrate(job.logs(), words, out=job.folder, **budget.limits)
        page = report_of(fit, job.folder, budget).write(job.folder)
        job.record.files = {"fit": page.name, "model": MODEL_FILE}
        return fit

    def _work_folder(self, list_key: str) -> Path:
        """The saved work holds the words, so a user's own list keeps it where it is deleted too."""
        is_own = self.shelf.by_key[list_key].file_name
        return Path(self.shelf.source(list_key)).parent if is_own else self._out

    def _share(self, job: Job, seconds: float) -> Budget:
        return replace(self._budget, deadline=Deadline(seconds, within=job.stop), progress=job.hear)
