//! `zoneinfo`.

use indexmap::IndexMap;

use crate::builtins::members::reduced;
use crate::eval::vm::Local;
use crate::prelude::*;
use crate::state::{Form, Parts, malformed};
use crate::stdlib::datetime::rules::{self, Rules};
use crate::stdlib::datetime::timestamp::MICROSECONDS_PER_SECOND;
use crate::stdlib::datetime::{DateTime, Delta, TZINFO, own_moment};

pub static MODULES: &[Module] =
    &[Module::new("zoneinfo").schema(include_str!("schema.txt")).natives(&[FUNCTIONS]).types(TYPES).forms(&[FORMS])];

pub static TYPES: &[&Type] = &[&ZONE_INFO, &NOT_FOUND, &INVALID_PATH];

static NOT_FOUND: Type = Type::exception("zoneinfo._common.ZoneInfoNotFoundError", &exceptions::KeyError);
static INVALID_PATH: Type = Type::exception("zoneinfo._tzpath.InvalidTZPathWarning", &exceptions::RuntimeWarning);

pub static FUNCTIONS: &[Native] = &[
    native!(available_timezones, "zoneinfo.available_timezones()"),
    native!(reset_path, "zoneinfo.reset_tzpath(to=)"),
    constant!(|vm: &mut Vm| vm.new_tuple(&[]), "zoneinfo.TZPATH"),
    native!(cached_zones, "zoneinfo._saved_state()"),
    native!(restore_cache, "zoneinfo._restore_state(zones, /)"),
];

/// A `ZoneInfo`.
#[derive(Clone)]
pub struct NamedZone {
    key: Text,
    rules: Rules,
}

impl Object for NamedZone {
    fn class(&self) -> &'static Type {
        &ZONE_INFO
    }
}

static ZONE_INFO: Type = Type::new("zoneinfo.ZoneInfo")
    .inert()
    .pure()
    .base(&TZINFO)
    .members(&[METHODS])
    .constructor(native!(|vm: &mut Vm, key| cached(vm, Value::Type(&ZONE_INFO), key), "ZoneInfo(key)"))
    .subclassable();

static METHODS: &[Native] = &[
    native!(cached, "ZoneInfo.__new__(class, key)"),
    native!(repr, "ZoneInfo.__repr__(self)"),
    native!(key, "ZoneInfo.__str__(self)"),
    native!(reduce, "ZoneInfo.__reduce__(self)"),
    native!(uncached, "ZoneInfo.no_cache(cls, key)"),
    native!(clear_cache, "ZoneInfo.clear_cache(cls, *, only_keys=)"),
    native!(raw only_bundled, "ZoneInfo.from_file(cls, ...)"),
    native!(offset, "ZoneInfo.utcoffset(self, dt, /)"),
    native!(saving, "ZoneInfo.dst(self, dt, /)"),
    native!(name, "ZoneInfo.tzname(self, dt, /)"),
    native!(from_utc, "ZoneInfo.fromutc(self, dt, /)"),
    getter!(key, "ZoneInfo.key"),
];

impl NamedZone {
    fn find(vm: &mut Vm, key: Text) -> Res<Self> {
        vm.charge(20)?;
        let Some(rules) = Rules::find(&key) else { return Err(bad_key(&key)) };
        Ok(Self { key, rules })
    }

    pub(super) fn offset(&self, moment: DateTime) -> Delta {
        in_seconds(self.rules.offsets(moment.seconds())[usize::from(moment.time.fold)])
    }
}

fn in_seconds(seconds: i64) -> Delta {
    Delta::short(seconds * MICROSECONDS_PER_SECOND)
}

/// The one zone for each class and key: datetimes compare and subtract by wall time only if they share the object.
#[derive(Clone, Default)]
struct Cache(IndexMap<(Value, String), Value, foldhash::fast::RandomState>);

/// About what an entry of the cache takes, with its key.
const ENTRY_BYTES: usize = 160;

impl Local for Cache {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.iter().for_each(|(&(class, _), &zone)| tracer.values(&[class, zone]));
    }

    fn extra_bytes(&self) -> usize {
        self.0.len() * ENTRY_BYTES
    }
}

fn key_text(vm: &mut Vm, key: Value) -> Res<Text> {
    let Some(key) = vm.as_text(key) else {
        fail!(TypeError, "expected str, bytes or os.PathLike object, not {}", vm.type_name(key))
    };
    vm.charge_items(key.len())?;
    Ok(key)
}

fn cached(vm: &mut Vm, class: Value, key: Value) -> Res {
    let entry = (class, key_text(vm, key)?.to_string());
    if let Some(&zone) = vm.local::<Cache>().0.get(&entry) {
        return Ok(zone);
    }
    let zone = uncached(vm, class, key)?;
    vm.grow(ENTRY_BYTES)?;
    vm.local::<Cache>().0.insert(entry, zone);
    Ok(zone)
}

fn uncached(vm: &mut Vm, class: Value, key: Value) -> Res {
    if !class.is_class() || !vm.is_subclass(class, Value::Type(&ZONE_INFO)) {
        fail!(TypeError, "zoneinfo.ZoneInfo.__new__(X): X is not a subtype of zoneinfo.ZoneInfo");
    }
    let key = key_text(vm, key)?;
    let zone = NamedZone::find(vm, key)?;
    let zone = vm.new_object(zone)?;
    vm.new_instance(class, zone.into())
}

fn bad_key(key: &str) -> Raise {
    let relative = key.trim_start_matches("../");
    let rule = if key.starts_with('/') {
        "may not be absolute paths"
    } else if relative.split('/').any(|part| matches!(part, "" | "." | "..")) {
        "must be normalized relative paths"
    } else if relative != key {
        "must refer to subdirectories of TZPATH"
    } else {
        return Raise::new(&NOT_FOUND, format_args!("No time zone found with key {key}"));
    };
    error!(ValueError, "ZoneInfo keys {rule}, got: {key}")
}

fn clear_cache(vm: &mut Vm, class: Value, keys: Option<Value>) -> Res<()> {
    let Some(keys) = keys else {
        let entries = vm.local::<Cache>().0.capacity();
        vm.charge_items(entries)?;
        vm.local::<Cache>().0.retain(|&(owner, _), _| owner != class);
        return Ok(());
    };
    vm.for_each(keys, |vm, key| {
        let entry = (class, key_text(vm, key)?.to_string());
        vm.local::<Cache>().0.swap_remove(&entry);
        Ok(())
    })
}

fn only_bundled(_: &mut Vm, _: Args<'_>) -> Res {
    Err(unsupported!("time-zones", "time zones come only from the bundled database: use ZoneInfo(key)"))
}

/// The path is empty, and stays so.
fn reset_path(vm: &mut Vm, directories: Option<Value>) -> Res {
    match directories {
        Some(directories) if vm.len(directories)? > 0 => only_bundled(vm, Args::new(&[])),
        _ => Ok(Value::None),
    }
}

fn available_timezones(vm: &mut Vm) -> Res {
    let names = vm.empty_list()?;
    for name in rules::zone_names() {
        vm.charge(3)?;
        let name = vm.new_string(name)?;
        vm.push(names, name)?;
    }
    vm.call(Value::Type(&crate::builtins::set::SET), &[names.into()])
}

/// An instant in the period that a datetime is in. A bare time, which passes None, has one only in a fixed zone.
fn instant(vm: &mut Vm, this: Ref<NamedZone>, moment: Value) -> Res<Option<i64>> {
    vm.charge(2)?;
    let rules = &vm[this].rules;
    match vm.heap.object::<DateTime>(moment) {
        Some(moment) => Ok(Some(rules.instant_in_period(moment.seconds(), moment.time.fold))),
        None if moment.is_none() => Ok(rules.never_changes().then_some(0)),
        None => fail!(TypeError, "argument must be a datetime instance or None, not {}", vm.type_name(moment)),
    }
}

fn offset(vm: &mut Vm, this: Ref<NamedZone>, moment: Value) -> Res<Option<Delta>> {
    Ok(instant(vm, this, moment)?.map(|instant| in_seconds(vm[this].rules.offset(instant))))
}

fn saving(vm: &mut Vm, this: Ref<NamedZone>, moment: Value) -> Res<Option<Delta>> {
    Ok(instant(vm, this, moment)?.map(|instant| in_seconds(vm[this].rules.saving(instant))))
}

fn name(vm: &mut Vm, this: Ref<NamedZone>, moment: Value) -> Res<Option<Text>> {
    Ok(instant(vm, this, moment)?.map(|instant| vm[this].rules.period(instant).name))
}

fn from_utc(vm: &mut Vm, this: This<Ref<NamedZone>>, moment: Value) -> Res {
    let in_utc = own_moment(vm, this.value, moment)?;
    let (offset, fold) = vm[this.inner].rules.offset_and_fold(in_utc.seconds());
    in_utc.plus(in_seconds(offset).total())?.with_fold(fold).make(vm, vm.type_of(moment))
}

fn key(vm: &mut Vm, this: Ref<NamedZone>) -> Res<Text> {
    Ok(vm[this].key.clone())
}

fn repr(vm: &mut Vm, this: This<Ref<NamedZone>>) -> Res<String> {
    Ok(format!("{}(key='{}')", vm.type_name(this.value), vm[this.inner].key))
}

/// A copy of a cached zone is that zone. A copy of any other is not.
fn reduce(vm: &mut Vm, this: This<Ref<NamedZone>>) -> Res {
    let (class, key) = (vm.type_of(this.value), key(vm, this.inner)?);
    let is_cached = vm.local::<Cache>().0.get(&(class, key.to_string())) == Some(&this.value);
    let maker = if is_cached { class } else { vm.get_attr(class, "no_cache")? };
    let key = vm.new_text(key)?;
    reduced(vm, maker, &[key])
}

fn cached_zones(vm: &mut Vm) -> Res {
    let zones = vm.local::<Cache>().0.values().copied().collect();
    vm.new_list(zones)
}

fn restore_cache(vm: &mut Vm, zones: ListId) -> Res<()> {
    vm.for_each(zones.into(), |vm, zone| {
        let key = vm.heap.object::<NamedZone>(zone).ok_or_else(malformed)?.key.to_string();
        let class = vm.type_of(zone);
        vm.grow(ENTRY_BYTES)?;
        vm.local::<Cache>().0.insert((class, key), zone);
        Ok(())
    })
}

pub static FORMS: &[Form] = &[Form::new(&ZONE_INFO, save, load)];

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let key = vm.heap.object::<NamedZone>(value).ok_or_else(malformed)?.key.clone();
    Ok(vec![vm.new_text(key)?])
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let key = parts.text(vm)?;
    Ok(Box::new(NamedZone::find(vm, key)?))
}
