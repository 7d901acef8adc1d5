import type { VNode } from "preact";
import { KINDS } from "./kinds";

/** What a player must be told of the rules: each kind's meaning, once. */
export function Meanings({ rules }: { rules: readonly string[] }): VNode | null {
  const kinds = [...new Set(rules.map((rule) => KINDS[rule.split(" ")[0]]))].filter(Boolean);
  if (kinds.length === 0) return null;
  return (
    <ul class="meanings" aria-label="Rules">
      {kinds.map(({ title, meaning }) => (
        <li key={title}>
          <strong>{title}.</strong> {meaning}
        </li>
      ))}
    </ul>
  );
}
