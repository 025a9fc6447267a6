"""From a program's source to a tree of its named arrays. It is read as text, and never run."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from equilibrium.support.errors import InputError
from equilibrium.words.reader import nested
from equilibrium.words.reader.account import Attempt, Entries, mostly
from equilibrium.words.reader.names import is_entry
from equilibrium.words.reader.nested import Map, Text, Tree, text_at, texts_in

# The ending of a source file, and the lexer that reads it.
LEXERS = {
    ".py": "python", ".java": "java", ".kt": "kotlin", ".cs": "csharp", ".rb": "ruby",
    ".php": "php", ".go": "go", ".rs": "rust", ".swift": "swift", ".dart": "dart", ".lua": "lua",
    ".gd": "gdscript", ".c": "cpp", ".cpp": "cpp", ".h": "cpp",
    **dict.fromkeys([".js", ".mjs", ".jsx", ".ts", ".mts", ".tsx"], "javascript"),
}  # fmt: skip
_TOO_DEEP = re.compile(r"(?:[\[({]\s*+){200}")
NAMELESS = Text("", 0)
_COLLECTION = re.compile(r"(?i)(mutable|frozen|as)?(array|list|set|tuple|map|dict)?(of)?|return|in")
_LITERAL = re.compile(r"""(?s)[\w@$]{0,3}("{3}|'{3}|["'`])(.*)\1""")
_ESCAPE = re.compile(r"(?s)\\(?:u\{?([0-9a-fA-F]{4})\}?|x([0-9a-fA-F]{2})|(.))")
_SPLIT = r"\)?(?:\.\w+\(\))*\.[sS]plit"  # as in `.trim().split`


class Token(NamedTuple):
    kind: str  # string, block (a string that the program splits), number, name or mark
    text: str
    line: int


def read_code(text: str, attempt: Attempt) -> Entries:
    """The arrays and records of words, by name. Nameless ones count only if none has a name."""
    found = Map()
    tokens = _with_blocks(_tokens(text, attempt.name), text)
    found += _items(tokens, found)
    lists = [(key, value) for key, value in found if _holds_words(value)]
    lists = [(key, value) for key, value in lists if key.text] or lists
    if not lists:
        raise InputError(f"{attempt.name} has no array of strings. Give one, or one word a line.")
    taken = {id(value) for _, value in lists}
    others = [value for _, value in found if id(value) not in taken]
    nested.leave_out(others, "outside the arrays", attempt)
    if len(lists) == 1 and type(lists[0][1]) is list:
        parts = [(lists[0][0].text, nested.read_tree(lists[0][1], "source code", attempt))]
    else:
        parts = [("", nested.read_tree(Map(lists), "source code", attempt))]
    return Entries.joined("arrays in source code", parts)


def _tokens(text: str, name: str) -> list[Token]:
    """By the lexer of the file's language. It gives a string in pieces, and some marks in runs."""
    from pygments import lexers
    from pygments.token import Comment, Number, String

    if _TOO_DEEP.search(text):  # the lexer would take seconds to get to the same end
        raise RecursionError
    ending = PurePath(name.lower().removesuffix(".gz")).suffix
    usual = "python" if re.search(r"(?m)^ *#", text) else "javascript"
    lexer = lexers.get_lexer_by_name(LEXERS.get(ending, usual), startinline=True)
    tokens: list[Token] = []
    line = 1
    for kind, run in groupby(lexer.get_tokens_unprocessed(text), lambda one: one[1][:2]):
        piece = "".join(piece for _, _, piece in run)
        if kind == String:
            tokens.append(Token("string", _unquoted(piece), line))
        elif kind == Number:
            tokens.append(Token("number", piece, line))
        elif kind[:1] != Comment:
            for one in re.findall(r"\w+|=>|:=|\S", piece):
                tokens.append(Token("name" if one[-1].isalnum() else "mark", one, line))
        line += piece.count("\n")
    return tokens


def _unquoted(string: str) -> str:
    def unescaped(match: re.Match[str]) -> str:
        if digits := match[1] or match[2]:
            return chr(int(digits, 16))
        return {"n": "\n", "t": "\t", "\n": ""}.get(match[3], match[3])

    literal = _LITERAL.fullmatch(string.strip())
    return _ESCAPE.sub(unescaped, literal[2]) if literal else string


def _with_blocks(tokens: list[Token], source: str) -> Iterator[Token]:
    """Join the strings that continue each other after a space, and mark those that are split."""
    joined: list[Token] = []
    for token in (one for one in tokens if one[:2] != ("mark", "+")):
        last = joined[-1] if joined else token._replace(kind="mark")
        is_spaced = re.search(r"[\s,]", last.text[-1:] + token.text[:1])
        if token.kind == last.kind == "string" and is_spaced:
            token = joined.pop()._replace(text=last.text + token.text)
        joined.append(token)
    split_names = set(re.findall(rf"\b(\w+){_SPLIT}", source))
    for index, token in enumerate(joined):
        if token.kind == "string" and re.search(r"\w[\s,;|]+\w", token.text):
            before = [one.text for one in joined[max(0, index - 4) : index]]
            after = "".join(one.text for one in joined[index + 1 : index + 12])
            is_argument = not {"Fields", "Split", "explode", *split_names}.isdisjoint(before)
            if is_argument or re.match(_SPLIT, after):
                token = token._replace(kind="block")
        yield token


def _items(tokens: Iterator[Token], found: Map) -> Map:
    """The values up to a closing bracket, each with the name that it is given."""
    items = Map()
    naming = _Naming()
    last = Token("mark", "", 0)
    for token in tokens:
        mark = token.text if token.kind == "mark" else ""
        if mark in (")", "]", "}"):
            break
        value: Tree = []
        if mark in ("(", "[", "{"):
            naming.continue_earlier_array(items, last)
            is_call = mark == "(" and last.kind == "name" and not _COLLECTION.fullmatch(last.text)
            value = _collection(_items(tokens, found), found, is_call=is_call)
        elif token.kind == "block":
            value = _words_of(token)
        elif token.kind in ("string", "number"):
            value = text_at(token.text, token.line)
        else:
            naming.read(token, last, items)
        if value:
            items.append((naming.name, value))
            naming.name = NAMELESS
        last = Token("mark", "]", token.line) if mark == "[" else token
    return items


class _Naming:
    """Follows the names and marks between two values, to find what the second one is called."""

    def __init__(self) -> None:
        self.name = NAMELESS
        self._identifier = NAMELESS  # the latest, which becomes the name at `=` or `:`

    def read(self, token: Token, last: Token, items: Map) -> None:
        is_after_key = last.kind == "string" and items and items[-1][0] is NAMELESS
        if token.kind == "name":
            if self.name.line != token.line:
                self.name = NAMELESS
            self._identifier = Text(token.text, token.line)
        elif token.text in (":", "=>") and is_after_key:
            self.name = next(texts_in(items.pop()[1]), NAMELESS)
        elif token.text in (":", "=", "=>", ":=") and self.name.line != token.line:
            self.name = self._identifier  # the first on its line, since a type may follow it
        elif token.text in (";", ","):
            self.name = self._identifier = NAMELESS

    def continue_earlier_array(self, items: Map, last: Token) -> None:
        """After `[...] +` or `.extend`, an array has the name of the one before it."""
        if not items:
            return
        earlier_name, earlier = items[-1]
        is_joined = self.name is NAMELESS and last.text == "]" and type(earlier) is list
        if is_joined or last.text in ("extend", "addAll", "AddRange"):
            self.name = earlier_name


def _collection(items: Map, found: Map, *, is_call: bool) -> Tree:
    """What a pair of brackets holds. The items of a block of statements go to `found`."""
    named = [key is not NAMELESS for key, _ in items]
    if any(named) and not all(named):
        found += items
        return []
    if is_call and not any(named):  # such as `random.choice([...])` or `print("a", "b")`
        found += [pair for pair in items if isinstance(pair[1], Text)]
        items = Map(pair for pair in items if not isinstance(pair[1], Text))
    values = [value for _, value in items]
    if any(named):
        return items
    return values[0] if len(values) == 1 and (is_call or type(values[0]) is list) else values


def _words_of(block: Token) -> list[Text]:
    gap = "[,;|]" if re.search("[,;|]", block.text) else r"\s"
    lines = enumerate(block.text.split("\n"), block.line)
    return [text_at(piece, number) for number, line in lines for piece in re.split(gap, line)]


def _holds_words(tree: Tree) -> bool:
    """Pictures, numbers and the alphabet are no words."""
    texts = [one.text for one in texts_in(tree) if not one.text[0].isdecimal()]
    return len(texts) > 1 and mostly(is_entry, texts) and max(map(len, texts)) > 1
