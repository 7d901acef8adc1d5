/** Dance: the chain of generators at work. */

import { FastForward, Pause, Play, RotateCcw, StepBack, StepForward } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Frame } from "../engine/results";
import { cellName, single, type Board } from "../model/board";
import { counted, grouped } from "../model/numbers";
import { BoardView, flagged, writtenLook, type Look } from "../ui/board";
import { IconButton, Problem, Progress, Segments } from "../ui/controls";
import { hasModifier, isForField, useWindowEvent } from "../ui/events";
import { useClashes, type ViewProps } from "../ui/view";
import { CodeCard } from "./code";
import { SPEEDS, usePlayer, type Player } from "./player";
import { GeneratorRow } from "./row";

const KIND_NAMES = { plain: "Plain", pruned: "Pruned" };

const EXPLANATIONS = {
  plain:
    "Each empty cell is a generator: a function that can pause. It writes a digit that fits, and " +
    "pauses while the next cell tries. With no digit left, it hands back to the cell before.",
  pruned:
    "The same generators, but after each digit the board fills in whatever is forced, and drops " +
    "digits that lead nowhere. Only a cell with a real choice has to dance.",
};

export function DanceView(props: ViewProps): VNode {
  const [speed, setSpeed] = useState(5);
  const key = `${props.sheet.puzzle} ${props.place.dance}`;
  const kinds = (
    <Segments
      label="Kind of dance"
      options={KIND_NAMES}
      value={props.place.dance}
      onChange={(dance) => props.go({ dance, move: 0 })}
    />
  );
  return (
    <div class="view dance">
      <section class="intro" aria-label="The idea">
        <p>{EXPLANATIONS[props.place.dance]}</p>
        {kinds}
      </section>
      <Performance key={key} {...props} speed={speed} onSpeed={setSpeed} />
    </div>
  );
}

interface SpeedProps {
  speed: number;
  onSpeed: (speed: number) => void;
}

function Performance({ sheet, place, go, speed, onSpeed }: ViewProps & SpeedProps): VNode {
  const { puzzle } = sheet;
  const clashes = useClashes(puzzle);
  const onPause = (move: number): void => go({ move });
  const player = usePlayer({ puzzle, kind: place.dance, speed, move: place.move, onPause });
  const { frame } = player;

  const looks = puzzle.map((_, cell) =>
    flagged(danceLook(puzzle, frame, cell), clashes.includes(cell) && "clash"),
  );
  return (
    <>
      <div class={`stage ${frame?.kind === "solution" ? "solved" : ""}`}>
        <BoardView label="The board that the generators write on" looks={looks} />
      </div>
      <div class="panel">
        <section class="card" aria-label="Player">
          <Transport player={player} speed={speed} onSpeed={onSpeed} />
          <p
            class={`narration ${frame?.kind}`}
            aria-live={player.mode === "paused" ? "polite" : "off"}
          >
            {frame && narration(frame)}
          </p>
          {clashes.length > 0 && (
            <Problem>The clues in {clashes.map(cellName).join(", ")} clash.</Problem>
          )}
          <Progress label="Replaying" work={player.work} />
          <Figures frame={frame} />
        </section>
        <CodeCard frame={frame} />
      </div>
      <GeneratorRow puzzle={puzzle} frame={frame} />
    </>
  );
}

function danceLook(puzzle: Board, frame: Frame | undefined, cell: number): Look {
  if (!frame || single(puzzle[cell])) return writtenLook(puzzle[cell]);
  const { kind, active, digits, holders } = frame;
  const look: Look = digits[cell]
    ? { digit: digits[cell], source: holders.includes(cell) ? "held" : "forced" }
    : writtenLook(puzzle[cell]);
  return flagged(look, active === cell && (kind === "forward" || kind === "back") && kind);
}

function narration({ kind, active = 0, digits, holders, solutions }: Frame): string {
  switch (kind) {
    case "ready":
      return "Ready. Press Play, or step through one move at a time.";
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
      return `Finished. Every possibility was tried, which gave ${counted(solutions, "solution")}.`;
  }
}

function Transport({ player, speed, onSpeed }: { player: Player } & SpeedProps): VNode {
  const isPaused = player.mode === "paused";
  const isAtStart = !player.frame?.move;
  const isOver = player.frame?.kind === "over";
  const toggle = (): void => (isPaused ? player.run("playing") : player.pause());

  useWindowEvent("keydown", (event) => {
    if (isForField(event) || hasModifier(event)) return;
    // Space presses a button that has the focus, and the arrows move a slider or a choice.
    const focus = (event.target as Element).tagName;
    if (event.key === " " && focus !== "BUTTON") toggle();
    else if (event.key === "ArrowLeft" && focus !== "INPUT") player.step(-1);
    else if (event.key === "ArrowRight" && focus !== "INPUT") player.step(1);
    else if (event.key.toLowerCase() === "n" && !isOver) player.run("seeking");
    else return;
    event.preventDefault();
  });

  const pace = `${counted(speed, "move")} a second`;
  return (
    <div class="transport">
      <div class="buttons">
        <IconButton
          icon={RotateCcw}
          label="Restart"
          disabled={isAtStart}
          onClick={player.restart}
        />
        <IconButton
          icon={StepBack}
          label="Step back"
          disabled={isAtStart}
          onClick={() => player.step(-1)}
        />
        <button class="primary" onClick={toggle}>
          {isPaused ? <Play /> : <Pause />} {isPaused ? "Play" : "Pause"}
        </button>
        <IconButton
          icon={StepForward}
          label="Step forward"
          disabled={isOver}
          onClick={() => player.step(1)}
        />
        <IconButton
          icon={FastForward}
          label="Run to the next solution"
          disabled={isOver}
          onClick={() => player.run("seeking")}
        />
      </div>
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
    </div>
  );
}

function Figures({ frame }: { frame?: Frame }): VNode {
  const figures = {
    Depth: grouped(frame?.holders.length ?? 0),
    Resumes: grouped(frame?.resumes ?? 0),
    Solutions: grouped(frame?.solutions ?? 0),
  };
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
