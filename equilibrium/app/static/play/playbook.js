// The page's data, which page.py writes: the categories, their words and their strategies.
import { hitChances, isPlace, Strategy, symbolsOf } from "../hangman.js";
import { Alphabet, written } from "./alphabet.js";
import { Speller } from "./speller.js";

/**
 * @typedef {import("../hangman.js").Board} Board
 * @typedef {import("../hangman.js").Word} Word
 * @typedef {import("../hangman.js").StrategyFile} StrategyFile
 * @typedef {string[]} WinRanges the players' win rate with 1 miss, with 2 and so on, like "68–94%"
 *
 * @typedef {object} LengthData
 * @property {number} misses what its strategy plays for, which is the fair number unless it was given
 * @property {string} fairness "proved", "estimated", "too easy" or "given"
 * @property {StrategyFile} strategy
 * @property {string} bands a letter for each word: e for easy, m for medium, h for hard, or a space
 *
 * @typedef {object} CategoryData
 * @property {string} name
 * @property {number | null} misses the number that is recommended for this category alone
 * @property {WinRanges} wins
 * @property {[string, string][]} spellings how the list spells a word, if that differs
 * @property {[string, number][]} weights none, if they are all equal
 * @property {Record<string, LengthData>} lengths
 *
 * @typedef {object} PlaybookData
 * @property {string} id it changes with the words, the rules and the levels
 * @property {StrategyFile["rules"]} rules
 * @property {string} rulesInWords
 * @property {string | null} language
 * @property {boolean} foldsAccents whether é is played as e
 * @property {import("./alphabet.js").KeyGroup[]} keys one group for each script, in order
 * @property {boolean} hasCapitals it has none where they would be a guess at the language
 * @property {{name: string, misses: number}[]} levels
 * @property {number} firstLevel the one to start with
 * @property {Partial<import("./memory.js").Choices>} firstChoices any other settings to start with
 * @property {string} players whose win rates they are, like "ordinary adults who know the list"
 * @property {WinRanges} wins for all categories together
 * @property {string[]} vocabulary more words for the speller to learn from
 * @property {CategoryData[]} categories
 */

/** @param {Board} board */
export const lengthOf = (board) => board.cells.filter(isPlace).length;

export class Playbook {
  /** @type {Speller | undefined} */
  #speller;

  /** @param {string} packed JSON, through gzip and base 64 */
  static async unpack(packed) {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Playbook(await new Response(stream).json());
  }

  /** @param {PlaybookData} data */
  constructor(data) {
    this.data = data;
    this.alphabet = new Alphabet(data);
    this.categories = data.categories.map((own) => new Category(own));
  }

  /** The best letter by spelling alone, if any is left. @param {Board} board @param {Set<string>} spent */
  letterBySpelling(board, spent) {
    this.#speller ??= new Speller([
      ...this.categories.flatMap((category) => category.texts),
      ...this.data.vocabulary,
    ]);
    const ranked = [...this.#speller.hitChances(board, spent).keys(), ...this.alphabet.letters];
    return ranked.find((letter) => !spent.has(letter));
  }
}

export class Category {
  /** @type {Map<number, Strategy>} */
  #strategies = new Map();

  /** @param {CategoryData} data */
  constructor(data) {
    this.data = data;
    this.lengths = Object.keys(data.lengths).map(Number);
    this.texts = Object.values(data.lengths).flatMap(({ strategy }) => strategy.words);
    this.spellings = new Map(data.spellings);
    this.weights = new Map(data.weights);
  }

  /** It is built when it is first needed. @param {number} length */
  strategy(length) {
    if (!this.#strategies.has(length) && length in this.data.lengths) {
      this.#strategies.set(length, new Strategy(this.data.lengths[length].strategy));
    }
    return this.#strategies.get(length);
  }

  /** The listed words that fit. @param {Board} board */
  candidates(board) {
    return this.strategy(lengthOf(board))?.candidates(board) ?? [];
  }

  /** Its weight in the list. @param {string} text */
  weight(text) {
    return this.weights.get(text) ?? 1;
  }

  /** Each letter's chance to hit, if the word was drawn by the list's weights. @param {Board} board */
  hitChances(board) {
    return hitChances(this.candidates(board), board, (word) => this.weight(word.text));
  }

  /** The same, if the cleverest chooser drew it. It is empty if it draws none that fit. @param {Board} board */
  cleverHitChances(board) {
    const shares = this.strategy(lengthOf(board))?.chooserShares(board) ?? new Map();
    return hitChances([...shares.keys()], board, (word) => shares.get(word));
  }

  /** @param {Word} word */
  spelled(word) {
    return this.spellings.get(word.text) ?? written(word.text);
  }

  /** Its cells with their capitals and accents, where they line up. @param {Word} word */
  spelledCells(word) {
    const symbols = symbolsOf(this.spelled(word).normalize());
    return symbols.length === word.cells.length ? symbols : symbolsOf(word.text);
  }
}
