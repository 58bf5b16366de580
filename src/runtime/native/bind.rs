//! Matches a call's arguments to a native's signature, with CPython's error text.

use super::signature::{MAX_PARAMETERS, Parameters};
use super::{Kind, Native};
use crate::prelude::*;
use crate::runtime::object::suggest::closest;
use crate::runtime::raise::Fault;

impl Native {
    /// The caller keeps the arguments alive.
    #[inline]
    pub fn call(&self, vm: &mut Vm, args: Args<'_>) -> Res {
        let Parameters { required, positional, is_raw, has_required_keyword, .. } = self.parameters;
        let count = args.positional.len();
        let fits = args.keywords.is_empty() && count <= usize::from(positional) && !has_required_keyword;
        let result = if count >= usize::from(required) && (fits || is_raw) {
            (self.body)(vm, args)
        } else {
            self.bind_and_call(vm, args)
        };
        result.map_err(|raise| self.word_mismatch(vm, raise))
    }

    /// One if the first argument is `self` or `cls`, which messages do not count.
    fn receivers(&self) -> usize {
        usize::from(matches!(self.kind, Kind::Method | Kind::ClassMethod | Kind::Getter | Kind::Setter))
    }

    /// CPython reports `__init__` and `__new__` under the name of their class.
    fn shown_name(&self) -> &'static str {
        let is_constructor = matches!(self.name, "__init__" | "__new__");
        if is_constructor { self.owner().rsplit('.').next().unwrap_or_default() } else { self.name }
    }

    #[inline(never)]
    fn bind_and_call(&self, vm: &mut Vm, args: Args<'_>) -> Res {
        let parameters = &self.parameters;
        let (name, receivers, count) = (self.shown_name(), self.receivers(), args.positional.len());
        let positional_only = usize::from(parameters.positional_only).max(receivers);
        if count < receivers {
            fail!(TypeError, "unbound method {}() needs an argument", self.qualified_name);
        }
        if positional_only == usize::from(parameters.total) || parameters.is_raw {
            return Err(self.positional_error(args));
        }
        if count > usize::from(parameters.positional) {
            return Err(self.too_many(count - receivers));
        }
        let mut values = [Value::Unbound; MAX_PARAMETERS];
        values[..count].copy_from_slice(args.positional);
        let mut unexpected = None;
        for &(keyword, value) in args.keywords {
            let keyword = vm.str(keyword);
            match parameters.each().position(|(known, _)| known == keyword).filter(|&at| at >= positional_only) {
                Some(at) if at < count => fail!(
                    TypeError,
                    "argument for {name}() given by name ('{keyword}') and position ({})",
                    at + 1 - receivers
                ),
                Some(at) => values[at] = value,
                None => unexpected = unexpected.or(Some(keyword)),
            }
        }
        if count < usize::from(parameters.required) || parameters.has_required_keyword {
            self.check_required(&values, count - receivers)?;
        }
        if let Some(keyword) = unexpected {
            let known: Vec<&str> = parameters.each().skip(positional_only).map(|(name, _)| name).collect();
            return Err(unexpected_keyword(name, keyword, &known));
        }
        (self.body)(vm, Args::new(&values[..usize::from(parameters.total)]))
    }

    /// `given` counts the positional arguments, without the receiver.
    fn check_required(&self, values: &[Value], given: usize) -> Res<()> {
        let (parameters, name, receivers) = (&self.parameters, self.shown_name(), self.receivers());
        let missing =
            parameters.each().enumerate().find(|&(at, (_, is_optional))| !is_optional && !values[at].is_bound());
        let Some((at, (parameter, _))) = missing else { return Ok(()) };
        let positional_only = usize::from(parameters.positional_only).max(receivers);
        if at >= positional_only {
            fail!(TypeError, "{name}() missing required argument '{parameter}' (pos {})", at + 1 - receivers);
        }
        let least = positional_only.min(usize::from(parameters.required)) - receivers;
        let bound = if least + receivers == usize::from(parameters.positional) { "exactly" } else { "at least" };
        fail!(TypeError, "{name}() takes {bound} {least} positional argument{} ({given} given)", plural(least))
    }

    /// For a native that takes keywords.
    fn too_many(&self, given: usize) -> Raise {
        let name = self.shown_name();
        let Parameters { required, positional, total, .. } = self.parameters;
        let (most, total) = (usize::from(positional) - self.receivers(), usize::from(total) - self.receivers());
        if given > total {
            error!(TypeError, "{name}() takes at most {total} argument{} ({given} given)", plural(total))
        } else if most == 0 {
            error!(TypeError, "{name}() takes no positional arguments")
        } else {
            let bound = if required == positional { "exactly" } else { "at most" };
            error!(TypeError, "{name}() takes {bound} {most} positional argument{} ({given} given)", plural(most))
        }
    }

    /// For a native that takes no keywords.
    fn positional_error(&self, args: Args<'_>) -> Raise {
        let (name, qualified, receivers) = (self.shown_name(), self.qualified_name, self.receivers());
        let given = args.positional.len() - receivers;
        let least = usize::from(self.parameters.required) - receivers;
        let most = if self.parameters.is_raw { usize::MAX } else { usize::from(self.parameters.total) - receivers };
        let is_special = name.starts_with("__");
        let is_constructor = name != self.name || name.starts_with(char::is_uppercase);
        if !args.keywords.is_empty() && !self.parameters.is_raw {
            return match (is_special, is_constructor) {
                (true, _) => error!(TypeError, "wrapper {name}() takes no keyword arguments"),
                (_, true) => error!(TypeError, "{name}() takes no keyword arguments"),
                _ => error!(TypeError, "{qualified}() takes no keyword arguments"),
            };
        }
        let (bound, wanted) = match (least == most, given < least) {
            (true, _) => ("", least),
            (_, true) => ("at least ", least),
            _ => ("at most ", most),
        };
        match (least, most) {
            _ if is_special => error!(TypeError, "expected {bound}{wanted} argument{}, got {given}", plural(wanted)),
            (0, 0) => error!(TypeError, "{qualified}() takes no arguments ({given} given)"),
            (1, 1) if !is_constructor => error!(TypeError, "{qualified}() takes exactly one argument ({given} given)"),
            _ => error!(TypeError, "{name} expected {bound}{wanted} argument{}, got {given}", plural(wanted)),
        }
    }

    /// Turns a [`Fault::Argument`] into the TypeError that names the argument. Any other error passes.
    #[cold]
    fn word_mismatch(&self, vm: &Vm, raise: Raise) -> Raise {
        let Fault::Argument { position, expected, found } = *raise.0 else { return raise };
        let (name, receivers) = (self.shown_name(), self.receivers());
        if self.kind == Kind::Setter && !found.is_bound() {
            return error!(TypeError, "cannot delete attribute '{name}'");
        }
        let class = vm.type_name(found);
        if position < receivers {
            let (name, owner) = (self.name, self.owner());
            return if name.starts_with("__") {
                error!(TypeError, "descriptor '{name}' requires a '{owner}' object but received a '{class}'")
            } else {
                error!(TypeError, "descriptor '{name}' for '{owner}' objects doesn't apply to a '{class}' object")
            };
        }
        let found = if found.is_none() { "None" } else { &class };
        let which = match self.parameters.each().nth(position) {
            Some((parameter, _)) if position >= usize::from(self.parameters.positional_only) => {
                format!(" '{parameter}'")
            }
            _ if usize::from(self.parameters.total) <= receivers + 1 => String::new(),
            _ => format!(" {}", position + 1 - receivers),
        };
        error!(TypeError, "{name}() argument{which} must be {expected}, not {found}")
    }
}

pub fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

pub fn unexpected_keyword(function: &str, keyword: &str, known: &[&str]) -> Raise {
    let hint = closest(keyword, known.iter().copied()).map(|near| format!(". Did you mean '{near}'?"));
    error!(TypeError, "{function}() got an unexpected keyword argument '{keyword}'{}", hint.unwrap_or_default())
}
