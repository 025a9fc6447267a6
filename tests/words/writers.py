"""Random word lists, written in every shape with ordinary noise. None of this uses the reader."""

import csv
import gzip
import io
import json
import unicodedata
from typing import NamedTuple

import openpyxl
import yaml

PLAIN = [
    "oak", "elm", "birch", "maple", "cedar", "otter", "badger", "stoat", "wren", "lark", "plum",
    "mango", "cherry", "café", "naïve", "école", "żaba", "kůň", "forest", "garden", "market",
    "window", "candle", "dragon", "engine", "island", "meadow", "valley",
]  # fmt: skip
# These are usual names of columns, or values in some format. In the first row they are ambiguous.
AWKWARD = [
    "word", "answer", "name", "title", "level", "list", "count", "total", "null", "true", "no",
    "nan", "infinity",
]  # fmt: skip
LABELS = ["Nature", "Things", "Café life"]
CLUES = ["a thing to guess", "it is hard, they say", "one of many", "look it up in a book"]
TITLES = ["My spelling list", "Words for week 3", "Garden Club Word List (2021), part 2"]


class Item(NamedTuple):
    text: str
    weight: int | None
    category: str | None


class Written(NamedTuple):
    name: str
    data: bytes
    extras: list[str]  # the texts in the file that are no entry, weight or category


def random_list(draw):
    """Distinct words in one letter case and Unicode form, perhaps with weights and categories."""
    words = draw.sample(PLAIN, draw.randint(6, 14))
    for word in draw.sample(AWKWARD, draw.randint(0, 3)):
        words.insert(draw.randint(2, len(words) - 1), word)
    case = draw.choice([str.lower, str.title, str.upper])
    form = draw.choice(["NFC", "NFD"])
    is_weighted = draw.random() < 0.5
    labels = LABELS[: draw.choice([0, 0, 2, 3])]
    return [
        Item(
            unicodedata.normalize(form, case(word)),
            draw.randint(1, 1500) if is_weighted else None,
            labels[place * len(labels) // len(words)] if labels else None,
        )
        for place, word in enumerate(words)
    ]


def grouped(items):
    groups = {}
    for item in items:
        groups.setdefault(item.category, []).append(item)
    return groups


def table(items, draw):
    """The rows of a table, and its extra texts."""
    columns = {draw.choice(["Word", "word", "TERM"]): [item.text for item in items]}
    extras = []
    if items[0].weight:
        columns[draw.choice(["Count", "frequency"])] = [str(item.weight) for item in items]
    if items[0].category:
        labels = [item.category for item in items]
        if draw.random() < 0.3:  # as merged cells are saved
            labels = [one if one not in labels[:place] else "" for place, one in enumerate(labels)]
            columns = {"Category": labels} | columns
        else:
            columns["Category"] = labels
    if draw.random() < 0.3:
        columns["Hint"] = [f"{draw.choice(CLUES)} {'very ' * n}well" for n in range(len(items))]
        extras += columns["Hint"]
    if draw.random() < 0.3:
        columns = {"No.": [str(n + 1) for n in range(len(items))]} | columns
        extras += columns["No."]
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    if draw.random() < 0.6:
        rows.insert(0, list(columns))
        extras += columns
    return rows, extras


def with_noise(lines, extras, draw, empty=""):
    """The text of the lines, with empty rows, a comment and a title here and there."""
    lines = list(lines)
    for _ in range(draw.choice([0, 0, 1, 3])):
        lines.insert(draw.randint(0, len(lines)), empty)
    if draw.random() < 0.2:
        lines.insert(0, "# made in class")
        extras.append(lines[0])
    elif draw.random() < 0.3:
        extras.append(draw.choice(TITLES))
        lines[:0] = [extras[-1], *draw.choice([[empty], [empty], []])]
    return "\n".join(lines) + "\n"


def as_delimited(items, draw):
    rows, extras = table(items, draw)
    mark = draw.choice(",;\t|")
    padding = draw.choice([[], [], ["", ""]])
    stream = io.StringIO()
    quoting = draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(stream, delimiter=mark, quoting=quoting).writerows(row + padding for row in rows)
    empty = draw.choice(["", mark * (len(rows[0]) - 1)])
    return "list.csv", with_noise(stream.getvalue().splitlines(), extras, draw, empty), extras


def as_lines(items, draw):
    heading = draw.choice(["## {}", "[{}]", "{}:", "== {} =="])
    bullet = draw.choice(["", "", "- ", "  * ", "{}. "])
    gap = draw.choice([" ", "\t", ", ", ": ", " = ", "    "])
    lines = []
    extras = []
    for label, group in grouped(items).items():
        lines += [heading.format(label)] if label else []
        for number, item in enumerate(group, 1):
            weight = f"{gap}{item.weight}" if item.weight else ""
            lines.append(bullet.format(number) + item.text + weight + draw.choice(["", "", " "]))
    return "list.txt", with_noise(lines, extras, draw), extras


def as_running_text(items, draw):
    if items[0].weight or items[0].category:
        return as_lines(items, draw)
    gap = draw.choice([" ", ", ", ";", "\t"])
    width = draw.choice([3, 5, 100])
    if gap == " " and width < len(items) <= 2 * width:  # two such rows could be two phrases
        width = len(items)
    texts = [item.text for item in items]
    extras = []
    lines = [gap.join(texts[start : start + width]) for start in range(0, len(texts), width)]
    return "list.txt", with_noise(lines, extras, draw), extras


def tree(items, draw):
    def listed(some):
        if not some[0].weight:
            return [item.text for item in some]
        pairs = [[item.text, item.weight] for item in some]
        return dict(pairs) if is_map else pairs

    is_map = draw.random() < 0.5
    if draw.random() < 0.3:
        fields = ("word", "count", "category")
        records = [{k: v for k, v in zip(fields, item, strict=True) if v} for item in items]
        return records, list(records[0])
    if not items[0].category:
        return listed(items), []
    return {label: listed(group) for label, group in grouped(items).items()}, []


def as_json(items, draw):
    value, extras = tree(items, draw)
    if draw.random() < 0.3:
        value = {"version": "two", "data": value}
        extras = [*extras, "version", "two", "data"]
    text = json.dumps(value, indent=draw.choice([None, 1]), ensure_ascii=draw.random() < 0.5)
    return draw.choice(["list.json", "list.txt"]), text, extras


def as_yaml(items, draw):
    value, extras = tree(items, draw)
    flow = draw.choice([False, None])
    return "list.yaml", yaml.dump(value, sort_keys=False, default_flow_style=flow), extras


def as_code(items, draw):
    value, extras = tree(items, draw)
    text = json.dumps(value, indent=draw.choice([None, 1]), ensure_ascii=False)
    name, form = draw.choice(
        [("list.js", "// 'all'\nexport default {};\n"), ("list.py", "# 'all'\nrandom.choice({})\n")]
    )
    return name, form.format(text), extras


def as_workbook(items, draw):
    rows, extras = table(items, draw)
    for _ in range(draw.choice([0, 0, 1, 3])):
        rows.insert(draw.randint(0, len(rows)), [])
    if draw.random() < 0.3:
        extras.append(draw.choice(TITLES))
        rows[:0] = [[extras[-1]], []]
    book = openpyxl.Workbook()
    stream = io.BytesIO()
    for row in rows:
        book.active.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(stream)
    return "list.xlsx", stream.getvalue(), extras


WRITERS = [as_delimited, as_lines, as_running_text, as_json, as_yaml, as_code, as_workbook]


def written(writer, items, draw):
    name, contents, extras = writer(items, draw)
    if isinstance(contents, str):
        ending = draw.choice(["\n", "\r\n"])
        contents = contents.replace("\n", ending).encode(
            draw.choice(["utf-8", "utf-8-sig", "utf-16"])
        )
    return Written(name, gzip.compress(contents) if draw.random() < 0.1 else contents, extras)
