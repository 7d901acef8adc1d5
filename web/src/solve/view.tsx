/** Solve: play the puzzle, with a check and hints. */

import { CheckCheck, Grid3x3, Lightbulb, PartyPopper } from "lucide-preact";
import type { VNode } from "preact";
import { useQuery } from "../engine/hooks";
import { queues } from "../engine/queue";
import { MakeCard } from "../explore/make";
import { filled, single } from "../model/board";
import { clueSummary } from "../model/numbers";
import { freshSheet } from "../model/sheet";
import { BoardView, flagged } from "../ui/board";
import { AnswerSlot, Progress } from "../ui/controls";
import { Keypad, Tool } from "../ui/editor";
import { useKeys } from "../ui/keys";
import { LevelBadge } from "../ui/level";
import { useClashes, type ViewProps } from "../ui/view";
import { cellsOf, useAdvice } from "./advice";
import { useGameEditor } from "./editor";
import { useHelpers } from "./helpers";
import { HintText } from "./hint";
import { Links } from "./links";
import { gameLook } from "./looks";
import { PrintCard } from "./print";
import { Remarks } from "./remarks";

export function SolveView({ sheet, commands }: ViewProps): VNode {
  const { puzzle } = sheet;
  const board = filled(puzzle, sheet.entries);
  const open = board.filter((set) => !single(set)).length;

  const clashes = useClashes(board);
  const verdict = useQuery(queues.count, "solve", [puzzle]).value;
  const rating = useQuery(queues.count, "rate", verdict?.kind === "unique" && [puzzle]).value;
  const isSolvable = verdict !== undefined && verdict.kind !== "none";
  // A full board is checked without being asked.
  const lastCheck = useQuery(queues.quick, "mistakes", isSolvable && open === 0 && [sheet]).value;
  const advice = useAdvice(sheet);
  const helpers = useHelpers(sheet, commands);

  const mistakes = lastCheck ?? advice.mistakes;
  const isSolved = !!lastCheck && cellsOf(lastCheck).length === 0;
  const lesson = open > 0 ? advice.lesson : undefined;
  const step = lesson?.isNudge ? undefined : lesson?.step;
  const editor = useGameEditor(sheet, step, commands);

  const canAdvise = verdict?.kind !== "none" && open > 0;
  const check = (): void => advice.ask("check");
  const hint = (): void => (lesson?.step ? lesson.show(lesson.number) : advice.ask("hint"));
  const apply = (): void => lesson && helpers.takeStep(lesson.number);
  useKeys({
    h: canAdvise && hint,
    c: canAdvise && check,
    f: canAdvise && helpers.fillNotes,
    a: !!step && apply,
    Escape: advice.close,
  });

  const region = step?.region ?? lesson?.step?.nudge.cells ?? [];
  const looks = board.map((_, cell) =>
    flagged(
      gameLook(sheet, cell, step),
      region.includes(cell) && "region",
      cellsOf(mistakes).includes(cell) ? "wrong" : clashes.includes(cell) && "clash",
    ),
  );

  return (
    <>
      <section class="lead" aria-label="Progress">
        <p class={`headline ${isSolved ? "unique" : ""}`}>
          {isSolved ? (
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
      </section>
      <div class={`stage ${isSolved ? "solved" : ""}`}>
        <BoardView label="Puzzle" looks={looks} cursor={editor}>
          {step && <Links links={step.links} />}
        </BoardView>
        <Keypad editor={editor} pencil="Notes">
          <Tool
            icon={Grid3x3}
            label="Fill notes"
            shortcut="F"
            disabled={!canAdvise}
            onClick={helpers.fillNotes}
          />
          <Tool
            icon={CheckCheck}
            label="Check"
            shortcut="C"
            disabled={!canAdvise}
            onClick={check}
          />
          <Tool
            icon={Lightbulb}
            label="Hint"
            shortcut="H"
            isPrimary
            disabled={!canAdvise}
            onClick={hint}
          />
        </Keypad>
      </div>
      <div class="panel">
        <AnswerSlot label="Advice" topic={lesson && `${lesson.number} ${lesson.isNudge}`}>
          <Progress label="Looking for a hint" work={advice.work} />
          <div class="remarks stack" aria-live="polite">
            {lesson && (
              <HintText lesson={lesson} onApply={apply} onMore={hint} onClose={advice.close} />
            )}
            {advice.work.state !== "running" && (!lesson || clashes.length > 0) && (
              <Remarks
                verdict={verdict}
                mistakes={mistakes}
                clashes={clashes}
                isSolved={isSolved}
                isSound={advice.isSound}
                onMend={() => helpers.mend(mistakes)}
              />
            )}
          </div>
        </AnswerSlot>
        <MakeCard sheet={sheet} isForPlayers commands={commands}>
          <button onClick={() => commands.edit(freshSheet(puzzle), "Started over.")}>
            Start this one over
          </button>
        </MakeCard>
        <PrintCard
          puzzle={puzzle}
          rating={rating}
          answer={verdict?.kind === "unique" ? verdict.solution : undefined}
        />
      </div>
    </>
  );
}
