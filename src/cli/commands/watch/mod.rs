//! `watch`: the chain at work.

mod code;
mod frame;
mod generators;
mod parts;
mod player;
mod screen;

use std::sync::Once;

use celldance::{Move, Opening, Show};

use crate::cli::{Answers, Console, Format, Inputs, Job, Pass, Status, number};
use player::{Ending, Player};
use screen::Signals;

/// Watch the chain of generators at work
///
/// On a terminal this is an animation. Space pauses, the right and left arrows (or `s` and `b`)
/// step, `r` restarts, `+` and `-` change the speed, `n` runs to the next solution, `p` changes
/// between the pruned dance and the plain one, and `q` quits.
///
/// Where pruning leaves the generators nothing to choose, the plain dance is shown instead, if it
/// is short.
///
/// Piped, each move is a line of tab-separated fields: `forward`, a cell and a digit; `back` and a
/// cell; or `solution` and a grid.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance watch demo
  celldance watch hard
  celldance watch blank --plain --limit 1 | head")]
pub struct Args {
    /// Run the bare dance: a generator for every open cell, and nothing deduced
    #[arg(long)]
    plain: bool,

    /// Stop after N solutions of each puzzle
    #[arg(long, value_name = "N", value_parser = number::amount)]
    limit: Option<u64>,

    /// How to show the moves; `grid` in a pipe prints every frame [default: grid on a terminal,
    /// otherwise line]
    #[arg(long, value_parser = Format::among(&[Format::Line, Format::Grid, Format::Json]))]
    #[arg(help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args, console: &Console) -> Status {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if console.is_terminal && is_dumb && args.format.is_none() {
        console.note("celldance: TERM=dumb cannot show the animation, so here are its moves");
    }
    let can_animate = console.is_terminal && !is_dumb;
    let format = args.format.unwrap_or(if can_animate { Format::Grid } else { Format::Line });
    let signals = (format == Format::Grid && can_animate).then(Signals::catch).transpose();
    let signals =
        signals.unwrap_or_else(|error| console.fail(format_args!("cannot catch signals: {error}")));
    let pass = Pass::new(console, &args.inputs, format, "watching").separated().with_rules();
    let noted = [Once::new(), Once::new()];
    let summary = pass.in_turn(&mut |job, answers| {
        answers.note_clash(job);
        let dance = if args.plain { job.variant.plain_dance() } else { job.variant.dance() };
        let mut show = Show::new(dance).limit(args.limit.unwrap_or(u64::MAX));
        // The notes and the animation go straight to the console, so earlier output goes first.
        answers.flush();
        let Some(signals) = &signals else {
            note_opening(&show, console, &noted);
            return print_moves(&mut show, console, format, job, answers);
        };
        let ending = Player::new(&mut show, job.rules(), console).play(signals);
        let ending = ending
            .unwrap_or_else(|error| console.fail(format_args!("cannot use the terminal: {error}")));
        answers.line(parts::still(&show, job.rules(), console));
        if ending == Ending::Quit {
            answers.quit();
        }
    });
    summary.status
}

/// Says that pruning leaves nothing to choose, once a run for each of the two cases.
fn note_opening(show: &Show, console: &Console, [instead, on_offer]: &[Once; 2]) {
    let (once, advice) = match show.opening() {
        Opening::PlainInstead => (instead, "so this is the plain dance"),
        Opening::PlainOnOffer => (on_offer, "and --plain shows the generators at length"),
        _ => return,
    };
    once.call_once(|| {
        console.note(format_args!("celldance: pruning leaves nothing to choose, {advice}"));
    });
}

fn print_moves(
    show: &mut Show,
    console: &Console,
    format: Format,
    job: Job<'_>,
    answers: &mut Answers<'_>,
) {
    let json = job.record();
    while let Some(step) = show.advance() {
        match (format, step) {
            (Format::Grid, _) => answers.line(parts::still(show, job.rules(), console) + "\n"),
            (Format::Json, _) => {
                let on = |name: &str, cell: celldance::Cell| {
                    json.clone().with("move", name).with("cell", cell.to_string())
                };
                let json = match step {
                    Move::Forward(cell, digit) => on("forward", cell).with("digit", digit.get()),
                    Move::Back(cell) => on("back", cell),
                    Move::Solution(grid) => {
                        json.clone().with("move", "solution").with("solution", grid.to_string())
                    }
                };
                answers.record(job, &json);
            }
            (_, Move::Forward(cell, digit)) => {
                answers.line(format_args!("forward\t{cell}\t{digit}"))
            }
            (_, Move::Back(cell)) => answers.line(format_args!("back\t{cell}")),
            (_, Move::Solution(grid)) => answers.line(format_args!("solution\t{grid}")),
        }
        if answers.report.out.len() >= 1 << 13 {
            answers.flush();
        }
    }
}
