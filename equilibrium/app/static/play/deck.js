// The words that can come up under the settings, and their chances. Every figure in a game of
// guessing comes from here, so it is true of the way in which the word was drawn.
import { BLANK, draw, wordOf } from "../hangman.js";

/**
 * @typedef {import("./memory.js").Card} Card
 * @typedef {import("./playbook.js").Category} Category
 */

/** @param {Card} card */
export const nameOf = (card) => `${card.category}:${card.text}`;

export class Deck {
  /** @type {Map<Card, number>} */
  #weights = new Map();

  /** @param {import("./playbook.js").Playbook} book @param {import("./memory.js").Choices} choices */
  constructor(book, choices) {
    for (const [number, category] of book.categories.entries()) {
      if (choices.category && number !== +choices.category) continue;
      // The even game leaves out the lengths at which no number is fair, if there are others.
      const isEven = choices.misses === "challenge" && choices.words === "clever";
      const fair = category.lengths.filter((n) => category.data.lengths[n].fairness !== "too easy");
      const usual = isEven && fair.length ? fair : category.lengths;
      for (const length of choices.length ? [+choices.length] : usual) {
        if (length in category.data.lengths) this.#add(category, number, length, choices.words);
      }
    }
    // House rules may show the whole of a word, which then makes no game.
    const { reveal = [], free = "" } = book.data.rules ?? {};
    for (const card of reveal.length || free ? this.#weights.keys() : []) {
      if (!wordOf(card.text, book.data.rules).start.includes(BLANK)) this.#weights.delete(card);
    }
  }

  get size() {
    return this.#weights.size;
  }

  /** The cards that have been played least often, with their weights. @param {string[]} seen */
  unseen(seen) {
    const counts = new Map();
    for (const name of seen) counts.set(name, (counts.get(name) ?? 0) + 1);
    const timesOf = (/** @type {Card} */ card) => counts.get(nameOf(card)) ?? 0;
    let least = Number.POSITIVE_INFINITY;
    for (const card of this.#weights.keys()) least = Math.min(least, timesOf(card));
    return new Map([...this.#weights].filter(([card]) => timesOf(card) === least));
  }

  /** Whether every card has been played, and as often as every other. @param {string[]} seen */
  isUsedUp(seen) {
    const [card] = this.#weights.keys();
    return seen.includes(nameOf(card)) && this.unseen(seen).size === this.size;
  }

  /** @param {string[]} seen */
  draw(seen) {
    const weights = this.unseen(seen);
    const total = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
    return draw(weights, Math.random() * total);
  }

  /**
   * The cleverest chooser shares out each length's weight in its own way.
   * @param {Category} category @param {number} number @param {number} length @param {string} kind
   */
  #add(category, number, length, kind) {
    const { strategy, bands } = category.data.lengths[length];
    const total = strategy.words.reduce((sum, text) => sum + category.weight(text), 0);
    const shares = new Map(Object.entries(strategy.chooser));
    for (const [index, text] of strategy.words.entries()) {
      const weight = kind === "clever" ? total * (shares.get(text) ?? 0) : category.weight(text);
      const isWanted = ["", "clever", bands[index]].includes(kind);
      if (isWanted && weight) this.#weights.set({ category: number, length, text }, weight);
    }
  }
}
