//! Copies Python's objects into the sandbox.
//!
//! Another thread may change a container while it crosses, and so may a converter. A dict or a set is therefore read
//! whole before its items are converted. A list is read by index, as a loop would, unless there is no GIL.

use hashbrown::HashMap;
use interpretthis::engine::{
    Blocked, DictId, Value, Vm, bytes, complex, convert_nested, dict, float, handle, int_from_hex, make_for_host,
    set_for_host,
};
use pyo3::exceptions::{PyException, PyStopIteration};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyComplex, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple,
};

use crate::errors::{Halt, stop};
use crate::handles::Exposed;
use crate::host::Shared;
use crate::{gil, imported};

/// Shorter strings are copied again wherever they appear, which is quicker than remembering them.
const LONG_TEXT: usize = 64;

/// The most keys of a dict that may share its key table with others.
const RECORD_KEYS: usize = 64;

/// Other threads may run after so many values, which take some milliseconds.
const VALUES_PER_TURN: usize = 1 << 17;

/// The price of a step that runs Python code in the host.
pub const HOST_CODE_OPERATIONS: usize = 8;

type Object<'py> = Bound<'py, PyAny>;

/// One conversion. All that it makes stays rooted until the caller releases its scope.
pub struct Inward<'py, 'run> {
    shared: &'run Shared,
    /// By address. Each object is held so that its address is not reused.
    seen: HashMap<usize, (Object<'py>, Value)>,
    /// The keys and the template of each kind of record, by the hashes of the keys.
    templates: HashMap<u64, (Vec<Object<'py>>, DictId)>,
    /// That of the last record, whose very keys the next one usually has.
    last_hash: u64,
    /// How many values have been converted.
    count: usize,
    /// The keys and values of the dicts that are being converted, outermost first.
    entries: Vec<(Object<'py>, Object<'py>)>,
}

impl<'py, 'run> Inward<'py, 'run> {
    pub fn new(shared: &'run Shared) -> Self {
        Self { shared, seen: HashMap::new(), templates: HashMap::new(), last_hash: 0, count: 0, entries: Vec::new() }
    }

    pub fn convert(&mut self, vm: &mut Vm, object: &Object<'py>) -> Result<Value, Halt> {
        self.value(vm, object, 0)
    }

    #[inline]
    fn value(&mut self, vm: &mut Vm, object: &Object<'py>, depth: usize) -> Result<Value, Halt> {
        self.count += 1;
        if self.count.is_multiple_of(VALUES_PER_TURN) {
            gil::let_others_run(object.py())?;
        }
        if let Ok(text) = object.cast_exact::<PyString>() {
            if text.to_str().is_ok_and(|text| text.len() < LONG_TEXT) {
                return string(vm, text);
            }
        } else if let Some(value) = scalar(object) {
            return Ok(value);
        }
        if let Some(&(_, value)) = self.seen.get(&(object.as_ptr() as usize)) {
            return Ok(value);
        }
        convert_nested(vm, depth, |vm| Ok(self.compound(vm, object, depth + 1)))?
    }

    /// An item of a list or dict. One that only its container and `own` references of ours hold is not met again.
    #[inline]
    fn item(&mut self, vm: &mut Vm, item: &Object<'py>, own: isize, depth: usize) -> Result<Value, Halt> {
        let is_container = item.is_exact_instance_of::<PyDict>() || item.is_exact_instance_of::<PyList>();
        if !gil::EXISTS || !is_container || gil::reference_count(item) != own + 1 {
            return self.value(vm, item, depth);
        }
        convert_nested(vm, depth, |vm| {
            Ok(match item.cast_exact::<PyDict>() {
                Ok(source) => self.dict(vm, None, source, depth + 1),
                _ => item
                    .cast_exact::<PyList>()
                    .map_err(|error| PyErr::from(error).into())
                    .and_then(|source| self.list(vm, None, source, depth + 1)),
            })
        })?
    }

    /// An immutable value that is part of a cycle is made twice, and the first is the one to keep.
    fn remember(&mut self, object: &Object<'py>, value: impl Into<Value>) -> Value {
        self.seen.entry(object.as_ptr() as usize).or_insert_with(|| (object.clone(), value.into())).1
    }

    fn compound(&mut self, vm: &mut Vm, object: &Object<'py>, depth: usize) -> Result<Value, Halt> {
        let value = if let Ok(source) = object.cast_exact::<PyDict>() {
            return self.dict(vm, Some(object), source, depth);
        } else if let Ok(source) = object.cast_exact::<PyList>() {
            return self.list(vm, Some(object), source, depth);
        } else if let Ok(source) = object.cast_exact::<PyTuple>() {
            let items = self.items(vm, source, depth, |index| format!("[{index}]"))?;
            vm.new_tuple(&items)?
        } else if let Ok(text) = object.cast_exact::<PyString>() {
            string(vm, text)?
        } else if object.is_exact_instance_of::<PyInt>() {
            let digits = object.call_method1(intern!(object.py(), "__format__"), ("x",))?;
            int_from_hex(vm, digits.extract()?)?
        } else if let Ok(nan) = object.cast_exact::<PyFloat>() {
            float::with_identity(vm, nan.value()).into()
        } else if let Ok(content) = object.cast_exact::<PyBytes>() {
            bytes::new(vm, content.as_bytes())?
        } else if let Ok(content) = object.cast_exact::<PyByteArray>() {
            vm.reserve(content.len())?;
            bytes::new_bytearray(vm, content.to_vec())?
        } else if let Ok(number) = object.cast_exact::<PyComplex>() {
            complex::new(vm, number.real(), number.imag())?
        } else if object.is_exact_instance_of::<PySet>() || object.is_exact_instance_of::<PyFrozenSet>() {
            self.set(vm, object, depth)?
        } else if let Ok(exposed) = object.cast_exact::<Exposed>() {
            vm.new_object(handle::Handle(self.shared.handles.add(exposed)))?.into()
        } else {
            self.other(vm, object, depth)?
        };
        Ok(self.remember(object, value))
    }

    fn items(
        &mut self,
        vm: &mut Vm,
        source: &Bound<'py, PyTuple>,
        depth: usize,
        step: impl Fn(usize) -> String,
    ) -> Result<Vec<Value>, Halt> {
        vm.reserve(source.len() * size_of::<Value>())?;
        let convert = |(index, item)| self.value(vm, &item, depth).map_err(|halt| halt.within(step(index)));
        source.iter().enumerate().map(convert).collect()
    }

    /// `origin` is the object that `source` stands for, if it may be met again.
    fn list(
        &mut self,
        vm: &mut Vm,
        origin: Option<&Object<'py>>,
        source: &Bound<'py, PyList>,
        depth: usize,
    ) -> Result<Value, Halt> {
        // Otherwise even a list of numbers could be seen halfway through another thread's `reverse`.
        let source = if gil::EXISTS { source } else { &source.get_slice(0, usize::MAX) };
        let length = source.len();
        vm.reserve(length * size_of::<Value>())?;
        vm.charge_items(length)?;
        let list = vm.alloc(Vec::with_capacity(length))?;
        origin.map(|origin| self.remember(origin, list));
        for (index, item) in source.iter().enumerate() {
            let item = self.item(vm, &item, 1, depth).map_err(|halt| halt.within(format_args!("[{index}]")))?;
            vm.push(list, item)?;
        }
        Ok(list.into())
    }

    fn dict(
        &mut self,
        vm: &mut Vm,
        origin: Option<&Object<'py>>,
        source: &Bound<'py, PyDict>,
        depth: usize,
    ) -> Result<Value, Halt> {
        // PyO3 panics if a dict changes between two entries. `copy` holds the dict's lock throughout.
        let source = if gil::EXISTS { source } else { &source.copy()? };
        let start = self.entries.len();
        self.entries.extend(source);
        let end = self.entries.len();
        let template = self.template(vm, start)?;
        let target = match template {
            Some(template) => vm.alloc(vm[template].with_values(&[Value::None; RECORD_KEYS][..end - start]))?,
            None => dict::new(vm)?,
        };
        origin.map(|origin| self.remember(origin, target));
        for index in start..end {
            let value = self.entries[index].1.clone();
            let value = self.item(vm, &value, 2, depth).map_err(|halt| halt.within(step_to(&self.entries[index].0)))?;
            if template.is_some() {
                *vm[target].value_mut(index - start) = value;
            } else {
                let key = self.entries[index].0.clone();
                let key = self.value(vm, &key, depth).map_err(|halt| halt.within(".keys()"))?;
                dict::set(vm, target, key, value)?;
            }
        }
        self.entries.truncate(start);
        if vm[target].len() != end - start {
            return Err(merged("keys of a dict"));
        }
        Ok(target.into())
    }

    /// The key table for the entries from `start` on, if they are those of a record: a few, with strings for keys.
    fn template(&mut self, vm: &mut Vm, start: usize) -> Result<Option<DictId>, Halt> {
        let keys = || self.entries[start..].iter().map(|(key, _)| key);
        if !(1..=RECORD_KEYS).contains(&keys().len()) || !keys().all(|key| key.is_exact_instance_of::<PyString>()) {
            return Ok(None);
        }
        if let Some((known, template)) = self.templates.get(&self.last_hash)
            && known.len() == keys().len()
            && known.iter().zip(keys()).all(|(known, key)| known.is(key))
        {
            return Ok(Some(*template));
        }
        let mut hash = 0_u64;
        for key in keys() {
            hash = hash.wrapping_mul(31).wrapping_add(key.hash()? as u64);
        }
        self.last_hash = hash;
        if let Some((known, template)) = self.templates.get(&hash) {
            let is_same = |(known, key): (&Object<'py>, &Object<'py>)| known.is(key) || known.eq(key).unwrap_or(false);
            return Ok((known.len() == keys().len() && known.iter().zip(keys()).all(is_same)).then_some(*template));
        }
        let mut names = Vec::with_capacity(keys().len());
        for key in keys() {
            // A key with a lone surrogate takes the general way.
            let Ok(text) = key.extract::<&str>() else { return Ok(None) };
            vm.admit_text(text)?;
            names.push(vm.new_str_id(text)?);
        }
        let template = dict::template(vm, &names)?;
        let keys = keys().cloned().collect();
        self.templates.insert(hash, (keys, template));
        Ok(Some(template))
    }

    fn set(&mut self, vm: &mut Vm, source: &Object<'py>, depth: usize) -> Result<Value, Halt> {
        vm.reserve(source.len()? * size_of::<Value>())?;
        // Python fills the list in one step.
        let elements = source.py().get_type::<PyList>().call1((source,))?;
        let mut items = Vec::new();
        for item in elements.try_iter()? {
            items.push(self.value(vm, &item?, depth).map_err(|halt| halt.within("{...}"))?);
        }
        let target = set_for_host(vm, source.is_exact_instance_of::<PyFrozenSet>(), &items)?;
        if vm[target].len() != items.len() {
            return Err(merged("elements of a set"));
        }
        Ok(target.into())
    }

    /// The package says what any other object amounts to: a plainer one, or a kind of value and its parts.
    fn other(&mut self, vm: &mut Vm, object: &Object<'py>, depth: usize) -> Result<Value, Halt> {
        let py = object.py();
        if is_generator(object)? && !self.has_converter_for(object)? {
            let list = vm.empty_list()?;
            self.remember(object, list);
            self.drain(vm, object, depth, |vm, _, item| Ok(vm.push(list, item?)?))?;
            return Ok(list.into());
        }
        vm.charge(HOST_CODE_OPERATIONS)?;
        let take_apart = imported!(py, "interpretthis._values.entering", "take_apart")?;
        let answer = gil::call(take_apart, (object, &self.shared.converters));
        let (kind, parts, labels): (Option<Bound<'py, PyString>>, Object<'py>, Object<'py>) =
            answer.map_err(|error| Halt::refusing(py, error))?.extract()?;
        let Some(kind) = kind else {
            return match (parts.cast_exact::<PyDict>(), parts.cast_exact::<PyList>()) {
                (Ok(source), _) => self.dict(vm, Some(object), source, depth),
                (_, Ok(source)) => self.list(vm, Some(object), source, depth),
                _ => self.value(vm, &parts, depth),
            };
        };
        #[cfg(feature = "arrays")]
        if kind == "numpy.ndarray"
            && let Ok((code, shape, content)) =
                parts.extract::<(String, Vec<usize>, Bound<'py, pyo3::types::PyMemoryView>)>()
        {
            return array(vm, &code, &shape, &content);
        }
        let step = |index| labels.get_item(index).map(|label| label.to_string()).unwrap_or_default();
        let parts = self.items(vm, parts.cast::<PyTuple>().map_err(PyErr::from)?, depth, step)?;
        Ok(make_for_host(vm, kind.to_str()?, &parts)?)
    }

    fn has_converter_for(&self, object: &Object<'py>) -> PyResult<bool> {
        self.shared.converters.as_ref().map_or(Ok(false), |known| known.bind(object.py()).contains(object.get_type()))
    }

    /// Gives `take` each item of a generator and its copy. The run's limits stop one that does not end.
    fn drain(
        &mut self,
        vm: &mut Vm,
        generator: &Object<'py>,
        depth: usize,
        mut take: impl FnMut(&mut Vm, Object<'py>, Result<Value, Halt>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let py = generator.py();
        let next = generator.getattr(intern!(py, "__next__"))?;
        for index in 0_usize.. {
            vm.charge(HOST_CODE_OPERATIONS)?;
            vm.poll()?;
            if self.shared.signal.is_cancelled() {
                return Err(stop().into());
            }
            let item = match gil::call(&next, ()) {
                Err(error) if error.is_instance_of::<PyStopIteration>(py) => break,
                Err(error) if error.is_instance_of::<PyException>(py) => {
                    // Its text has not passed the guard.
                    let class = error.get_type(py).name()?;
                    return Err(Blocked::by_value(format!("the generator raised {class} after {index} items")).into());
                }
                item => item?,
            };
            let copy = self.value(vm, &item, depth).map_err(|halt| halt.within(format_args!("[{index}]")));
            take(vm, item, copy)?;
        }
        Ok(())
    }

    /// The items of a generator, for a guard to look at. The copies, which are not used, bound their memory.
    pub fn items_of_generator(&mut self, vm: &mut Vm, generator: &Object<'py>) -> Result<Object<'py>, Halt> {
        let (scope, items) = (vm.scope(), PyList::empty(generator.py()));
        self.drain(vm, generator, 0, |_, item, copy| match copy {
            Ok(_) | Err(Halt::Blocked(Blocked::Refused(_))) => Ok(items.append(item)?),
            Err(halt) => Err(halt),
        })?;
        vm.release(scope);
        Ok(items.into_any())
    }
}

/// Copies the bytes of an array straight into the sandbox's.
#[cfg(feature = "arrays")]
fn array(vm: &mut Vm, code: &str, shape: &[usize], content: &Object<'_>) -> Result<Value, Halt> {
    let (source, mut copied) = (pyo3::buffer::PyBuffer::<u8>::get(content)?, Ok(()));
    let mut fill = |bytes: &mut [u8]| copied = source.copy_to_slice(content.py(), bytes);
    let array = interpretthis::engine::array_for_host(vm, code, shape, &mut fill)?;
    Ok(copied.map(|()| array)?)
}

/// The copy of an object that takes no memory in the sandbox.
#[inline]
pub fn scalar(object: &Object<'_>) -> Option<Value> {
    if object.is_exact_instance_of::<PyInt>() {
        object.extract::<i64>().ok().map(Value::from)
    } else if let Ok(float) = object.cast_exact::<PyFloat>() {
        // A NaN is equal to nothing, so its identity matters.
        Some(float.value()).filter(|float| !float.is_nan()).map(Value::from)
    } else if object.is_none() {
        Some(Value::None)
    } else {
        object.cast_exact::<PyBool>().ok().map(|flag| flag.is_true().into())
    }
}

pub fn is_generator(object: &Object<'_>) -> PyResult<bool> {
    Ok(object.get_type().is(imported!(object.py(), "types", "GeneratorType")?))
}

fn step_to(key: &Object<'_>) -> String {
    format!("[{}]", key.repr().map(|text| text.to_string()).unwrap_or_default())
}

#[inline]
fn string(vm: &mut Vm, text: &Bound<'_, PyString>) -> Result<Value, Halt> {
    if let Ok(text) = text.to_str() {
        vm.admit_text(text)?;
        return Ok(vm.new_str(text)?);
    }
    let encoded = text.py().get_type::<PyString>().call_method1("encode", (text, "utf-8", "surrogatepass"))?;
    Ok(interpretthis::engine::decode(
        vm,
        encoded.extract::<&[u8]>().map_err(PyErr::from)?,
        None,
        Some("surrogatepass"),
    )?)
}

/// Values that differ on one side can be equal on the other, when they cross in a plainer form.
#[cold]
pub fn merged(what: &str) -> Halt {
    Blocked::by_type(format!("two {what} would become equal")).into()
}
