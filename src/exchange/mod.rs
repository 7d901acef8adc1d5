//! The formats of other programs for variant Sudoku. The reader calls this room when it meets one.
//!
//! | Module | Holds |
//! |---|---|
//! | `f_puzzles` | The JSON of f-puzzles, which SudokuPad takes too: read and written |
//! | `link` | Which site a link leads to, and the text that it holds |
//! | `lz_string` | The compression inside such links |
//! | `iss` | The strings of Interactive Sudoku Solver: read only |
//!
//! Whatever is not known is refused by name, since it may be a rule.

mod f_puzzles;
pub mod iss;
mod link;
mod lz_string;

pub use f_puzzles::{ExportError, FPuzzles};

use crate::board::{Cell, Puzzle};
use crate::variant::{Rule, RuleError, RuleKind, Rules, Variant, quoted};

/// A puzzle from another program, with what a solver has written on it.
#[derive(Default)]
pub struct Import {
    pub variant: Variant,
    pub entries: Option<Puzzle>,
    pub notes: Option<Puzzle>,
    /// Its `title`, `author` and `ruleset`, where it has them.
    pub texts: Vec<(Vec<u8>, Vec<u8>)>,
}

/// What becomes of a file whose drawings have no rule behind them, and so may show one.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Drawings {
    #[default]
    Refused,
    Ignored,
}

/// Why a puzzle in one of these formats is not read.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    /// A rule is unknown or badly formed.
    #[error("{0}")]
    Rule(String),
    /// A link is damaged, or holds no puzzle that can be read.
    #[error("{0}")]
    Encoding(String),
    /// The board is not 9x9.
    #[error("{0}")]
    Size(String),
    #[error("the puzzle's JSON, or what its link unpacks to, is over a million characters")]
    Limit,
}

impl From<RuleError> for Refusal {
    fn from(error: RuleError) -> Refusal {
        Refusal::Rule(error.to_string())
    }
}

/// The puzzle, if `text` is f-puzzles JSON, an ISS string, or a line with a link to a known site.
pub fn read(text: &str, drawings: Drawings) -> Option<Result<Import, Refusal>> {
    match text.trim_start() {
        json if json.starts_with('{') => f_puzzles::read(json, drawings),
        text if iss::is_string(text) => Some(iss::read(text)),
        text if !text.contains('\n') => link::read(text, drawings),
        _ => None,
    }
}

/// Bounds the work on a huge file. The bound is twice that of [`Rules`], which drops repeats.
fn check_count(rules: &[Rule]) -> Result<(), Refusal> {
    if rules.len() > 2000 { Err(Refusal::Rule("too many rules".into())) } else { Ok(()) }
}

/// The four windows of windoku, as the extra regions that other programs make of them.
fn windows() -> Vec<Rule> {
    let region = |cells| Rule::new(RuleKind::ExtraRegion, None, cells).expect("no cell repeats");
    Rule::global(RuleKind::Windoku).groups().into_iter().map(region).collect()
}

/// The rules, with our one name for those that other programs spell as several.
fn with_usual_names(mut rules: Vec<Rule>) -> Result<Rules, RuleError> {
    let diagonals =
        [RuleKind::RisingDiagonal, RuleKind::FallingDiagonal].map(Rule::global).to_vec();
    for (whole, parts) in [(RuleKind::Diagonals, diagonals), (RuleKind::Windoku, windows())] {
        let place = |part| rules.iter().position(|rule| rule == part);
        if let Some(places) = parts.iter().map(place).collect::<Option<Vec<usize>>>() {
            rules[places[0]] = Rule::global(whole);
            rules.retain(|rule| !parts.contains(rule));
        }
    }
    Rules::new(rules)
}

/// The cell named `R1C1` to `R9C9`, in the rule `rule`.
fn cell(name: &str, rule: &str) -> Result<Cell, Refusal> {
    let cause = || format!("{}: {} is not a cell of the board", quoted(rule), quoted(name));
    name.parse().map_err(|_| Refusal::Rule(cause()))
}
