//! The pruned rules on every vector width and with each shortcut, on puzzles so small that a real
//! listing would not choose them.

use std::ops::ControlFlow;
use std::sync::Arc;

use proptest::prelude::*;

use super::lister::Lister;
use super::piece::Piece;
use super::pruned::{Pruned, Shortcuts};
use super::relay;
use super::tables::{Tables, Tabling, Terms};
use super::task::Task;
use crate::board::Grid;
use crate::oracle;
use crate::vector::Cpu;

const SHORTCUTS: [Shortcuts; 3] = [Shortcuts::None, Shortcuts::Sorted, Shortcuts::Unsorted];

/// Lists `piece`, with a new chain for the rest after every `stride` solutions.
fn list(cpu: Cpu, shortcuts: Shortcuts, piece: Piece, stride: usize) -> Vec<String> {
    let (mut pieces, mut found) = (vec![piece], Vec::<Grid>::new());
    while !pieces.is_empty() {
        let mut lister = Lister::new(Pruned::new(cpu, shortcuts), pieces);
        let wanted = found.len() + stride;
        lister.gather(&mut found, wanted);
        pieces = lister.into_rest();
    }
    if shortcuts == Shortcuts::Unsorted {
        found.sort();
    }
    found.iter().map(Grid::to_string).collect()
}

fn relayed(task: Task) -> Vec<String> {
    let mut listed = Vec::new();
    relay::list(vec![task], Shortcuts::Sorted, &mut |grids: &[Grid]| {
        listed.extend(grids.iter().map(Grid::to_string));
        ControlFlow::Continue(())
    });
    listed
}

proptest! {
    #![proptest_config(oracle::seeded(100))]

    #[test]
    fn every_shortcut_lists_what_the_reference_does(seed: u64, stride in 1..300usize) {
        let puzzle = oracle::small_puzzle(seed);
        let expected = oracle::solutions(&puzzle);
        for cpu in Cpu::available() {
            for shortcuts in SHORTCUTS {
                prop_assert_eq!(&list(cpu, shortcuts, Piece::whole(&puzzle), stride), &expected);
            }
        }
    }

    #[test]
    #[cfg_attr(target_family = "wasm", ignore = "the relay needs threads")]
    fn the_relay_keeps_the_order(seed: u64) {
        let puzzle = oracle::small_puzzle(seed);
        prop_assert_eq!(relayed(Task::Search(Piece::whole(&puzzle))), oracle::solutions(&puzzle));
    }

    #[test]
    fn tables_list_what_the_reference_does(seed: u64, stride in 1..300usize) {
        let puzzle = oracle::small_puzzle(seed);
        let expected = oracle::solutions(&puzzle);
        let Some(Piece { node, .. }) = Piece::whole(&puzzle).propagated() else {
            prop_assert!(expected.is_empty());
            return Ok(());
        };
        let tables = || Tables::new(&node).unwrap();
        let piece = Piece { node, tabling: Tabling::Ready(Arc::new(tables())) };
        prop_assert_eq!(&list(Cpu::best(), Shortcuts::Sorted, piece, stride), &expected);

        let Some(first) = expected.first() else { return Ok(()) };
        let mut terms = Some(Terms::after(tables(), &first.parse().unwrap()));
        let mut found: Vec<Grid> = Vec::new();
        while let Some(rest) = terms {
            let most = found.len() + stride;
            terms = rest.copy(&mut found, most);
        }
        found.sort();
        let later_tops = expected.iter().filter(|grid| grid[..27] != first[..27]);
        prop_assert!(found.iter().map(Grid::to_string).eq(later_tops.cloned()));
    }
}
