/** Explore: edit a puzzle, and see its solutions change. */

import { Trash2 } from "lucide-preact";
import type { VNode } from "preact";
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
import { freshSheet, withPuzzle } from "../model/sheet";
import { BoardView, flagged, writtenLook, type Look } from "../ui/board";
import { AnswerSlot, Segments } from "../ui/controls";
import { Keypad, Tool, useEditor } from "../ui/editor";
import type { ViewProps } from "../ui/view";
import { HeatFigures } from "./heat";
import { MakeCard } from "./make";
import { SolutionPager, useSolutions, type Page } from "./solutions";
import { Contradiction, RedundantClues, Summary } from "./summary";
import { shares, useSurvey, type Survey } from "./survey";

const OVERLAY_NAMES = { heat: "Heat map", solutions: "Solutions", clues: "Clues only" };

/** The least share of the solutions for each shade of the heat map. */
const SHADES = [0, 0.05, 0.15, 0.3, 0.5, 0.75];

export function ExploreView({ sheet, place, commands }: ViewProps): VNode {
  const { puzzle } = sheet;
  const survey = useSurvey(puzzle, place.overlay === "heat");
  const page = useSolutions(puzzle, place.overlay === "solutions" && place.solution);
  const total = survey.count.value;

  function write(cell: number, set: DigitSet): void {
    commands.edit(withPuzzle(sheet, puzzle.with(cell, set)));
  }

  const editor = useEditor({
    type(cell, digit, isSmall) {
      if (!isSmall) write(cell, only(digit));
      else if (!single(puzzle[cell])) write(cell, puzzle[cell] ^ only(digit) || ALL);
      else commands.notify(`${cellName(cell)} is a clue. Erase it before you rule digits out.`);
    },
    erase: (cell) => write(cell, ALL),
  });

  const looks = puzzle.map((set, cell) => {
    if (single(set)) {
      const isRedundant = place.overlay !== "solutions" && survey.redundant?.includes(cell);
      const clashes = survey.clashes.includes(cell);
      return flagged(writtenLook(set), clashes && "clash", isRedundant && "redundant");
    }
    const look = place.overlay === "heat" ? heatLook(survey, cell) : solutionLook(page, cell);
    return look ? flagged(look, isPencilled(set) && "pencilled") : writtenLook(set);
  });

  const clear = (): void => commands.open(freshSheet(BLANK), "The board is blank.");
  return (
    <>
      <Summary puzzle={puzzle} survey={survey} />
      <div class="stage">
        <BoardView label="Puzzle" looks={looks} cursor={editor} />
        <Keypad editor={editor} pencil="Rule out">
          <Tool icon={Trash2} label="Clear" onClick={clear} />
        </Keypad>
      </div>
      <div class="panel">
        <Segments
          label="Show on the board"
          options={OVERLAY_NAMES}
          value={place.overlay}
          onChange={(overlay) => commands.go({ overlay })}
        />
        <AnswerSlot label={OVERLAY_NAMES[place.overlay]}>
          {total === 0n ? (
            <Contradiction clashes={survey.clashes} />
          ) : place.overlay === "heat" ? (
            <HeatFigures
              puzzle={puzzle}
              survey={survey}
              selected={editor.selected}
              onAdd={({ cell, digit }) => {
                editor.select(cell);
                write(cell, only(digit));
              }}
            />
          ) : place.overlay === "solutions" ? (
            <SolutionPager
              puzzle={puzzle}
              page={page}
              number={place.solution}
              total={total}
              commands={commands}
            />
          ) : (
            <RedundantClues cells={survey.redundant} />
          )}
        </AnswerSlot>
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
