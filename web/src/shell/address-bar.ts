/**
 * The browser's address bar and its Back button.
 *
 * Browsers ration changes of the address, and refuse the rest with an error or in silence. An address
 * that is not yet shown is therefore tried again, and kept meanwhile where a reload will find it.
 */

/** Safari allows a hundred changes in ten seconds, and Chromium and Firefox twice that. */
const RETRY_MS = 250;
const STORAGE_KEY = "celldance: unwritten address";
/** Marks the entries of the browser's history that this page has written. */
const OURS = "celldance";

/** The address that the bar was last known to show, and the one that it should show. */
let shown = location.hash;
let wanted = shown;
let timer: number | undefined;

/** The address to start from. */
export function firstAddress(): string {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (navigation?.type === "navigate") return shown;
  const [stale, unwritten] = attempt(() => sessionStorage.getItem(STORAGE_KEY))?.split(" ") ?? [];
  if (stale === shown) write(unwritten);
  return wanted;
}

/** Shows `address` now. */
export function write(address: string): void {
  wanted = address;
  flush();
}

/** Shows `address` in a moment. This is for changes that come many times a second. */
export function writeSoon(address: string): void {
  wanted = address;
  if (timer === undefined) flush();
  else keep();
}

/** Shows `address` as a new entry, so that Back leads to `left`. */
export function push(left: string, address: string): void {
  write(left);
  attempt(() => history.pushState(OURS, "", address));
  shown = location.hash;
  write(address);
}

/** Takes in an address that the user has gone to, and says whether that was by Back or Forward. */
export function arrive(): { address: string; isReturn: boolean } {
  shown = wanted = location.hash;
  keep();
  return { address: shown, isReturn: history.state === OURS };
}

function flush(): void {
  clearTimeout(timer);
  timer = undefined;
  // If the bar has changed, the user has gone to an address that is yet to arrive.
  if (wanted !== shown && location.hash === shown) {
    attempt(() => history.replaceState(OURS, "", wanted));
    shown = location.hash;
    timer = window.setTimeout(flush, RETRY_MS);
  }
  keep();
}

function keep(): void {
  attempt(() => {
    if (wanted === shown) sessionStorage.removeItem(STORAGE_KEY);
    else sessionStorage.setItem(STORAGE_KEY, `${shown} ${wanted}`);
  });
}

/** Does what the browser may refuse. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}
