//! The module `time`. Every clock is the host's.

mod struct_time;

pub use struct_time::new_struct_time;
use struct_time::{STRUCT_TIME, checked_fields, read_fields};

use crate::builtins::float;
use crate::prelude::*;
use crate::stdlib::datetime::fields::Fields;
use crate::stdlib::datetime::rules::{Period, Rules};
use crate::stdlib::datetime::strftime::{self, Subject};
use crate::stdlib::datetime::{strptime, timestamp};

pub static MODULES: &[Module] =
    &[Module::new("time").schema(include_str!("schema.txt")).natives(&[FUNCTIONS]).types(TYPES)];

pub static TYPES: &[&Type] = &[&STRUCT_TIME];

pub static FUNCTIONS: &[Native] = &[
    native!(|vm: &mut Vm| vm.now_ns().map(to_seconds), "time.time()"),
    native!(now_ns, "time.time_ns()"),
    native!(monotonic, "time.monotonic()"),
    native!(monotonic_ns, "time.monotonic_ns()"),
    native!(monotonic, "time.perf_counter()"),
    native!(monotonic_ns, "time.perf_counter_ns()"),
    native!(processor_time, "time.process_time()"),
    native!(Vm::processor_ns, "time.process_time_ns()"),
    native!(processor_time, "time.thread_time()"),
    native!(Vm::processor_ns, "time.thread_time_ns()"),
    native!(|vm: &mut Vm, id| read_clock(vm, id).map(to_seconds), "time.clock_gettime(clk_id, /)"),
    native!(clock_ns, "time.clock_gettime_ns(clk_id, /)"),
    native!(|vm: &mut Vm, id| read_clock(vm, id).map(|_| RESOLUTION), "time.clock_getres(clk_id, /)"),
    native!(clock_info, "time.get_clock_info(name, /)"),
    native!(sleep, "time.sleep(seconds, /)"),
    native!(gmtime, "time.gmtime(seconds=, /)"),
    native!(localtime, "time.localtime(seconds=, /)"),
    native!(mktime, "time.mktime(time_tuple, /)"),
    native!(asctime, "time.asctime(time_tuple=, /)"),
    native!(ctime, "time.ctime(seconds=, /)"),
    native!(format, "time.strftime(format, time_tuple=, /)"),
    native!(parse, "time.strptime(string, format=, /)"),
    constant!(|vm: &mut Vm| seasons(vm).map(|[standard, _]| -standard.offset), "time.timezone"),
    constant!(|vm: &mut Vm| seasons(vm).map(|[_, summer]| -summer.offset), "time.altzone"),
    constant!(daylight, "time.daylight"),
    constant!(zone_names, "time.tzname"),
    constant!(|_: &mut Vm| Ok(REALTIME), "time.CLOCK_REALTIME"),
    constant!(|_: &mut Vm| Ok(MONOTONIC), "time.CLOCK_MONOTONIC"),
    constant!(|_: &mut Vm| Ok(PROCESS_CPUTIME_ID), "time.CLOCK_PROCESS_CPUTIME_ID"),
    constant!(|_: &mut Vm| Ok(THREAD_CPUTIME_ID), "time.CLOCK_THREAD_CPUTIME_ID"),
    constant!(|_: &mut Vm| Ok(MONOTONIC_RAW), "time.CLOCK_MONOTONIC_RAW"),
    constant!(|_: &mut Vm| Ok(BOOTTIME), "time.CLOCK_BOOTTIME"),
    constant!(|_: &mut Vm| Ok(TAI), "time.CLOCK_TAI"),
];

const RESOLUTION: f64 = 1e-9;

// The clocks have Linux's numbers on every host.
const REALTIME: i64 = 0;
const MONOTONIC: i64 = 1;
const PROCESS_CPUTIME_ID: i64 = 2;
const THREAD_CPUTIME_ID: i64 = 3;
const MONOTONIC_RAW: i64 = 4;
const BOOTTIME: i64 = 7;
const TAI: i64 = 11;

fn to_seconds(nanoseconds: i128) -> f64 {
    // Whole seconds stay exact.
    if nanoseconds % 1_000_000_000 == 0 { (nanoseconds / 1_000_000_000) as f64 } else { nanoseconds as f64 / 1e9 }
}

fn now_ns(vm: &mut Vm) -> Res {
    clock_ns(vm, REALTIME)
}

fn monotonic(vm: &mut Vm) -> Res<f64> {
    Ok(vm.monotonic_ns()? as f64 / 1e9)
}

fn monotonic_ns(vm: &mut Vm) -> Res<i64> {
    vm.monotonic_ns()
}

fn processor_time(vm: &mut Vm) -> Res<f64> {
    Ok(vm.processor_ns()? as f64 / 1e9)
}

fn read_clock(vm: &mut Vm, id: i64) -> Res<i128> {
    const EINVAL: i64 = 22;
    match id {
        REALTIME | TAI => vm.now_ns(),
        MONOTONIC | MONOTONIC_RAW | BOOTTIME => vm.monotonic_ns().map(i128::from),
        PROCESS_CPUTIME_ID | THREAD_CPUTIME_ID => vm.processor_ns().map(i128::from),
        _ => {
            let message = vm.new_str("Invalid argument")?;
            Err(vm.raise(&exceptions::OSError, &[Value::Int(EINVAL), message]))
        }
    }
}

fn clock_ns(vm: &mut Vm, id: i64) -> Res {
    let nanoseconds = read_clock(vm, id)?;
    crate::builtins::int::from_i128(vm, nanoseconds)
}

fn clock_info(vm: &mut Vm, name: Text) -> Res {
    let is_monotonic = match &*name {
        "time" => false,
        "monotonic" | "perf_counter" | "process_time" | "thread_time" => true,
        _ => fail!(ValueError, "unknown clock"),
    };
    let keywords = [
        (vm.new_str_id("implementation")?, vm.new_str("host")?),
        (vm.new_str_id("monotonic")?, is_monotonic.into()),
        (vm.new_str_id("adjustable")?, (!is_monotonic).into()),
        (vm.new_str_id("resolution")?, RESOLUTION.into()),
    ];
    let namespace = vm.import_member("types", "SimpleNamespace")?;
    vm.call_with(namespace, Args { positional: &[], keywords: &keywords })
}

fn sleep(vm: &mut Vm, duration: Value) -> Res<()> {
    if float::of(&vm.heap, duration).is_none() && !vm.has_special(duration, names::INDEX) {
        fail!(TypeError, "'{}' object cannot be interpreted as an integer or float", vm.type_name(duration));
    }
    let seconds = timestamp::reject_nan(float::to_f64(vm, duration)?)?;
    if seconds.abs() * 1e9 >= i64::MAX as f64 {
        fail!(OverflowError, "timestamp out of range for C PyTime_t");
    }
    if seconds < 0.0 {
        fail!(ValueError, "sleep length must be non-negative");
    }
    vm.sleep_among_threads(seconds)
}

fn instant_or_now(vm: &mut Vm, seconds: Option<Value>) -> Res<i64> {
    match seconds {
        Some(seconds) => timestamp::whole_seconds(vm, seconds),
        None => Ok(timestamp::now(vm)?.seconds),
    }
}

fn local_fields(vm: &mut Vm, seconds: Option<Value>) -> Res<Fields> {
    let instant = instant_or_now(vm, seconds)?;
    let Period { offset, is_dst, name } = Rules::local(vm)?.period(instant);
    Ok(Fields { is_dst: is_dst.into(), zone_name: Some(name), offset: Some(offset), ..Fields::at(instant + offset) })
}

fn gmtime(vm: &mut Vm, seconds: Option<Value>) -> Res {
    let fields = Fields::at(instant_or_now(vm, seconds)?);
    new_struct_time(vm, &Fields { is_dst: 0, zone_name: Some("GMT".into()), offset: Some(0), ..fields })
}

fn localtime(vm: &mut Vm, seconds: Option<Value>) -> Res {
    let fields = local_fields(vm, seconds)?;
    new_struct_time(vm, &fields)
}

/// The instant of a local time. Its `is_dst`, if known, chooses between two readings or overrules the season.
pub fn local_instant(vm: &mut Vm, fields: &Fields) -> Res<i64> {
    let (rules, wall, wants_dst) = (Rules::local(vm)?, fields.seconds(), fields.is_dst > 0);
    let periods = [false, true].map(|fold| rules.period(rules.instant_in_period(wall, fold)));
    if fields.is_dst < 0 {
        return Ok(wall - periods[0].offset);
    }
    // If the zone has no such season, it is taken to be an hour away.
    let assumed = periods[0].offset + if wants_dst { 3600 } else { -3600 };
    let mut candidates = periods.into_iter().chain(rules.seasons(wall));
    Ok(wall - candidates.find(|period| period.is_dst == wants_dst).map_or(assumed, |period| period.offset))
}

fn mktime(vm: &mut Vm, tuple: Value) -> Res<f64> {
    let fields = read_fields(vm, "mktime", tuple)?;
    if !timestamp::has_c_year(fields.seconds()) {
        fail!(OverflowError, "mktime argument out of range");
    }
    Ok(local_instant(vm, &fields)? as f64)
}

fn fields_or_now(vm: &mut Vm, function: &str, tuple: Opt) -> Res<Fields> {
    match tuple.0 {
        Some(tuple) => checked_fields(read_fields(vm, function, tuple)?),
        None => local_fields(vm, None),
    }
}

fn asctime(vm: &mut Vm, tuple: Opt) -> Res<TextBuf> {
    let fields = fields_or_now(vm, "asctime", tuple)?;
    strftime::classic(vm, fields)
}

fn ctime(vm: &mut Vm, seconds: Option<Value>) -> Res<TextBuf> {
    let fields = local_fields(vm, seconds)?;
    strftime::classic(vm, fields)
}

fn format(vm: &mut Vm, format: Text, tuple: Opt) -> Res<TextBuf> {
    Subject { fields: fields_or_now(vm, "strftime", tuple)?, time: None }.format(vm, &format)
}

fn parse(vm: &mut Vm, string: Value, format: Opt) -> Res {
    let mut text = |position: usize, value: Value| match vm.as_text(value) {
        Some(text) => Ok(text),
        None => fail!(TypeError, "strptime() argument {position} must be str, not {}", vm.repr(vm.type_of(value))?),
    };
    let string = text(0, string)?;
    let format = format.0.map_or_else(|| Ok("%a %b %d %H:%M:%S %Y".into()), |format| text(1, format))?;
    let parsed = strptime::parse(vm, &string, &format)?;
    new_struct_time(vm, &parsed.fields)
}

/// Standard and summer time in the local zone, this year.
pub fn seasons(vm: &mut Vm) -> Res<[Period; 2]> {
    Ok(Rules::local(vm)?.seasons(timestamp::now(vm)?.seconds))
}

fn daylight(vm: &mut Vm) -> Res<i64> {
    seasons(vm).map(|[standard, summer]| i64::from(standard.offset != summer.offset))
}

fn zone_names(vm: &mut Vm) -> Res {
    let [standard, summer] = seasons(vm)?;
    let names = [vm.new_text(standard.name)?, vm.new_text(summer.name)?];
    vm.new_tuple(&names)
}
