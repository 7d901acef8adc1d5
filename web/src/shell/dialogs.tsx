/** The dialogs for sharing, for a question about a file, and for help. */

import { Check, Copy } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { useQuery } from "../engine/hooks";
import { queues } from "../engine/queue";
import { toAddress } from "../model/address";
import { variantOf } from "../model/sheet";
import type { State } from "../model/state";
import { Dialog, Problem, sentence } from "../ui/controls";

export function ShareDialog({ state, onClose }: { state: State; onClose: () => void }): VNode {
  const variant = variantOf(state.sheet);
  const text = useQuery(queues.quick, "write", [variant]).value ?? "";
  const padLink = useQuery(queues.quick, "sudokuPadLink", [variant]);
  return (
    <Dialog title="Share" onClose={onClose}>
      <Copyable name="link" text={new URL(toAddress(state), location.href).href}>
        A link to this board and view, with any entries and notes
      </Copyable>
      {padLink.error ? (
        <Problem>{sentence(`there is no link to SudokuPad: ${padLink.error}`)}</Problem>
      ) : (
        <Copyable name="link" text={padLink.value ?? ""}>
          The puzzle in SudokuPad, for others to solve
        </Copyable>
      )}
      <Copyable name="text" text={text}>
        The puzzle as a line of text, for other programs
      </Copyable>
    </Dialog>
  );
}

function Copyable(props: { name: string; text: string; children: string }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(props.text);
      setCopied(true);
    } catch {
      // A page on plain HTTP has no clipboard, but the user can still copy a selection.
      field.current?.select();
    }
  }

  return (
    <div class="inline">
      <label class="field">
        {props.children}
        <input ref={field} class="code" readOnly value={props.text} />
      </label>
      <button aria-live="polite" onClick={copy}>
        {isCopied ? <Check /> : <Copy />} {isCopied ? "Copied" : "Copy"} {props.name}
      </button>
    </div>
  );
}

export function DrawingsDialog(props: { onOpen: () => void; onClose: () => void }): VNode {
  return (
    <Dialog title="Some of this puzzle cannot be read" onClose={props.onClose}>
      <p>
        It has drawings with no rule behind them. If they show rules that its setter gave only in
        words, the count will be wrong until you draw those rules yourself.
      </p>
      <div class="buttons">
        <button class="primary" onClick={props.onOpen}>
          Open it without them
        </button>
        <button onClick={props.onClose}>Cancel</button>
      </div>
    </Dialog>
  );
}

const KEYS: [keys: string[], meaning: string][] = [
  [["←", "↑", "→", "↓"], "Move about the board"],
  [["1–9"], "Write a digit"],
  [["Shift", "1–9"], "Rule a digit out, or note it"],
  [["P"], "Keep the pencil on"],
  [["Delete"], "Erase the cell. So does Space"],
  [["R"], "Explore: draw rules, or finish that"],
  [["Shift", "→"], "Rules: drag through cells"],
  [["Space"], "Rules: pick the cell, or give it back"],
  [["Enter"], "Rules: add the rule"],
  [["H"], "Solve: a nudge; again, the whole hint"],
  [["A"], "Solve: apply the hint’s step"],
  [["C"], "Solve: check for mistakes"],
  [["F"], "Solve: fill in the notes"],
  [["Ctrl", "V"], "Paste a puzzle"],
  [["Ctrl", "Z"], "Undo; with Shift, redo"],
  [["Space"], "Dance: play or pause"],
  [["←", "→"], "Dance: step back or on"],
  [["N"], "Dance: run to the next solution"],
  [["P"], "Dance: switch between plain and pruned"],
  [["Esc"], "Close the hint or the message, or pause"],
  [["?"], "Show this help"],
];

export function HelpDialog({ onClose }: { onClose: () => void }): VNode {
  return (
    <Dialog title="About celldance" onClose={onClose}>
      <p>
        One Sudoku, and three things to do with it. <strong>Explore</strong> counts and shows its
        solutions as you edit. <strong>Dance</strong> shows the search that lists them.{" "}
        <strong>Solve</strong> is for playing it, with hints.
      </p>
      <p>
        All the work is done in this browser. The address holds the board, so a bookmark saves it.
      </p>
      <h3>Keys</h3>
      <dl class="keys">
        {KEYS.map(([keys, meaning]) => (
          <div key={meaning}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <p class="quiet">
        The dance of generators is the idea of Benoit Daloze’s TRICK 2015 entry. Ratings follow
        Nicolas Juillerat’s Sudoku Explainer.
      </p>
    </Dialog>
  );
}
