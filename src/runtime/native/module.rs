//! The description of a library module.

use super::{Native, Type};
use crate::state::Form;

/// A module in Rust, in sandboxed Python, or in both: the Python source sees the natives and types as globals.
///
/// Scripts cannot import a module whose name starts with an underscore. They see the names in `__all__` if the source
/// defines it, and else the natives and types that do not start with an underscore.
pub struct Module {
    pub name: &'static str,
    /// Its `__name__`, and so the `__module__` of what it defines.
    pub shown_name: &'static str,
    pub natives: &'static [&'static [Native]],
    pub types: &'static [&'static Type],
    pub source: Option<&'static str>,
    /// How checkpoints store the values of its classes.
    pub forms: &'static [&'static [Form]],
    /// How checkpoints store what is private to it and to its parts. `docs/checkpoint-format.md` has the syntax.
    pub schema: &'static str,
    pub needs_files: bool,
    pub is_pure: bool,
    pub is_refused_if_strict: bool,
    pub is_for_packages: bool,
    pub gives_way: bool,
    pub extras: Option<&'static str>,
    /// Whether packages get what they miss in it from the host's source.
    pub borrows: bool,
    /// Present if it is [`gathering`](Self::gathering).
    pub explainer: Option<&'static str>,
    pub unstarred: &'static [&'static str],
    pub awaiting: Option<&'static Awaiting>,
    pub assigner: Option<&'static Assigner>,
}

/// The functions of a module that take awaitables. They get a tool's call that is in progress, and not its result.
pub struct Awaiting {
    /// Those that await every positional argument.
    pub all_arguments: &'static [&'static str],
    /// Those that await their first argument, or its items.
    pub first_argument: &'static [&'static str],
    /// The keywords by which that argument can be given.
    pub keywords: &'static [&'static str],
}

/// A function of a module that is called with the name and the value when a script assigns one of `names`.
pub struct Assigner {
    pub function: &'static str,
    pub names: &'static [&'static str],
}

impl Module {
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            shown_name: name,
            natives: &[],
            types: &[],
            source: None,
            forms: &[],
            schema: "",
            needs_files: false,
            is_pure: false,
            is_refused_if_strict: false,
            is_for_packages: false,
            gives_way: false,
            extras: None,
            borrows: true,
            explainer: None,
            unstarred: &[],
            awaiting: None,
            assigner: None,
        }
    }

    /// Tables of functions and constants.
    pub const fn natives(mut self, natives: &'static [&'static [Native]]) -> Self {
        self.natives = natives;
        self
    }

    pub const fn types(mut self, types: &'static [&'static Type]) -> Self {
        self.types = types;
        self
    }

    pub const fn forms(mut self, forms: &'static [&'static [Form]]) -> Self {
        self.forms = forms;
        self
    }

    pub const fn source(mut self, source: &'static str) -> Self {
        self.source = Some(source);
        self
    }

    pub const fn schema(mut self, schema: &'static str) -> Self {
        self.schema = schema;
        self
    }

    /// For a private module whose classes and functions are to look as if `whole` had defined them.
    pub const fn part_of(mut self, whole: &'static str) -> Self {
        self.shown_name = whole;
        self
    }

    /// For a large package. It also offers its public natives, its submodules, and the names in the `__all__` of each
    /// module that is [`part_of`](Self::part_of) it, and loads each of those when it is first used. For any other name it
    /// raises what `error_for(module_name, name)` of the module `explainer` returns.
    pub const fn gathering(mut self, explainer: &'static str) -> Self {
        self.explainer = Some(explainer);
        self
    }

    /// The names in its `__all__`, if its source has that as one list of literals.
    pub fn listed_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let list = self.source.and_then(|source| source.split_once("\n__all__ = [")?.1.split_once(']'));
        list.into_iter().flat_map(|(list, _)| list.split('"').skip(1).step_by(2))
    }

    /// Each of its functions is [pure](Native::pure), unless that says otherwise.
    pub const fn pure(mut self) -> Self {
        self.is_pure = true;
        self
    }

    /// A strict script can import it only while the host has mounted a file system.
    pub const fn needs_files(mut self) -> Self {
        self.needs_files = true;
        self
    }

    /// Scripts can import it only if `Config::strict` is off.
    pub const fn not_in_strict(mut self) -> Self {
        self.is_refused_if_strict = true;
        self
    }

    /// Only mounted packages can import it, whatever its name.
    pub const fn for_packages(mut self) -> Self {
        self.is_for_packages = true;
        self
    }

    /// Mounted packages get the host's source of this module in its place, if there is any. It is for a module whose
    /// private methods they override, and whose values they do not share with scripts.
    pub const fn giving_way(mut self) -> Self {
        self.gives_way = true;
        self
    }

    /// Mounted packages also see the public names of the module `extras` in this one, and nothing is borrowed for
    /// them from the host's source.
    pub const fn with_extras(mut self, extras: &'static str) -> Self {
        (self.extras, self.borrows) = (Some(extras), false);
        self
    }

    /// After [`with_extras`](Self::with_extras): what packages miss there too is borrowed.
    pub const fn still_borrowing(mut self) -> Self {
        self.borrows = true;
        self
    }

    /// Public names that `from module import *` leaves out, as CPython's does. To bind one could overwrite a variable.
    pub const fn not_starred(mut self, names: &'static [&'static str]) -> Self {
        self.unstarred = names;
        self
    }

    pub const fn awaits(mut self, awaiting: &'static Awaiting) -> Self {
        self.awaiting = Some(awaiting);
        self
    }

    pub const fn assigned_by(mut self, assigner: &'static Assigner) -> Self {
        self.assigner = Some(assigner);
        self
    }

    /// Whether it is only for library code, whatever the settings.
    pub fn is_private(&self) -> bool {
        self.name.starts_with('_') && !self.name.ends_with("__") && !self.is_for_packages
    }

    /// Whether a script that has no file system may import it.
    pub fn is_importable(&self, strict: bool) -> bool {
        !(self.is_private() || self.is_for_packages || strict && (self.needs_files || self.is_refused_if_strict))
    }
}
