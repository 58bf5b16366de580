//! `print`.

use crate::eval::vm::Stream;
use crate::prelude::*;

pub static FUNCTIONS: &[Native] = &[native!(raw print, "print(...)")];

fn separator(vm: &Vm, name: &str, value: Value, default: &str) -> Res<Text> {
    match value {
        Value::Unbound | Value::None => Ok(default.into()),
        _ => vm
            .as_text(value)
            .ok_or_else(|| error!(TypeError, "{name} must be None or a string, not {}", vm.type_name(value))),
    }
}

fn print(vm: &mut Vm, args: Args<'_>) -> Res {
    vm.finalize_promptly()?;
    let [between, end, file, flush] = args.named(vm, "print", ["sep", "end", "file", "flush"])?;
    let flush = bool::from_arg(vm, flush)?;
    let (between, end) = (separator(vm, "sep", between, " ")?, separator(vm, "end", end, "\n")?);
    let file = file.bound().filter(|file| !file.is_none()).or(vm.output.redirections[Stream::Stdout as usize].bound());
    file.inspect(|&file| vm.root(file));
    let scope = vm.scope();
    let write = |vm: &mut Vm, text: Text| match file {
        Some(file) => vm.new_text(text).and_then(|text| vm.call_method(file, "write", &[text])).map(drop),
        None => vm.write_direct(Stream::Stdout, &text),
    };
    for (position, &value) in args.positional.iter().enumerate() {
        if position > 0 {
            write(vm, between.clone())?;
        }
        let text = vm.to_text(value)?;
        write(vm, text)?;
        vm.release(scope);
    }
    write(vm, end)?;
    if flush && let Some(file) = file {
        vm.call_method(file, "flush", &[])?;
    }
    Ok(Value::None)
}
