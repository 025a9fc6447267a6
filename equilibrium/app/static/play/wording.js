// Numbers and boards in words.
import { BLANK } from "../hangman.js";

/** "1 miss", or "1,200 words". @param {number} count @param {string} noun */
export function counted(count, noun) {
  const plural = noun.endsWith("s") ? `${noun}es` : `${noun}s`;
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** Never rounded to a certainty that it is not. @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.01) return "under 1%";
  return share > 0.99 && share < 1 - 1e-9 ? "over 99%" : `${Math.round(100 * share)}%`;
}

/** A list's word, set apart so that it cannot turn the sentence around it. @param {string} text */
export const isolated = (text) => (/^[ -~]*$/.test(text) ? text : `\u2068${text}\u2069`);

/** "cat, cot and 12 more". @param {string[]} texts @param {number} most */
export function someOf(texts, most) {
  const named = texts.slice(0, most).map(isolated).join(", ");
  return texts.length > most
    ? `${named} and ${(texts.length - most).toLocaleString("en")} more`
    : named;
}

/** For a screen reader. @param {string[]} cells */
export const spoken = (cells) =>
  cells.map((cell) => ({ [BLANK]: "blank", " ": "space" })[cell] ?? cell).join(", ");
