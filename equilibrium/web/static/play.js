// The play page: its settings, and the stage that the modes draw on.
import { draw, isSolved, newBoard, sharesOf } from "./hangman.js";
import { explore, guess, hint, think } from "./modes.js";
import { Category, unpack } from "./playbook.js";
import { counted, make, percent } from "./views.js";

const MODES = { guess, think, hint, explore };
const BANDS = ["easy", "medium", "hard"];
const LEAST_WEIGHT = 1e-12; // so that words can be drawn even if none has any weight
const MOST_REDRAWS = 20; // of a word that house rules show whole
const MISSES_FOR_UNLISTED_LENGTH = 6;
const OWN_MISSES = [4, 6, 8, 10, 12];

const byId = (/** @type {string} */ id) =>
  /** @type {HTMLSelectElement} */ (document.getElementById(id));

/** @param {string} id @param {[string | number, string][]} choices */
function offer(id, choices) {
  byId(id).replaceChildren(...choices.map(([value, text]) => new Option(text, `${value}`)));
  byId(id).parentElement?.toggleAttribute("hidden", choices.length < 2);
}

/** @param {Category} category */
function offerSettings({ lengths, bands, data }) {
  /** @type {(value: string | number, text?: string) => [string | number, string]} */
  const choice = (value, text = `${value}`) => [value, text];
  const levels = new Map(data.levels.map((level) => [level.misses, level.win_probability]));
  const first = data.lengths[lengths[0]];
  const fair = first.fairness === "given" ? `${first.misses}` : "Fair to a perfect guesser";
  const usedBands = BANDS.filter((band) => [...bands.values()].includes(band));
  offer("length", [choice("", "Any"), ...lengths.map((length) => choice(length))]);
  offer("words", [
    choice("", "Any"),
    choice("clever", "The cleverest chooser's"),
    ...usedBands.map((band) => choice(band, `Only ${band} ones`)),
  ]);
  offer("misses", [
    ...[...levels].map(([misses, wins]) =>
      choice(misses, `${misses}: people win about ${percent(wins)}`),
    ),
    choice("", fair),
    ...OWN_MISSES.filter((misses) => !levels.has(misses)).map((misses) => choice(misses)),
  ]);
}

/** A word for the settings. A band that has none of that length gives way to the length. @param {Category} category */
function pickWord(category) {
  const kind = byId("words").value;
  const length = +byId("length").value;
  const wordsOf = (/** @type {number} */ n) => category.data.lengths[n].strategy.words;
  const listed = (length ? [length] : category.lengths).flatMap((n) =>
    wordsOf(n).map((text, index) => ({ n, text, index })),
  );
  const banded = listed.filter(({ text }) => category.bands.get(text) === kind);
  const pool = banded.length ? banded : listed;
  for (let tries = 0; ; tries++) {
    const { n, index } = draw(
      sharesOf(pool.map((one) => [one, (category.weights.get(one.text) ?? 1) + LEAST_WEIGHT])),
    );
    const strategy = /** @type {import("./hangman.js").Strategy} */ (category.strategy(n));
    const word = kind === "clever" ? draw(strategy.chooserShares()) : strategy.words[index];
    if (tries > MOST_REDRAWS || !isSolved(newBoard(word.start))) return word;
  }
}

/** Keep the focus on the same control, so that a keyboard or a screen reader does not lose its place. @param {(Node | string)[]} children */
function show(...children) {
  const focused = document.activeElement;
  const wasHere = byId("stage").contains(focused);
  byId("stage").replaceChildren(...children);
  const first = byId("stage").querySelector("button");
  if (wasHere) (document.getElementById(focused?.id ?? "") ?? byId("again") ?? first)?.focus();
}

/** @param {string} text */
function say(text, unseen = "") {
  byId("status").replaceChildren(text, make("span", { class: "unseen" }, ` ${unseen}`));
}

const book = await unpack(byId("playbook").textContent ?? "");
const categories = book.categories.map((data) => new Category(book, data));
/** @type {import("./modes.js").Stage} */
let stage;

function restart() {
  const category = categories[+byId("category").value];
  const mode = /** @type {keyof MODES} */ (byId("mode").value);
  const missesFor = (/** @type {number} */ length) => {
    const { misses = MISSES_FOR_UNLISTED_LENGTH, fairness = "" } =
      category.data.lengths[length] ?? {};
    const isFair = !byId("misses").value && fairness && fairness !== "given";
    const why =
      fairness === "too easy"
        ? "a perfect guesser is the favourite even with 1 miss"
        : `the fair number is ${misses} (${fairness})`;
    byId("fairness").textContent = isFair ? `At ${counted(length, "letter")}, ${why}.` : "";
    return +byId("misses").value || misses;
  };
  byId("fairness").textContent = "";
  stage = {
    category,
    show,
    say,
    restart,
    missesFor,
    pickWord: () => pickWord(category),
    picture: () => byId("picture").value,
  };
  MODES[mode](stage);
}

function changeCategory() {
  offerSettings(categories[+byId("category").value]);
  restart();
}

offer(
  "category",
  book.categories.map(({ name }, index) => [index, name]),
);
byId("stage").dir = /[\p{Script=Hebrew}\p{Script=Arabic}]/u.test(book.alphabet[0] ?? "")
  ? "rtl"
  : "ltr";
byId("category").addEventListener("change", changeCategory);
byId("picture").addEventListener("change", () => stage.redraw?.());
byId("restart").addEventListener("click", restart);
for (const id of ["mode", "length", "words", "misses"])
  byId(id).addEventListener("change", restart);
document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement;
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isTyping || isShortcut || !stage.onKey || !/^\S$/u.test(event.key)) return;
  event.preventDefault(); // or else a menu that has the focus would take it too
  stage.onKey(event.key);
});
changeCategory();
