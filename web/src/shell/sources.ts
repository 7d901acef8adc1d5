/** Reading what the user types, pastes, drops or picks: a link to this page, or a puzzle. */

import { queues } from "../engine/queue";
import { addressIn, fromAddress } from "../model/address";
import { clueSummary, grouped } from "../model/numbers";
import { freshSheet, type Sheet } from "../model/sheet";
import type { Place } from "../model/state";
import { sentence } from "../ui/controls";

const LARGEST_FILE = 20_000_000;

export type Source = Blob | string;

export interface Opened {
  sheet: Sheet;
  /** Only a link has one. */
  place?: Place;
  message: string;
  /** Whether it lacks drawings that its source has. */
  hasDrawings?: boolean;
}

export function sourceOf(data: DataTransfer): Source {
  // Cells copied from a spreadsheet come with a picture of themselves.
  const file = Array.from(data.files).find(({ type }) => !type.startsWith("image/"));
  return file ?? (data.getData("text/plain") || (data.files[0] ?? ""));
}

/** The link or the first puzzle in `source`. The error says why there is none. */
export async function readSource(source: Source): Promise<Opened> {
  const blob = new Blob([source]);
  if (blob.size > LARGEST_FILE) {
    throw refusal(`it is over ${LARGEST_FILE / 1e6} MB, which is the most that this page reads`);
  }
  const text = await textOf(blob);
  const address = addressIn(text);
  if (address) return { ...fromAddress(address), message: "Opened the link." };

  const { puzzle, rules, others, hasDrawings } = await queues.quick
    .call("read", [text])
    .catch((error: Error) => {
      throw refusal(error.message);
    });
  const which = others > 0 ? `the first of ${grouped(others + 1)} puzzles,` : "a puzzle";
  return {
    sheet: freshSheet(puzzle, rules),
    hasDrawings,
    message: `Opened ${which} with ${clueSummary({ puzzle, rules })}.`,
  };
}

/** Unlike `Blob.text`, a `FileReader` honours the byte order mark of UTF-16. */
function textOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(refusal("it could not be read"));
    reader.readAsText(blob);
  });
}

function refusal(cause: string): Error {
  return new Error(sentence(`that is not a puzzle, so the board is unchanged: ${cause}`));
}
