//! The ladder proofs in hints that 0.2.0 stored. New hints have none, but stored ones must open.

/// The serde form of the ladder's step, with candidates and lines as their names.
#[derive(Clone, PartialEq, Eq, Debug, serde::Serialize, serde::Deserialize)]
#[serde(rename = "Step")]
pub(crate) enum LadderStep {
    Place { candidate: String, line: String },
    Eliminate(LadderPattern),
    Assume { candidate: String, steps: Vec<LadderStep>, empty: String },
}

#[derive(Clone, PartialEq, Eq, Debug, serde::Serialize, serde::Deserialize)]
#[serde(rename = "Pattern")]
pub(crate) struct LadderPattern {
    target: String,
    base: Vec<String>,
    live: Vec<Vec<String>>,
}
