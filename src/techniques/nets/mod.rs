//! Forcing nets: the chains that branch, from Nishio up to the nested levels.
//!
//! A cell *needs* one of its candidates, and a house needs one place for each digit. An assumption
//! makes some candidates false, which leaves a need with one candidate, which is then true, and so
//! on. There are two ways to conclude:
//!
//! - The assumption leaves a need with nothing, so it is wrong.
//! - Each of several cases, one of which must hold, leads to the same claim.
//!
//! A net's *size* is the number of claims that its conclusion rests on, and sets its rating. Its
//! [`NetKind`] says what may be used inside an assumption. Read in this order:
//!
//! - `graph`: the candidates, their needs and their *rivals*, with which they share a need.
//!   `deduction`: a conclusion, and how it was reached.
//! - `distances`: chains in which each claim rests on just one other, from all candidates at once.
//! - `trail`: everything that follows from one assumption. `tracer` finds it, with the patterns of
//!   `confinements`, and `cases` compares the trails. For the nested kinds, `tracer` calls
//!   `distances` and `cases` again inside the assumption.
//! - `sweep` follows many assumptions, `finder` chooses the step, and `net` writes it out.

mod cases;
mod confinements;
mod deduction;
mod distances;
mod finder;
mod graph;
mod net;
mod sweep;
#[cfg(test)]
mod tests;
mod tracer;
mod trail;

pub(crate) use deduction::Split;
pub(super) use finder::NetFinder;
pub(crate) use graph::Need;
pub(crate) use net::{Action, Inference, Net};
pub(super) use sweep::{Reporter, all_uses};

use super::technique::Technique;

/// A kind of net, by what may be used inside an assumption. The Explainer tries these in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
enum NetKind {
    /// Hidden singles, on one digit.
    OneDigit,
    /// The strong links that the marks already have.
    Links,
    /// Any single.
    Singles,
    /// Singles, pointing, claiming, pairs and X-wings.
    Patterns,
    /// Those, and forcing chains.
    Chains,
    /// Those, and cell and region forcing chains.
    Cases,
    /// The patterns, and nets of singles.
    Nets,
}

impl NetKind {
    const ALL: [NetKind; 7] = {
        use NetKind::*;
        [OneDigit, Links, Singles, Patterns, Chains, Cases, Nets]
    };

    /// The technique of a net of this kind. [`NetKind::Links`] has a second one, for regions.
    fn technique(self) -> Technique {
        match self {
            NetKind::OneDigit => Technique::Nishio,
            NetKind::Links => Technique::CellChains,
            NetKind::Singles => Technique::DynamicChain,
            NetKind::Patterns => Technique::DynamicChainPlus,
            NetKind::Chains => Technique::NestedChain,
            NetKind::Cases => Technique::NestedMultipleChain,
            NetKind::Nets => Technique::NestedDynamicChain,
        }
    }
}
