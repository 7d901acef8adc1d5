//! Which candidates of a plane set are in some permutation, found by searching for witnesses.
//!
//! Where tables grow long, permutations are plentiful, and most of those found for one state are
//! still good for the next. So each set keeps its latest witnesses, and tries them first.

use super::Searcher;
use super::region::{Outline, Region, Subproblem};
use crate::planes::geometry::{Bits, Line, PlaneSet, Squares, State};
use crate::progress::Cancelled;

const MOST_KEPT: usize = 512;

/// The permutations that were last found for one set.
#[derive(Default)]
pub(crate) struct Witnesses {
    kept: Vec<Squares>,
    /// How many have been found in all. The oldest is overwritten.
    found: usize,
}

impl Witnesses {
    /// Those of the `doubted` candidates of `set` that are in none of its permutations.
    pub fn unsupported(
        &mut self,
        set: &PlaneSet,
        state: &State,
        doubted: Squares,
        searcher: &Searcher<'_>,
    ) -> Result<Squares, Cancelled> {
        let outline = Outline::new(&set.planes, state);
        match self.left_in_doubt(set, state, &outline, doubted) {
            [0, 0, 0] => Ok([0; 3]),
            doubted if outline.words() <= 2 => {
                self.search::<2>(set, state, &outline, doubted, searcher)
            }
            doubted => self.search::<4>(set, state, &outline, doubted, searcher),
        }
    }

    fn left_in_doubt(
        &self,
        set: &PlaneSet,
        state: &State,
        outline: &Outline,
        doubted: Squares,
    ) -> Squares {
        let dead = set.squares(|plane| !state.square(plane));
        // Every witness serves the lines that lie within a plane. The others come and go.
        let lines = outline.lines.map(Line::from_index).filter(|&line| !set.encloses(line));
        let crossing: Vec<Squares> = lines.map(|line| set.squares_of(line.candidates())).collect();
        let meet = |a: &Squares, b: &Squares| (a[0] & b[0]) | (a[1] & b[1]) | (a[2] & b[2]) != 0;
        self.kept.iter().fold(doubted, |doubted, witness| {
            let is_useful = meet(witness, &doubted) && !meet(witness, &dead);
            match is_useful && crossing.iter().all(|line| meet(witness, line)) {
                true => std::array::from_fn(|index| doubted[index] & !witness[index]),
                false => doubted,
            }
        })
    }

    fn search<const WORDS: usize>(
        &mut self,
        set: &PlaneSet,
        state: &State,
        outline: &Outline,
        doubted: Squares,
        searcher: &Searcher<'_>,
    ) -> Result<Squares, Cancelled> {
        let region = Region::<WORDS>::new(outline);
        let squares_of =
            |numbers: Bits<WORDS>| set.squares_of(numbers.map(|n| outline.candidates[n]));
        let live = set.squares(|plane| state.square(plane));
        let open = set.squares_of(outline.candidates.iter().copied());
        let mut doubted = outline.numbers(set, doubted);
        let mut unsupported = Bits::EMPTY;
        while let Some(target) = doubted.next() {
            let subproblem = region.subproblem_with(target);
            let subproblem =
                Subproblem { candidates: subproblem.candidates - unsupported, ..subproblem };
            let Some(picks) = searcher.complete(&region, subproblem, doubted)? else {
                unsupported = unsupported.with(target);
                continue;
            };
            doubted = doubted - picks;
            // Candidates that are placed here may be open in the next state.
            let picks = squares_of(picks.with(target));
            self.keep(std::array::from_fn(|index| picks[index] | (live[index] & !open[index])));
        }
        Ok(squares_of(unsupported))
    }

    fn keep(&mut self, witness: Squares) {
        match self.kept.get_mut(self.found % MOST_KEPT) {
            Some(oldest) => *oldest = witness,
            None => self.kept.push(witness),
        }
        self.found += 1;
    }
}
