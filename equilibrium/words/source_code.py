"""Arrays of strings in a program's source, which is read as text and never run."""

import re

from equilibrium.words.columns import is_entry
from equilibrium.words.entries import Entries

_SUFFIX = re.compile(r"(?i)\.(m?[jt]sx?|py|java|kt|cs|cpp|rb|php|go|rs|swift|dart|lua|gd)(\.gz)?$")
_DECLARATION = re.compile(r"""(?m)^[^\n"'#]*\w\]*\s*:?=[^\n"'=]*[\[{(]\s*(?:["']|$)""")
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`]*+`"""
_TOKEN = re.compile(rf"(?s:/\*.*?\*/)|(?://|#).*|({_STRING}|\w+|\S)")
_FIELD = re.compile(r"(?i)word|answer|term|phrase")
# What can stand between an array and its name.
_TYPES = {
    "new", "String", "string", "str", "List", "list", "ArrayList", "asList", "of", "vec", "array",
    "arrayOf", "listOf", "Array", "set", "Set", "tuple",
}  # fmt: skip
FEWEST_ITEMS = 2


def is_source_code(text: str, name: str) -> bool:
    return bool(_SUFFIX.search(name) or _DECLARATION.search(text[:5000]))


def read_source_code(text: str) -> Entries:
    """Each array of strings is a category. So is `"a b".split()`, and a run of `word: "a"`."""
    tokens = [token for token in _TOKEN.findall(text) if token]
    arrays: dict[str, list[str]] = {}
    opened: list[tuple[str, list[str]]] = []  # each open bracket's name, and its strings so far
    name = ""
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        is_string = len(token) > 1 and token[0] in "\"'`"
        if (after in (":", "=", "[") and before != ":" and token not in _TYPES) and (
            is_string or token.isidentifier()
        ):
            name = _unquoted(token) if is_string else token
        elif token in "[{(":
            is_call = token == "(" and before.isidentifier() and before not in _TYPES
            opened.append(("" if is_call else name or "words", []))
        elif token in "]})" and opened:
            label, items = opened.pop()
            if label and len(items) >= FEWEST_ITEMS:
                arrays.setdefault(label, []).extend(items)
        elif (
            is_string
            and before in ("[", "{", "(", ",")
            and after in ("]", "}", ")", ",")
            and opened
        ):
            opened[-1][1].append(_unquoted(token))
        elif is_string and before == ":" and _FIELD.fullmatch(name) and len(opened) > 1:
            opened[-2][1].append(_unquoted(token))
        elif is_string and after == "." and before in ("=", ":") and ".split(" in text:
            arrays.setdefault(name, []).extend(re.findall(r"[^\s,]+", _unquoted(token)))
    lists = {
        label: Entries(items, None, "")
        for label, items in arrays.items()
        if 2 * sum(map(is_entry, items)) >= len(items) and max(map(len, items), default=0) > 1
    }
    return Entries.joined(lists, "arrays in source code")


def _unquoted(token: str) -> str:
    def unescaped(match: re.Match[str]) -> str:
        return (
            chr(int(match[1], 16)) if match[1] else {"n": "\n", "t": "\t"}.get(match[2], match[2])
        )

    return re.sub(r"\\(?:u([0-9a-fA-F]{4})|(.))", unescaped, token[1:-1]).strip()
