/** Explore: edit a puzzle, and see its solutions change. */

import type { VNode } from "preact";
import { ALL, BLANK, digitsOf, includes, isPencilled, only, single } from "../model/board";
import type { DigitSet } from "../model/board";
import { freshSheet } from "../model/state";
import { BoardView, flagged, writtenLook, type Editor, type Look } from "../ui/board";
import { Segments } from "../ui/controls";
import { Keypad, useCursor } from "../ui/keypad";
import type { ViewProps } from "../ui/view";
import { HeatCard } from "./heat";
import { MakeCard } from "./make";
import { SolutionsCard, useSolutions, type Page } from "./solutions";
import { Contradiction, Summary } from "./summary";
import { shares, useSurvey, type Survey } from "./survey";

const OVERLAY_NAMES = { heat: "Heat map", solutions: "Solutions", clues: "Clues only" };

/** The least share of the solutions for each shade of the heat map. */
const SHADES = [0, 0.05, 0.15, 0.3, 0.5, 0.75];

export function ExploreView(props: ViewProps): VNode {
  const { place, edit, go, notify } = props;
  const { puzzle } = props.sheet;
  const survey = useSurvey(puzzle, place.overlay === "heat");
  const page = useSolutions(puzzle, place.overlay === "solutions" && place.solution);
  const cursor = useCursor();

  function write(cell: number, set: DigitSet): void {
    if (set !== puzzle[cell]) edit(freshSheet(puzzle.with(cell, set)));
  }

  const editor: Editor = {
    ...cursor,
    type: (digit, isSmall) =>
      write(cursor.selected, isSmall ? puzzle[cursor.selected] ^ only(digit) || ALL : only(digit)),
    erase: () => write(cursor.selected, ALL),
  };

  const looks = puzzle.map((set, cell) => {
    if (single(set)) {
      const isRedundant = place.overlay !== "solutions" && survey.redundant?.includes(cell);
      const clashes = survey.clashes.includes(cell);
      return flagged(writtenLook(set), clashes && "clash", isRedundant && "redundant");
    }
    const look = place.overlay === "heat" ? heatLook(survey, cell) : solutionLook(page, cell);
    return look ? flagged(look, isPencilled(set) && "pencilled") : writtenLook(set);
  });

  return (
    <div class="view explore">
      <div class="lead">
        <Summary puzzle={puzzle} survey={survey} />
      </div>
      <div class="stage">
        <div class="inline spread">
          <Segments
            label="Show on the board"
            options={OVERLAY_NAMES}
            value={place.overlay}
            onChange={(overlay) => go({ overlay })}
          />
          <button class="plain" onClick={() => edit(freshSheet(BLANK))}>
            Clear
          </button>
        </div>
        <BoardView label="Puzzle" looks={looks} editor={editor} />
        <Keypad editor={editor} pencil="Rule out" />
      </div>
      <div class="panel">
        {survey.count.value === 0n && <Contradiction clashes={survey.clashes} />}
        {place.overlay === "heat" && survey.count.value !== 0n && (
          <HeatCard
            puzzle={puzzle}
            survey={survey}
            selected={cursor.selected}
            onAdd={({ cell, digit }) => {
              cursor.select(cell);
              write(cell, only(digit));
            }}
          />
        )}
        {place.overlay === "solutions" && survey.count.value !== 0n && (
          <SolutionsCard
            puzzle={puzzle}
            page={page}
            number={place.solution}
            total={survey.count.value}
            onGo={(solution) => go({ solution })}
          />
        )}
        <MakeCard
          puzzle={puzzle}
          count={survey.count.value}
          onMade={(made, message) => {
            edit(freshSheet(made));
            notify(message);
          }}
        />
      </div>
    </div>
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
