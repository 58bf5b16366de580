//! `inspect`, and `annotationlib`.

use crate::builtins::function;
use crate::builtins::traceback::Location;
use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("inspect")
        .schema(include_str!("schema.txt"))
        .natives(&[FUNCTIONS])
        .with_extras("_inspect_extras")
        .source(include_str!("inspect.py")),
    Module::new("_inspect_extras").part_of("inspect").for_packages().source(include_str!("_inspect_extras.py")),
    Module::new("_signatures").part_of("inspect").source(include_str!("_signatures.py")),
    Module::new("_signature_search").source(include_str!("_signature_search.py")),
    Module::new("_annotation_formats").source(include_str!("_annotation_formats.py")),
    Module::new("annotationlib").for_packages().source(include_str!("annotationlib.py")),
];

static FUNCTIONS: &[Native] = &[native!(source, "inspect._source(function, /)")];

/// The text of the whole lines of a function's definition, the number of the first, and the file. None if it has none.
fn source(vm: &mut Vm, function: Id<function::Function>) -> Res {
    let code = vm.codes[vm[function].code].code().clone();
    let start = Location::new(&code, code.span);
    if code.source.is_library() || !start.is_quoted() {
        return Ok(Value::None);
    }
    let (text, end) = (&code.source.text, code.span.end as usize);
    let lines = &text[start.line_start()..text[end..].find('\n').map_or(text.len(), |newline| end + newline)];
    let parts = [vm.new_str(lines)?, start.charged_line(vm)?.into(), vm.new_str(&code.source.file_name)?];
    vm.new_tuple(&parts)
}
