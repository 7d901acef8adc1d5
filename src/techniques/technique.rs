//! The techniques' names.

use std::fmt;
use std::str::FromStr;

use super::scale::SeRating;

/// A way to place a digit or to rule one out, by the name that players know. Techniques sort
/// easiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[non_exhaustive]
pub enum Technique {
    /// The last empty cell of a house.
    FullHouse,
    /// The only place for a digit in a house.
    HiddenSingle,
    /// Pointing that leaves a hidden single in another box.
    DirectPointing,
    /// Claiming that leaves a hidden single in another row or column.
    DirectClaiming,
    /// A hidden pair that leaves a hidden single in its house.
    DirectHiddenPair,
    /// The only digit for a cell.
    NakedSingle,
    /// A hidden triple that leaves a hidden single in its house.
    DirectHiddenTriple,
    /// A digit's places in a box all lie in one row or column.
    Pointing,
    /// A digit's places in a row or column all lie in one box.
    Claiming,
    /// Two cells of a house have only two digits between them.
    NakedPair,
    /// A digit's places in two rows lie in two columns, or the other way round.
    XWing,
    /// Two digits have only two places in a house between them.
    HiddenPair,
    /// Three cells of a house have only three digits between them.
    NakedTriple,
    /// An X-wing of three rows and three columns.
    Swordfish,
    /// Three digits have only three places in a house between them.
    HiddenTriple,
    /// Either digit of a cell forces the same third digit into one of two others.
    XyWing,
    /// An XY-wing whose middle cell may hold the third digit itself.
    XyzWing,
    /// Four cells must not be left with two digits that could swap.
    UniqueRectangle,
    /// A unique rectangle of six cells or more.
    UniqueLoop,
    /// Four cells of a house have only four digits between them.
    NakedQuad,
    /// An X-wing of four rows and four columns.
    Jellyfish,
    /// Four digits have only four places in a house between them.
    HiddenQuad,
    /// Bivalue universal grave: the cells must not all be left with two digits that could swap.
    Bug,
    /// A digit in one cell fits with no digit of another.
    AlignedPair,
    /// A closed chain on one digit.
    XCycle,
    /// A closed chain through cells that have two candidates.
    YCycle,
    /// The shortest X-chain. Skyscrapers and two-string kites are turbot fish.
    TurbotFish,
    /// A forcing chain on one digit.
    XChain,
    /// A closed chain with links of any kind, also called a continuous nice loop.
    Cycle,
    /// An assumption leads, link by link, to its own opposite.
    ForcingChain,
    /// A digit in one cell fits with no digits of two others.
    AlignedTriple,
    /// An assumption about one digit leaves a house no place for it.
    Nishio,
    /// Each candidate of a cell leads, link by link, to the same claim.
    CellChains,
    /// Each place for a digit in a house leads, link by link, to the same claim.
    RegionChains,
    /// Forcing chains that remember what they have ruled out, and so may use any single.
    DynamicChain,
    /// A dynamic chain that may also use pointing, claiming, pairs and X-wings.
    DynamicChainPlus,
    /// A dynamic chain that has forcing chains within it.
    NestedChain,
    /// A dynamic chain that has cell or region forcing chains within it.
    NestedMultipleChain,
    /// A dynamic chain that has dynamic chains within it.
    NestedDynamicChain,
    /// No technique applies, so a search of all the cases finds the digit.
    Search,
    /// Only in hints and ratings that version 0.2.0 stored, where it stands for anything above 7.4.
    /// It is not among [`Technique::all`].
    Ladder,
}

/// Each technique in order, with its name and its lowest rating in tenths.
const TABLE: [(Technique, &str, usize); 41] = [
    (Technique::FullHouse, "full house", 10),
    (Technique::HiddenSingle, "hidden single", 12),
    (Technique::DirectPointing, "direct pointing", 17),
    (Technique::DirectClaiming, "direct claiming", 19),
    (Technique::DirectHiddenPair, "direct hidden pair", 20),
    (Technique::NakedSingle, "naked single", 23),
    (Technique::DirectHiddenTriple, "direct hidden triple", 25),
    (Technique::Pointing, "pointing", 26),
    (Technique::Claiming, "claiming", 28),
    (Technique::NakedPair, "naked pair", 30),
    (Technique::XWing, "X-wing", 32),
    (Technique::HiddenPair, "hidden pair", 34),
    (Technique::NakedTriple, "naked triple", 36),
    (Technique::Swordfish, "swordfish", 38),
    (Technique::HiddenTriple, "hidden triple", 40),
    (Technique::XyWing, "XY-wing", 42),
    (Technique::XyzWing, "XYZ-wing", 44),
    (Technique::UniqueRectangle, "unique rectangle", 45),
    (Technique::UniqueLoop, "unique loop", 46),
    (Technique::NakedQuad, "naked quad", 50),
    (Technique::Jellyfish, "jellyfish", 52),
    (Technique::HiddenQuad, "hidden quad", 54),
    (Technique::Bug, "BUG", 56),
    (Technique::AlignedPair, "aligned pair exclusion", 62),
    (Technique::XCycle, "X-cycle", 65),
    (Technique::YCycle, "Y-cycle", 65),
    (Technique::TurbotFish, "turbot fish", 66),
    (Technique::XChain, "X-chain", 66),
    (Technique::Cycle, "bidirectional cycle", 70),
    (Technique::ForcingChain, "forcing chain", 70),
    (Technique::AlignedTriple, "aligned triple exclusion", 75),
    (Technique::Nishio, "Nishio", 75),
    (Technique::CellChains, "cell forcing chains", 80),
    (Technique::RegionChains, "region forcing chains", 80),
    (Technique::DynamicChain, "dynamic chain", 85),
    (Technique::DynamicChainPlus, "dynamic chain with patterns", 90),
    (Technique::NestedChain, "nested forcing chain", 95),
    (Technique::NestedMultipleChain, "nested multiple chain", 100),
    (Technique::NestedDynamicChain, "nested dynamic chain", 105),
    (Technique::Search, "trial and error", usize::MAX),
    (Technique::Ladder, "ladder proof", 75),
];

impl Technique {
    /// Every technique, easiest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Technique> + ExactSizeIterator + Clone {
        TABLE[..Technique::Ladder as usize].iter().map(|&(technique, ..)| technique)
    }

    /// The name as it stands within a sentence, such as `naked pair` or `X-wing`.
    pub const fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// The rating of the technique's simplest form. A longer loop or chain rates higher.
    pub const fn rating(self) -> SeRating {
        SeRating::from_tenths(TABLE[self as usize].2)
    }

    /// Whether the technique holds only for a puzzle with one solution.
    pub const fn assumes_unique(self) -> bool {
        matches!(self, Technique::UniqueRectangle | Technique::UniqueLoop | Technique::Bug)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text is not a [`Technique`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a technique is a name such as \"naked pair\" or \"X-wing\"")]
#[non_exhaustive]
pub struct ParseTechniqueError;

/// Reads a technique's name, in either case, and with `-` or `_` in place of a space.
impl FromStr for Technique {
    type Err = ParseTechniqueError;

    fn from_str(text: &str) -> Result<Technique, ParseTechniqueError> {
        let plain = |name: &str| name.replace(['-', '_'], " ").to_ascii_lowercase();
        let text = plain(text);
        let row = TABLE.iter().find(|(_, name, _)| plain(name) == text);
        row.map(|&(technique, ..)| technique).ok_or(ParseTechniqueError)
    }
}
