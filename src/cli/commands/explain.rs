//! `explain`: the steps that solve a puzzle, or that decide one candidate.

use celldance::render::{self, Paragraph};
use celldance::{Candidate, CellSet, Forced, Rating, Step, Why};

use super::rate::LadderFlags;
use crate::cli::{Answers, Console, Format, Inputs, Job, Meter, Pass, Status, number};

/// Explain a whole solution step by step, or why a digit cannot go in a cell
///
/// For the next step alone, in a player's terms, use `hint`. These steps use no rule above the
/// puzzle's rung and no pattern above its size (see `rate`), and never assume that the solution is
/// unique. As JSON they are a proof that a program can check.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance explain hard
  celldance explain hard --why r1c2n4
  celldance explain hard --step 1 --format svg > step.svg
  celldance explain puzzles.txt --format json > proofs.jsonl")]
pub struct Args {
    /// Show only why this candidate is false, why it must be true, or a solution that has it;
    /// r4c5n7 is a 7 in row 4, column 5
    #[arg(long, value_name = "CANDIDATE")]
    why: Option<Candidate>,

    /// Draw step N, as the text numbers it, on its pencil marks
    #[arg(long, value_name = "N", value_parser = step_number)]
    step: Option<usize>,

    #[command(flatten)]
    ladder: LadderFlags,

    /// How to print results: `marks` draws every step; `svg` needs --step or --why
    #[arg(long, default_value = "line")]
    #[arg(value_parser = Format::among(&[Format::Line, Format::Marks, Format::Json, Format::Svg]))]
    #[arg(help_heading = "Output")]
    format: Format,

    #[command(flatten)]
    inputs: Inputs,
}

fn step_number(text: &str) -> Result<usize, String> {
    match number::amount(text)? {
        0 => Err("steps count from 1".into()),
        number => Ok(number.try_into().unwrap_or(usize::MAX)),
    }
}

pub fn run(args: Args, console: &Console) -> Status {
    if args.format == Format::Svg && args.step.is_none() && args.why.is_none() {
        console.fail("--format svg draws one step: choose it with --step or --why");
    }
    let pass = Pass::new(console, &args.inputs, args.format, "explaining");
    let summary = pass.in_parallel_or_drawn(&|job, answers| {
        let mut explainer = Explainer { args: &args, console, job, answers };
        match args.why {
            Some(candidate) => explainer.why(candidate),
            None => explainer.explain(),
        }
    });
    summary.status
}

/// Writes the answer for one puzzle.
struct Explainer<'a, 'queue> {
    args: &'a Args,
    console: &'a Console,
    job: Job<'a>,
    answers: &'a mut Answers<'queue>,
}

impl Explainer<'_, '_> {
    fn explain(&mut self) {
        let puzzle = self.job.puzzle();
        let meter = Meter::new(self.console, "searching");
        let proof = meter.run(|progress| puzzle.explain_with(self.args.ladder.ladder(), progress));
        if proof.rating == Rating::None {
            self.answers.no_solution(self.job);
        }
        if let Some(number) = self.args.step {
            self.one_step(&proof.steps, number);
        } else if self.args.format == Format::Json {
            self.steps_as_json(&proof.steps);
            self.answers.line(proof.end.to_json());
        } else {
            self.answers.line(format_args!("{puzzle}\n{}", render::opening(&proof).trim_end()));
            self.all_steps(&proof.steps, false);
            self.answers.line(format_args!("\n{}", render::closing(puzzle, &proof)));
        }
    }

    fn why(&mut self, candidate: Candidate) {
        let puzzle = self.job.puzzle();
        let ladder = self.args.ladder.ladder();
        let meter = Meter::new(self.console, "searching");
        let why = meter.run(|progress| puzzle.why_not_with(candidate, ladder, progress));
        if why == Why::NoSolution {
            self.answers.no_solution(self.job);
        }
        if self.args.format == Format::Json && self.args.step.is_none() {
            return self.answers.record(self.job, &self.job.record().with_why(candidate, &why));
        }
        let forced = match why {
            Why::Possible(_) => {
                meter.run(|progress| puzzle.why_forced_with(candidate, ladder, progress))
            }
            _ => None,
        };
        let sentence = match &forced {
            Some(forced) => render::why_forced(candidate, forced),
            None => render::why_not(candidate, &why),
        };
        let steps = match (&forced, &why) {
            (Some(Forced::Placed(steps)), _) | (_, Why::Removed(steps)) => &steps[..],
            _ => &[],
        };
        match (self.args.step, self.args.format) {
            (Some(number), _) => self.one_step(steps, number),
            (None, Format::Svg) if steps.is_empty() => {
                let scene = render::why_not_scene(puzzle, candidate, &why, &sentence);
                self.answers.bytes(scene.svg().as_bytes());
            }
            (None, Format::Svg) => self.one_step(steps, Paragraph::split(steps).len()),
            (None, _) => {
                self.answers.line(sentence);
                if let (None, Why::Possible(grid)) = (&forced, &why) {
                    let marked = CellSet::from(candidate.cell());
                    self.answers.line(render::solution(puzzle, grid, marked, self.console.colour));
                }
                self.all_steps(steps, true);
            }
        }
    }

    fn steps_as_json(&mut self, steps: &[Step]) {
        for step in steps {
            self.answers.line(step.to_json());
        }
    }

    fn all_steps(&mut self, steps: &[Step], draw_last: bool) {
        let paragraphs = Paragraph::split(steps);
        if !paragraphs.is_empty() {
            self.answers.line("");
        }
        for (number, paragraph) in (1..).zip(&paragraphs) {
            let is_last = number == paragraphs.len();
            self.tell(paragraph, self.args.format == Format::Marks || (draw_last && is_last));
        }
    }

    fn one_step(&mut self, steps: &[Step], number: usize) {
        let paragraphs = Paragraph::split(steps);
        let Some(paragraph) = paragraphs.get(number - 1) else {
            let count = paragraphs.len();
            let plural = if count == 1 { "" } else { "s" };
            let cause = format_args!("no step {number}: the explanation has {count} step{plural}");
            return self.answers.fail(self.job.complaint(cause));
        };
        match self.args.format {
            Format::Json => self.steps_as_json(paragraph.steps()),
            Format::Svg => self.answers.bytes(paragraph.scene(self.job.puzzle()).svg().as_bytes()),
            _ => self.tell(paragraph, true),
        }
    }

    fn tell(&mut self, paragraph: &Paragraph<'_>, with_picture: bool) {
        let colour = self.console.colour;
        self.answers.line(paragraph.text(colour));
        if with_picture {
            self.answers
                .line(format_args!("\n{}", paragraph.scene(self.job.puzzle()).text(colour)));
        }
    }
}
