//! Playing a show in real time, under the keys' control.

use std::io;
use std::time::{Duration, Instant};

use celldance::render::grouped;
use celldance::{Move, Rules, Show};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::frame;
use super::screen::{Screen, Signals};
use crate::cli::Console;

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
enum Playback {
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
    mode: Playback,
    speed: usize,
    /// Moves that have fallen due. At low speeds a frame earns only part of one.
    owed: f64,
}

impl<'a> Player<'a> {
    pub fn new(show: &'a mut Show, rules: &'a Rules, console: &'a Console) -> Player<'a> {
        Player { show, rules, console, mode: Playback::Playing, speed: FIRST_SPEED, owed: 0.0 }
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
            KeyCode::Char('n') | KeyCode::Enter => self.mode = Playback::Seeking,
            KeyCode::Char(' ') if self.mode == Playback::Paused => self.mode = Playback::Playing,
            KeyCode::Char(' ') => self.mode = Playback::Paused,
            KeyCode::Char('s') | KeyCode::Right => {
                self.mode = Playback::Paused;
                self.show.advance();
            }
            KeyCode::Char('b') | KeyCode::Left => self.step_back(),
            KeyCode::Char('r') | KeyCode::Home => {
                self.show.restart();
                self.mode = Playback::Playing;
            }
            KeyCode::Char('p') => {
                self.show.switch();
                self.mode = Playback::Playing;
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
            Playback::Replaying(target) => target.saturating_sub(1),
            _ if self.show.is_over() => self.show.moves(),
            _ => self.show.moves().saturating_sub(1),
        };
        self.show.restart();
        self.mode = if target == 0 { Playback::Paused } else { Playback::Replaying(target) };
    }

    /// Makes the moves that have fallen due, but for no longer than a frame, so keys still answer.
    fn run_for(&mut self, elapsed: Duration) {
        let start = Instant::now();
        self.owed += match self.mode {
            Playback::Playing => elapsed.as_secs_f64() * f64::from(SPEEDS[self.speed]),
            Playback::Seeking | Playback::Replaying(_) => f64::from(u32::MAX),
            Playback::Resting(until) if start >= until => {
                self.mode = Playback::Playing;
                return;
            }
            Playback::Paused | Playback::Resting(_) => return,
        };
        while self.owed >= 1.0 && start.elapsed() < FRAME_TIME {
            self.owed -= 1.0;
            let step = self.show.advance();
            self.mode = match (self.mode, step) {
                (_, None) | (Playback::Seeking, Some(Move::Solution(_))) => Playback::Paused,
                (Playback::Replaying(target), _) if self.show.moves() == target => Playback::Paused,
                (Playback::Playing, Some(Move::Solution(_))) => {
                    Playback::Resting(start + SOLUTION_TIME)
                }
                _ => continue,
            };
            break;
        }
        self.owed = self.owed.fract();
    }

    fn pace(&self) -> String {
        match self.mode {
            _ if self.show.is_over() => "finished".into(),
            Playback::Playing => format!("{} moves/s", grouped(SPEEDS[self.speed])),
            Playback::Paused => "paused".into(),
            Playback::Seeking => "flat out".into(),
            Playback::Replaying(_) => "replaying".into(),
            Playback::Resting(_) => "resting".into(),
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
            while matches!(player.mode, Playback::Playing | Playback::Replaying(_)) {
                player.run_for(Duration::from_secs(1000));
            }
        };

        settle(&mut player);
        assert!(matches!(player.mode, Playback::Resting(_)));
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
