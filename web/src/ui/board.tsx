/** The board. Each view says how its cells look, and what typing in them means. */

import type { ComponentChildren, VNode } from "preact";
import { memo } from "preact/compat";
import { useEffect, useRef, useState } from "preact/hooks";
import { cellName, DIGITS, digitsOf, single, isPencilled, type DigitSet } from "../model/board";
import { hasModifier } from "./events";

export interface Mark {
  digit: number;
  /** Its shade in the heat map, from 1 to 6. */
  heat?: number;
  role?: "best" | "place" | "eliminate" | "pattern";
}

/** A cell's content, which a screen reader also speaks. */
export interface Look {
  digit?: number;
  /** Where the digit comes from. */
  source?: "clue" | "entry" | "forced" | "solution" | "held";
  marks?: Mark[];
  flags?: (Flag | false | undefined)[];
}

const FLAG_WORDS = {
  clash: "clashes",
  wrong: "wrong",
  redundant: "redundant",
  changed: "differs from the solution before",
  pencilled: "some digits ruled out",
  region: "part of the hint",
  placed: "the hint's cell",
  forward: "just written",
  back: "just cleared",
};

const ROLE_WORDS = {
  best: "makes the puzzle unique",
  place: "goes here",
  eliminate: "is ruled out",
  pattern: "is in the pattern",
};

export type Flag = keyof typeof FLAG_WORDS;

/** What the keys and the keypad do to the selected cell. */
export interface Editor {
  selected: number;
  select: (cell: number) => void;
  /** With `isSmall`, the digit is a pencil mark. */
  type: (digit: number, isSmall: boolean) => void;
  erase: () => void;
  isPencilOn: boolean;
  togglePencil: () => void;
}

interface Props {
  label: string;
  looks: Look[];
  editor?: Editor;
  /** Drawn over the cells. */
  children?: ComponentChildren;
}

/** A puzzle's cell as it was written. */
export function writtenLook(set: DigitSet): Look {
  if (!isPencilled(set)) return { digit: single(set), source: "clue" };
  return { marks: digitsOf(set).map((digit) => ({ digit })), flags: ["pencilled"] };
}

export function flagged(look: Look, ...flags: (Flag | false | undefined)[]): Look {
  return { ...look, flags: [...(look.flags ?? []), ...flags] };
}

/** Drawing all 729 marks in one frame would hold up the page, so they come this many a frame. */
const MARKS_A_FRAME = 270;

/** The looks without the marks that must wait for a later frame, and whether there are any. */
function usePaced(looks: Look[]): [looks: Look[], isBusy: boolean] {
  const [drawn, setDrawn] = useState(0);
  const most = drawn + MARKS_A_FRAME;
  let total = 0;
  const paced = looks.map((look) => {
    total += look.marks?.length ?? 0;
    return total > most ? { ...look, marks: undefined } : look;
  });
  useEffect(() => setDrawn(Math.min(total, most)), [total, most]);
  return [paced, total > most];
}

export function BoardView({ label, looks: wanted, editor, children }: Props): VNode {
  const [looks, isBusy] = usePaced(wanted);
  const grid = useRef<HTMLDivElement>(null);

  function onKeyDown(event: KeyboardEvent): void {
    if (!editor || hasModifier(event)) return;
    const next = neighbour(editor.selected, event.key);
    const shifted = event.shiftKey && /^Digit([1-9])$/.exec(event.code);
    if (next !== undefined) grid.current?.querySelectorAll<HTMLElement>(".cell")[next].focus();
    else if (/^[1-9]$/.test(event.key)) editor.type(Number(event.key), editor.isPencilOn);
    else if (shifted) editor.type(Number(shifted[1]), true);
    else if (["Backspace", "Delete", "0", ".", " "].includes(event.key)) editor.erase();
    else if (event.key.toLowerCase() === "p") editor.togglePencil();
    else return;
    event.preventDefault();
  }

  return (
    <div class="board">
      {["columns", "rows"].map((side) => (
        <div key={side} class={`ruler ${side}`} aria-hidden="true">
          {DIGITS.map((number) => (
            <span key={number}>{side[0] + number}</span>
          ))}
        </div>
      ))}
      <div class="cells">
        <div
          ref={grid}
          role={editor ? "grid" : "table"}
          aria-label={label}
          aria-busy={isBusy}
          onKeyDown={onKeyDown}
        >
          {DIGITS.map((_, row) => (
            <div key={row} role="row">
              {DIGITS.map((_, column) => (
                <Cell
                  key={column}
                  cell={9 * row + column}
                  look={looks[9 * row + column]}
                  isSelected={editor && editor.selected === 9 * row + column}
                  onSelect={editor?.select}
                />
              ))}
            </div>
          ))}
        </div>
        {children}
      </div>
    </div>
  );
}

interface CellProps {
  cell: number;
  look: Look;
  /** These two are absent on a board that cannot be edited. */
  isSelected?: boolean;
  onSelect?: (cell: number) => void;
}

/** There are up to 729 marks, so a cell is drawn again only if it has changed. */
const Cell = memo(
  ({ cell, look, isSelected, onSelect }: CellProps) => (
    <div
      role={onSelect ? "gridcell" : "cell"}
      class={["cell", ...(look.flags ?? [])].filter(Boolean).join(" ")}
      aria-label={spoken(cell, look)}
      aria-selected={isSelected}
      tabIndex={onSelect && (isSelected ? 0 : -1)}
      onFocus={() => onSelect?.(cell)}
    >
      {content(look)}
    </div>
  ),
  (old, next) => old.onSelect === next.onSelect && JSON.stringify(old) === JSON.stringify(next),
);

function content({ digit, source, marks }: Look): ComponentChildren {
  if (digit) return <span class={`digit ${source}`}>{digit}</span>;
  return marks?.map(({ digit, heat = 0, role = "" }) => (
    <span key={digit} class={`mark at-${digit} heat-${heat} ${role}`}>
      {digit}
    </span>
  ));
}

function spoken(cell: number, { digit, source, marks = [], flags = [] }: Look): string {
  const candidates = marks.length > 0 && `candidates ${marks.map((mark) => mark.digit).join(" ")}`;
  return [
    cellName(cell),
    digit ? `${digit} ${source}` : candidates || "empty",
    ...marks.map(({ digit, role }) => role && `${digit} ${ROLE_WORDS[role]}`),
    ...flags.map((flag) => flag && FLAG_WORDS[flag]),
  ]
    .filter(Boolean)
    .join(", ");
}

/** The cell that a key moves to. Left and right run on into the next row, as text does. */
function neighbour(cell: number, key: string): number | undefined {
  const column = cell % 9;
  const steps: Record<string, number | undefined> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -9,
    ArrowDown: 9,
    Home: -column,
    End: 8 - column,
  };
  const step = steps[key];
  return step === undefined ? undefined : (cell + step + 81) % 81;
}
