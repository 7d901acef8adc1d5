//! Records that hold a player's entries and notes beside the givens.

use celldance::{Game, Puzzle, Reader};

use super::{PUZZLE, filled, only_entry, packed, read, rows};

/// `PUZZLE` with 9 entered in r1c1, and the notes 3 and 7 in r1c3.
fn game() -> Game {
    let game = Game::new(PUZZLE.parse().unwrap());
    let game = game.with_entry("r1c1".parse().unwrap(), "9".parse().unwrap());
    game.with_notes("r1c3".parse().unwrap(), "37".parse().unwrap())
}

/// A grid of groups, with these in r1c1 and r1c3.
fn groups(first: &str, third: &str) -> String {
    let mut cells = Vec::from_iter(PUZZLE.chars().map(|c| c.to_string().replace('.', "123456789")));
    (cells[0], cells[2]) = (first.into(), third.into());
    cells.chunks(9).map(|row| row.join(" ") + "\n").collect()
}

fn starred(grid: &str) -> String {
    format!(" *-----------*\n{grid} *-----------*\n\n\n")
}

/// [`game`] as programs save it, with the givens apart.
pub fn saves() -> Vec<String> {
    let entered = format!("9{}", &PUZZLE[1..]);
    let open_sudoku = |version, none: &str, notes: &str| {
        let cell = |(at, c): (usize, char)| match (at, c) {
            (0, _) => format!("9|{none}|1|"),
            (2, _) => format!("0|{notes}|1|"),
            (_, '.') => format!("0|{none}|1|"),
            _ => format!("{c}|{none}|0|"),
        };
        let cells = String::from_iter(PUZZLE.chars().enumerate().map(cell));
        format!("<opensudoku><game data=\"version: {version}&#10;{cells}\"/></opensudoku>")
    };
    let (puzzle, state, marks) = (packed(PUZZLE), packed(&entered), groups("9", "37"));
    let progress = game().progress();
    vec![
        open_sudoku(1, "-", "3,7,"),
        open_sudoku(3, "0", "68"),
        format!("[Puzzle]\n{puzzle}[State]\n{state}[PencilMarks]\n{marks}"),
        format!("Puzzle:\n{puzzle}\nMy progress:\n{marks}"),
        [starred(&puzzle), starred(&state), starred(&marks)].concat(),
        format!("puzzle,attempt\n{PUZZLE},{progress}"),
        format!(r#"{{"board":"{entered}","initial":"{PUZZLE}","notes":{marks:?}}}"#),
        format!("{PUZZLE} {progress}"),
    ]
}

#[test]
fn givens_entries_and_notes_are_kept_apart() {
    for text in saves() {
        let entry = only_entry(Reader::new(text.as_bytes()));
        assert_eq!((entry.puzzle.to_string(), entry.game()), (PUZZLE.into(), Ok(game())), "{text}");
        let entry = only_entry(Reader::new(text.as_bytes()).with_attempts());
        assert_eq!(entry.attempt(), Some(&Ok(game().progress())), "{text}");
    }
}

#[test]
fn entries_among_the_givens_stay_placed_in_the_puzzle() {
    let removals = "113 213 413 513 613 813 913";
    for text in [groups("u9", "37"), format!("+9{}:{removals}", &PUZZLE[1..])] {
        let entry = only_entry(Reader::new(text.as_bytes()));
        assert_eq!((entry.puzzle, entry.game()), (game().progress(), Ok(game())), "{text}");
    }
}

#[test]
fn a_solution_is_no_progress() {
    let fresh = Game::new(PUZZLE.parse::<Puzzle>().unwrap());
    for template in ["@ $", "puzzle,answer\n@,$", r#"{"a":"$","b":"@","notes":"a nice one"}"#] {
        assert_eq!(only_entry(Reader::new(filled(template).as_bytes())).game(), Ok(fresh));
    }
}

#[test]
fn progress_that_cannot_be_read_is_an_error() {
    let texts = [
        starred(&packed(PUZZLE)) + "I711\nE75002\n",
        format!("[Puzzle]\n{}[State]\n{}", packed(PUZZLE), rows(PUZZLE, |_, row| row[1..].into())),
        format!("puzzle,state\n{PUZZLE},{}", &PUZZLE[1..]),
        filled(r#"{"puzzle":"@","moves":[{"row":0,"col":0,"value":9}]}"#),
    ];
    for text in texts {
        assert!(only_entry(Reader::new(text.as_bytes())).game().is_err(), "{text}");
    }
    assert!(read(packed(PUZZLE) + "I711\n")[1].as_ref().unwrap_err().contains("saved moves"));
}
