/** How a game's cells look: the player's own work, with a hint's step drawn on it. */

import type { HintStep } from "../engine/results";
import { digitsOf, has, includes, isPencilled, single, type Candidate } from "../model/board";
import type { Sheet } from "../model/sheet";
import { writtenLook, type Look, type Mark } from "../ui/board";

export const ROLES = ["place", "eliminate", "pattern"] as const;
export type Role = (typeof ROLES)[number];

export function roleOf(step: HintStep, { cell, digit }: Candidate): Role | undefined {
  return ROLES.find((role) => includes(step[role], cell, digit));
}

export function gameLook(sheet: Sheet, cell: number, step?: HintStep): Look {
  const [set, entry, notes] = [sheet.puzzle[cell], sheet.entries[cell], sheet.notes[cell]];
  if (entry) return { digit: entry, source: "entry" };
  if (single(set)) return writtenLook(set);

  const own = isPencilled(set) ? set : 0;
  const candidates = step?.marks[cell] ?? 0;
  const markOf = (digit: number): Mark | [] => {
    const role = step && roleOf(step, { cell, digit });
    if (has(notes, digit)) {
      const isSpent = step && !role && !has(candidates, digit);
      return { digit, role, source: isSpent ? "spent" : "note" };
    }
    if (has(own, digit)) return { digit, role, source: notes ? "unnoted" : undefined };
    // A hint never brings back a digit that the player has struck, unless it is the one to write.
    const isShown = notes
      ? role === "place"
      : role || (has(candidates, digit) && isArgued(step, cell));
    return isShown ? { digit, role, source: "hint" } : [];
  };
  const marks = digitsOf(notes | own | candidates).flatMap(markOf);
  const isPlaced = marks.length === 1 && marks[0].role === "place" && step?.links.length === 0;
  return { marks, flags: [own > 0 && "pencilled", isPlaced && "placed"] };
}

/** Whether the step's argument needs all the candidates of this cell, as that of a single does not. */
function isArgued(step: HintStep | undefined, cell: number): boolean {
  if (!step) return false;
  const used = [...step.pattern, ...step.links.flatMap(({ from, to }) => [from, to])];
  if (used.every((candidate) => roleOf(step, candidate) === "place")) return false;
  return step.region.includes(cell) || used.some((candidate) => candidate.cell === cell);
}
