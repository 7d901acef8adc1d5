/** The line in which the page answers an action, and otherwise says what the view is for. */

import { CircleAlert, X } from "lucide-preact";
import type { VNode } from "preact";
import { IconButton } from "../ui/controls";
import type { Store } from "./store";

export function NoticeLine({ store, purpose }: { store: Store; purpose: string }): VNode {
  const { kind, text } = store.notice ?? {};
  return (
    <div class="notice-line">
      <div class={`notice ${kind ?? ""}`}>
        {!kind && <p>{purpose}</p>}
        {kind === "problem" && (
          <>
            <CircleAlert />
            <p role="alert">{text}</p>
          </>
        )}
        <p role="status">{kind !== "problem" && text}</p>
        {kind === "undoable" && (
          <button aria-label="Undo that" onClick={store.undo}>
            Undo
          </button>
        )}
        {kind && <IconButton icon={X} label="Dismiss" onClick={store.dismiss} />}
      </div>
    </div>
  );
}
