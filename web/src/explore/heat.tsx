/** The heat map's key, its figures for one cell, and the best clues to add. */

import type { VNode } from "preact";
import type { HeatMap } from "../engine/results";
import { cellName, DIGITS, single, type Board, type Candidate } from "../model/board";
import { counted, grouped, percent, rough } from "../model/numbers";
import { Legend, Progress } from "../ui/controls";
import { shares, type Survey } from "./survey";

/** The board marks all the best clues; this many also get a button. */
const MOST_BUTTONS = 10;

interface Props {
  puzzle: Board;
  survey: Survey;
  selected: number;
  onAdd: (clue: Candidate) => void;
}

export function HeatFigures({ puzzle, survey, selected, onAdd }: Props): VNode {
  const heat = survey.heat.value;
  const hasChoices = heat && heat.total > 1n;
  return (
    <>
      <Progress label="Counting each candidate" work={survey.heat} />
      {hasChoices && <BestClues heat={heat} onAdd={onAdd} />}
      {hasChoices && !single(puzzle[selected]) && (
        <CellCounts heat={heat} cell={selected} onAdd={onAdd} />
      )}
      {heat?.total === 1n && <p class="quiet">Every cell is forced: this is a proper puzzle.</p>}
      <Legend
        items={[
          ["ramp", "in few to most solutions"],
          ["forced", "in all"],
          ["best", "makes it unique"],
          ["redundant", "redundant clue"],
        ]}
      />
    </>
  );
}

function BestClues({ heat, onAdd }: { heat: HeatMap; onAdd: Props["onAdd"] }): VNode {
  const clues = heat.bestClues;
  const left = heat.counts[clues[0].cell][clues[0].digit - 1];
  const subject = clues.length === 1 ? "This clue" : `Each of ${clues.length} clues`;
  return (
    <div class="stack tight">
      <h2>
        {left === 1n
          ? `${subject} would make it unique`
          : `No one clue makes it unique. The best leaves ${short(left)}`}
      </h2>
      <div class="chips">
        {clues.slice(0, MOST_BUTTONS).map((clue) => {
          const name = `${cellName(clue.cell)} = ${clue.digit}`;
          return (
            <button key={name} aria-label={`Add ${name}`} onClick={() => onAdd(clue)}>
              {name}
            </button>
          );
        })}
        {clues.length > MOST_BUTTONS && (
          <span class="quiet">and {clues.length - MOST_BUTTONS} more</span>
        )}
      </div>
    </div>
  );
}

function CellCounts(props: { heat: HeatMap; cell: number; onAdd: Props["onAdd"] }): VNode {
  const { heat, cell, onAdd } = props;
  const heats = shares(heat, cell);
  return (
    <div class="stack tight">
      <h2>Solutions for each digit in {cellName(cell)}</h2>
      <div class="bars">
        {DIGITS.filter((digit) => heats[digit - 1] > 0).map((digit) => {
          const count = heat.counts[cell][digit - 1];
          const label = `Add ${cellName(cell)} = ${digit}, leaving ${counted(count, "solution")}`;
          return (
            <button
              key={label}
              aria-label={label}
              title={label}
              onClick={() => onAdd({ cell, digit })}
            >
              <strong>{digit}</strong>
              <span class="bar" style={{ "--share": heats[digit - 1] }} />
              <span>{short(count)}</span>
              <span class="quiet">{percent(heats[digit - 1])}</span>
            </button>
          );
        })}
      </div>
    </div>
  );
}

function short(count: bigint): string {
  return count < 10n ** 12n ? grouped(count) : rough(Number(count));
}
