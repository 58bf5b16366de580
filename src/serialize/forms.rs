//! How the values of classes written in Rust are stored. The blob names a class, and never the code that makes it.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::Parts;
use super::cbor::malformed;
use crate::heap::Boxed;
use crate::prelude::*;
use crate::types::*;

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
    pub(super) name: &'static str,
    pub(super) class: &'static Type,
    pub(super) stage: Stage,
    /// What it refers to never changes, so it cannot be part of a cycle of such values.
    pub(super) is_fixed: bool,
    recipe: Recipe,
}

impl Form {
    pub const fn new(class: &'static Type, save: Save, load: Load) -> Self {
        Self { name: "", class, stage: Stage::Plain, is_fixed: false, recipe: Recipe::Own(save, load) }
    }

    pub const fn reduced(class: &'static Type, maker: Option<(&'static str, &'static str)>) -> Self {
        Self { name: "", class, stage: Stage::Constructed, is_fixed: false, recipe: Recipe::Reduced(maker) }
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

    pub(super) fn save(&self, vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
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
    pub(super) fn load(&self, vm: &mut Vm, target: Id<Boxed>, parts: &mut Parts<'_>) -> Res<()> {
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
        let bytes = crate::heap::Trace::extra_bytes(&object);
        vm[target] = object;
        if let Some(made) = made {
            vm.locals.iter_mut().for_each(|local| local.moved(made, target.into()));
        }
        vm.grow(bytes)
    }
}

/// The form of a struct that is stored field by field: first those that may be unbound, then those that are a
/// [`Part`](super::Part). The others are given after `with`, which may use `$class`. `if` refuses what no script could make.
macro_rules! form {
    ($type:ident, $object:ident [$($optional:ident),*] {$($field:ident),*}
        $(with $class:ident {$($other:ident: $value:expr),*})? $(if $is_valid:expr)?) => {
        $crate::serialize::Form::new(
            &$type,
            |vm, value| {
                let object = vm.heap.object::<$object>(value).ok_or_else($crate::serialize::cbor::malformed)?;
                Ok(vec![$(object.$optional,)* $($crate::serialize::Part::save(&object.$field),)*])
            },
            |_vm, _class, parts| {
                $(let $optional = parts.optional()?;)*
                $(let $field = parts.take(&_vm.heap)?;)*
                $(let $class = _class;)?
                let object = $object { $($optional,)* $($field,)* $($($other: $value,)*)? };
                $(
                    let is_valid: fn(&Vm, &$object) -> bool = $is_valid;
                    if !is_valid(_vm, &object) {
                        return Err($crate::serialize::cbor::malformed());
                    }
                )?
                Ok(Box::new(object))
            },
        )
    };
}

pub(crate) use form;

static BUILTIN_FORMS: &[&[Form]] = &[
    bytes::ITERATOR_FORMS,
    descriptors::FORMS,
    dict::PROXY_FORMS,
    dict::VIEW_FORMS,
    exceptions::FORMS,
    generator::FORMS,
    slice::FORMS,
    super_proxy::FORMS,
    traceback::FORMS,
    crate::eval::vm::TOOL_CALL_FORMS,
    &[bytes::MEMORYVIEW_FORM, range::FORM, tuple::FIELD_FORM, complex::FORM],
];

/// The classes that have no form, and that no module offers.
static OTHER_CLASSES: &[&Type] = &[
    &function::FUNCTION,
    &function::METHOD,
    &generator::ASYNC_GENERATOR,
    &generator::COROUTINE,
    &generator::GENERATOR,
    &module::MODULE,
    &native_function::BUILTIN_FUNCTION,
    &native_function::CLASSMETHOD_DESCRIPTOR,
    &native_function::GETSET_DESCRIPTOR,
    &native_function::METHOD_DESCRIPTOR,
    &native_function::METHOD_WRAPPER,
    &native_function::WRAPPER_DESCRIPTOR,
    &singletons::CELL,
    &singletons::ELLIPSIS_TYPE,
    &singletons::NONE_TYPE,
    &singletons::NOT_IMPLEMENTED_TYPE,
    &tool::TOOL,
];

/// Every class written in Rust, by the name under which it is stored.
#[derive(Default)]
pub struct Catalogue {
    pub classes: HashMap<&'static str, &'static Type>,
    pub names: HashMap<&'static Type, &'static str>,
    pub forms: HashMap<&'static Type, Form>,
    /// A class that has this member.
    pub owners: HashMap<&'static Native, &'static Type>,
}

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let mut catalogue = Catalogue::default();
    let forms = BUILTIN_FORMS.iter().chain(crate::stdlib::modules().flat_map(|module| module.forms)).copied().flatten();
    let forms = forms
        .map(|&form| Form { name: if form.name.is_empty() { form.class.qualified_name } else { form.name }, ..form });
    let forms: Vec<Form> = forms.collect();
    let builtins = crate::builtins::names().filter_map(|name| match crate::builtins::find(name) {
        Some(Value::Type(class)) => Some(class),
        _ => None,
    });
    let listed = crate::stdlib::modules().map(|module| module.types).chain([OTHER_CLASSES, iter::CLASSES]);
    let others = builtins.chain(listed.flatten().copied()).map(|class| (class.qualified_name, class));
    for (name, class) in forms.iter().map(|form| (form.name, form.class)).chain(others) {
        if catalogue.names.contains_key(&class) {
            continue;
        }
        let namesake = catalogue.classes.insert(name, class);
        debug_assert!(namesake.is_none(), "two classes are stored as {name}");
        catalogue.names.insert(class, name);
        let implied = crate::object::IMPLIED_NAMES.iter().map(|name| crate::object::builtin_attribute(class, name));
        let implied =
            implied.filter_map(|member| if let Some(Value::Native(native)) = member { Some(native) } else { None });
        for member in class.own_members().chain(implied) {
            catalogue.owners.entry(member).or_insert(class);
        }
    }
    catalogue.forms = forms.into_iter().map(|form| (form.class, form)).collect();
    catalogue
});
