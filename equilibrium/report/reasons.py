"""Why an entry or a cell of a word file was left out, in plain words."""

from equilibrium.words.reader import grid
from equilibrium.words.reader.names import has_letter

_PLAINLY = {
    "with non-letters": "it has digits or punctuation that cannot be played",
    "phrases": "it is a phrase",
    "too long": "it has too many letters",
    "repeats": "it is in the list already",
    "capitalized": "it begins with a capital",
    "excluded": "it is among the words to exclude",
    "in another script": "it is in another script than the other words",
    "with very rare letters": "it has a letter that hardly any other word has",
    "below --min-weight": "its weight is too low",
    "beyond --top": "it is not among the top words",
    "error cells": "it is a spreadsheet's error",
    "a total": "it sums up the other rows",
    grid.TITLES: "it is a title or a header",
    grid.COMMENTS: "it is a comment",
    grid.SKIPPED: "its line is skipped",
    grid.OTHER_COLUMNS: "it is not in a column that is used",
    grid.FIELD_NAMES: "it is the name of a field",
    grid.TRUTH_VALUES: "it is a value of true or false",
}


def why_left_out(text: str, reason: str) -> str:
    """A clause that can follow "because", for one of the reader's reasons."""
    if reason == "with non-letters" and not has_letter(text):
        return "it has no letter to guess"
    return _PLAINLY.get(reason, f"it is among the entries {reason}")
