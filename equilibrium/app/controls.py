"""The app's controls for reading a file: their labels, their choices, and the options they set."""

from collections.abc import Mapping
from typing import Any

from equilibrium.app.preview import Preview
from equilibrium.words.letters import alphabets
from equilibrium.words.options import SEPARATOR_NAMES

Options = dict[str, Any]  # of `load_words`

USUAL_OPTIONS: Options = {
    "keep_marks": True, "fold_accents": True, "keep_phrases": False, "drop_capitalized": False,
}  # fmt: skip
AUTOMATIC = {"": "Automatic"}

SWITCHES = {
    "fold_accents": "Play é as e, if the language is known and allows it",
    "keep_marks": "Keep phrases, digits and punctuation",
    "keep_phrases": "Keep phrases, even if digits and punctuation go",
    "drop_capitalized": "Leave out names that begin with a capital",
}
LABELS = {
    "word_column": "Words",
    "header": "First row",
    "category_column": "Categories",
    "weight_column": "Weights",
    "sheet": "Sheet",
    "encoding": "Encoding",
    "language": "Language",
    "shape": "Kind of file",
    "separator": "Between the columns",
    "skip_lines": "Lines to skip",
    "decimal": "Decimal mark",
    "free": "Free letters",
}
ENCODINGS = {
    "cp1252": "Western European", "cp1250": "Central European", "cp1251": "Cyrillic",
    "cp1253": "Greek", "cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic",
    "cp1257": "Baltic", "mac_roman": "Western European (Mac)", "koi8-r": "Cyrillic (KOI8-R)",
    "iso8859-2": "Central European (ISO)", "shift_jis": "Japanese", "euc-kr": "Korean",
    "gb18030": "Chinese",
}  # fmt: skip
SHAPES = {
    "lines": "One entry a line", "words": "Every word is an entry", "table": "A table",
    "json": "JSON", "yaml": "YAML", "code": "Source code", "hunspell": "A Hunspell dictionary",
}  # fmt: skip
_HEADERS = {"True": "A header", "False": "Not a header"}
_MOST_SKIPPED = 30


def menus(preview: Preview) -> dict[str, dict[str, str]]:
    """For each option, the texts of its menu by their values. An empty value sets no option."""
    columns = {
        str(number): f"Column {number}" + (f" ({name})" if name else "")
        for number, (name, _) in enumerate(preview.columns, 1)
    }
    languages = {code: name for code, (name, _) in alphabets()["languages"].items()}
    return {
        "word_column": AUTOMATIC | columns | {"all": "Every column"},
        "header": AUTOMATIC | _HEADERS,
        "category_column": AUTOMATIC | {"none": "None"} | columns,
        "weight_column": AUTOMATIC | {"none": "None"} | columns,
        "sheet": AUTOMATIC | {sheet: sheet for sheet in preview.sheets},
        "encoding": {"": "Unicode"} | ENCODINGS,
        "language": {"": "Not given"} | languages | {"und": "Another language"},
        "shape": AUTOMATIC | SHAPES,
        "separator": AUTOMATIC | {name: name.capitalize() for name in SEPARATOR_NAMES.values()},
        "skip_lines": AUTOMATIC | {str(count): str(count) for count in range(_MOST_SKIPPED + 1)},
        "decimal": AUTOMATIC | {".": "A point", ",": "A comma"},
    }


def options_from(form: Mapping[str, str], old: Options, preview: Preview) -> Options:
    """The options once a form has been sent. A value that no menu offers changes nothing."""
    options = old | {name: name in form for name in SWITCHES}
    for name, menu in menus(preview).items():
        value = form.get(name, "")
        is_column = name.endswith("_column") and value.isdecimal()
        if name in form and (value in menu or is_column):
            options[name] = _typed(name, value)
    if preview.columns and options.get("sheet") != old.get("sheet"):  # it has other columns
        options |= dict.fromkeys(["word_column", "weight_column", "category_column", "header"])
    return options


def _typed(name: str, value: str) -> str | int | None:
    if not value:
        return None
    if name == "header":
        return value == "True"
    return int(value) if name == "skip_lines" else value


def described(options: Options, preview: Preview) -> str:
    """`Words: Column 2. First row: A header.`"""
    every = menus(preview)
    parts = [
        SWITCHES.get(name) or f"{LABELS[name]}: {every[name].get(str(value), value)}"
        for name, value in options.items()
    ]
    return " ".join(f"{part}." for part in parts)


def as_control(name: str, value: object) -> str:
    """How a message names an option in the app. It is an `option_style`."""
    if name == "log_encoding":  # the app has no control for it
        return ""
    label = SWITCHES.get(name) or LABELS.get(name) or name.replace("_", " ")
    choice = f": {_HEADERS[str(value)]}" if name == "header" and value is not None else ""
    return f"“{label}{choice}”"
