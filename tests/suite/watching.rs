//! `watch`, in a pipe.

use celldance::{Cell, DigitSet, Move, Puzzle, Show};

use crate::support::{oracle, run, snapshot, snapshot_run};

/// A solution of `newspaper` with six cells opened, so that the plain dance must step back.
const NEARLY_FULL: &str =
    "9631748521783256492546897318954371264168523977329615845217934683872469156495182..";

fn small() -> String {
    NEARLY_FULL.replace("521793468", "52.7.3468").replace("649518", "64.5.8")
}

#[test]
fn moves_come_one_to_a_line() {
    snapshot_run("watch_plain", &["watch", "--plain"], &small());
    snapshot_run("watch_pruned", &["watch", "newspaper"], "");
    snapshot_run("watch_json", &["watch", "--format", "json", "--limit", "1"], &small());
}

#[test]
fn where_pruning_leaves_no_choice_a_short_plain_dance_stands_in() {
    let demo = run(&["watch", "demo"], "");
    assert!(demo.stdout.starts_with("forward"), "{}", demo.stdout);
    assert_eq!(demo.stdout, run(&["watch", "demo", "--plain"], "").stdout);
    assert!(demo.stderr.contains("nothing to choose, so this is the plain dance"));

    // Singles solve this puzzle of Gordon Royle's, whose plain dance has millions of moves.
    let sparse =
        "000000010400000000020000000000050407008000300001090000300400200050100000000806000";
    let long = run(&["watch", sparse], "");
    assert!(
        long.stdout.starts_with("solution") && long.stderr.contains("--plain"),
        "{}",
        long.stdout
    );
    assert_eq!(run(&["watch", "newspaper"], "").stderr, "");
}

#[test]
fn a_generator_at_a_dead_end_shows_what_it_tried() {
    let mut show = Show::new(Puzzle::BLANK.plain_dance());
    let mut held = [DigitSet::EMPTY; 81];
    let mut longest = 0;
    for _ in 0..400 {
        match show.advance().unwrap() {
            Move::Forward(cell, digit) => held[cell.index()] = held[cell.index()] | digit.into(),
            Move::Back(cell) => {
                let tried = std::mem::take(&mut held[cell.index()]);
                assert_eq!(show.tried(cell), tried);
                longest = longest.max(tried.len());
                // Every digit after the last that it held is ruled out by a cell that it sees.
                let struck = show.dance().struck();
                assert_eq!(struck.len(), 9 - tried.iter().last().map_or(0, |d| d.get().into()));
                for struck in struck {
                    let peer: Cell =
                        struck.reason.strip_suffix(" has it").unwrap().parse().unwrap();
                    assert!(cell.peers().contains(peer) && show.digit(peer) == Some(struck.digit));
                }
            }
            Move::Solution(_) => {}
        }
    }
    assert!(longest > 1);
}

#[test]
fn a_variant_shows_its_rules_and_which_one_struck_a_digit() {
    let puzzle = format!("{}{}", ".".repeat(9), &NEARLY_FULL[9..]);
    let frames =
        run(&["watch", "--plain", "--format", "grid", "--rule", "thermo r1c1 r1c2"], puzzle);
    assert!(frames.stdout.contains("rules: thermo"), "{}", frames.stdout);
    let mut reasons = frames.stdout.lines().filter(|line| line.starts_with("not "));
    assert!(reasons.any(|line| line.contains("thermo")), "{}", frames.stdout);
    assert!(!frames.stdout.contains("a solution"), "{}", frames.stdout);
}

#[test]
fn frames_follow_the_moves() {
    let frames = run(&["watch", "--format", "grid"], small()).stdout;
    // The measured stack depends on the compiler.
    insta::with_settings!({ filters => [(r"\d+ bytes", "N bytes")] }, { snapshot("watch_frames", &frames) });
}

#[test]
fn the_solutions_watched_are_those_listed() {
    let mut puzzles: Vec<String> =
        (0..20).map(|seed| oracle::random_givens(seed, 34).to_string()).collect();
    puzzles.extend(
        [oracle::random_marks(1, 0.3), oracle::random_givens(1, 81)]
            .map(|puzzle| puzzle.to_string()),
    );
    let input = puzzles.join("\n");
    let listed = run(&["list", "--limit", "20"], &input).stdout;
    assert!(listed.lines().count() > 100);
    for flags in [&["watch", "--limit", "20"][..], &["watch", "--limit", "20", "--plain"]] {
        let moves = run(flags, &input).stdout;
        let kept = moves
            .lines()
            .filter_map(|line| line.strip_prefix("solution\t").or(line.is_empty().then_some("")));
        assert!(kept.eq(listed.lines()), "{flags:?}");
    }
}
