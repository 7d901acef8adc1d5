//! The fast closures held against the definitions, taken word for word, on every tier.

use std::collections::BTreeSet;

use rand::RngExt;

use super::closure::{Finder, LevelZero};
use super::geometry::{CandidatePlanes, Family, Line, Plane, PlaneSet, State};
use super::rule::{ANY_SIZE, LadderRule, Strength};
use super::tables::View;
use crate::board::{Candidate, Cell, Puzzle};
use crate::progress::{Watcher, unwatched};
use crate::vector::Cpu;
use crate::{oracle, solver};

type Live = BTreeSet<Candidate>;

/// Whether compatible candidates can be picked, one from each of `choices`.
fn can_pick(choices: &[Vec<Candidate>]) -> bool {
    let Some(shortest) = choices.iter().min_by_key(|line| line.len()) else { return true };
    shortest.iter().any(|&pick| can_pick(&after(choices, pick)))
}

fn after(choices: &[Vec<Candidate>], pick: Candidate) -> Vec<Vec<Candidate>> {
    let compatible =
        |line: &Vec<Candidate>| line.iter().copied().filter(|c| !c.is_linked_to(pick)).collect();
    choices.iter().filter(|line| !line.contains(&pick)).map(compatible).collect()
}

fn lines(live: &Live) -> Vec<Vec<Candidate>> {
    let live_on = |line: Line| line.candidates().into_iter().filter(|c| live.contains(c)).collect();
    (0..324).map(Line::from_index).map(live_on).collect()
}

/// The targets of all patterns of up to `size` lines, 1 or 2, anywhere on the board.
fn short_targets(live: &Live, size: usize) -> Vec<Candidate> {
    let lines = lines(live);
    let falls = |&target: &Candidate| {
        let mut left = after(&lines, target);
        left.retain(|line| line.len() <= 3);
        let clash = |a: &Vec<Candidate>, b: &Vec<Candidate>| {
            a.iter().all(|x| b.iter().all(|y| x.is_linked_to(*y)))
        };
        left.iter().any(|a| a.is_empty() || (size == 2 && left.iter().any(|b| clash(a, b))))
    };
    live.iter().copied().filter(falls).collect()
}

/// The candidates of `planes` that are in none of their permutations.
fn unsupported(live: &Live, planes: &[Plane]) -> Vec<Candidate> {
    let inside =
        |c: &Candidate| c.addresses().iter().any(|address| planes.contains(&address.plane));
    let mut owned = lines(live);
    owned.retain(|line| line.len() > 1 && line.iter().all(inside));
    let open = |c: &Candidate| owned.iter().any(|line| line.contains(c));
    live.iter().copied().filter(|c| open(c) && !can_pick(&after(&owned, *c))).collect()
}

/// All sets of this many planes of a family, the boxes that share no line included.
fn sets(size: u32, families: &[Family]) -> Vec<Vec<Plane>> {
    let choices = (0..512_u32).filter(|chosen| chosen.count_ones() == size);
    let pick = |family: Family, chosen: u32| {
        family.planes().filter(|p| chosen >> p.place() & 1 != 0).collect()
    };
    choices.flat_map(|chosen| families.iter().map(move |&family| pick(family, chosen))).collect()
}

/// Goes on from `live` until `strength`, with no limit above 2, changes nothing.
fn close_by_definition(live: &mut Live, strength: Strength, all_triples: bool) {
    let triples = sets(3, &Family::ALL[..if all_triples { 4 } else { 1 }]);
    let sets = [sets(1, &Family::ALL), sets(2, &Family::ALL), triples];
    let sets = sets[..(strength.rule as usize).saturating_sub(1)].concat();
    loop {
        let before = live.len();
        // A line's last candidate is a pattern of size 1 for everything linked to it.
        for planes in sets.iter().map(Some).chain([None]) {
            let mut targets = planes.map_or_else(
                || short_targets(live, strength.limit.min(2)),
                |p| unsupported(live, p),
            );
            while !targets.is_empty() {
                live.retain(|candidate| !targets.contains(candidate));
                targets = short_targets(live, 1);
            }
        }
        if live.len() == before {
            return;
        }
    }
}

fn close(puzzle: &Puzzle, cpu: Cpu, strength: Strength, all_triples: bool) -> Live {
    let mut state = State::new(puzzle);
    let close = |watcher: Watcher<'_>| {
        LevelZero::new(cpu, all_triples, watcher).close(
            &mut state,
            strength,
            &CandidatePlanes::EMPTY,
        )
    };
    assert!(unwatched(close), "{puzzle} has a solution");
    state.live().difference(&CandidatePlanes::EMPTY).collect()
}

/// Arto Inkala's puzzle of 2012 made easier: it gains a few candidates of its solution as givens.
fn eased(seed: u64) -> Puzzle {
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let hard: Puzzle = hard.parse().unwrap();
    let (grid, mut rng) = (solver::first(&hard).unwrap(), oracle::rng(seed));
    let cells = Cell::all().filter(|_| rng.random_bool(0.07));
    cells.fold(hard, |puzzle, cell| puzzle.with_given(cell, grid.digit(cell)))
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "its reference takes minutes here")]
fn each_closure_is_the_one_defined() {
    let rules = [LadderRule::TwoLine, LadderRule::Planes, LadderRule::Pairs, LadderRule::Triples];
    let mut strengths = vec![(Strength::new(LadderRule::TwoLine, 1), false)];
    strengths.extend(rules.map(|rule| (Strength::new(rule, ANY_SIZE), false)));
    strengths.push((Strength::new(LadderRule::Triples, ANY_SIZE), true));
    let mut gains = vec![0; strengths.len()];
    for puzzle in (0..6).map(eased).chain((0..2).map(|seed| oracle::random_marks(seed, 0.31))) {
        let mut live: Live =
            State::new(&puzzle).live().difference(&CandidatePlanes::EMPTY).collect();
        for (&(strength, all_triples), gain) in strengths.iter().zip(&mut gains) {
            let before = live.len();
            close_by_definition(&mut live, strength, all_triples);
            *gain += before - live.len();
            for cpu in Cpu::available() {
                assert_eq!(
                    close(&puzzle, cpu, strength, all_triples),
                    live,
                    "{puzzle} {strength:?} {cpu:?}"
                );
            }
        }
    }
    assert!(!gains.contains(&0), "every rule should have had work to do: {gains:?}");
}

#[test]
fn joined_tables_agree_with_the_search_for_witnesses() {
    let mut found = 0;
    for puzzle in (0..20).map(eased).chain((0..5).map(|seed| oracle::random_marks(seed, 0.35))) {
        let mut state = State::new(&puzzle);
        unwatched(|watcher| {
            let (none, size_one) = (&CandidatePlanes::EMPTY, Strength::new(LadderRule::TwoLine, 1));
            LevelZero::new(Cpu::best(), false, watcher).close(&mut state, size_one, none)?;
            for mut finder in Cpu::available().into_iter().map(|cpu| Finder::new(cpu, watcher)) {
                for set in
                    LadderRule::ALL.into_iter().flat_map(|rule| PlaneSet::added_by(rule, false))
                {
                    let joined =
                        finder.unsupported(set, &state, View::of(set, &state).as_ref(), none)?;
                    assert_eq!(joined, finder.unsupported(set, &state, None, none)?, "{set:?}");
                    found += usize::from(joined != [0; 3]);
                }
            }
            Ok(())
        });
    }
    assert!(found > 100);
}
