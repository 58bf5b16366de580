//! `ast`. The compiler's parser makes the tree, and its classes are in Python.

use hashbrown::HashMap;

use crate::builtins::functions::evaluation::{pay_for_parsing, syntax_error};
use crate::eval::code::{Mode, Span};
use crate::eval::compile::tree::{Step, steps_of};
use crate::eval::compile::{CompileErrorKind, Options};
use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("ast")
        .schema(include_str!("schema.txt"))
        .natives(&[&[native!(parse, "ast._parse(text, filename, is_expression, /)")]])
        .source(include_str!("ast.py")),
    Module::new("_ast_nodes").part_of("ast").source(include_str!("_ast_nodes.py")),
    Module::new("_ast_strings").source(include_str!("_ast_strings.py")),
    Module::new("_ast_unparse").source(include_str!("_ast_unparse.py")),
];

const PLACE: [&str; 4] = ["lineno", "col_offset", "end_lineno", "end_col_offset"];

/// A class of nodes, and the names of its fields.
struct Class(Value, Vec<Name>);

fn class_named(vm: &mut Vm, name: &str) -> Res<Class> {
    let name = vm.interned(name);
    let class = vm.call_library("_ast_nodes", "class_named", &[name.into()])?;
    let fields = vm.get_attr(class, "_fields").and_then(|fields| vm.items(fields))?;
    Ok(Class(class, fields.into_iter().map(|field| vm.attribute_name(field)).collect::<Res<_>>()?))
}

/// The list of the statements, or the one expression.
fn parse(vm: &mut Vm, text: Text, file_name: Text, is_expression: bool) -> Res {
    pay_for_parsing(vm, text.len())?;
    let options = Options { mode: if is_expression { Mode::Eval } else { Mode::Exec }, ..vm.compile_options() };
    let (steps, text) = steps_of(&text, options).map_err(|fault| match fault.kind {
        // A caller would take a `SyntaxError` to mean that the source is wrong.
        CompileErrorKind::Limit(_) => error!(NotImplementedError, "{}", fault.message),
        _ => syntax_error(vm, &fault, &file_name),
    })?;
    let _steps = vm.hold(size_of_val(&steps[..]))?;
    let lines: Vec<usize> =
        [0].into_iter().chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1)).collect();
    let place = |offset: u32| {
        let line = lines.partition_point(|&start| start <= offset as usize);
        [Value::from(line), (offset as usize - lines[line - 1]).into()]
    };
    let (stack, place_names) = (vm.empty_list()?, PLACE.map(|name| vm.name(name)));
    let (mut classes, mut singletons) = (HashMap::new(), HashMap::new());
    for step in steps {
        vm.charge(2)?;
        let take = |vm: &mut Vm, count: usize| {
            let start =
                vm[stack].len().checked_sub(count).ok_or_else(|| error!(TypeError, "a node has other fields"))?;
            let values = vm[stack].split_off(start);
            values.iter().for_each(|&value| vm.root(value));
            Ok::<_, Raise>(values)
        };
        let value = match step {
            Step::Constant(constant) => {
                if constant.has_stand_in() {
                    vm.admit_literal_of(&text, false)?;
                }
                vm.constant_value(&constant)?
            }
            Step::List(count) => take(vm, count).and_then(|items| vm.new_list(items))?,
            Step::Node(name, _) if let Some(&node) = singletons.get(name) => node,
            Step::Node(name, span) => {
                if !classes.contains_key(name) {
                    classes.insert(name, class_named(vm, name)?);
                }
                let Class(class, fields) = &classes[name];
                let (values, node) = (take(vm, fields.len())?, vm.new_instance(*class, Value::Unbound)?);
                let places = span.into_iter().flat_map(|Span { start, end }| [place(start), place(end)]).flatten();
                for (&name, value) in fields.iter().zip(values).chain(place_names.iter().zip(places)) {
                    vm.set_own_attribute(node, name, value)?;
                }
                singletons.extend((fields.is_empty() && span.is_none()).then_some((name, node)));
                node
            }
        };
        vm.push(stack, value)?;
    }
    Ok(vm[stack].last().copied().unwrap_or(Value::None))
}
