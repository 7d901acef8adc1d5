//! What an argument stands for: a file, standard input, a built-in puzzle, or a puzzle itself.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use celldance::{ParseErrorKind, ReadError, Reader};

const BUILT_IN: [(&str, &str); 4] = [
    ("blank", "................................................................................."),
    // The example of Ruby Quiz 43 less two clues.
    (
        "newspaper",
        ".6.1.4.5...83.56..........18..4.7..6..6...3..7..9.1..45..........72.69...4.5.8.7.",
    ),
    // Arto Inkala, 2012.
    ("hard", "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."),
    // Made for `watch --plain`: its dance is short, yet backs up a long way.
    ("demo", ".1.2...6593..6.48..5.834........3.27..3...5..48.9........492.5..48.5..7159...8.4."),
];

pub type Stream = Box<dyn Read + Send>;

/// The argument's name in messages, and its content. A file wins over any other meaning.
pub fn open(argument: &OsStr) -> io::Result<(String, Stream)> {
    let name = argument.to_string_lossy().into_owned();
    if name == "-" {
        return Ok((name, Box::new(io::stdin())));
    }
    let error = match File::open(argument) {
        Ok(file) if !file.metadata()?.is_dir() => return Ok((name, Box::new(file))),
        Ok(_) => io::Error::other("a directory, not a file"),
        Err(error) if Path::new(argument).exists() => return Err(error),
        Err(error) => error,
    };
    if let Some((_, puzzle)) = BUILT_IN.iter().find(|(built_in, _)| *built_in == name) {
        Ok((name, Box::new(puzzle.as_bytes())))
    } else if is_typed_puzzle(&name) {
        Ok(("argument".into(), Box::new(io::Cursor::new(name))))
    } else if name.contains("://") || name.starts_with("www.") {
        Err(io::Error::other("the link holds no puzzle of 81 cells, and links are not fetched"))
    } else if error.kind() == io::ErrorKind::NotFound && !name.contains(['/', '\\', '.']) {
        Err(io::Error::other("no such file, and no built-in puzzle (blank, newspaper, hard)"))
    } else {
        Err(error)
    }
}

/// Whether `text` is a puzzle or an attempt at one, rather than the name of a missing file.
fn is_typed_puzzle(text: &str) -> bool {
    let Some(Err(ReadError::Parse(error))) = Reader::new(text.as_bytes()).with_rules().next()
    else {
        return true;
    };
    let letters = text.chars().filter(|c| c.is_alphabetic() && !"xX".contains(*c)).count();
    let extension = Path::new(text).extension().and_then(OsStr::to_str).unwrap_or_default();
    let is_file_name = (2..=5).contains(&extension.len())
        && extension.bytes().all(|byte| byte.is_ascii_lowercase());
    match error.kind() {
        _ if error.line().is_none() || is_file_name && !text.contains("://") => false,
        ParseErrorKind::Encoded | ParseErrorKind::OtherSize => true,
        ParseErrorKind::Variant if text.contains('~') => true,
        _ => text.contains("://") || text.len() >= 70 || text.len() >= 20 && letters <= 2,
    }
}

/// Whether opening the argument a second time leaves the first reader undisturbed. On macOS a
/// name such as `/dev/stdin` or `/dev/fd/3` shares its offset, even if it stands for a file.
pub fn can_reopen(argument: &OsStr) -> bool {
    let path = Path::new(argument);
    let is_device = |path: &Path| path.starts_with("/dev");
    argument != "-"
        && !is_device(path)
        && !path.canonicalize().is_ok_and(|target| is_device(&target))
        && path.metadata().ok().is_none_or(|metadata| metadata.is_file())
}
