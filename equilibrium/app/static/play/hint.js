// Advice for any board that the player types.
import { BLANK, isSolved } from "../hangman.js";
import { aboutEquilibrium, equilibriumView, whyNotLikeliest } from "./analysis.js";
import { byId, field, form, make } from "./elements.js";
import { lengthOf } from "./playbook.js";
import { Round } from "./round.js";
import { exampleWord } from "./think.js";
import { Mistyped, readBoard, spentOn } from "./typing.js";
import { boardView, missesOf } from "./views.js";
import { counted, isolated, someOf } from "./wording.js";

/** @typedef {import("../hangman.js").Board} Board */

const WORDS_LISTED = 10;

export class HintMode {
  reading = make("div", { id: "reading" });
  tables = make("div", { id: "tables" });

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.book = stage.book;
    this.categories = stage.settings.categories;
  }

  start() {
    const { stage } = this;
    const { cells, start, hidden } = exampleWord(this.book, this.categories[0]);
    const [first] = hidden.size > 1 ? hidden : [];
    const typed = cells.map((cell, index) => (cell === first ? cell : start[index])).join("");
    const example = make("code", { id: "example", ...this.book.alphabet.attributes }, typed);
    const { hint } = stage.saved;
    const board = field("board", { value: hint?.board ?? "" });
    const missed = field("missed", { value: hint?.missed ?? "" });
    const question = form(
      () => stage.attempt(() => this.#advise(board.value, missed.value)),
      make("label", {}, make("span", {}, "The board, like ", example), board),
      make("label", { class: "beside" }, "The letters that missed", missed),
      make("button", { id: "submit", class: "primary" }, "Get a hint"),
    );
    const topic = stage.choices.category && stage.settings.topic(this.categories[0]);
    stage.say(`Type a board${topic && ` from ${isolated(topic)}`}, with _ for each blank.`);
    stage.explain();
    stage.show("hint", [question, this.reading], [this.tables]);
    if (hint) stage.attempt(() => this.#advise(hint.board, hint.missed, false));
  }

  /** @param {string} text @param {string} missed */
  #advise(text, missed, isAsked = true) {
    const { stage, book } = this;
    for (const old of [this.reading, this.tables, byId("about")]) old.replaceChildren();
    stage.saved.hint = { board: text, missed };
    stage.memory.save();
    const board = this.#read(text, missed);
    if (isAsked) this.#noteHelp(board);
    const misses = board.missed.length
      ? `the misses ${missesOf(book.alphabet, board)}`
      : "no misses";
    const summary = `Read as ${counted(lengthOf(board), "letter")}, with ${misses}`;
    this.reading.append(boardView(book.alphabet, board), make("p", { class: "note" }, summary));
    if (isSolved(board)) throw new Mistyped(`That board has no blank. Type ${BLANK} for each.`);

    const [category = this.categories[0], ...others] = this.#fitting(board);
    const words = category.candidates(board).map((word) => category.spelled(word));
    const named = (/** @type {string} */ letter) => book.alphabet.named(letter);
    if (!words.length) {
      const letter = book.letterBySpelling(board, spentOn(book, board));
      const advice = letter ? `Guess ${named(letter)}.` : "No letter is left.";
      return stage.say(`${advice} No listed word fits, so this goes by spelling.`);
    }
    const [letter] = category.strategy(lengthOf(board))?.letterShares(board).keys() ?? [];
    const reason = whyNotLikeliest(book.alphabet, category, board, letter);
    const topic = stage.settings.topic(category);
    const count = `${counted(words.length, "word")} left${topic && ` in ${isolated(topic)}`}`;
    const names = others.map((other) => other.data.name);
    const sentences = [
      `Guess ${named(letter)}.`,
      reason,
      `${count}: ${someOf(words, WORDS_LISTED)}.`,
      others.length &&
        `Words of ${someOf(names, WORDS_LISTED)} fit too: pick a category in Settings.`,
    ];
    stage.say(sentences.filter(Boolean).join(" "));
    stage.explain(aboutEquilibrium(category, board));
    this.tables.append(...equilibriumView(category, board, named));
  }

  /**
   * In `ha_ _ _an` the spaces only keep the blanks apart. They stand between words if the list has
   * phrases, unless a listed word fits only without them.
   * @param {string} text @param {string} missed
   */
  #read(text, missed) {
    const asTyped = readBoard(this.book, text, missed);
    const closed = readBoard(this.book, text.replace(/\s/g, ""), missed);
    const hasPhrases = this.categories.some(({ texts }) => texts.some((own) => own.includes(" ")));
    const isPhrase = this.#fitting(asTyped).length || !this.#fitting(closed).length;
    return hasPhrases && isPhrase ? asTyped : closed;
  }

  /** Advice on the very board of the game in Guess is a hint there. @param {Board} board */
  #noteHelp(board) {
    const { guess } = this.stage.saved;
    if (!guess || guess.isCounted) return;
    if (`${new Round(this.stage, guess).board.cells}` === `${board.cells}`)
      this.stage.memory.noteHint();
  }

  /** The categories that have a word for the board. @param {Board} board */
  #fitting(board) {
    return this.categories.filter((category) => category.candidates(board).length);
  }
}
