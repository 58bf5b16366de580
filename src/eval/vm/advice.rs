//! What a script is told when it imports something that is not there.

use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::runtime::object::suggest::{closest, search_cost};
use crate::security::Effort;

/// The tool that runs a program outside the sandbox, where there may be other packages.
const OUTSIDE_RUNNER: &str = "code_exec";

/// Names under which models look for their tools.
const MADE_UP_MODULES: [&str; 9] =
    ["tools", "tool", "functions", "default_api", "api", "apis", "agent_tools", "mcp", "servers"];

impl Vm {
    /// `members` is the tuple of the names that were wanted from it, or unbound.
    pub(super) fn no_module(&mut self, name: &str, members: Value) -> Raise {
        // The message lists the modules that scripts have, which takes a look at each that there is.
        self.meter.effort.count(Effort::LISTING);
        if !self.follows_first_revision() {
            self.meter.effort.count(Effort::NATIVE.times(self.library.modules().count()));
        }
        if let Some(gap) = self.known_gap(name) {
            return gap;
        }
        let members = self.heap.sequence(members).unwrap_or_default();
        let members: Vec<Text> = members.iter().filter_map(|&member| self.as_text(member)).collect();
        let tools = self.tool_names();
        self.meter.effort.count(Effort::STEP.times(tools.len() * (1 + members.len())));
        let advice = match self.has_file_for(name) {
            Ok(true) => {
                "There is such a file, but the host has not set import_files, so it can only be read".to_owned()
            }
            Ok(false) => {
                advice_on_tools(&tools, name, &members).unwrap_or_else(|| self.advice_on_modules(&tools, name))
            }
            Err(stop) => return stop,
        };
        let raise = error!(ModuleNotFoundError, "No module named '{name}'. {advice} (see CONFORMANCE.md#modules)");
        let name = self.interned(name);
        self.with_fields(raise, &[("name", name.into())])
    }

    /// Whether only `import_files` keeps a script from importing one of its files under this name.
    fn has_file_for(&mut self, name: &str) -> Res<bool> {
        if self.config.import_files || !self.has_file_system() || self.in_package() || self.follows_first_revision() {
            return Ok(false);
        }
        for ending in [".py", "/__init__.py"] {
            let path = self.new_str(&(name.replace('.', "/") + ending))?;
            if self.call_library("_files", "kind", &[path])? != Value::Int(0) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The NotImplementedError with which a gathering module explains a submodule that it lacks.
    fn known_gap(&mut self, name: &str) -> Option<Raise> {
        let (parent, last) = name.rsplit_once('.').filter(|_| !self.in_package())?;
        self.library.find(parent)?.module.explainer?;
        let raise = self.import_member(parent, last).err()?;
        (raise.is_stop() || raise.is(self, &exceptions::NotImplementedError)).then_some(raise)
    }

    fn advice_on_modules(&self, tools: &[String], name: &str) -> String {
        let package = name.split('.').next().unwrap_or(name);
        let is_file_module = self.library.file_modules().any(|module| module == package);
        let advice = self.library.advice(package).filter(|_| !(is_file_module && self.may_import(package)));
        let mut text = advice.map(|advice| format!("{advice}. ")).unwrap_or_default();
        if let Some(runner) = tools.iter().find(|tool| last_part(tool) == OUTSIDE_RUNNER) {
            text +=
                &format!("To use {package}, pass a whole program to {runner}(), which runs it outside this sandbox. ");
        }
        // A longer list than that release had would cost more than the run may have left.
        if self.follows_first_revision() {
            return format!("{text}It is not available");
        }
        let names = self.library.modules().map(|module| module.name);
        let names = names.filter(|name| !name.starts_with('_') && self.may_import(name));
        // The submodules of a large package would swamp the list.
        let is_gathered = |name: &str| {
            name.split_once('.')
                .and_then(|(root, _)| self.library.find(root))
                .is_some_and(|root| root.module.explainer.is_some())
        };
        let names = names.filter(|name| !is_gathered(name));
        let available: Vec<&str> = self.library.mounts.offered().chain(names.map(|name| -> &str { name })).collect();
        format!("{text}Available modules: {}", available.join(", "))
    }

    pub(super) fn no_member(&mut self, module: ModuleId, name: &str) -> Raise {
        if self.in_package() {
            let parent = self.module_name(module);
            return error!(ImportError, "cannot import name '{name}' from '{parent}' (see CONFORMANCE.md#modules)");
        }
        let available = self.public_names(module);
        if let Err(stop) = self.charge(4 * available.len() + search_cost(name, available.len())) {
            return stop;
        }
        let hint = match closest(name, available.iter().map(String::as_str)) {
            _ if self.tool_kind(name).is_some() => already_defined(name),
            Some(near) => format!("Did you mean: '{near}'?"),
            None if self.definition_of(module).is_some_and(|it| it.explainer.is_some()) => {
                "It has no such name".to_owned()
            }
            None => format!("It has: {}", available.join(", ")),
        };
        let parent = self.module_name(module);
        let raise =
            error!(ImportError, "cannot import name '{name}' from '{parent}'. {hint} (see CONFORMANCE.md#modules)");
        let parent = self.interned(parent);
        self.with_fields(raise, &[("name", parent.into())])
    }
}

/// For an import that was meant to bring in tools.
fn advice_on_tools(tools: &[String], module: &str, members: &[Text]) -> Option<String> {
    let is_root = |name: &str| tools.iter().any(|tool| tool.split('.').next() == Some(name));
    let written = |member: &str| match is_root(member) {
        true => Some(member.to_owned()),
        false => tools.iter().find(|tool| last_part(tool) == member).cloned(),
    };
    if let Some(tool) = members.iter().find_map(|member| written(member)) {
        return Some(already_defined(&tool));
    }
    if is_root(module) {
        return Some(already_defined(module));
    }
    (!tools.is_empty() && MADE_UP_MODULES.contains(&module))
        .then(|| "The tools are already in scope: call them by their own names, without an import".to_owned())
}

fn already_defined(tool: &str) -> String {
    format!("{tool} is already in scope: use it as {tool}, without an import")
}

fn last_part(tool: &str) -> &str {
    tool.rsplit('.').next().unwrap_or(tool)
}
