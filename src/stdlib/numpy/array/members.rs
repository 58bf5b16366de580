//! `numpy.ndarray`: its attributes and methods. Scalars have most of them too, as arrays without axes.

use super::shapes::{Lengths, Order, normalize_axis, tuple_of};
use super::{Array, Axes, index, ingest, items, views};
use crate::builtins::{complex, float, format, int, iter};
use crate::prelude::*;
use crate::stdlib::numpy::dtype::promotion::{Casting, check_cast};
use crate::stdlib::numpy::dtype::{DType, Kind};
use crate::stdlib::numpy::kernels::{making, ordering, truths};
use crate::stdlib::numpy::ufunc::arithmetic::{ADD, MULTIPLY};
use crate::stdlib::numpy::ufunc::logic::{LOGICAL_AND, LOGICAL_OR, MAXIMUM, MINIMUM};
use crate::stdlib::numpy::ufunc::{Ufunc, accumulate, operators, reduce};
use crate::stdlib::numpy::{call_in_part, given, shortcuts};

pub static NDARRAY: Type = Type::new("numpy.ndarray")
    .generic()
    .unhashable()
    .subclassable()
    .members(&[OWN, SHARED, operators::ALL, operators::OF_ARRAYS])
    .constructor(native!(construct, "ndarray(shape, dtype=, buffer=, offset=, strides=, order=)"));

macro_rules! lacking {
    ($name:literal) => {
        getter!(
            |_: &mut Vm, _: Value| -> Res { Err(unsupported!("numpy", "ndarray.{} is not supported", $name)) },
            concat!("ndarray.", $name)
        )
    };
}

/// A method whose body is the function of the same name in a part that is written in Python.
macro_rules! in_python {
    ($part:literal, $name:literal) => {
        in_python!($part, $name, $name)
    };
    ($part:literal, $name:literal, $function:literal) => {
        native!(
            raw | vm,
            args | call_in_part(vm, concat!("_numpy_", $part), $function, args),
            concat!("ndarray.", $name, "(self, ...)")
        )
    };
}

static OWN: &[Native] = &[
    native!(index::get_item, "ndarray.__getitem__(self, key, /)").quick(shortcuts::get_item),
    native!(index::set_item, "ndarray.__setitem__(self, key, value, /)").quick(shortcuts::set_item),
    native!(
        |_: &mut Vm| -> Res { fail!(ValueError, "cannot delete array elements") },
        "ndarray.__delitem__(self, key, /)"
    ),
    native!(length, "ndarray.__len__(self)").quick(shortcuts::length),
    native!(iterate, "ndarray.__iter__(self)"),
    native!(truth, "ndarray.__bool__(self)"),
    native!(|vm: &mut Vm, this| as_number(vm, this, &int::INT), "ndarray.__int__(self)"),
    native!(|vm: &mut Vm, this| as_number(vm, this, &float::FLOAT), "ndarray.__float__(self)"),
    native!(|vm: &mut Vm, this| as_number(vm, this, &complex::COMPLEX), "ndarray.__complex__(self)"),
    native!(as_index, "ndarray.__index__(self)"),
    native!(formatted, "ndarray.__format__(self, format_spec, /)"),
    native!(|vm: &mut Vm, this: Array| this.converted(vm, this.dtype, Order::Keep), "ndarray.__copy__(self)"),
    native!(
        raw | _,
        _ | Err(unsupported!("numpy", "subclasses of ndarray are not supported")),
        "ndarray.__init_subclass__(cls, ...)"
    ),
    in_python!("printing", "__repr__", "array_repr"),
    in_python!("printing", "__str__", "array_str"),
    native!(raw crate::stdlib::numpy::products::dot_method, "ndarray.dot(self, ...)"),
    in_python!("array_methods", "__contains__", "contains"),
    in_python!("array_methods", "__deepcopy__", "deep_copy"),
    in_python!("array_methods", "__reduce__", "reduced"),
    in_python!("array_methods", "__buffer__", "lent_bytes"),
    in_python!("array_methods", "fill"),
    in_python!("array_methods", "resize"),
    in_python!("array_methods", "setflags"),
    in_python!("ordering", "sort", "sort_in_place"),
    in_python!("ordering", "partition", "partition_in_place"),
    in_python!("ordering", "argpartition"),
    in_python!("selection", "put"),
    getter!(|vm: &mut Vm, this| vm.call_library("_numpy_views", "last_axes_swapped", &[this]), "ndarray.mT"),
    setter!(views::set_shape, "ndarray.shape"),
    setter!(|vm: &mut Vm, this, value| assign_part(vm, this, value, "real"), "ndarray.real"),
    setter!(|vm: &mut Vm, this, value| assign_part(vm, this, value, "imag"), "ndarray.imag"),
    setter!(|vm: &mut Vm, this, value| assign_part(vm, this, value, "flat"), "ndarray.flat"),
];

pub static SHARED: &[Native] = &[
    getter!(|vm: &mut Vm, this: Array| tuple_of(vm, this.shape.iter().map(|&length| length as i64)), "ndarray.shape")
        .quick(shortcuts::shape),
    getter!(strides, "ndarray.strides"),
    getter!(|_: &mut Vm, this: Array| Ok(this.ndim()), "ndarray.ndim").quick(shortcuts::ndim),
    getter!(|_: &mut Vm, this: Array| Ok(this.size()), "ndarray.size").quick(shortcuts::size),
    getter!(|_: &mut Vm, this: Array| Ok(this.dtype), "ndarray.dtype"),
    getter!(|_: &mut Vm, this: Array| Ok(this.dtype.item_bytes()), "ndarray.itemsize"),
    getter!(|_: &mut Vm, this: Array| Ok(this.dtype.item_bytes() * this.size()), "ndarray.nbytes"),
    getter!(|vm: &mut Vm, this| Ok(vm.heap.object::<Array>(this).map(|array| array.base)), "ndarray.base"),
    getter!(|_: &mut Vm, _: Value| Ok("cpu"), "ndarray.device"),
    getter!(
        |_: &mut Vm, _: Value| -> Res { Err(unsupported!("numpy", "ndarray.data is not supported: use tobytes()")) },
        "ndarray.data"
    ),
    lacking!("ctypes"),
    lacking!("dump"),
    lacking!("dumps"),
    lacking!("getfield"),
    lacking!("setfield"),
    lacking!("to_device"),
    getter!(|vm: &mut Vm, this: This<Array>| like(vm, this.value, this.inner.transposed()), "ndarray.T"),
    getter!(|vm: &mut Vm, this| part(vm, this, false), "ndarray.real"),
    getter!(|vm: &mut Vm, this| part(vm, this, true), "ndarray.imag"),
    getter!(|vm: &mut Vm, this| vm.call_library("_numpy_array_methods", "flagsobj", &[this]), "ndarray.flags"),
    getter!(|vm: &mut Vm, this| vm.call_library("_numpy_array_methods", "flat_of", &[this]), "ndarray.flat"),
    native!(raw views::reshape, "ndarray.reshape(self, ...)"),
    native!(raw views::transpose, "ndarray.transpose(self, ...)"),
    native!(views::ravel, "ndarray.ravel(self, order=)"),
    native!(views::flatten, "ndarray.flatten(self, order=)"),
    native!(views::tobytes, "ndarray.tobytes(self, order=)"),
    native!(view, "ndarray.view(self, dtype=)"),
    native!(copy, "ndarray.copy(self, order=)"),
    native!(astype, "ndarray.astype(self, dtype, order=, casting=, subok=, copy=)"),
    native!(as_array, "ndarray.__array__(self, dtype=, *, copy=)"),
    native!(|vm: &mut Vm, this: Array| items::nested_lists(vm, &this, 0, this.offset), "ndarray.tolist(self)"),
    native!(raw item, "ndarray.item(self, ...)"),
    native!(truths::nonzero, "ndarray.nonzero(self)"),
    native!(
        raw | vm,
        args | reduce::reduce(vm, &ADD, given(args)),
        "ndarray.sum(self, axis=, dtype=, out=, keepdims=, initial=, where=)"
    ),
    native!(
        raw | vm,
        args | reduce::reduce(vm, &MULTIPLY, given(args)),
        "ndarray.prod(self, axis=, dtype=, out=, keepdims=, initial=, where=)"
    ),
    native!(
        raw | vm,
        args | extreme(vm, &MAXIMUM, args),
        "ndarray.max(self, axis=, out=, keepdims=, initial=, where=)"
    ),
    native!(
        raw | vm,
        args | extreme(vm, &MINIMUM, args),
        "ndarray.min(self, axis=, out=, keepdims=, initial=, where=)"
    ),
    native!(raw | vm, args | quantify(vm, &LOGICAL_OR, args), "ndarray.any(self, axis=, out=, keepdims=, *, where=)"),
    native!(raw | vm, args | quantify(vm, &LOGICAL_AND, args), "ndarray.all(self, axis=, out=, keepdims=, *, where=)"),
    native!(raw | vm, args | running(vm, &ADD, args), "ndarray.cumsum(self, axis=, dtype=, out=)"),
    native!(raw | vm, args | running(vm, &MULTIPLY, args), "ndarray.cumprod(self, axis=, dtype=, out=)"),
    native!(raw | vm, args | place_of_extreme(vm, false, args), "ndarray.argmax(self, axis=, out=, *, keepdims=)"),
    native!(raw | vm, args | place_of_extreme(vm, true, args), "ndarray.argmin(self, axis=, out=, *, keepdims=)"),
    native!(raw mean, "ndarray.mean(self, ...)"),
    in_python!("moments", "var"),
    in_python!("moments", "std"),
    in_python!("reductions", "trace"),
    in_python!("rounding", "round"),
    in_python!("rounding", "clip", "clip_method"),
    in_python!("ordering", "argsort"),
    in_python!("ordering", "searchsorted"),
    in_python!("selection", "take"),
    in_python!("selection", "repeat"),
    in_python!("selection", "choose"),
    in_python!("selection", "compress", "compress_method"),
    in_python!("views", "squeeze"),
    in_python!("views", "swapaxes"),
    in_python!("views", "diagonal"),
    in_python!("array_methods", "conj", "conjugate"),
    in_python!("array_methods", "conjugate"),
    in_python!("array_methods", "byteswap"),
    in_python!("array_methods", "tofile"),
];

pub static HELPERS: &[Native] = &[
    native!(views::as_strided, "_numpy.as_strided(a, shape, strides, writeable)"),
    native!(layout, "_numpy.layout(a, /)"),
    native!(
        |_: &mut Vm, first: Array, second: Array| Ok(first.shares_buffer(&second)),
        "_numpy.shares_buffer(a, b, /)"
    ),
    native!(set_writeable, "_numpy.set_writeable(a, flag, /)"),
    native!(take_over, "_numpy.take_over(a, other, /)"),
];

fn construct(
    vm: &mut Vm,
    shape: Lengths,
    dtype: DType,
    buffer: Option<Value>,
    _offset: Value,
    strides: Option<Value>,
    order: Option<Order>,
) -> Res<Array> {
    if buffer.or(strides).is_some() {
        return Err(unsupported!("numpy", "ndarray() with a buffer or strides is not supported"));
    }
    making::empty(vm, shape, dtype, order, Value::None)
}

/// The result of a method: a scalar if `this` is one.
fn like(vm: &mut Vm, this: Value, result: Array) -> Res {
    if vm.heap.object::<Array>(this).is_some() { result.into_value(vm) } else { result.or_scalar(vm) }
}

fn length(vm: &mut Vm, this: Ref<Array>) -> Res<usize> {
    vm[this].shape.first().copied().ok_or_else(|| error!(TypeError, "len() of unsized object"))
}

fn iterate(vm: &mut Vm, this: Ref<Array>) -> Res {
    if vm[this].ndim() == 0 {
        fail!(TypeError, "iteration over a 0-d array");
    }
    iter::over_indices(vm, this.into())
}

fn strides(vm: &mut Vm, this: Array) -> Res {
    let bytes = if this.size() == 0 { 0 } else { this.dtype.item_bytes() as i64 };
    tuple_of(vm, this.strides.iter().map(|&stride| (stride as i64).wrapping_mul(bytes)))
}

fn truth(vm: &mut Vm, this: Array) -> Res<bool> {
    match this.size() {
        0 => fail!(
            ValueError,
            "The truth value of an empty array is ambiguous. Use `array.size > 0` to check that an array is not empty."
        ),
        1 => items::read(vm, &this, this.offset).and_then(|item| vm.nested(|vm| vm.truth(item))),
        _ => fail!(
            ValueError,
            "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()"
        ),
    }
}

fn as_number(vm: &mut Vm, this: Array, class: &'static Type) -> Res {
    if this.ndim() > 0 {
        fail!(TypeError, "only 0-dimensional arrays can be converted to Python scalars");
    }
    let item = items::read_plain(vm, &this, this.offset)?;
    vm.nested(|vm| vm.call(class.into(), &[item]))
}

fn as_index(vm: &mut Vm, this: Array) -> Res {
    if this.ndim() > 0 || !this.dtype.kind.is_integer() {
        fail!(TypeError, "only integer scalar arrays can be converted to a scalar index");
    }
    items::read_plain(vm, &this, this.offset)
}

fn formatted(vm: &mut Vm, this: This<Array>, spec: StrId) -> Res {
    if this.inner.ndim() == 0 {
        let item = items::read(vm, &this.inner, this.inner.offset)?;
        return vm.nested(|vm| format::format(vm, item, spec));
    }
    if !vm.str(spec).is_empty() {
        fail!(TypeError, "unsupported format string passed to numpy.ndarray.__format__");
    }
    vm.str_value(this.value)
}

fn part(vm: &mut Vm, this: This<Array>, is_imaginary: bool) -> Res {
    let array = match this.inner.dtype.kind {
        Kind::Complex => views::part_of_complex(&this.inner, is_imaginary),
        Kind::Object => {
            return vm.call_library("_numpy_array_methods", "parts_of_objects", &[this.value, is_imaginary.into()]);
        }
        _ if is_imaginary => Array { is_writeable: false, ..Array::zeroed(vm, this.inner.dtype, &this.inner.shape)? },
        _ => return Ok(this.value),
    };
    like(vm, this.value, array)
}

fn assign_part(vm: &mut Vm, this: Value, value: Value, name: &str) -> Res<()> {
    let part = vm.get_attr(this, name)?;
    vm.set_item(part, Value::Ellipsis, value.bound().ok_or_else(|| mismatch("a value", value))?)
}

fn view(vm: &mut Vm, this: This<Array>, dtype: Opt) -> Res {
    views::view(vm, this.inner, dtype).and_then(|view| like(vm, this.value, view))
}

fn copy(vm: &mut Vm, this: This<Array>, order: Option<Order>) -> Res {
    this.inner.converted(vm, this.inner.dtype, order.unwrap_or(Order::C)).and_then(|copy| like(vm, this.value, copy))
}

fn astype(
    vm: &mut Vm,
    this: This<Array>,
    dtype: DType,
    order: Option<Order>,
    casting: Option<Casting>,
    _subok: Value,
    Opt(copy): Opt<bool>,
) -> Res {
    let (dtype, order) = (this.inner.settled(vm, dtype)?, order.unwrap_or(Order::Keep));
    check_cast(this.inner.dtype, dtype, casting.unwrap_or(Casting::Unsafe))?;
    if copy == Some(false) && dtype == this.inner.dtype && order.suits(&this.inner) {
        return Ok(this.value);
    }
    this.inner.converted(vm, dtype, order).and_then(|copy| like(vm, this.value, copy))
}

fn as_array(vm: &mut Vm, this: Value, dtype: Value, copy: Value) -> Res {
    ingest::as_array(vm, this, dtype, Value::None, copy)
}

fn item(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, args) = args.split_first();
    let ([], mut array) = (args.named(vm, "item", [])?, Array::from_arg(vm, this)?);
    let mut indices = match *args.positional {
        [Value::Tuple(id)] => vm[id].to_vec(),
        [] if array.size() == 1 => return items::read_plain(vm, &array, array.offset),
        [] => fail!(ValueError, "can only convert an array of size 1 to a Python scalar"),
        _ => args.positional.to_vec(),
    };
    if indices.len() == 1 && array.ndim() != 1 {
        array = array.raveled(vm)?;
    }
    if indices.len() != array.ndim() {
        fail!(ValueError, "incorrect number of indices for array");
    }
    for index in &mut indices {
        *index = vm.to_index(*index)?.into();
    }
    indices.push(Value::Ellipsis);
    let (array, key) = (array.into_value(vm)?, vm.new_tuple(&indices)?);
    let found = index::get_item(vm, array, key).and_then(|found| Array::from_arg(vm, found))?;
    items::read_plain(vm, &found, found.offset)
}

fn mean(vm: &mut Vm, args: Args<'_>) -> Res {
    if let (&[this], []) = (args.positional, args.keywords)
        && let Some((total, count)) = shortcuts::total(&vm.heap, &ADD, this)
        && total.dtype.kind == Kind::F64
    {
        vm.charge(count / 50)?;
        return crate::stdlib::numpy::scalar::Scalar::from(total.float() / count as f64).into_value(vm);
    }
    call_in_part(vm, "_numpy_moments", "mean", args)
}

fn extreme(vm: &mut Vm, ufunc: &'static Ufunc, args: Args<'_>) -> Res {
    let [this, axis, out, keep, initial, mask] = given(args);
    reduce::reduce(vm, ufunc, [this, axis, Value::None, out, keep, initial, mask])
}

fn quantify(vm: &mut Vm, ufunc: &'static Ufunc, args: Args<'_>) -> Res {
    let [this, axis, out, keep, mask] = given(args);
    reduce::reduce(vm, ufunc, [this, axis, Value::Type(&int::BOOL), out, keep, Value::Unbound, mask])
}

/// The array and the axis to work along. Without an axis it is flattened.
fn along(vm: &mut Vm, this: Value, axis: Value) -> Res<(Array, i64)> {
    let (array, axis) = (Array::from_arg(vm, this)?, Option::<i64>::from_arg(vm, axis)?);
    Ok((if axis.is_none() || array.ndim() == 0 { array.raveled(vm)? } else { array }, axis.unwrap_or(0)))
}

fn running(vm: &mut Vm, ufunc: &'static Ufunc, args: Args<'_>) -> Res {
    let [this, axis, dtype, out] = given(args);
    let (array, axis) = along(vm, this, axis)?;
    accumulate::accumulate(vm, ufunc, array, axis, dtype, out)
}

fn place_of_extreme(vm: &mut Vm, is_least: bool, args: Args<'_>) -> Res {
    let [this, axis, out, keep] = given(args);
    let (array, number) = along(vm, this, axis)?;
    let number = normalize_axis(vm, number, array.ndim())?;
    if array.shape[number] == 0 {
        fail!(ValueError, "attempt to get {} of an empty sequence", if is_least { "argmin" } else { "argmax" });
    }
    let lanes = array.permuted(&(0..array.ndim()).filter(|&other| other != number).chain([number]).collect::<Axes>());
    let mut found = if ordering::keyed_kind(array.dtype.kind).is_ok() {
        ordering::extreme_indices(vm, lanes, is_least)?
    } else {
        let lanes = lanes.into_value(vm)?;
        let found = vm.call_library("_numpy_ordering", "extreme_indices_slowly", &[lanes, is_least.into()])?;
        Array::from_arg(vm, found)?
    };
    if bool::from_arg(vm, keep)? {
        let mut shape = Array::from_arg(vm, this)?.shape;
        let is_flattened = matches!(axis, Value::None | Value::Unbound);
        shape
            .iter_mut()
            .enumerate()
            .filter(|(at, _)| is_flattened || *at == number)
            .for_each(|(_, length)| *length = 1);
        found = found.reshaped(&shape).unwrap_or(found);
    }
    let Some(target) = Option::<Array>::from_arg(vm, out)? else { return found.or_scalar(vm) };
    if target.shape != found.shape {
        fail!(ValueError, "output array does not match result of np.{}.", if is_least { "argmin" } else { "argmax" });
    }
    target.check_writeable("output array")?;
    target.assign(vm, found).map(|()| out)
}

/// Whether it is in C's order, in Fortran's, and writeable; and its first item's offset in bytes.
fn layout(vm: &mut Vm, array: Array) -> Res {
    let offset = array.offset * array.dtype.item_bytes();
    vm.new_tuple(&[
        array.is_c_contiguous().into(),
        array.is_f_contiguous().into(),
        array.is_writeable.into(),
        offset.into(),
    ])
}

fn set_writeable(vm: &mut Vm, this: Ref<Array>, flag: bool) -> Res<()> {
    if flag && vm.heap.object::<Array>(vm[this].base).is_some_and(|base| !base.is_writeable) {
        fail!(ValueError, "cannot set WRITEABLE flag to True of this array");
    }
    vm[this].is_writeable = flag;
    Ok(())
}

/// Gives `this` the buffer and the shape of `other`, which nothing else uses.
fn take_over(vm: &mut Vm, this: Ref<Array>, other: Array) -> Res<()> {
    vm[this] = Array { base: Value::None, ..other };
    Ok(())
}
