// Stepping through the equilibrium: pick a letter, pick its reply, and see what both sides do next.
import { answered, isSolved, newBoard, placesOf, sharesOf, wordOf } from "../hangman.js";
import { aboutEquilibrium, equilibriumView } from "./analysis.js";
import { Deck } from "./deck.js";
import { button, make, table } from "./elements.js";
import { lengthOf } from "./playbook.js";
import { boardView, missesOf } from "./views.js";
import { counted, isolated, percent, spoken } from "./wording.js";

const MOST_REPLIES = 12;

export class ExploreMode {
  /** @type {import("../hangman.js").Board[]} from the start to the one that is shown */
  #boards = [];

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.alphabet = stage.book.alphabet;
    this.category = stage.settings.categories[0];
  }

  get board() {
    return this.#boards[this.#boards.length - 1];
  }

  /** From the blank board of a word that is drawn at random. */
  start() {
    const { book, choices } = this.stage;
    const deck = new Deck(book, { ...choices, words: "" });
    const card = deck.size ? deck.draw([]) : undefined;
    if (card) this.category = book.categories[card.category];
    const text = card?.text ?? this.category.texts[0];
    this.#boards = [newBoard(wordOf(text, book.data.rules).start)];
    this.#draw();
  }

  /** @param {string} letter the one that waits for its reply, if any */
  #draw(letter = "") {
    const { stage, board, alphabet } = this;
    const pick = (/** @type {string} */ one) =>
      button(alphabet.named(one), () => this.#draw(one), { id: `key-${one}`, class: "choice" });
    const back = () => {
      if (!letter && this.#boards.length > 1) this.#boards.pop();
      this.#draw();
    };
    const topic = stage.settings.topic(this.category);
    const left = `${counted(this.category.candidates(board).length, "word")} left`;
    const where = `${topic && ` in ${isolated(topic)}`}, after ${counted(board.missed.length, "miss")}`;
    const next = isSolved(board) ? " It is found." : ` Pick ${letter ? "a reply" : "a letter"}.`;
    const allowed = this.category.strategy(lengthOf(board))?.file.objective.misses ?? 0;
    const lost =
      board.missed.length >= allowed
        ? ` A game of ${counted(allowed, "miss")} is lost by now.`
        : "";
    stage.say(`${left}${where}.${lost}${next}`, spoken(board.cells));
    stage.explain(aboutEquilibrium(this.category, board));
    stage.show(
      `exploring ${this.#boards.length} ${letter}`,
      [boardView(alphabet, board), make("p", { class: "missed" }, missesOf(alphabet, board))],
      [
        make(
          "p",
          { class: "buttons" },
          button("Back", back, { id: "undo", class: "quiet" }),
          button("Another board", () => this.start(), {
            id: "restart",
            class: isSolved(board) ? "main" : "quiet",
          }),
        ),
        ...(letter ? [this.#replies(letter)] : equilibriumView(this.category, board, pick)),
      ],
    );
  }

  /** @param {string} letter */
  #replies(letter) {
    const { board, alphabet } = this;
    const words = this.category.candidates(board);
    const shares = sharesOf(
      words.map((word) => [placesOf(word, letter).join(), this.category.weight(word.text)]),
    );
    const rows = [...shares].slice(0, MOST_REPLIES).map(([places, share], row) => {
      const after = answered(board, letter, places ? places.split(",").map(Number) : []);
      const go = () => {
        this.#boards.push(after);
        this.#draw();
      };
      const reply = places ? make("code", alphabet.attributes, after.cells.join("")) : "A miss";
      return [button(reply, go, { id: `reply-${row}`, class: "choice" }), percent(share)];
    });
    const caption = `The commonest replies to ${alphabet.named(letter)}`;
    return table(caption, ["Reply", "Chance, for a listed word"], rows);
  }
}
