// The main game: the computer draws a word, and the player guesses it.
import { Deck, nameOf } from "./deck.js";
import { button, field, form, make, table } from "./elements.js";
import { Round } from "./round.js";
import { spentOn } from "./typing.js";
import { boardView, keysView, tallyView } from "./views.js";
import { counted, isolated, percent, spoken } from "./wording.js";

/** @typedef {import("./round.js").Step} Step */

const SLIP = 0.2; // a guess is a slip if the likeliest letter's chance was this much higher

export class GuessMode {
  /** @type {Round | undefined} */
  #round;

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.deck = new Deck(stage.book, stage.choices);
  }

  get round() {
    return /** @type {Round} */ (this.#round);
  }

  start() {
    const { stage } = this;
    this.#round = stage.saved.guess ? new Round(stage, stage.saved.guess) : undefined;
    stage.onKey = (event) => this.#press(event);
    if (this.#round?.isPossible) this.#draw();
    else this.#deal();
  }

  #deal() {
    const { saved } = this.stage;
    if (!this.deck.size) {
      this.stage.onKey = undefined;
      this.stage.say("No word under these settings has a letter left to guess.");
      return this.stage.show("empty", [], []);
    }
    const isUsedUp = this.deck.isUsedUp(saved.seen);
    const card = this.deck.draw(saved.seen);
    saved.seen.push(nameOf(card));
    saved.guess = { card, guesses: [], gaveUp: false };
    this.#round = new Round(this.stage, saved.guess);
    this.#draw(isUsedUp ? "You have had every word, so they start again. " : "");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (this.round.isOver || !/^\S$/u.test(event.key)) return;
    event.preventDefault();
    if (event.key === "?") this.#hint();
    else this.#play(event.key);
  }

  /** @param {string} text */
  #play(text) {
    this.stage.attempt(() => {
      this.round.play(text);
      this.#afterMove();
    }, "It costs nothing.");
  }

  #giveUp() {
    if (!confirm("Give up this word? It counts as a lost game.")) return;
    this.round.record.gaveUp = true;
    this.#afterMove();
  }

  #afterMove() {
    if (this.round.isOver) {
      this.stage.memory.count(this.round.isWon);
      this.stage.logbook.add(this.round);
    }
    this.#draw();
  }

  #hint() {
    const [[letter, chance]] = this.round.chances;
    this.stage.memory.noteHint();
    this.stage.say(
      `Try the letter ${this.#named(letter)}. Its chance to hit is ${percent(chance)}.`,
    );
  }

  #draw(opening = "") {
    const { stage, round } = this;
    const { category, board, word } = round;
    const spelled = category.spelledCells(word);
    const unfound = (/** @type {number} */ index) =>
      make("span", { class: "cell unfound" }, stage.book.alphabet.capital(spelled[index]));
    stage.say(opening + this.#news(), spoken(board.cells));
    const [sequence] = stage.book.alphabet.sequences;
    stage.explain(
      round.record.choices && !round.isOver ? "The new settings start with the next word." : "",
      sequence &&
        `To play a letter such as ${isolated(sequence)}, press its key, or type it in the field.`,
      round.settings.aboutWords(),
      round.settings.aboutMisses(category, round.record.card.length),
    );
    stage.show(
      round.isOver ? "result" : "guessing",
      [
        tallyView(stage, board, round.allowed, stage.settings.topic(category)),
        boardView(stage.book.alphabet, board, {
          spelled,
          blank: round.isOver ? unfound : undefined,
        }),
      ],
      round.isOver ? this.#result() : this.#controls(),
    );
  }

  #news() {
    const { round } = this;
    const step = round.steps.at(-1);
    if (round.isOver) {
      const word = isolated(round.category.spelled(round.word));
      const { hints } = round.record;
      const help = hints ? `, with ${counted(hints.length, "hint")}` : "";
      return `You ${round.isWon ? `win${help}` : "lose"}. The word was ${word}${/[.!?]$/.test(word) ? "" : "."}`;
    }
    if (!step) return `Guess the word. You lose after ${counted(round.allowed, "miss")}.`;
    const left = `${counted(round.candidates.length, "word")} left.`;
    if (!this.stage.book.alphabet.letters.has(step.guess)) return `That is not the word. ${left}`;
    // The likeliest letter is named only in the review, since that would be a hint unasked for.
    const rival = isBest(step)
      ? "No letter was likelier."
      : `The likeliest letter had ${percent(step.bestChance)}.`;
    const chance = `The chance that the letter ${this.#named(step.guess)} would hit was ${percent(step.chance)}.`;
    const isShown = !step.isHit && round.board.start.includes(step.guess);
    const miss = isShown ? "miss: it stands only where it was shown" : "miss";
    return `A ${step.isHit ? "hit" : miss}. ${chance} ${rival} ${left}`;
  }

  #controls() {
    const { book } = this.stage;
    const { board } = this.round;
    const whole = field("whole", { placeholder: "Whole word", "aria-label": "The whole word" });
    return [
      ...keysView(book.alphabet, board, spentOn(book, board), (letter) => this.#play(letter)),
      form(
        () => this.#play(whole.value),
        whole,
        make("button", { id: "submit" }, "Guess"),
        button("Hint", () => this.#hint(), { id: "hint" }),
      ),
      button("Give up", () => this.#giveUp(), { id: "give-up", class: "quiet" }),
    ];
  }

  /** The score, and a review of each guess. */
  #result() {
    const { score } = this.stage.saved;
    const figures = [
      ["Played", score.played],
      ["Won", score.won],
      ["In a row", score.streak],
    ].map(([name, count]) =>
      make("div", {}, make("dt", {}, `${name}`), make("dd", {}, `${count}`)),
    );
    const rows = this.round.steps.map((step) => [
      make("span", { class: step.isHit ? "hit" : "miss" }, this.#named(step.guess)),
      step.isHit ? "Hit" : "Miss",
      percent(step.chance),
      this.#verdict(step),
    ]);
    const headers = ["Guess", "Result", "Chance", "Review"];
    return [
      make("dl", { id: "score" }, ...figures),
      button("Play again", () => this.#deal(), { id: "again", class: "main" }),
      rows.length ? table("Your guesses", headers, rows) : "",
    ];
  }

  /** @param {Step} step */
  #verdict(step) {
    if (isBest(step)) return "The likeliest";
    const rival = `the letter ${this.#named(step.likeliest)} had ${percent(step.bestChance)}`;
    if (step.bestChance - step.chance < SLIP) return `Close: ${rival}`;
    return `${step.isHit ? "Lucky" : "Risky"}: ${rival}`;
  }

  /** @param {string} guess */
  #named(guess) {
    const { category, word } = this.round;
    const isTheWord = guess === word.cells.join("") && word.cells.length > 1;
    return isTheWord ? isolated(category.spelled(word)) : this.stage.book.alphabet.named(guess);
  }
}

/** @param {Step} step */
const isBest = (step) => step.chance >= step.bestChance - 1e-9;
