//! `str.translate` and `str.maketrans`.

use super::{chunks, single_char};
use crate::builtins::dict;
use crate::prelude::*;

pub static METHODS: &[Native] =
    &[native!(translate, "str.translate(self, table, /)"), native!(maketrans, "str.maketrans(x, y=, z=, /)")];

// `translate` remembers what becomes of each ASCII character: the code of another, or one of these.
const UNKNOWN: u8 = 0xff;
const DELETED: u8 = 0xfe;

/// What a table makes of one character.
enum Replacement {
    Character(char),
    Text(Text),
}

fn look_up(vm: &mut Vm, table: Value, original: char) -> Res<Replacement> {
    let code = Value::Int(vm.heap.code_of(original).into());
    let found = match table {
        Value::Dict(table) => dict::get(vm, table, code)?,
        _ => match vm.get_item(table, code) {
            Err(raise) if raise.is(vm, &exceptions::LookupError) => None,
            found => Some(found?),
        },
    };
    let Some(found) = found else { return Ok(Replacement::Character(original)) };
    match vm.heap.payload(found) {
        Value::None => Ok(Replacement::Text(Text::default())),
        Value::Str(id) => Ok(Replacement::Text(vm.text(id))),
        int @ (Value::Int(_) | Value::BigInt(_) | Value::True | Value::False) => {
            let character = vm.character(int.small_int().unwrap_or(-1), "")?;
            character
                .map(Replacement::Character)
                .ok_or_else(|| error!(ValueError, "character mapping must be in range(0x110000)"))
        }
        _ => fail!(TypeError, "character mapping must return integer, None or str"),
    }
}

fn translate(vm: &mut Vm, this: Text, table: Value) -> Res {
    let mut known = [UNKNOWN; 128];
    let mut out = TextBuf::new();
    out.room(vm, this.len())?;
    for (_, chunk) in chunks(&this) {
        vm.charge_items(chunk.len())?;
        for original in chunk.chars() {
            match known.get_mut(original as usize) {
                Some(&mut DELETED) => {}
                Some(&mut code @ ..0x80) => out.push(vm, code.into())?,
                Some(entry) if is_absent(&vm.heap, table, original) => {
                    *entry = original as u8;
                    out.push(vm, original)?;
                }
                entry => write_replacement(vm, &mut out, table, original, entry)?,
            }
        }
    }
    out.finish(vm)
}

/// Whether the table is a dict that plainly lacks the character.
fn is_absent(heap: &Heap, table: Value, original: char) -> bool {
    let code = Value::Int(original as i64);
    matches!(table, Value::Dict(table) if dict::quick_get(heap, table, code) == Some(Value::Unbound))
}

/// Asks the table, and notes in `entry` an answer that is one ASCII character or none.
fn write_replacement(vm: &mut Vm, out: &mut TextBuf, table: Value, original: char, entry: Option<&mut u8>) -> Res<()> {
    vm.charge(1)?;
    let (scope, start) = (vm.scope(), out.len());
    match look_up(vm, table, original)? {
        Replacement::Character(character) => out.push(vm, character)?,
        Replacement::Text(text) => out.push_str(vm, &text)?,
    }
    vm.release(scope);
    match (entry, &out.as_bytes()[start..]) {
        (Some(entry), []) => *entry = DELETED,
        (Some(entry), [code]) => *entry = *code,
        _ => {}
    }
    Ok(())
}

fn maketrans(vm: &mut Vm, from: Value, Opt(to): Opt<Text>, Opt(deleted): Opt<Text>) -> Res<DictId> {
    let has_surrogates = vm.heap.has_surrogates;
    let code = |it: char| {
        Value::Int(crate::unicode::surrogates::surrogate_of(it).filter(|_| has_surrogates).unwrap_or(it.into()).into())
    };
    let table = dict::new(vm)?;
    let Some(to) = to else {
        let Value::Dict(source) = from else {
            fail!(TypeError, "if you give only one argument to maketrans it must be a dict");
        };
        let mut position = 0;
        while let Some((key, value, next)) = vm[source].entry_from(position) {
            vm.charge(1)?;
            vm.root(value);
            vm.root(key);
            let key = match vm.heap.payload(key) {
                Value::Str(id) => match single_char(vm.str(id)) {
                    Some(character) => code(character),
                    None => fail!(ValueError, "string keys in translatetable must be of length 1"),
                },
                Value::Int(_) | Value::BigInt(_) | Value::True | Value::False => key,
                _ => fail!(TypeError, "keys in translate table mustbe strings or integers"),
            };
            dict::set(vm, table, key, value)?;
            position = next;
        }
        return Ok(table);
    };
    let Some(from) = vm.as_text(from) else {
        fail!(TypeError, "first maketrans argument must be a string if there is a second argument");
    };
    if from.char_count() != to.char_count() {
        fail!(ValueError, "the first two maketrans arguments must have equal length");
    }
    let deleted = deleted.unwrap_or_default();
    for (key, value) in from.chars().zip(to.chars().map(code)).chain(deleted.chars().map(|key| (key, Value::None))) {
        vm.charge(1)?;
        dict::set(vm, table, code(key), value)?;
    }
    Ok(table)
}
