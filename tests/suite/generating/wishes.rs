//! The puzzle that a setter has in mind: a pattern, a technique, a rating, and no repeats.

use std::collections::HashSet;

use celldance::{
    Cell, CellSet, ClueLayout, CluePattern, GenerateError, Generator, Level, ParseCluePatternError,
    Puzzle, SeRating, Technique,
};
use proptest::prelude::*;

use super::{DRAFT, assert_finishes, is_unique, layouts, take};
use crate::support::oracle::{self, random_givens, random_marks, seeded};
use crate::support::{on_threads, run};

/// Five solutions, and nothing hard about any.
const NEWSPAPER: &str =
    ".6.1.4.5...83.56..........18..4.7..6..6...3..7..9.1..45..........72.69...4.5.8.7.";

const HEART: &str = "\
.........
.xx...xx.
x..x.x..x
x...x...x
x.x...x.x
.x..x..x.
..x...x..
.x.x.x.x.
....x....
";

fn heart() -> CluePattern {
    HEART.parse().unwrap()
}

fn rating(text: &str) -> SeRating {
    text.parse().unwrap()
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn a_pattern_is_filled_around_its_draft(seed: u64, layout in layouts(), kept in 0..6usize) {
        let source = take(&Generator::default().layout(layout).clues(25..=32).seed(seed), 1)[0];
        let cells = source.puzzle.given_cells();
        let draft = cells.iter().skip(kept).fold(source.puzzle, Puzzle::without_given);
        let generator = draft.generator().layout(layout).pattern(cells.into()).seed(!seed);
        let made = on_threads(1, || take(&generator, 2));
        for made in &made {
            assert_finishes(&draft, layout, made);
            prop_assert_eq!(made.puzzle.given_cells(), cells);
        }
        prop_assert_ne!(made[0], made[1]);
        prop_assert_eq!(on_threads(3, || take(&generator, 2)), made);
    }

    #[test]
    fn a_rating_is_met(seed: u64, layout in layouts(), range in 0..4usize) {
        let (least, most) = [("1.5", "2.0"), ("2.6", "3.4"), ("4.2", "4.2"), ("6.5", "7.1")][range];
        let ratings = rating(least)..=rating(most);
        let generator = Generator::default().layout(layout).ratings(ratings.clone()).seed(seed);
        let made = on_threads(1, || take(&generator, 3));
        for made in &made {
            assert_finishes(&Puzzle::BLANK, layout, made);
            prop_assert!(ratings.contains(&made.puzzle.difficulty().unwrap().rating));
        }
        prop_assert_eq!(on_threads(3, || take(&generator, 3)), made);
    }

    /// The refusal and the stream are both held against every minimal puzzle, by brute force.
    #[test]
    fn a_small_draft_gives_each_of_its_puzzles_once(seed: u64) {
        let drafts = (0..).map(|number| random_givens(seed ^ number, 36));
        let draft = drafts.into_iter().find(|d| (2..7).contains(&oracle::solutions(d).len())).unwrap();
        let all = minimal_completions(&draft);
        let made = Vec::from_iter(draft.generator().seed(seed).puzzles().unwrap());
        prop_assert_eq!(made.len(), all.len());
        prop_assert_eq!(&HashSet::from_iter(made.iter().map(|made| made.puzzle)), &all);
        for level in Level::ALL {
            let count = all.iter().filter(|p| p.difficulty().unwrap().level == level).count();
            let made = draft.generator().level(level).puzzles().map_or(0, Iterator::count);
            prop_assert_eq!(made, count);
        }
    }
}

fn minimal_completions(draft: &Puzzle) -> HashSet<Puzzle> {
    let solutions = Vec::from_iter(draft.solutions());
    let varies = |&cell: &Cell| solutions.iter().any(|g| g.digit(cell) != solutions[0].digit(cell));
    let (mut all, mut waiting, mut seen) = (HashSet::new(), vec![*draft], HashSet::new());
    while let Some(puzzle) = waiting.pop() {
        let left = Vec::from_iter(solutions.iter().filter(|grid| puzzle.is_solved_by(grid)));
        let added = puzzle.given_cells() - draft.given_cells();
        if left.len() == 1 && added.iter().all(|cell| !is_unique(&puzzle.without_given(cell))) {
            all.insert(puzzle);
        }
        for (grid, cell) in
            left.iter().flat_map(|g| Cell::all().filter(varies).map(move |c| (g, c)))
        {
            let more = puzzle.with_given(cell, grid.digit(cell));
            if left.iter().any(|grid| !more.is_solved_by(grid)) && seen.insert(more) {
                waiting.push(more);
            }
        }
    }
    all
}

#[test]
fn a_technique_is_met_alone_and_with_the_other_wishes() {
    let alone = Generator::default();
    let requests = [
        (alone.clone(), Technique::XWing),
        (alone.clone().layout(ClueLayout::HalfTurn).clues(26..=30), Technique::UniqueRectangle),
        (alone.clone().level(Level::Medium), Technique::HiddenSingle),
        (alone.clone().pattern(heart()), Technique::NakedSingle),
        (DRAFT.parse::<Puzzle>().unwrap().generator().fewest(true), Technique::Pointing),
    ];
    for (generator, technique) in requests {
        let made = take(&generator.technique(technique), 1)[0];
        assert!(is_unique(&made.puzzle));
        assert_eq!(made.puzzle.difficulty().unwrap().technique, Some(technique));
    }
}

#[test]
fn a_pattern_keeps_the_draft_s_pencil_marks() {
    let draft = random_marks(1, 0.8);
    let cells = heart().cells() | draft.given_cells();
    let made = take(&draft.generator().pattern(cells.into()), 1)[0];
    assert_finishes(&draft, ClueLayout::None, &made);
    assert_eq!(made.puzzle.given_cells(), cells);
}

#[test]
fn the_fewest_clues_of_an_easy_puzzle_are_few() {
    let made = take(&Generator::default().fewest(true).level(Level::Easy), 1)[0];
    assert!(made.puzzle.given_count() <= 21 && is_unique(&made.puzzle), "{made:?}");
    assert_eq!(made.puzzle.difficulty().unwrap().level, Level::Easy);
}

#[test]
fn a_pattern_is_read_as_people_draw_it() {
    let rows = Vec::from_iter(HEART.lines());
    let each_row =
        |spell: &dyn Fn(&str) -> String| String::from_iter(rows.iter().map(|r| spell(r)));
    let between = |row: &str, gap: &str| Vec::from_iter(row.chars().map(String::from)).join(gap);
    let as_puzzle = heart()
        .cells()
        .iter()
        .fold(Puzzle::BLANK, |puzzle, cell| puzzle.with_given(cell, "1".parse().unwrap()));
    let drawings = [
        rows.concat(),
        format!("My heart\n\n{HEART}\n"),
        format!("A heart\n{}", rows.concat()),
        HEART.replace('.', "-").replace('x', "#").replace('\n', "\r\n"),
        HEART.replace('.', "0").replace('x', "❤\u{fe0f}"),
        HEART.replace('.', "-").replace('x', "*"),
        each_row(&|row| between(row, " ") + "\n"),
        each_row(&|row| between(row, ",").replace('.', "") + "\n"),
        each_row(&|row| between(row, "\t").replace('.', "") + "\n"),
        each_row(&|row| format!("\"{}\"\n", between(row, "\",\"").replace('.', ""))),
        each_row(&|row| format!("[{}]\n", between(row, ", ").replace('.', "0").replace('x', "1"))),
        "\u{feff}".to_owned() + &each_row(&|row| between(row, ",").replace('.', "") + "\n"),
        celldance::render::puzzle(&as_puzzle),
    ];
    for drawing in drawings {
        assert_eq!(drawing.parse(), Ok(heart()), "{drawing}");
    }
    let short = HEART.replacen("x...x...x", "x   x   x", 1).parse::<CluePattern>();
    assert_eq!(short, Err(ParseCluePatternError::Marks { line: 4, marks: 3 }));
    assert_eq!(rows[1..].join("\n").parse::<CluePattern>(), Err(ParseCluePatternError::Rows(8)));
}

#[test]
fn wishes_that_cannot_be_met_are_refused() {
    use GenerateError::*;
    let blank = Generator::default;
    let house = |name: &str| name.parse::<celldance::House>().unwrap();
    let without = |cells: CellSet| blank().pattern((CellSet::ALL - cells).into());
    let newspaper: Puzzle = NEWSPAPER.parse().unwrap();
    let [r4, r6, c8, c9] = ["row 4", "row 6", "column 8", "column 9"].map(house);
    let cases = [
        (without(r4.cells() | r6.cells()), PatternLetsLinesSwap(r4, r6)),
        (without(c8.cells() | c9.cells()), PatternLetsLinesSwap(c8, c9)),
        (blank().pattern(r4.cells().into()), TooFewClues),
        (blank().pattern(heart()).layout(ClueLayout::HalfTurn), PatternConflicts),
        (blank().pattern(heart()).clues(30..=40), PatternConflicts),
        (newspaper.generator().pattern(heart()), ClueOffPattern("r1c2".parse().unwrap())),
        (newspaper.generator().pattern(newspaper.given_cells().into()), PatternLeavesSeveral),
        (blank().technique(Technique::XWing).level(Level::Easy), NoSuchDifficulty),
        (blank().technique(Technique::DirectClaiming), NoSuchDifficulty),
        (blank().ratings(rating("2.1")..=rating("2.2")), NoSuchDifficulty),
    ];
    for (generator, expected) in cases {
        assert_eq!(generator.puzzles().err(), Some(expected), "{generator:?}");
    }
    for generator in [newspaper.generator(), newspaper.generator().clues(30..=40)] {
        let refusal = generator.level(Level::Hard).puzzles().err();
        assert!(matches!(refusal, Some(DraftLacksDifficulty { .. })), "{refusal:?}");
    }
}

#[test]
fn the_command_prints_the_few_that_it_finds_and_says_so() {
    let all = minimal_completions(&NEWSPAPER.parse().unwrap());
    let out = run(&["generate", "newspaper", "-n", "1000", "--seed", "1"], "");
    let lines = Vec::from_iter(out.stdout.lines().map(|line| line.parse::<Puzzle>().unwrap()));
    assert_eq!((out.status, lines.len()), (1, all.len()));
    assert_eq!(HashSet::from_iter(lines), all);
    assert!(out.stderr.contains(&format!("found {} of 1,000", all.len())), "{}", out.stderr);

    let out = run(&["generate", "--fewest", "--clues", "25"], "");
    assert_eq!(out.stderr, "blank:1: 25 clues, 25 added: the fewest that --clues allows\n");
}

#[test]
fn the_command_takes_a_pattern_a_technique_and_a_rating() {
    let flags =
        "generate --pattern - --technique Naked-Single --rating 2..3 --format json --seed 1";
    let out = run(&Vec::from_iter(flags.split(' ')), format!("\u{feff}{HEART}"));
    let json: serde_json::Value = out.stdout.parse().unwrap();
    let puzzle: Puzzle = json["puzzle"].as_str().unwrap().parse().unwrap();
    assert_eq!(puzzle.given_cells(), heart().cells());
    assert_eq!([&json["technique"], &json["rating"]], ["naked single", "2.3"]);
}
