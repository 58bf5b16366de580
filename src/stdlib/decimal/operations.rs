//! The operations of the specification as Python has them: methods of `Decimal` and `Context`, and operators.

use std::cmp::Ordering;

use Operation::{Binary, Query, Relation, Ternary, Unary};

use super::context::{Context, calculate};
use super::math::{Calculator, Kind, Notation, Number, Rounding};
use super::{DECIMAL, current, operand};
use crate::prelude::*;

type UnaryFn = fn(&mut Calculator<'_>, &Number) -> Res<Number>;
type BinaryFn = fn(&mut Calculator<'_>, &Number, &Number) -> Res<Number>;

#[derive(Clone, Copy)]
enum Operation {
    Unary(UnaryFn),
    Binary(BinaryFn),
    Ternary(fn(&mut Calculator<'_>, &Number, &Number, &Number) -> Res<Number>),
    Query(fn(&mut Calculator<'_>, &Number) -> Res),
    Relation(fn(&Number, &Number) -> bool),
}

impl Operation {
    fn apply(self, vm: &mut Vm, context: Ref<Context>, operands: &[Value]) -> Res {
        let mut number = |at: usize| Number::from_arg(vm, operands.get(at).copied().unwrap_or(Value::None));
        let x = number(0)?;
        let result = match self {
            Unary(work) => calculate(vm, context, |c| work(c, &x)),
            Binary(work) => {
                let y = number(1)?;
                calculate(vm, context, |c| work(c, &x, &y))
            }
            Ternary(work) => {
                let (y, z) = (number(1)?, number(2)?);
                calculate(vm, context, |c| work(c, &x, &y, &z))
            }
            Query(ask) => {
                let settings = vm[context].settings;
                return ask(&mut Calculator::new(vm, settings), &x);
            }
            Relation(holds) => return Ok(holds(&x, &number(1)?).into()),
        };
        result?.into_value(vm)
    }

    /// The operands come first, and then perhaps a context.
    fn on_decimal(self, vm: &mut Vm, args: Args<'_>) -> Res {
        let operands = match self {
            Unary(_) | Query(_) => 1,
            Binary(_) | Relation(_) => 2,
            Ternary(_) => 3,
        };
        let context = current::or_given(vm, args.positional.get(operands).copied().unwrap_or_default())?;
        self.apply(vm, context, args.positional)
    }

    fn on_context(self, vm: &mut Vm, args: Args<'_>) -> Res {
        let (context, operands) = args.split_first();
        let context = FromArg::from_arg(vm, context)?;
        self.apply(vm, context, operands.positional)
    }
}

/// Declares each operation on both classes, in groups that share their two signatures, and then each class's own.
macro_rules! methods {
    (
        $($on_decimal:literal $on_context:literal { $($name:literal $operation:expr,)* })*
        Decimal { $($of_decimal:expr,)* }
        Context { $($of_context:expr,)* }
    ) => {
        pub static DECIMAL_METHODS: &[Native] = &[
            $($(native!(raw |vm, args| $operation.on_decimal(vm, args), concat!("Decimal.", $name, $on_decimal)),)*)*
            $($of_decimal,)*
        ];
        pub static CONTEXT_METHODS: &[Native] = &[
            $($(on_context!($operation, concat!("Context.", $name, $on_context)),)*)*
            $($of_context,)*
        ];
    };
}

macro_rules! on_context {
    ($operation:expr, $signature:expr) => {
        native!(raw | vm, args | $operation.on_context(vm, args), $signature)
    };
}

methods! {
    "(self)" "(self, x, /)" {
        "is_finite" Query(|_, x| Ok(x.is_finite().into())),
        "is_infinite" Query(|_, x| Ok(x.is_infinite().into())),
        "is_nan" Query(|_, x| Ok(x.is_nan().into())),
        "is_qnan" Query(|_, x| Ok((x.kind == Kind::QuietNan).into())),
        "is_snan" Query(|_, x| Ok(x.is_signalling().into())),
        "is_signed" Query(|_, x| Ok(x.is_negative.into())),
        "is_zero" Query(|_, x| Ok(x.is_zero().into())),
        "copy_abs" Unary(|_, x| Ok(x.with_sign(false))),
        "copy_negate" Unary(|_, x| Ok(x.with_sign(!x.is_negative))),
    }
    "(self, context=)" "(self, x, /)" {
        "exp" Unary(|c, x| c.exp(x)),
        "ln" Unary(|c, x| c.ln(x)),
        "log10" Unary(|c, x| c.log10(x)),
        "logb" Unary(|c, x| c.logb(x)),
        "sqrt" Unary(|c, x| c.square_root(x)),
        "normalize" Unary(|c, x| c.reduce(x)),
        "next_minus" Unary(|c, x| c.neighbour(x, Ordering::Less)),
        "next_plus" Unary(|c, x| c.neighbour(x, Ordering::Greater)),
        "logical_invert" Unary(|c, x| c.combine_digits(x, x, |bit, _| !bit)),
        "is_normal" Query(|c, x| Ok(c.settings.is_normal(x).into())),
        "is_subnormal" Query(|c, x| Ok(c.settings.is_subnormal(x).into())),
        "number_class" Query(number_class),
        "to_eng_string" Query(|c, x| show(c, x, Notation::Engineering)),
    }
    "(self, other, context=)" "(self, x, y, /)" {
        "compare" Binary(|c, x, y| c.compare(x, y)),
        "compare_signal" Binary(|c, x, y| c.compare_signal(x, y)),
        "compare_total" Binary(|c, x, y| c.compare_total(x, y)),
        "compare_total_mag" Binary(|c, x, y| c.compare_total_magnitude(x, y)),
        "max" Binary(|c, x, y| c.extreme(x, y, Ordering::Greater)),
        "max_mag" Binary(|c, x, y| c.extreme_magnitude(x, y, Ordering::Greater)),
        "min" Binary(|c, x, y| c.extreme(x, y, Ordering::Less)),
        "min_mag" Binary(|c, x, y| c.extreme_magnitude(x, y, Ordering::Less)),
        "next_toward" Binary(|c, x, y| c.next_toward(x, y)),
        "remainder_near" Binary(|c, x, y| c.remainder_near(x, y)),
        "scaleb" Binary(|c, x, y| c.scaleb(x, y)),
        "rotate" Binary(|c, x, y| c.rotate(x, y)),
        "shift" Binary(|c, x, y| c.shift(x, y)),
        "logical_and" Binary(|c, x, y| c.combine_digits(x, y, |a, b| a & b)),
        "logical_or" Binary(|c, x, y| c.combine_digits(x, y, |a, b| a | b)),
        "logical_xor" Binary(|c, x, y| c.combine_digits(x, y, |a, b| a ^ b)),
        "copy_sign" Binary(|_, x, y| Ok(x.with_sign(y.is_negative))),
        "same_quantum" Relation(Number::same_quantum),
    }
    "(self, other, third, context=)" "(self, x, y, z, /)" {
        "fma" Ternary(|c, x, y, z| c.fused_multiply_add(x, y, z)),
    }
    Decimal {
        native!(quantize, "Decimal.quantize(self, exp, rounding=, context=)"),
        native!(to_integral, "Decimal.to_integral(self, rounding=, context=)"),
        native!(to_integral, "Decimal.to_integral_value(self, rounding=, context=)"),
        native!(to_integral_exact, "Decimal.to_integral_exact(self, rounding=, context=)"),
        native!(radix, "Decimal.radix(self)"),
    }
    Context {
        on_context!(Unary(|c, x| c.abs(x)), "Context.abs(self, x, /)"),
        on_context!(Unary(|c, x| c.minus(x)), "Context.minus(self, x, /)"),
        on_context!(Unary(|c, x| c.plus(x)), "Context.plus(self, x, /)"),
        on_context!(Unary(|c, x| c.round_to_integral(x)), "Context.to_integral(self, x, /)"),
        on_context!(Unary(|c, x| c.round_to_integral(x)), "Context.to_integral_value(self, x, /)"),
        on_context!(Unary(|c, x| c.round_to_integral_exact(x)), "Context.to_integral_exact(self, x, /)"),
        on_context!(Unary(|_, x| Ok(x.clone())), "Context.copy_decimal(self, x, /)"),
        on_context!(Query(|c, x| show(c, x, Notation::Scientific)), "Context.to_sci_string(self, x, /)"),
        on_context!(Binary(|c, x, y| c.add(x, y)), "Context.add(self, x, y, /)"),
        on_context!(Binary(|c, x, y| c.subtract(x, y)), "Context.subtract(self, x, y, /)"),
        on_context!(Binary(|c, x, y| c.multiply(x, y)), "Context.multiply(self, x, y, /)"),
        on_context!(Binary(|c, x, y| c.divide(x, y)), "Context.divide(self, x, y, /)"),
        on_context!(Binary(|c, x, y| c.divide_integer(x, y)), "Context.divide_int(self, x, y, /)"),
        on_context!(Binary(|c, x, y| c.remainder(x, y)), "Context.remainder(self, x, y, /)"),
        on_context!(Binary(|c, x, y| c.quantize(x, y)), "Context.quantize(self, x, y, /)"),
        native!(divmod, "Context.divmod(self, x, y, /)"),
        native!(power, "Context.power(self, a, b, modulo=)"),
        native!(canonical, "Context.canonical(self, x, /)"),
        native!(is_canonical, "Context.is_canonical(self, x, /)"),
        native!(radix, "Context.radix(self)"),
    }
}

macro_rules! operators {
    ($($name:literal $work:ident,)* { $($other:expr,)* }) => {
        pub static OPERATORS: &[Native] = &[
            $(
                native!(
                    |vm: &mut Vm, x: Value, y: Value| binary_operator(vm, x, y, |c, x, y| c.$work(x, y)),
                    concat!("Decimal.__", $name, "__(self, value, /)")
                ),
                native!(
                    |vm: &mut Vm, y: Value, x: Value| binary_operator(vm, x, y, |c, x, y| c.$work(x, y)),
                    concat!("Decimal.__r", $name, "__(self, value, /)")
                ),
            )*
            $($other,)*
        ];
    };
}

operators! {
    "add" add,
    "sub" subtract,
    "mul" multiply,
    "truediv" divide,
    "floordiv" divide_integer,
    "mod" remainder,
    {
        native!(divmod_operator, "Decimal.__divmod__(self, value, /)"),
        native!(|vm: &mut Vm, y: Value, x: Value| divmod_operator(vm, x, y), "Decimal.__rdivmod__(self, value, /)"),
        native!(power_operator, "Decimal.__pow__(self, value, mod=, /)"),
        native!(reflected_power_operator, "Decimal.__rpow__(self, value, mod=, /)"),
        native!(raw |vm, args| Unary(|c, x| c.plus(x)).on_decimal(vm, args), "Decimal.__pos__(self)"),
        native!(raw |vm, args| Unary(|c, x| c.minus(x)).on_decimal(vm, args), "Decimal.__neg__(self)"),
        native!(raw |vm, args| Unary(|c, x| c.abs(x)).on_decimal(vm, args), "Decimal.__abs__(self)"),
    }
}

fn binary_operator(vm: &mut Vm, x: Value, y: Value, work: BinaryFn) -> Res {
    let (Some(x), Some(y)) = (operand(vm, x)?, operand(vm, y)?) else { return Ok(Value::NotImplemented) };
    let context = current::get(vm)?;
    calculate(vm, context, |c| work(c, &x, &y))?.into_value(vm)
}

fn divmod_operator(vm: &mut Vm, x: Value, y: Value) -> Res {
    let (Some(x), Some(y)) = (operand(vm, x)?, operand(vm, y)?) else { return Ok(Value::NotImplemented) };
    let context = current::get(vm)?;
    divmod(vm, context, x, y)
}

fn divmod(vm: &mut Vm, context: Ref<Context>, x: Number, y: Number) -> Res {
    let mut quotient = Number::from(0);
    let remainder = calculate(vm, context, |c| {
        quotient = c.divide_integer(&x, &y)?;
        // Whether a result underflows depends on its own rounding alone.
        let earlier = std::mem::take(&mut c.conditions);
        let remainder = c.remainder(&x, &y)?;
        c.conditions |= earlier;
        Ok(remainder)
    })?;
    let pair = [quotient.into_value(vm)?, remainder.into_value(vm)?];
    vm.new_tuple(&pair)
}

fn power_operator(vm: &mut Vm, x: Value, y: Value, modulus: Option<Value>) -> Res {
    let (Some(x), Some(y)) = (operand(vm, x)?, operand(vm, y)?) else { return Ok(Value::NotImplemented) };
    let modulus = match modulus.map(|modulus| operand(vm, modulus)).transpose()? {
        Some(None) => return Ok(Value::NotImplemented),
        modulus => modulus.flatten(),
    };
    let context = current::get(vm)?;
    power(vm, context, x, y, modulus)?.into_value(vm)
}

fn reflected_power_operator(vm: &mut Vm, y: Value, x: Value, modulus: Option<Value>) -> Res {
    power_operator(vm, x, y, modulus)
}

fn power(vm: &mut Vm, context: Ref<Context>, x: Number, y: Number, modulus: Option<Number>) -> Res<Number> {
    calculate(vm, context, |c| match modulus {
        Some(modulus) => c.modular_power(&x, &y, &modulus),
        None => c.power(&x, &y),
    })
}

fn quantize(vm: &mut Vm, x: Number, pattern: Number, rounding: Option<Rounding>, context: Value) -> Res<Number> {
    let context = current::or_given(vm, context)?;
    calculate(vm, context, |c| c.rounding(rounding).quantize(&x, &pattern))
}

fn to_integral(vm: &mut Vm, x: Number, rounding: Option<Rounding>, context: Value) -> Res<Number> {
    let context = current::or_given(vm, context)?;
    calculate(vm, context, |c| c.rounding(rounding).round_to_integral(&x))
}

fn to_integral_exact(vm: &mut Vm, x: Number, rounding: Option<Rounding>, context: Value) -> Res<Number> {
    let context = current::or_given(vm, context)?;
    calculate(vm, context, |c| c.rounding(rounding).round_to_integral_exact(&x))
}

fn show(calculator: &mut Calculator<'_>, x: &Number, notation: Notation) -> Res {
    let text = x.to_text(calculator.vm, notation, calculator.settings.capitals)?;
    calculator.vm.new_str(&text)
}

fn number_class(calculator: &mut Calculator<'_>, x: &Number) -> Res {
    let name = match x.kind {
        Kind::QuietNan => return calculator.vm.new_str("NaN"),
        Kind::SignallingNan => return calculator.vm.new_str("sNaN"),
        Kind::Infinite => "Infinity",
        Kind::Finite if x.is_zero() => "Zero",
        Kind::Finite if calculator.settings.is_normal(x) => "Normal",
        Kind::Finite => "Subnormal",
    };
    calculator.vm.new_string(format!("{}{name}", if x.is_negative { '-' } else { '+' }))
}

fn radix(_: &mut Vm, _this: Value) -> Res<Number> {
    Ok(10.into())
}

fn canonical(vm: &mut Vm, _: Ref<Context>, x: Value) -> Res {
    if vm.is_a(x, &DECIMAL) { Ok(x) } else { Err(error!(TypeError, "argument must be a Decimal")) }
}

fn is_canonical(vm: &mut Vm, context: Ref<Context>, x: Value) -> Res<bool> {
    canonical(vm, context, x).map(|_| true)
}
