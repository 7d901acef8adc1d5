/** Which dance is worth watching for a puzzle. */

import { useQuery } from "../engine/hooks";
import { queues } from "../engine/queue";
import type { Board } from "../model/board";
import { grouped } from "../model/numbers";
import type { DanceKind } from "../model/state";
import { isRest } from "./reel";

/** A plain dance is long if its first solution takes more moves than this. */
const LONG = 10_000;

export interface Outlook {
  /** The dance to show, which is the plain one if pruning would leave none. */
  kind: DanceKind;
  remark?: string;
  /** Whether the remark is a reason to switch to the other kind. */
  suggestsOther?: boolean;
}

/** The outlook for the `asked` kind of dance, once it is known. */
export function useOutlook(puzzle: Board, asked: DanceKind): Outlook | undefined {
  const plain = useQuery(queues.details, "advance", [puzzle, "plain", 0, LONG]).value;
  const pruned = useQuery(queues.details, "advance", [puzzle, "pruned", 0, 1]).value;
  if (!plain || !pruned) return undefined;

  const isLong = !isRest(plain);
  if (asked === "plain") {
    const remark = `This dance needs over ${grouped(LONG)} moves to reach a solution.`;
    return isLong ? { kind: "plain", remark, suggestsOther: true } : { kind: "plain" };
  }
  if (!isRest(pruned)) return { kind: "pruned" };
  const nothing = "Pruning leaves nothing to choose";
  return isLong
    ? { kind: "pruned", remark: `${nothing}. The plain dance is long.`, suggestsOther: true }
    : { kind: "plain", remark: `${nothing}, so this is the plain dance.` };
}
