//! `id()`. It comes from a counter or a name, not an address, so that a run can be repeated exactly.

use crate::prelude::*;

/// Ids look like aligned addresses.
const FIRST_IDENTITY: i64 = 0x7F00_0000_0000;
const ALIGNMENT: i64 = 16;

/// How many ids each [`Region`] has.
const REGION_SIZE: u64 = 1 << 40;

/// What an entry of `Vm::identities` counts as.
pub const IDENTITY_BYTES: usize = 2 * size_of::<Value>();

/// The ways of giving ids. Before them lies the region of those that a script's objects get from the counter.
#[derive(Clone, Copy)]
enum Region {
    Loading = 1,
    Types,
    Natives,
    Modules,
    /// The values that library modules define.
    Originals,
}

impl Region {
    fn start(self) -> u64 {
        self as u64 * REGION_SIZE
    }

    fn identity_of(self, hash: u64) -> i64 {
        numbered((self.start() + hash % REGION_SIZE).cast_signed())
    }
}

fn numbered(number: i64) -> i64 {
    FIRST_IDENTITY + ALIGNMENT * number
}

#[inline(never)]
pub fn of_builtin_class(class: &Type) -> i64 {
    Region::Types.identity_of(stable_hash(class.qualified_name))
}

impl Vm {
    /// `id(value)`
    pub fn identity(&mut self, value: Value) -> i64 {
        match value {
            Value::Type(class) => return of_builtin_class(class),
            Value::Native(native) => return Region::Natives.identity_of(stable_hash(native.qualified_name)),
            Value::Module(module) => return Region::Modules.identity_of(stable_hash(self.name_of_module(module))),
            _ if let Some(&identity) = self.identities.get(&value) => return identity,
            _ => {}
        }
        let identity = match self.place_of_original(value) {
            Some(place) => Region::Originals.identity_of(place),
            None => {
                self.identities_given += 1;
                numbered(self.identities_given)
            }
        };
        self.heap.bytes += IDENTITY_BYTES;
        self.identities.insert(value, identity);
        identity
    }

    /// Has the ids that are given while a module loads counted apart. They are then the same whenever it is loaded, and
    /// loading it changes no other.
    pub fn with_identities_of<T>(&mut self, module: &str, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = Region::Loading.start() + stable_hash(module) % (REGION_SIZE / 2);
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
