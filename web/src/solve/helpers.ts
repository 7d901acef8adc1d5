/** The edits that the engine makes for a player. */

import { queues } from "../engine/queue";
import type { Mistakes } from "../engine/results";
import { ALL, filled, single } from "../model/board";
import { counted } from "../model/numbers";
import type { Sheet } from "../model/sheet";
import { isSame } from "../model/state";
import { useEditTask, type Commands } from "../ui/view";
import { cellsOf } from "./advice";

export interface Helpers {
  /** Notes what fits in each cell without notes, and strikes the notes that no longer fit. */
  fillNotes: () => void;
  /** Takes a step of the last hint. */
  takeStep: (number: number) => void;
  /** Erases the wrong entries, and fills in afresh the notes that lack their true digit. */
  mend: (mistakes: Mistakes) => void;
}

export function useHelpers(sheet: Sheet, commands: Commands): Helpers {
  const { start } = useEditTask(sheet, commands);

  const fillNotes = (): void =>
    start(async (options) => {
      const allowed = await queues.quick.call("allowed", [sheet], options);
      const board = filled(sheet.puzzle, sheet.entries);
      const notes = sheet.notes.map((old, cell) =>
        single(board[cell]) ? old : allowed[cell] || old,
      );
      if (isSame(notes, sheet.notes)) commands.notify("The notes are up to date.");
      else commands.edit({ ...sheet, notes }, "Filled in the notes.");
    });

  const takeStep = (number: number): void =>
    start(async (options) => {
      const { entries, notes } = await queues.hint.call("takeStep", [sheet, number], options);
      const kept = notes.map((set, cell) => (set === ALL ? sheet.notes[cell] : set));
      commands.edit({ ...sheet, entries, notes: kept });
    });

  const mend = (mistakes: Mistakes): void =>
    start(async (options) => {
      const cells = cellsOf(mistakes);
      const erase = (value: number, cell: number): number => (cells.includes(cell) ? 0 : value);
      const erased = { ...sheet, entries: sheet.entries.map(erase), notes: sheet.notes.map(erase) };
      // The notes of a variant are not checked, and stay as they are.
      const isClassic = sheet.rules.length === 0;
      const allowed = isClassic
        ? await queues.quick.call("allowed", [erased], options)
        : sheet.notes;
      const notes = sheet.notes.map((old, cell) =>
        old && cells.includes(cell) ? allowed[cell] : old,
      );
      commands.edit({ ...erased, notes }, `Mended ${counted(cells.length, "cell")}.`);
    });

  return { fillNotes, takeStep, mend };
}
