/** The engine's calls with their types. This runs in a worker. */

import type { Board } from "../model/board";
import type { Sheet } from "../model/sheet";
import type { DanceKind } from "../model/state";
import type * as Result from "./results";
import * as wasm from "./wasm/engine";

const sets = (board: Board): Uint16Array => Uint16Array.from(board);
const game = ({ puzzle, entries, notes }: Sheet): wasm.Game =>
  new wasm.Game(sets(puzzle), Uint8Array.from(entries), sets(notes));

export const calls = {
  read: async (source: Blob): Promise<Result.Reading> =>
    wasm.read(new Uint8Array(await source.arrayBuffer())),
  write: (puzzle: Board): string => wasm.write(sets(puzzle)),
  clashes: (puzzle: Board): number[] => wasm.clashes(sets(puzzle)),

  solve: (puzzle: Board): Result.Verdict => wasm.solve(sets(puzzle)),
  count: (puzzle: Board): bigint => wasm.count(sets(puzzle)),
  estimate: (puzzle: Board): Result.Estimate => wasm.estimate(sets(puzzle)),
  candidates: (puzzle: Board): Board => wasm.candidates(sets(puzzle)),
  heatMap: (puzzle: Board): Result.HeatMap => wasm.heat_map(sets(puzzle)),
  list: (puzzle: Board, after: string | undefined, skip: bigint, limit: number): Uint8Array =>
    wasm.list(sets(puzzle), after, skip, limit),
  solutions: (puzzle: Board, skip: bigint, limit: number): string[] =>
    new TextDecoder()
      .decode(wasm.list(sets(puzzle), undefined, skip, limit))
      .split("\n")
      .slice(0, -1),

  redundant: (puzzle: Board): number[] => wasm.redundant(sets(puzzle)),
  generate: (draft: Board, level: string, symmetry: string, seed: bigint): Board =>
    wasm.generate(sets(draft), level === "any" ? undefined : level, symmetry, seed),
  addFewest: (draft: Board, seed: bigint): Result.Fewest => wasm.add_fewest(sets(draft), seed),
  minimize: (puzzle: Board, symmetry: string, seed: bigint): Board =>
    wasm.minimize(sets(puzzle), symmetry, seed),

  rate: (puzzle: Board): Result.Rating => wasm.rate(sets(puzzle)),
  mistakes: (sheet: Sheet): Result.Mistakes => wasm.mistakes(game(sheet)),
  allowed: (sheet: Sheet): Board => wasm.allowed(game(sheet)),
  hint: (sheet: Sheet): Result.Hint => wasm.hint(game(sheet)),
  takeStep: (sheet: Sheet, number: number): Result.Writing => wasm.take_step(game(sheet), number),

  frames: (puzzle: Board, kind: DanceKind, from: number, to: number): Result.Frame[] =>
    wasm.frames(sets(puzzle), kind === "plain", from, to),
  advance: (puzzle: Board, kind: DanceKind, from: number, moves: number): Result.Frame =>
    wasm.advance(sets(puzzle), kind === "plain", from, moves),
};

export type Name = keyof typeof calls;
export type Args<N extends Name> = Parameters<(typeof calls)[N]>;
export type Answer<N extends Name> = Awaited<ReturnType<(typeof calls)[N]>>;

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
