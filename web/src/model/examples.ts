/** Puzzles to start from. Those with a name in the command line are the same here. */

import { ALL, BLANK, digitsIn, filled, only, type Board } from "./board";

export interface Example {
  name: string;
  about: string;
  puzzle: Board;
  rules?: readonly string[];
}

function givens(line: string): Board {
  return filled(BLANK, digitsIn(line));
}

const EVEN = only(2) | only(4) | only(6) | only(8);

/** Each `e` holds an even digit, and each `o` an odd one. */
function oddEven(line: string): Board {
  const parities: Record<string, number> = { e: EVEN, o: ALL & ~EVEN };
  return givens(line).map((set, cell) => parities[line[cell]] ?? set);
}

export const DRAFT = givens(
  ".9.14.7...7....2.1.6.7.25.3......6.....2.9.....2......6.59.1.7.3.9....6...7.23.1.",
);

export const EXAMPLES: readonly Example[] = [
  { name: "Draft", about: "67 solutions. Which clue would leave one?", puzzle: DRAFT },
  {
    name: "Demo",
    about: "An easy puzzle with a short dance",
    puzzle: givens(
      ".1.2...6593..6.48..5.834........3.27..3...5..48.9........492.5..48.5..7159...8.4.",
    ),
  },
  {
    name: "Newspaper",
    about: "From Ruby Quiz 43, less two clues",
    puzzle: givens(
      ".6.1.4.5...83.56..........18..4.7..6..6...3..7..9.1..45..........72.69...4.5.8.7.",
    ),
  },
  {
    name: "Hard",
    about: "By Arto Inkala, 2012",
    puzzle: givens(
      "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    ),
  },
  {
    name: "Odd and even",
    about: "Pencil marks in place of clues",
    puzzle: oddEven(
      "e1e2o.o6o9o.o6o4e.e5e8o4o.o.e.o.o.e7o.o.e.o.e4e.o.o.o.o.o4o2e5e.e8o5e.o1o9e.o8e4o",
    ),
  },
  {
    name: "Killer",
    about: "Cages with their totals",
    puzzle: givens(
      ".............7.........................................................1....4....",
    ),
    rules: [
      "cage 26 r6c9 r7c9 r7c8 r8c8 r6c8",
      "cage 16 r4c1 r4c2 r5c2",
      "cage 30 r9c4 r9c3 r8c4 r8c3 r9c2",
      "cage 12 r1c8 r1c7 r1c6 r2c8",
      "cage 13 r5c7 r5c6 r6c7",
      "cage 25 r2c5 r2c4 r1c4 r1c5",
      "cage 19 r2c2 r2c3 r1c3",
      "cage 25 r1c2 r1c1 r2c1 r3c1 r3c2",
      "cage 16 r2c9 r3c9 r4c9",
      "cage 12 r6c3 r6c2 r5c3 r7c2",
      "cage 15 r3c5 r3c4 r3c3 r3c6",
      "cage 27 r4c6 r4c7 r3c7 r2c7",
      "cage 28 r6c5 r6c4 r7c5 r7c6 r8c5",
      "cage 19 r7c1 r6c1 r5c1 r8c1 r8c2",
      "cage 1 r2c6",
      "cage 14 r7c4 r7c3",
      "cage 9 r6c6",
      "cage 14 r5c9 r5c8 r4c8",
      "cage 6 r9c5 r9c6",
      "cage 15 r5c4 r4c4 r4c5 r5c5",
      "cage 9 r8c7 r8c6",
      "cage 10 r9c8 r9c7",
      "cage 6 r9c1",
      "cage 3 r1c9",
      "cage 9 r3c8",
      "cage 8 r7c7",
      "cage 8 r4c3",
      "cage 10 r8c9 r9c9",
    ],
  },
  {
    name: "Thermo",
    about: "Digits rise from each bulb",
    puzzle: givens(
      "...7.........1.......4..5.1.........82...1.........83............2....6..4..8....",
    ),
    rules: [
      "thermo r7c4 r7c5 r8c5 r8c6",
      "thermo r7c4 r7c3 r8c2",
      "thermo r6c4 r5c3 r6c3",
      "thermo r6c8 r5c9 r4c9",
      "thermo r1c1 r2c2 r3c3 r3c2",
      "thermo r4c2 r4c1 r5c1",
      "thermo r3c4 r4c3 r4c4 r5c4",
      "thermo r8c1 r7c2 r6c1",
      "thermo r2c6 r1c7 r2c7 r2c8 r2c9",
    ],
  },
  {
    name: "Miracle",
    about: "Two clues, by Mitchell Lee",
    puzzle: givens(
      "......................................1............2.............................",
    ),
    rules: ["anti-knight", "anti-king", "non-consecutive"],
  },
  { name: "Blank", about: "Every Sudoku grid there is", puzzle: BLANK },
];
