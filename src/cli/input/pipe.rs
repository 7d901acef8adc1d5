//! Standard input that tells when its writer has paused.
//!
//! Nine rows are a grid only if no tenth follows, so the reader waits for the next line. Someone
//! who has written a grid and waits for its answer would wait forever.

use std::io::{self, Cursor, IsTerminal, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

/// A person's paste is over at once, while a busy program may stall in the middle of a grid.
const TERMINAL_PAUSE: Duration = Duration::from_millis(100);
const PIPE_PAUSE: Duration = Duration::from_secs(2);

/// Fails with `TimedOut` whenever nothing has come for a while.
struct Pausing {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    pause: Duration,
}

pub fn standard_input() -> Box<dyn Read + Send> {
    let is_file = std::fs::metadata("/dev/stdin").is_ok_and(|metadata| metadata.is_file());
    let (sender, chunks) = sync_channel(1);
    let forward = move || {
        loop {
            let mut chunk = vec![0; 64 << 10];
            let count = io::stdin().read(&mut chunk);
            chunk.truncate(*count.as_ref().unwrap_or(&0));
            if matches!(count, Ok(0)) || sender.send(count.map(|_| chunk)).is_err() {
                return;
            }
        }
    };
    if is_file || std::thread::Builder::new().spawn(forward).is_err() {
        return Box::new(io::stdin());
    }
    let pause = if io::stdin().is_terminal() { TERMINAL_PAUSE } else { PIPE_PAUSE };
    Box::new(Pausing { chunks, chunk: Cursor::default(), pause })
}

impl Read for Pausing {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            match self.chunks.recv_timeout(self.pause) {
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => return Err(io::ErrorKind::TimedOut.into()),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            }
        }
        self.chunk.read(buffer)
    }
}
