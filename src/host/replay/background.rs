//! Tool calls that go on in the background, in a run that has a tape.
//!
//! Where the VM stops to wait for such a call depends on the collector and on the release. So the journal keeps the
//! answers by ticket and not in the order of events, and has a wait only if its outcome was open.

use std::time::Duration;

use super::calls::{Route, answer_by_host, answer_by_journal, check_journal_size};
use super::tape::tape;
use super::wrapper::{Replay, within_call};
use crate::prelude::*;
use crate::state::journal::{Answer, Event};

impl Replay {
    /// The ticket is the tape's own, so that it is the same in a replay.
    pub(super) fn start_in_background(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<u64> {
        let hosts_ticket = match self.route(vm, name, args)? {
            Route::Journal(Event::Started(_)) => None,
            Route::Journal(_) => {
                return Err(tape(vm).diverge(format!("did not wait for {name}(), which was not parallel")));
            }
            Route::Host(call) => {
                let ticket = match self.inner_mut().start_tool(vm, name, args) {
                    Ok(ticket) => ticket,
                    Err(raise) => return self.pause_if_wanted(vm, name, call).and(Err(raise)),
                };
                tape(vm).record(Event::Started(call.fingerprint));
                Some(ticket)
            }
        };
        let name = vm.name(name);
        let tape = tape(vm);
        tape.started.push(name);
        let ticket = tape.started.len() as u64;
        tape.in_flight.extend(hosts_ticket.map(|hosts| (ticket, hosts)));
        Ok(ticket)
    }

    /// It has an event as a wait with a timeout would.
    pub(super) fn take_first_step(&mut self, vm: &mut Vm, ticket: u64) -> Res<bool> {
        if tape(vm).is_replaying()? {
            return self.wait(vm, &[ticket], Some(Duration::ZERO)).map(|done| done.is_some());
        }
        let hosts_ticket = *tape(vm).in_flight.get(&ticket).ok_or_else(lost_call)?;
        let is_done = self.inner_mut().ends_at_once(vm, hosts_ticket)?;
        tape(vm).record(Event::Woke(is_done.then_some(ticket)));
        Ok(is_done)
    }

    pub(super) fn wait(&mut self, vm: &mut Vm, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>> {
        let is_open = tickets.len() != 1 || timeout.is_some();
        let is_replaying = tape(vm).is_replaying()?;
        if is_replaying && is_open {
            return match tape(vm).next_event() {
                Some(Event::Woke(done)) if done.is_none_or(|done| tickets.contains(&done)) => Ok(done),
                _ => Err(tape(vm).diverge("waited for other calls")),
            };
        }
        let answered = &tape(vm).answered;
        let first = tickets.iter().filter_map(|&ticket| Some((answered.get(&ticket)?, ticket))).min();
        let done = match first {
            Some((_, ticket)) => Some(ticket),
            None if is_replaying => return Err(tape(vm).diverge("waited for a call that it had given up")),
            None => self.wait_for_host(vm, tickets, timeout)?,
        };
        if is_open {
            tape(vm).record(Event::Woke(done));
        }
        Ok(done)
    }

    fn wait_for_host(&mut self, vm: &mut Vm, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>> {
        let in_flight = &tape(vm).in_flight;
        let (ours, hosts): (Vec<u64>, Vec<u64>) =
            tickets.iter().filter_map(|&ticket| Some((ticket, *in_flight.get(&ticket)?))).unzip();
        if hosts.is_empty() && timeout.is_none() {
            return Err(lost_call());
        }
        let done = self.inner_mut().wait_tools(vm, &hosts, timeout)?;
        vm.poll()?;
        Ok(hosts.iter().position(|&ticket| Some(ticket) == done).map(|position| ours[position]))
    }

    pub(super) fn finish(&mut self, vm: &mut Vm, ticket: u64) -> Res {
        let tool = *tape(vm).started.get((ticket as usize).wrapping_sub(1)).ok_or_else(lost_call)?;
        let tool = vm.name_text(tool).to_owned();
        let is_replaying = tape(vm).is_replaying()?;
        within_call(vm, &tool, |vm| match tape(vm).answered.remove(&ticket) {
            Some(position) => {
                let (_, answer) = tape(vm).journal.answers[position].clone();
                answer_by_journal(vm, &tool, &answer)
            }
            None if is_replaying => {
                Err(tape(vm).diverge(format!("took the result of {tool}(), which it had given up")))
            }
            None => self.collect_from_host(vm, ticket)?,
        })
    }

    /// Takes the answer of a call that is done, and keeps it in the journal. The outer error is a stop.
    fn collect_from_host(&mut self, vm: &mut Vm, ticket: u64) -> Res<Res> {
        let hosts_ticket = tape(vm).in_flight.remove(&ticket).ok_or_else(lost_call)?;
        let (result, answer) = answer_by_host(vm, |vm| self.inner_mut().finish_tool(vm, hosts_ticket))?;
        record_answer(vm, ticket, answer);
        Ok(result)
    }

    /// Lets the calls in progress end before a pause, since none may be made twice.
    pub(super) fn collect_all(&mut self, vm: &mut Vm) -> Res<()> {
        while !tape(vm).in_flight.is_empty() {
            let tickets: Vec<u64> = tape(vm).in_flight.keys().copied().collect();
            let Some(ticket) = self.wait_for_host(vm, &tickets, None)? else { continue };
            let scope = vm.scope();
            // The script sees the result or the failure only in the replay.
            drop(self.collect_from_host(vm, ticket)?);
            vm.release(scope);
            check_journal_size(vm, 0)?;
        }
        Ok(())
    }
}

fn lost_call() -> Raise {
    error!(RuntimeError, "this tool call is not in progress")
}

fn record_answer(vm: &mut Vm, ticket: u64, answer: Answer) {
    if tape(vm).make_room(answer.bytes()) {
        tape(vm).journal.answers.push((ticket, answer));
    }
}
