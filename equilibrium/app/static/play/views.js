// The parts of a game on the screen: the board, the tally of misses and the keys.
import { BLANK, guessedOn, isPlace } from "../hangman.js";
import { withFinalForms, written } from "./alphabet.js";
import { button, make } from "./elements.js";
import { pictureView } from "./pictures.js";
import { counted, spoken } from "./wording.js";

/**
 * @typedef {import("../hangman.js").Board} Board
 * @typedef {import("./alphabet.js").Alphabet} Alphabet
 */

const LONGEST_ROW = 32; // cells. They shrink to fit up to this many, and a word then runs on
const PHRASE_ROWS = 2.2; // a long phrase shrinks to about this many rows, to leave room for the keys
const KEYS_A_ROW = 9;

/**
 * A row of cells that breaks only between words. A word too long for any screen runs on after a hook.
 * @param {Alphabet} alphabet @param {Board} board
 * @param {{spelled?: string[], blank?: (index: number) => Element}} options
 *   how the list spells each cell, and what to put in a blank
 */
export function boardView(alphabet, board, { spelled = withFinalForms(board.cells), blank } = {}) {
  const words = [make("span", { class: "word" })];
  for (const [index, cell] of board.cells.entries()) {
    const isFull = cell !== " " && words.at(-1)?.children.length === LONGEST_ROW;
    if (isFull) words.at(-1)?.append(make("span", { class: "mark" }, "↩"));
    if (isFull || cell === " ") words.push(make("span", { class: "word" }));
    if (cell === " ") continue;
    const text = cell === BLANK ? "" : alphabet.capital(spelled[index]);
    const plain = make("span", { class: isPlace(cell) ? "cell" : "mark" }, text);
    const shown = cell === BLANK && blank ? blank(index) : plain;
    shown.classList.toggle("sequence", /^\p{L}{2}/u.test(shown.textContent ?? ""));
    words.at(-1)?.append(shown);
  }
  const longest = Math.max(...words.map((word) => word.children.length));
  const cells = Math.max(longest, Math.min(LONGEST_ROW, board.cells.length / PHRASE_ROWS));
  const hasButtons = words.some((word) => word.querySelector("button"));
  const attributes = {
    class: "board",
    style: `--cells: ${cells}`,
    role: hasButtons ? "group" : "img",
    "aria-label": spoken(board.cells),
  };
  return make("div", { ...attributes, ...alphabet.attributes }, ...words);
}

/** The misses so far, as one text. @param {Alphabet} alphabet @param {Board} board */
export const missesOf = (alphabet, board) =>
  board.missed.map((one) => alphabet.named(one)).join(" ");

/** @param {import("./stage.js").Stage} stage @param {Board} board @param {number} allowed @param {string} category */
export function tallyView(stage, board, allowed, category) {
  const left = allowed - board.missed.length;
  return make(
    "div",
    { class: "tally" },
    pictureView(stage.choices.picture, board.missed.length, allowed),
    make(
      "div",
      {},
      category && make("p", { id: "topic" }, make("bdi", {}, category)),
      make("p", { id: "tally" }, make("strong", {}, counted(left, "miss")), ` left of ${allowed}`),
      make("p", { class: "missed" }, missesOf(stage.book.alphabet, board)),
    ),
  );
}

/**
 * The keys in even rows. A list in several scripts has each apart, since A, Α and А look the same.
 * @param {Alphabet} alphabet @param {Board} board @param {Set<string>} spent @param {(letter: string) => void} play
 */
export function keysView(alphabet, board, spent, play) {
  const guessed = guessedOn(board);
  const key = (/** @type {string} */ letter) => {
    const outcome = board.missed.includes(letter) ? "miss" : "hit";
    return button(alphabet.label(letter), () => play(letter), {
      id: `key-${letter}`,
      class: guessed.has(letter) ? outcome : "",
      style: `--parts: ${written(letter).length}`,
      "aria-disabled": `${spent.has(letter)}`,
    });
  };
  return alphabet.groups.flatMap(({ script, letters }) => {
    const rows = Math.ceil(letters.length / KEYS_A_ROW);
    const style = `--keys: ${Math.max(KEYS_A_ROW - 2, Math.ceil(letters.length / rows))}`;
    const attributes = { class: "keys", style, role: "group", "aria-label": `${script} letters` };
    return [
      alphabet.groups.length > 1 ? make("p", { class: "note" }, script) : "",
      make("div", { ...attributes, ...alphabet.attributes }, ...letters.map(key)),
    ];
  });
}
