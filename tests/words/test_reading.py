import gzip
import io
import json
import sys

import openpyxl
import pytest

import equilibrium as eq
from equilibrium.support import files as reading
from equilibrium.words.reader import account
from tests.paths import INPUTS

CASES = json.loads((INPUTS / "cases.json").read_text("utf-8"))["files"]
COUNTS = {"café": 1200, "naïve": 30, "word": 5, "null": 1}


def shares(weights):
    return pytest.approx({word: weight / sum(weights.values()) for word, weight in weights.items()})


@pytest.fixture
def read(tmp_path):
    def load(contents, name="list.txt", **choices):
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        words = eq.load_words(name, **choices)
        return dict(zip(words.words, words.probabilities, strict=True))

    return load


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join([case["file"], *case["args"]]))
def test_each_sample_file(cli, case):
    result = cli("words --list --json --words", INPUTS / case["file"], *case["args"])
    if result.status and "or_error_names" in case:
        assert result.status == 2
        [message] = [line for line in result.err.splitlines() if line.startswith("Error: ")]
        assert case["or_error_names"] in message
    elif "count" in case:
        assert result.json["count"] == len(result.json["weights"]) == case["count"]
        assert "lengths" not in case or list(map(int, result.json["lengths"])) == case["lengths"]
    elif "weights" in case:
        assert result.json["weights"] == shares(case["weights"])
    else:
        assert (result.status, result.out) == (2, "")
        assert case["error_names"] in result.err


@pytest.mark.parametrize("mark", [",", ";", "\t", "|", " ", ", ", ": "])
@pytest.mark.parametrize("title", ["", "My list, 2024\n\n", "# counts\n"])
@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize("ids", [False, True])
def test_a_table_reads_the_same_in_every_layout(read, mark, title, header, ids):
    rows = [("Rank", "Word", "Count")] if header else []
    rows += [(str(n), word.title(), str(COUNTS[word])) for n, word in enumerate(COUNTS, 1)]
    text = title + "".join(mark.join(row[not ids :]) + "\n" for row in rows)
    assert read(text, keep_phrases=True) == shares(COUNTS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_encodings_line_endings_and_gzip_change_nothing(read, encoding, ending, pack):
    table = "".join(f"{word},{count}{ending}" for word, count in COUNTS.items())
    for text in (table, json.dumps(COUNTS, ensure_ascii=False)):
        assert read(pack(text.encode(encoding))) == shares(COUNTS)


@pytest.mark.parametrize(
    "value",
    [
        list(COUNTS.items()),
        {"title": "mine", "words": COUNTS},
        [{"id": n, "term": word, "freq": COUNTS[word]} for n, word in enumerate(COUNTS)],
        {word: {"count": count} for word, count in COUNTS.items()},
    ],
)
def test_json_shapes(read, value):
    assert read(json.dumps(value)) == shares(COUNTS)


def test_a_workbook_with_a_title(tmp_path, read):
    book = openpyxl.Workbook()
    stream = io.BytesIO()
    for row in [["Spelling list"], [], ["Word", "Count"], *COUNTS.items()]:
        book.active.append(row)
    book.save(stream)
    assert read(stream.getvalue(), "list.xlsx") == shares(COUNTS)


def test_a_last_row_is_a_total_only_if_it_adds_up(read):
    assert read("oak,3\nelm,1\nTotal,4\n") == shares({"oak": 3, "elm": 1})
    assert read("oak,3\nelm,1\nTotal,1\n") == shares({"oak": 3, "elm": 1, "total": 1})


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"oak\nelm\n")))
    assert eq.load_words("-").words == ("oak", "elm")


def test_only_cr_and_lf_end_a_line(read):
    assert list(read("oak\nel\u2028m\nas\x85h\nfi\x0cr\nyew\n")) == ["oak", "yew"]


@pytest.mark.parametrize(
    ("contents", "remedy", "choices", "weights"),
    [
        ("oak;1,200\nelm;500\n", "decimal=", {"decimal": "."}, {"oak": 12, "elm": 5}),
        ("oak,chêne\nelm,orme\n", "word_column", {"word_column": 1}, {"oak": 1, "elm": 1}),
        ("oak,3\nelm,\noak,1\n", "Line 2", {"weight_column": "none"}, {"oak": 1, "elm": 1}),
        ("thé\neau\n".encode("cp1252"), "cp1252", {"encoding": "cp1252"}, {"thé": 1, "eau": 1}),
    ],
)  # fmt: skip
def test_an_ambiguous_file_is_refused_until_an_option_decides(
    read, contents, remedy, choices, weights
):
    with pytest.raises(eq.InputError, match=remedy):
        read(contents)
    assert read(contents, **choices) == shares(weights)


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("[" * 100_000, "nested too deeply"),
        ('["oak", "elm"', "not valid JSON"),
        (gzip.compress(b"oak\nelm\n", mtime=0)[:-6], "damaged gzip"),
        (b"PK\x03\x04 and no more", "not a readable .xlsx"),
        ("oak,1\nelm,1e999\n", "Line 2"),
        ("oak,0\nelm,0\n", "all 0"),
        ("word,count\n", "has no words"),
        (b"PK\x03\x04 word/document.xml", r"a Word \(.docx\) document"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"an old Excel \(.xls\) workbook"),
        (b"\x89PNG\r\n", "is not UTF-8 text"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_damaged_file_is_refused(read, contents, cause):
    with pytest.raises(eq.InputError, match=cause):
        read(contents)


def test_the_limits_on_size_hold_for_packed_files_too(read, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 1000)
    for contents in (b"oak\n" * 300, gzip.compress(b"oak\n" * 300)):
        with pytest.raises(eq.InputError, match="the limit"):
            read(contents)


def test_too_many_entries_are_refused(read):
    with pytest.raises(eq.InputError, match="10,000,000 entries"):
        read(b"a\n" * (account.MAX_ENTRIES + 2))


def test_filters_count_what_they_drop(tmp_path):
    rows = [
        "Paris,9",
        "oak,8",
        "OAK,1",
        "elm,7",
        "ice cream,6",
        "it's,5",
        "ash,4",
        "yew,3",
        "fir,1",
    ]
    (tmp_path / "list.csv").write_text("\n".join([*rows, "a" * 65 + ",9"]))
    (tmp_path / "not.txt").write_text("ELM\n")
    words = eq.load_words("list.csv", drop_capitalized=True, exclude="not.txt", min_weight=2, top=2)
    assert words.words == ("oak", "ash")
    assert {reason: lost.count for reason, lost in words.dropped.items()} == {
        "capitalized": 2, "with non-letters": 1, "phrases": 1, "too long": 1, "excluded": 1,
        "below --min-weight": 1, "beyond --top": 1,
    }  # fmt: skip


def test_the_bundled_lists_are_plain_words_less_the_obscene(english):
    british = eq.load_words("british")
    assert 38_000 < len(english) < 40_000
    assert all(word.isascii() and word.isalpha() for word in english.words + british.words)
    assert {"color", "colour", "bastard"} & set(english.words) == {"color"}
    assert {"color", "colour", "bastard"} & set(british.words) == {"colour"}


def test_every_cell_that_gives_nothing_is_listed_with_its_line(cli, tmp_path):
    rows = ["Trees", "", "No,Word,Count", "1,oak,3", "2,it's,2", "3,OAK,1", "# felled"]
    (tmp_path / "list.csv").write_text("\n".join(rows))
    cells = cli("words --list --json --words list.csv").json["left_out"]
    assert [(one["line"], one["text"], one["reason"]) for one in cells] == [
        (1, "Trees", "titles or headers"),
        *[(3, name, "titles or headers") for name in ("No", "Word", "Count")],
        (4, "1", "in other columns"),
        (5, "it's", "with non-letters"),
        (5, "2", "in other columns"),
        (6, "3", "in other columns"),
        (7, "# felled", "comments"),
    ]


def test_the_texts_of_a_tree_know_their_lines(tmp_path):
    text = '{"n": [1, true],\n"by": "a, \\"b\\"",\n"x": [\n"oak", "it\'s"]}'
    (tmp_path / "list.json").write_text(text)
    lines = {cell.text: cell.line for cell in eq.load_words("list.json").left_out}
    assert lines == {"1": 1, "true": 1, "by": 2, 'a, "b"': 2, "it's": 4}
