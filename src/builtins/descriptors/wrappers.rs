//! `classmethod` and `staticmethod`.

use super::is_abstract;
use crate::prelude::*;
use crate::state::Form;

/// Defines the struct, the class and the form of one of the two, which differ only in the members given.
#[rustfmt::skip]
macro_rules! method_wrapper {
    ($wrapper:ident, $class:ident, $form:ident, $name:literal, $own_members:expr) => {
        #[derive(Clone, Copy)]
        pub struct $wrapper(pub Value);

        impl Object for $wrapper {
            fn class(&self) -> &'static Type {
                &$class
            }

            fn trace(&self, tracer: &mut Tracer) {
                tracer.value(self.0);
            }
        }

        pub static $class: Type = {
            fn new(vm: &mut Vm, function: Value) -> Res {
                Ok(vm.new_object($wrapper(function))?.into())
            }

            fn init(vm: &mut Vm, this: This<Ref<$wrapper>>, function: Value) -> Res<()> {
                // The attribute cache may hold the old function.
                if std::mem::replace(&mut vm[this.inner].0, function) != function {
                    vm.empty_cache();
                }
                copy_hidden(vm, this.value, function)
            }

            fn function(vm: &mut Vm, this: Ref<$wrapper>) -> Res {
                Ok(vm[this].0)
            }

            fn repr(vm: &mut Vm, this: Ref<$wrapper>) -> Res<String> {
                Ok(format!("<{}({})>", $name, vm.repr(vm[this].0)?))
            }

            fn wraps_abstract(vm: &mut Vm, this: Ref<$wrapper>) -> Res<bool> {
                is_abstract(vm, vm[this].0)
            }

            static MEMBERS: &[Native] = &[
                native!(init, concat!($name, ".__init__(self, function, /)")),
                native!(repr, concat!($name, ".__repr__(self)")),
                getter!(function, concat!($name, ".__func__")),
                getter!(function, concat!($name, ".__wrapped__")),
                getter!(wraps_abstract, concat!($name, ".__isabstractmethod__")),
            ];

            static FORWARDED: &[Native] = forwarded!(
                $wrapper, $name: "__name__" "__qualname__" "__doc__" "__module__" "__annotations__" "__annotate__"
            );

            Type::new($name).inert()
                .members(&[$own_members, MEMBERS, FORWARDED])
                .constructor(native!(new, concat!($name, "(function, /)")))
                .blank(|vm| new(vm, Value::None))
                .subclassable()
                .with_attributes()
                .generic()
        };

        pub const $form: Form = Form::new(
            &$class,
            |vm, value| Ok(Vec::from_iter(vm.heap.object::<$wrapper>(value).map(|wrapper| wrapper.0))),
            |vm, _, parts| Ok(Box::new($wrapper(parts.take(&vm.heap)?))),
        );
    };
}

/// Attributes that are read from the wrapped function until they are assigned.
#[rustfmt::skip]
macro_rules! forwarded {
    ($wrapper:ident, $class:literal: $($name:literal)*) => {
        &[$(
            getter!(
                |vm: &mut Vm, this: This<Ref<$wrapper>>| get_forwarded(vm, this.value, vm[this.inner].0, $name),
                concat!($class, ".", $name)
            ),
            setter!(
                |vm: &mut Vm, this: This<Ref<$wrapper>>, value: Value| set_forwarded(vm, this.value, $name, value),
                concat!($class, ".", $name)
            ),
        )*]
    };
}

fn get_forwarded(vm: &mut Vm, wrapper: Value, function: Value, name: &str) -> Res {
    let name = vm.name(name);
    vm.own_attribute(wrapper, name).map_or_else(|| vm.get_attr(function, name), Ok)
}

/// Every subclass has a `__doc__` and a `__module__` of its own, which hide the forwarded ones.
fn copy_hidden(vm: &mut Vm, wrapper: Value, function: Value) -> Res<()> {
    for name in [names::DOC, names::MODULE] {
        if vm.accepts_attributes(wrapper)
            && let Some(value) = vm.find_attr(function, name)?
        {
            vm.set_own_attribute(wrapper, name, value)?;
        }
    }
    Ok(())
}

/// Deletes if `value` is unbound.
fn set_forwarded(vm: &mut Vm, wrapper: Value, name: &str, value: Value) -> Res<()> {
    let name = vm.name(name);
    if !vm.accepts_attributes(wrapper) {
        return Err(vm.no_attribute(wrapper, name));
    }
    if value.is_bound() {
        vm.set_own_attribute(wrapper, name, value)
    } else {
        vm.remove_own_attribute(wrapper, name).map(drop)
    }
}

method_wrapper!(ClassMethod, CLASSMETHOD, CLASSMETHOD_FORM, "classmethod", CLASSMETHOD_MEMBERS);
method_wrapper!(StaticMethod, STATICMETHOD, STATICMETHOD_FORM, "staticmethod", STATICMETHOD_MEMBERS);

static CLASSMETHOD_MEMBERS: &[Native] = &[native!(bind_class, "classmethod.__get__(self, instance, owner=, /)")];

static STATICMETHOD_MEMBERS: &[Native] = &[
    native!(|vm: &mut Vm, this: Ref<StaticMethod>| Ok(vm[this].0), "staticmethod.__get__(self, instance, owner=, /)"),
    native!(raw call_static, "staticmethod.__call__(self, ...)"),
];

fn bind_class(vm: &mut Vm, this: Ref<ClassMethod>, instance: Value, owner: Option<Value>) -> Res {
    vm.new_method(vm[this].0, owner.unwrap_or(vm.type_of(instance)))
}

fn call_static(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, args) = args.split_first();
    let this = Ref::<StaticMethod>::from_arg(vm, this)?;
    vm.call_with(vm[this].0, args)
}
