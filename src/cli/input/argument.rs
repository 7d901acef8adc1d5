//! What an argument stands for: a file, standard input, a built-in puzzle, or a puzzle itself.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use celldance::{ParseErrorKind, ReadError, Reader};

const BUILT_IN: [(&str, &str); 6] = [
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
    (
        "killer",
        ".............7.........................................................1....4.... \
         rules: cage 26 r6c9 r7c9 r7c8 r8c8 r6c8; cage 16 r4c1 r4c2 r5c2; \
         cage 30 r9c4 r9c3 r8c4 r8c3 r9c2; cage 12 r1c8 r1c7 r1c6 r2c8; cage 13 r5c7 r5c6 r6c7; \
         cage 25 r2c5 r2c4 r1c4 r1c5; cage 19 r2c2 r2c3 r1c3; cage 25 r1c2 r1c1 r2c1 r3c1 r3c2; \
         cage 16 r2c9 r3c9 r4c9; cage 12 r6c3 r6c2 r5c3 r7c2; cage 15 r3c5 r3c4 r3c3 r3c6; \
         cage 27 r4c6 r4c7 r3c7 r2c7; cage 28 r6c5 r6c4 r7c5 r7c6 r8c5; \
         cage 19 r7c1 r6c1 r5c1 r8c1 r8c2; cage 1 r2c6; cage 14 r7c4 r7c3; cage 9 r6c6; \
         cage 14 r5c9 r5c8 r4c8; cage 6 r9c5 r9c6; cage 15 r5c4 r4c4 r4c5 r5c5; cage 9 r8c7 r8c6; \
         cage 10 r9c8 r9c7; cage 6 r9c1; cage 3 r1c9; cage 9 r3c8; cage 8 r7c7; cage 8 r4c3; \
         cage 10 r8c9 r9c9",
    ),
    // Mitchell Lee, 2020.
    (
        "miracle",
        "......................................1............2............................. \
         rules: anti-knight; anti-king; non-consecutive",
    ),
];

pub type Stream = Box<dyn Read + Send>;

pub fn built_in_names() -> String {
    BUILT_IN.map(|(name, _)| name).join(", ")
}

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
        Err(io::Error::other(format!(
            "no such file, and no built-in puzzle ({})",
            built_in_names()
        )))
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
