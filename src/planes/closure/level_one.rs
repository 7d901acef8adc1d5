//! Level one: assuming a candidate, and removing it if level zero then finds a contradiction.

use super::level_zero::LevelZero;
use crate::board::Candidate;
use crate::planes::geometry::{CandidatePlanes, Family, Square, State};
use crate::planes::rule::{LadderRule, Strength};
use crate::progress::Cancelled;

/// Where an assumption had led when it last ended without a contradiction.
///
/// Removing candidates never disables a deduction, so the next trial goes on from here.
struct Trial {
    state: State,
    closed_under: Option<Strength>,
}

impl Trial {
    fn is_closed_under(&self, strength: Strength) -> bool {
        self.closed_under.is_some_and(|closed| closed.includes(strength))
    }
}

/// The trials of one real state, which may only shrink between calls.
pub(crate) struct LevelOne {
    trials: Vec<Option<Box<Trial>>>,
}

/// The candidates placed by trials that have just ended without a contradiction, as the nine
/// digits' squares. Their own trials would deduce no more than those did, and so are skipped.
#[derive(Default)]
pub(crate) struct Survivors([Square; 9]);

impl LevelOne {
    pub fn new() -> LevelOne {
        LevelOne { trials: std::iter::repeat_with(|| None).take(729).collect() }
    }

    /// The candidates worth a trial with `strength`, the likeliest to fail first.
    pub fn suspects(
        &self,
        state: &State,
        strength: Strength,
        trusted: &CandidatePlanes,
    ) -> Vec<Candidate> {
        let mut suspects: Vec<Candidate> = state.live().difference(trusted).collect();
        if strength.rule > LadderRule::Singles {
            suspects.sort_by_cached_key(|candidate| {
                self.trials[candidate.index()].as_ref().map(|trial| {
                    (trial.is_closed_under(strength), trial.state.live().shared_with(state.live()))
                })
            });
        }
        suspects
    }

    /// Whether assuming `candidate` leads `strength` to a contradiction.
    pub fn refutes(
        &mut self,
        zero: &mut LevelZero<'_>,
        state: &State,
        candidate: Candidate,
        strength: Strength,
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
        if changed || !trial.is_closed_under(strength) {
            if !zero.close(&mut trial.state, strength, &CandidatePlanes::EMPTY)? {
                *slot = None;
                return Ok(true);
            }
            trial.closed_under = Some(strength);
        }
        for (placed, digit) in survivors.0.iter_mut().zip(Family::Digits.planes()) {
            *placed |= trial.state.placed_in(digit);
        }
        Ok(false)
    }

    /// Closes `state` under level one with `top`. The `trusted` candidates are its solution.
    ///
    /// The quick part of `top` tries all the suspects, again and again. Each slower stage runs only
    /// until its first refutation, and then the quick part takes over again.
    pub fn close(
        &mut self,
        zero: &mut LevelZero<'_>,
        state: &mut State,
        top: Strength,
        trusted: &CandidatePlanes,
    ) -> Result<(), Cancelled> {
        let quick = top.quick();
        let stages: Vec<Strength> = [quick].into_iter().chain(top.slow_stages()).collect();
        let mut stage = 0;
        while let Some(&strength) = stages.get(stage) {
            zero.close(state, strength, trusted)?;
            if state.is_solved() {
                break;
            }
            if strength.rule > LadderRule::Singles {
                zero.finder.tables.prepare_trials(state);
            }
            let mut survivors = Survivors::default();
            let mut changed = false;
            for candidate in self.suspects(state, strength, trusted) {
                if self.refutes(zero, state, candidate, strength, &mut survivors)? {
                    state.remove(candidate);
                    zero.close(state, quick, trusted)?;
                    changed = true;
                    if strength != quick {
                        break;
                    }
                }
            }
            stage = if changed { 0 } else { stage + 1 };
        }
        Ok(())
    }
}
