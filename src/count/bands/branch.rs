//! The first branch of the sum: the top partitions of the first stack, in orbits.

use std::collections::BTreeMap;

use super::classes::Class;
use super::plan::Plan;
use super::stack::Stack;
use super::symmetry::{Group, Orbit, Relabelling, Swaps, Twins};
use crate::fillings::partition::Partition;

/// Top partitions of the first stack that look the same from the lower bands. The completions
/// are computed for the leader, and serve them all.
pub struct TopBranch {
    pub leader: Partition,
    pub members: Vec<Member>,
    /// Generators of the relabellings that fix the leader.
    pub stabiliser: Vec<Relabelling>,
}

/// Top partitions of the first stack that look the same to the whole puzzle, so that each is in
/// as many solutions as the others.
pub struct Member {
    pub partition: Partition,
    /// How many partitions this one stands for.
    pub weight: u64,
    /// Turns the partition into its branch's leader, up to a swap of columns.
    pub to_leader: Relabelling,
}

impl TopBranch {
    pub fn all(plan: &Plan, first: &Stack) -> Vec<TopBranch> {
        let swaps = Swaps::of_columns(&plan.layout, 0);
        let whole = Group { twins: Twins::of(&plan.layout), swaps: &swaps };
        let lower = Group { twins: plan.twins, swaps: &first.swaps };
        let mut orbits: BTreeMap<Orbit, BTreeMap<Orbit, (Partition, u64)>> = BTreeMap::new();
        for &partition in &first.fitting {
            let members = orbits.entry(lower.orbit(partition)).or_default();
            members.entry(whole.orbit(partition)).or_insert((partition, 0)).1 += 1;
        }
        let branches = orbits.into_values().filter_map(|members| {
            let &(leader, _) = members.values().next()?;
            let members = members.into_values().map(|(partition, weight)| {
                let to_leader = lower.matchings(partition, leader).next();
                Member { partition, weight, to_leader: to_leader.expect("they share an orbit") }
            });
            Some(TopBranch {
                leader,
                members: members.collect(),
                stabiliser: lower.stabiliser(leader),
            })
        });
        branches.collect()
    }

    /// For each generator of the stabiliser, where it takes each top class of `stack`.
    pub fn moves(&self, stack: &Stack) -> Vec<Vec<Class>> {
        self.stabiliser.iter().map(|by| images(stack, &stack.tops.leaders, by)).collect()
    }

    /// The orbits that the stabiliser makes of the top classes of the second stack.
    pub fn orbits(&self, second: &Stack) -> ClassOrbits {
        let moves = self.moves(second);
        let mut orbits = ClassOrbits { leaders: Vec::new(), followers: Vec::new() };
        let mut seen = vec![false; second.tops.len()];
        let mut unexplored = Vec::new();
        for leader in 0..second.tops.len() {
            if !std::mem::replace(&mut seen[leader], true) {
                orbits.leaders.push(leader);
                unexplored.push(leader);
            }
            while let Some(source) = unexplored.pop() {
                for (generator, images) in moves.iter().enumerate() {
                    let class = usize::from(images[source]);
                    if !std::mem::replace(&mut seen[class], true) {
                        orbits.followers.push(Follower { class, source, generator });
                        unexplored.push(class);
                    }
                }
            }
        }
        orbits
    }
}

/// The top classes of `stack` that a relabelling takes `partitions` to.
pub fn images(stack: &Stack, partitions: &[Partition], by: &Relabelling) -> Vec<Class> {
    let image = |&partition| stack.tops.of(by.apply(partition));
    partitions.iter().map(|p| image(p).expect("a stack holds its partitions' images")).collect()
}

/// One class of each orbit, and a way from it to every other.
pub struct ClassOrbits {
    pub leaders: Vec<usize>,
    /// Each comes after its source.
    pub followers: Vec<Follower>,
}

/// A generator takes `source` to `class`.
pub struct Follower {
    pub class: usize,
    pub source: usize,
    pub generator: usize,
}
