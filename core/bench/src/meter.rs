//! Charging for work that is not executed.

use std::cell::Cell;

use crate::Micros;

/// A CPU clock on which a task can count for another time than its own.
pub struct Meter<'a> {
    cpu_time: &'a dyn Fn() -> Micros,
    correction: Cell<i64>,
}

impl<'a> Meter<'a> {
    pub fn new(cpu_time: &'a dyn Fn() -> Micros) -> Self {
        Self { cpu_time, correction: Cell::new(0) }
    }

    pub fn now(&self) -> Micros {
        (self.cpu_time)().saturating_add_signed(self.correction.get())
    }

    /// Runs the task, and tells how long it counted for.
    pub fn time<T>(&self, task: impl FnOnce() -> T) -> (T, Micros) {
        let before = self.now();
        (task(), self.now() - before)
    }

    pub fn charge<T>(&self, micros: Micros, task: impl FnOnce() -> T) -> T {
        let before = self.now();
        let result = task();
        self.correction.set(self.correction.get() + micros as i64 - (self.now() - before) as i64);
        result
    }
}
