//! Finds where placeholders have gone, and undoes what the script did after a call that failed.

use super::Parallel;
use crate::builtins::dict;
use crate::builtins::generator::{Generator, State};
use crate::builtins::iter::Iter;
use crate::eval::vm::MAIN;
use crate::prelude::*;
use crate::runtime::heap::{Boxed, Trace, Variable};
use crate::runtime::object::{Instance, Shape};

/// With more variables than this, a call is not worth overlapping.
const MAX_VARIABLES: usize = 8192;
/// Past this the VM settles, so that running carefully takes bounded memory.
const MAX_WRITES: usize = 1 << 16;

/// A change made while calls were outstanding, with what it replaced.
#[derive(Clone)]
pub enum Write {
    Append {
        list: ListId,
        length: usize,
    },
    Item {
        list: ListId,
        index: usize,
        old: Value,
    },
    /// `old` is unbound for a new key. The key takes no script code to look up.
    Entry {
        dict: DictId,
        key: Value,
        old: Value,
    },
    Fields {
        instance: Id<Instance>,
        shape: Id<Shape>,
        old: Vec<Value>,
    },
    Cell {
        cell: Id<Variable>,
        old: Value,
    },
    /// A dict that may gain keys at its end.
    Keys {
        dict: DictId,
        length: usize,
    },
    Iter {
        id: Id<Iter>,
        old: Iter,
    },
    Object {
        id: Id<Boxed>,
        old: Boxed,
    },
    Generator {
        id: Id<Generator>,
        old: Box<Generator>,
    },
    /// A new object that may hold placeholders.
    Holder(Value),
}

impl Write {
    fn target(&self) -> Value {
        match *self {
            Self::Append { list, .. } | Self::Item { list, .. } => list.into(),
            Self::Entry { dict, .. } | Self::Keys { dict, .. } => dict.into(),
            Self::Iter { id, .. } => id.into(),
            Self::Object { id, .. } => id.into(),
            Self::Generator { id, .. } => id.into(),
            Self::Fields { instance, .. } => instance.into(),
            Self::Cell { cell, .. } => cell.into(),
            Self::Holder(holder) => holder,
        }
    }

    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.target());
        match self {
            Self::Item { old, .. } | Self::Cell { old, .. } => tracer.value(*old),
            Self::Entry { key, old, .. } => tracer.values(&[*key, *old]),
            Self::Fields { old, .. } => tracer.values(old),
            Self::Iter { old, .. } => old.trace(tracer),
            Self::Object { old, .. } => old.trace(tracer),
            Self::Generator { old, .. } => old.trace(tracer),
            Self::Append { .. } | Self::Keys { .. } | Self::Holder(_) => {}
        }
    }
}

impl Parallel {
    #[inline]
    pub fn can_log(&self) -> bool {
        self.writes.len() < MAX_WRITES && self.has_room_to_save()
    }

    /// `zip`, `enumerate` and `items` put what they read in a new tuple, and `enumerate` may put that in another.
    pub fn log_loop_item(&mut self, heap: &Heap, item: Value) {
        const WIDEST: usize = 3;
        let inner = heap.sequence(item).and_then(|parts| parts.last().copied());
        for value in [item].into_iter().chain(inner) {
            if let Value::Tuple(id) = value
                && heap[id].iter().take(WIDEST).any(|&part| heap.placeholder(part).is_some())
            {
                self.writes.push(Write::Holder(value));
            }
        }
    }

    /// Empties the log, and returns what it held.
    pub(super) fn take_writes(&mut self) -> Vec<Write> {
        self.saved.clear();
        self.saved_bytes = 0;
        std::mem::take(&mut self.writes)
    }
}

/// The variables as they were when a call was made.
#[derive(Clone)]
pub struct Snapshot {
    /// The named locals of each frame in turn.
    locals: Vec<Value>,
    /// The script's globals, in the order of their slots.
    globals: Vec<Value>,
    /// How many writes had been logged.
    writes: usize,
}

impl Snapshot {
    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&self.locals);
        tracer.values(&self.globals);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.locals[..]) + size_of_val(&self.globals[..])
    }
}

impl Vm {
    fn local_ranges(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.frames
            .iter()
            .map(|frame| frame.base as usize..frame.base as usize + usize::from(self.codes[frame.code].local_count))
    }

    pub(super) fn snapshot(&mut self) -> Res<Option<Snapshot>> {
        let count = self.local_ranges().map(|range| range.len()).sum::<usize>() + self.globals.slots_of(MAIN).len();
        self.charge_items(self.frames.len() + count.min(MAX_VARIABLES) / 4)?;
        if count > MAX_VARIABLES {
            return Ok(None);
        }
        self.grow(count * size_of::<Value>())?;
        self.parallel.saved.clear();
        self.parallel.searched = 0;
        let locals = self.local_ranges().flat_map(|range| &self.stack[range]).copied().collect();
        let globals = self.globals.slots_of(MAIN).map(|slot| self.globals.slots[slot].value).collect();
        Ok(Some(Snapshot { locals, globals, writes: self.parallel.writes.len() }))
    }

    pub(super) fn roll_back(&mut self, before: &Snapshot, writes: &[Write]) {
        // No `try` has been entered or left since, so the frames up to the handler's are the ones that were there.
        let kept = self.handler_depth().map_or(0, |depth| depth + 1);
        let indices: Vec<usize> = self.local_ranges().take(kept).flatten().collect();
        indices.into_iter().zip(&before.locals).for_each(|(index, &old)| self.stack[index] = old);
        for (position, slot) in self.globals.slots_of(MAIN).collect::<Vec<_>>().into_iter().enumerate() {
            self.globals.slots[slot].value = before.globals.get(position).copied().unwrap_or_default();
        }
        // Each write has been paid for, and a limit that has been reached must not keep it from being undone.
        self.free_of_charge(|vm| writes[before.writes..].iter().rev().for_each(|write| vm.undo(write)));
        // A generator that has been wound back is no longer its frame's, and must not end when that is unwound.
        for frame in &self.frames {
            if self.generator_of(frame).is_some_and(|id| self[id].state != State::Running) {
                self.stack[frame.base as usize - 1] = Value::Unbound;
            }
        }
    }

    fn undo(&mut self, write: &Write) {
        match *write {
            Write::Append { list, length } => self[list].truncate(length),
            Write::Item { list, index, old } => self[list].get_mut(index).into_iter().for_each(|item| *item = old),
            Write::Entry { dict, key, old: Value::Unbound } => drop(dict::remove(self, dict, key)),
            Write::Entry { dict, key, old } => drop(dict::set(self, dict, key, old)),
            Write::Fields { instance, shape, ref old } => {
                (self[instance].shape, self[instance].values) = (shape, old[..].into())
            }
            Write::Cell { cell, old } => self[cell].0 = old,
            Write::Keys { dict, length } => {
                for _ in length..self[dict].len() {
                    let Some((key, ..)) = self[dict].entry_before(usize::MAX) else { break };
                    drop(dict::remove(self, dict, key));
                }
            }
            Write::Iter { id, old } => self[id] = old,
            Write::Object { id, ref old } => self[id] = old.clone(),
            Write::Generator { id, ref old } => self[id] = Generator::clone(old),
            Write::Holder(_) => {}
        }
    }

    /// Puts each call's result wherever its placeholder is.
    pub(super) fn replace_placeholders(&mut self, writes: &[Write]) {
        let settled = |heap: &Heap, value| {
            Some(value).filter(|&value| heap.is_alive(value)).and_then(|value| Some(heap.placeholder(value)?.result))
        };
        for value in self.stack.iter_mut().chain(self.globals.slots.iter_mut().map(|global| &mut global.value)) {
            *value = settled(&self.heap, *value).unwrap_or(*value);
        }
        let targets: hashbrown::HashSet<Value> = writes.iter().map(Write::target).collect();
        let mut work = self.stack.len() + self.globals.slots.len();
        for target in targets {
            let mut position = 0;
            while let Some(&mut value) = held_at(&mut self.heap, target, position) {
                if let Some(result) = settled(&self.heap, value) {
                    held_at(&mut self.heap, target, position).into_iter().for_each(|slot| *slot = result);
                }
                position += 1;
            }
            work += position;
        }
        self.owe_items(work / 4);
    }
}

/// The place of one of the values that an object holds; `None` past the last.
fn held_at(heap: &mut Heap, holder: Value, position: usize) -> Option<&mut Value> {
    match holder {
        Value::List(id) => heap[id].get_mut(position),
        Value::Tuple(id) => heap[id].get_mut(position),
        Value::Dict(id) => (position < heap[id].positions().end).then(|| heap[id].value_mut(position)),
        Value::Instance(id) => heap[id].values.get_mut(position),
        Value::Generator(id) => heap[id].registers.get_mut(position),
        Value::Cell(id) => (position == 0).then(|| &mut heap[id].0),
        _ => None,
    }
}
