//! Forcing nets: the chains that branch, from Nishio up to the nested levels.
//!
//! A cell *needs* one of its candidates, and a house needs one place for each digit. An assumption
//! makes some candidates false, which leaves a need with one candidate, which is then true, and so
//! on. There are two ways to conclude:
//!
//! - The assumption leaves a need with nothing, so it is wrong.
//! - Each of several cases, one of which must hold, leads to the same claim.
//!
//! A net's *size* is the number of claims that its conclusion rests on, and sets its rating. The
//! [`Toolkit`] says what may be used inside an assumption. Read in this order:
//!
//! - `graph`: the candidates and their needs. `deduction`: a conclusion, and how it was reached.
//! - `distances`: chains in which each claim rests on just one other, from all candidates at once.
//! - `trail`: everything that follows from one assumption. `tracer` finds it, with the patterns of
//!   `confinements`, and `cases` compares the trails. For the nested toolkits, `tracer` calls
//!   `distances` and `cases` again inside the assumption.
//! - `sweep` follows many assumptions, `next` chooses the step, and `net` writes it out.

mod cases;
mod confinements;
mod deduction;
mod distances;
mod graph;
mod net;
mod next;
mod sweep;
#[cfg(test)]
mod tests;
mod tracer;
mod trail;

pub(crate) use deduction::Split;
pub(crate) use graph::Need;
pub(crate) use net::{Deed, Inference, Net};
pub(super) use next::Nets;
pub(super) use sweep::{Pulse, all_uses};

use super::technique::Technique;

/// What may be used inside an assumption. The Explainer tries these in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
enum Toolkit {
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

impl Toolkit {
    const ALL: [Toolkit; 7] = {
        use Toolkit::*;
        [OneDigit, Links, Singles, Patterns, Chains, Cases, Nets]
    };

    /// The technique of a net of this toolkit. [`Toolkit::Links`] has a second one, for regions.
    fn technique(self) -> Technique {
        match self {
            Toolkit::OneDigit => Technique::Nishio,
            Toolkit::Links => Technique::CellChains,
            Toolkit::Singles => Technique::DynamicChain,
            Toolkit::Patterns => Technique::DynamicChainPlus,
            Toolkit::Chains => Technique::NestedChain,
            Toolkit::Cases => Technique::NestedMultipleChain,
            Toolkit::Nets => Technique::NestedDynamicChain,
        }
    }
}
