/** Plays a dance: asks the engine for its frames, in time and on demand. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTask, type Work } from "../engine/hooks";
import { queues, type Options } from "../engine/queue";
import type { Frame } from "../engine/results";
import type { Board } from "../model/board";
import type { DanceKind } from "../model/state";

/** Moves a second. */
export const SPEEDS = [1, 2, 5, 10, 30, 100, 1000, 10_000, 100_000];

/** A generator cannot run backwards, so a step back replays the dance, and keeps this many frames. */
const KEPT_FRAMES = 100;
/** The moves between two frames on the way to the next solution. */
const STRIDES = { plain: 400_000, pruned: 10_000 };
const SHORTEST_FRAME_MS = 1000 / 30;

export type Mode = "paused" | "playing" | "seeking";

export interface Player {
  frame?: Frame;
  mode: Mode;
  work: Work<unknown>;
  /** Goes on until a solution, the end or a pause. */
  run: (mode: "playing" | "seeking") => void;
  pause: () => void;
  step: (moves: 1 | -1) => void;
  restart: () => void;
}

interface Settings {
  puzzle: Board;
  kind: DanceKind;
  speed: number;
  /** The move to start from. `onPause` is told each later one at which the dance rests. */
  move: number;
  onPause: (move: number) => void;
}

/** A player belongs to one dance: its component must be keyed by the puzzle and the kind. */
export function usePlayer(settings: Settings): Player {
  const { puzzle, kind } = settings;
  const [frame, setFrame] = useState<Frame>();
  const [wanted, setMode] = useState<Mode>("paused");
  const task = useTask<unknown>(null);
  const mode = task.state === "running" ? wanted : "paused";

  const kept = useRef<Frame[]>([]);
  /** The move last asked for, which quick steps may take ahead of the one on show. */
  const target = useRef(settings.move);
  const speed = useRef(settings.speed);
  speed.current = settings.speed;

  function show(next: Frame): void {
    target.current = next.move;
    setFrame(next);
  }

  function goTo(move: number): void {
    const from = move < target.current ? Math.max(0, move - KEPT_FRAMES) : move;
    target.current = move;
    setMode("paused");
    task.start(async (options) => {
      const find = (): Frame | undefined => kept.current.find((frame) => frame.move === move);
      if (!find()) {
        kept.current = await queues.details.call("frames", [puzzle, kind, from, move], options);
      }
      show(find() ?? kept.current[kept.current.length - 1]);
    });
  }

  async function runOn(mode: Mode, { signal }: Options): Promise<void> {
    for (;;) {
      const period = Math.max(1000 / speed.current, SHORTEST_FRAME_MS);
      const moves =
        mode === "seeking" ? STRIDES[kind] : Math.round((speed.current * period) / 1000);
      const due = delay(mode === "seeking" ? 0 : period);
      const next = await queues.details.call("advance", [puzzle, kind, target.current, moves], {
        signal,
      });
      show(next);
      if (next.kind === "solution" || next.kind === "over") return;
      await due;
    }
  }

  function pause(): void {
    task.stop();
    target.current = frame?.move ?? 0;
    if (!frame) goTo(0);
  }

  // The dance follows a new address, and the address follows the dance whenever that rests.
  const agreed = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    if (settings.move !== agreed.current) {
      agreed.current = settings.move;
      goTo(settings.move);
    } else if (
      mode === "paused" &&
      frame?.move === target.current &&
      frame.move !== settings.move
    ) {
      agreed.current = frame.move;
      settings.onPause(frame.move);
    }
  });

  return {
    frame,
    mode,
    // A dance in motion is its own sign of progress.
    work: { ...task, isSlow: task.isSlow && mode === "paused", stop: pause },
    run: (mode) => {
      if (frame?.kind === "over") target.current = 0;
      setMode(mode);
      task.start((options) => runOn(mode, options));
    },
    pause,
    step: (moves) => goTo(Math.max(0, target.current + moves)),
    restart: () => goTo(0),
  };
}

function delay(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
