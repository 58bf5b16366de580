//! Tool calls in a run that has a tape: who answers one, and how the answer is kept.

use super::tape::tape;
use super::{Replay, values};
use crate::host::tools::{admit_call, new_ticket};
use crate::host::values::Blocked;
use crate::host::values::failures::tool_exception;
use crate::prelude::*;
use crate::runtime::raise::Stop;
use crate::security::Limit;
use crate::state::journal::{Answer, Event, Fingerprint, Request, fingerprint};

/// Who answers a call.
pub enum Route {
    Host(Written),
    Journal(Event),
}

/// A call as the journal knows it.
pub struct Written {
    pub fingerprint: Fingerprint,
    /// The host turns away a call whose arguments cannot be written.
    arguments: Result<Vec<u8>, Blocked>,
}

impl Replay {
    /// Checks a call against the journal, as long as that is being replayed.
    pub(super) fn route(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<Route> {
        let is_replaying = tape(vm).is_replaying()?;
        let arguments = match self.in_place(vm, |vm| values::write_arguments(vm, args)) {
            Err(Blocked::Raised(raise)) if raise.is_stop() || !vm.follows_first_revision() => return Err(raise),
            arguments => arguments,
        };
        let call = fingerprint(&[name.as_bytes(), arguments.as_deref().unwrap_or_default()]);
        let written = Written { fingerprint: call, arguments };
        if !is_replaying {
            return Ok(Route::Host(written));
        }
        let known = tape(vm);
        let pending = &known.journal.pending;
        if known.is_exhausted() && call == fingerprint(&[pending.tool.as_bytes(), &pending.arguments]) {
            return self.go_live(vm).map(|()| Route::Host(written));
        }
        let was_made = matches!(known.peek(), Some(&(Event::Called(made, _) | Event::Started(made))) if made == call);
        // A call that the host turned away has no event, and is turned away again. The first release took arguments
        // that do not fit a tool's annotations.
        match self.inner_mut().rehearse_call(vm, name, args) {
            Err(raise) if raise.is_stop() || !(was_made && vm.follows_first_revision()) => return Err(raise),
            _ => admit_call(vm)?,
        }
        match tape(vm).next_event() {
            Some(event) if was_made => Ok(Route::Journal(event)),
            _ => Err(tape(vm).diverge(format!("made another call, of {name}()"))),
        }
    }

    /// Closes the journal if the host has stopped the run because this call needs approval.
    pub(super) fn pause_if_wanted(&mut self, vm: &mut Vm, name: &str, call: Written) -> Res<()> {
        let Some(parameters) = self.inner_mut().take_pause() else { return Ok(()) };
        let arguments = call.arguments.map_err(|blocked| blocked.raise(format_args!("the arguments of {name}()")))?;
        self.collect_all(vm)?;
        check_journal_size(vm, arguments.len())?;
        self.close_journal(vm, Request { tool: name.to_owned(), arguments: arguments.into(), parameters })
    }

    pub(super) fn call_and_wait(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res {
        match self.route(vm, name, args)? {
            Route::Journal(Event::Called(_, answer)) => answer_by_journal(vm, name, &answer),
            Route::Journal(_) => Err(tape(vm).diverge(format!("waited for {name}(), which was parallel"))),
            Route::Host(call) => {
                let earlier_calls = vm.meter.tool_calls;
                let answered = answer_by_host(vm, |vm| self.inner_mut().call_tool(vm, name, args));
                let (result, answer) = match answered {
                    Ok(answered) => answered,
                    Err(stop) => return self.pause_if_wanted(vm, name, call).and(Err(stop)),
                };
                if vm.meter.tool_calls > earlier_calls {
                    tape(vm).record(Event::Called(call.fingerprint, answer));
                }
                result
            }
        }
    }
}

pub(super) fn check_journal_size(vm: &mut Vm, more: usize) -> Res<()> {
    let limit = vm.config.max_memory_bytes;
    if tape(vm).bytes.saturating_add(more) <= limit {
        return Ok(());
    }
    let message = format!(
        "the run cannot pause for approval, since the results of its tools are too large to keep: max_memory_bytes \
             is {limit} (see CONFORMANCE.md#checkpoints)"
    );
    Err(Stop::Limit { limit: Limit::MEMORY, message }.into())
}

/// Has the host bring a result or a failure into the script. The outer error is a stop.
pub(super) fn answer_by_host(vm: &mut Vm, work: impl FnOnce(&mut Vm) -> Res) -> Res<(Res, Answer)> {
    (tape(vm).recipes, tape(vm).failure) = (Some(values::Recipes::new()), None);
    let result = work(vm);
    let (recipes, failure) = (tape(vm).recipes.take().unwrap_or_default(), tape(vm).failure.take());
    let (raise, class, arguments) = match (result, failure) {
        (Ok(value), _) => {
            return Ok((Ok(value), Answer::Returned(values::write_result(vm, value, recipes)?.into())));
        }
        (Err(stop), _) if stop.is_stop() => return Err(stop),
        (Err(raise), Some((class, arguments))) => (raise, class, arguments),
        // The call was turned away, or its result could not be made. The journal keeps the class and the text.
        (Err(raise), None) => {
            let exception = vm.catch(raise)?;
            let builtin = |class| if let Value::Type(class) = class { Some(class.qualified_name) } else { None };
            let class = vm.mro(vm.type_of(exception)).into_iter().find_map(builtin).unwrap_or("Exception");
            let arguments = vm.exception(exception).and_then(|data| vm.heap.sequence(data.args));
            let texts = arguments.unwrap_or_default().iter().copied().filter(|it| matches!(it, Value::Str(_)));
            (Raise::thrown(exception), class.to_owned(), texts.collect())
        }
    };
    let arguments = vm.new_tuple(&arguments)?;
    Ok((Err(raise), Answer::Raised(class, values::write_result(vm, arguments, recipes)?.into())))
}

pub(super) fn answer_by_journal(vm: &mut Vm, tool: &str, answer: &Answer) -> Res {
    let (Answer::Returned(content) | Answer::Raised(_, content)) = answer;
    let handles = std::mem::take(&mut tape(vm).journal.handles);
    let value = values::read(vm, content, &handles);
    tape(vm).journal.handles = handles;
    let value = match value {
        Err(raise) if !raise.is_stop() => {
            return Err(tape(vm).diverge(format!("could not take the result of {tool}()")));
        }
        value => value?,
    };
    let Answer::Raised(class, _) = answer else { return Ok(value) };
    let (arguments, ticket) = (vm.heap.sequence(value).unwrap_or_default().to_vec(), new_ticket());
    tape(vm).replayed_failures.push((ticket, tool.to_owned()));
    Err(tool_exception(vm, class, &arguments, ticket))
}
