"""From JSON and YAML to trees of lists, maps and texts, in which each text knows its line."""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from equilibrium.support.errors import InputError
from equilibrium.words.options import require_few_entries
from equilibrium.words.reader.grid import TRUTH_VALUES, Attempt
from equilibrium.words.refusal import DoubtError

MOST_GROWTH = 100  # aliases may give this many values for each character of a YAML file
_JSON_VALUE = re.compile(r'"(?:[^"\\]|\\.)*+"|[^\s,:\[\]{}]++')
NO_CHARACTER = re.compile("[\0\ud800-\udfff]")


class Text(NamedTuple):
    text: str
    line: int


class Map(list[tuple[Text, Any]]):
    """Keys with their values. A key may be repeated."""


Tree: TypeAlias = Text | Map | list[Any]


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
    name = attempt.name
    require_few_entries(text.count(",") // 4, name)
    decoder = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str)
    documents = []
    end = 0
    try:
        while start := re.compile(r"\S").search(text, end):
            document, end = decoder.raw_decode(text, start.start())
            documents.append(document)
    except json.JSONDecodeError as error:
        cause = f"{name} is not valid JSON: {error.msg} at line {error.lineno}. Correct it."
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
    attempt.leave_out(TRUTH_VALUES, (one.text for one in truths), [one.line for one in truths])
    return tree


def parse_yaml(text: str, name: str) -> Tree:
    """Every scalar is text, so that `no` and `null` stay words."""
    import yaml

    require_few_entries(text.count("\n"), name)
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
        raise DoubtError(
            f"{name} is not valid YAML{line}. Correct it.", {"shape": "lines"}
        ) from error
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
