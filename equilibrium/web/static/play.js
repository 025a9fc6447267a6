// The play page: its settings, and the stage that the modes draw on.
import { draw, isSolved, newBoard, sharesOf } from "./hangman.js";
import { explore, guess, hint, think } from "./modes.js";
import { Category, unpack } from "./playbook.js";
import { counted, make, percent } from "./views.js";

const MODES = { guess, think, hint, explore };
const USUAL_MISSES = 6;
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
  /** @type {(text: string) => (value: string | number) => [string | number, string]} */
  const named = (text) => (value) => [value, text.replace("#", `${value}`)];
  const levels = new Map(data.levels.map((level) => [level.misses, level.win_probability]));
  const isGiven = data.lengths[lengths[0]].fairness === "given";
  const fair = named(isGiven ? `${data.lengths[lengths[0]].misses}` : "Fair to a perfect guesser")(
    "",
  );
  offer("length", [named("Any")(""), ...lengths.map(named("#"))]);
  offer("words", [
    named("Any")(""),
    named("The cleverest chooser's")("clever"),
    ...["easy", "medium", "hard"]
      .filter((band) => [...bands.values()].includes(band))
      .map(named("Only # ones")),
  ]);
  offer("misses", [
    ...[...levels].map(([misses, wins]) => named(`#: people win about ${percent(wins)}`)(misses)),
    fair,
    ...OWN_MISSES.filter((misses) => !levels.has(misses)).map(named("#")),
  ]);
}

/** A word for the settings. A band that has none of that length gives way to the length. @param {Category} category */
function pickWord(category) {
  const [kind, length] = [byId("words").value, +byId("length").value];
  const wordsOf = (/** @type {number} */ n) => category.data.lengths[n].strategy.words;
  const listed = (length ? [length] : category.lengths).flatMap((n) =>
    wordsOf(n).map((text, index) => ({ n, text, index })),
  );
  const banded = listed.filter(({ text }) => category.bands.get(text) === kind);
  const pool = banded.length ? banded : listed;
  for (let tries = 0; ; tries++) {
    const { n, index } = draw(
      sharesOf(pool.map((one) => [one, (category.weights.get(one.text) ?? 1) + 1e-12])),
    );
    const strategy = /** @type {import("./hangman.js").Strategy} */ (category.strategy(n));
    const word = kind === "clever" ? draw(strategy.chooserShares()) : strategy.words[index];
    if (tries > 20 || !isSolved(newBoard(word.start))) return word; // house rules can show all of it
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
    const { misses = USUAL_MISSES, fairness = "" } = category.data.lengths[length] ?? {};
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
