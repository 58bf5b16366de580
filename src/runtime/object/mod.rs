//! The object model: classes, instances, and how attributes are found on them.

mod attribute;
mod builtin_class;
mod cache;
mod cache_fill;
mod class;
mod class_creation;
mod class_names;
mod class_statement;
mod hierarchy;
mod instance;
mod instantiate;
mod likeness;
mod listing;
pub mod names;
pub mod suggest;

pub use attribute::{GET_ATTRIBUTE, SET_ATTRIBUTE};
pub use builtin_class::{IMPLIED_NAMES, builtin_attribute, builtin_class_of};
pub use cache::{Action, Cache, Layout};
pub use class::Class;
pub use instance::{Instance, Key, Shape};
pub use instantiate::{BUILTIN_NEW, OBJECT_INIT, OBJECT_NEW, TYPE_CALL};
pub use likeness::Likeness;
pub use names::{IntoName, Name, Names};
