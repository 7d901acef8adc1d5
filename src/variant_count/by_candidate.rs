//! How many solutions have each digit in each cell.

use std::sync::Mutex;

use super::pieces::{Cutter, Piece, TwinClasses};
use super::plan::{Assessment, Strategy};
use super::remainders::{MOST_REMAINDERS, Remainder, Remainders, for_each_form};
use super::{VariantCounter, lock};
use crate::board::{Cell, Digit, Grid};
use crate::count::{self, ByDigit, Method, Request};
use crate::progress::{Cancelled, Watcher};

/// The counts so far, which every thread adds to.
struct CandidateTable(Mutex<Box<[ByDigit; 81]>>);

impl CandidateTable {
    fn add(&self, weight: u64, counts: impl Fn(Cell, Digit) -> u128) {
        let mut table = lock(&self.0);
        for cell in Cell::all() {
            for digit in Digit::all() {
                table[cell.index()][digit.index()] += u128::from(weight) * counts(cell, digit);
            }
        }
    }

    fn add_grids(&self, weight: u64, grids: &[Grid]) {
        let mut counts = [[0_u32; 9]; 81];
        for grid in grids {
            Cell::all().for_each(|cell| counts[cell.index()][grid.digit(cell).index()] += 1);
        }
        self.add(weight, |cell, digit| counts[cell.index()][digit.index()].into());
    }

    /// Finds the counts of each form once, and carries them back to each of its fillings.
    fn add_remainders(
        &self,
        remainders: Vec<(Remainder, u64)>,
        watcher: Watcher<'_>,
    ) -> Result<(), Cancelled> {
        for_each_form(remainders, watcher, |form, remainders, watcher| {
            let counts = count::by_candidate(form, watcher)?;
            for (Remainder { symmetry, .. }, weight) in remainders {
                self.add(*weight, |cell, digit| {
                    counts[symmetry.apply_to_cell(cell).index()]
                        [symmetry.apply_to_digit(digit).index()]
                });
            }
            Ok(())
        })
    }

    /// A piece that stands for several twins has counted them all as one digit. They share equally.
    fn shared_among(self, twins: TwinClasses) -> Box<[ByDigit; 81]> {
        let mut table = self.0.into_inner().expect("a panic has already ended the count");
        for counts in table.iter_mut() {
            *counts = std::array::from_fn(|digit| {
                let class = twins.class(Digit::from_index(digit));
                class.iter().map(|twin| counts[twin.index()]).sum::<u128>() / class.len() as u128
            });
        }
        table
    }
}

impl VariantCounter {
    pub fn by_candidate(&self, watcher: Watcher<'_>) -> Result<Box<[ByDigit; 81]>, Cancelled> {
        let table = CandidateTable(Mutex::new(Box::new([[0; 9]; 81])));
        let plan = match self.assess(self.puzzle(), Method::Auto, u128::MAX, watcher)? {
            Assessment::Few(grids) => {
                table.add_grids(1, &grids);
                return Ok(table.shared_among(TwinClasses::none()));
            }
            Assessment::Many(plan) => plan,
        };
        if let Strategy::Sum(handover) = plan.strategy {
            let cutter = Cutter { network: &self.network, twins: plan.twins };
            let mut remainders = Remainders::new(&cutter, handover, self.puzzle());
            let mut batch = Vec::new();
            while let Some(remainder) = remainders.next(watcher)? {
                batch.push(remainder);
                if batch.len() == MOST_REMAINDERS {
                    table.add_remainders(std::mem::take(&mut batch), watcher)?;
                }
            }
            table.add_remainders(batch, watcher)?;
        } else {
            let pieces = self.pieces_to_enumerate(&plan, vec![Piece::whole(self.puzzle())], None);
            let visit = |piece: &Piece, grids: &[Grid]| table.add_grids(piece.weight, grids);
            self.enumerate(&plan, &pieces, &Request::default(), Some(&visit), watcher)?;
        }
        Ok(table.shared_among(plan.twins))
    }
}
