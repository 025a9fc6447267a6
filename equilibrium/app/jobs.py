"""The app's work: one list at a time, on a thread of its own, with a short queue.

Each kind of player gets an answer of its own, for the job's page and as a CSV.
"""

import math
import secrets
import shutil
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from threading import Lock

from equilibrium.app.controls import USUAL_OPTIONS, Options, as_control
from equilibrium.app.page import Page, solved_games
from equilibrium.app.setting import perfect_play
from equilibrium.app.shelf import Record, SavedList
from equilibrium.fair import compiling
from equilibrium.fair.report import wins
from equilibrium.fair.result import Fairness, FairRow
from equilibrium.people.calibration import report as calibration
from equilibrium.people.calibration.calibrate import MODEL_FILE, Calibration, calibrate
from equilibrium.people.calibration.log import LogFile, games_of, read_rows
from equilibrium.people.levels import Levels, levels
from equilibrium.people.rates import Level
from equilibrium.report.page import Report, report_of
from equilibrium.report.text import as_csv, rules_sentences, why_left_out
from equilibrium.support.errors import InputError, log, option_style
from equilibrium.support.files import write_atomically
from equilibrium.support.limits import Budget, Deadline, Update, compilation
from equilibrium.support.parameters import FAIR_SECONDS, PAGE_SECONDS
from equilibrium.support.results import Fields, counted
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.loading import load_words
from equilibrium.words.spelling import Spelling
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
RESUMABLE = ("stopped", "hurried", "timed out", "interrupted")

PLAYERS = {
    "people": "People who know the list",
    "strangers": "People who have never seen it",
    "perfect": "Perfect players",
}
DECIMALS = 3  # in the CSV
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel takes a CSV for its own country's old encoding


@dataclass(frozen=True)
class Answer:
    """One number in a sentence, then a table of the others, then what else there is to say."""

    lead: str
    headers: list[str]
    rows: list[list[str]]
    remarks: list[str]


class BusyError(InputError):
    """The queue is full."""

    code = 429  # the reply's status


@dataclass
class Job(Record):
    """What was asked, and what came of it. Only its worker changes it, but a page may `stop` it."""

    json_name = "job.json"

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

    def __post_init__(self) -> None:
        """These do not outlast a restart."""
        self.progress = ""
        self.rows: list[str] = []
        self.stop = Deadline()
        self.future: Future[None] | None = None

    @property
    def shown_at_start(self) -> str:
        """The house rules in words."""
        return str(HouseRules.parse(Spelling(), **self.rules))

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
        budget = replace(budget, deadline=self.stop)
        time = budget.share(most=self.seconds)
        fit = None
        if self.logs:
            self.enter("fitting")
            fit = calibrate(self.read_logs(), words, out=folder, **time.share(FITTING_SHARE).limits)
            page = report_of(fit, folder, time).write(folder)
            self.files = {"fit": page.name, "model": MODEL_FILE}

        self.enter("working")
        result = study(words, self.who, out, time, self.rows.append, fit)
        report = report_of(result, folder, time)
        page = report.write(folder)
        readable = as_csv([_readable(row) for row in result.rows()])
        table = write_atomically(folder / "spreadsheet.csv", BYTE_ORDER_MARK + readable)
        self.answer = answer_of(result, report, self.who, fit)
        self.files = self.files | {"report": page.name, "csv": table.name}

        self.enter("making")
        time = budget.share(most=min(PAGE_SECONDS, self.seconds))
        lengths = list(words.counts)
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
        return Job(folder, saved.key, saved.options, rules, who, self.seconds)

    def add(self, job: Job, logs: list[LogFile]) -> str:
        """Return the job's key. A list, a rule or a log that will not do is refused at once."""
        saved = self.lists[job.list_key]
        words = saved.read(job.options).words
        if words is None:
            raise InputError("That list has not been read yet.")
        words = replace(words, rules=HouseRules.parse(words.spelling, **job.rules))
        words.rules.require_a_blank(words.words)
        if logs:
            games_of(read_rows(logs, None), categories_of(words), None)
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


def study(
    words: WordList,
    who: str,
    out: Path | None,
    budget: Budget,
    tell: Callable[[str], None],
    fit: Calibration | None = None,
) -> Levels | Fairness:
    """`who` is one of `PLAYERS`. `tell` gets a line for each part that is finished."""

    def tell_level(level: Level) -> None:
        misses = counted(level.recommended_misses, "miss")
        tell(f"{level.category}, {level.name.lower()}: {misses}.")

    def tell_length(row: FairRow) -> None:
        tell(f"{counted(row.length, 'letter')}: {counted(row.fair_misses, 'miss')}.")

    if who == "perfect":
        return perfect_play(words, out=out, on_row=tell_length, **budget.limits)
    if who == "people":
        return levels(words, on_row=tell_level, model=fit, **budget.limits)
    # The program spells better than people do. On a large list of ordinary words it even beats the
    # people who know the list, and strangers cannot be expected to.
    knowing = levels(words, **budget.share(0.5).limits)
    spelling = levels(words, guesser="speller", on_row=tell_level, **budget.limits)
    return max(spelling, knowing, key=lambda result: result.recommended.recommended_misses)


def answer_of(
    result: Levels | Fairness, report: Report, who: str, fit: Calibration | None
) -> Answer:
    rows = [[cell.text for cell in row] for row in report.table.cells]
    if isinstance(result, Levels):
        remarks = [report.table.note, *report.remarks]
        if fit:
            remarks[1:1] = [calibration.lead(fit), *calibration.cautions(fit)]
        lead = report.lead
        if who == "strangers":
            lead += " People who have never seen the list need at least this many."
        return Answer(lead, list(report.table.headers), rows, remarks)
    remarks = [
        "The table has the fair number for each length, which gives the guesser the chance nearest "
        "to 50%. People need many more misses than this.",
        *rules_sentences(result.rules),
    ]
    if any(row.too_easy for row in result.results):
        remarks.append("Where it says none, the guesser is the favourite even if one miss loses.")
    if result.alone:
        remarks.append("A length that has only one word has no row, since it gives the word away.")
    return Answer(
        _for_perfect_players(result), ["Letters", "Misses", "Guesser wins"], rows, remarks
    )


def _for_perfect_players(result: Fairness) -> str:
    verdict = result.any_word
    if verdict.too_easy:
        outcome = "Even then the guesser is the clear favourite, so no number is fair."
    else:
        outcome = "That comes nearest to an even game against the cleverest choice of word."
    if verdict.proved:
        trust = f"This is proved, and the guesser wins {wins(verdict)} of such games."
    else:
        trust = "This is an estimate, and is not proved."
    return (
        f"Allow {counted(verdict.fair_misses, 'miss')} for a perfect guesser who knows the list. "
        f"{outcome} The last miss loses. {trust}"
    )


def _readable(record: Fields) -> Fields:
    """For people: with reasons in plain words, and bounds rounded outwards so that they hold."""
    scale = 10**DECIMALS
    rounding = {"win_lower": math.floor, "win_upper": math.ceil}
    rounded = {
        name: rounding.get(name, round)(round(value * scale, 6)) / scale
        for name, value in record.items()
        if isinstance(value, float)
    }
    if record.get("dropped"):
        return record | {"dropped": why_left_out(record["entry"], record["dropped"])}
    return record | rounded
