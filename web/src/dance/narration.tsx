/** A move in words. */

import type { VNode } from "preact";
import type { Frame } from "../engine/results";
import { cellName, digitsOf } from "../model/board";
import { counted, grouped } from "../model/numbers";
import { Progress } from "../ui/controls";
import type { Player } from "./player";

export function Narration({ player: { frame, mode, replay } }: { player: Player }): VNode {
  return (
    <div
      class={`narration ${frame ? mood(frame) : ""}`}
      aria-live={mode === "paused" ? "polite" : "off"}
    >
      {replay.isSlow || replay.error ? (
        <Progress label="Replaying from the start" work={replay} />
      ) : (
        frame && (
          <>
            <p>{story(frame)}</p>
            <p class="reasons" title={reasons(frame)}>
              {reasons(frame)}
            </p>
          </>
        )
      )}
    </div>
  );
}

function mood({ kind, solutions }: Frame): string {
  if (kind === "over") return solutions > 0 ? "success" : "failure";
  return kind === "solution" ? "success" : "";
}

function story({ kind, active = 0, digits, holders, solutions }: Frame): string {
  switch (kind) {
    case "ready":
      return "Ready. Press Play, or step one move at a time.";
    case "forward":
      return `${cellName(active)} writes ${digits[active]} and pauses. Forward →`;
    case "back": {
      const before = holders.at(-1);
      const where = before === undefined ? "off the left end" : `to ${cellName(before)}`;
      return `${cellName(active)} has no digit left. ← Back ${where}`;
    }
    case "solution":
      return `Every cell is filled: this is solution ${grouped(solutions)}.`;
    case "over":
      return solutions > 0
        ? `Everything was tried, which gave ${counted(solutions, "solution")}.`
        : "Everything was tried: there is no solution.";
  }
}

/** The digits that a generator at a dead end has tried, and those that it has just passed over. */
function reasons({ kind, active = 0, tried, struck }: Frame): string {
  if (kind !== "forward" && kind !== "back") return "";
  const tries = kind === "back" ? digitsOf(tried[active]).join(", ") : "";
  const passed = struck.map(({ digit, reason }) => `${digit} (${reason})`).join(", ");
  return [tries && `Tried ${tries}.`, passed && `Not ${passed}.`].filter(Boolean).join(" ");
}
