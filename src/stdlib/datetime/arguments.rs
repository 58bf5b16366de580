//! Reading arguments, whose errors CPython words in an older style here than for other natives.

use crate::prelude::*;
use crate::runtime::native::unexpected_keyword;
use crate::stdlib::datetime::timestamp::to_c_int;

pub struct Signature<const N: usize> {
    /// `None` where CPython's errors say just "function".
    pub function: Option<&'static str>,
    pub names: [&'static str; N],
    pub required: usize,
    pub positional: usize,
}

impl<const N: usize> Signature<N> {
    /// Absent arguments are unbound.
    #[inline]
    pub fn bind(&self, vm: &Vm, args: Args<'_>) -> Res<[Value; N]> {
        let mut values = [Value::Unbound; N];
        let count = args.positional.len();
        let mut is_sound = count <= self.positional;
        values.iter_mut().zip(args.positional).for_each(|(slot, &value)| *slot = value);
        for &(keyword, value) in args.keywords {
            let keyword = vm.str(keyword);
            match self.names.iter().position(|&name| name == keyword) {
                Some(at) if at >= count => values[at] = value,
                _ => is_sound = false,
            }
        }
        let missing = values[..self.required].iter().position(|value| !value.is_bound());
        if is_sound && missing.is_none() {
            return Ok(values);
        }
        Err(complaint(vm, self.function, &self.names, self.positional, missing, args))
    }
}

#[cold]
fn complaint(
    vm: &Vm,
    function: Option<&str>,
    names: &[&str],
    positional: usize,
    missing: Option<usize>,
    args: Args<'_>,
) -> Raise {
    let shown = function.map_or("function".into(), |name| format!("{name}()"));
    let (count, given) = (args.positional.len(), args.positional.len() + args.keywords.len());
    let keywords = || args.keywords.iter().map(|&(keyword, _)| vm.str(keyword));
    if given > names.len() {
        let kind = if count == 0 { "keyword " } else { "" };
        return error!(TypeError, "{shown} takes at most {} {kind}arguments ({given} given)", names.len());
    }
    if count > positional {
        return error!(TypeError, "{shown} takes at most {positional} positional arguments ({count} given)");
    }
    if let Some(at) = missing {
        // Every required argument is an integer, and `date("2024-01-01")` is best told so.
        if let Some(&text) = args.positional.iter().find(|&&value| vm.as_text(value).is_some()) {
            return error!(TypeError, "'{}' object cannot be interpreted as an integer", vm.type_name(text));
        }
        return error!(TypeError, "{shown} missing required argument '{}' (pos {})", names[at], at + 1);
    }
    if let Some(at) = names[..count].iter().position(|&name| keywords().any(|keyword| keyword == name)) {
        return error!(TypeError, "argument for {shown} given by name ('{}') and position ({})", names[at], at + 1);
    }
    let keyword = keywords().find(|keyword| !names.contains(keyword)).unwrap_or_default();
    match function {
        Some(name) => unexpected_keyword(name, keyword, names),
        None => {
            let near = crate::runtime::object::suggest::closest(keyword, names.iter().copied());
            let hint = near.map(|near| format!(". Did you mean '{near}'?")).unwrap_or_default();
            error!(TypeError, "this function got an unexpected keyword argument '{keyword}'{hint}")
        }
    }
}

/// The integers that were given, and the defaults for the others.
#[inline]
pub fn integers<const N: usize>(vm: &mut Vm, values: [Value; N], mut defaults: [i64; N]) -> Res<[i64; N]> {
    for (slot, value) in defaults.iter_mut().zip(values) {
        if value.is_bound() {
            *slot = to_c_int(vm, value)?;
        }
    }
    Ok(defaults)
}

/// The state and the zone, if the arguments are those that `__reduce__` gives.
pub fn packed_state<const N: usize>(vm: &Vm, args: Args<'_>) -> Option<([u8; N], Value)> {
    let (state, zone) = match *args.positional {
        [state @ Value::Object(_)] => (state, Value::None),
        [state @ Value::Object(_), zone] => (state, zone),
        _ => return None,
    };
    Some((crate::builtins::bytes::as_slice(&vm.heap, state)?.try_into().ok()?, zone))
}

#[cold]
pub fn wrong_argument(vm: &Vm, function: &str, position: usize, expected: &str, found: Value) -> Raise {
    let found = if found.is_none() { "None".into() } else { vm.type_name(found) };
    error!(TypeError, "{function}() argument {position} must be {expected}, not {found}")
}

pub fn text_argument(vm: &Vm, function: &str, position: usize, value: Value) -> Res<Text> {
    vm.as_text(value).ok_or_else(|| wrong_argument(vm, function, position, "str", value))
}
