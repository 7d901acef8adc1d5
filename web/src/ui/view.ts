/** What the three views have in common. */

import { useQuery, useTask, type Task } from "../engine/hooks";
import { queues } from "../engine/queue";
import type { Board } from "../model/board";
import type { Sheet } from "../model/sheet";
import type { Place, State } from "../model/state";
import { sentence } from "./controls";

/** How a view changes the state. A change with a message says it, and offers Undo. */
export interface Commands {
  edit: (sheet: Sheet, message?: string) => void;
  /** Puts another board in the place of this one, which the browser's Back brings again. */
  open: (sheet: Sheet, message: string) => void;
  go: (place: Partial<Place>) => void;
  notify: (message: string) => void;
  complain: (problem: string) => void;
}

export interface ViewProps extends State {
  commands: Commands;
  /** Whether a dialog is open over the view. */
  isCovered: boolean;
}

/** The cells whose digit is repeated in a row, a column or a box. */
export function useClashes(board: Board): readonly number[] {
  return useQuery(queues.quick, "clashes", [board]).value ?? [];
}

/**
 * Work that ends in an edit of `sheet`. Another edit cancels it, since its answer would overwrite that.
 * If it fails, the notice says why.
 */
export function useEditTask(sheet: Sheet, commands: Commands): Task<void> {
  const task = useTask<undefined>(sheet);
  return {
    ...task,
    start: (work) =>
      task.start(async (options) => {
        await work(options).catch((error: Error) => {
          if (!options.signal?.aborted) commands.complain(sentence(error.message));
        });
      }),
  };
}
