/** What there is to say about a game while no hint is open. */

import type { VNode } from "preact";
import type { Mistakes, Verdict } from "../engine/results";
import { cellNames } from "../model/board";
import { counted } from "../model/numbers";
import { Problem } from "../ui/controls";
import type { Clashes } from "../ui/view";

interface Props {
  verdict?: Verdict;
  mistakes: Mistakes;
  clashes: Clashes;
  isClassic: boolean;
  isSolved: boolean;
  /** Whether a check has just found no mistake. */
  isSound: boolean;
  onMend: () => void;
}

export function Remarks({
  verdict,
  mistakes,
  clashes,
  isClassic,
  isSolved,
  isSound,
  onMend,
}: Props): VNode {
  if (verdict?.kind === "none") {
    const cause = clashes.cause ? `: ${clashes.cause}` : "";
    return <Problem>This puzzle has no solution{cause}. Mend its clues in Explore.</Problem>;
  }
  const wrong = mistakes.wrongEntries;
  const lost = mistakes.lostNotes.map(({ cell }) => cell);
  if (wrong.length + lost.length > 0) {
    return (
      <>
        <Problem>
          {wrong.length > 0 &&
            `${counted(wrong.length, "cell")} to put right: ${cellNames(wrong)}. `}
          {lost.length > 0 && `The notes in ${cellNames(lost)} lack the true digit.`}
        </Problem>
        <div class="buttons">
          <button onClick={onMend}>
            {lost.length === 0 ? "Erase" : wrong.length === 0 ? "Refill" : "Erase and refill"}{" "}
            {wrong.length + lost.length === 1 ? "that cell" : "those cells"}
          </button>
        </div>
      </>
    );
  }
  if (clashes.cause) return <Problem>As the board stands, {clashes.cause}.</Problem>;
  if (isSolved) return <p class="good">Every cell is right.</p>;
  if (isSound) return <p class="good">No mistakes so far.</p>;
  if (!isClassic && verdict?.kind !== "multiple") {
    return <p class="quiet">Hints are for classic puzzles.</p>;
  }
  return (
    <p class="quiet">
      {verdict?.kind === "multiple"
        ? "This board has several solutions, so it has no level and logic alone will not finish it. Make a new puzzle below, or finish this one in Explore."
        : "Fill each row, column and box with 1 to 9. Hints build on your notes: write them yourself, or have them filled in."}
    </p>
  );
}
