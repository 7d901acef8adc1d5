//! Every vector width that this processor runs, against the reference backtracker.

use proptest::prelude::*;

use super::*;
use crate::{Symmetry, oracle};

/// Peter Norvig's puzzle with no solution, which stalls a search that branches on cells alone.
const IMPOSSIBLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

fn sorted(grids: &[Grid]) -> Vec<String> {
    let mut texts: Vec<String> = grids.iter().map(Grid::to_string).collect();
    texts.sort();
    texts
}

fn search_all(cpu: Cpu, nodes: Vec<Node>, budget: Budget) -> Vec<String> {
    let mut search = Search::resume(cpu, nodes, None);
    let mut found = Vec::new();
    let mut count = 0;
    while !search.is_finished() {
        count += search.run(budget, Some(&mut found));
    }
    assert_eq!(count, found.len() as u64);
    sorted(&found)
}

proptest! {
    #![proptest_config(oracle::seeded(150))]

    #[test]
    fn a_search_finds_every_solution_however_often_it_pauses(seed: u64, solutions in 1..200u64, sweeps in 1..200u64) {
        let puzzle = oracle::small_puzzle(seed);
        let expected = oracle::solutions(&puzzle);
        for cpu in Cpu::available() {
            prop_assert_eq!(&search_all(cpu, vec![Node::new(&puzzle)], Budget { solutions, sweeps }), &expected);
        }
    }

    #[test]
    fn the_weighted_search_keeps_every_solution_and_puts_one_on_top(seed: u64) {
        let puzzle = oracle::small_puzzle(seed);
        let mut stack = vec![Node::new(&puzzle)];
        weighted::raise_a_solution(&mut stack);
        prop_assert!(stack.last().is_none_or(|top| top.first_open().is_none()));
        prop_assert_eq!(search_all(Cpu::best(), stack, Budget::solutions(u64::MAX)), oracle::solutions(&puzzle));
    }

    #[test]
    fn propagation_keeps_every_solution(seed: u64) {
        let puzzle = oracle::small_puzzle(seed);
        let expected = oracle::solutions(&puzzle);
        for cpu in Cpu::available() {
            let mut node = Node::new(&puzzle);
            let left = match (node.propagate(cpu), node.first_open()) {
                (false, _) => Vec::new(),
                (true, None) => vec![node.decided_digits(cpu).to_string()],
                (true, Some(_)) => oracle::solutions(&node.to_puzzle()),
            };
            prop_assert_eq!(&left, &expected);
        }
    }
}

#[test]
fn verdicts_are_right_and_the_same_on_every_path_and_in_every_batch() {
    let puzzles: Vec<Puzzle> = (0..400).map(oracle::small_puzzle).collect();
    let alone: Vec<Verdict> = puzzles.iter().map(solve).collect();
    let mut kinds = [0; 3];
    for (puzzle, verdict) in puzzles.iter().zip(&alone) {
        let expected = oracle::solutions(puzzle);
        kinds[expected.len().min(2)] += 1;
        match verdict {
            Verdict::None => assert!(expected.is_empty(), "{puzzle}"),
            Verdict::Unique(grid) => assert_eq!(expected, [grid.to_string()]),
            Verdict::Multiple(grid) => {
                assert!(expected.len() > 1 && expected.contains(&grid.to_string()))
            }
        }
    }
    assert!(kinds.iter().all(|&count| count >= 10), "{kinds:?}");
    for cpu in Cpu::available() {
        for size in [3, 17, 400] {
            let batched: Vec<_> =
                puzzles.chunks(size).flat_map(|batch| solve_all_on(cpu, batch)).collect();
            assert_eq!(batched, alone, "{} in batches of {size}", cpu.name());
        }
    }
}

#[test]
fn a_hidden_contradiction_does_not_stall_the_search() {
    let shuffles: Vec<_> =
        (0..60).map(|i| Symmetry::random(1, i).apply(&IMPOSSIBLE.parse().unwrap())).collect();
    for cpu in Cpu::available() {
        for puzzle in &shuffles {
            let mut search = Search::new(cpu, Node::new(puzzle));
            assert_eq!(search.run(Budget { solutions: 1, sweeps: 20_000 }, None), 0);
            assert!(search.is_finished(), "{puzzle}");
        }
        assert_eq!(solve_all_on(cpu, &shuffles), [Verdict::None; 60]);
    }
}
