//! How many solutions have each digit in each cell.

use std::sync::Mutex;

use super::VariantCounter;
use super::choice::Tactic;
use super::handover::{MOST_TERMS, Term, Terms};
use super::pieces::{Cutter, MOST_FOR_TWINS, Piece, TwinClasses};
use crate::board::{Cell, Digit, Grid};
use crate::constraints::Explorer;
use crate::count::{self, ByDigit, Method};
use crate::progress::{Cancelled, Watcher};

/// The counts so far, which every thread adds to.
struct Credits(Mutex<Box<[ByDigit; 81]>>);

impl Credits {
    fn add(&self, weight: u64, counts: impl Fn(Cell, Digit) -> u128) {
        let mut table = self.0.lock().expect("a panic has already ended the count");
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

    /// A piece that stood for its twins credited them all to one digit. They share equally.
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
        let table = Credits(Mutex::new(Box::new([[0; 9]; 81])));
        let twins = TwinClasses::of(&self.network, self.puzzle());
        let Some(marks) = self.network.start(self.puzzle()) else {
            return Ok(table.shared_among(twins));
        };
        let mut explorer = Explorer::default();
        if let Some(few) = explorer.find_if_few(&self.network, marks, watcher)? {
            table.add_grids(1, &few);
            return Ok(table.shared_among(twins));
        }
        let plan = self.plan(self.puzzle(), marks, Method::Auto, u128::MAX, watcher)?;
        let (cutter, whole) =
            (Cutter { network: &self.network, twins }, vec![Piece::whole(self.puzzle())]);
        match plan.tactic {
            Tactic::Enumerate => {
                let pieces = self.pieces_to_enumerate(&plan, &cutter, whole, None);
                let visit = |piece: &Piece, grids: &[Grid]| table.add_grids(piece.weight, grids);
                self.enumerate(
                    &explorer,
                    &pieces,
                    plan.solutions,
                    u128::MAX,
                    Some(&visit),
                    watcher,
                )?;
            }
            Tactic::Sum(handover, _) => {
                let pieces = self.cut_for(plan.tactic, &cutter, whole, 1, MOST_FOR_TWINS);
                let mut walk = Terms::new(&self.network, handover, &pieces);
                let mut fillings = Vec::new();
                while let Some(filling) = walk.next(watcher)? {
                    fillings.push(filling);
                    if fillings.len() == MOST_TERMS {
                        credit(std::mem::take(&mut fillings), &table, watcher)?;
                    }
                }
                credit(fillings, &table, watcher)?;
            }
        }
        Ok(table.shared_among(twins))
    }
}

/// Finds the counts of each form once, and carries them back to each of its fillings.
fn credit(
    mut fillings: Vec<(Term, u64)>,
    table: &Credits,
    watcher: Watcher<'_>,
) -> Result<(), Cancelled> {
    fillings.sort_unstable_by_key(|(term, _)| term.form);
    let forms = Vec::from_iter(fillings.chunk_by(|a, b| a.0.form == b.0.form));
    count::for_each_part(&forms, watcher, |alike, watcher| {
        let counts = count::by_candidate(&alike[0].0.form, watcher)?;
        for (Term { symmetry, .. }, weight) in *alike {
            table.add(*weight, |cell, digit| {
                counts[symmetry.apply_to_cell(cell).index()][symmetry.apply_to_digit(digit).index()]
            });
        }
        Ok(())
    })
}
