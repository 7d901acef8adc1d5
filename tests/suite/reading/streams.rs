//! Pipes, large inputs and failing devices.

use std::io::{self, Read, Write};
use std::process::Stdio;

use celldance::{ReadError, Reader};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{OTHER, PUZZLE, SOLUTION, Trickle, lists, packed, puzzles, read, read_from, sheet};
use crate::support::{command, run};

/// Stands for a pipe on which nothing more has been written: to read it is to fail.
struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("read too far"))
    }
}

#[test]
fn a_puzzle_is_handed_over_before_more_is_read() {
    let boxed = |puzzle: &str, format| run(&["convert", "--format", format], puzzle).stdout;
    let texts = [
        format!("{PUZZLE}\n"),
        format!("{PUZZLE} ED=7.2\r"),
        format!("id,puzzle\n1,{PUZZLE}\n"),
        format!("{}\n", lists(PUZZLE)),
        format!("2\n{}", packed(PUZZLE).replace('\n', "\r\n") + "\r\n"),
        sheet(PUZZLE) + "\n",
        boxed(PUZZLE, "json"),
        boxed(PUZZLE, "marks"),
        boxed(&format!("123456789{}", &OTHER[9..]), "grid"),
        boxed(&".".repeat(81), "grid"),
    ];
    for text in texts {
        let mut batch = Vec::new();
        Reader::new(text.as_bytes().chain(Broken)).read_batch(&mut batch, 100).expect(&text);
        assert!(matches!(batch[..], [Ok(_)]), "{text}");
    }
}

#[test]
fn a_failed_read_ends_the_stream() {
    let line = format!("{PUZZLE}\n");
    let entries: Vec<_> = Reader::new(line.as_bytes().chain(Broken)).take(5).collect();
    assert!(matches!(entries[..], [Ok(_), Err(ReadError::Io(_))]));
}

#[test]
fn lines_are_numbered_across_both_paths_and_all_line_ends() {
    let text = format!("{PUZZLE}\r\n# note\r{PUZZLE}\n{PUZZLE}\r{PUZZLE} 7\r\n\n{PUZZLE}\n");
    let reader = Reader::new(io::Cursor::new(text.repeat(500)));
    let lines: Vec<u64> = reader.map(|entry| entry.unwrap().line).collect();
    let expected = (0..500).flat_map(|copy| [1, 3, 4, 5, 7].map(|line| copy * 7 + line));
    assert_eq!(lines, expected.collect::<Vec<_>>());
}

#[test]
fn thousands_of_grids_may_follow_one_another() {
    let banded = packed(PUZZLE)
        .lines()
        .collect::<Vec<_>>()
        .chunks(3)
        .map(|band| band.join("\n") + "\n\n")
        .collect();
    for grid in [packed(PUZZLE), packed(PUZZLE) + "\n", packed(PUZZLE) + "2024-01-15\n", banded] {
        assert!(read(grid.repeat(2500)) == puzzles([PUZZLE; 2500]), "{grid}");
    }
}

#[test]
fn an_endless_line_is_refused_at_once() {
    let found = read_from(packed(PUZZLE).as_bytes().chain(io::repeat(b'1')));
    assert_eq!(found, [Ok(PUZZLE.into()), Err("line 10: a line of over 4 MiB".into())]);
}

#[test]
fn a_flood_of_errors_ends_in_a_total() {
    let run = run(&["convert"], format!("{}\n", &PUZZLE[1..]).repeat(5000));
    assert_eq!(run.stdout, "invalid\n".repeat(5000));
    assert_eq!(run.stderr.lines().count(), 101);
    assert!(run.stderr.ends_with("4900 more messages not shown, 5000 in all\n"));
}

/// Pipes `times` blocks through `solve` in 64 MB, and returns its status and the sizes of its
/// output and its messages. The memory is capped, because a child's measured peak would include
/// that of this process.
#[cfg(target_os = "linux")]
fn solve_in_bounded_memory(times: usize, mut block: impl FnMut() -> Vec<u8>) -> (i32, u64, u64) {
    let [out, messages] = [(); 2].map(|()| tempfile::tempfile().unwrap());
    let mut command = std::process::Command::new("sh");
    command.args([
        "-c",
        r#"ulimit -d 62500 && exec "$0" solve -j2"#,
        env!("CARGO_BIN_EXE_celldance"),
    ]);
    command.stdout(out.try_clone().unwrap()).stderr(messages.try_clone().unwrap());
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // The command may give up before the end.
    (0..times).try_for_each(|_| stdin.write_all(&block())).ok();
    drop(stdin);
    let status = child.wait().unwrap().code().expect("the command does not run out of memory");
    (status, out.metadata().unwrap().len(), messages.metadata().unwrap().len())
}

#[test]
#[cfg(target_os = "linux")]
fn huge_inputs_are_refused_in_little_memory_and_few_words() {
    let mut random = ChaCha8Rng::seed_from_u64(20);
    let noise = || {
        let mut block = vec![0; 100_000];
        random.fill_bytes(&mut block);
        block
    };
    let runs = [
        solve_in_bounded_memory(2000, || vec![b'1'; 100_000]),
        solve_in_bounded_memory(50, || vec![b'['; 100_000]),
        solve_in_bounded_memory(50, || b"[\n".repeat(100_000)),
        solve_in_bounded_memory(200, noise),
    ];
    for (status, out, messages) in runs {
        assert!(status == 2 && messages > 0 && out + messages < 100_000, "{runs:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_million_puzzles_stream_in_little_memory() {
    let block = format!(".{}\n", &SOLUTION[1..]).repeat(1000);
    assert_eq!(solve_in_bounded_memory(1000, || block.clone().into()), (0, 89_000_000, 0));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = command(&["convert", "hard"]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write the output"));
}

#[test]
fn a_tenth_row_counts_wherever_a_read_ends() {
    let (nine, tenth) = (packed(PUZZLE), "1.......2\n");
    let error = "line 1: the grid starting here has 10 rows, 9 needed";
    assert_eq!(read_from(nine.as_bytes().chain(tenth.as_bytes())), [Err(error.into())]);
}

#[test]
fn a_writer_that_sends_an_empty_line_after_nine_rows_gets_its_answer() {
    let mut command = command(&["convert"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all((packed(PUZZLE) + "\n").as_bytes()).unwrap();
    let mut answer = [0; 81];
    child.stdout.as_mut().unwrap().read_exact(&mut answer).unwrap();
    assert_eq!(answer, PUZZLE.as_bytes());
    assert!(child.wait().unwrap().success());
}

#[test]
fn long_documents_mean_the_same_in_any_pieces() {
    let record = format!(r#"{{"n": -1.5e3, "solution": "{SOLUTION}", "puzzle": "{PUZZLE}"}}"#);
    let game = format!("<game note='é' data='{PUZZLE}'/>");
    let documents = [
        format!(
            r#"{{"image": "{}", "all": [{}]}}"#,
            "/".repeat(200_000),
            vec![&*record; 1500].join(", ")
        ),
        format!("{{\"all\": [\n{}\n]}}", vec![&*record; 1500].join(",\n")),
        format!("<opensudoku>{}</opensudoku>", game.repeat(1500)),
        format!("<opensudoku>\n{}", format!("{game}\n").repeat(1500)),
    ];
    for (index, document) in documents.iter().enumerate() {
        for size in [997, 1 << 16] {
            let found = read_from(Trickle(document.as_bytes(), size));
            assert!(found == puzzles([PUZZLE; 1500]), "{index} by {size}: {:?}", &found[..1]);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_json_list_of_any_length_on_one_line_streams_in_little_memory() {
    let block = format!("\".{}\", ", &SOLUTION[1..]).repeat(1000);
    let last = format!("\".{}\"]", &SOLUTION[1..]);
    let mut blocks = ["["].into_iter().chain([&*block; 100]).chain([&*last]);
    assert_eq!(solve_in_bounded_memory(102, || blocks.next().unwrap().into()), (0, 8_900_089, 0));
}
