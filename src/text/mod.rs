//! Puzzles from bytes. `docs/formats.md` has the rules.
//!
//! | Stage | Where |
//! |---|---|
//! | Bytes to lines | `source`; plain lines take the fast path in `plain` |
//! | Lines to records | `format` chooses `prose`, `table`, `json`, `open_sudoku` or `exchange` |
//! | Text to boards | `line`, or `row` and `grid`, from the cells of `token` |
//! | Boards to an entry | `sequence`, `record` and `attempt`, with the tables of `names` |

mod attempt;
mod entry;
mod error;
mod format;
mod grid;
mod json;
mod line;
mod names;
mod open_sudoku;
mod plain;
mod prose;
mod reader;
mod record;
mod row;
mod sequence;
mod source;
mod table;
mod token;

// The room's vocabulary, which its files take from here.
use crate::board::{Cell, CellSet, Digit, DigitSet, Game, Puzzle};
use crate::exchange::{self, Drawings, Import, Refusal, iss};
use crate::variant::{HasRules, Rules, Variant, quoted};
use entry::{Outcome, keeps};
use error::{ParseErrorKind as Kind, Result, cell_count, named_rule};
use names::{Name, Role};
use record::{MARKED_INVALID, Origin, Part, Record, Records};
use row::Row;
use source::{LONGEST, Line, lossy};
use token::{EMPTY, Token, is_cell};

pub use entry::{Entry, Field, OtherBoard};
pub use error::{ParseError, ParseErrorKind, ReadError};
pub(crate) use plain::puzzle as plain_puzzle;
pub use reader::Reader;
