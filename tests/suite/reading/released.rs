//! What version 0.2.0 wrote opens whole. Each file's `.expected` has the puzzles in it.

use std::path::Path;

use super::read;
use crate::support::run;

#[test]
fn every_format_of_every_command_is_read() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/released-0.2.0");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let lists =
        Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|e| e == "expected")));
    assert_eq!(lists.len(), 58);
    for list in lists {
        let found = read(std::fs::read(list.with_extension("")).unwrap());
        let found = found.into_iter().map(|entry| entry.unwrap_or("invalid".into()) + "\n");
        assert_eq!(String::from_iter(found), std::fs::read_to_string(&list).unwrap(), "{list:?}");
    }
}

#[test]
fn the_columns_that_a_release_carried_are_carried_on() {
    let printed =
        run(&["convert", "tests/data/released-0.2.0/carried.csv", "--format", "csv"], "").stdout;
    let mut lines = printed.lines();
    assert_eq!(lines.next(), Some("name,input_rules,input_file,input_line,puzzle,file,line"));
    assert!(lines.next().unwrap().starts_with("\"Killer, by Zoë\",house rules,-,2,"));
}
