//! The techniques against `reglib-1.3.txt`, the regression library of Bernhard Hobiger's HoDoKu.
//!
//! Its lines read `:code:digits:grid:deleted marks:eliminations:placements:`.

use std::path::Path;

use celldance::Technique::{self, *};
use celldance::{Candidate, Puzzle};

/// Our techniques for one of HoDoKu's codes.
fn techniques(code: &str) -> &'static [Technique] {
    match code {
        "0000" => &[FullHouse],
        "0002" => &[HiddenSingle],
        "0003" => &[NakedSingle],
        "0100" => &[Pointing],
        "0101" => &[Claiming],
        "0110" | "0200" => &[NakedPair],
        "0111" | "0201" => &[NakedTriple],
        "0202" => &[NakedQuad],
        "0210" => &[HiddenPair],
        "0211" => &[HiddenTriple],
        "0212" => &[HiddenQuad],
        "0300" => &[XWing],
        "0301" => &[Swordfish],
        "0302" => &[Jellyfish],
        "0400" | "0401" | "0403" | "0404" => &[TurbotFish],
        "0600" | "0601" | "0602" | "0603" | "0604" => &[UniqueRectangle],
        "0610" => &[Bug],
        "0701" => &[TurbotFish, XChain],
        "0702" | "0703" | "0706" | "0707" | "0708" => &[ForcingChain],
        "0800" => &[XyWing],
        "0801" => &[XyzWing],
        _ => &[],
    }
}

/// Checks that, for each line of a shared technique, we find all that it lists.
pub fn check(library: &Path) {
    let text = String::from_utf8_lossy(&std::fs::read(library).unwrap()).into_owned();
    let mut checked = 0;
    let mut missed = 0;
    for line in text.lines().filter(|line| line.starts_with(':')) {
        let fields = Vec::from_iter(line.split(':'));
        let (code, variant) = fields[1].split_once('-').unwrap_or((fields[1], ""));
        // Variant x marks a position where the technique must not apply.
        if techniques(code).is_empty() || variant == "x" {
            continue;
        }
        let filled: Puzzle = fields[3].replace('+', "").parse().unwrap();
        let puzzle = candidates(fields[4]).fold(filled, |puzzle, gone| {
            puzzle.with_marks(gone.cell(), puzzle.marks(gone.cell()) - gone.digit().into())
        });
        let steps = Vec::from_iter(techniques(code).iter().flat_map(|&one| puzzle.steps_by(one)));
        checked += 1;
        if !(candidates(fields[5]).all(|c| steps.iter().any(|step| step.eliminate.contains(&c)))
            && candidates(fields[6]).all(|c| steps.iter().any(|step| step.place.contains(&c))))
        {
            missed += 1;
            println!("missed: {line}");
        }
    }
    println!("{} of {checked} lines are reproduced.", checked - missed);
    assert!(checked > 0 && missed == 0);
}

/// Reads candidates that are written as digit, row and column.
fn candidates(field: &str) -> impl Iterator<Item = Candidate> {
    let read = |text: &str| format!("r{}c{}n{}", &text[1..2], &text[2..], &text[..1]).parse();
    field.split_whitespace().map(move |text| read(text).unwrap())
}
