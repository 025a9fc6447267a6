// What the page draws and says. Users' text only ever becomes text nodes.
import { BLANK, isPlace } from "./hangman.js";
import { lengthOf } from "./playbook.js";

/**
 * @typedef {import("./hangman.js").Board} Board
 * @typedef {import("./playbook.js").Category} Category
 * @typedef {Node | string} Child
 */

const MOST_ROWS = 8;
const GALLOWS = [
  "M60 25a8 8 0 1 0 .1 0",
  "M60 41v22",
  "M60 46l-12 10",
  "M60 46l12 10",
  "M60 63l-10 16",
  "M60 63l10 16",
];

/** @param {string} tag @param {Record<string, string>} attributes @param {Child[]} children */
export function make(tag, attributes = {}, ...children) {
  const element = ["svg", "path", "ellipse"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {Child} text @param {() => void} action @param {Record<string, string>} attributes */
export function button(text, action, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", action);
  return element;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;

/** Never rounded to a certainty that it is not. @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.01) return "under 1%";
  return share > 0.99 && share < 1 - 1e-9 ? "over 99%" : `${Math.round(100 * share)}%`;
}

/** A capital, unless that would be two letters. @param {Category} category @param {string} letter */
export function capital(category, letter) {
  const upper = letter.toLocaleUpperCase(category.book.language ?? "en");
  return upper.length === letter.length ? upper : letter;
}

/** @param {Board} board */
export const spoken = (board) =>
  board.cells.map((cell) => (cell === BLANK ? "blank" : cell === " " ? "space" : cell)).join(", ");

/**
 * A row of cells that breaks only between words. With `choose`, each blank is a toggle.
 * @param {Board} board @param {string[]} spelled @param {(index: number) => Element} [choose]
 */
export function boardView(board, spelled = board.cells, choose = undefined) {
  const words = [make("span", { class: "word" })];
  for (const [index, cell] of board.cells.entries()) {
    const shown = make(
      "span",
      { class: isPlace(cell) ? "cell" : "mark" },
      cell === BLANK ? "" : spelled[index],
    );
    if (cell === " ") words.push(make("span", { class: "word" }));
    else words.at(-1)?.append(cell === BLANK && choose ? choose(index) : shown);
  }
  return make(
    "div",
    { class: "board", role: choose ? "group" : "img", "aria-label": spoken(board) },
    ...words,
  );
}

/** It is finished just when the game is lost. @param {string} kind @param {number} missed @param {number} allowed */
export function pictureView(kind, missed, allowed) {
  const picture = make("svg", { viewBox: "0 0 120 90", "aria-hidden": "true" });
  if (kind === "gallows") {
    const parts = Math.max(Math.min(missed, 1), Math.floor((GALLOWS.length * missed) / allowed));
    picture.append(
      make("path", { d: ["M15 88h50M30 88V8h30v17", ...GALLOWS.slice(0, parts)].join("") }),
    );
  }
  for (let n = 0; kind === "balloons" && n < allowed; n++) {
    const x = 60 + (n - (allowed - 1) / 2) * Math.min(17, 96 / allowed);
    const y = 20 + 12 * (n % 2);
    const end = n < missed ? 74 : y;
    const fill = `hsl(${47 * n} 70% 58%)`;
    picture.append(
      make("path", { d: `M60 88L${n < missed ? (x + 120) / 3 : x} ${end}`, class: "string" }),
    );
    if (n >= missed)
      picture.append(make("ellipse", { cx: `${x}`, cy: `${y}`, rx: "10", ry: "13", fill }));
  }
  return kind === "none" ? "" : picture;
}

/** What a letter teaches. @param {Category} category @param {Board} before @param {string} letter @param {Board} after */
export function lesson(category, before, letter, after) {
  const chances = category.hitChances(before);
  if (!chances.size) return "";
  const [[best, most]] = chances;
  const chance = chances.get(letter) ?? 0;
  const rival = `The likeliest letter, ${capital(category, best)}, had ${percent(most)}.`;
  return (
    `The chance that ${capital(category, letter)} would hit was ${percent(chance)}. ` +
    `${chance >= most ? "No letter was likelier." : rival} ` +
    `${counted(category.candidates(after).length, "word")} left.`
  );
}

/** @param {string} caption @param {string[]} headers @param {Child[][]} rows */
export function tableView(caption, headers, rows) {
  const head = make("tr", {}, ...headers.map((text) => make("th", { scope: "col" }, text)));
  const body = rows.map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, cell))));
  return make("table", {}, make("caption", {}, caption), head, ...body);
}

/**
 * Both sides of the equilibrium on a board.
 * @param {Category} category @param {Board} board @param {(letter: string) => Child} show
 */
export function equilibriumView(category, board, show = (letter) => capital(category, letter)) {
  const strategy = category.strategy(lengthOf(board));
  const chances = category.hitChances(board);
  if (!strategy || !chances.size) return [];
  const letters = [...strategy.letterShares(board)].filter(([, share]) => share >= 0.005);
  const words = [...strategy.chooserShares(board)].slice(0, MOST_ROWS);
  return [
    tableView(
      `The guesser's letters, for a game of ${counted(strategy.file.objective.misses ?? 0, "miss")}`,
      ["Letter", "Its share", "Words with it"],
      letters.map(([one, share]) => [show(one), percent(share), percent(chances.get(one) ?? 0)]),
    ),
    words.length
      ? tableView(
          "The chooser's likeliest words",
          ["Word", "Its share"],
          words.map(([word, share]) => [category.spelled(word), percent(share)]),
        )
      : make("p", {}, "The cleverest chooser picks none of the words that fit."),
  ];
}
