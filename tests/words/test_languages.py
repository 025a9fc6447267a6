import sys
import unicodedata
from collections import Counter
from itertools import product

import pytest

import equilibrium as eq
from equilibrium.words.letters import holds_any, lengths_of, letter_uses, letters_of
from equilibrium.words.loading import frequencies_of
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
