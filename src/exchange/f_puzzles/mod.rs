//! The JSON of f-puzzles. It has no specification: this follows what its users' programs write.

mod read;
mod write;

pub use read::read;
pub use write::{ExportError, FPuzzles};

use crate::variant::RuleKind::{self, *};

/// How an entry under a key gives its rule.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// The key is just `true`.
    Flag,
    /// `cells`, and perhaps a `value`.
    Cells,
    /// One `cell`. All the entries are one rule of ours.
    Cell,
    /// `lines`, each of which is a rule, and perhaps a `value`.
    Lines,
    /// A `cell` outside the grid, and a `value`.
    Outside,
    /// A form that only this key has.
    Own,
}

/// For a rule that f-puzzles knows only through an extension: its name there, and its colour.
type Extension = Option<(&'static str, &'static str)>;

/// Each key that holds rules. Some with [`Form::Own`] hold two kinds, as `xv` does.
const KEYS: [(&str, RuleKind, Form, Extension); 39] = [
    ("antiknight", AntiKnight, Form::Flag, None),
    ("antiking", AntiKing, Form::Flag, None),
    ("diagonal+", RisingDiagonal, Form::Flag, None),
    ("diagonal-", FallingDiagonal, Form::Flag, None),
    ("disjointgroups", DisjointGroups, Form::Flag, None),
    ("nonconsecutive", AllWhiteDots, Form::Flag, None),
    ("killercage", Cage, Form::Cells, None),
    ("extraregion", ExtraRegion, Form::Cells, None),
    ("difference", WhiteDot, Form::Cells, None),
    ("ratio", BlackDot, Form::Cells, None),
    ("rowindexer", RowIndexer, Form::Cells, Some(("Row Indexer", "#7CC77C"))),
    ("columnindexer", ColumnIndexer, Form::Cells, Some(("Column Indexer", "#C77C7C"))),
    ("boxindexer", BoxIndexer, Form::Cells, Some(("Box Indexer", "#7C7CC7"))),
    ("odd", Odd, Form::Cell, None),
    ("even", Even, Form::Cell, None),
    ("minimum", Minimum, Form::Cell, None),
    ("maximum", Maximum, Form::Cell, None),
    ("thermometer", Thermo, Form::Lines, None),
    ("palindrome", Palindrome, Form::Lines, None),
    ("betweenline", Between, Form::Lines, None),
    ("slowthermometer", SlowThermo, Form::Lines, Some(("Slow Thermometer", "#6495ED"))),
    ("renban", Renban, Form::Lines, Some(("Renban", "#F067F0"))),
    ("whispers", Whisper, Form::Lines, Some(("Whispers", "#67F067"))),
    ("regionsumline", RegionSum, Form::Lines, Some(("Region Sum Line", "#2ECBFF"))),
    ("entropicline", Entropic, Form::Lines, Some(("Entropic Line", "#FFCCAA"))),
    ("modularline", Modular, Form::Lines, Some(("Modular Line", "#33BBBB"))),
    ("nabner", Nabner, Form::Lines, Some(("Nabner", "#C9C883"))),
    ("zipperline", Zipper, Form::Lines, Some(("Zipper Line", "#CDB1EC"))),
    ("doublearrow", DoubleArrow, Form::Lines, Some(("Double Arrow", "#C54B8B"))),
    ("lockout", Lockout, Form::Lines, Some(("Lockout", "#AABEEF"))),
    ("sandwichsum", Sandwich, Form::Outside, None),
    ("xsum", XSum, Form::Outside, Some(("X Sum", "#000000"))),
    ("skyscraper", Skyscraper, Form::Outside, Some(("Skyscraper", "#000000"))),
    ("littlekillersum", LittleKiller, Form::Own, None),
    ("quadruple", Quadruple, Form::Own, None),
    ("clone", Clone, Form::Own, None),
    ("arrow", Arrow, Form::Own, None),
    ("xv", X, Form::Own, None),
    ("negative", AllXv, Form::Own, None),
];

/// The texts that go with a puzzle.
const TEXTS: [&str; 3] = ["title", "author", "ruleset"];
