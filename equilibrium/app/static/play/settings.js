// What some settings mean for a game, and how to say that truly.
import { counted } from "./wording.js";

/** @typedef {import("./playbook.js").Category} Category */

export const BANDS = new Map(Object.entries({ e: "easy", m: "medium", h: "hard" }));
const MISSES_FOR_UNLISTED_LENGTH = 6;

export class Settings {
  /** @param {import("./playbook.js").Playbook} book @param {import("./memory.js").Choices} choices */
  constructor(book, choices) {
    this.book = book;
    this.choices = choices;
  }

  /** The one that is chosen, or else all. */
  get categories() {
    const { categories } = this.book;
    return this.choices.category ? [categories[+this.choices.category]] : categories;
  }

  /** Its name, if the list has others. @param {Category} category */
  topic(category) {
    return this.book.categories.length > 1 ? category.data.name : "";
  }

  /** The miss on which the guesser loses. @param {Category} category @param {number} length */
  misses(category, length) {
    if (this.choices.misses !== "challenge") return this.number(this.choices.misses);
    return category.data.lengths[length]?.misses ?? MISSES_FOR_UNLISTED_LENGTH;
  }

  /** Where a game's number of misses comes from. @param {Category} category @param {number} length */
  aboutMisses(category, length) {
    const { misses, fairness } = category.data.lengths[length] ?? {};
    if (this.choices.misses !== "challenge" || !fairness) return "";
    const start = `With ${counted(length, "letter")}, a perfect guesser`;
    if (fairness === "too easy") return `${start} is the favourite even if the first miss loses.`;
    return (
      `${start} has the nearest to an even chance against the cleverest chooser with ` +
      `${counted(misses, "miss")} (${fairness}).`
    );
  }

  /** How the computer draws its words, and how often players then win. */
  aboutWords() {
    const { words, misses } = this.choices;
    const isWeighted = this.book.categories.some((category) => category.weights.size);
    const way = isWeighted ? "by the list's weights" : "evenly";
    const among = BANDS.has(words) ? `the ${BANDS.get(words)} ones` : "those";
    const drawn =
      words === "clever"
        ? "Words are drawn by the weights of the cleverest chooser, which make the mix that is " +
          "hardest for a perfect guesser, from those that you have not had."
        : `Words are drawn ${way} from ${among} that you have not had.`;
    const wins = this.wins(this.number(misses));
    const estimate = `By an estimate, ${this.book.data.players} win about ${wins} of such games.`;
    return wins ? `${drawn} ${estimate}` : drawn;
  }

  /** NaN for the challenge, whose number depends on the word. @param {string} choice */
  number(choice) {
    if (choice === "category") return this.categories[0].data.misses ?? Number.NaN;
    const level = choice.startsWith("level-") && this.book.data.levels[+choice.slice(6)];
    return level ? level.misses : +choice;
  }

  /** A win rate is known only for words that are drawn from a whole category or list. @param {number} misses */
  wins(misses) {
    if (this.choices.length || this.choices.words) return "";
    const { wins } = this.choices.category ? this.categories[0].data : this.book.data;
    return wins[Math.min(misses, wins.length) - 1] ?? "";
  }
}
