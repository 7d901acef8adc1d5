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

export interface Editor extends Cursor {
  type: (digit: number) => void;
  erase: () => void;
  isPencilOn: boolean;
  togglePencil: () => void;
}

export function useEditor(writing: Writing): Editor {
  const [selected, select] = useState(0);
  const [isPencilOn, setPencil] = useState(false);
  const erase = (): void => writing.erase(selected);
  const togglePencil = (): void => setPencil(!isPencilOn);
  const type = (digit: number, isShifted = false): void =>
    digit === 0 ? erase() : writing.type(selected, digit, isShifted || isPencilOn);

  // Left and right run on into the next row, as text does.
  const move = (cells: number) => (): void => focusCell((selected + cells + 81) % 81);
  const column = selected % 9;
  useKeys(
    {
      ArrowLeft: move(-1),
      ArrowRight: move(1),
      ArrowUp: move(-9),
      ArrowDown: move(9),
      Home: move(-column),
      End: move(8 - column),
      Backspace: erase,
      Delete: erase,
      ".": erase,
      " ": erase,
      p: togglePencil,
    },
    type,
  );
  return { selected, select, type, erase, isPencilOn, togglePencil };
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
