/** Saving a list of solutions. A download outlives the board and the view that started it. */

import { Download } from "lucide-preact";
import { createContext, type ComponentChildren, type VNode } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { useTask } from "../engine/hooks";
import { queues, type Options } from "../engine/queue";
import type { Variant } from "../model/sheet";
import { counted, fileSize, grouped } from "../model/numbers";
import { Progress, Select, sentence } from "../ui/controls";
import type { Commands } from "../ui/view";

const FILE_NAME = "solutions.txt";
const LINE_BYTES = 82;
/** The engine lists this many solutions a call. */
const PIECE = 50_000;
/** A browser keeps the file in its own storage until it is whole, and that may end at 2 GB. */
const MOST_SOLUTIONS = 20_000_000;

const PARTS = {
  all: "All solutions",
  "100": "100 from this one",
  "10000": "10,000 from this one",
  "1000000": "1,000,000 from this one",
};

interface Order {
  variant: Variant;
  /** The number of the first solution to save, from 1. */
  first: bigint;
  most: number;
  /** The puzzle's number of solutions, if that is known. */
  total?: bigint;
}

/** Starts a download. It is absent while one is running. */
const StartDownload = createContext<((order: Order) => void) | undefined>(undefined);

export function Downloads(props: { commands: Commands; children: ComponentChildren }): VNode {
  const { notify, complain } = props.commands;
  const task = useTask<unknown>(null);
  const stopper = useRef(new AbortController());

  async function download(order: Order, { onProgress }: Options): Promise<void> {
    const { signal } = (stopper.current = new AbortController());
    const file = await new Response(listing(order, { signal, onProgress })).blob();
    if (file.size > 0) save(file);
    notify(report(order, file.size, signal.aborted));
  }

  function start(order: Order): void {
    const fail = (error: Error): void => complain(sentence(`nothing was saved: ${error.message}`));
    task.start((options) => download(order, options).catch(fail));
  }

  return (
    <StartDownload.Provider value={task.state === "running" ? undefined : start}>
      {props.children}
      {task.isSlow && (
        <div class="card download">
          <Progress label="Saving" work={{ ...task, stop: () => stopper.current.abort() }} />
        </div>
      )}
    </StartDownload.Provider>
  );
}

/** The lines of the order, a piece at a time. If it is aborted, it ends after a whole line. */
function listing(order: Order, { signal, onProgress }: Options): ReadableStream<Uint8Array> {
  const { variant, first, most, total } = order;
  const expected = total && Math.min(most, Number(total - first + 1n));
  let done = 0;
  let last: string | undefined;
  return new ReadableStream({
    async pull(stream) {
      const wanted = Math.min(PIECE, most - done);
      const lines = await queues.download
        .call("list", [variant, last, last ? 0n : first - 1n, wanted], { signal })
        .catch((error) => (signal?.aborted ? new Uint8Array() : Promise.reject(error)));
      const listed = lines.length / LINE_BYTES;
      last = new TextDecoder().decode(lines.subarray(-LINE_BYTES, -1));
      done += listed;
      onProgress?.({ done, total: expected || undefined });
      if (listed > 0) stream.enqueue(lines);
      if (done === most || listed < wanted) stream.close();
    },
  });
}

function report({ first, most, total }: Order, bytes: number, isStopped: boolean): string {
  const count = bytes / LINE_BYTES;
  if (count === 0) return "Nothing was saved.";
  const hasReachedEnd = total === undefined ? !isStopped && count < most : BigInt(count) === total;
  const what =
    first === 1n && hasReachedEnd
      ? `the whole list, ${counted(count, "solution")},`
      : `solutions ${grouped(first)} to ${grouped(first + BigInt(count - 1))}`;
  return `${isStopped ? "Stopped. " : ""}Saved ${what} as ${FILE_NAME} (${fileSize(bytes)}).`;
}

function save(content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = FILE_NAME;
  link.click();
  // Some browsers read the content only after asking where to put it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

interface FormProps {
  variant: Variant;
  /** The number of the solution on show. */
  number: bigint;
  total?: bigint;
  commands: Commands;
}

export function DownloadForm({ variant, number, total, commands }: FormProps): VNode {
  const start = useContext(StartDownload);
  const [part, setPart] = useState<keyof typeof PARTS>("all");

  function download(): void {
    if (part !== "all") start?.({ variant, total, first: number, most: Number(part) });
    else if (total === undefined || total <= MOST_SOLUTIONS) {
      start?.({ variant, total, first: 1n, most: MOST_SOLUTIONS });
    } else {
      const limit = `${grouped(MOST_SOLUTIONS)} (${fileSize(MOST_SOLUTIONS * LINE_BYTES)})`;
      commands.complain(
        `A browser can save at most ${limit}. Choose a part, or run “celldance list”.`,
      );
    }
  }

  return (
    <div class="inline">
      <Select label="Save as text" options={PARTS} value={part} onChange={setPart} />
      <button aria-disabled={!start} onClick={start && download}>
        <Download /> Download
      </button>
    </div>
  );
}
