//! The progress bar: on stderr, on a terminal, and only once the wait is long enough to notice.

use std::io::IsTerminal;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use grundy::{Options, Progress};
use indicatif::{ProgressBar, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);

struct Display {
    quiet_since: Instant,
    bar: Option<ProgressBar>,
}

static DISPLAY: LazyLock<Mutex<Display>> =
    LazyLock::new(|| Mutex::new(Display { quiet_since: Instant::now(), bar: None }));

/// Makes work under these options show the bar.
pub fn watch(options: Options) -> Options {
    clear();
    if std::io::stderr().is_terminal() { options.on_progress(show) } else { options }
}

fn show(progress: Progress) {
    let mut display = DISPLAY.lock().unwrap_or_else(PoisonError::into_inner);
    if display.quiet_since.elapsed() < PATIENCE {
        return;
    }
    if let Some(other) = display.bar.take_if(|bar| bar.length() != progress.total) {
        other.finish_and_clear();
    }
    let bar = display.bar.get_or_insert_with(|| {
        let (bar, template) = match progress.total {
            Some(total) => (
                ProgressBar::new(total),
                "{wide_bar} {human_pos}/{human_len}, {per_sec:0}, {eta} left",
            ),
            None => {
                (ProgressBar::no_length(), "{human_pos} positions, {per_sec:0}, {elapsed} so far")
            }
        };
        let style = ProgressStyle::with_template(template).expect("the template is well formed");
        let bar = bar.with_style(style).with_position(progress.done);
        bar.reset_eta();
        bar
    });
    bar.set_position(progress.done);
}

/// Takes the bar away, so that text can be written where it stood.
pub fn clear() {
    let mut display = DISPLAY.lock().unwrap_or_else(PoisonError::into_inner);
    display.quiet_since = Instant::now();
    if let Some(bar) = display.bar.take() {
        bar.finish_and_clear();
    }
}
