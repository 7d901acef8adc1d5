//! The formats of `--format`.

use std::path::Path;

use celldance::{Variant, render};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Console;

/// How results are written.
#[derive(Clone, Copy, PartialEq, Eq, Debug, ValueEnum)]
pub enum Format {
    /// Plain lines, for programs
    Line,
    /// Boxed grids
    Grid,
    /// Pencil-mark grids
    Marks,
    /// JSON Lines
    Json,
    /// A table, for spreadsheets and data frames
    Csv,
    /// A picture
    Svg,
    /// Pages to print
    Pdf,
    /// The JSON of f-puzzles, one object a line
    FPuzzles,
    /// Links that open in SudokuPad
    Link,
}

impl Format {
    /// A flag parser that takes only the formats that make sense for a command.
    pub fn among(formats: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
        PossibleValuesParser::new(formats.iter().filter_map(Format::to_possible_value))
            .try_map(|name| Format::from_str(&name, false))
    }

    /// The format that a file's extension stands for.
    pub fn of_file(path: &Path) -> Option<Format> {
        match &*path.extension().unwrap_or_default().to_str()?.to_ascii_lowercase() {
            "" | "txt" | "sdm" => Some(Format::Line),
            "json" | "jsonl" | "ndjson" => Some(Format::Json),
            "csv" => Some(Format::Csv),
            "svg" => Some(Format::Svg),
            "pdf" => Some(Format::Pdf),
            _ => None,
        }
    }

    /// The format asked for; otherwise `for_people` on a terminal and lines in a pipe.
    pub fn choose(asked: Option<Format>, console: &Console, for_people: Format) -> Format {
        asked.unwrap_or(if console.is_terminal { for_people } else { Format::Line })
    }
}

/// A puzzle in the format `grid`, with any rules under it.
pub fn boxed(variant: &Variant) -> String {
    render::puzzle(variant.without_rules()) + &variant.rules().to_lines()
}
