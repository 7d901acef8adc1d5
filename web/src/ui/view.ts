/** What the three views have in common. */

import { useQuery } from "../engine/hooks";
import { queues } from "../engine/queue";
import type { Board } from "../model/board";
import type { Place, Sheet, State } from "../model/state";

export interface ViewProps extends State {
  edit: (sheet: Sheet) => void;
  go: (place: Partial<Place>) => void;
  /** Shows a passing message. */
  notify: (message: string) => void;
}

/** The cells whose digit is repeated in a row, a column or a box. */
export function useClashes(board: Board): readonly number[] {
  return useQuery(queues.quick, "clashes", [board]).value ?? [];
}
