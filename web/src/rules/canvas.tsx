/** The board's layer that takes strokes, and shows the path of the rule being drawn. */

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { focusCell } from "../ui/board";
import { KINDS } from "./kinds";
import type { RuleTool } from "./tool";

/** A drag enters a cell only this near its centre, so that it can pass diagonally between two others. */
const REACH = 0.42;

type Point = [x: number, y: number];

function centre(cell: number): Point {
  return [(cell % 9) + 0.5, Math.floor(cell / 9) + 0.5];
}

function cellAt([x, y]: Point): number {
  const line = (along: number): number => Math.min(8, Math.max(0, Math.floor(along)));
  return 9 * line(y) + line(x);
}

export function Canvas({ tool }: { tool: RuleTool }): VNode {
  const stroke = useRef<{ at: Point; cell: number; hasMoved: boolean } | undefined>(undefined);

  function pointOf(event: PointerEvent): Point {
    const { x, y, width } = (event.currentTarget as Element).getBoundingClientRect();
    return [(9 * (event.clientX - x)) / width, (9 * (event.clientY - y)) / width];
  }

  function begin(event: PointerEvent): void {
    if (!event.isPrimary || event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const at = pointOf(event);
    stroke.current = { at, cell: cellAt(at), hasMoved: false };
  }

  /** A quick drag skips cells between two events, so the way between them is walked. */
  function move(event: PointerEvent): void {
    const current = stroke.current;
    if (!current || !event.isPrimary) return;
    const [[x0, y0], [x1, y1]] = [current.at, pointOf(event)];
    const steps = Math.ceil(10 * Math.hypot(x1 - x0, y1 - y0));
    for (let step = 1; step <= steps; step++) {
      const [x, y] = [x0 + ((x1 - x0) * step) / steps, y0 + ((y1 - y0) * step) / steps];
      const cell = cellAt([x, y]);
      const [centreX, centreY] = centre(cell);
      if (cell === current.cell || Math.hypot(x - centreX, y - centreY) > REACH) continue;
      tool.extend(current.cell, cell);
      Object.assign(current, { cell, hasMoved: true });
    }
    current.at = [x1, y1];
  }

  function end(event: PointerEvent): void {
    const current = stroke.current;
    if (!current || !event.isPrimary) return;
    stroke.current = undefined;
    focusCell(current.cell);
    if (current.hasMoved) tool.endDrag();
    else if (event.type === "pointerup") tool.tap(current.cell);
  }

  const { cells, kind } = tool.draft;
  const isOrdered = ["line", "ray"].includes(KINDS[kind].gesture) && cells.length > 0;
  return (
    <svg
      class="canvas"
      viewBox="0 0 9 9"
      aria-hidden="true"
      onPointerDown={begin}
      onPointerMove={move}
      onPointerUp={end}
      onPointerCancel={end}
      // The focus stays on the cell that the stroke gave it to.
      onMouseDown={(event) => event.preventDefault()}
    >
      {isOrdered && <circle cx={centre(cells[0])[0]} cy={centre(cells[0])[1]} r={0.2} />}
      {isOrdered && <polyline points={cells.map(centre).join(" ")} />}
    </svg>
  );
}
