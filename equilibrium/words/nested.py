"""JSON and YAML: an array of words, pairs or records; a map; or named lists of those."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from equilibrium.support.errors import InputError
from equilibrium.words.columns import CATEGORY_NAMES, WORD_NAMES
from equilibrium.words.entries import SAMPLE, Entries, spread
from equilibrium.words.numbers import NUMERIC, parse_weights
from equilibrium.words.options import ReadOptions, require_few_entries
from equilibrium.words.refusal import DoubtError
from equilibrium.words.tables import read_table

_WRAPPERS = ("weights", "data", "items", "categories")
_ABOUT = re.compile(r"(?i)meta(data)?|sources?|authors?|tags|credits|alphabet|letters|hints|clues")


class _Pairs(list[tuple[str, Any]]):
    """An object that keeps repeated keys."""


def is_json(text: str, name: str) -> bool:
    named = re.search(r"(?i)\.jsonl?(\.gz)?$", name)
    return bool(re.match(r'\s*[\[{]\s*["\[\]{}]', text) or (named and text.strip()))


def read_json(text: str, name: str, options: ReadOptions) -> Entries:
    containers = max(text.count("{"), text.count("["))
    require_few_entries(containers if containers > 100 else text.count(","), name)
    decoder = json.JSONDecoder(object_pairs_hook=_Pairs, parse_int=str)
    try:
        lines = text.strip().split("\n", 2)
        if len(lines) > 1 and all(re.fullmatch(r"\{.*\}", line.strip()) for line in lines[:2]):
            return _read(
                [decoder.decode(one) for one in text.split("\n") if one.strip()], name, options
            )
        return _read(decoder.decode(text), name, options)
    except RecursionError as error:
        raise InputError(f"{name} is nested too deeply. Give a flat JSON array or map.") from error
    except json.JSONDecodeError as error:
        cause = f"{name} is not valid JSON: {error.msg} at line {error.lineno}. Correct it."
        raise DoubtError(cause, {"shape": "code"}, {"shape": "lines"}) from error


def read_yaml(text: str, name: str, options: ReadOptions) -> Entries:
    """Every scalar is text, so that `no` and `null` stay words."""
    import yaml

    seen: set[int] = set()

    def plain(node: Any) -> Any:
        if isinstance(node, yaml.ScalarNode) or node is None:
            return node and node.value
        if id(node) in seen:  # an alias adds no words, and could add billions of entries
            return []
        seen.add(id(node))
        if isinstance(node, yaml.MappingNode):
            return _Pairs((str(plain(key)), plain(value)) for key, value in node.value)
        return list(map(plain, node.value))

    require_few_entries(text.count("\n"), name)
    try:
        entries = _read(plain(yaml.compose(text, yaml.BaseLoader)), name, options)
    except (yaml.YAMLError, RecursionError) as error:
        line = f" at line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else ""
        raise DoubtError(
            f"{name} is not valid YAML{line}. Correct it.", {"shape": "lines"}
        ) from error
    entries.shape = entries.shape.replace("JSON", "YAML")
    return entries


def _read(value: Any, name: str, options: ReadOptions) -> Entries:
    if not isinstance(value, list):
        raise DoubtError(f"{name} holds no array or map of words.", {"shape": "lines"})
    lists = _named_lists(value)
    if options.word_column in lists:
        return _read(lists[str(options.word_column)], name, replace(options, word_column=None))
    if len(lists) == 1 and _is_wrapper(*lists):
        return _read(next(iter(lists.values())), name, options)
    if lists:
        parts = {key: _read(inner, name, options) for key, inner in lists.items()}
        return Entries.joined(parts, "named lists")
    if isinstance(value, _Pairs):
        return _read_map(value, name, options)
    if not any(isinstance(item, list) for item in value):
        texts = [item.strip() if isinstance(item, str) else json.dumps(item) for item in value]
        return Entries(texts, None, "JSON array")
    if not all(isinstance(item, list) for item in value):
        raise InputError(f"{name} mixes plain entries with records. Make them all of one kind.")
    return _read_records(value, name, options)


def _is_wrapper(key: str) -> bool:
    return bool(WORD_NAMES.fullmatch(key)) or key in _WRAPPERS


def _named_lists(value: list[Any]) -> dict[str, Any]:
    """From `{"trees": [...]}` or `[{"name": "trees", "words": [...]}]`; else nothing."""
    if not isinstance(value, _Pairs):
        lists: dict[str, Any] = {}
        for number, record in enumerate(value, 1):
            fields = dict(record) if isinstance(record, _Pairs) else {}
            inner = [key for key in fields if isinstance(fields[key], list)]
            inner = inner if len(fields) == 1 else list(filter(_is_wrapper, inner))
            if not inner:
                return {}
            labels = (
                fields[key]
                for key in fields
                if key in ("name", "title") or CATEGORY_NAMES.fullmatch(key)
            )
            label = _cell(next(labels, inner[0] if len(fields) == 1 else number))
            lists[f"{label} {number}" if label in lists else label] = fields[inner[0]]
        return lists
    inner_lists = {key: inner for key, inner in value if isinstance(inner, list)}
    if _is_map_of_records(value):
        return {}
    wrappers = [key for key in inner_lists if _is_wrapper(key)]
    others = [key for key in inner_lists if key not in wrappers and not _ABOUT.fullmatch(key)]
    if len(wrappers) == 1 and all(isinstance(inner_lists[key], _Pairs) for key in others):
        return {wrappers[0]: inner_lists[wrappers[0]]}
    return {
        key: inner for key, inner in inner_lists.items() if key in wrappers + others
    } or inner_lists


def _is_map_of_records(pairs: _Pairs) -> bool:
    """`{"oak": {"count": 3}, "elm": {"count": 1}}`: the inner objects share their keys."""
    inner = [one for _, one in spread(pairs)]
    if len(inner) < 2 or not all(isinstance(one, _Pairs) for one in inner):
        return False
    shared = set.intersection(*({key for key, _ in one} for one in inner))
    return any(not isinstance(dict(inner[0])[key], list) for key in shared) and not any(
        _is_wrapper(key) and isinstance(dict(inner[0])[key], list) for key in shared
    )


def _read_map(pairs: _Pairs, name: str, options: ReadOptions) -> Entries:
    if pairs and all(isinstance(value, _Pairs) for _, value in pairs):
        records = [_Pairs([("word", key), *value]) for key, value in pairs]
        return _read_records(records, name, options)
    entries = Entries([key.strip() for key, _ in pairs], None, "JSON map")
    values = [value for _, value in pairs]
    if all(key.isdecimal() for key, _ in pairs):
        entries.texts = list(map(_cell, values))
    elif options.weight_column != "none" and any(
        NUMERIC.match(_cell(value)) or isinstance(value, float) for value in values
    ):
        cells = list(map(_cell, values))
        entries.weights = parse_weights(
            cells, options.decimal or ".", lambda i: f"Entry {i + 1} of {name}"
        )
    return entries


def _read_records(records: list[Any], name: str, options: ReadOptions) -> Entries:
    keyed = all(isinstance(record, _Pairs) for record in records)
    keys = (
        list(
            dict.fromkeys(
                key for record in (*records[:SAMPLE], *spread(records)) for key, _ in record
            )
        )
        if keyed
        else []
    )

    def row(record: Any) -> list[str]:
        return list(map(_cell, map(dict(record).get, keys) if keyed else record))

    def rows() -> Iterator[tuple[int, list[str]]]:
        if keyed:
            yield 0, keys
        for number, record in enumerate(records, 1):
            yield number, row(record)

    told = replace(options, header=keyed or options.header, skip_lines=0)
    sample = (
        [(len(records), row(record)) for record in spread(records)] if len(records) > SAMPLE else []
    )
    try:
        entries = read_table(rows(), name, "JSON records", told, ".", sample)
    except InputError as error:
        error.args = (re.sub("^Line", "Record", str(error)),)
        raise
    entries.skipped = [] if keyed else entries.skipped
    return entries


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else "[]" if isinstance(value, list) else str(value)
