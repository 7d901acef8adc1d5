/** The headline: how many solutions there are. */

import type { VNode } from "preact";
import { cellName, type Board } from "../model/board";
import { clueSummary, grouped, rough } from "../model/numbers";
import { Problem, Progress } from "../ui/controls";
import { LevelBadge } from "../ui/level";
import type { Survey } from "./survey";

/** A count of more digits than this is set in smaller type. */
const LONG = 12;

export function Summary({ puzzle, survey }: { puzzle: Board; survey: Survey }): VNode {
  const { count, redundant, rating } = survey;
  return (
    <section class="card summary" aria-label="Count">
      <div aria-live="polite" aria-atomic="true">
        <Headline survey={survey} />
      </div>
      {count.isSlow || count.state === "stopped" || count.state === "failed" ? (
        <Progress label="Counting" work={count} />
      ) : (
        <p class="facts">
          <span>{clueSummary(puzzle)}</span>
          {redundant && redundant.length > 0 && <span>{redundant.length} redundant</span>}
          {count.value === 1n && redundant?.length === 0 && <span>minimal</span>}
          {rating && <LevelBadge rating={rating} />}
        </p>
      )}{" "}
    </section>
  );
}

/** Why there is no solution. */
export function Contradiction({ clashes }: { clashes: readonly number[] }): VNode {
  return (
    <Problem>
      {clashes.length > 0
        ? `These clues clash: ${clashes.map(cellName).join(", ")}. Each shares a row, column or box with the same digit.`
        : "No two clues clash, but no grid fits them all. Undo, or erase a clue."}
    </Problem>
  );
}

function Headline({ survey: { count, estimate } }: { survey: Survey }): VNode {
  const total = count.value;
  if (total === undefined) {
    return (
      <p class="headline pending">
        {estimate ? (
          <>
            about <strong>{rough(estimate.value)}</strong> solutions
          </>
        ) : (
          <strong aria-hidden="true">…</strong>
        )}
      </p>
    );
  }
  return (
    <p class={`headline ${total === 1n ? "unique" : ""} ${`${total}`.length > LONG ? "long" : ""}`}>
      <strong>{total === 0n ? "No" : grouped(total)}</strong> solution{total > 1n && "s"}
    </p>
  );
}
