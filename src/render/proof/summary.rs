//! What is said around the steps.

use super::paragraph::Paragraph;
use super::phrases::emptied;
use crate::board::{Candidate, Puzzle};
use crate::planes::{End, Forced, Proof, Rating, Step, Why, marks_after};
use crate::render::boxed;
use crate::render::colour::Colour;
use crate::render::scene::{Emphasis, Scene};
use crate::render::words::{COLUMNS, counted, equation, wrapped};

const NOTATION: &str = "r4c5 is the cell in row 4, column 5. r4c5=7 says that it is a 7, and \
    r4c5<>7 that it cannot be. A single is the only digit left for its cell or, where a row, \
    column or box is named, the only place left there for its digit.";

/// A whole proof in words: its [`opening`], each [`Paragraph`] and its [`closing`].
pub fn proof(puzzle: &Puzzle, proof: &Proof, colour: Colour) -> String {
    let paragraphs = Paragraph::split(&proof.steps);
    let steps: String = paragraphs.iter().map(|step| step.text(colour) + "\n").collect();
    let gap = if steps.is_empty() { "" } else { "\n" };
    format!("{}\n{steps}{gap}{}", opening(proof), closing(puzzle, proof))
}

/// The lines before a proof's steps: what they will show, and how to read them.
pub fn opening(proof: &Proof) -> String {
    let steps = counted(Paragraph::split(&proof.steps).len(), "step");
    let finding = match proof.rating {
        Rating::Rung(rung) => format!(
            "The puzzle has one solution, found here in {steps}. On the ladder of proofs it has \
             rung {rung} and size {}.",
            proof.size()
        ),
        Rating::Beyond => "The puzzle has one solution, which no rung reaches.".into(),
        Rating::None => "The puzzle has no solution.".into(),
        Rating::Multiple => "The puzzle has several solutions. Each step holds in all.".into(),
    };
    let finding = wrapped(&finding, COLUMNS, "", "");
    match proof.steps.is_empty() {
        true => format!("{finding}\n"),
        false => format!("{finding}\n{}\n", wrapped(NOTATION, COLUMNS, "", "")),
    }
}

/// The lines after a proof's steps: the solution on one line, so that the steps stay on the screen,
/// or else the pencil marks at which they end.
pub fn closing(puzzle: &Puzzle, proof: &Proof) -> String {
    let marks = marks_after(puzzle, &proof.steps);
    let closing = match (proof.end, proof.rating) {
        (End::Solved, _) => {
            let digits: String = marks.givens().map(|(_, digit)| digit.to_string()).collect();
            return format!("Solved:\n{digits}\n");
        }
        (End::Contradiction(line), _) => format!("Contradiction: {}.", emptied(line)),
        (End::Stuck, Rating::Multiple) if proof.unrefuted.is_empty() => {
            "The deductions stop here: every candidate left is in some solution.".into()
        }
        (End::Stuck, Rating::None) => "The deductions stop here, short of a contradiction.".into(),
        (End::Stuck, _) => {
            let left = counted(proof.unrefuted.len(), "false candidate");
            format!("The deductions stop here, with {left} that the rules cannot remove.")
        }
    };
    format!("{}\n{}", wrapped(&closing, COLUMNS, "", ""), boxed::marks(&marks))
}

/// The answer of [`Puzzle::why_not`] in a sentence.
pub fn why_not(candidate: Candidate, why: &Why) -> String {
    let (cell, digit) = (candidate.cell(), candidate.digit());
    let reason = match why {
        Why::Possible(_) => return format!("{cell} can be {digit}, as in this solution."),
        Why::Given(given) => format!("{} is given", equation(*given)),
        Why::Unmarked => "its pencil marks leave that out".into(),
        Why::Removed(steps) => match (Paragraph::split(steps).len(), steps.last()) {
            (last, Some(Step::Place { candidate, .. })) => {
                format!("step {last} places {}", equation(*candidate))
            }
            (last, _) => format!("step {last} removes it"),
        },
        Why::NoSolution => "the puzzle has no solution at all".into(),
        Why::Unrefuted => "no solution has it, but the rules cannot show why".into(),
    };
    format!("{cell} cannot be {digit}: {reason}.")
}

/// The answer of [`Puzzle::why_forced`] in a sentence.
pub fn why_forced(candidate: Candidate, forced: &Forced) -> String {
    let reason = match forced {
        Forced::Given => "it is given".into(),
        Forced::Placed(steps) => format!("step {} places it", Paragraph::split(steps).len()),
        Forced::Unproven => "every solution has it, but the rules cannot show why".into(),
    };
    format!("{} must be {}: {reason}.", candidate.cell(), candidate.digit())
}

/// The board for an answer of [`Puzzle::why_not`] that takes no step, with `sentence` beneath it.
pub fn why_not_scene(puzzle: &Puzzle, candidate: Candidate, why: &Why, sentence: &str) -> Scene {
    let (marks, role) = match why {
        Why::Possible(grid) => (Puzzle::from(*grid), Emphasis::Placed),
        _ => (marks_after(puzzle, &[]), Emphasis::Removed),
    };
    let mut scene = Scene::new(puzzle, marks, vec![sentence.into()]);
    scene.mark([candidate], role);
    scene
}
