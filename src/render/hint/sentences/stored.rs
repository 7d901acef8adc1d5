//! The words for a ladder proof in a hint that 0.2.0 stored, as they were then.

use super::phrases::removal;
use crate::planes::Step;
use crate::render::proof::Paragraph;
use crate::techniques::{HintStep, LadderStep};

pub(super) fn ladder_proof(step: &HintStep, stored: &[LadderStep]) -> String {
    let steps = serde_json::to_value(stored).and_then(serde_json::from_value::<Vec<Step>>);
    let steps = steps.unwrap_or_default();
    let paragraphs = Paragraph::split(&steps);
    let sentences = paragraphs.into_iter().flat_map(|part| part.sentences());
    let closed = |text: String| if text.ends_with('.') { text } else { text + "." };
    let proof = Vec::from_iter(sentences.map(closed)).join(" ");
    format!("No named technique applies. {proof} That is, {}.", removal(&step.eliminate))
}
