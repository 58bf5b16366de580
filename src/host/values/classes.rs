//! The one list of the classes that cross, and of the other kinds of value that a host can have made.
//!
//! The names, and the parts that each takes, are part of the format: see docs/checkpoint-format.md.

use crate::prelude::*;

/// A kind of value, and the function of the library that makes it today.
pub struct Kind {
    pub name: &'static str,
    pub module: &'static str,
    pub maker: &'static str,
    /// Whether it is a class that a host has too, and whose instances leave the sandbox as they are.
    pub is_shared: bool,
    /// Whether it belongs to a package that a host may lack. Its module then has `take_apart` and `plain_form`.
    pub is_optional: bool,
}

const fn entering(name: &'static str, module: &'static str, maker: &'static str) -> Kind {
    Kind { name, module, maker, is_shared: false, is_optional: false }
}

const fn shared(name: &'static str, module: &'static str, maker: &'static str) -> Kind {
    Kind { name, module, maker, is_shared: true, is_optional: false }
}

#[cfg(feature = "arrays")]
const fn optional(name: &'static str, module: &'static str, maker: &'static str) -> Kind {
    Kind { name, module, maker, is_shared: true, is_optional: true }
}

pub static KINDS: &[Kind] = &[
    shared("builtins.range", "_boundary", "new_range"),
    shared("datetime.date", "datetime", "date"),
    shared("datetime.datetime", "_boundary", "datetime"),
    shared("datetime.time", "_boundary", "time"),
    shared("datetime.timedelta", "datetime", "timedelta"),
    shared("datetime.timezone", "datetime", "timezone"),
    shared("decimal.Decimal", "decimal", "Decimal"),
    shared("fractions.Fraction", "fractions", "Fraction"),
    shared("pathlib.Path", "pathlib", "Path"),
    shared("pathlib.PurePosixPath", "pathlib", "PurePosixPath"),
    shared("pathlib.PureWindowsPath", "pathlib", "PureWindowsPath"),
    shared("uuid.UUID", "uuid", "UUID"),
    shared("zoneinfo.ZoneInfo", "zoneinfo", "ZoneInfo"),
    #[cfg(feature = "arrays")]
    optional("numpy.ndarray", "_numpy_crossing", "array_of"),
    #[cfg(feature = "arrays")]
    optional("pandas.value", "_pandas_crossing", "value_of"),
    entering("collections.Counter", "collections", "Counter"),
    entering("collections.OrderedDict", "collections", "OrderedDict"),
    entering("collections.defaultdict", "_boundary", "defaultdict"),
    entering("collections.deque", "collections", "deque"),
    entering("from_text", "_boundary", "from_text"),
    entering("pinned_zone", "_host_zones", "PinnedZone"),
    entering("tagged", "_boundary", "Tagged"),
    // What stands for the host's own classes, and their instances.
    entering("class.enum", "_host_classes", "enum_class"),
    entering("class.record", "_host_classes", "record_class"),
    entering("class.tuple", "_host_classes", "tuple_class"),
    entering("class.typed_dict", "_host_classes", "typed_dict_class"),
    entering("instance.enum", "_host_classes", "member"),
    entering("instance.record", "_host_classes", "record"),
    entering("instance.subclass", "_host_classes", "subclassed"),
    entering("instance.tuple", "_host_classes", "instance"),
    // Only in the journals of the first release.
    entering("enum_member", "_boundary", "member"),
    entering("named_tuple", "_boundary", "named_tuple"),
    entering("record", "_boundary", "record"),
];

/// The dotted names of the classes that cross both ways.
pub fn shared_classes() -> impl Iterator<Item = &'static str> {
    KINDS.iter().filter(|kind| kind.is_shared).map(|kind| kind.name)
}

/// The package that a host needs for a shared class, unless that is in Python's own library.
pub fn package_of(class: &str) -> Option<&'static str> {
    KINDS.iter().find(|kind| kind.is_optional && kind.name == class)?.name.split('.').next()
}

/// What stands for a value of a shared class where the host lacks [its package](package_of).
pub fn plain_form(vm: &mut Vm, class: &str, value: Value) -> Res {
    let kind = KINDS.iter().find(|kind| kind.name == class).ok_or_else(crate::state::malformed)?;
    vm.call_library(kind.module, "plain_form", &[value])
}

#[cfg(test)]
mod tests {
    use crate::config::Config;
    use crate::host::session::Session;

    #[test]
    fn the_library_takes_apart_exactly_the_shared_classes() {
        let listed = Session::new(Config::default()).visit(|vm| {
            let table = vm.import_member("_boundary", "_SHARED")?;
            Ok(vm.items(table)?.into_iter().map(|name| vm.as_text(name).unwrap().to_string()).collect::<Vec<_>>())
        });
        assert_eq!(
            listed.unwrap(),
            super::shared_classes().filter(|name| super::package_of(name).is_none()).collect::<Vec<_>>()
        );
    }

    #[test]
    fn each_kind_has_its_maker() {
        for kind in super::KINDS {
            let found = Session::new(Config::default()).visit(|vm| vm.import_member(kind.module, kind.maker));
            assert!(found.is_ok(), "{}", kind.name);
        }
    }
}
