// The player's finished games, which they can save as a log for `equilibrium calibrate`. They stay
// in the browser until then. docs/formats.md has the columns.
import { byId, make } from "./elements.js";
import { counted } from "./wording.js";

/** @typedef {{format: number, player: string, games: Record<string, string>[]}} Logged */

const LOGGED_FORMAT = 1;
const LOG_COLUMNS = [
  ...["player", "category", "word", "guesses", "misses_allowed", "won"],
  ...["reveal", "reveal_repeats", "free", "fold_accents", "time", "game_key"],
];
const BYTE_ORDER_MARK = "\ufeff"; // without it, Excel misreads accents

export class Logbook {
  /** @type {Logged} */
  #logged = { format: LOGGED_FORMAT, player: "", games: [] };
  #isUnsaved = false; // the browser refuses to store it, so it lasts only until the page is closed
  #name = /** @type {HTMLInputElement} */ (byId("player"));

  /** @param {import("./playbook.js").Playbook} book */
  constructor(book) {
    this.book = book;
    this.key = `hangman-equilibrium games ${book.data.id}`;
    this.#change(() => {});
    this.#name.value = this.#logged.player;
    this.#name.addEventListener("input", () =>
      this.#change((logged) => {
        logged.player = this.#name.value.trim();
      }),
    );
    byId("save-games").addEventListener("click", () => this.#download());
    byId("clear-games").addEventListener("click", () => this.#clear());
  }

  /** @param {import("./round.js").Round} round one that is over */
  add(round) {
    const { alphabet, categories, data } = this.book;
    const guesses = round.record.guesses.map((guess) =>
      alphabet.letters.has(guess) ? guess : `(${guess.replace(/[^\p{L}\p{M}]/gu, "")})`,
    );
    this.#change(({ player, games }) =>
      games.push({
        player,
        category: categories.length > 1 ? round.category.data.name : "",
        word: round.word.text,
        guesses: guesses.join(" "),
        misses_allowed: `${round.allowed}`,
        won: round.isWon ? "yes" : "no",
        reveal: data.rules?.reveal?.join(" ") ?? "",
        reveal_repeats: data.rules?.reveal_repeats ? "yes" : "no",
        free: data.rules?.free ?? "",
        fold_accents: data.foldsAccents ? "yes" : "no",
        time: new Date().toISOString(),
        game_key: `game-${Math.random().toString(36).slice(2)}`,
      }),
    );
  }

  /** Games that were played before any name was given become this player's, for good. */
  #download() {
    this.#change(({ player, games }) => {
      for (const game of games) game.player ||= player;
    });
    const { player, games } = this.#logged;
    const rows = [LOG_COLUMNS, ...games.map((game) => LOG_COLUMNS.map((name) => game[name]))];
    const text = rows.map((row) => `${row.map(csvCell).join(",")}\r\n`).join("");
    const href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, text], { type: "text/csv" }));
    const parts = ["hangman", "games", ...(player.match(/[\p{L}\p{M}\d]+/gu) ?? [])];
    make("a", { href, download: `${parts.join("-")}.csv` }).dispatchEvent(new MouseEvent("click"));
  }

  #clear() {
    const games = counted(this.#logged.games.length, "game");
    if (confirm(`Delete the ${games} that this browser has kept? A saved file is not changed.`)) {
      this.#change((logged) => logged.games.splice(0));
    }
  }

  /** It starts from what is stored, which another tab may have added to. @param {(logged: Logged) => unknown} edit */
  #change(edit) {
    try {
      const stored = JSON.parse(localStorage.getItem(this.key) ?? "null");
      if (stored?.format === LOGGED_FORMAT && !this.#isUnsaved) this.#logged = stored;
    } catch {
      // What cannot be read is replaced by this tab's own games.
    }
    edit(this.#logged);
    try {
      localStorage.setItem(this.key, JSON.stringify(this.#logged));
    } catch {
      this.#isUnsaved = true;
    }
    const count = this.#logged.games.length;
    byId("save-games").textContent = `Save ${counted(count, "game")}`;
    for (const id of ["save-games", "clear-games"]) byId(id).toggleAttribute("disabled", !count);
  }
}

/** An apostrophe keeps a spreadsheet from running a cell as a formula. @param {string} text */
function csvCell(text) {
  const safe = /^\s*[=+@-]/.test(text) ? `'${text}` : text;
  return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
