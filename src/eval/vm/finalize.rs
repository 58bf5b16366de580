//! Closes abandoned generators and calls `__del__`.
//!
//! CPython does so the moment the last reference goes. Without reference counts that moment is unknown, so the objects
//! that need it are watched, and looked for at each collection and wherever a delay would most likely show: before
//! output, after `del`, and at the end of a run. Those extra searches have a budget that grows with the work done.
//!
//! A run that may pause must finalize at the same points when it is replayed, though collections will fall elsewhere.
//! So its collections only note that a search is overdue, and its journal says which searches found something.

use hashbrown::HashSet;

use super::{Search, Stream};
use crate::builtins::exceptions::report;
use crate::builtins::generator::{self, State};
use crate::eval::code::Site;
use crate::prelude::*;

/// The bytes of heap that extra searches may visit in a run, and for each operation on top of that.
const FREE_BYTES: u64 = 32 << 20;
const BYTES_PER_OPERATION: u64 = 16;

/// What a search costs once the budget is used up, where it cannot be left out.
const BYTES_PER_CHARGED_OPERATION: usize = 128;

#[derive(Clone, Default)]
pub struct Finalizers {
    /// They are not kept alive by being here.
    watched: Vec<Value>,
    /// Unreachable, and kept until they have been finalized.
    due: std::collections::VecDeque<Value>,
    /// Unreachable since before a run that may pause. Its checkpoint lacks them, so they wait until it has ended.
    postponed: Vec<Value>,
    /// While the heap is smaller than this, a collection leaves what it finds to the next search.
    defers_below_bytes: usize,
    /// Whether the run may be replayed, so that the host has a say in each search.
    is_repeatable: bool,
    is_search_overdue: bool,
    searched_bytes: u64,
    is_running: bool,
    /// The generators that a search before a tool call has already been made for.
    searched_for: HashSet<Value>,
    pub weak: super::weak::WeakLinks,
}

impl Finalizers {
    pub fn watch(&mut self, value: Value) {
        self.watched.push(value);
    }

    /// How many objects each collection has to look at.
    pub fn count(&self) -> usize {
        self.watched.len() + self.weak.count()
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        !self.due.is_empty() || !self.weak.cut.is_empty()
    }

    /// Whether there is nothing to finalize, or none may start now.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.watched.is_empty() && self.due.is_empty() || self.is_running
    }

    pub fn start_run(&mut self) {
        self.searched_for = HashSet::new();
        // A finalizer ended the last run. It may have left others like it, which would end every run to come.
        if self.is_running {
            self.watched.clear();
            self.due.clear();
            self.postponed.clear();
            self.weak.cut.clear();
        }
        (self.searched_bytes, self.defers_below_bytes, self.is_running) = (0, 0, false);
        self.is_repeatable = false;
    }

    /// After marking: takes the watched objects that were not reached, and reports all that are due.
    pub fn rescue(&mut self, heap: &Heap, tracer: &mut Tracer) {
        let defers = heap.bytes < self.defers_below_bytes;
        self.is_search_overdue &= heap.spares_old;
        self.watched.retain(|&value| match value {
            Value::Generator(id) if heap[id].state == State::Finished => false,
            _ if heap.is_marked(value) => true,
            _ if defers => {
                self.is_search_overdue = true;
                tracer.value(value);
                true
            }
            _ => {
                self.due.push_back(value);
                false
            }
        });
        self.due.iter().chain(&self.postponed).chain(&self.weak.cut).for_each(|&value| tracer.value(value));
    }

    /// After that: a collection that leaves its findings to the next search keeps the targets of weak links too.
    pub fn rescue_weak(&mut self, heap: &Heap, tracer: &mut Tracer) {
        self.is_search_overdue |= heap.bytes < self.defers_below_bytes && self.weak.keep_targets(heap, tracer);
    }
}

impl Vm {
    /// Whether finalizing it now would run any code.
    fn has_cleanup(&self, value: Value) -> bool {
        let Value::Generator(id) = value else { return true };
        matches!(self[id].state, State::Yielded | State::Delegating)
            && self.site_of(&self[id].frame).handler != Site::NO_HANDLER
            || self[id].state == State::Delegating
    }

    fn is_open_asynchronously(&self, value: Value) -> bool {
        matches!(value, Value::Generator(id) if self[id].state == State::Yielded)
            && !self.is_generator(value)
            && self.has_cleanup(value)
    }

    /// The asynchronous generators that would run some code if they were closed.
    pub fn open_async_generators(&mut self) -> Res {
        self.charge_items(self.finalizers.watched.len() + self.finalizers.due.len())?;
        let known = self.finalizers.watched.iter().chain(&self.finalizers.due).copied();
        let open: Vec<Value> = known.filter(|&value| self.is_open_asynchronously(value)).collect();
        open.iter().for_each(|&value| self.root(value));
        self.new_list(open)
    }

    /// The generators that would run some code if they were closed.
    pub(super) fn open_generators(&mut self) -> Res<HashSet<Value>> {
        self.charge_items(self.finalizers.watched.len())?;
        let watched = self.finalizers.watched.iter().copied();
        Ok(watched.filter(|&value| self.is_generator(value) && self.has_cleanup(value)).collect())
    }

    /// Searches whatever the budget, the first time that one of these generators is in doubt.
    pub(super) fn finalize_unless_reachable(&mut self, doubtful: HashSet<Value>) -> Res<()> {
        let is_new = !doubtful.is_subset(&self.finalizers.searched_for);
        self.finalizers.searched_for = doubtful;
        let is_wanted = self.pay_for_search()
            || is_new && self.charge(self.heap.bytes / BYTES_PER_CHARGED_OPERATION).map(|()| true)?;
        if self.finalizers.is_repeatable {
            return self.search_repeatably(|_| is_wanted);
        }
        if is_wanted {
            self.find_unreachable();
        }
        self.run_finalizers()
    }

    /// Finalizes what has become unreachable, if anything is being watched and the budget allows.
    #[inline]
    pub fn finalize_promptly(&mut self) -> Res<()> {
        if self.finalizers.is_repeatable {
            return self.search_repeatably(Self::pay_for_search);
        }
        let is_idle = self.finalizers.watched.is_empty() && !self.finalizers.weak.has_prompt();
        if is_idle { Ok(()) } else { self.search_and_finalize() }
    }

    #[cold]
    fn search_and_finalize(&mut self) -> Res<()> {
        if !self.finalizers.is_running && self.pay_for_search() {
            self.find_unreachable();
        }
        self.run_finalizers()
    }

    /// Called before a tool call that is waited for. A repeatable run finalizes only at such occasions, and a script
    /// that prints nothing would have no other.
    #[inline]
    pub(super) fn finalize_overdue(&mut self) -> Res<()> {
        if self.finalizers.is_repeatable { self.search_repeatably(|_| false) } else { Ok(()) }
    }

    /// An occasion for finalizing. `is_wanted` says whether a live run is to search though none is overdue.
    #[cold]
    fn search_repeatably(&mut self, is_wanted: impl FnOnce(&mut Self) -> bool) -> Res<()> {
        if self.finalizers.is_running || self.parallel.has_placeholders() {
            return Ok(());
        }
        match self.lend_to_host(|host, vm| host.next_search(vm)).unwrap_or(Ok(Search::Skip))? {
            Search::Skip => return Ok(()),
            Search::Repeat => self.find_unreachable(),
            Search::Free => {
                if self.finalizers.is_search_overdue || is_wanted(self) {
                    self.find_unreachable();
                }
                let Finalizers { due, weak, .. } = &self.finalizers;
                if !weak.cut.is_empty() || due.iter().any(|&value| self.has_cleanup(value)) {
                    self.lend_to_host(|host, vm| host.search_succeeded(vm));
                }
            }
        }
        self.run_finalizers()
    }

    /// False if the budget is used up, or if a search could find nothing that has code to run.
    fn pay_for_search(&mut self) -> bool {
        let budget = FREE_BYTES.saturating_add(self.meter.operations().saturating_mul(BYTES_PER_OPERATION));
        let cost = (self.heap.bytes + self.heap.free_bytes()) as u64;
        if self.finalizers.searched_bytes + cost > budget {
            return false;
        }
        let Finalizers { watched, weak, .. } = &self.finalizers;
        let is_needed = weak.has_prompt() || watched.iter().any(|&value| self.has_cleanup(value));
        self.finalizers.searched_bytes += size_of_val(&self.finalizers.watched[..]) as u64;
        self.finalizers.searched_bytes += if is_needed { cost } else { 0 };
        is_needed
    }

    /// Searches and finalizes at once, and pays for it.
    pub fn collect_now(&mut self) -> Res<()> {
        self.charge(self.heap.bytes / BYTES_PER_CHARGED_OPERATION)?;
        if self.finalizers.is_repeatable {
            return self.search_repeatably(|_| true);
        }
        self.find_unreachable();
        self.run_finalizers()
    }

    /// Makes every watched object that is unreachable due.
    fn find_unreachable(&mut self) {
        let defers_below_bytes = std::mem::take(&mut self.finalizers.defers_below_bytes);
        self.collect_garbage();
        self.finalizers.defers_below_bytes = defers_below_bytes;
    }

    /// At the start of a run that may pause. Only when memory runs short does a collection still finalize by itself.
    pub(crate) fn make_finalizing_repeatable(&mut self) {
        if self.finalizers.count() > 0 {
            self.find_unreachable();
        }
        self.finalizers.postponed.extend(self.finalizers.due.drain(..));
        self.finalizers.is_repeatable = true;
        self.finalizers.defers_below_bytes = self.config.max_memory_bytes / 4 * 3;
    }

    /// At the end of a run.
    pub(crate) fn finalize_postponed(&mut self) -> Res<()> {
        if self.finalizers.postponed.is_empty() {
            return Ok(());
        }
        self.finalizers.due.extend(self.finalizers.postponed.drain(..));
        self.run_finalizers()
    }

    /// An instruction has just finished. What it wrote may lie above the registers that are known to be live.
    #[cold]
    pub(super) fn finalize_between_instructions(&mut self, depth: usize) -> Res<()> {
        let window = self.frame().base as usize..self.free_base();
        let alive = self.stack[window].iter().filter(|&&value| self.heap.is_alive(value));
        self.roots.extend(alive);
        self.run_finalizers().or_else(|stop| self.unwind(stop, depth))
    }

    #[cold]
    fn run_finalizers(&mut self) -> Res<()> {
        if self.finalizers.is_running || self.parallel.has_placeholders() {
            return Ok(());
        }
        self.finalizers.is_running = true;
        let scope = self.scope();
        loop {
            let cut = self.finalizers.weak.cut.pop_front();
            let Some(value) = cut.or_else(|| self.finalizers.due.pop_front()) else { break };
            self.root(value);
            let result = match value {
                _ if cut.is_some() => self.call_library("_weak_references", "lost_target", &[value]).map(drop),
                Value::Generator(id) if self.is_generator(value) => generator::close(self, id).map(drop),
                Value::Generator(_) if !self.is_open_asynchronously(value) => Ok(()),
                Value::Generator(_) => self.call_library("_asyncio_runs", "close_abandoned", &[value]).map(drop),
                _ => self.call_special(value, names::DEL, &[]).map(drop),
            };
            if let Err(raise) = result {
                let exception = self.catch(raise)?;
                let text = report::render(self, exception, true)?.concat();
                self.write(Stream::Stderr, &format!("Exception ignored while finalizing an object:\n{text}"))?;
            }
            self.release(scope);
        }
        self.finalizers.is_running = false;
        Ok(())
    }
}
