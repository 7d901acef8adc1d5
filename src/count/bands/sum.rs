//! The sum itself: each branch's completions, times the fillings of the top band.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::band::Band;
use super::branch::{Member, TopBranch, images};
use super::classes::Class;
use super::lower::{Completions, Lower};
use super::plan::Plan;
use super::stack::Stack;
use super::symmetry::Swaps;
use crate::fillings::partition::Partition;
use crate::progress::{Cancelled, Watcher};
use crate::vector::Cpu;

/// The memory for the branches that are being summed at one time, whatever the thread count.
const WORKING_BYTES: usize = 96 << 20;
/// At most this many threads visit one branch's members.
const VISITORS: usize = 4;

/// A plan made ready to run.
pub struct Sum {
    pub cpu: Cpu,
    pub plan: Plan,
    pub top: Band,
    pub lower: Lower,
    pub branches: Vec<TopBranch>,
    /// The top partitions of each stack that fit. In the second and last stacks one stands for
    /// all that differ from it by swaps of the whole puzzle.
    pub partitions: [Vec<Partition>; 3],
    /// Their classes in the top band.
    pub classes: [Vec<Class>; 3],
    /// How many solutions each one that is summed stands for, by swaps of rows and columns.
    pub scale: u64,
    /// The choices of the first two stacks are numbered; these are each branch's.
    numbers: Vec<Range<u64>>,
}

/// The terms that have one member's partition at the top of the first stack.
///
/// They count solutions that share a box's column partition. The blank board has under 2^73
/// solutions, spread evenly over 1,680 partitions, so any sum of these terms fits 64 bits.
pub struct TermSums<'a> {
    pub sum: &'a Sum,
    /// The branch's index, and the member's within it.
    pub place: (usize, usize),
    pub member: &'a Member,
    /// The class of the member's partition in the top band.
    pub class: Class,
    /// For each partition of the second stack, its row of completions.
    pub rows: Vec<&'a [u64]>,
    /// For each partition of the last stack, its place in those rows.
    pub columns: Vec<Class>,
}

impl Sum {
    pub fn new(cpu: Cpu, plan: Plan) -> Sum {
        let layout = &plan.layout;
        let stack = |index| match Stack::new(layout, index, plan.twins) {
            stack if plan.is_bundled && index > 0 => stack.bundled(layout, index),
            stack => stack,
        };
        let ((first, second), last) = rayon::join(|| (stack(0), stack(1)), || stack(2));
        let stacks = [first, second, last];
        let mut partitions = stacks.each_ref().map(|stack| stack.fitting.clone());
        let mut scale = 1;
        for stack in [1, 2] {
            let swaps = Swaps::of_columns(layout, stack);
            partitions[stack].retain(|&partition| swaps.leader(partition) == partition);
            scale *= swaps.orders().len() as u64;
        }
        for band in 0..3 {
            scale *= Swaps::of_rows(layout, band).orders().len() as u64;
        }
        let is_empty = partitions.iter().any(Vec::is_empty);
        let branches = if is_empty { Vec::new() } else { TopBranch::all(&plan, &stacks[0]) };
        let (top, lower) = rayon::join(
            || Band::new(layout, 0, partitions.each_ref().map(Vec::as_slice)),
            || Lower::new(cpu, layout, stacks),
        );
        let classes = [0, 1, 2].map(|stack| {
            partitions[stack].iter().filter_map(|&p| top.boxes[stack].columns.of(p)).collect()
        });
        let numbers = branches.iter().scan(0, |next, branch| {
            let start = *next;
            *next += lower.choices(branch);
            Some(start..*next)
        });
        let numbers = numbers.collect();
        Sum { cpu, plan, top, lower, branches, partitions, classes, scale, numbers }
    }

    /// How many choices the first two stacks have together, after symmetry. Each is as much work
    /// as any other.
    pub fn choices(&self) -> u64 {
        self.numbers.last().map_or(0, |last| last.end)
    }

    /// How many ways the first real choice goes, which is what rayon splits. As a rule that is the
    /// top of the first stack. Where symmetry leaves it one orbit, as on the blank board, it is
    /// the top of the second.
    pub fn branch_count(&self) -> usize {
        match &self.branches[..] {
            [only] => only.orbits(&self.lower.stacks[1]).leaders.len(),
            branches => branches.len(),
        }
    }

    /// How many products of lower table entries each choice takes.
    pub fn terms_a_choice(&self) -> u64 {
        self.lower.stacks[2].lengths.iter().sum::<usize>() as u64
    }

    /// The solutions that the choices numbered in `part` account for.
    pub fn count(&self, part: Range<u64>, watcher: Watcher<'_>) -> Result<u128, Cancelled> {
        let counts = self.map(part, |_| true, watcher, |terms| terms.solutions())?;
        Ok(counts.into_iter().sum())
    }

    /// Visits the terms of every member of the `wanted` branches, and gives the results in order.
    /// Rayon splits the branches, and within each the orbits of the second stack.
    pub fn map<T: Send>(
        &self,
        part: Range<u64>,
        wanted: impl Fn(usize) -> bool,
        watcher: Watcher<'_>,
        visit: impl Fn(TermSums<'_>) -> T + Sync,
    ) -> Result<Vec<T>, Cancelled> {
        let jobs = self.numbers.iter().enumerate().map(|(branch, numbers)| {
            let within = |number: u64| number.clamp(numbers.start, numbers.end) - numbers.start;
            (branch, within(part.start)..within(part.end))
        });
        let jobs: Vec<_> = jobs.filter(|(at, part)| !part.is_empty() && wanted(*at)).collect();

        let in_terms = |choices: u64| choices as f64 * self.terms_a_choice() as f64;
        let total = in_terms(jobs.iter().map(|(_, part)| part.end - part.start).sum());
        let done = AtomicU64::new(0);
        let advance = |more: u64| {
            let done = done.fetch_add(more, Ordering::Relaxed) + more;
            watcher.report(in_terms(done), Some(total))
        };
        advance(0)?;

        // Freed, a branch's buffer would go back to the system, and fetching its pages again
        // stalls every thread.
        let spare = Mutex::new(Vec::new());
        let spare = || spare.lock().expect("a panic has already ended the sum");
        let run = |(index, part): &(usize, Range<u64>)| -> Result<Vec<T>, Cancelled> {
            let branch = &self.branches[*index];
            let buffer = spare().pop().unwrap_or_default();
            let completions = self.lower.completions(branch, part.clone(), buffer, &advance)?;
            let visit = |member| visit(self.terms((*index, member), &completions));
            let members = (0..branch.members.len()).into_par_iter();
            let members = members.with_min_len(branch.members.len().div_ceil(VISITORS));
            let results = members.map(|member| advance(0).map(|()| visit(member))).collect();
            spare().push(completions.into_buffer());
            results
        };
        // A thread that waits for its helpers may start another branch, so only a limit on the
        // branches on offer bounds the memory.
        let top_slice = self.top.boxes[1].columns.len() * self.top.width() * size_of::<u16>();
        let at_once = WORKING_BYTES / (self.lower.bytes_a_branch() + VISITORS * top_slice).max(1);
        let mut results = Vec::new();
        for wave in jobs.chunks(at_once.max(1)) {
            let wave: Result<Vec<_>, _> = wave.par_iter().with_max_len(1).map(run).collect();
            results.extend(wave?.into_iter().flatten());
        }
        Ok(results)
    }

    fn terms<'a>(&'a self, place: (usize, usize), completions: &'a Completions) -> TermSums<'a> {
        let member = &self.branches[place.0].members[place.1];
        let [rows, columns] = [1, 2].map(|stack| {
            images(&self.lower.stacks[stack], &self.partitions[stack], &member.to_leader)
        });
        let rows = rows.into_iter().map(|row| completions.row(row)).collect();
        let class = self.top.boxes[0].columns.of(member.partition).expect("a member fits its box");
        TermSums { sum: self, place, member, class, rows, columns }
    }
}

impl TermSums<'_> {
    /// How many solutions each one that these terms count stands for.
    pub fn weight(&self) -> u128 {
        u128::from(self.member.weight * self.sum.scale)
    }

    /// The solutions that these terms account for.
    pub fn solutions(&self) -> u128 {
        let unweighted: u64 = self.sum.top.with_slice(self.sum.cpu, self.class, |slice| {
            (0..self.rows.len()).map(|second| self.row(slice, second).sum::<u64>()).sum()
        });
        u128::from(unweighted) * self.weight()
    }

    /// The member's slice of the top band's table.
    pub fn top_slice(&self) -> Vec<u16> {
        self.sum.top.slice(self.sum.cpu, self.class)
    }

    /// The terms for one partition of the second stack, by partition of the last.
    #[inline]
    pub fn row(&self, top_slice: &[u16], second: usize) -> impl Iterator<Item = u64> {
        let [_, seconds, lasts] = &self.sum.classes;
        let fillings = &top_slice[usize::from(seconds[second]) * self.sum.top.width()..];
        let completions = self.rows[second];
        lasts.iter().zip(&self.columns).map(move |(&class, &column)| {
            u64::from(fillings[usize::from(class)]) * completions[usize::from(column)]
        })
    }
}
