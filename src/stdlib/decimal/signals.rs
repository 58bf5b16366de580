//! Between sets of conditions and the exception classes that stand for them.

use super::context::Context;
use super::math::Conditions;
use crate::builtins::dict;
use crate::prelude::*;

/// What a `SignalDict` is built on.
pub static SIGNAL_ACCESS: &[Native] = &[
    native!(all_signals, "decimal.all_signals()"),
    native!(read_signal, "decimal.read_signal(context, is_trap, signal, /)"),
    native!(write_signal, "decimal.write_signal(context, is_trap, signal, is_on, /)"),
];

fn classes(vm: &mut Vm, table: &mut dyn Iterator<Item = (Conditions, &str)>, chosen: Conditions) -> Res<Vec<Value>> {
    table.filter(|(own, _)| own.meets(chosen)).map(|(_, name)| vm.import_member("decimal", name)).collect()
}

/// The classes of the signals.
pub fn to_list(vm: &mut Vm, signals: Conditions) -> Res {
    let classes = classes(vm, &mut Conditions::signals(), signals)?;
    vm.new_list(classes)
}

/// The most serious signal, with the list of all the conditions as its argument.
#[cold]
pub fn raise<T>(vm: &mut Vm, trapped: Conditions) -> Res<T> {
    let signal = classes(vm, &mut Conditions::signals(), trapped)?.first().copied().unwrap_or(Value::None);
    let conditions = classes(vm, &mut Conditions::NAMES.into_iter(), trapped)?;
    let conditions = vm.new_list(conditions)?;
    Err(vm.raise(signal, &[conditions]))
}

/// As a context's repr lists them: each signal in the place of the first of its conditions.
pub fn describe(conditions: Conditions) -> String {
    let mut met: Vec<_> = Conditions::NAMES.into_iter().filter(|(own, _)| own.meets(conditions)).collect();
    // CPython's order is alphabetical, but that `FloatOperation` stands where a name in N would.
    met.sort_by_key(|&(own, name)| if own == Conditions::FLOAT { "N" } else { name });
    let mut names = Vec::new();
    for (own, _) in met {
        let signal = Conditions::signals().find(|(all, name)| all.meets(own) && !names.contains(name));
        names.extend(signal.map(|(_, name)| name));
    }
    names.join(", ")
}

fn from_class(vm: &mut Vm, class: Value) -> Res<Conditions> {
    for (signal, name) in Conditions::signals() {
        if vm.import_member("decimal", name)? == class {
            return Ok(signal);
        }
    }
    Err(key_error(
        vm,
        "valid values for signals are:\n  [InvalidOperation, FloatOperation, DivisionByZero,\n   \
         Overflow, Underflow, Subnormal, Inexact, Rounded,\n   Clamped]",
    ))
}

fn key_error(vm: &mut Vm, message: &str) -> Raise {
    vm.new_str(message).map_or_else(|raise| raise, |message| vm.raise(&exceptions::KeyError, &[message]))
}

/// Reads a list of signals, or a mapping.
pub fn from_collection(vm: &mut Vm, collection: Value) -> Res<Conditions> {
    if !matches!(vm.heap.payload(collection), Value::List(_)) {
        return from_mapping(vm, collection);
    }
    let mut signals = Conditions::NONE;
    for class in vm.items(collection)? {
        vm.charge(4)?;
        signals |= from_class(vm, class)?;
    }
    Ok(signals)
}

/// Reads a dict or a `SignalDict`, which must have exactly the signals as keys.
pub fn from_mapping(vm: &mut Vm, mapping: Value) -> Res<Conditions> {
    let is_dict = matches!(vm.heap.payload(mapping), Value::Dict(_));
    if !is_dict && vm.import_member("_decimal_views", "SignalDict")? != vm.type_of(mapping) {
        fail!(TypeError, "argument must be a signal dict");
    }
    let entries = dict::new(vm)?;
    dict::merge(vm, entries, mapping)?;
    let mut signals = Conditions::NONE;
    for (signal, name) in Conditions::signals() {
        let class = vm.import_member("decimal", name)?;
        match dict::get(vm, entries, class)? {
            Some(is_on) if vm[entries].len() == Conditions::signals().count() => {
                signals |= if vm.truth(is_on)? { signal } else { Conditions::NONE };
            }
            _ => return Err(key_error(vm, "invalid signal dict")),
        }
    }
    Ok(signals)
}

fn all_signals(vm: &mut Vm) -> Res {
    to_list(vm, Conditions::signals().fold(Conditions::NONE, |all, (signal, _)| all | signal))
}

fn read_signal(vm: &mut Vm, context: Ref<Context>, is_trap: bool, class: Value) -> Res<bool> {
    let signal = from_class(vm, class)?;
    Ok(vm[context].signals(is_trap).meets(signal))
}

fn write_signal(vm: &mut Vm, context: Ref<Context>, is_trap: bool, class: Value, is_on: bool) -> Res<()> {
    let signal = from_class(vm, class)?;
    let signals = vm[context].signals(is_trap);
    *signals = if is_on { *signals | signal } else { signals.without(signal) };
    Ok(())
}
