//! Interned identifiers. The special names have the same ids in every interpreter.

use std::sync::LazyLock;

use compact_str::CompactString;

use crate::builtins::str::{Str, count_chars};
use crate::prelude::*;
use crate::security::policy;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub u32);

macro_rules! special_names {
    ($($constant:ident $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($constant,)* }
        $(#[allow(dead_code)] pub const $constant: Name = Name(Position::$constant as u32);)*
        const SPECIAL: &[&str] = &[$($text,)*];
    };
}

special_names! {
    ABS "__abs__", ABSTRACTMETHODS "__abstractmethods__", ADD "__add__", AENTER "__aenter__", AEXIT "__aexit__",
    AITER "__aiter__", ALL "__all__", AND "__and__", ANEXT "__anext__", ANNOTATION_THUNKS "__annotation_thunks__",
    AWAIT "__await__", BOOL "__bool__", BYTES "__bytes__", CALL "__call__", CEIL "__ceil__", CLASS "__class__",
    CLASS_GETITEM "__class_getitem__", CLASSCELL "__classcell__", COMPLEX "__complex__", CONTAINS "__contains__",
    DEFAULT_FACTORY "__default_factory__",
    DEL "__del__", DELATTR "__delattr__", DELETE "__delete__", DELITEM "__delitem__", DICT "__dict__", DIR "__dir__",
    DIVMOD "__divmod__", DOC "__doc__", ENTER "__enter__", EQ "__eq__", EXIT "__exit__", FLOAT "__float__",
    FLOOR "__floor__", FLOORDIV "__floordiv__", FORMAT "__format__", GE "__ge__", GET "__get__",
    GETATTR "__getattr__", GETATTRIBUTE "__getattribute__", GETITEM "__getitem__", GT "__gt__", HASH "__hash__",
    IADD "__iadd__", IAND "__iand__", IFLOORDIV "__ifloordiv__", ILSHIFT "__ilshift__", IMATMUL "__imatmul__",
    IMOD "__imod__", IMUL "__imul__", INDEX "__index__", INIT "__init__", INIT_SUBCLASS "__init_subclass__",
    INSTANCECHECK "__instancecheck__", INT "__int__", INVERT "__invert__", IOR "__ior__", IPOW "__ipow__",
    IRSHIFT "__irshift__", ISABSTRACTMETHOD "__isabstractmethod__", ISUB "__isub__", ITER "__iter__",
    ITRUEDIV "__itruediv__", IXOR "__ixor__", LE "__le__", LEN "__len__", LENGTH_HINT "__length_hint__",
    LSHIFT "__lshift__", LT "__lt__", MATCH_ARGS "__match_args__", MATMUL "__matmul__", MISSING "__missing__",
    MOD "__mod__", MODULE "__module__", MRO_ENTRIES "__mro_entries__", MUL "__mul__", NAME "__name__", NE "__ne__",
    NEG "__neg__", NEW "__new__", NEXT "__next__", NOTES "__notes__", OR "__or__", ORIG_BASES "__orig_bases__",
    POS "__pos__", POW "__pow__", PREPARE "__prepare__", QUALNAME "__qualname__", RADD "__radd__", RAND "__rand__",
    RDIVMOD "__rdivmod__", REPR "__repr__", REVERSED "__reversed__", RFLOORDIV "__rfloordiv__", RLSHIFT "__rlshift__",
    RMATMUL "__rmatmul__", RMOD "__rmod__", RMUL "__rmul__", ROR "__ror__", ROUND "__round__", RPOW "__rpow__",
    RRSHIFT "__rrshift__", RSHIFT "__rshift__", RSUB "__rsub__", RTRUEDIV "__rtruediv__", RXOR "__rxor__",
    SET "__set__", SET_NAME "__set_name__", SETATTR "__setattr__", SETITEM "__setitem__", SLOTS "__slots__",
    STR "__str__", SUB "__sub__", SUBCLASSCHECK "__subclasscheck__", TRUEDIV "__truediv__", TRUNC "__trunc__",
    TYPE_PARAMS "__type_params__", XOR "__xor__",
}

static SPECIAL_IDS: LazyLock<hashbrown::HashMap<&str, Name>> =
    LazyLock::new(|| SPECIAL.iter().zip(0..).map(|(&text, id)| (text, Name(id))).collect());

/// The names that one interpreter has met. They are never freed, and count as its memory.
#[derive(Clone, Default)]
pub struct Names {
    own: indexmap::IndexSet<CompactString, foldhash::fast::RandomState>,
    /// The string objects made so far, by id.
    pub strings: Vec<Value>,
    /// The generation of the latest of `strings`.
    pub newest: Option<u32>,
    /// Strings that were lately given as attributes' names, and that no policy refuses. A handle is never given twice.
    recent: Option<Box<[(StrId, Name); RECENT]>>,
    pub bytes: usize,
}

const RECENT: usize = 64;

impl Names {
    pub fn find(&self, text: &str) -> Option<Name> {
        if let Some(&name) = text.starts_with("__").then(|| SPECIAL_IDS.get(text)).flatten() {
            return Some(name);
        }
        self.own.get_index_of(text).map(|index| Name((SPECIAL.len() + index) as u32))
    }

    pub fn text(&self, name: Name) -> &str {
        let id = name.0 as usize;
        SPECIAL.get(id).copied().unwrap_or_else(|| &self.own[id - SPECIAL.len()])
    }
}

impl Name {
    /// Whether the VM gives it a meaning.
    pub fn is_special(self) -> bool {
        (self.0 as usize) < SPECIAL.len()
    }
}

/// A [`Name`], or the text of one.
pub trait IntoName {
    fn into_name(self, vm: &mut Vm) -> Name;
}

impl IntoName for Name {
    #[inline]
    fn into_name(self, _: &mut Vm) -> Name {
        self
    }
}

impl IntoName for &str {
    #[inline]
    fn into_name(self, vm: &mut Vm) -> Name {
        vm.name(self)
    }
}

impl Vm {
    pub fn name(&mut self, text: &str) -> Name {
        const ENTRY_BYTES: usize = 64;
        self.names.find(text).unwrap_or_else(|| {
            self.names.bytes += ENTRY_BYTES + text.len();
            self.heap.bytes += ENTRY_BYTES + text.len();
            Name((SPECIAL.len() + self.names.own.insert_full(text.into()).0) as u32)
        })
    }

    pub fn name_text(&self, name: Name) -> &str {
        self.names.text(name)
    }

    /// The one string object of a name. It is never freed.
    pub fn name_str(&mut self, name: Name) -> StrId {
        let index = name.0 as usize;
        if let Some(&Value::Str(string)) = self.names.strings.get(index) {
            return string;
        }
        let text = self.names.text(name);
        let string = self.heap.put(Str::copied(text, count_chars(text)));
        if self.names.strings.len() <= index {
            self.names.strings.resize(index + 1, Value::Unbound);
        }
        self.names.strings[index] = string.into();
        self.names.newest = self.heap.strs.young_generation();
        string
    }

    /// The one string object of an identifier.
    pub fn interned(&mut self, text: &str) -> StrId {
        let name = self.name(text);
        self.name_str(name)
    }

    /// The name of an attribute, where the script chose the text at run time.
    pub fn script_name(&mut self, text: &str) -> Res<Name> {
        if let Some(message) = policy::refuse_attribute(text, self.config.strict).filter(|_| !self.in_package()) {
            return Err(self.refusal(message));
        }
        self.computed_name(text)
    }

    /// Interns text of any length, under the limits.
    pub fn computed_name(&mut self, text: &str) -> Res<Name> {
        self.charge_bytes(text.len())?;
        if let Some(name) = self.names.find(text) {
            return Ok(name);
        }
        self.reserve(text.len())?;
        Ok(self.name(text))
    }

    /// [`script_name`](Self::script_name) for an argument that must be a string.
    pub fn attribute_name(&mut self, value: Value) -> Res<Name> {
        const SHORT: usize = 24;
        if let (Value::Str(id), Some(recent)) = (value, &self.names.recent)
            && recent[id.index() % RECENT].0 == id
        {
            return Ok(recent[id.index() % RECENT].1);
        }
        let Some(text) = self.as_text(value) else {
            fail!(TypeError, "attribute name must be string, not '{}'", self.type_name(value));
        };
        let name = self.script_name(&text)?;
        if let Value::Str(id) = value
            && text.len() <= SHORT
            && !policy::is_refused_attribute(&text, true)
        {
            let recent = self.names.recent.get_or_insert_with(|| Box::new([(Id::DANGLING, name); RECENT]));
            recent[id.index() % RECENT] = (id, name);
        }
        Ok(name)
    }
}
