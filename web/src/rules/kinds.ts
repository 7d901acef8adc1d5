/** Each kind of rule as the editor offers it: its name, its meaning, and how it is drawn. */

/**
 * A `line` takes its cells in order, and an `area` in any. A `mark` goes on each cell that is touched,
 * a `pair` on two cells, and a `region` on nine. A `ray` runs from a clue outside the grid, and a
 * rule on the whole `board` takes no cells.
 */
export type Gesture = "line" | "area" | "mark" | "pair" | "region" | "ray" | "board";

export interface Kind {
  title: string;
  gesture: Gesture;
  meaning: string;
  /** What its number is called, if it has one. */
  number?: string;
  /** Whether that number can be left out. */
  isUsual?: boolean;
}

const kind =
  (gesture: Gesture) =>
  (title: string, meaning: string, number?: string, isUsual?: boolean): Kind => ({
    title,
    gesture,
    meaning,
    number,
    isUsual,
  });
const [line, area, mark, pair, region, ray, board] = (
  ["line", "area", "mark", "pair", "region", "ray", "board"] as const
).map(kind);

/** The keys are the library's names. */
export const GROUPS: Record<string, Record<string, Kind>> = {
  "Cages and regions": {
    cage: area("Killer cage", "A dashed cage has no repeats, and adds up to its total.", "total"),
    sum: area("Sum", "A solid cage adds up to its total. Digits may repeat.", "total"),
    "extra-region": area("Extra region", "A grey region has no repeats."),
    jigsaw: region("Jigsaw region", "Outlined regions of nine cells replace the boxes."),
    clone: area("Clone", "Two yellow areas hold the same digits, in the order of drawing."),
  },
  Lines: {
    thermo: line("Thermometer", "Digits rise from a grey thermometer’s bulb."),
    "slow-thermo": line("Slow thermometer", "Digits never fall from an orange thermometer’s bulb."),
    arrow: line("Arrow", "The digits on an arrow add up to the one in its circle."),
    "pill-arrow": line(
      "Pill arrow",
      "An arrow adds up to the number that its pill spells.",
      "pill’s length",
    ),
    "double-arrow": line(
      "Double arrow",
      "Two red circles add up to the same as the line between them.",
    ),
    whisper: line(
      "Whisper",
      "Neighbours on a green line differ by at least 5, or by its number.",
      "difference",
      true,
    ),
    renban: line("Renban", "A pink line holds consecutive digits, in any order."),
    nabner: line("Nabner", "No two digits on a yellow line are equal or consecutive."),
    palindrome: line("Palindrome", "A grey line reads the same backwards."),
    between: line(
      "Between line",
      "Digits on a line lie strictly between those in its two grey circles.",
    ),
    lockout: line(
      "Lockout line",
      "Two diamonds differ by at least 4, or by their number, and their line lies strictly outside them.",
      "difference",
      true,
    ),
    "region-sum": line(
      "Region sum",
      "Each stretch of a blue line within a box has the same total.",
    ),
    entropic: line(
      "Entropic line",
      "Any three in a row on an orange line are low, middle and high.",
    ),
    modular: line("Modular line", "Any three in a row on a teal line are from 147, 258 and 369."),
    zipper: line(
      "Zipper",
      "Cells as far from a violet line’s middle have one total, which a middle cell equals.",
    ),
  },
  "Between cells": {
    "white-dot": pair(
      "White dot",
      "Digits at a white dot differ by 1, or by its number.",
      "difference",
      true,
    ),
    "black-dot": pair(
      "Black dot",
      "One digit at a black dot is twice the other, or its number times.",
      "ratio",
      true,
    ),
    x: pair("X", "Digits at an X add up to 10."),
    v: pair("V", "Digits at a V add up to 5."),
    quadruple: area("Quadruple", "The four cells around a circle hold its digits.", "digits"),
  },
  "In cells": {
    odd: mark("Odd", "A grey circle is odd."),
    even: mark("Even", "A grey square is even."),
    minimum: mark("Minimum", "A cell with inward arrows is below the cells beside it."),
    maximum: mark("Maximum", "A cell with outward arrows is above the cells beside it."),
    "row-indexer": mark(
      "Row indexer",
      "A blue cell says in which row its column has its row’s number.",
    ),
    "column-indexer": mark(
      "Column indexer",
      "A red cell says in which column its row has its column’s number.",
    ),
    "box-indexer": mark(
      "Box indexer",
      "A green cell says at which place its box has its place’s number.",
    ),
  },
  "Outside the grid": {
    "little-killer": ray(
      "Little killer",
      "A diagonal adds up to the number that points along it.",
      "total",
    ),
    sandwich: ray(
      "Sandwich",
      "A bare number outside totals the digits between the 1 and the 9.",
      "total",
    ),
    "x-sum": ray(
      "X-sum",
      "A circled number totals the first X digits, X being the first.",
      "total",
    ),
    skyscraper: ray(
      "Skyscraper",
      "A number in a square counts the digits that exceed all before them.",
      "count",
    ),
  },
  "On the whole board": {
    "anti-knight": board("Anti-knight", "No digit repeats a knight’s move away."),
    "anti-king": board("Anti-king", "No digit repeats a king’s move away."),
    "non-consecutive": board("Non-consecutive", "Cells that share a side do not differ by 1."),
    diagonals: board("Both diagonals", "No digit repeats on either long diagonal."),
    "rising-diagonal": board("Rising diagonal", "No digit repeats from r9c1 to r1c9."),
    "falling-diagonal": board("Falling diagonal", "No digit repeats from r1c1 to r9c9."),
    "disjoint-groups": board("Disjoint groups", "No digit repeats at the same place in the boxes."),
    windoku: board("Windoku", "No digit repeats in any of the four grey windows."),
    "all-white-dots": board("All white dots", "Cells with no dot between them do not differ by 1."),
    "all-black-dots": board(
      "All black dots",
      "Cells with no dot between them are in no black dot’s ratio.",
    ),
    "all-xv": board("All X and V", "Cells with no X or V between them total neither 10 nor 5."),
    "no-boxes": board("No boxes", "Digits may repeat in a box."),
  },
};

export const KINDS: Record<string, Kind> = Object.assign({}, ...Object.values(GROUPS));
