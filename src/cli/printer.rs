//! Writing reports out, and summing them up.

use std::sync::{Arc, OnceLock};

use super::complaints::Complaints;
use super::report::{Report, RunSummary};
use super::{Console, Inputs, Meter};

pub struct Printer<'a> {
    console: &'a Console,
    inputs: &'a Inputs,
    complaints: Complaints,
    summary: RunSummary,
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
            summary: RunSummary::default(),
            meter: Meter::new(console, activity),
            total: OnceLock::new(),
        }
    }

    /// Writes `report` and then `lines`, and leaves the report empty.
    pub fn print(&mut self, report: &mut Report, lines: &[u8]) {
        self.console.raise(report.summary.status);
        let is_read = self.console.offer(&report.out) && self.console.offer(lines);
        report.out.clear();
        for complaint in report.complaints.drain(..) {
            self.complaints.make(self.console, complaint);
        }
        if !is_read {
            self.console.stop();
        }
        let has_advanced = report.summary.inputs > 0;
        self.summary.absorb(std::mem::take(&mut report.summary));
        if has_advanced && self.summary.inputs > 1 {
            self.meter.show(self.summary.inputs as f64, || Some(self.total()? as f64));
        }
    }

    pub fn finish(&self) -> RunSummary {
        self.complaints.finish(self.console);
        self.summary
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
