//! The threads on which one interpreter's sync tools run.
//!
//! A thread cannot be stopped, so a call that has timed out keeps its thread, also after its run has ended.

use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};
use std::time::{Duration, Instant};

use hashbrown::HashMap;

use super::Answer;
use super::callback::BoxFuture;
use super::mailbox::lock;

/// How long a call may be overdue before it counts as stuck. Until then, calls that need its thread wait for it.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Threads(Mutex<State>);

#[derive(Default)]
struct State {
    /// The ticket of each call that has a thread, and when it is overdue, if ever.
    running: HashMap<u64, Option<Instant>>,
    /// The driver that was last told to wait.
    waiting: Option<Waker>,
}

/// Whether a call can have a thread.
pub enum Vacancy {
    Free,
    /// Not until a call returns. If none does by this time, all are stuck.
    Busy(Option<Instant>),
    Stuck,
}

impl Threads {
    /// If they are busy, `driver` is woken when a call returns.
    pub fn vacancy(&self, limit: usize, driver: &Waker) -> Vacancy {
        let mut state = lock(&self.0);
        if state.running.len() < limit {
            return Vacancy::Free;
        }
        state.waiting = Some(driver.clone());
        let all_overdue = state.running.values().try_fold(None, |latest, &due| Some(latest.max(Some(due?))));
        match all_overdue.flatten().and_then(|due| due.checked_add(GRACE)) {
            Some(stuck) if stuck <= Instant::now() => Vacancy::Stuck,
            stuck => Vacancy::Busy(stuck),
        }
    }

    pub fn set_deadline(&self, ticket: u64, deadline: Option<Instant>) {
        lock(&self.0).running.get_mut(&ticket).into_iter().for_each(|due| *due = deadline);
    }

    /// Does the work on a new thread. It must not panic.
    pub fn start(self: &Arc<Self>, ticket: u64, work: impl FnOnce() -> Answer + Send + 'static) -> BoxFuture<Answer> {
        lock(&self.0).running.insert(ticket, None);
        let shared = Arc::new(Mutex::new((None, None::<Waker>)));
        let (threads, theirs) = (self.clone(), shared.clone());
        let spawned = std::thread::Builder::new().name("interpretthis tool".into()).spawn(move || {
            let answer = work();
            threads.vacate(ticket);
            let (_, waker) = std::mem::replace(&mut *lock(&theirs), (Some(answer), None));
            waker.into_iter().for_each(Waker::wake);
        });
        if let Err(fault) = spawned {
            self.vacate(ticket);
            lock(&shared).0 = Some(Err(fault.into()));
        }
        Box::pin(std::future::poll_fn(move |context| {
            let (answer, waker) = &mut *lock(&shared);
            *waker = Some(context.waker().clone());
            answer.take().map_or(Poll::Pending, Poll::Ready)
        }))
    }

    fn vacate(&self, ticket: u64) {
        let mut state = lock(&self.0);
        state.running.remove(&ticket);
        let waiting = state.waiting.take();
        drop(state);
        waiting.into_iter().for_each(Waker::wake);
    }
}
