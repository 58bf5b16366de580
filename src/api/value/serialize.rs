//! From Rust's types to a [`Value`], and from a [`Value`] to any of serde's formats.

use std::fmt::Display;

use serde::ser::{self, Serialize, Serializer};

use super::{Format, Value, ValueError};

impl ser::Error for ValueError {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::None => serializer.serialize_none(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Int(int) => serializer.serialize_i64(*int),
            Self::Float(float) => serializer.serialize_f64(*float),
            Self::Complex(real, imaginary) => (real, imaginary).serialize(serializer),
            Self::Formatted(Format::BigInt, digits) if let Ok(int) = digits.parse() => serializer.serialize_i128(int),
            Self::Formatted(Format::BigInt, digits) if let Ok(int) = digits.parse() => serializer.serialize_u128(int),
            Self::Str(text) | Self::Formatted(_, text) => serializer.serialize_str(text),
            Self::Bytes(bytes) => serializer.serialize_bytes(bytes),
            Self::List(items) | Self::Tuple(items) | Self::Set(items) | Self::FrozenSet(items) => {
                serializer.collect_seq(items)
            }
            Self::Dict(entries) => serializer.collect_map(entries.iter().map(|(key, value)| (key, value))),
        }
    }
}

pub struct Encoder;

type Encoded<T = Value> = Result<T, ValueError>;

/// A container that is being filled. The items of a dict are its keys and values in turn.
pub struct Builder {
    make: fn(Vec<Value>) -> Value,
    items: Vec<Value>,
    variant: Option<&'static str>,
}

fn builder(make: fn(Vec<Value>) -> Value, variant: Option<&'static str>) -> Encoded<Builder> {
    Ok(Builder { make, items: Vec::new(), variant })
}

fn dict(items: Vec<Value>) -> Value {
    let mut items = items.into_iter();
    Value::Dict(std::iter::from_fn(|| items.next().zip(items.next())).collect())
}

fn tagged(variant: &str, content: Value) -> Value {
    Value::Dict(vec![(variant.into(), content)])
}

macro_rules! integers {
    ($($method:ident($int:ty),)*) => {$(
        fn $method(self, int: $int) -> Encoded {
            Ok(int.try_into().map_or_else(|_| Value::Formatted(Format::BigInt, int.to_string()), Value::Int))
        }
    )*};
}

macro_rules! scalars {
    ($($method:ident($source:ty) => $variant:ident,)*) => {$(
        fn $method(self, value: $source) -> Encoded {
            Ok(Value::$variant(value.into()))
        }
    )*};
}

impl Serializer for Encoder {
    type Ok = Value;
    type Error = ValueError;
    type SerializeSeq = Builder;
    type SerializeTuple = Builder;
    type SerializeTupleStruct = Builder;
    type SerializeTupleVariant = Builder;
    type SerializeMap = Builder;
    type SerializeStruct = Builder;
    type SerializeStructVariant = Builder;

    integers! {
        serialize_u64(u64),
        serialize_i128(i128),
        serialize_u128(u128),
    }

    scalars! {
        serialize_bool(bool) => Bool,
        serialize_i8(i8) => Int,
        serialize_i16(i16) => Int,
        serialize_i32(i32) => Int,
        serialize_i64(i64) => Int,
        serialize_u8(u8) => Int,
        serialize_u16(u16) => Int,
        serialize_u32(u32) => Int,
        serialize_f32(f32) => Float,
        serialize_f64(f64) => Float,
        serialize_char(char) => Str,
        serialize_str(&str) => Str,
        serialize_bytes(&[u8]) => Bytes,
    }

    fn serialize_none(self) -> Encoded {
        Ok(Value::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Encoded {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Encoded {
        Ok(Value::None)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Encoded {
        Ok(Value::None)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Encoded {
        Ok(variant.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Encoded {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Encoded {
        Ok(tagged(variant, value.serialize(self)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Encoded<Builder> {
        builder(Value::List, None)
    }

    fn serialize_tuple(self, _: usize) -> Encoded<Builder> {
        builder(Value::Tuple, None)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Encoded<Builder> {
        builder(Value::Tuple, None)
    }

    fn serialize_tuple_variant(self, _: &'static str, _: u32, variant: &'static str, _: usize) -> Encoded<Builder> {
        builder(Value::Tuple, Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Encoded<Builder> {
        builder(dict, None)
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Encoded<Builder> {
        builder(dict, None)
    }

    fn serialize_struct_variant(self, _: &'static str, _: u32, variant: &'static str, _: usize) -> Encoded<Builder> {
        builder(dict, Some(variant))
    }
}

macro_rules! containers {
    ($($container:ident { $($method:ident($($name:ident)?)),* })*) => {$(
        impl ser::$container for Builder {
            type Ok = Value;
            type Error = ValueError;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Encoded<()> {
                $(self.items.push($name.into());)?
                self.items.push(Value::encode(value)?);
                Ok(())
            })*

            fn end(self) -> Encoded {
                let content = (self.make)(self.items);
                Ok(if let Some(variant) = self.variant { tagged(variant, content) } else { content })
            }
        }
    )*};
}

containers! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(name) }
    SerializeStructVariant { serialize_field(name) }
}
