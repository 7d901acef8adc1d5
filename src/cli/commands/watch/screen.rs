//! Taking over the terminal, and giving it back however the animation ends.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

use super::frame::Window;

/// What to assume of a terminal that reports no size, as a serial line may.
const USUAL_SIZE: (u16, u16) = (80, 24);
const SIGNAL_DELAY: Duration = Duration::from_millis(20);

/// Signals that end the process. While a [`Screen`] is open, the terminal is restored first.
pub struct Signals {
    act_at_once: Arc<AtomicBool>,
}

impl Signals {
    pub fn catch() -> io::Result<Signals> {
        let act_at_once = Arc::new(AtomicBool::new(true));
        let arrived = Arc::new(AtomicUsize::new(0));
        let hang_up = [
            #[cfg(unix)]
            signal_hook::consts::SIGHUP,
        ];
        for &signal in TERM_SIGNALS.iter().chain(&hang_up) {
            flag::register_conditional_default(signal, Arc::clone(&act_at_once))?;
            flag::register_usize(signal, Arc::clone(&arrived), signal as usize)?;
        }
        // The player cannot see to this: after a hang-up, its wait for a key may never return.
        thread::Builder::new().spawn(move || {
            while arrived.load(SeqCst) == 0 {
                thread::sleep(SIGNAL_DELAY);
            }
            let _no_more_frames = io::stdout().lock();
            restore_terminal();
            low_level::emulate_default_handler(arrived.load(SeqCst) as i32).ok();
        })?;
        Ok(Signals { act_at_once })
    }
}

fn restore_terminal() {
    // If these fail, the terminal is gone.
    execute!(io::stdout(), Show, LeaveAlternateScreen).ok();
    terminal::disable_raw_mode().ok();
}

/// The alternate screen, in raw mode. Dropping it restores the terminal, also in a panic.
pub struct Screen<'a> {
    signals: &'a Signals,
    shown: Vec<String>,
}

impl<'a> Screen<'a> {
    pub fn open(signals: &'a Signals) -> io::Result<Screen<'a>> {
        signals.act_at_once.store(false, SeqCst);
        let screen = Screen { signals, shown: Vec::new() };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, Hide)?;
        Ok(screen)
    }

    /// Shows the lines that `render` gives for the window's size, if they have changed.
    pub fn draw(&mut self, render: impl FnOnce(Window) -> Vec<String>) -> io::Result<()> {
        let (columns, rows) = terminal::size()
            .ok()
            .filter(|&(columns, rows)| columns > 0 && rows > 0)
            .unwrap_or(USUAL_SIZE);
        let lines = render(Window { columns: columns.into(), rows: rows.into() });
        if lines == self.shown {
            return Ok(());
        }
        // One write a frame, so that it does not flicker.
        let mut bytes = Vec::new();
        for row in 0..rows {
            let line = lines.get(usize::from(row)).map_or("", String::as_str);
            queue!(bytes, MoveTo(0, row), Clear(ClearType::UntilNewLine), Print(line))?;
        }
        self.shown = lines;
        io::stdout().write_all(&bytes)?;
        io::stdout().flush()
    }

    /// Makes the next frame be drawn even if it is the same.
    pub fn forget(&mut self) {
        self.shown.clear();
    }
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        restore_terminal();
        self.signals.act_at_once.store(true, SeqCst);
    }
}
