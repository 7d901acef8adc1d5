//! The names of the rules, and what each takes.

use std::fmt;
use std::str::FromStr;

use super::error::{RuleError, quoted};

/// Whether a number follows a rule's name.
#[derive(Clone, Copy)]
pub(super) enum Number {
    Never,
    Optional,
    /// This number is meant if none is written.
    Usually(u32),
    Needed,
}

/// Which cells a rule takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// None, as it holds on the whole board.
    Board,
    /// Nine for each region.
    Regions,
    /// At least this many, none of them twice.
    Distinct(usize),
    /// At least this many, along a line that may cross itself or close.
    Line(usize),
    /// Two that share a side.
    Edge,
    /// Four that share a corner.
    Corner,
    /// Some cells, and then as many again.
    Halves,
    /// A whole row or column, from either end.
    RowOrColumn,
    /// A diagonal from one edge of the board to another.
    Diagonal,
}

macro_rules! kinds {
    ($($(#[$doc:meta])+ $kind:ident = $name:literal, $number:expr, $shape:expr;)+) => {
        /// A rule as setters know it by name. It prints as that name: `anti-knight`, `cage`.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        #[non_exhaustive]
        pub enum RuleKind {
            $($(#[$doc])+ $kind,)+
        }

        impl RuleKind {
            /// Every kind of rule.
            pub fn all() -> impl Iterator<Item = RuleKind> + Clone {
                [$(RuleKind::$kind),+].into_iter()
            }

            pub(super) fn form(self) -> (&'static str, Number, Shape) {
                use {Number::*, Shape::*};
                match self {
                    $(RuleKind::$kind => ($name, $number, $shape),)+
                }
            }
        }
    };
}

kinds! {
    /// No digit repeats a knight's move away.
    AntiKnight = "anti-knight", Never, Board;
    /// No digit repeats a king's move away.
    AntiKing = "anti-king", Never, Board;
    /// Cells that share a side do not differ by 1, whatever dots there are.
    NonConsecutive = "non-consecutive", Never, Board;
    /// No digit repeats on either long diagonal.
    Diagonals = "diagonals", Never, Board;
    /// No digit repeats from r9c1 to r1c9.
    RisingDiagonal = "rising-diagonal", Never, Board;
    /// No digit repeats from r1c1 to r9c9.
    FallingDiagonal = "falling-diagonal", Never, Board;
    /// No digit repeats at the same place in the 3x3 boxes.
    DisjointGroups = "disjoint-groups", Never, Board;
    /// No digit repeats in the four 3x3 windows that start at r2c2, r2c6, r6c2 and r6c6.
    Windoku = "windoku", Never, Board;
    /// Cells that share a side with no dot on it do not differ by 1.
    AllWhiteDots = "all-white-dots", Never, Board;
    /// Cells that share a side with no dot on it are in no ratio that a black dot shows. With no
    /// black dot, that ratio is 2.
    AllBlackDots = "all-black-dots", Never, Board;
    /// Cells that share a side with no X or V on it total neither 10 nor 5.
    AllXv = "all-xv", Never, Board;
    /// Digits may repeat in a box.
    NoBoxes = "no-boxes", Never, Board;
    /// Regions of nine cells take the place of the boxes.
    Jigsaw = "jigsaw", Never, Regions;
    /// No digit repeats in the cells.
    ExtraRegion = "extra-region", Never, Distinct(1);
    /// No digit repeats in the cells, and they total the number if there is one.
    Cage = "cage", Optional, Distinct(1);
    /// The cells total the number, and digits may repeat.
    Sum = "sum", Needed, Distinct(1);
    /// Each cell is odd.
    Odd = "odd", Never, Distinct(1);
    /// Each cell is even.
    Even = "even", Never, Distinct(1);
    /// Each cell is below those that share a side with it, other minimum cells apart.
    Minimum = "minimum", Never, Distinct(1);
    /// Each cell is above those that share a side with it, other maximum cells apart.
    Maximum = "maximum", Never, Distinct(1);
    /// The two cells differ by the number, usually 1.
    WhiteDot = "white-dot", Usually(1), Edge;
    /// One cell is the other times the number, usually 2.
    BlackDot = "black-dot", Usually(2), Edge;
    /// The two cells total 10.
    X = "x", Never, Edge;
    /// The two cells total 5.
    V = "v", Never, Edge;
    /// The four cells hold each digit of the number, at least as often as it is written.
    Quadruple = "quadruple", Needed, Corner;
    /// The second half of the cells repeats the first, in order.
    Clone = "clone", Never, Halves;
    /// The first cell is the total of the others.
    Arrow = "arrow", Never, Line(2);
    /// The number says how many cells the pill has. They come first, and read as one decimal number
    /// they are the total of the others.
    PillArrow = "pill-arrow", Needed, Line(3);
    /// The diagonal totals the number.
    LittleKiller = "little-killer", Needed, Diagonal;
    /// The digits between the 1 and the 9 total the number.
    Sandwich = "sandwich", Needed, RowOrColumn;
    /// The first X digits total the number, where X is the first of them.
    XSum = "x-sum", Needed, RowOrColumn;
    /// The number says how many digits exceed all before them.
    Skyscraper = "skyscraper", Needed, RowOrColumn;
    /// A digit V in one of the cells, in row R, puts R in row V of that column.
    RowIndexer = "row-indexer", Never, Distinct(1);
    /// A digit V in one of the cells, in column C, puts C in column V of that row.
    ColumnIndexer = "column-indexer", Never, Distinct(1);
    /// A digit V in one of the cells, at place P of its 3x3 box, puts P at place V of that box.
    BoxIndexer = "box-indexer", Never, Distinct(1);
    /// The digits rise from the first cell.
    Thermo = "thermo", Never, Distinct(1);
    /// The digits never fall from the first cell.
    SlowThermo = "slow-thermo", Never, Distinct(1);
    /// The line reads the same backwards.
    Palindrome = "palindrome", Never, Line(1);
    /// The inner cells lie strictly between the two ends.
    Between = "between", Never, Distinct(2);
    /// The ends differ by at least the number, usually 4, and the inner cells lie strictly outside
    /// them.
    Lockout = "lockout", Usually(4), Distinct(2);
    /// The cells hold consecutive digits, in any order.
    Renban = "renban", Never, Line(1);
    /// No two cells hold equal or consecutive digits.
    Nabner = "nabner", Never, Line(1);
    /// Neighbours on the line differ by at least the number, usually 5.
    Whisper = "whisper", Usually(5), Line(1);
    /// Each unbroken stretch of the line within a box or region has the same total.
    RegionSum = "region-sum", Never, Line(1);
    /// No two of three successive cells are both in 123, in 456 or in 789.
    Entropic = "entropic", Never, Line(1);
    /// No two of three successive cells are both in 147, in 258 or in 369.
    Modular = "modular", Never, Line(1);
    /// Cells as far from either end have one total, and a middle cell equals it.
    Zipper = "zipper", Never, Line(1);
    /// The two ends total the same as the inner cells.
    DoubleArrow = "double-arrow", Never, Line(2);
}

impl RuleKind {
    pub(super) fn shape(self) -> Shape {
        self.form().2
    }
}

impl fmt::Display for RuleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.form().0)
    }
}

/// Reads a rule's name in any letter case, with or without its hyphens.
impl FromStr for RuleKind {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<RuleKind, RuleError> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !b"-_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        let kind = RuleKind::all().find(|kind| letters(kind.form().0).eq(letters(text)));
        kind.ok_or_else(|| {
            let names = Vec::from_iter(RuleKind::all().map(|kind| kind.form().0)).join(", ");
            RuleError::new(format_args!("unknown rule {}; the rules are {names}", quoted(text)))
        })
    }
}
