//! What passes between a run's thread and its [`Driver`](super::Driver): commands one way, and outcomes the other.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::time::Duration;

use hashbrown::HashMap;

use super::callback::BoxFuture;
use super::{Answer, Arguments, Callback, Signal};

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

/// How a call ended.
pub struct Outcome {
    pub answer: Answer,
    pub duration: Duration,
}

impl From<Answer> for Outcome {
    /// Of a call whose tool did not run.
    fn from(answer: Answer) -> Self {
        Self { answer, duration: Duration::ZERO }
    }
}

#[derive(Default)]
struct Contents {
    commands: Vec<Command>,
    /// The calls that are still wanted, by ticket, with the outcome of each that is done.
    outcomes: HashMap<u64, Option<Outcome>>,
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
            contents.outcomes.insert(ticket, None);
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
    pub fn withdraw(&self, ticket: u64) -> Option<Outcome> {
        let outcome = lock(&self.contents).outcomes.remove(&ticket).flatten();
        if outcome.is_none() {
            self.post(|contents| contents.commands.push(Command::Cancel(ticket)));
        }
        outcome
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

    pub(super) fn deliver(&self, ticket: u64, outcome: Outcome) {
        if let Some(slot) = lock(&self.contents).outcomes.get_mut(&ticket) {
            *slot = Some(outcome);
            self.signal.mark_done(ticket);
        }
    }
}
