//! The files in `tests/inputs`: other programs' output, and what must not be misread.

use std::path::{Path, PathBuf};

use crate::support::run;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs")
}

pub fn files() -> impl Iterator<Item = Vec<u8>> {
    let paths = folder().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().unwrap() != "expected");
    paths.map(|path| std::fs::read(path).unwrap())
}

#[test]
fn each_file_has_its_outcome() {
    // The files that may be refused and are, with words of the cause.
    let refused = [
        ("app_xml.xml", "an encoding that is not read"),
        ("encoded_line_dropped.txt", "the link packs its puzzle"),
        ("other_blank_mark.txt", "unexpected character 'e' in row 1, column 1"),
        ("triples_27.txt", "clues listed by row and column"),
        ("variant_rules.json", "'antiknight' is a variant's rule"),
        ("zero_based_null.json", "its digits may run from 0 to 8"),
    ];
    let cases = std::fs::read_to_string(folder().join("CASES.tsv")).unwrap();
    let mut wrong = Vec::new();
    for case in cases.lines().skip(1) {
        let [name, outcome, flag, _] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}");
        };
        let path = folder().join(name);
        let expected = std::fs::read_to_string(path.with_extension("expected")).unwrap();
        let mut arguments = vec!["convert", path.to_str().unwrap()];
        arguments.extend(Some(flag).filter(|&flag| flag != "-"));
        let run = run(&arguments, "");
        let is_right = match refused.iter().find(|(file, _)| *file == name) {
            None => run.status == 0 && run.stdout == expected,
            Some((_, cause)) => {
                let mut places = run.stdout.lines().zip(expected.lines());
                outcome != "read"
                    && run.status == 2
                    && run.stderr.contains(cause)
                    && run.stdout.lines().count() == expected.lines().count().max(1)
                    && places.all(|(found, expected)| found == "invalid" || found == expected)
            }
        };
        if !is_right {
            wrong.push(format!("{name}\n{}{}", run.stdout, run.stderr));
        }
    }
    assert_eq!(cases.lines().count(), 33);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
