/** Numbers to and from what people read and type. */

import { clueCount, isPencilled } from "./board";
import type { Variant } from "./sheet";

const GROUPED = new Intl.NumberFormat("en");
const ROUGH = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 });
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

export function grouped(value: number | bigint): string {
  return GROUPED.format(value);
}

/** `1 clue`, `2 clues`. */
export function counted(value: number | bigint, noun: string, plural = `${noun}s`): string {
  return `${grouped(value)} ${Number(value) === 1 ? noun : plural}`;
}

/** `5.49 kB`, `82 MB`. */
export function fileSize(bytes: number): string {
  const units = ["bytes", "kB", "MB", "GB"];
  const power = units.findLastIndex((_, power) => power === 0 || bytes >= 1000 ** power);
  return `${ROUGH.format(bytes / 1000 ** power)} ${units[power]}`;
}

/** `28 clues`, `3 clues and pencil marks`, or `2 clues, 9 rules`. */
export function clueSummary({ puzzle, rules }: Variant): string {
  const marks = puzzle.some(isPencilled) ? " and pencil marks" : "";
  const more = rules.length > 0 ? `, ${counted(rules.length, "rule")}` : "";
  return counted(clueCount(puzzle), "clue") + marks + more;
}

/** Three significant digits: `12,300` or `6.67 × 10²¹`. */
export function rough(value: number): string {
  if (value < 1e9) return ROUGH.format(value);
  const [mantissa, exponent] = value.toExponential(2).split("e+");
  return `${mantissa}\u00a0×\u00a010${Array.from(exponent, (digit) => SUPERSCRIPTS[Number(digit)]).join("")}`;
}

export function percent(share: number): string {
  return share > 0 && share < 0.0001 ? "<0.01%" : PERCENT.format(share);
}

/** A whole number typed as `1000000`, `1,000,000`, `10^6`, `1e6` or `2.5e6`. */
export function parseWhole(typed: string): bigint | undefined {
  const text = typed.trim().toLowerCase();
  if (/^(\d+|\d{1,3}([,_\s]\d{3})+)$/.test(text)) return BigInt(text.replace(/\D/g, ""));

  const power = /^(\d{1,4}) ?\^ ?(\d{1,2})$/.exec(text);
  if (power) return BigInt(power[1]) ** BigInt(power[2]);

  const scientific = /^(\d+)(?:\.(\d+))?e\+?(\d{1,2})$/.exec(text);
  if (!scientific) return undefined;
  const [, whole, fraction = "", exponent] = scientific;
  const zeros = Number(exponent) - fraction.length;
  return zeros < 0 ? undefined : BigInt(whole + fraction + "0".repeat(zeros));
}

export function randomSeed(): bigint {
  return crypto.getRandomValues(new BigUint64Array(1))[0];
}

/** A number from 1 to `most`, each as likely as any other. */
export function randomUpTo(most: bigint): bigint {
  const bits = most.toString(2).length;
  for (;;) {
    const drawn = BigInt.asUintN(bits, (randomSeed() << 64n) | randomSeed());
    if (drawn >= 1n && drawn <= most) return drawn;
  }
}
