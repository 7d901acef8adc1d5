/** The frame around the three views, and what works in all of them. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { engine } from "./engine/queue";
import { Downloads } from "./explore/download";
import { DrawingsDialog, HelpDialog, ShareDialog } from "./shell/dialogs";
import { Header, type DialogName } from "./shell/header";
import { NoticeLine } from "./shell/notice";
import { OpenDialog } from "./shell/open";
import { readSource, sourceOf, type Opened } from "./shell/sources";
import { useStore } from "./shell/store";
import { TABS } from "./shell/tabs";
import { isForField, useWindowEvent } from "./ui/events";
import { useKeys } from "./ui/keys";

export function App(): VNode {
  const store = useStore();
  const { sheet, place } = store.history;
  const [dialog, setDialog] = useState<DialogName>();
  const closeDialog = (): void => setDialog(undefined);

  /** A puzzle that is opened only if the user agrees. */
  const [doubtful, setDoubtful] = useState<Opened>();

  function open(opened: Opened): void {
    setDoubtful(opened.hasDrawings ? opened : undefined);
    if (!opened.hasDrawings) store.open(opened.sheet, opened.message, opened.place);
    closeDialog();
  }

  function receive(data: DataTransfer | null): void {
    if (!data) return;
    closeDialog();
    readSource(sourceOf(data)).then(open, (error: Error) => store.complain(error.message));
  }

  useWindowEvent("paste", (event) => isForField(event) || receive(event.clipboardData));
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    // That dialog takes what is dropped, and shows any problem itself.
    if (dialog !== "open") receive(event.dataTransfer);
  });
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (isForField(event) || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  });
  useKeys({ Escape: store.dismiss, "?": () => setDialog("help") });

  useEffect(() => {
    engine.catch((error: Error) => store.complain(`The engine did not load: ${error.message}`));
  }, [store]);

  const { View, purpose } = TABS[place.view];
  return (
    <>
      <Header store={store} onDialog={setDialog} />
      <main class={place.view}>
        <NoticeLine store={store} purpose={purpose} />
        <Downloads commands={store}>
          <View sheet={sheet} place={place} commands={store} isCovered={!!dialog} />
        </Downloads>
      </main>
      {dialog === "open" && <OpenDialog onOpen={open} onClose={closeDialog} />}
      {dialog === "share" && <ShareDialog state={store.history} onClose={closeDialog} />}
      {doubtful && (
        <DrawingsDialog
          onOpen={() => open({ ...doubtful, hasDrawings: false })}
          onClose={() => setDoubtful(undefined)}
        />
      )}
      {dialog === "help" && <HelpDialog onClose={closeDialog} />}
    </>
  );
}
