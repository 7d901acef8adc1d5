/** What is written on the board: the setter's puzzle, and the player's work on it. */

import { CELLS, digitsOf, has, NOTHING, single, type Board, type Digits } from "./board";
import { counted } from "./numbers";

/** What the setter writes. A classic puzzle has no rules. */
export interface Variant {
  puzzle: Board;
  /** Each in the library's text form, such as `cage 15 r1c1 r1c2`. */
  rules: readonly string[];
}

/** Undo and redo apply to a sheet as a whole. */
export interface Sheet extends Variant {
  entries: Digits;
  /** A cell without notes has the empty set. An entry covers its cell's notes. */
  notes: Board;
}

export function freshSheet(puzzle: Board, rules: Variant["rules"] = []): Sheet {
  return { puzzle, rules, entries: NOTHING, notes: NOTHING };
}

/** The sheet without the player's work, which is no part of most questions to the engine. */
export function variantOf({ puzzle, rules }: Variant): Variant {
  return { puzzle, rules };
}

/** The sheet with its puzzle edited, and with the entries and notes that this still allows. */
export function withPuzzle(sheet: Sheet, puzzle: Board): Sheet {
  const allowed = puzzle.map((set) => (single(set) ? 0 : set));
  return {
    ...sheet,
    puzzle,
    entries: sheet.entries.map((digit, cell) => (digit && has(allowed[cell], digit) ? digit : 0)),
    notes: sheet.notes.map((set, cell) => set & allowed[cell]),
  };
}

/** The player's work that `old` has and `next` lacks, as `2 entries and 1 note`; or "". */
export function workLost(old: Sheet, next: Sheet): string {
  const entries = CELLS.filter((cell) => ![0, next.entries[cell]].includes(old.entries[cell]));
  const notes = CELLS.flatMap((cell) => digitsOf(old.notes[cell] & ~next.notes[cell]));
  return [
    entries.length > 0 && counted(entries.length, "entry", "entries"),
    notes.length > 0 && counted(notes.length, "note"),
  ]
    .filter(Boolean)
    .join(" and ");
}
