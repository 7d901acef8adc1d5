/** What the engine's calls return. The structs in engine/src have the same names. */

import type { Board, Candidate, Digits } from "../model/board";

/** How far a long call has come, in its own units. */
export interface Progress {
  done: number;
  total?: number;
}

export interface Reading {
  puzzle: Board;
  rules: string[];
  /** How many more entries the text has. */
  others: number;
  /** Whether drawings with no rule behind them were left out. They may be the rules. */
  hasDrawings: boolean;
}

export interface Rule {
  text: string;
  kind: string;
  number?: number;
  cells: number[];
}

/** The rules as SVG elements, in units of a cell: those under the grid's lines, and those over. */
export interface Picture {
  under: string;
  over: string;
  /** The cells with a number in their corner. */
  numbered: number[];
  hasBoxes: boolean;
  hasOutsideClues: boolean;
}

export interface Clashes {
  /** The cells whose digit is repeated in a row, a column or a box. */
  cells: number[];
  /** The first rule that the digits break. */
  rule?: { name: string; cells: number[] };
}

/** The clues and the rules that can each go without adding a solution. */
export interface Redundant {
  clues: number[];
  rules: string[];
}

export interface Verdict {
  kind: "none" | "unique" | "multiple";
  solution?: string;
}

export interface Estimate {
  value: number;
  standardError: number;
}

export interface HeatMap {
  total: bigint;
  /** For each cell, the number of solutions with each digit there. */
  counts: bigint[][];
  /** The clues that leave the fewest solutions, but at least one. */
  bestClues: Candidate[];
}

export interface Fewest {
  puzzle: Board;
  /** Whether it is proven that fewer clues will not do. */
  isLeast: boolean;
}

export interface Rating {
  rating: string;
  level: string;
}

export interface Mistakes {
  wrongEntries: number[];
  /** The true digits that their cells' notes lack. */
  lostNotes: Candidate[];
}

/** A game's entries and notes. A cell with an entry, or without notes, has all nine digits. */
export interface Writing {
  entries: Digits;
  notes: Board;
}

export interface Hint {
  steps: HintStep[];
  /** Why no digit follows, or that the puzzle has several solutions. */
  remark?: string;
}

export interface HintStep {
  technique: string;
  rating: string;
  text: string;
  /** What to look for and where, with nothing given away. */
  nudge: { text: string; cells: number[] };
  /** The candidates before the step. */
  marks: Board;
  place: Candidate[];
  eliminate: Candidate[];
  pattern: Candidate[];
  /** The cells of the houses that the step is about. */
  region: number[];
  links: Link[];
}

/** One inference of a chain of candidates. A strong one concludes that `to` is true. */
export interface Link {
  from: Candidate;
  to: Candidate;
  isStrong: boolean;
}

/** The chain after one of its moves. */
export interface Frame {
  move: number;
  kind: "ready" | "forward" | "back" | "solution" | "over";
  /** Where pruning leaves nothing to choose, a short plain dance stands in, and a long one is offered. */
  opening: "asAsked" | "plainInstead" | "plainOnOffer";
  /** The generator that ran last. */
  active?: number;
  digits: Digits;
  /** The generators that are paused with a digit written, from left to right. */
  holders: number[];
  tried: Board;
  left: Board;
  /** The digits that the active generator has just passed over. */
  struck: { digit: number; reason: string }[];
  resumes: number;
  solutions: number;
}
