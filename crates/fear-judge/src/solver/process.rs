//! A child process that can neither block us, flood us nor outlive us.

use std::{
    io::{self, Read, Write},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::{
    clock::Clock,
    sandbox::{self, Grants},
};
use crate::JudgeError;

const MAX_LINE: usize = 1 << 10;
const MAX_LAST_WORDS: usize = 1 << 12;
/// How long after a process has ended its last reply may still be on its way.
const LAST_REPLY: Duration = Duration::from_millis(200);
/// How soon an interrupt is noticed.
const TICK: Duration = Duration::from_millis(20);

/// Each pipe has a thread of its own, so that we wait only on channels, and never past a deadline.
pub(super) struct Process {
    child: Child,
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    errors: Arc<Mutex<Tail>>,
    errors_reader: JoinHandle<()>,
    interrupt: Arc<AtomicBool>,
}

/// The end of a stream, and the length of all of it.
#[derive(Default)]
struct Tail {
    end: Vec<u8>,
    total: u64,
}

pub(super) enum Heard {
    Line(String),
    /// More than one line, or too long a line; this is the start.
    TooMuch(String),
    Nothing,
    End,
}

impl Process {
    /// With `grants`, it is confined to those.
    pub(super) fn start(
        command: &mut Command,
        grants: Option<&Grants>,
        interrupt: &Arc<AtomicBool>,
    ) -> Result<Self, JudgeError> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let started = match grants {
            Some(grants) => sandbox::spawn(command, grants),
            None => command.spawn(),
        };
        let mut child = started
            .map_err(|error| JudgeError::Start { program: command.get_program().into(), error })?;
        let stdin = child.stdin.take();
        let stdout = child.stdout.take();
        let stderr = child.stderr.take();

        let (input, texts) = mpsc::channel::<String>();
        thread::spawn(move || {
            stdin.map(|mut pipe| texts.iter().try_for_each(|text| pipe.write_all(text.as_bytes())))
        });
        let (chunks, output) = mpsc::sync_channel(1);
        thread::spawn(move || drain(stdout, |chunk| chunks.send(chunk.to_vec()).is_ok()));
        let errors = Arc::<Mutex<Tail>>::default();
        let kept = Arc::clone(&errors);
        let errors_reader = thread::spawn(move || {
            drain(stderr, |chunk| {
                Tail::lock(&kept).push(chunk);
                true
            });
        });
        Ok(Self {
            child,
            input: Some(input),
            output,
            errors,
            errors_reader,
            interrupt: Arc::clone(interrupt),
        })
    }

    /// If the process has gone, the next [`Self::listen`] says so.
    pub(super) fn send(&self, text: String) {
        let _ = self.input.as_ref().map(|input| input.send(text));
    }

    /// How much it has written to standard error.
    pub(super) fn error_bytes(&self) -> u64 {
        Tail::lock(&self.errors).total
    }

    /// What comes next, and how long it took.
    pub(super) fn listen(&mut self, limit: Duration) -> Result<(Heard, Duration), JudgeError> {
        let mut clock = Clock::start();
        Ok((self.hear(&mut clock, limit)?, clock.elapsed()))
    }

    fn hear(&mut self, clock: &mut Clock, limit: Duration) -> Result<Heard, JudgeError> {
        let mut bytes = Vec::new();
        let mut ended = None::<Instant>;
        while self.is_within(clock.elapsed(), limit)? {
            match self.output.recv_timeout(TICK) {
                Ok(chunk) => bytes.extend(chunk),
                // A child of the solver may hold the pipe open after the solver has gone.
                Err(RecvTimeoutError::Timeout)
                    if ended.is_some_and(|at| at.elapsed() > LAST_REPLY) =>
                {
                    return Ok(Heard::End);
                }
                Err(RecvTimeoutError::Timeout) => {
                    ended = ended.or(self.child.try_wait()?.map(|_| Instant::now()));
                    clock.discount(self.child.id());
                    continue;
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(Heard::End),
            }
            let text = || String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_LINE)]).into_owned();
            match bytes.iter().position(|&byte| byte == b'\n') {
                Some(end) if end + 1 == bytes.len() && end < MAX_LINE => {
                    return Ok(Heard::Line(text()));
                }
                None if bytes.len() < MAX_LINE => {}
                _ => return Ok(Heard::TooMuch(text().chars().take(80).collect())),
            }
        }
        Ok(if ended.is_some() { Heard::End } else { Heard::Nothing })
    }

    /// Closes the input, and waits for the exit status and the end of all that it writes. A JVM
    /// tells some of its errors on standard output.
    pub(super) fn finish(
        &mut self,
        limit: Duration,
    ) -> Result<(Option<ExitStatus>, String), JudgeError> {
        self.input = None;
        let began = Instant::now();
        while self.is_within(began.elapsed(), limit)? {
            let has_ended = self.child.try_wait()?.is_some();
            if has_ended {
                self.kill_group();
            }
            match self.output.try_recv() {
                Ok(chunk) => Tail::lock(&self.errors).push(&chunk),
                Err(TryRecvError::Disconnected)
                    if has_ended && self.errors_reader.is_finished() =>
                {
                    break;
                }
                Err(_) => thread::sleep(Duration::from_millis(1)),
            }
        }
        let errors = Tail::lock(&self.errors);
        Ok((self.child.try_wait()?, String::from_utf8_lossy(&errors.end).trim().to_owned()))
    }

    /// How a process that closed its output ended, and the last lines that it wrote.
    pub(super) fn last_words(&mut self) -> Result<String, JudgeError> {
        let (status, errors) = self.finish(Duration::from_secs(1))?;
        let ending = status.map_or("the solver closed its output".into(), |status| {
            format!("the solver ended ({status})")
        });
        let lines: Vec<&str> = errors.lines().collect();
        Ok([&[&*ending], &lines[lines.len().saturating_sub(5)..]].concat().join("\n"))
    }

    fn kill_group(&self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
    }

    fn is_within(&self, elapsed: Duration, limit: Duration) -> Result<bool, JudgeError> {
        if self.interrupt.load(Ordering::Relaxed) {
            return Err(JudgeError::Interrupted);
        }
        Ok(elapsed < limit)
    }
}

impl Drop for Process {
    /// Errors here mean that there is nothing left to kill.
    fn drop(&mut self) {
        self.kill_group();
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Tail {
    fn lock(tail: &Mutex<Self>) -> MutexGuard<'_, Self> {
        tail.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&mut self, chunk: &[u8]) {
        self.total += chunk.len() as u64;
        self.end.extend_from_slice(chunk);
        let excess = self.end.len().saturating_sub(MAX_LAST_WORDS);
        self.end.drain(..excess);
    }
}

/// Hands what comes through a pipe to `take`, until the pipe ends or `take` declines.
fn drain(pipe: Option<impl Read>, mut take: impl FnMut(&[u8]) -> bool) {
    let Some(mut pipe) = pipe else { return };
    let mut buffer = vec![0; 1 << 16];
    loop {
        match pipe.read(&mut buffer) {
            Ok(count) if count > 0 && take(&buffer[..count]) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
