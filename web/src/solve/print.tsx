/** Printing. The sheet is in the page all along, so the browser's own Print gives it too. */

import { Printer } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Rating } from "../engine/results";
import { single } from "../model/board";
import { clueSummary } from "../model/numbers";
import type { Variant } from "../model/sheet";
import { Meanings } from "../rules/meanings";
import { BoardView, writtenLook, type Look } from "../ui/board";
import { Card } from "../ui/controls";
import { LevelBadge } from "../ui/level";

interface Props {
  variant: Variant;
  rating?: Rating;
  /** The solution, if there is just one. */
  answer?: string;
}

export function PrintCard({ variant, rating, answer }: Props): VNode {
  const { puzzle, rules } = variant;
  const [wantsAnswer, setWantsAnswer] = useState(false);
  const solved = (set: number, cell: number): Look => ({
    digit: Number(answer?.[cell]),
    source: single(set) ? "clue" : "solution",
  });
  return (
    <>
      <Card title="On paper">
        <div class="buttons">
          <button onClick={() => print()}>
            <Printer /> Print
          </button>
          <label class="checkbox">
            <input
              type="checkbox"
              disabled={!answer}
              checked={wantsAnswer && !!answer}
              onChange={(event) => setWantsAnswer(event.currentTarget.checked)}
            />
            with its answer
          </label>
        </div>
      </Card>
      <div class="paper">
        <p class="facts">
          <span>{clueSummary(variant)}</span>
          {rating && <LevelBadge rating={rating} />}
        </p>
        <BoardView label="Printed puzzle" looks={puzzle.map(writtenLook)} rules={rules} />
        <Meanings rules={rules} />
        {wantsAnswer && answer && (
          <div class="answer">
            <h2>Answer</h2>
            <BoardView label="Printed answer" looks={puzzle.map(solved)} rules={rules} />
          </div>
        )}
      </div>
    </>
  );
}
