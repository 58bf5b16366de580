//! Runs a Rust host's tool calls in the background, with no runtime of its own.
//!
//! The run's thread posts calls to a [`Desk`]. One future, the [`Driver`], makes them all: it is polled by the caller
//! of `execute_async`, or else on a thread. A sync tool takes part as a future that a thread completes.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use hashbrown::HashMap;

use super::tool::{Answer, Answering, Function};
use super::{Arguments, Signal, Tool, ToolError};

enum Order {
    Start(u64, Function, Arguments, Option<Duration>),
    Cancel(u64),
}

#[derive(Default)]
struct Papers {
    orders: Vec<Order>,
    /// The calls that are still wanted, with the answer and the duration of each that is done.
    answers: HashMap<u64, Option<(Answer, Duration)>>,
    waker: Option<Waker>,
    is_closed: bool,
}

pub struct Desk {
    papers: Mutex<Papers>,
    signal: Arc<Signal>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Desk {
    pub fn new(signal: Arc<Signal>) -> Arc<Self> {
        Arc::new(Self { papers: Mutex::default(), signal })
    }

    fn post<T>(&self, change: impl FnOnce(&mut Papers) -> T) -> T {
        let mut papers = lock(&self.papers);
        let (result, waker) = (change(&mut papers), papers.waker.take());
        drop(papers);
        waker.into_iter().for_each(Waker::wake);
        result
    }

    pub fn start(&self, ticket: u64, tool: &Tool, arguments: Arguments) {
        self.post(|papers| {
            papers.answers.insert(ticket, None);
            papers.orders.push(Order::Start(ticket, tool.function.clone(), arguments, tool.timeout));
        });
    }

    /// The answer of a call. One that is not done is cancelled.
    pub fn withdraw(&self, ticket: u64) -> Option<(Answer, Duration)> {
        let answer = lock(&self.papers).answers.remove(&ticket).flatten();
        if answer.is_none() {
            self.post(|papers| papers.orders.push(Order::Cancel(ticket)));
        }
        answer
    }

    /// Makes the driver drop what is left, and end.
    pub fn close(&self) {
        self.post(|papers| papers.is_closed = true);
    }

    fn answer(&self, ticket: u64, answer: Answer, duration: Duration) {
        if let Some(slot) = lock(&self.papers).answers.get_mut(&ticket) {
            *slot = Some((answer, duration));
            self.signal.mark_done(ticket);
        }
    }
}

struct Active {
    ticket: u64,
    started: Instant,
    /// A thread cannot be stopped, and keeps its place until it ends, or a script could start any number.
    is_thread: bool,
    answer: Answering,
    timeout: Option<Answering>,
}

pub struct Driver {
    desk: Arc<Desk>,
    limit: usize,
    queued: VecDeque<(u64, Function, Arguments, Option<Duration>)>,
    active: Vec<Active>,
}

impl Driver {
    pub fn new(desk: Arc<Desk>, limit: usize) -> Self {
        Self { desk, limit: limit.max(1), queued: VecDeque::new(), active: Vec::new() }
    }

    /// Polls it on this thread until the desk is closed.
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

    fn obey(&mut self, order: Order) {
        match order {
            Order::Start(ticket, function, arguments, timeout) => {
                self.queued.push_back((ticket, function, arguments, timeout))
            }
            Order::Cancel(ticket) => {
                if let Ok(position) = self.queued.binary_search_by_key(&ticket, |queued| queued.0) {
                    self.queued.remove(position);
                }
                self.active.retain(|call| call.ticket != ticket || call.is_thread);
            }
        }
    }

    fn fill(&mut self) {
        while self.active.len() < self.limit
            && let Some((ticket, function, arguments, timeout)) = self.queued.pop_front()
        {
            let is_thread = matches!(function, Function::Sync(_));
            let answer = match function {
                Function::Sync(function) => on_thread(move || guarded(|| function(arguments)).flatten()),
                Function::Async(function) => function(arguments),
            };
            self.active.push(Active {
                ticket,
                started: Instant::now(),
                is_thread,
                answer,
                timeout: timeout.map(expiry),
            });
        }
    }
}

impl Future for Driver {
    type Output = ();

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let this = self.get_mut();
        let orders = {
            let mut papers = lock(&this.desk.papers);
            if papers.is_closed {
                return Poll::Ready(());
            }
            papers.waker = Some(context.waker().clone());
            std::mem::take(&mut papers.orders)
        };
        orders.into_iter().for_each(|order| this.obey(order));
        this.fill();
        this.active.retain_mut(|call| {
            let mut answers = [Some(&mut call.answer), call.timeout.as_mut()].into_iter().flatten();
            let answer = answers.find_map(|future| match guarded(|| future.as_mut().poll(context)) {
                Ok(Poll::Pending) => None,
                Ok(Poll::Ready(answer)) => Some(answer),
                Err(panic) => Some(Err(panic)),
            });
            answer.map(|answer| this.desk.answer(call.ticket, answer, call.started.elapsed())).is_none()
        });
        if !this.queued.is_empty() && this.active.len() < this.limit {
            context.waker().wake_by_ref();
        }
        Poll::Pending
    }
}

/// A tool's panic is that call's failure, and not the interpreter's.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, ToolError> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| ToolError::new("RuntimeError", "the tool panicked"))
}

fn on_thread(work: impl FnOnce() -> Answer + Send + 'static) -> Answering {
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
fn expiry(timeout: Duration) -> Answering {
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
