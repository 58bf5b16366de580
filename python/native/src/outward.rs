//! Copies sandbox values out, as Python's objects.

use std::sync::Arc;

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use interpretthis::engine::{self, DictId, Plain, SetId, SizeBudget, StrId, Value, Vm, convert_nested};
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyComplex, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple,
};

use crate::errors::{Halt, stop};
use crate::host::{PythonHost, Shared, hosted, stand_in_host};
use crate::inward::merged;
use crate::{gil, imported, sizes};

/// Shorter strings are copied again wherever they appear, unless they are keys.
const LONG_TEXT: usize = 64;

const RECENT_KEYS: usize = 128;

/// What the conversion itself takes for each object that it remembers.
const SCRATCH_BYTES: usize = 64;

/// Other threads may run each time that the copy has grown by this much, which takes about a millisecond.
const BYTES_PER_TURN: usize = 512 << 10;

type Object<'py> = Bound<'py, PyAny>;

/// One conversion. Whatever it has visited stays rooted until the caller releases its scope.
pub struct Outward<'py, 'run> {
    py: Python<'py>,
    shared: &'run Arc<Shared>,
    stand_in: Option<Box<PythonHost>>,
    /// The run's own host, under which a `__repr__` runs.
    host: Option<&'run mut Option<Box<PythonHost>>>,
    bounds: SizeBudget,
    /// The size of the copy at which other threads next have a turn.
    next_turn: usize,
    /// What each value became, and its expanded size. That is zero for a container that is still being filled.
    made: Vec<(Object<'py>, usize)>,
    /// Positions in `made`.
    seen: HashMap<Value, u32, FixedState>,
    /// Recent keys, by the low bits of their handles.
    keys: Vec<Option<(StrId, Object<'py>)>>,
    /// Whether an instance of one of the host's classes becomes the package's `Tagged`, and not only its plain form.
    keeps_tags: bool,
    /// Whether one has.
    pub has_tags: bool,
    /// How many objects Python code of the host has made, such as Decimals.
    pub assembled: usize,
}

impl<'py, 'run> Outward<'py, 'run> {
    #[inline]
    pub fn new(py: Python<'py>, vm: &Vm, shared: &'run Arc<Shared>) -> Self {
        Self {
            py,
            shared,
            stand_in: None,
            host: None,
            bounds: SizeBudget::new(vm),
            next_turn: BYTES_PER_TURN,
            made: Vec::new(),
            seen: HashMap::default(),
            keys: Vec::new(),
            keeps_tags: false,
            has_tags: false,
            assembled: 0,
        }
    }

    /// For the script's value, which has the repr of each part whose type cannot leave.
    pub fn taking_reprs(
        py: Python<'py>,
        vm: &Vm,
        shared: &'run Arc<Shared>,
        host: &'run mut Option<Box<PythonHost>>,
    ) -> Self {
        Self { bounds: SizeBudget::taking_reprs(vm), host: Some(host), ..Self::new(py, vm, shared) }
    }

    /// Says whether the next values are for a parameter that has an annotation.
    pub fn keep_tags(&mut self, keeps_tags: bool) {
        // What has been made is in the other form, if there is a tag in it.
        if std::mem::replace(&mut self.keeps_tags, keeps_tags) != keeps_tags && self.has_tags {
            self.seen.clear();
        }
    }

    /// How many elements all that it has made would have, if nothing in it were shared.
    pub fn elements(&self) -> usize {
        self.bounds.elements()
    }

    /// The memory of all that it has made.
    pub fn host_bytes(&self) -> usize {
        self.bounds.host_bytes.saturating_sub(self.made.len() * SCRATCH_BYTES)
    }

    /// Counts the memory of an object that is about to be made.
    #[inline]
    fn take(&mut self, bytes: usize) -> Result<(), Halt> {
        self.bounds.count_host_bytes(bytes)?;
        if self.bounds.host_bytes > self.next_turn { self.give_way() } else { Ok(()) }
    }

    #[cold]
    fn give_way(&mut self) -> Result<(), Halt> {
        self.next_turn = self.bounds.host_bytes + BYTES_PER_TURN;
        gil::let_others_run(self.py)?;
        if self.shared.signal.is_cancelled() { Err(stop().into()) } else { Ok(()) }
    }

    fn text(&mut self, vm: &Vm, id: StrId) -> Result<Object<'py>, Halt> {
        self.take(sizes::of_str(vm.str(id), vm[id].char_count()))?;
        if vm.heap.holds_surrogate(vm.str(id)) {
            let encoded = pyo3::types::PyBytes::new(self.py, &interpretthis::engine::to_passed_bytes(vm.str(id)));
            return Ok(encoded.call_method1("decode", ("utf-8", "surrogatepass"))?);
        }
        Ok(PyString::new(self.py, vm.str(id)).into_any())
    }

    pub fn convert(&mut self, vm: &mut Vm, value: Value) -> Result<Object<'py>, Halt> {
        self.value(vm, value, 0)
    }

    #[inline]
    fn value(&mut self, vm: &mut Vm, value: Value, depth: usize) -> Result<Object<'py>, Halt> {
        let py = self.py;
        Ok(match value {
            Value::Int(int) => {
                self.take(sizes::of_int(int))?;
                PyInt::new(py, int).into_any()
            }
            Value::Float(float) if !float.get().is_nan() => {
                self.take(sizes::FLOAT)?;
                PyFloat::new(py, float.get()).into_any()
            }
            Value::None => py.None().into_bound(py),
            Value::False | Value::True => PyBool::new(py, value == Value::True).to_owned().into_any(),
            Value::Str(id) if vm.str(id).len() < LONG_TEXT => {
                self.bounds.count_bytes(vm.str(id).len())?;
                self.text(vm, id)?
            }
            _ => return self.shared(vm, value, depth),
        })
    }

    fn shared(&mut self, vm: &mut Vm, value: Value, depth: usize) -> Result<Object<'py>, Halt> {
        if let Some((object, size)) = self.seen.get(&value).map(|&position| &self.made[position as usize]) {
            self.bounds.count_bytes(*size)?;
            return Ok(object.clone());
        }
        vm.root(value);
        self.take(SCRATCH_BYTES)?;
        let (before, next) = (self.bounds.size, self.made.len());
        let object = match convert_nested(vm, depth, |vm| Ok(self.compound(vm, value, value, depth + 1)))? {
            Err(Halt::Blocked(blocked)) if self.bounds.takes_reprs && blocked.is_of_type() => {
                self.seen.remove(&value);
                return self.repr(vm, value);
            }
            object => object?,
        };
        // A tuple that is part of a cycle is made twice, and the first is the one to keep.
        let position = match self.made.get(next) {
            Some((first, _)) if matches!(value, Value::List(_) | Value::Dict(_)) && first.is(&object) => next,
            _ => self.remember(value, &object),
        };
        self.made[position].1 = self.bounds.size - before;
        Ok(self.made[position].0.clone())
    }

    /// Returns the position in `made` of what the value first became.
    fn remember(&mut self, value: Value, object: &Object<'py>) -> usize {
        *self.seen.entry(value).or_insert_with(|| {
            self.made.push((object.clone(), 0));
            self.made.len() as u32 - 1
        }) as usize
    }

    /// `origin` is the value that `value` stands for.
    fn compound(&mut self, vm: &mut Vm, origin: Value, value: Value, depth: usize) -> Result<Object<'py>, Halt> {
        let py = self.py;
        Ok(match value {
            Value::Dict(id) => self.dict(vm, origin, id, depth)?,
            Value::List(_) => {
                self.take(sizes::EMPTY_LIST)?;
                let list = PyList::empty(py);
                self.remember(origin, list.as_any());
                self.each_item(vm, value, depth, |item| list.append(item))?;
                list.into_any()
            }
            Value::Tuple(id) => {
                self.take(sizes::EMPTY_TUPLE)?;
                let mut items = Vec::with_capacity(vm[id].len());
                self.each_item(vm, value, depth, |item| {
                    items.push(item);
                    Ok(())
                })?;
                PyTuple::new(py, items)?.into_any()
            }
            Value::Set(id) => self.set(vm, id, depth)?,
            Value::Str(id) => {
                self.bounds.count_copy(vm, vm.str(id).len())?;
                self.text(vm, id)?
            }
            Value::Float(nan) => PyFloat::new(py, engine::float::without_identity(nan.get())).into_any(),
            Value::BigInt(id) => {
                let digits = format!("{:x}", vm[id]);
                self.bounds.count_copy(vm, digits.len())?;
                self.take(sizes::of_digits(digits.len()))?;
                py.get_type::<PyInt>().call1((digits, 16))?
            }
            _ => match self.plain(vm, value)? {
                Plain::Tagged { tag, plainer } if self.keeps_tags => {
                    self.has_tags = true;
                    self.take(sizes::INSTANCE)?;
                    let parts = (self.value(vm, tag, depth)?, self.value(vm, plainer, depth)?);
                    gil::call(imported!(py, "interpretthis._values.leaving", "Tagged")?, parts)?
                }
                Plain::Tagged { plainer, .. } => {
                    self.has_tags = true;
                    self.like(vm, origin, plainer, depth)?
                }
                Plain::Like(plainer) => self.like(vm, origin, plainer, depth)?,
                Plain::Complex(real, imaginary) => {
                    self.take(sizes::FLOAT)?;
                    PyComplex::from_doubles(py, real, imaginary).into_any()
                }
                Plain::Bytes(content) => {
                    self.take(sizes::of_bytes(content.len()))?;
                    PyBytes::new(py, &content).into_any()
                }
                Plain::ByteArray(content) => {
                    self.take(sizes::of_bytes(content.len()))?;
                    PyByteArray::new(py, &content).into_any()
                }
                Plain::Handle(exposure) => self.shared.handles.find(py, &exposure)?.get().object.bind(py).clone(),
                Plain::Shared(class, _) if lacks_package_of(py, &class)? => {
                    let plainer = interpretthis::engine::plain_form(vm, &class, value)?;
                    self.like(vm, origin, plainer, depth)?
                }
                Plain::Shared(class, parts) => {
                    self.take(sizes::INSTANCE)?;
                    let parts = self.compound(vm, parts, parts, depth)?;
                    self.assembled += 1;
                    let made = gil::call(imported!(py, "interpretthis._values.leaving", "assemble")?, (&*class, parts));
                    made.map_err(|error| Halt::refusing(py, error))?
                }
            },
        })
    }

    fn like(&mut self, vm: &mut Vm, origin: Value, plainer: Value, depth: usize) -> Result<Object<'py>, Halt> {
        if matches!(plainer, Value::Dict(_) | Value::List(_)) && !self.seen.contains_key(&plainer) {
            self.compound(vm, origin, plainer, depth)
        } else {
            self.value(vm, plainer, depth)
        }
    }

    fn repr(&mut self, vm: &mut Vm, value: Value) -> Result<Object<'py>, Halt> {
        let host = self.host.as_deref_mut().unwrap_or(&mut self.stand_in);
        let text = hosted(vm, host, |vm| self.bounds.repr(vm, value))?;
        let text = vm.heap.without_surrogates(text.to_string());
        self.take(sizes::of_str(&text, text.chars().count()))?;
        Ok(PyString::new(self.py, &text).into_any())
    }

    /// A key or an element, or else its repr if that is wanted and the host's `table` cannot hold it apart from others.
    fn member(&mut self, vm: &mut Vm, table: &Object<'py>, value: Value, depth: usize) -> Result<Object<'py>, Halt> {
        let object = self.value(vm, value, depth)?;
        let is_unfit = self.bounds.takes_reprs && (object.hash().is_err() || table.contains(&object)?);
        if is_unfit { self.repr(vm, value) } else { Ok(object) }
    }

    fn plain(&mut self, vm: &mut Vm, value: Value) -> Result<Plain, Halt> {
        if self.stand_in.is_none() {
            self.stand_in = Some(stand_in_host(self.py, self.shared.clone())?);
        }
        let outcome = hosted(vm, &mut self.stand_in, |vm| self.bounds.plain(vm, value));
        match self.stand_in.as_mut().and_then(|host| host.embedder.raised.take()) {
            Some(error) => Err(error.into()),
            None => Ok(outcome?),
        }
    }

    /// Converting an item can run script code, which may change the list. So it is read by index, as a loop would.
    fn each_item(
        &mut self,
        vm: &mut Vm,
        sequence: Value,
        depth: usize,
        mut add: impl FnMut(Object<'py>) -> PyResult<()>,
    ) -> Result<(), Halt> {
        let length = vm.heap.sequence(sequence).unwrap_or_default().len();
        self.bounds.count_elements(vm, length)?;
        for index in 0..length {
            let Some(&item) = vm.heap.sequence(sequence).unwrap_or_default().get(index) else { break };
            self.take(sizes::ITEM)?;
            add(self.value(vm, item, depth).map_err(|halt| halt.within(format_args!("[{index}]")))?)?;
        }
        Ok(())
    }

    fn dict(&mut self, vm: &mut Vm, origin: Value, source: DictId, depth: usize) -> Result<Object<'py>, Halt> {
        let target = PyDict::new(self.py);
        self.remember(origin, target.as_any());
        let length = vm[source].len();
        self.bounds.count_elements(vm, 2 * length)?;
        self.take(sizes::of_dict(length))?;
        SizeBudget::pay_for_table(vm, source.into())?;
        let mut position = vm[source].positions().start;
        for count in 1..=length {
            let Some((key, value, next)) = vm[source].entry_from(position) else { break };
            position = next;
            let host_key = match key {
                Value::Str(id) => self.text_key(vm, id)?,
                _ => {
                    vm.root(value);
                    self.member(vm, &target, key, depth).map_err(|halt| halt.within(".keys()"))?
                }
            };
            let value = self.value(vm, value, depth).map_err(|halt| halt.within(SizeBudget::step_to(vm, key)))?;
            target.set_item(host_key, value).map_err(|error| Halt::refusing(self.py, error).within(".keys()"))?;
            if !matches!(key, Value::Str(_)) || count == length {
                check_distinct(target.len(), count, "keys of a dict")?;
            }
        }
        Ok(target.into_any())
    }

    /// Records share their keys, and a key that is made once is also hashed once.
    #[inline]
    fn text_key(&mut self, vm: &mut Vm, id: StrId) -> Result<Object<'py>, Halt> {
        if vm.str(id).len() >= LONG_TEXT {
            return self.shared(vm, id.into(), 0);
        }
        self.bounds.count_bytes(vm.str(id).len())?;
        self.keys.resize_with(RECENT_KEYS, || None);
        let slot = id.index() % RECENT_KEYS;
        match &self.keys[slot] {
            Some((known, key)) if *known == id => Ok(key.clone()),
            _ => self.text(vm, id).inspect(|key| self.keys[slot] = Some((id, key.clone()))),
        }
    }

    fn set(&mut self, vm: &mut Vm, source: SetId, depth: usize) -> Result<Object<'py>, Halt> {
        self.bounds.count_elements(vm, vm[source].len())?;
        self.take(sizes::of_set(vm[source].len()))?;
        SizeBudget::pay_for_table(vm, source.into())?;
        let items: Vec<Value> = vm[source].iter().collect();
        items.iter().for_each(|&item| vm.root(item));
        let target = PySet::empty(self.py)?;
        for &item in &items {
            let item = self.member(vm, &target, item, depth).map_err(|halt| halt.within("{...}"))?;
            target.add(item).map_err(|error| Halt::refusing(self.py, error).within("{...}"))?;
        }
        check_distinct(target.len(), items.len(), "elements of a set")?;
        Ok(if vm[source].is_frozen { PyFrozenSet::new(self.py, target)?.into_any() } else { target.into_any() })
    }
}

fn check_distinct(length: usize, added: usize, what: &str) -> Result<(), Halt> {
    if length == added { Ok(()) } else { Err(merged(what)) }
}

fn lacks_package_of(py: Python<'_>, class: &str) -> PyResult<bool> {
    let Some(package) = interpretthis::engine::package_of(class) else { return Ok(false) };
    gil::call(imported!(py, "interpretthis._values.leaving", "lacks")?, (package,))?.extract()
}
