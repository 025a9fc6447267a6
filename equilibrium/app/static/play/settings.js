// The settings: their menus, what they mean for a game, and how to say that truly.
import { byId } from "./elements.js";
import { counted } from "./wording.js";

/** @typedef {import("./playbook.js").Category} Category */

const BANDS = new Map(Object.entries({ e: "easy", m: "medium", h: "hard" }));
const OWN_MISSES = [3, 4, 5, 6, 8, 10, 12];
const MISSES_FOR_UNLISTED_LENGTH = 6;
const MENUS = /** @type {const} */ (["category", "length", "words", "misses", "picture"]);

const menuOf = (/** @type {string} */ name) => /** @type {HTMLSelectElement} */ (byId(name));

export class Settings {
  /** @param {import("./playbook.js").Playbook} book @param {import("./memory.js").Choices} choices */
  constructor(book, choices) {
    this.book = book;
    this.choices = choices;
    this.#offerAll();
    menuOf("picture").value = choices.picture;
  }

  /** @param {(name: string) => void} act */
  onChange(act) {
    for (const name of MENUS) {
      menuOf(name).addEventListener("change", () => {
        this.choices[name] = menuOf(name).value;
        this.#offerAll();
        act(name);
      });
    }
  }

  /** The one that is chosen. Where a mode cannot take them all, the first stands in. */
  get category() {
    return this.book.categories[+this.choices.category];
  }

  /** Its name, if the list has others. @param {Category} category */
  topic(category) {
    return this.book.categories.length > 1 ? category.data.name : "";
  }

  /** The miss on which the guesser loses. @param {Category} category @param {number} length */
  misses(category, length) {
    if (this.choices.misses !== "challenge") return this.#number(this.choices.misses);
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
    const wins = this.#wins(this.#number(misses));
    const estimate = `By an estimate, ${this.book.data.players} win about ${wins} of such games.`;
    return wins ? `${drawn} ${estimate}` : drawn;
  }

  /** NaN for the challenge, whose number depends on the word. @param {string} choice */
  #number(choice) {
    if (choice === "category") return this.category.data.misses ?? Number.NaN;
    const level = choice.startsWith("level-") && this.book.data.levels[+choice.slice(6)];
    return level ? level.misses : +choice;
  }

  /** A win rate is known only for words that are drawn from a whole category or list. @param {number} misses */
  #wins(misses) {
    if (this.choices.length || this.choices.words) return "";
    const { wins } = this.choices.category ? this.category.data : this.book.data;
    return wins[Math.min(misses, wins.length) - 1] ?? "";
  }

  /** Each menu offers only what has words under the menus before it. */
  #offerAll() {
    const { book, choices } = this;
    const chosen = choices.category ? [this.category] : book.categories;
    const lengths = [...new Set(chosen.flatMap((one) => one.lengths))].sort((a, b) => a - b);
    const names = book.categories.length > 1 ? book.categories.map((one) => one.data.name) : [];
    this.#offer("category", [["", "Any"], ...names.map((name, index) => [`${index}`, name])]);
    const several = lengths.length > 1 ? lengths : [];
    this.#offer("length", [["", "Any"], ...several.map((length) => [`${length}`, `${length}`])]);
    const games = chosen
      .flatMap((one) => Object.entries(one.data.lengths))
      .filter(([length]) => !choices.length || length === choices.length);
    const bands = [...BANDS].filter(([band]) => games.some(([, one]) => one.bands.includes(band)));
    this.#offer("words", [
      ["", "Any"],
      ...bands.map(([band, name]) => [band, `Only ${name} ones`]),
      ["clever", "The cleverest chooser's"],
    ]);
    this.#offer("misses", this.#missesOffered(chosen), `level-${book.data.firstLevel}`);
  }

  /** @param {Category[]} chosen */
  #missesOffered(chosen) {
    const { levels } = this.book.data;
    const named = levels.map((level, index) => [`level-${index}`, level.name]);
    if (this.choices.category && this.category.data.misses) {
      named.push(["category", "For this category"]);
    }
    const offered = named.map(([choice, name]) => {
      const wins = this.#wins(this.#number(choice));
      return [choice, `${name}: ${this.#number(choice)}${wins && ` (wins ${wins})`}`];
    });
    if (Object.values(chosen[0].data.lengths)[0].fairness !== "given") {
      offered.push(["challenge", "Challenge: a perfect player's number"]);
    }
    return [...offered, ...OWN_MISSES.map((misses) => [`${misses}`, `${misses}`])];
  }

  /** A choice that is no longer offered gives way to the usual. @param {(typeof MENUS)[number]} name @param {string[][]} offers */
  #offer(name, offers, usual = "") {
    const menu = menuOf(name);
    if (!offers.some(([value]) => value === this.choices[name])) this.choices[name] = usual;
    menu.replaceChildren(...offers.map(([value, text]) => new Option(text, value)));
    menu.value = this.choices[name];
    menu.parentElement?.toggleAttribute("hidden", offers.length < 2);
  }
}
