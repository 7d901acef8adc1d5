//! The values of the flags that say which puzzles are wanted.

use std::io;
use std::ops::RangeInclusive;

use celldance::{ClueLayout, CluePattern, Level, SeRating, Technique};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::number;

/// No drawing of 81 cells is longer.
const LONGEST_PATTERN: u64 = 1 << 16;

pub fn layouts() -> impl TypedValueParser<Value = ClueLayout> {
    let names = ClueLayout::ALL.iter().map(|layout| layout.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<ClueLayout>())
}

pub fn levels() -> impl TypedValueParser<Value = Level> {
    let names = Level::ALL.iter().map(|level| level.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Level>())
}

pub fn clue_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    range(text, |end| end.parse().ok())
        .ok_or("expected a number of clues, such as 28, or a range, such as 26..30")
}

pub fn rating_range(text: &str) -> Result<RangeInclusive<SeRating>, &'static str> {
    range(text, number::rating)
        .ok_or("expected a rating, such as 4.2, or a range, such as 3.0..4.5")
}

fn range<T>(text: &str, read: fn(&str) -> Option<T>) -> Option<RangeInclusive<T>> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    Some(read(least)?..=read(most)?)
}

pub fn technique(text: &str) -> Result<Technique, String> {
    let hyphenated = |name: &str| name.to_lowercase().replace(' ', "-");
    text.parse().map_err(|_| {
        let names = Vec::from_iter(Technique::all().map(|technique| hyphenated(technique.name())));
        format!("expected one of {}", names.join(", "))
    })
}

/// The pattern in a file, on standard input for `-`, or typed in place.
pub fn pattern(argument: &str) -> Result<CluePattern, String> {
    let source: Box<dyn io::Read> = match std::fs::File::open(argument) {
        _ if argument == "-" => Box::new(io::stdin()),
        Ok(file) => Box::new(file),
        Err(_) if argument.chars().count() >= 81 => Box::new(argument.as_bytes()),
        Err(error) => return Err(error.to_string()),
    };
    let mut bytes = Vec::new();
    io::copy(&mut io::Read::take(source, LONGEST_PATTERN), &mut bytes)
        .map_err(|e| e.to_string())?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    text.parse::<CluePattern>().map_err(|error| error.to_string())
}
