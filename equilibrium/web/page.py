"""The play page: one HTML file, with its scripts, style and data inside."""

from __future__ import annotations

import base64
import gzip
import hashlib
import json
import re
from pathlib import Path
from typing import Unpack

from equilibrium.report.page import templates
from equilibrium.report.text import MODEL_NOTE, source_of
from equilibrium.studies.tournament import Lengths
from equilibrium.support.arguments import Seed, as_seed, require_count
from equilibrium.support.defaults import PAGE_SECONDS
from equilibrium.support.docstrings import documented
from equilibrium.support.files import PathLike, make_folder, write_atomically
from equilibrium.support.results import Fields
from equilibrium.web.playbook import playbook
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.loading import Words, words_and_budget

STATIC = Path(__file__).with_name("static")
MODULES = ("hangman", "playbook", "views", "modes", "play")  # each after those that it imports


@documented
def page(
    words: Words = "english",
    lengths: Lengths = None,
    misses: int | None = None,
    out: PathLike = "results",
    file: PathLike | None = None,
    seed: Seed = 0,
    **options: Unpack[CommonOptions],
) -> Path:
    """Write one HTML file to play in, which works offline.

    It solves for up to 120 s, unless `time_limit` says otherwise.

    Parameters
    ----------
    words
    lengths : int, str or list of int, optional
        Such as 7, "3-12" or [4, 7]. By default, every length.
    misses : int, optional
        The miss on which the guesser loses. By default the page offers levels and the fair number.
    out : path
        The folder of the saved work.
    file : path, optional
        Where to write the page. By default it is play.html in `out`.
    seed, **options

    Returns
    -------
    Path
        The page.

    Examples
    --------
    >>> eq.page(["bill", "fill", "hill"], misses=2).name
    'play.html'
    """
    require_count("misses", misses)
    words, budget = words_and_budget(words, options, PAGE_SECONDS, keep_marks=True)
    folder = make_folder(out)
    book = playbook(words, lengths, misses, folder, as_seed(seed), budget)
    has_levels = any(category["bands"] for category in book["categories"])
    script = _script()
    template = templates("equilibrium.web").get_template("play.html")
    html = template.render(
        name=words.name,
        source=source_of(words.name),
        rules=book["rulesInWords"],
        model_note=MODEL_NOTE if has_levels else "",
        playbook=_packed(book),
        style=(STATIC / "style.css").read_text("utf-8"),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return write_atomically(file or folder / "play.html", html)


def _script() -> str:
    """The page's modules as one script, which needs no imports.

    So their top-level names must all differ, and none may be imported under another name.
    """
    joined = "".join((STATIC / f"{name}.js").read_text("utf-8") for name in MODULES)
    return re.sub(r"(?m)^import [^;]*;\n", "", joined)


def _packed(book: Fields) -> str:
    """As gzipped JSON in Base64, which the page unpacks as it loads."""
    text = json.dumps(book, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=4, mtime=0)).decode()
