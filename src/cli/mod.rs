//! Flags, streams, progress, colour and exit status. Only the library's public API is used here.
//!
//! | Modules | Job |
//! |---|---|
//! | `commands` | Each command's flags, and how it answers one `job` |
//! | `input`, `number`, `format` | The arguments that commands share |
//! | `batch` | Reads the inputs, and hands the jobs to a command on every thread |
//! | `answers`, `grids`, `table`, `carried`, `pager` | What a command writes: lines, JSON and CSV |
//! | `report`, `queue`, `printer`, `complaints` | Holds that until its turn, and prints it |
//! | `meter`, `tally` | Progress, and the closing summary |
//! | `console`, `output_file`, `interrupt`, `status` | Streams, signals and the exit status |

mod answers;
mod batch;
mod carried;
mod commands;
mod complaints;
mod console;
mod format;
mod grids;
mod input;
mod interrupt;
mod job;
mod lock;
mod meter;
mod number;
mod output_file;
mod pager;
mod printer;
mod queue;
mod report;
mod status;
mod table;
mod tally;

use std::num::NonZeroUsize;

use celldance::render::{Colour, escaped};
use clap::{CommandFactory, FromArgMatches, Parser};

use answers::Answers;
use batch::Pass;
use commands::Command;
use complaints::Complaint;
use console::Console;
use format::{Format, boxed};
use grids::GridStream;
use input::Inputs;
use job::Job;
use lock::lock;
use meter::Meter;
use report::RunSummary;
use status::Status;
use table::Table;
use tally::Tally;

/// List and count the solutions of a 9x9 Sudoku, and watch the search dance
#[derive(Parser)]
#[command(name = "celldance", max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Use N threads [default: every core]
    #[arg(short = 'j', long, global = true, value_name = "N", value_parser = number::threads)]
    #[arg(help_heading = "Running")]
    threads: Option<NonZeroUsize>,

    /// Show no progress or summary
    #[arg(short, long, global = true, help_heading = "Running")]
    quiet: bool,
}

const AFTER_HELP: &str = "\
Examples:
  celldance list newspaper         Every solution of a built-in puzzle
  celldance count blank            How many Sudoku grids there are
  celldance watch demo --plain     The chain of generators at work
  celldance solve puzzles.txt      None, one or many, for a whole file
  celldance generate --level hard  A new puzzle

Exit status:
  0  Done
  1  A puzzle has no solution, or an attempt is wrong
  2  Bad usage, malformed input, or a failed read or write";

/// The whole command line, as help, completions and the manual describe it.
fn definition() -> clap::Command {
    let version = format!("{} ({})", env!("CARGO_PKG_VERSION"), celldance::instruction_set());
    Cli::command().version(&*version.leak())
}

/// Runs the command that the process's arguments name.
pub fn run() -> Status {
    let matches = definition().try_get_matches();
    let cli = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(error) => return explain_usage(&error),
    };
    interrupt::listen();
    let cores = || std::thread::available_parallelism().ok();
    let threads = cli.threads.or_else(cores).map_or(1, NonZeroUsize::get);
    let console = Console::new(threads, cli.quiet);

    let mut pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    if threads == 1 {
        pool = pool.use_current_thread();
    }
    if let Err(error) = pool.build_global() {
        console.fail(format_args!("cannot start {threads} threads: {error}"));
    }
    cli.command.run(&console)
}

/// Prints a usage error, or the help or version that was asked for. Unlike clap's own exit, this
/// notices a failed write.
fn explain_usage(error: &clap::Error) -> Status {
    if error.use_stderr() {
        print_usage_error(error);
        return Status::Failed;
    }
    let console = Console::new(1, true);
    let text = error.render();
    let text =
        if console.colour == Colour::Off { text.to_string() } else { text.ansi().to_string() };
    console.write(text.as_bytes());
    Status::Done
}

/// Clap quotes the arguments as they came, and a terminal would obey their control characters. So
/// the message is the one for the same arguments with those spelled out.
fn print_usage_error(error: &clap::Error) {
    let typed = Vec::from_iter(std::env::args_os().map(|arg| arg.to_string_lossy().into_owned()));
    let spelled = Vec::from_iter(typed.iter().map(|arg| escaped(arg)));
    if spelled == typed {
        return drop(error.print());
    }
    match definition().try_get_matches_from(spelled) {
        Err(error) if error.use_stderr() => drop(error.print()),
        _ => error.to_string().lines().for_each(|line| anstream::eprintln!("{}", escaped(line))),
    }
}
