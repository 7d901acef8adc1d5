//! A cell of the chain: one generator.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;

use genawaiter::rc::{Co, Gen};

use super::rules::Rules;

/// What a cell tells the driver each time that it is resumed.
pub(crate) enum Step<V> {
    /// I hold this value: go on to the next cell.
    Forward(V),
    /// I have run out of values and am empty again: go back to the cell before.
    Back,
    /// Value after value has not fitted: resume me again, unless the search is cancelled.
    Stay,
}

/// A cell's values may never end, so after this many it lets the driver have a turn.
const PATIENCE: u64 = 256;

/// The cell's whole life. It calls no other cell, and keeps its place in the loop while it waits.
async fn dance<R: Rules>(cell: usize, rules: Rc<RefCell<R>>, driver: Co<Step<R::Value>>) {
    loop {
        let values = rules.borrow_mut().values(cell);
        for (tries, value) in (1..).zip(values) {
            let fits = rules.borrow_mut().write(cell, &value);
            if fits {
                driver.yield_(Step::Forward(value)).await;
                rules.borrow_mut().erase(cell);
            } else if tries % PATIENCE == 0 {
                driver.yield_(Step::Stay).await;
            }
        }
        driver.yield_(Step::Back).await;
    }
}

/// genawaiter's `rc` generators resume over ten times as fast as its `sync` ones, which take
/// locks. The price is that a chain stays on the thread that built it.
pub(super) type CellGenerator<'a, V> = Gen<Step<V>, (), Pin<Box<dyn Future<Output = ()> + 'a>>>;

pub(super) fn generator<'a, R: Rules + 'a>(
    cell: usize,
    rules: Rc<RefCell<R>>,
) -> CellGenerator<'a, R::Value> {
    Gen::new(|driver| Box::pin(dance(cell, rules, driver)) as Pin<Box<_>>)
}
