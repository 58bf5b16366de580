//! Conversions of a native's arguments and results.

use crate::builtins::int::BigInt;
use crate::prelude::*;
use crate::runtime::raise::Fault;

/// A parameter type. Handles of built-in types also accept instances of subclasses.
pub trait FromArg: Sized {
    /// `value` is unbound for an absent argument.
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self>;
}

/// A result type.
pub trait IntoValue {
    fn into_value(self, vm: &mut Vm) -> Res;
}

/// The error of a [`FromArg`] that was given another type; it becomes "f() argument 1 must be `expected`, not ...".
#[cold]
pub fn mismatch(expected: &'static str, found: Value) -> Raise {
    Fault::Argument { position: 0, expected, found }.into()
}

/// An optional argument for which None is a value like any other. (`Option<T>` takes None as absent.)
pub struct Opt<T = Value>(pub Option<T>);

/// An argument both as it was passed, perhaps an instance of a subclass, and as converted.
#[derive(Clone, Copy)]
pub struct This<T> {
    pub value: Value,
    pub inner: T,
}

impl FromArg for Value {
    #[inline]
    fn from_arg(_: &mut Vm, value: Value) -> Res<Self> {
        Ok(value)
    }
}

impl<T: FromArg> FromArg for Opt<T> {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        Ok(Self(if value.is_bound() { Some(T::from_arg(vm, value)?) } else { None }))
    }
}

impl<T: FromArg> FromArg for Option<T> {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        Ok(if matches!(value, Value::Unbound | Value::None) { None } else { Some(T::from_arg(vm, value)?) })
    }
}

impl<T: FromArg> FromArg for This<T> {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        Ok(Self { value, inner: T::from_arg(vm, value)? })
    }
}

/// Anything with `__index__`.
impl FromArg for i64 {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        vm.to_index(value)
    }
}

/// Anything with `__float__` or `__index__`.
impl FromArg for f64 {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        crate::builtins::float::to_f64(vm, value)
    }
}

/// The truth of any value; false when absent.
impl FromArg for bool {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        Ok(value.is_bound() && vm.truth(value)?)
    }
}

impl FromArg for Text {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        vm.as_text(value).ok_or_else(|| mismatch("str", value))
    }
}

impl<T: Object> FromArg for Ref<T> {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        let expected = || std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
        vm.heap.downcast(value).ok_or_else(|| mismatch(expected(), value))
    }
}

macro_rules! handles {
    ($($handle:ty: $variant:ident $name:literal,)*) => {$(
        impl FromArg for $handle {
            #[inline]
            fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
                match vm.heap.payload(value) {
                    Value::$variant(id) => Ok(id),
                    _ => Err(mismatch($name, value)),
                }
            }
        }
    )*};
}

handles! {
    StrId: Str "str",
    TupleId: Tuple "tuple",
    ListId: List "list",
    DictId: Dict "dict",
    SetId: Set "set",
    Id<crate::builtins::iter::Iter>: Iter "iterator",
    Id<crate::builtins::function::Function>: Function "function",
    Id<crate::builtins::function::BoundMethod>: Method "method",
    Id<crate::builtins::generator::Generator>: Generator "generator",
}

macro_rules! results {
    ($($result:ty: |$this:ident, $vm:pat_param| $value:expr,)*) => {$(
        impl IntoValue for $result {
            #[inline]
            fn into_value(self, $vm: &mut Vm) -> Res {
                let $this = self;
                $value
            }
        }
    )*};
}

results! {
    Value: |value, _| Ok(value),
    (): |_unit, _| Ok(Value::None),
    bool: |flag, _| Ok(flag.into()),
    i64: |int, _| Ok(int.into()),
    usize: |size, _| Ok(size.into()),
    f64: |float, _| Ok(float.into()),
    &str: |text, vm| vm.new_str(text),
    String: |text, vm| vm.new_string(text),
    Text: |text, vm| vm.new_text(text),
    TextBuf: |buffer, vm| buffer.finish(vm),
    BigInt: |int, vm| crate::builtins::int::from_big(vm, int),
    &'static Type: |class, _| Ok(class.into()),
}

impl<T: crate::runtime::heap::Stored> IntoValue for Id<T> {
    #[inline]
    fn into_value(self, _: &mut Vm) -> Res {
        Ok(self.into())
    }
}

impl<T> IntoValue for Ref<T> {
    #[inline]
    fn into_value(self, _: &mut Vm) -> Res {
        Ok(self.into())
    }
}

impl<T: IntoValue> IntoValue for Option<T> {
    #[inline]
    fn into_value(self, vm: &mut Vm) -> Res {
        self.map_or(Ok(Value::None), |value| value.into_value(vm))
    }
}
