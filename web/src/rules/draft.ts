/** The rule that is being drawn. */

import type { Rule } from "../engine/results";
import { KINDS } from "./kinds";

export interface Draft {
  kind: string;
  /** In the order in which they were picked. */
  cells: readonly number[];
  /** The digits typed so far. */
  number: string;
  /** The text of the rule that this one is to replace. */
  original?: string;
  /** Whether the number is still the original's, and so is replaced by typing. */
  isNumberOld?: boolean;
}

const CELLS_A_REGION = 9;

export function emptyDraft(kind: string): Draft {
  return { kind, cells: [], number: "" };
}

export function isBegun({ cells, number }: Draft): boolean {
  return cells.length > 0 || number !== "";
}

/** A jigsaw is changed by drawing a region over those that it has. */
export function draftOf({ kind, cells, number, text }: Rule): Draft {
  if (["region", "board"].includes(KINDS[kind].gesture)) return emptyDraft(kind);
  return { kind, cells, number: `${number ?? ""}`, original: text, isNumberOld: true };
}

/** A tap takes a cell, or gives it back. */
export function toggled(draft: Draft, cell: number): Draft {
  const { cells } = draft;
  return {
    ...draft,
    cells: cells.includes(cell) ? cells.filter((c) => c !== cell) : [...cells, cell],
  };
}

/** A drag takes each cell that it enters. A line that is dragged back shortens, and one may close. */
export function extended(draft: Draft, cell: number): Draft {
  const { cells } = draft;
  const isLine = KINDS[draft.kind].gesture === "line";
  if (isLine && cells.at(-2) === cell) return { ...draft, cells: cells.slice(0, -1) };
  const isTaken = isLine ? cells.at(-1) === cell : cells.includes(cell);
  return isTaken ? draft : { ...draft, cells: [...cells, cell] };
}

export function typed(draft: Draft, digit: number): Draft {
  const number = `${draft.isNumberOld ? "" : draft.number}${digit}`.slice(-4);
  return { ...draft, number, isNumberOld: false };
}

/** Without its last digit or, if it has none, its last cell. */
export function shortened(draft: Draft): Draft {
  if (draft.number) return { ...draft, number: draft.number.slice(0, -1), isNumberOld: false };
  return { ...draft, cells: draft.cells.slice(0, -1) };
}

/** Whether the last action has plainly finished the rule, which is then added without being asked. */
export function isFinished(draft: Draft, action: "tap" | "drag" | "digit"): boolean {
  const { gesture, number, isUsual } = KINDS[draft.kind];
  const count = draft.cells.length;
  if (action === "digit") {
    const longest = { total: 2, digits: 4 }[number ?? ""] ?? 1;
    return count > 0 && !draft.isNumberOld && draft.number.length >= longest;
  }
  if (draft.original || count === 0 || (number && !isUsual)) return false;
  if (gesture === "pair") return count >= 2;
  if (gesture === "region") return count === CELLS_A_REGION;
  return gesture === "mark" || (gesture === "line" && action === "drag" && count > 1);
}

/** The cells of a jigsaw with one more region, less any regions that this overlaps. */
export function withRegion(jigsaw: readonly number[], region: readonly number[]): number[] {
  const regionOf = (place: number): number => Math.floor(place / CELLS_A_REGION);
  const overlapped = region.map((cell) => regionOf(jigsaw.indexOf(cell)));
  return [...jigsaw.filter((_, place) => !overlapped.includes(regionOf(place))), ...region];
}
