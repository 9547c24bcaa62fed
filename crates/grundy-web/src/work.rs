//! Running questions within their caps.
//!
//! Each first gets a moment in a quick lane, for which it waits its turn. One that needs longer starts
//! again in a slow lane, or is refused if that is full. So runaways cannot keep small questions out.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use grundy::{ErrorKind, Options, Progress};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::Caps;
use crate::questions::{Question, Request};
use crate::refusal::Refusal;

/// How many requests may be under way, and how many of them may work in each lane.
const ADMITTED: usize = 128;
const QUICK: usize = 4;
const SLOW: usize = 4;

const MOMENT: Caps = Caps { time: Duration::from_millis(100), memory: 64 << 20 };

type Watched = Arc<Mutex<HashMap<String, Progress>>>;

pub struct Workshop {
    caps: Caps,
    door: Arc<Semaphore>,
    quick: Arc<Semaphore>,
    slow: Arc<Semaphore>,
    watched: Watched,
}

/// Stops the work when the request is dropped, as it is when the browser stops waiting.
struct Cancel(Arc<AtomicBool>);

impl Drop for Cancel {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

fn busy<E>(_: E) -> Refusal {
    Refusal::new(
        StatusCode::SERVICE_UNAVAILABLE,
        "the server is busy with other long questions; try again soon",
    )
}

impl Workshop {
    pub fn new(caps: Caps) -> Workshop {
        let [door, quick, slow] =
            [ADMITTED, QUICK, SLOW].map(|places| Arc::new(Semaphore::new(places)));
        Workshop { caps, door, quick, slow, watched: Watched::default() }
    }

    pub fn admit(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        self.door.clone().try_acquire_owned().map_err(busy)
    }

    pub fn progress(&self, job: &str) -> Option<Progress> {
        self.watched.lock().unwrap_or_else(PoisonError::into_inner).get(job).copied()
    }

    pub async fn run(&self, question: Question, request: Arc<Request>) -> Result<Vec<u8>, Refusal> {
        let moment = Caps {
            time: MOMENT.time.min(self.caps.time),
            memory: MOMENT.memory.min(self.caps.memory),
        };
        let place = self.quick.clone().acquire_owned().await.map_err(busy)?;
        let started = Instant::now();
        match self.attempt(question, request.clone(), moment, place).await {
            Err(Refusal(_, error))
                if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) => {}
            // Some answers say less when they run short of time.
            _ if started.elapsed() >= moment.time => {}
            result => return result,
        }
        self.attempt(
            question,
            request,
            self.caps,
            self.slow.clone().try_acquire_owned().map_err(busy)?,
        )
        .await
    }

    async fn attempt(
        &self,
        question: Question,
        request: Arc<Request>,
        caps: Caps,
        place: OwnedSemaphorePermit,
    ) -> Result<Vec<u8>, Refusal> {
        let (cancel, watched, job) =
            (Cancel(Arc::default()), self.watched.clone(), request.job.clone());
        let note = move |progress: Option<Progress>| {
            let mut watched = watched.lock().unwrap_or_else(PoisonError::into_inner);
            match (&job, progress) {
                (Some(job), Some(progress)) => watched.insert(job.clone(), progress),
                (job, _) => job.as_ref().and_then(|job| watched.remove(job)),
            };
        };
        let (watch, options) = (
            note.clone(),
            Options::new().threads(1).time_limit(caps.time).memory_limit(caps.memory),
        );
        let options =
            options.cancel(cancel.0.clone()).on_progress(move |progress| watch(Some(progress)));
        let work = tokio::task::spawn_blocking(move || {
            let result = question(&request, request.options(options));
            note(None);
            drop(place);
            result
        });
        let failed = |_| {
            Refusal::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                "grundy failed on this question, which is a bug",
            )
        };
        Ok(work.await.map_err(failed)??)
    }
}
