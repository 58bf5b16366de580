//! What the package's type check needs to know of a script.

use interpretthis::engine::outline::{self, Gap, Surroundings};
use interpretthis::engine::{Position, Registry, Vm};
use pyo3::prelude::*;

/// A line and a column.
type Place = (u32, u32);

/// The fields are those of the engine's own.
#[pyclass(frozen, get_all, module = "interpretthis._native")]
pub struct Outline {
    masked: String,
    /// With whether each is for a result.
    gaps: Vec<(Place, bool)>,
    guarded: Vec<(Place, Place)>,
    assigned_items: Vec<Place>,
    keys: Vec<String>,
    attributes: Vec<String>,
    has_union: bool,
    is_reflective: bool,
}

pub fn of(vm: &Vm, source: &str, tools: &Registry, classes: &[String]) -> Option<Outline> {
    let surroundings = Surroundings { is_tool: &|name| tools.position(name).is_some(), classes };
    let outline::Outline { masked, gaps, guarded, assigned_items, keys, attributes, has_union, is_reflective } =
        outline::outline(source, vm.compile_options(), &surroundings)?;
    let place = |Position { line, column }| (line, column);
    let gaps = gaps.into_iter().map(|(position, gap)| (place(position), matches!(gap, Gap::Result))).collect();
    let guarded = guarded.into_iter().map(|range| (place(range.start), place(range.end))).collect();
    let assigned_items = assigned_items.into_iter().map(place).collect();
    Some(Outline { masked, gaps, guarded, assigned_items, keys, attributes, has_union, is_reflective })
}
