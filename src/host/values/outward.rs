//! What a sandbox value amounts to, for a host that is copying it out.

use super::Blocked;
use crate::builtins::{bytes, complex, dict, handle, namespace};
use crate::host::replay::plain_forms;
use crate::prelude::*;

/// What each element adds to the expanded size, besides its text or bytes.
const ELEMENT_BYTES: usize = 16;

/// How far a value may exceed `max_memory_bytes` once each shared part is counted wherever it appears.
const EXPANSION_FACTOR: usize = 2;

/// What stands for an instance, or for another value that is not one of the basic kinds.
pub enum Plain {
    /// A value that is nearer to the basic kinds.
    Like(Value),
    /// As `Like`, for an instance of one of the host's own classes. The tag, a string, tells the host which.
    Tagged {
        tag: Value,
        plainer: Value,
    },
    Complex(f64, f64),
    Bytes(Vec<u8>),
    ByteArray(Vec<u8>),
    /// An instance of a library class that the host has too: its dotted name, and the tuple of its parts.
    Shared(Text, Value),
    Handle(std::sync::Arc<handle::Exposure>),
}

/// Bounds the size that a value would have if nothing in it were shared: what the host pays to print or serialise it.
/// It bounds the memory that the host's copy takes too.
pub struct SizeBudget {
    pub size: usize,
    pub host_bytes: usize,
    /// Whether a part whose type cannot leave is to become its repr.
    pub takes_reprs: bool,
    limit: usize,
}

impl SizeBudget {
    pub fn new(vm: &Vm) -> Self {
        let limit = vm.config.max_memory_bytes.saturating_mul(EXPANSION_FACTOR);
        Self { size: 0, host_bytes: 0, takes_reprs: false, limit }
    }

    /// For the value of a script's trailing expression.
    pub fn taking_reprs(vm: &Vm) -> Self {
        Self { takes_reprs: true, ..Self::new(vm) }
    }

    /// How many elements have been counted, at most: a long text counts as several.
    pub fn elements(&self) -> usize {
        self.size / ELEMENT_BYTES
    }

    /// What stands for a part that cannot leave. It may run script code.
    pub fn repr(&mut self, vm: &mut Vm, value: Value) -> Result<Text, Blocked> {
        let text = vm.repr(value)?;
        self.count_copy(vm, text.len())?;
        Ok(text)
    }

    #[inline]
    pub fn count_bytes(&mut self, bytes: usize) -> Result<(), Blocked> {
        self.size = self.size.saturating_add(bytes);
        if self.size > self.limit { Err(self.too_large()) } else { Ok(()) }
    }

    #[cold]
    fn too_large(&self) -> Blocked {
        Blocked::by_value(format!("the value is larger than {} bytes when written out in full", self.limit))
    }

    /// Counts memory that the host takes for its copy.
    #[inline]
    pub fn count_host_bytes(&mut self, bytes: usize) -> Result<(), Blocked> {
        self.host_bytes = self.host_bytes.saturating_add(bytes);
        if self.host_bytes > self.limit { Err(self.too_large_to_copy()) } else { Ok(()) }
    }

    #[cold]
    fn too_large_to_copy(&self) -> Blocked {
        Blocked::by_value(format!("a copy of the value would take more than {} bytes of the host's memory", self.limit))
    }

    /// Counts and pays for the elements of a container.
    #[inline]
    pub fn count_elements(&mut self, vm: &mut Vm, count: usize) -> Result<(), Blocked> {
        vm.charge(count / 2)?;
        self.count_bytes(count * ELEMENT_BYTES)
    }

    /// Pays for what the length of a dict or a set does not show: its holes, and keys with one hash, each of which the
    /// host will compare with all the others.
    pub fn pay_for_table(vm: &mut Vm, table: Value) -> Res<()> {
        // A smaller table costs little, however its keys collide.
        const FEW: usize = 32;
        let may_collide = |key: &Value| !matches!(key, Value::Str(_) | Value::Int(_));
        let (slots, hashes): (usize, Vec<i64>) = match table {
            Value::Dict(id) if vm[id].positions().len() > FEW => {
                let (dict, slots) = (&vm[id], vm[id].positions());
                let first = dict.hashed_entry_from(slots.start);
                let entries = std::iter::successors(first, |&(.., next)| dict.hashed_entry_from(next));
                (slots.len(), entries.filter(|(entry, ..)| may_collide(&entry.key)).map(|it| it.0.hash).collect())
            }
            Value::Set(id) if vm[id].slot_count() > FEW => {
                let (set, slots) = (&vm[id], vm[id].slot_count());
                let entries = std::iter::successors(set.entry_from(0, slots), |&(_, next)| set.entry_from(next, slots));
                (slots, entries.filter(|(entry, _)| may_collide(&entry.key)).map(|it| it.0.hash).collect())
            }
            _ => return Ok(()),
        };
        vm.charge_items(slots)?;
        vm.charge(colliding_pairs(hashes))
    }

    /// Counts and pays for text or bytes that the host will copy.
    #[inline]
    pub fn count_copy(&mut self, vm: &mut Vm, bytes: usize) -> Result<(), Blocked> {
        vm.charge_bytes(bytes)?;
        self.count_bytes(bytes)
    }

    /// It may run script code, such as a property. What it returns is rooted.
    pub fn plain(&mut self, vm: &mut Vm, value: Value) -> Result<Plain, Blocked> {
        if let Value::Object(_) = value {
            if let Some((real, imaginary)) = complex::parts(&vm.heap, value) {
                return Ok(Plain::Complex(real, imaginary));
            }
            if let Some(handle::Handle(exposure)) = vm.heap.object(value) {
                return Ok(Plain::Handle(exposure.clone()));
            }
            if let Some(&namespace::Namespace(module)) = vm.heap.object(value) {
                return Ok(Plain::Like(namespace::snapshot(vm, module)?.into()));
            }
            if vm.heap.object::<dict::View>(value).is_some() && !vm.follows_first_revision() {
                let items = vm.items(value)?;
                return Ok(Plain::Like(vm.new_list(items)?));
            }
            let is_mutable = vm.is_a(value, &bytes::BYTEARRAY);
            if is_mutable || vm.is_a(value, &bytes::BYTES) {
                let content = bytes::as_slice(&vm.heap, value).unwrap_or_default().to_vec();
                self.count_copy(vm, content.len())?;
                return Ok(if is_mutable { Plain::ByteArray(content) } else { Plain::Bytes(content) });
            }
        }
        if let Value::Object(_) | Value::Instance(_) = value
            && let Some(plain) = take_apart(vm, value)?
        {
            return Ok(plain);
        }
        match vm.heap.payload(value) {
            payload if payload != value && vm.exception(value).is_none() => Ok(Plain::Like(payload)),
            _ => Err(Self::refusal(vm, value)),
        }
    }

    pub fn refusal(vm: &Vm, value: Value) -> Blocked {
        let is_lazy = matches!(value, Value::Iter(_)) || vm.is_generator(value);
        let advice = if is_lazy { " (wrap it in list())" } else { "" };
        Blocked::by_type(format!("a value of type '{}' cannot leave the sandbox{advice}", vm.type_name(value)))
    }

    /// The step of a path that leads to the value of `key`. It runs no script code.
    pub fn step_to(vm: &Vm, key: Value) -> String {
        match key {
            Value::Str(id) => format!("['{}']", vm.str(id)),
            Value::Int(int) => format!("[{int}]"),
            _ => format!("[<{}>]", vm.type_name(key)),
        }
    }
}

fn take_apart(vm: &mut Vm, value: Value) -> Res<Option<Plain>> {
    let answer = match plain_forms(vm).and_then(|known| known.get(&value)) {
        Some(&answer) => answer,
        None => vm.call_library("_boundary", "take_apart", &[value])?,
    };
    plain_forms(vm).map(|known| known.insert(value, answer));
    // A run that the first release began goes on with the forms that it had.
    let is_old = vm.follows_first_revision();
    Ok(match vm.heap.sequence(answer) {
        Some(&[_, plainer, tag @ Value::Str(_)]) if !is_old => Some(Plain::Tagged { tag, plainer }),
        Some(&[class, parts, ..]) => match vm.as_text(class) {
            Some(class) if is_old && class.starts_with("pathlib.") => None,
            Some(class) => Some(Plain::Shared(class, parts)),
            None => Some(Plain::Like(parts)),
        },
        _ => None,
    })
}

fn colliding_pairs(mut hashes: Vec<i64>) -> usize {
    hashes.sort_unstable();
    hashes.chunk_by(i64::eq).map(|run| run.len() * (run.len() - 1) / 2).sum()
}
