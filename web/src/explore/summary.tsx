/** The headline: how many solutions there are. */

import type { VNode } from "preact";
import { cellNames, type Board } from "../model/board";
import { clueSummary, grouped, rough } from "../model/numbers";
import { Legend, Problem, Progress } from "../ui/controls";
import { LevelBadge } from "../ui/level";
import type { Survey } from "./survey";

/** A count of more digits than this is set in smaller type. */
const LONG = 12;

export function Summary({ puzzle, survey }: { puzzle: Board; survey: Survey }): VNode {
  const { count, redundant, rating } = survey;
  return (
    <section class="lead" aria-label="Count">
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
      )}
    </section>
  );
}

/** Why there is no solution. */
export function Contradiction({ clashes }: { clashes: readonly number[] }): VNode {
  return (
    <Problem>
      {clashes.length > 0
        ? `These clues clash: ${cellNames(clashes)}. Each shares a row, column or box with the same digit.`
        : "No two clues clash, but no grid fits them all. Undo, or erase a clue."}
    </Problem>
  );
}

export function RedundantClues({ cells }: { cells?: readonly number[] }): VNode | null {
  if (!cells) return null;
  if (cells.length === 0) return <p class="quiet">No clue can go without adding a solution.</p>;
  return (
    <>
      <Legend items={[["redundant", "redundant clue"]]} />
      <p>Any one of these can go without adding a solution: {cellNames(cells)}.</p>
    </>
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
    <p
      class={`headline ${total === 1n ? "unique" : ""} ${total === 0n ? "none" : ""} ${`${total}`.length > LONG ? "long" : ""}`}
    >
      <strong>{total === 0n ? "No" : grouped(total)}</strong> solution{total > 1n && "s"}
    </p>
  );
}
