//! Which board `check` grades.

use celldance::{Puzzle, Reader};

use super::{OTHER, PUZZLE, SOLUTION, filled, only_entry, packed};
use crate::support::run;

/// What `check` prints, with `&` in the template standing for a grid that is wrong in r1c1.
fn check(flags: &[&str], template: &str) -> (String, String) {
    let input = filled(template).replace('&', &SOLUTION.replacen('9', "3", 1));
    let run = run(&[&["check"], flags].concat(), input);
    assert_eq!(run.status == 2, run.stdout.contains("invalid"), "{template}");
    (run.stdout.trim_end().replace('\n', ", ").replace('\t', " "), run.stderr)
}

#[test]
fn an_attempt_is_kept_however_wrong() {
    let templates = [
        "@ &",
        "@,&",
        "who,attempt,puzzle,solution\nme,&,@,$",
        "a,b\n@,&",
        r#"{"solution":"$","puzzle":"@","response":"&"}"#,
        r#"{"game":{"a":"@","b":"&"}}"#,
        "@\nMy answer: &",
    ];
    let erased = PUZZLE.replacen('6', ".", 1);
    for template in templates {
        for attempt in [SOLUTION, OTHER, &erased, &"1".repeat(81), &SOLUTION[1..], &PUZZLE[1..]] {
            let text = filled(template).replace('&', attempt);
            let entry = only_entry(Reader::new(text.as_bytes()).with_attempts());
            assert_eq!(entry.puzzle.to_string(), PUZZLE, "{text}");
            let found = entry.attempt().expect(&text).clone().ok();
            assert_eq!(found, attempt.parse::<Puzzle>().ok(), "{text}");
        }
    }
    assert_eq!(only_entry(Reader::new(PUZZLE.as_bytes()).with_attempts()).attempt(), None);
}

#[test]
fn the_reference_is_never_graded_for_an_attempt() {
    let cases = [
        ("question,answer,response\n@,$,&", "wrong r1c1"),
        ("Question;Model Response;Answer;Tokens\n@;&;$;812", "wrong r1c1"),
        (
            "puzzle,solution,prediction\n@,$,\n@,$,I cannot\n@,$,9631\n@,$,$",
            "invalid, invalid, invalid, right",
        ),
        (
            r#"{"puzzle":"@","solution":"$","prediction":null}{"puzzle":"@","solution":"$"}"#,
            "invalid, invalid",
        ),
        ("puzzle,response\n@,\"Here it is:\n$\nDone.\"\n@,\"@ gives $\"", "right, invalid"),
        ("id,puzzle,solution,clues,difficulty\n1,@,$,30,2.2", "right"),
        ("puzzle,solution,p,q,r\n@,$,.5,07,+1", "right"),
    ];
    for (template, results) in cases {
        assert_eq!(check(&[], template).0, results, "{template}");
    }
}

#[test]
fn where_two_boards_could_be_meant_the_flag_is_asked_for() {
    let templates = [
        "@ $ &",
        "puzzle,solution,gpt\n@,$,&",
        "puzzle,solution,gpt\n@,$,sorry",
        "puzzle,solution,answer\n@,$,&",
        "puzzle,first_guess,second_guess\n@,$,&",
        r#"{"puzzle":"@","solution":"$","gpt":"&"}"#,
    ];
    for template in templates {
        let (results, message) = check(&[], template);
        assert!(results == "invalid" && message.contains("--attempt"), "{template}: {message}");
    }
    let late = r#"{"puzzle":"@","solution":"$"}{"puzzle":"@","solution":"$","prediction":"&"}"#;
    assert_eq!(check(&[], late).0, "right, invalid");
    let table = "puzzle,solution,GPT\n@,$,&\n@,$,sorry";
    assert_eq!(check(&["--attempt", "gpt"], table).0, "wrong r1c1, invalid");
    assert_eq!(check(&["--attempt", "solution"], table).0, "right, right");
    assert_eq!(check(&["--attempt", "other"], table).0, "invalid, invalid");
}

#[test]
fn attempts_that_stand_alone_keep_their_places() {
    let grid = packed(SOLUTION);
    let cases = [
        (
            "$\nI cannot solve this\n963174\n9631742581783\nNo solution\n&".into(),
            "right, invalid, invalid, invalid, invalid, wrong r1c1",
        ),
        ("sorry\n$\nsorry".into(), "invalid, right, invalid"),
        ("response\n$\n@".into(), "right, open"),
        ("id,response\n1,sorry\n2,$".into(), "invalid, right"),
        (r#"{"id":1,"response":"no"}{"id":2,"response":"&"}"#.into(), "invalid, wrong r1c1"),
        (
            format!("Week 3\n\n{grid}unique\n\nI give up\n\nSecond try\n{grid}"),
            "right, invalid, right",
        ),
    ];
    for (template, results) in cases {
        assert_eq!(check(&["--against", PUZZLE], &template).0, results, "{template}");
    }
}
