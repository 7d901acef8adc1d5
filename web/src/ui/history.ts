/** The page's state, kept in step with its address. */

import { useEffect, useReducer, useState } from "preact/hooks";
import { fromAddress, LinkError, toAddress } from "../model/address";
import { DRAFT } from "../model/examples";
import { freshSheet, reduce, START, type Action, type History, type State } from "../model/state";
import { useWindowEvent } from "./events";

/** Safari allows the address only a hundred changes in ten seconds. */
const WRITE_DELAY_MS = 110;

/** The state that a link holds. If it is damaged, `complain` is told why. */
export function readLink(address: string, complain: (problem: string) => void): State | undefined {
  try {
    return fromAddress(address);
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    complain(`This link cannot be opened: ${error.message}.`);
  }
}

/** `complain` is told what is wrong with each new address, or "" if nothing is. */
export function useHistory(complain: (problem: string) => void): [History, (act: Action) => void] {
  const linked = ({ hash }: { hash: string }): State | undefined =>
    hash ? readLink(hash, complain) : undefined;
  const [first] = useState<History>(() => ({
    ...(linked(location) ?? { sheet: freshSheet(DRAFT), place: START }),
    past: [],
    future: [],
  }));
  const [state, dispatch] = useReducer(reduce, first);

  useWindowEvent("hashchange", (event) => {
    const link = linked(new URL(event.newURL));
    if (!link) return;
    complain("");
    dispatch({ type: "follow", link });
  });

  useEffect(() => {
    // Until something changes, a damaged link stays in the address bar to be mended.
    if (state === first) return;
    const timer = setTimeout(
      () => history.replaceState(null, "", toAddress(state)),
      WRITE_DELAY_MS,
    );
    return () => clearTimeout(timer);
  }, [state, first]);

  return [state, dispatch];
}
