/** Finishing, minimising and generating puzzles. */

import { Sparkles } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useTask } from "../engine/hooks";
import { queues, type Options } from "../engine/queue";
import { BLANK, clueCount, type Board } from "../model/board";
import { counted, randomSeed } from "../model/numbers";
import { Card, Progress, Select } from "../ui/controls";
import { LEVEL_NAMES } from "../ui/level";

const LEVELS = { any: "Any", ...LEVEL_NAMES };

const SYMMETRIES = {
  none: "None",
  "half-turn": "Half turn",
  "quarter-turn": "Quarter turn",
  mirror: "Mirror, left to right",
  flip: "Flip, top to bottom",
  diagonal: "Diagonal",
  full: "Full",
};

interface Props {
  puzzle: Board;
  /** The puzzle's number of solutions, once that is known. */
  count?: bigint;
  /** Leaves out what only a setter needs. */
  isForPlayers?: boolean;
  onMade: (puzzle: Board, message: string) => void;
}

export function MakeCard({ puzzle, count, isForPlayers, onMade }: Props): VNode {
  const [level, setLevel] = useState(isForPlayers ? "medium" : "any");
  const [symmetry, setSymmetry] = useState(isForPlayers ? "half-turn" : "none");
  const task = useTask<unknown>(puzzle);
  const isDraft = count === undefined || count > 1n;
  const difference = (made: Board): number => Math.abs(clueCount(made) - clueCount(puzzle));

  async function generate(options: Options): Promise<void> {
    const made = await queues.tasks.call(
      "generate",
      [BLANK, level, symmetry, randomSeed()],
      options,
    );
    onMade(made, `Made a puzzle of ${counted(clueCount(made), "clue")}.`);
  }

  async function finish(options: Options): Promise<void> {
    const made = await queues.tasks.call(
      "generate",
      [puzzle, level, symmetry, randomSeed()],
      options,
    );
    onMade(made, `Added ${counted(difference(made), "clue")}.`);
  }

  async function addFewest(options: Options): Promise<void> {
    const made = await queues.tasks.call("addFewest", [puzzle, randomSeed()], options);
    const remark = made.isLeast ? "No fewer will do." : "That is the fewest found.";
    onMade(made.puzzle, `Added ${counted(difference(made.puzzle), "clue")}. ${remark}`);
  }

  async function minimise(options: Options): Promise<void> {
    const made = await queues.tasks.call("minimize", [puzzle, symmetry, randomSeed()], options);
    const removed = difference(made);
    const none = symmetry === "none" ? "No clue can go." : "No clue can go with its partners.";
    onMade(made, removed > 0 ? `Removed ${counted(removed, "clue")}.` : none);
  }

  return (
    <Card title={isForPlayers ? "Another puzzle" : "Make a puzzle"}>
      <div class="inline">
        <Select<string> label="Level" options={LEVELS} value={level} onChange={setLevel} />
        <Select<string>
          label="Symmetry"
          options={SYMMETRIES}
          value={symmetry}
          onChange={setSymmetry}
        />
      </div>
      <div class="pairs">
        <button onClick={() => task.start(generate)}>
          <Sparkles /> New puzzle
        </button>
        {!isForPlayers && (
          <>
            <button
              title="Add clues until it is unique, at this level and symmetry"
              disabled={!isDraft}
              onClick={() => task.start(finish)}
            >
              Finish draft
            </button>
            <button
              title="Add as few clues as can be found, at any level and with no symmetry"
              disabled={!isDraft}
              onClick={() => task.start(addFewest)}
            >
              Add fewest
            </button>
            <button
              title="Remove clues for as long as it stays unique"
              disabled={count !== 1n}
              onClick={() => task.start(minimise)}
            >
              Minimise
            </button>
          </>
        )}
      </div>
      <Progress label="Searching" work={task} />
    </Card>
  );
}
