//! OpenSudoku's collections and saved games, the one kind of XML that is read.

use quick_xml::{XmlVersion, events::BytesStart, events::Event};

use super::*;

const OTHER_XML: &str = "HTML, or XML that is not OpenSudoku's; paste the nine rows";
const DAMAGED: &str = "an OpenSudoku game that cannot be read";

#[derive(Default)]
pub struct OpenSudoku {
    /// The start of a tag or a comment that is not yet closed.
    pub unread: String,
    has_root: bool,
}

impl OpenSudoku {
    pub fn read(&mut self, line: &Line, records: &mut Records) -> Result<()> {
        self.unread.extend([&*lossy(&line.bytes), if line.is_cut { "" } else { " " }]);
        let (mut xml, mut done) = (quick_xml::Reader::from_str(&self.unread), 0);
        (xml.config_mut().allow_unmatched_ends, xml.config_mut().check_end_names) = (true, false);
        while let Some(event) = xml.read_event().ok().filter(|event| *event != Event::Eof) {
            done = xml.buffer_position() as usize;
            let (Event::Start(tag) | Event::Empty(tag)) = event else { continue };
            let is_named = |name| tag.name().as_ref().eq_ignore_ascii_case(name);
            if !std::mem::replace(&mut self.has_root, true) && !is_named("opensudoku") {
                return Kind::Encoded.fail(line.number, OTHER_XML);
            } else if is_named("game") {
                let game = game(&tag, line.number, records);
                records.push(game.unwrap_or_else(|| Kind::Encoded.fail(line.number, DAMAGED)));
            }
        }
        self.unread = self.unread.get(done..).unwrap_or_default().into();
        let too_long = || Kind::Limit.fail(line.number, "a tag or a comment is longer than 16 KiB");
        if self.unread.len() > 16 << 10 { too_long() } else { Ok(()) }
    }
}

/// The data is 81 cells, or a version and then `digit|notes|editable|` for each cell.
fn game(tag: &BytesStart<'_>, line: u64, records: &Records) -> Option<Outcome> {
    let data = tag.attributes().flatten().find(|a| a.key.as_ref().eq_ignore_ascii_case("data"))?;
    let data = data.normalized_value(XmlVersion::Implicit1_0).ok()?.to_ascii_lowercase();
    let Some(saved) = data.strip_prefix("version: ") else {
        return prose::field(data.as_bytes(), Role::Puzzle, line, records);
    };
    let (version, cells) = saved.split_once(char::is_whitespace)?;
    let fields = Vec::from_iter(cells.trim().split('|').filter(|field| !field.is_empty()));
    let [mut puzzle, mut entries, mut notes] = [Puzzle::BLANK; 3];
    (fields.len() == 3 * 81).then_some(())?;
    for (cell, [digit, noted, is_editable]) in Cell::all().zip(fields.as_chunks().0) {
        let board = if is_editable.parse::<u8>().ok()? == 0 { &mut puzzle } else { &mut entries };
        *board = if *digit == "0" { *board } else { board.with_given(cell, digit.parse().ok()?) };
        // Version 1 lists the notes, and later ones have a bit for each.
        let marks = match (*noted, version) {
            ("-" | "0", _) => DigitSet::ALL,
            (_, "1") => noted.replace(',', "").parse().ok()?,
            _ => DigitSet::from_bits(noted.parse().ok().filter(|&bits| bits < 512)?),
        };
        notes = notes.with_marks(cell, marks);
    }
    let mut entry = Entry::new(puzzle, line);
    entry.attach("entries", Role::Progress, Ok(entries));
    entry.attach("notes", Role::Notes, Ok(notes));
    Some(Ok(entry))
}
