//! How much memory this process may count on.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// What is assumed where the system says nothing.
const UNKNOWN: u64 = 2 << 30;

/// The least of the machine's free memory, the container's, and the process's own limits.
pub fn available() -> u64 {
    let memory = MemoryRefreshKind::nothing().with_ram();
    let system = System::new_with_specifics(RefreshKind::nothing().with_memory(memory));
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(UNKNOWN);
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    container.filter(|&bytes| bytes > 0).into_iter().chain(process_limit()).fold(machine, u64::min)
}

/// The least limit that the system puts on this process's memory.
#[cfg(unix)]
pub fn process_limit() -> Option<u64> {
    use rlimit::Resource;
    [Resource::DATA, Resource::AS].iter().filter_map(|resource| resource.get_soft().ok()).min()
}

#[cfg(not(unix))]
pub fn process_limit() -> Option<u64> {
    None
}
