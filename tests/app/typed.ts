// A game in TypeScript, which the type checker holds against the shipped declarations.
import {
  answered,
  type Level,
  newBoard,
  Opponent,
  type OpponentFile,
  placesOf,
} from "../../equilibrium/app/types/hangman.js";

export function firstMove(file: OpponentFile, level: Level): string[] {
  const opponent = new Opponent(file, level, { misses: 6 });
  const { word } = opponent.choose();
  const board = newBoard(word.start);
  // @ts-expect-error: there is no such level
  new Opponent(file, "brutal");
  // @ts-expect-error: a solved board has no next letter
  const letter: string = opponent.guess(board);
  return answered(board, letter, placesOf(word, letter)).cells;
}
