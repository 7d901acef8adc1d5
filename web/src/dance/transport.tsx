/** The buttons and keys that play a dance. */

import { FastForward, Pause, Play, RotateCcw, StepBack, StepForward } from "lucide-preact";
import type { VNode } from "preact";
import { IconButton } from "../ui/controls";
import { useKeys } from "../ui/keys";
import type { Player } from "./player";

export function Transport({ player }: { player: Player }): VNode {
  const isPaused = player.mode === "paused";
  const isAtStart = !player.frame?.move;
  const isOver = player.frame?.kind === "over";
  const toggle = (): void => (isPaused ? player.run("playing") : player.pause());
  const back = (): void => player.step(-1);
  const forward = (): void => player.step(1);
  const seek = (): void => player.run("seeking");

  useKeys({
    " ": toggle,
    ArrowLeft: back,
    ArrowRight: !isOver && forward,
    n: !isOver && seek,
    Escape: player.pause,
  });

  return (
    <div class="buttons transport">
      <IconButton icon={RotateCcw} label="Restart" disabled={isAtStart} onClick={player.restart} />
      <IconButton icon={StepBack} label="Step back" disabled={isAtStart} onClick={back} />
      <button class="primary" onClick={toggle}>
        {isPaused ? <Play /> : <Pause />} {isPaused ? "Play" : "Pause"}
      </button>
      <IconButton icon={StepForward} label="Step forward" disabled={isOver} onClick={forward} />
      <IconButton
        icon={FastForward}
        label="Run to the next solution"
        disabled={isOver}
        onClick={seek}
      />
    </div>
  );
}
