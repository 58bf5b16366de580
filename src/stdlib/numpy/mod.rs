//! `numpy`: our own implementation of its interface.
//!
//! The array, its dtypes and scalars, the ufuncs and a few other kernels are Rust. All else is Python over those, in
//! parts that are loaded when one of their names is first used.

pub mod array;
mod core;
pub mod dtype;
mod faults;
mod fft;
mod kernels;
mod linalg;
mod products;
mod random;
mod scalar;
mod shortcuts;
mod stored;
mod surface;
pub mod time;
mod ufunc;

use self::array::shapes::{broadcast_all, normalize_axes, normalize_axis, tuple_of};
use self::dtype::Kind;
use self::scalar::{Scalar, classes};
use crate::builtins::float;
use crate::eval::vm::Local;
use crate::prelude::*;

/// Declares the files `_numpy_NAME.py` of the current folder as parts of `numpy`.
macro_rules! parts {
    ($($name:literal),* $(,)?) => {
        &[$(Module::new(concat!("_numpy_", $name)).part_of("numpy").source(include_str!(concat!("_numpy_", $name, ".py")))),*]
    };
}

use parts;

pub static GROUPS: &[&[Module]] = &[
    MODULES,
    core::PARTS,
    core::SUBMODULES,
    surface::PARTS,
    surface::SUBMODULES,
    products::MODULES,
    products::PARTS,
    linalg::MODULES,
    fft::MODULES,
    random::MODULES,
];

static MODULES: &[Module] = &[
    Module::new("numpy")
        .gathering("_numpy_missing")
        .schema(include_str!("schema.txt"))
        .types(classes::ALL)
        .forms(&[stored::FORMS])
        .natives(&[
            CONSTANTS,
            array::ingest::FUNCTIONS,
            dtype::class::FUNCTIONS,
            kernels::making::FUNCTIONS,
            kernels::truths::FUNCTIONS,
            ufunc::arithmetic::CONSTANTS,
            ufunc::elementary::CONSTANTS,
            ufunc::logic::CONSTANTS,
        ]),
    Module::new("_numpy").natives(&[
        HELPERS,
        array::members::HELPERS,
        kernels::bounds::HELPERS,
        kernels::making::HELPERS,
        kernels::ordering::HELPERS,
        kernels::tallies::HELPERS,
        kernels::truths::HELPERS,
        ufunc::class::HELPERS,
    ]),
    Module::new("_numpy_support").source(include_str!("_numpy_support.py")),
];

static CONSTANTS: &[Native] = &[
    constant!(|_: &mut Vm| Ok(std::f64::consts::PI), "numpy.pi"),
    constant!(|_: &mut Vm| Ok(std::f64::consts::E), "numpy.e"),
    constant!(|_: &mut Vm| Ok(f64::INFINITY), "numpy.inf"),
    constant!(|_: &mut Vm| Ok(float::without_identity(f64::NAN)), "numpy.nan"),
    constant!(|_: &mut Vm| Ok(()), "numpy.newaxis"),
    constant!(|_: &mut Vm| Ok(Scalar::from(true)), "numpy.True_"),
    constant!(|_: &mut Vm| Ok(Scalar::from(false)), "numpy.False_"),
    native!(array::views::broadcast_to, "numpy.broadcast_to(array, shape, subok=)"),
    native!(raw broadcast_shapes, "numpy.broadcast_shapes(...)"),
];

static HELPERS: &[Native] = &[
    native!(
        |vm: &mut Vm, axis, ndim: i64| normalize_axis(vm, axis, ndim.max(0) as usize),
        "_numpy.normalize_axis(axis, ndim)"
    ),
    native!(normalized_axes, "_numpy.normalize_axes(axis, ndim)"),
    native!(scalar::text::float_digits, "_numpy.float_digits(x, /)"),
    native!(mind_underflow, "_numpy.mind_underflow(flag, /)"),
    native!(abstract_numbers, "_numpy.abstract_numbers()"),
];

/// What numpy keeps in each interpreter.
#[derive(Clone, Default)]
struct State {
    /// The object for each plain dtype, once it has been asked for.
    dtypes: [Value; Kind::PLAIN.len()],
    /// `False_` and `True_`, in the same way.
    truths: [Value; 2],
    /// Whether `errstate` wants to hear of underflows, which take time to find.
    minds_underflow: bool,
}

impl Local for State {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&self.dtypes);
        tracer.values(&self.truths);
    }
}

/// Pays for `count` steps that take so many nanoseconds each.
#[inline]
pub fn spend(vm: &mut Vm, count: usize, nanoseconds: usize) -> Res<()> {
    const NANOSECONDS_PER_OPERATION: usize = 50;
    vm.charge(count.saturating_mul(nanoseconds) / NANOSECONDS_PER_OPERATION)
}

/// Runs `work`, which must be inlined, with wide vectors and fused multiplication if the processor has them. Results are
/// the same without.
#[inline(always)]
fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if let Some(level) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(level, work);
    }
    work()
}

/// The arguments of a raw native whose signature names them. Those that are absent are unbound.
#[inline]
fn given<const N: usize>(args: Args<'_>) -> [Value; N] {
    std::array::from_fn(|position| args.positional.get(position).copied().unwrap_or_default())
}

fn call_in_part(vm: &mut Vm, part: &str, function: &str, args: Args<'_>) -> Res {
    let function = vm.import_member(part, function)?;
    vm.call_with(function, args)
}

/// An exception of one of the classes in `numpy.exceptions`.
#[cold]
fn library_error(vm: &mut Vm, class: &str, message: &str) -> Raise {
    let parts = vm.import_member("numpy.exceptions", class).and_then(|class| Ok((class, vm.new_str(message)?)));
    parts.map_or_else(|raise| raise, |(class, message)| vm.raise(class, &[message]))
}

#[cold]
fn library_warning(vm: &mut Vm, class: &str, message: &str) -> Res<()> {
    let arguments = [vm.new_str(message)?, vm.import_member("numpy.exceptions", class)?];
    vm.call_library("warnings", "warn", &arguments).map(drop)
}

#[inline]
fn only_on_this_device(vm: &mut Vm, device: Value) -> Res<()> {
    if matches!(device, Value::Unbound | Value::None) {
        return Ok(());
    }
    vm.call_library("_numpy_support", "check_placement", &[device]).map(drop)
}

fn broadcast_shapes(vm: &mut Vm, args: Args<'_>) -> Res {
    args.named(vm, "broadcast_shapes", [])?;
    let mut shape = array::Shape::new();
    for &lengths in args.positional {
        let other = array::shapes::Lengths::from_arg(vm, lengths)?.0;
        shape = broadcast_all(&[&shape, &other]).map_err(|_| {
            let (first, second) = (array::shapes::shown(&shape), array::shapes::shown(&other));
            error!(ValueError, "shape mismatch: objects cannot be broadcast to a single shape.  Mismatch is between shapes {first} and {second}.")
        })?;
        vm.charge(2)?;
    }
    tuple_of(vm, shape.iter().map(|&length| length as i64))
}

fn normalized_axes(vm: &mut Vm, axes: Value, ndim: i64) -> Res {
    let axes = normalize_axes(vm, axes, ndim.clamp(0, 4 * array::MAX_DIMENSIONS as i64) as usize)?;
    tuple_of(vm, axes.iter().map(|&axis| axis as i64))
}

fn mind_underflow(vm: &mut Vm, flag: bool) -> Res<()> {
    vm.local::<State>().minds_underflow = flag;
    Ok(())
}

/// The classes that `numbers` registers as integral, real and complex.
fn abstract_numbers(vm: &mut Vm) -> Res {
    vm.new_tuple(&[&classes::INTEGER, &classes::FLOATING, &classes::INEXACT].map(Value::Type))
}
