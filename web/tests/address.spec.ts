/** The stored format. The links here are as they were released: never edit one. */

import { expect, test } from "@playwright/test";
import { fromAddress, toAddress } from "../src/model/address";
import { ALL, BLANK, NOTHING, only } from "../src/model/board";
import { parseWhole, randomUpTo } from "../src/model/numbers";
import { freshSheet } from "../src/model/sheet";
import { START, type State } from "../src/model/state";

const PUZZLE = `5${"0".repeat(79)}9`;
const CORNERS = BLANK.with(0, only(5)).with(80, only(9));

const LINKS: [string, State][] = [
  [`#v=1&puzzle=${PUZZLE}`, { sheet: freshSheet(CORNERS), place: START }],
  [
    `#v=1&marks=al0g00${"fv".repeat(78)}`,
    { sheet: freshSheet(BLANK.with(0, 0b101010101).with(1, only(5)).with(2, 0)), place: START },
  ],
  [
    `#v=1&puzzle=${PUZZLE}&entries=07${"0".repeat(79)}&notes=000003fv${"00".repeat(77)}` +
      "&view=solve&overlay=solutions&solution=1000000000000000000001&dance=pruned&move=12",
    {
      sheet: {
        puzzle: CORNERS,
        rules: [],
        entries: NOTHING.with(1, 7),
        notes: NOTHING.with(2, only(1) | only(2)).with(3, ALL),
      },
      place: {
        view: "solve",
        overlay: "solutions",
        solution: 10n ** 21n + 1n,
        dance: "pruned",
        move: 12,
      },
    },
  ],
  [
    `#v=2&puzzle=${PUZZLE}&rules=anti-king%3Bcage+15+r1c2+r1c3`,
    { sheet: freshSheet(CORNERS, ["anti-king", "cage 15 r1c2 r1c3"]), place: START },
  ],
];

test("each version reads and writes as released", () => {
  for (const [link, state] of LINKS) {
    expect(fromAddress(link)).toEqual(state);
    expect(toAddress(state)).toBe(link);
  }
});

test("dots are blanks, the order is free, and unknown fields are passed over", () => {
  const link = `#from=mail&puzzle=${PUZZLE.replaceAll("0", ".")}&v=1`;
  expect(fromAddress(link)).toEqual(LINKS[0][1]);
});

test("a damaged link is refused with its cause", () => {
  const causes = {
    "#": "no version",
    "#v=1": "no puzzle",
    [`#v=3&puzzle=${PUZZLE}`]: "version 3",
    [`#v=1&puzzle=${PUZZLE.slice(1)}`]: "80 characters, not 81",
    [`#v=1&puzzle=${PUZZLE.replace("5", "x")}`]: '"puzzle" is damaged',
    [`#v=1&puzzle=${PUZZLE}&puzzle=${PUZZLE}`]: "twice",
    [`#v=1&puzzle=${PUZZLE}&marks=${"fv".repeat(81)}`]: "both",
    [`#v=1&marks=${"g0".repeat(81)}`]: '"marks" is damaged',
    [`#v=1&puzzle=${PUZZLE}&entries=${PUZZLE}`]: "on top of a clue",
    [`#v=1&puzzle=${PUZZLE}&view=sol`]: "not one of explore, dance, solve",
    [`#v=1&puzzle=${PUZZLE}&solution=0`]: '"solution" is damaged',
    [`#v=1&puzzle=${PUZZLE}&move=-1`]: '"move" is damaged',
  };
  for (const [link, cause] of Object.entries(causes)) {
    expect(() => fromAddress(link), link).toThrow(cause);
  }
});

test("a solution's number can be typed in the usual ways", () => {
  for (const text of ["1000000", " 1,000,000 ", "1 000 000", "10^6", "1e6", "0.1E7"]) {
    expect(parseWhole(text), text).toBe(1_000_000n);
  }
  for (const text of ["", "1,5", "1.000", "-3", "1.55e1", "9^999", "0x10"]) {
    expect(parseWhole(text), text).toBeUndefined();
  }
});

test("a random number reaches both ends and no further", () => {
  const drawn = new Set(Array.from({ length: 500 }, () => randomUpTo(5n)));
  expect([...drawn].sort()).toEqual([1n, 2n, 3n, 4n, 5n]);
});
