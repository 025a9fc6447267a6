// The four things to do on the page. Each draws itself on the stage, and may take real keys.
import {
  answered,
  BLANK,
  draw,
  fits,
  isSolved,
  newBoard,
  placesOf,
  sharesOf,
  wordOf,
} from "./hangman.js";
import { lengthOf } from "./playbook.js";
import {
  boardView,
  button,
  capital,
  counted,
  equilibriumView,
  lesson,
  make,
  percent,
  pictureView,
  spoken,
  tableView,
} from "./views.js";

/**
 * @typedef {import("./hangman.js").Board} Board
 * @typedef {import("./hangman.js").Word} Word
 * @typedef {import("./views.js").Child} Child
 *
 * @typedef {object} Stage
 * @property {import("./playbook.js").Category} category
 * @property {(...children: Child[]) => void} show
 * @property {(text: string, unseen?: string) => void} say the unseen part is for screen readers
 * @property {() => Word} pickWord
 * @property {(length: number) => number} missesFor
 * @property {() => string} picture
 * @property {() => void} restart
 * @property {(key: string) => void} [onKey]
 * @property {() => void} [redraw]
 */

const MOST_REPLIES = 12;

/** @param {Stage} stage @param {Board} board @param {number} allowed */
function tally(stage, board, allowed) {
  const missed = board.missed.map((one) => capital(stage.category, one)).join(" ");
  const text = `Missed ${board.missed.length} of ${allowed}${missed && ": "}${missed}`;
  return [
    pictureView(stage.picture(), board.missed.length, allowed),
    make("p", { id: "tally" }, text),
  ];
}

/**
 * Text fields and a button. An error in what was typed is said, and the text stays.
 * @param {Stage} stage @param {Record<string, string>} labels by id @param {string} verb
 * @param {(...texts: string[]) => void} submit
 */
function question(stage, labels, verb, submit) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false", dir: "auto" };
  const form = make(
    "form",
    {},
    ...Object.entries(labels).map(([id, text]) =>
      make("label", {}, text, make("input", { id, ...plain })),
    ),
    make("button", { id: "submit" }, verb),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    try {
      submit(...[...form.querySelectorAll("input")].map((input) => input.value));
    } catch (error) {
      stage.say(/** @type {Error} */ (error).message);
    }
  });
  return form;
}

/** @param {Stage} stage */
export function guess(stage) {
  const { category } = stage;
  const word = stage.pickWord();
  let board = newBoard(word.start);
  const allowed = stage.missesFor(lengthOf(board));
  const isOver = () => isSolved(board) || board.missed.length >= allowed;

  /** @param {string} news */
  function turn(news) {
    const ending = `You ${isSolved(board) ? "win" : "lose"}. The word was ${category.spelled(word)}.`;
    stage.say(isOver() ? `${ending} ${news}` : news, spoken(board));
    stage.redraw?.();
  }

  /** @param {string} text */
  function play(text) {
    const cells = category.read(text);
    const before = board;
    const typed = cells.join("");
    if (isOver() || !typed) return;
    if (category.spent(board).has(typed))
      return stage.say("That has been played. It costs nothing.");
    if (cells.length === 1 && /^[\p{L}\p{M}]/u.test(typed)) {
      board = answered(board, typed, placesOf(word, typed));
      return turn(
        `A ${word.hidden.has(typed) ? "hit" : "miss"}. ${lesson(category, before, typed, board)}`,
      );
    }
    if (cells.length !== word.cells.length)
      return stage.say("Give one of the letters below, or the whole word.");
    board = typed === word.cells.join("") ? { ...board, cells } : answered(board, typed, []);
    turn(isSolved(board) ? "" : "That is not the word.");
  }

  function hint() {
    const [[letter, chance]] = category.hitChances(board);
    stage.say(
      `Try ${capital(category, letter)}: ${percent(chance)} of the words that fit have it.`,
    );
  }

  stage.onKey = (key) => (key === "?" && !isOver() ? hint() : play(key));
  stage.redraw = () => {
    const spent = category.spent(board);
    const keys = category.book.alphabet.map((letter) =>
      button(capital(category, letter), () => play(letter), {
        id: `key-${letter}`,
        "aria-disabled": `${spent.has(letter)}`,
      }),
    );
    const controls = [
      make("div", { class: "keys", role: "group", "aria-label": "Letters" }, ...keys),
      question(stage, { whole: "Or the whole word" }, "Guess", play),
      button("Hint", hint, { id: "hint" }),
    ];
    stage.show(
      ...tally(stage, board, allowed),
      boardView(board, category.spelledCells(word)),
      ...(isOver() ? [button("Play again", stage.restart, { id: "again" })] : controls),
    );
  };
  turn(`Guess the word. You lose after ${counted(allowed, "miss")}.`);
}

/** @param {Stage} stage */
export function think(stage) {
  const { rulesInWords } = stage.category.book;
  const label = rulesInWords
    ? `Its board, with ${rulesInWords}, like c__`
    : "Its length, or blanks like ___ ____";
  stage.say("Think of a word, and the computer will guess it.");
  stage.show(
    question(stage, { start: label }, "Start", (text) => {
      const board = stage.category.readBoard(text);
      if (board.cells.join() !== board.start.join()) throw new Error("Leave its letters blank.");
      answerGuesses(stage, board);
    }),
  );
}

/** @param {Stage} stage @param {Board} first */
function answerGuesses(stage, first) {
  const { category } = stage;
  const allowed = stage.missesFor(lengthOf(first));
  /** @type {{board: Board, letter?: string}[]} */
  const turns = [];
  /** @type {Set<number>} */
  const marked = new Set();
  const now = () => turns[turns.length - 1];

  /** @param {Board} board */
  function advance(board, news = "") {
    const shares =
      isSolved(board) || board.missed.length >= allowed ? new Map() : category.letterShares(board);
    turns.push({ board, letter: shares.size ? draw(shares) : undefined });
    announce(news);
  }

  /** @param {string} news */
  function announce(news) {
    const { board, letter } = now();
    const words = category
      .candidates(board)
      .slice(0, 5)
      .map((word) => category.spelled(word))
      .join(", ");
    const method = words ? "" : "No listed word fits, so I am going by spelling. ";
    const ending = isSolved(board)
      ? `I win. Your word is ${words || board.cells.join("")}.`
      : `You win. ${words ? `Words that still fit include ${words}.` : "What was your word?"}`;
    stage.say(
      `${news} ${letter ? `${method}I guess ${capital(category, letter)}.` : ending}`,
      spoken(board),
    );
    marked.clear();
    stage.redraw?.();
  }

  function reply() {
    const { board, letter } = now();
    if (!letter) return;
    const after = answered(board, letter, [...marked]);
    advance(after, lesson(category, board, letter, after));
  }

  /** @param {number} index */
  function toggle(index) {
    if (!marked.delete(index) && now().board.cells[index] === BLANK) marked.add(index);
    stage.redraw?.();
  }

  /** @param {string} text */
  function reveal(text) {
    const word = wordOf(category.read(text).join(""), category.book.rules);
    stage.say(
      fits(word, now().board)
        ? `${text} it is. Well played.`
        : `${text} does not fit your replies.`,
    );
  }

  function undo() {
    if (turns.length < 2) return;
    turns.pop();
    announce("Undone.");
  }

  stage.onKey = (key) => {
    if (/[1-9]/.test(key)) toggle(+key - 1);
  };
  stage.redraw = () => {
    const { board, letter } = now();
    const shown = capital(category, letter ?? "");
    const blank = (/** @type {number} */ index) =>
      button(marked.has(index) ? shown : "", () => toggle(index), {
        id: `place-${index}`,
        class: "cell",
        "aria-label": `Place ${index + 1}`,
        "aria-pressed": `${marked.has(index)}`,
      });
    const isUnknown = !letter && !isSolved(board) && !category.candidates(board).length;
    stage.show(
      ...tally(stage, board, allowed),
      boardView(board, board.cells, letter ? blank : undefined),
      letter ? make("p", {}, `Press each place that holds ${shown}.`) : "",
      isUnknown ? question(stage, { whole: "Your word" }, "Tell", reveal) : "",
      letter
        ? button(marked.size ? `That is every ${shown}` : `There is no ${shown}`, reply, {
            id: "reply",
          })
        : button("Play again", stage.restart, { id: "again" }),
      button("Undo", undo, { id: "undo", "aria-disabled": `${turns.length < 2}` }),
    );
  };
  advance(first);
}

/** @param {Stage} stage */
export function hint(stage) {
  const { category } = stage;
  const tables = make("div");
  const labels = { board: "The board, like c_t", missed: "The letters missed" };
  stage.say("Type a board, with _ for each blank.");
  stage.show(
    question(stage, labels, "Get a hint", (text, missed) => {
      const board = category.readBoard(text, missed);
      if (isSolved(board)) throw new Error("That board has no blank. Type _ for each.");
      const words = category.candidates(board);
      const [letter] = category.letterShares(board).keys();
      const some = words
        .slice(0, 10)
        .map((word) => category.spelled(word))
        .join(", ");
      const advice = letter ? `Guess ${capital(category, letter)}.` : "No letter is left.";
      stage.say(
        words.length
          ? `${advice} ${counted(words.length, "word")} left: ${some}${words.length > 10 ? " and more" : ""}.`
          : `No listed word fits, so this goes by spelling. ${advice}`,
      );
      tables.replaceChildren(...equilibriumView(category, board));
    }),
    tables,
  );
}

/** @param {Stage} stage */
export function explore(stage) {
  const { category } = stage;
  const boards = [newBoard(stage.pickWord().start)];

  /** The replies that a letter can get. @param {Board} board @param {string} letter */
  function replies(board, letter) {
    const words = category.candidates(board);
    const shares = sharesOf(words.map((word) => [placesOf(word, letter).join(), 1]));
    const rows = [...shares].slice(0, MOST_REPLIES).map(([places, share], row) => {
      const after = answered(board, letter, places ? places.split(",").map(Number) : []);
      const go = () => {
        boards.push(after);
        step();
      };
      return [
        button(places ? after.cells.join(" ") : "A miss", go, { id: `reply-${row}` }),
        percent(share),
      ];
    });
    return tableView(
      `The commonest replies to ${capital(category, letter)}`,
      ["Reply", "Words"],
      rows,
    );
  }

  function step(letter = "") {
    const board = boards[boards.length - 1];
    const pick = (/** @type {string} */ one) =>
      button(capital(category, one), () => step(one), { id: `key-${one}` });
    const next = isSolved(board) ? "" : `Pick ${letter ? "a reply" : "a letter"}.`;
    const left = `${counted(category.candidates(board).length, "word")} left`;
    stage.say(`${left}, after ${counted(board.missed.length, "miss")}. ${next}`, spoken(board));
    stage.show(
      boardView(board),
      ...(letter ? [replies(board, letter)] : equilibriumView(category, board, pick)),
      button(
        "Back",
        () => {
          if (!letter && boards.length > 1) boards.pop();
          step();
        },
        { id: "undo" },
      ),
    );
  }
  step();
}
