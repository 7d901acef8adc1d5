/** Finishing, minimising and generating puzzles. */

import { Sparkles } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { queues, type Options } from "../engine/queue";
import { BLANK, clueCount, type Board } from "../model/board";
import { counted, randomSeed } from "../model/numbers";
import { freshSheet, variantOf, withPuzzle, type Sheet, type Variant } from "../model/sheet";
import { Card, Progress, Select } from "../ui/controls";
import { LEVEL_NAMES } from "../ui/level";
import { useEditTask, type Commands } from "../ui/view";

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

/** A draft may have no puzzle of the level that is asked for, and no search can prove that. */
const PATIENCE_MS = 8000;

interface Props {
  sheet: Sheet;
  /** The puzzle's number of solutions, once that is known. */
  count?: bigint;
  /** Leaves out what only a setter needs. */
  isForPlayers?: boolean;
  commands: Commands;
  /** Further buttons. */
  children?: ComponentChildren;
}

export function MakeCard({ sheet, count, isForPlayers, commands, children }: Props): VNode {
  const { puzzle } = sheet;
  const variant = variantOf(sheet);
  const [level, setLevel] = useState(isForPlayers ? "medium" : "any");
  const [symmetry, setSymmetry] = useState(isForPlayers ? "half-turn" : "none");
  const task = useEditTask(sheet, commands);
  const isDraft = count === undefined || count > 1n;
  const difference = (made: Board): string =>
    counted(Math.abs(clueCount(made) - clueCount(puzzle)), "clue");
  const change = (made: Board, message: string): void =>
    commands.edit(withPuzzle(sheet, made), message);

  function search(draft: Variant, options: Options): Promise<Board> {
    return queues.make.call("generate", [draft, level, symmetry, randomSeed()], options);
  }

  async function generate(options: Options): Promise<void> {
    const made = await search({ puzzle: BLANK, rules: [] }, options);
    commands.open(freshSheet(made), `Made a puzzle of ${counted(clueCount(made), "clue")}.`);
  }

  async function finish(options: Options): Promise<void> {
    const attempt = (options: Options): Promise<Board> => search(variant, options);
    const made = await (level === "any" ? attempt(options) : withPatience(attempt, level, options));
    change(made, `Added ${difference(made)}.`);
  }

  async function addFewest(options: Options): Promise<void> {
    const made = await queues.make.call("addFewest", [variant, randomSeed()], options);
    const remark = made.isLeast ? "No fewer will do." : "That is the fewest found.";
    change(made.puzzle, `Added ${difference(made.puzzle)}. ${remark}`);
  }

  async function minimise(options: Options): Promise<void> {
    const made = await queues.make.call("minimize", [variant, symmetry, randomSeed()], options);
    const none = symmetry === "none" ? "No clue can go." : "No clue can go with its partners.";
    change(made, clueCount(made) < clueCount(puzzle) ? `Removed ${difference(made)}.` : none);
  }

  const tries = task.progress?.done;
  return (
    <Card title={isForPlayers ? "Another puzzle" : "Make a puzzle"}>
      <div class="inline choices">
        {task.isSlow ? (
          <Progress
            label="Searching"
            detail={
              tries && level !== "any"
                ? `${counted(tries, "try", "tries")}, none at this level yet`
                : undefined
            }
            work={task}
          />
        ) : (
          <>
            <Select<string> label="Level" options={LEVELS} value={level} onChange={setLevel} />
            <Select<string>
              label="Symmetry"
              options={SYMMETRIES}
              value={symmetry}
              onChange={setSymmetry}
            />
          </>
        )}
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
        {children}
      </div>
    </Card>
  );
}

/** Gives up on a search for a puzzle of `level` after a while, with an error that says why. */
async function withPatience(
  search: (options: Options) => Promise<Board>,
  level: string,
  { signal, onProgress }: Options,
): Promise<Board> {
  const timeout = AbortSignal.timeout(PATIENCE_MS);
  let tries = 0;
  try {
    return await search({
      signal: signal && AbortSignal.any([signal, timeout]),
      onProgress: (progress) => {
        tries = progress.done;
        onProgress?.(progress);
      },
    });
  } catch (cause) {
    if (!timeout.aborted) throw cause;
    const outcome = `No ${level} puzzle in ${counted(tries, "try", "tries")}: this draft may have none.`;
    throw new Error(`${outcome} Try another level or symmetry.`, { cause });
  }
}
