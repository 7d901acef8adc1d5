/** A worker that answers one request at a time. */

import { calls, type Reply, type Request } from "./calls";
import { begin } from "./progress";
import init from "./wasm/engine";

async function answer({ module, name, args, permit }: Request): Promise<Reply> {
  try {
    await init({ module_or_path: module });
    begin(permit);
    const call = calls[name] as (...args: unknown[]) => unknown;
    return { type: "answer", value: call(...args) };
  } catch (error) {
    // A trap, as from a lack of memory, leaves the engine in no known state.
    const isFatal = error instanceof WebAssembly.RuntimeError;
    const message = error instanceof Error ? error.message : String(error);
    return {
      type: "error",
      message: isFatal ? `the engine failed (${message})` : message,
      isFatal,
    };
  }
}

addEventListener("message", async (event: MessageEvent<Request>) => {
  postMessage(await answer(event.data));
});
