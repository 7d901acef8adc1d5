/** Puzzles to start from. Those with a name in the command line are the same here. */

import { ALL, BLANK, digitsIn, filled, only, type Board } from "./board";

export interface Example {
  name: string;
  about: string;
  puzzle: Board;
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
  { name: "Blank", about: "Every Sudoku grid there is", puzzle: BLANK },
];
