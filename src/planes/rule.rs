//! The ladder's five rules, and the limit on a pattern's size.

/// What may be deduced without an assumption. Each rule includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum LadderRule {
    Singles,
    TwoLine,
    Planes,
    Pairs,
    Triples,
}

impl LadderRule {
    pub const ALL: [LadderRule; 5] =
        [Self::Singles, Self::TwoLine, Self::Planes, Self::Pairs, Self::Triples];
}

/// No limit on a pattern's size.
pub(crate) const ANY_SIZE: usize = usize::MAX;

/// A rule, held to patterns of at most `limit` lines.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Strength {
    pub rule: LadderRule,
    pub limit: usize,
}

impl Strength {
    /// A low limit lowers the rule, and a low rule lowers the limit, so that two strengths which
    /// deduce the same are equal.
    pub fn new(rule: LadderRule, limit: usize) -> Strength {
        match (rule, limit) {
            (LadderRule::Singles, _) | (_, 0) => Strength { rule: LadderRule::Singles, limit: 0 },
            (LadderRule::TwoLine, _) | (_, 1 | 2) => {
                Strength { rule: LadderRule::TwoLine, limit: limit.min(2) }
            }
            _ => Strength { rule, limit },
        }
    }

    /// Whether this strength deduces all that `other` does.
    pub fn includes(self, other: Strength) -> bool {
        self.rule >= other.rule && self.limit >= other.limit
    }

    /// The part of this strength that single planes' tables give at once. A limit above 2 needs a
    /// search for bases, which is never quick.
    pub fn quick(self) -> Strength {
        let rule = if self.limit == ANY_SIZE { LadderRule::Planes } else { LadderRule::TwoLine };
        Strength::new(rule.min(self.rule), self.limit)
    }

    /// The stages above the quick part.
    pub fn slow_stages(self) -> impl Iterator<Item = Strength> {
        let quick = self.quick();
        self.stages().filter(move |stage| stage.rule > quick.rule)
    }

    /// The strengths with this limit, from singles up to this one.
    pub fn stages(self) -> impl Iterator<Item = Strength> {
        let rules = LadderRule::ALL.into_iter().filter(move |&rule| rule <= self.rule);
        rules.map(move |rule| Strength::new(rule, self.limit))
    }
}
