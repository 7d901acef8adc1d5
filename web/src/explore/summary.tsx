/** The headline: how many solutions there are. */

import type { VNode } from "preact";
import { cellName } from "../model/board";
import type { Variant } from "../model/sheet";
import type { Redundant } from "../engine/results";
import type { Clashes } from "../ui/view";
import { clueSummary, grouped, rough } from "../model/numbers";
import { Legend, Problem, Progress } from "../ui/controls";
import { LevelBadge } from "../ui/level";
import type { Survey } from "./survey";

/** A count of more digits than this is set in smaller type. */
const LONG = 12;

export function Summary({ variant, survey }: { variant: Variant; survey: Survey }): VNode {
  const { count, rating } = survey;
  const redundant = survey.redundant && [...survey.redundant.clues, ...survey.redundant.rules];
  return (
    <section class="lead" aria-label="Count">
      <div aria-live="polite" aria-atomic="true">
        <Headline survey={survey} />
      </div>
      {count.isSlow || count.state === "stopped" ? (
        <Progress label="Counting" work={count} />
      ) : (
        <p class="facts">
          <span>{clueSummary(variant)}</span>
          {redundant && redundant.length > 0 && <span>{redundant.length} redundant</span>}
          {count.value === 1n && redundant?.length === 0 && <span>minimal</span>}
          {rating && <LevelBadge rating={rating} />}
        </p>
      )}
    </section>
  );
}

/** Why there is no solution. */
export function Contradiction({ clashes: { cause } }: { clashes: Clashes }): VNode {
  return (
    <Problem>
      {cause
        ? `There is no solution, since ${cause}.`
        : "No clue clashes, but no grid fits them all. Undo, or erase something."}
    </Problem>
  );
}

export function RedundantParts(props: { redundant?: Redundant; isUnknown: boolean }): VNode | null {
  if (props.isUnknown)
    return <p class="quiet">Once there is one solution, this names what can go.</p>;
  if (!props.redundant) return null;
  const { clues, rules } = props.redundant;
  const parts = [...clues.map(cellName), ...rules];
  if (parts.length === 0) return <p class="quiet">Nothing can go without adding a solution.</p>;
  return (
    <>
      <Legend items={[["redundant", "redundant clue"]]} />
      <p>Any one of these can go without adding a solution: {parts.join(", ")}.</p>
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
