//! Exactly uniform solutions: by rejection where the rules are loose, and otherwise by number.
//!
//! Each sample has a random stream of its own, so it depends on the seed and its number alone.

use std::ops::Range;
use std::sync::Mutex;

use rand::RngExt;
use rayon::prelude::*;

use super::VariantCounter;
use super::choice::Tactic;
use super::handover::{Handover, Term};
use super::pieces::{Cutter, MOST_FOR_TWINS, Piece, TwinClasses};
use crate::board::{Grid, Puzzle};
use crate::constraints::Explorer;
use crate::count::{self, Cross, Method, Request};
use crate::index::{Draws, Sampler, Samples};
use crate::progress::{Cancelled, Watcher};
use crate::variant::Variant;

/// The two ways are compared as if so many samples were wanted.
const LIKELY_SAMPLES: f64 = 100.0;
/// The model nanoseconds of holding a classic grid against the rules, shared among the attempts.
const CHECK_COST: f64 = 150.0;
/// A piece with no more solutions is listed whole.
const SMALL: u128 = 1 << 15;
/// A larger one is cut into so many.
const PARTS: usize = 64;

pub(crate) fn samples(variant: &Variant, seed: u64) -> Samples {
    Samples::of_draws(
        variant.clone(),
        Box::new(Urn { counter: VariantCounter::new(variant), way: None }),
        seed,
    )
}

/// The solutions of a variant, to draw from.
struct Urn {
    counter: VariantCounter,
    /// Chosen at the first draw.
    way: Option<Way>,
}

pub enum Way {
    /// All the solutions, which are few.
    Among(Vec<Grid>),
    /// Classic grids are drawn until one keeps the rules.
    Rejection(Box<Cross>),
    Numbered(Box<TicketBook>),
}

/// Pieces with their counts. A *ticket* is a number below the sum of those, and names a solution.
pub struct TicketBook {
    tactic: Tactic,
    /// About how many solutions there are, for the progress reports.
    expected: f64,
    explorer: Explorer,
    twins: TwinClasses,
    pieces: Vec<(Piece, u128)>,
}

/// A sample's place in its batch, and its ticket.
type HeldTicket = (usize, u128);

/// Where a ticket has led.
enum Prize {
    Solution(Grid),
    /// Any solution of this filling, which is still to be drawn.
    Filling(Term),
}

impl Draws for Urn {
    fn grids(
        &mut self,
        seed: u64,
        numbers: Range<u64>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Grid>, Cancelled> {
        let way = match &mut self.way {
            Some(way) => way,
            none => none.insert(self.counter.choose_way(watcher)?),
        };
        self.counter.draw(way, seed, numbers, watcher)
    }

    fn costs_a_pass(&self) -> bool {
        matches!(self.way, Some(Way::Numbered(_)))
    }
}

impl VariantCounter {
    pub(super) fn draw(
        &self,
        way: &Way,
        seed: u64,
        numbers: Range<u64>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Grid>, Cancelled> {
        match way {
            Way::Among(grids) if grids.is_empty() => Ok(Vec::new()),
            Way::Among(grids) => Ok(numbers
                .map(count::streams(seed))
                .map(|mut rng| grids[rng.random_range(0..grids.len())])
                .collect()),
            Way::Rejection(cross) => self.by_rejection(cross, seed, numbers, watcher),
            Way::Numbered(numbering) => self.by_number(numbering, seed, numbers, watcher),
        }
    }

    fn choose_way(&self, watcher: Watcher<'_>) -> Result<Way, Cancelled> {
        let Some(marks) = self.network.start(self.puzzle()) else {
            return Ok(Way::Among(Vec::new()));
        };
        let mut explorer = Explorer::default();
        if let Some(few) = explorer.find_if_few(&self.network, marks, watcher)? {
            return Ok(Way::Among(few));
        }
        let plan = self.plan(self.puzzle(), marks, Method::Auto, u128::MAX, watcher)?;
        if self.network.keeps_boxes
            && let Some(cross) = Cross::new(&marks.to_puzzle())
        {
            let cost = cross.attempts_a_grid(plan.solutions) * (Cross::ATTEMPT_COST + CHECK_COST);
            if LIKELY_SAMPLES * cost < plan.cost {
                return Ok(Way::Rejection(Box::new(cross)));
            }
        }
        self.numbered(plan.tactic, plan.solutions, explorer, watcher)
    }

    pub(super) fn numbered(
        &self,
        tactic: Tactic,
        expected: f64,
        explorer: Explorer,
        watcher: Watcher<'_>,
    ) -> Result<Way, Cancelled> {
        let twins = TwinClasses::of(&self.network, self.puzzle());
        let mut numbering = TicketBook { tactic, expected, explorer, twins, pieces: Vec::new() };
        numbering.pieces = self.counted_pieces(&numbering, self.puzzle(), twins, watcher)?;
        Ok(Way::Numbered(Box::new(numbering)))
    }

    fn by_rejection(
        &self,
        cross: &Cross,
        seed: u64,
        numbers: Range<u64>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Grid>, Cancelled> {
        let stream = count::streams(seed);
        let draw = |number| {
            let mut rng = stream(number);
            loop {
                watcher.report(0.0, None)?;
                let mut classic = (0..4096).filter_map(|_| cross.attempt(&mut rng));
                if let Some(grid) = classic.find(|&grid| self.network.start(&grid.into()).is_some())
                {
                    return Ok(grid);
                }
            }
        };
        numbers.into_par_iter().map(draw).collect()
    }

    fn by_number(
        &self,
        numbering: &TicketBook,
        seed: u64,
        numbers: Range<u64>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Grid>, Cancelled> {
        let stream = count::streams(seed);
        let total =
            numbering.pieces.iter().map(|(piece, count)| u128::from(piece.weight) * count).sum();
        let ticket = |number| stream(number).random_range(0..total);
        let tickets = numbers.clone().map(ticket).enumerate().collect();
        let prizes = self.redeem(numbering, &numbering.pieces, tickets, watcher)?;

        let mut grids = Vec::new();
        let mut fillings = Vec::new();
        for (place, prize) in prizes {
            match prize {
                Prize::Solution(grid) => grids.push((place, grid)),
                Prize::Filling(term) => fillings.push((place, term)),
            }
        }
        // These draws must be independent of the tickets, so each kind has a seed of its own.
        let (classic_seed, twins_seed) = stream(u64::MAX).random();
        grids.extend(finish(fillings, classic_seed, numbers.start, watcher)?);
        grids.sort_unstable_by_key(|&(place, _)| place);
        let relabelled = |((_, grid), mut rng)| numbering.twins.shuffled(grid, &mut rng);
        Ok(grids.into_iter().zip(numbers.map(count::streams(twins_seed))).map(relabelled).collect())
    }

    fn counted_pieces(
        &self,
        numbering: &TicketBook,
        puzzle: &Puzzle,
        twins: TwinClasses,
        watcher: Watcher<'_>,
    ) -> Result<Vec<(Piece, u128)>, Cancelled> {
        let cutter = Cutter { network: &self.network, twins };
        let pieces = self.cut_for(
            numbering.tactic,
            &cutter,
            vec![Piece::whole(puzzle)],
            PARTS,
            MOST_FOR_TWINS,
        );
        let counts = match numbering.tactic {
            Tactic::Enumerate => self.enumerate(
                &numbering.explorer,
                &pieces,
                numbering.expected,
                u128::MAX,
                None,
                watcher,
            )?,
            Tactic::Sum(handover, _) => {
                let sum = |piece: &Piece| {
                    self.sum(
                        handover,
                        &[Piece::whole(&piece.puzzle)],
                        &Request::default(),
                        0.0,
                        watcher,
                    )
                };
                pieces.iter().map(sum).collect::<Result<_, _>>()?
            }
        };
        Ok(pieces.into_iter().zip(counts).collect())
    }

    /// Deals the tickets to the pieces that they fall in, and follows them down.
    fn redeem(
        &self,
        numbering: &TicketBook,
        pieces: &[(Piece, u128)],
        mut tickets: Vec<HeldTicket>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<(usize, Prize)>, Cancelled> {
        tickets.sort_unstable_by_key(|&(_, ticket)| std::cmp::Reverse(ticket));
        let mut end = 0;
        let mut dealt = Vec::new();
        for &(piece, count) in pieces {
            let start = end;
            end += u128::from(piece.weight) * count;
            let own = std::iter::from_fn(|| tickets.pop_if(|(_, ticket)| *ticket < end));
            let own = Vec::from_iter(own.map(|(place, ticket)| (place, (ticket - start) % count)));
            dealt.extend((!own.is_empty()).then_some((piece.puzzle, count, own)));
        }
        let within = |(puzzle, count, tickets)| {
            self.redeem_within(numbering, &puzzle, count, tickets, watcher)
        };
        let prizes: Result<Vec<_>, Cancelled> = dealt.into_par_iter().map(within).collect();
        Ok(prizes?.into_iter().flatten().collect())
    }

    fn redeem_within(
        &self,
        numbering: &TicketBook,
        puzzle: &Puzzle,
        count: u128,
        tickets: Vec<HeldTicket>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<(usize, Prize)>, Cancelled> {
        let marks = self.network.start(puzzle).expect("the piece has solutions");
        match numbering.tactic {
            Tactic::Enumerate if count <= SMALL => {
                let mut grids =
                    numbering.explorer.clone().find(&self.network, marks, u64::MAX, watcher)?;
                // The order in which they are found depends on the processor.
                grids.sort_unstable();
                Ok(tickets
                    .into_iter()
                    .map(|(place, ticket)| (place, Prize::Solution(grids[ticket as usize])))
                    .collect())
            }
            Tactic::Sum(handover, _) if handover.to_fill(&self.network, &marks).is_empty() => {
                let term = Handover::term(handover, self.network.ruled(), puzzle, &marks);
                Ok(tickets.into_iter().map(|(place, _)| (place, Prize::Filling(term))).collect())
            }
            _ => {
                let pieces =
                    self.counted_pieces(numbering, puzzle, TwinClasses::none(), watcher)?;
                self.redeem(numbering, &pieces, tickets, watcher)
            }
        }
    }
}

/// Draws a classic solution of each filling, with one sampler for each form.
fn finish(
    mut fillings: Vec<(usize, Term)>,
    seed: u64,
    first_number: u64,
    watcher: Watcher<'_>,
) -> Result<Vec<(usize, Grid)>, Cancelled> {
    fillings.sort_unstable_by_key(|(_, term)| term.form);
    let grids = Mutex::new(Vec::new());
    count::for_each_part(
        &Vec::from_iter(fillings.chunk_by(|a, b| a.1.form == b.1.form)),
        watcher,
        |alike, watcher| {
            let sampler = Sampler::new(&alike[0].1.form, watcher)?;
            for &(place, term) in *alike {
                let number = first_number + place as u64;
                let grid = term
                    .symmetry
                    .inverse()
                    .apply_to_grid(&sampler.grids(seed, number..number + 1, watcher)?[0]);
                grids.lock().expect("a panic has already ended the draw").push((place, grid));
            }
            Ok(())
        },
    )?;
    Ok(grids.into_inner().expect("a panic has already ended the draw"))
}
