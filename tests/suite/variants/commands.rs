//! Variants on the command line.

use crate::support::{command, run, snapshot_run, svg_texts};

#[test]
fn every_command_that_takes_rules_heeds_them() {
    let all = run(&["list", "newspaper"], "").stdout;
    let digit = |line: &str, cell: usize| line.as_bytes()[cell];
    let kept = Vec::from_iter(all.lines().filter(|line| digit(line, 4) < digit(line, 6)));
    assert!((1..5).contains(&kept.len()));
    let answer = |args: &[&str]| {
        run(&[args, &["newspaper", "--rule", "thermo r1c5 r1c7"]].concat(), "").stdout
    };

    assert_eq!(Vec::from_iter(answer(&["list"]).lines()), kept);
    assert_eq!(answer(&["count"]).trim(), kept.len().to_string());
    assert_eq!(answer(&["count", "--estimate"]), format!("{}\t0\n", kept.len()));
    assert!(kept.contains(&&answer(&["solve"])[..81]));
    assert!(answer(&["sample", "-n", "50"]).lines().all(|line| kept.contains(&line)));
    let danced = answer(&["watch"]);
    assert_eq!(
        Vec::from_iter(danced.lines().filter_map(|line| line.strip_prefix("solution\t"))),
        kept
    );
    for format in ["line", "grid", "marks", "json", "csv"] {
        let candidates = answer(&["candidates", "--format", format]);
        assert!(candidates.contains("thermo r1c5 r1c7"), "{format}");
        assert_eq!(run(&["count"], candidates).stdout.trim(), kept.len().to_string(), "{format}");
    }
}

#[test]
fn the_other_commands_refuse_rules_by_name() {
    for args in [
        &["hint"][..],
        &["rate"],
        &["explain"],
        &["canon"],
        &["count", "--up-to-symmetry"],
        &["convert", "--shuffle"],
    ] {
        let refused = run(&[args, &["hard", "--rule", "anti-king"]].concat(), "");
        assert_eq!(refused.status, 2, "{args:?}");
        assert!(refused.stderr.contains("anti-king"), "{args:?}: {}", refused.stderr);
    }
}

#[test]
fn pictures_and_booklets_show_the_rules() {
    let convert =
        |args: &[&str]| run(&[&["convert", "killer", "--format", "svg"], args].concat(), "");
    for picture in [convert(&[]), convert(&["--answers"])] {
        assert_eq!((picture.status, &*picture.stderr), (0, ""));
        assert!(
            svg_texts(&picture.stdout).iter().any(|text| text.len() == 2),
            "no cage's total is shown"
        );
    }
    let booklet =
        command(&["convert", "killer", "hard", "--format", "pdf", "--answers"]).output().unwrap();
    assert!(
        booklet.status.success()
            && booklet.stderr.is_empty()
            && booklet.stdout.starts_with(b"%PDF")
    );
}

#[test]
fn a_broken_rule_is_named() {
    snapshot_run("variant_clash", &["solve", "hard", "--rule", "cage 3 r1c1 r1c2"], "");
    let attempt = run(&["solve", "hard"], "").stdout;
    snapshot_run(
        "variant_check",
        &["check", "--against", "blank", "--rule", "thermo r1c1 r1c2"],
        &attempt[..81],
    );
}

#[test]
fn a_jigsaws_list_resumes_after_one_of_its_own_grids() {
    let rule =
        "jigsaw 000022222001111122000111122333444555333444555337744585637747588666777888666667888";
    let list = |more: &[&str]| run(&[&["list", "blank", "--rule", rule], more].concat(), "").stdout;
    let first = list(&["--limit", "3"]);
    assert_eq!(list(&["--after", &first[..81], "--limit", "2"]), first[82..]);
    assert_eq!(run(&["list", "blank", "--after", &first[..81]], "").status, 2);
    assert_eq!(
        run(&["check", "--against", "blank", "--rule", rule], &first[..81]).stdout,
        "right\n"
    );
}
