//! Runs a Rust host's tool calls in the background, with no runtime of its own.
//!
//! The run's thread posts calls to a [`Mailbox`]. One future, the [`Driver`], makes them all: it is polled by the caller
//! of `execute_async`, or else on a thread. A sync tool takes part as a future that a thread completes.

use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::time::Duration;

use super::callback::BoxFuture;
use super::mailbox::{Command, lock};
use super::{Answer, Callback, Job, Mailbox, ToolError, catching_panic};

/// A call in progress.
struct Active {
    ticket: u64,
    /// A thread cannot be stopped, and keeps its place when it is cancelled, or a script could start any number.
    is_thread: bool,
    answer: BoxFuture<Answer>,
    timeout: Option<BoxFuture<Answer>>,
}

impl Active {
    fn start(Job { ticket, function, arguments, timeout }: Job) -> Self {
        let is_thread = matches!(function, Callback::Sync(_));
        let answer = match function {
            Callback::Sync(function) => on_thread(move || catching_panic(|| function(arguments)).flatten()),
            Callback::Async(function) => function(arguments),
        };
        Self { ticket, is_thread, answer, timeout: timeout.map(expiry) }
    }

    /// Polls it, and delivers its outcome if it is done. Returns whether it goes on.
    fn advance(&mut self, context: &mut Context<'_>, mailbox: &Mailbox) -> bool {
        for future in [Some(&mut self.answer), self.timeout.as_mut()].into_iter().flatten() {
            let polled = catching_panic(|| future.as_mut().poll(context));
            if let Poll::Ready(answer) = polled.unwrap_or_else(|panic| Poll::Ready(Err(panic))) {
                mailbox.deliver(self.ticket, answer);
                return false;
            }
        }
        true
    }
}

pub struct Driver {
    mailbox: Arc<Mailbox>,
    /// The most that may be active.
    limit: usize,
    /// In the order of their tickets.
    queued: VecDeque<Job>,
    active: Vec<Active>,
    /// The run's thread waits for a hook, so there is only one at a time.
    hook: Option<Active>,
}

impl Driver {
    pub fn new(mailbox: Arc<Mailbox>, limit: usize) -> Self {
        Self { mailbox, limit: limit.max(1), queued: VecDeque::new(), active: Vec::new(), hook: None }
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
            Command::AwaitHook(ticket, answer) => {
                self.hook = Some(Active { ticket, is_thread: false, answer, timeout: None });
            }
            Command::Cancel(ticket) => {
                if let Ok(position) = self.queued.binary_search_by_key(&ticket, |job| job.ticket) {
                    self.queued.remove(position);
                }
                self.active.retain(|call| call.ticket != ticket || call.is_thread);
                self.hook.take_if(|hook| hook.ticket == ticket);
            }
        }
    }
}

impl Future for Driver {
    type Output = ();

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let this = self.get_mut();
        let Some(commands) = this.mailbox.take_commands(context.waker()) else { return Poll::Ready(()) };
        let arrivals: Vec<u64> = commands.iter().filter_map(Command::started_ticket).collect();
        commands.into_iter().for_each(|command| this.obey(command));
        while this.active.len() < this.limit
            && let Some(job) = this.queued.pop_front()
        {
            this.mailbox.note_start(job.ticket);
            this.active.push(Active::start(job));
        }
        this.hook.take_if(|hook| !hook.advance(context, &this.mailbox));
        this.active.retain_mut(|call| call.advance(context, &this.mailbox));
        arrivals.into_iter().for_each(|ticket| this.mailbox.note_suspension(ticket));
        if !this.queued.is_empty() && this.active.len() < this.limit {
            context.waker().wake_by_ref();
        }
        Poll::Pending
    }
}

fn on_thread(work: impl FnOnce() -> Answer + Send + 'static) -> BoxFuture<Answer> {
    let shared = Arc::new(Mutex::new((None, None::<Waker>)));
    let theirs = shared.clone();
    let spawned = thread::Builder::new().name("interpretthis tool".into()).spawn(move || {
        let answer = work();
        let (_, waker) = std::mem::replace(&mut *lock(&theirs), (Some(answer), None));
        waker.into_iter().for_each(Waker::wake);
    });
    if let Err(fault) = spawned {
        lock(&shared).0 = Some(Err(fault.into()));
    }
    Box::pin(std::future::poll_fn(move |context| {
        let (answer, waker) = &mut *lock(&shared);
        *waker = Some(context.waker().clone());
        answer.take().map_or(Poll::Pending, Poll::Ready)
    }))
}

/// Gives a TimeoutError once `timeout` has passed. Dropping it ends its thread.
fn expiry(timeout: Duration) -> BoxFuture<Answer> {
    let (wanted, wait) = mpsc::channel::<()>();
    let timer = on_thread(move || {
        let _: Result<(), RecvTimeoutError> = wait.recv_timeout(timeout);
        Err(ToolError::new("TimeoutError", format!("the tool did not answer within {} seconds", timeout.as_secs_f64())))
    });
    Box::pin(async move {
        let _wanted = wanted;
        timer.await
    })
}
