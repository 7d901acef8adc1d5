/** An open hint in words: first its nudge, then each step that is still to do. */

import { ChevronLeft, ChevronRight, X } from "lucide-preact";
import type { VNode } from "preact";
import type { HintStep } from "../engine/results";
import { cellName } from "../model/board";
import { IconButton, Legend, type LegendItem } from "../ui/controls";
import type { Lesson } from "./advice";
import { roleOf, ROLES } from "./looks";

const ROLE_MEANINGS = { place: "goes here", eliminate: "ruled out", pattern: "the pattern" };

interface Props {
  lesson: Lesson;
  onApply: () => void;
  /** Goes from the nudge to the step, or from a hint that is done to the next. */
  onMore: () => void;
  onClose: () => void;
}

export function HintText({ lesson, onApply, onMore, onClose }: Props): VNode {
  const { hint, step, number, isNudge } = lesson;
  const shown = isNudge ? undefined : step;
  const placed = hint.steps.at(-1)?.place.at(0);
  return (
    <>
      <div class="hint-bar">
        {placed && (
          // One button serves all along, so that it keeps the focus.
          <button
            class={shown && "primary"}
            value={`${number} ${isNudge}`}
            aria-keyshortcuts={shown ? "A" : "H"}
            onClick={shown ? onApply : onMore}
          >
            {shown ? action(shown) : step ? "Show me" : "Next hint"}
          </button>
        )}
        {shown && hint.steps.length > 1 && <Pager lesson={lesson} />}
        <IconButton icon={X} label="Close the hint" onClick={onClose} />
      </div>
      <div class="stack tight">
        {step && isNudge && <p class="nudge">{step.nudge.text}</p>}
        {shown && (
          <p>
            <strong>{shown.technique}</strong> <span class="badge">{shown.rating}</span>{" "}
            <span class="hint-text">{shown.text}</span>
          </p>
        )}
        {!step && placed && (
          <p class="good">
            Done: {cellName(placed.cell)} is {placed.digit}.
          </p>
        )}
        {hint.remark && <p class="quiet">{hint.remark}</p>}
      </div>
      {shown && <Legend items={keyTo(shown)} />}
    </>
  );
}

function Pager({ lesson: { hint, number, previous, next, show } }: { lesson: Lesson }): VNode {
  return (
    <div class="pager">
      <IconButton
        icon={ChevronLeft}
        label="Previous step"
        disabled={previous === undefined}
        onClick={() => show(previous ?? number)}
      />
      <span>
        {number + 1} of {hint.steps.length}
      </span>
      <IconButton
        icon={ChevronRight}
        label="Next step"
        disabled={next === undefined}
        onClick={() => show(next ?? number)}
      />
    </div>
  );
}

function action({ place: [placed], eliminate }: HintStep): string {
  if (placed) return `Write ${placed.digit} in ${cellName(placed.cell)}`;
  return eliminate.length === 1 ? "Strike it out" : "Strike them out";
}

/** The key to a step's picture, with the step's own digits as samples. */
function keyTo(step: HintStep): LegendItem[] {
  const marks = ROLES.flatMap((role): LegendItem[] => {
    const sample = step[role].find((candidate) => roleOf(step, candidate) === role);
    return sample ? [[role, ROLE_MEANINGS[role], sample.digit]] : [];
  });
  const has = (isStrong: boolean): boolean => step.links.some((link) => link.isStrong === isStrong);
  if (has(true)) marks.push(["arrow strong", "if not that, then this", ""]);
  if (has(false)) marks.push(["arrow weak", "if that, then not this", ""]);
  return marks;
}
