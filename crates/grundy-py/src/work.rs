//! Running long work without the GIL, where Ctrl-C can stop it.

use std::cell::RefCell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use grundy::{Error, Options, Quantity};
use pyo3::prelude::*;

use crate::convert::raised;

const BETWEEN_LOOKS: Duration = Duration::from_millis(40);

thread_local! {
    /// What a user's function last raised on this thread.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Keeps a user's exception, to be raised again if the work ends in the error that this gives.
pub fn defer(exception: PyErr) -> Error {
    let error = Error::input(format!("the function raised {exception}"));
    RAISED.set(Some(exception));
    error
}

/// The keywords that every question takes.
#[derive(Default, FromPyObject)]
pub struct Settings {
    misere: bool,
    conjecture: bool,
    of: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<usize>,
    threads: Option<usize>,
    checkpoint: Option<std::path::PathBuf>,
}

impl Settings {
    fn options(&self) -> Options {
        let mut options = Options::new().misere(self.misere).conjecture(self.conjecture);
        let time = self
            .time_limit
            .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        let of = self
            .of
            .as_ref()
            .map(|of| if of == "grundy" { Quantity::Grundy } else { Quantity::Outcome });
        options = time.into_iter().fold(options, Options::time_limit);
        options = of.into_iter().fold(options, Options::of);
        options = self.memory_limit.into_iter().fold(options, Options::memory_limit);
        options = self.threads.into_iter().fold(options, Options::threads);
        self.checkpoint.iter().fold(options, Options::checkpoint)
    }

    /// Does `work` on another thread, since only this one hears of signals.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Options) -> grundy::Result<T> + Send,
    ) -> PyResult<T> {
        let (cancel, (sender, ended)) = (Arc::new(AtomicBool::new(false)), mpsc::channel::<()>());
        let (options, ended) = (self.options().cancel(cancel.clone()), Mutex::new(ended));
        std::thread::scope(|scope| {
            let worker = std::thread::Builder::new().stack_size(16 << 20).spawn_scoped(
                scope,
                move || {
                    let _sender = sender;
                    work(options).map_err(|error| (error, RAISED.take()))
                },
            )?;
            let is_running = || {
                ended.lock().is_ok_and(|ended| {
                    ended.recv_timeout(BETWEEN_LOOKS) == Err(mpsc::RecvTimeoutError::Timeout)
                })
            };
            let mut signal = Ok(());
            while py.detach(is_running) {
                signal = signal.and_then(|()| py.check_signals());
                cancel.store(signal.is_err(), Relaxed);
            }
            let result = py
                .detach(|| worker.join())
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            signal?;
            result.map_err(|(error, exception)| {
                exception
                    .filter(|_| error.message().contains("the function raised"))
                    .unwrap_or_else(|| raised(error))
            })
        })
    }
}
