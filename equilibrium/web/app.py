"""The local app's pages. A request names lists and results only by the keys that the app gave."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from flask import (
    Blueprint,
    Flask,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from equilibrium.support.defaults import SMALL_LIST
from equilibrium.support.errors import InputError
from equilibrium.web.jobs import BusyError, Jobs
from equilibrium.words.house_rules import HouseRules
from equilibrium.words.loading import BUNDLED, load_bytes, load_words
from equilibrium.words.refusal import Reading, ReadingError
from equilibrium.words.wordlist import WordList

MOST_BYTES = 20_000_000
MOST_UPLOADS = 16
SWITCHES = ("keep_marks", "fold_accents", "drop_capitalized")
ENCODINGS = {
    "": "Unicode", "cp1252": "Western European", "cp1250": "Central European",
    "cp1251": "Cyrillic", "cp1253": "Greek", "cp1254": "Turkish", "cp1255": "Hebrew",
    "cp1256": "Arabic", "koi8-r": "Cyrillic (KOI8-R)", "iso8859-2": "Central European (ISO)",
    "shift_jis": "Japanese", "euc-kr": "Korean", "gb18030": "Chinese",
}  # fmt: skip
POLICY = "default-src 'self'; img-src data:; form-action 'self'; frame-ancestors 'none'"

Item = TypeVar("Item")
pages = Blueprint("app", __name__)


@dataclass
class Upload:
    """A file's contents, or with none a bundled list, and how it has been read."""

    name: str
    data: bytes | None
    options: dict[str, Any] = field(default_factory=lambda: {"keep_marks": True})
    words: WordList | None = None
    readings: tuple[Reading, ...] = ()
    error: str = ""

    def read(self) -> None:
        self.words = None
        self.readings = ()
        self.error = ""
        try:
            if self.data is None:
                self.words = load_words(self.name, **self.options)
            else:
                self.words = load_bytes(self.data, self.name, **self.options)
        except ReadingError as error:
            self.readings = error.readings
            self.error = error.cause
        except InputError as error:
            self.error = str(error)


def create_app(jobs: Jobs) -> Flask:
    app = Flask(__name__)
    app.config.update(
        TRUSTED_HOSTS=["127.0.0.1", "localhost"],
        MAX_CONTENT_LENGTH=MOST_BYTES,
        MAX_FORM_MEMORY_SIZE=MOST_BYTES,
        JOBS=jobs,
        UPLOADS={},
    )
    app.register_blueprint(pages)
    return app


def _jobs() -> Jobs:
    jobs: Jobs = current_app.config["JOBS"]
    return jobs


def _uploads() -> dict[str, Upload]:
    uploads: dict[str, Upload] = current_app.config["UPLOADS"]
    return uploads


def _found(items: dict[str, Item], key: str) -> Item:
    return items.get(key) or abort(404, "The app has no such thing. It may have been restarted.")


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
    is_result = request.endpoint == "app.result" and response.status_code < 400
    response.headers["Content-Security-Policy"] = "frame-ancestors 'none'" if is_result else POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    return response


@pages.app_errorhandler(InputError)
def _bad_input(error: InputError) -> tuple[str, int]:
    return render_template("app.html", error=error), 429 if isinstance(error, BusyError) else 400


@pages.app_errorhandler(403)
@pages.app_errorhandler(404)
@pages.app_errorhandler(413)
def _refused(error: HTTPException) -> tuple[str, int]:
    too_large = f"A list may have up to {MOST_BYTES // 10**6} MB. The command line takes any size."
    text = too_large if error.code == 413 else error.description
    return render_template("app.html", error=text), error.code or 400


@pages.get("/")
def start() -> str:
    return render_template("start.html", bundled=BUNDLED, jobs=list(_jobs().by_key.items()))


@pages.post("/lists")
def add_list() -> Response:
    file = request.files.get("file")
    pasted = request.form.get("pasted", "")
    if file and file.filename:
        upload = Upload(file.filename[-100:], file.read())
    elif (name := request.form.get("bundled", "")) in BUNDLED:
        upload = Upload(name, None)
    elif pasted.strip():
        upload = Upload("your list", pasted.encode())
    else:
        raise InputError("Paste some words, or choose a file or a bundled list.")
    upload.read()
    _uploads()[key := secrets.token_hex(8)] = upload
    for old in list(_uploads())[:-MOST_UPLOADS]:
        _uploads().pop(old, None)
    return redirect(url_for(".show_list", key=key), 303)


@pages.get("/lists/<key>")
def show_list(key: str) -> str:
    upload = _found(_uploads(), key)
    is_small = upload.words and (len(upload.words) <= SMALL_LIST or upload.words.categories)
    return render_template(
        "list.html", key=key, upload=upload, is_small=is_small, encodings=ENCODINGS, **vars(upload)
    )


@pages.post("/lists/<key>")
def reread(key: str) -> Response:
    upload = _found(_uploads(), key)
    if "reading" in request.form:
        with suppress(ValueError, IndexError):  # a stale page, which the redirect renews
            upload.options |= upload.readings[int(request.form["reading"])].options
    else:
        upload.options |= {name: name in request.form for name in SWITCHES}
        if (encoding := request.form.get("encoding")) in ENCODINGS:
            upload.options["encoding"] = encoding or None
    upload.read()
    return redirect(url_for(".show_list", key=key), 303)


@pages.post("/lists/<key>/jobs")
def add_job(key: str) -> Response:
    words = _found(_uploads(), key).words
    form = request.form
    if words is None:
        raise InputError("That list has not been read yet.")
    reveal = ",".join(form.getlist("reveal")) or None
    rules = HouseRules.parse(words.spelling, reveal, "reveal_repeats" in form, form.get("free"))
    added = _jobs().add(replace(words, rules=rules), for_people=form.get("who") != "perfect")
    return redirect(url_for(".show_job", key=added), 303)


@pages.get("/jobs/<key>")
def show_job(key: str) -> str:
    job = _found(_jobs().by_key, key)
    return render_template("job.html", key=key, job=job, is_over=job.is_over)


@pages.post("/jobs/<key>/stop")
def stop(key: str) -> Response:
    _found(_jobs().by_key, key).stop.cancel()
    return redirect(url_for(".show_job", key=key), 303)


@pages.get("/jobs/<key>/<kind>")
def result(key: str, kind: str) -> Response:
    path = _found(_found(_jobs().by_key, key).files, kind)
    if not path.is_file():
        abort(404, "That file has been moved or deleted.")
    return send_file(path.resolve(), as_attachment="download" in request.args)
