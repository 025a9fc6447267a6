"""The local app's pages. A request names lists and results only by the keys that the app gave."""

from contextlib import suppress
from pathlib import PurePath
from typing import Any, TypeVar

from flask import (
    Blueprint,
    Flask,
    abort,
    current_app,
    g,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from werkzeug import Response
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import HTTPException

from equilibrium.app import controls
from equilibrium.app.answers import PLAYERS
from equilibrium.app.jobs import RESUMABLE, BusyError, JobRecord, Jobs
from equilibrium.people.calibration.log import LogFile
from equilibrium.report.page import THEME
from equilibrium.report.text import slug
from equilibrium.support.errors import InputError, option_style
from equilibrium.support.results import counted
from equilibrium.words.loading import BUNDLED, may_be_english

MOST_BYTES = 20_000_000
LONGEST_NAME = 100
POLICY = "default-src 'self'; img-src data:; form-action 'self'; frame-ancestors 'none'"
# Python would ask the system for these, and Windows may say that a script is plain text.
TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".csv": "text/csv",
    ".json": "application/json",
}

Item = TypeVar("Item")
pages = Blueprint("app", __name__)


def create_app(jobs: Jobs) -> Flask:
    app = Flask(__name__)
    app.config.update(
        TRUSTED_HOSTS=["127.0.0.1", "localhost"],
        MAX_CONTENT_LENGTH=MOST_BYTES,
        MAX_FORM_MEMORY_SIZE=MOST_BYTES,
        JOBS=jobs,
    )
    app.jinja_env.globals.update(counted=counted, players=PLAYERS)
    app.register_blueprint(pages)
    return app


def _jobs() -> Jobs:
    jobs: Jobs = current_app.config["JOBS"]
    return jobs


def _found(items: dict[str, Item], key: str) -> Item:
    return items.get(key) or abort(404, "The app has no such thing. It may have been deleted.")


def _see(page: str, **values: Any) -> Response:
    return redirect(url_for(f".{page}", **values), 303)


@pages.before_app_request
def _refuse_other_sites() -> None:
    own = request.host_url.rstrip("/")
    site = request.headers.get("Sec-Fetch-Site", "none")
    is_foreign = request.headers.get("Origin", own) != own or site not in ("none", "same-origin")
    if request.method == "POST" and is_foreign:
        abort(403, "Only the app's own pages may send it forms.")


@pages.before_app_request
def _name_options_as_controls() -> None:
    g.outer_style = option_style.set(controls.as_control)


@pages.teardown_app_request
def _restore_option_style(_: BaseException | None) -> None:
    if token := g.pop("outer_style", None):
        option_style.reset(token)


@pages.after_app_request
def _confine(response: Response) -> Response:
    """A result has a policy of its own inside it."""
    is_served = response.status_code < 400
    is_result = request.endpoint == "app.result" and is_served
    response.headers["Content-Security-Policy"] = "frame-ancestors 'none'" if is_result else POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    if request.endpoint in ("static", "app.theme") and is_served:
        response.mimetype = TYPES[PurePath(request.path).suffix]
    return response


@pages.app_errorhandler(InputError)
@pages.app_errorhandler(OSError)
def _bad_input(error: InputError | OSError) -> tuple[str, int]:
    return render_template("app.html", error=error), _status_of(error)


def _status_of(error: Exception) -> int:
    return 429 if isinstance(error, BusyError) else 400


@pages.app_errorhandler(403)
@pages.app_errorhandler(404)
@pages.app_errorhandler(413)
def _refused(error: HTTPException) -> tuple[str, int]:
    too_large = f"A list may have up to {MOST_BYTES // 10**6} MB. The command line takes any size."
    text = too_large if error.code == 413 else error.description
    return render_template("app.html", error=text), error.code or 400


@pages.get("/theme.css")
def theme() -> Response:
    return send_file(THEME)


@pages.get("/")
def start(error: str = "") -> str:
    jobs = _jobs()
    lists = [(key, saved, jobs.of_list(key)) for key, saved in jobs.shelf.latest_first()]
    return render_template("start.html", bundled=BUNDLED, lists=lists, error=error)


@pages.post("/lists")
def add_list() -> Response | tuple[str, int]:
    """The source that is chosen counts. If that is empty, the first that is filled in does."""
    form = request.form
    file = request.files.get("file")
    filled = {
        "pasted": form.get("pasted", "").strip(),
        "file": file and file.filename,
        "bundled": form.get("bundled") in BUNDLED,
    }
    source = next((one for one in (form.get("source", ""), *filled) if filled.get(one)), None)
    if source is None:
        return start("Paste some words, or choose a file or a bundled list."), 400
    shelf = _jobs().shelf
    if source == "bundled":
        return _see("show_list", key=shelf.add(form["bundled"]))
    if source == "file" and file and file.filename:
        file_name = file.filename[-LONGEST_NAME:]
        data = file.read()
    else:
        file_name = "My list"
        data = form["pasted"].encode()
    name = form.get("name", "").strip()[:LONGEST_NAME] or file_name
    if name in BUNDLED:  # or it would be credited to the bundled list's makers
        name = name.capitalize()
    return _see("show_list", key=shelf.add(name, file_name, data))


@pages.get("/lists/<key>")
def show_list(key: str, error: str = "") -> str:
    jobs = _jobs()
    saved = _found(jobs.shelf.by_key, key)
    outcome = jobs.shelf.read(key)
    return render_template(
        "list.html",
        key=key,
        saved=saved,
        outcome=outcome,
        jobs=jobs.of_list(key),
        controls=controls,
        menus=controls.menus(outcome.preview),
        can_spell=saved.file_name and outcome.words and may_be_english(outcome.words),
        asked=request.form if error else _latest_request(key),
        error=error,
    )


def _latest_request(key: str) -> MultiDict[str, str]:
    """The form by which a list's latest job was asked for."""
    form: MultiDict[str, str] = MultiDict()
    for job in list(_jobs().of_list(key).values())[-1:]:
        rules = job.record.rules
        form.update({"who": job.record.who, "free": rules.get("free", "")})
        form.setlist("reveal", rules.get("reveal", "").split(","))
        form["reveal_repeats"] = "on" if rules.get("reveal_repeats") else ""
    return form


@pages.post("/lists/<key>")
def reread(key: str) -> Response:
    shelf = _jobs().shelf
    options = _found(shelf.by_key, key).options
    outcome = shelf.read(key)
    if "reset" in request.form:
        options = controls.USUAL_OPTIONS
    elif "reading" in request.form:
        with suppress(ValueError, IndexError):  # a stale page, which the redirect renews
            options = options | outcome.remedies[int(request.form["reading"])].options
    else:
        options = controls.options_from(request.form, options, outcome.preview)
    shelf.set_options(key, options)
    return _see("show_list", key=key)


@pages.post("/lists/<key>/forget")
def forget(key: str) -> Response:
    _found(_jobs().shelf.by_key, key)
    _jobs().forget(key)
    return _see("start")


@pages.post("/lists/<key>/jobs")
def add_job(key: str) -> Response | tuple[str, int]:
    jobs = _jobs()
    saved = _found(jobs.shelf.by_key, key)
    form = request.form
    rules = {
        "reveal": ",".join(form.getlist("reveal")),
        "reveal_repeats": "reveal_repeats" in form,
        "free": form.get("free", "").strip(),
    }
    if rules["reveal_repeats"] and not rules["reveal"]:
        return show_list(key, "To show a letter's repeats, tick the first or the last letter."), 400
    who = form["who"] if form.get("who") in PLAYERS else "people"
    given = {name: value for name, value in rules.items() if value}
    files = request.files.getlist("logs")
    logs = [LogFile(one.filename[-LONGEST_NAME:], one.read()) for one in files if one.filename]
    if logs and who != "people":
        return show_list(key, f"To fit saved games, choose “{PLAYERS['people']}”."), 400
    record = JobRecord(key, saved.options, given, who, jobs.seconds)
    try:
        return _see("show_job", key=jobs.add(record, logs))
    except InputError as error:
        return show_list(key, str(error)), _status_of(error)


@pages.get("/jobs/<key>")
def show_job(key: str) -> str:
    job = _found(_jobs().by_key, key)
    state = job.state  # read first, so that a job that ends meanwhile is looked at again
    saved = _found(_jobs().shelf.by_key, job.record.list_key)
    return render_template(
        "job.html", key=key, job=job, state=state, saved=saved, can_go_on=state in RESUMABLE
    )


@pages.post("/jobs/<key>/stop")
def stop(key: str) -> Response:
    jobs = _jobs()
    job = _found(jobs.by_key, key)
    jobs.stop(key)
    if key in jobs.by_key:
        return _see("show_job", key=key)
    return _see("show_list", key=job.record.list_key, removed=1)


@pages.post("/jobs/<key>/more")
def go_on(key: str) -> Response:
    _found(_jobs().by_key, key)
    return _see("show_job", key=_jobs().go_on(key))


@pages.get("/jobs/<key>/<kind>")
def result(key: str, kind: str) -> Response:
    job = _found(_jobs().by_key, key)
    path = job.folder / PurePath(_found(job.record.files, kind)).name
    if not path.is_file():
        abort(404, "That file has been moved or deleted.")
    name = _found(_jobs().shelf.by_key, job.record.list_key).name
    purpose = {"page": "game", "csv": "table"}.get(kind, kind)
    return send_file(
        path.resolve(),
        TYPES[path.suffix],
        as_attachment="download" in request.args,
        download_name=f"{slug(name)}-{purpose}{path.suffix}",
    )
