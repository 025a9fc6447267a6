"""Lists as games, teachers and dictionaries really keep them."""

import io
import json
import re
import shlex
import tracemalloc
import zipfile
from pathlib import Path

import openpyxl
import pytest

import equilibrium as eq
from tests.paths import INPUTS

SORTED = {"Animals": ["Otter", "Stoat", "Vole"], "Fruit": ["Plum", "Fig", "Lime"]}
ONE = {"Animals": '"Otter", "Stoat", "Vole"', "Fruit": '"Plum", "Fig", "Lime"'}
ROWS = [(word, category) for category, words in SORTED.items() for word in words]


def under(heading, bullet=""):
    return "".join(
        heading.format(name) + "\n" + "".join(f"{bullet}{word}\n" for word in words)
        for name, words in SORTED.items()
    )


CATEGORIZED = {
    "named.json": '{{"Animals": [{Animals}], "Fruit": [{Fruit}]}}'.format(**ONE),
    "nested.json": json.dumps({"version": 1, "categories": SORTED}),
    "groups.json": '[{{"name": "Animals", "words": [{Animals}]}},\n'
    '{{"name": "Fruit", "words": [{Fruit}]}}]'.format(**ONE),
    "records.json": json.dumps([{"word": w, "hint": f"not a {w}", "category": c} for w, c in ROWS]),
    "block.yaml": under("{}:", "  - "),
    "flow.yml": "Animals: [Otter, Stoat, Vole]\nFruit: [Plum, Fig, Lime]\n",
    "yaml.txt": under("{}:", "  - "),
    "arrays.js": "// 'no', 'word'\nconst Animals = [{Animals}];\nlet Fruit = [\n{Fruit},\n];\n"
    "alert('you', 'win');".format(**ONE),
    "object.ts": "export const all = {{Animals: [{Animals}], 'Fruit': [{Fruit}]}}".format(**ONE),
    "typed.ts": "const Animals: string[] = [{Animals}]\n"
    "const Fruit: string[] = [{Fruit}]".format(**ONE),
    "Words.java": "String[] Animals = {{{Animals}}};\n"
    "List<String> Fruit = Arrays.asList({Fruit});".format(**ONE),
    "split.py": "Animals = 'Otter Stoat Vole'.split()\nFruit = ({Fruit})\n".format(**ONE),
    "headings.md": "# My words\n\n" + under("\n## {}\n", "* "),
    "sections.ini": under("[{}]"),
    "colons.txt": under("{}:"),
    "rules.txt": under("=== {} ==="),
    "column.csv": "Category,Word\n" + "".join(f"{c},{w}\n" for w, c in ROWS),
    "labels.tsv": "".join(f"{c}\t{w}\tone of the {c} in {w}\n" for w, c in ROWS),
}  # fmt: skip


@pytest.mark.parametrize("name", CATEGORIZED)
def test_entries_keep_their_spelling_and_their_category(name):
    Path(name).write_text(CATEGORIZED[name])
    words = eq.load_words(name)
    assert [(one.text, one.category, one.word) for one in words.entries] == [
        (word, category, word.lower()) for word, category in ROWS
    ]
    assert eq.load_words(name, category="fruit").words == ("plum", "fig", "lime")


def test_blocks_that_open_in_capitals_are_categories():
    Path("list.txt").write_text("TREES\noak\nelm\n\nBIRDS\nwren\nlark\n")
    words = eq.load_words("list.txt")
    assert (words.words, words.categories) == (("oak", "elm", "wren", "lark"), ("TREES", "BIRDS"))


def test_each_of_several_files_is_a_category(cli):
    Path("trees.txt").write_text("Oak\nAsh\n")
    Path("dust.txt").write_text("ash\nsoot\nit's\n")
    document = cli("words --list --json --words trees.txt --words dust.txt").json
    assert (document["count"], document["categories"]) == (3, {"trees": 2, "dust": 2})
    assert document["entries"][-1] == {
        "text": "it's", "category": "dust", "word": None, "reason": "with non-letters"
    }  # fmt: skip
    assert "It has trees, dust" in cli("words --words trees.txt --words dust.txt --category x").err


DOUBTFUL = {
    "oak,chêne\nelm,orme\nash,frêne\n": "--word-column 2",
    "Trees: oak, elm, ash\nBirds: wren, lark, kite\n": "--shape words",
    "Marie Curie\nAda Lovelace\nAlan Turing\nPlato\n": "--keep-phrases",
    "oak a tree\nelm another tree\nash what a fire leaves\n": "--word-column 1",
    "oak elm ash\nyew fir box\nbay fig may\nivy gum tea\n": "--shape words",
    "oak;1,200\nelm;500\n": "--decimal ,",
    '["oak", "elm",]': "--shape code",
    **{(INPUTS / name).read_bytes(): "--word-column 1" for name in ("dash.txt", "grid.csv")},
}


@pytest.mark.parametrize("contents", DOUBTFUL, ids=range(len(DOUBTFUL)))
def test_every_remedy_that_a_refusal_names_gives_what_it_says(cli, contents):
    Path("list.txt").write_bytes(contents.encode() if isinstance(contents, str) else contents)
    refusal = cli("words --words list.txt")
    remedies = re.findall(r"(?:add|or) (--.*?) \((\d+) words?: ([^,)]+)", refusal.err)
    assert refusal.status == 2
    assert any(DOUBTFUL[contents] in flags for flags, _, _ in remedies)
    for flags, count, first in remedies:
        read = cli("words --list --json --words list.txt", *shlex.split(flags)).json
        assert (read["count"], first in read["weights"]) == (int(count), True)


def workbook(**sheets):
    book = openpyxl.Workbook()
    stream = io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for number, row in enumerate(rows, 1):
            sheet.append(row)
            if title == "wide":
                sheet.cell(number, 16384).number_format = "0.0"
    book.save(stream)
    Path("book.xlsx").write_bytes(stream.getvalue())
    return "book.xlsx"


def test_the_list_is_found_behind_a_cover_sheet():
    cover = [["Spelling list"], ["Teacher:", "Smith"], ["Learn all of these by next Friday."]]
    file = workbook(cover=cover, empty=[], first=[["oak"], ["elm"]], second=[["wren"], ["lark"]])
    assert eq.load_words(file).words == ("oak", "elm")
    assert eq.load_words(file, sheet="second").words == ("wren", "lark")


def test_a_formatted_cell_far_away_costs_no_memory(english):
    file = workbook(wide=[[word] for word in english.words[:300]])
    tracemalloc.start()
    words = eq.load_words(file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert words.words == english.words[:300]
    assert peak < 10_000_000


def test_cells_and_rows_far_away_are_read_without_those_between():
    book = openpyxl.Workbook()
    book.active.append(["oak"])
    book.active["XFD1"] = "a far note"
    book.active["A2"] = "#N/A"
    book.active["A3"] = "elm"
    book.save("near.xlsx")
    with zipfile.ZipFile("near.xlsx") as near, zipfile.ZipFile("far.xlsx", "w") as far:
        for part in near.namelist():
            far.writestr(part, re.sub(rb' r="(A?)3"', rb' r="\g<1>2000000000"', near.read(part)))
    words = eq.load_words("far.xlsx", keep_marks=True)
    assert words.words == ("oak", "elm")
    assert words.left_out == [
        ("a far note", 1, "in other columns"),
        ("#N/A", 2, "error cells"),
    ]


def test_a_workbooks_first_entry_is_no_title_for_the_empty_row_under_it():
    file = workbook(films=[["Die Hard", "Action"], [], ["Speed", "Action"], ["Heat", "Action"]])
    assert eq.load_words(file, keep_marks=True).words == ("die hard", "speed", "heat")


@pytest.mark.parametrize(
    ("rules", "flags"),
    [
        ("FLAG long\nFORBIDDENWORD Fw\nNEEDAFFIX Nb", ["wFbN", "XxFw", "NbXx"]),
        ("FLAG num\nFORBIDDENWORD 1\nONLYINCOMPOUND 2", ["12,21", "7,1", "2"]),
        ("NEEDAFFIX n\nFORBIDDENWORD !\nSFX s Y 1\nSFX s 0 0 [ui]s", ["ns", "!", "ns"]),
        ("AF 3\nAF s\nAF s!\nAF n\nFORBIDDENWORD !\nPSEUDOROOT n", ["1", "2", "3"]),
    ],
)
def test_hunspell_flags_in_each_notation(rules, flags):
    Path("x.aff").write_text(f"SET UTF-8\n{rules}\n")
    Path("x.dic").write_text("4\nhuis/{}\nhuys/{}\nstads/{}\nhuys\n".format(*flags))
    assert eq.load_words("x.dic").words == ("huis",)


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("a.json", '["oak", "elm"]', {"separator": ";"}),
        ("a.csv", "oak\nelm\n", {"sheet": "Trees"}),
        ("a.dic", "2\noak/S\nelm/S\n", {"weight_column": 2}),
    ],
)
def test_an_option_that_a_format_has_no_use_for_is_refused(name, text, options):
    Path(name).write_text(text)
    with pytest.raises(eq.InputError, match=f"`{next(iter(options))}` does not apply to it"):
        eq.load_words(name, **options)


def test_a_separator_overrules_what_the_content_alone_suggests():
    Path("a.txt").write_text('oak = ["a", "tree"]\nelm = ["another", "one"]\n')
    assert eq.load_words("a.txt", separator="=", word_column=1).words == ("oak", "elm")


def test_truth_values_and_repeated_fields_are_accounted_for():
    Path("a.json").write_text('[{"word": "oak", "rare": true},\n{"word": "ash", "word": "elm"}]')
    words = eq.load_words("a.json")
    assert words.words == ("oak", "elm")
    assert {("true", 1), ("ash", 2)} <= {(cell.text, cell.line) for cell in words.left_out}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Total,90\noak,70\nelm,20", ("oak", "elm")),
        ("oak,70\nelm,20\nTotal,90\nAverage,45", ("oak", "elm")),
        ("oak,70\nelm,20\naverage,31", ("oak", "elm", "average")),
    ],
)
def test_a_row_that_sums_up_the_others_is_no_word(text, words):
    Path("a.csv").write_text(f"word,count\n{text}")
    assert eq.load_words("a.csv").words == words


def test_endless_brackets_are_refused_before_the_lexer_meets_them(monkeypatch):
    monkeypatch.setattr("pygments.lexers.get_lexer_by_name", None)
    Path("a.js").write_text("words = " + "[" * 500_000 + '"oak"' + "]" * 500_000)
    with pytest.raises(eq.InputError, match="nested too deeply"):
        eq.load_words("a.js", shape="code")


@pytest.mark.parametrize("name", ["account", "discount", "encounters"])
def test_a_name_that_only_holds_the_letters_of_count_is_no_weight(name):
    Path("a.csv").write_text(f"word,{name}\noak,71\nelm,20\nash,933")
    assert eq.load_words("a.csv").weights is None


def test_a_workbooks_escaped_line_break_is_a_space():
    from openpyxl import Workbook

    book = Workbook()
    for text in ("polar_x000D_\nbear", "seal_x000D_", "fox"):
        book.active.append([text])
    book.save("a.xlsx")
    assert eq.load_words("a.xlsx", keep_phrases=True).words == ("polar bear", "seal", "fox")


def test_wordfreqs_stand_ins_for_numbers_are_no_words():
    words = eq.load_words("wordfreq:en", keep_marks=True, top=20_000).words
    assert "4th" in words
    assert not {"00th", "0000s"} & set(words)


def test_hunspell_drops_what_it_is_told_to_ignore_and_reads_thai():
    Path("a.dic").write_text("2\nكَتَبَ\nقلم\n", "utf-8")
    Path("a.aff").write_text("SET UTF-8\nIGNORE \u064e\u064f\n", "utf-8")
    assert eq.load_words("a.dic").words == ("كتب", "قلم")
    Path("a.dic").write_text("2\nกา\nขา\n", "tis-620")
    Path("a.aff").write_text("SET TIS620-2533\n")
    assert eq.load_words("a.dic").words == ("กา", "ขา")


def test_an_enormous_line_or_cell_gets_a_short_refusal(cli):
    Path("line.txt").write_text("a1," * 2_000_000)
    Path("log.csv").write_text("word,guesses\n" + "x " * 50_000 + "x,abc\n")
    for line in ("words --words line.txt", "calibrate log.csv"):
        result = cli(line)
        assert (result.status, len(result.err) < 2000) == (2, True)
