//! Matches a call's arguments to the parameters of a function written in Python.

use smallvec::SmallVec;

use crate::builtins::dict;
use crate::builtins::function::Function;
use crate::eval::code::Parameters;
use crate::prelude::*;
use crate::runtime::native::{plural, unexpected_keyword};

pub type Locals = SmallVec<[Value; 16]>;

/// `'a'`, `'a' and 'b'`, or `'a', 'b', and 'c'`.
fn quoted_list(names: &[&str]) -> String {
    match names {
        [] => String::new(),
        [only] => format!("'{only}'"),
        [first, second] => format!("'{first}' and '{second}'"),
        [most @ .., last] => format!("'{}', and '{last}'", most.join("', '")),
    }
}

impl Vm {
    /// Fills the empty `locals` with the first registers of a new frame. The code must be linked.
    pub(super) fn bind_arguments(&mut self, function: Id<Function>, args: Args<'_>, locals: &mut Locals) -> Res<()> {
        let linked = &self.codes[self[function].code];
        let parameters = linked.code().parameters;
        let (positional, named) = (usize::from(parameters.positional), parameters.named());
        let (given, extra) = args.positional.split_at(args.positional.len().min(positional));
        locals.extend_from_slice(given);
        locals.resize(usize::from(linked.local_count), Value::Unbound);
        if parameters.has_varargs {
            locals[named] = self.new_tuple(extra)?;
        }
        if !args.keywords.is_empty() || parameters.has_kwargs {
            self.bind_keywords(function, parameters, args, locals)?;
        }
        if !extra.is_empty() && !parameters.has_varargs {
            return Err(self.too_many_arguments(function, args.positional.len(), locals));
        }
        if given.len() < named && locals[given.len()..named].contains(&Value::Unbound) {
            self.bind_defaults(function, parameters, locals)?;
        }
        Ok(())
    }

    fn bind_keywords(
        &mut self,
        function: Id<Function>,
        parameters: Parameters,
        args: Args<'_>,
        locals: &mut Locals,
    ) -> Res<()> {
        let rest = if parameters.has_kwargs { Some(dict::new(self)?) } else { None };
        if let Some(rest) = rest {
            locals[parameters.total() - 1] = rest.into();
        }
        let first = usize::from(parameters.positional_only);
        self.charge_items(args.keywords.len() * (1 + parameters.named() / 4))?;
        for &(keyword, value) in args.keywords {
            let names = &self.codes[self[function].code].parameter_names[first..];
            let position = (names.iter().position(|&name| name == keyword))
                .or_else(|| names.iter().position(|&name| self.str(name) == self.str(keyword)));
            match (position, rest) {
                (Some(position), _) if locals[first + position].is_bound() => {
                    let name = self.function_name(function);
                    fail!(TypeError, "{name}() got multiple values for argument '{}'", self.str(keyword));
                }
                (Some(position), _) => locals[first + position] = value,
                (None, Some(rest)) => dict::set(self, rest, self.key_of_keyword(keyword), value)?,
                (None, None) => return Err(self.stray_keyword(function, keyword, args)),
            }
        }
        Ok(())
    }

    fn bind_defaults(&mut self, function: Id<Function>, parameters: Parameters, locals: &mut Locals) -> Res<()> {
        let positional = usize::from(parameters.positional);
        let defaults = self.heap.sequence(self[function].defaults).unwrap_or_default();
        for (local, &default) in locals[..positional].iter_mut().rev().zip(defaults.iter().rev()) {
            *local = local.bound().unwrap_or(default);
        }
        let names = &self.codes[self[function].code].parameter_names;
        if let Some(Value::Dict(defaults)) = self[function].details.as_ref().map(|details| details.keyword_defaults) {
            for (local, &name) in locals.iter_mut().zip(names).skip(positional).filter(|(local, _)| !local.is_bound()) {
                *local = dict::get_str(&self.heap, defaults, self.str(name)).unwrap_or_default();
            }
        }
        for (kind, range) in [("positional", 0..positional), ("keyword-only", positional..names.len())] {
            let missing: Vec<&str> = range.filter(|&at| !locals[at].is_bound()).map(|at| self.str(names[at])).collect();
            if !missing.is_empty() {
                let (name, count) = (self.function_name(function), missing.len());
                fail!(
                    TypeError,
                    "{name}() missing {count} required {kind} argument{}: {}",
                    plural(count),
                    quoted_list(&missing)
                );
            }
        }
        Ok(())
    }

    #[cold]
    fn stray_keyword(&self, function: Id<Function>, keyword: StrId, args: Args<'_>) -> Raise {
        let (name, linked) = (self.function_name(function), &self.codes[self[function].code]);
        let names: Vec<&str> = linked.parameter_names.iter().map(|&name| self.str(name)).collect();
        let (positional_only, others) = names.split_at(usize::from(linked.code().parameters.positional_only));
        let is_passed = |name: &&str| args.keywords.iter().any(|&(keyword, _)| self.str(keyword) == *name);
        let misused: Vec<&str> = positional_only.iter().copied().filter(is_passed).collect();
        if misused.is_empty() {
            return unexpected_keyword(&name, self.str(keyword), others);
        }
        error!(
            TypeError,
            "{name}() got some positional-only arguments passed as keyword arguments: '{}'",
            misused.join(", ")
        )
    }

    #[cold]
    fn too_many_arguments(&self, function: Id<Function>, given: usize, locals: &[Value]) -> Raise {
        let parameters = self.codes[self[function].code].code().parameters;
        let most = usize::from(parameters.positional);
        let takes = match self.heap.quick_len(self[function].defaults).unwrap_or_default() {
            0 => format!("{most} positional argument{}", plural(most)),
            optional => format!("from {} to {most} positional arguments", most.saturating_sub(optional)),
        };
        let given = match locals[most..parameters.named()].iter().filter(|local| local.is_bound()).count() {
            0 => format!("{given} {}", if given == 1 { "was" } else { "were" }),
            keywords => format!(
                "{given} positional argument{} (and {keywords} keyword-only argument{}) were",
                plural(given),
                plural(keywords)
            ),
        };
        error!(TypeError, "{}() takes {takes} but {given} given", self.function_name(function))
    }
}
