// The play page begins here: it unpacks its data, and starts the mode that was last in use.
import { byId } from "./elements.js";
import { ExploreMode } from "./explore.js";
import { GuessMode } from "./guess.js";
import { HintMode } from "./hint.js";
import { Playbook } from "./playbook.js";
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
  new MODES[mode](stage).start();
}

/** @param {Stage} stage */
function listen(stage) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("settings"));
  byId("open-settings").addEventListener("click", () => dialog.showModal());
  byId("close-settings").addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => stage.focusMain());
  stage.settings.onChange((name) => {
    if (name !== "picture") stage.memory.abandon();
    startMode(stage);
  });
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

// Without this, the page goes on saying which browsers it needs.
if ("DecompressionStream" in window) {
  byId("status").textContent = "Loading.";
  const stage = new Stage(await Playbook.unpack(byId("playbook").textContent ?? ""));
  listen(stage);
  startMode(stage);
  for (const id of ["modes", "open-settings", "logbook"]) byId(id).hidden = false;
}
