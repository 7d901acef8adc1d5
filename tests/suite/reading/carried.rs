//! The fields beside a puzzle go out with its result.

use std::io::Write;
use std::process::Stdio;

use super::{PUZZLE, filled};
use crate::support::{command, run};

#[track_caller]
fn assert_prints(arguments: &str, input: &str, output: &str) {
    let run = run(&Vec::from_iter(arguments.split(' ')), filled(input));
    assert_eq!((run.status, run.stdout), (0, filled(output) + "\n"), "{}", run.stderr);
}

#[test]
fn keys_and_columns_are_carried_into_json_and_csv() {
    let object = r#"{"id":7,"puzzle":"@","by":"A \"B\"","tags":["x", 1.50],"count":null}"#;
    let json = r#"{"id":7,"by":"A \"B\"","tags":["x", 1.50],"input_count":null,"puzzle":"@","file":"-","line":1,"count":"1","exact":true}"#;
    assert_prints("count --format json", object, json);
    let csv = "id,by,tags,count,puzzle,file,line\n7,\"A \"\"B\"\"\",\"[\"\"x\"\", 1.50]\",,@,-,1";
    assert_prints("convert --format csv", object, csv);
    let json =
        r#"{"id":"007","input_solution":"none","puzzle":"@","file":"-","line":2,"solution":"$"}"#;
    assert_prints("list --format json", "id,puzzle,solution\n007,@,none", json);
}

#[test]
fn a_carried_cell_is_no_formula_whichever_separator_is_expected() {
    let table = "a,b,c,puzzle\nx;=1+1,x;=1+1,-2,@\n=1,\"y\t+z\",a;b,@";
    let csv =
        "a,b,c,puzzle,file,line\n\"x;=1+1\",\"x;'=1+1\",-2,@,-,2\n'=1,\"y\t'+z\",\"a;b\",@,-,3";
    assert_prints("convert --format csv", table, csv);
    let json = r#"{"a":"\u001b\u202e","b":["\u009b"],"puzzle":"@","file":"-","line":1}"#;
    assert_prints(
        "convert --format json",
        "{\"a\":\"\\u001b\u{202e}\",\"b\":[\"\u{9b}\"],\"puzzle\":\"@\"}",
        json,
    );
}

#[test]
fn bytes_of_a_code_page_go_out_as_they_came_in_and_never_into_json() {
    let table = [&b"name;puzzle\n\xc8\xe2\xe0\xed\x85;"[..], PUZZLE.as_bytes(), b"\n"].concat();
    let mut convert = command(&["convert", "--format", "csv"]);
    let child = convert.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(&table).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.stdout.starts_with(b"name,puzzle,file,line\n\xc8\xe2\xe0\xed\x85,."));
    let json = run(&["convert", "--format", "json"], &table);
    assert!(json.status == 2 && json.stderr.contains("'name' is not UTF-8"), "{}", json.stderr);
}

#[test]
fn a_filter_prints_a_record_of_one_line_whole() {
    assert_prints("canon --unique", "7 @ ED=7.2 by A\n@ again\n^;11.9", "7 @ ED=7.2 by A\n^;11.9");
    assert_prints("canon --unique --automorphisms", "^ by A", "^ by A\t1");
    assert_prints("canon --unique", "id,puzzle\n1,@\n2,@\n3,^", "id,puzzle\n1,@\n3,^");
    let object = r#"{"id": 1, "puzzle": "@"}"#;
    assert_prints("canon --unique", &[object; 2].join("\n"), object);
    assert_prints("canon --unique", r#"["@","^"]"#, "@\n^");
    assert_prints("canon --unique", &super::packed(PUZZLE), "@");
    assert_prints("canon --unique --set r1c1=.", "@ by A", "@");
}
