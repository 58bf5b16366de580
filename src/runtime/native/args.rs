//! The arguments of a call.

use crate::prelude::*;

/// The caller keeps them alive for the length of the call.
#[derive(Clone, Copy, Default)]
pub struct Args<'a> {
    pub positional: &'a [Value],
    /// The names are distinct.
    pub keywords: &'a [(StrId, Value)],
}

impl<'a> Args<'a> {
    #[inline]
    pub fn new(positional: &'a [Value]) -> Self {
        Self { positional, keywords: &[] }
    }

    /// The receiver of a method, and the other arguments.
    pub fn split_first(self) -> (Value, Self) {
        match self.positional.split_first() {
            Some((&first, positional)) => (first, Self { positional, ..self }),
            None => (Value::Unbound, self),
        }
    }

    pub fn is_empty(self) -> bool {
        self.positional.is_empty() && self.keywords.is_empty()
    }

    /// The keyword arguments called `names`, unbound where absent. Any other keyword is a TypeError.
    pub fn named<const N: usize>(self, vm: &Vm, function: &str, names: [&str; N]) -> Res<[Value; N]> {
        let mut values = [Value::Unbound; N];
        for &(name, value) in self.keywords {
            let name = vm.str(name);
            match names.iter().position(|known| *known == name) {
                Some(position) => values[position] = value,
                None if N == 0 => fail!(TypeError, "{function}() takes no keyword arguments"),
                None => return Err(super::bind::unexpected_keyword(function, name, &names)),
            }
        }
        Ok(values)
    }
}
