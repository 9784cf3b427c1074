//! Confines by Landlock, and by seccomp for what Landlock does not see.
//!
//! Both bind one thread and all that it starts, for good. So a thread is made for each process.

use std::{
    collections::BTreeMap,
    env::consts::ARCH,
    error::Error,
    io,
    process::{Child, Command},
    thread,
};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, make_bitflags, path_beneath_rules,
};
use rustix::{
    process::{Pid, Resource, Rlimit, getrlimit, prlimit},
    thread::{CapabilitySet, CapabilitySets, set_capabilities},
};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use super::{Grants, Writable};

const MAX_FILE_BYTES: u64 = 64 << 20;

/// What a JVM reads of the system, where it exists. `/proc`, `/sys` and most of `/etc` are left out.
const SYSTEM: &[&str] = &[
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/nix/store",
    "/home/linuxbrew/.linuxbrew/Cellar",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/random",
    "/dev/urandom",
];

/// The system calls that reach past Landlock, or past the Landlock of an older kernel.
const FORBIDDEN_CALLS: &[&[i64]] = &[
    // Sockets of any kind. Through a Unix socket, the user's desktop would start any program.
    &[libc::SYS_socket, libc::SYS_io_uring_setup],
    // Signals, which could end the judge, and leaving the process group that the judge kills.
    &[libc::SYS_kill, libc::SYS_tkill, libc::SYS_tgkill, libc::SYS_pidfd_send_signal],
    &[libc::SYS_rt_sigqueueinfo, libc::SYS_rt_tgsigqueueinfo, libc::SYS_setsid],
    // The user's keys.
    &[libc::SYS_keyctl],
    // A file's mode, owner, times and attributes.
    &[libc::SYS_fchmod, libc::SYS_fchmodat, libc::SYS_fchown, libc::SYS_fchownat],
    &[libc::SYS_utimensat, libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr],
    &[libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr],
    #[cfg(target_arch = "x86_64")]
    &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown],
    #[cfg(target_arch = "x86_64")]
    &[libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat],
    // The newest of those, by number: `fchmodat2`, `setxattrat`, `removexattrat` and `file_setattr`.
    &[452, 463, 466, 469],
];

pub(super) fn is_supported() -> bool {
    required_rules().is_ok()
}

/// Starts the command confined, or not at all.
pub(in crate::solver) fn spawn(command: &mut Command, grants: &Grants) -> io::Result<Child> {
    command.env_clear().env("LC_ALL", "C.UTF-8");
    let confined = || {
        confine_this_thread(grants).map_err(io::Error::other)?;
        command.spawn()
    };
    let mut child = thread::scope(|scope| {
        let thread = thread::Builder::new().spawn_scoped(scope, confined)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    // A limit belongs to a whole process, so the thread could not take it on in advance.
    let most =
        getrlimit(Resource::Fsize).current.map_or(MAX_FILE_BYTES, |ours| ours.min(MAX_FILE_BYTES));
    let limit = Rlimit { current: Some(most), maximum: Some(most) };
    if let Err(error) = prlimit(Some(Pid::from_child(&child)), Resource::Fsize, limit) {
        child.kill()?;
        child.wait()?;
        return Err(error.into());
    }
    Ok(child)
}

fn confine_this_thread(grants: &Grants) -> Result<(), Box<dyn Error + Send + Sync>> {
    let read = AccessFs::from_read(ABI::V3);
    let write = make_bitflags!(AccessFs::{MakeReg | WriteFile | Truncate | RemoveFile});
    let (folder, write) = match &grants.writable {
        Writable::Tree(folder) => (folder, write | AccessFs::MakeDir),
        Writable::Files(folder) => (folder, write),
    };
    all_rules()?
        .add_rules(path_beneath_rules(SYSTEM, read))?
        .add_rules(path_beneath_rules(&grants.readable, read))?
        .add_rules(path_beneath_rules([folder], read | write))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::ReadFile | AccessFs::WriteFile))?
        .restrict_self()?;

    // Markers often work as root, in a container.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;

    Ok(seccompiler::apply_filter(&system_call_filter()?)?)
}

fn system_call_filter() -> Result<BpfProgram, BackendError> {
    let always = |call| (call, Vec::new());
    let mut calls: BTreeMap<_, _> = FORBIDDEN_CALLS.concat().into_iter().map(always).collect();
    // A process may set its own limits, as the JVM does, but not the judge's.
    let of_another = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, 0)?;
    calls.insert(libc::SYS_prlimit64, vec![SeccompRule::new(vec![of_another])?]);
    let refuse = SeccompAction::Errno(libc::EPERM.cast_unsigned());
    SeccompFilter::new(calls, SeccompAction::Allow, refuse, ARCH.try_into()?)?.try_into()
}

/// Before the third version, in Linux 6.2, Landlock lets any file be truncated.
fn required_rules() -> Result<Ruleset, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V3))
}

/// With as much of the later versions as the kernel has.
fn all_rules() -> Result<RulesetCreated, RulesetError> {
    required_rules()?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(ABI::V6))?
        .handle_access(AccessNet::from_all(ABI::V6))?
        .scope(Scope::from_all(ABI::V6))?
        .create()
}
