//! `Context`: settings, flags and traps.

use std::ops::RangeInclusive;

use super::math::{Calculator, Conditions, MAX_EMAX, MAX_PRECISION, Number, Rounding, Settings};
use super::{construct, current, operations, signals};
use crate::builtins::int;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct Context {
    pub settings: Settings,
    pub flags: Conditions,
    pub traps: Conditions,
}

impl Object for Context {
    fn class(&self) -> &'static Type {
        &CONTEXT
    }
}

pub static CONTEXT: Type = Type::new("decimal.Context")
    .inert()
    .members(&[METHODS, ATTRIBUTES, construct::CONTEXT_METHODS, operations::CONTEXT_METHODS])
    .constructor(native!(raw new, "Context(prec=, rounding=, Emin=, Emax=, capitals=, clamp=, flags=, traps=)"))
    .blank(blank)
    .subclassable();

static METHODS: &[Native] = &[
    native!(raw init, "Context.__init__(self, prec=, rounding=, Emin=, Emax=, capitals=, clamp=, flags=, traps=)"),
    native!(repr, "Context.__repr__(self)"),
    native!(reduce, "Context.__reduce__(self)"),
    native!(copy, "Context.__copy__(self)"),
    native!(copy, "Context.copy(self)"),
    native!(clear_flags, "Context.clear_flags(self)"),
    native!(clear_traps, "Context.clear_traps(self)"),
    native!(etiny, "Context.Etiny(self)"),
    native!(etop, "Context.Etop(self)"),
];

/// In the order of the constructor's parameters.
#[derive(Clone, Copy)]
enum Field {
    Precision,
    Rounding,
    Emin,
    Emax,
    Capitals,
    Clamp,
    Flags,
    Traps,
}

macro_rules! fields {
    ($($field:ident $name:literal,)*) => {
        const FIELDS: &[Field] = &[$(Field::$field,)*];

        static ATTRIBUTES: &[Native] = &[$(
            getter!(|vm: &mut Vm, this: Ref<Context>| get(vm, this, Field::$field), $name),
            setter!(|vm: &mut Vm, this: Ref<Context>, value: Value| set(vm, this, Field::$field, value), $name),
        )*];
    };
}

fields! {
    Precision "Context.prec",
    Rounding "Context.rounding",
    Emin "Context.Emin",
    Emax "Context.Emax",
    Capitals "Context.capitals",
    Clamp "Context.clamp",
    Flags "Context.flags",
    Traps "Context.traps",
}

impl Context {
    pub const fn standard(precision: i64, rounding: Rounding, traps: Conditions) -> Self {
        let settings = Settings { precision, emin: -999_999, emax: 999_999, rounding, ..Settings::WIDEST };
        Self { settings, flags: Conditions::NONE, traps }
    }

    pub fn signals(&mut self, is_traps: bool) -> &mut Conditions {
        if is_traps { &mut self.traps } else { &mut self.flags }
    }
}

/// Sets the flags for some conditions, and raises if one is trapped.
#[inline]
pub fn report(vm: &mut Vm, context: Ref<Context>, conditions: Conditions) -> Res<()> {
    if conditions == Conditions::NONE {
        return Ok(());
    }
    let context = &mut vm[context];
    context.flags |= conditions;
    let trapped = context.traps & conditions;
    if trapped == Conditions::NONE { Ok(()) } else { signals::raise(vm, trapped) }
}

/// Does an operation under a context, and reports its conditions there.
#[inline]
pub fn calculate(
    vm: &mut Vm,
    context: Ref<Context>,
    work: impl FnOnce(&mut Calculator<'_>) -> Res<Number>,
) -> Res<Number> {
    let settings = vm[context].settings;
    let mut calculator = Calculator::new(vm, settings);
    let result = work(&mut calculator)?;
    let conditions = calculator.conditions;
    report(vm, context, conditions)?;
    Ok(result)
}

impl FromArg for Rounding {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        vm.as_text(value).and_then(|name| Self::named(&name)).ok_or_else(|| {
            error!(
                TypeError,
                "valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n   \
                 ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]"
            )
        })
    }
}

/// The value of an int that must fit a word; `None` for any other type.
pub fn word(vm: &Vm, value: Value) -> Res<Option<i64>> {
    let too_large = |_| error!(OverflowError, "Python int too large to convert to C ssize_t");
    int::to_big(&vm.heap, value).map(|int| i64::try_from(&int).map_err(too_large)).transpose()
}

fn bounded(vm: &Vm, value: Value, range: RangeInclusive<i64>, complaint: &str) -> Res<i64> {
    match word(vm, value)? {
        Some(int) if range.contains(&int) => Ok(int),
        Some(_) => fail!(ValueError, "{complaint}"),
        None => fail!(TypeError, "an integer is required"),
    }
}

fn get(vm: &mut Vm, this: Ref<Context>, field: Field) -> Res {
    let settings = vm[this].settings;
    Ok(Value::Int(match field {
        Field::Precision => settings.precision,
        Field::Rounding => return vm.import_member("decimal", settings.rounding.name()),
        Field::Emin => settings.emin,
        Field::Emax => settings.emax,
        Field::Capitals => settings.capitals.into(),
        Field::Clamp => settings.clamp.into(),
        Field::Flags | Field::Traps => {
            let view = vm.import_member("_decimal_views", "SignalDict")?;
            return vm.call(view, &[this.into(), matches!(field, Field::Traps).into()]);
        }
    }))
}

fn set(vm: &mut Vm, this: Ref<Context>, field: Field, value: Value) -> Res<()> {
    if !value.is_bound() {
        fail!(AttributeError, "context attributes cannot be deleted");
    }
    let mut settings = vm[this].settings;
    match field {
        Field::Precision => {
            settings.precision = bounded(vm, value, 1..=MAX_PRECISION, "valid range for prec is [1, MAX_PREC]")?;
        }
        Field::Rounding => settings.rounding = Rounding::from_arg(vm, value)?,
        Field::Emin => settings.emin = bounded(vm, value, -MAX_EMAX..=0, "valid range for Emin is [MIN_EMIN, 0]")?,
        Field::Emax => settings.emax = bounded(vm, value, 0..=MAX_EMAX, "valid range for Emax is [0, MAX_EMAX]")?,
        Field::Capitals => settings.capitals = bounded(vm, value, 0..=1, "valid values for capitals are 0 or 1")? == 1,
        Field::Clamp => settings.clamp = bounded(vm, value, 0..=1, "valid values for clamp are 0 or 1")? == 1,
        Field::Flags => vm[this].flags = signals::from_mapping(vm, value)?,
        Field::Traps => vm[this].traps = signals::from_mapping(vm, value)?,
    }
    vm[this].settings = settings;
    Ok(())
}

/// Assigns the constructor's arguments, but for those that are absent or None.
pub fn configure(vm: &mut Vm, this: Ref<Context>, values: &[Value]) -> Res<()> {
    for (&field, &value) in FIELDS.iter().zip(values) {
        match field {
            _ if matches!(value, Value::Unbound | Value::None) => {}
            Field::Flags => vm[this].flags = signals::from_collection(vm, value)?,
            Field::Traps => vm[this].traps = signals::from_collection(vm, value)?,
            _ => set(vm, this, field, value)?,
        }
    }
    Ok(())
}

fn blank(vm: &mut Vm) -> Res {
    Ok(current::from_template(vm)?.into())
}

fn new(vm: &mut Vm, args: Args<'_>) -> Res {
    let this = current::from_template(vm)?;
    configure(vm, this, args.positional)?;
    Ok(this.into())
}

fn init(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, args) = args.split_first();
    let this = FromArg::from_arg(vm, this)?;
    configure(vm, this, args.positional)?;
    Ok(Value::None)
}

pub fn copy(vm: &mut Vm, this: Ref<Context>) -> Res<Ref<Context>> {
    vm.new_object(vm[this])
}

fn repr(vm: &mut Vm, this: Ref<Context>) -> Res<String> {
    let Context { settings, flags, traps } = vm[this];
    let Settings { precision, emin, emax, .. } = settings;
    let (rounding, capitals, clamp) = (settings.rounding.name(), u8::from(settings.capitals), u8::from(settings.clamp));
    let (flags, traps) = (signals::describe(flags), signals::describe(traps));
    Ok(format!(
        "Context(prec={precision}, rounding={rounding}, Emin={emin}, Emax={emax}, capitals={capitals}, clamp={clamp}, \
         flags=[{flags}], traps=[{traps}])"
    ))
}

fn reduce(vm: &mut Vm, this: This<Ref<Context>>) -> Res {
    let Context { flags, traps, .. } = vm[this.inner];
    let argument = |&field| match field {
        Field::Flags => signals::to_list(vm, flags),
        Field::Traps => signals::to_list(vm, traps),
        _ => get(vm, this.inner, field),
    };
    let arguments = FIELDS.iter().map(argument).collect::<Res<Vec<_>>>()?;
    let arguments = vm.new_tuple(&arguments)?;
    vm.new_tuple(&[vm.type_of(this.value), arguments])
}

fn clear_flags(vm: &mut Vm, this: Ref<Context>) -> Res<()> {
    vm[this].flags = Conditions::NONE;
    Ok(())
}

fn clear_traps(vm: &mut Vm, this: Ref<Context>) -> Res<()> {
    vm[this].traps = Conditions::NONE;
    Ok(())
}

fn etiny(vm: &mut Vm, this: Ref<Context>) -> Res<i64> {
    Ok(vm[this].settings.etiny())
}

fn etop(vm: &mut Vm, this: Ref<Context>) -> Res<i64> {
    Ok(vm[this].settings.etop())
}
