//! Playing a show in real time, under the keys' control.

use std::io;
use std::time::{Duration, Instant};

use celldance::render::grouped;
use celldance::{Move, Rules, Show};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::frame;
use super::screen::{Screen, Signals};
use crate::cli::console::Console;

/// Moves a second.
const SPEEDS: [u32; 10] = [1, 2, 5, 10, 30, 100, 1000, 10_000, 100_000, 1_000_000];
const FIRST_SPEED: usize = 3;
const FRAME_TIME: Duration = Duration::from_millis(30);
/// How long a solution stays on show before the dance goes on.
const SOLUTION_TIME: Duration = Duration::from_secs(2);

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
    /// Flat out, as far as this move. A generator cannot run backwards, so this is the way back.
    Replaying(u64),
    /// Resting on a solution until then.
    Resting(Instant),
}

pub struct Player<'a> {
    show: &'a mut Show,
    rules: &'a Rules,
    console: &'a Console,
    mode: Mode,
    speed: usize,
    /// Moves that have fallen due. At low speeds a frame earns only part of one.
    owed: f64,
}

impl<'a> Player<'a> {
    pub fn new(show: &'a mut Show, rules: &'a Rules, console: &'a Console) -> Player<'a> {
        Player { show, rules, console, mode: Mode::Playing, speed: FIRST_SPEED, owed: 0.0 }
    }

    pub fn play(mut self, signals: &Signals) -> io::Result<Ending> {
        let mut screen = Screen::open(signals)?;
        let mut last_frame = Instant::now();
        loop {
            screen.draw(|size| {
                frame::render(self.show, self.rules, &self.pace(), size, self.console)
            })?;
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
    }

    fn press(&mut self, key: KeyEvent) -> Option<Ending> {
        match key.code {
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Some(Ending::Quit);
            }
            KeyCode::Char('q') | KeyCode::Esc => return Some(Ending::Quit),
            KeyCode::Char('n') | KeyCode::Enter if self.show.is_over() => {
                return Some(Ending::NextPuzzle);
            }
            KeyCode::Char('n') | KeyCode::Enter => self.mode = Mode::Seeking,
            KeyCode::Char(' ') if self.mode == Mode::Paused => self.mode = Mode::Playing,
            KeyCode::Char(' ') => self.mode = Mode::Paused,
            KeyCode::Char('s') | KeyCode::Right => {
                self.mode = Mode::Paused;
                self.show.advance();
            }
            KeyCode::Char('b') | KeyCode::Left => self.step_back(),
            KeyCode::Char('r') | KeyCode::Home => {
                self.show.restart();
                self.mode = Mode::Playing;
            }
            KeyCode::Char('p') => {
                self.show.switch();
                self.mode = Mode::Playing;
            }
            KeyCode::Char('+' | '=') | KeyCode::Up => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
            }
            KeyCode::Char('-') | KeyCode::Down => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
        None
    }

    fn step_back(&mut self) {
        let target = match self.mode {
            Mode::Replaying(target) => target.saturating_sub(1),
            _ if self.show.is_over() => self.show.moves(),
            _ => self.show.moves().saturating_sub(1),
        };
        self.show.restart();
        self.mode = if target == 0 { Mode::Paused } else { Mode::Replaying(target) };
    }

    /// Makes the moves that have fallen due, but for no longer than a frame, so keys still answer.
    fn run_for(&mut self, elapsed: Duration) {
        let start = Instant::now();
        self.owed += match self.mode {
            Mode::Playing => elapsed.as_secs_f64() * f64::from(SPEEDS[self.speed]),
            Mode::Seeking | Mode::Replaying(_) => f64::from(u32::MAX),
            Mode::Resting(until) if start >= until => {
                self.mode = Mode::Playing;
                return;
            }
            Mode::Paused | Mode::Resting(_) => return,
        };
        while self.owed >= 1.0 && start.elapsed() < FRAME_TIME {
            self.owed -= 1.0;
            let step = self.show.advance();
            self.mode = match (self.mode, step) {
                (_, None) | (Mode::Seeking, Some(Move::Solution(_))) => Mode::Paused,
                (Mode::Replaying(target), _) if self.show.moves() == target => Mode::Paused,
                (Mode::Playing, Some(Move::Solution(_))) => Mode::Resting(start + SOLUTION_TIME),
                _ => continue,
            };
            break;
        }
        self.owed = self.owed.fract();
    }

    fn pace(&self) -> String {
        match self.mode {
            _ if self.show.is_over() => "finished".into(),
            Mode::Playing => format!("{} moves/s", grouped(SPEEDS[self.speed])),
            Mode::Paused => "paused".into(),
            Mode::Seeking => "flat out".into(),
            Mode::Replaying(_) => "replaying".into(),
            Mode::Resting(_) => "resting".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use celldance::Puzzle;

    use super::*;

    #[test]
    fn it_rests_on_a_solution_and_steps_back_and_restarts() {
        let console = Console::new(1, true);
        let mut show = Show::new(Puzzle::BLANK.plain_dance());
        let rules = Rules::default();
        let mut player = Player::new(&mut show, &rules, &console);
        let settle = |player: &mut Player<'_>| {
            while matches!(player.mode, Mode::Playing | Mode::Replaying(_)) {
                player.run_for(Duration::from_secs(1000));
            }
        };

        settle(&mut player);
        assert!(matches!(player.mode, Mode::Resting(_)));
        assert_eq!(player.show.solution(), Puzzle::BLANK.solutions().next());

        let moves = player.show.moves() as usize;
        player.press(KeyCode::Left.into());
        player.press(KeyCode::Left.into());
        settle(&mut player);
        assert_eq!(player.show.last_move(), Puzzle::BLANK.plain_dance().nth(moves - 3));
        assert_eq!(player.show.solutions(), 0);

        player.press(KeyCode::Char('r').into());
        assert_eq!(player.show.last_move(), None);
    }
}
