// What the four modes share: the data, the settings, and the part of the page that they draw on.
import { byId, make } from "./elements.js";
import { Guard } from "./guard.js";
import { Logbook } from "./logbook.js";
import { Memory } from "./memory.js";
import { Settings } from "./settings.js";
import { Mistyped } from "./typing.js";

/** @typedef {import("./elements.js").Child} Child */

export class Stage {
  #guard = new Guard(byId("game"));
  #screen = "";
  /** @type {((event: KeyboardEvent) => void) | undefined} for keys pressed outside any text field */
  onKey;

  /** @param {import("./playbook.js").Playbook} book */
  constructor(book) {
    this.book = book;
    this.logbook = new Logbook(book);
    this.memory = new Memory(book.data, "");
  }

  get saved() {
    return this.memory.saved;
  }

  get choices() {
    return this.saved.choices;
  }

  get settings() {
    return new Settings(this.book, this.choices);
  }

  /** A player's memory and games. @param {string} player @param {string} [former] a name to take over */
  load(player, former) {
    this.memory = new Memory(this.book.data, player);
    if (this.logbook.open(player, former)) this.memory.takeOver("");
    if (former !== undefined) this.memory.takeOver(former);
  }

  /**
   * Draw above and below the status line, and save. `screen` names what is shown: when it changes,
   * a repeated tap or Enter is dropped.
   * @param {string} screen @param {Child[]} above @param {Child[]} below
   */
  show(screen, above, below) {
    // Someone who moves about by the keyboard must not lose their place.
    const place = byId("game").querySelector(":focus-visible")?.id;
    byId("scene").replaceChildren(...above);
    byId("controls").replaceChildren(...below);
    const kept = place && document.getElementById(place);
    if (kept) kept.focus({ preventScroll: true });
    else this.focusMain();
    if (screen !== this.#screen) this.#guard.arm();
    this.#screen = screen;
    if (screen !== "player") this.memory.save();
  }

  /** The control that Enter is to work, if the screen has one. */
  focusMain() {
    const main = byId("controls").querySelector(".main, .choice");
    if (main instanceof HTMLElement) main.focus({ preventScroll: true });
  }

  /** @param {string} text @param {string} unseen more, for screen readers */
  say(text, unseen = "") {
    byId("status").replaceChildren(text, make("span", { class: "unseen" }, unseen && ` ${unseen}`));
  }

  /** The small print, which says what game this is. @param {string[]} sentences */
  explain(...sentences) {
    byId("about").textContent = sentences.filter(Boolean).join(" ");
  }

  /** Do something with typed text. If it is mistyped, say why, and leave it to be mended. @param {() => void} act */
  attempt(act, comfort = "") {
    try {
      act();
    } catch (error) {
      if (!(error instanceof Mistyped)) throw error;
      this.say(`${error.message} ${comfort}`.trim());
    }
  }
}
