"""The play page: one HTML file, with its scripts, style and data inside."""

from __future__ import annotations

import base64
import gzip
import hashlib
import json
import re
from pathlib import Path
from typing import Unpack

from equilibrium.app.playbook import Edition, playbook
from equilibrium.guessers.setup import Lengths, Setup
from equilibrium.people.levels import levels
from equilibrium.people.model import AnyModel, as_model
from equilibrium.people.report import model_notes
from equilibrium.report.page import THEME, templates
from equilibrium.report.text import credit, rules_sentences
from equilibrium.support.errors import Seed, require_count
from equilibrium.support.files import PathLike, make_folder, require_free, write_files
from equilibrium.support.limits import Budget
from equilibrium.support.parameters import OUT, PAGE_SECONDS, SMALL_LIST, documented
from equilibrium.support.results import Fields
from equilibrium.words.house_rules import CommonOptions
from equilibrium.words.loading import (
    BUNDLED,
    Words,
    bundled,
    english,
    language_of,
    words_and_budget,
)
from equilibrium.words.wordlist import categories_of

STATIC = Path(__file__).with_name("static")
STYLES = (THEME, STATIC / "controls.css", STATIC / "play" / "play.css")
LEVELS_SHARE = 0.3  # of the time: simulating ordinary players
_IMPORT = re.compile(r'(?m)^import [^;]*"([^"]+)";\n')


@documented
def page(
    words: Words = "english",
    lengths: Lengths = None,
    *,
    misses: int | None = None,
    out: PathLike = OUT,
    file: PathLike | None = None,
    seed: Seed = 0,
    model: AnyModel | None = None,
    **options: Unpack[CommonOptions],
) -> Path:
    """Write one HTML file to play in, which works offline.

    It solves for up to 120 s, unless `time_limit` says otherwise.

    Parameters
    ----------
    misses : int, optional
        The miss on which the guesser loses. By default the page starts with the number that
        `levels` recommends, and offers the other levels and the fair number.
    out : path
        The folder of the saved work.
    file : path, optional
        Where to write the page. By default it is play.html in `out`.

    Examples
    --------
    >>> eq.page(["bill", "fill", "hill"], misses=2).name
    'play.html'
    """
    require_count("misses", misses)
    words, budget = words_and_budget(words, options, PAGE_SECONDS, for_people=True)
    read_model = None if model is None else as_model(model)
    folder = make_folder(out)
    path = Path(file or folder / "play.html")
    require_free(path.parent, [path.name])
    wanted = Setup(words, lengths, [], {}).playable()
    # With the misses given, the model is needed only for the bands, and a large list goes without.
    answer = None
    if misses is None or max(map(len, categories_of(words).values())) <= SMALL_LIST:
        limits = budget.share(LEVELS_SHARE).limits
        answer = levels(words, wanted, by_spelling=False, seed=seed, model=read_model, **limits)
    edition = Edition(words, wanted, answer, misses)
    write_files(path.parent, {path.name: page_html(edition, folder, budget)})
    return path


def page_html(edition: Edition, out: Path, budget: Budget) -> str:
    """The page of an answer that is known already. `out` is the folder of the saved work."""
    words = edition.words
    script = bundled_script(STATIC / "play" / "main.js", set())
    has_scowl = words.name in BUNDLED or language_of(words, None) is english()
    template = templates("equilibrium.app").get_template("play.html")
    return template.render(
        name=words.name,
        notes=_notes(edition),
        notice=bundled("SCOWL-NOTICE").read_text("utf-8").expandtabs().splitlines()
        if has_scowl
        else [],
        playbook=_packed(playbook(edition, out, budget)),
        style="".join(sheet.read_text("utf-8") for sheet in STYLES),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _notes(edition: Edition) -> list[str]:
    """The small print that holds under any settings."""
    words = edition.words
    notes = rules_sentences(words.rules)
    if edition.rated and edition.rated.status.modelled:
        notes += model_notes(edition.rated)
    if edition.rated and edition.rated.status.cut_short:
        notes.append("Time ran out for the levels, so they are rough.")
    return [*notes, credit(words.name)]


def bundled_script(module: Path, done: set[Path]) -> str:
    """A module after all that it imports and is not `done`, as one script with no imports.

    So the modules' top-level names must all differ, and none may be imported under another name.
    """
    if module in done:
        return ""
    done.add(module)
    source = module.read_text("utf-8")
    imported = [(module.parent / name).resolve() for name in _IMPORT.findall(source)]
    return "".join(bundled_script(one, done) for one in imported) + _IMPORT.sub("", source)


def _packed(book: Fields) -> str:
    """As gzipped JSON in Base64, which the page unpacks as it loads."""
    text = json.dumps(book, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=4, mtime=0)).decode()
