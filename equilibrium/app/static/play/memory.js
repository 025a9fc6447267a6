// What outlasts a reload, for one player: the settings, the score and the games in progress.
// docs/formats.md has the format.
import { identityOf, keep, recall } from "./storage.js";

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
 * @typedef {{start: string[], letters: string[], replies: number[][], marked: number[], choices?: Choices}} ThinkRound
 *
 * @typedef {object} GuessRound
 * @property {Card} card
 * @property {string[]} guesses
 * @property {boolean} gaveUp
 * @property {boolean} [isCounted]
 * @property {number[]} [hints] for each, the number of guesses before it
 * @property {Choices} [choices] those that it began under, once the settings have changed
 *
 * @typedef {object} Saved
 * @property {number} format
 * @property {Choices} choices
 * @property {{won: number, played: number, streak: number}} score
 * @property {string[]} seen the words that have been played, as "category:word", once for each time
 * @property {GuessRound | null} guess
 * @property {ThinkRound | null} think
 * @property {{board: string, missed: string}} [hint] as they were typed
 */

const SAVED_FORMAT = 1;

export class Memory {
  #stored = ""; // as this tab last saw it

  /** @param {import("./playbook.js").PlaybookData} data @param {string} player */
  constructor(data, player) {
    this.data = data;
    this.key = `hangman-equilibrium ${data.id} ${identityOf(player)}`.trim();
    const first = { misses: `level-${data.firstLevel}`, words: "", ...data.firstChoices };
    /** @type {Saved} */
    this.saved = this.#recalled() ?? {
      format: SAVED_FORMAT,
      choices: { mode: "guess", category: "", length: "", picture: "balloons", ...first },
      score: { won: 0, played: 0, streak: 0 },
      seen: [],
      guess: null,
      think: null,
    };
    this.#stored = progressOf(this.#recalled());
  }

  /** Whether another tab has played since. */
  get isStale() {
    return progressOf(this.#recalled()) !== this.#stored;
  }

  /** Move another name's score, words and games in progress to this one. @param {string} former */
  takeOver(former) {
    const other = new Memory(this.data, former);
    if (other.key === this.key || !other.#recalled()) return;
    const both = [this.saved, other.saved];
    const [kept, added] = isUnderWay(this.saved.guess) ? both : both.reverse();
    kept.score.won += added.score.won;
    kept.score.played += added.score.played;
    // The word in play must stay one that could have been drawn, even if both have had it.
    kept.seen.unshift(...added.seen.filter((name) => name !== kept.seen.at(-1)));
    this.saved = kept;
    this.save();
    keep(other.key, null);
  }

  /** Add a finished game to the score. @param {boolean} isWon */
  count(isWon) {
    const { score } = this.saved;
    score.played++;
    score.won += isWon ? 1 : 0;
    score.streak = isWon ? score.streak + 1 : 0;
    if (this.saved.guess) this.saved.guess.isCounted = true;
  }

  /** Note a hint for the game in progress. Asking twice on one board counts once. */
  noteHint() {
    const { guess } = this.saved;
    if (guess) guess.hints = [...new Set([...(guess.hints ?? []), guess.guesses.length])];
    this.save();
  }

  /** Before the settings change. A game that has begun keeps its own, and any other is put back. */
  settle() {
    const { guess, think, seen, choices } = this.saved;
    if (guess && !guess.isCounted && !isUnderWay(guess)) seen.pop();
    if (guess && isUnderWay(guess)) guess.choices ??= { ...choices };
    else this.saved.guess = null;
    if (think) think.choices ??= { ...choices };
  }

  save() {
    keep(this.key, this.saved);
    this.#stored = progressOf(this.saved);
  }

  /** @returns {Saved | null} */
  #recalled() {
    const saved = recall(this.key);
    return saved?.format === SAVED_FORMAT ? saved : null;
  }
}

/** @param {GuessRound | null} game */
const isUnderWay = (game) => game && !game.isCounted && (game.guesses.length || game.hints);

/** All of it but the mode, in which two tabs may differ. @param {Saved | null} saved */
const progressOf = (saved) =>
  JSON.stringify(saved, (name, value) => (name === "mode" ? "" : value));
