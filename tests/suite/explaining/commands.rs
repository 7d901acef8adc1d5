//! What `rate` and `explain` print.

use super::{ESCARGOT, INKALA, unique_puzzle};
use crate::support::{run, snapshot_run};

/// Two 1s in the first row.
const CLASH: &str =
    "11...............................................................................";
/// The built-in `newspaper` with a 1 in r4c2, which clashes with nothing but is wrong.
const IMPOSSIBLE: &str =
    ".6.1.4.5...83.56..........181.4.7..6..6...3..7..9.1..45..........72.69...4.5.8.7.";

#[test]
fn rate_answers_every_input_in_its_place() {
    let input = [ESCARGOT, INKALA, CLASH, &INKALA[1..], &".".repeat(81), ""].join("\n");
    snapshot_run("rate_sizes", &["rate", "--size"], &input);
    snapshot_run("rate_json", &["rate", "--size", "--format", "json"], &input);
    snapshot_run("rate_limited", &["rate", "--level-one", "--max-size", "2", "hard"], "");
}

#[test]
fn output_does_not_depend_on_the_threads() {
    let input: String = (0..30).map(|seed| format!("{}\n", unique_puzzle(seed))).collect();
    for command in [&["rate", "--scale", "ladder"][..], &["explain"]] {
        let [one, three] = ["-j1", "-j3"].map(|jobs| run(&[command, &[jobs]].concat(), &input));
        assert_eq!((one.status, three.status), (0, 0));
        assert!(one.stdout.lines().count() >= 30 && one.stdout == three.stdout);
    }
}

#[test]
fn explain_tells_its_steps() {
    snapshot_run("explain_several", &["explain", "newspaper"], "");
    snapshot_run("explain_none", &["explain", IMPOSSIBLE], "");
    snapshot_run("explain_none_json", &["explain", IMPOSSIBLE, CLASH, "--format", "json"], "");
    snapshot_run("explain_beyond", &["explain", "hard", "--max-size", "0"], "");
}

#[test]
fn explain_draws_a_step() {
    snapshot_run("explain_step", &["explain", "newspaper", "--step", "3"], "");
    snapshot_run("explain_step_assumption", &["explain", ESCARGOT, "--step", "2"], "");
    snapshot_run(
        "explain_step_svg",
        &["explain", "newspaper", "--step", "3", "--format", "svg"],
        "",
    );
    snapshot_run(
        "explain_step_json",
        &["explain", "newspaper", "--step", "3", "--format", "json"],
        "",
    );
    let all = run(&["explain", "newspaper", "--format", "marks"], "").stdout;
    assert!(all.contains(&run(&["explain", "newspaper", "--step", "3"], "").stdout));
}

#[test]
fn explain_answers_why() {
    snapshot_run("why_removed", &["explain", "newspaper", "--why", "r4c7n2"], "");
    snapshot_run("why_possible", &["explain", ESCARGOT, "--why", "r1c2n6"], "");
    snapshot_run("why_given", &["explain", "newspaper", "--why", "r1c1n6"], "");
    let several =
        ["newspaper", INKALA, ESCARGOT, IMPOSSIBLE, "--why", "r1c3n2", "--format", "json"];
    snapshot_run("why_json", &[&["explain"], &several[..]].concat(), "");
}

#[test]
fn explain_refuses_what_it_cannot_show() {
    let refusals: [(&[&str], &str); 5] = [
        (&["--step", "0"], "steps count from 1"),
        (&["--step", "1e30"], "the explanation has 6 steps"),
        (&["--why", "r4c5"], "written like r4c5n7"),
        (&["--format", "svg"], "choose it with --step or --why"),
        (&["newspaper", "--format", "svg", "--step", "1"], "holds one puzzle"),
    ];
    for (args, cause) in refusals {
        let run = run(&[&["explain", "newspaper"], args].concat(), "");
        assert!(run.status == 2 && run.stderr.contains(cause), "{args:?}: {}", run.stderr);
    }
}
