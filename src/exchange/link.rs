//! Links that hold a puzzle. None is ever fetched.

use percent_encoding::percent_decode_str;

use super::{Drawings, Import, Refusal, f_puzzles, iss, lz_string};

const SUDOKU_PAD: [&str; 3] =
    ["sudokupad.app/", "sudokupad.svencodes.com/", "crackingthecryptic.com/"];
const ADVICE: &str = "ask the setter for the f-puzzles link";

/// The puzzle, if `text` has a link to one on a site that we know.
pub fn read(text: &str, drawings: Drawings) -> Option<Result<Import, Refusal>> {
    if !text.contains('/') && !text.starts_with("fpuz") {
        return None;
    }
    let lower = text.to_ascii_lowercase();
    let after = |start: &str| lower.find(start).map(|at| &text[at + start.len()..]);
    let refuse = |cause: String| Some(Err(Refusal::Encoding(cause)));
    let data = if let Some(query) = after("interactive-sudoku-solver/") {
        let string = parameter(query, "q")?.split(['&', '#', ' ', '\t']).next()?.replace('+', " ");
        return Some(iss::read(&percent_decode_str(&string).decode_utf8_lossy()));
    } else if let Some(query) = after("sudokumaker.app/") {
        parameter(query, "puzzle")?;
        return refuse("SudokuMaker's links are not read; export the puzzle for f-puzzles".into());
    } else if let Some(query) = after("f-puzzles.com/") {
        match parameter(query, "load") {
            Some(data) => data,
            None => return parameter(query, "id").and(refuse(short_link("f-puzzles"))),
        }
    } else {
        let path =
            SUDOKU_PAD.into_iter().find_map(after).or(text.starts_with("fpuz").then_some(text))?;
        let id = parameter(path, "puzzleid").unwrap_or(path);
        let id = id.trim_start_matches("sudoku/").trim_start_matches("puzzle/");
        match id.strip_prefix("fpuzzles").or(id.strip_prefix("fpuz")) {
            Some(data) if data.starts_with("N4") || path != text => data,
            _ if path == text || !id.starts_with(char::is_alphanumeric) => return None,
            _ if ["scl", "ctc", "scf"].iter().any(|kind| id.starts_with(kind)) && id.len() > 20 => {
                return refuse(format!(
                    "this kind of SudokuPad link draws its rules and does not state them; {ADVICE}"
                ));
            }
            _ => return refuse(short_link("SudokuPad")),
        }
    };
    if data.contains("://") {
        return refuse("two links on one line; give each a line".into());
    }
    let json = lz_string::decompress(&Vec::from_iter(percent_decode_str(data)));
    let no_puzzle = || Err(Refusal::Encoding("the link holds no f-puzzles JSON".into()));
    Some(json.and_then(|json| f_puzzles::read(&json, drawings).unwrap_or_else(no_puzzle)))
}

/// The link that opens this f-puzzles JSON in SudokuPad.
pub fn write(json: &str) -> String {
    // Two slashes in a path may become one on the way.
    format!("https://sudokupad.app/fpuzzles{}", lz_string::compress(json).replace("//", "%2F%2F"))
}

/// The rest of the link from the value of a parameter on.
fn parameter<'a>(query: &'a str, name: &str) -> Option<&'a str> {
    ['?', '&'].into_iter().find_map(|sign| Some(query.split_once(&format!("{sign}{name}="))?.1))
}

fn short_link(site: &str) -> String {
    format!("a short link of {site} holds no puzzle, and links are not fetched; {ADVICE}")
}
