"""The benchmarks against other packages. They need the `peers` extra."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from itertools import count
from statistics import fmean, median

import equilibrium as eq
from equilibrium.report import Table, bounds

GAP = 0.001
MOST_SECONDS = 60
LENGTH = 4
SIZES = (3, 4, 5, 6, 7)  # ten words would make a tree of 28 million nodes
BOARDS = 300

Query = Callable[[str, str], int]  # from a board and its missed letters, how many words fit


def as_efg(words: list[str]) -> str:
    """Hangman for expected misses, as a game tree in Gambit's format. The chooser moves first."""
    histories: dict[tuple[eq.Board, ...], int] = {}
    leaves = count(1)

    def node(player: int, number: int, actions: list[str]) -> str:
        return f'p "" {player} {number} "{number}" {{ {" ".join(f"{a!r}" for a in actions)} }} 0'

    def play(secret: str, left: list[str], seen: tuple[eq.Board, ...], used: str) -> Iterator[str]:
        if len(left) == 1:
            misses = len(set(used) - set(secret))
            yield f't "" {next(leaves)} "" {{ {misses} {-misses} }}'
            return
        parts: dict[str, dict[eq.Board, list[str]]] = defaultdict(lambda: defaultdict(list))
        for letter in sorted(set("".join(left))):
            for word in left:
                parts[letter][eq.Board.of(word, used + letter)].append(word)
        useful = [letter for letter in parts if len(parts[letter]) > 1]
        yield node(2, histories.setdefault(seen, len(histories) + 1), useful)
        for letter in useful:
            board = eq.Board.of(secret, used + letter)
            yield from play(secret, parts[letter][board], (*seen, board), used + letter)

    lines = ['EFG 2 R "Hangman" { "Chooser" "Guesser" } ""', node(1, 1, words)]
    lines += (line for secret in words for line in play(secret, words, (), ""))
    return "\n".join(lines).replace("'", '"')


def against_open_spiel(words: eq.WordList) -> Table:
    import pyspiel

    rows: list[list[str | int]] = []
    for size in SIZES:
        listed = random.Random(0).sample(words.of_length(LENGTH)[0], size)
        tree = as_efg(listed)
        game = pyspiel.load_efg_game(tree)
        solver = pyspiel.CFRPlusSolver(game)
        seconds = 0.0
        gap = float("inf")
        rounds = 1
        while gap > GAP and seconds < MOST_SECONDS:
            start = time.perf_counter()
            for _ in range(rounds):
                solver.evaluate_and_update_policy()
                if seconds + time.perf_counter() - start > MOST_SECONDS:
                    break
            seconds = seconds + time.perf_counter() - start
            rounds = rounds + 1
            gap = pyspiel.nash_conv(game, solver.average_policy())
        value = pyspiel.expected_returns(
            game.new_initial_state(), solver.average_policy(), -1, use_infostate_get_policy=True
        )[0]
        ours = min((eq.solve(eq.Game(listed), gap=GAP) for _ in range(2)), key=lambda s: s.seconds)
        theirs = f"{value:.4f}", f"{gap:.4f}", f"{seconds:.2f}"
        mine = bounds(ours.lower, ours.upper), f"{ours.seconds:.3f}"
        rows.append([size, tree.count("\n"), *theirs, *mine])
    return Table(
        f"OpenSpiel {version('open-spiel')}: CFR+ on the same two-player game",
        ["Words", "Tree nodes", "Its value", "Its NashConv", "Its seconds", "Our bounds", "Ours"],
        rows,
        f"Random words of {LENGTH} letters, for expected misses, to a NashConv of {GAP} or for "
        f"{MOST_SECONDS} s. Its time is that of the C++ solver's iterations alone. It must walk "
        "the whole tree, which is what keeps the lists small.",
    )


def against_hangman_solver() -> Table:
    import hangman_solver as peer

    english = peer.Language.En
    listed = [word for n in range(1, 65) for word in peer.read_words_with_length(english, n)]
    words = eq.load_words(listed)
    queries: dict[str, Query] = {
        "hangman-equilibrium": partial(_our_count, words),
        "hangman-solver-rs": lambda board, missed: (
            peer.solve(board, missed, english, 20).matching_words_count
        ),
    }
    rows = []
    answers = []
    for name, query in queries.items():
        answers.append([query(*board) for board in _boards(words)])
        times = hint_milliseconds(words, query)
        rows.append([name, *(f"{summary(times):.3f}" for summary in (median, fmean, max))])
    agreed = sum(ours == theirs for ours, theirs in zip(*answers, strict=True))
    return Table(
        f"hangman-solver-rs {version('hangman-solver-rs')}: milliseconds for a hint",
        ["Library", "Median", "Mean", "Slowest"],
        rows,
        f"{BOARDS} random boards after 0 to 6 guesses, on that package's {len(words):,} English "
        "words, each timed on a second pass: our first query for a length builds its index. The "
        f"two count the same candidates on {agreed} of the boards.",
    )


def hint_milliseconds(words: eq.WordList, query: Query | None = None) -> list[float]:
    """The time for each of some random boards, on a second pass. The default query is ours."""
    query = query or partial(_our_count, words)
    boards = _boards(words)
    times = []
    for board in 2 * boards:
        start = time.perf_counter()
        query(*board)
        times.append(1000 * (time.perf_counter() - start))
    return times[len(boards) :]


def _our_count(words: eq.WordList, board: str, missed: str) -> int:
    return eq.hint(words, board, missed).candidates


def _boards(words: eq.WordList) -> list[tuple[str, str]]:
    draw = random.Random(0)
    boards = (
        eq.Board.of(word, draw.sample("esiarntolcdu", draw.randrange(7)))
        for word in draw.sample(words.words, BOARDS)
    )
    return [(str(board), "".join(board.missed)) for board in boards]
