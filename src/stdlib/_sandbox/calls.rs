//! Arguments that an object keeps for a later call.

use crate::builtins::dict;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct Call {
    pub positional: TupleId,
    pub keywords: DictId,
}

impl Call {
    pub fn store(vm: &mut Vm, args: Args<'_>) -> Res<Self> {
        let (positional, keywords) = (vm.new_tuple(args.positional)?, dict::new(vm)?);
        dict::update(vm, keywords, Value::Unbound, args.keywords)?;
        Ok(Self { positional: TupleId::from_arg(vm, positional)?, keywords })
    }

    pub fn trace(self, tracer: &mut Tracer) {
        tracer.value(self.positional);
        tracer.value(self.keywords);
    }

    /// A rooted snapshot.
    pub fn keyword_pairs(self, vm: &mut Vm) -> Res<Vec<(StrId, Value)>> {
        if vm[self.keywords].is_empty() {
            return Ok(Vec::new());
        }
        let snapshot = dict::copy(vm, self.keywords)?;
        vm.keywords_of(snapshot)
    }
}

/// `name(first, arguments, key=value)`, which shows `this`.
pub fn call_repr(vm: &mut Vm, this: Value, name: &str, first: Option<Value>, call: Call) -> Res<TextBuf> {
    let mut out = TextBuf::new();
    let is_shown = vm.guard_repr(this, |vm| {
        first.inspect(|&first| vm.root(first));
        let positional = first.into_iter().chain(vm.items(call.positional.into())?).map(|value| (None, value));
        let keywords = call.keyword_pairs(vm)?.into_iter().map(|(key, value)| (Some(key), value));
        out.push_str(vm, name)?;
        out.push(vm, '(')?;
        for (position, (key, value)) in positional.chain(keywords).enumerate() {
            out.push_str(vm, if position == 0 { "" } else { ", " })?;
            if let Some(key) = key {
                vm.write_str(&mut out, key.into())?;
                out.push(vm, '=')?;
            }
            vm.write_repr(&mut out, value)?;
        }
        out.push(vm, ')')
    })?;
    if !is_shown {
        out.push_str(vm, &if first.is_some() { "...".into() } else { format!("{name}(...)") })?;
    }
    Ok(out)
}
