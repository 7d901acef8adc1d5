/** The keypad and the keys while rules are being drawn. */

import { Check, Eraser, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { DIGITS } from "../model/board";
import { Tool } from "../ui/editor";
import { useWindowEvent } from "../ui/events";
import { useKeys } from "../ui/keys";
import { isBegun } from "./draft";
import { KINDS } from "./kinds";
import type { RuleTool } from "./tool";

interface Props {
  tool: RuleTool;
  selected: number;
  onDone: () => void;
}

export function RuleKeypad({ tool, selected, onDone }: Props): VNode {
  const { draft } = tool;
  const { gesture, number } = KINDS[draft.kind];
  const canAdd = gesture === "board" || draft.cells.length > 0;
  const erase = (): void => tool.erase(selected);

  /** Leaving must not lose a rule that only lacks its Enter. */
  function finish(): void {
    if (draft.cells.length > 0) tool.add();
    onDone();
  }

  useKeys(
    {
      " ": () => tool.tap(selected),
      Enter: canAdd && tool.add,
      Backspace: erase,
      Delete: erase,
      Escape: isBegun(draft) ? tool.cancel : onDone,
      r: finish,
    },
    tool.type,
  );
  // Arrows with Shift are a drag, which ends with the Shift.
  useWindowEvent("keyup", ({ key }) => key === "Shift" && tool.endDrag());

  return (
    <div class="keypad" role="group" aria-label="Keypad">
      <div class="digits">
        {[...DIGITS, 0].map((digit) => (
          <button key={digit} aria-disabled={!number} onClick={() => tool.type(digit)}>
            {digit}
          </button>
        ))}
      </div>
      <div class="tools">
        <Tool icon={Eraser} label="Erase" shortcut="Delete" onClick={erase} />
        <Tool
          icon={Plus}
          label={draft.original ? "Change rule" : "Add rule"}
          shortcut="Enter"
          isPrimary
          disabled={!canAdd}
          onClick={tool.add}
        />
        <Tool icon={Check} label="Done" shortcut="R" onClick={finish} />
      </div>
    </div>
  );
}
