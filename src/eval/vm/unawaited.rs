//! Warns of coroutines and tool calls that a run has made and never awaited.
//!
//! CPython warns as each is dropped. That moment is unknown here, so all are reported at the end of the run, which is the
//! same moment in a replay.

use std::collections::BTreeMap;

use compact_str::CompactString;
use hashbrown::HashSet;

use super::{Linked, Placeholder};
use crate::builtins::generator::{Generator, State};
use crate::builtins::traceback::Location;
use crate::eval::code::CodeKind;
use crate::prelude::*;
use crate::runtime::heap::Arena;

const MAX_WARNINGS: usize = 20;

#[derive(Default)]
pub struct Unawaited {
    /// The coroutines that were there, unstarted, when the run began.
    earlier: HashSet<Value>,
    /// This run's awaitable calls that have not been seen awaited, and where each was made. It keeps none alive.
    calls: Vec<(Ref<Placeholder>, Option<Location>)>,
    /// By the offset in its script and the name, one of those that will never be awaited.
    forgotten: BTreeMap<(u32, CompactString), Option<Location>>,
}

fn is_unstarted(coroutine: &Generator, codes: &Arena<Linked>) -> bool {
    coroutine.kind == CodeKind::Coroutine
        && coroutine.state == State::Created
        && !codes[coroutine.frame.code].is_library
}

impl Unawaited {
    /// How many calls each collection has to look at.
    pub fn count(&self) -> usize {
        self.calls.len()
    }
}

impl Vm {
    pub(super) fn watch_until_awaited(&mut self, call: Ref<Placeholder>) -> Res<()> {
        self.parallel.has_awaitables = true;
        let place = self.script_stack().next_back();
        self.unawaited.calls.push((call, place));
        self.grow(size_of::<(Ref<Placeholder>, Option<Location>)>())
    }

    /// At the start of a run.
    pub(super) fn excuse_earlier_coroutines(&mut self) {
        let unstarted = self.heap.generators.iter().filter(|(_, coroutine)| is_unstarted(coroutine, &self.codes));
        self.unawaited = Unawaited { earlier: unstarted.map(|(id, _)| id.into()).collect(), ..Unawaited::default() };
    }

    /// Notes those that have not been awaited, and of which `is_lost` says that they never will be.
    pub(super) fn note_forgotten(&mut self, is_lost: fn(&Heap, Value) -> bool) {
        let Unawaited { earlier, calls, forgotten } = &mut self.unawaited;
        let mut forget = |name: &str, place: Option<Location>| {
            forgotten.insert((place.as_ref().map_or(0, |place| place.span.start), name.into()), place);
            if forgotten.len() > MAX_WARNINGS {
                forgotten.pop_last();
            }
        };
        let generators = &self.heap.generators;
        let (young, all) =
            if self.heap.spares_old { (Some(generators.young()), None) } else { (None, Some(generators.iter())) };
        for (id, coroutine) in young.into_iter().flatten().chain(all.into_iter().flatten()) {
            if is_unstarted(coroutine, &self.codes)
                && is_lost(&self.heap, id.into())
                && !earlier.remove(&Value::from(id))
            {
                let code = self.codes[coroutine.frame.code].code();
                forget(&code.qualified_name, Some(Location::new(code, code.span)));
            }
        }
        calls.retain_mut(|(call, place)| {
            let (is_lost, call) = (is_lost(&self.heap, (*call).into()), &self.heap[*call]);
            if is_lost && !call.is_expected() {
                forget(self.names.text(call.tool.name()), place.take());
            }
            !is_lost && !call.is_expected()
        });
    }

    /// At the end of a run. A filter that makes an error of the warning fails nothing, as in CPython.
    pub(super) fn warn_of_unawaited(&mut self) -> Res<()> {
        self.note_forgotten(|_, _| true);
        for ((_, name), place) in std::mem::take(&mut self.unawaited.forgotten) {
            let text = self.new_str(&format!("coroutine '{name}' was never awaited"))?;
            let file = place.as_ref().map_or(crate::eval::code::SCRIPT_NAME, |place| &place.source.file_name);
            let (file, line) = (self.new_str(file)?, place.map_or(0, |place| place.line()));
            let arguments = [text, (&exceptions::RuntimeWarning).into(), file, line.into()];
            if let Err(raise) = self.call_library("warnings", "warn_explicit", &arguments) {
                self.catch(raise)?;
            }
        }
        Ok(())
    }
}
