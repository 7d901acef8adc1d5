//! One file a command: its flags, its help and how it answers a puzzle.
//!
//! Help shows the headings in the order of the fields, so `inputs` is the last of each `Args`.

mod candidates;
mod canon;
mod check;
mod convert;
mod count;
mod explain;
mod generate;
mod hint;
mod list;
mod manual;
mod minimize;
mod rate;
mod sample;
mod solve;
mod watch;

use crate::cli::{Console, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    List(list::Args),
    Count(count::Args),
    Watch(watch::Args),
    Solve(solve::Args),
    Sample(sample::Args),
    Candidates(candidates::Args),
    Hint(hint::Args),
    Explain(explain::Args),
    Rate(rate::Args),
    Check(check::Args),
    Generate(generate::Args),
    Minimize(minimize::Args),
    Canon(canon::Args),
    Convert(convert::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  celldance completions bash > ~/.local/share/bash-completion/completions/celldance"
    )]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  celldance man | man -l -")]
    Man,
}

impl Command {
    pub fn run(self, console: &Console) -> Status {
        match self {
            Command::List(args) => list::run(args, console),
            Command::Count(args) => count::run(args, console),
            Command::Solve(args) => solve::run(args, console),
            Command::Sample(args) => sample::run(args, console),
            Command::Candidates(args) => candidates::run(args, console),
            Command::Rate(args) => rate::run(args, console),
            Command::Explain(args) => explain::run(args, console),
            Command::Generate(args) => generate::run(args, console),
            Command::Minimize(args) => minimize::run(args, console),
            Command::Check(args) => check::run(args, console),
            Command::Hint(args) => hint::run(args, console),
            Command::Canon(args) => canon::run(args, console),
            Command::Convert(args) => convert::run(args, console),
            Command::Watch(args) => watch::run(args, console),
            Command::Completions { shell } => manual::completions(shell, console),
            Command::Man => manual::page(console),
        }
    }
}
