//! Reads the lines of the protocol ahead of their turn, so that the batch knows what work is coming.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read},
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
};

use anyhow::{Result, anyhow};
use fear_judge::Request;
use fear_solvers::Query;

const MAX_LINE: usize = 1 << 16;
/// More lines than nearly any index needs to pay for itself. They take a few megabytes.
const LINES_AHEAD: usize = 1 << 14;

/// The lines that have arrived. A thread of its own waits for more, so that looking never blocks.
pub(super) struct Input {
    chunks: Receiver<io::Result<Vec<Result<Request>>>>,
    arrived: VecDeque<Result<Request>>,
    has_ended: bool,
    /// Why the input ended, to be told once the lines before that are answered.
    failure: Option<io::Error>,
}

/// The queries that are known to come for the current map.
pub(super) struct Upcoming<'a> {
    pub(super) queries: Vec<&'a Query>,
    /// Whether others may follow them.
    pub(super) is_open_ended: bool,
}

impl Input {
    pub(super) fn new(source: impl Read + Send + 'static) -> Self {
        let (sender, chunks) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let mut source = BufReader::with_capacity(MAX_LINE, source);
            while let Some(chunk) = read_chunk(&mut source).transpose() {
                let has_failed = chunk.is_err();
                if sender.send(chunk).is_err() || has_failed {
                    break;
                }
            }
        });
        Self { chunks, arrived: VecDeque::new(), has_ended: false, failure: None }
    }

    /// Takes in what has arrived, and waits only if there is no line at all. Gives `false` at the end.
    pub(super) fn fill(&mut self) -> io::Result<bool> {
        while !self.has_ended && self.arrived.len() < LINES_AHEAD {
            let chunk = if self.arrived.is_empty() {
                self.chunks.recv().map_err(TryRecvError::from)
            } else {
                self.chunks.try_recv()
            };
            match chunk {
                Ok(Ok(lines)) => self.arrived.extend(lines),
                Ok(Err(error)) => self.failure = Some(error),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.has_ended = true,
            }
        }
        if self.arrived.is_empty() { self.failure.take().map_or(Ok(false), Err) } else { Ok(true) }
    }

    /// The next line that has arrived.
    pub(super) fn pop(&mut self) -> Option<Result<Request>> {
        self.arrived.pop_front()
    }

    pub(super) fn upcoming(&self) -> Upcoming<'_> {
        let mut upcoming = Upcoming { queries: Vec::new(), is_open_ended: !self.has_ended };
        for request in self.arrived.iter().flatten() {
            match request {
                Request::Query(query) => upcoming.queries.push(query),
                Request::Blank => {}
                Request::Load(_) | Request::New => {
                    upcoming.is_open_ended = false;
                    break;
                }
            }
        }
        upcoming
    }
}

/// One line, and those after it that need no waiting for. `None` at the end of the input.
fn read_chunk(source: &mut BufReader<impl Read>) -> io::Result<Option<Vec<Result<Request>>>> {
    let Some(first) = read_line(source)? else { return Ok(None) };
    let mut lines = vec![first];
    while source.buffer().contains(&b'\n') {
        lines.extend(read_line(source)?);
    }
    Ok(Some(lines))
}

fn read_line(source: &mut impl BufRead) -> io::Result<Option<Result<Request>>> {
    let mut bytes = Vec::new();
    if source.take(MAX_LINE as u64).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    } else if bytes.len() == MAX_LINE && !bytes.ends_with(b"\n") {
        source.skip_until(b'\n')?;
        return Ok(Some(Err(anyhow!("the line is over {MAX_LINE} bytes"))));
    }
    Ok(Some(String::from_utf8_lossy(&bytes).parse().map_err(Into::into)))
}
