/** Choosing what to draw, and the list of the rules. */

import { TextCursorInput, Trash2 } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { queues } from "../engine/queue";
import { cellName } from "../model/board";
import { counted } from "../model/numbers";
import type { Sheet } from "../model/sheet";
import { AnswerSlot, Dialog, IconButton, Problem, sentence } from "../ui/controls";
import type { Commands } from "../ui/view";
import { isBegun, type Draft } from "./draft";
import { GROUPS, KINDS, type Gesture } from "./kinds";
import type { RuleTool } from "./tool";

const DIRECTIONS: Record<Gesture, string> = {
  line: "Drag through its cells, from its start",
  area: "Pick its cells",
  mark: "Pick each cell",
  pair: "Pick two cells that share a side",
  region: "Pick a region’s nine cells",
  ray: "Drag from the clue’s edge of the board to the other",
  board: "Press Add rule",
};

interface Props {
  sheet: Sheet;
  /** The rules that can go. */
  redundant?: readonly string[];
  tool: RuleTool;
  commands: Commands;
  /** What there is to say of the puzzle. */
  children: ComponentChildren;
}

export function RulePanel({ sheet, redundant, tool, commands, children }: Props): VNode {
  const [isAsText, setAsText] = useState(false);
  const { draft, rules } = tool;
  const items = rules.map((rule) => (
    <li key={rule.text}>
      <button
        class="rule"
        aria-label={`Change ${rule.text}`}
        aria-current={rule.text === draft.original}
        onClick={() => tool.change(rule)}
      >
        {rule.text}
      </button>
      {redundant?.includes(rule.text) && <span class="badge">can go</span>}
      <IconButton icon={Trash2} label={`Delete ${rule.text}`} onClick={() => tool.remove(rule)} />
    </li>
  ));
  return (
    <>
      <div class="inline rule-choice">
        <select
          aria-label="Rule to draw"
          value={draft.kind}
          onChange={(event) => tool.choose(event.currentTarget.value)}
        >
          {Object.entries(GROUPS).map(([group, kinds]) => (
            <optgroup key={group} label={group}>
              {Object.entries(kinds).map(([name, { title }]) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
        <button onClick={() => setAsText(true)}>
          <TextCursorInput /> Edit as text
        </button>
      </div>
      <AnswerSlot label="Rules">
        <p class="directions" aria-live="polite">
          <Directions draft={draft} />
        </p>
        {children}
        {/* The latest comes first, where it is in sight. */}
        <ul class="rule-list">{items.reverse()}</ul>
      </AnswerSlot>
      {isAsText && (
        <TextDialog sheet={sheet} commands={commands} onClose={() => setAsText(false)} />
      )}
    </>
  );
}

function Directions({ draft }: { draft: Draft }): VNode {
  const { title, gesture, meaning, number, isUsual } = KINDS[draft.kind];
  if (!isBegun(draft)) {
    const then = number && !isUsual ? `, then type its ${number}` : "";
    return (
      <>
        <strong>
          {DIRECTIONS[gesture]}
          {then}.
        </strong>{" "}
        {meaning}
      </>
    );
  }
  const cells =
    draft.cells.length > 4
      ? counted(draft.cells.length, "cell")
      : draft.cells.map(cellName).join(" ");
  return (
    <>
      <strong>
        {title} {draft.number}
      </strong>{" "}
      {cells}. {number && `Type its ${number}. `}Enter {draft.original ? "changes" : "adds"} it, and
      Escape gives it up.
    </>
  );
}

function TextDialog(props: { sheet: Sheet; commands: Commands; onClose: () => void }): VNode {
  const { sheet, commands, onClose } = props;
  const [text, setText] = useState(sheet.rules.join("\n"));
  const [problem, setProblem] = useState("");

  function submit(event: Event): void {
    event.preventDefault();
    queues.quick.call("readRules", [text]).then(
      (rules) => {
        commands.edit({ ...sheet, rules }, `The puzzle has ${counted(rules.length, "rule")}.`);
        onClose();
      },
      (error: Error) => setProblem(sentence(error.message)),
    );
  }

  return (
    <Dialog title="The rules as text" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          One rule a line: its name, any number, and its cells
          <textarea
            rows={10}
            autofocus
            spellcheck={false}
            autocapitalize="off"
            placeholder={"anti-knight\ncage 15 r1c1 r1c2\nthermo r5c5 r5c6 r6c6"}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        {problem && <Problem>{problem}</Problem>}
        <div class="buttons">
          <button class="primary">Use these rules</button>
        </div>
      </form>
    </Dialog>
  );
}
