//! Tool calls in a run that has a tape: who answers one, and how the answer is kept.

use super::values;
use crate::host::tools::{admit_call, new_ticket};
use crate::host::values::Blocked;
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

impl Vm {
    /// Checks a call against the journal, as long as that is being replayed.
    pub(super) fn route(&mut self, name: &str, args: Args<'_>) -> Res<Route> {
        let is_replaying = self.is_replaying()?;
        let arguments = match values::write_arguments(self, args) {
            Err(Blocked::Raised(raise)) if raise.is_stop() || !self.follows_first_revision() => return Err(raise),
            arguments => arguments,
        };
        let call = fingerprint(&[name.as_bytes(), arguments.as_deref().unwrap_or_default()]);
        let written = Written { fingerprint: call, arguments };
        if !is_replaying {
            return Ok(Route::Host(written));
        }
        let tape = self.tape();
        let pending = &tape.journal.pending;
        if tape.is_exhausted() && call == fingerprint(&[pending.tool.as_bytes(), &pending.arguments]) {
            return self.go_live().map(|()| Route::Host(written));
        }
        let was_made = matches!(tape.peek(), Some(&(Event::Called(known, _) | Event::Started(known))) if known == call);
        // A call that the host turned away has no event, and is turned away again. The first release took arguments
        // that do not fit a tool's annotations.
        match self.with_host(|host, vm| host.rehearse_call(vm, name, args)) {
            Err(raise) if raise.is_stop() || !(was_made && self.follows_first_revision()) => return Err(raise),
            _ => admit_call(self)?,
        }
        match self.next_event() {
            Some(event) if was_made => Ok(Route::Journal(event)),
            _ => Err(self.diverge(format!("made another call, of {name}()"))),
        }
    }

    /// Closes the journal if the host has stopped the run because this call needs approval.
    pub(super) fn pause_if_wanted(&mut self, name: &str, call: Written) -> Res<()> {
        let Some(parameters) = self.host()?.take_pause() else { return Ok(()) };
        let arguments = call.arguments.map_err(|blocked| blocked.raise(format_args!("the arguments of {name}()")))?;
        self.collect_all()?;
        self.check_journal_size(arguments.len())?;
        self.close_journal(Request { tool: name.to_owned(), arguments: arguments.into(), parameters })
    }

    pub(super) fn check_journal_size(&mut self, more: usize) -> Res<()> {
        let limit = self.config.max_memory_bytes;
        if self.tape().bytes.saturating_add(more) <= limit {
            return Ok(());
        }
        let message = format!(
            "the run cannot pause for approval, since the results of its tools are too large to keep: max_memory_bytes \
             is {limit} (see CONFORMANCE.md#checkpoints)"
        );
        Err(Stop::Limit { limit: Limit::Memory, message }.into())
    }

    /// Has the host bring a result or a failure into the script. The outer error is a stop.
    pub(super) fn answer_by_host(&mut self, work: impl FnOnce(&mut Self) -> Res) -> Res<(Res, Answer)> {
        (self.tape().recipes, self.tape().failure) = (Some(values::Recipes::new()), None);
        let result = work(self);
        let (recipes, failure) = (self.tape().recipes.take().unwrap_or_default(), self.tape().failure.take());
        let (raise, class, arguments) = match (result, failure) {
            (Ok(value), _) => {
                return Ok((Ok(value), Answer::Returned(values::write_result(self, value, recipes)?.into())));
            }
            (Err(stop), _) if stop.is_stop() => return Err(stop),
            (Err(raise), Some((class, arguments))) => (raise, class, arguments),
            // The call was turned away, or its result could not be made. The journal keeps the class and the text.
            (Err(raise), None) => {
                let exception = self.catch(raise)?;
                let builtin = |class| if let Value::Type(class) = class { Some(class.qualified_name) } else { None };
                let class = self.mro(self.type_of(exception)).into_iter().find_map(builtin).unwrap_or("Exception");
                let arguments = self.exception(exception).and_then(|data| self.heap.sequence(data.args));
                let texts = arguments.unwrap_or_default().iter().copied().filter(|it| matches!(it, Value::Str(_)));
                (Raise::thrown(exception), class, texts.collect())
            }
        };
        let arguments = self.new_tuple(&arguments)?;
        Ok((Err(raise), Answer::Raised(class.to_owned(), values::write_result(self, arguments, recipes)?.into())))
    }

    pub(super) fn answer_by_journal(&mut self, tool: &str, answer: &Answer) -> Res {
        let (Answer::Returned(content) | Answer::Raised(_, content)) = answer;
        let handles = std::mem::take(&mut self.tape().journal.handles);
        let value = values::read(self, content, &handles);
        self.tape().journal.handles = handles;
        let value = match value {
            Err(raise) if !raise.is_stop() => {
                return Err(self.diverge(format!("could not take the result of {tool}()")));
            }
            value => value?,
        };
        let Answer::Raised(class, _) = answer else { return Ok(value) };
        let (arguments, ticket) = (self.heap.sequence(value).unwrap_or_default().to_vec(), new_ticket());
        self.tape().replayed_failures.push((ticket, tool.to_owned()));
        Err(self.tool_exception(class, &arguments, ticket))
    }

    /// Converting an argument can run script code. Without a tape that code finds no tools, and so it must not here.
    pub(super) fn within_call<T>(&mut self, name: &str, work: impl FnOnce(&mut Self) -> Res<T>) -> Res<T> {
        if std::mem::replace(&mut self.tape().is_in_call, true) {
            fail!(NameError, "the tool '{name}' is not available in this run");
        }
        let result = work(self);
        self.tape().is_in_call = false;
        self.tape().plain_forms.clear();
        result
    }

    pub(crate) fn taped_call(&mut self, name: &str, args: Args<'_>) -> Res {
        self.finalize_overdue()?;
        self.within_call(name, |vm| vm.call_and_wait(name, args))
    }

    fn call_and_wait(&mut self, name: &str, args: Args<'_>) -> Res {
        match self.route(name, args)? {
            Route::Journal(Event::Called(_, answer)) => self.answer_by_journal(name, &answer),
            Route::Journal(_) => Err(self.diverge(format!("waited for {name}(), which was parallel"))),
            Route::Host(call) => {
                let earlier_calls = self.meter.tool_calls;
                let answered = self.answer_by_host(|vm| vm.with_host(|host, vm| host.call_tool(vm, name, args)));
                let (result, answer) = match answered {
                    Ok(answered) => answered,
                    Err(stop) => return self.pause_if_wanted(name, call).and(Err(stop)),
                };
                if self.meter.tool_calls > earlier_calls {
                    self.record(Event::Called(call.fingerprint, answer));
                }
                result
            }
        }
    }
}
