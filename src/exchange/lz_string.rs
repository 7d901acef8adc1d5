//! LZ-string, the variant of LZW by Pieroxy, in its base64 form.
//!
//! The text is UTF-16. Each code has as many bits as the dictionary needs so far, the least
//! significant first. Codes 0 and 1 bring a new unit of 8 or 16 bits, and 2 ends the text.

use std::collections::HashMap;
use std::ops::Range;

use super::Refusal;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const NARROW: usize = 0;
const WIDE: usize = 1;
const END: usize = 2;
const FIRST_PHRASE: usize = 3;
/// The most units that a link may unpack to. The largest puzzles have a hundredth of it.
pub const LONGEST: usize = 1 << 20;

/// How many bits a code takes when the highest that can occur is `highest`.
fn width(highest: usize) -> u32 {
    highest.ilog2() + 1
}

/// The text in `data`. Whatever follows its end is not looked at.
pub fn decompress(data: &[u8]) -> Result<String, Refusal> {
    let damaged = || Refusal::Encoding("the link is damaged or cut short".into());
    let sextets = data.iter().map_while(|&byte| match byte {
        // A link loses its `+` to a space, and the alphabet for addresses has `-` for `/`.
        b' ' => Some(62),
        b'-' => Some(63),
        _ => ALPHABET.iter().position(|&letter| letter == byte),
    });
    let mut bits = sextets.flat_map(|sextet| (0..6).rev().map(move |place| sextet >> place & 1));
    let mut take = |count: u32| {
        (0..count).try_fold(0, |code, place| Some(code | bits.next()? << place)).ok_or_else(damaged)
    };
    // A phrase is a stretch of the text so far, so the dictionary holds no copies.
    let (mut text, mut phrases) = (Vec::<u16>::new(), Vec::<Range<usize>>::new());
    loop {
        let start = text.len();
        match take(width((FIRST_PHRASE + phrases.len() - 1).max(END)))? {
            END => return String::from_utf16(&text).map_err(|_| damaged()),
            code @ (NARROW | WIDE) => {
                text.push(take(if code == NARROW { 8 } else { 16 })? as u16);
                // The new unit takes its code before the newest phrase, which ends in it.
                phrases.insert(phrases.len().saturating_sub(1), start..start + 1);
            }
            code => {
                // The newest phrase ends in the unit that is written first here.
                for place in phrases.get(code - FIRST_PHRASE).ok_or_else(damaged)?.clone() {
                    text.push(text[place]);
                }
            }
        }
        phrases.push(start..text.len() + 1);
        if text.len() > LONGEST {
            return Err(Refusal::Limit);
        }
    }
}

/// The base64 form of `text`.
pub fn compress(text: &str) -> String {
    let mut bits = Vec::new();
    let mut put = |code: usize, count: u32| bits.extend((0..count).map(|place| code >> place & 1));
    // Each phrase is a shorter one, or none, and a unit.
    let mut phrases: HashMap<(Option<usize>, u16), usize> = HashMap::new();
    let (mut highest, mut newest) = (END, None);
    let mut units = text.encode_utf16().peekable();
    while let Some(unit) = units.next() {
        let mut code = phrases.get(&(None, unit)).copied().unwrap_or(NARROW);
        if code == NARROW {
            let (kind, count) = if unit < 256 { (NARROW, 8) } else { (WIDE, 16) };
            put(kind, width(highest));
            put(unit.into(), count);
            code = highest.max(FIRST_PHRASE);
            highest += 1;
            phrases.insert((None, unit), code);
            phrases.extend(newest.map(|phrase| (phrase, highest)));
        } else {
            while let Some(&longer) =
                units.peek().and_then(|&next| phrases.get(&(Some(code), next)))
            {
                code = longer;
                units.next();
            }
            put(code, width(highest));
        }
        highest += 1;
        newest = units.peek().map(|&next| (Some(code), next));
        phrases.extend(newest.map(|phrase| (phrase, highest)));
    }
    put(END, width(highest));
    bits.resize(bits.len() / 6 * 6 + 6, 0);
    let sextet = |bits: &[usize]| bits.iter().fold(0, |sextet, bit| sextet << 1 | bit);
    let data = String::from_iter(bits.chunks(6).map(|bits| char::from(ALPHABET[sextet(bits)])));
    format!("{data:=<width$}", width = data.len().next_multiple_of(4))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pair was made with the `lz-string` package of npm.
    #[test]
    fn it_agrees_with_the_original() {
        let (text, data) = ("aaaaaaa, Zoë ◯◯ 🙂 abababab", "IY3A0AEBaD2DXlD3pEyheDcEJ7lgCNf5yA==");
        assert_eq!(compress(text), data);
        assert_eq!(decompress(data.as_bytes()).unwrap(), text);
    }

    #[test]
    fn every_length_comes_back_and_no_shorter_data_does() {
        let text = String::from_iter((0..400u32).map(|n| char::from(b'a' + (n * n / 7 % 5) as u8)));
        for length in 0..text.len() {
            let data = compress(&text[..length]);
            assert_eq!(decompress(data.as_bytes()).unwrap(), text[..length]);
            let cut = data.trim_end_matches('=').len().saturating_sub(3);
            assert!(decompress(&data.as_bytes()[..cut]).is_err());
        }
    }

    #[test]
    fn a_short_link_to_a_huge_text_is_refused() {
        let data = compress(&" ".repeat(LONGEST + 1));
        assert!(data.len() < 4000 && matches!(decompress(data.as_bytes()), Err(Refusal::Limit)));
    }
}
