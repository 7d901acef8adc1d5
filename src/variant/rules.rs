//! All the rules of one puzzle.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

use super::error::{HasRules, RuleError};
use super::kind::RuleKind;
use super::rule::Rule;
use crate::board::{Cell, CellSet, House, HouseKind};

/// Far more than any published puzzle has. It bounds the memory of a search.
const MOST_RULES: usize = 1000;

/// The rules that a variant adds to classic Sudoku: a slice of [`Rule`]s that is cheap to clone.
///
/// They print with `; ` between them, in the order in which they were given.
///
/// ```
/// use celldance::Rules;
///
/// let rules: Rules = "Anti-Knight; cage 15 r1c1 r1c2".parse()?;
/// assert_eq!(rules[0].to_string(), "anti-knight");
/// assert_eq!("classic".parse(), Ok(Rules::CLASSIC));
/// # Ok::<(), celldance::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Default, Debug)]
pub struct Rules(Option<Arc<[Rule]>>);

impl Rules {
    /// No rules but the classic ones.
    pub const CLASSIC: Rules = Rules(None);

    /// These rules, each once. There may be 1,000 at most, and only one may replace the boxes.
    pub fn new(rules: impl IntoIterator<Item = Rule>) -> Result<Rules, RuleError> {
        let mut distinct: Vec<Rule> = Vec::new();
        for rule in rules {
            if !distinct.contains(&rule) {
                distinct.push(rule);
            }
            if distinct.len() > MOST_RULES {
                return Err(RuleError::new(format_args!("more than {MOST_RULES} rules")));
            }
        }
        if let Some(second) = distinct.iter().filter(|rule| replaces_boxes(rule)).nth(1) {
            let cause = "another rule has replaced the boxes already";
            return Err(RuleError::in_rule(&second.to_string(), cause));
        }
        Ok(Rules((!distinct.is_empty()).then(|| distinct.into())))
    }

    /// These rules, and then `more`.
    pub fn and(&self, more: &Rules) -> Result<Rules, RuleError> {
        match (self.is_empty(), more.is_empty()) {
            (true, _) => Ok(more.clone()),
            (_, true) => Ok(self.clone()),
            _ => Rules::new(self.iter().chain(more.iter()).cloned()),
        }
    }

    /// The nine boxes, or the regions that take their place.
    pub fn regions(&self) -> Vec<CellSet> {
        match self.iter().find(|rule| replaces_boxes(rule)) {
            Some(rule) => {
                rule.cells().chunks(9).map(|cells| cells.iter().copied().collect()).collect()
            }
            None => House::all()
                .filter(|house| house.kind() == HouseKind::Box)
                .map(House::cells)
                .collect(),
        }
    }

    /// A line for each rule, as they stand directly under a grid: `rules: anti-knight`.
    pub fn to_lines(&self) -> String {
        self.iter().map(|rule| format!("rules: {rule}\n")).collect()
    }

    /// Whether every solution is also a classic one.
    pub(crate) fn keeps_boxes(&self) -> bool {
        !self.iter().any(replaces_boxes)
    }

    pub(crate) fn of_kind(&self, kind: RuleKind) -> impl Iterator<Item = &Rule> {
        self.iter().filter(move |rule| rule.kind() == kind)
    }

    /// The cells of all the rules of one kind.
    pub(crate) fn cells_of(&self, kind: RuleKind) -> impl Iterator<Item = Cell> {
        self.of_kind(kind).flat_map(|rule| rule.cells().iter().copied())
    }

    pub(crate) fn refuse(&self) -> Result<(), HasRules> {
        self.first().map_or(Ok(()), |rule| Err(HasRules { first: rule.kind() }))
    }
}

fn replaces_boxes(rule: &Rule) -> bool {
    matches!(rule.kind(), RuleKind::Jigsaw | RuleKind::NoBoxes)
}

impl Deref for Rules {
    type Target = [Rule];

    #[inline]
    fn deref(&self) -> &[Rule] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.iter().map(Rule::to_string)).join("; "))
    }
}

/// Reads rules with semicolons or line ends between them. `classic` and `standard` mean none.
impl FromStr for Rules {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Rules, RuleError> {
        let is_rule = |part: &&str| {
            !["", "classic", "standard"].iter().any(|none| part.eq_ignore_ascii_case(none))
        };
        let parts = text.split([';', '\n']).map(str::trim).filter(is_rule);
        Rules::new(parts.map(Rule::from_str).collect::<Result<Vec<Rule>, RuleError>>()?)
    }
}
