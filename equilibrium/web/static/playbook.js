// The page's data: its categories, and what people type against them.
import {
  BLANK,
  cellsOf,
  guessedOn,
  hitChances,
  isPlace,
  Strategy,
  startOf,
  symbolsOf,
} from "./hangman.js";

/**
 * @typedef {import("./hangman.js").Board} Board
 * @typedef {import("./hangman.js").Word} Word
 * @typedef {import("./hangman.js").StrategyFile} StrategyFile
 *
 * @typedef {object} CategoryData
 * @property {string} name
 * @property {{misses: number, win_probability: number}[]} levels
 * @property {[string, string][]} bands
 * @property {[string, string][]} spellings
 * @property {[string, number][]} weights
 * @property {Record<string, {misses: number, fairness: string, strategy: StrategyFile}>} lengths
 *
 * @typedef {object} Playbook
 * @property {StrategyFile["rules"]} rules
 * @property {string} rulesInWords
 * @property {string | null} language
 * @property {string[]} alphabet
 * @property {CategoryData[]} categories
 */

const NEIGHBOUR_BONUS = 4; // for a letter that stands beside what a blank stands beside
const LONGEST = 64;
const SOME_LETTER = "unknown"; // a cell that counts as a letter, and is in no alphabet

export class Category {
  /** @type {Map<number, Strategy>} */
  #strategies = new Map();

  /** @param {Playbook} book @param {CategoryData} data */
  constructor(book, data) {
    this.book = book;
    this.data = data;
    this.lengths = Object.keys(data.lengths).map(Number);
    this.bands = new Map(data.bands);
    this.spellings = new Map(data.spellings);
    this.weights = new Map(data.weights);
  }

  /** @param {number} length */
  strategy(length) {
    if (!this.#strategies.has(length) && length in this.data.lengths) {
      this.#strategies.set(length, new Strategy(this.data.lengths[length].strategy));
    }
    return this.#strategies.get(length);
  }

  /** @param {Board} board */
  candidates(board) {
    return this.strategy(lengthOf(board))?.candidates(board) ?? [];
  }

  /** By the list's own weights. @param {Board} board */
  hitChances(board) {
    return hitChances(this.candidates(board), board, (word) => this.weights.get(word.text) ?? 1);
  }

  /** The strategy's letters; or else, where no listed word fits, one by spelling. @param {Board} board */
  letterShares(board) {
    const shares = this.strategy(lengthOf(board))?.letterShares(board);
    return shares?.size
      ? shares
      : new Map(
          this.#bySpelling(board)
            .slice(0, 1)
            .map((one) => [one, 1]),
        );
  }

  /** The letters left, by how often the list has them beside the blanks' neighbours. @param {Board} board */
  #bySpelling(board) {
    const texts = this.book.categories.flatMap((category) =>
      Object.values(category.lengths).flatMap(({ strategy }) => strategy.words),
    );
    const cells = ["", ...board.cells, ""];
    const blanks = [...cells.keys()].filter((index) => cells[index] === BLANK);
    const before = new Set(blanks.map((index) => cells[index - 1]));
    const after = new Set(blanks.map((index) => cells[index + 1]));
    const scores = new Map(this.book.alphabet.map((letter) => [letter, 0]));
    for (const word of texts.map(cellsOf)) {
      for (const [i, letter] of word.entries()) {
        let fit = 1;
        if (before.has(word[i - 1] ?? "")) fit += NEIGHBOUR_BONUS;
        if (after.has(word[i + 1] ?? "")) fit += NEIGHBOUR_BONUS;
        if (scores.has(letter)) scores.set(letter, (scores.get(letter) ?? 0) + fit);
      }
    }
    const spent = this.spent(board);
    const ranked = [...scores].sort((a, b) => b[1] - a[1]).map(([letter]) => letter);
    return ranked.filter((letter) => !spent.has(letter));
  }

  /** The letters that were guessed, or need no guess. @param {Board} board */
  spent(board) {
    const { free = "", reveal_repeats: repeats } = this.book.rules ?? {};
    return new Set([...guessedOn(board), ...cellsOf(free), ...(repeats ? board.start : [])]);
  }

  /** @param {Word} word */
  spelled(word) {
    return this.spellings.get(word.text) ?? word.text;
  }

  /** Its cells with their capitals and accents, where they line up. @param {Word} word */
  spelledCells(word) {
    const symbols = symbolsOf(this.spelled(word).normalize());
    return symbols.length === word.cells.length ? symbols : symbolsOf(word.text);
  }

  /** Typed text as cells. An accent that the list does not have is left off. @param {string} text */
  read(text) {
    const { alphabet, language } = this.book;
    const lower = text
      .trim()
      .toLocaleLowerCase(language ?? "en")
      .replaceAll("’", "'");
    return cellsOf(lower.normalize()).flatMap((cell) => {
      const bare = cell.normalize("NFD").replace(/\p{M}/gu, "");
      return !alphabet.includes(cell) && alphabet.includes(bare) ? bare : cell;
    });
  }

  /** A board such as c_t, or a number of blanks. @param {string} text @returns {Board} */
  readBoard(text, missed = "") {
    const blanks = /^\s*\d+\s*$/.test(text) ? BLANK.repeat(Math.min(+text, LONGEST + 1)) : text;
    const spaced = /^\s*\S(\s+\S)+\s*$/u.test(blanks);
    const closed = spaced ? blanks.replace(/\s+/g, (gap) => (gap.length > 1 ? " " : "")) : blanks;
    const cells = this.read(closed.includes(BLANK) ? closed : closed.replace(/[.?*]/g, BLANK));
    const length = cells.filter(isPlace).length;
    if (!length || length > LONGEST)
      throw new Error(`A board has 1 to ${LONGEST} places, like c_t.`);
    const given = startOf(
      cells.map((cell) => (cell === BLANK ? SOME_LETTER : cell)),
      this.book.rules,
    );
    if (given.includes(SOME_LETTER))
      throw new Error(`Fill in the board, with ${this.book.rulesInWords}.`);
    const board = { start: startOf(cells, this.book.rules), cells, missed: [] };
    const tried = [...new Set(this.read(missed))].filter((cell) => isPlace(cell) && cell !== BLANK);
    const both = tried.find((letter) => guessedOn(board).has(letter));
    if (both) throw new Error(`${both} is both on the board and among the misses.`);
    return { ...board, missed: tried.filter((letter) => !this.spent(board).has(letter)) };
  }
}

/** @param {Board} board */
export const lengthOf = (board) => board.cells.filter(isPlace).length;

/** @param {string} packed JSON, through gzip and base 64 @returns {Promise<Playbook>} */
export function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}
