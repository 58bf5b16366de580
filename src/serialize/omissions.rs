//! Finds what a checkpoint has to leave out, if it is to keep all the rest.

use hashbrown::HashMap;

use super::cbor::{Reader, Token};
use crate::prelude::*;

/// What leads to some nodes, and is left out as a whole.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    Variable(Name),
    /// The state of a module, by its name in the schema.
    Module(&'static str),
    /// What a script has assigned to something of the library.
    Attribute(Value, Name),
    /// The checkpoint's own names and counts.
    Interpreter,
}

impl Holder {
    pub fn describe(self, vm: &Vm) -> String {
        match self {
            Self::Variable(name) => format!("the variable '{}'", vm.name_text(name)),
            Self::Module(name) => format!("the module '{name}'"),
            Self::Attribute(_, name) => format!("the library's attribute '{}'", vm.name_text(name)),
            Self::Interpreter => "the interpreter".to_owned(),
        }
    }

    /// The name of a variable. Any other holder gets a phrase, which cannot be such a name.
    pub fn label(self, vm: &Vm) -> String {
        if let Self::Variable(name) = self { vm.name_text(name).to_owned() } else { self.describe(vm) }
    }
}

/// Each holder that is left out, with a description of the value that is to blame.
pub type Omissions = HashMap<Holder, String>;

/// What an export notes when it goes on past the values that cannot be saved.
#[derive(Default)]
pub struct Survey {
    /// The number of each node that could not be written, and a description of its value.
    pub refused: Vec<(usize, String)>,
    /// Each holder, and the number of a node that it refers to.
    pub held: Vec<(Holder, usize)>,
}

impl Survey {
    /// The holders from which a refused node can be reached. `nodes` is the array that the export wrote.
    pub fn omissions(&self, nodes: Reader<'_>) -> Res<Omissions> {
        let references = references_by_target(nodes)?;
        let mut blamed: HashMap<u32, &str> = HashMap::new();
        let mut pending = Vec::new();
        for (refused, description) in &self.refused {
            pending.push(*refused as u32);
            while let Some(number) = pending.pop() {
                if blamed.contains_key(&number) {
                    continue;
                }
                blamed.insert(number, description);
                let first = references.partition_point(|&(target, _)| target < number);
                let referring = references[first..].iter().take_while(|&&(target, _)| target == number);
                pending.extend(referring.map(|&(_, source)| source));
            }
        }
        let mut omissions = Omissions::new();
        for &(holder, number) in &self.held {
            if let Some(&description) = blamed.get(&(number as u32)) {
                omissions.insert(holder, description.to_owned());
            }
        }
        Ok(omissions)
    }
}

/// Each reference as the numbers of its target and its source, sorted.
fn references_by_target(mut nodes: Reader<'_>) -> Res<Vec<(u32, u32)>> {
    let mut references = Vec::new();
    let Token::Array(count) = nodes.read()? else { return Ok(references) };
    for source in 0..count {
        let Token::Array(length) = nodes.read()? else { continue };
        for _ in 0..length {
            if let Token::Reference(target) = nodes.read()? {
                references.push((target as u32, source as u32));
            }
        }
    }
    references.sort_unstable();
    Ok(references)
}
