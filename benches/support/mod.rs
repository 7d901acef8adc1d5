//! Timing whole processes side by side.
#![allow(dead_code, unused_imports, reason = "each benchmark uses a part")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use celldance::Puzzle;
use tempfile::NamedTempFile;
use wait4::Wait4;

/// What one run of a process cost.
#[derive(Clone, Copy)]
pub struct Cost {
    /// User plus system seconds.
    pub cpu: f64,
    pub wall: f64,
    pub megabytes: f64,
}

/// The benchmark's flags, less the `--bench` that cargo adds.
pub fn args<Args: clap::Parser>() -> Args {
    Args::parse_from(std::env::args_os().filter(|arg| arg != "--bench"))
}

/// The release binary with these space-separated arguments.
pub fn celldance(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_celldance"));
    command.args(args.split_whitespace());
    command
}

/// Another program, given as a space-separated command line.
pub fn peer(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().expect("the peer's command is not empty"));
    command.args(words);
    command
}

/// Runs `command` with its output discarded. Status 1, "no solution", counts as success.
pub fn measure(command: &mut Command) -> Cost {
    let start = Instant::now();
    let child = command.stdout(Stdio::null()).spawn();
    let used = child.and_then(|mut child| child.wait4());
    let used = used.unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(matches!(used.status.code(), Some(0 | 1)), "{command:?}: {}", used.status);
    Cost {
        cpu: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
        wall: start.elapsed().as_secs_f64(),
        megabytes: used.rusage.maxrss as f64 / 1e6,
    }
}

/// Runs the rivals in turn, `rounds` times over, and keeps each one's best times and worst memory.
pub fn race(rounds: usize, mut rivals: impl FnMut() -> Vec<Command>) -> Vec<Cost> {
    let better = |(a, b): (Cost, Cost)| Cost {
        cpu: a.cpu.min(b.cpu),
        wall: a.wall.min(b.wall),
        megabytes: a.megabytes.max(b.megabytes),
    };
    (0..rounds)
        .map(|_| rivals().iter_mut().map(measure).collect::<Vec<_>>())
        .reduce(|best, round| best.into_iter().zip(round).map(better).collect())
        .expect("there is at least one round")
}

/// A file of the project's own data.
pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// A file of the extra data, if `CELLDANCE_SHARED` names its folder. Says so if it does not.
pub fn extra(name: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("CELLDANCE_SHARED");
    if folder.is_none() {
        eprintln!("not run: {name}, as CELLDANCE_SHARED is not set");
    }
    Some(Path::new(&folder?).join(name))
}

/// The puzzles in the first column of a file.
pub fn puzzles_in(path: &Path) -> Vec<Puzzle> {
    let text = std::fs::read_to_string(path);
    let text = text.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let rows = text.lines().filter(|line| !line.starts_with('#'));
    rows.map(|row| row.split('\t').next().unwrap_or(row).parse().unwrap()).collect()
}

/// A temporary file with one puzzle a line.
pub fn file_of(puzzles: impl IntoIterator<Item = Puzzle>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    let mut writer = std::io::BufWriter::new(file.as_file());
    for puzzle in puzzles {
        writeln!(writer, "{puzzle}").unwrap();
    }
    writer.into_inner().unwrap();
    file
}
