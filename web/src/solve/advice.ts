/**
 * What Check and Hint have told the player.
 *
 * Advice is kept with the sheet that it was given for, and is read against the sheet as it is now. So
 * it follows the player's edits, undo included, without being asked for again.
 */

import { useState } from "preact/hooks";
import { useTask, type Work } from "../engine/hooks";
import { queues } from "../engine/queue";
import type { Hint, HintStep, Mistakes } from "../engine/results";
import { CELLS, has, type Candidate } from "../model/board";
import { variantOf, type Sheet } from "../model/sheet";
import { isSame } from "../model/state";

interface Given {
  sheet: Sheet;
  mistakes: Mistakes;
  /** A hint is sought only on a sheet without mistakes. */
  hint?: Hint;
}

export interface Advice {
  work: Work<unknown>;
  ask: (question: "check" | "hint") => void;
  close: () => void;
  /** The mistakes that were found and still stand. */
  mistakes: Mistakes;
  /** Whether the sheet, just as it is, was found to have no mistake. */
  isSound: boolean;
  lesson?: Lesson;
}

/** An open hint, and how far the player has come with it. */
export interface Lesson {
  hint: Hint;
  /** The step on show, less the eliminations that are made. There is none once all is done. */
  step?: HintStep;
  /** That step's place in the hint, from 0. */
  number: number;
  /** The nearest steps on either side that are not yet done. */
  previous?: number;
  next?: number;
  /** Whether no more than the nudge is shown. */
  isNudge: boolean;
  show: (number: number) => void;
}

export const NO_MISTAKES: Mistakes = { wrongEntries: [], lostNotes: [] };

export function useAdvice(sheet: Sheet): Advice {
  const task = useTask<Given>(variantOf(sheet));
  const [isOpen, setOpen] = useState(false);
  const [chosen, show] = useState<number>();

  function ask(question: "check" | "hint"): void {
    setOpen(true);
    show(undefined);
    task.start(async (options) => {
      const mistakes = await queues.hint.call("mistakes", [sheet], options);
      if (question === "check" || cellsOf(mistakes).length > 0) return { sheet, mistakes };
      return { sheet, mistakes, hint: await queues.hint.call("hint", [sheet], options) };
    });
  }

  function close(): void {
    task.stop();
    setOpen(false);
  }

  const given = isOpen ? task.value : undefined;
  const hint = given && stillHolds(given, sheet) ? given.hint : undefined;
  return {
    work: task,
    ask,
    close,
    mistakes: given ? standing(given, sheet) : NO_MISTAKES,
    isSound: !!given && cellsOf(given.mistakes).length === 0 && isSame(given.sheet, sheet),
    lesson: hint && { ...progressThrough(hint, sheet, chosen), show },
  };
}

export function cellsOf({ wrongEntries, lostNotes }: Mistakes): number[] {
  return [...wrongEntries, ...lostNotes.map(({ cell }) => cell)];
}

function standing({ sheet: then, mistakes }: Given, now: Sheet): Mistakes {
  return {
    wrongEntries: mistakes.wrongEntries.filter((cell) => now.entries[cell] === then.entries[cell]),
    lostNotes: mistakes.lostNotes.filter((lost) => !now.entries[lost.cell] && isStruck(lost, now)),
  };
}

/** A hint rests on the entries that it was given for. One without steps speaks of that very sheet. */
function stillHolds({ sheet: then, hint }: Given, now: Sheet): boolean {
  if (hint?.steps.length === 0) return isSame(then, now);
  return CELLS.every((cell) => [0, now.entries[cell]].includes(then.entries[cell]));
}

function progressThrough(hint: Hint, sheet: Sheet, chosen?: number): Omit<Lesson, "show"> {
  const steps = hint.steps.map((step) => remainder(step, sheet));
  const isToDo = ({ place, eliminate }: HintStep): boolean => place.length + eliminate.length > 0;
  // The other steps only lead up to the last.
  const isOver = !steps.slice(-1).some(isToDo);
  const toDo = isOver ? [] : [...steps.keys()].filter((number) => isToDo(steps[number]));
  const number = toDo.find((number) => number >= (chosen ?? 0)) ?? steps.length;
  return {
    hint,
    step: steps.at(number),
    number,
    previous: toDo.findLast((other) => other < number),
    next: toDo.find((other) => other > number),
    isNudge: chosen === undefined,
  };
}

/** What is left to do of a step. */
function remainder(step: HintStep, sheet: Sheet): HintStep {
  return {
    ...step,
    place: step.place.filter(({ cell, digit }) => sheet.entries[cell] !== digit),
    eliminate: step.eliminate.filter((candidate) => !isStruck(candidate, sheet)),
  };
}

/** Whether the player has ruled a candidate out, by another entry or by notes that lack it. */
export function isStruck({ cell, digit }: Candidate, { entries, notes }: Sheet): boolean {
  if (entries[cell]) return entries[cell] !== digit;
  return notes[cell] !== 0 && !has(notes[cell], digit);
}
