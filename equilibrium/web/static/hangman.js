// Hangman by a strategy file of hangman-equilibrium. It needs nothing else, and solves nothing.

/**
 * @typedef {[letter: string, chance: number, leads: Record<string, number>]} Move
 *
 * @typedef {object} StrategyFile
 * @property {string} kind
 * @property {number} format
 * @property {{misses: number | null}} objective
 * @property {{reveal?: (number | "last")[], reveal_repeats?: boolean, free?: string}} [rules]
 * @property {string[]} words
 * @property {Record<string, number>} chooser
 * @property {Record<string, number>} roots
 * @property {Move[][]} positions
 *
 * @typedef {object} Word
 * @property {string} text
 * @property {string[]} cells its letters and marks
 * @property {string[]} start what the guesser sees of them at first
 * @property {Set<string>} hidden the letters left to guess
 *
 * @typedef {object} Board
 * @property {string[]} start
 * @property {string[]} cells
 * @property {string[]} missed the wrong letters, and any whole words that were guessed wrongly
 */

export const BLANK = "_";
const ACCENTS =
  "\\u0300-\\u036f\\u0483-\\u0489\\u1ab0-\\u1aff\\u1dc0-\\u1dff" +
  "\\u0591-\\u05bd\\u05bf\\u05c1\\u05c2\\u05c4\\u05c5\\u05c7\\u064b-\\u065f\\u0670";
const SYMBOL = new RegExp(`.[${ACCENTS}]*`, "gu");
const [FINAL_FORMS, USUAL_FORMS] = ["ςךםןףץ", "σכמנפצ"];

/** A text's letters and marks, as spelled. @param {string} text */
export const symbolsOf = (text) => [...(text.match(SYMBOL) ?? [])];

/** The same, with each final form made usual. @param {string} text */
export const cellsOf = (text) =>
  symbolsOf(text.replace(/[ςךםןףץ]/g, (final) => USUAL_FORMS[FINAL_FORMS.indexOf(final)]));

/** Whether a cell is a letter or a blank, and not a mark. @param {string} cell */
export const isPlace = (cell) => /^[_\p{L}\p{M}]/u.test(cell);

/** @param {string[]} cells @param {StrategyFile["rules"]} rules */
export function startOf(cells, rules = {}) {
  const places = [...cells.keys()].filter((index) => isPlace(cells[index]));
  const shown = (rules.reveal ?? []).map((n) => places.at(n === "last" ? -1 : n - 1) ?? -1);
  const repeats = rules.reveal_repeats ? shown.map((index) => cells[index]) : [];
  const free = [...cellsOf(rules.free ?? ""), ...repeats];
  return cells.map((cell, index) =>
    !isPlace(cell) || shown.includes(index) || free.includes(cell) ? cell : BLANK,
  );
}

/** @param {string} text @param {StrategyFile["rules"]} [rules] @returns {Word} */
export function wordOf(text, rules) {
  const cells = cellsOf(text);
  const start = startOf(cells, rules);
  return { text, cells, start, hidden: new Set(cells.filter((_, i) => start[i] === BLANK)) };
}

/** @param {string[]} start @returns {Board} */
export const newBoard = (start) => ({ start, cells: start, missed: [] });

/** @param {Board} board */
export const isSolved = (board) => !board.cells.includes(BLANK);

/** @param {Board} board */
export const guessedOn = ({ start, cells, missed }) =>
  new Set([...cells.filter((cell, index) => cell !== start[index]), ...missed]);

/**
 * The board once a letter is shown in those cells, or in none for a miss.
 * @param {Board} board @param {string} letter @param {number[]} places @returns {Board}
 */
export function answered(board, letter, places) {
  const cells = board.cells.map((cell, index) => (places.includes(index) ? letter : cell));
  return { ...board, cells, missed: places.length ? board.missed : [...board.missed, letter] };
}

/** The cells in which a word hides a letter. @param {Word} word @param {string} letter */
export const placesOf = ({ cells, start }, letter) =>
  [...cells.keys()].filter((index) => cells[index] === letter && start[index] === BLANK);

/** A reply as strategy files write it. @param {Word} word @param {string} letter */
export const replyOf = ({ cells, start }, letter) =>
  cells
    .map((cell, i) => (!isPlace(cell) ? "" : cell === letter && start[i] === BLANK ? cell : BLANK))
    .join("");

/** @param {Word} word @param {Board} board */
export function fits(word, board, guessed = guessedOn(board)) {
  const shown = (/** @type {string} */ cell, /** @type {number} */ index) =>
    guessed.has(cell) ? cell : word.start[index];
  return (
    word.cells.length === board.cells.length &&
    word.start.every((cell, index) => cell === board.start[index]) &&
    word.cells.every((cell, index) => shown(cell, index) === board.cells[index]) &&
    !board.missed.includes(word.cells.join(""))
  );
}

/**
 * Shares that sum to 1, largest first.
 * @template T @param {Iterable<[T, number]>} weights @returns {Map<T, number>}
 */
export function sharesOf(weights) {
  const sums = new Map();
  for (const [key, weight] of weights) if (weight) sums.set(key, (sums.get(key) ?? 0) + weight);
  const total = [...sums.values()].reduce((a, b) => a + b, 0);
  return new Map([...sums].sort((a, b) => b[1] - a[1]).map(([key, sum]) => [key, sum / total]));
}

/** @template T @param {Map<T, number>} shares @returns {T} */
export function draw(shares, lot = Math.random()) {
  let passed = 0;
  for (const [key, share] of shares) {
    passed += share;
    if (passed > lot) return key;
  }
  return [...shares.keys()][0];
}

/**
 * Each unguessed letter's chance to hit, likeliest first.
 * @param {Word[]} words @param {Board} board @param {(word: Word) => number} weigh
 */
export function hitChances(words, board, weigh = () => 1) {
  const total = words.reduce((sum, word) => sum + weigh(word), 0);
  /** @type {Map<string, number>} */
  const held = new Map();
  for (const word of words) {
    const weight = total ? weigh(word) : 1;
    for (const letter of word.hidden) held.set(letter, (held.get(letter) ?? 0) + weight);
  }
  for (const letter of guessedOn(board)) held.delete(letter);
  const ranked = [...held].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  return new Map(ranked.map(([letter, weight]) => [letter, weight / (total || words.length)]));
}

/** @param {Word[]} words @param {string} letter */
const splits = (words, letter, first = replyOf(words[0], letter)) =>
  words.some((word) => replyOf(word, letter) !== first);

/** How a file's strategy plays where it has no position. @param {Word[]} words */
const greedyLetter = (words) =>
  [...hitChances(words, newBoard([])).keys()].find((letter) => splits(words, letter)) ?? "";

export class Strategy {
  /** @param {StrategyFile} file */
  constructor(file) {
    if (file.kind !== "hangman-equilibrium strategy" || ![1, 2].includes(file.format)) {
      throw new Error("This is no strategy file of a known format.");
    }
    this.file = file;
    this.words = file.words.map((text) => wordOf(text, file.rules));
    this.weights = new Map(Object.entries(file.chooser));
  }

  /** The words that fit a board. @param {Board} board */
  candidates(board, guessed = guessedOn(board)) {
    return this.words.filter((word) => fits(word, board, guessed));
  }

  /** The chooser's words that fit, likeliest first. @param {Board} [board] */
  chooserShares(board) {
    const words = board ? this.candidates(board) : this.words;
    return sharesOf(words.map((word) => [word, this.weights.get(word.text) ?? 0]));
  }

  /**
   * Each letter's chance to be played next. It is empty if no word fits, or the board is solved.
   * Every order of guesses that leads to the board counts, by its chance. If the board shows
   * guesses that the strategy would not have made, the orders that made most of them count.
   * @param {Board} board @returns {Map<string, number>}
   */
  letterShares(board) {
    const words = this.candidates(board);
    if (words.length < 2) return new Map([...hitChances(words, board)].slice(0, 1));
    const plain = greedyLetter(words);
    const next = this.#nextLetters(board, words[0]);
    return sharesOf(next.map(([letter, flow]) => [splits(words, letter) ? letter : plain, flow]));
  }

  /**
   * Follow one word that fits for as long as the board allows. Each path is an order of guesses,
   * `by` is its letters, and `flow` is its chance. Return the moves that leave the longest paths.
   * @param {Board} board @param {Word} word
   */
  #nextLetters(board, word) {
    const guessed = guessedOn(board);
    const root = this.file.roots[board.start.join("")];
    let paths = [{ node: root, words: this.candidates(newBoard(board.start)), by: [""], flow: 1 }];
    for (;;) {
      /** @type {[string, number][]} */
      const leaving = [];
      /** @type {Map<string, (typeof paths)[0]>} */
      const onward = new Map();
      for (const { node, words, by, flow } of paths) {
        const moves = this.file.positions[node] ?? [[greedyLetter(words), 1, {}]];
        for (const [letter, chance, leads] of moves) {
          const reply = replyOf(word, letter);
          const played = [...new Set([...by, letter])].sort();
          const key = `${leads[reply]} ${played}`;
          const known = onward.get(key);
          if (!guessed.has(letter)) leaving.push([letter, flow * chance]);
          else if (known) known.flow += flow * chance;
          else if (chance) {
            const left = words.filter((other) => replyOf(other, letter) === reply);
            onward.set(key, { node: leads[reply], words: left, by: played, flow: flow * chance });
          }
        }
      }
      if (!onward.size) return leaving;
      paths = [...onward.values()];
    }
  }
}
