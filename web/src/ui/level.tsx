import type { VNode } from "preact";
import type { Rating } from "../engine/results";

export const LEVEL_NAMES: Record<string, string> = {
  easy: "Easy",
  medium: "Medium",
  hard: "Hard",
  diabolical: "Diabolical",
  extreme: "Extreme",
};

export function LevelBadge({ rating: { level, rating } }: { rating: Rating }): VNode {
  return (
    <span class="badge" title="The level, and the rating on Sudoku Explainer’s scale">
      {LEVEL_NAMES[level]} · {rating}
    </span>
  );
}
