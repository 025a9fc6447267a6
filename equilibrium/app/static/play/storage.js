// The browser's storage. What it refuses to store lasts until the page is closed.

/** @typedef {"localStorage" | "sessionStorage"} Place */

/** @type {Map<string, string>} */
const unstored = new Map();

/** It is null if there is none, or if it cannot be read. @param {string} key @param {Place} place */
export function recall(key, place = "localStorage") {
  try {
    return JSON.parse(unstored.get(key) ?? window[place].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value @param {Place} place */
export function keep(key, value, place = "localStorage") {
  try {
    window[place].setItem(key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, JSON.stringify(value));
  }
}

/** It is the same for two ways to type one name. @param {string} name */
export const identityOf = (name) => name.normalize().toLowerCase();
