//! The text that some code came from, and whose it is.

/// The file name that tracebacks show for a script.
pub const SCRIPT_NAME: &str = "<script>";

/// Whose code it is, which decides what it may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A script, or a module that runs under the same policy.
    #[default]
    Script,
    /// A mounted package, or text that one has compiled. It may use the names and attributes that the policy refuses.
    Package,
    /// It may also import private modules, and is hidden from tracebacks.
    Library,
}

/// What a text is taken for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// It may `await` and `return` at its top level, and gives the value of its trailing expression.
    #[default]
    Script,
    /// A module that is imported.
    File,
    /// The three modes of `compile`.
    Exec,
    Eval,
    Single,
}

#[derive(Debug, Default)]
pub struct Source {
    /// The text as compiled; spans index it.
    pub text: Box<str>,
    pub file_name: compact_str::CompactString,
    pub origin: Origin,
    pub mode: Mode,
}

impl Source {
    pub fn is_library(&self) -> bool {
        self.origin == Origin::Library
    }

    /// Whether it is a file of a package, which the process keeps and a checkpoint only names.
    pub fn is_packaged(&self) -> bool {
        self.origin == Origin::Package && self.mode == Mode::File
    }

    /// The bytes of its text that count against the interpreter that holds it.
    pub fn own_bytes(&self) -> usize {
        if self.is_library() || self.is_packaged() { 0 } else { self.text.len() }
    }
}
