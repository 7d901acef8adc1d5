//! A hint laid out: as numbered steps, as scenes and as JSON.

use anstyle::Style;
use serde_json::{Value, json};

use super::colour::Colour;
use super::record::Record;
use super::scene::{Link, Role, Scene};
use super::svg;
use super::words::{COLUMNS, wrapped};
use crate::board::{Candidate, Puzzle};
use crate::planes::marks_after;
use crate::techniques::{Hint, HintEnd, HintStep};

const TITLE: Style = Style::new().bold();

/// A hint in wrapped paragraphs. If it is `drawn`, the board stands under each step.
pub fn hint(puzzle: &Puzzle, hint: &Hint, drawn: bool, colour: Colour) -> String {
    let mut paragraphs =
        Vec::from_iter(hint.remark().map(|remark| wrapped(&remark, COLUMNS, "", "") + "\n"));
    for (title, step) in titled(hint) {
        let words = wrapped(&step.text(), COLUMNS, "  ", "  ");
        paragraphs.push(format!("{}\n{words}\n", colour.paint(TITLE, title)));
        paragraphs.extend(drawn.then(|| step.scene(puzzle).text(colour)));
    }
    paragraphs.join("\n")
}

/// A hint as one SVG document, with a board for each step, one under another.
pub fn hint_svg(puzzle: &Puzzle, hint: &Hint) -> String {
    let titled_scene = |(title, step): (String, &HintStep)| {
        let mut scene = step.scene(puzzle);
        scene.sentences[0] = title;
        scene
    };
    let mut scenes: Vec<Scene> = titled(hint).map(titled_scene).collect();
    if scenes.is_empty() {
        let mut scene = Scene::new(puzzle, *puzzle, Vec::new());
        match hint.end {
            HintEnd::NoSolution(flaw) if !puzzle.has_marks() => {
                scene.shaded = flaw.cells();
                scene.hides_marks = true;
            }
            HintEnd::NoSolution(flaw) => scene.shaded = flaw.cells(),
            _ => scene.marks = marks_after(puzzle, &[]),
        }
        scenes.push(scene);
    }
    scenes[0].sentences.extend(hint.remark());
    svg::document("A hint", scenes.iter().map(Scene::picture))
}

/// Each step under its title, numbered if there are several.
fn titled(hint: &Hint) -> impl Iterator<Item = (String, &HintStep)> {
    let count = hint.steps.len();
    (1..).zip(&hint.steps).map(move |(number, step)| match count {
        1 => (step.heading(), step),
        _ => (format!("Step {number} of {count}. {}", step.heading()), step),
    })
}

impl HintStep {
    /// The [title](HintStep::title) and the rating, such as `Hidden single (1.2)`.
    pub fn heading(&self) -> String {
        format!("{} ({})", self.title(), self.rating)
    }

    /// The step on its pencil marks. `puzzle` is the one that the hint is for.
    pub fn scene(&self, puzzle: &Puzzle) -> Scene {
        let evidence = &self.evidence;
        let mut scene = Scene::new(puzzle, evidence.marks, vec![self.heading(), self.text()]);
        scene.filled = evidence.filled;
        scene.shaded = evidence.houses.iter().fold(evidence.cells, |cells, h| cells | h.cells());
        scene.mark(evidence.pattern.iter().copied(), Role::Pattern(0));
        for link in &evidence.links {
            for claim in [link.from, link.to] {
                let role = if claim.is_true { Role::ThenTrue } else { Role::ThenFalse };
                scene.mark([claim.candidate], role);
            }
            let (from, to) = (link.from.candidate, link.to.candidate);
            scene.links.push(Link { from, to, makes_true: link.to.is_true });
        }
        scene.mark(self.place.iter().copied(), Role::Placed);
        scene.mark(self.eliminate.iter().copied(), Role::Removed);
        scene
    }
}

impl Record {
    /// Adds `verdict`, `remark`, and `steps`, each with `technique`, `rating`, `text`,
    /// `assumes_unique`, and the lists `place` and `eliminate`.
    pub fn with_hint(self, hint: &Hint) -> Record {
        let names = |all: &[Candidate]| Vec::from_iter(all.iter().map(Candidate::to_string));
        let step = |step: &HintStep| {
            json!({
                "technique": step.technique.name(),
                "rating": step.rating.to_string(),
                "text": step.text(),
                "assumes_unique": step.assumes_unique,
                "place": names(&step.place),
                "eliminate": names(&step.eliminate),
            })
        };
        let verdict = match hint.end {
            HintEnd::NoSolution(_) => "none",
            _ if hint.has_several_solutions => "multiple",
            _ => "unique",
        };
        let steps: Value = hint.steps.iter().map(step).collect();
        self.with("verdict", verdict).with("remark", hint.remark()).with("steps", steps)
    }
}
