//! Puzzles to print, as PDF.

mod page;
mod paper;
mod pdf;

use page::{MARGIN, PrintedBoard, page};
pub use paper::{Paper, ParsePaperError, Title, TitleError};
use pdf::{BOLD, REGULAR, centred, write};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, TextStr};
use rayon::prelude::*;

use super::drawing::kinds_in_words;
use crate::board::Puzzle;
use crate::constraints::Solver;
use crate::progress::unwatched;
use crate::solver::Verdict;
use crate::techniques::{self, SeRating};
use crate::variant::Variant;

const ANSWERS_PER_PAGE: usize = 12;
const TITLE_SIZE: f32 = 16.0;
/// Deflate's usual level.
const COMPRESSION: u8 = 6;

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
        let answers = answers
            .chunks(ANSWERS_PER_PAGE)
            .map(|some| (some, ANSWERS_PER_PAGE, Some(&of_answers)));

        let (width, height) = self.paper.size();
        let draw = |(index, (boards, room, title)): (usize, (_, _, Option<&Title>))| {
            let mut page = page(boards, room, self.paper);
            if let Some(title) = title {
                let size = TITLE_SIZE.min((width - 2.0 * MARGIN) / title.max_width());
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
