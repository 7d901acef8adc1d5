/** Paging through the solutions, and downloading them. */

import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-preact";
import { Dices, Download } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { useQuery, useTask, type Query } from "../engine/hooks";
import { queues } from "../engine/queue";
import { CELLS, type Board } from "../model/board";
import { counted, grouped, parseWhole, randomUpTo } from "../model/numbers";
import { Card, IconButton, Legend, Problem, Progress, Select } from "../ui/controls";

/** Finding a solution by its number costs several counts, so its neighbours come with it. */
const NEIGHBOURS = 100n;

const LENGTHS = { "100": "100", "10000": "10,000", "1000000": "1,000,000" };

export interface Page {
  grid?: string;
  before?: string;
  hasNext: boolean;
  query: Query<string[]>;
}

/** The solution with this number, counting from 1. With `false`, none is looked for. */
export function useSolutions(puzzle: Board, number: bigint | false): Page {
  const skip = useRef(0n);
  const index = number ? number - 1n : 0n;
  const lowest = skip.current === 0n ? 0n : skip.current + 1n;
  if (index < lowest || index >= skip.current + 2n * NEIGHBOURS) {
    skip.current = index > NEIGHBOURS ? index - NEIGHBOURS : 0n;
  }
  const length = Number(2n * NEIGHBOURS + 1n);
  const query = useQuery(queues.heat, "solutions", !!number && [puzzle, skip.current, length]);

  const grids = query.value ?? [];
  const at = Number(index - skip.current);
  return { grid: grids[at], before: grids[at - 1], hasNext: at + 1 < grids.length, query };
}

interface Props {
  puzzle: Board;
  page: Page;
  number: bigint;
  total?: bigint;
  onGo: (number: bigint) => void;
}

export function SolutionsCard({ puzzle, page, number, total, onGo }: Props): VNode {
  const { grid, before } = page;
  const changes = grid && before && CELLS.filter((cell) => grid[cell] !== before[cell]).length;
  const isPastEnd = total !== undefined && number > total;
  return (
    <Card title="Solutions, in order">
      <p class="position" aria-live="polite">
        Number <strong>{grouped(number)}</strong>
      </p>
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
      {!!changes && <Legend items={[["changed", `${changes} cells differ from the one before`]]} />}
      {isPastEnd && <Problem>{tooFar(total)}</Problem>}
      <Progress label="Finding it" work={page.query} />
      <Jump key={puzzle.join()} total={total} onGo={onGo} />
      <Downloader puzzle={puzzle} number={number} disabled={!grid} />
    </Card>
  );
}

function tooFar(total: bigint): string {
  return `This puzzle has only ${counted(total, "solution")}.`;
}

function Jump({ total, onGo }: Pick<Props, "total" | "onGo">): VNode {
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
          />
        </label>
        <button>Jump</button>
      </form>
      {problem && <Problem>{problem}</Problem>}
    </>
  );
}

function Downloader(props: { puzzle: Board; number: bigint; disabled: boolean }): VNode {
  const { puzzle, number } = props;
  const [length, setLength] = useState<keyof typeof LENGTHS>("10000");
  const task = useTask<unknown>(puzzle);

  const download = (): void =>
    task.start(async (options) => {
      const list = await queues.tasks.call("list", [puzzle, number - 1n, Number(length)], options);
      save(list, "solutions.txt");
    });

  return (
    <>
      <div class="inline">
        <Select
          label="List from this one, at most"
          options={LENGTHS}
          value={length}
          onChange={setLength}
        />
        <button disabled={props.disabled} onClick={download}>
          <Download /> Download
        </button>
      </div>
      <Progress label="Listing" work={task} />
    </>
  );
}

function save(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  // Some browsers read the content only after asking where to put it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
