//! Wakes a driver at its next deadline, from one thread that is started when it is first needed.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::task::Waker;
use std::time::Instant;

/// Dropping it ends its thread.
#[derive(Default)]
pub struct Timer {
    thread: Option<Sender<(Instant, Waker)>>,
    /// What the thread was last asked.
    alarm: Option<(Instant, Waker)>,
}

impl Timer {
    /// Wakes `waker` at `when`, or sooner. The driver asks again each time that it is polled.
    pub fn wake_by(&mut self, when: Instant, waker: &Waker) -> io::Result<()> {
        let will_do = |(set, woken): &(Instant, Waker)| Instant::now() < *set && *set <= when && woken.will_wake(waker);
        if self.alarm.as_ref().is_some_and(will_do) {
            return Ok(());
        }
        if self.thread.is_none() {
            let (sender, receiver) = mpsc::channel();
            std::thread::Builder::new().name("interpretthis clock".into()).spawn(move || keep_time(&receiver))?;
            self.thread = Some(sender);
        }
        self.alarm = Some((when, waker.clone()));
        self.thread.iter().try_for_each(|thread| thread.send((when, waker.clone())).map_err(io::Error::other))
    }
}

/// Each alarm takes the place of the one before.
fn keep_time(alarms: &Receiver<(Instant, Waker)>) {
    let mut alarm = alarms.recv().ok();
    while let Some((when, waker)) = alarm {
        alarm = match alarms.recv_timeout(when.saturating_duration_since(Instant::now())) {
            Err(RecvTimeoutError::Timeout) => {
                waker.wake();
                alarms.recv().ok()
            }
            next => next.ok(),
        };
    }
}
