//! `hint`: a game's mistakes, or the easiest steps up to the next digit.

use std::ffi::OsString;

use celldance::{Game, Hint, HintEnd, render};

use crate::cli::pager::Pager;
use crate::cli::{Answers, Console, Format, Inputs, Job, Meter, Pass, Status};

/// Give the easiest steps up to the next digit, and no further
///
/// A player's entries and notes are taken from the record, or from the input with --against. Any
/// mistakes in them come first, with status 1, and no step is given that the notes show as done.
///
/// Piped, each step is one line: its technique, its rating and the reasoning in words. A puzzle
/// with no solution gets the reason in place of a hint, and status 1. The techniques are those that
/// players know; for the smallest proof that a digit cannot go in a cell, use `explain`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance hint demo
  celldance hint my-grid.txt --against puzzle.txt --nudge
  celldance hint my-grid.txt --against puzzle.txt --format marks > next.txt
  celldance hint puzzles.txt --all --format json
  celldance hint puzzle.txt --format svg > hint.svg")]
pub struct Args {
    /// Read the input as a player's progress on this puzzle
    #[arg(long, value_name = "PUZZLE")]
    against: Option<OsString>,

    /// Say only what to look for and where: no digit, and no cell's answer
    #[arg(long, conflicts_with = "all")]
    nudge: bool,

    /// Give every step to the solution, as `rate` takes them
    #[arg(long)]
    all: bool,

    /// How to print the hint; `grid` and `svg` draw each step, and `marks` is the board after them
    /// [default: on a terminal, grid, one step at a time; otherwise line]
    #[arg(long, value_parser = Format::among(&FORMATS), help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    inputs: Inputs,
}

const FORMATS: [Format; 6] =
    [Format::Line, Format::Grid, Format::Marks, Format::Json, Format::Csv, Format::Svg];

struct Hinting<'a> {
    args: &'a Args,
    console: &'a Console,
    format: Format,
}

pub fn run(args: Args, console: &Console) -> Status {
    let for_people = if args.nudge || args.all { Format::Line } else { Format::Grid };
    let format = Format::choose(args.format, console, for_people);
    if args.nudge && matches!(format, Format::Grid | Format::Marks | Format::Svg) {
        console.fail("a board would give the step away: --nudge takes --format line, json or csv");
    }
    let keys: &[&str] = match args.nudge {
        true => &["verdict", "technique", "text", "cells"],
        false => &["verdict", "remark", "steps", "wrong_entries", "lost_notes"],
    };
    let inputs = match &args.against {
        Some(against) => args.inputs.with_attempts(None, Some(against), console),
        None => args.inputs.clone(),
    };
    let pass = Pass::new(console, &inputs, format, "hinting").keys(keys);
    let pass = if args.nudge { pass } else { pass.separated() };
    let run = Hinting { args: &args, console, format };
    let is_paged = args.format.is_none() && format == Format::Grid;
    let summary = match is_paged.then(|| Pager::open(console)).flatten() {
        Some(mut pager) => pass.in_turn(&mut |job, answers| {
            let Some((game, hint)) = run.hint(job, answers) else { return };
            pager.show(&render::hint_parts(game, &hint, true, console.colour), answers);
        }),
        None => pass.in_parallel_or_drawn(&|job, answers| {
            let Some((game, hint)) = run.hint(job, answers) else { return };
            run.write(Job { variant: &game.puzzle().into(), ..job }, game, &hint, answers);
        }),
    };
    summary.status
}

impl Hinting<'_> {
    fn hint(&self, job: Job<'_>, answers: &mut Answers<'_>) -> Option<(Game, Hint)> {
        let (game, _) =
            job.entry.game().map_err(|error| answers.refuse(job, error.cause())).ok()?;
        let meter = Meter::new(self.console, "searching");
        let hint = answers.run_fairly(meter, |progress| {
            if self.args.all {
                game.all_steps_with(progress)
            } else if game.is_begun() || self.args.against.is_some() {
                game.hint_with(progress)
            } else {
                // On a bare board any digit may be an entry, so any may be to blame.
                game.puzzle().hint_with(progress)
            }
        });
        if matches!(hint.end, HintEnd::NoSolution(flaw) if !flaw.suspects.is_empty()) {
            answers.note(job, "if this is a game in progress, --against PUZZLE names its mistakes");
        }
        if let HintEnd::NoSolution(_) | HintEnd::Mistaken(_) = hint.end {
            answers.raise(Status::NoSolution);
        }
        Some((game, hint))
    }

    fn write(&self, job: Job<'_>, game: Game, hint: &Hint, answers: &mut Answers<'_>) {
        match (self.format, self.args.nudge) {
            (Format::Json | Format::Csv, true) => {
                answers.record(job, &job.record().with_nudge(hint))
            }
            (Format::Json | Format::Csv, false) => {
                answers.record(job, &job.record().with_hint(hint))
            }
            (_, true) => answers.line(hint.nudge().text),
            (Format::Svg, _) => answers.bytes(render::hint_svg(game, hint).as_bytes()),
            (Format::Marks, _) => write_marks(job, game, hint, answers),
            (Format::Line, _) if !self.console.is_terminal => {
                if let Some(remark) = hint.remark() {
                    answers.line(remark);
                }
                for step in &hint.steps {
                    answers.line(format_args!("{}: {}", step.heading(), step.text()));
                }
            }
            (format, _) => {
                let text = render::hint(game, hint, format == Format::Grid, self.console.colour);
                answers.bytes(text.as_bytes());
            }
        }
    }
}

/// The board after the hint. The remark goes to standard error, so that the board reads back.
fn write_marks(job: Job<'_>, game: Game, hint: &Hint, answers: &mut Answers<'_>) {
    if let Some(remark) = hint.remark() {
        answers.note(job, remark);
    }
    let board = match hint.end {
        // A wrong digit would take true ones from the marks of the cells that it sees.
        HintEnd::Mistaken(_) | HintEnd::NoSolution(_) => game.progress(),
        _ => hint.steps.iter().fold(game, Game::with_step).candidates(),
    };
    answers.bytes(render::marks(&board).as_bytes());
}
