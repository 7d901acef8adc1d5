/** The page's name, its views, and the actions that every view has. */

import { CircleHelp, FolderOpen, Redo2, Share2, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { VIEWS } from "../model/state";
import { IconButton } from "../ui/controls";
import type { Store } from "./store";
import { TABS } from "./tabs";

export type DialogName = "open" | "share" | "help";

export function Header(props: { store: Store; onDialog: (name: DialogName) => void }): VNode {
  const { store, onDialog } = props;
  const { place, past, future } = store.history;
  return (
    <header>
      <h1>
        <img src="./icon.svg" alt="" width={28} height={28} /> celldance <small>Sudoku</small>
      </h1>
      <nav aria-label="Views">
        {VIEWS.map((view) => {
          const { name, Icon } = TABS[view];
          return (
            <button
              key={view}
              aria-current={view === place.view && "page"}
              onClick={() => store.go({ view })}
            >
              <Icon /> {name}
            </button>
          );
        })}
      </nav>
      <div class="actions">
        <IconButton icon={Undo2} label="Undo" disabled={past.length === 0} onClick={store.undo} />
        <IconButton icon={Redo2} label="Redo" disabled={future.length === 0} onClick={store.redo} />
        <IconButton icon={FolderOpen} label="Open" isLabelled onClick={() => onDialog("open")} />
        <IconButton icon={Share2} label="Share" isLabelled onClick={() => onDialog("share")} />
        <IconButton icon={CircleHelp} label="Help" onClick={() => onDialog("help")} />
      </div>
    </header>
  );
}
