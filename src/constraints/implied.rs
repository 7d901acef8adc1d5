//! Constraints that follow from the others, and that propagation would not find by itself.
//!
//! They are the ones that people use: innies and outies, and the law of leftovers. Merging sums
//! whose totals are extreme is an idea from sigh's Interactive Sudoku Solver.

use super::compile::Constraint;
use super::sum::{Equation, WeightedSum};
use crate::board::{Cell, CellSet, DigitSet, House};
use crate::variant::Rules;

/// Longer sums and leftovers strike too little to repay their running.
const MOST_CELLS: usize = 8;
const MOST_SUMS: usize = 40;
const MOST_LEFTOVERS: usize = 60;

/// Some cells and their total.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Total(CellSet, i64);

/// What is left over when disjoint parts are laid on an area, to cover it as nearly as they can.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mismatch {
    /// The cells of the area that no part covers.
    innies: CellSet,
    /// The cells of the parts that stick out.
    outies: CellSet,
    /// The total of the innies, less that of the outies.
    excess: i64,
}

impl Mismatch {
    /// `area` is made of whole houses.
    fn of(area: CellSet, parts: &[Total]) -> Mismatch {
        let mut mismatch =
            Mismatch { innies: area, outies: CellSet::EMPTY, excess: 5 * area.len() as i64 };
        for &Total(cells, total) in parts {
            let (inside, outside) = (cells & area, cells - area);
            let is_free =
                (inside - mismatch.innies).is_empty() && (outside & mismatch.outies).is_empty();
            if is_free && inside.len() >= outside.len() {
                mismatch.innies = mismatch.innies - inside;
                mismatch.outies = mismatch.outies | outside;
                mismatch.excess -= total;
            }
        }
        // The rest of the board gives the same equation with its sides swapped.
        match mismatch.outies > mismatch.innies {
            true => Mismatch {
                innies: mismatch.outies,
                outies: mismatch.innies,
                excess: -mismatch.excess,
            },
            false => mismatch,
        }
    }

    fn cells(&self) -> usize {
        (self.innies | self.outies).len()
    }
}

/// Sums that the rules' sums and the houses imply, the most promising first.
pub fn sums(
    constraints: &[Constraint],
    houses: &[[Cell; 9]],
    rules: &Rules,
    peers: &[CellSet; 81],
) -> Vec<Equation> {
    let stated = Vec::from_iter(constraints.iter().filter_map(|constraint| match constraint {
        Constraint::Sum(equation)
            if equation.weights.iter().all(|weight| (0..=1).contains(weight)) =>
        {
            Some(Total(equation.cells(), equation.total))
        }
        _ => None,
    }));
    if stated.is_empty() {
        return Vec::new();
    }
    let mut areas = [blocks_of_lines(), unions_of(&rules.regions())].concat();
    areas.extend(houses.iter().map(set_of));
    let mut mismatches = Vec::from_iter(areas.into_iter().map(|area| Mismatch::of(area, &stated)));
    let is_new = |mismatch: &Mismatch| {
        !mismatch.outies.is_empty() || !stated.contains(&Total(mismatch.innies, mismatch.excess))
    };
    // With no cell left over, a wrong total shows that there is no solution.
    mismatches.retain(|mismatch| {
        mismatch.cells() <= MOST_CELLS
            && (mismatch.cells(), mismatch.excess) != (0, 0)
            && is_new(mismatch)
    });
    mismatches.sort_unstable();
    mismatches.dedup();

    let weighed = mismatches.into_iter().map(|mismatch| {
        let [innies, outies] = [mismatch.innies, mismatch.outies].map(Vec::from_iter);
        let equation = Equation::balance(&innies, &outies, mismatch.excess);
        // Each further addend lets a digit repeat, which loosens a sum as much as another cell
        // does.
        let addends = WeightedSum::new(&equation, peers).0.addends.len();
        (mismatch.cells() + addends.saturating_sub(1), equation)
    });
    let mut weighed = Vec::from_iter(weighed.filter(|(looseness, _)| *looseness <= MOST_CELLS));
    weighed.sort_by_cached_key(|(looseness, _)| *looseness);
    let tightest = weighed.into_iter().take(MOST_SUMS).map(|(_, equation)| equation);
    tightest.chain(merged(&stated, peers)).collect()
}

/// Two low sums are tighter together than apart if their cells see one another, since they cannot
/// both have the lowest digits. So are two high ones. This merges such pairs, the best first.
fn merged(stated: &[Total], peers: &[CellSet; 81]) -> Vec<Equation> {
    let equation = |Total(cells, total): Total| Equation::sum(cells, total);
    let sum = |total: Total| WeightedSum::new(&equation(total), peers).0;
    let slack = |total: Total| sum(total).slack(&[DigitSet::ALL; 81]);
    // An ordinary cage is filtered exactly as it is, and would lose by being merged.
    let may_gain = |&total: &Total| sum(total).addends.len() > 1 || slack(total) <= 2;
    let mut pool = Vec::from_iter(
        stated.iter().copied().filter(may_gain).take(MOST_SUMS).map(|total| (total, slack(total))),
    );
    loop {
        let pairs =
            (0..pool.len()).flat_map(|later| (0..later).map(move |earlier| (later, earlier)));
        let merges = pairs.filter_map(|(later, earlier)| {
            let ((first, first_slack), (second, second_slack)) = (pool[later], pool[earlier]);
            let both = Total(first.0 | second.0, first.1 + second.1);
            let slack = (first.0 & second.0).is_empty().then(|| slack(both))?;
            let gain = first_slack + second_slack - slack;
            (gain > 0).then_some(((-gain, slack), later, earlier, both))
        });
        let Some(((_, slack), later, earlier, both)) = merges.min_by_key(|merge| merge.0) else {
            break;
        };
        pool.remove(later);
        pool[earlier] = (both, slack);
    }
    pool.into_iter()
        .filter(|(total, _)| !stated.contains(total))
        .map(|(total, _)| equation(total))
        .collect()
}

/// Pairs of cell sets that hold the same digits: what sticks out where some rows or columns nearly
/// cover as many jigsaw regions, or where a variant's house overlaps another.
pub fn leftovers(houses: &[[Cell; 9]], rules: &Rules) -> Vec<[CellSet; 2]> {
    let houses = Vec::from_iter(houses.iter().map(set_of));
    let is_classic = |cells: &CellSet| House::all().any(|house| house.cells() == *cells);
    let mut pairs = Vec::new();
    for &house in houses.iter().filter(|house| !is_classic(house)) {
        let overlapping = houses.iter().filter(|&&other| (house & other).len() >= 3);
        pairs.extend(overlapping.map(|&other| [house - other, other - house]));
    }
    if !rules.keeps_boxes() {
        let regions = Vec::from_iter(rules.regions().into_iter().map(|region| Total(region, 45)));
        let mismatches = blocks_of_lines().into_iter().map(|area| Mismatch::of(area, &regions));
        pairs.extend(
            mismatches
                .filter(|mismatch| mismatch.excess == 0)
                .map(|mismatch| [mismatch.innies, mismatch.outies]),
        );
    }
    pairs.retain(|pair| (1..=MOST_CELLS).contains(&pair[0].len()));
    pairs.iter_mut().for_each(|[a, b]| (*a, *b) = ((*a).min(*b), (*a).max(*b)));
    pairs.sort_unstable_by_key(|pair| (pair[0].len(), *pair));
    pairs.dedup();
    pairs.truncate(MOST_LEFTOVERS);
    pairs
}

fn set_of(house: &[Cell; 9]) -> CellSet {
    house.iter().copied().collect()
}

/// Every run of neighbouring rows, and of neighbouring columns.
fn blocks_of_lines() -> Vec<CellSet> {
    let lines = Vec::from_iter(House::all().take(18).map(House::cells));
    let runs =
        lines.chunks(9).flat_map(|parallel| (1..=9).flat_map(|length| parallel.windows(length)));
    runs.map(|run| run.iter().fold(CellSet::EMPTY, |block, &line| block | line)).collect()
}

fn unions_of(regions: &[CellSet]) -> Vec<CellSet> {
    let mut unions = vec![CellSet::EMPTY];
    for &region in regions {
        unions.extend(Vec::from_iter(unions.iter().map(|&union| union | region)));
    }
    unions
}
