/** Opening a puzzle: from text, a link, a file or an example. */

import { FileUp } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { isPencilled, single, type Board } from "../model/board";
import { EXAMPLES } from "../model/examples";
import { freshSheet } from "../model/sheet";
import { Dialog, Problem } from "../ui/controls";
import { useWindowEvent } from "../ui/events";
import { readSource, sourceOf, type Opened, type Source } from "./sources";

interface Props {
  onOpen: (opened: Opened) => void;
  onClose: () => void;
}

export function OpenDialog({ onOpen, onClose }: Props): VNode {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");
  const picker = useRef<HTMLInputElement>(null);

  function open(source: Source): void {
    readSource(source).then(onOpen, (error: Error) => setProblem(error.message));
  }

  useWindowEvent("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer) open(sourceOf(event.dataTransfer));
  });

  return (
    <Dialog title="Open a puzzle" onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          open(text);
        }}
      >
        <label class="field">
          Type or paste a line of 81 cells, a grid, pencil marks, JSON, CSV, or a link to this page,
          f-puzzles, SudokuPad or ISS
          <textarea
            rows={5}
            autofocus
            required
            spellcheck={false}
            placeholder="53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        {problem && <Problem>{problem}</Problem>}
        <div class="buttons">
          <button class="primary">Open</button>
          <button type="button" onClick={() => picker.current?.click()}>
            <FileUp /> Choose a file
          </button>
          <input
            ref={picker}
            type="file"
            hidden
            onChange={({ currentTarget: input }) => {
              if (input.files?.length) open(input.files[0]);
              // Choosing the same file again, once it is mended, must count as a change.
              input.value = "";
            }}
          />
        </div>
      </form>
      <h3>Or start from an example</h3>
      <div class="examples">
        {EXAMPLES.map(({ name, about, puzzle, rules }) => (
          <button
            key={name}
            onClick={() =>
              onOpen({ sheet: freshSheet(puzzle, rules), message: `Opened “${name}”.` })
            }
          >
            <Thumbnail puzzle={puzzle} />
            <span>
              <strong>{name}</strong> {about}
            </span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}

function Thumbnail({ puzzle }: { puzzle: Board }): VNode {
  const squares = (isWanted: (set: number) => unknown): string =>
    puzzle
      .map((set, cell) => (isWanted(set) ? `M${cell % 9} ${Math.floor(cell / 9)}h.8v.8h-.8z` : ""))
      .join("");
  return (
    <svg class="thumbnail" viewBox="0 0 8.8 8.8" aria-hidden="true">
      <path d={squares(() => true)} opacity={0.15} />
      <path d={squares(isPencilled)} opacity={0.3} />
      <path d={squares(single)} />
    </svg>
  );
}
