//! Classes written in Python. They are put together again without calling a metaclass or any hook.

use hashbrown::HashMap;

use super::fields::{self, Layout};
use super::import::{Graph, Node};
use crate::builtins::class::TYPE;
use crate::prelude::*;
use crate::runtime::object::Class;
use crate::state::Parts;
use crate::state::malformed;

pub fn save(vm: &mut Vm, layout: &Layout, id: Id<Class>, parts: &mut Vec<Value>) -> Res<()> {
    let class = vm[id].clone();
    parts.push(class.metaclass);
    Parts::write_rows(parts, class.bases.iter().map(|&base| [base]));
    parts.extend([vm.new_str(&class.name)?, vm.new_str(&class.qualified_name)?, class.has_dict.into()]);
    parts.push(class.annotations);
    layout.write(parts, class.attributes.iter().map(|(&name, &value)| (name, value)));
    Parts::write_named(vm, parts, class.attributes.into_iter().filter(|&(name, _)| layout.is_by_name(name)));
    Ok(())
}

/// The first parts of a class, which all else needs before any attribute.
struct Heading<'a> {
    metaclass: Value,
    bases: &'a [Value],
    name: Text,
    qualified_name: Text,
    has_dict: bool,
}

impl<'a> Heading<'a> {
    fn read(vm: &Vm, parts: &mut Parts<'a>) -> Res<Self> {
        Ok(Self {
            metaclass: parts.take(&vm.heap)?,
            bases: parts.rows::<1>(&vm.heap)?.as_flattened(),
            name: parts.text(vm)?,
            qualified_name: parts.text(vm)?,
            has_dict: parts.take(&vm.heap)?,
        })
    }
}

/// Gives each of these classes its name, bases and order, after those of its metaclass and bases.
pub fn place_all(vm: &mut Vm, graph: &Graph<'_>, positions: &[usize]) -> Res<()> {
    let nodes = positions.iter().map(|&position| graph.nodes[position]);
    let unplaced: HashMap<Value, Node<'_>> = nodes.clone().map(|node| (graph.values[node.number], node)).collect();
    nodes.into_iter().try_for_each(|node| place(vm, graph, &unplaced, graph.values[node.number]))
}

fn place(vm: &mut Vm, graph: &Graph<'_>, nodes: &HashMap<Value, Node<'_>>, class: Value) -> Res<()> {
    let (Value::Class(id), Some(node)) = (class, nodes.get(&class)) else { return Ok(()) };
    if !vm[id].mro.is_empty() {
        return Ok(());
    }
    let mut parts = Vec::new();
    graph.read_parts(node, &mut parts)?;
    let _parts = vm.hold(size_of_val(&parts[..]))?;
    let Heading { metaclass, bases, name, qualified_name, has_dict } = Heading::read(vm, &mut Parts(&parts))?;
    for &earlier in bases.iter().chain([&metaclass]) {
        vm.charge(1)?;
        vm.nested(|vm| place(vm, graph, nodes, earlier))?;
    }
    if bases.is_empty() || !bases.iter().all(|base| base.is_class()) || !vm.is_subclass(metaclass, (&TYPE).into()) {
        return Err(malformed());
    }
    vm.check_class_name(&name)?;
    vm.grow(name.len() + qualified_name.len())?;
    vm.set_bases(id, bases.to_vec())?;
    let class = &mut vm[id];
    (class.name, class.qualified_name) = ((*name).into(), (*qualified_name).into());
    (class.metaclass, class.has_dict) = (metaclass, has_dict);
    Ok(())
}

/// Gives a class that has been placed its attributes.
pub fn fill(vm: &mut Vm, id: Id<Class>, parts: &mut Parts<'_>) -> Res<()> {
    let _read_by_place = Heading::read(vm, parts)?;
    vm[id].annotations = parts.optional()?;
    let attributes = [fields::read(vm, parts)?, parts.named(vm)?].concat();
    attributes.into_iter().try_for_each(|(name, value)| vm.set_class_attribute(id, name, value).map(drop))
}
