//! Level one: assuming a candidate, and removing it if level zero then finds a contradiction.

use super::level_zero::LevelZero;
use super::plane::{CandidatePlanes, Family, Square};
use super::sets::{Power, Strength};
use super::state::State;
use crate::board::Candidate;
use crate::progress::Cancelled;

/// Where an assumption had led when it last survived.
///
/// Removing candidates never disables a deduction, so the next trial goes on from here.
struct Trial {
    state: State,
    closed_under: Option<Power>,
}

impl Trial {
    fn is_closed_under(&self, power: Power) -> bool {
        self.closed_under.is_some_and(|closed| closed.includes(power))
    }
}

/// The trials of one real state, which may only shrink between calls.
pub(super) struct LevelOne {
    trials: Vec<Option<Box<Trial>>>,
}

/// The candidates placed by trials that have just survived, as the nine digits' squares. Their own
/// trials would deduce no more than those did, so they would survive too.
#[derive(Default)]
pub(super) struct Survivors([Square; 9]);

impl LevelOne {
    pub fn new() -> LevelOne {
        LevelOne { trials: std::iter::repeat_with(|| None).take(729).collect() }
    }

    /// The candidates worth a trial with `power`, the likeliest to fail first.
    pub fn suspects(
        &self,
        state: &State,
        power: Power,
        trusted: &CandidatePlanes,
    ) -> Vec<Candidate> {
        let mut suspects: Vec<Candidate> = state.live().difference(trusted).collect();
        if power.rule > Strength::Singles {
            suspects.sort_by_cached_key(|candidate| {
                self.trials[candidate.index()].as_ref().map(|trial| {
                    (trial.is_closed_under(power), trial.state.live().shared_with(state.live()))
                })
            });
        }
        suspects
    }

    /// Whether assuming `candidate` leads `power` to a contradiction.
    pub fn refutes(
        &mut self,
        zero: &mut LevelZero<'_>,
        state: &State,
        candidate: Candidate,
        power: Power,
        survivors: &mut Survivors,
    ) -> Result<bool, Cancelled> {
        let survived = survivors.0[candidate.digit().index()] >> candidate.cell().index() & 1 != 0;
        if survived || !state.is_open(candidate) {
            return Ok(false);
        }
        zero.finder.searcher.work.tick(16)?;
        let slot = &mut self.trials[candidate.index()];
        let trial = slot.get_or_insert_with(|| {
            Box::new(Trial { state: state.assuming(candidate), closed_under: None })
        });
        let changed = trial.state.intersect(state);
        if changed || !trial.is_closed_under(power) {
            if !zero.close(&mut trial.state, power, &CandidatePlanes::EMPTY)? {
                *slot = None;
                return Ok(true);
            }
            trial.closed_under = Some(power);
        }
        for (placed, digit) in survivors.0.iter_mut().zip(Family::Digits.planes()) {
            *placed |= trial.state.placed_in(digit);
        }
        Ok(false)
    }

    /// Closes `state` under level one with `top`. The `trusted` candidates are its solution.
    ///
    /// The quick power goes round all the suspects again and again. Each slower one is asked for
    /// just one refutation, which the quick power then makes the most of.
    pub fn close(
        &mut self,
        zero: &mut LevelZero<'_>,
        state: &mut State,
        top: Power,
        trusted: &CandidatePlanes,
    ) -> Result<(), Cancelled> {
        let quick = top.quick();
        let stages: Vec<Power> = [quick].into_iter().chain(top.slow_stages()).collect();
        let mut stage = 0;
        while let Some(&power) = stages.get(stage) {
            zero.close(state, power, trusted)?;
            if state.is_solved() {
                break;
            }
            if power.rule > Strength::Singles {
                zero.finder.tables.anchor(state);
            }
            let mut survivors = Survivors::default();
            let mut changed = false;
            for candidate in self.suspects(state, power, trusted) {
                if self.refutes(zero, state, candidate, power, &mut survivors)? {
                    state.remove(candidate);
                    zero.close(state, quick, trusted)?;
                    changed = true;
                    if power != quick {
                        break;
                    }
                }
            }
            stage = if changed { 0 } else { stage + 1 };
        }
        Ok(())
    }
}
