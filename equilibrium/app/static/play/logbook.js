// Every player's finished games. Each can save their own as a log for `equilibrium calibrate`, and
// they stay in the browser until then. docs/formats.md has the columns.
import { written } from "./alphabet.js";
import { byId, make } from "./elements.js";
import { identityOf, keep, recall } from "./storage.js";
import { counted } from "./wording.js";

/** @typedef {{format: number, player: string, games: Record<string, string>[]}} Logged */

const LOGGED_FORMAT = 1;
const LOG_COLUMNS = [
  ...["player", "category", "word", "guesses", "misses_allowed", "won"],
  ...["reveal", "reveal_repeats", "free", "fold_accents", "time", "game_key"],
  ...["letters", "hints", "unaided"],
];
const BYTE_ORDER_MARK = "\ufeff"; // without it, Excel misreads accents

export class Logbook {
  player = "";

  /** @param {import("./playbook.js").Playbook} book */
  constructor(book) {
    this.book = book;
    this.key = `hangman-equilibrium games ${book.data.id}`;
    byId("save-games").addEventListener("click", () => this.#download());
    byId("clear-games").addEventListener("click", () => this.#clear());
  }

  /** @param {string} name */
  gamesOf(name) {
    return this.#logged.games.filter((game) => isBy(game, name));
  }

  /**
   * Go over to a player, who may take over another name's games. Return whether the guest's memory
   * is theirs: a page that kept only one memory named its owner here.
   * @param {string} player @param {string} [former]
   */
  open(player, former) {
    const isOwner = Boolean(player) && isBy(this.#logged, player);
    this.player = player;
    this.#change((logged) => {
      if (isOwner) logged.player = "";
      for (const game of logged.games)
        if (former !== undefined && isBy(game, former)) game.player = player;
    });
    return isOwner;
  }

  /** @param {import("./round.js").Round} round one that is over */
  add(round) {
    const { alphabet, categories, data } = this.book;
    const guesses = round.record.guesses.map((guess) =>
      alphabet.letters.has(guess) ? guess : `(${guess.replace(/[^\p{L}\p{M}]/gu, "")})`,
    );
    const { hints = [] } = round.record;
    this.#change(({ games }) =>
      games.push({
        player: this.player,
        category: categories.length > 1 ? round.category.data.name : "",
        word: written(round.word.text),
        guesses: written(guesses.join(" ")),
        misses_allowed: `${round.allowed}`,
        won: round.isWon ? "yes" : "no",
        reveal: data.rules?.reveal?.join(" ") ?? "",
        reveal_repeats: data.rules?.reveal_repeats ? "yes" : "no",
        free: written(data.rules?.free ?? ""),
        fold_accents: data.foldsAccents ? "yes" : "no",
        time: new Date().toISOString(),
        game_key: `game-${Math.random().toString(36).slice(2)}`,
        letters: alphabet.sequences.join(" ") || "none",
        hints: `${hints.length}`,
        unaided: `${hints[0] ?? ""}`,
      }),
    );
  }

  #download() {
    const { player } = this;
    const cells = this.gamesOf(player).map((game) => LOG_COLUMNS.map((name) => game[name] ?? ""));
    const rows = [LOG_COLUMNS, ...cells];
    const text = rows.map((row) => `${row.map(csvCell).join(",")}\r\n`).join("");
    const href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, text], { type: "text/csv" }));
    const parts = ["hangman", "games", ...(player.match(/[\p{L}\p{M}\d]+/gu) ?? [])];
    make("a", { href, download: `${parts.join("-")}.csv` }).dispatchEvent(new MouseEvent("click"));
  }

  #clear() {
    const games = counted(this.gamesOf(this.player).length, "game");
    if (!confirm(`Delete your ${games} from this browser? A saved file is not changed.`)) return;
    this.#change((logged) => {
      logged.games = logged.games.filter((game) => !isBy(game, this.player));
    });
  }

  /** It is read each time, since another tab may have added to it. @returns {Logged} */
  get #logged() {
    const stored = recall(this.key);
    return stored?.format === LOGGED_FORMAT
      ? stored
      : { format: LOGGED_FORMAT, player: "", games: [] };
  }

  /** @param {(logged: Logged) => unknown} edit */
  #change(edit) {
    const logged = this.#logged;
    edit(logged);
    keep(this.key, logged);
    const count = this.gamesOf(this.player).length;
    byId("save-games").textContent = `Save ${counted(count, "game")}`;
    for (const id of ["save-games", "clear-games"]) byId(id).toggleAttribute("disabled", !count);
    byId("claim-games").hidden = !this.player || !this.gamesOf("").length;
  }
}

/** @param {{player?: string}} game @param {string} name */
const isBy = ({ player = "" }, name) => identityOf(player) === identityOf(name);

/** An apostrophe keeps a spreadsheet from running a cell as a formula. @param {string} text */
function csvCell(text) {
  const safe = /^\s*[=+@-]/.test(text) ? `'${text}` : text;
  return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
