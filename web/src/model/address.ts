/**
 * The state as the part of an address after `#`. This is a stored format: docs/web.md defines it,
 * and every link that a version has written must keep opening.
 */

import { BLANK, digitsIn, filled, isPencilled, NOTHING, single } from "./board";
import type { Board, Digits } from "./board";
import { DANCES, OVERLAYS, START, VIEWS, type State } from "./state";

/** A link with rules has a version of its own, so that an older page refuses it and drops nothing. */
const VERSIONS = { classic: "1", withRules: "2" };

/** Says what is wrong with a link. */
export class LinkError extends Error {
  constructor(cause: string) {
    super(`This link cannot be opened: ${cause}.`);
  }
}

export function toAddress({ sheet, place }: State): string {
  const fields = new URLSearchParams({
    v: sheet.rules.length > 0 ? VERSIONS.withRules : VERSIONS.classic,
  });
  if (sheet.puzzle.some(isPencilled)) fields.set("marks", writeSets(sheet.puzzle));
  else fields.set("puzzle", sheet.puzzle.map(single).join(""));
  if (sheet.rules.length > 0) fields.set("rules", sheet.rules.join(";"));
  if (sheet.entries.some(Boolean)) fields.set("entries", sheet.entries.join(""));
  if (sheet.notes.some(Boolean)) fields.set("notes", writeSets(sheet.notes));
  for (const key of ["view", "overlay", "solution", "dance", "move"] as const) {
    if (place[key] !== START[key]) fields.set(key, String(place[key]));
  }
  return `#${fields}`;
}

/** The address in `text`, if that is a link to any copy of this page. */
export function addressIn(text: string): string | undefined {
  return /^\s*(?:https?:[^\s#]*)?(#(?:\S*&)?v=\S*)\s*$/.exec(text)?.[1];
}

/** Throws a `LinkError` unless the whole address is sound. */
export function fromAddress(address: string): State {
  const fields = new URLSearchParams(address.replace(/^#/, ""));
  const version = fields.get("v") ?? "";
  if (!/^\d{1,4}$/.test(version)) throw new LinkError("it has no version");
  if (!Object.values(VERSIONS).includes(version)) {
    throw new LinkError(`it is of version ${version}, and this page reads versions 1 and 2`);
  }

  function field<T>(key: string, read: (text: string, key: string) => T): T | undefined {
    const [text, ...others] = fields.getAll(key);
    if (others.length > 0) throw new LinkError(`it has "${key}" twice`);
    return text === undefined ? undefined : read(text, key);
  }

  const givens = field("puzzle", readDigits);
  const marks = field("marks", readSets);
  if (givens && marks) throw new LinkError('it has both "puzzle" and "marks"');
  const puzzle = givens ? filled(BLANK, givens) : marks;
  if (!puzzle) throw new LinkError("it has no puzzle");

  const entries = field("entries", readDigits) ?? NOTHING;
  if (entries.some((digit, cell) => digit && single(puzzle[cell]))) {
    throw new LinkError("it has an entry on top of a clue");
  }
  return {
    sheet: {
      puzzle,
      rules: field("rules", readRules) ?? [],
      entries,
      notes: field("notes", readSets) ?? NOTHING,
    },
    place: {
      view: field("view", oneOf(VIEWS)) ?? START.view,
      overlay: field("overlay", oneOf(OVERLAYS)) ?? START.overlay,
      solution: BigInt(field("solution", matching(/^[1-9]\d{0,21}$/)) ?? START.solution),
      dance: field("dance", oneOf(DANCES)) ?? START.dance,
      move: Number(field("move", matching(/^\d{1,15}$/)) ?? START.move),
    },
  };
}

/** Only the engine can tell whether each is well formed, and the views show what it says. */
function readRules(text: string): string[] {
  return [...new Set(text.split(";").map((rule) => rule.trim()))].filter(Boolean);
}

function readDigits(text: string, key: string): Digits {
  expectLength(text, key, 81);
  return digitsIn(matching(/^[0-9.]*$/)(text, key));
}

/** Each set is a number below 512, as two digits of base 32. */
function writeSets(board: Board): string {
  return board.map((set) => set.toString(32).padStart(2, "0")).join("");
}

function readSets(text: string, key: string): Board {
  expectLength(text, key, 162);
  matching(/^([0-9a-f][0-9a-v])*$/)(text, key);
  return BLANK.map((_, cell) => parseInt(text.slice(2 * cell, 2 * cell + 2), 32));
}

function expectLength(text: string, key: string, length: number): void {
  if (text.length !== length) {
    throw new LinkError(`its "${key}" has ${text.length} characters, not ${length}`);
  }
}

function matching(pattern: RegExp): (text: string, key: string) => string {
  return (text, key) => {
    if (!pattern.test(text)) throw new LinkError(`its "${key}" is damaged`);
    return text;
  };
}

function oneOf<T extends string>(values: readonly T[]): (text: string, key: string) => T {
  return (text, key) => {
    const value = values.find((value) => value === text);
    if (!value) throw new LinkError(`its "${key}" is not one of ${values.join(", ")}`);
    return value;
  };
}
