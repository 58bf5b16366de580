//! Whether a run could come to a call that needs approval.
//!
//! Being ready to pause costs a copy of the interpreter, so a run pays for it only once some script has named such a tool.

use std::borrow::Cow;

use hashbrown::HashSet;
use unicode_normalization::UnicodeNormalization;

use crate::eval::code::Origin;
use crate::prelude::*;

/// Whether a tool that may pause is named by this script, by an earlier one that left a function or a variable behind,
/// or by a module that it could import.
pub(super) fn could_pause(vm: &mut Vm, source: &str) -> bool {
    let tools = vm.host.as_ref().map(|host| host.pausing_tools()).unwrap_or_default();
    if tools.is_empty() {
        return false;
    }
    if tools.iter().any(|tool| may_hold_tool(vm, tool)) {
        return true;
    }
    let mut seen = HashSet::new();
    let earlier = vm
        .codes
        .iter()
        .map(|(_, linked)| linked)
        .filter(|linked| linked.code().source.origin == Origin::Script)
        .map(|linked| &*linked.code().source.text);
    let earlier = earlier.filter(|text| seen.insert(text.as_ptr())).chain(vm.library.mounts.module_sources());
    let has_unread_modules = vm.config.import_files && vm.has_file_system();
    let mut named = Vec::new();
    for text in earlier.chain([source]).map(as_identifiers_are_read) {
        let may_name_any = looks_names_up(&text) || has_unread_modules && text.contains("import");
        named.extend(tools.iter().filter(|tool| may_name_any || names_tool(&text, tool)));
    }
    for tool in &named {
        let name = vm.name(tool);
        vm.named_tools.insert(name);
    }
    !named.is_empty()
}

/// Whether the tool, or a namespace around it, is among `named_tools`.
fn may_hold_tool(vm: &Vm, tool: &str) -> bool {
    let ends = tool.match_indices('.').map(|(end, _)| end).chain([tool.len()]);
    ends.filter_map(|end| vm.names.find(&tool[..end])).any(|name| vm.named_tools.contains(&name))
}

fn as_identifiers_are_read(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfkc().collect::<String>().into() }
}

/// Whether it may get at a tool through `globals()` or the like.
fn looks_names_up(text: &str) -> bool {
    ["globals", "locals", "vars"].iter().any(|builtin| names_tool(text, builtin))
}

/// Whether the text has the tool's name, or a namespace of it that does not go straight on to another member.
fn names_tool(text: &str, tool: &str) -> bool {
    let root = tool.split('.').next().unwrap_or(tool);
    text.match_indices(root).any(|(start, _)| {
        let is_start_of_word = !text[..start].ends_with(unicode_ident::is_xid_continue);
        is_start_of_word && leads_to(&text[start..], tool)
    })
}

fn leads_to(mut text: &str, tool: &str) -> bool {
    for part in tool.split('.') {
        let word_end = text.find(|letter| !unicode_ident::is_xid_continue(letter)).unwrap_or(text.len());
        let (word, rest) = text.split_at(word_end);
        // Such attributes as `__getattribute__` can lead anywhere.
        if word.is_empty() || word.starts_with("__") {
            return true;
        }
        match rest.strip_prefix('.') {
            _ if word != part => return false,
            Some(rest) => text = rest,
            None => return true,
        }
    }
    true
}
