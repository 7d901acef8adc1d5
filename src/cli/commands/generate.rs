//! `generate`.

use crate::cli::console::Console;
use crate::cli::status::Status;

/// Make new puzzles
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, console: &Console) -> Status {
    console.fail("this command is not built yet")
}
