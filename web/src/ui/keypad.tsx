/** The digits as buttons, for a finger or a mouse. */

import { Eraser, Pencil } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { DIGITS } from "../model/board";
import type { Editor } from "./board";

/** The part of an editor that is the same in every view. */
export function useCursor(): Omit<Editor, "type" | "erase"> {
  const [selected, select] = useState(0);
  const [isPencilOn, setPencil] = useState(false);
  return { selected, select, isPencilOn, togglePencil: () => setPencil(!isPencilOn) };
}

export function Keypad({ editor, pencil }: { editor: Editor; pencil: string }): VNode {
  return (
    <div
      class={`keypad ${editor.isPencilOn ? "small" : ""}`}
      role="group"
      aria-label="Keypad"
      // A click leaves the focus on the board, so that typing can go on.
      onMouseDown={(event) => event.preventDefault()}
    >
      {DIGITS.map((digit) => (
        <button key={digit} class="key" onClick={() => editor.type(digit, editor.isPencilOn)}>
          {digit}
        </button>
      ))}
      <button class="tool" onClick={editor.erase}>
        <Eraser /> Erase
      </button>
      <button class="tool" aria-pressed={editor.isPencilOn} onClick={editor.togglePencil}>
        <Pencil /> {pencil}
      </button>
    </div>
  );
}
