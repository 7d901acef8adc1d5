/** Everything that a link or a reload keeps, and its history of edits. */

import { variantOf, type Sheet } from "./sheet";

export const VIEWS = ["explore", "dance", "solve"] as const;
export const OVERLAYS = ["heat", "solutions", "clues"] as const;
export const DANCES = ["plain", "pruned"] as const;

export type View = (typeof VIEWS)[number];
export type Overlay = (typeof OVERLAYS)[number];
export type DanceKind = (typeof DANCES)[number];

/** What the user is looking at. */
export interface Place {
  view: View;
  overlay: Overlay;
  /** The number of the solution on show, from 1. */
  solution: bigint;
  dance: DanceKind;
  /** How many moves the dance has made. */
  move: number;
}

export interface State {
  sheet: Sheet;
  place: Place;
}

export interface History extends State {
  past: readonly Sheet[];
  future: readonly Sheet[];
}

export type Action =
  | { type: "edit"; sheet: Sheet }
  | { type: "go"; place: Partial<Place> }
  | { type: "follow"; link: State }
  | { type: "undo" }
  | { type: "redo" };

export const START: Place = {
  view: "explore",
  overlay: "heat",
  solution: 1n,
  dance: "plain",
  move: 0,
};

const LONGEST_HISTORY = 1000;

export function reduce(history: History, action: Action): History {
  const { sheet, past, future } = history;
  switch (action.type) {
    case "edit":
      if (isSame(action.sheet, sheet)) return history;
      return show(history, action.sheet, [...past.slice(-LONGEST_HISTORY), sheet], []);
    case "go":
      return { ...history, place: { ...history.place, ...action.place } };
    case "follow":
      return {
        ...reduce(history, { type: "edit", sheet: action.link.sheet }),
        place: action.link.place,
      };
    case "undo":
      if (past.length === 0) return history;
      return show(history, past[past.length - 1], past.slice(0, -1), [sheet, ...future]);
    case "redo":
      if (future.length === 0) return history;
      return show(history, future[0], [...past, sheet], future.slice(1));
  }
}

/** A solution's number and a move's mean nothing for another puzzle, so they start again. */
function show(old: State, sheet: Sheet, past: readonly Sheet[], future: readonly Sheet[]): History {
  const isSamePuzzle = isSame(variantOf(sheet), variantOf(old.sheet));
  const place = isSamePuzzle ? old.place : { ...old.place, solution: 1n, move: 0 };
  return { sheet, place, past, future };
}

export function isSame<T>(first: T, second: T): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}
