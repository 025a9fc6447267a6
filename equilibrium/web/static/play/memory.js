// What outlasts a reload: the settings, the score and the games in progress. docs/formats.md has
// the format.

/**
 * @typedef {object} Choices the settings, as the values of their menus. An empty one means any
 * @property {string} mode
 * @property {string} category its number
 * @property {string} misses "level-1", "category", "challenge", or a number
 * @property {string} words "clever", or a band's letter
 * @property {string} length
 * @property {string} picture
 *
 * @typedef {{category: number, length: number, text: string}} Card a word of one category
 * @typedef {{card: Card, guesses: string[], gaveUp: boolean}} GuessRound
 * @typedef {{start: string[], letters: string[], replies: number[][], marked: number[]}} ThinkRound
 *
 * @typedef {object} Saved
 * @property {number} format
 * @property {Choices} choices
 * @property {{won: number, played: number, streak: number}} score
 * @property {string[]} seen the words that have been played, as "category:word"
 * @property {GuessRound | null} guess
 * @property {ThinkRound | null} think
 */

const SAVED_FORMAT = 1;

export class Memory {
  /** @param {import("./playbook.js").PlaybookData} data */
  constructor({ id, firstLevel }) {
    this.key = `hangman-equilibrium ${id}`;
    const misses = `level-${firstLevel}`;
    /** @type {Saved} */
    this.saved = this.#recalled() ?? {
      format: SAVED_FORMAT,
      choices: { mode: "guess", category: "", misses, words: "", length: "", picture: "balloons" },
      score: { won: 0, played: 0, streak: 0 },
      seen: [],
      guess: null,
      think: null,
    };
  }

  save() {
    try {
      localStorage.setItem(this.key, JSON.stringify(this.saved));
    } catch {
      // A browser may refuse to store anything. The game goes on all the same.
    }
  }

  #recalled() {
    try {
      const saved = JSON.parse(localStorage.getItem(this.key) ?? "null");
      return saved?.format === SAVED_FORMAT ? saved : null;
    } catch {
      return null;
    }
  }
}
