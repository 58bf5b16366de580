//! Writes a result or the arguments of a call.
//!
//! A replay knows a call by the digest of its arguments, so every release must write the same bytes for them.

use hashbrown::HashMap;

use crate::builtins::float;
use crate::builtins::int::{self, Int};
use crate::host::values::makers::{Recipe, Recipes};
use crate::host::values::{Blocked, Plain, SizeBudget};
use crate::prelude::*;
use crate::serialize::cbor::{Token, Writer};
use crate::state::kind;

/// Shorter strings are written out wherever they appear, unless they are keys in a result.
const LONG_TEXT: usize = 64;

struct Encoder {
    out: Writer,
    /// The number of the array that each value was written as.
    numbers: HashMap<Value, usize>,
    /// The arrays so far.
    count: usize,
    bounds: SizeBudget,
    /// Present for a result.
    recipes: Option<Recipes>,
}

impl Encoder {
    fn new(vm: &Vm, recipes: Option<Recipes>) -> Self {
        Self { out: Writer::default(), numbers: HashMap::new(), count: 0, bounds: SizeBudget::new(vm), recipes }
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
            Value::Str(id)
                if shares_keys
                    && index % 2 == 0
                    && !self.numbers.contains_key(&part)
                    && !vm.heap.holds_surrogate(vm.str(id)) =>
            {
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
                    text if vm.heap.holds_surrogate(text) => {
                        self.leaf(value, kind::TEXT_WITH_SURROGATES, &[Token::Text(text)])
                    }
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
                let items = self.recipe(value).map_or_else(|| sorted_items(vm, id), |recipe| recipe.parts);
                self.parts(vm, Some(origin), if vm[id].is_frozen { kind::FROZEN_SET } else { kind::SET }, items)?;
            }
            _ if let Some(Recipe { kind, parts }) = self.recipe(value) => self.made(vm, origin, kind, &parts)?,
            _ => match self.bounds.plain(vm, value)? {
                Plain::Like(plainer) => vm.nested(|vm| Ok(self.value_for(vm, origin, plainer)))??,
                Plain::Tagged { tag, plainer } => self.made(vm, origin, "tagged", &[tag, plainer])?,
                Plain::Complex(real, imaginary) => {
                    let parts = [real, imaginary].map(|part| Token::Float(float::without_identity(part)));
                    self.leaf(origin, kind::COMPLEX, &parts);
                }
                Plain::Bytes(content) => self.leaf(origin, kind::BYTES, &[Token::Bytes(&content)]),
                Plain::ByteArray(content) => self.leaf(origin, kind::BYTE_ARRAY, &[Token::Bytes(&content)]),
                Plain::Handle(exposure) => {
                    self.made(vm, origin, "handle", &[Value::Int(exposure.id as i64)])?;
                    crate::host::replay::tape::tape(vm).journal.handles.insert(exposure.id, exposure);
                }
                Plain::Shared(class, parts) => {
                    let parts = vm.heap.sequence(parts).unwrap_or_default().to_vec();
                    self.made(vm, origin, &class, &parts)?;
                }
            },
        }
        Ok(())
    }

    fn recipe(&mut self, value: Value) -> Option<Recipe> {
        self.recipes.as_mut()?.remove(&value)
    }

    /// A value that the maker of that name makes from `parts`.
    fn made(&mut self, vm: &mut Vm, origin: Value, maker: &str, parts: &[Value]) -> Result<(), Blocked> {
        self.open(Some(origin), kind::HOST_VALUE, parts.len() + 1);
        self.out.write(Token::Text(maker));
        self.each(vm, parts, false)
    }
}

/// The strings come last and sorted, so that the digest does not depend on how a release hashes them.
fn sorted_items(vm: &Vm, set: SetId) -> Vec<Value> {
    let mut items: Vec<Value> = vm[set].iter().collect();
    items.sort_by_key(|item| if let Value::Str(id) = *item { Some(vm.str(id)) } else { None });
    items
}
