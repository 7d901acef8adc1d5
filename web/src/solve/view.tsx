/** Solve: play the puzzle, with a check and hints. */

import { CheckCheck, Grid3x3, Lightbulb, PartyPopper } from "lucide-preact";
import type { VNode } from "preact";
import { useQuery } from "../engine/hooks";
import { queues } from "../engine/queue";
import { MakeCard } from "../explore/make";
import { filled, single } from "../model/board";
import { clueSummary } from "../model/numbers";
import { freshSheet, variantOf } from "../model/sheet";
import { Meanings } from "../rules/meanings";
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
  const { puzzle, rules } = sheet;
  const variant = variantOf(sheet);
  const isClassic = rules.length === 0;
  const board = filled(puzzle, sheet.entries);
  const open = board.filter((set) => !single(set)).length;

  const clashes = useClashes({ puzzle: board, rules });
  const verdict = useQuery(queues.count, "solve", [variant]).value;
  const rating = useQuery(
    queues.count,
    "rate",
    isClassic && verdict?.kind === "unique" && [variant],
  ).value;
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
  const onlyClassic = (what: string) => (): void =>
    commands.notify(`${what} for classic puzzles only.`);
  const goOn = (): void => (lesson?.step ? lesson.show(lesson.number) : advice.ask("hint"));
  const hint = isClassic ? goOn : onlyClassic("Hints are");
  const fillNotes = isClassic ? helpers.fillNotes : onlyClassic("Filling in the notes is");
  const apply = (): void => lesson && helpers.takeStep(lesson.number);
  useKeys({
    h: canAdvise && hint,
    c: canAdvise && check,
    f: canAdvise && fillNotes,
    a: !!step && apply,
    Escape: advice.close,
  });

  const region = step?.region ?? lesson?.step?.nudge.cells ?? [];
  const looks = board.map((_, cell) =>
    flagged(
      gameLook(sheet, cell, step),
      region.includes(cell) && "region",
      cellsOf(mistakes).includes(cell) ? "wrong" : clashes.cells.includes(cell) && "clash",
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
          <span>{clueSummary(variant)}</span>
          {rating && <LevelBadge rating={rating} />}
        </p>
      </section>
      <div class={`stage ${isSolved ? "solved" : ""}`}>
        <BoardView label="Puzzle" looks={looks} rules={rules} cursor={editor}>
          {step && <Links links={step.links} />}
        </BoardView>
        <Keypad editor={editor} pencil="Notes">
          <Tool
            icon={Grid3x3}
            label="Fill notes"
            shortcut="F"
            disabled={!canAdvise}
            onClick={fillNotes}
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
            isPrimary={isClassic}
            disabled={!canAdvise}
            onClick={hint}
          />
        </Keypad>
      </div>
      <div class="panel">
        <AnswerSlot label="Advice" topic={lesson && `${lesson.number} ${lesson.isNudge}`}>
          <Progress label={isClassic ? "Looking for a hint" : "Checking"} work={advice.work} />
          <div class="remarks stack" aria-live="polite">
            {lesson && (
              <HintText lesson={lesson} onApply={apply} onMore={hint} onClose={advice.close} />
            )}
            {advice.work.state !== "running" && (!lesson || clashes.cause) && (
              <Remarks
                isClassic={isClassic}
                verdict={verdict}
                mistakes={mistakes}
                clashes={clashes}
                isSolved={isSolved}
                isSound={advice.isSound}
                onMend={() => helpers.mend(mistakes)}
              />
            )}
          </div>
          <Meanings rules={rules} />
        </AnswerSlot>
        <MakeCard sheet={sheet} isForPlayers commands={commands}>
          <button onClick={() => commands.edit(freshSheet(puzzle, rules), "Started over.")}>
            Start this one over
          </button>
        </MakeCard>
        <PrintCard
          variant={variant}
          rating={rating}
          answer={verdict?.kind === "unique" ? verdict.solution : undefined}
        />
      </div>
    </>
  );
}
