/**
 * The frames of one dance, as the engine gives them.
 *
 * A generator cannot run backwards, so the engine reaches an earlier move only by starting again. The
 * reel avoids that: it keeps the latest frames, and asks the engine to go on only from where it stands.
 */

import { queues, type Options } from "../engine/queue";
import type { Frame } from "../engine/results";
import type { Variant } from "../model/sheet";
import { isSame, type DanceKind } from "../model/state";

const KEPT_FRAMES = 100;

export function isRest({ kind }: Frame): boolean {
  return kind === "solution" || kind === "over";
}

export class Reel {
  private static last?: Reel;

  /** Frames of consecutive moves. The engine stands at the last of them. */
  private kept: Frame[] = [];
  /** The move from which the engine last leapt to where it stands. */
  private leapStart?: number;
  private work: Promise<unknown> = Promise.resolve();

  private constructor(private readonly dance: [Variant, DanceKind]) {}

  /** The engine keeps one dance, so one reel is kept too, also while another view is on show. */
  static of(...dance: [Variant, DanceKind]): Reel {
    if (!Reel.last || !isSame(Reel.last.dance, dance)) Reel.last = new Reel(dance);
    return Reel.last;
  }

  /** The frame of `move`, or the dance's last. */
  at(move: number, options: Options): Promise<Frame> {
    return this.inTurn(() => this.find(move, options));
  }

  /** As `at`, but if the view was left during a leap from `move`, the frame where that ended. */
  resume(move: number, options: Options): Promise<Frame> {
    return this.inTurn(() =>
      this.find(move > 0 && move === this.leapStart ? this.head : move, options),
    );
  }

  /** The frame that is `moves` after `from`, or that of a solution if one comes first. */
  after(from: number, moves: number, options: Options): Promise<Frame> {
    return this.inTurn(async () => {
      const start = await this.find(from, options);
      const ahead = this.kept.filter(({ move }) => move > from && move <= from + moves);
      if (start.move < this.head) return ahead.find(isRest) ?? ahead[ahead.length - 1];

      // A leap is short, and is never cancelled: the engine would be left at an unknown move.
      const next = await queues.dance.call("advance", [...this.dance, start.move, moves]);
      if (next.move === start.move + 1) this.keep([...this.kept, next]);
      else this.keep([next], start.move);
      return next;
    });
  }

  /** Whether the engine is on its way to a frame, with none at hand. */
  get isReplaying(): boolean {
    return this.kept.length === 0;
  }

  private get head(): number {
    return this.kept.at(-1)?.move ?? 0;
  }

  private async find(move: number, options: Options): Promise<Frame> {
    const known = this.kept.find((frame) => frame.move === move);
    if (known) return known;
    options.signal?.throwIfAborted();

    const isNear = move > this.head && move <= this.head + KEPT_FRAMES;
    const from = isNear ? this.head : Math.max(0, move - KEPT_FRAMES);
    const earlier = isNear ? this.kept.slice(0, -1) : [];
    // A near frame is as quick as a leap. A replay may be cancelled, and then nothing is known.
    const isQuick = isNear && this.kept.length > 0;
    this.keep([]);
    const frames = await queues.dance.call(
      "frames",
      [...this.dance, from, move],
      isQuick ? {} : options,
    );
    this.keep([...earlier, ...frames]);
    return frames[frames.length - 1];
  }

  private keep(frames: Frame[], leapStart?: number): void {
    this.kept = frames.slice(-KEPT_FRAMES - 1);
    this.leapStart = leapStart;
  }

  private inTurn(job: () => Promise<Frame>): Promise<Frame> {
    const frame = this.work.then(job);
    this.work = frame.catch(() => undefined);
    return frame;
  }
}
