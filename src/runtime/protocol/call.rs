//! Calling any value from native code.

use smallvec::SmallVec;

use crate::builtins::function::Function;
use crate::prelude::*;
use crate::runtime::native::Kind;
use crate::runtime::object::{IntoName, TYPE_CALL};

impl Vm {
    #[inline]
    pub fn call(&mut self, callable: Value, arguments: &[Value]) -> Res {
        self.call_with(callable, Args::new(arguments))
    }

    /// The arguments stay alive during the call, and the result is rooted.
    #[inline]
    pub fn call_with(&mut self, callable: Value, args: Args<'_>) -> Res {
        match callable {
            Value::Function(function) if args.keywords.is_empty() => self.call_function(function, args.positional),
            Value::Native(native) if args.keywords.is_empty() => self.call_native(native, args.positional),
            Value::Object(_)
                if let ([argument], []) = (args.positional, args.keywords)
                    && let Some(native) = self.native_call_method(callable) =>
            {
                self.call_native(native, &[callable, *argument])
            }
            _ => self.call_rooting(callable, args),
        }
    }

    #[inline(never)]
    fn call_function(&mut self, function: Id<Function>, arguments: &[Value]) -> Res {
        self.call_simply(function, arguments)
            .unwrap_or_else(|| self.call_rooting(function.into(), Args::new(arguments)))
    }

    #[inline(never)]
    fn call_native(&mut self, native: &'static Native, arguments: &[Value]) -> Res {
        let scope = self.scope();
        self.charge_call(arguments.len())?;
        let quick = native.quick.filter(|_| !self.forgoes_shortcuts);
        let mut result = quick.map_or(Value::Unbound, |quick| quick(&mut self.heap, arguments));
        if !result.is_bound() {
            self.roots.extend_from_slice(arguments);
            result = self.nested(|vm| native.call(vm, Args::new(arguments)))?;
            self.release(scope);
        }
        Ok(self.rooted(result))
    }

    #[inline(never)]
    fn call_rooting(&mut self, callable: Value, args: Args<'_>) -> Res {
        let scope = self.scope();
        self.root(callable);
        args.positional.iter().for_each(|&argument| self.root(argument));
        for &(name, value) in args.keywords {
            self.roots.extend_from_slice(&[name.into(), value]);
        }
        let result = self.nested(|vm| vm.dispatch(callable, args))?;
        self.release(scope);
        Ok(self.rooted(result))
    }

    /// Calls with arguments that the caller keeps alive.
    pub fn dispatch(&mut self, callable: Value, args: Args<'_>) -> Res {
        if let Value::Function(function) = callable {
            return self.run_function(function, args);
        }
        self.charge_call(args.positional.len())?;
        match callable {
            Value::Native(native) => native.call(self, args),
            Value::Method(id) => self.call_on(self[id].function, self[id].receiver, args),
            Value::Type(_) => self.instantiate(callable, args),
            Value::Tool(tool) => self.call_tool_from_native(tool, args),
            _ => match self.special(callable, names::CALL) {
                Some(Value::Native(native)) if native == &TYPE_CALL && callable.is_class() => {
                    self.instantiate(callable, args)
                }
                Some(method) => self.call_found(method, callable, args),
                None => fail!(TypeError, "'{}' object is not callable", self.type_name(callable)),
            },
        }
    }

    /// Calls with `receiver` before the other arguments.
    pub fn call_on(&mut self, callable: Value, receiver: Value, args: Args<'_>) -> Res {
        let (short, long);
        let positional = if args.positional.len() <= 3 {
            let argument = |position: usize| args.positional.get(position).copied().unwrap_or_default();
            short = [receiver, argument(0), argument(1), argument(2)];
            &short[..=args.positional.len()]
        } else {
            long = std::iter::once(receiver).chain(args.positional.iter().copied()).collect::<SmallVec<[Value; 8]>>();
            &long[..]
        };
        self.call_with(callable, Args { positional, keywords: args.keywords })
    }

    /// Calls an attribute that was found on the class of `receiver`.
    pub fn call_found(&mut self, attribute: Value, receiver: Value, args: Args<'_>) -> Res {
        match attribute {
            Value::Function(_) | Value::Native(Native { kind: Kind::Method, .. }) => {
                self.call_on(attribute, receiver, args)
            }
            _ => {
                let bound = self.bind(attribute, receiver, self.type_of(receiver))?;
                self.call_with(bound, args)
            }
        }
    }

    /// [`call_found`](Self::call_found) with one argument.
    #[inline]
    pub fn call_binary(&mut self, attribute: Value, receiver: Value, other: Value) -> Res {
        match attribute {
            Value::Function(function) => self.call_function(function, &[receiver, other]),
            Value::Native(native) if native.kind == Kind::Method => self.call_native(native, &[receiver, other]),
            _ => self.call_found(attribute, receiver, Args::new(&[other])),
        }
    }

    /// Calls a method of the receiver's class; `None` if it has none.
    #[inline]
    pub fn call_special(&mut self, receiver: Value, name: impl IntoName, arguments: &[Value]) -> Res<Option<Value>> {
        let name = name.into_name(self);
        self.special(receiver, name).map(|method| self.call_found(method, receiver, Args::new(arguments))).transpose()
    }

    pub fn call_method(&mut self, receiver: Value, name: impl IntoName, arguments: &[Value]) -> Res {
        let name = name.into_name(self);
        let (callable, bound) = self.load_method(receiver, name)?;
        if bound.is_bound() {
            self.call_on(callable, bound, Args::new(arguments))
        } else {
            self.call(callable, arguments)
        }
    }

    /// `receiver.name` without making a bound method: a callable, and its first argument or unbound.
    pub fn load_method(&mut self, receiver: Value, name: Name) -> Res<(Value, Value)> {
        Ok(match self.read_shortcut(receiver, name).method() {
            Some(method) => (method, receiver),
            None => (self.get_attr(receiver, name)?, Value::Unbound),
        })
    }

    /// The `__call__` of an object such as a cached function, if it is written in Rust.
    #[inline(always)]
    pub fn native_call_method(&mut self, callable: Value) -> Option<&'static Native> {
        if !matches!(callable, Value::Object(_) | Value::Instance(_)) {
            return None;
        }
        match self.special(callable, names::CALL)? {
            Value::Native(native) if native.kind == Kind::Method => Some(native),
            _ => None,
        }
    }

    pub fn is_callable(&mut self, value: Value) -> bool {
        self.special(value, names::CALL).is_some()
    }
}
