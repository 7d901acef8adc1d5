/** The board's layer for a chain of candidates. */

import type { VNode } from "preact";
import type { Link } from "../engine/results";
import type { Candidate } from "../model/board";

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
