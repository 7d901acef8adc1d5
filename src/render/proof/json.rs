//! The records of a proof as JSON, in the form that a proof checker reads.

use serde::Serialize;
use serde_json::Value;

use crate::board::Candidate;
use crate::planes::{End, Step, Why};
use crate::render::record::Record;

/// A step as it is written. The live candidates are left out, since a checker keeps its own.
#[derive(Serialize)]
#[serde(untagged)]
enum StepRecord {
    Place { place: String, line: String },
    Eliminate { eliminate: String, base: Vec<String> },
    Assume { assume: String, steps: Vec<StepRecord>, empty: String },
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
        serde_json::to_string(&StepRecord::from(self)).expect("it holds only strings and lists")
    }
}

impl End {
    /// The record that closes a proof, such as `{"end":"solved"}`.
    pub fn to_json(&self) -> String {
        let end = |word| Record::default().with("end", word);
        let record = match self {
            End::Solved => end("solved"),
            End::Contradiction(line) => end("contradiction").with("empty", line.to_string()),
            End::Stuck => end("stuck"),
        };
        record.to_json()
    }
}

impl Record {
    /// Adds `candidate` and `answer`, and the evidence as `solution`, `given` or `steps`.
    pub fn with_why(self, candidate: Candidate, why: &Why) -> Record {
        let answer = |word| self.with("candidate", candidate.to_string()).with("answer", word);
        match why {
            Why::Possible(grid) => answer("possible").with("solution", grid.to_string()),
            Why::Given(given) => answer("given").with("given", given.to_string()),
            Why::Unmarked => answer("unmarked"),
            Why::Removed(steps) => {
                let value = |step: &Step| serde_json::json!(StepRecord::from(step));
                answer("removed").with("steps", steps.iter().map(value).collect::<Value>())
            }
            Why::Unrefuted => answer("unrefuted"),
            Why::NoSolution => answer("none"),
        }
    }
}
