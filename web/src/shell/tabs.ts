/** The three views. */

import { Compass, Footprints, PencilLine } from "lucide-preact";
import { DanceView } from "../dance/view";
import { ExploreView } from "../explore/view";
import { SolveView } from "../solve/view";

export const TABS = {
  explore: {
    name: "Explore",
    purpose: "Set a Sudoku: type or paste clues, and see how many solutions it has.",
    Icon: Compass,
    View: ExploreView,
  },
  dance: {
    name: "Dance",
    purpose:
      "Watch backtracking solve a Sudoku. Each cell is a generator: a function that can pause.",
    Icon: Footprints,
    View: DanceView,
  },
  solve: {
    name: "Solve",
    purpose: "Play this Sudoku, with notes. When you are stuck, a hint starts with a nudge.",
    Icon: PencilLine,
    View: SolveView,
  },
};
