//! Exception groups, and the work of `except*`.

use super::base::{self, Data};
use super::classes::{BaseException, BaseExceptionGroup, Exception, ExceptionGroup};
use crate::prelude::*;
use crate::runtime::native::plural;

pub(super) const MEMBERS: &[Native] = &[
    native!(raw new, "BaseExceptionGroup.__new__(...)"),
    native!(text, "BaseExceptionGroup.__str__(self)"),
    native!(repr, "BaseExceptionGroup.__repr__(self)"),
    native!(derive, "BaseExceptionGroup.derive(self, exceptions, /)"),
    native!(split, "BaseExceptionGroup.split(self, condition, /)"),
    native!(subgroup, "BaseExceptionGroup.subgroup(self, condition, /)"),
    native!(crate::builtins::object::generic_alias, "BaseExceptionGroup.__class_getitem__(cls, item, /)"),
    getter!(|vm: &mut Vm, this: Data| Ok(vm[this].field("message")), "BaseExceptionGroup.message"),
    getter!(|vm: &mut Vm, this: Data| Ok(vm[this].field("exceptions")), "BaseExceptionGroup.exceptions"),
];

/// The exceptions in a group; `None` for any other value.
pub fn members(vm: &Vm, value: Value) -> Option<&[Value]> {
    vm.heap.sequence(vm.exception(value)?.field("exceptions")?)
}

fn new(vm: &mut Vm, args: Args<'_>) -> Res {
    let (mut class, args) = base::class_argument(vm, args, &BaseExceptionGroup)?;
    let &[message, given] = args.positional else {
        fail!(TypeError, "BaseExceptionGroup.__new__() takes exactly 2 arguments ({} given)", args.positional.len());
    };
    if vm.as_text(message).is_none() {
        fail!(TypeError, "BaseExceptionGroup.__new__() argument 1 must be str, not {}", vm.type_name(message));
    }
    if !vm.has_special(given, names::GETITEM) || vm.is_a(given, &crate::builtins::dict::DICT) {
        fail!(TypeError, "second argument (exceptions) must be a sequence");
    }
    let items = vm.items(given)?;
    if items.is_empty() {
        fail!(ValueError, "second argument (exceptions) must be a non-empty sequence");
    }
    if let Some(position) = items.iter().position(|&item| vm.exception(item).is_none()) {
        fail!(ValueError, "Item {position} of second argument (exceptions) is not an exception");
    }
    let are_ordinary = items.iter().all(|&item| vm.is_a(item, &Exception));
    if are_ordinary && class == Value::Type(&BaseExceptionGroup) {
        class = (&ExceptionGroup).into();
    } else if !are_ordinary && class == Value::Type(&ExceptionGroup) {
        fail!(TypeError, "Cannot nest BaseExceptions in an ExceptionGroup");
    } else if !are_ordinary && vm.is_subclass(class, (&Exception).into()) {
        fail!(TypeError, "Cannot nest BaseExceptions in '{}'", vm.class_name(class));
    }
    let (group, items) = (vm.blank_exception(class, args.positional)?, vm.new_tuple(&items)?);
    vm.update_exception(group, |data| data.fields = vec![("message", message), ("exceptions", items)]);
    Ok(group)
}

fn text(vm: &mut Vm, this: Value) -> Res<String> {
    let count = members(vm, this).map_or(0, <[Value]>::len);
    Ok(format!("{} ({count} sub-exception{})", vm.to_text(vm.exception_field(this, "message"))?, plural(count)))
}

/// Shows the members, and not the list that they came in, which may have changed since.
fn repr(vm: &mut Vm, this: This<Data>) -> Res<TextBuf> {
    let mut shown = vm.exception_field(this.value, "exceptions");
    if let [_, Value::List(_)] = base::arguments(vm, this.inner) {
        shown = vm.collect(shown)?.into();
    }
    let arguments = vm.new_tuple(&[vm.exception_field(this.value, "message"), shown])?;
    let mut out = TextBuf::new();
    out.push_str(vm, &vm.class_name(vm.type_of(this.value)))?;
    vm.write_repr(&mut out, arguments)?;
    Ok(out)
}

fn derive(vm: &mut Vm, this: Value, items: Value) -> Res {
    vm.call((&BaseExceptionGroup).into(), &[vm.exception_field(this, "message"), items])
}

/// A group like `original` with other members, or None if there are none.
fn regrouped(vm: &mut Vm, original: Value, items: Vec<Value>) -> Res {
    if items.is_empty() {
        return Ok(Value::None);
    }
    let items = vm.new_list(items)?;
    let group = vm.call_method(original, "derive", &[items])?;
    if members(vm, group).is_none() {
        fail!(TypeError, "derive must return an instance of BaseExceptionGroup");
    }
    let origin = origin_of(vm, original);
    vm.update_exception(group, |data| {
        [data.traceback, data.cause, data.context] = origin;
        data.suppress_context = true;
    });
    if let Some(notes) = vm.find_attr(original, names::NOTES)?.filter(|&notes| vm.has_special(notes, names::GETITEM)) {
        let notes = vm.collect(notes)?;
        vm.set_attr(group, names::NOTES, notes.into())?;
    }
    Ok(group)
}

/// The traceback, cause and context, which the parts of a group share with it.
fn origin_of(vm: &Vm, exception: Value) -> [Value; 3] {
    vm.exception(exception).map_or([Value::None; 3], |data| [data.traceback, data.cause, data.context])
}

type Test<'a> = &'a mut dyn FnMut(&mut Vm, Value) -> Res<bool>;

/// The part that passes the test and, if wanted, the rest. Either may be None.
fn partition(vm: &mut Vm, exception: Value, test: Test<'_>, wants_rest: bool) -> Res<[Value; 2]> {
    vm.charge(1)?;
    if test(vm, exception)? {
        return Ok([exception, Value::None]);
    }
    let Some(items) = members(vm, exception).map(<[Value]>::to_vec) else {
        return Ok([Value::None, if wants_rest { exception } else { Value::None }]);
    };
    let (mut passed, mut rest) = (Vec::new(), Vec::new());
    for item in items {
        let [inside, outside] = vm.nested(|vm| partition(vm, item, test, wants_rest))?;
        passed.extend(Some(inside).filter(|part| !part.is_none()));
        rest.extend(Some(outside).filter(|part| !part.is_none()));
    }
    Ok([regrouped(vm, exception, passed)?, regrouped(vm, exception, rest)?])
}

fn partition_by(vm: &mut Vm, group: Value, condition: Value, wants_rest: bool) -> Res<[Value; 2]> {
    if vm.is_callable(condition) && !condition.is_class() {
        return partition(
            vm,
            group,
            &mut |vm, item| vm.call(condition, &[item]).and_then(|answer| vm.truth(answer)),
            wants_rest,
        );
    }
    match vm.exception_matches(group, condition) {
        Err(raise) if raise.is(vm, &exceptions::TypeError) => {
            fail!(
                TypeError,
                "expected an exception type, a tuple of exception types, or a callable (other than a class)"
            )
        }
        checked => checked
            .and_then(|_| partition(vm, group, &mut |vm, item| vm.exception_matches(item, condition), wants_rest)),
    }
}

fn split(vm: &mut Vm, this: This<Data>, condition: Value) -> Res {
    let parts = partition_by(vm, this.value, condition, true)?;
    vm.new_tuple(&parts)
}

fn subgroup(vm: &mut Vm, this: This<Data>, condition: Value) -> Res {
    Ok(partition_by(vm, this.value, condition, false)?[0])
}

fn wrap(vm: &mut Vm, items: Value) -> Res {
    let message = vm.new_str("")?;
    vm.call((&BaseExceptionGroup).into(), &[message, items])
}

/// One `except*` clause: a tuple of what it catches and what is left.
pub fn split_for_clause(vm: &mut Vm, exception: Value, classes: Value) -> Res {
    let is_match = vm.exception_matches(exception, classes)?;
    let single = [classes];
    let is_group = |&class: &Value| vm.is_subclass(class, (&BaseExceptionGroup).into());
    if vm.heap.sequence(classes).unwrap_or(&single).iter().any(is_group) {
        fail!(TypeError, "catching ExceptionGroup with except* is not allowed. Use except instead.");
    }
    match (is_match, vm.is_a(exception, &BaseExceptionGroup)) {
        (true, true) => vm.new_tuple(&[exception, Value::None]),
        (true, false) => {
            let items = vm.new_tuple(&[exception])?;
            let group = wrap(vm, items)?;
            vm.new_tuple(&[group, Value::None])
        }
        (false, true) => {
            let parts = vm.call_method(exception, "split", &[classes])?;
            let is_part = |&part: &Value| part.is_none() || vm.is_a(part, &BaseException);
            match parts {
                Value::Tuple(id) if vm[id].len() >= 2 && vm[id][..2].iter().all(is_part) => {
                    vm.new_tuple(&[vm[id][0], vm[id][1]])
                }
                _ => fail!(TypeError, "{}.split must return a 2-tuple of exceptions or None", vm.type_name(exception)),
            }
        }
        (false, false) => vm.new_tuple(&[Value::None, exception]),
    }
}

/// What is left to raise after the `except*` clauses. Parts of the original that come back keep its structure.
pub fn regroup(vm: &mut Vm, original: Value, raised: ListId) -> Res {
    let raised: Vec<Value> = vm[raised].iter().copied().filter(|item| !item.is_none()).collect();
    if !vm.is_a(original, &BaseExceptionGroup) {
        return Ok(raised.first().copied().unwrap_or(Value::None));
    }
    let (mut pending, mut new): (Vec<Value>, Vec<Value>) =
        raised.into_iter().partition(|&item| origin_of(vm, item) == origin_of(vm, original));
    let mut leaves = hashbrown::HashSet::new();
    while let Some(item) = pending.pop() {
        vm.charge(1)?;
        if leaves.insert(item) {
            pending.extend_from_slice(members(vm, item).unwrap_or_default());
        }
    }
    let is_kept = &mut |vm: &mut Vm, item| Ok(members(vm, item).is_none() && leaves.contains(&item));
    new.extend(Some(partition(vm, original, is_kept, false)?[0]).filter(|kept| !kept.is_none()));
    if new.len() <= 1 {
        return Ok(new.pop().unwrap_or(Value::None));
    }
    let items = vm.new_list(new)?;
    wrap(vm, items)
}
