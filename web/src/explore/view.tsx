/** Explore: edit a puzzle, and see its solutions change. */

import { Spline, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import {
  ALL,
  BLANK,
  cellName,
  digitsOf,
  includes,
  isPencilled,
  only,
  single,
} from "../model/board";
import type { DigitSet } from "../model/board";
import { freshSheet, variantOf, withPuzzle } from "../model/sheet";
import { Canvas } from "../rules/canvas";
import { RuleKeypad } from "../rules/keypad";
import { Meanings } from "../rules/meanings";
import { RulePanel } from "../rules/panel";
import { useRuleTool } from "../rules/tool";
import { BoardView, flagged, writtenLook, type Look } from "../ui/board";
import { AnswerSlot, Problem, Segments, sentence } from "../ui/controls";
import { Keypad, Tool, useCursor, useEditor } from "../ui/editor";
import { useKeys } from "../ui/keys";
import type { ViewProps } from "../ui/view";
import { HeatFigures } from "./heat";
import { MakeCard } from "./make";
import { SolutionPager, useSolutions, type Page } from "./solutions";
import { Contradiction, RedundantParts, Summary } from "./summary";
import { shares, useSurvey, type Survey } from "./survey";

const OVERLAY_NAMES = { heat: "Heat map", solutions: "Solutions", clues: "Clues only" };

/** The least share of the solutions for each shade of the heat map. */
const SHADES = [0, 0.05, 0.15, 0.3, 0.5, 0.75];

export function ExploreView({ sheet, place, commands }: ViewProps): VNode {
  const { puzzle } = sheet;
  const variant = variantOf(sheet);
  const survey = useSurvey(variant, place.overlay === "heat");
  const page = useSolutions(variant, place.overlay === "solutions" && place.solution);
  const total = survey.count.value;

  const [isDrawing, setDrawing] = useState(false);
  const tool = useRuleTool(sheet, commands);
  const cursor = useCursor(isDrawing ? tool.extend : undefined);
  useKeys({ r: !isDrawing && (() => setDrawing(true)) });

  function write(cell: number, set: DigitSet): void {
    commands.edit(withPuzzle(sheet, puzzle.with(cell, set)));
  }

  function type(cell: number, digit: number, isSmall: boolean): void {
    if (!isSmall) write(cell, only(digit));
    else if (!single(puzzle[cell])) write(cell, puzzle[cell] ^ only(digit) || ALL);
    else commands.notify(`${cellName(cell)} is a clue. Erase it before you rule digits out.`);
  }

  const editor = useEditor(
    cursor.selected,
    { type, erase: (cell) => write(cell, ALL) },
    !isDrawing,
  );

  function lookOf(set: DigitSet, cell: number): Look {
    if (single(set)) {
      const isRedundant = place.overlay !== "solutions" && survey.redundant?.clues.includes(cell);
      const clashes = survey.clashes.cells.includes(cell);
      return flagged(writtenLook(set), clashes && "clash", isRedundant && "redundant");
    }
    const look = place.overlay === "heat" ? heatLook(survey, cell) : solutionLook(page, cell);
    return look ? flagged(look, isPencilled(set) && "pencilled") : writtenLook(set);
  }

  function answer(): VNode {
    if (survey.count.error) return <Problem>{sentence(survey.count.error)}</Problem>;
    if (total === 0n) return <Contradiction clashes={survey.clashes} />;
    switch (place.overlay) {
      case "heat":
        return (
          <HeatFigures
            puzzle={puzzle}
            survey={survey}
            selected={cursor.selected}
            onAdd={({ cell, digit }) => {
              cursor.select(cell);
              write(cell, only(digit));
            }}
          />
        );
      case "solutions":
        return (
          <SolutionPager
            variant={variant}
            page={page}
            number={place.solution}
            total={total}
            commands={commands}
          />
        );
      case "clues":
        return (
          <RedundantParts
            isUnknown={sheet.rules.length > 0 && total !== 1n}
            redundant={survey.redundant}
          />
        );
    }
  }

  const picked = isDrawing ? tool.draft.cells : [];
  const looks = puzzle.map((set, cell) =>
    flagged(lookOf(set, cell), picked.includes(cell) && "picked"),
  );
  const clear = (): void => commands.open(freshSheet(BLANK), "The board is blank.");
  return (
    <>
      <Summary variant={variant} survey={survey} />
      <div class="stage">
        <BoardView label="Puzzle" looks={looks} rules={sheet.rules} cursor={cursor}>
          {isDrawing && <Canvas tool={tool} />}
        </BoardView>
        {isDrawing ? (
          <RuleKeypad tool={tool} selected={cursor.selected} onDone={() => setDrawing(false)} />
        ) : (
          <Keypad editor={editor} pencil="Rule out">
            <Tool icon={Trash2} label="Clear" onClick={clear} />
            <Tool icon={Spline} label="Variant" shortcut="R" onClick={() => setDrawing(true)} />
          </Keypad>
        )}
      </div>
      <div class="panel">
        {isDrawing ? (
          <RulePanel
            sheet={sheet}
            redundant={survey.redundant?.rules}
            tool={tool}
            commands={commands}
          >
            {(total === 0n || survey.count.error) && answer()}
          </RulePanel>
        ) : (
          <>
            <Segments
              label="Show on the board"
              options={OVERLAY_NAMES}
              value={place.overlay}
              onChange={(overlay) => commands.go({ overlay })}
            />
            <AnswerSlot label={OVERLAY_NAMES[place.overlay]}>
              {answer()}
              <Meanings rules={sheet.rules} />
            </AnswerSlot>
          </>
        )}
        <MakeCard sheet={sheet} count={total} commands={commands} />
      </div>
    </>
  );
}

function heatLook(survey: Survey, cell: number): Look | undefined {
  const heat = survey.heat.value;
  const digits = heat
    ? digitsOf(ALL).filter((digit) => heat.counts[cell][digit - 1] > 0n)
    : digitsOf(survey.candidates?.[cell] ?? 0);
  if (digits.length === 0) return undefined;
  if (digits.length === 1) return { digit: digits[0], source: "forced" };

  const heats = heat && shares(heat, cell);
  return {
    marks: digits.map((digit) => ({
      digit,
      heat: heats && SHADES.filter((least) => heats[digit - 1] >= least).length,
      role: includes(survey.uniqueClues, cell, digit) ? "best" : undefined,
    })),
  };
}

function solutionLook({ grid, before }: Page, cell: number): Look | undefined {
  if (!grid) return undefined;
  const hasChanged = before !== undefined && before[cell] !== grid[cell];
  return { digit: Number(grid[cell]), source: "solution", flags: [hasChanged && "changed"] };
}
