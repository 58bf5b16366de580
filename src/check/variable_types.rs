//! The types of the script's variables, worked out from their values, as a stub for a type checker.

use std::fmt::Write;

use indexmap::IndexMap;

use crate::eval::vm::MAIN;
use crate::prelude::*;

/// Past these a type is `Any`, of which the checker says nothing.
const MAX_VALUES: usize = 1_000_000;
const MAX_DEPTH: usize = 8;
const MAX_KEYS: usize = 200;
const MAX_RECORDS: usize = 500;

const ANY: &str = "_t.Any";

/// `classes` are the names of the host's that the stubs declare. A dict with text for its keys becomes a `TypedDict`
/// named `_Record` and a number.
pub fn variable_types(vm: &mut Vm, classes: &[String]) -> String {
    let (variables, mark): (Vec<_>, _) = (vm.globals.variables(MAIN).collect(), vm.name("__host__"));
    let mut writer = Writer { vm, classes, mark, stub: String::new(), values_left: MAX_VALUES, records: 0 };
    for (name, value) in variables {
        let name = writer.vm.name_text(name);
        if crate::builtins::str::is_identifier(name) {
            let annotation = writer.type_of(vec![value], 0);
            let _ = writeln!(writer.stub, "{name}: {annotation}");
        }
    }
    writer.stub
}

struct Writer<'a> {
    vm: &'a Vm,
    classes: &'a [String],
    /// The attribute that the stand-ins for the host's classes have.
    mark: Name,
    stub: String,
    values_left: usize,
    records: usize,
}

impl Writer<'_> {
    /// The type that all the values but None have.
    fn type_of(&mut self, mut values: Vec<Value>, depth: usize) -> String {
        let vm = self.vm;
        values.retain(|value| !value.is_none());
        let Some(class) = values.first().map(|&value| vm.type_of(value)).filter(|_| depth < MAX_DEPTH) else {
            return ANY.to_owned();
        };
        let is_number = |value: &Value| matches!(value, Value::Int(_) | Value::BigInt(_) | Value::Float(_));
        match (values[0], class) {
            _ if values.iter().any(|&value| vm.type_of(value) != class) => {
                if values.iter().all(is_number) { "_b.float" } else { ANY }.to_owned()
            }
            (Value::Str(_) | Value::Int(_) | Value::BigInt(_) | Value::Float(_), Value::Type(class)) => {
                format!("_b.{}", class.name)
            }
            (Value::List(_), _) => {
                let lists = || values.iter().filter_map(|&list| vm.heap.sequence(list));
                let items = self.admit(lists().map(<[Value]>::len).sum()).then(|| lists().flatten().copied().collect());
                format!("_b.list[{}]", self.type_of(items.unwrap_or_default(), depth + 1))
            }
            (Value::Dict(_), _) => self.record_of(&values, depth).unwrap_or_else(|| format!("_b.dict[{ANY}, {ANY}]")),
            (_, Value::Class(id)) if vm[id].attributes.contains_key(&self.mark) => {
                self.classes.iter().find(|&name| *name == vm[id].name).map_or(ANY, String::as_str).to_owned()
            }
            _ => ANY.to_owned(),
        }
    }

    fn admit(&mut self, count: usize) -> bool {
        self.values_left.checked_sub(count).map(|left| self.values_left = left).is_some()
    }

    fn record_of(&mut self, dicts: &[Value], depth: usize) -> Option<String> {
        let vm = self.vm;
        let mut columns: IndexMap<&str, Vec<Value>, foldhash::fast::RandomState> = IndexMap::default();
        for &dict in dicts {
            let Value::Dict(dict) = dict else { return None };
            self.admit(vm[dict].positions().len()).then_some(())?;
            for (key, value) in vm[dict].iter() {
                let Value::Str(key) = key else { return None };
                let is_plain =
                    |key: &str| key.len() <= 100 && !key.contains(|it: char| it.is_control() || "\"\\".contains(it));
                (columns.len() < MAX_KEYS && is_plain(vm.str(key))).then_some(())?;
                columns.entry(vm.str(key)).or_default().push(value);
            }
        }
        (!columns.is_empty() && self.records < MAX_RECORDS).then_some(())?;
        self.records += 1;
        let name = format!("_Record{}", self.records);
        let fields = columns.into_iter().map(|(key, values)| format!("\"{key}\": {}", self.type_of(values, depth + 1)));
        let fields = fields.collect::<Vec<_>>().join(", ");
        let _ = writeln!(self.stub, "{name} = _t.TypedDict(\"{name}\", {{{fields}}}, total=False)");
        Some(name)
    }
}
