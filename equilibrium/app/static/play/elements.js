// Building elements. Users' text only ever becomes text nodes.

/** @typedef {Node | string} Child */

const DRAWN_TAGS = ["svg", "path", "ellipse"];

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {Record<string, string>} attributes @param {Child[]} children */
export function make(tag, attributes = {}, ...children) {
  const element = DRAWN_TAGS.includes(tag)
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

/** A text field that the browser does not correct. @param {string} id @param {Record<string, string>} attributes */
export function field(id, attributes = {}) {
  const plain = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", dir: "auto" };
  const input = make("input", { id, spellcheck: "false", ...plain, ...attributes });
  return /** @type {HTMLInputElement} */ (input);
}

/** @param {() => void} submit @param {Child[]} children */
export function form(submit, ...children) {
  const element = make("form", {}, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/** @param {string} caption @param {string[]} headers @param {Child[][]} rows */
export function table(caption, headers, rows) {
  const head = make("tr", {}, ...headers.map((text) => make("th", { scope: "col" }, text)));
  const body = rows.map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, cell))));
  const parts = [make("thead", {}, head), make("tbody", {}, ...body)];
  return make("table", {}, make("caption", {}, caption), ...parts);
}
