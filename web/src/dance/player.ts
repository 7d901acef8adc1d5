/** Plays a dance: shows its frames in time, and on demand. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTask, type Work } from "../engine/hooks";
import type { Options } from "../engine/queue";
import type { Frame } from "../engine/results";
import type { Variant } from "../model/sheet";
import type { DanceKind } from "../model/state";
import { isRest, Reel } from "./reel";

/** Moves a second. */
export const SPEEDS = [1, 2, 5, 10, 30, 100, 1000, 10_000, 100_000];

/** The moves between two frames on the way to the next solution. */
const STRIDES = { plain: 400_000, pruned: 10_000 };
const SHORTEST_FRAME_MS = 1000 / 30;

export type Mode = "paused" | "playing" | "seeking";

export interface Player {
  frame?: Frame;
  mode: Mode;
  /** A replay from the start, which a step back or a link may need. */
  replay: Work<unknown>;
  /** Goes on until a solution, the end or a pause. */
  run: (mode: "playing" | "seeking") => void;
  pause: () => void;
  step: (moves: 1 | -1) => void;
  restart: () => void;
}

interface Settings {
  variant: Variant;
  kind: DanceKind;
  speed: number;
  /** The move to show. `onMove` is told each one that the player goes on to. */
  move: number;
  onMove: (move: number) => void;
}

export function usePlayer(settings: Settings): Player {
  const { variant, kind } = settings;
  const reel = Reel.of(variant, kind);
  const [shown, setShown] = useState<{ reel: Reel; frame: Frame }>();
  const frame = shown?.reel === reel ? shown.frame : undefined;
  const [wanted, setWanted] = useState<Mode>("paused");
  const task = useTask<unknown>([variant, kind]);
  const mode = task.state === "running" ? wanted : "paused";

  const latest = useRef({ ...settings, mode });
  latest.current = { ...settings, mode };
  /** The move last asked for, which quick steps may take ahead of the one on show. */
  const target = useRef(settings.move);
  /** The dance and the move that the page's state is known to hold. Any other has come from outside. */
  const agreed = useRef<{ reel?: Reel; move?: number }>({});

  function start(mode: Mode, work: (options: Options) => Promise<void>): void {
    setWanted(mode);
    task.start(work);
  }

  function show(frame: Frame, { signal }: Options): void {
    signal?.throwIfAborted();
    target.current = agreed.current.move = frame.move;
    setShown({ reel, frame });
    latest.current.onMove(frame.move);
  }

  function goTo(move: number, way: "at" | "resume" = "at"): void {
    target.current = move;
    start("paused", async (options) => show(await reel[way](move, options), options));
  }

  function run(mode: Mode): void {
    if (frame?.kind === "over") target.current = 0;
    start(mode, async (options) => {
      do {
        const { speed } = latest.current;
        const period = mode === "seeking" ? 0 : Math.max(1000 / speed, SHORTEST_FRAME_MS);
        const moves = period ? Math.round((speed * period) / 1000) : STRIDES[kind];
        const due = delay(period);
        const next = await reel.after(target.current, moves, options);
        show(next, options);
        if (isRest(next)) return;
        await due;
      } while (latest.current.mode === mode && !options.signal?.aborted);
    });
  }

  useLayoutEffect(() => {
    const isSameDance = reel === agreed.current.reel;
    if (isSameDance && settings.move === agreed.current.move) return;
    agreed.current = { reel, move: settings.move };
    goTo(settings.move, isSameDance ? "at" : "resume");
  });

  return {
    frame,
    mode,
    replay: {
      ...task,
      // A dance in motion is its own sign of progress.
      isSlow: task.isSlow && reel.isReplaying,
      stop: () => {
        task.stop();
        target.current = frame?.move ?? 0;
        if (!frame) goTo(0);
      },
    },
    run,
    // The leap under way is still shown, so that the dance rests where the engine stands.
    pause: () => setWanted("paused"),
    step: (moves) => goTo(Math.max(0, target.current + moves)),
    restart: () => goTo(0),
  };
}

function delay(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
