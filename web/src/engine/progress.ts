/**
 * How a running call reports its progress, and learns that it is no longer wanted.
 *
 * A busy worker reads no messages, and shared memory needs headers that a static host may not send.
 * Ending the worker would lose the engine's tables, and Chromium lets it run on for two seconds. So
 * each call has a permit: an object URL that the page revokes, and that the worker tries to read.
 * Where a Content-Security-Policy forbids such reading, the page ends the worker after all.
 */

import type { Reply } from "./calls";

/** Reading a permit takes about 10 ms, so the calls that are over by this time never do. */
const FIRST_REPORT_MS = 150;
const INTERVAL_MS = 60;

let permit = "";
let nextReport = 0;
let canReadPermits: boolean | undefined;

export function begin(newPermit: string): void {
  permit = newPermit;
  nextReport = performance.now() + FIRST_REPORT_MS;
}

/** The engine calls this as it works, and gives up if it returns false. */
export function report(done: number, total?: number): boolean {
  if (performance.now() < nextReport) return true;
  postMessage({ type: "progress", progress: { done, total } } satisfies Reply);
  canReadPermits ??= isReadable(URL.createObjectURL(new Blob()));
  const mayGoOn = !canReadPermits || isReadable(permit);
  if (mayGoOn) nextReport = performance.now() + INTERVAL_MS;
  return mayGoOn;
}

function isReadable(url: string): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", url, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}
