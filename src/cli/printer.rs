//! Writing reports out, and keeping the score.

use std::sync::{Arc, OnceLock};

use super::complaints::Complaints;
use super::console::Console;
use super::input::Inputs;
use super::meter::Meter;
use super::report::{Report, RunSummary};

pub struct Printer<'a> {
    console: &'a Console,
    inputs: &'a Inputs,
    complaints: Complaints,
    outcome: RunSummary,
    meter: Meter<'a>,
    /// The number of inputs, once a thread of its own has counted them.
    total: OnceLock<Arc<OnceLock<Option<u64>>>>,
}

impl<'a> Printer<'a> {
    pub fn new(console: &'a Console, inputs: &'a Inputs, activity: &'static str) -> Printer<'a> {
        Printer {
            console,
            inputs,
            complaints: Complaints::default(),
            outcome: RunSummary::default(),
            meter: Meter::new(console, activity),
            total: OnceLock::new(),
        }
    }

    /// Writes `report` and then `lines`, and leaves the report empty.
    pub fn print(&mut self, report: &mut Report, lines: &[u8]) {
        self.console.raise(report.outcome.status);
        let is_read = self.console.offer(&report.out) && self.console.offer(lines);
        report.out.clear();
        for complaint in report.complaints.drain(..) {
            self.complaints.make(self.console, complaint);
        }
        if !is_read {
            self.console.stop();
        }
        let has_advanced = report.outcome.inputs > 0;
        self.outcome.absorb(std::mem::take(&mut report.outcome));
        if has_advanced && self.outcome.inputs > 1 {
            self.meter.show(self.outcome.inputs as f64, || Some(self.total()? as f64));
        }
    }

    pub fn finish(&self) -> RunSummary {
        self.complaints.finish(self.console);
        self.outcome
    }

    fn total(&self) -> Option<u64> {
        let total = self.total.get_or_init(|| {
            let total = Arc::new(OnceLock::new());
            let (inputs, counted) = (self.inputs.clone(), Arc::clone(&total));
            std::thread::Builder::new().spawn(move || counted.set(inputs.count())).ok();
            total
        });
        *total.get()?
    }
}
