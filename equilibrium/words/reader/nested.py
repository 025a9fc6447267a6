"""JSON and YAML as trees whose texts know their lines, and where the words are in a tree."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from equilibrium.support.errors import InputError
from equilibrium.words.letters import is_word
from equilibrium.words.options import DoubtError
from equilibrium.words.reader import account, names
from equilibrium.words.reader.account import Attempt, Cells, Entries, Grid
from equilibrium.words.reader.table import read_grid

MOST_GROWTH = 100  # aliases may give this many values for each character of a YAML file
_JSON_VALUE = re.compile(r'"(?:[^"\\]|\\.)*+"|[^\s,:\[\]{}]++')
NO_CHARACTER = re.compile("[\0\ud800-\udfff]")

BESIDE = "beside the lists"
_is_about_the_list = re.compile(
    r"(?i)meta(data)?|settings|options|config\w*|defaults|sources?|authors?|credits|alphabet"
    r"|letters|tags|hints|clues"
).fullmatch


class Text(NamedTuple):
    text: str
    line: int


class Map(list[tuple[Text, Any]]):
    """Keys with their values. A key may be repeated."""


Tree: TypeAlias = Text | Map | list[Any]
Rows: TypeAlias = Iterable[Iterable[tuple[int, Tree]]]  # each gives its values with their columns


def text_at(text: str, line: int) -> Text:
    if not text.isprintable() and NO_CHARACTER.search(text):
        raise InputError(f"Line {line} has an escape that stands for no character. Correct it.")
    return Text(text.strip(), line)


def texts_in(tree: Tree | tuple[Text, Tree]) -> Iterator[Text]:
    if isinstance(tree, Text):
        yield from [tree] if tree.text else []
    else:
        for item in tree:
            yield from texts_in(item)


def parse_json(text: str, attempt: Attempt) -> Tree:
    """Several documents, as in JSON Lines, make an array. True, false and null count as empty."""
    attempt.require_few(text.count(",") // 4)
    decoder = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str)
    documents = []
    end = 0
    try:
        while start := re.compile(r"\S").search(text, end):
            document, end = decoder.raw_decode(text, start.start())
            documents.append(document)
    except json.JSONDecodeError as error:
        cause = f"{attempt.name} is not valid JSON: {error.msg} at line {error.lineno}. Correct it."
        raise DoubtError(cause, {"shape": "code"}, {"shape": "yaml"}) from error
    # The decoder gives no places, but the values come in the order in which the text has them.
    numbered = enumerate(text.split("\n"), 1)
    lines = (number for number, line in numbered for _ in _JSON_VALUE.finditer(line))
    truths: list[Text] = []

    def placed(value: Any) -> Any:
        if isinstance(value, tuple):  # an object's pairs
            return Map((placed(key), placed(inner)) for key, inner in value)
        if isinstance(value, list):
            return list(map(placed, value))
        line = next(lines, 1)
        if isinstance(value, bool):
            truths.append(Text(json.dumps(value), line))
        return text_at(value if isinstance(value, str) else "", line)

    tree: Tree = placed(documents[0] if len(documents) == 1 else documents)
    leave_out(truths, account.TRUTH_VALUES, attempt)
    return tree


def parse_yaml(text: str, attempt: Attempt) -> Tree:
    """Every scalar is text, so that `no` and `null` stay words."""
    import yaml

    name = attempt.name
    attempt.require_few(text.count("\n"))
    made = count()

    def placed(node: Any) -> Any:
        if next(made) > min(MOST_GROWTH * len(text), len(text) + 200_000):
            raise InputError(f"The aliases in {name} multiply without end. Write the lists out.")
        if isinstance(node, yaml.ScalarNode):
            return text_at("" if node.value == "~" else node.value, node.start_mark.line + 1)
        if isinstance(node, yaml.SequenceNode):
            return list(map(placed, node.value))
        return _merged([(placed(key), placed(value)) for key, value in node.value], name)

    try:
        documents = list(map(placed, yaml.compose_all(text, yaml.BaseLoader)))
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        if isinstance(error, InputError):
            raise
        line = f" at line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else ""
        cause = f"{name} is not valid YAML{line}. Correct it."
        raise DoubtError(cause, {"shape": "lines"}) from error
    documents = [document for document in documents if any(texts_in(document))]
    if len(documents) > 1 and not all(isinstance(document, Map) for document in documents):
        if all(type(document) is list for document in documents):
            return [item for document in documents for item in document]
        return Map((Text("", 1), document) for document in documents)
    tree: Tree = documents[0] if len(documents) == 1 else documents
    return tree


def _merged(pairs: list[tuple[Any, Any]], name: str) -> Map:
    """The key `<<` brings in the keys of other maps, except those that are given already."""
    if not all(isinstance(key, Text) for key, _ in pairs):
        raise InputError(f"{name} has a list or a map as a key. Make each key a text.")
    merged = Map((key, value) for key, value in pairs if key.text != "<<")
    for value in (value for key, value in pairs if key.text == "<<"):
        for other in value if type(value) is list else [value]:
            if isinstance(other, Map):
                given = {key.text for key, _ in merged}
                merged += [pair for pair in other if pair[0].text not in given]
    return merged


def read_tree(tree: Tree, kind: str, attempt: Attempt) -> Entries:
    """`kind` is JSON, YAML or the like, for the summary."""
    if isinstance(tree, Text):
        raise DoubtError(f"{attempt.name} holds no array or map of words.", {"shape": "lines"})
    if isinstance(tree, Map):
        return _read_map(tree, kind, attempt)
    items: list[Any] = [item for item in tree if not isinstance(item, Text) or item.text]
    kinds = set(map(type, items))
    if kinds == {Map}:
        if _share_their_keys(items):
            return _read_records(items, kind, attempt)
        return _read_map(Map(pair for item in items for pair in item), kind, attempt)
    if kinds == {list}:
        return _read_rows(map(enumerate, items), None, f"{kind} records", attempt)
    if Map in kinds:
        line = next(texts_in([item for item in items if isinstance(item, Map)]), Text("", 1)).line
        raise InputError(
            f"{attempt.name} mixes plain entries with records, at line {line}. Make them all of "
            "one kind. An entry with a colon in it needs quotes."
        )
    if attempt.options.header or attempt.options.chooses_other_columns:
        return _read_rows([[(0, text)] for text in texts_in(items)], None, f"{kind} array", attempt)
    return _every_text(items, f"{kind} array")


def _read_map(pairs: Map, kind: str, attempt: Attempt) -> Entries:
    values = [value for _, value in pairs]
    if all(key.text.isdecimal() for key, _ in pairs) and not any(map(_has_list, values)):
        leave_out([key for key, _ in pairs], account.FIELD_NAMES, attempt)
        return read_tree(values, kind, attempt)
    if all(isinstance(value, Text) for value in values):
        return _read_pairs(pairs, kind, attempt)
    if _is_by_columns(pairs):
        rows = map(enumerate, zip(*values, strict=True))
        return _read_rows(rows, [key for key, _ in pairs], f"{kind} records", attempt)
    are_maps = len(values) > 1 and all(isinstance(value, Map) for value in values)
    if are_maps and _share_their_keys(values) and any(type(one) is Text for _, one in values[0]):
        records = [Map([(Text("item", 0), key), *value]) for key, value in pairs]
        return _read_records(records, kind, attempt)
    return _read_named_lists(pairs, kind, attempt)


def _read_named_lists(pairs: Map, kind: str, attempt: Attempt) -> Entries:
    """Each list is a category. What stands beside the lists, such as settings, is left out."""
    lists = [(key, value) for key, value in pairs if not isinstance(value, Text)]
    if chosen := [pair for pair in lists if pair[0].text == attempt.options.word_column]:
        attempt = attempt.overriding(word_column=None)
        lists = chosen
    lists = [pair for pair in lists if not _is_about_the_list(pair[0].text)] or lists
    lists = [pair for pair in lists if _has_list(pair[1]) or _is_wrapper(pair[0].text)] or lists
    taken = {id(value) for _, value in lists}
    leave_out([list(pair) for pair in pairs if id(pair[1]) not in taken], BESIDE, attempt)
    parts = []
    for key, value in lists:
        inner = replace(attempt, name=f"{key.text[:40]!r} in {attempt.name}"[-200:])
        is_array = names.names_categories(key.text) and type(value) is list
        are_records = is_array and all(isinstance(one, Map) and len(one) > 1 for one in value)
        if are_records and (fields := _list_fields(value)):
            parts.append((key.text, _read_groups(value, fields, kind, inner)))
        else:
            parts.append((key.text, read_tree(value, kind, inner)))
    if len(lists) == 1 and (chosen or not lists[0][0].text or _is_wrapper(lists[0][0].text)):
        leave_out(lists[0][0], account.FIELD_NAMES, attempt)
        return parts[0][1]
    return Entries.joined("named lists", parts)


def _read_pairs(pairs: Map, kind: str, attempt: Attempt) -> Entries:
    """The keys are the words, and any numbers are their weights."""
    options = attempt.options
    are_lists = account.mostly(lambda pair: names.listed_words(pair[1].text)[2:], pairs)
    if options.word_column is None and are_lists:
        cause = f"The values in {attempt.name} are lists of words."
        raise DoubtError(cause, {"word_column": 2}, {"word_column": 1})
    if options.weight_column is None and any(names.is_number(value.text) for _, value in pairs):
        attempt = attempt.overriding(weight_column=2)
    header = [Text("word", 0), Text("value", 0)]
    entries = _read_rows(map(enumerate, pairs), header, f"{kind} map", attempt)
    return replace(entries, shape=f"{kind} map")


def _read_records(records: list[Map], kind: str, attempt: Attempt) -> Entries:
    """Records are the rows of a table, unless each is a named group with its words in lists."""
    keys = {key.text: key for record in reversed(records) for key, _ in record}
    header = [keys[name] for name in dict.fromkeys(key.text for one in records for key, _ in one)]
    lists = _list_fields(records)
    plain = [key.text for key in header if key.text not in lists]
    choice = attempt.options.word_column
    wrappers = [name for name in lists if name == choice or (choice is None and _is_wrapper(name))]
    if wrappers:
        return _read_groups(records, wrappers, kind, attempt)
    if lists and choice is None and not any(map(names.names_words, plain)):
        if not plain or any(map(names.names_categories, plain[:1])):
            return _read_groups(records, lists, kind, attempt)
        cause = f"In {attempt.name}, the words could be in {lists[0][:40]!r} or {plain[0][:40]!r}."
        raise DoubtError(cause, *({"word_column": name} for name in (*lists[:3], *plain[:2])))
    columns = {key.text: column for column, key in enumerate(header)}
    rows = (_row_of(record, columns, attempt) for record in records)
    return _read_rows(rows, header, f"{kind} records", attempt)


def _row_of(record: Map, columns: dict[str, int], attempt: Attempt) -> list[tuple[int, Tree]]:
    """A record's values with their columns. Of a field that is given twice, the last holds."""
    row: dict[int, Tree] = {}
    for key, value in record:
        column = columns[key.text]
        if column in row:
            leave_out(row[column], "in a field that is given again", attempt)
        row[column] = value
    return sorted(row.items())


def _read_groups(records: list[Map], fields: list[str], kind: str, attempt: Attempt) -> Entries:
    """From `[{"name": "trees", "words": [...]}, ...]`. Lists of plain words in there are joined."""
    chosen = attempt.options.category_column
    attempt = attempt.overriding(category_column=None)
    if attempt.options.word_column in fields:
        attempt = attempt.overriding(word_column=None)
    parts = []
    for number, record in enumerate(records, 1):
        label = _label(record, chosen)
        is_numbered = chosen is None and any(isinstance(value, Text) for _, value in record)
        for key, value in record:
            if key.text not in fields:
                leave_out(key if value is label else [key, value], account.FIELD_NAMES, attempt)
                continue
            leave_out(key, account.FIELD_NAMES, attempt)
            is_plain = all(is_word(one.text) for one in texts_in(value)) and not _has_map(value)
            part = _every_text(value, kind) if is_plain else read_tree(value, kind, attempt)
            parts.append((label.text if label else str(number) if is_numbered else "", part))
    return Entries.joined("named lists", parts)


def _label(record: Map, chosen: str | int | None) -> Text | None:
    """A group's name: in the field that is chosen, in one that is named so, or its only text."""
    texts = {names.folded(key.text): value for key, value in record if isinstance(value, Text)}
    if chosen not in (None, "none") and names.folded(str(chosen)) not in texts:
        raise InputError(f"A group of words has no field {chosen}.")
    usual = [key for key in texts if _names_a_group(key) or len(texts) == 1]
    return texts.get(names.folded(str(chosen or next(iter(usual), ""))))


def _read_rows(rows: Rows, header: list[Text] | None, kind: str, attempt: Attempt) -> Entries:
    cells = []
    for number, row in enumerate(rows, 1):
        for column, value in row:
            if isinstance(value, Text):
                cells.append((*value, number, column))
            else:
                leave_out(value, BESIDE, attempt)
    leave_out(header or [], account.FIELD_NAMES, attempt)
    named = None if header is None else {column: key.text for column, key in enumerate(header)}
    untitled = attempt.overriding(skip_lines=0)
    return read_grid(Grid(Cells.of_places(cells), kind, header=named, is_records=True), untitled)


def _every_text(tree: Tree, shape: str) -> Entries:
    texts = list(texts_in(tree))
    return Entries(shape, [one.text for one in texts], np.array([one.line for one in texts], int))


def leave_out(tree: Tree, reason: str, attempt: Attempt) -> None:
    """A text with no line is a name that this module has supplied."""
    found = _every_text([text for text in texts_in(tree) if text.line], "")
    attempt.leave_out(reason, found.texts, found.lines)


def _share_their_keys(maps: list[Map]) -> bool:
    """Whether the maps are records: most of them have the same first key, or the same few keys."""
    some = account.spread(maps)
    uses = Counter(name for one in some for name in {key.text for key, _ in one})
    common = [name for name, count in uses.items() if 2 * count > len(some)]
    if len(maps) == 1:
        return any(
            names.is_usual_name(key.text)
            and not (isinstance(value, Text) and names.is_number(value.text))
            for key, value in maps[0]
        )
    return any(map(names.is_usual_name, common)) or 2 * len(common) > len(uses)


def _list_fields(records: list[Map]) -> list[str]:
    """The fields of the records that hold lists, other than remarks such as hints."""
    found = dict.fromkeys(
        key.text
        for record in account.spread(records)
        for key, value in record
        if (_has_list(value) or (isinstance(value, Map) and _is_wrapper(key.text)))
        and any(names.has_letter(one.text) for one in texts_in(value))
    )
    return [one for one in found if not _is_about_the_list(one) and not names.names_remarks(one)]


def _is_by_columns(pairs: Map) -> bool:
    """As in `{"word": ["oak", "elm"], "count": [3, 1]}`."""
    if any(type(value) is not list or len(value) != len(pairs[0][1]) for _, value in pairs):
        return False
    counts = [value for key, value in pairs if names.names_weights(key.text)]
    has_counts = bool(counts) and all(names.is_number(one.text) for one in texts_in(counts))
    return has_counts and any(names.names_words(key.text) for key, _ in pairs)


def _is_wrapper(name: str) -> bool:
    return names.names_words(name) or name in ("weights", "data", "items", "categories")


def _names_a_group(name: str) -> bool:
    return name.lower() in ("item", "name", "title", "label") or names.names_categories(name)


def _has_list(tree: Tree) -> bool:
    return type(tree) is list or (isinstance(tree, Map) and any(_has_list(one) for _, one in tree))


def _has_map(tree: Any) -> bool:
    return isinstance(tree, Map) or (type(tree) is list and any(map(_has_map, tree)))
