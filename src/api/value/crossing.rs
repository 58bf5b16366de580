//! Copies a [`Value`] into the sandbox, and a sandbox value out.

use super::{Format, Value};
use crate::builtins::int::BigInt;
use crate::builtins::{bytes, complex, dict, float};
use crate::eval::vm::Vm;
use crate::host::values::convert_nested;
use crate::host::values::makers::{make_for_host, set_for_host};
use crate::host::values::{Blocked, Plain, SizeBudget, classes};
use crate::runtime::heap::Value as Inner;

const CLASSES: [(Format, &str); 7] = [
    (Format::Decimal, "decimal.Decimal"),
    (Format::Fraction, "fractions.Fraction"),
    (Format::Uuid, "uuid.UUID"),
    (Format::Date, "datetime.date"),
    (Format::Time, "datetime.time"),
    (Format::DateTime, "datetime.datetime"),
    (Format::TimeDelta, "datetime.timedelta"),
];

/// All that it makes stays rooted until the caller releases its scope. `depth` counts the containers around `value`.
pub fn copy_in(vm: &mut Vm, value: &Value, depth: usize) -> Result<Inner, Blocked> {
    Ok(match value {
        Value::None => Inner::None,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(int) => (*int).into(),
        Value::Float(number) => float::with_identity(vm, *number).into(),
        Value::Complex(real, imaginary) => complex::new(vm, *real, *imaginary)?,
        Value::Str(text) => vm.admit_text(text).and_then(|()| vm.new_str(text))?,
        Value::Bytes(content) => bytes::new(vm, content)?,
        Value::Formatted(format, text) => parse(vm, *format, text)?,
        Value::List(items) => {
            let items = items_in(vm, items, depth)?;
            vm.new_list(items)?
        }
        Value::Tuple(items) => {
            let items = items_in(vm, items, depth)?;
            vm.new_tuple(&items)?
        }
        Value::Set(items) | Value::FrozenSet(items) => {
            let items = items_in(vm, items, depth)?;
            set_for_host(vm, matches!(value, Value::FrozenSet(_)), &items)?.into()
        }
        Value::Dict(entries) => convert_nested(vm, depth, |vm| {
            let target = dict::new(vm)?;
            for (key, value) in entries {
                let key = copy_in(vm, key, depth + 1).map_err(|blocked| blocked.within(".keys()"))?;
                let value =
                    copy_in(vm, value, depth + 1).map_err(|blocked| blocked.within(SizeBudget::step_to(vm, key)))?;
                dict::set(vm, target, key, value)?;
            }
            Ok(target.into())
        })?,
    })
}

fn items_in(vm: &mut Vm, items: &[Value], depth: usize) -> Result<Vec<Inner>, Blocked> {
    vm.reserve(items.len() * size_of::<Inner>())?;
    convert_nested(vm, depth, |vm| at_each(items, |item| copy_in(vm, item, depth + 1)))
}

fn at_each<A, B>(items: &[A], mut convert: impl FnMut(&A) -> Result<B, Blocked>) -> Result<Vec<B>, Blocked> {
    let located = |(index, item)| convert(item).map_err(|blocked| blocked.within(format_args!("[{index}]")));
    items.iter().enumerate().map(located).collect()
}

fn parse(vm: &mut Vm, format: Format, text: &str) -> Result<Inner, Blocked> {
    let Some((_, class)) = CLASSES.iter().find(|(known, _)| *known == format) else {
        let int =
            text.parse::<BigInt>().map_err(|()| Blocked::by_value("these are not the digits of an int".into()))?;
        return Ok(crate::builtins::int::from_big(vm, int)?);
    };
    let arguments = [vm.new_str(class)?, vm.new_str(text)?];
    Ok(make_for_host(vm, "from_text", &arguments)?)
}

/// `depth` counts the containers around `value`.
pub fn copy_out(vm: &mut Vm, bounds: &mut SizeBudget, value: Inner, depth: usize) -> Result<Value, Blocked> {
    let copy = match uncounted_copy_out(vm, bounds, value, depth) {
        Err(blocked) if bounds.takes_reprs && blocked.is_of_type() => Value::from(&*bounds.repr(vm, value)?),
        copy => copy?,
    };
    bounds.count_host_bytes(block_bytes(&copy)).map(|()| copy)
}

/// The block that a value owns, without those of its items.
fn block_bytes(value: &Value) -> usize {
    const OVERHEAD: usize = 16;
    let bytes = match value {
        Value::Str(text) | Value::Formatted(_, text) => text.capacity(),
        Value::Bytes(content) => content.capacity(),
        Value::List(items) | Value::Tuple(items) | Value::Set(items) | Value::FrozenSet(items) => {
            items.capacity() * size_of::<Value>()
        }
        Value::Dict(entries) => entries.capacity() * size_of::<(Value, Value)>(),
        _ => 0,
    };
    if bytes == 0 { 0 } else { bytes + OVERHEAD }
}

fn uncounted_copy_out(vm: &mut Vm, bounds: &mut SizeBudget, value: Inner, depth: usize) -> Result<Value, Blocked> {
    Ok(match value {
        Inner::None => Value::None,
        Inner::False | Inner::True => Value::Bool(value == Inner::True),
        Inner::Int(int) => Value::Int(int),
        Inner::Float(number) => Value::Float(float::without_identity(number.get())),
        Inner::Str(id) => {
            bounds.count_copy(vm, vm.str(id).len())?;
            if vm.heap.holds_surrogate(vm.str(id)) {
                return Err(Blocked::by_value("a Rust string cannot hold a lone surrogate".to_owned()));
            }
            vm.str(id).into()
        }
        Inner::BigInt(id) => {
            // Writing decimal digits takes far longer than copying them.
            let bytes = crate::runtime::heap::Trace::extra_bytes(&vm[id]);
            vm.charge(bytes)?;
            bounds.count_bytes(3 * bytes)?;
            Value::Formatted(Format::BigInt, vm[id].to_string())
        }
        Inner::List(id) => Value::List(items_out(vm, bounds, vm[id].clone(), depth)?),
        Inner::Tuple(id) => Value::Tuple(items_out(vm, bounds, vm[id].to_vec(), depth)?),
        Inner::Set(id) => {
            SizeBudget::pay_for_table(vm, value)?;
            let make = if vm[id].is_frozen { Value::FrozenSet } else { Value::Set };
            let originals: Vec<Inner> = vm[id].iter().collect();
            let mut items = items_out(vm, bounds, originals.clone(), depth)?;
            keep_apart(vm, bounds, originals.into_iter().zip(&mut items).collect(), "elements of a set")?;
            make(items)
        }
        Inner::Dict(id) => {
            SizeBudget::pay_for_table(vm, value)?;
            let entries: Vec<_> = vm[id].iter().collect();
            bounds.count_elements(vm, 2 * entries.len())?;
            entries.iter().flat_map(|&(key, value)| [key, value]).for_each(|part| vm.root(part));
            let convert = |vm: &mut Vm, bounds: &mut SizeBudget, (key, value)| {
                let copy = copy_out(vm, bounds, key, depth + 1).map_err(|blocked| blocked.within(".keys()"))?;
                let value = copy_out(vm, bounds, value, depth + 1);
                Ok((copy, value.map_err(|blocked| blocked.within(SizeBudget::step_to(vm, key)))?))
            };
            let mut copies: Vec<(Value, Value)> =
                convert_nested(vm, depth, |vm| entries.iter().map(|&entry| convert(vm, bounds, entry)).collect())?;
            let keys = entries.iter().zip(&mut copies).map(|(&(key, _), (copy, _))| (key, copy));
            keep_apart(vm, bounds, keys.collect(), "keys of a dict")?;
            Value::Dict(copies)
        }
        _ => match bounds.plain(vm, value)? {
            Plain::Like(plainer) | Plain::Tagged { plainer, .. } => {
                convert_nested(vm, depth, |vm| uncounted_copy_out(vm, bounds, plainer, depth + 1))?
            }
            Plain::Complex(real, imaginary) => Value::Complex(real, imaginary),
            Plain::Bytes(content) | Plain::ByteArray(content) => Value::Bytes(content),
            Plain::Handle(_) => return Err(SizeBudget::refusal(vm, value)),
            Plain::Shared(class, _) if classes::package_of(&class).is_some() => {
                let plainer = classes::plain_form(vm, &class, value)?;
                convert_nested(vm, depth, |vm| uncounted_copy_out(vm, bounds, plainer, depth + 1))?
            }
            Plain::Shared(class, _) => formatted(vm, bounds, &class, value)?,
        },
    })
}

/// Keys that differ in the sandbox can be equal in their plain forms, as an enum's member and its value are.
fn keep_apart(vm: &mut Vm, bounds: &mut SizeBudget, keys: Vec<(Inner, &mut Value)>, what: &str) -> Result<(), Blocked> {
    if keys.iter().all(|(key, _)| matches!(key, Inner::Str(_)) || !key.is_on_heap()) {
        return Ok(());
    }
    let mut seen = hashbrown::HashSet::new();
    for (key, copy) in keys {
        if bounds.takes_reprs && seen.contains(&format!("{copy:?}")) {
            *copy = Value::from(&*bounds.repr(vm, key)?);
        }
        if !seen.insert(format!("{copy:?}")) {
            return Err(Blocked::by_type(format!("two {what} would become equal")));
        }
    }
    Ok(())
}

/// `items` is a snapshot, since converting one can run script code that changes the container.
fn items_out(vm: &mut Vm, bounds: &mut SizeBudget, items: Vec<Inner>, depth: usize) -> Result<Vec<Value>, Blocked> {
    bounds.count_elements(vm, items.len())?;
    items.iter().for_each(|&item| vm.root(item));
    convert_nested(vm, depth, |vm| at_each(&items, |&item| copy_out(vm, bounds, item, depth + 1)))
}

fn formatted(vm: &mut Vm, bounds: &mut SizeBudget, class: &str, value: Inner) -> Result<Value, Blocked> {
    let &(format, _) =
        CLASSES.iter().find(|(_, known)| *known == class).ok_or_else(|| SizeBudget::refusal(vm, value))?;
    let (function, class) = (vm.import_member("_boundary", "to_text")?, vm.new_str(class)?);
    let text = vm.call(function, &[class, value])?;
    let text = vm.to_text(text)?;
    bounds.count_copy(vm, text.len())?;
    Ok(Value::Formatted(format, (*text).to_owned()))
}
