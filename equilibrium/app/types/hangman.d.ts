/**
 * A text in which an alphabet's sequences are joined. They are found from the left, longest first.
 * @param {string} text in lower case
 * @param {Iterable<string>} alphabet
 */
export function joinedBy(text: string, alphabet: Iterable<string>): string;
/**
 * What the guesser sees of a word's cells at first: its marks, and what the rules show.
 * @param {string[]} cells
 * @param {Rules} [rules]
 */
export function startOf(cells: string[], rules?: Rules): string[];
/**
 * A secret word, from a text in lower case such as `ice cream`.
 * @param {string} text
 * @param {Rules} [rules]
 * @returns {Word}
 */
export function wordOf(text: string, rules?: Rules): Word;
/**
 * The board once a letter is shown in those cells, or in none for a miss.
 * @param {Board} board @param {string} letter @param {number[]} places @returns {Board}
 */
export function answered(board: Board, letter: string, places: number[]): Board;
/**
 * Whether a word could be the secret behind a board.
 * @param {Word} word
 * @param {Board} board
 * @param {Set<string>} [guessed] the board's `guessedOn`, if that is known already
 */
export function fits(word: Word, board: Board, guessed?: Set<string>): boolean;
/**
 * Weights as shares that sum to 1, largest first. A key that comes twice gets the sum.
 * @template T
 * @param {Iterable<[T, number]>} weights
 * @returns {Map<T, number>}
 */
export function sharesOf<T>(weights: Iterable<[T, number]>): Map<T, number>;
/**
 * One of the keys, each as often as its share. There must be at least one.
 * @template T
 * @param {Map<T, number>} shares
 * @param {number} [lot] a random number, from 0 up to the sum of the shares
 * @returns {T}
 */
export function draw<T>(shares: Map<T, number>, lot?: number): T;
/**
 * Each unguessed letter's chance to hit, likeliest first.
 * @param {Word[]} words @param {Board} board @param {(word: Word) => number} weigh
 */
export function hitChances(words: Word[], board: Board, weigh?: (word: Word) => number): Map<string, number>;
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
export const BLANK: "_";
/** It stands within a sequence that is one letter, such as Welsh ll, and has no width. */
export const JOINER: "\u034F";
export function symbolsOf(text: string): string[];
export function cellsOf(text: string): string[];
export function isPlace(cell: string): boolean;
export function newBoard(start: string[]): Board;
export function isSolved(board: Board): boolean;
export function guessedOn({ start, cells, missed }: Board): Set<string>;
export function placesOf({ cells, start }: Word, letter: string): number[];
export function replyOf({ cells, start }: Word, letter: string): string;
/** Both sides of a solved game, for the words of one length. */
export class Strategy {
    /** @param {StrategyFile} file as `JSON.parse` gives it */
    constructor(file: StrategyFile);
    file: StrategyFile;
    words: Word[];
    weights: Map<string, number>;
    /** The words that fit a board. @param {Board} board */
    candidates(board: Board, guessed?: Set<string>): Word[];
    /** The chooser's words that fit, likeliest first. @param {Board} [board] */
    chooserShares(board?: Board): Map<Word, number>;
    /**
     * Each letter's chance to be played next. It is empty if no word fits, or the board is solved.
     * Every order of guesses that leads to the board counts, by its chance. If the board shows
     * guesses that the strategy would not have made, the orders that made most of them count.
     * @param {Board} board @returns {Map<string, number>}
     */
    letterShares(board: Board): Map<string, number>;
    /**
     * A letter to play, even if the word is not in the list. Then it goes by how many of the list's
     * words have each letter. It is null only if the board is solved, or no letter is left.
     * @param {Board} board
     * @param {number} [lot] a random number from 0 up to 1
     * @returns {string | null}
     */
    nextLetter(board: Board, lot?: number): string | null;
    #private;
}
/**
 * A computer player at one level, for either side and for every word of an exported list.
 *
 *     const opponent = new Opponent(file, "easy");
 *     const { word, misses } = opponent.choose(); // for a person to guess
 *     const letter = opponent.guess("c_t", "e"); // or it guesses a person's word
 */
export class Opponent {
    /**
     * It throws a RangeError for a level, a category or a length that the file does not have.
     * @param {OpponentFile} file opponent.json, as `JSON.parse` gives it
     * @param {Level} [level]
     * @param {OpponentOptions} [options]
     */
    constructor(file: OpponentFile, level?: Level, options?: OpponentOptions);
    /** Its level. @readonly */
    readonly level: Level;
    /** The miss on which it loses, when it guesses. @readonly */
    readonly misses: number;
    /** How often ordinary players win against the words that it chooses, by the model. */
    get playerWinRate(): number;
    /** How often it wins as guesser, if the word is any of the list's with equal chance. */
    get computerWinRate(): number;
    /**
     * Draw a word from its level's band, by the list's weights. If the band has none of the category
     * and the length, it draws from all the bands.
     * @param {Iterable<string>} [seen] the `text` of words to avoid, for as long as others are left
     * @returns {Secret}
     */
    choose(seen?: Iterable<string>): Secret;
    /**
     * Its next letter. If no word of the list fits, it goes by the language's spelling. It is null
     * only if the board is solved, or every letter of the alphabet has been played.
     * @param {Board | string} board a Board, or a text such as `c_t`
     * @param {Iterable<string>} [missed] the letters that have missed, if the board is a text
     * @returns {string | null}
     */
    guess(board: Board | string, missed?: Iterable<string>): string | null;
    /**
     * A person's word as it is played: in lower case, and without accents that the list ignores.
     * @param {string} text such as `Côte d’Ivoire`
     * @returns {Word}
     */
    read(text: string): Word;
    #private;
}
/**
 * A letter of a strategy's position, with its chance and the position that each reply leads to.
 */
export type Move = [letter: string, chance: number, leads: Record<string, number>];
/**
 * The house rules: the places that are shown at the start, and the letters that are.
 */
export type Rules = {
    reveal?: (number | "last")[];
    reveal_repeats?: boolean;
    free?: string;
};
/**
 * What `solve` and `optimal` write, for the words of one length.
 */
export type StrategyFile = {
    kind: string;
    format: number;
    objective: {
        misses: number | null;
    };
    rules?: Rules | undefined;
    words: string[];
    chooser: Record<string, number>;
    roots: Record<string, number>;
    positions: Move[][];
};
/**
 * A secret word. Make one with `wordOf`, or from a person's text with `Opponent.read`.
 */
export type Word = {
    text: string;
    /**
     * its letters and marks
     */
    cells: string[];
    /**
     * what the guesser sees of them at first
     */
    start: string[];
    /**
     * the letters left to guess
     */
    hidden: Set<string>;
};
/**
 * What the guesser sees. Make one with `newBoard`, and the next with `answered`.
 */
export type Board = {
    /**
     * the cells before any guess
     */
    start: string[];
    /**
     * a letter, a mark or `BLANK` for each place
     */
    cells: string[];
    /**
     * the wrong letters, and any whole words that were guessed wrongly
     */
    missed: string[];
};
/**
 * How hard an opponent is to beat.
 */
export type Level = "easy" | "medium" | "hard";
/**
 * What `export` writes. A list of `wins` has the rates with 1 miss, with 2 and so on, and then 1.
 */
export type OpponentFile = {
    kind: string;
    format: number;
    language: string | null;
    rules: Rules;
    /**
     * the miss on which the computer loses, unless it is given another
     */
    misses: number;
    /**
     *   each letter's share of the language, how well it suits the next one or the word's edge, which
     *   comes last, and any further letters of the alphabet
     */
    spelling: {
        letters: string[];
        shares: number[];
        suits: number[][];
        others: string[];
    };
    /**
     * what a full board adds to a guesser's log odds of thinking of a word
     */
    cue: number;
    guessers: ({
        category: string | null;
    } & Record<Level, GuesserData>)[];
    entries: EntryData[];
};
/**
 * One level's guesser in an `OpponentFile`.
 */
export type GuesserData = {
    /**
     * its log odds of thinking of a word, or null if it knows them all
     */
    recall: number | null;
    /**
     * otherwise it draws a letter by this power of its share
     */
    frequency: number;
    /**
     * by the word's length
     */
    wins: Record<string, number[]>;
};
/**
 * One word of one category in an `OpponentFile`. One that is never chosen has no band.
 */
export type EntryData = {
    /**
     * as it is played
     */
    word: string;
    /**
     * as the list spells it
     */
    text: string;
    category: string | null;
    weight: number;
    band?: Level | undefined;
    /**
     * its own, at each level
     */
    misses?: Record<Level, number> | undefined;
    /**
     * for ordinary players
     */
    wins?: number[] | undefined;
};
/**
 * What narrows an opponent down.
 */
export type OpponentOptions = {
    /**
     * it chooses from this one alone, and is told it when it guesses
     */
    category?: string | undefined;
    /**
     * it chooses words of this many letters, and its rates are for those
     */
    length?: number | undefined;
    /**
     * the miss that loses, for every word and for both sides
     */
    misses?: number | undefined;
    /**
     * in place of `Math.random`
     */
    random?: (() => number) | undefined;
};
/**
 * The word that an opponent has chosen.
 */
export type Secret = {
    word: Word;
    /**
     * as the list spells it, with its capitals and accents
     */
    text: string;
    /**
     * which the player should be told
     */
    category: string | null;
    /**
     * the miss on which the player loses
     */
    misses: number;
    /**
     * how often ordinary players win on this word, by the model
     */
    winRate: number;
};
