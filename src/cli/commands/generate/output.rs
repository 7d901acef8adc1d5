//! New puzzles in each format.

use std::io::Write;

use celldance::{FPuzzles, Generated, Technique, Variant};

use crate::cli::job::puzzle_record;
use crate::cli::{Format, Table, boxed};

/// The columns of CSV, with `rules` if the first draft has any.
pub fn table(has_rules: bool) -> Table {
    let keys = ["puzzle", "rules", "solution", "clues", "rating", "level", "technique"];
    Table::new(&[], keys.into_iter().filter(|&key| has_rules || key != "rules").collect())
}

pub fn write(format: Format, table: &Table, made: &Generated<Variant>, out: &mut Vec<u8>) {
    let Generated { puzzle: variant, solution, .. } = made;
    let clues = variant.without_rules().given_count();
    // Only a classic puzzle has one.
    let difficulty = || variant.classic().ok()?.difficulty().ok();
    let record = || {
        let difficulty = difficulty();
        puzzle_record(variant)
            .with("solution", solution.to_string())
            .with("clues", clues)
            .with("rating", difficulty.map(|difficulty| difficulty.rating.to_string()))
            .with("level", difficulty.map(|difficulty| difficulty.level.name()))
            .with("technique", difficulty.and_then(|found| found.technique).map(Technique::name))
    };
    let written = match format {
        Format::Csv => return table.write_row(&[], &record(), out),
        Format::Json => writeln!(out, "{}", record().to_json()),
        Format::Link => {
            let exported = FPuzzles::new(variant).expect("the draft could be exported");
            writeln!(out, "{}", exported.to_link())
        }
        Format::Grid => {
            let board = boxed(variant);
            let rated = difficulty().map(|found| format!(", {} ({})", found.level, found.rating));
            writeln!(out, "{board}{clues} clues{}\n", rated.unwrap_or_default())
        }
        _ => writeln!(out, "{variant}"),
    };
    written.expect("writing to memory cannot fail");
}
