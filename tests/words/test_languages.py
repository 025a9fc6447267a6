import subprocess
import sys
import unicodedata
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

import equilibrium as eq
from equilibrium.words.letters import holds_any, lengths_of, letter_uses, letters_of
from equilibrium.words.loading import frequencies_of
from tests import oracle
from tests.paths import STORED


@pytest.mark.parametrize(
    ("language", "typed", "folded"),
    [
        (None, "Crème", "creme"),
        ("es", "AÑÓ", "año"),
        ("fi", "Työ", "työ"),
        ("de", "Größe", "große"),
        ("ru", "Ча́йка", "чайка"),
        ("tr", "IŞIK", "ışık"),
        ("tr", "İki", "iki"),
        ("el", "ΟΔΌΣ", "οδος"),
        ("vi", "Việt", "viêt"),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_folding_keeps_a_languages_own_letters(language, typed, folded, form):
    typed = unicodedata.normalize(form, typed)
    assert eq.load_words([typed], language=language, fold_accents=True).words == (folded,)


def test_a_final_form_is_the_same_letter():
    assert len(eq.Game(["מים", "ימם"]).alphabet) == 2
    assert eq.hint(["מים", "שיר"], "מ_מ").words == ("מים",)


def test_an_accent_that_does_not_compose_stays_on_its_letter():
    assert eq.load_words(["ọ̀rọ̀"]).counts == {3: 1}


def test_strays_in_other_scripts_are_dropped_and_counted():
    russian = ["".join(letters) for letters in product("абвгд", repeat=3)]
    words = eq.load_words([*russian, "the", "λόγος"])
    assert words.words == tuple(russian)
    assert words.dropped["in another script"].count == 2
    assert len(eq.load_words([*russian, "the"], keep_strays=True)) == len(russian) + 1


def test_letters_are_counted_as_they_are_guessed():
    words = ["ọ̀rọ̀", "oro", "ice cream", "jo-jo", "σοφός", "за́мок"]
    assert letter_uses(words) == Counter(letter for word in words for letter in letters_of(word))
    assert list(lengths_of(words)) == [3, 3, 8, 4, 5, 5]
    assert list(filter(holds_any(["ọ̀", "σ", "а"]), [*words, "φως"])) == ["ọ̀rọ̀", "σοφός", "φως"]


def test_a_game_takes_64_letters_and_no_more():
    letters = [chr(0x4E00 + n) for n in range(65)]
    assert eq.best_response(eq.Game(letters[:64])).value == pytest.approx(63 / 2)
    with pytest.raises(eq.InputError, match="65 distinct letters"):
        eq.Game(letters)


def test_wordfreq_gives_a_weighted_list():
    words = eq.load_words("wordfreq:el", top=20)
    assert {"και", "της"} < set(words.words)
    assert words.probabilities[0] > words.probabilities[2]


def test_without_the_extra_it_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    for line in ("words --words wordfreq:de", "hint c_t --chooser zipf"):
        result = cli(line)
        assert result.status == 2
        assert "pip install '.[frequencies]'" in result.err


def test_korean_is_refused_with_the_remedy_that_works():
    words = [chr(0xAC00 + 97 * n) + "가" for n in range(100)]
    with pytest.raises(eq.InputError, match="Add `split_syllables=True`"):
        eq.Game(eq.load_words(words))
    split = eq.load_words(["사람", "바람", *words], split_syllables=True)
    assert eq.hint(split, "_ㅏ람", "ㅂ").words == ("ㅅㅏㄹㅏㅁ",)
    assert eq.verify(eq.solve(eq.Game(split, 4)).save("korean.json")).valid


def test_folding_japanese_merges_the_kinds_of_kana():
    words = ["がっこう", "ガッコウ", "かつこう", "ｶﾞｯｺｳ", "パン"]
    assert eq.load_words(words, language="ja", fold_accents=True).words == ("かつこう", "はん")


@pytest.mark.parametrize(
    ("language", "word"),
    [("ro", "şi"), ("no", "ikke"), ("hr", "nije"), ("sr", "није"), ("de", "groß"), ("el", "της")],
)
def test_frequencies_are_looked_up_as_wordfreq_spells_them(language, word):
    assert (
        frequencies_of(eq.load_words([word], language=language).words, eq.Spelling(language)) > 1e-5
    )


def test_a_strategy_stored_with_ligatures_can_still_be_asked():
    file = STORED / "format-1" / "lig-2-expected-equilibrium.json"
    assert eq.hint(["ijs"], "ĳ_", guesser=file).words == ("ĳs", "ĳl", "ĳk")


def test_folding_a_list_gives_what_reading_it_folded_does():
    weights = {"Côte": 1, "cote": 2, "niño": 3, "2024": 4, "été": 5}
    folded = eq.load_words(weights, language="es", free="é").with_accents_folded()
    read = eq.load_words(weights, language="es", free="é", fold_accents=True)
    assert folded.words == read.words == ("cote", "niño", "ete")
    assert folded.weights.tolist() == read.weights.tolist()
    assert (folded.entries, folded.rules) == (read.entries, read.rules)


FINNISH = "kissa koira talo auto kirja metsä järvi päivä lapsi koulu leipä vesi kala lintu hevonen"


def test_only_english_words_get_english_habits_and_the_english_speller():
    unnamed, named = (
        eq.levels(eq.load_words(FINNISH.split(), language=code)) for code in (None, "fi")
    )
    assert unnamed.curves == named.curves
    assert not unnamed.by_spelling
    assert eq.load_words(["cat", "dog", "aardvark"]).is_english
    assert not eq.load_words(["chat", "chien", "lion", "vache", "cheval"]).is_english
    names = [f"zorb{letter},people" for letter in "abcdefghijklmnop"]
    numbers = [
        f"{word},numbers"
        for word in ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    ]
    Path("mixed.csv").write_text("\n".join(["word,category", *names, *numbers]))
    assert eq.load_words("mixed.csv").is_english


@pytest.mark.parametrize(
    ("words", "options", "played"),
    [
        (["año", "ano", "niño"], {}, ["año", "ano", "niño"]),
        (["café", "tea", "milk", "water"], {}, ["cafe", "tea", "milk", "water"]),
        (["résumé", "resume", "job", "work"], {}, ["résumé", "resume", "job", "work"]),
        (["ár", "ar", "tűz"], {"language": "hu", "fold_accents": True}, ["ár", "ar", "tűz"]),
    ],
)
def test_no_two_words_are_merged_on_a_guess(words, options, played):
    assert list(eq.load_words(words, **options).for_people().words) == played


def test_a_capital_i_beside_turkish_letters_gets_a_question():
    with pytest.raises(eq.ReadingError) as refusal:
        eq.load_words(["KIR", "KİR"])
    assert refusal.value.readings[0] == ({"language": "tr"}, 2, ("kır", "kir"))
    capitals = [eq.load_words(["ışık"], language=code).capital("ışık i") for code in ("tr", None)]
    assert capitals == ["IŞIK İ", "ışık i"]


@pytest.mark.parametrize(
    ("word", "options", "letters"),
    [
        ("Llaeth", {"language": "cy"}, "ll a e th"),
        ("llaeth", {"language": "cy", "letters": "none"}, "l l a e t h"),
        ("asszony", {"language": "hu"}, "a s sz o ny"),
        ("dzsem", {"language": "hu"}, "dzs e m"),
        ("ǉubav", {"language": "hr"}, "lj u b a v"),
        ("džep", {"language": "hr", "fold_accents": True}, "dž e p"),
        ("calle", {"letters": "LL, ch"}, "c a ll e"),
    ],
)
def test_a_sequence_is_one_letter(word, options, letters):
    words = eq.load_words([word], **options)
    [played] = words.words
    assert [
        one.replace("\u034f", "") for one in eq.Board.of(played, eq.Game(words).alphabet).cells
    ] == letters.split()
    assert words.spelling.normalize(played) == played


def test_welsh_is_solved_proved_and_hinted_in_its_own_letters(cli):
    welsh = ["llaeth", "llath", "cath", "cach", "chath", "tath", "llaw"]
    Path("cy.txt").write_text("\n".join(welsh))
    flags = "--words cy.txt --language cy --free c,h --json"
    spelled = [word.replace("ll", "x").replace("th", "y").replace("ch", "z") for word in welsh[1:]]
    row = cli(f"solve {flags} --length 3 --misses 2").row
    truth = oracle.game_value([oracle.under_rules(word, free="ch") for word in spelled], 2)
    assert row["value"] == pytest.approx(truth, abs=1e-6)
    assert set(row["top_words"]) <= set(welsh)
    assert eq.load_claim(row["strategy_file"]).game.rules.free == ("c", "h")
    assert cli("verify", row["strategy_file"]).status == 0
    assert cli(f"compare {flags} --guesser greedy --chooser", row["distribution_file"]).status == 0
    assert "one letter: ch, ll, th" in cli(f"prove {flags}").row["statement"]
    checker = [sys.executable, "results/proofs/checker.py", "--words", "results/proofs/words.txt"]
    subprocess.run([*checker, "results/proofs"], check=True)
    hint = cli("hint ll__ --missed t,h --words cy.txt --language cy --json").json
    assert (hint["words"], hint["letters"]) == (["llath", "llaw"], {"a": 1, "th": 0.5, "w": 0.5})
    assert eq.hint(eq.load_words(welsh, language="cy"), "lla_", "w").letter == "th"
    advice = cli("wordle hint llath=ggb --answers cy.txt --language cy --length 3 --json").json
    assert advice["words"] == ["llaw"]


@pytest.mark.parametrize("letters", ["l", "ll,1x", 3])
def test_a_sequence_must_be_two_letters_or_more(letters):
    with pytest.raises(eq.InputError, match="sequences of letters"):
        eq.load_words(["calle"], letters=letters)
