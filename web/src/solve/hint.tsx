/** A hint: its steps in words, and each drawn on the board. */

import { ChevronLeft, ChevronRight, X } from "lucide-preact";
import type { VNode } from "preact";
import type { Hint, HintStep, Link } from "../engine/results";
import { cellName, digitsOf, includes, type Candidate } from "../model/board";
import type { Look, Mark } from "../ui/board";
import { Card, IconButton, Legend } from "../ui/controls";

const ROLES = ["place", "eliminate", "pattern"] as const;
type Role = (typeof ROLES)[number];
const ROLE_MEANINGS = { place: "goes here", eliminate: "ruled out", pattern: "the pattern" };

function roleOf(step: HintStep, { cell, digit }: Candidate): Role | undefined {
  return ROLES.find((role) => includes(step[role], cell, digit));
}

function rolesDrawn(step: HintStep): Role[] {
  return ROLES.filter((role) => step[role].some((candidate) => roleOf(step, candidate) === role));
}

/** A hint that is a lone single needs no candidates but its own. */
export function hintLook(hint: Hint, step: HintStep, cell: number): Look {
  const marks = digitsOf(step.marks[cell]).map((digit): Mark => ({
    digit,
    role: roleOf(step, { cell, digit }),
  }));
  const placed = marks.filter((mark) => mark.role === "place");
  if (placed.length > 0 && step.links.length === 0) return { marks: placed, flags: ["placed"] };
  const needsAll = hint.steps.length > 1 || step.eliminate.length > 0 || step.links.length > 0;
  return { marks: needsAll ? marks : marks.filter((mark) => mark.role) };
}

interface Props {
  hint: Hint;
  /** Which step is on show, from 0. */
  number: number;
  onGo: (number: number) => void;
  onEnter: (placed: Candidate) => void;
  onClose: () => void;
}

export function HintCard({
  hint: { steps, remark },
  number,
  onGo,
  onEnter,
  onClose,
}: Props): VNode {
  const step = steps.at(number);
  const placed = step?.place.at(0);
  const close = <IconButton icon={X} label="Close the hint" onClick={onClose} />;
  return (
    <Card title="Hint" aside={close}>
      {steps.length > 1 && (
        <div class="buttons">
          <IconButton
            icon={ChevronLeft}
            label="Previous step"
            disabled={number === 0}
            onClick={() => onGo(number - 1)}
          />
          <span>
            Step {number + 1} of {steps.length}
          </span>
          <IconButton
            icon={ChevronRight}
            label="Next step"
            disabled={number === steps.length - 1}
            onClick={() => onGo(number + 1)}
          />
        </div>
      )}
      <div class="stack tight" aria-live="polite">
        {step && (
          <>
            <h3 class="technique">
              {step.technique} <span class="badge">{step.rating}</span>
            </h3>
            <p class="hint-text">{step.text}</p>
          </>
        )}
        {remark && <p class="quiet">{remark}</p>}
      </div>
      {step && <Legend items={rolesDrawn(step).map((role) => [role, ROLE_MEANINGS[role]])} />}
      {placed && (
        <div class="buttons">
          <button onClick={() => onEnter(placed)}>
            Write {placed.digit} in {cellName(placed.cell)}
          </button>
        </div>
      )}
    </Card>
  );
}

/** A chain's links as arrows, on a grid in which each candidate has a unit square. */
export function Links({ links }: { links: Link[] }): VNode {
  return (
    <svg class="links" viewBox="0 0 27 27" aria-hidden="true">
      <marker
        id="arrow"
        viewBox="0 0 6 6"
        refX={5}
        refY={3}
        markerWidth={5}
        markerHeight={5}
        orient="auto"
      >
        <path d="M0 0L6 3L0 6z" />
      </marker>
      {links.map((link, number) => (
        <path
          key={number}
          class={link.isStrong ? "strong" : "weak"}
          d={arc(link)}
          marker-end="url(#arrow)"
        />
      ))}
    </svg>
  );
}

function centre({ cell, digit }: Candidate): [x: number, y: number] {
  const x = 3 * (cell % 9) + ((digit - 1) % 3);
  const y = 3 * Math.floor(cell / 9) + Math.floor((digit - 1) / 3);
  return [x + 0.5, y + 0.5];
}

/** Stops short of both digits, and bends so as to miss those in line between them. */
function arc({ from, to }: Link): string {
  const [x1, y1] = centre(from);
  const [x2, y2] = centre(to);
  const length = Math.hypot(x2 - x1, y2 - y1);
  const dx = (x2 - x1) / length;
  const dy = (y2 - y1) / length;
  const gap = Math.min(0.5, length / 3);
  const bend = Math.min(1, length / 6);
  const control = `${(x1 + x2) / 2 + bend * dy} ${(y1 + y2) / 2 - bend * dx}`;
  return `M${x1 + gap * dx} ${y1 + gap * dy}Q${control} ${x2 - gap * dx} ${y2 - gap * dy}`;
}
