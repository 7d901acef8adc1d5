/** The board. Each view says how its cells look, and may draw layers of its own over them. */

import type { ComponentChildren, VNode } from "preact";
import { memo } from "preact/compat";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { cellName, DIGITS, digitsOf, single, isPencilled, type DigitSet } from "../model/board";
import type { Variant } from "../model/sheet";
import { RuleLayers, usePicture } from "./picture";

export interface Mark {
  digit: number;
  /** Its shade in the heat map, from 1 to 6. */
  heat?: number;
  /**
   * In a game: the player's `note`; a `spent` note, which the board already rules out; a mark of the
   * puzzle that is `unnoted`; or a candidate that only the `hint` shows.
   */
  source?: "note" | "spent" | "unnoted" | "hint";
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
  picked: "picked for the rule",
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

/** The cell that typing goes to. */
export interface Cursor {
  selected: number;
  select: (cell: number) => void;
}

interface Props {
  label: string;
  looks: Look[];
  rules: Variant["rules"];
  /** Absent on a board that cannot be edited. */
  cursor?: Cursor;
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

/** Gives the focus to a cell of the board that can be edited, which selects it. */
export function focusCell(cell: number): void {
  document.querySelectorAll<HTMLElement>("[role=gridcell]")[cell].focus({ preventScroll: true });
}

export function BoardView({ label, looks: wanted, rules, cursor, children }: Props): VNode {
  const [looks, isBusy] = usePaced(wanted);
  const picture = usePicture(rules);
  const shape = [
    picture && "ruled",
    picture?.hasBoxes === false && "boxless",
    picture?.hasOutsideClues && "margined",
  ];

  // A hint selects cells too, and a screen reader follows only the focus.
  const selected = cursor?.selected;
  useLayoutEffect(() => {
    if (selected !== undefined && document.activeElement?.matches(".cell")) focusCell(selected);
  }, [selected]);

  return (
    <div class={["board", ...shape].filter(Boolean).join(" ")}>
      {["columns", "rows"].map((side) => (
        <div key={side} class={`ruler ${side}`} aria-hidden="true">
          {DIGITS.map((number) => (
            <span key={number}>{side[0] + number}</span>
          ))}
        </div>
      ))}
      <div class="cells">
        <div role={cursor ? "grid" : "table"} aria-label={label} aria-busy={isBusy}>
          {DIGITS.map((_, row) => (
            <div key={row} role="row">
              {DIGITS.map((_, column) => (
                <Cell
                  key={column}
                  cell={9 * row + column}
                  look={looks[9 * row + column]}
                  isNumbered={picture?.numbered.includes(9 * row + column)}
                  isSelected={cursor && selected === 9 * row + column}
                  onSelect={cursor?.select}
                />
              ))}
            </div>
          ))}
        </div>
        {picture && <RuleLayers picture={picture} />}
        {children}
      </div>
    </div>
  );
}

interface CellProps {
  cell: number;
  look: Look;
  /** Whether a rule has a number in its corner. */
  isNumbered?: boolean;
  /** These two are absent on a board that cannot be edited. */
  isSelected?: boolean;
  onSelect?: (cell: number) => void;
}

/** There are up to 729 marks, so a cell is drawn again only if it has changed. */
const Cell = memo(
  ({ cell, look, isNumbered, isSelected, onSelect }: CellProps) => (
    <div
      role={onSelect ? "gridcell" : "cell"}
      class={["cell", isNumbered && "numbered", ...(look.flags ?? [])].filter(Boolean).join(" ")}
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
  return marks?.map(({ digit, heat = 0, source = "", role = "" }) => (
    <span key={digit} class={`mark at-${digit} heat-${heat} ${source} ${role}`}>
      {digit}
    </span>
  ));
}

function spoken(cell: number, { digit, source, marks = [], flags = [] }: Look): string {
  const list = (name: string, some: Mark[]): string =>
    some.length > 0 ? `${name} ${some.map((mark) => mark.digit).join(" ")}` : "";
  const notes = marks.filter(({ source }) => source === "note" || source === "spent");
  const others = marks.filter((mark) => !notes.includes(mark));
  const candidates = [list("notes", notes), list("candidates", others)].filter(Boolean).join(", ");
  return [
    cellName(cell),
    digit ? `${digit} ${source}` : candidates || "empty",
    ...marks.map(({ digit, role }) => role && `${digit} ${ROLE_WORDS[role]}`),
    ...flags.map((flag) => flag && FLAG_WORDS[flag]),
  ]
    .filter(Boolean)
    .join(", ");
}
