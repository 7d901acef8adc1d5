/** Drawing, changing and deleting rules, whether by pointer, keypad or keyboard. */

import { useRef, useState } from "preact/hooks";
import { useQuery } from "../engine/hooks";
import { queues } from "../engine/queue";
import type { Rule } from "../engine/results";
import type { Sheet } from "../model/sheet";
import { sentence } from "../ui/controls";
import type { Commands } from "../ui/view";
import { draftOf, emptyDraft, extended, isBegun, isFinished, shortened } from "./draft";
import { toggled, typed, withRegion, type Draft } from "./draft";
import { KINDS } from "./kinds";

export interface RuleTool {
  /** The sheet's rules, as the engine has read them. */
  rules: readonly Rule[];
  draft: Draft;
  choose: (kind: string) => void;
  tap: (cell: number) => void;
  /** One step of a drag. */
  extend: (from: number, to: number) => void;
  endDrag: () => void;
  type: (digit: number) => void;
  /** Shortens the draft or, if none is begun, deletes the last rule on `cell`. */
  erase: (cell: number) => void;
  add: () => void;
  cancel: () => void;
  change: (rule: Rule) => void;
  remove: (rule: Rule) => void;
}

export function useRuleTool(sheet: Sheet, commands: Commands): RuleTool {
  const described = useQuery(
    queues.quick,
    "describe",
    sheet.rules.length > 0 && [sheet.rules],
  ).value;
  // The list must not flash while the engine reads an edit.
  const known = useRef<readonly Rule[]>([]);
  const rules = (known.current =
    described ?? known.current.filter(({ text }) => sheet.rules.includes(text)));
  const [shown, setShown] = useState(emptyDraft("cage"));
  // Strokes and the engine's answers may come faster than the page is drawn.
  const now = useRef({ draft: shown, sheet, rules });
  Object.assign(now.current, { sheet, rules });
  const isDragging = useRef(false);

  function set(draft: Draft, action?: "tap" | "drag" | "digit"): void {
    now.current.draft = draft;
    setShown(draft);
    if (action && isFinished(draft, action)) void add();
  }

  function cancel(): void {
    set(emptyDraft(now.current.draft.kind));
  }

  async function add(): Promise<void> {
    const { draft } = now.current;
    const jigsaw = now.current.rules.find(({ kind }) => kind === "jigsaw" && kind === draft.kind);
    const cells = jigsaw ? withRegion(jigsaw.cells, draft.cells) : draft.cells;
    const replaced = jigsaw?.text ?? draft.original;
    const number = draft.number ? Number(draft.number) : undefined;
    cancel();
    try {
      const others = now.current.sheet.rules.filter((old) => old !== replaced);
      const text = await queues.quick.call("makeRule", [draft.kind, number, cells, others]);
      const { sheet } = now.current;
      const kept = sheet.rules.map((old) => (old === replaced ? text : old));
      commands.edit({ ...sheet, rules: [...new Set([...kept, text])] });
    } catch (error) {
      if (!isBegun(now.current.draft)) set(draft);
      commands.complain(sentence((error as Error).message));
    }
  }

  /** The draft that a new stroke adds to. One that has its cells and its number is added first. */
  function open(): Draft {
    const { cells, number, original, kind } = now.current.draft;
    if (cells.length > 0 && number && !original && !KINDS[kind].isUsual) void add();
    return now.current.draft;
  }

  function remove({ text }: Rule): void {
    if (now.current.draft.original === text) cancel();
    const rules = sheet.rules.filter((other) => other !== text);
    commands.edit({ ...sheet, rules }, `Deleted “${text.slice(0, 30)}${text[30] ? "…" : ""}”.`);
  }

  const takesCells = KINDS[shown.kind].gesture !== "board";
  return {
    rules,
    draft: shown,
    choose: (kind) => set(emptyDraft(kind)),
    tap: (cell) => takesCells && set(toggled(open(), cell), "tap"),
    extend(from, to) {
      if (!takesCells) return;
      set(extended(extended(isDragging.current ? now.current.draft : open(), from), to));
      isDragging.current = true;
    },
    endDrag() {
      if (isDragging.current) set(now.current.draft, "drag");
      isDragging.current = false;
    },
    type: (digit) => KINDS[shown.kind].number && set(typed(now.current.draft, digit), "digit"),
    erase(cell) {
      const rule = rules.findLast(({ cells }) => cells.includes(cell));
      if (isBegun(now.current.draft)) set(shortened(now.current.draft));
      else if (rule) remove(rule);
    },
    add: () => void add(),
    cancel,
    change: (rule) => set(draftOf(rule)),
    remove,
  };
}
