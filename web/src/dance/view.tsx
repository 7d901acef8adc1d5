/** Dance: the chain of generators at work. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Frame } from "../engine/results";
import { cellNames, single, type Board } from "../model/board";
import type { DanceKind } from "../model/state";
import { BoardView, flagged, writtenLook, type Look } from "../ui/board";
import { Problem } from "../ui/controls";
import { useKeys } from "../ui/keys";
import { useClashes, type ViewProps } from "../ui/view";
import { CodeCard } from "./code";
import { Narration } from "./narration";
import { usePlayer } from "./player";
import { Remark } from "./remark";
import { GeneratorRow } from "./row";
import { Settings } from "./settings";
import { Transport } from "./transport";

export function DanceView({ sheet: { puzzle }, place, commands, isCovered }: ViewProps): VNode {
  const [speed, setSpeed] = useState(5);
  const clashes = useClashes(puzzle);
  const player = usePlayer({
    puzzle,
    kind: place.dance,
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
        <Narration player={player} />
        {clashes.length > 0 ? (
          <Problem>The clues in {cellNames(clashes)} clash.</Problem>
        ) : (
          <Remark
            puzzle={puzzle}
            other={other}
            opening={frame?.opening}
            onSwitch={() => choose(other)}
          />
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
