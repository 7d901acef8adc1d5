/** Dance: the chain of generators at work. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Frame } from "../engine/results";
import { single, type Board } from "../model/board";
import { variantOf } from "../model/sheet";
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

export function DanceView({ sheet, place, commands, isCovered }: ViewProps): VNode {
  const { puzzle, rules } = sheet;
  const variant = variantOf(sheet);
  const [speed, setSpeed] = useState(5);
  const clashes = useClashes(variant);
  const player = usePlayer({
    variant,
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
    flagged(danceLook(puzzle, frame, cell), clashes.cells.includes(cell) && "clash"),
  );
  return (
    <>
      <div class={`stage ${frame?.kind === "solution" ? "solved" : ""}`}>
        <BoardView label="The board that the generators write on" looks={looks} rules={rules} />
      </div>
      <section class="player" aria-label="Player">
        <Transport player={player} />
        <Narration player={player} />
        {clashes.cause ? (
          <Problem>There is no solution, since {clashes.cause}.</Problem>
        ) : (
          <Remark
            variant={variant}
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
