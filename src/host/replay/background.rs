//! Tool calls that go on in the background, in a run that has a tape.
//!
//! Where the VM stops to wait for such a call depends on the collector and on the release. So the journal keeps the
//! answers by ticket and not in the order of events, and has a wait only if its outcome was open.

use std::time::Duration;

use super::calls::Route;
use crate::prelude::*;
use crate::state::journal::{Answer, Event};

impl Vm {
    /// The ticket is the tape's own, so that it is the same in a replay.
    pub(crate) fn taped_start(&mut self, name: &str, args: Args<'_>) -> Res<u64> {
        self.within_call(name, |vm| vm.start_in_background(name, args))
    }

    fn start_in_background(&mut self, name: &str, args: Args<'_>) -> Res<u64> {
        let hosts_ticket = match self.route(name, args)? {
            Route::Journal(Event::Started(_)) => None,
            Route::Journal(_) => return Err(self.diverge(format!("did not wait for {name}(), which was not parallel"))),
            Route::Host(call) => {
                let ticket = match self.with_host(|host, vm| host.start_tool(vm, name, args)) {
                    Ok(ticket) => ticket,
                    Err(raise) => return self.pause_if_wanted(name, call).and(Err(raise)),
                };
                self.record(Event::Started(call.fingerprint));
                Some(ticket)
            }
        };
        let name = self.name(name);
        let tape = self.tape();
        tape.started.push(name);
        let ticket = tape.started.len() as u64;
        tape.in_flight.extend(hosts_ticket.map(|hosts| (ticket, hosts)));
        Ok(ticket)
    }

    /// It has an event as a wait with a timeout would.
    pub(crate) fn taped_first_step(&mut self, ticket: u64) -> Res<bool> {
        if self.is_replaying()? {
            return self.taped_wait(&[ticket], Some(Duration::ZERO)).map(|done| done.is_some());
        }
        let hosts_ticket = *self.tape().in_flight.get(&ticket).ok_or_else(lost_call)?;
        let is_done = self.with_host(|host, vm| host.ends_at_once(vm, hosts_ticket))?;
        self.record(Event::Woke(is_done.then_some(ticket)));
        Ok(is_done)
    }

    pub(crate) fn taped_wait(&mut self, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>> {
        let is_open = tickets.len() != 1 || timeout.is_some();
        let is_replaying = self.is_replaying()?;
        if is_replaying && is_open {
            return match self.next_event() {
                Some(Event::Woke(done)) if done.is_none_or(|done| tickets.contains(&done)) => Ok(done),
                _ => Err(self.diverge("waited for other calls")),
            };
        }
        let answered = &self.tape().answered;
        let first = tickets.iter().filter_map(|&ticket| Some((answered.get(&ticket)?, ticket))).min();
        let done = match first {
            Some((_, ticket)) => Some(ticket),
            None if is_replaying => return Err(self.diverge("waited for a call that it had given up")),
            None => self.wait_for_host(tickets, timeout)?,
        };
        if is_open {
            self.record(Event::Woke(done));
        }
        Ok(done)
    }

    /// The time limit cuts it short.
    fn wait_for_host(&mut self, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>> {
        let in_flight = &self.tape().in_flight;
        let (ours, hosts): (Vec<u64>, Vec<u64>) =
            tickets.iter().filter_map(|&ticket| Some((ticket, *in_flight.get(&ticket)?))).unzip();
        if hosts.is_empty() && timeout.is_none() {
            return Err(lost_call());
        }
        let timeout = [timeout, self.time_left()].into_iter().flatten().min();
        let done = self.with_host(|host, _| host.wait_tools(&hosts, timeout))?;
        Ok(hosts.iter().position(|&ticket| Some(ticket) == done).map(|position| ours[position]))
    }

    pub(crate) fn taped_finish(&mut self, ticket: u64) -> Res {
        let tool = *self.tape().started.get((ticket as usize).wrapping_sub(1)).ok_or_else(lost_call)?;
        let tool = self.name_text(tool).to_owned();
        let is_replaying = self.is_replaying()?;
        self.within_call(&tool, |vm| match vm.tape().answered.remove(&ticket) {
            Some(position) => {
                let (_, answer) = vm.tape().journal.answers[position].clone();
                vm.answer_by_journal(&tool, &answer)
            }
            None if is_replaying => Err(vm.diverge(format!("took the result of {tool}(), which it had given up"))),
            None => vm.collect_from_host(ticket)?,
        })
    }

    /// Takes the answer of a call that is done, and keeps it in the journal. The outer error is a stop.
    fn collect_from_host(&mut self, ticket: u64) -> Res<Res> {
        let hosts_ticket = self.tape().in_flight.remove(&ticket).ok_or_else(lost_call)?;
        let (result, answer) = self.answer_by_host(|vm| vm.with_host(|host, vm| host.finish_tool(vm, hosts_ticket)))?;
        self.record_answer(ticket, answer);
        Ok(result)
    }

    fn record_answer(&mut self, ticket: u64, answer: Answer) {
        if self.make_room_on_tape(answer.bytes()) {
            self.tape().journal.answers.push((ticket, answer));
        }
    }

    /// Lets the calls in progress end before a pause, since none may be made twice.
    pub(super) fn collect_all(&mut self) -> Res<()> {
        while !self.tape().in_flight.is_empty() {
            let tickets: Vec<u64> = self.tape().in_flight.keys().copied().collect();
            let Some(ticket) = self.wait_for_host(&tickets, None)? else { continue };
            let scope = self.scope();
            // The script sees the result or the failure only in the replay.
            drop(self.collect_from_host(ticket)?);
            self.release(scope);
            self.check_journal_size(0)?;
        }
        Ok(())
    }

    /// The host's ticket for a call that is being given up, if the host has it in progress.
    pub(crate) fn taped_cancel(&mut self, ticket: u64) -> Option<u64> {
        self.tape().in_flight.remove(&ticket)
    }
}

fn lost_call() -> Raise {
    error!(RuntimeError, "this tool call is not in progress")
}
