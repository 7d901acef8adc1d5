//! The rating, against Sudoku Explainer's own.

use std::ops::ControlFlow;

use celldance::{Cancelled, Level, NotUnique, Puzzle, SeRating, Technique};

use super::{famous, rated};
use crate::support::{TRICK, oracle, run, shared_rows, snapshot_run};

#[test]
fn our_puzzles_get_the_explainers_rating() {
    let (puzzles, ratings): (Vec<Puzzle>, Vec<SeRating>) = rated().into_iter().unzip();
    for ((puzzle, rating), result) in
        puzzles.iter().zip(ratings).zip(celldance::difficulties(&puzzles))
    {
        let difficulty = result.unwrap();
        assert_eq!((difficulty.rating, difficulty.level), (rating, rating.level()), "{puzzle}");
        assert!(difficulty.technique.unwrap().rating() <= rating, "{puzzle}");
        assert_eq!(puzzle.difficulty(), result);
    }
}

#[test]
fn famous_puzzles_get_their_published_ratings() {
    for (puzzle, rating) in famous() {
        assert_eq!(puzzle.difficulty().unwrap().rating, rating, "{puzzle}");
    }
}

/// The marks are a random grid, with as many other candidates as leave it the only solution.
#[test]
fn pencil_marks_can_be_off_the_scale() {
    let puzzle: Puzzle = include_str!("../../data/hard-marks.txt").parse().unwrap();
    assert_eq!(puzzle.difficulty().unwrap().rating, SeRating::MAX);
}

#[test]
fn a_bound_hides_only_the_ratings_above_it() {
    for (puzzle, rating) in rated() {
        let full = puzzle.difficulty().unwrap();
        assert_eq!(puzzle.difficulty_up_to(rating), Ok(full));
        let tenths = rating.tenths() - 1;
        let just_under = format!("{}.{}", tenths / 10, tenths % 10).parse().unwrap();
        let bounded = puzzle.difficulty_up_to(just_under).unwrap();
        assert_eq!(bounded.rating.to_string(), format!("{rating}+"), "{puzzle}");
        assert_eq!((bounded.level, bounded.technique), (full.level, None), "{puzzle}");
    }
}

#[test]
fn max_rating_bounds_the_command() {
    let rate = |flags: &[&str]| run(&[&["rate", "hard"], flags].concat(), "");
    assert!(rate(&["--max-rating", "7.4"]).stdout.ends_with("\t7.5+\textreme\n"));
    assert!(rate(&["--max-rating", "9"]).stdout.ends_with("\t9.1+\textreme\n"));
    assert_eq!(rate(&["--max-rating", "11.9"]).stdout, rate(&["-j1"]).stdout);
    for flags in [&["--max-rating=7.5+"][..], &["--max-rating=hard"], &["--max-rating=8", "--size"]]
    {
        assert_eq!((rate(flags).status, rate(flags).stdout.as_str()), (2, ""), "{flags:?}");
    }
}

#[test]
fn a_hard_rating_can_be_cancelled_midway() {
    let stop_midway = |progress: celldance::Progress| match progress.done > 0.0 {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    assert_eq!(famous()[0].0.difficulty_with(SeRating::MAX, stop_midway), Err(Cancelled));
}

#[test]
#[ignore = "needs CELLDANCE_SHARED"]
fn berthiers_puzzles_get_the_explainers_rating() {
    let ratings = shared_rows("known/explainer.txt");
    assert_eq!(ratings.len(), 21_375);
    let mut others = Vec::new();
    for (puzzle, rating) in shared_rows("puzzles/typical.txt").iter().zip(ratings) {
        let (puzzle, rating): (Puzzle, SeRating) =
            (puzzle[0].parse().unwrap(), rating[0].parse().unwrap());
        let ours = puzzle.difficulty().unwrap().rating;
        assert!(ours == rating || ours.min(rating).level() == Level::Extreme, "{puzzle}");
        others.extend((ours != rating).then_some(puzzle));
    }
    assert!(others.len() <= 2, "{others:?}");
}

#[test]
fn only_a_puzzle_with_one_solution_is_rated() {
    for puzzle in (0..200).map(oracle::small_puzzle) {
        let expected = match oracle::first_solutions(&puzzle, 2).len() {
            0 => Some(NotUnique::NoSolution),
            1 => None,
            _ => Some(NotUnique::Multiple),
        };
        assert_eq!(puzzle.difficulty().err(), expected, "{puzzle}");
    }
    let full = oracle::random_givens(1, 81).difficulty().unwrap();
    assert_eq!((full.rating.tenths(), full.level, full.technique), (0, Level::Easy, None));
}

#[test]
fn levels_change_at_their_bounds() {
    let ratings = ["1.2", "1.5", "2.3", "2.5", "4.9", "5.0", "7.4", "7.5+"];
    let levels = ratings.map(|text| text.parse::<SeRating>().unwrap().level().name());
    assert_eq!(levels.join(" "), "easy medium medium hard hard diabolical diabolical extreme");
}

#[test]
fn what_prints_reads_back() {
    for technique in Technique::all() {
        assert_eq!(technique.to_string().parse(), Ok(technique));
        assert_eq!(technique.rating().to_string().parse(), Ok(technique.rating()));
    }
    assert!(Technique::all().is_sorted());
    assert!(Level::ALL.iter().all(|level| level.to_string().parse() == Ok(*level)));
    let ratings =
        ["7.5", "7.5+", "7.6", "11.9", "11.9+"].map(|text| text.parse::<SeRating>().unwrap());
    assert!(ratings.is_sorted_by(|a, b| a < b));
    assert_eq!([ratings[1], ratings[4]], [SeRating::BEYOND, SeRating::MAX]);
    assert_eq!("12.0".parse(), Ok(SeRating::MAX));
    assert_eq!("Naked-Pair".parse(), Ok(Technique::NakedPair));
    assert!(
        ["", "4", "4.25", "4.2++", "-1.0"].iter().all(|text| text.parse::<SeRating>().is_err())
    );
}

#[test]
fn the_command_gives_the_rating_and_the_level() {
    let rated = rated();
    let of_level = |level| rated.iter().find(|(_, rating)| rating.level() == level).unwrap().0;
    let proper = Level::ALL.map(|level| of_level(level).to_string()).join("\n");
    let input = format!("{proper}\n{TRICK}\n11{}\n", ".".repeat(79));
    for format in ["line", "json", "csv"] {
        let args = ["rate", "--scale", "se", "--format", format];
        snapshot_run(&format!("rate_se_{format}"), &args, &input);
    }
}

#[test]
fn a_pipe_gets_the_rating_unless_the_ladder_is_asked_for() {
    let puzzle = rated()[0].0.to_string();
    let rate = |flags: &[&str]| run(&[&["rate", &puzzle], flags].concat(), "").stdout;
    assert_eq!(rate(&[]), format!("{puzzle}\t{}\t{}\n", rated()[0].1, rated()[0].1.level()));
    assert_eq!(rate(&["--format", "json"]), rate(&["--format", "json", "--scale", "se"]));
    for flag in ["--scale=ladder", "--all-triples", "--max-size=1e30"] {
        assert_eq!(rate(&[flag]), format!("{puzzle}\tsingles\n"), "{flag}");
    }
}

#[test]
fn the_ladders_flags_are_refused_on_the_other_scale() {
    for flag in ["--size", "--level-one", "--all-triples", "--max-size=3"] {
        let refused = run(&["rate", "hard", "--scale", "se", flag], "");
        assert_eq!((refused.status, refused.stdout.as_str()), (2, ""), "{flag}");
    }
    assert!(run(&["rate", "--help"], "").stdout.contains("A rung is not a difficulty"));
}
