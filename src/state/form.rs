//! How the values of classes written in Rust are stored. A checkpoint names a class, and never the code that makes it.

use super::{Parts, malformed};
use crate::prelude::*;
use crate::runtime::heap::Boxed;

/// When a node is filled. It can rely on those of earlier stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Classes,
    Definitions,
    /// Made of its parts alone.
    Plain,
    /// Needs a plain object to be of the right type.
    Holding,
    /// Made by a constructor. From here on, a forged part may bring script code into play.
    Constructed,
    /// Needs a constructed object.
    Derived,
    Composite,
    /// Dicts and sets whose keys must be hashed anew.
    Rehashed,
    /// Needs a dict or a set to have its items.
    Walking,
}

type Save = fn(&mut Vm, Value) -> Res<Vec<Value>>;
type Load = fn(&mut Vm, &'static Type, &mut Parts<'_>) -> Res<Box<dyn Object>>;

#[derive(Clone, Copy)]
enum Recipe {
    Own(Save, Load),
    /// The state and the arguments that `__reduce__` gives, for this function of a module or else for the class.
    Reduced(Option<(&'static str, &'static str)>),
}

#[derive(Clone, Copy)]
pub struct Form {
    pub(crate) name: &'static str,
    pub(crate) class: &'static Type,
    pub(crate) stage: Stage,
    /// What it refers to never changes, so it cannot be part of a cycle of such values.
    pub(crate) is_fixed: bool,
    /// It is [reduced](Self::reduced) to no state and one argument, which is what `str` gives.
    pub(crate) is_textual: bool,
    recipe: Recipe,
}

impl Form {
    pub const fn new(class: &'static Type, save: Save, load: Load) -> Self {
        Self {
            name: "",
            class,
            stage: Stage::Plain,
            is_fixed: false,
            is_textual: false,
            recipe: Recipe::Own(save, load),
        }
    }

    pub const fn reduced(class: &'static Type, maker: Option<(&'static str, &'static str)>) -> Self {
        Self {
            name: "",
            class,
            stage: Stage::Constructed,
            is_fixed: false,
            is_textual: false,
            recipe: Recipe::Reduced(maker),
        }
    }

    pub const fn textual(class: &'static Type) -> Self {
        Self { is_textual: true, ..Self::reduced(class, None) }
    }

    pub const fn stage(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    pub const fn fixed(self) -> Self {
        Self { is_fixed: true, ..self }
    }

    /// For a class whose own name is that of another too.
    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub(crate) fn save(&self, vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
        if let Recipe::Own(save, _) = self.recipe {
            return save(vm, value);
        }
        let reduced = vm.call_method(value, "__reduce__", &[])?;
        let Some(&[_, Value::Tuple(arguments), ref state @ ..]) = vm.heap.sequence(reduced) else {
            return Err(malformed());
        };
        let state = state.first().copied().filter(|state| !state.is_none()).unwrap_or_default();
        Ok([&[state], &vm[arguments][..]].concat())
    }

    /// Fills the object that others already refer to.
    pub(crate) fn load(&self, vm: &mut Vm, target: Id<Boxed>, parts: &mut Parts<'_>) -> Res<()> {
        let (object, made) = match self.recipe {
            Recipe::Own(_, load) => (Boxed::new(load(vm, self.class, parts)?), None),
            Recipe::Reduced(maker) => {
                let (state, arguments) = (parts.optional()?, parts.rest()?);
                let maker = maker.map_or(Ok(self.class.into()), |(module, name)| vm.import_member(module, name))?;
                let made = vm.call(maker, arguments)?;
                let Value::Object(object) = vm.heap.payload(made) else { return Err(malformed()) };
                if state.is_bound() {
                    vm.call_method(made, "__setstate__", &[state])?;
                }
                (vm[object].clone(), Some(made))
            }
        };
        if object.object().class() != self.class {
            return Err(malformed());
        }
        let bytes = crate::runtime::heap::Trace::extra_bytes(&object);
        vm[target] = object;
        if let Some(made) = made {
            vm.locals.iter_mut().for_each(|local| local.moved(made, target.into()));
        }
        vm.grow(bytes)
    }
}

/// The form of a struct that is stored field by field: first those that may be unbound, then those that are a
/// [`Part`](crate::state::Part). The others are given after `with`, which may use `$class`. `if` refuses what no script could make.
macro_rules! form {
    ($type:ident, $object:ident [$($optional:ident),*] {$($field:ident),*}
        $(with $class:ident {$($other:ident: $value:expr),*})? $(if $is_valid:expr)?) => {
        $crate::state::Form::new(
            &$type,
            |vm, value| {
                let object = vm.heap.object::<$object>(value).ok_or_else($crate::state::malformed)?;
                Ok(vec![$(object.$optional,)* $($crate::state::Part::save(&object.$field),)*])
            },
            |_vm, _class, parts| {
                $(let $optional = parts.optional()?;)*
                $(let $field = parts.take(&_vm.heap)?;)*
                $(let $class = _class;)?
                let object = $object { $($optional,)* $($field,)* $($($other: $value,)*)? };
                $(
                    let is_valid: fn(&Vm, &$object) -> bool = $is_valid;
                    if !is_valid(_vm, &object) {
                        return Err($crate::state::malformed());
                    }
                )?
                Ok(Box::new(object))
            },
        )
    };
}

pub(crate) use form;
