//! Makes a value from its bytes, which may be forged.

use hashbrown::HashSet;

use crate::builtins::handle::Handle;
use crate::builtins::{bytes, complex, dict, float, int};
use crate::host::values::makers::{make_for_host, set_for_host};
use crate::prelude::*;
use crate::runtime::heap::Tuple;
use crate::serialize::Records;
use crate::serialize::cbor::{Reader, Token};
use crate::state::journal::Handles;
use crate::state::{kind, malformed};

/// The value is rooted.
pub fn read(vm: &mut Vm, content: &[u8], handles: &Handles) -> Res {
    let mut decoder = Decoder {
        input: Reader(content),
        made: Vec::new(),
        open_tuples: HashSet::new(),
        records: Records::default(),
        handles,
    };
    decoder.value(vm)
}

struct Decoder<'a> {
    input: Reader<'a>,
    /// By number. Unbound while a value that cannot be part of a cycle is being made.
    made: Vec<Value>,
    /// The tuples being filled, back to the nearest list or dict. No tuple can hold itself through tuples alone.
    open_tuples: HashSet<usize>,
    records: Records,
    handles: &'a Handles,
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
                set_for_host(vm, kind == kind::FROZEN_SET, &items).map(Value::Set)
            }
            _ => match (kind, count, self.input.read()?) {
                (kind::TEXT, 1, Token::Text(text)) => vm.new_str(text),
                (kind::TEXT_WITH_SURROGATES, 1, Token::Text(text)) => {
                    vm.surrogate(0xD800, "").and_then(|_| vm.new_str(text))
                }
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
                (kind::HOST_VALUE, 2, Token::Text("handle")) => {
                    let Token::Int(id) = self.input.read()? else { return Err(malformed()) };
                    let exposure = self.handles.get(&(id as u64)).ok_or_else(malformed)?;
                    Ok(vm.new_object(Handle(exposure.clone()))?.into())
                }
                (kind::HOST_VALUE, 1.., Token::Text(maker)) => {
                    let parts = self.values(vm, count - 1)?;
                    make_for_host(vm, maker, &parts)
                }
                _ => Err(malformed()),
            },
        }
    }
}
