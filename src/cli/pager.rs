//! Showing a long answer one part at a time, as the person at the terminal asks for each.

use std::fs::File;
use std::io::{BufRead, BufReader};

use super::{Answers, Console};

/// The keyboard, also where standard input is a file of puzzles.
const KEYBOARD: &str = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };

pub struct Pager<'a> {
    console: &'a Console,
    /// `None` once the rest is to be shown without asking.
    keyboard: Option<BufReader<File>>,
}

impl<'a> Pager<'a> {
    /// `None` unless a person is reading and can answer.
    pub fn open(console: &'a Console) -> Option<Pager<'a>> {
        let keyboard = console.is_terminal.then(|| File::open(KEYBOARD).ok())??;
        Some(Pager { console, keyboard: Some(BufReader::new(keyboard)) })
    }

    /// Shows the first of `steps`, and asks before each of the others.
    pub fn show(&mut self, steps: &[String], answers: &mut Answers<'_>) {
        for (index, step) in steps.iter().enumerate() {
            if index > 0 {
                answers.line("");
                self.ask(steps.len() - index, answers);
            }
            answers.bytes(step.as_bytes());
        }
    }

    fn ask(&mut self, left: usize, answers: &mut Answers<'_>) {
        let Some(keyboard) = &mut self.keyboard else { return };
        answers.flush();
        let question = format!("{left} more. Enter shows the next step, a shows all, q stops: ");
        self.console.write(question.as_bytes());
        let mut reply = String::new();
        let is_closed = !matches!(keyboard.read_line(&mut reply), Ok(1..));
        match reply.trim() {
            "q" | "Q" => answers.quit(),
            "a" | "A" => self.keyboard = None,
            _ if is_closed => self.keyboard = None,
            _ => {}
        }
        answers.line("");
    }
}
