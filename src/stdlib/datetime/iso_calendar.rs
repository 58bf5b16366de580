//! `date.isocalendar`, and the class of its result.

use crate::builtins::members::reduced;
use crate::builtins::tuple::TUPLE;
use crate::prelude::*;
use crate::stdlib::datetime::civil::{self, Date};
use crate::stdlib::datetime::record;

pub static ISO_CALENDAR_DATE: Type = Type::new("datetime.IsoCalendarDate").inert().base(&TUPLE).members(&[METHODS]);

static METHODS: &[Native] = &[
    native!(repr, "IsoCalendarDate.__repr__(self)"),
    native!(reduce, "IsoCalendarDate.__reduce__(self)"),
    getter!(|vm: &mut Vm, this| record::item(vm, this, 0), "IsoCalendarDate.year"),
    getter!(|vm: &mut Vm, this| record::item(vm, this, 1), "IsoCalendarDate.week"),
    getter!(|vm: &mut Vm, this| record::item(vm, this, 2), "IsoCalendarDate.weekday"),
];

pub fn iso_calendar(vm: &mut Vm, this: Date) -> Res {
    let (year, week) = civil::iso_week(this.year.into(), this.day_of_year(), this.weekday());
    Ok(record::new(vm, &ISO_CALENDAR_DATE, &[year, week, this.weekday() + 1].map(Value::Int))?.into())
}

fn repr(vm: &mut Vm, this: TupleId) -> Res<TextBuf> {
    record::repr(vm, ISO_CALENDAR_DATE.qualified_name, &["year", "week", "weekday"], this)
}

/// A copy is a plain tuple, as in CPython.
fn reduce(vm: &mut Vm, this: TupleId) -> Res {
    reduced(vm, Value::Type(&TUPLE), &[this.into()])
}
