/** Writing on the board: by the keyboard, and by a keypad for a finger or a mouse. */

import { Eraser, Pencil, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { DIGITS } from "../model/board";
import { focusCell, type Cursor } from "./board";
import { useKeys } from "./keys";

/** What typing means in a view. */
interface Writing {
  /** With `isSmall`, the digit is a pencil mark. */
  type: (cell: number, digit: number, isSmall: boolean) => void;
  erase: (cell: number) => void;
}

export interface Editor {
  type: (digit: number) => void;
  erase: () => void;
  isPencilOn: boolean;
  togglePencil: () => void;
}

/** The selected cell, and the keys that move it. `onDrag` is told of each move made with Shift. */
export function useCursor(onDrag?: (from: number, to: number) => void): Cursor {
  const [selected, select] = useState(0);
  const column = selected % 9;

  // Left and right run on into the next row, as text does.
  const move =
    (cells: number) =>
    ({ shiftKey }: KeyboardEvent): void => {
      const next = (selected + cells + 81) % 81;
      if (shiftKey && onDrag) {
        const isBeside = next === selected + cells && Math.abs((next % 9) - column) <= 1;
        if (!isBeside) return;
        onDrag(selected, next);
      }
      focusCell(next);
    };
  useKeys({
    ArrowLeft: move(-1),
    ArrowRight: move(1),
    ArrowUp: move(-9),
    ArrowDown: move(9),
    Home: move(-column),
    End: move(8 - column),
  });
  return { selected, select };
}

/** Typing in the `selected` cell. The keys are left alone unless it `isOn`. */
export function useEditor(selected: number, writing: Writing, isOn = true): Editor {
  const [isPencilOn, setPencil] = useState(false);
  const erase = (): void => writing.erase(selected);
  const togglePencil = (): void => setPencil(!isPencilOn);
  const type = (digit: number, isShifted = false): void =>
    digit === 0 ? erase() : writing.type(selected, digit, isShifted || isPencilOn);

  const keys = { Backspace: erase, Delete: erase, ".": erase, " ": erase, p: togglePencil };
  useKeys(isOn ? keys : {}, isOn ? type : undefined);
  return { type, erase, isPencilOn, togglePencil };
}

interface KeypadProps {
  editor: Editor;
  /** What the pencil is called in this view. */
  pencil: string;
  /** The view's own tools. */
  children: ComponentChildren;
}

export function Keypad({ editor, pencil, children }: KeypadProps): VNode {
  return (
    <div class={`keypad ${editor.isPencilOn ? "small" : ""}`} role="group" aria-label="Keypad">
      <div class="digits">
        {DIGITS.map((digit) => (
          <button key={digit} onClick={() => editor.type(digit)}>
            {digit}
          </button>
        ))}
      </div>
      <div class="tools">
        <Tool icon={Eraser} label="Erase" shortcut="Delete" onClick={editor.erase} />
        <Tool
          icon={Pencil}
          label={pencil}
          shortcut="P"
          isPressed={editor.isPencilOn}
          onClick={editor.togglePencil}
        />
        {children}
      </div>
    </div>
  );
}

interface ToolProps {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
  isPressed?: boolean;
  isPrimary?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function Tool(props: ToolProps): VNode {
  const { icon: Icon, label, shortcut, disabled } = props;
  return (
    <button
      class={props.isPrimary ? "primary" : undefined}
      title={shortcut && `${label} (${shortcut})`}
      aria-keyshortcuts={shortcut}
      aria-pressed={props.isPressed}
      aria-disabled={disabled}
      onClick={disabled ? undefined : props.onClick}
    >
      <Icon /> {label}
    </button>
  );
}
