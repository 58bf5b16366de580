//! The classes of scalars, and the abstract ones above them.

use super::conversions::{self, COMMON, FLOATS, INDEX, INTEGERS, NUMBERS, TEXTS};
use crate::builtins::{bytes, complex, float, str};
use crate::prelude::*;
use crate::stdlib::numpy::array::members::SHARED;
use crate::stdlib::numpy::dtype::{Kind, lacking};
use crate::stdlib::numpy::ufunc::operators;

const fn class(name: &'static str, base: &'static Type) -> Type {
    Type::new(name).base(base).inert().generic()
}

static GENERIC: Type = Type::new("numpy.generic").inert().uniterable().members(&[COMMON, SHARED, operators::ALL]);
static NUMBER: Type = class("numpy.number", &GENERIC).members(&[NUMBERS]);
pub static INTEGER: Type = class("numpy.integer", &NUMBER).members(&[INTEGERS]);
static SIGNED: Type = class("numpy.signedinteger", &INTEGER);
static UNSIGNED: Type = class("numpy.unsignedinteger", &INTEGER);
pub static INEXACT: Type = class("numpy.inexact", &NUMBER);
pub static FLOATING: Type = class("numpy.floating", &INEXACT).members(&[FLOATS]);
static COMPLEX_FLOATING: Type = class("numpy.complexfloating", &INEXACT);
static FLEXIBLE: Type = class("numpy.flexible", &GENERIC);
static CHARACTER: Type = class("numpy.character", &FLEXIBLE);

/// Classes that have no values here. Scripts name them among others, as in `isinstance(x, (np.float16, np.float32))`.
macro_rules! lacking {
    ($($class:ident $name:literal $base:ident;)*) => {
        $(static $class: Type = class(concat!("numpy.", $name), &$base)
            .constructor(native!(raw |_, _| Err(lacking($name)), concat!($name, "(...)")));)*

        static LACKING: &[&Type] = &[$(&$class),*];
    };
}

lacking! {
    FLOAT16 "float16" FLOATING;
    LONG_DOUBLE "longdouble" FLOATING;
    COMPLEX64 "complex64" COMPLEX_FLOATING;
}

macro_rules! concrete {
    ($($class:ident: $kind:ident $name:literal $parameters:literal, $base:expr $(, $refinement:ident($($argument:expr)?))*;)*) => {
        $(pub static $class: Type = class(concat!("numpy.", $name), $base)
            $(.$refinement($($argument)?))*
            .constructor(native!(|vm: &mut Vm, value, unit| conversions::construct(vm, Kind::$kind, value, unit), concat!($name, $parameters)));)*

        /// The class of an item of that kind.
        #[inline]
        pub fn of(kind: Kind) -> &'static Type {
            match kind {
                $(Kind::$kind => &$class,)*
            }
        }

        const KINDS: &[Kind] = &[$(Kind::$kind),*];

        pub static ALL: &[&Type] = &[
            &crate::stdlib::numpy::array::members::NDARRAY,
            &crate::stdlib::numpy::dtype::class::DTYPE,
            &crate::stdlib::numpy::ufunc::class::UFUNC,
            &GENERIC, &NUMBER, &INTEGER, &SIGNED, &UNSIGNED, &INEXACT, &FLOATING, &COMPLEX_FLOATING, &FLEXIBLE, &CHARACTER,
            &FLOAT16, &LONG_DOUBLE, &COMPLEX64,
            $(&$class),*
        ];
    };
}

concrete! {
    BOOL: Bool "bool" "(value=, /)", &GENERIC;
    INT8: I8 "int8" "(value=, /)", &SIGNED, members(&[INDEX]);
    INT16: I16 "int16" "(value=, /)", &SIGNED, members(&[INDEX]);
    INT32: I32 "int32" "(value=, /)", &SIGNED, members(&[INDEX]);
    INT64: I64 "int64" "(value=, /)", &SIGNED, members(&[INDEX]);
    UINT8: U8 "uint8" "(value=, /)", &UNSIGNED, members(&[INDEX]);
    UINT16: U16 "uint16" "(value=, /)", &UNSIGNED, members(&[INDEX]);
    UINT32: U32 "uint32" "(value=, /)", &UNSIGNED, members(&[INDEX]);
    UINT64: U64 "uint64" "(value=, /)", &UNSIGNED, members(&[INDEX]);
    FLOAT32: F32 "float32" "(value=, /)", &FLOATING;
    FLOAT64: F64 "float64" "(value=, /)", &FLOATING, second_base(&float::FLOAT), with_attributes();
    COMPLEX128: Complex "complex128" "(real=, imag=, /)", &COMPLEX_FLOATING, second_base(&complex::COMPLEX), with_attributes();
    OBJECT: Object "object_" "(value=, /)", &GENERIC;
    STR: Str "str_" "(value=, /)", &str::STR, second_base(&CHARACTER), with_attributes(), sequence(), members(&[TEXTS]);
    BYTES: Bytes "bytes_" "(value=, /)", &bytes::BYTES, second_base(&CHARACTER), with_attributes(), sequence(), members(&[TEXTS]);
    DATETIME64: Datetime "datetime64" "(value=, unit=, /)", &GENERIC;
    TIMEDELTA64: Timedelta "timedelta64" "(value=, unit=, /)", &SIGNED;
}

/// The kind of a class of scalars, or `None` for any other class.
pub fn kind_of(class: &'static Type) -> Res<Option<Kind>> {
    let kind = KINDS.iter().copied().find(|&kind| of(kind) == class);
    if LACKING.contains(&class) {
        return Err(lacking(class.name));
    }
    if kind.is_none() && class.derives_from(&GENERIC) {
        fail!(TypeError, "Converting 'np.{}' to a dtype is not allowed", class.name);
    }
    Ok(kind)
}
