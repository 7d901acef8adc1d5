//! What the tests share.

pub mod oracle;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The puzzle of Benoit Daloze's TRICK 2015 entry, which has two solutions.
pub const TRICK: &str =
    "19...8..5..2.5..898.674.........4.92.23.7.81.56.8.........279.393..8.1..2..5...48";

/// A file of the extra data, in the folder that `CELLDANCE_SHARED` names. Tests that call this
/// are ignored by default.
pub fn shared(name: &str) -> PathBuf {
    let folder = std::env::var_os("CELLDANCE_SHARED").expect("CELLDANCE_SHARED names the data");
    let path = Path::new(&folder).join(name);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// The tab-separated rows of a shared file, without its comments.
pub fn shared_rows(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(shared(name)).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#'));
    rows.map(|row| row.split('\t').map(String::from).collect()).collect()
}

/// The real binary with these arguments, to be run from the top of the checkout.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_celldance"));
    command.args(args).current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("CLICOLOR_FORCE");
    command
}

/// What a finished command printed.
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs the binary with `input` on its standard input.
pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = command(args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // A command may finish without reading everything.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        status: output.status.code().expect("no signal ends the command"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Holds `text` against `snapshots/NAME.snap`.
pub fn snapshot(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots"),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}

/// Holds a command's status and both its streams against `snapshots/NAME.snap`.
pub fn snapshot_run(name: &str, args: &[&str], input: &str) {
    let Run { status, stdout, stderr } = run(args, input);
    let args = args.join(" ");
    snapshot(name, &format!("$ celldance {args}\n{stdout}--- stderr\n{stderr}--- status {status}"));
}

/// Runs `work` on a rayon pool of this many threads.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// What the `text` elements of an SVG document say. The document must be well formed.
pub fn svg_texts(svg: &str) -> Vec<String> {
    use quick_xml::events::Event;

    let mut reader = quick_xml::Reader::from_str(svg);
    let mut texts = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if tag.name().as_ref() == "text" => {
                let span = reader.read_to_end(tag.name()).unwrap();
                texts.push(svg[span.start as usize..span.end as usize].to_owned());
            }
            Event::Eof => return texts,
            _ => {}
        }
    }
}

/// What version 0.1.0 wrote, which every later version must open.
pub const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/released-0.1.0");
