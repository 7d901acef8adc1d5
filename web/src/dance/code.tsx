/** The generator's code, cut from the library's source when the page is built. */

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import source from "../../../src/chain/cell.rs?raw";
import type { Frame } from "../engine/results";
import { cellName } from "../model/board";
import { Card } from "../ui/controls";

const CODE = /^async fn dance[^]*?^}/m.exec(source)?.[0] ?? "";
/** Half the indentation, so that it fits a phone. */
const LINES = CODE.replaceAll("    ", "  ").split(/\r?\n/);

/** A generator only ever rests at one of its two yields. */
const FORWARD = LINES.findIndex((line) => line.includes("Step::Forward"));
const BACK = LINES.findIndex((line) => line.includes("Step::Back"));
const LIT: Partial<Record<Frame["kind"], number>> = {
  forward: FORWARD,
  solution: FORWARD,
  back: BACK,
};

const KEYWORD = /\b(async|await|fn|loop|let|mut|for|in|if|while|yield_)\b/;

export function CodeCard({ frame }: { frame?: Frame }): VNode {
  const active = frame?.active;
  const lit = frame && active !== undefined ? LIT[frame.kind] : undefined;

  // A small screen has room for a few lines. `scrollIntoView` would move the page too.
  const listing = useRef<HTMLPreElement>(null);
  useEffect(() => {
    const box = listing.current;
    const line = box?.querySelector<HTMLElement>("[aria-current=step]");
    if (box && line) box.scrollTop = line.offsetTop - (box.clientHeight - line.offsetHeight) / 2;
  }, [lit]);

  const who = active !== undefined && lit !== undefined ? cellName(active) : "a cell";
  const where = (
    <span class="quiet">
      <code>yield_</code> pauses {who}
    </span>
  );
  return (
    <Card title="Every cell runs this code" name="source" aside={where}>
      <pre ref={listing} class="listing scrolls" tabIndex={0}>
        <code>
          {LINES.map((line, number) => (
            <span
              key={number}
              class={number === BACK ? "line back" : "line"}
              aria-current={number === lit && "step"}
            >
              {highlighted(line)}
            </span>
          ))}
        </code>
      </pre>
    </Card>
  );
}

/** Splitting on a pattern with a group leaves the matches in the odd places. */
function highlighted(line: string): ComponentChildren {
  if (line.trimStart().startsWith("//")) return <i>{line}</i>;
  return line.split(KEYWORD).map((part, at) => (at % 2 === 1 ? <b key={at}>{part}</b> : part));
}
