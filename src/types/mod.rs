//! The built-in types. Each keeps its data, operators and methods together.

pub mod bytes;
pub mod class;
pub mod complex;
pub mod descriptors;
pub mod dict;
pub mod float;
pub mod format;
pub mod function;
pub mod generator;
pub mod int;
pub mod iter;
pub mod list;
pub mod module;
pub mod native_function;
pub mod number;
pub mod object;
pub mod range;
pub mod sequence;
pub mod set;
pub mod singletons;
pub mod slice;
pub mod str;
pub mod super_proxy;
pub mod tool;
pub mod traceback;
pub mod tuple;
