/** Dance: the chain of generators at work. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Frame } from "../engine/results";
import { cellName, cellNames, digitsOf, single, type Board } from "../model/board";
import { counted, grouped } from "../model/numbers";
import type { DanceKind } from "../model/state";
import { BoardView, flagged, writtenLook, type Look } from "../ui/board";
import { Problem, Progress } from "../ui/controls";
import { useKeys } from "../ui/keys";
import { useClashes, type ViewProps } from "../ui/view";
import { CodeCard } from "./code";
import { useOutlook } from "./outlook";
import { usePlayer } from "./player";
import { GeneratorRow } from "./row";
import { KIND_NAMES, Settings } from "./settings";
import { Transport } from "./transport";

export function DanceView({ sheet: { puzzle }, place, commands, isCovered }: ViewProps): VNode {
  const [speed, setSpeed] = useState(5);
  const outlook = useOutlook(puzzle, place.dance);
  const clashes = useClashes(puzzle);
  const player = usePlayer({
    puzzle,
    kind: outlook?.kind,
    speed,
    move: place.move,
    onMove: (move) => commands.go({ move }),
  });
  const { frame, pause } = player;

  // Share would offer a link that the dance has already left behind.
  useEffect(() => {
    if (isCovered) pause();
  });

  const other = place.dance === "plain" ? "pruned" : "plain";
  const choose = (dance: DanceKind): void => commands.go({ dance, move: 0 });
  useKeys({ p: () => choose(other) });

  const looks = puzzle.map((_, cell) =>
    flagged(danceLook(puzzle, frame, cell), clashes.includes(cell) && "clash"),
  );
  return (
    <>
      <div class={`stage ${frame?.kind === "solution" ? "solved" : ""}`}>
        <BoardView label="The board that the generators write on" looks={looks} />
      </div>
      <section class="player" aria-label="Player">
        <Transport player={player} />
        <div
          class={`narration ${frame && mood(frame)}`}
          aria-live={player.mode === "paused" ? "polite" : "off"}
        >
          {player.replay.isSlow || player.replay.error ? (
            <Progress label="Replaying from the start" work={player.replay} />
          ) : (
            frame && narration(frame)
          )}
        </div>
        {clashes.length > 0 ? (
          <Problem>The clues in {cellNames(clashes)} clash.</Problem>
        ) : (
          outlook?.remark && (
            <p class="outlook quiet">
              {outlook.remark}
              {outlook.suggestsOther && (
                <button aria-keyshortcuts="P" onClick={() => choose(other)}>
                  Try {KIND_NAMES[other]}
                </button>
              )}
            </p>
          )
        )}
      </section>
      <GeneratorRow puzzle={puzzle} frame={frame} />
      <CodeCard frame={frame} />
      <Settings kind={place.dance} onKind={choose} speed={speed} onSpeed={setSpeed} frame={frame} />
    </>
  );
}

function danceLook(puzzle: Board, frame: Frame | undefined, cell: number): Look {
  if (!frame || single(puzzle[cell])) return writtenLook(puzzle[cell]);
  const { kind, active, digits, holders } = frame;
  const look: Look = digits[cell]
    ? { digit: digits[cell], source: holders.includes(cell) ? "held" : "forced" }
    : writtenLook(puzzle[cell]);
  return flagged(look, active === cell && (kind === "forward" || kind === "back") && kind);
}

function mood({ kind, solutions }: Frame): string {
  if (kind === "over") return solutions > 0 ? "success" : "failure";
  return kind === "solution" ? "success" : "";
}

function narration({ kind, active = 0, digits, holders, tried, solutions }: Frame): string {
  switch (kind) {
    case "ready":
      return "Ready. Press Play, or step one move at a time.";
    case "forward":
      return `${cellName(active)} writes ${digits[active]} and pauses. Forward →`;
    case "back": {
      const before = holders.at(-1);
      const where = before === undefined ? "off the left end" : `to ${cellName(before)}`;
      const after = tried[active] ? ` after ${digitsOf(tried[active]).join(" ")}` : "";
      return `${cellName(active)} has no digit left${after}. ← Back ${where}`;
    }
    case "solution":
      return `Every cell is filled: this is solution ${grouped(solutions)}.`;
    case "over":
      return solutions > 0
        ? `Everything was tried, which gave ${counted(solutions, "solution")}.`
        : "Everything was tried: there is no solution.";
  }
}
