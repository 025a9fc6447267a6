// Hangman for a game of your own, from the files of hangman-equilibrium. It needs nothing else.
// Start with `Opponent`, which plays by the file that `equilibrium export` writes. `Strategy` plays
// by a file of `solve` or `optimal`. The functions keep track of a game.

/**
 * A letter of a strategy's position, with its chance and the position that each reply leads to.
 * @typedef {[letter: string, chance: number, leads: Record<string, number>]} Move
 */

/**
 * The house rules: the places that are shown at the start, and the letters that are.
 * @typedef {{reveal?: (number | "last")[], reveal_repeats?: boolean, free?: string}} Rules
 */

/**
 * What `solve` and `optimal` write, for the words of one length.
 * @typedef {object} StrategyFile
 * @property {string} kind
 * @property {number} format
 * @property {{misses: number | null}} objective
 * @property {Rules} [rules]
 * @property {string[]} words
 * @property {Record<string, number>} chooser
 * @property {Record<string, number>} roots
 * @property {Move[][]} positions
 */

/**
 * A secret word. Make one with `wordOf`, or from a person's text with `Opponent.read`.
 * @typedef {object} Word
 * @property {string} text
 * @property {string[]} cells its letters and marks
 * @property {string[]} start what the guesser sees of them at first
 * @property {Set<string>} hidden the letters left to guess
 */

/**
 * What the guesser sees. Make one with `newBoard`, and the next with `answered`.
 * @typedef {object} Board
 * @property {string[]} start the cells before any guess
 * @property {string[]} cells a letter, a mark or `BLANK` for each place
 * @property {string[]} missed the wrong letters, and any whole words that were guessed wrongly
 */

/**
 * How hard an opponent is to beat.
 * @typedef {"easy" | "medium" | "hard"} Level
 */

/**
 * What `export` writes. A list of `wins` has the rates with 1 miss, with 2 and so on, and then 1.
 * @typedef {object} OpponentFile
 * @property {string} kind
 * @property {number} format
 * @property {string | null} language
 * @property {Rules} rules
 * @property {number} misses the miss on which the computer loses, unless it is given another
 * @property {{letters: string[], shares: number[], suits: number[][], others: string[]}} spelling
 *   each letter's share of the language, how well it suits the next one or the word's edge, which
 *   comes last, and any further letters of the alphabet
 * @property {number} cue what a full board adds to a guesser's log odds of thinking of a word
 * @property {({category: string | null} & Record<Level, GuesserData>)[]} guessers
 * @property {EntryData[]} entries
 */

/**
 * One level's guesser in an `OpponentFile`.
 * @typedef {object} GuesserData
 * @property {number | null} recall its log odds of thinking of a word, or null if it knows them all
 * @property {number} frequency otherwise it draws a letter by this power of its share
 * @property {Record<string, number[]>} wins by the word's length
 */

/**
 * One word of one category in an `OpponentFile`. One that is never chosen has no band.
 * @typedef {object} EntryData
 * @property {string} word as it is played
 * @property {string} text as the list spells it
 * @property {string | null} category
 * @property {number} weight
 * @property {Level} [band]
 * @property {Record<Level, number>} [misses] its own, at each level
 * @property {number[]} [wins] for ordinary players
 */

/**
 * What narrows an opponent down.
 * @typedef {object} OpponentOptions
 * @property {string} [category] it chooses from this one alone, and is told it when it guesses
 * @property {number} [length] it chooses words of this many letters, and its rates are for those
 * @property {number} [misses] the miss that loses, for every word and for both sides
 * @property {() => number} [random] in place of `Math.random`
 */

/**
 * The word that an opponent has chosen.
 * @typedef {object} Secret
 * @property {Word} word
 * @property {string} text as the list spells it, with its capitals and accents
 * @property {string | null} category which the player should be told
 * @property {number} misses the miss on which the player loses
 * @property {number} winRate how often ordinary players win on this word, by the model
 */

/** The cell of a letter that has not been guessed. */
export const BLANK = "_";
const ACCENTS =
  "\\u0300-\\u036f\\u0483-\\u0489\\u1ab0-\\u1aff\\u1dc0-\\u1dff" +
  "\\u0591-\\u05bd\\u05bf\\u05c1\\u05c2\\u05c4\\u05c5\\u05c7\\u064b-\\u065f\\u0670";
/** It stands within a sequence that is one letter, such as Welsh ll, and has no width. */
export const JOINER = "\u034f";
const SYMBOL = new RegExp(`.(?:${JOINER}.|[${ACCENTS}])*`, "gu");
const ENGLISH_LETTERS = "etaoinshrdlcumwfgypbvkjxqz"; // the commonest first
const [FINAL_FORMS, USUAL_FORMS] = ["ςךםןףץ", "σכמנפצ"];

/**
 * A text's letters and marks, as spelled. A letter keeps its accents.
 * @param {string} text
 */
export const symbolsOf = (text) => [...(text.match(SYMBOL) ?? [])];

/**
 * A text's letters and marks as they are played: a final form such as ς counts as σ.
 * @param {string} text
 */
export const cellsOf = (text) =>
  symbolsOf(text.replace(/[ςךםןףץ]/g, (final) => USUAL_FORMS[FINAL_FORMS.indexOf(final)]));

/**
 * A text in which an alphabet's sequences are joined. They are found from the left, longest first.
 * @param {string} text in lower case
 * @param {Iterable<string>} alphabet
 */
export function joinedBy(text, alphabet) {
  const joined = [...alphabet].filter((letter) => letter.includes(JOINER));
  const letters = new Map(joined.map((letter) => [letter.replaceAll(JOINER, ""), letter]));
  if (!letters.size) return text;
  const longestFirst = [...letters.keys()].sort((a, b) => b.length - a.length);
  const sequence = new RegExp(`(?:${longestFirst.join("|")})(?![${ACCENTS}])`, "gu");
  return text.replaceAll(JOINER, "").replace(sequence, (found) => letters.get(found) ?? found);
}

/**
 * Whether a cell is a letter or a blank, and not a mark such as a space.
 * @param {string} cell
 */
export const isPlace = (cell) => /^[_\p{L}\p{M}]/u.test(cell);

/**
 * What the guesser sees of a word's cells at first: its marks, and what the rules show.
 * @param {string[]} cells
 * @param {Rules} [rules]
 */
export function startOf(cells, rules = {}) {
  const places = [...cells.keys()].filter((index) => isPlace(cells[index]));
  const shown = (rules.reveal ?? []).map((n) => places.at(n === "last" ? -1 : n - 1) ?? -1);
  const repeats = rules.reveal_repeats ? shown.map((index) => cells[index]) : [];
  const free = [...cellsOf(rules.free ?? ""), ...repeats];
  return cells.map((cell, index) =>
    !isPlace(cell) || shown.includes(index) || free.includes(cell) ? cell : BLANK,
  );
}

/**
 * A secret word, from a text in lower case such as `ice cream`.
 * @param {string} text
 * @param {Rules} [rules]
 * @returns {Word}
 */
export function wordOf(text, rules) {
  const cells = cellsOf(text);
  const start = startOf(cells, rules);
  return { text, cells, start, hidden: new Set(cells.filter((_, i) => start[i] === BLANK)) };
}

/**
 * The board before any guess, from a word's `start`.
 * @param {string[]} start
 * @returns {Board}
 */
export const newBoard = (start) => ({ start, cells: start, missed: [] });

/**
 * Whether no blank is left.
 * @param {Board} board
 */
export const isSolved = (board) => !board.cells.includes(BLANK);

/**
 * Everything that has been guessed, whether it hit or missed.
 * @param {Board} board
 */
export const guessedOn = ({ start, cells, missed }) =>
  new Set([...cells.filter((cell, index) => cell !== start[index]), ...missed]);

/**
 * The board once a letter is shown in those cells, or in none for a miss.
 * @param {Board} board @param {string} letter @param {number[]} places @returns {Board}
 */
export function answered(board, letter, places) {
  const cells = board.cells.map((cell, index) => (places.includes(index) ? letter : cell));
  return { ...board, cells, missed: places.length ? board.missed : [...board.missed, letter] };
}

/**
 * The cells in which a word hides a letter, counted from 0. A miss has none.
 * @param {Word} word
 * @param {string} letter
 */
export const placesOf = ({ cells, start }, letter) =>
  [...cells.keys()].filter((index) => cells[index] === letter && start[index] === BLANK);

/**
 * A reply as strategy files write it, such as `__ll`.
 * @param {Word} word
 * @param {string} letter
 */
export const replyOf = ({ cells, start }, letter) =>
  cells
    .map((cell, i) => (!isPlace(cell) ? "" : cell === letter && start[i] === BLANK ? cell : BLANK))
    .join("");

/**
 * Whether a word could be the secret behind a board.
 * @param {Word} word
 * @param {Board} board
 * @param {Set<string>} [guessed] the board's `guessedOn`, if that is known already
 */
export function fits(word, board, guessed = guessedOn(board)) {
  const shown = (/** @type {string} */ cell, /** @type {number} */ index) =>
    guessed.has(cell) ? cell : word.start[index];
  return (
    word.cells.length === board.cells.length &&
    word.start.every((cell, index) => cell === board.start[index]) &&
    word.cells.every((cell, index) => shown(cell, index) === board.cells[index]) &&
    !board.missed.includes(word.cells.join(""))
  );
}

/**
 * Weights as shares that sum to 1, largest first. A key that comes twice gets the sum.
 * @template T
 * @param {Iterable<[T, number]>} weights
 * @returns {Map<T, number>}
 */
export function sharesOf(weights) {
  const sums = new Map();
  for (const [key, weight] of weights) if (weight) sums.set(key, (sums.get(key) ?? 0) + weight);
  const total = [...sums.values()].reduce((a, b) => a + b, 0);
  return new Map([...sums].sort((a, b) => b[1] - a[1]).map(([key, sum]) => [key, sum / total]));
}

/**
 * One of the keys, each as often as its share. There must be at least one.
 * @template T
 * @param {Map<T, number>} shares
 * @param {number} [lot] a random number, from 0 up to the sum of the shares
 * @returns {T}
 */
export function draw(shares, lot = Math.random()) {
  let passed = 0;
  for (const [key, share] of shares) {
    passed += share;
    if (passed > lot) return key;
  }
  return [...shares.keys()][0];
}

/**
 * Each unguessed letter's chance to hit, likeliest first.
 * @param {Word[]} words @param {Board} board @param {(word: Word) => number} weigh
 */
export function hitChances(words, board, weigh = () => 1) {
  const total = words.reduce((sum, word) => sum + weigh(word), 0);
  /** @type {Map<string, number>} */
  const held = new Map();
  for (const word of words) {
    const weight = total ? weigh(word) : 1;
    for (const letter of word.hidden) held.set(letter, (held.get(letter) ?? 0) + weight);
  }
  for (const letter of guessedOn(board)) held.delete(letter);
  const ranked = [...held].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  return new Map(ranked.map(([letter, weight]) => [letter, weight / (total || words.length)]));
}

/** @param {Word[]} words @param {string} letter */
const splits = (words, letter, first = replyOf(words[0], letter)) =>
  words.some((word) => replyOf(word, letter) !== first);

/** How a file's strategy plays where it has no position. @param {Word[]} words */
const greedyLetter = (words) =>
  [...hitChances(words, newBoard([])).keys()].find((letter) => splits(words, letter)) ?? "";

/** The letters that can show nothing more. @param {Board} board @param {Rules} [rules] */
function spentLetters(board, rules = {}) {
  const repeated = rules.reveal_repeats ? board.start : [];
  return new Set([...guessedOn(board), ...cellsOf(rules.free ?? ""), ...repeated]);
}

/** Both sides of a solved game, for the words of one length. */
export class Strategy {
  /** @param {StrategyFile} file as `JSON.parse` gives it */
  constructor(file) {
    if (file.kind !== "hangman-equilibrium strategy" || ![1, 2, 3].includes(file.format)) {
      throw new Error("This is no strategy file of a known format.");
    }
    this.file = file;
    this.words = file.words.map((text) => wordOf(text, file.rules));
    this.weights = new Map(Object.entries(file.chooser));
  }

  /** The words that fit a board. @param {Board} board */
  candidates(board, guessed = guessedOn(board)) {
    return this.words.filter((word) => fits(word, board, guessed));
  }

  /** The chooser's words that fit, likeliest first. @param {Board} [board] */
  chooserShares(board) {
    const words = board ? this.candidates(board) : this.words;
    return sharesOf(words.map((word) => [word, this.weights.get(word.text) ?? 0]));
  }

  /**
   * Each letter's chance to be played next. It is empty if no word fits, or the board is solved.
   * Every order of guesses that leads to the board counts, by its chance. If the board shows
   * guesses that the strategy would not have made, the orders that made most of them count.
   * @param {Board} board @returns {Map<string, number>}
   */
  letterShares(board) {
    const words = this.candidates(board);
    if (words.length < 2) return new Map([...hitChances(words, board)].slice(0, 1));
    const plain = greedyLetter(words);
    const next = this.#nextLetters(board, words[0]);
    return sharesOf(next.map(([letter, flow]) => [splits(words, letter) ? letter : plain, flow]));
  }

  /**
   * A letter to play, even if the word is not in the list. Then it goes by how many of the list's
   * words have each letter. It is null only if the board is solved, or no letter is left.
   * @param {Board} board
   * @param {number} [lot] a random number from 0 up to 1
   * @returns {string | null}
   */
  nextLetter(board, lot = Math.random()) {
    if (isSolved(board)) return null;
    const shares = this.letterShares(board);
    if (shares.size) return draw(shares, lot);
    const listed = [...hitChances(this.words, newBoard([])).keys()];
    const others = /[a-z]/.test(listed.join("")) ? ENGLISH_LETTERS : "";
    const spent = spentLetters(board, this.file.rules);
    return [...listed, ...others].find((letter) => !spent.has(letter)) ?? null;
  }

  /**
   * Follow one word that fits for as long as the board allows. Each path is an order of guesses,
   * `by` is its letters, and `flow` is its chance. Return the moves that leave the longest paths.
   * @param {Board} board @param {Word} word
   */
  #nextLetters(board, word) {
    const guessed = guessedOn(board);
    const root = this.file.roots[board.start.join("")];
    let paths = [{ node: root, words: this.candidates(newBoard(board.start)), by: [""], flow: 1 }];
    for (;;) {
      /** @type {[string, number][]} */
      const leaving = [];
      /** @type {Map<string, (typeof paths)[0]>} */
      const onward = new Map();
      for (const { node, words, by, flow } of paths) {
        const moves = this.file.positions[node] ?? [[greedyLetter(words), 1, {}]];
        for (const [letter, chance, leads] of moves) {
          const reply = replyOf(word, letter);
          const played = [...new Set([...by, letter])].sort();
          const key = `${leads[reply]} ${played}`;
          const known = onward.get(key);
          if (!guessed.has(letter)) leaving.push([letter, flow * chance]);
          else if (known) known.flow += flow * chance;
          else if (chance) {
            const left = words.filter((other) => replyOf(other, letter) === reply);
            onward.set(key, { node: leads[reply], words: left, by: played, flow: flow * chance });
          }
        }
      }
      if (!onward.size) return leaving;
      paths = [...onward.values()];
    }
  }
}

/** @param {string} text */
const letterCount = (text) => cellsOf(text).filter(isPlace).length;

/** @param {number[] | undefined} wins @param {number} misses */
const winRateAt = (wins, misses) => wins?.[misses - 1] ?? 1;

/**
 * A computer player at one level, for either side and for every word of an exported list.
 *
 *     const opponent = new Opponent(file, "easy");
 *     const { word, misses } = opponent.choose(); // for a person to guess
 *     const letter = opponent.guess("c_t", "e"); // or it guesses a person's word
 */
export class Opponent {
  #file;
  #options;
  #random;
  #guesser;
  /** @type {Map<string, number>} each word that its guesser knows, and its number of letters */
  #known;
  /** @type {Map<number, Word[]>} those words by their number of letters, made when first needed */
  #words = new Map();
  /** @type {Map<EntryData, number>} what its chooser draws from, with the shares */
  #deck;

  /**
   * It throws a RangeError for a level, a category or a length that the file does not have.
   * @param {OpponentFile} file opponent.json, as `JSON.parse` gives it
   * @param {Level} [level]
   * @param {OpponentOptions} [options]
   */
  constructor(file, level = "medium", options = {}) {
    if (file?.kind !== "hangman-equilibrium opponent" || ![1, 2].includes(file.format)) {
      throw new Error(
        "This is no opponent file of a known format. `equilibrium export` writes one.",
      );
    }
    const { category = null, length, misses = file.misses, random = Math.random } = options;
    const guessers = file.guessers.find((one) => one.category === category);
    if (!["easy", "medium", "hard"].includes(level)) {
      throw new RangeError(`The level must be easy, medium or hard, not ${level}.`);
    }
    if (!guessers) throw new RangeError(`The list has no category ${category}.`);
    if (!(Number.isInteger(misses) && misses > 0)) {
      throw new RangeError(
        `The misses must be a whole number from 1 up, not ${JSON.stringify(misses)}.`,
      );
    }
    const entries = file.entries.filter((one) => category === null || one.category === category);
    this.#known = new Map(entries.map(({ word }) => [word, letterCount(word)]));
    const playable = entries.filter(
      ({ word, band }) => band && (length === undefined || this.#known.get(word) === length),
    );
    if (!playable.length) throw new RangeError("No word has that category and that length.");

    const inBand = playable.filter(({ band }) => band === level);
    const drawn = inBand.length ? inBand : playable;
    const hasWeight = drawn.some(({ weight }) => weight);
    this.#deck = sharesOf(drawn.map((entry) => [entry, hasWeight ? entry.weight : 1]));
    this.#file = file;
    this.#options = { ...options };
    this.#random = random;
    this.#guesser = guessers[level];
    /** Its level. @readonly */
    this.level = level;
    /** The miss on which it loses, when it guesses. @readonly */
    this.misses = misses;
  }

  /** How often ordinary players win against the words that it chooses, by the model. */
  get playerWinRate() {
    let rate = 0;
    for (const [entry, share] of this.#deck) {
      rate += share * winRateAt(entry.wins, this.#missesFor(entry));
    }
    return rate;
  }

  /** How often it wins as guesser, if the word is any of the list's with equal chance. */
  get computerWinRate() {
    const { length } = this.#options;
    const lengths = [...this.#known.values()].filter((own) => own === (length ?? own));
    const rates = lengths.map((own) => winRateAt(this.#guesser.wins[own], this.misses));
    return rates.reduce((sum, rate) => sum + rate, 0) / rates.length;
  }

  /**
   * Draw a word from its level's band, by the list's weights. If the band has none of the category
   * and the length, it draws from all the bands.
   * @param {Iterable<string>} [seen] the `text` of words to avoid, for as long as others are left
   * @returns {Secret}
   */
  choose(seen = []) {
    const avoided = new Set(seen);
    const fresh = avoided.size ? [...this.#deck].filter(([{ text }]) => !avoided.has(text)) : [];
    const entry = draw(fresh.length ? sharesOf(fresh) : this.#deck, this.#random());
    const misses = this.#missesFor(entry);
    const word = wordOf(entry.word, this.#file.rules);
    const { text, category } = entry;
    return { word, text, category, misses, winRate: winRateAt(entry.wins, misses) };
  }

  /**
   * Its next letter. If no word of the list fits, it goes by the language's spelling. It is null
   * only if the board is solved, or every letter of the alphabet has been played.
   * @param {Board | string} board a Board, or a text such as `c_t`
   * @param {Iterable<string>} [missed] the letters that have missed, if the board is a text
   * @returns {string | null}
   */
  guess(board, missed = "") {
    const seen = typeof board === "string" ? this.#boardOf(board, missed) : board;
    if (isSolved(seen)) return null;
    const guessed = guessedOn(seen);
    const length = seen.cells.filter(isPlace).length;
    const words = this.#wordsOf(length).filter((word) => fits(word, seen, guessed));
    const blanks = [...seen.cells.keys()].filter((index) => seen.cells[index] === BLANK);
    const { recall } = this.#guesser;
    if (words.length && recall === null) return [...hitChances(words, seen).keys()][0];
    if (words.length && recall !== null) {
      const logOdds = recall + this.#file.cue * (1 - blanks.length / length);
      const isRecalled = this.#random() < 1 / (1 + Math.exp(-logOdds));
      if (isRecalled) return this.#anyOf(words).cells[this.#anyOf(blanks)];
    }
    return this.#bySpelling(seen, blanks);
  }

  /**
   * A person's word as it is played: in lower case, and without accents that the list ignores.
   * @param {string} text such as `Côte d’Ivoire`
   * @returns {Word}
   */
  read(text) {
    const listed = this.#file.entries.find((entry) => entry.text === text);
    return wordOf(listed?.word ?? this.#plain(text), this.#file.rules);
  }

  /** @param {EntryData} entry */
  #missesFor(entry) {
    return this.#options.misses ?? entry.misses?.[this.level] ?? this.misses;
  }

  /** @template T @param {T[]} items */
  #anyOf(items) {
    return items[Math.floor(this.#random() * items.length)];
  }

  /** @param {number} length */
  #wordsOf(length) {
    let words = this.#words.get(length);
    if (!words) {
      const texts = [...this.#known.keys()].filter((text) => this.#known.get(text) === length);
      words = texts.map((text) => wordOf(text, this.#file.rules));
      this.#words.set(length, words);
    }
    return words;
  }

  /** @param {string} text */
  #plain(text) {
    const { language, spelling } = this.#file;
    const lower = text.trim().toLocaleLowerCase(language ?? "en");
    const known = new Set([...spelling.letters, ...spelling.others]);
    const symbols = symbolsOf(lower.replaceAll(JOINER, "").normalize().replace(/[‘’]/g, "'"));
    const bare = (/** @type {string} */ symbol) => symbol.normalize("NFD")[0];
    const plain = symbols.map((one) => (!known.has(one) && known.has(bare(one)) ? bare(one) : one));
    return joinedBy(plain.join(""), known);
  }

  /** @param {string} text @param {Iterable<string>} missed @returns {Board} */
  #boardOf(text, missed) {
    const cells = cellsOf(this.#plain(text));
    const letters = cellsOf(
      this.#plain(typeof missed === "string" ? missed : [...missed].join()),
    ).filter(isPlace);
    return { start: startOf(cells, this.#file.rules), cells, missed: letters };
  }

  /**
   * Easy and medium draw a letter by its frequency. Hard takes the one that best suits the blanks.
   * @param {Board} board @param {number[]} blanks
   */
  #bySpelling(board, blanks) {
    const { letters, shares, suits, others } = this.#file.spelling;
    const spent = spentLetters(board, this.#file.rules);
    const open = [...letters.keys()].filter((number) => !spent.has(letters[number]));
    if (!open.length) return others.find((letter) => !spent.has(letter)) ?? null;
    const { recall, frequency } = this.#guesser;
    if (recall !== null) {
      const chances = sharesOf(open.map((number) => [number, shares[number] ** frequency]));
      return letters[draw(chances, this.#random())];
    }
    /** A mark, or the end of the board, is the edge. @param {number} index */
    const numberAt = (index) => {
      const number = letters.indexOf(board.cells[index]);
      return number < 0 ? letters.length : number;
    };
    /** @param {number} number @param {number} index */
    const suitAt = (number, index) =>
      (board.cells[index - 1] === BLANK ? 1 : suits[numberAt(index - 1)][number]) *
      (board.cells[index + 1] === BLANK ? 1 : suits[number][numberAt(index + 1)]);
    const scores = open.map(
      (number) => shares[number] * blanks.reduce((sum, index) => sum + suitAt(number, index), 0),
    );
    return letters[open[scores.indexOf(Math.max(...scores))]];
  }
}
