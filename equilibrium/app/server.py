"""The local app's pages. A request names lists and results only by the keys that the app gave."""

from contextvars import copy_context
from pathlib import PurePath
from typing import Any, TypeVar, cast

from flask import Blueprint, Flask, abort, redirect, render_template, request, send_file, url_for
from werkzeug import Response
from werkzeug.datastructures import MultiDict
from werkzeug.local import LocalProxy

from equilibrium.app import controls
from equilibrium.app.answers import PLAYERS
from equilibrium.app.jobs import Jobs
from equilibrium.app.shelf import PASTED
from equilibrium.people.calibration.log import LogFile
from equilibrium.report.page import THEME
from equilibrium.report.text import slug
from equilibrium.support.errors import InputError, option_style
from equilibrium.support.results import counted
from equilibrium.words.language import BUNDLED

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

NOTHING_GIVEN = {
    "pasted": "Paste some words, or choose a file or a bundled list.",
    "file": "No file is chosen. Choose one, or paste some words.",
    "bundled": "No dictionary is chosen. Choose one, or paste some words.",
}

Item = TypeVar("Item")
pages = Blueprint("app", __name__)
jobs = cast(Jobs, LocalProxy(lambda: request.environ["jobs"]))


class App(Flask):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__(__name__)
        self.jobs = jobs
        self.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
        self.config.update(MAX_CONTENT_LENGTH=MOST_BYTES, MAX_FORM_MEMORY_SIZE=MOST_BYTES)
        self.jinja_env.globals.update(counted=counted, players=PLAYERS, jobs=jobs)
        self.register_blueprint(pages)

    def wsgi_app(self, environ: dict[str, Any], start_response: Any) -> Any:
        """Within a request the jobs are at hand, and messages name options as their controls."""
        context = copy_context()
        context.run(option_style.set, controls.as_control)
        return context.run(super().wsgi_app, environ | {"jobs": self.jobs}, start_response)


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
@pages.app_errorhandler(403)
@pages.app_errorhandler(404)
@pages.app_errorhandler(413)
def _refused(error: Exception) -> tuple[str, int]:
    code = getattr(error, "code", 400)
    too_large = f"A list may have up to {MOST_BYTES // 10**6} MB. The command line takes any size."
    text = too_large if code == 413 else getattr(error, "description", error)
    return render_template("app.html", error=text), code


@pages.get("/theme.css")
def theme() -> Response:
    return send_file(THEME)


@pages.get("/")
def start(error: str = "") -> str:
    lists = sorted(jobs.lists.values(), key=lambda saved: saved.added, reverse=True)
    return render_template("start.html", bundled=BUNDLED, lists=lists, error=error)


@pages.post("/lists")
def add_list() -> Response | tuple[str, int]:
    """The source that is chosen counts. The form starts on `pasted`, so that gives way if empty."""
    form = request.form
    file = request.files.get("file")
    filled = {
        "pasted": form.get("pasted", "").strip(),
        "file": file and file.filename,
        "bundled": form.get("bundled") in BUNDLED,
    }
    source = form.get("source", "pasted")
    if source == "pasted":
        source = next((one for one in filled if filled[one]), source)
    if not filled.get(source):
        return start(NOTHING_GIVEN.get(source, NOTHING_GIVEN["pasted"])), 400
    if source == "bundled":
        return _see("show_list", key=jobs.add_list(form["bundled"]))
    if source == "file" and file and file.filename:
        file_name = file.filename[-LONGEST_NAME:]
        data = file.read()
    else:
        file_name = PASTED
        data = form["pasted"].encode()
    name = form.get("name", "").strip()[:LONGEST_NAME] or file_name
    if name in BUNDLED:  # or it would be credited to the bundled list's makers
        name = name.capitalize()
    return _see("show_list", key=jobs.add_list(name, file_name, data))


@pages.get("/lists/<key>")
def show_list(key: str, error: str = "") -> str:
    saved = _found(jobs.lists, key)
    outcome = saved.read()
    asked: MultiDict[str, str] = MultiDict()
    for job in jobs.of_list(saved)[-1:]:  # the form starts as the latest job's was sent
        asked.update({"who": job.who, "free": job.rules.get("free", "")})
        asked.setlist("reveal", job.rules.get("reveal", "").split(","))
        asked["without_logs"] = "on" if job.who == "people" and not job.logs else ""
    return render_template(
        "list.html",
        key=key,
        saved=saved,
        outcome=outcome,
        controls=controls,
        menus=controls.menus(outcome.preview),
        can_spell=saved.file_name and outcome.words and outcome.words.is_english,
        asked=request.form if error else asked,
        error=error,
    )


@pages.post("/lists/<key>")
def reread(key: str) -> Response:
    saved = _found(jobs.lists, key)
    outcome = saved.read()
    if "pasted" in request.form and saved.pasted is not None:
        if not request.form["pasted"].strip():
            raise InputError("A list needs some words, so it is left as it was.")
        saved.edit(request.form["pasted"])
    elif "reset" in request.form:
        saved.set_options(controls.USUAL_OPTIONS)
    elif "reading" not in request.form:
        saved.set_options(controls.options_from(request.form, saved.options, outcome.preview))
    elif (number := request.form.get("reading", -1, int)) in range(len(outcome.remedies)):
        saved.set_options(saved.options | outcome.remedies[number].options)
    return _see("show_list", key=key)  # which also renews a stale page


@pages.post("/lists/<key>/forget")
def forget(key: str) -> Response:
    jobs.forget(_found(jobs.lists, key))
    return _see("start")


@pages.post("/lists/<key>/jobs")
def add_job(key: str) -> Response | tuple[str, int]:
    saved = _found(jobs.lists, key)
    form = request.form
    rules = {
        "reveal": ",".join(form.getlist("reveal")),
        "reveal_repeats": "reveal" in form,  # or a guess of a shown letter could miss
        "free": form.get("free", "").strip(),
    }
    who = form["who"] if form.get("who") in PLAYERS else "people"
    given = {name: value for name, value in rules.items() if value}
    files = request.files.getlist("logs")
    logs = [LogFile(one.filename[-LONGEST_NAME:], one.read()) for one in files if one.filename]
    if logs and who != "people":
        return show_list(key, f"To fit saved games, choose “{PLAYERS['people']}”."), 400
    if who == "people" and "without_logs" not in form:
        logs = jobs.logs_for(saved, logs)
    try:
        return _see("show_job", key=jobs.add(jobs.new(saved, given, who), logs))
    except InputError as error:
        is_earlier = logs and not any(one.filename for one in files)
        remedy = " Or else tick “Leave out what I gave before”." if is_earlier else ""
        return show_list(key, f"{error}{remedy}"), getattr(error, "code", 400)


@pages.get("/jobs/<key>")
def show_job(key: str) -> str:
    job = _found(jobs.by_key, key)
    state = job.shown_state  # read first, so that a job that ends meanwhile is looked at again
    saved = _found(jobs.lists, job.list_key)
    return render_template("job.html", key=key, job=job, state=state, saved=saved)


@pages.post("/jobs/<key>/stop")
def stop(key: str) -> Response:
    job = _found(jobs.by_key, key)
    jobs.stop(job)
    if key in jobs.by_key:
        return _see("show_job", key=key)
    return _see("show_list", key=job.list_key, removed=1)


@pages.post("/jobs/<key>/more")
def go_on(key: str) -> Response:
    return _see("show_job", key=jobs.go_on(_found(jobs.by_key, key)))


@pages.get("/jobs/<key>/<kind>")
def result(key: str, kind: str) -> Response:
    job = _found(jobs.by_key, key)
    path = job.folder / PurePath(_found(job.files, kind)).name
    if not path.is_file():
        abort(404, "That file has been moved or deleted.")
    name = _found(jobs.lists, job.list_key).name
    purpose = {"page": "game", "csv": "table"}.get(kind, kind)
    return send_file(
        path.resolve(),
        TYPES[path.suffix],
        as_attachment="download" in request.args,
        download_name=f"{slug(name)}-{purpose}{path.suffix}",
    )
