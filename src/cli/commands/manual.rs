//! `completions` and `man`: both are drawn from the flags' own definitions.

use std::io::{self, Write};

use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::cli::{Console, Status, definition};

/// The page needs a date: without one, the version moves up into its field.
const DATE: &str = "2026-12-25";

pub fn completions(shell: Shell, console: &Console) -> Status {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut definition(), "celldance", &mut script);
    console.write(&script);
    Status::Done
}

pub fn page(console: &Console) -> Status {
    let mut page = Vec::new();
    render(&mut page).expect("writing to memory cannot fail");
    console.write(&page);
    Status::Done
}

/// One page for everything, since a page for each command would have to be installed to be found.
fn render(page: &mut Vec<u8>) -> io::Result<()> {
    let program = definition().disable_help_subcommand(true);
    let man = Man::new(program.clone()).date(DATE).manual("User Commands");
    man.render_title(page)?;
    man.render_name_section(page)?;
    man.render_synopsis_section(page)?;
    man.render_options_section(page)?;
    for command in program.get_subcommands() {
        let mut intro = Roff::new();
        intro.control("SH", [format!("CELLDANCE {}", command.get_name().to_uppercase()).as_str()]);
        let about = command.get_long_about().or(command.get_about());
        intro.text([roman(about.map(ToString::to_string).unwrap_or_default())]).to_writer(page)?;

        let mut options = Vec::new();
        Man::new(command.clone().disable_help_flag(true)).render_options_section(&mut options)?;
        // The headings of a command's flags belong under the command's own.
        let options = String::from_utf8_lossy(&options).replace(".SH OPTIONS\n", "");
        page.write_all(options.replace("\n.SH ", "\n.SS ").as_bytes())?;
        verbatim(command, page)?;
    }
    page.write_all(b".SH NOTES\n")?;
    verbatim(&program, page)
}

/// The command's examples, with their line breaks kept.
fn verbatim(command: &clap::Command, page: &mut Vec<u8>) -> io::Result<()> {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    Roff::new()
        .control("PP", [])
        .control("nf", [])
        .text([roman(text)])
        .control("fi", [])
        .to_writer(page)
}
