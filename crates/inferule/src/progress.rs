//! How long work reports on itself. The library prints nothing.

/// Receives progress, from any thread. `()` ignores it.
pub trait Progress: Sync {
    /// A stage begins, of `total` steps if that is known.
    fn start(&self, stage: &str, total: Option<u64>);
    /// That many more steps of the stage are done.
    fn advance(&self, steps: u64);
}

impl Progress for () {
    fn start(&self, _: &str, _: Option<u64>) {}
    fn advance(&self, _: u64) {}
}
