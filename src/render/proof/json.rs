//! The records of a proof as JSON, in the form that a proof checker reads.

use serde::Serialize;

use crate::planes::{End, Step};

/// A step as it is written. The live candidates are left out, since a checker keeps its own.
#[derive(Serialize)]
#[serde(untagged)]
enum StepRecord {
    Place { place: String, line: String },
    Eliminate { eliminate: String, base: Vec<String> },
    Assume { assume: String, steps: Vec<StepRecord>, empty: String },
}

#[derive(Serialize)]
#[serde(tag = "end", rename_all = "lowercase")]
enum EndRecord {
    Solved,
    Contradiction { empty: String },
    Stuck,
}

impl From<&Step> for StepRecord {
    fn from(step: &Step) -> StepRecord {
        let candidate = step.candidate().to_string();
        match step {
            Step::Place { line, .. } => {
                StepRecord::Place { place: candidate, line: line.to_string() }
            }
            Step::Eliminate(pattern) => StepRecord::Eliminate {
                eliminate: candidate,
                base: pattern.base().iter().map(ToString::to_string).collect(),
            },
            Step::Assume { steps, empty, .. } => StepRecord::Assume {
                assume: candidate,
                steps: steps.iter().map(StepRecord::from).collect(),
                empty: empty.to_string(),
            },
        }
    }
}

impl Step {
    /// The step as one JSON object, such as `{"place":"r1c9n1","line":"b3n1"}`.
    pub fn to_json(&self) -> String {
        to_json(&self.as_json())
    }

    /// What [`Step::to_json`] writes, for a place in a larger record.
    pub(crate) fn as_json(&self) -> impl Serialize + use<> {
        StepRecord::from(self)
    }
}

impl End {
    /// The record that closes a proof, such as `{"end":"solved"}`.
    pub fn to_json(&self) -> String {
        to_json(&match self {
            End::Solved => EndRecord::Solved,
            End::Contradiction(line) => EndRecord::Contradiction { empty: line.to_string() },
            End::Stuck => EndRecord::Stuck,
        })
    }
}

fn to_json(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("a record holds only strings and lists")
}
