// The picture of a game's misses. It is finished just when the game is lost.
import { make } from "./elements.js";

const SCAFFOLD = "M25 88h45M38 88V6h32v17M38 20l14-14";
const FIGURE = [
  "M70 23a8 8 0 1 0 .1 0",
  "M70 39v22",
  "M70 44l-12 10",
  "M70 44l12 10",
  "M70 61l-10 16",
  "M70 61l10 16",
];
const BALLOONS_A_ROW = 8;

/** @param {string} kind @param {number} missed @param {number} allowed */
export function pictureView(kind, missed, allowed) {
  if (kind === "none") return "";
  const parts = kind === "gallows" ? gallows(missed, allowed) : balloons(missed, allowed);
  return make("svg", { viewBox: "0 0 120 90", "aria-hidden": "true" }, ...parts);
}

/** Every miss adds to the figure, if only half an arm. @param {number} missed @param {number} allowed */
function gallows(missed, allowed) {
  const drawn = (FIGURE.length * missed) / allowed;
  const parts = FIGURE.slice(0, Math.ceil(drawn)).map((d, index) =>
    make("path", { d, pathLength: "1", "stroke-dasharray": `${Math.min(1, drawn - index)} 2` }),
  );
  return [make("path", { d: SCAFFOLD }), ...parts];
}

/** One for each miss that is left. @param {number} missed @param {number} allowed */
function balloons(missed, allowed) {
  const size = Math.min(1, Math.sqrt(BALLOONS_A_ROW / allowed));
  const strings = [];
  const heads = [];
  for (let n = 0; n < allowed; n++) {
    const x = 60 + (n - (allowed - 1) / 2) * Math.min(17, 104 / allowed);
    const y = 15 + 20 * size * (n % (allowed > BALLOONS_A_ROW ? 3 : 2));
    const end = n < missed ? `${(x + 120) / 3} 76` : `${x} ${y}`;
    strings.push(make("path", { d: `M60 88L${end}`, class: "string" }));
    const shape = { cx: `${x}`, cy: `${y}`, rx: `${10 * size}`, ry: `${13 * size}` };
    if (n >= missed) heads.push(make("ellipse", { ...shape, fill: `hsl(${47 * n} 70% 58%)` }));
  }
  return [...strings, ...heads];
}
