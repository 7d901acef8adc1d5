//! Variants whose answers other solvers have found.

use celldance::{Reader, Variant, Verdict};
use rayon::prelude::*;
use serde_json::Value;

use crate::support::shared;

/// These take seconds each, and the benchmark solves them.
const SLOWEST_SET: &str = "mathemagic_killers";

fn known(lines: &str) -> Vec<(Variant, Value)> {
    let read = |line: &str| {
        let row: Value = serde_json::from_str(line).unwrap();
        let json = row["fpuzzles"].to_string();
        let entry = Reader::new(json.as_bytes()).with_rules().with_drawings_ignored().next();
        (entry.unwrap().unwrap().puzzle, row)
    };
    lines.lines().map(read).collect()
}

#[test]
fn made_variants_have_their_counts_and_candidates() {
    let made = known(include_str!("../../data/variants/made.jsonl"));
    made.par_iter().for_each(|(variant, row)| {
        assert_eq!(variant.count().to_string(), row["count"].to_string(), "{}", row["name"]);
        if let Some(expected) = row["candidates"].as_str() {
            assert_eq!(
                variant.candidates().without_rules().to_string(),
                expected,
                "{}",
                row["name"]
            );
        }
    });
    assert!(made.iter().filter(|(_, row)| row["candidates"].is_string()).count() > 50);
}

#[test]
#[ignore = "needs CELLDANCE_SHARED"]
fn published_variants_but_for_the_slowest_set_have_their_verdicts() {
    let published = known(&std::fs::read_to_string(shared("variants/published.jsonl")).unwrap());
    published.par_iter().filter(|(_, row)| row["set"] != SLOWEST_SET).for_each(|(variant, row)| {
        let count = row["count"].as_u64().or(row["count_at_least"].as_u64()).unwrap();
        match variant.solve() {
            Verdict::None => assert_eq!(count, 0, "{}", row["name"]),
            Verdict::Unique(grid) => assert_eq!(
                (count, &row["solution"]),
                (1, &grid.to_string().into()),
                "{}",
                row["name"]
            ),
            Verdict::Multiple(grid) => {
                assert!(count > 1 && variant.is_solved_by(&grid), "{}", row["name"])
            }
        }
    });
}
