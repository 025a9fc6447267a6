// The play page begins here: it unpacks its data, and starts the mode that was last in use.
import { byId } from "./elements.js";
import { ExploreMode } from "./explore.js";
import { GuessMode } from "./guess.js";
import { HintMode } from "./hint.js";
import { fillMenus, MENUS, menuOf } from "./menus.js";
import { Playbook } from "./playbook.js";
import { Player } from "./player.js";
import { Stage } from "./stage.js";
import { ThinkMode } from "./think.js";

const MODES = { guess: GuessMode, think: ThinkMode, hint: HintMode, explore: ExploreMode };

/** @param {Stage} stage */
function startMode(stage) {
  const mode = /** @type {keyof MODES} */ (stage.choices.mode);
  for (const name of Object.keys(MODES)) {
    byId(`mode-${name}`).setAttribute("aria-pressed", `${name === mode}`);
  }
  stage.onKey = undefined;
  fillMenus(stage.settings);
  new MODES[mode](stage).start();
}

/** @param {Stage} stage */
function listen(stage) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("settings"));
  byId("open-settings").addEventListener("click", () => dialog.showModal());
  byId("close-settings").addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => stage.focusMain());
  for (const name of MENUS) {
    menuOf(name).addEventListener("change", () => {
      if (name !== "picture") stage.memory.settle();
      stage.choices[name] = menuOf(name).value;
      startMode(stage);
    });
  }
  for (const name of Object.keys(MODES)) {
    byId(`mode-${name}`).addEventListener("click", () => {
      stage.choices.mode = name;
      startMode(stage);
    });
  }
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement;
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if (!isTyping && !isShortcut && !dialog.open) stage.onKey?.(event);
  });
}

/** A tab that another has overtaken catches up before it acts, or it would save its old game. @param {Stage} stage */
function followOtherTabs(stage) {
  const catchUp = (/** @type {Event} */ event) => {
    if (byId("modes").hidden || !stage.memory.isStale) return;
    event.stopImmediatePropagation();
    if (event.type !== "keydown") event.preventDefault();
    const { mode } = stage.choices;
    stage.load(stage.logbook.player);
    stage.choices.mode = mode;
    startMode(stage);
  };
  for (const type of ["focus", "click", "keydown", "change", "submit"]) {
    window.addEventListener(type, catchUp, type !== "focus");
  }
}

// Without this, the page goes on saying which browsers it needs.
if ("DecompressionStream" in window) {
  byId("status").textContent = "Loading.";
  const stage = new Stage(await Playbook.unpack(byId("playbook").textContent ?? ""));
  listen(stage);
  followOtherTabs(stage);
  new Player(stage, () => startMode(stage)).start();
}
