/** The board's layers for a variant's rules, as the library draws them. */

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { useQuery } from "../engine/hooks";
import { queues } from "../engine/queue";
import type { Picture } from "../engine/results";
import type { Variant } from "../model/sheet";

/** The last picture stays for the instant until the next is drawn, so that the board does not flash. */
export function usePicture(rules: Variant["rules"]): Picture | undefined {
  const { value, state } = useQuery(queues.quick, "picture", rules.length > 0 && [rules]);
  const last = useRef(value);
  if (value || state === "failed" || rules.length === 0) last.current = value;
  return last.current;
}

/** The elements hold only the library's own numbers and names, and no text of a user's. */
export function RuleLayers({ picture }: { picture: Picture }): VNode {
  return (
    <>
      {(["under", "over"] as const).map((layer) => (
        <svg
          key={layer}
          class={`figures-${layer}`}
          viewBox="0 0 9 9"
          aria-hidden="true"
          dangerouslySetInnerHTML={{ __html: picture[layer] }}
        />
      ))}
    </>
  );
}
