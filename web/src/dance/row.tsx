/** The generators side by side, each with the digits that it has tried, holds and has left. */

import type { VNode } from "preact";
import { memo } from "preact/compat";
import { useEffect, useRef } from "preact/hooks";
import type { Frame } from "../engine/results";
import { cellName, CELLS, digitsOf, has, single, type Board, type DigitSet } from "../model/board";
import { Card, Legend } from "../ui/controls";

export function GeneratorRow({ puzzle, frame }: { puzzle: Board; frame?: Frame }): VNode {
  const row = useRef<HTMLOListElement>(null);
  const active = frame?.active;

  // `scrollIntoView` would move the page too, away from the board.
  useEffect(() => {
    const list = row.current;
    const item = list?.querySelector<HTMLElement>("[aria-current=step]");
    if (!list || !item) return;
    const offset = item.offsetLeft - list.scrollLeft;
    if (offset < 0 || offset + item.offsetWidth > list.clientWidth) {
      list.scrollLeft = item.offsetLeft - list.clientWidth / 2;
    }
  }, [active]);

  const key = (
    <Legend
      items={[
        ["tried", "tried"],
        ["holds", "holds"],
        ["untried", "still to try"],
        ["forced", "forced"],
      ]}
    />
  );
  return (
    <Card title="Generators" name="row" aside={key}>
      <ol
        ref={row}
        class="generators scrolls"
        tabIndex={0}
        aria-label="Generators, from left to right"
      >
        {CELLS.filter((cell) => !single(puzzle[cell])).map((cell) => {
          const isHolding = !!frame?.holders.includes(cell);
          const isAwake = isHolding || cell === active;
          return (
            <Generator
              key={cell}
              cell={cell}
              digit={frame?.digits[cell] ?? 0}
              isHolding={isHolding}
              tried={isAwake && frame ? frame.tried[cell] : 0}
              left={isAwake && frame ? frame.left[cell] : 0}
              motion={cell === active ? frame?.kind : undefined}
            />
          );
        })}
      </ol>
    </Card>
  );
}

interface Props {
  cell: number;
  digit: number;
  isHolding: boolean;
  tried: DigitSet;
  left: DigitSet;
  /** Only the active generator has one. */
  motion?: Frame["kind"];
}

/** A move changes few generators, so the others are not drawn again. */
const Generator = memo(({ cell, digit, isHolding, tried, left, motion }: Props) => {
  const roleOf = (own: number): string => {
    if (own === digit) return isHolding ? "holds" : "forced";
    return has(left, own) ? "untried" : "tried";
  };
  const shown = tried | left ? digitsOf(tried | left) : [digit].filter(Boolean);
  const spoken = shown.map((own) => `${own} ${roleOf(own)}`).join(", ") || "idle";
  return (
    <li
      class={motion}
      aria-current={!!motion && "step"}
      aria-label={`${cellName(cell)}: ${spoken}`}
    >
      <span class="name">
        {cellName(cell).slice(0, 2)}
        <wbr />
        {cellName(cell).slice(2)}
      </span>
      <span class="slots">
        {shown.map((own) => (
          <span key={own} class={roleOf(own)} style={{ gridArea: `d${own}` }}>
            {own}
          </span>
        ))}
      </span>
    </li>
  );
});
