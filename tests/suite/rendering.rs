//! Grids, words, pictures and booklets.

use celldance::render::{self, Colour, HeatMap, Paragraph};
use celldance::{CellSet, Puzzle, Variant};
use proptest::prelude::*;

use crate::support::{TRICK, oracle, run, snapshot_run, svg_texts};

proptest! {
    #![proptest_config(oracle::seeded(30))]

    #[test]
    fn boxed_grids_read_back(seed: u64) {
        let puzzle = oracle::small_puzzle(seed);
        prop_assert_eq!(render::puzzle(&puzzle).parse(), Ok(puzzle));
        if let Some(grid) = puzzle.solve().solution() {
            let boxed = render::solution(&puzzle, grid, CellSet::EMPTY, Colour::Off);
            prop_assert_eq!(boxed.parse(), Ok(*grid));
        }
    }

    #[test]
    fn every_step_has_its_so_and_a_picture_with_a_key(seed: u64) {
        let puzzle = oracle::small_puzzle(seed);
        let proof = puzzle.explain();
        for paragraph in Paragraph::split(&proof.steps) {
            let text = paragraph.text(Colour::Off);
            prop_assert!(text.split_whitespace().any(|word| word == "so"), "{}", text);
            prop_assert!(text.lines().all(|line| line.len() < 80), "{}", text);
            let labels = svg_texts(&paragraph.scene(&puzzle).svg());
            prop_assert!(labels.iter().any(|label| label == "placed" || label == "removed"));
        }
    }
}

#[test]
fn colour_changes_nothing_but_the_colour() {
    let puzzle: Puzzle = TRICK.parse().unwrap();
    let (proof, counts) = (puzzle.explain(), puzzle.candidate_counts());
    let plain = |text: String| anstream::adapter::strip_str(&text).to_string();
    let scene = Paragraph::split(&proof.steps)[0].scene(&puzzle);
    assert_ne!(scene.text(Colour::Ansi), scene.text(Colour::Off));
    assert_eq!(plain(scene.text(Colour::Ansi)), scene.text(Colour::Off));
    let map = HeatMap::new(&puzzle, &counts);
    let [coloured, uncoloured] = [Colour::Ansi, Colour::Off].map(|c| plain(map.labelled_text(c)));
    assert!(coloured.lines().take(14).eq(uncoloured.lines().take(14)));
    assert!(uncoloured.trim_start().starts_with("c1") && uncoloured.contains("\nr9 |"));
}

#[test]
fn a_solved_proof_ends_in_one_line() {
    let puzzle = oracle::random_givens(1, 60);
    let words = render::proof(&puzzle, &puzzle.explain(), Colour::Off);
    assert!(words.ends_with(&format!("Solved:\n{}\n", oracle::solutions(&puzzle)[0])), "{words}");
}

#[test]
fn why_tells_what_must_be_from_what_can_be() {
    snapshot_run("why_forced", &["explain", "newspaper", "--why", "r3c6n9"], "");
    let first_line = |why| {
        run(&["explain", "newspaper", "--why", why], "").stdout.lines().next().unwrap().to_owned()
    };
    assert_eq!(first_line("r1c2n6"), "r1c2 must be 6: it is given.");
    assert_eq!(first_line("r1c5n7"), "r1c5 can be 7, as in this solution.");
}

#[test]
fn a_picture_shows_the_givens_or_the_solution() {
    let drawn = |args: &[&str]| {
        svg_texts(&run(&[&["convert", "hard", "--format", "svg"], args].concat(), "").stdout)
            .concat()
    };
    assert_eq!(drawn(&[]), run(&["convert", "hard"], "").stdout.trim().replace('.', ""));
    assert_eq!(drawn(&["--answers"]), run(&["list", "hard"], "").stdout.trim());
}

/// A PDF as text, followed by the contents of its pages.
fn inflated(pdf: &[u8]) -> String {
    let opening = b">>\nstream\n";
    let streams = memchr::memmem::find_iter(pdf, opening).map(|at| &pdf[at + opening.len()..]);
    let pages =
        streams.flat_map(|rest| miniz_oxide::inflate::decompress_to_vec_zlib(rest).unwrap());
    String::from_utf8_lossy(&Vec::from_iter(pdf.iter().copied().chain(pages))).into_owned()
}

#[test]
fn a_booklet_has_its_pages_levels_and_answers() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{}\n", oracle::random_givens(1, 60)).repeat(12)).unwrap();
    let booklet = |flags: &str| {
        let mut command = crate::support::command(&["convert", "hard", "--format", "pdf"]);
        let output = command.arg(file.path()).args(flags.split_whitespace()).output().unwrap();
        assert!(output.status.success() && output.stdout.starts_with(b"%PDF"));
        inflated(&output.stdout)
    };
    let pages = |flags| booklet(flags).matches("/MediaBox").count();
    assert_eq!(["", "--per-page 1", "--per-page 6 --answers"].map(pages), [4, 13, 5]);
    let text = booklet("--answers");
    assert_eq!(["(extreme, ", "(easy, ", "(Answers)"].map(|w| text.matches(w).count()), [1, 12, 2]);

    let text = booklet("--paper letter --no-ratings --title Rätsel(1");
    let counts =
        ["[0 0 612 792]", "rated", "<52E47473656C2831> Tj"].map(|w| text.matches(w).count());
    assert_eq!(counts, [4, 0, 4]);
}

#[test]
fn a_file_is_written_whole_or_not_at_all() {
    let dir = tempfile::tempdir().unwrap();
    let path = |name: &str| dir.path().join(name).into_os_string().into_string().unwrap();
    let read =
        |name: &str| String::from_utf8_lossy(&std::fs::read(path(name)).unwrap()).into_owned();
    for (name, start) in [("a.PDF", "%PDF"), ("a.csv", "puzzle,"), ("a.svg", "<svg"), ("a", TRICK)]
    {
        let out = run(&["convert", "-o", &path(name)], TRICK);
        assert!(
            out.status == 0 && out.stdout.is_empty() && read(name).starts_with(start),
            "{name}"
        );
    }
    assert_eq!(run(&["convert", &path("a"), "--format", "grid", "-o", &path("a")], "").status, 0);
    assert_eq!(read("a").parse::<Puzzle>().unwrap().to_string(), TRICK);

    let (before, damaged) = (read("a"), format!("{TRICK}\n{}\n", &TRICK[1..]));
    for (name, input) in [("a", &*damaged), ("b.pdf", &damaged), ("b.png", TRICK), ("no/b", TRICK)]
    {
        let out = run(&["convert", "-o", &path(name)], input);
        assert!(out.status == 2 && out.stderr.contains(&path(name)), "{}", out.stderr);
    }
    assert_eq!((read("a"), std::fs::read_dir(&dir).unwrap().count()), (before, 4));
}

#[test]
fn convert_refuses_what_it_cannot_print() {
    let many = format!("{}\n", oracle::random_givens(1, 81)).repeat(10_001);
    let refusals = [
        ("--answers", "needs --format pdf or svg"),
        ("--format svg --per-page 2", "needs --format pdf"),
        ("--format pdf --per-page 13", "1..=12"),
        ("--title Sudoku", "needs --format pdf"),
        ("--format pdf --title Судоку", "lacks 'С'"),
        ("--seed 1", "--shuffle"),
        ("--format pdf", "holds 10,000 puzzles"),
    ];
    for (flags, cause) in refusals {
        let run = run(&Vec::from_iter(["convert"].into_iter().chain(flags.split(' '))), &many);
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{flags}");
    }
}

#[test]
fn the_manual_has_its_version_in_the_source_field() {
    let manual = run(&["man"], "").stdout;
    let title = manual.lines().find(|line| line.starts_with(".TH")).unwrap();
    let fields: Vec<_> = title.splitn(5, ' ').collect();
    assert!(fields[3].starts_with("20") && fields[4].starts_with("\"celldance 0."), "{title}");
}

/// One rule of each kind that has a figure.
const DRAWN_RULES: &str = "diagonals; rising-diagonal; falling-diagonal; windoku; \
    jigsaw 111222333111222333111222333444555666444555666444555666777888999777888999777888999; \
    extra-region r1c1 r1c2; cage 15 r1c1 r1c2; sum 8 r1c1 r2c2; odd r1c1; even r1c1; minimum r1c1; \
    maximum r1c1; white-dot r1c1 r1c2; black-dot r1c1 r1c2; x r1c1 r1c2; v r1c1 r1c2; \
    quadruple 12 r1c1 r1c2 r2c1 r2c2; clone r1c1 r5c5; arrow r1c1 r1c2; \
    pill-arrow 2 r1c1 r1c2 r2c3 r3c4; little-killer 12 r3c1 r1c3; sandwich 12 r1c1 r1c9; \
    x-sum 12 r1c1 r1c9; skyscraper 3 r1c1 r1c9; row-indexer r1c1; column-indexer r1c1; \
    box-indexer r1c1; thermo r1c1 r1c2; slow-thermo r1c1 r1c2; palindrome r1c1 r1c2; \
    between r1c1 r1c2; lockout r1c1 r1c2; renban r1c1 r1c2; nabner r1c1 r1c2; whisper r1c1 r1c2; \
    region-sum r1c1 r1c2; entropic r1c1 r1c2; modular r1c1 r1c2; zipper r1c1 r1c2; \
    double-arrow r1c1 r1c2";

#[test]
fn no_two_kinds_of_rule_look_alike() {
    let drawing = |rule: &str| render::Drawing::of(&rule.parse().unwrap());
    let drawings = Vec::from_iter(DRAWN_RULES.split(';').chain(["classic"]).map(drawing));
    for (place, drawing) in drawings.iter().enumerate() {
        assert!(!drawings[..place].contains(drawing), "{drawing:?}");
    }
}

#[test]
fn every_picture_of_a_variant_has_its_numbers_and_names_its_rules() {
    let rules = "cage 15 r1c1 r1c2; anti-knight; anti-king; non-consecutive".parse().unwrap();
    let variant = Variant::new(Puzzle::BLANK, rules);
    let (grid, counts) = (Puzzle::BLANK.solutions().next().unwrap(), variant.candidate_counts());
    let heat = HeatMap::of_variant(&variant, &counts).svg();
    for svg in [render::puzzle_svg(&variant), render::solution_svg(&variant, &grid), heat] {
        let texts = svg_texts(&svg);
        assert!(texts.contains(&"15".into()));
        assert!(texts.contains(&"Rules: anti-knight, anti-king, non-consecutive, cage".into()));
    }

    let pdf = render::Booklet::of_variants(&[variant]).to_pdf();
    let start = memchr::memmem::find(&pdf, b"stream\n").unwrap() + "stream\n".len();
    let page = miniz_oxide::inflate::decompress_to_vec_zlib(&pdf[start..]).unwrap();
    let page = String::from_utf8(page).unwrap();
    assert!(page.contains("(15) Tj") && page.contains("non-consecutive, cage) Tj"), "{page}");
}
