//! Remembers the keys of the objects read so far.
//!
//! Records repeat their keys in the same order. So the reader can guess the next key and only compare it, and can give
//! all the records of one shape the same key table. This lasts from one call to the next, for JSON Lines.

use hashbrown::{HashMap, HashTable};

use super::strings::plain_length;
use crate::builtins::dict;
use crate::eval::vm::Local;
use crate::prelude::*;
use crate::runtime::protocol::spread_hash;

const MAX_KEY_BYTES: usize = 128;

/// The most keys, shapes and template entries held. Each takes about a hundred bytes.
const MAX_WEIGHT: usize = 8192;

/// A sequence of keys.
pub type ShapeId = u32;

/// The shape of no keys.
pub const EMPTY: ShapeId = 0;

/// Where a key is expected: after the last key of a shape, or first in the object that is that key's value.
#[derive(Clone, Copy)]
pub struct Context {
    pub shape: ShapeId,
    pub is_inside: bool,
}

#[derive(Clone, Copy, Default)]
enum Sharing {
    #[default]
    Unseen,
    SeenOnce,
    Template(DictId),
    RepeatsKey,
}

#[derive(Clone, Copy, Default)]
struct Shape {
    /// The key and shape that came last time, indexed by `Context::is_inside`. The key needs no escapes.
    guesses: [Option<(StrId, ShapeId)>; 2],
    sharing: Sharing,
}

#[derive(Clone, Default)]
pub struct Shapes {
    shapes: Vec<Shape>,
    successors: HashMap<(ShapeId, Value), ShapeId>,
    keys: HashTable<StrId>,
    /// Keeps the keys and templates alive, also while a reader has taken this out of the VM.
    kept: Option<ListId>,
    weight: usize,
}

impl Local for Shapes {
    fn trace(&self, tracer: &mut Tracer) {
        if let Some(kept) = self.kept {
            tracer.value(kept);
        }
    }

    fn extra_bytes(&self) -> usize {
        self.shapes.capacity() * size_of::<Shape>() + self.successors.allocation_size() + self.keys.allocation_size()
    }
}

impl Shapes {
    /// A hook that reads JSON meanwhile starts with none.
    pub fn take(vm: &mut Vm) -> Res<Self> {
        let mut this = std::mem::take(vm.local::<Self>());
        match this.kept {
            Some(kept) => vm.root(kept),
            None => (this.shapes, this.kept) = (vec![Shape::default()], Some(vm.empty_list()?)),
        }
        Ok(this)
    }

    pub fn give_back(self, vm: &mut Vm) {
        if !self.is_full() {
            *vm.local() = self;
        }
    }

    fn is_full(&self) -> bool {
        self.weight >= MAX_WEIGHT
    }

    fn keep(&mut self, vm: &mut Vm, value: Value, weight: usize) -> Res<()> {
        self.weight += weight;
        self.kept.map_or(Ok(()), |kept| vm.push(kept, value))
    }

    #[inline(always)]
    pub fn guess(&self, context: Context) -> Option<(StrId, ShapeId)> {
        self.shapes[context.shape as usize].guesses[usize::from(context.is_inside)]
    }

    /// The string for a key that was not guessed, and the shape that it leads to if that is followed.
    pub fn learn(&mut self, vm: &mut Vm, context: Option<Context>, text: &str) -> Res<(StrId, Option<ShapeId>)> {
        let Some(key) = self.intern(vm, text)? else { return Ok((vm.new_str_id(text)?, None)) };
        let Some(context) = context else { return Ok((key, None)) };
        let step = (if context.is_inside { EMPTY } else { context.shape }, Value::Str(key));
        let shape = match self.successors.get(&step) {
            Some(&shape) => shape,
            None if self.is_full() => return Ok((key, None)),
            None => {
                let shape = self.shapes.len() as ShapeId;
                self.shapes.push(Shape::default());
                self.successors.insert(step, shape);
                self.weight += 1;
                shape
            }
        };
        if plain_length(text.as_bytes(), false) == text.len() {
            self.shapes[context.shape as usize].guesses[usize::from(context.is_inside)] = Some((key, shape));
        }
        Ok((key, Some(shape)))
    }

    fn intern(&mut self, vm: &mut Vm, text: &str) -> Res<Option<StrId>> {
        if text.len() > MAX_KEY_BYTES {
            return Ok(None);
        }
        let hash = spread_hash(vm.heap.text_hash(text));
        let known = self.keys.find(hash, |&key| vm.str(key) == text).copied();
        if known.is_some() || self.is_full() {
            return Ok(known);
        }
        let key = vm.new_str_id(text)?;
        self.keep(vm, key.into(), 1)?;
        self.keys.insert_unique(hash, key, |&key| spread_hash(vm.heap.str_hash(key)));
        Ok(Some(key))
    }

    /// The dict whose key table an object of this shape can share. A shape gets one when it comes a second time.
    #[inline]
    pub fn template(&mut self, vm: &mut Vm, shape: ShapeId, keys: &[StrId]) -> Res<Option<DictId>> {
        let sharing = match self.shapes[shape as usize].sharing {
            Sharing::Template(template) => return Ok(Some(template)),
            Sharing::Unseen => Sharing::SeenOnce,
            Sharing::SeenOnce if !self.is_full() => {
                let template = dict::template(vm, keys)?;
                self.keep(vm, template.into(), keys.len() + 2)?;
                if vm[template].len() == keys.len() { Sharing::Template(template) } else { Sharing::RepeatsKey }
            }
            unchanged => unchanged,
        };
        self.shapes[shape as usize].sharing = sharing;
        Ok(if let Sharing::Template(template) = sharing { Some(template) } else { None })
    }
}
