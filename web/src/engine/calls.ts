/** The engine's calls with their types. This runs in a worker. */

import { filled, type Board } from "../model/board";
import type { Sheet, Variant } from "../model/sheet";
import type { DanceKind } from "../model/state";
import type * as Result from "./results";
import * as wasm from "./wasm/engine";

const sets = (board: Board): Uint16Array => Uint16Array.from(board);
const variant = ({ puzzle, rules }: Variant): wasm.Variant =>
  new wasm.Variant(sets(puzzle), [...rules]);
const game = ({ puzzle, entries, notes }: Sheet): wasm.Game =>
  new wasm.Game(sets(puzzle), Uint8Array.from(entries), sets(notes));

export const calls = {
  read: (text: string): Result.Reading => wasm.read(text),
  write: (puzzle: Variant): string => wasm.write(variant(puzzle)),
  sudokuPadLink: (puzzle: Variant): string => wasm.sudoku_pad_link(variant(puzzle)),
  clashes: (puzzle: Variant): Result.Clashes => wasm.clashes(variant(puzzle)),

  solve: (puzzle: Variant): Result.Verdict => wasm.solve(variant(puzzle)),
  count: (puzzle: Variant): bigint => wasm.count(variant(puzzle)),
  estimate: (puzzle: Variant): Result.Estimate => wasm.estimate(variant(puzzle)),
  candidates: (puzzle: Variant): Board => wasm.candidates(variant(puzzle)),
  heatMap: (puzzle: Variant): Result.HeatMap => wasm.heat_map(variant(puzzle)),
  list: (puzzle: Variant, after: string | undefined, skip: bigint, limit: number): Uint8Array =>
    wasm.list(variant(puzzle), after, skip, limit),
  solutions: (puzzle: Variant, skip: bigint, limit: number): string[] =>
    new TextDecoder()
      .decode(wasm.list(variant(puzzle), undefined, skip, limit))
      .split("\n")
      .slice(0, -1),

  redundant: (puzzle: Variant): Result.Redundant | undefined => wasm.redundant(variant(puzzle)),
  generate: (draft: Variant, level: string, symmetry: string, seed: bigint): Board =>
    wasm.generate(variant(draft), level === "any" ? undefined : level, symmetry, seed),
  addFewest: (draft: Variant, seed: bigint): Result.Fewest => wasm.add_fewest(variant(draft), seed),
  minimize: (puzzle: Variant, symmetry: string, seed: bigint): Board =>
    wasm.minimize(variant(puzzle), symmetry, seed),

  rate: (puzzle: Variant): Result.Rating => wasm.rate(variant(puzzle)),
  /** Under rules, only the entries are checked. */
  mistakes(sheet: Sheet): Result.Mistakes {
    if (sheet.rules.length === 0) return wasm.mistakes(game(sheet));
    const attempt = sets(filled(sheet.puzzle, sheet.entries));
    return { wrongEntries: wasm.wrong_entries(variant(sheet), attempt), lostNotes: [] };
  },
  allowed: (sheet: Sheet): Board => wasm.allowed(game(sheet)),
  hint: (sheet: Sheet): Result.Hint => wasm.hint(game(sheet)),
  takeStep: (sheet: Sheet, number: number): Result.Writing => wasm.take_step(game(sheet), number),

  readRules: (text: string): string[] => wasm.read_rules(text),
  makeRule: (
    kind: string,
    number: number | undefined,
    cells: readonly number[],
    others: string[],
  ): string => wasm.make_rule(kind, number, Uint8Array.from(cells), others),
  describe: (rules: Variant["rules"]): Result.Rule[] => wasm.describe([...rules]),
  picture: (rules: Variant["rules"]): Result.Picture => wasm.picture([...rules]),

  frames: (puzzle: Variant, kind: DanceKind, from: number, to: number): Result.Frame[] =>
    wasm.frames(variant(puzzle), kind === "plain", from, to),
  advance: (puzzle: Variant, kind: DanceKind, from: number, moves: number): Result.Frame =>
    wasm.advance(variant(puzzle), kind === "plain", from, moves),
};

export type Name = keyof typeof calls;
export type Args<N extends Name> = Parameters<(typeof calls)[N]>;
export type Answer<N extends Name> = ReturnType<(typeof calls)[N]>;

/** From the page to a worker. */
export interface Request {
  module: WebAssembly.Module;
  name: Name;
  args: unknown[];
  /** See progress.ts. */
  permit: string;
}

/** From a worker to the page. */
export type Reply =
  | { type: "progress"; progress: Result.Progress }
  | { type: "answer"; value: unknown }
  | { type: "error"; message: string; isFatal: boolean };
