//! How much memory this process may have.

use std::sync::LazyLock;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The least of the machine's memory and of the limits on this process, in bytes, if any is known.
pub fn limit() -> Option<u64> {
    static MEMORY: LazyLock<Option<u64>> = LazyLock::new(|| {
        let mut system = System::new().ok()?;
        system.refresh_memory();
        let known = [Some(system.total_memory()), control_group(&mut system), address_space()];
        known.into_iter().flatten().filter(|&bytes| bytes > 0).min()
    });
    *MEMORY
}

/// A container's limit, or a service's.
fn control_group(system: &mut System) -> Option<u64> {
    if !cfg!(target_os = "linux") {
        return None;
    }
    let own = sysinfo::get_current_pid().ok()?;
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing);
    Some(system.process(own)?.cgroup_limits()?.total_memory)
}

/// `ulimit -v` and `ulimit -d`.
#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current).min()
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}
