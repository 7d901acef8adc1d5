/** The kind of dance and its speed, and the figures that it has run up. */

import type { VNode } from "preact";
import type { Frame } from "../engine/results";
import { counted, grouped } from "../model/numbers";
import type { DanceKind } from "../model/state";
import { Segments } from "../ui/controls";
import { SPEEDS } from "./player";

export const KIND_NAMES = { plain: "Plain", pruned: "Pruned" };

const EXPLANATIONS = {
  plain:
    "Each empty cell writes a digit that fits, and pauses while the next cell tries. With no digit " +
    "left, it hands back to the cell before.",
  pruned:
    "After each digit, the board fills in whatever is forced, and drops digits that lead nowhere. " +
    "Only a cell with a real choice has to dance.",
};

interface Props {
  kind: DanceKind;
  onKind: (kind: DanceKind) => void;
  speed: number;
  onSpeed: (speed: number) => void;
  frame?: Frame;
}

export function Settings({ kind, onKind, speed, onSpeed, frame }: Props): VNode {
  const pace = `${counted(speed, "move")} a second`;
  const figures = [
    ["Depth", frame?.holders.length, "generators paused with a digit"],
    ["Resumes", frame?.resumes, "times a generator was woken"],
    ["Solutions", frame?.solutions, "found so far"],
  ] as const;
  return (
    <section class="card settings" aria-label="Settings">
      <Segments label="Kind of dance" options={KIND_NAMES} value={kind} onChange={onKind} />
      <label class="field">
        {pace}
        <input
          type="range"
          aria-label="Speed"
          aria-valuetext={pace}
          max={SPEEDS.length - 1}
          value={SPEEDS.indexOf(speed)}
          onInput={(event) => onSpeed(SPEEDS[event.currentTarget.valueAsNumber])}
        />
      </label>
      <p class="quiet">{EXPLANATIONS[kind]}</p>
      <dl class="figures">
        {figures.map(([name, value = 0, meaning]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd class="figure">{grouped(value)}</dd>
            <dd class="meaning">{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
