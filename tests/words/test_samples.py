"""The files in samples.py, and the examples of the rules in docs/word-lists.md."""

import re
import shlex
from pathlib import Path

import pytest

from tests.paths import ROOT
from tests.words.samples import SAMPLES

REMEDY = re.compile(r"(?:add|or) (--[^(]*?) \(([\d,]+) words?: (.*?)(?:, |\)[.;])")


def documented():
    """Each example is a file, with its options and its answer after an arrow."""
    page = (ROOT / "docs" / "word-lists.md").read_text("utf-8")
    for ending, block in re.findall(r"```(\w+)\n([^`]*→[^`]*)```", page):
        flags, answer = re.search(r"→ (?:with (.*?): )?(.*)", block).groups("")
        text = re.sub(r" *→.*", "", block)
        yield f"a.{ending}", text, re.sub("^asks for", "?", answer), flags


def read(cli, name, *flags):
    return cli("words --list --json --words", name, *shlex.split(" ".join(flags)))


def described(document):
    """As samples.py writes an answer, with each weight as a share."""
    entries = (entry for entry in document["entries"] if entry["word"])
    shares = document["weights"] if document["weighted"] else {}
    found = ((one["word"], shares.get(one["word"]), one["category"]) for one in entries)
    return list(dict.fromkeys(found))


def expected(answer):
    items = re.findall(r"(.+?)(?::(\d+))?(?:@([^,]+))?(?:(?<!,), |$)", answer)
    total = sum(int(weight or 0) for _, weight, _ in items)
    return [
        (
            word.replace(",,", ","),
            pytest.approx(int(weight) / total) if weight else None,
            label or None,
        )
        for word, weight, label in items
    ]


@pytest.mark.parametrize("sample", [*SAMPLES, *documented()], ids=lambda one: ascii(one[1][:30]))
def test_each_sample_gives_its_answer(cli, sample):
    name, text, answer, *flags = sample
    Path(name).write_text(text, "utf-8")
    result = read(cli, name, *flags)
    message = " ".join(result.err.split())
    if answer.startswith("!"):
        assert result.status == 2
        assert answer[2:] in message
    elif answer.startswith("?"):
        assert result.status == 2
        remedies = REMEDY.findall(message)
        assert answer[2:] in [typed for typed, _, _ in remedies]
        outcomes = [read(cli, name, *flags, typed).json["weights"] for typed, _, _ in remedies]
        assert [(f"{len(one):,}", next(iter(one))) for one in outcomes] == [r[1:] for r in remedies]
        assert len(set(map(repr, outcomes))) == len(outcomes)
    else:
        assert described(result.json) == expected(answer)
