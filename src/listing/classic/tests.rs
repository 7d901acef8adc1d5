//! The pruned rules on every vector width and with each shortcut, on puzzles so small that a real
//! listing would not choose them.

use std::ops::ControlFlow;
use std::sync::Arc;

use proptest::prelude::*;

use super::Classic;
use super::chain_only::ChainOnly;
use super::products::TermRun;
use super::table_state::TableState;
use crate::board::Grid;
use crate::fillings::Tables;
use crate::listing::board::Board;
use crate::listing::lister::Lister;
use crate::listing::pruned::Pruned;
use crate::listing::relay;
use crate::listing::rules::PrunedRules;
use crate::listing::shortcuts::WithShortcuts;
use crate::listing::task::PieceTask;
use crate::oracle;
use crate::vector::Cpu;

/// Lists `board`, with a new chain for the rest after every `stride` solutions.
fn list<R: PrunedRules<Solution = Grid>>(board: R::Board, stride: usize) -> Vec<String> {
    let (mut pieces, mut found) = (vec![board], Vec::new());
    while !pieces.is_empty() {
        let mut lister = Lister::<R>::new(pieces);
        let wanted = found.len() + stride;
        lister.gather(&mut found, wanted);
        pieces = lister.take_rest();
    }
    found.iter().map(Grid::to_string).collect()
}

fn relayed(board: Classic) -> Vec<String> {
    let mut listed = Vec::new();
    relay::list(
        PieceTask::<WithShortcuts<Classic, Grid>>::of_pieces(vec![board], true),
        &mut |grids: &[Grid]| {
            listed.extend(grids.iter().map(Grid::to_string));
            ControlFlow::Continue(())
        },
    );
    listed
}

proptest! {
    #![proptest_config(oracle::seeded(100))]

    #[test]
    fn every_shortcut_lists_what_the_reference_does(seed: u64, stride in 1..300usize) {
        let puzzle = oracle::small_puzzle(seed);
        let expected = oracle::solutions(&puzzle);
        for cpu in Cpu::available() {
            cpu.choose();
            let board = || Classic::from(&puzzle);
            prop_assert_eq!(&list::<Pruned<Classic, Grid>>(board(), stride), &expected);
            prop_assert_eq!(&list::<ChainOnly<Grid>>(board(), stride), &expected);
            prop_assert_eq!(&list::<WithShortcuts<Classic, Grid>>(board(), stride), &expected);
        }
    }

    #[test]
    #[cfg_attr(target_family = "wasm", ignore = "the relay needs threads")]
    fn the_relay_keeps_the_order(seed: u64) {
        let puzzle = oracle::small_puzzle(seed);
        prop_assert_eq!(relayed(Classic::from(&puzzle)), oracle::solutions(&puzzle));
    }

    #[test]
    fn tables_list_what_the_reference_does(seed: u64, stride in 1..300usize) {
        let puzzle = oracle::small_puzzle(seed);
        let expected = oracle::solutions(&puzzle);
        let Some(Classic { node, .. }) = Classic::from(&puzzle).propagated() else {
            prop_assert!(expected.is_empty());
            return Ok(());
        };
        let tables = Tables::new(&node).unwrap();
        let board = Classic { node, tables: TableState::Ready(Arc::new(tables)) };
        prop_assert_eq!(&list::<WithShortcuts<Classic, Grid>>(board, stride), &expected);

        let Some(first) = expected.first() else { return Ok(()) };
        let mut terms = TermRun::after(&node, &first.parse().unwrap());
        prop_assume!(terms.is_some());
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
