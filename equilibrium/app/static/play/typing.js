// What people type: boards, guesses and places. Whatever cannot be right throws a Mistyped.
import { BLANK, cellsOf, fits, guessedOn, isPlace, startOf, wordOf } from "../hangman.js";
import { lettersIn } from "./alphabet.js";
import { lengthOf } from "./playbook.js";
import { counted } from "./wording.js";

/**
 * @typedef {import("../hangman.js").Board} Board
 * @typedef {import("./playbook.js").Playbook} Playbook
 */

const LONGEST_WORD = 64;
const SOME_LETTER = "unknown"; // a cell that counts as a letter, and is in no alphabet

/** Its message is for the player. */
export class Mistyped extends Error {}

/** With the digits of any script, such as ٤, as 0 to 9. Unicode has them in runs from 0. @param {string} text */
function withPlainDigits(text) {
  return text.replace(/\p{Nd}/gu, (digit) => {
    const point = digit.codePointAt(0) ?? 0;
    let before = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint(point - before - 1))) before++;
    return `${before % 10}`;
  });
}

/** The letters that were guessed, or need no guess. @param {Playbook} book @param {Board} board */
export function spentOn(book, board) {
  const { free = "", reveal_repeats: repeats } = book.data.rules ?? {};
  return new Set([...guessedOn(board), ...cellsOf(free), ...(repeats ? board.start : [])]);
}

/**
 * A board such as c_t or C _ T, or the lengths of its words.
 * @param {Playbook} book @param {string} text @returns {Board}
 */
export function readBoard(book, text, missed = "") {
  const { rules, rulesInWords } = book.data;
  const run = (/** @type {string} */ count) => BLANK.repeat(Math.min(+count, LONGEST_WORD + 1));
  const lengths = withPlainDigits(text);
  const blanks = /^[\d\s]+$/.test(lengths)
    ? lengths.replace(/\d+/g, run).replace(/\s+/g, "  ")
    : text;
  // If every cell stands apart, only a wider gap is the space between two words.
  const isSpacedOut = blanks.split(/\s+/).every((piece) => book.alphabet.read(piece).length < 2);
  const closed = blanks.replace(/\s+/g, (gap) => (isSpacedOut && gap.length === 1 ? "" : " "));
  const cells = book.alphabet.read(
    closed.includes(BLANK) ? closed : closed.replace(/[.?*]/g, BLANK),
  );
  const length = cells.filter(isPlace).length;
  if (!length || length > LONGEST_WORD) {
    throw new Mistyped(`A board has 1 to ${LONGEST_WORD} letters and blanks.`);
  }
  const filled = cells.map((cell) => (cell === BLANK ? SOME_LETTER : cell));
  if (startOf(filled, rules).includes(SOME_LETTER)) {
    throw new Mistyped(`Type the board as it starts, with ${rulesInWords}.`);
  }
  const board = { start: startOf(cells, rules), cells, missed: [] };
  const tried = [
    ...new Set(lettersIn(book.alphabet.read(missed.replace(/(?<=\S\s+)and(?=\s+\S\s*$)/, "")))),
  ];
  const both = tried.find((letter) => guessedOn(board).has(letter));
  if (both) {
    throw new Mistyped(
      `The letter ${book.alphabet.label(both)} is both on the board and among the misses.`,
    );
  }
  return { ...board, missed: tried.filter((letter) => !spentOn(book, board).has(letter)) };
}

/**
 * A letter, or a whole word with the board's own marks in it, that could be right.
 * @param {Playbook} book @param {Board} board @param {string} text
 */
export function readGuess(book, board, text) {
  const letters = lettersIn(book.alphabet.read(text));
  const stranger = letters.find((letter) => !book.alphabet.letters.has(letter));
  if (!letters.length) throw new Mistyped("That has no letter to guess.");
  if (stranger) throw new Mistyped(`No word here has the letter ${stranger}.`);
  const digitsOf = (/** @type {string} */ own) => own.replace(/\D/g, "");
  if (digitsOf(text) && digitsOf(text) !== digitsOf(board.cells.join(""))) {
    throw new Mistyped("That has other digits than the board.");
  }
  if (letters.length === 1) {
    if (!spentOn(book, board).has(letters[0])) return letters[0];
    throw new Mistyped(`The letter ${book.alphabet.label(letters[0])} has been played.`);
  }
  return wordOn(book, board, letters);
}

/** Those letters in the board's places, if they fit it. @param {Playbook} book @param {Board} board @param {string[]} letters */
export function wordOn(book, board, letters) {
  if (letters.length !== lengthOf(board)) {
    const length = counted(lengthOf(board), "letter");
    throw new Mistyped(`The word has ${length}, and that has ${letters.length}.`);
  }
  const left = [...letters];
  const text = board.cells.map((cell) => (isPlace(cell) ? left.shift() : cell)).join("");
  if (board.missed.includes(text)) throw new Mistyped("You have tried that word.");
  if (fits(wordOf(text, book.data.rules), board)) return text;
  throw new Mistyped("That does not fit the board and its misses.");
}

/** The cells that a board's letters stand in. The first is place 1. @param {Board} board */
export const cellsByPlace = (board) =>
  [...board.cells.keys()].filter((i) => isPlace(board.cells[i]));

/** The blank cells that numbers such as "1 10" name. @param {Board} board @param {string} text */
export function readPlaces(board, text) {
  const cells = cellsByPlace(board);
  if (/[^\p{Nd}\s,;.،]/u.test(text)) throw new Mistyped("Type the places as numbers, like 1 3.");
  const numbers = withPlainDigits(text).match(cells.length < 10 ? /\d/g : /\d+/g) ?? [];
  return [...new Set(numbers.map(Number))].map((place) => {
    const cell = cells[place - 1];
    if (cell === undefined) throw new Mistyped(`The places run from 1 to ${cells.length}.`);
    if (board.cells[cell] !== BLANK) throw new Mistyped(`Place ${place} is filled already.`);
    return cell;
  });
}
