"""A list that is written in any shape is read back exactly, or else refused with a remedy."""

import random
import re
import unicodedata
from collections import Counter

import pytest

import equilibrium as eq
from equilibrium.words.loading import load_bytes
from equilibrium.words.options import SHAPES
from tests.sweeps import seeds
from tests.words import writers
from tests.words.samples import SAMPLES

LISTS = 150  # for each writer


def pieces(texts):
    """A title may have been cut into cells, so texts are compared piece by piece."""
    return Counter(re.findall(r"[^\s,]+", " ".join(texts)))


def check(words, items, file):
    plain = [unicodedata.normalize("NFC", item.text.lower()) for item in items]
    assert [tuple(entry[:3]) for entry in words.entries if entry.word] == [
        (item.text, item.category, word) for item, word in zip(items, plain, strict=True)
    ]
    weights = None if words.weights is None else words.weights.tolist()
    assert weights == ([item.weight for item in items] if items[0].weight else None)
    assert pieces(cell.text for cell in words.left_out) == pieces(file.extras)


def read_back(writer, seed):
    """Whether the list was read without a question."""
    draw = random.Random(seed)
    items = writers.random_list(draw)
    file = writers.written(writer, items, draw)
    options = {"keep_marks": draw.random() < 0.5}
    try:
        check(load_bytes(file.data, file.name, **options), items, file)
    except eq.ReadingError as refusal:
        readings = refusal.readings
    else:
        return True
    for reading in readings:
        words = load_bytes(file.data, file.name, **options | reading.options)
        assert (len(words), words.words[:4]) == (reading.words, reading.first)
    assert len(items) in [reading.words for reading in readings]
    return False


@pytest.mark.parametrize("writer", writers.WRITERS)
def test_a_list_is_read_back_with_every_cell_accounted_for(writer):
    read = [read_back(writer, seed) for seed in seeds(LISTS)]
    assert sum(read) > 0.8 * len(read)


NOISE = [*",;\t\n\"'[]{}:# 1\\|=²", "- ", "*a", "&a ", "<<: ", "\\ud800", "1e999", "word", "[]"]
OPTIONS = [
    {}, {"keep_marks": True}, {"header": True}, {"skip_lines": 10**30}, {"word_column": 2},
    {"separator": "\\"}, {"encoding": "a\0"}, *({"shape": one} for one in SHAPES),
]  # fmt: skip


def test_a_damaged_file_gives_words_or_a_short_refusal():
    draw = random.Random(0)
    outcomes = Counter()
    for name, text, *_ in SAMPLES * 5:
        start = draw.randint(0, len(text))
        damaged = text[:start] + draw.choice(NOISE) + text[start + draw.randint(0, 5) :]
        try:
            outcome = load_bytes(damaged.encode(), name, **draw.choice(OPTIONS)).summary
        except eq.InputError as error:
            outcome = str(error)
        assert len(outcome.encode()) < 1000
        outcomes[outcome.startswith("Read ")] += 1
    assert min(outcomes[True], outcomes[False]) > len(SAMPLES)
