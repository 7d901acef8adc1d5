/**
 * A browser optimises WebAssembly only after it has run for a while, so the first sparse draft would
 * take twice as long as later ones. An idle page therefore practises on one.
 */

import { useEffect } from "preact/hooks";
import { queues } from "../engine/queue";
import { BLANK, digitsIn, filled } from "../model/board";

const SPARSE = filled(
  BLANK,
  digitsIn("....2........7.6.25......4...................1.47...93....4.5..6........43......."),
);

let isWarm = false;

/** Gives way as soon as there is real work, and tries again later. */
export function useWarmUp(isIdle: boolean): void {
  useEffect(() => {
    if (!isIdle || isWarm) return;
    const practice = new AbortController();
    queues.details
      .call("heatMap", [{ puzzle: SPARSE, rules: [] }], { signal: practice.signal })
      .then(
        () => (isWarm = true),
        () => undefined,
      );
    return () => practice.abort();
  }, [isIdle]);
}
