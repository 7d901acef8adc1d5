/** The frame around the three views: the header, opening puzzles, and messages. */

import { CircleHelp, Compass, FolderOpen, Footprints, PencilLine } from "lucide-preact";
import { Redo2, Share2, Undo2, X } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { DanceView } from "./dance/view";
import { engine } from "./engine/queue";
import { ExploreView } from "./explore/view";
import { freshSheet, VIEWS, type Action } from "./model/state";
import { SolveView } from "./solve/view";
import { IconButton, Problem } from "./ui/controls";
import { HelpDialog, ShareDialog } from "./ui/dialogs";
import { isForField, useWindowEvent } from "./ui/events";
import { readLink, useHistory } from "./ui/history";
import { OpenDialog, readPuzzle, unreadable, type Opened } from "./ui/open";

const TABS = {
  explore: { name: "Explore", Icon: Compass, View: ExploreView },
  dance: { name: "Dance", Icon: Footprints, View: DanceView },
  solve: { name: "Solve", Icon: PencilLine, View: SolveView },
};

const NOTICE_MS = 5000;

export function App(): VNode {
  const [problem, setProblem] = useState("");
  const [notice, setNotice] = useState<{ text: string }>();
  const [dialog, setDialog] = useState<"open" | "share" | "help">();
  const [state, dispatch] = useHistory(setProblem);
  const closeDialog = (): void => setDialog(undefined);

  /** Any change to the board ends the messages about the one before. */
  function change(action: Action): void {
    setProblem("");
    setNotice(undefined);
    dispatch(action);
  }

  function open({ puzzle, message }: Opened): void {
    change({ type: "edit", sheet: freshSheet(puzzle) });
    setNotice({ text: message });
    closeDialog();
  }

  /** Takes what was pasted or dropped: a file, a link of ours, or a puzzle as text. */
  function receive(event: Event, data: DataTransfer | null): void {
    if (isForField(event) || !data) return;
    event.preventDefault();
    const text = data.getData("text/plain");
    const address = /^\s*https?:\S*(#v=\S*)\s*$/.exec(text);
    if (address) {
      const link = readLink(address[1], setProblem);
      if (link) change({ type: "follow", link });
    } else {
      // Cells copied from a spreadsheet come with a picture of themselves, so text comes first.
      const source = text || (data.files[0] ?? "");
      readPuzzle(source).then(open, (error: Error) => setProblem(unreadable(error)));
    }
  }

  useWindowEvent("paste", (event) => receive(event, event.clipboardData));
  useWindowEvent("drop", (event) => receive(event, event.dataTransfer));
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (isForField(event) || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    change({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
  });

  useEffect(() => {
    engine.catch((error: Error) => setProblem(`The engine did not load: ${error.message}`));
  }, []);
  useEffect(() => {
    const timer = setTimeout(() => setNotice(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  const { View } = TABS[state.place.view];
  return (
    <>
      <header>
        <h1>
          <img src="./icon.svg" alt="" width={28} height={28} /> celldance
        </h1>
        <nav aria-label="Views">
          {VIEWS.map((view) => {
            const { name, Icon } = TABS[view];
            return (
              <button
                key={view}
                aria-current={view === state.place.view && "page"}
                onClick={() => dispatch({ type: "go", place: { view } })}
              >
                <Icon /> {name}
              </button>
            );
          })}
        </nav>
        <div class="actions">
          <IconButton
            icon={Undo2}
            label="Undo"
            disabled={state.past.length === 0}
            onClick={() => change({ type: "undo" })}
          />
          <IconButton
            icon={Redo2}
            label="Redo"
            disabled={state.future.length === 0}
            onClick={() => change({ type: "redo" })}
          />
          <IconButton icon={FolderOpen} label="Open" isLabelled onClick={() => setDialog("open")} />
          <IconButton icon={Share2} label="Share" isLabelled onClick={() => setDialog("share")} />
          <IconButton icon={CircleHelp} label="Help" onClick={() => setDialog("help")} />
        </div>
      </header>

      <main>
        {problem && (
          <div class="banner">
            <Problem>{problem}</Problem>
            <IconButton icon={X} label="Dismiss" onClick={() => setProblem("")} />
          </div>
        )}
        <View
          sheet={state.sheet}
          place={state.place}
          edit={(sheet) => change({ type: "edit", sheet })}
          go={(place) => dispatch({ type: "go", place })}
          notify={(text) => setNotice({ text })}
        />
        <div class="notice" role="status">
          {notice && <p>{notice.text}</p>}
        </div>
      </main>

      {dialog === "open" && <OpenDialog onOpen={open} onClose={closeDialog} />}
      {dialog === "share" && <ShareDialog state={state} onClose={closeDialog} />}
      {dialog === "help" && <HelpDialog onClose={closeDialog} />}
    </>
  );
}
