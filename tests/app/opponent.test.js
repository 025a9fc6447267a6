// The exported opponent, as a game would use it. test_opponent.py exports a list and runs this, with
// the folder in OPPONENT and what Python promised in EXPECTED.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const folder = process.env.OPPONENT;
const hangman = await import(pathToFileURL(`${folder}/hangman.js`));
const { Opponent, answered, isSolved, newBoard, placesOf } = hangman;
const file = JSON.parse(readFileSync(`${folder}/opponent.json`, "utf8"));
const expected = JSON.parse(process.env.EXPECTED);

const LEVELS = ["easy", "medium", "hard"];
const GAMES = 3000;
const NOISE = 0.035; // over three standard errors of that many games and of the promise

let state = 1;
/** Park and Miller's generator, so that every run plays the same games. */
function random() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}

const anyOf = (items) => items[Math.floor(random() * items.length)];

function near(rate, promised, within = NOISE) {
  assert.ok(Math.abs(rate - promised) <= within, `${rate} was promised as ${promised}`);
}

function wins(guess, word, misses) {
  let board = newBoard(word.start);
  while (!isSolved(board) && board.missed.length < misses) {
    const letter = guess(board);
    assert.equal(typeof letter, "string");
    assert.ok(!hangman.guessedOn(board).has(letter) && !file.rules.free.includes(letter));
    board = answered(board, letter, placesOf(word, letter));
  }
  return isSolved(board);
}

/** The share of games that it wins on the entries, which take turns. */
function computerRate(opponent, entries) {
  const words = entries.map(({ text }) => opponent.read(text));
  const games = words.length * Math.ceil(GAMES / words.length);
  let won = 0;
  for (let game = 0; game < games; game++) {
    won += wins((board) => opponent.guess(board), words[game % words.length], opponent.misses);
  }
  return won / games;
}

/** One ordinary player, written from the description of the model alone. */
function ordinaryPlayer(words) {
  const { model } = expected;
  const { letters, shares, suits } = file.spelling;
  const grade = anyOf([-1.28, -0.52, 0, 0.52, 1.28]);
  const ease = model.recall + model.skill * grade - model.crowding * Math.log(50);
  const number = (cell) => (letters.includes(cell) ? letters.indexOf(cell) : letters.length);
  const suit = (left, right) =>
    [left, right].includes("_") ? 1 : suits[number(left)][number(right)] ** model.neighbours;

  return (board) => {
    const { cells } = board;
    const blanks = [...cells.keys()].filter((index) => cells[index] === "_");
    const filled = 1 - blanks.length / cells.filter(hangman.isPlace).length;
    const fitting = words.filter((word) => hangman.fits(word, board));
    const odds =
      Math.exp(ease + model.cue * filled) * (model.familiar * fitting.length) ** model.choice;
    if (random() < odds / (1 + odds)) {
      return anyOf(fitting).cells[random() < model.in_order ? blanks[0] : anyOf(blanks)];
    }
    const spent = new Set([...hangman.guessedOn(board), ...file.rules.free]);
    const habits = letters
      .filter((letter) => !spent.has(letter))
      .map((letter, place) => {
        const fit = blanks.map((at) => suit(cells[at - 1], letter) * suit(letter, cells[at + 1]));
        const vowel = "aeiou".includes(letter) ? model.vowels * (1 - filled) ** 2 : 0;
        const bonus = Math.exp(vowel + (place ? 0 : model.alphabet));
        return [
          letter,
          fit.reduce((a, b) => a + b) * shares[number(letter)] ** model.frequency * bonus,
        ];
      });
    return hangman.draw(hangman.sharesOf(habits), random());
  };
}

function playerRate(opponent) {
  const words = file.entries.map(({ word, category }) => ({
    ...hangman.wordOf(word, file.rules),
    category,
  }));
  let won = 0;
  for (let game = 0; game < GAMES; game++) {
    const { word, category, misses } = opponent.choose();
    won += wins(ordinaryPlayer(words.filter((one) => one.category === category)), word, misses);
  }
  return won / GAMES;
}

for (const [place, level] of LEVELS.entries()) {
  const promised = expected.results[place];

  test(`${level}, as guesser, wins as often as was promised`, () => {
    const opponent = new Opponent(file, level, { random });
    near(opponent.computerWinRate, promised.computer_wins, 0.001);
    near(
      computerRate(opponent, file.entries),
      promised.computer_wins,
      level === "hard" ? 1e-9 : NOISE,
    );

    const told = new Opponent(file, level, { random, category: "Long", length: 7, misses: 2 });
    const own = file.entries.filter(
      ({ word, category }) => category === "Long" && word.length === 7,
    );
    near(computerRate(told, own), told.computerWinRate);
  });

  test(`${level}, as chooser, lets ordinary players win as often as was promised`, () => {
    const opponent = new Opponent(file, level, { random });
    near(opponent.playerWinRate, promised.player_wins, 1e-9);
    near(playerRate(opponent), promised.player_wins);

    const fixed = new Opponent(file, level, { random, category: "Short", misses: 3 });
    near(playerRate(fixed), fixed.playerWinRate);
  });

  test(`${level} has a letter for every board of a word that is not in the list`, () => {
    const opponent = new Opponent(file, level, { random });
    for (const text of ["Zyzzyva", "q", "Naïve fjord-2", "œuf", "pneumonoultramicroscopic"]) {
      assert.ok(wins((board) => opponent.guess(board), opponent.read(text), 40));
    }
    assert.equal(opponent.guess("cat"), null);
    assert.equal(opponent.guess("____", [...file.spelling.letters, ...file.spelling.others]), null);
    assert.equal(opponent.guess("___", "A, B, C, d e f ghijklmnoprstuvwxyz"), "q");
  });
}

test("the chooser keeps to its band, and repeats no word until all have come", () => {
  const opponent = new Opponent(file, "hard", { random });
  const hard = file.entries.filter(({ band }) => band === "hard").map(({ text }) => text);
  const seen = [];
  for (const _ of hard) seen.push(opponent.choose(seen).text);
  assert.deepEqual([...seen].sort(), hard.sort());
  assert.ok(hard.includes(opponent.choose(seen).text));
});

test("every level chooses a word of every length", () => {
  for (const level of LEVELS) {
    for (const length of expected.lengths) {
      const { word } = new Opponent(file, level, { length }).choose();
      assert.equal(word.cells.filter(hangman.isPlace).length, length);
    }
  }
});

test("a word is read as the list plays it", () => {
  const opponent = new Opponent(file);
  for (const text of ["Côte d'Ivoire", " CÔTE D’IVOIRE"]) {
    assert.equal(opponent.read(text).text, "cote d'ivoire");
  }
});

test("what the file lacks is refused by name", () => {
  assert.throws(() => new Opponent({}), /no opponent file/);
  assert.throws(() => new Opponent(file, "brutal"), /easy, medium or hard, not brutal/);
  assert.throws(() => new Opponent(file, "easy", { category: "Fish" }), /no category Fish/);
  assert.throws(() => new Opponent(file, "easy", { length: 40 }), RangeError);
  assert.throws(() => new Opponent(file, "easy", { misses: 0 }), RangeError);
});
