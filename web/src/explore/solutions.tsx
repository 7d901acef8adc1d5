/** Paging through the solutions. */

import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-preact";
import { Dices } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { useQuery, type Query } from "../engine/hooks";
import { queues } from "../engine/queue";
import { CELLS } from "../model/board";
import type { Variant } from "../model/sheet";
import { counted, grouped, parseWhole, randomUpTo } from "../model/numbers";
import { IconButton, Legend, Problem, Progress } from "../ui/controls";
import type { Commands } from "../ui/view";
import { DownloadForm } from "./download";

/** Finding a solution by its number costs several counts, so its neighbours come with it. */
const NEIGHBOURS = 100n;

export interface Page {
  grid?: string;
  before?: string;
  hasNext: boolean;
  query: Query<string[]>;
}

/** The solution with this number, counting from 1. With `false`, none is looked for. */
export function useSolutions(variant: Variant, number: bigint | false): Page {
  const skip = useRef(0n);
  const index = number ? number - 1n : 0n;
  const lowest = skip.current === 0n ? 0n : skip.current + 1n;
  if (index < lowest || index >= skip.current + 2n * NEIGHBOURS) {
    skip.current = index > NEIGHBOURS ? index - NEIGHBOURS : 0n;
  }
  const length = Number(2n * NEIGHBOURS + 1n);
  const query = useQuery(queues.heat, "solutions", !!number && [variant, skip.current, length]);

  const grids = query.value ?? [];
  const at = Number(index - skip.current);
  return { grid: grids[at], before: grids[at - 1], hasNext: at + 1 < grids.length, query };
}

interface Props {
  variant: Variant;
  page: Page;
  number: bigint;
  total?: bigint;
  commands: Commands;
}

export function SolutionPager({ variant, page, number, total, commands }: Props): VNode {
  const onGo = (solution: bigint): void => commands.go({ solution });
  const { grid, before } = page;
  const changes = grid && before && CELLS.filter((cell) => grid[cell] !== before[cell]).length;
  const isPastEnd = total !== undefined && number > total;
  return (
    <>
      <div class="buttons">
        <IconButton
          icon={ChevronFirst}
          label="First solution"
          disabled={number === 1n}
          onClick={() => onGo(1n)}
        />
        <IconButton
          icon={ChevronLeft}
          label="Previous solution"
          disabled={number === 1n}
          onClick={() => onGo(number - 1n)}
        />
        <IconButton
          icon={ChevronRight}
          label="Next solution"
          disabled={!page.hasNext}
          onClick={() => onGo(number + 1n)}
        />
        <IconButton
          icon={ChevronLast}
          label="Last solution"
          disabled={!total || number === total}
          onClick={() => onGo(total ?? 1n)}
        />
        <button disabled={!total} onClick={() => onGo(randomUpTo(total ?? 1n))}>
          <Dices /> Random
        </button>
      </div>
      <div class="position">
        <p aria-live="polite">
          Number <strong>{grouped(number)}</strong>
        </p>
        {!!changes && <Legend items={[["changed", `${changes} cells changed`]]} />}
      </div>
      <Jump key={JSON.stringify(variant)} total={total} onGo={onGo} />
      <DownloadForm variant={variant} number={number} total={total} commands={commands} />
      {isPastEnd && <Problem>{tooFar(total)}</Problem>}
      <Progress label="Finding it" work={page.query} />
    </>
  );
}

function tooFar(total: bigint): string {
  return `This puzzle has only ${counted(total, "solution")}.`;
}

interface JumpProps {
  total?: bigint;
  onGo: (number: bigint) => void;
}

function Jump({ total, onGo }: JumpProps): VNode {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");

  function submit(event: Event): void {
    event.preventDefault();
    const number = parseWhole(text);
    if (!number) return setProblem("Type a whole number from 1 up, such as 500, 10^21 or 2.5e9.");
    if (total !== undefined && number > total) return setProblem(tooFar(total));
    if (number >= 10n ** 22n) return setProblem("No puzzle has that many solutions.");
    setProblem("");
    onGo(number);
  }

  return (
    <>
      <form class="inline" onSubmit={submit}>
        <label class="field">
          Jump to number
          <input
            type="text"
            autocomplete="off"
            placeholder="such as 42 or 10^21"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
          />
        </label>
        <button>Jump</button>
      </form>
      {problem && <Problem>{problem}</Problem>}
    </>
  );
}
