// What the equilibrium says of a board: its tables, and the reason for its advice.
import { placesOf } from "../hangman.js";
import { make, table } from "./elements.js";
import { lengthOf } from "./playbook.js";
import { counted, percent } from "./wording.js";

/**
 * @typedef {import("../hangman.js").Board} Board
 * @typedef {import("./playbook.js").Category} Category
 * @typedef {import("./alphabet.js").Alphabet} Alphabet
 */

const RARE_LETTER = 0.005; // a letter that is played less often than this is not shown
const WORDS_SHOWN = 8;

/** The small print for those tables. @param {Category} category @param {Board} board */
export function aboutEquilibrium(category, board) {
  const misses = category.strategy(lengthOf(board))?.file.objective.misses;
  if (!misses) return "";
  return (
    `This is the equilibrium of a game of ${counted(misses, "miss")}, as nearly as it was worked ` +
    "out: the mix of letters and the mix of words that are hardest to beat. The cleverest chooser " +
    "draws by that mix of words." +
    (category.weights.size ? " A listed word is drawn by the list's weights." : "")
  );
}

/**
 * Why the advice is not the likeliest letter or seems never to hit. Otherwise it is nothing.
 * @param {Alphabet} alphabet @param {Category} category @param {Board} board @param {string} advice
 */
export function whyNotLikeliest(alphabet, category, board, advice) {
  const listed = category.hitChances(board);
  const [[likeliest, most]] = listed;
  const own = listed.get(advice) ?? 0;
  const [rival, name] = [likeliest, advice].map((letter) => alphabet.named(letter));
  const clever = category.cleverHitChances(board);
  if (clever.size && !clever.has(advice)) {
    return `The cleverest chooser picks no word here with the letter ${name}, but the list has some, and they would be safe if it were never played.`;
  }
  if (own >= most - 1e-9) return "";
  const replies = new Set(category.candidates(board).map((word) => `${placesOf(word, likeliest)}`));
  if (replies.size === 1)
    return `The letter ${rival} is sure to hit, but it tells none of the words apart.`;
  const start = `The letter ${rival} hits more of the list (${percent(most)} against ${percent(own)}), but`;
  const [theirs, ours] = [likeliest, advice].map((letter) => clever.get(letter) ?? 0);
  if (ours > theirs + 0.01) {
    return `${start} it hits ${percent(theirs)} of the cleverest chooser's words, and the letter ${name} hits ${percent(ours)}.`;
  }
  return `${start} the equilibrium also counts what a reply tells, and mixes its letters so that no word is safe.`;
}

/**
 * Both sides of the equilibrium on a board. `show` draws a letter.
 * @param {Category} category @param {Board} board @param {(letter: string) => import("./elements.js").Child} show
 */
export function equilibriumView(category, board, show) {
  const strategy = category.strategy(lengthOf(board));
  const listed = category.hitChances(board);
  if (!strategy || !listed.size) return [];
  const clever = category.cleverHitChances(board);
  const shares = strategy.letterShares(board);
  const played = [...shares.keys()].filter((letter) => (shares.get(letter) ?? 0) >= RARE_LETTER);
  const [likeliest] = listed.keys();
  const letters = [...new Set([...played, likeliest])].map((letter) => [
    show(letter),
    percent(shares.get(letter) ?? 0),
    percent(listed.get(letter) ?? 0),
    clever.size ? percent(clever.get(letter) ?? 0) : "–",
  ]);
  const words = [...strategy.chooserShares(board)]
    .slice(0, WORDS_SHOWN)
    .map(([word, share]) => [make("bdi", {}, category.spelled(word)), percent(share)]);
  const headers = [
    "Letter",
    "How often it is played",
    "Hits a listed word",
    "Hits the cleverest chooser's",
  ];
  return [
    table("The guesser's letters", headers, letters),
    words.length
      ? table("The cleverest chooser's likeliest words", ["Word", "Chance"], words)
      : make("p", {}, "The cleverest chooser picks none of the words that fit."),
  ];
}
