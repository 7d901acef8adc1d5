//! The completions of the two lower bands, for every set of top partitions of one branch.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::band::Band;
use super::branch::TopBranch;
use super::classes::Class;
use super::kernel::{ENTRY_BITS, LANE_CAPACITY, Multiplier, RowPair};
use super::layout::Layout;
use super::stack::Stack;
use super::table::{FillingTable, Slice};
use crate::fillings::partition::Partition;
use crate::progress::Cancelled;
use crate::vector::{Cpu, DEPTH, LANES};

/// The memory for the slices that one branch holds at once, if the tables are too big to keep.
const HELD_BYTES: usize = 24 << 20;
/// A task takes rows of completions until it has this many choices: enough to fill the kernel.
const CHOICES_A_TASK: usize = 2 * LANES * LANE_CAPACITY;
/// A row of this many choices fills the kernel by itself.
const LONG_ROW: usize = LANES * LANE_CAPACITY / 2;

/// The ways to fill the lower bands, by the top class of the second stack and then of the last.
///
/// An entry sums at most 56 x 336 x 336 products of two table entries, each below 2^14: that
/// stays below 2^51.
pub struct Completions {
    entries: Vec<u64>,
    width: usize,
}

impl Completions {
    #[inline]
    pub fn row(&self, second: Class) -> &[u64] {
        &self.entries[usize::from(second) * self.width..][..self.width]
    }

    pub fn into_buffer(self) -> Vec<u64> {
        self.entries
    }
}

/// The stacks' options, and the tables of the middle and bottom bands.
pub struct Lower {
    pub stacks: [Stack; 3],
    pub tables: [Arc<FillingTable>; 2],
    /// The options under each top class of the second stack.
    second_options: Vec<Vec<[Class; 2]>>,
    multiplier: Multiplier,
    /// Whether the two bands are alike, so that exchanging them pairs off the completions.
    alike: bool,
}

/// The choices of the first two stacks that add to one row of completions, each of which
/// counts `1 << shift` times.
struct SumLane {
    row: usize,
    shift: u32,
    choices: Range<usize>,
}

impl Lower {
    pub fn new(cpu: Cpu, layout: &Layout, stacks: [Stack; 3]) -> Lower {
        let used = stacks.each_ref().map(Stack::lower_partitions);
        let wanted = |below: usize| used.each_ref().map(|used| &used[below][..]);
        let table =
            |below| Arc::new(FillingTable::new(cpu, Band::new(layout, 1 + below, wanted(below))));
        let alike = layout.band(1) == layout.band(2);
        let (middle, bottom) = rayon::join(|| table(0), || (!alike).then(|| table(1)));
        let tables = [Arc::clone(&middle), bottom.unwrap_or(middle)];
        let [second_options, last_options] = [1, 2].map(|index| {
            let classes = |option| classes_of(&tables, index, option);
            let by_class = stacks[index].options_by_class();
            by_class.map(|options| options.map(classes).collect()).collect::<Vec<Vec<_>>>()
        });
        let widths = tables.each_ref().map(|table| table.band.width());
        let multiplier = Multiplier::new(cpu, widths, &last_options);
        Lower { stacks, tables, second_options, multiplier, alike }
    }

    /// The classes of the middle and bottom boxes in each option under `top` in a stack.
    pub fn classes_under(&self, stack: usize, top: Partition) -> Vec<[Class; 2]> {
        let options = self.stacks[stack].options(top);
        options.map(|option| classes_of(&self.tables, stack, option)).collect()
    }

    /// How many choices of the first two stacks a branch has: its measure of work.
    pub fn choices(&self, branch: &TopBranch) -> u64 {
        let second = &self.stacks[1];
        let seconds = branch.orbits(second).leaders.into_iter().map(|top| second.lengths[top]);
        (self.first_options(branch).len() * seconds.sum::<usize>()) as u64
    }

    /// The options under the branch's leader; one of each pair if the bands can be exchanged.
    fn first_options(&self, branch: &TopBranch) -> Vec<[Class; 2]> {
        let options =
            self.stacks[0].options(branch.leader).zip(self.classes_under(0, branch.leader));
        options.filter(|([b, c], _)| !self.alike || b < c).map(|(_, classes)| classes).collect()
    }

    /// The most memory that the work on one branch takes.
    pub fn bytes_a_branch(&self) -> usize {
        let held = self.bytes_an_option() * self.options_at_once();
        held + self.stacks[1].tops.len() * self.stacks[2].tops.len() * size_of::<u64>()
    }

    fn bytes_an_option(&self) -> usize {
        self.tables.iter().map(|table| table.bytes_to_hold()).sum()
    }

    fn options_at_once(&self) -> usize {
        (HELD_BYTES / self.bytes_an_option().max(1)).clamp(DEPTH, 56) / DEPTH * DEPTH
    }

    /// The completions under the branch's leader, counting only the choices numbered in `part`.
    /// They are written over `buffer`. `advance` hears how many more choices are done.
    pub fn completions(
        &self,
        branch: &TopBranch,
        part: Range<u64>,
        mut buffer: Vec<u64>,
        advance: &(dyn Fn(u64) -> Result<(), Cancelled> + Sync),
    ) -> Result<Completions, Cancelled> {
        let [_, second, last] = &self.stacks;
        let width = last.tops.len();
        buffer.clear();
        buffer.resize(second.tops.len() * width, 0);
        let entries = Mutex::new(buffer);
        let orbits = branch.orbits(second);
        let mut next = 0;
        for firsts in self.first_options(branch).chunks(self.options_at_once()) {
            // Each row takes the next numbers for its choices, and keeps those within the part.
            let rows = orbits.leaders.iter().filter_map(|&row| {
                let start = next;
                next += (firsts.len() * second.lengths[row]) as u64;
                let within = |number: u64| (number.clamp(start, next) - start) as usize;
                let kept = within(part.start)..within(part.end);
                (!kept.is_empty()).then_some((row, kept))
            });
            let rows: Vec<_> = rows.collect();
            if rows.is_empty() {
                continue;
            }
            let slices = |classes: &[Class; 2]| [0, 1].map(|i| self.tables[i].slice(classes[i]));
            let slices: Vec<_> = firsts.par_iter().map(slices).collect();
            tasks(&rows).into_par_iter().with_max_len(1).try_for_each(|rows| {
                self.add_rows(&slices, rows, &entries);
                advance(rows.iter().map(|(_, kept)| kept.len() as u64).sum())
            })?;
        }

        let mut entries = entries.into_inner().expect("a panic has already ended the sum");
        let moves = branch.moves(last);
        for follower in orbits.followers {
            let rows = [follower.source, follower.class].map(|row| row * width..(row + 1) * width);
            let [source, row] = entries.get_disjoint_mut(rows).expect("the rows differ");
            for (&entry, &image) in source.iter().zip(&moves[follower.generator]) {
                row[usize::from(image)] = entry;
            }
        }
        Ok(Completions { entries, width })
    }

    fn add_rows(
        &self,
        slices: &[[Cow<'_, Slice>; 2]],
        rows: &[(usize, Range<usize>)],
        entries: &Mutex<Vec<u64>>,
    ) {
        let width = self.stacks[2].tops.len();
        let (choices, lanes) = self.lanes(slices, rows);
        lanes.par_chunks(LANES).for_each(|lanes| {
            let loads: Vec<_> = lanes.iter().map(|lane| &choices[lane.choices.clone()]).collect();
            let sums = self.multiplier.run(&loads);
            let mut entries = entries.lock().expect("a panic has already ended the sum");
            for (index, lane) in lanes.iter().enumerate() {
                let row = &mut entries[lane.row * width..][..width];
                for (entry, sums) in row.iter_mut().zip(&sums) {
                    *entry += u64::from(sums[index % LANES]) << lane.shift;
                }
            }
        });
    }

    /// Deals the rows' choices out to lanes, longest first so that neighbours finish together.
    fn lanes<'a>(
        &self,
        slices: &'a [[Cow<'a, Slice>; 2]],
        rows: &[(usize, Range<usize>)],
    ) -> (Vec<RowPair<'a>>, Vec<SumLane>) {
        let mut choices = Vec::with_capacity(rows.iter().map(|(_, kept)| kept.len() + 2).sum());
        let mut lanes = Vec::new();
        // The choices that have one high layer, and those that have two.
        let mut layered: [Vec<RowPair<'a>>; 2] = Default::default();
        for (row, kept) in rows {
            let seconds = &self.second_options[*row];
            let mut first = choices.len();
            for ([middle, bottom], start) in slices.iter().zip((0..).step_by(seconds.len())) {
                let within = |number: usize| number.clamp(start, start + seconds.len()) - start;
                let seconds = &seconds[within(kept.start)..within(kept.end)];
                let (middle, bottom): (&Slice, &Slice) = (middle, bottom);
                let low = |second: &[Class; 2]| [middle.low(second[0]), bottom.low(second[1])];
                choices.extend(seconds.iter().map(low));
                if !middle.is_layered() && !bottom.is_layered() {
                    continue;
                }
                for second in seconds {
                    let middle_high = middle.high(second[0]);
                    let bottom_high = bottom.high(second[1]);
                    layered[0].extend(middle_high.map(|high| [high, low(second)[1]]));
                    layered[0].extend(bottom_high.map(|high| [low(second)[0], high]));
                    layered[1].extend(middle_high.zip(bottom_high).map(RowPair::from));
                }
            }
            for highs in 0..3 {
                if highs > 0 {
                    choices.append(&mut layered[highs - 1]);
                }
                let shift = u32::from(self.alike) + highs as u32 * ENTRY_BITS;
                let length = lane_length(choices.len() - first);
                while first < choices.len() {
                    let end = choices.len().min(first + length);
                    lanes.push(SumLane { row: *row, shift, choices: first..end });
                    first = end;
                }
            }
        }
        lanes.sort_by_cached_key(|lane| Reverse(lane.choices.len()));
        (choices, lanes)
    }
}

/// How many of a row's choices each of its lanes takes. A long row is dealt evenly, in whole sets
/// of lanes, so that none of them idles.
fn lane_length(choices: usize) -> usize {
    if choices < LONG_ROW {
        return LANE_CAPACITY;
    }
    choices.div_ceil(choices.div_ceil(LANE_CAPACITY).next_multiple_of(LANES))
}

/// The rows in the groups that rayon splits.
fn tasks(rows: &[(usize, Range<usize>)]) -> Vec<&[(usize, Range<usize>)]> {
    let mut choices = 0;
    let ends_task = |(_, kept): &(usize, Range<usize>)| {
        choices += kept.len();
        let is_full = choices >= CHOICES_A_TASK || kept.len() >= LONG_ROW;
        if is_full {
            choices = 0;
        }
        is_full
    };
    rows.split_inclusive(ends_task).collect()
}

/// The classes of an option's partitions in the middle and bottom bands.
#[inline]
fn classes_of(tables: &[Arc<FillingTable>; 2], stack: usize, option: [Partition; 2]) -> [Class; 2] {
    let class = |below: usize| tables[below].band.boxes[stack].columns.of(option[below]);
    [class(0), class(1)].map(|class| class.expect("the band has a class for every option"))
}
