//! The catalogue of the classes written in Rust, with the form in which each is stored.

use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::builtins::*;
use crate::prelude::*;
use crate::state::Form;
use crate::stdlib::STANDARD_LIBRARY;

static BUILTIN_FORMS: &[&[Form]] = &[
    bytes::ITERATOR_FORMS,
    descriptors::FORMS,
    dict::PROXY_FORMS,
    dict::VIEW_FORMS,
    exceptions::FORMS,
    generator::FORMS,
    namespace::FORMS,
    slice::FORMS,
    super_proxy::FORMS,
    traceback::FORMS,
    crate::eval::vm::TOOL_CALL_FORMS,
    &[bytes::MEMORYVIEW_FORM, range::FORM, tuple::FIELD_FORM, complex::FORM, code::FORM, module::FORM],
];

/// The classes that have no form, and that no module offers.
static OTHER_CLASSES: &[&Type] = &[
    &exceptions::SecurityError,
    &function::FUNCTION,
    &function::METHOD,
    &generator::ASYNC_GENERATOR,
    &generator::COROUTINE,
    &generator::GENERATOR,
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
    let forms =
        BUILTIN_FORMS.iter().chain(STANDARD_LIBRARY.modules().flat_map(|module| module.forms)).copied().flatten();
    let forms = forms.map(|&form| if form.name.is_empty() { form.named(form.class.qualified_name) } else { form });
    let forms: Vec<Form> = forms.collect();
    let builtins =
        crate::builtins::functions::names().filter_map(|name| match crate::builtins::functions::find(name) {
            Some(Value::Type(class)) => Some(class),
            _ => None,
        });
    let listed = STANDARD_LIBRARY.modules().map(|module| module.types).chain([OTHER_CLASSES, iter::CLASSES]);
    let others = builtins.chain(listed.flatten().copied()).map(|class| (class.qualified_name, class));
    for (name, class) in forms.iter().map(|form| (form.name, form.class)).chain(others) {
        if catalogue.names.contains_key(&class) {
            continue;
        }
        let namesake = catalogue.classes.insert(name, class);
        debug_assert!(namesake.is_none(), "two classes are stored as {name}");
        catalogue.names.insert(class, name);
        let implied = crate::runtime::object::IMPLIED_NAMES
            .iter()
            .map(|name| crate::runtime::object::builtin_attribute(class, name));
        let implied =
            implied.filter_map(|member| if let Some(Value::Native(native)) = member { Some(native) } else { None });
        for member in class.own_members().chain(implied) {
            catalogue.owners.entry(member).or_insert(class);
        }
    }
    catalogue.forms = forms.into_iter().map(|form| (form.class, form)).collect();
    catalogue
});
