// Who is playing. A browser may be shared, so each tab asks, and each name has its own memory and log.
import { button, byId, field, form, make } from "./elements.js";
import { identityOf, keep, recall } from "./storage.js";
import { counted, isolated } from "./wording.js";

export class Player {
  /** @param {import("./stage.js").Stage} stage @param {() => void} begin it starts the game */
  constructor(stage, begin) {
    this.stage = stage;
    this.begin = begin;
    this.key = `hangman-equilibrium player ${stage.book.data.id}`;
    /** @type {string | null} it is empty for a guest, and null until it has been asked for */
    this.name = recall(this.key, "sessionStorage");
    byId("change-player").addEventListener("click", () => this.#ask());
    byId("claim-games").addEventListener("click", () => this.#claim());
  }

  start() {
    if (this.name === null) this.#ask();
    else this.#become(this.name);
  }

  #ask() {
    const { stage, name } = this;
    const input = field("player", { maxlength: "40", class: "main" });
    const typed = () => input.value.trim().replace(/\s+/g, " ");
    const mend = () => {
      if (!typed()) return stage.say("Type your name as it should be.");
      const games = counted(stage.logbook.gamesOf(name ?? "").length, "game");
      const moving = `This moves ${games} to ${isolated(typed())}. Did you play them yourself?`;
      if (confirm(moving) && this.#isOwn(typed())) this.#become(typed(), name ?? "");
    };
    const start = () => this.#isOwn(typed()) && this.#become(typed());
    const question = form(
      // Once someone plays, a typed name could be a new player's or a correction.
      name === null ? start : () => stage.say("Is this a new player? Choose one of the buttons."),
      make("label", {}, "Your name, or a nickname that nobody else here has", input),
      button(name === null ? "Start" : "Start as a new player", start, {
        id: "submit",
        class: "primary",
      }),
    );
    const others = [
      button(
        name ? `This is still ${isolated(name)}: correct my name` : "Put this name on my games",
        mend,
        { id: "rename" },
      ),
      button("Back to my game", () => this.#become(name ?? ""), { id: "cancel", class: "quiet" }),
    ];
    this.#offerGame(false);
    stage.onKey = undefined;
    stage.say("Who is playing?");
    stage.explain(
      "Your score and your games stay in this browser, under your name. Type it again next time to go on.",
      "They belong to this game alone, so save your games before you move on to a new one.",
      "With no name you play as a guest.",
    );
    stage.show("player", [], [question, ...(name === null ? [] : others)]);
  }

  /** A name that has games already may be a classmate's. @param {string} name */
  #isOwn(name) {
    const { length } = this.stage.logbook.gamesOf(name);
    if (!name || !length || identityOf(name) === identityOf(this.name ?? "")) return true;
    return confirm(`${isolated(name)} has played ${counted(length, "game")} here. Was that you?`);
  }

  #claim() {
    const games = counted(this.stage.logbook.gamesOf("").length, "game");
    if (confirm(`Did you play the ${games} with no name?`)) this.#become(this.name ?? "", "");
  }

  /** @param {string} name @param {string} [former] the name whose games and score are to be this one's */
  #become(name, former) {
    this.name = name;
    keep(this.key, name, "sessionStorage");
    this.stage.load(name, former);
    byId("change-player").replaceChildren("Playing: ", make("bdi", {}, name || "a guest"));
    this.#offerGame(true);
    this.begin();
  }

  /** @param {boolean} isOffered */
  #offerGame(isOffered) {
    for (const id of ["modes", "open-settings", "change-player", "logbook"]) {
      byId(id).hidden = !isOffered;
    }
  }
}
