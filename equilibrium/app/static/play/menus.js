// The menus of the settings. Each offers only what has words under the menus before it.
import { byId } from "./elements.js";
import { BANDS } from "./settings.js";

const OWN_MISSES = [3, 4, 5, 6, 8, 10, 12];
export const MENUS = /** @type {const} */ (["category", "length", "words", "misses", "picture"]);

export const menuOf = (/** @type {string} */ name) => /** @type {HTMLSelectElement} */ (byId(name));

/** A choice that is no longer offered gives way to the usual. @param {import("./settings.js").Settings} settings */
export function fillMenus(settings) {
  const { book, choices, categories } = settings;
  /** @param {(typeof MENUS)[number]} name @param {string[][]} offers */
  const offer = (name, offers, usual = "") => {
    const menu = menuOf(name);
    if (!offers.some(([value]) => value === choices[name])) choices[name] = usual;
    menu.replaceChildren(...offers.map(([value, text]) => new Option(text, value)));
    menu.value = choices[name];
    menu.parentElement?.toggleAttribute("hidden", offers.length < 2);
  };
  const lengths = [...new Set(categories.flatMap((one) => one.lengths))].sort((a, b) => a - b);
  const names = book.categories.length > 1 ? book.categories.map((one) => one.data.name) : [];
  offer("category", [["", "Any"], ...names.map((name, index) => [`${index}`, name])]);
  const several = lengths.length > 1 ? lengths : [];
  offer("length", [["", "Any"], ...several.map((length) => [`${length}`, `${length}`])]);
  const games = categories
    .flatMap((one) => Object.entries(one.data.lengths))
    .filter(([length]) => !choices.length || length === choices.length);
  const bands = [...BANDS].filter(([band]) => games.some(([, one]) => one.bands.includes(band)));
  offer("words", [
    ["", "Any"],
    ...bands.map(([band, name]) => [band, `Only ${name} ones`]),
    ["clever", "The cleverest chooser's"],
  ]);
  offer("misses", missesOffered(settings), `level-${book.data.firstLevel}`);
  menuOf("picture").value = choices.picture;
}

/** @param {import("./settings.js").Settings} settings */
function missesOffered(settings) {
  const [first] = settings.categories;
  const named = settings.book.data.levels.map((level, index) => [`level-${index}`, level.name]);
  if (settings.choices.category && first.data.misses) named.push(["category", "For this category"]);
  const offered = named.map(([choice, name]) => {
    const wins = settings.wins(settings.number(choice));
    return [choice, `${name}: ${settings.number(choice)}${wins && ` (wins ${wins})`}`];
  });
  if (Object.values(first.data.lengths)[0].fairness !== "given") {
    offered.push(["challenge", "Challenge: a perfect player's number"]);
  }
  return [...offered, ...OWN_MISSES.map((misses) => [`${misses}`, `${misses}`])];
}
