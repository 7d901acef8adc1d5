//! The tokens that the bracketed literals of most programming languages share.

use std::borrow::Cow;

use crate::text::boards::value::Value;

/// What opens a comment or a string that may span lines, and what closes it.
const SPANS: [(&str, &str); 6] =
    [("/*", "*/"), ("(* ", "*)"), ("{- ", "-}"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("`", "`")];
const LINE_COMMENTS: [&str; 6] = ["#", "//", "%", "-- ", ";;", "! "];
const SEPARATORS: [char; 10] = [' ', '\t', ',', ';', ':', '=', '|', '&', '\\', '+'];

pub enum Token<'a> {
    Open(u8),
    Close,
    /// A string or word before `:` or `=`.
    Key(&'a str),
    /// Any other string, with its quotes, or a word that may be a cell.
    Item(&'a str),
    /// The start of a comment or a string that runs up to `end`, perhaps on a later line.
    Span {
        end: &'static str,
        is_string: bool,
    },
}

/// Where the first bracket stands that opens data rather than a remark like `[hard]` or `(9x9)`.
pub fn find_opening(text: &str) -> Option<usize> {
    memchr::memchr3_iter(b'[', b'{', b'(', text.as_bytes()).find(|&at| {
        let inside = text[at + 1..].trim_start();
        let after_name = inside.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let name = &inside[..inside.len() - after_name.len()];
        let is_data = !inside.starts_with(char::is_alphabetic)
            || after_name.starts_with([',', ':', '!', '[', '(', '<', '.'])
            || after_name.starts_with(' ') && !Value::of_field(name, 0).is_wrong();
        // A parenthesis must be that of a call, an assignment or a list of lists.
        let is_code = || {
            let is_called =
                text[..at].ends_with(|c: char| c.is_alphanumeric() || "_>!'".contains(c));
            let is_assigned = text[..at].trim_end().ends_with('=');
            is_data && (is_called || is_assigned) && !inside.starts_with("\"\"\"")
        };
        match text.as_bytes()[at] {
            b'(' => inside.starts_with('(') || is_code(),
            _ => is_data,
        }
    })
}

/// Takes the next token off `rest`, passing over separators, comments, types and calls.
pub fn next_token<'a>(rest: &mut &'a str) -> Option<Token<'a>> {
    loop {
        let text = *rest;
        if let Some((start, end)) = SPANS.iter().find(|(start, _)| text.starts_with(start)) {
            *rest = &text[start.len()..];
            return Some(Token::Span { end, is_string: start == end });
        }
        let is_remark = |rest: &str| rest.trim_start().split(' ').next().is_some_and(is_prose_word);
        if LINE_COMMENTS.iter().any(|start| text.starts_with(start)) && !text.starts_with("#(")
            || text.strip_prefix("; ").is_some_and(is_remark)
        {
            return None;
        }
        let length = match *text.as_bytes() {
            [] => return None,
            [quote @ (b'"' | b'\''), second, ..] if (quote, second) != (b'\'', b'(') => {
                string_length(text.as_bytes(), quote)
            }
            _ => text
                .find(|c| SEPARATORS.contains(&c) && c != '+' || "[]{}()\"".contains(c))
                .unwrap_or(text.len()),
        };
        let token;
        (token, *rest) = text.split_at(length.max(1));
        let next = rest.trim_start();
        return Some(match token.as_bytes() {
            [bracket @ (b'[' | b'{' | b'(')] => Token::Open(*bracket),
            [b']' | b'}' | b')'] => Token::Close,
            _ if token.trim_matches(SEPARATORS).is_empty() => continue,
            _ if next.starts_with([':', '=']) && !next.starts_with("::") => Token::Key(token),
            _ if is_code(token, rest) => continue,
            _ => Token::Item(without_suffix(token)),
        });
    }
}

fn is_prose_word(word: &str) -> bool {
    word.len() > 2 && word.chars().all(char::is_alphabetic) && Value::of_field(word, 0).is_wrong()
}

/// Whether `word` is a type, a call or a mark of the language, given what follows it.
fn is_code(word: &str, rest: &str) -> bool {
    let is_name = word.starts_with(|c: char| c.is_alphabetic() || "._".contains(c))
        && word.len() < 40
        && word.contains(|c: char| c.is_alphabetic() && !"xX".contains(c))
        && Value::of_field(word, 0).is_wrong();
    let leads_on = rest.trim_start().starts_with(['[', '{', '(', '"', ':'])
        || word.len() > 1
            && rest.starts_with(' ')
            && rest.trim_start().starts_with(char::is_alphanumeric)
        || word.contains('<');
    is_name && leads_on && !["true", "false"].contains(&&*word.to_ascii_lowercase())
        || ["...", ">", "@", "'", "#", "new"].contains(&word)
        || word == "." && rest.starts_with('{')
}

/// The word without the type that follows a digit, as in `5u8`, `5L` or `5.0f`.
fn without_suffix(word: &str) -> &str {
    const TYPES: [&str; 14] =
        ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "usize", "L", "u", "U", "uy", "f"];
    let bare = TYPES.iter().find_map(|suffix| word.strip_suffix(suffix));
    let bare = bare.map(|number| number.trim_end_matches('_'));
    bare.filter(|number| number.len() <= 3 && number.parse::<f32>().is_ok()).unwrap_or(word)
}

/// A string ends at its closing quote, or else with the line.
fn string_length(text: &[u8], quote: u8) -> usize {
    let mut escaped = false;
    let is_end = |&byte: &u8| {
        let is_end = byte == quote && !escaped;
        escaped = byte == b'\\' && !escaped;
        is_end
    };
    text[1..].iter().position(is_end).map_or(text.len(), |inside| inside + 2)
}

/// What an item says, without its quotes and escapes.
pub fn unquote(item: &str) -> Cow<'_, str> {
    let inside = item.trim_matches(|c| c == '"' || c == '\'');
    if memchr::memchr(b'\\', item.as_bytes()).is_none() {
        return inside.into();
    }
    serde_json::from_str::<String>(item).unwrap_or_else(|_| inside.replace("\\n", "\n")).into()
}
