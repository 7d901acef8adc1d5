//! A stack's options: column partitions for its three boxes that give every column every digit.

use std::cmp::Reverse;

use super::classes::Classes;
use super::layout::Layout;
use super::symmetry::{Group, Swaps, Twins};
use crate::fillings::Fits;
use crate::fillings::partition::Partition;

/// The options of one stack, listed by the partition of its top box.
pub struct Stack {
    /// The column swaps that the lower bands allow.
    pub swaps: Swaps,
    /// The top partitions that the sum needs, up to those swaps, with the most options first.
    pub tops: Classes,
    /// For each of those classes, the partitions whose options it sums: its leader alone, unless
    /// the stack is [bundled](Stack::bundled).
    bundles: Vec<Vec<Partition>>,
    /// The number of options of each class.
    pub lengths: Vec<usize>,
    /// The top partitions that fit the top box and have an option.
    pub fitting: Vec<Partition>,
    /// Whether each partition fits the middle box, and the bottom box.
    lower: [Vec<bool>; 2],
}

impl Stack {
    /// The sum will move top partitions about by relabelling `twins`, which the lower bands must
    /// not tell apart. So it needs those that fit the top box, and all their images.
    pub fn new(layout: &Layout, stack: usize, twins: Twins) -> Stack {
        let [top, middle, bottom] =
            [0, 1, 2].map(|band| Fits::new(layout.columns_of(band, stack)).allowed());
        let swaps = Swaps::of_columns(&layout.without_top(), stack);
        let group = Group { twins, swaps: &swaps };
        let mut fitting: Vec<_> = Partition::all().filter(|p| top[p.index()]).collect();
        let mut needed = fitting.clone();
        if twins != Twins::of(layout) {
            let mut orbits: Vec<_> = fitting.iter().map(|&p| group.orbit(p)).collect();
            orbits.sort_unstable();
            orbits.dedup();
            let is_image = |p: &Partition| orbits.binary_search(&group.orbit(*p)).is_ok();
            needed = Partition::all().filter(is_image).collect();
        }
        for partition in &mut needed {
            *partition = swaps.leader(*partition);
        }
        needed.sort_unstable();
        needed.dedup();

        let lower = [middle, bottom];
        let lengths = needed.into_iter().map(|top| (top, options(&lower, top).count()));
        let mut lengths: Vec<_> = lengths.filter(|&(_, length)| length > 0).collect();
        lengths.sort_by_cached_key(|&(_, length)| Reverse(length));
        let (leaders, lengths): (Vec<_>, _) = lengths.into_iter().unzip();
        let tops =
            Classes::new(leaders, |top| swaps.orders().iter().map(move |&o| top.reordered(o)));
        fitting.retain(|&top| tops.of(top).is_some());
        let bundles = tops.leaders.iter().map(|&leader| vec![leader]).collect();
        Stack { swaps, tops, bundles, lengths, fitting, lower }
    }

    /// Makes one class of the top partitions that have the same row fillings, since a count needs
    /// only the sum of their completions. This is for sums that use no more relabellings than the
    /// whole puzzle has, and leaves alone a stack that uses more swaps.
    pub fn bundled(self, layout: &Layout, stack: usize) -> Stack {
        if self.swaps != Swaps::of_columns(layout, stack) {
            return self;
        }
        let fits = Fits::new(layout.columns_of(0, stack));
        let alike = Classes::by_crossings(&fits, self.tops.leaders.iter().copied());
        let mut bundles = vec![(Vec::new(), 0); alike.len()];
        for (&top, length) in self.tops.leaders.iter().zip(&self.lengths) {
            let bundle = &mut bundles[usize::from(alike.of(top).expect("a needed top fits"))];
            bundle.0.push(top);
            bundle.1 += length;
        }
        bundles.sort_by_cached_key(|&(_, length)| Reverse(length));
        let (bundles, lengths): (Vec<_>, _) = bundles.into_iter().unzip();
        let fitting: Vec<_> = bundles.iter().map(|bundle| bundle[0]).collect();
        let tops = Classes::by_crossings(&fits, fitting.iter().copied());
        Stack { tops, bundles, lengths, fitting, ..self }
    }

    /// The options of each top class.
    pub fn options_by_class(&self) -> impl Iterator<Item = impl Iterator<Item = [Partition; 2]>> {
        self.bundles.iter().map(|bundle| bundle.iter().flat_map(|&top| self.options(top)))
    }

    /// The partitions of the middle and bottom boxes that can stand under `top`.
    #[inline]
    pub fn options(&self, top: Partition) -> impl Iterator<Item = [Partition; 2]> {
        options(&self.lower, top)
    }

    /// The partitions that the options give the middle box, and those they give the bottom box.
    pub fn lower_partitions(&self) -> [Vec<Partition>; 2] {
        let mut used = [[false; Partition::COUNT]; 2];
        for [middle, bottom] in self.options_by_class().flatten() {
            used[0][middle.index()] = true;
            used[1][bottom.index()] = true;
        }
        used.map(|used| Partition::all().filter(|partition| used[partition.index()]).collect())
    }
}

#[inline]
fn options(lower: &[Vec<bool>; 2], top: Partition) -> impl Iterator<Item = [Partition; 2]> {
    let partners = top.partners().iter().copied();
    partners.filter(
        #[inline(always)]
        |[middle, bottom]| lower[0][middle.index()] & lower[1][bottom.index()],
    )
}
