//! Classes of partitions that a box cannot tell apart.

use crate::fillings::Fits;
use crate::fillings::partition::{ORDERS, Partition};

/// The index of a class of partitions.
pub type Class = u16;

/// Some partitions in numbered classes, each with a leader to stand for it.
#[derive(Clone)]
pub struct Classes {
    by_partition: Vec<Option<Class>>,
    pub leaders: Vec<Partition>,
}

impl Classes {
    /// The classes of the `leaders`, which `fellows` completes. A leader that an earlier class
    /// has taken starts no class.
    pub fn new<I: IntoIterator<Item = Partition>>(
        leaders: impl IntoIterator<Item = Partition>,
        fellows: impl Fn(Partition) -> I,
    ) -> Classes {
        let mut classes = Classes { by_partition: vec![None; Partition::COUNT], leaders: vec![] };
        for leader in leaders {
            if classes.of(leader).is_none() {
                for fellow in fellows(leader) {
                    classes.by_partition[fellow.index()] = Some(classes.len() as Class);
                }
                classes.leaders.push(leader);
            }
        }
        classes
    }

    /// Groups the partitions that have the same crossings in a box. Givens never depend on the
    /// order of the lines for more than whether a partition fits at all, so they make at most 280
    /// classes. Pencil marks can make all 1,680.
    pub fn by_crossings(fits: &Fits, wanted: impl IntoIterator<Item = Partition>) -> Classes {
        Classes::new(wanted.into_iter().filter(|&partition| fits.allows(partition)), |leader| {
            let reorderings = ORDERS.map(|order| leader.reordered(order));
            reorderings.into_iter().filter(move |&other| fits.alike(leader, other))
        })
    }

    #[inline]
    pub fn of(&self, partition: Partition) -> Option<Class> {
        self.by_partition[partition.index()]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.leaders.len()
    }
}
