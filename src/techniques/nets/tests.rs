//! Each net that is found, checked line by line from the rules alone.

use std::collections::BTreeSet;

use super::{Action, Inference, Need, Net, Split};
use crate::board::{Candidate, Puzzle};
use crate::techniques::finding::{Claim, Reason};
use crate::techniques::marks::{CandidateSet, PencilMarks};
use crate::techniques::order::StepFinder;
use crate::techniques::technique::Technique;

/// Whether an inference makes `candidate` false.
fn rules_out(inference: &Inference, candidate: Candidate) -> bool {
    let by = |claim: Claim| match claim.is_true {
        true => claim.candidate.is_linked_to(candidate),
        false => claim.candidate == candidate,
    };
    match &inference.action {
        Action::Assume(claim) => by(*claim),
        Action::Place(placed, _) => by(Claim::on(*placed)),
        Action::Pattern { removed, .. } => removed.contains(&candidate),
        Action::Nest(net) => by(net.conclusion),
        Action::Exclude | Action::Empty(_) => false,
    }
}

fn candidates(needs: &[Need]) -> CandidateSet {
    needs.iter().fold(CandidateSet::EMPTY, |all, need| all | need.candidates())
}

/// Panics unless the net proves its conclusion when only `live` is possible.
fn check(net: &Net, live: CandidateSet) {
    let assumed = Vec::from_iter(net.cases.iter().map(|case| case[0].action.clone()));
    let cases = match net.split {
        Split::Wrong(claim) => {
            assert_eq!(net.conclusion, Claim { is_true: !claim.is_true, ..claim });
            vec![claim]
        }
        Split::Either(candidate) => vec![Claim::on(candidate), Claim::off(candidate)],
        split => (split.need().unwrap().candidates() & live).iter().map(Claim::on).collect(),
    };
    assert_eq!(assumed, Vec::from_iter(cases.into_iter().map(Action::Assume)));
    for case in &net.cases {
        for (index, inference) in case.iter().enumerate().skip(1) {
            check_inference(inference, &case[..index], live);
        }
        let last = case.last().unwrap();
        let end = match last.action {
            Action::Empty(_) => Some(net.conclusion),
            Action::Exclude => Some(Claim::off(last.premises[0].candidate)),
            _ => last.made_true(),
        };
        assert_eq!(end, Some(net.conclusion));
    }
}

fn check_inference(
    Inference { premises, action }: &Inference,
    earlier: &[Inference],
    live: CandidateSet,
) {
    assert!(premises.iter().all(|premise| rules_out(&earlier[premise.source], premise.candidate)));
    let left = live - premises.iter().map(|premise| premise.candidate).collect();
    match action {
        Action::Assume(_) => panic!("a case has one assumption"),
        Action::Place(candidate, need) => assert_eq!(need.candidates() & left, (*candidate).into()),
        Action::Empty(need) => assert!((need.candidates() & left).is_empty()),
        Action::Exclude => assert_eq!(premises.len(), 1),
        Action::Nest(net) => check(net, left),
        Action::Pattern { bases, covers, removed, .. } => {
            let [in_bases, in_covers] = [candidates(bases), candidates(covers)];
            assert_eq!((in_bases.len(), covers.len()), (9 * bases.len(), bases.len()));
            assert!(((in_bases & left) - in_covers).is_empty());
            assert!(removed.iter().all(|&candidate| (in_covers - in_bases).contains(candidate)));
        }
    }
}

#[test]
fn every_net_proves_its_conclusion() {
    // Golden Nugget, by tarek, Arto Inkala's puzzle of 2012, and two from our generator.
    let puzzles = [
        ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....",
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
        ".....3..5....1.4737..9.....2.5.8......61.48....9...3.1.....91..1..52....98.......",
        "9..4..2.........96.1......4.2.9.8....9..3...71.7..2.8..59.......8..9.7.12..5..8..",
    ];
    let mut used = BTreeSet::new();
    for puzzle in puzzles {
        let mut finder =
            StepFinder::new(PencilMarks::new(&puzzle.parse::<Puzzle>().unwrap()), true);
        while !finder.marks.empty().is_empty() {
            let finding = finder.easiest(&|| Ok(())).unwrap().unwrap();
            if let Reason::Net(net) = &finding.reason {
                check(net, *finder.marks.live());
                used.insert(finding.technique);
            }
            finding.apply(&mut finder.marks);
        }
    }
    let nets = Technique::Nishio..Technique::Search;
    assert_eq!(used, Technique::all().filter(|technique| nets.contains(technique)).collect());
}
