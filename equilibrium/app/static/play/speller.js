// The speller: each letter's chance to hit, by how a language is spelled. It is the model of
// people/speller.py, with the same constants, except that a context is counted only once a board
// needs it. docs/methods.md describes it under "Words never seen".
import { BLANK, cellsOf, guessedOn, isPlace } from "../hangman.js";

const EDGE = 0; // the symbol before and after a word
const OTHER = 1; // the symbol for every letter that the vocabulary lacks
const HIDDEN = -1;
const LONGEST_CONTEXT = 8;
const DISCOUNTS = [0, 0.85, 1.35, 1.75]; // of a count of 0, 1, 2, or more
const BEAM = 600; // the spellings that are kept as a word grows
const KNOWN_SHARE = 0.1; // the chance that a word is one of the vocabulary's own

/** @param {number[]} numbers */
const sumOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

/** The last few symbols of a word, with each symbol's chance to come next, by Kneser and Ney. */
class Context {
  /** @type {Map<number, number[]>} where each longer context ends, by the symbol on its left */
  #longerPlaces = new Map();
  /** @type {Context[]} */
  #longer = [];
  /** @type {Context[]} */
  #after = [];
  /** @type {Context} */
  #empty;

  /**
   * @param {number[]} text every word's symbols, with EDGE between the words
   * @param {number[]} symbols this context's, the latest first
   * @param {number[]} places where it ends in the text
   * @param {Context | number} shorter the context less its earliest symbol; or else how many symbols there are
   */
  constructor(text, symbols, places, shorter) {
    const isEmpty = typeof shorter === "number";
    /** @type {number[]} */
    const fallback = isEmpty ? Array(shorter).fill(1 / shorter) : shorter.chances;
    this.#empty = isEmpty ? this : shorter.#empty;
    this.text = text;
    this.symbols = symbols;
    if (symbols.length < LONGEST_CONTEXT && symbols.at(-1) !== EDGE) this.#findLonger(places);

    const counts = this.#counts(places, fallback.length);
    const discounts = counts.map((count) => DISCOUNTS[Math.min(count, DISCOUNTS.length - 1)]);
    const freed = sumOf(discounts);
    const total = sumOf(counts);
    /** @type {number[]} */
    this.chances = counts.map(
      (count, next) => (count - discounts[next] + freed * fallback[next]) / total,
    );
  }

  /** The longest context that the words hold, once that symbol has followed. @param {number} symbol */
  after(symbol) {
    this.#after[symbol] ??= this.#empty.#longest([symbol, ...this.symbols]);
    return this.#after[symbol];
  }

  /** A context of two symbols or more must be used twice. @param {number[]} places */
  #findLonger(places) {
    for (const place of places) {
      const previous = this.text[place - this.symbols.length];
      if (!this.#longerPlaces.has(previous)) this.#longerPlaces.set(previous, []);
      this.#longerPlaces.get(previous)?.push(place);
    }
    for (const [previous, uses] of this.#longerPlaces) {
      if (this.symbols.length && uses.length < 2) this.#longerPlaces.delete(previous);
    }
  }

  /** What a longer context explains counts once for that context. @param {number[]} places @param {number} size */
  #counts(places, size) {
    /** @type {number[]} */
    const counts = Array(size).fill(0);
    const explained = new Set();
    for (const place of places) {
      const previous = this.text[place - this.symbols.length];
      const next = this.text[place + 1];
      if (!explained.has(previous * size + next)) counts[next]++;
      if (this.#longerPlaces.has(previous)) explained.add(previous * size + next);
    }
    return counts;
  }

  /** @param {number[]} history the latest symbol first @returns {Context} */
  #longest(history) {
    const previous = history[this.symbols.length];
    const places = this.#longerPlaces.get(previous);
    if (!places) return this;
    this.#longer[previous] ??= new Context(this.text, [...this.symbols, previous], places, this);
    return this.#longer[previous].#longest(history);
  }
}

/** @typedef {{context: Context, weight: number, filled: number[]}} Spelling */

/**
 * Every way to fill one more blank. One that is too faint to keep is kept now and then, and stands
 * for the others.
 * @param {Spelling[]} beam whose weights sum to 1 @param {number[]} allowed
 */
function withBlankFilled(beam, allowed) {
  const masses = beam.map((one) => one.weight * sumOf(allowed.map((s) => one.context.chances[s])));
  const faint = beam.length * allowed.length > BEAM ? sumOf(masses) / BEAM : 0;
  /** @type {Spelling[]} */
  const grown = [];
  let owed = faint / 2;
  for (const symbol of allowed) {
    for (const { context, weight, filled } of beam) {
      const own = weight * context.chances[symbol];
      if (own < faint) {
        owed += own;
        if (owed < faint) continue;
        owed -= faint;
      }
      const kept = Math.max(own, faint);
      grown.push({ context: context.after(symbol), weight: kept, filled: [...filled, symbol] });
    }
  }
  return grown;
}

/**
 * Each allowed symbol's chance to be in some HIDDEN cell, and the chance of such a word at all.
 * @param {Context} start @param {number[]} symbols @param {number[]} allowed
 */
function spellOut(start, symbols, allowed) {
  /** @type {Spelling[]} */
  let beam = [{ context: start, weight: 1, filled: [] }];
  let likelihood = 1;
  for (const symbol of [...symbols, EDGE]) {
    beam =
      symbol === HIDDEN
        ? withBlankFilled(beam, allowed)
        : beam.map(({ context, weight, filled }) => ({
            context: context.after(symbol),
            weight: weight * context.chances[symbol],
            filled,
          }));
    const total = sumOf(beam.map((one) => one.weight));
    for (const one of beam) one.weight /= total;
    likelihood *= total;
  }
  const holding = (/** @type {number} */ symbol) => beam.filter((s) => s.filled.includes(symbol));
  return { likelihood, chances: allowed.map((s) => sumOf(holding(s).map((one) => one.weight))) };
}

/** The runs of letters and blanks between any marks. @param {string[]} cells */
function partsOf(cells) {
  /** @type {string[][]} */
  const parts = [[]];
  for (const cell of cells) {
    if (isPlace(cell)) parts.at(-1)?.push(cell);
    else parts.push([]);
  }
  return parts.filter((part) => part.length);
}

export class Speller {
  /** @param {string[]} entries the vocabulary */
  constructor(entries) {
    const parts = partsOf(cellsOf(entries.join(" ")));
    this.words = [...new Map(parts.map((cells) => [cells.join(""), cells])).values()];
    const letters = [...new Set(this.words.flat())].sort();
    this.numbers = new Map(letters.map((letter, index) => [letter, OTHER + 1 + index]));
    const text = [EDGE, ...this.words.flatMap((cells) => [...this.#symbols(cells), EDGE])];
    const places = [...text.keys()].slice(0, -1);
    const symbols = OTHER + 1 + letters.length;
    this.forwards = new Context(text, [], places, symbols).after(EDGE);
    this.backwards = new Context([...text].reverse(), [], places, symbols).after(EDGE);
  }

  /**
   * Each open letter's chance to hit, likeliest first. A phrase's words are taken apart.
   * @param {import("../hangman.js").Board} board @param {Set<string>} spent
   */
  hitChances(board, spent = guessedOn(board)) {
    const letters = [...this.numbers.keys()].filter((letter) => !spent.has(letter));
    let misses = letters.map(() => 1);
    for (const cells of partsOf(board.cells)) {
      if (!letters.length || !cells.includes(BLANK)) continue;
      const chances = this.#chances(cells, spent, letters);
      misses = misses.map((miss, index) => miss * (1 - chances[index]));
    }
    const hits = new Map(letters.map((letter, index) => [letter, 1 - misses[index]]));
    return new Map([...hits].sort((a, b) => b[1] - a[1]));
  }

  /** @param {string[]} cells */
  #symbols(cells) {
    return cells.map((cell) => (cell === BLANK ? HIDDEN : (this.numbers.get(cell) ?? OTHER)));
  }

  /**
   * The model's, read from both ends, mixed with those of the known words that fit.
   * @param {string[]} cells @param {Set<string>} spent @param {string[]} letters
   */
  #chances(cells, spent, letters) {
    const allowed = this.#symbols(letters);
    const ahead = spellOut(this.forwards, this.#symbols(cells), allowed);
    const behind = spellOut(this.backwards, this.#symbols(cells).reverse(), allowed);
    const known = this.words.filter(
      (word) =>
        word.length === cells.length &&
        word.every((own, i) => (cells[i] === BLANK ? !spent.has(own) : own === cells[i])),
    );
    // By Bayes' rule: how likely this board is from a new word, and from a known one.
    const ifNew = ((1 - KNOWN_SHARE) * (ahead.likelihood + behind.likelihood)) / 2;
    const ifKnown = (KNOWN_SHARE * known.length) / this.words.length;
    const knownShare = known.length ? ifKnown / (ifKnown + ifNew) : 0;
    return letters.map((letter, index) => {
      const byModel = (ahead.chances[index] + behind.chances[index]) / 2;
      const holding = known.filter((word) =>
        cells.some((c, i) => c === BLANK && word[i] === letter),
      );
      return (1 - knownShare) * byModel + (knownShare * holding.length) / (known.length || 1);
    });
  }
}
