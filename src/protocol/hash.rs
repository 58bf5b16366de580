//! Hashes and identities.

use crate::prelude::*;
use crate::types::{float, int, tuple};

/// CPython's, so that sets of tuples that hold None come out in its order.
const NONE_HASH: i64 = 0xFCA8_6420;

const FIRST_IDENTITY: i64 = 0x7F00_0000_0000;
/// How many ids each way of giving them has.
const REGION: u64 = 1 << 40;

impl Heap {
    /// The hash, if it takes no script code and little work.
    #[inline]
    pub fn quick_hash(&self, value: Value) -> Option<i64> {
        match value {
            Value::Str(id) => (self[id].char_count() <= super::comparison::QUICK_BYTES).then(|| self.str_hash(id)),
            Value::Int(int) => Some(int::hash_small(int)),
            Value::Tuple(id) => tuple::quick_hash(self, id),
            Value::Float(float) => Some(float::hash(float.get())),
            Value::None => Some(NONE_HASH),
            Value::Object(id) => self[id].object().quick_hash(),
            _ => value.small_int(),
        }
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
        let hash = match value {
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

    /// `id(value)`. It comes from a counter or a name, not an address, so that a run can be repeated exactly.
    pub fn identity(&mut self, value: Value) -> i64 {
        let named = |region: u64, hash: u64| FIRST_IDENTITY + 16 * (region * REGION + hash % REGION).cast_signed();
        match value {
            Value::Type(class) => return named(2, stable_hash(class.qualified_name)),
            Value::Native(native) => return named(3, stable_hash(native.qualified_name)),
            Value::Module(module) => return named(4, stable_hash(self.module_name(module))),
            _ if let Some(&identity) = self.identities.get(&value) => return identity,
            _ => {}
        }
        let identity = self.place_of_original(value).map(|place| named(5, place)).unwrap_or_else(|| {
            self.identities_given += 1;
            FIRST_IDENTITY + 16 * self.identities_given
        });
        self.heap.bytes += 32;
        self.identities.insert(value, identity);
        identity
    }

    /// Has the ids that are given while a module loads counted apart. They are then the same whenever it is loaded, and
    /// loading it changes no other.
    pub fn with_identities_of<T>(&mut self, module: &str, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = REGION + stable_hash(module) % (REGION / 2);
        let outer = std::mem::replace(&mut self.identities_given, start.cast_signed());
        let result = work(self);
        self.identities_given = outer;
        result
    }
}

/// The same in every process and release (FNV-1a).
pub fn stable_hash(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}
