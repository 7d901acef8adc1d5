/** Queues of calls to the engine, each with a worker of its own. */

import type { Answer, Args, Name, Reply, Request } from "./calls";
import type { Progress } from "./results";
import engineUrl from "./wasm/engine_bg.wasm?url";

/** How long a cancelled call has to notice, before its worker is ended. */
const GRACE_MS = 400;

export interface Options {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** The engine, compiled once for all the workers. */
export const engine: Promise<WebAssembly.Module> = fetch(engineUrl).then(async (response) => {
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
});

export class Queue {
  private worker?: Worker;
  private last: Promise<unknown> = Promise.resolve();

  /** Makes a call after those before it. Once it is aborted, it never gives an answer. */
  call<N extends Name>(name: N, args: Args<N>, options: Options = {}): Promise<Answer<N>> {
    const answer = this.last.then(async () => {
      const module = await engine;
      options.signal?.throwIfAborted();
      const permit = URL.createObjectURL(new Blob());
      try {
        return (await this.send({ module, name, args, permit }, options)) as Answer<N>;
      } finally {
        URL.revokeObjectURL(permit);
        options.signal?.throwIfAborted();
      }
    });
    this.last = answer.catch(() => undefined);
    return answer;
  }

  private send(request: Request, { signal, onProgress }: Options): Promise<unknown> {
    this.worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const worker = this.worker;
    let deadline: number | undefined;
    let cancel: () => void;

    return new Promise((resolve, reject) => {
      const abandon = (message: string): void => {
        worker.terminate();
        this.worker = undefined;
        reject(new Error(message));
      };
      cancel = () => {
        URL.revokeObjectURL(request.permit);
        deadline = window.setTimeout(() => abandon("cancelled"), GRACE_MS);
      };
      signal?.addEventListener("abort", cancel);

      worker.onerror = () => abandon("the engine could not start");
      worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
        if (reply.type === "answer") resolve(reply.value);
        else if (reply.type === "error" && reply.isFatal) abandon(reply.message);
        else if (reply.type === "error") reject(new Error(reply.message));
        else if (!signal?.aborted) onProgress?.(reply.progress);
      };
      worker.postMessage(request);
    }).finally(() => {
      clearTimeout(deadline);
      signal?.removeEventListener("abort", cancel);
    });
  }
}

/** Work that must not wait for other work has its own queue. Workers start when first needed. */
export const queues = {
  /** Calls that take no time. */
  quick: new Queue(),
  count: new Queue(),
  heat: new Queue(),
  /** Whatever the view shows beside the count and the heat map. */
  details: new Queue(),
  estimate: new Queue(),
  make: new Queue(),
  download: new Queue(),
  /** The workers of these two keep the last hint and the last dance between calls. */
  hint: new Queue(),
  dance: new Queue(),
};
