/** What the three views have in common. */

import { useQuery, useTask, type Task } from "../engine/hooks";
import { queues } from "../engine/queue";
import { cellNames, single } from "../model/board";
import type { Sheet, Variant } from "../model/sheet";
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

export interface Clashes {
  /** The cells whose digits break a rule. */
  cells: readonly number[];
  /** What is broken, as a clause. */
  cause?: string;
}

export function useClashes(variant: Variant): Clashes {
  const { cells = [], rule } = useQuery(queues.quick, "clashes", [variant]).value ?? {};
  if (cells.length > 0) return { cells, cause: `${cellNames(cells)} clash` };
  if (!rule) return { cells };
  return {
    cells: rule.cells.filter((cell) => single(variant.puzzle[cell])),
    cause: `the rule “${rule.name}” cannot be kept`,
  };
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
