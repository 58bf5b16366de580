//! The arguments and results of tool calls, as a journal holds them.
//!
//! A value is written in pre-order. Each array takes the next number, by which later parts refer to it. A result is
//! written as the host built it, so that reading it repeats the same steps: sets get the same order, and records the same
//! stand-in class.

use hashbrown::{HashMap, HashSet};

use crate::boundary::{Blocked, Outward, Plain};
use crate::heap::Tuple;
use crate::prelude::*;
use crate::serialize::Records;
use crate::serialize::cbor::{Reader, Token, Writer, malformed};
use crate::state::kind;
use crate::types::int::{self, Int};
use crate::types::{bytes, complex, dict, float, set};

/// Shorter strings are written out wherever they appear, unless they are keys.
const LONG_TEXT: usize = 64;

/// The functions that make the host's values in the sandbox. Those without a dot are in `_boundary`.
const MAKERS: [&str; 18] = [
    "assemble",
    "collections.Counter",
    "collections.OrderedDict",
    "collections.deque",
    "datetime",
    "datetime.date",
    "datetime.timedelta",
    "datetime.timezone",
    "decimal.Decimal",
    "fractions.Fraction",
    "from_text",
    "member",
    "named_tuple",
    "new_range",
    "record",
    "time",
    "uuid.UUID",
    "zoneinfo.ZoneInfo",
];

/// For each value that the host has just made by a call, the function and its arguments; for a set, its items.
pub type Recipes = HashMap<Value, (&'static str, Vec<Value>)>;

impl Vm {
    /// Makes one of the host's values that is not a built-in scalar or container.
    pub fn make_for_host(&mut self, maker: &str, parts: &[Value]) -> Res {
        let maker = *MAKERS.iter().find(|known| **known == maker).ok_or_else(malformed)?;
        let (module, name) = maker.split_once('.').unwrap_or(("_boundary", maker));
        let function = self.import_member(module, name)?;
        let made = self.call(function, parts)?;
        self.note_recipe(made, maker, parts);
        Ok(made)
    }

    pub fn set_for_host(&mut self, is_frozen: bool, items: &[Value]) -> Res<SetId> {
        let made = set::new(self, is_frozen)?;
        items.iter().try_for_each(|&item| set::add(self, made, item))?;
        self.note_recipe(made.into(), "", items);
        Ok(made)
    }

    fn note_recipe(&mut self, made: Value, maker: &'static str, parts: &[Value]) {
        if let Some(recipes) = self.tape.as_mut().and_then(|tape| tape.recipes.as_mut()) {
            recipes.entry(made).or_insert_with(|| (maker, parts.to_vec()));
        }
    }
}

struct Encoder {
    out: Writer,
    numbers: HashMap<Value, usize>,
    count: usize,
    bounds: Outward,
    /// Present for a result.
    recipes: Option<Recipes>,
}

impl Encoder {
    fn new(vm: &Vm, recipes: Option<Recipes>) -> Self {
        Self { out: Writer::default(), numbers: HashMap::new(), count: 0, bounds: Outward::new(vm), recipes }
    }
}

/// A value that the host has just made with these recipes.
pub fn write_result(vm: &mut Vm, value: Value, recipes: Recipes) -> Res<Vec<u8>> {
    let mut encoder = Encoder::new(vm, Some(recipes));
    encoder.value(vm, value).map_err(|blocked| blocked.raise("the tool's result"))?;
    Ok(encoder.out.0)
}

/// The arguments as they would leave the sandbox. It may run script code, as any such conversion may.
pub fn write_arguments(vm: &mut Vm, args: Args<'_>) -> Result<Vec<u8>, Blocked> {
    let mut encoder = Encoder::new(vm, None);
    encoder.open(None, kind::TUPLE, 2);
    encoder.parts(vm, None, kind::TUPLE, args.positional.to_vec())?;
    let keywords = args.keywords.iter().flat_map(|&(name, value)| [name.into(), value]).collect();
    encoder.parts(vm, None, kind::DICT, keywords)?;
    Ok(encoder.out.0)
}

impl Encoder {
    fn open(&mut self, origin: Option<Value>, kind: u8, count: usize) {
        // Whether two equal immutable arguments are one object is an accident, and must not change a call's fingerprint.
        let is_shared = self.recipes.is_some() || matches!(kind, kind::LIST | kind::DICT);
        self.numbers.extend(origin.filter(|_| is_shared).map(|origin| (origin, self.count)));
        self.count += 1;
        self.out.open(kind, count);
    }

    fn leaf(&mut self, origin: Value, kind: u8, tokens: &[Token<'_>]) {
        self.open(Some(origin), kind, tokens.len());
        tokens.iter().for_each(|&token| self.out.write(token));
    }

    /// A result has been paid for as it came in.
    fn count_copy(&mut self, vm: &mut Vm, bytes: usize) -> Result<(), Blocked> {
        if self.recipes.is_some() { Ok(()) } else { self.bounds.count_copy(vm, bytes) }
    }

    fn parts(&mut self, vm: &mut Vm, origin: Option<Value>, kind: u8, parts: Vec<Value>) -> Result<(), Blocked> {
        self.open(origin, kind, parts.len());
        self.each(vm, &parts, kind == kind::DICT)
    }

    fn each(&mut self, vm: &mut Vm, parts: &[Value], has_keys: bool) -> Result<(), Blocked> {
        if self.recipes.is_none() {
            self.bounds.count_elements(vm, parts.len())?;
            parts.iter().for_each(|&part| vm.root(part));
        }
        let shares_keys = has_keys && self.recipes.is_some();
        let mut write = |vm: &mut Vm, (index, &part): (usize, &Value)| match part {
            Value::Str(id) if shares_keys && index % 2 == 0 && !self.numbers.contains_key(&part) => {
                self.leaf(part, kind::TEXT, &[Token::Text(vm.str(id))]);
                Ok(())
            }
            _ => self.value(vm, part),
        };
        vm.nested(|vm| Ok(parts.iter().enumerate().try_for_each(|part| write(vm, part))))?
    }

    fn value(&mut self, vm: &mut Vm, value: Value) -> Result<(), Blocked> {
        self.value_for(vm, value, value)
    }

    /// `origin` is the value that `value` stands for.
    fn value_for(&mut self, vm: &mut Vm, origin: Value, value: Value) -> Result<(), Blocked> {
        match value {
            Value::None => self.out.write(Token::None),
            Value::False | Value::True => self.out.write(Token::Bool(value == Value::True)),
            Value::Int(int) => self.out.write(Token::Int(int)),
            Value::Float(number) if !number.get().is_nan() => self.out.write(Token::Float(number.get())),
            _ if let Some(&number) = self.numbers.get(&value) => self.out.write(Token::Reference(number)),
            Value::Float(nan) => self.leaf(origin, kind::NAN, &[Token::Bool(nan.get().is_sign_negative())]),
            Value::Str(id) => {
                self.count_copy(vm, vm.str(id).len())?;
                match vm.str(id) {
                    text if text.len() < LONG_TEXT => self.out.write(Token::Text(text)),
                    text => self.leaf(origin, kind::TEXT, &[Token::Text(text)]),
                }
            }
            Value::BigInt(id) => {
                let content = int::to_signed_bytes(&vm.heap, Int::Big(id));
                self.count_copy(vm, content.len())?;
                self.leaf(origin, kind::BIG_INT, &[Token::Bytes(&content)]);
            }
            Value::List(id) => self.parts(vm, Some(origin), kind::LIST, vm[id].clone())?,
            Value::Tuple(id) => self.parts(vm, Some(origin), kind::TUPLE, vm[id].to_vec())?,
            Value::Dict(id) => {
                self.parts(vm, Some(origin), kind::DICT, vm[id].iter().flat_map(<[Value; 2]>::from).collect())?;
            }
            Value::Set(id) => {
                let items = self.recipe(value).map_or_else(|| vm[id].iter().collect(), |(_, items)| items);
                self.parts(vm, Some(origin), if vm[id].is_frozen { kind::FROZEN_SET } else { kind::SET }, items)?;
            }
            _ if let Some((maker, parts)) = self.recipe(value) => self.call(vm, origin, maker, &parts)?,
            _ => match self.bounds.plain(vm, value)? {
                Plain::Like(plainer) => vm.nested(|vm| Ok(self.value_for(vm, origin, plainer)))??,
                Plain::Complex(real, imaginary) => {
                    let parts = [real, imaginary].map(|part| Token::Float(float::without_identity(part)));
                    self.leaf(origin, kind::COMPLEX, &parts);
                }
                Plain::Bytes(content) => self.leaf(origin, kind::BYTES, &[Token::Bytes(&content)]),
                Plain::ByteArray(content) => self.leaf(origin, kind::BYTE_ARRAY, &[Token::Bytes(&content)]),
                Plain::Shared(class, parts) => {
                    let class = vm.new_str(&class)?;
                    self.call(vm, origin, "assemble", &[class, parts])?;
                }
            },
        }
        Ok(())
    }

    fn recipe(&mut self, value: Value) -> Option<(&'static str, Vec<Value>)> {
        self.recipes.as_mut()?.remove(&value)
    }

    fn call(&mut self, vm: &mut Vm, origin: Value, maker: &str, parts: &[Value]) -> Result<(), Blocked> {
        self.open(Some(origin), kind::HOST_VALUE, parts.len() + 1);
        self.out.write(Token::Text(maker));
        self.each(vm, parts, false)
    }
}

/// The value is rooted.
pub fn read(vm: &mut Vm, content: &[u8]) -> Res {
    let mut decoder =
        Decoder { input: Reader(content), made: Vec::new(), open_tuples: HashSet::new(), records: Records::default() };
    decoder.value(vm)
}

struct Decoder<'a> {
    input: Reader<'a>,
    /// By number. Unbound while a value that cannot be part of a cycle is being made.
    made: Vec<Value>,
    /// The tuples being filled, back to the nearest list or dict. No tuple can hold itself through tuples alone.
    open_tuples: HashSet<usize>,
    records: Records,
}

impl Decoder<'_> {
    fn value(&mut self, vm: &mut Vm) -> Res {
        Ok(match self.input.read()? {
            Token::None => Value::None,
            Token::Bool(flag) => flag.into(),
            Token::Int(int) => int.into(),
            Token::Float(number) => number.into(),
            Token::Text(text) => vm.new_str(text)?,
            Token::Reference(number) if !self.open_tuples.contains(&number) => {
                self.made.get(number).and_then(|value| value.bound()).ok_or_else(malformed)?
            }
            Token::Array(length) => {
                let ((kind, count), number) = (self.input.kind(length)?, self.made.len());
                self.made.push(Value::Unbound);
                vm.charge(1)?;
                vm.reserve(count * size_of::<Value>())?;
                self.made[number] = vm.nested(|vm| self.compound(vm, kind, count, number))?;
                self.made[number]
            }
            Token::Absent | Token::Bytes(_) | Token::Reference(_) => return Err(malformed()),
        })
    }

    fn values(&mut self, vm: &mut Vm, count: usize) -> Res<Vec<Value>> {
        (0..count).map(|_| self.value(vm)).collect()
    }

    fn inside_mutable(&mut self, vm: &mut Vm, count: usize) -> Res<Vec<Value>> {
        let outer = std::mem::take(&mut self.open_tuples);
        let parts = self.values(vm, count);
        self.open_tuples = outer;
        parts
    }

    fn compound(&mut self, vm: &mut Vm, kind: u8, count: usize, number: usize) -> Res {
        match (kind, count) {
            (kind::LIST, _) => {
                let list = vm.alloc(vec![Value::None; count])?;
                self.made[number] = list.into();
                vm[list] = self.inside_mutable(vm, count)?;
                vm[list].shrink_to_fit();
                Ok(list.into())
            }
            (kind::TUPLE, _) => {
                let tuple = vm.alloc(Tuple::from_elem(Value::None, count))?;
                self.made[number] = tuple.into();
                self.open_tuples.insert(number);
                let items = self.values(vm, count)?;
                self.open_tuples.remove(&number);
                vm[tuple].copy_from_slice(&items);
                Ok(tuple.into())
            }
            (kind::DICT, _) => {
                let target = dict::new(vm)?;
                self.made[number] = target.into();
                let parts = self.inside_mutable(vm, count)?;
                if !self.records.fill(vm, target, &parts)? {
                    parts.chunks_exact(2).try_for_each(|pair| dict::set(vm, target, pair[0], pair[1]))?;
                }
                Ok(target.into())
            }
            (kind::SET | kind::FROZEN_SET, _) => {
                let items = self.values(vm, count)?;
                vm.set_for_host(kind == kind::FROZEN_SET, &items).map(Value::Set)
            }
            _ => match (kind, count, self.input.read()?) {
                (kind::TEXT, 1, Token::Text(text)) => vm.new_str(text),
                (kind::BYTES, 1, Token::Bytes(content)) => bytes::new(vm, content),
                (kind::BYTE_ARRAY, 1, Token::Bytes(content)) => bytes::new_bytearray(vm, content.to_vec()),
                (kind::BIG_INT, 1, Token::Bytes(content)) => int::from_signed_bytes(vm, content).map(Value::from),
                (kind::NAN, 1, Token::Bool(is_negative)) => {
                    Ok(float::with_identity(vm, if is_negative { -f64::NAN } else { f64::NAN }).into())
                }
                (kind::COMPLEX, 2, Token::Float(real)) => match self.input.read()? {
                    Token::Float(imaginary) => complex::new(vm, real, imaginary),
                    _ => Err(malformed()),
                },
                (kind::HOST_VALUE, 1.., Token::Text(maker)) => {
                    let parts = self.values(vm, count - 1)?;
                    vm.make_for_host(maker, &parts)
                }
                _ => Err(malformed()),
            },
        }
    }
}
