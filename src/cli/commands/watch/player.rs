//! Playing a show in real time, under the keys' control.

use std::io;
use std::time::{Duration, Instant};

use celldance::Move;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::frame;
use super::screen::{Screen, Signals};
use super::show::Show;
use crate::cli::console::Console;
use celldance::render::grouped;

/// Moves a second.
const SPEEDS: [u32; 10] = [1, 2, 5, 10, 30, 100, 1000, 10_000, 100_000, 1_000_000];
const FIRST_SPEED: usize = 3;
const FRAME_TIME: Duration = Duration::from_millis(30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    NextPuzzle,
    Quit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Playing,
    Paused,
    /// Flat out, as far as the next solution.
    Seeking,
}

pub struct Player<'a> {
    show: &'a mut Show,
    console: &'a Console,
    mode: Mode,
    speed: usize,
    /// Moves that have fallen due. At low speeds a frame earns only part of one.
    owed: f64,
}

impl<'a> Player<'a> {
    pub fn new(show: &'a mut Show, console: &'a Console) -> Player<'a> {
        Player { show, console, mode: Mode::Playing, speed: FIRST_SPEED, owed: 0.0 }
    }

    pub fn play(mut self, signals: &Signals) -> io::Result<Ending> {
        let mut screen = Screen::open(signals)?;
        let mut last_frame = Instant::now();
        while !signals.have_arrived() {
            screen.draw(|size| frame::render(self.show, Some(&self.pace()), size, self.console))?;
            if event::poll(FRAME_TIME.saturating_sub(last_frame.elapsed()))? {
                match event::read()? {
                    Event::Key(key) if key.kind != KeyEventKind::Release => {
                        if let Some(ending) = self.press(key) {
                            return Ok(ending);
                        }
                    }
                    Event::Resize(..) => screen.forget(),
                    _ => {}
                }
            }
            let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
            self.run_for(elapsed);
        }
        Ok(Ending::Quit)
    }

    fn press(&mut self, key: KeyEvent) -> Option<Ending> {
        match key.code {
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Some(Ending::Quit);
            }
            KeyCode::Char('q') | KeyCode::Esc => return Some(Ending::Quit),
            KeyCode::Char('n') | KeyCode::Enter if self.show.is_over => {
                return Some(Ending::NextPuzzle);
            }
            KeyCode::Char('n') | KeyCode::Enter => self.mode = Mode::Seeking,
            KeyCode::Char(' ') if self.mode == Mode::Paused => self.mode = Mode::Playing,
            KeyCode::Char(' ') => self.mode = Mode::Paused,
            KeyCode::Char('s') | KeyCode::Right => {
                self.mode = Mode::Paused;
                self.show.advance();
            }
            KeyCode::Char('+' | '=') | KeyCode::Up => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
            }
            KeyCode::Char('-') | KeyCode::Down => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
        None
    }

    /// Makes the moves that have fallen due, but for no longer than a frame, so keys still answer.
    fn run_for(&mut self, elapsed: Duration) {
        self.owed += match self.mode {
            Mode::Playing => elapsed.as_secs_f64() * f64::from(SPEEDS[self.speed]),
            Mode::Paused => return,
            Mode::Seeking => f64::from(u32::MAX),
        };
        let start = Instant::now();
        while self.owed >= 1.0 && start.elapsed() < FRAME_TIME {
            self.owed -= 1.0;
            let step = self.show.advance();
            if step.is_none()
                || (self.mode == Mode::Seeking && matches!(step, Some(Move::Solution(_))))
            {
                self.mode = Mode::Paused;
                break;
            }
        }
        self.owed = self.owed.fract();
    }

    fn pace(&self) -> String {
        match self.mode {
            Mode::Playing => format!("{} a second", grouped(SPEEDS[self.speed])),
            Mode::Paused => "paused".into(),
            Mode::Seeking => "to the next solution".into(),
        }
    }
}
