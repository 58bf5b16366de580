//! What nearly every file of natives needs.

pub(crate) use crate::builtins::exceptions;
pub(crate) use crate::builtins::str::{Text, TextBuf};
pub(crate) use crate::eval::code::{BinaryOp, CompareOp, UnaryOp};
pub(crate) use crate::eval::vm::Vm;
pub(crate) use crate::runtime::heap::{DictId, Heap, Id, ListId, Object, Ref, SetId, StrId, Tracer, TupleId, Value};
pub(crate) use crate::runtime::native::{
    Args, FromArg, IntoValue, Known, MatchKind, Module, Native, Opt, This, Type, constant, getter, mismatch, native,
    setter,
};
pub(crate) use crate::runtime::object::{Name, names};
pub(crate) use crate::runtime::raise::{Raise, Res, error, fail, unsupported};
