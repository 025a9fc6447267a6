"""The play page: one HTML file, with its scripts, style and data inside."""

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
from equilibrium.support.defaults import PAGE_SECONDS
from equilibrium.support.errors import require_count
from equilibrium.support.files import PathLike, make_folder, write_atomically
from equilibrium.web.playbook import playbook
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.loading import Words, words_and_budget

STATIC = Path(__file__).with_name("static")
MODULES = ("hangman", "playbook", "views", "modes", "play")  # each after those that it imports


def page(
    words: Words = "english",
    lengths: Lengths = None,
    misses: int | None = None,
    out: PathLike = "results",
    file: PathLike | None = None,
    seed: int = 0,
    **limits: Unpack[CommonOptions],
) -> Path:
    """Write a page to play in, by default `out`/play.html, and return its path.

    It uses the work saved in `out`, and solves for up to 120 s unless `time_limit` says otherwise.
    """
    require_count("misses", misses)
    listed, budget = words_and_budget(words, limits, PAGE_SECONDS, marks=True)
    folder = make_folder(out)
    book = playbook(listed, lengths, misses, folder, seed, budget)
    text = json.dumps(book, separators=(",", ":"))
    packed = gzip.compress(text.encode(), compresslevel=4, mtime=0)
    joined = "".join((STATIC / f"{name}.js").read_text("utf-8") for name in MODULES)
    script = re.sub(r"(?m)^import [^;]*;\n", "", joined)
    template = templates("equilibrium.web").get_template("play.html")
    html = template.render(
        name=listed.name,
        source=source_of(listed.name),
        rules=book["rulesInWords"],
        model_note=MODEL_NOTE * any(category["bands"] for category in book["categories"]),
        playbook=base64.b64encode(packed).decode(),
        style=(STATIC / "style.css").read_text("utf-8"),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return write_atomically(file or folder / "play.html", html)
