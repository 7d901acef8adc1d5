//! What every command shares: CSV, prompt answers, signals and failed writes.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use celldance::Puzzle;

use crate::support::{TRICK, command, oracle, run};

fn table(text: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.into_records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

#[test]
fn csv_has_the_other_columns_and_then_the_json_keys() {
    let input = format!("id,puzzle,note\n7,{TRICK},\"a, b\"\n8,{},short\n", &TRICK[1..]);
    let commands = "convert;solve;count;count --estimate --seed 1;count --shard 1/2;candidates;\
        candidates --counts;rate --size;rate --scale se;hint;minimize --seed 1;canon";
    for command in commands.split(';') {
        let with = |format| {
            let args: Vec<_> = command.split(' ').chain(["--format", format]).collect();
            run(&args, &input)
        };
        let (csv, json) = (with("csv"), with("json"));
        let [header, row, malformed] = &table(&csv.stdout)[..] else { panic!("{command}") };
        assert_eq!((csv.status, &header[..5].join(" ")[..]), (2, "id note puzzle file line"));
        assert_eq!(row[..2], ["7", "a, b"]);
        assert_eq!(malformed[..5], ["8", "short", "invalid", "-", "3"]);

        let json: serde_json::Value = json.stdout.lines().next().unwrap().parse().unwrap();
        for (key, value) in json.as_object().unwrap() {
            let place = header.iter().position(|name| name == key);
            let cell = &row[place.unwrap_or_else(|| panic!("{command} has no column {key}"))];
            match value {
                serde_json::Value::Null => assert_eq!(cell, ""),
                serde_json::Value::String(text) => assert_eq!(cell, text),
                other => assert_eq!(*cell, other.to_string()),
            }
        }
        assert_eq!(
            run(&["convert"], &csv.stdout).stdout,
            format!("{TRICK}\ninvalid\n"),
            "{command}"
        );
    }
}

#[test]
fn text_in_a_csv_is_no_formula_and_no_escape() {
    let cells = ["=1+1", "+cmd", "-2+3", "@SUM(A1)", " =x", "-1.5", "a\u{1b}[2Jb"];
    let rows: String = cells.map(|cell| format!("{TRICK},\"{cell}\",x\n")).concat();
    let csv = run(&["convert", "--format", "csv"], format!("puzzle,=name,line\n{rows}")).stdout;
    let rows = table(&csv);
    assert_eq!(rows[0], ["'=name", "input_line", "puzzle", "file", "line"]);
    let first: Vec<_> = rows[1..].iter().map(|row| row[0].replace("' ", "'")).collect();
    assert_eq!(first, ["'=1+1", "'+cmd", "'-2+3", "'@SUM(A1)", "'=x", "-1.5", "a\\u{1b}[2Jb"]);
}

#[test]
fn a_column_that_the_header_lacks_is_not_lost_in_silence() {
    let run = run(&["convert", "hard", "-", "--format", "csv"], format!("id,puzzle\n1,{TRICK}\n"));
    assert!(run.status == 2 && run.stderr.contains("column 'id' is left out"), "{}", run.stderr);
}

#[test]
fn a_merge_puts_no_record_under_the_header_of_another_table() {
    let (first, second) = (TRICK, oracle::random_givens(1, 30));
    let cases = [
        (
            format!("id,puzzle\n1,{first}\n"),
            format!("id,puzzle\n2,{second}\n"),
            format!("2,{second}"),
        ),
        (
            format!("id,puzzle\n1,{first}\n"),
            format!("puzzle,id\n{second},2\n"),
            format!("{second}"),
        ),
        (format!("{first}\n"), format!("{{\"puzzle\":\"{second}\"}}\n"), format!("{second}")),
        (
            format!("{{\"puzzle\":\"{first}\"}}\n"),
            format!("{second}\n"),
            format!("{{\"puzzle\":\"{second}\"}}"),
        ),
    ];
    for (old, new, added) in cases {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &old).unwrap();
        let merged = run(&["canon", file.path().to_str().unwrap(), "-", "--unique"], new);
        assert_eq!((merged.status, &merged.stdout), (0, &format!("{old}{added}\n")));
        assert_eq!(run(&["convert"], merged.stdout).stdout, format!("{first}\n{second}\n"));
    }
}

/// A batch is cut at each variant, and a seed goes by the puzzle's place in the whole input.
#[test]
fn a_variant_changes_no_answer_to_the_puzzles_around_it() {
    let grid = oracle::random_givens(1, 81);
    let input = |rules| format!("{grid}\n{grid}\n{grid}{rules}\n").repeat(4);
    for command in [&["minimize", "--seed", "1"][..], &["solve"], &["count"]] {
        let classic_answers = |rules| {
            let answers = run(command, input(rules)).stdout;
            let lines = answers.lines().enumerate().filter(|(place, _)| place % 3 != 2);
            Vec::from_iter(lines.map(|(_, line)| line.to_owned()))
        };
        let among_variants = classic_answers(" rules: anti-knight");
        assert_eq!((among_variants.len(), among_variants), (8, classic_answers("")));
    }
}

#[test]
fn no_solution_is_told_from_an_empty_answer() {
    let commands = "list;list --limit 0;list --skip 9;list --shard 1/9;sample;sample -n 0";
    for command in commands.split(';') {
        for (rule, status) in [("classic", 0), ("even r1c2", 1), ("anti-knight", 1)] {
            let args = Vec::from_iter(command.split(' ').chain(["--rule", rule]));
            assert_eq!(run(&args, TRICK).status, status, "{args:?}");
        }
    }
}

#[cfg(unix)]
#[test]
fn control_characters_in_a_file_name_are_escaped_in_json() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a\u{1b}\u{7f}\u{9b}\u{202e}é");
    std::fs::write(&path, TRICK).unwrap();
    let json = run(&["convert", path.to_str().unwrap(), "--format", "json"], "").stdout;
    assert!(json.contains(r#"a\u001b\u007f\u009b\u202eé""#), "{json}");
    assert_eq!(json.parse::<serde_json::Value>().unwrap()["file"], path.to_str().unwrap());
}

#[test]
fn a_shuffle_keeps_the_count_and_moves_the_solution_column_too() {
    let puzzle = oracle::random_givens(1, 30);
    let input =
        format!("puzzle,solution\n{0},{1}\n{0},{1}\n", puzzle, oracle::solutions(&puzzle)[0]);
    let shuffle = |seed| run(&["convert", "--shuffle", "--seed", seed, "--format", "csv"], &input);
    let rows = table(&shuffle("5").stdout);
    assert_eq!(rows, table(&shuffle("5").stdout));
    assert!(rows != table(&shuffle("6").stdout) && rows[1][1] != rows[2][1]);
    for row in &rows[1..] {
        let shuffled: Puzzle = row[1].parse().unwrap();
        assert!(
            shuffled.count() == puzzle.count() && shuffled.is_solved_by(&row[0].parse().unwrap())
        );
    }
}

/// Enumerating the blank board never ends, so this would hang if the answers waited.
#[test]
fn finished_answers_do_not_wait_for_a_slow_puzzle() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{TRICK}\n").repeat(300) + &".".repeat(81)).unwrap();
    for threads in ["1", "3"] {
        let args = ["count", file.path().to_str().unwrap(), "--method", "enumerate", "-j", threads];
        let mut child = command(&args).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().take(300);
        let twos = lines.filter(|line| line.as_ref().unwrap() == "2").count();
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(twos, 300);
    }
}

#[test]
fn long_answers_from_many_threads_keep_their_order() {
    let input: String =
        (0..40).map(|seed| format!("{}\n", oracle::random_givens(seed, 24))).collect();
    for command in [["list", "--limit", "9000"], ["sample", "--seed", "1"]] {
        let [one, four] =
            ["1", "4"].map(|j| run(&[&command[..], &["-j", j]].concat(), &input).stdout);
        assert!(one.split("\n\n").count() == 40 && one == four, "{command:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_whole_lines_even_if_the_reader_has_stalled() {
    use std::os::unix::process::ExitStatusExt;

    let commands = ["list blank", "list blank --format json", "sample blank -n 1e9", "watch blank"];
    let cases = commands.into_iter().zip([70_000, 1, 5_000, 300_000]);
    // SIGTERM, SIGHUP and SIGALRM, whose numbers are the same on every Unix.
    for ((line, bytes_read), signal) in
        [15, 1, 14].into_iter().flat_map(|signal| cases.clone().map(move |case| (case, signal)))
    {
        let args: Vec<_> = line.split(' ').collect();
        let mut child = command(&args).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdout = child.stdout.take().unwrap();
        stdout.read_exact(&mut vec![0; bytes_read]).unwrap();
        // The pause lets the pipe fill, so that the signal comes in the middle of a write.
        std::thread::sleep(std::time::Duration::from_millis(100));
        let kill = format!("kill -{signal} {}", child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let mut rest = Vec::new();
        if cfg!(not(target_os = "linux")) {
            stdout.read_to_end(&mut rest).unwrap();
        }
        assert_eq!(child.wait().unwrap().signal(), Some(signal), "{line}");
        stdout.read_to_end(&mut rest).unwrap();
        assert_eq!(rest.last(), Some(&b'\n'), "{line}");
    }
}

#[test]
fn a_failure_outlasts_a_closed_pipe() {
    let hard = format!("{}\n", oracle::random_givens(1, 81)).repeat(20_000);
    let clash = format!("11{}", ".".repeat(79));
    for (first, status) in [("", 0), (TRICK, 1), (&clash, 1), (&TRICK[1..], 2)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, format!("{first}\n{hard}")).unwrap();
        let mut solve = command(&["solve", "--require-unique"]);
        solve.arg(file.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = solve.spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(status), "{first}");
    }
}

#[test]
fn a_usage_error_spells_out_control_characters() {
    let typed = "a\u{1b}]0;title\u{7}\r\u{9b}2J\u{202e}";
    let flag = format!("--{typed}");
    let cases = [
        &[typed][..],
        &["list", &flag],
        &["list", "--limit", typed],
        &["solve", "--format", typed],
        &["generate", "--pattern", typed],
        &["check", "blank", "--against", typed],
    ];
    for args in cases {
        let output = command(args).env("CLICOLOR_FORCE", "1").output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(!message.contains(['\u{7}', '\r', '\u{9b}', '\u{202e}']), "{message:?}");
        assert!(message.contains(r"a\u{1b}]0;title"), "{message:?}");
    }
}

#[test]
fn an_estimate_that_is_exact_says_so() {
    let draft = "...8.......7...524...2..1...9..6..5...........8..1..7...1..5...964...2.......3...";
    assert_eq!(run(&["count", "--estimate", draft], "").stdout, "3910\t0\n");
    let json = run(&["count", "--estimate", draft, "--format", "json"], "").stdout;
    assert!(json.contains(r#""estimate":"3910","standard_error":"0","exact":true"#), "{json}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_status_2() {
    let commands = "--help;--version;list --help;help count;man;completions bash;list hard;\
        generate;hint hard;watch hard;convert hard --format pdf";
    for line in commands.split(';') {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = command(&Vec::from_iter(line.split(' '))).stdout(full).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains("cannot write"), "{line}");
    }
}

#[test]
fn what_an_earlier_version_wrote_is_read_the_same() {
    let paths =
        std::fs::read_dir(crate::support::RELEASED).unwrap().map(|file| file.unwrap().path());
    let expectations: Vec<_> =
        paths.filter(|path| path.extension() == Some("expected".as_ref())).collect();
    assert_eq!(expectations.len(), 17);
    for expected in expectations {
        let run = run(&["convert", expected.with_extension("").to_str().unwrap()], "");
        assert_eq!((run.status, run.stdout), (0, std::fs::read_to_string(&expected).unwrap()));
    }
}
