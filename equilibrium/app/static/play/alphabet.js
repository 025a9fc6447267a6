// A list's letters: the keys that play them, and how typed text is read against them.
import { BLANK, cellsOf, isPlace, JOINER, joinedBy } from "../hangman.js";
import { isolated } from "./wording.js";

/** @typedef {{script: string, letters: string[]}} KeyGroup */

/** The accents that Unicode does not take apart from their letters. */
const STROKED = new Map(Object.entries({ ø: "o", ł: "l", đ: "d", ħ: "h" }));
/** Letters that people type as others, when they are in a hurry or have a foreign keyboard. */
const OFTEN_TYPED = new Map([
  ["ı", "i"],
  ["ة", "ه"],
  ["ى", "ي"],
]);
const FINALS = new Map(Object.entries({ σ: "ς", כ: "ך", מ: "ם", נ: "ן", פ: "ף", צ: "ץ" }));
const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Syriac}\p{Script=Thaana}]/u;
const DOTTED_CIRCLE = "\u25cc"; // the usual seat for a vowel sign that is shown alone

/** It sees no difference of case or accent, nor between ß and ss. */
const LOOSELY = new Intl.Collator("en", { sensitivity: "base" });

/** As people write it. @param {string} text */
export const written = (text) => text.replaceAll(JOINER, "");

/** With the last letter of each word in its final form, such as ς. @param {string[]} cells */
export const withFinalForms = (cells) =>
  cells.map((cell, index) => {
    const isLast = index && isPlace(cells[index - 1]) && !isPlace(cells[index + 1] ?? " ");
    return (isLast && FINALS.get(cell)) || cell;
  });

/** Cells less their marks. @param {string[]} cells */
export const lettersIn = (cells) => cells.filter((cell) => isPlace(cell) && cell !== BLANK);

export class Alphabet {
  /** @param {import("./playbook.js").PlaybookData} data */
  constructor({ keys: groups, language, hasCapitals }) {
    this.language = language;
    this.groups = groups;
    this.hasCapitals = hasCapitals;
    this.letters = new Set(groups.flatMap((group) => group.letters));
    /** The letters such as ll, as they are written. */
    this.sequences = [...this.letters].filter((letter) => letter.includes(JOINER)).map(written);
    this.direction = RIGHT_TO_LEFT.test(groups[0].letters.join("")) ? "rtl" : "ltr";
    // Greek's own rules drop accents from capitals, so only Turkish and Azeri get theirs.
    this.caseRules = language === "tr" || language === "az" ? language : "en";
  }

  /** The attributes of an element that holds the list's letters. @returns {Record<string, string>} */
  get attributes() {
    return { dir: this.direction, ...(this.language ? { lang: this.language } : {}) };
  }

  /** Its capital, unless that could be taken for another letter's, as with ß. @param {string} letter */
  capital(letter) {
    const upper = letter.toLocaleUpperCase(this.caseRules);
    const isPlain = upper.toLocaleLowerCase(this.caseRules) === letter || letter === "ς";
    const isUsed = this.hasCapitals && !/\p{Script=Georgian}/u.test(letter);
    return written(isPlain && isUsed ? upper : letter);
  }

  /** A letter as its key shows it. @param {string} letter */
  label(letter) {
    return /^\p{M}/u.test(letter) ? DOTTED_CIRCLE + letter : this.capital(letter);
  }

  /** A letter in a sentence. One of a second script says which, since О looks like O. @param {string} letter */
  named(letter) {
    const group = this.groups.slice(1).find((one) => one.letters.includes(letter));
    return isolated(this.label(letter)) + (group ? ` (${group.script})` : "");
  }

  /** Typed text as cells. An accent that no key has is left off. @param {string} text */
  read(text) {
    const plain = text.trim().normalize("NFKC").replaceAll("İ", "i").replace(/[’‘]/g, "'");
    const cells = cellsOf(written(plain).toLocaleLowerCase(this.caseRules));
    return cellsOf(joinedBy(cells.map((cell) => this.#keyFor(cell)).join(""), this.letters));
  }

  /** Whether two texts differ only in case, accents, spaces and punctuation. @param {string} a @param {string} b */
  isAlike(a, b) {
    const [first, second] = [a, b].map((text) => {
      const letters = written(lettersIn(this.read(text.replaceAll("&", "and"))).join(""));
      const bare = [...letters.normalize("NFD").replace(/\p{Diacritic}(?<=\p{Mn})/gu, "")];
      return bare.map((letter) => OFTEN_TYPED.get(letter) ?? letter).join("");
    });
    return LOOSELY.compare(first, second) === 0;
  }

  /** Vietnamese ấ is played by â, and French â by a. @param {string} cell */
  #keyFor(cell) {
    const [base, ...accents] = cell.normalize("NFD");
    const lessAccented = accents.map((accent) => (base + accent).normalize());
    const bare = accents.every((accent) => /\p{M}/u.test(accent)) ? base : cell;
    const keys = [cell, ...lessAccented, bare, STROKED.get(bare) ?? ""];
    return keys.find((key) => this.letters.has(key)) ?? cell;
  }
}
