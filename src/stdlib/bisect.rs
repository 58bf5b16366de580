//! `bisect`.

use crate::builtins::list;
use crate::builtins::sequence::{item_is_less, sized_index};
use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("bisect").natives(&[FUNCTIONS])];

/// Where an item goes among those equal to it.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

macro_rules! function {
    ($name:literal, $function:ident, $side:ident) => {
        native!(
            |vm: &mut Vm, sequence: Value, item: Value, Opt(low): Opt<i64>, high: Option<Value>, key: Option<Value>| {
                let search = Search::new(vm, sequence, low, high, key, Side::$side)?;
                search.$function(vm, item)
            },
            concat!("bisect.", $name, "(a, x, lo=, hi=, *, key=)")
        )
    };
}

pub static FUNCTIONS: &[Native] = &[
    function!("bisect_left", position, Left),
    function!("bisect_right", position, Right),
    function!("insort_left", insert, Left),
    function!("insort_right", insert, Right),
    constant!(|vm: &mut Vm| Ok(alias_of(vm, "bisect_right")), "bisect.bisect"),
    constant!(|vm: &mut Vm| Ok(alias_of(vm, "insort_right")), "bisect.insort"),
];

/// A native's identity is its address, so an alias is looked up where the module's own attribute is.
fn alias_of(vm: &Vm, name: &str) -> Option<Value> {
    let mut functions = vm.library.find("bisect")?.module.natives.iter().copied().flatten();
    functions.find(|function| function.name == name).map(Value::Native)
}

#[derive(Clone, Copy)]
struct Search {
    sequence: Value,
    low: i64,
    high: i64,
    key: Option<Value>,
    side: Side,
}

impl Search {
    fn new(
        vm: &mut Vm,
        sequence: Value,
        low: Option<i64>,
        high: Option<Value>,
        key: Option<Value>,
        side: Side,
    ) -> Res<Self> {
        /// CPython takes this as it does None.
        const TO_THE_END: i64 = -1;
        let high = match high {
            None => TO_THE_END,
            Some(high) => sized_index(vm, high, &exceptions::OverflowError)?
                .ok_or_else(|| error!(TypeError, "argument should be integer or None, not '{}'", vm.type_name(high)))?,
        };
        let low = low.unwrap_or(0);
        if low < 0 {
            fail!(ValueError, "lo must be non-negative");
        }
        let high = if high == TO_THE_END { vm.len(sequence)? as i64 } else { high };
        Ok(Self { sequence, low, high, key, side })
    }

    #[inline]
    fn key_of(self, vm: &mut Vm, item: Value) -> Res {
        self.key.map_or(Ok(item), |key| vm.call(key, &[item]))
    }

    fn position(self, vm: &mut Vm, wanted: Value) -> Res<i64> {
        let Self { mut low, mut high, .. } = self;
        vm.charge(high.abs_diff(low).max(1).ilog2() as usize / 2)?;
        while low < high {
            let middle = low.midpoint(high);
            let listed = vm.heap.sequence(self.sequence).and_then(|items| items.get(middle as usize).copied());
            let item = listed.map_or_else(|| vm.get_item(self.sequence, middle.into()), Ok)?;
            let key = self.key_of(vm, item)?;
            let is_before = match self.side {
                Side::Left => item_is_less(vm, key, wanted)?,
                Side::Right => !item_is_less(vm, wanted, key)?,
            };
            if is_before { low = middle + 1 } else { high = middle }
        }
        Ok(low)
    }

    fn insert(self, vm: &mut Vm, item: Value) -> Res<()> {
        let key = self.key_of(vm, item)?;
        let position = self.position(vm, key)?;
        match self.sequence {
            Value::List(list) => list::insert(vm, list, position as usize, item),
            sequence => vm.call_method(sequence, "insert", &[position.into(), item]).map(drop),
        }
    }
}
