/** Solve: play the puzzle, with a check and hints. */

import { CheckCheck, Lightbulb, PartyPopper } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useQuery, useTask } from "../engine/hooks";
import { queues } from "../engine/queue";
import type { Check, Hint, Verdict } from "../engine/results";
import { MakeCard } from "../explore/make";
import { cellName, digitsOf, filled, only, single, type Candidate } from "../model/board";
import { clueSummary, counted } from "../model/numbers";
import { freshSheet, type Sheet } from "../model/state";
import { BoardView, flagged, writtenLook, type Editor, type Look } from "../ui/board";
import { Problem, Progress } from "../ui/controls";
import { Keypad, useCursor } from "../ui/keypad";
import { LevelBadge } from "../ui/level";
import { useClashes, type ViewProps } from "../ui/view";
import { HintCard, hintLook, Links } from "./hint";
import { PrintCard } from "./print";

/** What Check or Hint found. A hint is only sought on top of entries that can be right. */
interface Advice {
  check: Check;
  hint?: Hint;
}

export function SolveView({ sheet, edit, notify }: ViewProps): VNode {
  const { puzzle, entries, notes } = sheet;
  const board = filled(puzzle, entries);
  const open = board.filter((set) => !single(set)).length;

  const clashes = useClashes(board);
  const verdict = useQuery(queues.count, "solve", [puzzle]).value;
  const rating = useQuery(queues.count, "rate", verdict?.kind === "unique" && [puzzle]).value;
  const lastCheck = useQuery(queues.quick, "check", open === 0 && [puzzle, entries]).value;
  const advice = useTask<Advice>([puzzle, entries]);
  const [stepNumber, setStepNumber] = useState(0);
  const [isHintOpen, setHintOpen] = useState(false);
  const cursor = useCursor();

  const check = advice.value?.check ?? lastCheck;
  const hint = isHintOpen ? advice.value?.hint : undefined;
  const step = hint?.steps[stepNumber];

  function ask(wantsHint: boolean): void {
    setStepNumber(0);
    setHintOpen(wantsHint);
    advice.start(async (options) => {
      const check = await queues.tasks.call("check", [puzzle, entries], options);
      if (!wantsHint || check.outcome !== "open") return { check };
      return { check, hint: await queues.tasks.call("hint", [board], options) };
    });
  }

  function enter({ cell, digit }: Candidate): void {
    if (single(puzzle[cell])) notify(`${cellName(cell)} is a clue. Change clues in Explore.`);
    else edit({ ...sheet, entries: entries.with(cell, digit) });
  }

  const cell = cursor.selected;
  const editor: Editor = {
    ...cursor,
    type: (digit, isSmall) => {
      if (!isSmall || single(puzzle[cell])) return enter({ cell, digit });
      const toggled = notes.with(cell, notes[cell] ^ only(digit));
      setHintOpen(false);
      edit({ puzzle, entries: entries.with(cell, 0), notes: toggled });
    },
    // Erasing an entry uncovers the notes beneath it.
    erase: () =>
      entries[cell] ? enter({ cell, digit: 0 }) : edit({ ...sheet, notes: notes.with(cell, 0) }),
  };

  const looks = board.map((set, cell) =>
    flagged(
      hint && step && !single(set) ? hintLook(hint, step, cell) : playedLook(sheet, cell),
      step?.region.includes(cell) && "region",
      check?.cells.includes(cell) ? "wrong" : clashes.includes(cell) && "clash",
    ),
  );

  const canAdvise = verdict !== undefined && verdict.kind !== "none" && open > 0;
  return (
    <div class="view solve">
      <div class={`stage ${check?.outcome === "right" ? "solved" : ""}`}>
        <BoardView label="Puzzle" looks={looks} editor={editor}>
          {step && <Links links={step.links} />}
        </BoardView>
        <Keypad editor={editor} pencil="Notes" />
      </div>
      <div class="panel">
        <section class="card summary" aria-label="Progress">
          <p class={`headline ${check?.outcome === "right" ? "unique" : ""}`}>
            {check?.outcome === "right" ? (
              <strong>
                Solved <PartyPopper />
              </strong>
            ) : (
              <>
                <strong>{open}</strong> {open === 1 ? "cell" : "cells"} to go
              </>
            )}
          </p>
          <p class="facts">
            <span>{clueSummary(puzzle)}</span>
            {rating && <LevelBadge rating={rating} />}
          </p>
          <div class="buttons">
            <button class="primary" disabled={!canAdvise} onClick={() => ask(true)}>
              <Lightbulb /> Hint
            </button>
            <button disabled={!canAdvise} onClick={() => ask(false)}>
              <CheckCheck /> Check
            </button>
            <button class="plain" onClick={() => edit(freshSheet(puzzle))}>
              Start over
            </button>
          </div>
          <div class="remarks" aria-live="polite">
            <Remarks verdict={verdict} check={hint ? undefined : check} clashes={clashes} />
          </div>
          <Progress label="Looking for a hint" work={advice} />
        </section>
        {hint && (
          <HintCard
            hint={hint}
            number={stepNumber}
            onGo={setStepNumber}
            onEnter={enter}
            onClose={() => setHintOpen(false)}
          />
        )}
        <MakeCard
          puzzle={puzzle}
          isForPlayers
          onMade={(made, message) => {
            edit(freshSheet(made));
            notify(message);
          }}
        />
        <PrintCard
          puzzle={puzzle}
          rating={rating}
          answer={verdict?.kind === "unique" ? verdict.solution : undefined}
        />
      </div>
    </div>
  );
}

function playedLook({ puzzle, entries, notes }: Sheet, cell: number): Look {
  if (entries[cell]) return { digit: entries[cell], source: "entry" };
  const look = writtenLook(puzzle[cell]);
  if (look.digit || !notes[cell]) return look;
  return { ...look, marks: digitsOf(notes[cell]).map((digit) => ({ digit })) };
}

interface RemarksProps {
  verdict?: Verdict;
  check?: Check;
  clashes: readonly number[];
}

function Remarks({ verdict, check, clashes }: RemarksProps): VNode | null {
  const names = (cells: readonly number[]): string => cells.map(cellName).join(", ");
  if (verdict?.kind === "none") {
    const cause = clashes.length > 0 ? `: ${names(clashes)} clash` : "";
    return <Problem>This puzzle has no solution{cause}. Mend its clues in Explore.</Problem>;
  }
  if (check?.outcome === "wrong") {
    return (
      <Problem>
        {counted(check.cells.length, "cell")} to put right: {names(check.cells)}.
      </Problem>
    );
  }
  if (clashes.length > 0) return <Problem>These cells clash: {names(clashes)}.</Problem>;
  if (check) {
    return (
      <p class="good">
        {check.outcome === "right" ? "Every cell is right." : "No mistakes so far."}
      </p>
    );
  }
  if (verdict?.kind !== "multiple") return null;
  return (
    <p class="quiet">
      This board has several solutions, so it has no level and logic alone will not finish it. Make
      a new puzzle below, or finish this one in Explore.
    </p>
  );
}
