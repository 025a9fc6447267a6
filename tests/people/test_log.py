"""Logs as people save and type them, and the message for each that cannot be right."""

import math
from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.people.calibration.log import LogFile, games_of, read_rows
from equilibrium.support.files import write_atomically
from equilibrium.words.wordlist import categories_of
from tests.paths import INPUTS

LISTS = '{"Cats": ["Lynx", "Snow leopard", "Puma"], "Brands": ["Puma", "=Café"]}'
CLEAN = "word,guesses,misses_allowed,won\nlynx,eaylnx,6,yes\nsnow leopard,qz,2,no\nlynx,,4,no\n"


@pytest.fixture(autouse=True)
def _lists(_in_empty_folder):
    Path("lists.json").write_text(LISTS)


def read(*logs):
    """Each game's word, letters, and least and most misses."""
    files = [LogFile("log", log if isinstance(log, bytes) else log.encode()) for log in logs]
    words = eq.load_words("lists.json", keep_marks=True)
    games = games_of(read_rows(files, None), categories_of(words), None)
    return [
        (game.word, "".join(game.letters), game.ending.least, game.ending.most) for game in games
    ]


def test_a_clean_log():
    assert read(CLEAN) == [
        ("lynx", "", 4, math.inf),
        ("lynx", "eaylnx", 2, 2),
        ("snow leopard", "qz", 2, math.inf),
    ]


@pytest.mark.parametrize(
    "log",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "sep=;\r\n" + CLEAN.replace(",", ";").replace("\n", "\r\n"),
        "Class 4, spring\n\n" + CLEAN.replace("\n", ",,\n") + ",,,,,\n\n",
        CLEAN.upper().replace("_", " ").replace(",", " , "),
        CLEAN.replace("yes", "TRUE").replace(",no", ",0").replace(",6,", ",6.0,"),
        CLEAN.replace("eaylnx", '"e, a, y, l, n, x"').replace("qz", "Q-Z"),
        CLEAN.replace("eaylnx", "\"['e', 'a', 'y', 'l', 'n', 'x']\""),
        CLEAN.replace("eaylnx", "e a y (Lynx)"),
        CLEAN.replace("eaylnx", "e a y lynx"),
        CLEAN.replace("lynx,,", "word,guesses,misses_allowed,won\nlynx,,"),
        CLEAN.replace("\n", ",a note\n"),
    ],
)
def test_a_log_as_it_is_really_saved_gives_the_same_games(log):
    assert read(log) == read(CLEAN)


@pytest.mark.parametrize(
    ("log", "game"),
    [
        ("word,guesses\nlynx,e lion ж (lynx)", ("lynx", "elynx", 3, 3)),
        ("word,guesses\nsnow leopard,(snow leopard)", ("snow leopard", "snowlepard", 0, 0)),
        ("word,guesses,misses_allowed,won\nlynx,e,6,no", ("lynx", "e", 6, math.inf)),
        ("word,guesses,misses_allowed\nlynx,e,6", ("lynx", "e", 1, math.inf)),
        ("word,misses_allowed,won\n'=café,6,guesser", ("=café", "", 0, 5)),
        ("word,guesses,reveal,free\nlynx,lnx,first,y", ("lynx", "lnx", 1, 1)),
        ("word,guesses,category\npuma,puma,BRANDS", ("puma", "puma", 0, 0)),
    ],
)
def test_whole_words_giving_up_and_house_rules(log, game):
    assert read(log) == [game]


def test_a_repeated_letter_costs_nothing_and_is_mentioned(caplog):
    assert read("word,guesses\nlynx,lynx\nlynx,eelynx")[0] == ("lynx", "elynx", 1, 1)
    assert "1 of the games, first in log, line 3" in caplog.text


def test_a_game_that_was_saved_twice_counts_once_only_if_it_has_a_key():
    early = "word,guesses,game_key,player\nlynx,lynx,a\n"
    assert len(read(early, early.replace(",a", ",a,p") + "lynx,lynx,b,p\n")) == 2
    assert len(read("word,guesses\nlynx,lynx\nlynx,lynx\n")) == 2


HEADER = "word,guesses,misses_allowed,won,category\nlynx,lynx\n"


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ("", "line 1: there is no header"),
        ("lynx,lynx", "line 1: there is no header"),
        ("word,won\nlynx,yes", "line 1: the columns are word, won"),
        ("word,guesses,Word\n", "line 1: two columns are called word"),
        ("word,guesses\n", "no games in games.csv"),
        ("word,guesses\nlynx,l\n", "no win rates"),
        ("word,guesses\n\nlynx,l,y,n,x", "line 3: it has more cells"),
        (HEADER + 'lynx,"ly\nlynx,lynx', "line 3: its quotes do not pair up"),
        (HEADER + ",abc", "line 3: it has no word"),
        (HEADER + "lion,abc", "line 3: 'lion' is not in lists.json"),
        (HEADER + "=cafe,abc", "--fold-accents"),
        (HEADER + "=café,cafe,6,yes", "--fold-accents"),
        (HEADER + "linx,a\nlynxx,a", "line 4: 'lynxx' is not in lists.json. Is it 'lynx'?"),
        (HEADER + "1917,a", "no word that can be played"),
        ("word,guesses,fold_accents\nlynx,a,yes\nlynx,a,no", "line 3: the game had other keys"),
        (HEADER + "puma,abc", "line 3: lists.json has 'puma' under Cats and Brands"),
        (HEADER + "lynx,abc,,,Brands", "line 3: lists.json has 'lynx' under Cats"),
        (HEADER + "lynx,a1", "line 3: cannot read the guess '1'"),
        (HEADER + "lynx,a bc", "line 3: cannot read the guess 'bc'"),
        (HEADER + "lynx,--", "line 3: there is no letter"),
        (HEADER + "lynx,lynxe", "line 3: the guess e comes after the word was complete"),
        (HEADER + "lynx,,6", "line 3: it has no guesses, so it needs both"),
        (HEADER + "lynx,,0,no", "line 3: misses_allowed must be a whole number"),
        (HEADER + "lynx,,6.5,no", "line 3: misses_allowed must be a whole number"),
        (HEADER + "lynx,,6,maybe", "line 3: won must be yes or no"),
        (HEADER + "lynx,aelynx,2", "line 3: the game goes on after miss 2"),
        (HEADER + "lynx,ly,6,yes", "line 3: the game is marked as won"),
        (HEADER + "lynx,lynx,6,no", "line 3: the game is marked as lost"),
        (HEADER.encode() + b"=caf\xe9,c", "--log-encoding"),
        (b"PK\x03\x04\x14\x00", "must be saved as CSV"),
    ],
)
def test_a_bad_log_is_refused_with_its_line_and_nothing_is_written(cli, log, message):
    Path("games.csv").write_bytes(log if isinstance(log, bytes) else log.encode())
    result = cli("calibrate games.csv --words lists.json --keep-accents")
    assert result.status == 2
    assert message in result.err
    assert not list(Path("results").iterdir())


@pytest.mark.parametrize("log", [None, [], 5, [5]])
def test_what_is_no_log_is_refused(log):
    with pytest.raises(eq.InputError, match="`log` must be a CSV file"):
        eq.calibrate(log)


def test_labels_that_a_list_would_merge_are_one_category():
    result = eq.calibrate(INPUTS / "log-category-forms.csv", time_limit=1)
    assert [trial.games for trial in result.categories.values()] == [6, 6]


def test_a_folder_stands_for_its_logs():
    for name in ("ann", "bo"):
        write_atomically(f"logs/{name}.csv", "word,misses_allowed,won\nlynx,6,yes\npuma,6,no\n")
    assert eq.calibrate("logs", time_limit=1).games == 4


def test_a_model_that_was_fitted_with_no_list_is_refused_for_a_longer_one(cli, english):
    words = english.only(6).words[::17][:300]
    Path("all.txt").write_text("\n".join(words))
    Path("ten.txt").write_text("\n".join(words[:10]))
    games = (f"{words[n % 10]},6,{n % 3 > 0}" for n in range(60))
    Path("games.csv").write_text("\n".join(["word,misses_allowed,won", *games]))
    assert cli("calibrate games.csv --time-limit 1").status == 0
    line = "levels --model results/model.json --games 40 --words"
    assert cli(line, "ten.txt").status == 0
    refusal = cli(line, "all.txt")
    assert (refusal.status, "calibrate again with --words" in refusal.err) == (2, True)


def test_without_a_list_a_bad_word_is_named_at_its_first_line():
    Path("games.csv").write_text(HEADER + "1917,a\n1917,b", "utf-8")
    with pytest.raises(eq.InputError, match="line 3: '1917' is no word"):
        eq.calibrate("games.csv")
