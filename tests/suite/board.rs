//! The vocabulary: cells, houses, puzzles and grids.

use celldance::{BytesError, Cell, CellSet, Digit, DigitSet, Grid, House, Puzzle};
use proptest::prelude::*;

use crate::support::{TRICK, oracle};

fn cell(text: &str) -> Cell {
    text.parse().unwrap()
}

proptest! {
    #![proptest_config(oracle::seeded(40))]

    #[test]
    fn a_grid_solves_exactly_the_puzzles_that_list_it(seed: u64) {
        let puzzle = oracle::small_puzzle(seed);
        let listed = oracle::solutions(&puzzle);
        let looser = puzzle.givens().take(1).fold(puzzle, |p, (cell, _)| p.without_given(cell));
        for text in oracle::first_solutions(&looser, 50) {
            prop_assert_eq!(puzzle.is_solved_by(&text.parse().unwrap()), listed.contains(&text));
        }
    }

    #[test]
    fn givens_survive_bytes_and_can_be_removed(seed: u64, clues in 0..=81usize) {
        let puzzle = oracle::random_givens(seed, clues);
        prop_assert_eq!(Puzzle::from_bytes(&puzzle.to_bytes()), Ok(puzzle));
        prop_assert_eq!([puzzle.given_count(), puzzle.given_cells().len()], [clues; 2]);
        let emptied = puzzle.givens().fold(puzzle, |p, (cell, _)| p.without_given(cell));
        prop_assert_eq!(emptied, Puzzle::default());
    }
}

/// The first two cells that share a house and a given, straight from that definition.
fn plain_clash(puzzle: &Puzzle) -> Option<(Cell, Cell)> {
    let place = |cell: Cell| [cell.row(), cell.column(), cell.row() / 3 * 3 + cell.column() / 3];
    let mut pairs = Cell::all().flat_map(|b| Cell::all().take(b.index()).map(move |a| (a, b)));
    pairs.find(|&(a, b)| {
        let share_a_house = place(a).into_iter().zip(place(b)).any(|(a, b)| a == b);
        share_a_house && puzzle.marks(a).len() == 1 && puzzle.marks(a) == puzzle.marks(b)
    })
}

proptest! {
    #![proptest_config(oracle::seeded(400))]

    #[test]
    fn a_clash_is_found_just_where_there_is_one(
        seed: u64,
        clues in 0..=81usize,
        density in 0.0..0.4,
        edits in prop::collection::vec((0..9usize, 0..9usize, "[1-9]{0,2}"), 0..4),
    ) {
        for mut puzzle in [oracle::random_givens(seed, clues), oracle::random_marks(seed, density)] {
            prop_assert_eq!(puzzle.clash(), plain_clash(&puzzle));
            for (row, column, marks) in &edits {
                puzzle = puzzle.with_marks(Cell::new(*row, *column).unwrap(), marks.parse().unwrap());
                prop_assert_eq!(puzzle.clash(), plain_clash(&puzzle));
            }
        }
    }
}

#[test]
fn a_clash_is_found_in_every_pair_of_peers_and_on_a_board_of_one_digit() {
    for (a, b) in Cell::all().flat_map(|b| Cell::all().take(b.index()).map(move |a| (a, b))) {
        let digit = Digit::all().cycle().nth(a.index() + b.index()).unwrap();
        let puzzle = Puzzle::BLANK.with_given(a, digit).with_given(b, digit);
        assert_eq!(puzzle.clash(), a.peers().contains(b).then_some((a, b)));
    }
    for digit in Digit::all() {
        let puzzle = Puzzle::from_givens([Some(digit); 81]);
        assert_eq!(puzzle.clash(), Some((cell("r1c1"), cell("r1c2"))));
    }
}

#[test]
fn bytes_that_are_no_grid_name_the_cell() {
    let grid = TRICK.parse::<Puzzle>().unwrap().solutions().next().unwrap();
    assert_eq!(Grid::from_bytes(&grid.to_bytes()), Ok(grid));
    let with_second = |value| {
        let mut bytes = grid.to_bytes();
        bytes[1] = value;
        Grid::from_bytes(&bytes).unwrap_err()
    };
    assert_eq!(with_second(0), BytesError::Blank(cell("r1c2")));
    assert_eq!(with_second(49), BytesError::NotADigit(cell("r1c2"), 49));
    assert_eq!(with_second(1), BytesError::Clash(cell("r1c1"), cell("r1c2")));
}

#[test]
fn only_real_marks_make_a_pencil_mark_puzzle() {
    let with = |marks: &str| Puzzle::BLANK.with_marks(cell("r5c5"), marks.parse().unwrap());
    assert_eq!(
        ["7", "123456789", "135", ""].map(|m| with(m).has_marks()),
        [false, false, true, true]
    );
    assert_eq!(with("531").to_string().parse(), Ok(with("135")));
}

#[test]
fn peers_are_the_cells_that_share_a_house() {
    for cell in Cell::all() {
        let houses = House::all().filter(|house| house.cells().contains(cell));
        assert!(houses.clone().eq(House::of(cell)));
        let seen: CellSet = houses.flat_map(House::cells).filter(|&other| other != cell).collect();
        assert_eq!((cell.peers(), seen.len()), (seen, 20));
    }
    assert_eq!(House::of(cell("r4c9")).map(|h| h.to_string()), ["row 4", "column 9", "box 6"]);
}

#[test]
fn what_prints_reads_back() {
    for cell in Cell::all() {
        assert_eq!(cell.to_string().to_uppercase().parse(), Ok(cell));
        assert_eq!(cell.peers().to_string().parse(), Ok(cell.peers()));
    }
    assert!(House::all().all(|house| house.to_string().parse() == Ok(house)));
    assert!(Digit::all().all(|digit| digit.to_string().parse() == Ok(digit)));
    assert!(["r0c1", "r1c", "r1c10", ""].iter().all(|text| text.parse::<Cell>().is_err()));
    assert!("10".parse::<Digit>().is_err() && "105".parse::<DigitSet>().is_err());
}

#[cfg(feature = "serde")]
#[test]
fn serde_keeps_values_and_refuses_impossible_ones() {
    let puzzle: Puzzle = TRICK.parse().unwrap();
    let values = (puzzle, puzzle.candidates(), puzzle.solve(), cell("r2c3"), Digit::new(7));
    let json = serde_json::to_string(&values).unwrap();
    assert!(json.starts_with(&format!("[\"{TRICK}\"")) && json.ends_with("\"r2c3\",7]"));
    assert_eq!(serde_json::from_str(&json).ok(), Some(values));
    assert!(serde_json::from_str::<Digit>("0").is_err());
    assert!(serde_json::from_str::<Grid>(&format!("\"{}\"", "1".repeat(81))).is_err());
}

#[test]
fn every_clashing_given_is_named() {
    let puzzle: Puzzle = format!("1.1.2...2.1.3{}", ".".repeat(68)).parse().unwrap();
    assert_eq!(puzzle.clashing_cells().to_string(), "r1c1 r1c3 r1c5 r1c9 r2c2");
}
