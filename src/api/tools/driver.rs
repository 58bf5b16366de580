//! Runs a Rust host's tool calls in the background, with no runtime of its own.
//!
//! The run's thread posts calls to a [`Mailbox`]. One future, the [`Driver`], makes them all: it is polled by the caller
//! of `execute_async`, or else on a thread. A sync tool takes part as a future that a thread completes.

use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::callback::BoxFuture;
use super::mailbox::Command;
use super::threads::Vacancy;
use super::timer::Timer;
use super::{Answer, Callback, Job, Mailbox, Threads, ToolError, catching_panic};

/// A sync call that is cancelled, and has no timeout, is overdue after this long.
const CANCELLED_PATIENCE: Duration = Duration::from_secs(10);

/// A call in progress.
struct Active {
    ticket: u64,
    /// A thread cannot be stopped, so such a call keeps its place when it is cancelled, until it is overdue.
    is_thread: bool,
    answer: BoxFuture<Answer>,
    timeout: Duration,
    deadline: Option<Instant>,
}

impl Active {
    fn start(Job { ticket, function, arguments, timeout }: Job, threads: &Arc<Threads>) -> Self {
        let is_thread = matches!(function, Callback::Sync(_));
        let answer = match function {
            Callback::Sync(function) => threads.start(ticket, move || catching_panic(|| function(arguments)).flatten()),
            Callback::Async(function) => function(arguments),
        };
        let mut call = Self { is_thread, ..Self::awaiting(ticket, answer) };
        timeout.into_iter().for_each(|timeout| call.limit_time(timeout, threads));
        call
    }

    fn awaiting(ticket: u64, answer: BoxFuture<Answer>) -> Self {
        Self { ticket, is_thread: false, answer, timeout: Duration::ZERO, deadline: None }
    }

    /// Gives it a deadline, unless it has one.
    fn limit_time(&mut self, timeout: Duration, threads: &Threads) {
        if self.deadline.is_none() {
            (self.timeout, self.deadline) = (timeout, Instant::now().checked_add(timeout));
            threads.set_deadline(self.ticket, self.deadline);
        }
    }

    /// Polls it, and delivers its outcome if it is done or overdue. Returns whether it goes on.
    fn advance(&mut self, context: &mut Context<'_>, mailbox: &Mailbox) -> bool {
        let answer = match catching_panic(|| self.answer.as_mut().poll(context)) {
            Ok(Poll::Ready(answer)) => answer,
            Ok(Poll::Pending) if self.deadline.is_none_or(|deadline| Instant::now() < deadline) => return true,
            Ok(Poll::Pending) => {
                let seconds = self.timeout.as_secs_f64();
                Err(ToolError::new("TimeoutError", format!("the tool did not answer within {seconds} seconds")))
            }
            Err(panic) => Err(panic),
        };
        mailbox.deliver(self.ticket, answer);
        false
    }
}

/// A call takes one of the run's places, and a sync call also takes one of the interpreter's threads. One that is overdue
/// gives up the first and keeps the second, so that stuck threads do not hold up futures.
pub struct Driver {
    mailbox: Arc<Mailbox>,
    threads: Arc<Threads>,
    timer: Timer,
    /// The most that may be active.
    limit: usize,
    /// In the order of their tickets.
    queued: VecDeque<Job>,
    active: Vec<Active>,
    /// The run's thread waits for a hook, so there is only one at a time.
    hook: Option<Active>,
}

impl Driver {
    pub fn new(mailbox: Arc<Mailbox>, threads: Arc<Threads>, limit: usize) -> Self {
        let (timer, queued, active) = Default::default();
        Self { mailbox, threads, timer, limit: limit.max(1), queued, active, hook: None }
    }

    /// Polls it on this thread until the mailbox is closed.
    pub fn block(mut self) {
        struct Unpark(Thread);
        impl Wake for Unpark {
            fn wake(self: Arc<Self>) {
                self.0.unpark();
            }
        }
        let waker = Waker::from(Arc::new(Unpark(thread::current())));
        while Pin::new(&mut self).poll(&mut Context::from_waker(&waker)).is_pending() {
            thread::park();
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Start(job) => self.queued.push_back(job),
            Command::AwaitHook(ticket, answer) => self.hook = Some(Active::awaiting(ticket, answer)),
            Command::Cancel(ticket) => {
                if let Ok(position) = self.queued.binary_search_by_key(&ticket, |job| job.ticket) {
                    self.queued.remove(position);
                }
                self.active.retain(|call| call.ticket != ticket || call.is_thread);
                for call in self.active.iter_mut().filter(|call| call.ticket == ticket) {
                    call.limit_time(CANCELLED_PATIENCE, &self.threads);
                }
                self.hook.take_if(|hook| hook.ticket == ticket);
            }
        }
    }

    /// Starts queued calls while there is room.
    fn fill(&mut self, waker: &Waker) -> Blockage {
        while self.active.len() < self.limit
            && let Some(job) = self.queued.pop_front()
        {
            let is_sync = matches!(job.function, Callback::Sync(_));
            match if is_sync { self.threads.vacancy(self.limit, waker) } else { Vacancy::Free } {
                Vacancy::Free => {
                    self.mailbox.note_start(job.ticket);
                    self.active.push(Active::start(job, &self.threads));
                }
                Vacancy::Busy(stuck) => {
                    self.queued.push_front(job);
                    return Blockage::Threads(stuck);
                }
                Vacancy::Stuck => self.mailbox.deliver(job.ticket, Err(self.all_stuck())),
            }
        }
        Blockage::Places
    }

    fn all_stuck(&self) -> ToolError {
        let message = format!(
            "the tool was not called: all places for tool calls are stuck with earlier calls that timed out or were \
             cancelled, and have not returned (max_concurrent_tools is {})",
            self.limit
        );
        ToolError::new("RuntimeError", message)
    }

    /// Has the driver woken at `stuck` and at the first deadline. Without a timer, the calls that need one fail.
    fn set_timer(&mut self, stuck: Option<Instant>, waker: &Waker) {
        let first = self.active.iter().filter_map(|call| call.deadline).chain(stuck).min();
        let Some(Err(fault)) = first.map(|when| self.timer.wake_by(when, waker)) else { return };
        let timed = self.active.extract_if(.., |call| call.deadline.is_some()).map(|call| call.ticket);
        let waiting = self.queued.pop_front_if(|_| stuck.is_some()).map(|job| job.ticket);
        let error = ToolError::from(fault);
        timed.chain(waiting).for_each(|ticket| self.mailbox.deliver(ticket, Err(error.clone())));
        waker.wake_by_ref();
    }
}

/// What the first queued call is waiting for, if there is one.
enum Blockage {
    Places,
    /// With the time at which they will all be stuck.
    Threads(Option<Instant>),
}

/// The calls that a run leaves behind are cancelled.
impl Drop for Driver {
    fn drop(&mut self) {
        self.active.iter_mut().for_each(|call| call.limit_time(CANCELLED_PATIENCE, &self.threads));
    }
}

impl Future for Driver {
    type Output = ();

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let this = self.get_mut();
        let Some(commands) = this.mailbox.take_commands(context.waker()) else { return Poll::Ready(()) };
        let arrivals: Vec<u64> = commands.iter().filter_map(Command::started_ticket).collect();
        commands.into_iter().for_each(|command| this.obey(command));
        let blockage = this.fill(context.waker());
        this.hook.take_if(|hook| !hook.advance(context, &this.mailbox));
        this.active.retain_mut(|call| call.advance(context, &this.mailbox));
        arrivals.into_iter().for_each(|ticket| this.mailbox.note_suspension(ticket));
        let stuck = match blockage {
            Blockage::Threads(stuck) => stuck,
            Blockage::Places => {
                if !this.queued.is_empty() && this.active.len() < this.limit {
                    context.waker().wake_by_ref();
                }
                None
            }
        };
        this.set_timer(stuck, context.waker());
        Poll::Pending
    }
}
