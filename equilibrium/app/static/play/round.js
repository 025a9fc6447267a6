// One game in which the player guesses. It draws nothing, and is rebuilt from its guesses on a reload.
import { answered, cellsOf, hitChances, isSolved, newBoard, placesOf, wordOf } from "../hangman.js";
import { lettersIn } from "./alphabet.js";
import { Deck } from "./deck.js";
import { Settings } from "./settings.js";
import { readGuess } from "./typing.js";

/**
 * @typedef {import("../hangman.js").Board} Board
 *
 * @typedef {object} Step a guess, as the review shows it
 * @property {string} guess a letter or a word
 * @property {boolean} isHit
 * @property {number} chance that it would be
 * @property {string} likeliest the letter that was
 * @property {number} bestChance
 */

export class Round {
  /** @type {Step[]} */
  steps = [];

  /** @param {import("./stage.js").Stage} stage @param {import("./memory.js").GuessRound} record */
  constructor({ book, choices, saved }, record) {
    const { card } = record;
    const deck = new Deck(book, record.choices ?? choices);
    this.settings = new Settings(book, record.choices ?? choices);
    this.book = book;
    this.record = record;
    this.category = book.categories[card.category];
    this.allowed = this.settings.misses(this.category, card.length);
    this.word = wordOf(card.text, book.data.rules);
    this.board = newBoard(this.word.start);

    const earlier = saved.seen.slice(0, -1); // its own word is the latest
    const rivals = [...deck.unseen(earlier)].filter(([one]) => one.category === card.category);
    /** The weight with which each word could have been drawn. */
    this.weights = new Map(rivals.map(([one, weight]) => [one.text, weight]));
    for (const guess of record.guesses) this.#apply(guess);
  }

  /** Whether the word could have been drawn. A page that is made again may have other weights. */
  get isPossible() {
    return this.weights.has(this.word.text);
  }

  get isWon() {
    return isSolved(this.board);
  }

  get isOver() {
    return this.isWon || this.record.gaveUp || this.board.missed.length >= this.allowed;
  }

  /** The words that fit, and could have been drawn. */
  get candidates() {
    return this.category.candidates(this.board).filter((word) => this.weights.has(word.text));
  }

  /** Each letter's chance to hit, likeliest first. */
  get chances() {
    return hitChances(this.candidates, this.board, (word) => this.weights.get(word.text) ?? 0);
  }

  /** A letter or the whole word, as it was typed. @param {string} text */
  play(text) {
    const guess = this.#isRight(text)
      ? this.word.cells.join("")
      : readGuess(this.book, this.board, text);
    this.record.guesses.push(guess);
    this.#apply(guess);
  }

  /** It may lack its accents and its marks, unless that makes it another word of the list. @param {string} text */
  #isRight(text) {
    const { alphabet } = this.book;
    const bare = (/** @type {string} */ own) => own.replace(/[^\p{L}\p{M}\d]/gu, "");
    const typed = bare(alphabet.read(text).join(""));
    if (lettersIn(cellsOf(typed)).length < 2) return false;
    if (typed === bare(this.word.cells.join(""))) return true;
    if (/\d/.test(typed) && typed.replace(/\D/g, "") !== this.word.text.replace(/\D/g, ""))
      return false;
    if (this.category.texts.some((other) => bare(cellsOf(other).join("")) === typed)) return false;
    return [this.word.text, this.category.spelled(this.word)].some((own) =>
      alphabet.isAlike(text, own),
    );
  }

  /** @param {string} guess */
  #apply(guess) {
    const { chances, word } = this;
    const [[likeliest, bestChance] = ["", 0]] = chances;
    const isLetter = this.book.alphabet.letters.has(guess);
    const isHit = isLetter ? word.hidden.has(guess) : guess === word.cells.join("");
    const chance = isLetter ? (chances.get(guess) ?? 0) : this.#chanceOfWord(guess);
    this.steps.push({ guess, isHit, chance, likeliest, bestChance });
    this.board =
      isHit && !isLetter
        ? { ...this.board, cells: word.cells }
        : answered(this.board, guess, placesOf(word, guess));
  }

  /** @param {string} guess */
  #chanceOfWord(guess) {
    let own = 0;
    let total = 0;
    for (const word of this.candidates) {
      const weight = this.weights.get(word.text) ?? 0;
      total += weight;
      if (word.cells.join("") === guess) own = weight;
    }
    return own / total;
  }
}
