//! Symmetries, canonical forms and counts up to symmetry.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use celldance::{BigUint, Cancelled, Cell, Digit, Grid, Puzzle, Symmetry};
use proptest::prelude::*;
use rand::RngExt;

use crate::support::{TRICK, on_threads, oracle, run, shared, shared_rows, snapshot_run};

/// The grid with the most automorphisms: 648.
const MOST_SYMMETRIC: &str =
    "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

fn parse(text: &str) -> Puzzle {
    text.parse().unwrap()
}

/// A puzzle from the digit, or 0, of each cell. Its givens may clash.
fn board(digit: impl FnMut(usize) -> u8) -> Puzzle {
    Puzzle::from_bytes(&std::array::from_fn(digit)).unwrap()
}

/// Any digits at all, in about `share` of the cells.
fn scribble(seed: u64, share: f64, digits: u8) -> Puzzle {
    let mut rng = oracle::rng(seed);
    board(|_| u8::from(rng.random_bool(share)) * rng.random_range(1..=digits))
}

/// For each cell of an image, the cell that it comes from.
type Move = [usize; 81];

/// The canonical form by its definition, and the moves that give it.
fn least_by_definition(puzzle: &Puzzle) -> (Puzzle, Vec<Move>) {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |n: usize| -> [usize; 9] {
        let [bands, within @ ..] = [n % 6, n / 6 % 6, n / 36 % 6, n / 216].map(|k| threes[k]);
        std::array::from_fn(|line| 3 * bands[line / 3] + within[line / 3][line % 3])
    };
    let orders = Vec::from_iter((0..1296).map(order));
    let givens = puzzle.to_bytes();
    let (mut least, mut moves) = ([10; 81], Vec::new());
    for (down, across) in [(9, 1), (1, 9)] {
        for rows in &orders {
            for columns in &orders {
                let source = |cell: usize| down * rows[cell / 9] + across * columns[cell % 9];
                let image = || {
                    let (mut labels, mut used) = ([0; 10], 0);
                    (0..81).map(move |cell| {
                        let digit = usize::from(givens[source(cell)]);
                        if digit > 0 && labels[digit] == 0 {
                            used += 1;
                            labels[digit] = used;
                        }
                        labels[digit]
                    })
                };
                let comparison = image().cmp(least.iter().copied());
                if comparison.is_lt() {
                    least = Vec::from_iter(image()).try_into().unwrap();
                    moves.clear();
                }
                if comparison.is_le() {
                    moves.push(std::array::from_fn(source));
                }
            }
        }
    }
    (Puzzle::from_bytes(&least).unwrap(), moves)
}

/// The solutions up to symmetry by their definition. The moves that give the form take the puzzle's
/// solutions to the form's, in every way that a symmetry can.
fn orbits_by_definition(puzzle: &Puzzle) -> usize {
    let (form, moves) = least_by_definition(puzzle);
    let givens = Vec::from_iter(form.givens().map(|(cell, _)| cell.index()));
    let image = |grid: &[u8], sources: &Move| {
        // The digits of the givens are labelled first, and then the others.
        let mut order = Vec::new();
        for cell in givens.iter().copied().chain(0..9) {
            if !order.contains(&grid[sources[cell]]) {
                order.push(grid[sources[cell]]);
            }
        }
        sources.map(|source| order.iter().position(|&digit| digit == grid[source]))
    };
    let least_image = |grid: &String| moves.iter().map(|m| image(grid.as_bytes(), m)).min();
    oracle::solutions(puzzle).iter().map(least_image).collect::<HashSet<_>>().len()
}

fn assert_canonical(puzzle: &Puzzle, form: Puzzle, automorphisms: u32) {
    let canonical = puzzle.canonical().unwrap();
    assert_eq!((canonical.form, canonical.automorphisms), (form, automorphisms), "{puzzle}");
    assert_eq!(canonical.symmetry.apply(puzzle), form, "{puzzle}");
}

proptest! {
    #![proptest_config(oracle::seeded(100))]

    #[test]
    fn symmetries_form_a_group(seed: u64) {
        let [a, b, c] = [0, 1, 2].map(|index| Symmetry::random(seed, index));
        let puzzle = oracle::random_marks(seed, 0.3);
        prop_assert_eq!(a.then(b).apply(&puzzle), b.apply(&a.apply(&puzzle)));
        prop_assert_eq!(a.then(b).then(c), a.then(b.then(c)));
        prop_assert_eq!(a.then(a.inverse()), Symmetry::IDENTITY);
        prop_assert_eq!(a.to_string().parse(), Ok(a));
        for cell in Cell::all() {
            let marks = puzzle.marks(cell).iter().map(|digit| a.apply_to_digit(digit)).collect();
            prop_assert_eq!(a.apply(&puzzle).marks(a.apply_to_cell(cell)), marks);
        }
    }

    #[test]
    fn a_symmetry_carries_the_solutions_along(seed: u64) {
        let (puzzle, symmetry) = (oracle::small_puzzle(seed), Symmetry::random(seed, 0));
        let carry = |text: &String| {
            let grid = Grid::from_bytes(&parse(text).to_bytes()).unwrap();
            symmetry.apply_to_grid(&grid).to_string()
        };
        let mut carried = Vec::from_iter(oracle::solutions(&puzzle).iter().map(carry));
        carried.sort();
        let solutions = symmetry.apply(&puzzle).solutions().map(|grid| grid.to_string());
        prop_assert_eq!(Vec::from_iter(solutions), carried);
    }

    #[test]
    fn a_form_survives_every_symmetry(seed: u64, clues in 0..=81usize, share in 0.0..0.5) {
        let grid = oracle::random_givens(seed, 81);
        let pieces = [clues, clues / 4].map(|clues| oracle::random_givens(seed, clues));
        for puzzle in [grid, pieces[0], pieces[1], scribble(seed, share, 9)] {
            let canonical = puzzle.canonical().unwrap();
            for image in [canonical.form, Symmetry::random(seed, 1).apply(&puzzle)] {
                assert_canonical(&image, canonical.form, canonical.automorphisms);
            }
        }
    }
}

#[test]
fn a_form_is_the_least_of_all_images() {
    let givens = [5, 12, 17, 28, 60, 81].map(|clues| oracle::random_givens(clues as u64, clues));
    for puzzle in givens.into_iter().chain([scribble(1, 0.3, 1), scribble(2, 0.6, 9)]) {
        let (form, moves) = least_by_definition(&puzzle);
        assert_canonical(&puzzle, form, moves.len() as u32);
    }
}

#[test]
fn orbits_are_as_defined() {
    let grid = parse(MOST_SYMMETRIC);
    // Each of these moves keeps that grid, and so any union of its cycles of cells.
    let moves = ["r231564897 c123456789", "r456789123 c456789123", "r132465798 c123789456"];
    for (seed, lines) in (0..).zip(moves) {
        let symmetry: Symmetry = format!("{lines} n123456789").parse().unwrap();
        let mut rng = oracle::rng(seed);
        let mut puzzle = Puzzle::BLANK;
        while puzzle.given_count() < 24 || puzzle.count() > BigUint::from(1000u16) {
            let mut cell = Cell::all().nth(rng.random_range(0..81)).unwrap();
            while puzzle.given(cell).is_none() {
                puzzle = puzzle.with_given(cell, grid.given(cell).unwrap());
                cell = symmetry.apply_to_cell(cell);
            }
        }
        let orbits = puzzle.count_up_to_symmetry().unwrap();
        assert!(orbits.classes.len() > 1 && orbits.count < orbits.solutions, "{puzzle}");
        assert_eq!(orbits.count, orbits_by_definition(&puzzle).into(), "{puzzle}");
    }
}

#[test]
fn random_symmetries_are_uniform() {
    let corner = Cell::new(0, 1).unwrap();
    let mut tallies: HashMap<(Cell, Digit, bool), u32> = HashMap::new();
    for index in 0..145_800 {
        let symmetry = Symmetry::random(3, index);
        let digit = symmetry.apply_to_digit(Digit::new(9).unwrap());
        let transposes = symmetry.to_string().starts_with('t');
        *tallies.entry((symmetry.apply_to_cell(corner), digit, transposes)).or_default() += 1;
    }
    let chi_squared: f64 = tallies.values().map(|&n| (f64::from(n) - 100.0).powi(2) / 100.0).sum();
    assert_eq!(tallies.len(), 1458);
    assert!((1240.0..1680.0).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn what_is_no_symmetry_does_not_parse() {
    for text in [
        "",
        "r123456789 c123456789",
        "r124356789 c123456789 n123456789",
        "r123456789 c123456789 n123456788",
        "r123456789 c123456789 n123456789 t",
    ] {
        assert!(text.parse::<Symmetry>().is_err(), "{text}");
    }
}

#[test]
fn the_most_symmetric_boards_have_their_automorphisms() {
    let by_row = board(|cell| cell as u8 / 9 + 1);
    let by_column = board(|cell| cell as u8 % 9 + 1);
    let last_row = board(|cell| (cell as u8).saturating_sub(71));
    for (puzzle, form, automorphisms) in [
        (Puzzle::BLANK, Puzzle::BLANK, 3_359_232),
        (board(|_| 7), board(|_| 1), 3_359_232),
        (by_column, by_row, 1296 * 1296),
        (last_row, last_row, 144 * 1296),
        (parse(MOST_SYMMETRIC), parse(MOST_SYMMETRIC), 648),
    ] {
        assert_canonical(&Symmetry::random(5, 0).apply(&puzzle), form, automorphisms);
    }
}

#[test]
fn the_blank_board_has_the_classes_of_russell_and_jarvis() {
    #[rustfmt::skip]
    let mut published: [(u32, u64); 27] = [
        (1, 18_383_222_420_692_992), (96, 21_233_664), (16, 107_495_424), (192, 4_204_224),
        (64, 2_508_084), (5184, 323_928), (20_736, 162), (20_736, 288), (144, 14_837_760),
        (1728, 2592), (288, 5184), (864, 2_085_120), (3456, 1296), (1728, 294_912), (2304, 648),
        (1152, 6_342_480), (1296, 30_258_432), (10_368, 1854), (93_312, 288), (2916, 155_492_352),
        (69_984, 13_056), (972, 449_445_888), (3888, 27_648), (31_104, 6480), (15_552, 1728),
        (15_552, 3456), (7776, 13_824),
    ];
    let orbits = Puzzle::BLANK.count_up_to_symmetry().unwrap();
    let classes =
        orbits.classes.iter().map(|class| (class.size, (&class.fixed).try_into().unwrap()));
    let mut classes = Vec::from_iter(classes);
    classes.sort_unstable();
    published.sort_unstable();
    assert_eq!(classes, published);
    assert_eq!(orbits.count.to_string(), "5472730538");
}

#[test]
fn known_counts_up_to_symmetry_are_reproduced() {
    let rows = include_str!("../data/orbits.tsv").lines().filter(|row| !row.starts_with('#'));
    for (index, row) in (0..).zip(rows) {
        let (puzzle, known) = row.split_once('\t').unwrap();
        let puzzle = Symmetry::random(2, index).apply(&parse(puzzle));
        let threads = 1 + index as usize % 3;
        let orbits = on_threads(threads, || puzzle.count_up_to_symmetry().unwrap());
        let found = format!("{}\t{}\t{}", orbits.count, orbits.solutions, orbits.symmetries());
        assert_eq!(found, known, "{puzzle}");
        assert!(orbits.classes.iter().all(|class| class.symmetry.apply(&puzzle) == puzzle));
    }
}

#[test]
fn a_count_up_to_symmetry_can_be_cancelled_at_any_report() {
    let puzzle = parse(&format!("{:.<81}", &MOST_SYMMETRIC[..45]));
    let count = |allowed: u32| {
        let reports = AtomicU32::new(0);
        let result = puzzle.count_up_to_symmetry_with(|progress| {
            assert!(progress.total.is_some_and(|total| progress.done <= total));
            match reports.fetch_add(1, Relaxed) < allowed {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        });
        (result, reports.into_inner())
    };
    let (result, reports) = count(u32::MAX);
    assert_eq!(result, Ok(puzzle.count_up_to_symmetry()));
    for allowed in [0, reports / 2, reports - 1] {
        assert_eq!(count(allowed).0, Err(Cancelled));
    }
}

/// The lines of `count` puzzles, in which puzzle `i` is a shuffle of number `i % classes`.
fn collection(count: u64, classes: u64) -> Vec<String> {
    let originals = Vec::from_iter((0..classes).map(|seed| oracle::random_givens(seed, 25)));
    let line = |(index, puzzle)| format!("{}\n", Symmetry::random(9, index).apply(puzzle));
    (0..count).zip(originals.iter().cycle()).map(line).collect()
}

#[test]
fn unique_keeps_the_first_of_each_class_on_any_number_of_threads() {
    let lines = collection(20_000, 300);
    for threads in ["1", "4"] {
        let kept = run(&["canon", "--unique", "-j", threads], lines.concat());
        assert_eq!((kept.status, kept.stdout), (0, lines[..300].concat()));
    }
}

#[test]
fn exclude_drops_every_equivalent() {
    let lines = collection(30, 10);
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: String| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let (some, more) = (file("some", lines[20..24].concat()), file("more", lines[24..28].concat()));
    let args = ["canon", "--exclude", &some, "--exclude", &more, "--unique"];
    let input = lines[..20].concat();
    assert_eq!(run(&args, &input).stdout, lines[8..10].concat());
    assert_eq!(run(&args[..5], &input).stdout, [&lines[8..10], &lines[18..20]].concat().concat());

    let damaged = file("damaged", format!("{}{}", lines[0], &lines[1][1..]));
    let refused = run(&["canon", "--exclude", &damaged], &input);
    assert_eq!((refused.status, &*refused.stdout), (2, ""));
    assert!(refused.stderr.contains("damaged:2: "), "{}", refused.stderr);
}

#[test]
fn the_commands_print_forms_and_counts_and_refuse_marks() {
    let clash = format!("{:.<81}", "11");
    let input = format!("{TRICK}\n{}\n{clash}\n{MOST_SYMMETRIC}\n", oracle::random_marks(1, 0.0));
    snapshot_run("canon", &["canon", "--automorphisms"], &input);
    snapshot_run("canon_json", &["canon", "--unique", "--format", "json"], &input);
    snapshot_run("count_up_to_symmetry", &["count", "--up-to-symmetry", "--format", "csv"], &input);
    let puzzle = format!("{:.<81}", &MOST_SYMMETRIC[..63]);
    snapshot_run("count_classes", &["count", "--up-to-symmetry", "--stats", "-j", "1"], &puzzle);
}

#[test]
fn stats_show_the_branches_that_threads_share() {
    let branches = Puzzle::BLANK.counter().run().branches;
    let stats = run(&["count", "blank", "--stats", "-j", "2"], "").stderr;
    assert!(
        branches > 1 && stats.ends_with(&format!(" threads=2 branches={branches}\n")),
        "{stats}"
    );
}

#[test]
#[ignore = "needs the extra data"]
fn known_forms_are_reproduced() {
    let rows = shared_rows("known/canon.tsv");
    assert_eq!(rows.len(), 91);
    for row in rows {
        assert_canonical(&parse(&row[0]), parse(&row[1]), row[2].parse().unwrap());
    }
}

#[test]
#[ignore = "needs the extra data"]
fn the_17_clue_puzzles_stay_distinct() {
    let path = shared("puzzles/17-clue.txt");
    let forms = run(&["canon", path.to_str().unwrap()], "").stdout;
    assert_eq!(forms.lines().collect::<HashSet<_>>().len(), 49_158);
}
