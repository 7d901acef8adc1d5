//! `--set`, a puzzle's solution after it, and arguments that are neither files nor puzzles.

use super::{OTHER, PUZZLE, SOLUTION, puzzles, read};
use crate::support::run;

#[test]
fn set_edits_each_puzzle_in_order() {
    let edits = ["convert", "--set", "r1c1=5", "--set", "r1c2=.", "--set", "r1c1=9"];
    let edited = run(&edits, format!("{PUZZLE}\n{OTHER}\n")).stdout;
    assert_eq!(edited, format!("9.{}\n9.{}\n", &PUZZLE[2..], &OTHER[2..]));
    let marks = run(&["convert", PUZZLE, "--set", "r1c1=135"], "").stdout;
    assert!(marks.starts_with("1.3.5.........6...123456789"), "{marks}");
    for bad in ["r1c1", "r0c1=5", "r1c1=", "r1c1=10", "r1c1=11", "r1c1=a"] {
        let run = run(&["convert", PUZZLE, "--set", bad], "");
        assert_eq!((run.status, &*run.stdout), (2, ""), "{bad}");
    }
}

#[test]
fn a_solution_after_its_puzzle_is_no_second_puzzle() {
    let input = format!("{}{OTHER}\n{SOLUTION}\n", format!("{PUZZLE}\n{SOLUTION}\n").repeat(3000));
    let converted = run(&["convert"], &input);
    let puzzles = format!("{}{OTHER}\n{SOLUTION}\n", format!("{PUZZLE}\n").repeat(3000));
    assert!(converted.stdout == puzzles && converted.stderr.is_empty());
    let pair = format!("{PUZZLE}\n{SOLUTION}\n");
    assert_eq!(run(&["check"], &pair).stdout, "right\n");
    assert_eq!(run(&["check", "--against", PUZZLE], &pair).stdout, "open\nright\n");
    for batch in ["puzzle,n\n@,1\n$,2", r#"{"puzzle":"@"}{"puzzle":"$"}"#, r#"["@","$"]"#] {
        assert_eq!(read(super::filled(batch)), super::puzzles([PUZZLE, SOLUTION]), "{batch}");
    }
}

#[test]
fn a_typed_link_id_or_other_size_gets_its_true_cause() {
    let cases = [
        (
            "3x3:a6a1a4a5c8_3a5_6b2g1_8b4a7b6b6c3b7b9a1b4_5g",
            "an encoding that is not read",
            "invalid\n",
        ),
        ("1.3..2.....4..1.", "a 4x4 puzzle", "invalid\n"),
        ("https://example.org/today", "the link holds no puzzle", ""),
    ];
    for (argument, cause, output) in cases {
        let run = run(&["convert", argument], "");
        assert_eq!((run.status, &*run.stdout), (2, output), "{argument}");
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn our_own_records_read_back_as_their_puzzles() {
    let table =
        format!("name,puzzle,file,initial\n\"=1,\n2\",{PUZZLE},a,\n#2,{},b,\n", &PUZZLE[1..]);
    for command in ["convert", "solve", "count", "rate", "candidates", "hint"] {
        for format in ["json", "csv"] {
            let found = read(run(&[command, "--format", format], &table).stdout);
            assert_eq!(found[..1], puzzles([PUZZLE]), "{command} {format}");
            assert!(
                matches!(&found[1..], [Err(error)] if error.contains("marked invalid")),
                "{found:?}"
            );
        }
    }
}
