//! `hash()`.

use crate::builtins::{bytes, float, int, tuple};
use crate::prelude::*;
use crate::runtime::object::Instance;

/// CPython's, so that sets of tuples that hold None come out in its order.
const NONE_HASH: i64 = 0xFCA8_6420;

impl Heap {
    /// The hash, if it takes no script code and little work.
    #[inline]
    pub fn quick_hash(&self, value: Value) -> Option<i64> {
        match value {
            Value::Str(id) => {
                (self[id].char_count() <= super::quick_comparison::QUICK_BYTES).then(|| self.str_hash(id))
            }
            Value::Int(int) => Some(int::hash_small(int)),
            Value::Tuple(id) => tuple::quick_hash(self, id),
            Value::Float(float) => Some(float::hash(float.get())),
            Value::None => Some(NONE_HASH),
            Value::Object(id) => self[id].object().quick_hash().or_else(|| bytes::quick_hash(self, id)),
            Value::Instance(id) => self.quick_hash_of_instance(id),
            Value::Class(id) => (self[id].hash.0 == self.special_changes).then_some(self[id].hash.1),
            Value::Type(class) => Some(super::identity::of_builtin_class(class) >> 4),
            _ => value.small_int(),
        }
    }

    #[inline(never)]
    fn quick_hash_of_instance(&self, instance: Id<Instance>) -> Option<i64> {
        self.quick_hash(self.hashed_as(instance)?)
    }
}

impl Vm {
    #[inline]
    pub fn hash(&mut self, value: Value) -> Res<i64> {
        self.heap.quick_hash(value).map_or_else(|| self.full_hash(value), Ok)
    }

    fn full_hash(&mut self, value: Value) -> Res<i64> {
        let scope = self.scope();
        self.root(value);
        self.charge(1)?;
        self.learn_likeness(self.type_of(value));
        let hash = match self.heap.compared_as(value) {
            Value::Str(id) => {
                self.charge_bytes(self[id].char_count() / 4)?;
                self.heap.str_hash(id)
            }
            Value::Tuple(id) => self.nested(|vm| tuple::hash(vm, id))?,
            _ => {
                let Some(method) = self.special(value, names::HASH).filter(|method| !method.is_none()) else {
                    fail!(TypeError, "unhashable type: '{}'", self.type_name(value));
                };
                let result = self.call_found(method, value, Args::default())?;
                if let (Value::Class(id), Value::Native(native), Value::Int(hash)) = (value, method, result)
                    && native.known == Some(Known::ObjectHash)
                    && !self.forgoes_shortcuts
                {
                    self[id].hash = (self.heap.special_changes, hash);
                }
                match self.heap.payload(result) {
                    Value::BigInt(id) => int::hash_big(&self[id]),
                    result => match result.small_int() {
                        Some(-1) => -2,
                        Some(hash) => hash,
                        None => fail!(TypeError, "__hash__ method should return an integer"),
                    },
                }
            }
        };
        self.release(scope);
        Ok(hash)
    }
}

/// A hash for a `HashTable`, which reads the high bits that the hash of a string lacks.
pub fn spread_hash(hash: i64) -> u64 {
    (hash as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
