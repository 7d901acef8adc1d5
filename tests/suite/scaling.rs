//! `examples/shards.sh`, on this machine.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Output};

use celldance::Puzzle;

use crate::support::{RELEASED, run};

const CELLDANCE: &str = env!("CARGO_BIN_EXE_celldance");

fn shards(dir: &Path, program: &str, args: &str) -> Output {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/shards.sh");
    let mut command = Command::new("bash");
    command.arg(script).args(args.split(' ')).current_dir(dir);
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
    let (dir, flaky) = (dir.path(), dir.path().join("flaky"));
    // While `outage` exists, shard 3 prints half an answer and is killed.
    let script = format!(
        "#!/bin/sh\necho \"$*\" >> calls\n\
         case \"$*\" in *3/5*) if [ -e outage ]; then printf 12; kill -9 $$; fi;; esac\n\
         exec '{CELLDANCE}' \"$@\"\n"
    );
    std::fs::write(&flaky, script).unwrap();
    std::fs::set_permissions(&flaky, PermissionsExt::from_mode(0o755)).unwrap();
    std::fs::write(dir.join("outage"), "").unwrap();
    let flaky = flaky.to_str().unwrap();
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
