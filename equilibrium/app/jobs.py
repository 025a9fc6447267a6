"""The app's work: one list at a time, on a thread of its own, with a short queue."""

import secrets
import shutil
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from threading import Lock

from equilibrium.app.answers import Answer, answer_of, spreadsheet_of, study
from equilibrium.app.controls import USUAL_OPTIONS, Options, as_control
from equilibrium.app.page import Page, solved_games
from equilibrium.app.shelf import Record, SavedList
from equilibrium.app.worksheet import drawn_entries, sheet
from equilibrium.fair import compiling
from equilibrium.fair.result import Fairness
from equilibrium.people.calibration.calibrate import MODEL_FILE, calibrate
from equilibrium.people.calibration.log import LogFile, as_logged, games_of, read_rows
from equilibrium.people.levels import Levels
from equilibrium.people.model import KIND, FittedModel, model_from
from equilibrium.report.page import report_of
from equilibrium.support.errors import InputError, log, option_style
from equilibrium.support.files import is_of_kind, write_atomically
from equilibrium.support.limits import Budget, Deadline, Update, compilation
from equilibrium.support.results import FAIR_SECONDS, PAGE_SECONDS, WORKSHEET_BOARDS
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.letters import Spelling
from equilibrium.words.loading import load_words
from equilibrium.words.wordlist import WordList, categories_of

MOST_UNFINISHED = 4
FITTING_SHARE = 0.6  # of the time, if there are logs to fit the model to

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


class BusyError(InputError):
    """The queue is full."""

    code = 429  # the reply's status


@dataclass
class Job(Record):
    """What was asked, and what came of it. Only its worker changes it, but a page may `stop` it."""

    json_name = "job.json"
    resumable = ("stopped", "hurried", "timed out", "interrupted")  # states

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
    edits: int = 0  # that the list had had

    def __post_init__(self) -> None:
        """These do not outlast a restart."""
        self.progress = ""
        self.rows: list[str] = []
        self.stop = Deadline()
        self.future: Future[None] | None = None

    @property
    def shown_at_start(self) -> str:
        """The house rules in words."""
        return str(HouseRules.parse(Spelling(self.options.get("language")), **self.rules))

    @property
    def is_over(self) -> bool:
        return self.state not in UNFINISHED

    @property
    def shown_state(self) -> str:
        return "stopping" if self.stop.passed and not self.is_over else self.state

    @property
    def status(self) -> str:
        return f"{STATUSES[self.shown_state]} {self.error}".strip()

    @property
    def news(self) -> str:
        """Of work that is not over."""
        if compilation.expected:
            return "{}: {}.".format(*compilation.update)
        return self.progress

    def log_file(self, number: int) -> Path:
        return self.folder / f"log-{number + 1}.csv"

    def read_logs(self) -> list[LogFile]:
        return [LogFile(name, self.log_file(n).read_bytes()) for n, name in enumerate(self.logs)]

    @property
    def is_finished(self) -> bool:
        return self.state in ("done", "hurried")

    def run(self, words: WordList, out: Path, budget: Budget) -> None:
        try:
            self._work(words, out, replace(budget, progress=self._hear))
        except Exception as error:  # there is no one else to tell
            self.error = str(error)
            self.enter("failed")

    def enter(self, state: str) -> None:
        self.state = state
        try:
            self.save()
        except InputError as error:
            log.warning("%s", error)

    def _work(self, words: WordList, out: Path, budget: Budget) -> None:
        """Fit the model to any logs. Then write the report and the game, from one result."""
        folder = self.folder
        lengths = list(words.counts)
        budget = replace(budget, deadline=self.stop)
        time = budget.share(most=self.seconds)
        fit = None
        logs = self.read_logs()
        model = _model_among(logs)
        if logs and not model:
            self.enter("fitting")
            fit = calibrate(logs, words, out=folder, **time.share(FITTING_SHARE).limits)
            page = report_of(fit, folder, time).write(folder)
            self.files = {"fit": page.name, "model": MODEL_FILE}
        self.enter("working")
        result = study(words, self.who, out, time, self.rows.append, fit or model)
        report = report_of(result, folder, time)
        table = write_atomically(folder / "spreadsheet.csv", spreadsheet_of(result))
        files = {"report": report.write(folder).name, "csv": table.name}
        if isinstance(result, Levels):
            html = sheet(words, drawn_entries(words, lengths, WORKSHEET_BOARDS, 0), result)
            files["worksheet"] = write_atomically(folder / "worksheet.html", html).name
        self.answer = answer_of(result, report, self.who, fit)
        self.files = self.files | files
        self.enter("making")
        time = budget.share(most=min(PAGE_SECONDS, self.seconds))
        numbers = result if isinstance(result, Fairness) else None
        html = Page(words, lengths, result, solved_games(words, lengths, numbers, out, time)).html()
        self.files = self.files | {"page": write_atomically(folder / "play.html", html).name}
        if isinstance(result, Levels):
            is_cut_short = result.status.cut_short or (fit and fit.status.cut_short)
        else:
            is_cut_short = not all(row.proved for row in result.results)
        if is_cut_short:
            self.enter("stopped" if self.stop.passed else "timed out")
        else:
            self.enter("hurried" if self.stop.passed else "done")

    def _hear(self, update: Update) -> None:
        self.progress = f"Now working on: {update.task.partition(':')[0].lower()}."


def _model_among(files: list[LogFile]) -> FittedModel | None:
    """A fitted model may be given in place of the games."""
    models = [one for one in files if is_of_kind(one.data, KIND)]
    if models and files[1:]:
        raise InputError(f"{models[0].name} is a fitted model. Give it alone, or give only games.")
    return model_from(models[0].data, models[0].name) if models else None


class Jobs:
    """The lists and their jobs, by key. Each has a folder of its own under `out`/app."""

    def __init__(self, out: Path, budget: Budget, seconds: float | None) -> None:
        self._out = out
        self._folder = out / "app"
        self._budget = replace(budget, deadline=Deadline(), progress=None)  # `close` cancels it
        self._worker = ThreadPoolExecutor(1, initializer=option_style.set, initargs=(as_control,))
        self._lock = Lock()
        self.seconds = seconds or FAIR_SECONDS
        self.lists = SavedList.all_in(self._folder / "lists")
        jobs = sorted(Job.all_in(self._folder).values(), key=lambda job: job.added)
        self.by_key = {job.key: job for job in jobs if job.list_key in self.lists}
        for job in jobs:
            job.state = job.state if job.is_over else "interrupted"

    def warm_up(self) -> None:
        """Compile and load what the first job will need, while its list is still being chosen."""
        words = load_words(compiling.WORDS)
        for who in ("perfect", "people"):
            self._worker.submit(study, words, who, None, self._budget, lambda line: None)

    def of_list(self, saved: SavedList) -> list[Job]:
        """The oldest first."""
        return [job for job in list(self.by_key.values()) if job.list_key == saved.key]

    def answers_of(self, saved: SavedList) -> list[Job]:
        """The latest job, and the latest that is finished if that is another."""
        every = self.of_list(saved)[::-1]
        finished = next((job for job in every if job.is_finished), None)
        return [job for job in every if job is every[0] or job is finished]

    def latest_fit(self, saved: SavedList) -> Job | None:
        """The latest job that was given games or a model."""
        return next((job for job in reversed(self.of_list(saved)) if job.logs), None)

    def logs_for(self, saved: SavedList, new: list[LogFile]) -> list[LogFile]:
        """The new files and those given before. A model goes alone, so a new file replaces it."""
        earlier = self.latest_fit(saved)
        kept = earlier.read_logs() if earlier else []
        if new and any(is_of_kind(one.data, KIND) for one in (*new, *kept)):
            return new
        given = {one.data for one in new}
        return [*(one for one in kept if one.data not in given), *new]

    def add_list(self, name: str, file_name: str | None = None, data: bytes = b"") -> str:
        """Return the new list's key."""
        folder = self._folder / "lists" / secrets.token_hex(8)
        saved = SavedList(folder, name, file_name, datetime.now().isoformat(), {}, [])
        if file_name:
            write_atomically(saved.source, data)
        saved.set_options(USUAL_OPTIONS)
        self.lists[saved.key] = saved
        return saved.key

    def new(self, saved: SavedList, rules: Options, who: str) -> Job:
        """A job on the list as it is read now. It has yet to be added."""
        folder = self._folder / secrets.token_hex(8)
        return Job(folder, saved.key, saved.options, rules, who, self.seconds, edits=saved.edits)

    def add(self, job: Job, logs: list[LogFile]) -> str:
        """Return the job's key. A list, a rule or a log that will not do is refused at once."""
        saved = self.lists[job.list_key]
        words = saved.read(job.options).words
        if words is None:
            raise InputError("That list has not been read yet.")
        words = replace(words, rules=HouseRules.parse(words.spelling, **job.rules))
        words.rules.require_a_blank(words.words)
        if logs and not _model_among(logs):
            rows = read_rows(logs, None)
            games_of(rows, categories_of(as_logged(words, rows)), None)
        job.logs = [one.name for one in logs]
        # The saved work holds the words, so a user's own list keeps it where it is deleted too.
        out = saved.folder if saved.file_name else self._out
        with self._lock:
            if sum(not one.is_over for one in self.by_key.values()) >= MOST_UNFINISHED:
                raise BusyError("Too many lists are waiting. Stop one, or let one finish.")
            for number, one in enumerate(logs):
                write_atomically(job.log_file(number), one.data)
            self.by_key[job.key] = job
            job.enter("waiting")
            job.future = self._worker.submit(job.run, words, out, self._budget)
        return job.key

    def go_on(self, old: Job) -> str:
        """The same again, from any saved work, with twice the time if that ran out."""
        seconds = 2 * old.seconds if old.state == "timed out" else old.seconds
        job = self.new(self.lists[old.list_key], old.rules, old.who)
        return self.add(replace(job, options=old.options, seconds=seconds), old.read_logs())

    def stop(self, job: Job) -> None:
        """A job that has not begun is removed."""
        job.stop.cancel()
        if job.future and job.future.cancel():
            self._remove(job)

    def forget(self, saved: SavedList) -> None:
        """Delete a list, with all that was worked out for it."""
        jobs = self.of_list(saved)
        if not all(job.is_over for job in jobs):
            raise InputError("That list is being worked on. Stop that first.")
        for job in jobs:
            self._remove(job)
        del self.lists[saved.key]
        shutil.rmtree(saved.folder, ignore_errors=True)

    def close(self) -> None:
        self._budget.deadline.cancel()
        for job in self.by_key.values():
            job.stop.cancel()
        self._worker.shutdown(cancel_futures=True)

    def _remove(self, job: Job) -> None:
        with self._lock:
            self.by_key.pop(job.key, None)
        shutil.rmtree(job.folder, ignore_errors=True)
