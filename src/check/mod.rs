//! What is wrong with a script, as far as can be told without running it.

mod variable_types;

use hashbrown::{HashMap, HashSet};
pub use variable_types::variable_types;

use crate::builtins::functions as builtins;
use crate::config::Config;
use crate::eval::compile::{Call, CompileErrorKind, Import, Position, analyse};
use crate::eval::vm::files::MemoryFiles;
use crate::eval::vm::{HELPERS, ToolKind, Vm};
use crate::host::session;
use crate::host::tools::Registry;
use crate::runtime::native::mounts::root_of;
use crate::runtime::object::suggest::closest;
use crate::security::policy;

/// Looking for a similar name takes time, and a script may have any number of undefined ones.
const MAX_PROBLEMS: usize = 100;

/// A fault of a script.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// What kind of fault it is.
    pub kind: ProblemKind,
    /// For the script's author.
    pub message: String,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

/// The kinds of [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemKind {
    /// It is not valid Python.
    Syntax,
    /// It uses a name or an attribute that the sandbox refuses.
    Security,
    /// It is too long or too deeply nested.
    Limit,
    /// It imports a module or a member that is not there.
    Import,
    /// It reads a name that nothing defines.
    Name,
    /// It calls a tool with the wrong arguments.
    Arguments,
}

type Finding = (ProblemKind, String, Position);

/// The first problems of a script, in its order. `more_variables` are those that will be set before it runs.
pub fn validate(vm: &Vm, source: &str, tools: &Registry, more_variables: &[String]) -> Vec<Problem> {
    let analysis = analyse(source, vm.compile_options());
    let variables: HashSet<&str> = vm.variable_names().chain(more_variables.iter().map(String::as_str)).collect();
    let is_variable = |name: &str| variables.contains(name.split('.').next().unwrap_or(name));

    let errors = analysis.errors.into_iter().map(|error| {
        let kind = match error.kind {
            CompileErrorKind::Security => ProblemKind::Security,
            CompileErrorKind::Limit(_) => ProblemKind::Limit,
            _ => ProblemKind::Syntax,
        };
        (kind, error.message, Position { line: error.line, column: error.column })
    });
    let is_for_files = |name: &str| vm.has_file_system() && policy::FILE_NAMES.contains(&name);
    let is_given = |name: &str| name == "open" && vm.has_file_system() || vm.allows_request(name);
    let mut importer = Importer::new(vm);
    // Importing a mounted module or one of the script's files would run it.
    let is_checkable = |Import { module, .. }: &&Import| {
        let may_be_file = vm.config.import_files && vm.has_file_system() && vm.library.find(root_of(module)).is_none();
        !may_be_file && vm.library.mounts.offers(module) != Some(true)
    };
    let imports = analysis.imports.iter().filter(is_checkable).flat_map(|import| importer.check(import));
    let free = analysis.free_names.iter().filter(|free| !is_variable(&free.name) && tools.kind(&free.name).is_none());
    let names = free.filter_map(|free| {
        match policy::refuse_name(&free.name, vm.config.strict).filter(|_| !is_for_files(&free.name)) {
            Some(refusal) => Some((ProblemKind::Security, refusal, free.position)),
            None if analysis.has_star_import || is_predefined(&free.name) || is_given(&free.name) => None,
            None => {
                let tools = tools.names();
                let known = tools.iter().map(String::as_str).chain(vm.variable_names());
                let known = known.chain(builtins::names().map(|name| -> &str { name }));
                let message = format!("name '{}' is not defined{}", free.name, hint(&free.name, known));
                Some((ProblemKind::Name, message, free.position))
            }
        }
    });
    let calls =
        analysis.calls.iter().filter(|call| !is_variable(&call.name)).filter_map(|call| check_call(call, tools));

    let mut findings: Vec<Finding> = errors.take(MAX_PROBLEMS).collect();
    findings.extend(imports.take(MAX_PROBLEMS).chain(names.take(MAX_PROBLEMS)).chain(calls.take(MAX_PROBLEMS)));
    findings.sort_by_key(|&(_, _, position)| position);
    let problem =
        |(kind, message, at): Finding| Problem { kind, message, line: at.line as usize, column: at.column as usize };
    findings.into_iter().take(MAX_PROBLEMS).map(problem).collect()
}

fn is_predefined(name: &str) -> bool {
    builtins::find(name).is_some() || HELPERS.contains(&name) || matches!(name, "__name__" | "__doc__")
}

fn hint<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    closest(name, known).map(|near| format!(". Did you mean: '{near}'?")).unwrap_or_default()
}

fn check_call(call: &Call, tools: &Registry) -> Option<Finding> {
    let name = &call.name;
    if let Some(position) = tools.position(name) {
        let keywords = call.keywords.iter().map(String::as_str);
        let is_complete = !call.spreads_positional && !call.spreads_keywords;
        let misfit = tools[position].signature.get()?.misfit(name, call.positional, keywords, is_complete)?;
        return Some((ProblemKind::Arguments, misfit, call.position));
    }
    let namespace = name.rsplit_once('.').map_or(name.as_str(), |(namespace, _)| namespace);
    (tools.kind(namespace) == Some(ToolKind::Namespace)).then(|| {
        let message = format!("there is no tool '{name}'{}", hint(name, tools.names().iter().map(String::as_str)));
        (ProblemKind::Name, message, call.position)
    })
}

/// Tries each import in a scratch interpreter, so that the answers are those that a run would give.
struct Importer {
    scratch: Vm,
    answers: HashMap<String, Option<String>>,
}

impl Importer {
    fn new(vm: &Vm) -> Self {
        let mut scratch = Vm::new(Config { strict: vm.config.strict, ..Config::default() }, vm.library.clone(), 0);
        if vm.has_file_system() {
            scratch.mount(Box::new(MemoryFiles::default()));
        }
        scratch.begin_run(None);
        Self { scratch, answers: HashMap::new() }
    }

    fn check(&mut self, Import { module, names, position }: &Import) -> Vec<Finding> {
        let members = names.iter().filter(|name| *name != "*" && module != "__future__");
        let faults: Vec<String> = match self.fault(format!("import {module}")) {
            Some(fault) => vec![fault],
            None => members
                .filter_map(|name| self.fault(format!("from {module} import {name}")))
                .take(MAX_PROBLEMS)
                .collect(),
        };
        faults.into_iter().map(|fault| (ProblemKind::Import, fault, *position)).collect()
    }

    fn fault(&mut self, statement: String) -> Option<String> {
        let answer = self.answers.entry(statement).or_insert_with_key(|statement| {
            let error = session::evaluate(&mut self.scratch, statement).err()?;
            // The compiler has reported whatever else can go wrong with the statement.
            matches!(error.type_name(), "ImportError" | "ModuleNotFoundError").then_some(error.message)
        });
        answer.clone()
    }
}
