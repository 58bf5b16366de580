//! The thin, generated layer between bound arguments and a typed function.

use super::{FromArg, IntoValue};
use crate::prelude::*;
use crate::runtime::raise::Fault;

/// A function of a VM and converted arguments. `Signature` only tells the implementations apart.
pub trait Invoke<Signature> {
    fn invoke(self, vm: &mut Vm, arguments: &[Value]) -> Res;
}

#[cold]
fn at_position(mut raise: Raise, index: usize) -> Raise {
    if let Fault::Argument { position, .. } = &mut *raise.0 {
        *position = index;
    }
    raise
}

#[inline]
fn convert<T: FromArg>(vm: &mut Vm, arguments: &[Value], index: usize) -> Res<T> {
    T::from_arg(vm, arguments.get(index).copied().unwrap_or_default()).map_err(|raise| at_position(raise, index))
}

macro_rules! invoke {
    ($($name:ident: $parameter:ident $index:literal),*) => {
        impl<Function, Output, $($parameter),*> Invoke<($($parameter,)*)> for Function
        where
            Function: FnOnce(&mut Vm, $($parameter),*) -> Res<Output>,
            Output: IntoValue,
            $($parameter: FromArg,)*
        {
            #[inline]
            fn invoke(self, vm: &mut Vm, _arguments: &[Value]) -> Res {
                $(let $name = convert::<$parameter>(vm, _arguments, $index)?;)*
                self(vm, $($name),*)?.into_value(vm)
            }
        }
    };
}

invoke!();
invoke!(a: A 0);
invoke!(a: A 0, b: B 1);
invoke!(a: A 0, b: B 1, c: C 2);
invoke!(a: A 0, b: B 1, c: C 2, d: D 3);
invoke!(a: A 0, b: B 1, c: C 2, d: D 3, e: E 4);
invoke!(a: A 0, b: B 1, c: C 2, d: D 3, e: E 4, f: F 5);
