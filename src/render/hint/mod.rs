//! A hint laid out: as numbered steps, as scenes and as JSON.

mod sentences;

use anstyle::Style;
pub use sentences::Nudge;
use serde_json::{Value, json};

use super::colour::Colour;
use super::record::Record;
use super::scene::{Emphasis, Scene};
use super::svg;
use super::words::{COLUMNS, NO_BREAK, wrapped};
use crate::board::{Candidate, Game, Puzzle};
use crate::techniques::{Hint, HintEnd, HintStep, Mistakes, Technique};

const TITLE: Style = Style::new().bold();

/// A hint for a puzzle or a game, in wrapped paragraphs. If it is `drawn`, the board stands under
/// each step.
pub fn hint(game: impl Into<Game>, hint: &Hint, drawn: bool, colour: Colour) -> String {
    hint_parts(game, hint, drawn, colour).join("\n")
}

/// [`hint()`] in one part a step, to be shown one at a time. The first opens with the remark.
pub fn hint_parts(game: impl Into<Game>, hint: &Hint, drawn: bool, colour: Colour) -> Vec<String> {
    let game = game.into();
    let mut paragraphs =
        Vec::from_iter(hint.remark().map(|remark| wrapped(&remark, COLUMNS, "", "") + "\n"));
    let mut parts = Vec::new();
    for (title, step) in titled(hint) {
        let words = Vec::from_iter(step.lines().iter().map(|line| indented(line))).join("\n");
        paragraphs.push(format!("{}\n{words}\n", colour.paint(TITLE, title)));
        paragraphs.extend(drawn.then(|| step.scene(game.puzzle()).text(colour)));
        parts.push(std::mem::take(&mut paragraphs).join("\n"));
    }
    if let (HintEnd::Mistaken(mistakes), true) = (hint.end, drawn) {
        paragraphs.push(mistakes_scene(&game, mistakes).text(colour));
    }
    parts.extend((!paragraphs.is_empty()).then(|| paragraphs.join("\n")));
    parts
}

/// One line of a step, indented and wrapped. What follows a number hangs clear of it.
fn indented(line: &str) -> String {
    let text = line.trim_start();
    let indent = 2 + line.len() - text.len();
    let number = text.split_inclusive(' ').next().filter(|word| word.ends_with(". "));
    let hang = indent + number.map_or(0, str::len);
    let text = text.replace("(line ", &format!("(line{NO_BREAK}"));
    wrapped(&text, COLUMNS, &" ".repeat(indent), &" ".repeat(hang))
}

/// A hint for a puzzle or a game as one SVG document, with a board for each step, one under
/// another.
pub fn hint_svg(game: impl Into<Game>, hint: &Hint) -> String {
    let game = game.into();
    let titled_scene = |(title, step): (String, &HintStep)| {
        let mut scene = step.scene(game.puzzle());
        scene.sentences[0] = title;
        scene
    };
    let mut scenes: Vec<Scene> = titled(hint).map(titled_scene).collect();
    if scenes.is_empty() {
        scenes.push(scene_without_steps(&game, hint.end));
    }
    scenes[0].sentences.extend(hint.remark());
    svg::document("A hint", scenes.iter().map(Scene::picture))
}

fn scene_without_steps(game: &Game, end: HintEnd) -> Scene {
    let puzzle = game.puzzle();
    match end {
        HintEnd::Mistaken(mistakes) => mistakes_scene(game, mistakes),
        HintEnd::NoSolution(flaw) => Scene {
            shaded: flaw.cells(),
            hides_marks: !puzzle.has_marks(),
            ..Scene::new(puzzle, *puzzle, Vec::new())
        },
        _ => Scene { filled: game.filled(), ..Scene::new(puzzle, game.candidates(), Vec::new()) },
    }
}

/// The game as it is written, with the wrong entries struck out and the lost notes put back.
fn mistakes_scene(game: &Game, mistakes: Mistakes) -> Scene {
    let mut marks = mistakes.cells().iter().fold(*game, Game::cleared).candidates();
    let wrong = mistakes.wrong_entries().iter();
    let wrong = wrong.filter_map(|cell| Some(Candidate::new(cell, game.entry(cell)?)));
    for entry in wrong.clone() {
        marks = marks.with_given(entry.cell(), entry.digit());
    }
    for lost in mistakes.lost_notes() {
        marks = marks.with_marks(lost.cell(), game.notes(lost.cell()) | lost.digit().into());
    }
    let mut scene = Scene::new(game.puzzle(), marks, Vec::new());
    scene.filled = game.filled() - mistakes.cells();
    scene.shaded = mistakes.cells();
    scene.mark(wrong, Emphasis::Wrong);
    scene.mark(mistakes.lost_notes(), Emphasis::Lost);
    scene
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

    /// The step on its pencil marks. `puzzle` is the one that the hint is for. A long chain is
    /// drawn with only the candidates that it uses, and its arrows have the numbers of its lines.
    pub fn scene(&self, puzzle: &Puzzle) -> Scene {
        let evidence = &self.evidence;
        let lines = self.lines();
        let is_long_chain = lines.len() > 1 && !evidence.links.is_empty();
        let mut scene = Scene::new(puzzle, evidence.marks, [vec![self.heading()], lines].concat());
        scene.hides_marks = is_long_chain;
        scene.filled = evidence.filled;
        scene.shaded = evidence.houses.iter().fold(evidence.cells, |cells, h| cells | h.cells());
        scene.mark(evidence.pattern.iter().copied(), Emphasis::Pattern(0));
        for (index, link) in evidence.links.iter().enumerate() {
            for claim in [link.from, link.to] {
                let role = if claim.is_true { Emphasis::ThenTrue } else { Emphasis::ThenFalse };
                scene.mark([claim.candidate], role);
            }
            let number = if is_long_chain { self.line_of_link(index) } else { index + 1 };
            scene.links.push((*link, number));
        }
        scene.mark(self.place.iter().copied(), Emphasis::Placed);
        scene.mark(self.eliminate.iter().copied(), Emphasis::Removed);
        scene
    }
}

impl Record {
    /// Adds `verdict`, `remark`, `steps`, and the lists `wrong_entries` and `lost_notes`. A step
    /// has `technique`, `rating`, `text`, `assumes_unique`, and the lists `place` and `eliminate`.
    pub fn with_hint(self, hint: &Hint) -> Record {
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
        let (wrong, lost) = match hint.end {
            HintEnd::Mistaken(found) => (found.wrong_entries(), Vec::from_iter(found.lost_notes())),
            _ => Default::default(),
        };
        self.with("verdict", verdict(hint))
            .with("remark", hint.remark())
            .with("steps", hint.steps.iter().map(step).collect::<Value>())
            .with("wrong_entries", names(wrong))
            .with("lost_notes", names(lost))
    }

    /// Adds `verdict`, and the hint's [nudge](Hint::nudge) as `technique`, `text` and the list
    /// `cells`.
    pub fn with_nudge(self, hint: &Hint) -> Record {
        let nudge = hint.nudge();
        self.with("verdict", verdict(hint))
            .with("technique", nudge.technique.map(Technique::name))
            .with("text", nudge.text)
            .with("cells", names(nudge.cells))
    }
}

fn verdict(hint: &Hint) -> &'static str {
    match hint.end {
        HintEnd::NoSolution(_) => "none",
        _ if hint.has_several_solutions => "multiple",
        _ => "unique",
    }
}

fn names(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
