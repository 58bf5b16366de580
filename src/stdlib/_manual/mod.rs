//! `help` and `search_tools`, which scripts have without an import.

mod ranking;
mod vocabulary;

use crate::builtins::dict;
use crate::eval::vm::Manual;
use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("_manual")
    .part_of("builtins")
    .natives(&[FUNCTIONS])
    .schema(include_str!("schema.txt"))
    .source(include_str!("_manual.py"))];

static FUNCTIONS: &[Native] =
    &[native!(search_tools, "search_tools(query, limit=)"), native!(tools_under, "_manual._tools_under(value, /)")];

const DEFAULT_LIMIT: i64 = 10;
/// Reading a word and finding its stem takes about an operation for each so many bytes.
const BYTES_PER_OPERATION: usize = 3;

type Entry = (String, std::sync::Arc<Manual>);

fn manuals(vm: &mut Vm, is_wanted: impl Fn(&str) -> bool) -> Res<Vec<Entry>> {
    let mut entries = Vec::new();
    for name in vm.tool_names() {
        vm.charge(2)?;
        if is_wanted(&name) {
            entries.extend(vm.tool_manual(&name)?.map(|manual| (name, manual)));
        }
    }
    Ok(entries)
}

fn search_tools(vm: &mut Vm, query: Text, limit: Option<i64>) -> Res<ListId> {
    let limit = usize::try_from(limit.unwrap_or(DEFAULT_LIMIT));
    let limit = limit.map_err(|_| error!(ValueError, "limit must not be negative"))?;
    let entries = manuals(vm, |_| true)?;
    let mut search = ranking::Search::new(&query);
    for (name, manual) in &entries {
        vm.charge((name.len() + manual.signature.len() + manual.description.len()) / BYTES_PER_OPERATION)?;
        search.add(name, manual);
    }
    let hits = vm.empty_list()?;
    for position in search.best_first().into_iter().take(limit) {
        let (name, manual) = &entries[position];
        let signature = format!("{name}{}", manual.signature);
        let summary = manual.description.split("\n\n").next().unwrap_or_default();
        let hit = dict::new(vm)?;
        for (key, text) in [("name", &**name), ("signature", &signature), ("description", summary)] {
            let (key, text) = (vm.interned(key), vm.new_str(text)?);
            dict::set(vm, hit, key.into(), text)?;
        }
        vm.push(hits, hit.into())?;
    }
    Ok(hits)
}

/// The name, signature, description and classes of a tool, or of each in a namespace. It takes either, or its name.
/// With None it gives all tools.
fn tools_under(vm: &mut Vm, value: Value) -> Res<ListId> {
    let wanted = match value {
        Value::Tool(tool) => Some(vm.name_text(tool.name()).into()),
        _ => vm.as_text(value),
    };
    let is_wanted = |name: &str| match &wanted {
        Some(wanted) => name.strip_prefix(&**wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')),
        None => value.is_none(),
    };
    let list = vm.empty_list()?;
    for (name, manual) in manuals(vm, is_wanted)? {
        let texts = [&name, &manual.signature, &manual.description, &manual.classes];
        let parts = texts.into_iter().map(|text| vm.new_str(text)).collect::<Res<Vec<_>>>()?;
        let entry = vm.new_tuple(&parts)?;
        vm.push(list, entry)?;
    }
    Ok(list)
}
