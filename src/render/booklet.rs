//! Puzzles to print, as PDF.

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use rayon::prelude::*;

use super::drawing::{self, Drawing, Point, kinds_in_words};
use super::paper::{Paper, Title};
use crate::board::{Cell, Grid, Puzzle};
use crate::constraints::Solver;
use crate::progress::unwatched;
use crate::solver::Verdict;
use crate::techniques::{self, SeRating};
use crate::variant::Variant;

/// Lengths are in points.
const MARGIN: f32 = 50.0;
/// The room between boards, and for the heading above each.
const GAP: f32 = 26.0;
const HEADING: f32 = 20.0;
const ANSWERS_A_PAGE: usize = 12;
const TITLE_SIZE: f32 = 16.0;
/// Deflate's usual level.
const COMPRESSION: u8 = 6;

/// Every reader has these fonts, so none is embedded.
const REGULAR: Name<'static> = Name(b"Helvetica");
const BOLD: Name<'static> = Name(b"Helvetica-Bold");
/// Their digits all have this width and height, as shares of the size.
const DIGIT_WIDTH: f32 = 0.556;
const DIGIT_HEIGHT: f32 = 0.7;
/// Words in lower case are no wider than this a letter.
const LETTER_WIDTH: f32 = 0.48;

/// Numbered puzzles with their ratings, perhaps with the answers at the end.
///
/// ```
/// use celldance::Puzzle;
/// use celldance::render::Booklet;
///
/// let puzzle: Puzzle =
///     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
///         .parse()?;
/// assert!(Booklet::new(&[puzzle]).answers(true).to_pdf().starts_with(b"%PDF"));
/// # Ok::<(), celldance::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Booklet<'a> {
    /// One of these two is empty.
    puzzles: &'a [Puzzle],
    variants: &'a [Variant],
    per_page: usize,
    has_answers: bool,
    has_ratings: bool,
    paper: Paper,
    title: Option<&'a Title>,
}

/// One board on a page.
struct PrintedBoard<'a> {
    number: usize,
    remark: String,
    variant: &'a Variant,
    solution: Option<Grid>,
}

impl<'a> Booklet<'a> {
    /// The most puzzles on a page that can still be filled in by hand.
    pub const MOST_A_PAGE: usize = 12;

    /// Four puzzles a page, or a single puzzle at full size, on A4, with the ratings and without
    /// the answers.
    pub fn new(puzzles: &'a [Puzzle]) -> Booklet<'a> {
        Booklet {
            puzzles,
            variants: &[],
            per_page: if puzzles.len() == 1 { 1 } else { 4 },
            has_answers: false,
            has_ratings: true,
            paper: Paper::A4,
            title: None,
        }
    }

    /// As [`Booklet::new`], with each variant's rules drawn and named. Only classic ones are rated.
    pub fn of_variants(variants: &'a [Variant]) -> Booklet<'a> {
        Booklet { variants, per_page: if variants.len() == 1 { 1 } else { 4 }, ..Booklet::new(&[]) }
    }

    /// Puts this many puzzles on a page, within 1 and [`Booklet::MOST_A_PAGE`].
    pub fn per_page(self, puzzles: usize) -> Booklet<'a> {
        Booklet { per_page: puzzles.clamp(1, Self::MOST_A_PAGE), ..self }
    }

    /// Adds the solutions on pages of their own.
    pub fn answers(self, has_answers: bool) -> Booklet<'a> {
        Booklet { has_answers, ..self }
    }

    /// Whether each puzzle's level and rating stand above it.
    pub fn ratings(self, has_ratings: bool) -> Booklet<'a> {
        Booklet { has_ratings, ..self }
    }

    /// Lays the pages out for this paper.
    pub fn paper(self, paper: Paper) -> Booklet<'a> {
        Booklet { paper, ..self }
    }

    /// Puts a title at the top of each page of puzzles.
    pub fn title(self, title: &'a Title) -> Booklet<'a> {
        Booklet { title: Some(title), ..self }
    }

    /// The document. The puzzles are rated, and the pages drawn, on rayon's threads.
    pub fn to_pdf(&self) -> Vec<u8> {
        let classic = Vec::from_iter(self.puzzles.iter().map(Variant::from));
        let variants = if classic.is_empty() { self.variants } else { &classic };
        let both = |(index, variant)| self.puzzle_and_answer(index + 1, variant);
        let boards: Vec<_> = variants.par_iter().enumerate().map(both).collect();
        let (puzzles, mut answers): (Vec<_>, Vec<_>) = boards.into_iter().unzip();
        if !self.has_answers {
            answers.clear();
        }
        let of_answers = "Answers".parse().expect("the font has these letters");
        let puzzles = puzzles.chunks(self.per_page).map(|some| (some, self.per_page, self.title));
        let answers =
            answers.chunks(ANSWERS_A_PAGE).map(|some| (some, ANSWERS_A_PAGE, Some(&of_answers)));

        let (width, height) = self.paper.size();
        let draw = |(index, (boards, room, title)): (usize, (_, _, Option<&Title>))| {
            let mut page = page(boards, room, self.paper);
            if let Some(title) = title {
                let size = TITLE_SIZE.min((width - 2.0 * MARGIN) / title.most_width());
                write(&mut page, BOLD, size, (MARGIN, height - MARGIN + 8.0), title.encoded());
            }
            centred(&mut page, REGULAR, 9.0, (width / 2.0, MARGIN - 10.0), index + 1);
            miniz_oxide::deflate::compress_to_vec_zlib(&page.finish(), COMPRESSION)
        };
        let pages = Vec::from_iter(puzzles.chain(answers));
        self.bind(pages.into_par_iter().enumerate().map(draw).collect())
    }

    fn puzzle_and_answer<'v>(
        &self,
        number: usize,
        variant: &'v Variant,
    ) -> (PrintedBoard<'v>, PrintedBoard<'v>) {
        let (rules, puzzle) = (variant.rules(), variant.without_rules());
        let verdict = unwatched(|watcher| Solver::new(rules).solve_with(puzzle, watcher));
        let (over_puzzle, over_answer) = match verdict {
            Verdict::Unique(_) if self.has_ratings && variant.classic().is_ok() => {
                let max = SeRating::MAX_DIABOLICAL;
                let difficulty = unwatched(|watcher| techniques::rate(puzzle, max, watcher));
                (format!("{}, rated {}", difficulty.level, difficulty.rating), "")
            }
            Verdict::Unique(_) => (String::new(), ""),
            Verdict::Multiple(_) => ("several solutions".into(), "one of several"),
            Verdict::None => ("no solution".into(), "no solution"),
        };
        let mut remarks = vec![over_puzzle, kinds_in_words(rules)];
        remarks.retain(|remark| !remark.is_empty());
        let board = |remark, solution| PrintedBoard { number, remark, variant, solution };
        (board(remarks.join("; "), None), board(over_answer.into(), verdict.solution().copied()))
    }

    /// Makes one document of the compressed pages.
    fn bind(&self, pages: Vec<Vec<u8>>) -> Vec<u8> {
        let mut next = Ref::new(1);
        let [catalog, tree, info, regular, bold] = [(); 5].map(|()| next.bump());
        let mut pdf = Pdf::new();
        pdf.catalog(catalog).pages(tree);
        let title = self.title.map_or("Sudoku", Title::as_str);
        pdf.document_info(info).title(TextStr(title)).producer(TextStr("celldance"));
        for (id, font) in [(regular, REGULAR), (bold, BOLD)] {
            pdf.type1_font(id).base_font(font).encoding_predefined(Name(b"WinAnsiEncoding"));
        }

        let (width, height) = self.paper.size();
        let mut kids = Vec::new();
        for content in pages {
            let [id, stream] = [(); 2].map(|()| next.bump());
            pdf.stream(stream, &content).filter(Filter::FlateDecode);
            let mut page = pdf.page(id);
            page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
            page.resources().fonts().pair(REGULAR, regular).pair(BOLD, bold);
            page.finish();
            kids.push(id);
        }
        pdf.pages(tree).count(kids.len() as i32).kids(kids);
        pdf.finish()
    }
}

impl PrintedBoard<'_> {
    /// Draws it with its top left corner at a point.
    fn draw(&self, page: &mut Content, (left, top): (f32, f32), side: f32) {
        let number = self.number.to_string();
        write(page, BOLD, 12.0, (left, top + 7.0), &number);
        let indent = 12.0 * DIGIT_WIDTH * number.len() as f32 + 8.0;
        let size = ((side - indent) / (LETTER_WIDTH * self.remark.len() as f32)).min(10.0);
        write(page, REGULAR, size, (left + indent, top + 7.0), &self.remark);

        let (puzzle, drawing) = (self.variant.without_rules(), Drawing::of(self.variant.rules()));
        let margin = if drawing.has_outside_clues { Drawing::MARGIN } else { 0.0 };
        let step = side / (9.0 + 2.0 * margin);
        let (left, top, side) = (left + margin * step, top - margin * step, 9.0 * step);
        let label =
            |page: &mut Content, size, at, text: &str| centred(page, REGULAR, size, at, text);
        drawing::pdf::draw(page, &drawing.under, ((left, top), step), label);

        page.set_line_cap(LineCapStyle::ProjectingSquareCap);
        // The boxes' lines are drawn last, over the cells'.
        let cells_a_box = if drawing.has_boxes { 3 } else { 9 };
        for (every, grey, width) in [(1, 0.45, 0.4), (cells_a_box, 0.0, 1.0 + side / 300.0)] {
            page.set_stroke_gray(grey).set_line_width(width);
            for offset in (0..=9u8).step_by(every).map(|line| f32::from(line) * step) {
                page.move_to(left + offset, top).line_to(left + offset, top - side);
                page.move_to(left, top - offset).line_to(left + side, top - offset);
            }
            page.stroke();
        }
        drawing::pdf::draw(page, &drawing.over, ((left, top), step), label);

        for cell in Cell::all() {
            let x = left + (cell.column() as f32 + 0.5) * step;
            let y = top - (cell.row() as f32 + 0.5) * step;
            match (puzzle.given(cell), self.solution) {
                (Some(given), _) => centred(page, BOLD, 0.6 * step, (x, y), given),
                (None, Some(grid)) => {
                    centred(page, REGULAR, 0.6 * step, (x, y), grid.digit(cell));
                }
                (None, None) if puzzle.has_marks() => {
                    let (y, step) = match drawing.numbered.contains(cell) {
                        true => (y - 0.09 * step, 0.7 * step),
                        false => (y, step),
                    };
                    for digit in puzzle.marks(cell) {
                        let shift = |place: usize| (place as f32 - 1.0) * 0.3 * step;
                        let at = (x + shift(digit.index() % 3), y - shift(digit.index() / 3));
                        centred(page, REGULAR, 0.26 * step, at, digit);
                    }
                }
                (None, None) => {}
            }
        }
    }
}

/// A page laid out for `room` boards, in as many columns as make them largest.
fn page(boards: &[PrintedBoard<'_>], room: usize, paper: Paper) -> Content {
    let (page_width, page_height) = paper.size();
    let size = |columns: usize| {
        let width = (page_width - 2.0 * MARGIN + GAP) / columns as f32;
        let height = (page_height - 2.0 * MARGIN) / room.div_ceil(columns) as f32;
        (width - GAP).min(height - HEADING - GAP / 2.0)
    };
    let columns = (1..=room).rev().max_by(|&a, &b| size(a).total_cmp(&size(b))).unwrap_or(1);
    let side = size(columns);
    let left = (page_width - columns as f32 * (side + GAP) + GAP) / 2.0;
    let row_height = (page_height - 2.0 * MARGIN) / room.div_ceil(columns) as f32;
    let spare = (row_height - side - HEADING).min(4.0 * GAP) / 2.0;

    let mut page = Content::new();
    for (place, board) in boards.iter().enumerate() {
        let x = left + (place % columns) as f32 * (side + GAP);
        let y = page_height - MARGIN - (place / columns) as f32 * row_height - HEADING - spare;
        board.draw(&mut page, (x, y), side);
    }
    page
}

/// Writes text in the fonts' encoding, of which ASCII is part, from a point on its baseline.
fn write(
    page: &mut Content,
    font: Name<'_>,
    size: f32,
    (x, y): (f32, f32),
    text: impl AsRef<[u8]>,
) {
    // A hundredth of a point is finer than any printer, and half as long to write.
    let [size, x, y] = [size, x, y].map(|length| (length * 100.0).round() / 100.0);
    page.begin_text().set_font(font, size).next_line(x, y).show(Str(text.as_ref())).end_text();
}

fn centred(page: &mut Content, font: Name<'_>, size: f32, (x, y): Point, number: impl ToString) {
    let digits = number.to_string();
    // A space is half as wide as a digit.
    let width =
        DIGIT_WIDTH * size * (digits.len() as f32 - digits.matches(' ').count() as f32 / 2.0);
    write(page, font, size, (x - width / 2.0, y - DIGIT_HEIGHT * size / 2.0), &digits);
}
