//! Why a rule is refused.

use std::fmt::Display;

use super::RuleKind;

/// A rule is unknown or badly formed. The message names the rule and the cause.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{message}")]
pub struct RuleError {
    message: String,
}

impl RuleError {
    pub(super) fn new(message: impl Display) -> RuleError {
        RuleError { message: message.to_string() }
    }

    pub(super) fn in_rule(rule: &str, cause: impl Display) -> RuleError {
        RuleError::new(format_args!("rule {}: {cause}", quoted(rule)))
    }
}

/// The start of a user's text, in quotes, with nothing that a terminal would obey.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 48;
    let shown: String = text.chars().take(LONGEST).flat_map(char::escape_debug).collect();
    format!("'{shown}{}'", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}

/// The puzzle has variant rules, and the call is defined only for classic puzzles.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("the puzzle has the rule '{first}', and this works on classic puzzles only")]
#[non_exhaustive]
pub struct HasRules {
    /// The first of its rules.
    pub first: RuleKind,
}
