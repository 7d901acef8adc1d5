//! Rules as text.

use celldance::{RuleKind, Rules};

use super::random::rules_and_grid;
use crate::support::oracle::rng;
use crate::support::snapshot;

#[test]
fn every_kind_of_rule_reads_back_in_any_letter_case() {
    for kind in RuleKind::all() {
        let (rules, _) = rules_and_grid(&[kind], 3, &mut rng(1));
        assert!(!rules.is_empty(), "{kind}");
        assert_eq!(rules.to_string().parse().as_ref(), Ok(&rules));
        assert_eq!(rules.to_string().to_uppercase().replace(' ', " , ").parse(), Ok(rules));
    }
}

#[test]
fn a_rule_has_one_form() {
    let tidy = |text: &str| text.parse::<Rules>().unwrap().to_string();
    assert_eq!(tidy(" AntiKnight ;; anti_knight; Classic"), "anti-knight");
    assert_eq!(
        tidy("whisper 5 r1c1 r1c2; whisper 4 r1c1 r1c2"),
        "whisper r1c1 r1c2; whisper 4 r1c1 r1c2"
    );
    assert_eq!(tidy("little-killer 9 r3c1 r2c2 r1c3"), "little-killer 9 r3c1 r1c3");
}

#[test]
fn a_bad_rule_is_refused_with_its_name_and_the_cause() {
    let too_many = Vec::from_iter((0..1001).map(|total| format!("sum {total} r1c1"))).join(";");
    let bad = [
        "cage 15 r1c1 r0c2",
        "cage 15 r1c1 r1c2 r1c1",
        "cage 99999999999 r1c1",
        "cage 15",
        "white-dot r1c1 r2c2",
        "x r1c1",
        "thermo 3 r1c1 r1c2",
        "sum r1c1 r1c2",
        "anti-king r1c1",
        "quadruple 12 r1c1 r1c2 r1c3 r1c4",
        "quadruple 10 r1c1 r1c2 r2c1 r2c2",
        "clone r1c1 r1c2 r1c3",
        "pill-arrow 2 r1c2 r1c1 r1c3",
        "sandwich 5 r1c1 r1c8",
        "little-killer 5 r1c1 r2c2",
        "jigsaw 111222333",
        &format!("jigsaw {}", "111222333".repeat(9)),
        &format!("no-boxes; jigsaw {}", "123456789".repeat(9)),
        "killer\u{1b}[31m 15 r1c1",
        &too_many,
    ];
    snapshot(
        "bad_rules",
        &bad.map(|text| text.parse::<Rules>().unwrap_err().to_string()).join("\n"),
    );
}
