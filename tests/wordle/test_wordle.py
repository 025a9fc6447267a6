import math
import random
from functools import cache
from itertools import product

import pytest

import equilibrium as eq
from equilibrium.wordle.guessers import GUESSERS
from equilibrium.wordle.puzzle import MODES, impossibility
from tests.paths import INPUTS
from tests.sweeps import seeds, slow
from tests.wordle.oracle import colours, obeys, parts


def total(candidates, legal, mode, choose):
    """All the guesses made, where `choose` lists the guesses to take the best of."""

    @cache
    def play(candidates, legal):
        if len(candidates) == 1:
            return 1
        others = [] if mode == "candidates" else [word for word in legal if word not in candidates]
        options = [word for word in (*candidates, *others) if len(parts(word, candidates)) > 1]
        return len(candidates) + min(
            sum(
                play(
                    tuple(part), tuple(w for w in legal if mode != "hard" or obeys(w, guess, reply))
                )
                for reply, part in parts(guess, candidates).items()
                if part != [guess]
            )
            for guess in choose(options, candidates)
        )

    return play(tuple(candidates), tuple(legal))


def least(product_or_sum):
    """Scores in whole numbers, so that ties are exact."""
    return lambda options, candidates: [
        min(options, key=lambda guess: product_or_sum(map(len, parts(guess, candidates).values())))
    ]


RULES = {
    "entropy": least(lambda sizes: math.prod(size**size for size in sizes)),
    "pool": least(lambda sizes: sum(size * size for size in sizes)),
    "search": lambda options, candidates: options,
}


def random_lists(seed):
    draw = random.Random(seed)
    length = 2 + seed % 3
    words = sorted({"".join(draw.choices("abcdef", k=length)) for _ in range(18)})
    return sorted(draw.sample(words, min(11, len(words)))), words


def test_repeated_letters():
    assert eq.wordle.reply("bobby", "abbey") == "ybgbg"


@pytest.mark.parametrize("length", [1, 3, 5, 7, 12, 45])
def test_the_reply_table_follows_the_rule_at_any_length(length):
    draw = random.Random(length)
    words = sorted({"".join(draw.choices("abя", k=length)) for _ in range(40)})
    for guess, row in zip(words, eq.wordle.Wordle(words).replies.tolist(), strict=True):
        truth = [colours(guess, word) for word in words]
        assert truth == [eq.wordle.reply(guess, word) for word in words]
        assert len(set(zip(row, truth, strict=True))) == len(set(row)) == len(set(truth))


def test_a_reply_that_some_word_gives_is_never_called_impossible():
    words = list(map("".join, product("abc", repeat=4)))
    assert not any(impossibility(guess, colours(guess, word)) for guess in words for word in words)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("guesser", RULES)
def test_totals_agree_with_brute_force(mode, guesser):
    for seed in seeds(15):
        answers, guesses = random_lists(seed)
        record = eq.wordle.evaluate(eq.wordle.load(answers, guesses, mode=mode), guesser)
        assert record.total_guesses == total(answers, guesses, mode, RULES[guesser])


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("guesser", [name for name in GUESSERS if name != "equilibrium"])
def test_every_game_is_legal_and_ends_on_its_secret(english, mode, guesser):
    words = english.of_length(5)[0][::12]
    game = eq.wordle.load(words[::2], words, mode=mode)
    width = {"width": 4} if guesser in ("search", "two-step") else {}
    record = eq.wordle.evaluate(game, guesser, opener=words[8], **width)
    for secret, needed in record.guesses.items():
        turns = record.transcript(secret)
        assert (len(turns), turns[0][0], turns[-1]) == (needed, words[8], (secret, "ggggg"))
        for number, (guess, _) in enumerate(turns):
            for earlier, reply in turns[:number]:
                assert mode != "hard" or obeys(guess, earlier, reply)
                assert mode != "candidates" or colours(earlier, guess) == reply
    assert sum(n * games for n, games in record.histogram.items()) == record.total_guesses


@slow  # docs/commands.md has a quicker Primel
def test_primel():
    """Wordlegames.jl opens with 12953, and reports 30,358 where rounding error breaks its ties."""
    game = eq.wordle.primel(mode="candidates")
    record = eq.wordle.evaluate(game)
    assert (len(game.words), record.opener, record.total_guesses) == (8363, "12953", 30_360)
    rest = [part for part in parts("12953", game.words).values() if part != ["12953"]]
    assert 8363 + sum(total(part, (), "candidates", RULES["entropy"]) for part in rest) == 30_360


def test_secrets_are_played_without_telling_the_guesser(english):
    game = eq.wordle.load(english.of_length(5)[0][:300])
    some = eq.wordle.evaluate(game, secrets=game.words[::50])
    every = eq.wordle.evaluate(game)
    assert some.guesses == {word: every.guesses[word] for word in game.words[::50]}


def test_openers_are_scored_by_the_prior():
    game = eq.wordle.load({"ab": 2, "cd": 1, "ce": 1})
    scores = {one.word: (one.bits, one.expected_pool) for one in eq.wordle.rank(game).guesses}
    assert scores == {"cd": (1.5, 1), "ce": (1.5, 1), "ab": (1, 1.5)}


@pytest.mark.parametrize("typed", ["bygbb", "BYGXX", "01200", "⬛🟨🟩⬜⬛"])
def test_a_hint_takes_the_usual_colours(cli, english, typed):
    words = english.of_length(5)[0]
    fitting = parts("crane", words)["bygbb"]
    hint = cli(f"wordle hint --json --answers english CRANE={typed}").json
    assert (hint["candidates"], hint["words"]) == (len(fitting), fitting[:20])
    assert hint["bits_left"] == pytest.approx(math.log2(len(fitting)))
    assert hint["bits_gained"] == pytest.approx(math.log2(len(words) / len(fitting)))


@pytest.mark.parametrize(
    ("turns", "status", "cause"),
    [
        ("speed=bbbyb", 1, "a yellow e cannot come after a grey e"),
        ("crane=ggggy", 1, "no other place for the yellow e"),
        ("crane=ggggb crane=bbbbb", 1, "such as crank"),
        ("crane=ggg", 2, "Give 5 colours"),
    ],
)
def test_an_impossible_reply_is_explained(cli, turns, status, cause):
    result = cli(f"wordle hint {turns}")
    assert result.status == status
    assert cause in result.err


def test_the_commands_write_their_plots(cli, nine, tmp_path):
    ranked = cli("wordle rank --answers nine.txt --json").json
    played = cli("wordle evaluate --answers nine.txt --json").json
    assert ranked["guesses"][0]["word"] == played["opener"]
    assert sum(played["histogram"].values()) == 9
    for document in (ranked, played):
        assert (tmp_path / document["plot_file"]).read_bytes().startswith(b"<svg")
    assert "🟩🟩🟩🟩  belt" in cli("wordle evaluate --answers nine.txt --show belt").out


def test_hints_know_more_words_and_doubt_plurals(cli):
    assert "biome" in cli("wordle hint --json crane=bbbbg doily=byybb").json["words"]
    weights = dict(zip((wider := eq.wordle.wider_list()).words, wider.weights, strict=True))
    assert weights["house"] > 10 * weights["biome"] > 10 * weights["cards"]


def test_where_no_answer_fits_it_goes_on_with_the_legal_guesses(nine):
    advice = eq.wordle.hint(
        eq.wordle.load(nine, ["mill", "pill", "tale"]), ["fill=bggg", "bhbh=bbbb"]
    )
    assert (advice.words, "No listed answer fits" in advice.note) == (("mill", "pill"), True)


def test_equations_can_be_played(cli):
    file = INPUTS / "equations.txt"
    words = file.read_text().split()
    played = cli("wordle evaluate --json --show 9-4=5 --answers", file, "--secrets", file).json
    assert played["total_guesses"] == total(words, words, "any", RULES["entropy"])
    turn = f"1+2=3={colours('1+2=3', '9-4=5')}"
    assert cli("wordle hint --json --answers", file, turn).json["words"] == ["9-4=5"]
