//! Ctrl-C, for work that has something to save first.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// A flag that Ctrl-C or a request to terminate sets. A second one ends the program at once.
pub fn flag() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let raised = flag.clone();
    // Without a handler the signal still ends the program, and the last save still opens.
    let _ = ctrlc::set_handler(move || {
        if raised.swap(true, Relaxed) {
            std::process::exit(130);
        }
    });
    flag
}
