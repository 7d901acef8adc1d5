/** What typing means in a game. */

import { useLayoutEffect } from "preact/hooks";
import type { HintStep } from "../engine/results";
import { cellName, includes, only, single } from "../model/board";
import type { Sheet } from "../model/sheet";
import type { Cursor } from "../ui/board";
import { useCursor, useEditor, type Editor } from "../ui/editor";
import type { Commands } from "../ui/view";

/** The cursor goes to each cell that the `step` on show asks the player to change. */
export function useGameEditor(
  sheet: Sheet,
  step: HintStep | undefined,
  commands: Commands,
): Editor & Cursor {
  const { puzzle, entries, notes } = sheet;
  const cursor = useCursor();
  const editor = useEditor(cursor.selected, {
    type(cell, digit, isSmall) {
      if (single(puzzle[cell])) {
        commands.notify(`${cellName(cell)} is a clue. Change clues in Explore.`);
      } else if (isSmall) note(cell, digit);
      else commands.edit({ ...sheet, entries: entries.with(cell, digit) });
    },
    erase(cell) {
      // Erasing an entry uncovers the notes beneath it.
      if (entries[cell]) commands.edit({ ...sheet, entries: entries.with(cell, 0) });
      else if (notes[cell]) {
        commands.edit({ ...sheet, notes: notes.with(cell, 0) }, `Erased ${cellName(cell)}.`);
      }
    },
  });

  function note(cell: number, digit: number): void {
    if (entries[cell]) {
      const noted = notes.with(cell, notes[cell] | only(digit));
      const message = `Noted ${digit} in ${cellName(cell)}.`;
      return commands.edit({ ...sheet, entries: entries.with(cell, 0), notes: noted }, message);
    }
    // Striking a digit that only the hint shows must leave the others, and not note that one.
    const isStriking = !notes[cell] && step && includes(step.eliminate, cell, digit);
    const before = isStriking ? step.marks[cell] : notes[cell];
    commands.edit({ ...sheet, notes: notes.with(cell, before ^ only(digit)) });
  }

  const { select } = cursor;
  const target = (step?.place.at(0) ?? step?.eliminate.at(0))?.cell;
  useLayoutEffect(() => {
    if (target !== undefined) select(target);
  }, [target, step?.text, select]);
  return { ...editor, ...cursor };
}
