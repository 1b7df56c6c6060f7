//! Another program, run over pipes. A page cannot start one.
//!
//! The child and all that it starts form a group, which ends together. Ctrl+C in a terminal does not reach the group,
//! so the caller decides how the child ends.

use std::io;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, ExitStatus, Stdio};

use parking_lot::Mutex;

pub use std::process::Command;

/// The child's standard streams.
pub struct Pipes {
    /// What the child reads.
    pub input: ChildStdin,
    /// What the child prints.
    pub output: ChildStdout,
    /// The child's standard error.
    pub errors: ChildStderr,
}

/// A running program. Dropping it kills the program, and every process that the program started.
pub struct Child {
    /// `None` once it has been waited for, since its id may then belong to another process.
    process: Mutex<Option<process::Child>>,
    group: group::Group,
}

impl Child {
    /// Starts a program.
    pub fn spawn(mut command: Command) -> io::Result<(Self, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut process, group) = group::spawn(&mut command)?;
        let streams = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let child = Self { process: Mutex::new(Some(process)), group };
        let (Some(input), Some(output), Some(errors)) = streams else {
            return Err(io::Error::other("the program has no pipes"));
        };
        Ok((child, Pipes { input, output, errors }))
    }

    /// Sends the child the signal that Ctrl+C does. Returns false on a system without signals.
    pub fn interrupt(&self) -> bool {
        self.process.lock().as_ref().is_some_and(|_| self.group.interrupt_first())
    }

    /// Kills whatever still runs. The first call returns the child's exit status. Any thread may call it.
    pub fn kill(&self) -> Option<ExitStatus> {
        let mut process = self.process.lock().take()?;
        self.group.kill();
        _ = process.kill();
        process.wait().ok()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Whether a shell runs this process in the background, where reading the terminal would suspend it.
#[allow(unsafe_code, reason = "it calls the system")]
pub fn is_in_background() -> bool {
    #[cfg(unix)]
    // SAFETY: The calls take no pointers.
    return unsafe { ![-1, libc::getpgrp()].contains(&libc::tcgetpgrp(libc::STDIN_FILENO)) };
    #[cfg(not(unix))]
    false
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "it calls the system")]
mod group {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    /// A process group, which has the id of its first process.
    pub struct Group(libc::pid_t);

    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        let child = command.process_group(0).spawn()?;
        let group = Group(child.id().cast_signed());
        Ok((child, group))
    }

    impl Group {
        pub fn interrupt_first(&self) -> bool {
            // SAFETY: The call takes no pointers.
            unsafe { libc::kill(self.0, libc::SIGINT) == 0 }
        }

        pub fn kill(&self) {
            // SAFETY: The call takes no pointers.
            unsafe { libc::killpg(self.0, libc::SIGKILL) };
        }
    }
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "it calls the system")]
mod group {
    use std::io;
    use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};
    use std::ptr::null;

    use windows_sys::Win32::System::JobObjects::{
        AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
        TerminateJobObject,
    };
    use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW};

    /// A job, whose processes Windows also ends if this one dies.
    pub struct Group(OwnedHandle);

    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        // SAFETY: Null asks for the default security and no name.
        let job = unsafe { CreateJobObjectW(null(), null()) };
        if job.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: The handle is open, and nothing else owns it.
        let group = Group(unsafe { OwnedHandle::from_raw_handle(job) });
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW).spawn()?;
        // SAFETY: Both handles are open, and the pointer and the size are those of `limits`.
        unsafe {
            let size = size_of_val(&limits) as u32;
            SetInformationJobObject(job, JobObjectExtendedLimitInformation, (&raw const limits).cast(), size);
            AssignProcessToJobObject(job, child.as_raw_handle());
        }
        Ok((child, group))
    }

    impl Group {
        pub fn interrupt_first(&self) -> bool {
            false
        }

        pub fn kill(&self) {
            // SAFETY: The handle is open.
            unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
        }
    }
}

#[cfg(not(any(unix, windows)))]
mod group {
    use std::io;
    use std::process::{Child, Command};

    pub struct Group;

    pub fn spawn(_: &mut Command) -> io::Result<(Child, Group)> {
        Err(io::ErrorKind::Unsupported.into())
    }

    impl Group {
        pub fn interrupt_first(&self) -> bool {
            false
        }

        pub fn kill(&self) {}
    }
}
