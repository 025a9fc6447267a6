// The player thinks of a word, and the computer guesses it.
import { answered, BLANK, draw, isSolved, newBoard, wordOf } from "../hangman.js";
import { lettersIn, withFinalForms, written } from "./alphabet.js";
import { button, byId, field, form, make } from "./elements.js";
import { lengthOf } from "./playbook.js";
import { Settings } from "./settings.js";
import { cellsByPlace, Mistyped, readBoard, readPlaces, spentOn, wordOn } from "./typing.js";
import { boardView, tallyView } from "./views.js";
import { counted, isolated, someOf, spoken } from "./wording.js";

const WORDS_NAMED = 5;

/**
 * A word of the list to show how a board is typed: a plain one with some blanks, if there is one.
 * @param {import("./playbook.js").Playbook} book @param {import("./playbook.js").Category} category
 */
export function exampleWord(book, category) {
  const isApt = (/** @type {string} */ text) =>
    /^\p{L}{4,}$/u.test(text) && wordOf(text, book.data.rules).hidden.size > 1;
  const hasBlank = (/** @type {string} */ text) => wordOf(text, book.data.rules).hidden.size > 0;
  const { texts } = category;
  return wordOf(texts.find(isApt) ?? texts.find(hasBlank) ?? texts[0], book.data.rules);
}

export class ThinkMode {
  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.book = stage.book;
  }

  /** Those that the game began under. */
  get settings() {
    return new Settings(this.book, this.stage.saved.think?.choices ?? this.stage.choices);
  }

  /** The one to play by, which is the one with the most words for a board. @param {import("../hangman.js").Board} board */
  categoryFor(board) {
    const { categories } = this.settings;
    const counts = categories.map((category) => category.candidates(board).length);
    return categories[counts.indexOf(Math.max(...counts))];
  }

  /** The category's name, if the player is held to one. */
  get topic() {
    const { settings } = this;
    return settings.choices.category && settings.topic(settings.categories[0]);
  }

  get round() {
    return /** @type {import("./memory.js").ThinkRound} */ (this.stage.saved.think);
  }

  get board() {
    const { start, letters, replies } = this.round;
    return replies.reduce((board, cells, n) => answered(board, letters[n], cells), newBoard(start));
  }

  get allowed() {
    const start = newBoard(this.round.start);
    return this.settings.misses(this.categoryFor(start), lengthOf(start));
  }

  /** The guess that waits for its reply. There is none once the game is over. */
  get letter() {
    return this.round.letters.at(this.round.replies.length);
  }

  start() {
    this.stage.onKey = (event) => this.#press(event);
    if (this.stage.saved.think) this.#draw();
    else this.#ask();
  }

  #ask() {
    const { stage, book } = this;
    stage.saved.think = null;
    const [category] = this.settings.categories;
    const word = exampleWord(book, category);
    const start = word.start.join("");
    const isAllBlank = word.start.every((cell) => cell === BLANK);
    const shown = book.data.rulesInWords && `, with ${book.data.rulesInWords}`;
    const typed = isAllBlank && !shown ? `${word.start.length}` : start;
    const example = `For ${isolated(category.spelled(word))}, type `;
    const label = shown
      ? `Its board${shown}. `
      : "Its length, or for a phrase the length of each word. ";
    const input = field("start");
    const { topic } = this;
    stage.say(`Think of a word${topic && ` in ${isolated(topic)}`}, and I will guess it.`);
    stage.explain(
      "The word need not be in the list.",
      topic && "Settings has the other categories.",
    );
    const code = make("code", { id: "example", ...book.alphabet.attributes }, typed);
    const question = form(
      () => stage.attempt(() => this.#begin(input.value)),
      make("label", {}, make("span", {}, label, example, code), input),
      make("button", { id: "submit", class: "primary" }, "Start"),
    );
    input.classList.add("main");
    stage.show("asking", [], [question]);
  }

  /** @param {string} text */
  #begin(text) {
    const { start, cells } = readBoard(this.book, text);
    if (cells.join() !== start.join())
      throw new Mistyped("Keep its letters secret: type _ for each.");
    if (!cells.includes(BLANK)) throw new Mistyped("That leaves me nothing to guess.");
    this.stage.saved.think = { start, letters: [], replies: [], marked: [] };
    this.#guess();
  }

  /** Draw the next letter, unless the game is over. */
  #guess() {
    const { board } = this;
    if (!isSolved(board) && board.missed.length < this.allowed) {
      const shares = this.categoryFor(board).strategy(lengthOf(board))?.letterShares(board);
      const letter = shares?.size
        ? draw(shares)
        : this.book.letterBySpelling(board, spentOn(this.book, board));
      if (letter) this.round.letters.push(letter);
    }
    this.#draw();
  }

  /** @param {string} text the places */
  #reply(text) {
    this.stage.attempt(() => {
      this.round.replies.push(readPlaces(this.board, text));
      this.round.marked = [];
      this.#guess();
    });
  }

  /** One step back: the latest place that was marked, or else the latest reply. */
  #undo() {
    const { marked, replies, letters } = this.round;
    if (marked.length) marked.pop();
    else if (replies.pop()) letters.length = replies.length + 1;
    else return this.#ask();
    this.#draw();
  }

  /** @param {number} cell */
  #toggle(cell) {
    const { marked } = this.round;
    this.round.marked = marked.includes(cell)
      ? marked.filter((c) => c !== cell)
      : [...marked, cell];
    this.#draw();
  }

  /** A digit goes to the field of places, and Enter replies, unless it is on a button. @param {KeyboardEvent} event */
  #press(event) {
    const places = /** @type {HTMLInputElement | null} */ (document.getElementById("places"));
    const isOnButton = event.target instanceof HTMLButtonElement;
    if (places && /^\p{Nd}$/u.test(event.key)) {
      places.focus();
      if (places.value) places.value += " ";
    } else if (places && event.key === "Enter" && !isOnButton) {
      event.preventDefault();
      this.#reply(places.value);
    }
  }

  #draw() {
    const { stage, board, letter } = this;
    const strategy = this.categoryFor(board).strategy(lengthOf(board));
    const solvedFor = counted(strategy?.file.objective.misses ?? 0, "miss");
    stage.say(this.#news(), spoken(board.cells));
    stage.explain(
      strategy
        ? `While a listed word fits, I play the mix of letters that was worked out for a game of ${solvedFor} against the cleverest chooser.`
        : "The list has no word of this length, so I go by spelling.",
      this.settings.aboutMisses(this.categoryFor(newBoard(board.start)), lengthOf(board)),
    );
    const undo = button("Undo", () => this.#undo(), { id: "undo" });
    stage.show(
      `reply ${this.round.replies.length}`,
      [tallyView(stage, board, this.allowed, this.topic), this.#boardView()],
      letter ? this.#replying(undo) : this.#ending(undo),
    );
  }

  #news() {
    const { board, letter } = this;
    const spelled = this.settings.categories.flatMap((category) =>
      category.candidates(board).map((word) => category.spelled(word)),
    );
    const words = [...new Set(spelled)];
    if (letter) {
      const method = words.length
        ? `${counted(words.length, "listed word")} ${words.length > 1 ? "fit" : "fits"}.`
        : "No listed word fits, so I am going by spelling.";
      return `I guess the letter ${this.#label()}. ${method}`;
    }
    if (isSolved(board))
      return `I win. Your word is ${isolated(words[0] ?? written(withFinalForms(board.cells).join("")))}.`;
    if (!words.length) return "You win. What was your word?";
    return `You win. These still fit: ${someOf(words, WORDS_NAMED)}.`;
  }

  #label() {
    return this.book.alphabet.named(this.letter ?? "");
  }

  #boardView() {
    const { board, letter } = this;
    const cells = cellsByPlace(board);
    const blank = (/** @type {number} */ cell) => {
      const place = cells.indexOf(cell) + 1;
      const isMarked = this.round.marked.includes(cell);
      return button(
        isMarked ? this.book.alphabet.label(letter ?? "") : `${place}`,
        () => this.#toggle(cell),
        {
          id: `place-${place}`,
          class: "cell",
          "aria-label": `Place ${place}`,
          "aria-pressed": `${isMarked}`,
        },
      );
    };
    return boardView(this.book.alphabet, board, letter ? { blank } : {});
  }

  /** @param {Element} undo */
  #replying(undo) {
    const cells = cellsByPlace(this.board);
    const value = this.round.marked.map((cell) => cells.indexOf(cell) + 1).join(" ");
    const places = field("places", { value, dir: "ltr" });
    const verb = () => `${places.value.trim() ? "That is every" : "There is no"} ${this.#label()}`;
    const reply = make("button", { id: "reply", class: "main" }, verb());
    places.addEventListener("input", () => {
      reply.textContent = verb();
      this.#markTyped(places.value);
    });
    const label = `Press each place that holds ${this.#label()}, or type their numbers`;
    return [
      form(() => this.#reply(places.value), make("label", {}, label, places), reply, undo),
      button("Another word", () => this.#ask(), { id: "restart", class: "quiet" }),
    ];
  }

  /** Show typed places on the board. A number may be only half typed, so a mistake waits. @param {string} text */
  #markTyped(text) {
    try {
      this.round.marked = readPlaces(this.board, text);
    } catch (error) {
      if (!(error instanceof Mistyped)) throw error;
    }
    byId("scene").querySelector(".board")?.replaceWith(this.#boardView());
  }

  /** @param {Element} undo */
  #ending(undo) {
    const { board, book, stage } = this;
    const whole = field("whole");
    const tell = () => {
      wordOn(book, board, lettersIn(book.alphabet.read(whole.value)));
      stage.say(`${isolated(whole.value.trim())} it is. Well played.`);
    };
    const question = form(
      () => stage.attempt(tell),
      make("label", {}, "Your word", whole),
      make("button", { id: "submit" }, "Tell"),
    );
    const again = button("Play again", () => this.#ask(), { id: "again", class: "main" });
    return [isSolved(board) ? "" : question, make("p", { class: "buttons" }, again, undo)];
  }
}
