//! What persists between runs, as a graph that names no instruction, register or handle.
//!
//! [`crate::serialize`] turns an interpreter into this and back, and wraps its CBOR form in a checked envelope.

use serde::de::{self, Deserializer, SeqAccess};
use serde::{Deserialize, Serialize, Serializer};

#[derive(Default, Serialize, Deserialize)]
pub struct State {
    pub variables: Vec<(String, Item)>,
    /// What library modules keep between runs, such as the seed of `random`, by the name of the module.
    pub modules: Vec<(String, Item)>,
    pub nodes: Vec<Node>,
    /// The scripts whose functions are among the nodes.
    pub sources: Vec<String>,
    pub hash_seed: u64,
    pub random_state: u64,
    pub identities: Vec<(Item, i64)>,
    pub identities_given: i64,
    pub paused: Option<crate::pause::Journal>,
}

/// A scalar, or the index of a node. In CBOR it is the scalar itself, or an array of the index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Node(u32),
}

/// A value that has an identity, or that a scalar cannot hold.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Node {
    Str(String),
    Bytes {
        content: ByteString,
        mutable: bool,
    },
    /// Little-endian two's complement.
    BigInt(ByteString),
    Tuple(Vec<Item>),
    List(Vec<Item>),
    /// Keys and values in turn.
    Dict(Vec<Item>),
    Set {
        items: Vec<Item>,
        frozen: bool,
    },
    /// Empty if the variable is unbound.
    Cell(Vec<Item>),
    /// Something of the builtins or the library: a module, and the attributes that lead from it.
    Named {
        module: String,
        path: Vec<String>,
    },
    Tool(String),
    Method {
        function: Item,
        receiver: Item,
    },
    Function(Box<Function>),
    Class(Box<Class>),
    Instance(Box<Instance>),
    /// The data of an exception: its arguments, cause and context, and the attributes that its class adds.
    Exception {
        parts: [Item; 3],
        suppress_context: bool,
        fields: Vec<(String, Item)>,
    },
    Slot {
        name: String,
        class: Item,
    },
    /// A value of a class written in Rust, as `__reduce__` gives it: a callable, its arguments, and perhaps a state and
    /// a list of items to append.
    Reduced(Vec<Item>),
}

#[derive(Serialize, Deserialize)]
pub struct Function {
    pub origin: Origin,
    pub captures: Vec<(String, Item)>,
    /// Defaults, annotations, an assigned name and the like, by the name of the attribute.
    pub parts: Vec<(String, Item)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// The code at these bytes of a source. A function that the library generated has `constants`, a dict.
    Script { source: u32, start: u32, end: u32, is_thunk: bool, constants: Option<Item> },
    /// The `occurrence`-th function of this qualified name in a library module.
    Library { module: String, name: String, occurrence: u32 },
}

#[derive(Serialize, Deserialize)]
pub struct Class {
    pub name: String,
    pub qualified_name: String,
    pub metaclass: Item,
    pub bases: Vec<Item>,
    pub attributes: Vec<(String, Item)>,
    pub has_dict: bool,
    pub annotations: Option<Item>,
}

#[derive(Serialize, Deserialize)]
pub struct Instance {
    pub class: Item,
    /// The built-in value inside an instance of a subclass of a built-in class.
    pub payload: Option<Item>,
    pub attributes: Vec<(String, Item)>,
    pub slots: Vec<(String, Item)>,
    /// The `__dict__`, in place of `attributes`, if it has been made an object.
    pub dict: Option<Item>,
}

impl Node {
    /// The items that it refers to directly.
    pub fn items(&self) -> Vec<Item> {
        let values = |pairs: &[(String, Item)]| pairs.iter().map(|&(_, item)| item).collect::<Vec<_>>();
        match self {
            Self::Str(_) | Self::Bytes { .. } | Self::BigInt(_) | Self::Named { .. } | Self::Tool(_) => Vec::new(),
            Self::Tuple(items) | Self::List(items) | Self::Dict(items) | Self::Set { items, .. } => items.clone(),
            Self::Cell(items) | Self::Reduced(items) => items.clone(),
            Self::Method { function, receiver } => vec![*function, *receiver],
            Self::Function(function) => [values(&function.captures), values(&function.parts)].concat(),
            Self::Class(class) => [&[class.metaclass][..], &class.bases, &values(&class.attributes)].concat(),
            Self::Instance(instance) => {
                let own = [Some(instance.class), instance.payload, instance.dict].into_iter().flatten().collect();
                [own, values(&instance.attributes), values(&instance.slots)].concat()
            }
            Self::Exception { parts, fields, .. } => [&parts[..], &values(fields)].concat(),
            Self::Slot { class, .. } => vec![*class],
        }
    }
}

impl Serialize for Item {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::None => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(flag),
            Self::Int(int) => serializer.serialize_i64(int),
            Self::Float(float) => serializer.serialize_f64(float),
            Self::Node(index) => (index,).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ItemVisitor)
    }
}

struct ItemVisitor;

impl<'de> de::Visitor<'de> for ItemVisitor {
    type Value = Item;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a scalar or a reference")
    }

    fn visit_none<E>(self) -> Result<Item, E> {
        Ok(Item::None)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Item, E> {
        Ok(Item::Bool(flag))
    }

    fn visit_i64<E>(self, int: i64) -> Result<Item, E> {
        Ok(Item::Int(int))
    }

    fn visit_u64<E: de::Error>(self, int: u64) -> Result<Item, E> {
        i64::try_from(int).map(Item::Int).map_err(E::custom)
    }

    fn visit_f64<E>(self, float: f64) -> Result<Item, E> {
        Ok(Item::Float(float))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Item, A::Error> {
        match (sequence.next_element()?, sequence.next_element::<u32>()?) {
            (Some(index), None) => Ok(Item::Node(index)),
            _ => Err(de::Error::custom("a reference is one index")),
        }
    }
}

pub use serde_bytes::ByteBuf as ByteString;

/// The number that starts the array of each kind of value.
pub mod kind {
    pub const LIST: u8 = 0;
    pub const TUPLE: u8 = 1;
    pub const DICT: u8 = 2;
    pub const SET: u8 = 3;
    pub const FROZEN_SET: u8 = 4;
    pub const TEXT: u8 = 5;
    pub const BYTES: u8 = 6;
    pub const BYTE_ARRAY: u8 = 7;
    pub const BIG_INT: u8 = 8;
    pub const COMPLEX: u8 = 9;
    pub const NAN: u8 = 10;
    pub const HOST_VALUE: u8 = 11;
}
