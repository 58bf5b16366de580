//! What nearly every file of natives needs.

pub(crate) use crate::eval::code::{BinaryOp, CompareOp, UnaryOp};
pub(crate) use crate::eval::vm::Vm;
pub(crate) use crate::exceptions;
pub(crate) use crate::heap::{DictId, Heap, Id, ListId, Object, Ref, SetId, StrId, Tracer, TupleId, Value};
pub(crate) use crate::native::{
    Args, FromArg, IntoValue, Module, Native, Opt, This, Type, constant, getter, mismatch, native, setter,
};
pub(crate) use crate::object::{Name, names};
pub(crate) use crate::raise::{Raise, Res, error, fail, unsupported};
pub(crate) use crate::types::str::{Text, TextBuf};
