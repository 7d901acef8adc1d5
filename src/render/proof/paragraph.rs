//! One numbered step of an explanation.

use anstyle::Style;

use super::phrases::{any_of, choice, emptied, house, title};
use crate::board::{Candidate, Puzzle};
use crate::planes::Step;
use crate::render::colour::Colour;
use crate::render::scene::{Emphasis, Scene};
use crate::render::words::{COLUMNS, NO_BREAK, equation, inequation, joined, wrapped};

const HEADLINE: Style = Style::new().bold();

/// What a person reads as one step: a run of singles, all that one pattern removes, or an
/// assumption.
#[derive(Clone, Copy, Debug)]
pub struct Paragraph<'a> {
    /// Counting from 1.
    number: usize,
    earlier: &'a [Step],
    steps: &'a [Step],
}

impl<'a> Paragraph<'a> {
    /// The paragraphs of a proof's steps, in order.
    pub fn split(all: &'a [Step]) -> Vec<Paragraph<'a>> {
        let belong_together = |a: &Step, b: &Step| match (a, b) {
            (Step::Place { .. }, Step::Place { .. }) => true,
            (Step::Eliminate(a), Step::Eliminate(b)) => a.base() == b.base(),
            _ => false,
        };
        let mut start = 0;
        let paragraph = |(steps, number): (&'a [Step], usize)| {
            let earlier = &all[..start];
            start += steps.len();
            Paragraph { number, earlier, steps }
        };
        all.chunk_by(belong_together).zip(1..).map(paragraph).collect()
    }

    /// The steps that it tells.
    pub fn steps(&self) -> &'a [Step] {
        self.steps
    }

    /// The numbered paragraph, wrapped and indented, without a final line end.
    pub fn text(&self, colour: Colour) -> String {
        let lay_out = |(depth, sentence): (usize, String)| {
            let margin = " ".repeat(5 + 2 * depth);
            let rest = format!("{margin}  ");
            if depth > 0 {
                return wrapped(&sentence, COLUMNS, &margin, &rest);
            }
            let headline = wrapped(&sentence, COLUMNS, &format!("{:>3}. ", self.number), &rest);
            match self.steps[0] {
                Step::Place { .. } => headline,
                _ => colour.paint(HEADLINE, headline),
            }
        };
        self.outline().into_iter().map(lay_out).collect::<Vec<_>>().join("\n")
    }

    /// The step on the pencil marks that the earlier ones leave of `puzzle`.
    pub fn scene(&self, puzzle: &Puzzle) -> Scene {
        let marks = crate::planes::marks_after(puzzle, self.earlier);
        let mut scene = Scene::new(puzzle, marks, self.sentences());
        let placed = self.earlier.iter().filter(|step| matches!(step, Step::Place { .. }));
        scene.filled = scene.filled | placed.map(|step| step.candidate().cell()).collect();
        for step in self.steps {
            mark_evidence(&mut scene, step, Emphasis::Placed);
            if !matches!(step, Step::Place { .. }) {
                scene.mark([step.candidate()], Emphasis::Removed);
            }
        }
        scene
    }

    /// The paragraph without its layout.
    pub(crate) fn sentences(&self) -> Vec<String> {
        self.outline().into_iter().map(|(_, sentence)| sentence.replace(NO_BREAK, " ")).collect()
    }

    /// The sentences, each with how deeply it is indented.
    fn outline(&self) -> Vec<(usize, String)> {
        match &self.steps[0] {
            Step::Place { .. } => {
                let singles = joined(self.steps.iter().map(single), "and");
                let title = if self.steps.len() == 1 { "Single" } else { "Singles" };
                vec![(0, format!("{title}: only one choice is left, so {singles}."))]
            }
            Step::Eliminate(pattern) => {
                let targets: Vec<Candidate> = self.steps.iter().map(Step::candidate).collect();
                let subject = match pattern.base().len() {
                    1 => "Each choice",
                    2 => "Every way to meet both",
                    _ => "Every way to meet them all",
                };
                let removed = joined(targets.iter().copied().map(inequation), "and");
                let mut outline = vec![(0, title(pattern))];
                let choices = pattern.evidence().map(|(line, live)| choice(line, live));
                outline.extend(choices.map(|choice| (1, choice + ".")));
                outline
                    .push((1, format!("{subject} rules out {}, so {removed}.", any_of(&targets))));
                outline
            }
            Step::Assume { candidate, steps, empty } => {
                let inner = Paragraph::split(steps).into_iter().flat_map(|inner| inner.outline());
                let mut outline = vec![(0, format!("Assume {}", equation(*candidate)))];
                outline.extend(inner.map(|(depth, sentence)| (depth + 1, sentence)));
                outline
                    .push((1, format!("Then {}, so {}.", emptied(*empty), inequation(*candidate))));
                outline
            }
        }
    }
}

/// A placement, with the house that forces it if its cell has other candidates.
fn single(step: &Step) -> String {
    let house = if let Step::Place { line, .. } = step { house(*line) } else { None };
    let house = house.map(|house| format!("{NO_BREAK}({house})"));
    equation(step.candidate()) + &house.unwrap_or_default()
}

/// Marks what `step` rests on. A digit that it places gets the role `placed`.
fn mark_evidence(scene: &mut Scene, step: &Step, placed: Emphasis) {
    match step {
        Step::Place { candidate, .. } => scene.mark([*candidate], placed),
        Step::Eliminate(pattern) => {
            for (_, live) in pattern.evidence() {
                if !scene.choices.iter().any(|choice| choice == live) {
                    scene.mark(live.iter().copied(), Emphasis::Pattern(scene.choices.len()));
                    scene.choices.push(live.to_vec());
                }
            }
        }
        Step::Assume { steps, empty, .. } => {
            for step in steps {
                mark_evidence(scene, step, Emphasis::ThenTrue);
            }
            let marks = scene.marks;
            let is_live = |c: &Candidate| marks.marks(c.cell()).contains(c.digit());
            scene.mark(empty.candidates().into_iter().filter(is_live), Emphasis::Emptied);
        }
    }
}
