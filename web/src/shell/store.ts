/** The page's state. Every change passes through here, and so reaches the address and the notice. */

import { useMemo, useState } from "preact/hooks";
import { fromAddress, LinkError, toAddress } from "../model/address";
import { DRAFT } from "../model/examples";
import { freshSheet, variantOf, workLost, type Sheet } from "../model/sheet";
import { isSame, reduce, START } from "../model/state";
import type { Action, History, Place, State } from "../model/state";
import { useWindowEvent } from "../ui/events";
import type { Commands } from "../ui/view";
import * as addressBar from "./address-bar";

/** What the page has to say about the last action. It stands until the next change. */
export interface Notice {
  text: string;
  kind: "news" | "undoable" | "problem";
}

const HOME: State = { sheet: freshSheet(DRAFT), place: START };

export class Store implements Commands {
  history: History = { ...HOME, past: [], future: [] };
  notice?: Notice;

  constructor(private readonly onChange: () => void) {
    // Until something changes, a damaged link stays in the address bar to be mended.
    this.history = { ...this.history, ...this.read(addressBar.firstAddress()) };
  }

  edit = (sheet: Sheet, message?: string): void => {
    this.change({ type: "edit", sheet }, message);
    addressBar.write(this.address);
  };

  open = (sheet: Sheet, message: string, place?: Place): void => {
    const left = this.address;
    this.change(
      place ? { type: "follow", link: { sheet, place } } : { type: "edit", sheet },
      message,
    );
    if (this.address !== left) addressBar.push(left, this.address);
  };

  go = (place: Partial<Place>): void => {
    const left = this.history;
    this.history = reduce(left, { type: "go", place });
    if (this.history.place.view !== left.place.view) {
      this.notice = undefined;
      addressBar.push(toAddress(left), this.address);
    } else if (this.history.place.move !== left.place.move) addressBar.writeSoon(this.address);
    else addressBar.write(this.address);
    this.onChange();
  };

  undo = (): void => this.travel("undo");
  redo = (): void => this.travel("redo");

  notify = (text: string): void => this.say({ text, kind: "news" });
  complain = (text: string): void => this.say({ text, kind: "problem" });
  dismiss = (): void => this.say(undefined);

  /** Shows what the address bar has come to hold. */
  arrive = (): void => {
    const { address, isReturn } = addressBar.arrive();
    const link = this.read(address);
    if (!link) return this.onChange();

    // Going back to another view of the same puzzle keeps the work that was done since.
    const { sheet, place } = this.history;
    const { view } = link.place;
    if (isReturn && view !== place.view && isSame(variantOf(link.sheet), variantOf(sheet))) {
      this.change({ type: "go", place: { view } });
      addressBar.write(this.address);
    } else {
      const message = isSame(link.sheet, sheet) ? undefined : "Opened the board of this address.";
      this.change({ type: "follow", link }, message);
    }
  };

  private get address(): string {
    return toAddress(this.history);
  }

  private read(address: string): State | undefined {
    try {
      return address ? fromAddress(address) : HOME;
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      this.notice = { text: error.message, kind: "problem" };
    }
  }

  private travel(type: "undo" | "redo"): void {
    this.history = reduce(this.history, { type });
    addressBar.write(this.address);
    this.dismiss();
  }

  /** Only typing and erasing in a cell may clear the player's work without a word. */
  private change(action: Action, message?: string): void {
    const old = this.history.sheet;
    this.history = reduce(this.history, action);
    const { sheet } = this.history;
    const isTyping = message === undefined && isSame(sheet.puzzle, old.puzzle);
    const lost = isTyping ? "" : workLost(old, sheet);
    const text = [message, lost && `That cleared ${lost}.`].filter(Boolean).join(" ");
    this.say(text ? { text, kind: sheet === old ? "news" : "undoable" } : undefined);
  }

  private say(notice: Notice | undefined): void {
    this.notice = notice;
    this.onChange();
  }
}

/** The store, whose changes draw the calling component again. */
export function useStore(): Store {
  const [, setVersion] = useState(0);
  const store = useMemo(() => new Store(() => setVersion((version) => version + 1)), []);
  useWindowEvent("popstate", store.arrive);
  return store;
}
