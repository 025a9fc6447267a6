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
 * @typedef {{card: Card, guesses: string[], gaveUp: boolean, isCounted?: boolean}} GuessRound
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

  /** Add a finished game to the score. @param {boolean} isWon */
  count(isWon) {
    const { score } = this.saved;
    score.played++;
    score.won += isWon ? 1 : 0;
    score.streak = isWon ? score.streak + 1 : 0;
    if (this.saved.guess) this.saved.guess.isCounted = true;
  }

  /** End the games in progress. One that has begun is lost, and a word not yet tried may come again. */
  abandon() {
    const { guess, seen } = this.saved;
    if (guess && !guess.isCounted) {
      if (guess.guesses.length) this.count(false);
      else seen.pop();
    }
    this.saved.guess = null;
    this.saved.think = null;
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
