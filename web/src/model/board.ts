/** Boards as the page holds them. The rules of Sudoku are the engine's business. */

/** A set of digits, with bit 0 for the digit 1. */
export type DigitSet = number;

/** A digit set for each cell, row by row. In a puzzle, a given is one digit and a blank all nine. */
export type Board = readonly DigitSet[];

/** A digit for each cell, row by row, and 0 for none. */
export type Digits = readonly number[];

export interface Candidate {
  cell: number;
  digit: number;
}

export const ALL: DigitSet = 0x1ff;
export const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
export const CELLS = Array.from({ length: 81 }, (_, cell) => cell);
export const BLANK: Board = CELLS.map(() => ALL);
export const NOTHING: readonly number[] = CELLS.map(() => 0);

export function only(digit: number): DigitSet {
  return 1 << (digit - 1);
}

export function has(set: DigitSet, digit: number): boolean {
  return (set & only(digit)) !== 0;
}

export function digitsOf(set: DigitSet): number[] {
  return DIGITS.filter((digit) => has(set, digit));
}

/** The set's only digit, or 0. */
export function single(set: DigitSet): number {
  return DIGITS.find((digit) => set === only(digit)) ?? 0;
}

/** Whether a puzzle's cell is neither a given nor a blank. */
export function isPencilled(set: DigitSet): boolean {
  return set !== ALL && single(set) === 0;
}

export function clueCount(puzzle: Board): number {
  return puzzle.filter(single).length;
}

/** The puzzle with `digits` written into it as givens. */
export function filled(puzzle: Board, digits: Digits): Board {
  return puzzle.map((set, cell) => (digits[cell] ? only(digits[cell]) : set));
}

/** From 81 characters, of which any but 1 to 9 is no digit. */
export function digitsIn(line: string): Digits {
  return Array.from(line, (symbol) => Number(symbol) || 0);
}

export function cellName(cell: number): string {
  return `r${Math.floor(cell / 9) + 1}c${(cell % 9) + 1}`;
}

export function cellNames(cells: readonly number[]): string {
  return cells.map(cellName).join(", ");
}

export function includes(candidates: readonly Candidate[], cell: number, digit: number): boolean {
  return candidates.some((candidate) => candidate.cell === cell && candidate.digit === digit);
}
