/**
 * The engine's work as components see it. Each result is kept with the key of its question, and is
 * given out only under that key, so a late answer can never show against a newer board.
 */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Answer, Args, Name } from "./calls";
import type { Options, Queue } from "./queue";
import type { Progress } from "./results";

/** Quicker work than this shows no progress, which would only flicker. */
const SLOW_MS = 400;

interface Status<T> {
  state: "idle" | "running" | "done" | "stopped" | "failed";
  value?: T;
  error?: string;
  isSlow?: boolean;
  progress?: Progress;
}

export interface Work<T> extends Status<T> {
  stop: () => void;
}

export interface Task<T> extends Work<T> {
  /** Starts the work, in place of any that is running. */
  start: (work: (options: Options) => Promise<T>) => void;
}

export interface Query<T> extends Work<T> {
  retry: () => void;
}

function keyOf(question: unknown): string {
  return JSON.stringify(question, (_, value) => (typeof value === "bigint" ? `${value}` : value));
}

/** Work that starts on demand. It is cancelled and forgotten when its `subject` changes. */
export function useTask<T>(subject: unknown): Task<T> {
  const key = keyOf(subject);
  const [status, setStatus] = useState<Status<T> & { key?: string }>({ state: "idle" });
  const running = useRef<AbortController | undefined>(undefined);

  useLayoutEffect(
    () => () => {
      running.current?.abort();
      setStatus({ state: "idle" });
    },
    [key],
  );

  function start(work: (options: Options) => Promise<T>): void {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    const update = (next: Status<T>): void => {
      if (!signal.aborted) setStatus({ ...next, key });
    };

    let progress: Progress | undefined;
    const timer = setInterval(() => update({ state: "running", isSlow: true, progress }), SLOW_MS);
    update({ state: "running" });
    work({ signal, onProgress: (latest) => (progress = latest) })
      .finally(() => clearInterval(timer))
      .then(
        (value) => update({ state: "done", value }),
        (error: Error) => update({ state: "failed", error: error.message }),
      );
  }

  function stop(): void {
    running.current?.abort();
    setStatus((old) => (old.state === "running" ? { state: "stopped", key } : old));
  }

  return { ...(status.key === key ? status : { state: "idle" }), start, stop };
}

/** The answer to a call, asked again whenever its arguments change. With `false`, nothing is. */
export function useQuery<N extends Name>(
  queue: Queue,
  name: N,
  args: Args<N> | false,
): Query<Answer<N>> {
  const task = useTask<Answer<N>>(args);
  const retry = (): void => {
    if (args) task.start((options) => queue.call(name, args, options));
  };
  useLayoutEffect(() => {
    if (task.state === "idle") retry();
  });
  return { ...task, retry };
}
