//! Work in the background, for a window that must stay playable.

use std::{panic::AssertUnwindSafe, sync::Arc};

use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool, block_on, futures_lite::FutureExt};
use loadpath_core::input::Invalid;
use loadpath_uq::{Control, Study};

use crate::{Experiment, Findings, Subject};

/// Dropping it cancels work that heeds its [`Control`]. Other work, once begun, runs to its end unheard.
pub struct Job<T = Findings> {
    control: Arc<Control>,
    runs: usize,
    task: Option<Task<Result<T, Invalid>>>,
}

impl Job {
    pub fn start(study: Study, subject: Option<Subject>) -> Self {
        Self::spawn(study.runs(), move |control| Experiment::new(study, subject)?.run(control))
    }
}

impl<T: Send + 'static> Job<T> {
    /// The work has a rayon pool of its own, so that no tick of the window waits for it, and leaves one core free.
    pub fn spawn(runs: usize, work: impl FnOnce(&Control) -> Result<T, Invalid> + Send + 'static) -> Self {
        let (control, threads) = (Arc::new(Control::default()), (rayon::current_num_threads() - 1).max(1));
        let shared = control.clone();
        let in_pool = async move {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            pool.map_err(|error| Invalid::new(format!("cannot start a thread: {error}")))?.install(|| work(&shared))
        };
        let task = AsyncComputeTaskPool::get_or_init(TaskPool::new).spawn(async {
            let outcome = AssertUnwindSafe(in_pool).catch_unwind().await;
            outcome.unwrap_or_else(|_| Err(Invalid::new("the work in the background crashed")))
        });
        Self { control, runs, task: Some(task) }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.control.done() as f32 / self.runs.max(1) as f32
    }

    /// Gives the outcome once, when there is one.
    pub fn poll(&mut self) -> Option<Result<T, Invalid>> {
        self.task.as_ref()?.is_finished().then(|| self.wait())?
    }

    /// The outcome of the job in `slot`, if it has finished. The slot is then left empty.
    pub fn take_outcome(slot: &mut Option<Self>) -> Option<Result<T, Invalid>> {
        let outcome = slot.as_mut()?.poll()?;
        *slot = None;
        Some(outcome)
    }

    /// As [`poll`](Self::poll), after waiting for the end.
    pub fn wait(&mut self) -> Option<Result<T, Invalid>> {
        Some(block_on(self.task.take()?))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}
