//! What passes between a run's thread and its [`Driver`](super::Driver): commands one way, and outcomes the other.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::time::{Duration, Instant};

use hashbrown::HashMap;

use super::callback::BoxFuture;
use super::{Answer, Arguments, Callback};
use crate::host::tools::{Outcome, Signal};

/// A tool call that is to go on in the background.
pub struct Job {
    pub ticket: u64,
    pub function: Callback<Arguments, Answer>,
    pub arguments: Arguments,
    pub timeout: Option<Duration>,
}

pub enum Command {
    Start(Job),
    /// The future of the approver or the guard, which does not wait for a place among the tools.
    AwaitHook(u64, BoxFuture<Answer>),
    Cancel(u64),
}

impl Command {
    pub(super) fn started_ticket(&self) -> Option<u64> {
        if let Self::Start(job) = self { Some(job.ticket) } else { None }
    }
}

enum Progress {
    Queued,
    RunningSince(Instant),
    Done(Outcome<Answer>),
}

impl Progress {
    fn duration(&self) -> Duration {
        match self {
            Self::Queued => Duration::ZERO,
            Self::RunningSince(start) => start.elapsed(),
            Self::Done(outcome) => outcome.duration,
        }
    }
}

#[derive(Default)]
struct Contents {
    commands: Vec<Command>,
    /// The calls that are still wanted, by ticket, and how far each has come.
    calls: HashMap<u64, Progress>,
    driver: Option<Waker>,
    is_closed: bool,
}

pub struct Mailbox {
    contents: Mutex<Contents>,
    signal: Arc<Signal>,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For the run's thread.
impl Mailbox {
    pub fn new(signal: Arc<Signal>) -> Arc<Self> {
        Arc::new(Self { contents: Mutex::default(), signal })
    }

    /// Makes a change, and wakes the driver.
    fn post(&self, change: impl FnOnce(&mut Contents)) {
        let mut contents = lock(&self.contents);
        change(&mut contents);
        let driver = contents.driver.take();
        drop(contents);
        driver.into_iter().for_each(Waker::wake);
    }

    fn request(&self, ticket: u64, command: Command) {
        self.post(|contents| {
            contents.calls.insert(ticket, Progress::Queued);
            contents.commands.push(command);
        });
    }

    pub fn start(&self, job: Job) {
        self.request(job.ticket, Command::Start(job));
    }

    pub fn await_hook(&self, ticket: u64, future: BoxFuture<Answer>) {
        self.request(ticket, Command::AwaitHook(ticket, future));
    }

    /// The outcome of a call. One that is not done is cancelled.
    pub fn withdraw(&self, ticket: u64) -> Outcome<Answer> {
        let progress = lock(&self.contents).calls.remove(&ticket).unwrap_or(Progress::Queued);
        if let Progress::Done(outcome) = progress {
            return outcome;
        }
        self.post(|contents| contents.commands.push(Command::Cancel(ticket)));
        Outcome { answer: None, duration: progress.duration() }
    }

    /// Makes the driver drop what is left, and end.
    pub fn close(&self) {
        self.post(|contents| contents.is_closed = true);
    }
}

/// For the driver.
impl Mailbox {
    /// None once it is closed. `driver` is woken when there is more.
    pub(super) fn take_commands(&self, driver: &Waker) -> Option<Vec<Command>> {
        let mut contents = lock(&self.contents);
        if contents.is_closed {
            return None;
        }
        contents.driver = Some(driver.clone());
        Some(std::mem::take(&mut contents.commands))
    }

    pub(super) fn note_start(&self, ticket: u64) {
        if let Some(progress) = lock(&self.contents).calls.get_mut(&ticket) {
            *progress = Progress::RunningSince(Instant::now());
        }
    }

    /// Says that a call did not end in its first step.
    pub(super) fn note_suspension(&self, ticket: u64) {
        if let Some(Progress::Queued | Progress::RunningSince(_)) = lock(&self.contents).calls.get(&ticket) {
            self.signal.mark_done(Signal::suspension_of(ticket));
        }
    }

    pub(super) fn deliver(&self, ticket: u64, answer: Answer) {
        if let Some(progress) = lock(&self.contents).calls.get_mut(&ticket) {
            *progress = Progress::Done(Outcome { answer: Some(answer), duration: progress.duration() });
            self.signal.mark_done(ticket);
        }
    }
}
