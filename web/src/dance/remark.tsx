/** Says when the other kind of dance would be better to watch. */

import type { VNode } from "preact";
import { useQuery } from "../engine/hooks";
import { queues } from "../engine/queue";
import type { Frame } from "../engine/results";
import type { Variant } from "../model/sheet";
import { grouped } from "../model/numbers";
import type { DanceKind } from "../model/state";
import { isRest } from "./reel";
import { KIND_NAMES } from "./settings";

/** A plain dance is long if its first solution takes more moves than this. */
const LONG = 10_000;

const OPENINGS = {
  asAsked: "",
  plainInstead: "Pruning leaves nothing to choose, so this is the plain dance.",
  plainOnOffer: "Pruning leaves nothing to choose. The plain dance is long.",
};

interface Props {
  variant: Variant;
  /** The kind of dance that is not on show. */
  other: DanceKind;
  opening?: Frame["opening"];
  onSwitch: () => void;
}

export function Remark({ variant, other, opening = "asAsked", onSwitch }: Props): VNode | null {
  const ahead = useQuery(
    queues.details,
    "advance",
    other === "pruned" && [variant, "plain", 0, LONG],
  );
  const isLong = ahead.value && !isRest(ahead.value);
  const text = isLong
    ? `This dance needs over ${grouped(LONG)} moves to reach a solution.`
    : OPENINGS[opening];
  if (!text) return null;
  return (
    <p class="remark quiet">
      {text}
      {opening !== "plainInstead" && (
        <button aria-keyshortcuts="P" onClick={onSwitch}>
          Try {KIND_NAMES[other]}
        </button>
      )}
    </p>
  );
}
