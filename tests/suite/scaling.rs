//! `examples/shards.sh`, on this machine.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Output};

use celldance::Puzzle;

use crate::support::{RELEASED, run};

const CELLDANCE: &str = env!("CARGO_BIN_EXE_celldance");
const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/shards.sh");

fn shards(dir: &Path, program: &str, args: &str) -> Output {
    let mut command = Command::new("bash");
    command.arg(SCRIPT).args(args.split(' ')).current_dir(dir);
    command.env("CELLDANCE", program).env("PARALLEL_HOME", dir).output().unwrap()
}

fn succeeds(dir: &Path, program: &str, args: &str) -> String {
    let output = shards(dir, program, args);
    assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn assert_refuses_shard(k: u8, dir: &Path, program: &str, args: &str) {
    let output = shards(dir, program, args);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]));
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("shard {k} of")));
}

#[test]
#[ignore = "needs GNU parallel"]
fn a_killed_shard_is_refused_and_then_resumed() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    // While `outage` exists, shard 3 prints half an answer and is killed.
    let lines = "echo \"$*\" >> calls\n\
        case \"$*\" in *3/5*) if [ -e outage ]; then printf 12; kill -9 $$; fi;; esac";
    let flaky = &wrapper(dir, lines);
    std::fs::write(dir.join("outage"), "").unwrap();
    let calls =
        |shard: &str| std::fs::read_to_string(dir.join("calls")).unwrap().matches(shard).count();

    succeeds(dir, CELLDANCE, "plan count blank 5 job");
    assert_refuses_shard(3, dir, flaky, "run job -j 2");
    assert_eq!(calls("3/5"), 3);
    assert_refuses_shard(3, dir, flaky, "join job");

    std::fs::remove_file(dir.join("outage")).unwrap();
    succeeds(dir, flaky, "run job -j 2");
    assert_eq!([calls("2/5"), calls("3/5")], [1, 4]);
    assert!(std::fs::read_to_string(dir.join("job/joblog")).unwrap().contains("\t137\t"));
    assert_eq!(succeeds(dir, flaky, "join job"), format!("{}\n", Puzzle::BLANK.count()));
}

#[test]
fn shards_run_one_by_one_join_to_the_list() {
    let dir = tempfile::tempdir().unwrap();
    succeeds(dir.path(), CELLDANCE, "plan list newspaper 3 job");
    for k in [3, 1] {
        succeeds(dir.path(), CELLDANCE, &format!("one job {k}"));
    }
    assert_refuses_shard(2, dir.path(), CELLDANCE, "join job");
    succeeds(dir.path(), CELLDANCE, "one job 2");
    assert_eq!(succeeds(dir.path(), CELLDANCE, "join job"), run(&["list", "newspaper"], "").stdout);
}

/// A copy of a job folder that version 0.1.0 left.
fn released_job(name: &str) -> tempfile::TempDir {
    let dir = tempfile::tempdir().unwrap();
    for file in std::fs::read_dir(Path::new(RELEASED).join(name)).unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), dir.path().join(file.file_name())).unwrap();
    }
    dir
}

#[test]
fn a_count_from_an_earlier_version_joins_but_is_never_mixed() {
    let dir = released_job("count-job");
    assert_eq!(succeeds(dir.path(), CELLDANCE, "join ."), format!("{}\n", Puzzle::BLANK.count()));
    std::fs::remove_file(dir.path().join("2.out")).unwrap();
    let refusal = String::from_utf8(shards(dir.path(), CELLDANCE, "one . 2").stderr).unwrap();
    assert!(refusal.contains("begun with celldance 0.1.0"), "{refusal}");
    assert_refuses_shard(2, dir.path(), CELLDANCE, "join .");
}

#[test]
fn a_list_from_an_earlier_version_can_be_finished() {
    let dir = released_job("list-job");
    succeeds(dir.path(), CELLDANCE, "plan list newspaper 3 .");
    succeeds(dir.path(), CELLDANCE, "one . 2");
    assert_eq!(succeeds(dir.path(), CELLDANCE, "join ."), run(&["list", "newspaper"], "").stdout);
}

/// A stand-in for the program, which runs these lines of `sh` first.
fn wrapper(dir: &Path, lines: &str) -> String {
    let path = dir.join("wrapper");
    std::fs::write(&path, format!("#!/bin/sh\n{lines}\nexec '{CELLDANCE}' \"$@\"\n")).unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
    path.into_os_string().into_string().unwrap()
}

/// The first task writes a line and waits, a second runs the same shard to its end, and then the
/// first is killed. In one shared file, the first would leave its mark.
#[test]
fn two_tasks_may_run_one_shard() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    let overtaken = wrapper(
        dir,
        &format!(
            "if [ $1 = list ]; then echo 123; CELLDANCE='{CELLDANCE}' bash '{SCRIPT}' one job 1; \
             echo 456; kill -9 $$; fi"
        ),
    );
    succeeds(dir, CELLDANCE, "plan list newspaper 1 job");
    assert_refuses_shard(1, dir, &overtaken, "one job 1");
    assert_eq!(succeeds(dir, CELLDANCE, "join job"), run(&["list", "newspaper"], "").stdout);
    assert_eq!(std::fs::read_dir(dir.join("job")).unwrap().count(), 2);
}

#[test]
fn a_damaged_shard_is_refused_and_run_again() {
    let damages: [fn(&str) -> String; 5] = [
        |body| format!("Welcome!\n{body}"),
        |body| format!("42\n{body}"),
        |body| body.replacen(|c: char| c.is_ascii_digit(), "\0", 9),
        |body| body.split_once('\n').unwrap().1.into(),
        |body| {
            format!("{0}\n{0}\n{1}\n", body.lines().next().unwrap(), body.lines().last().unwrap())
        },
    ];
    for mode in ["count", "list"] {
        let dir = tempfile::tempdir().unwrap();
        let (dir, file) = (dir.path(), dir.path().join("2.out"));
        succeeds(dir, CELLDANCE, &format!("plan {mode} newspaper 2 ."));
        succeeds(dir, CELLDANCE, "one . 1");
        for damage in damages {
            succeeds(dir, CELLDANCE, "one . 2");
            assert_eq!(succeeds(dir, CELLDANCE, "join ."), run(&[mode, "newspaper"], "").stdout);
            std::fs::write(&file, damage(&std::fs::read_to_string(&file).unwrap())).unwrap();
            assert_refuses_shard(2, dir, CELLDANCE, "join .");
        }
    }
}

#[test]
#[ignore = "needs GNU parallel"]
fn what_a_login_script_prints_is_left_out() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    // In place of ssh: a shell on this machine that greets, with half a line, and takes leave.
    let login =
        "shift; [ \"$1\" = -- ] && shift; printf 'Welcome\\n7'; bash -c \"$*\"; echo Bye; exit";
    let ssh = wrapper(dir, login);
    succeeds(dir, CELLDANCE, "plan count newspaper 2 job");
    succeeds(dir, CELLDANCE, &format!("run job --ssh {ssh} --sshlogin 1/elsewhere"));
    assert!(std::fs::read_to_string(dir.join("job/joblog")).unwrap().contains("elsewhere"));
    assert_eq!(succeeds(dir, CELLDANCE, "join job"), "5\n");
}

#[test]
#[ignore = "needs GNU parallel"]
fn a_job_keeps_its_rules() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    let variant = run(&["convert", "newspaper", "--rule", "cage 9 r1c1; cage 7 r1c5"], "").stdout;
    std::fs::write(dir.join("variant.txt"), &variant).unwrap();
    for mode in ["count", "list"] {
        succeeds(dir, CELLDANCE, &format!("plan {mode} variant.txt 2 {mode}"));
        succeeds(dir, CELLDANCE, &format!("one {mode} 1"));
        succeeds(dir, CELLDANCE, &format!("run {mode}"));
        let joined = succeeds(dir, CELLDANCE, &format!("join {mode}"));
        assert_eq!(joined, run(&[mode], &variant).stdout);
        assert_ne!(joined, run(&[mode, "newspaper"], "").stdout);
        assert!(
            !shards(dir, CELLDANCE, &format!("plan {mode} newspaper 2 {mode}")).status.success()
        );
    }
}
