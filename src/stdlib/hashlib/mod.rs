//! `hashlib`: hash objects and their constructors.

mod algorithms;
mod blake2;
mod blake2_classes;
mod keyed;
mod stored;

use algorithms::{Algorithm, State};
pub use keyed::HMAC_FUNCTIONS;
pub use stored::FORMS;

use crate::builtins::bytes::{self, BytesLike};
use crate::prelude::*;
use crate::stdlib::binascii::in_pieces;

pub static MODULES: &[Module] = &[Module::new("hashlib")
    .pure()
    .schema(include_str!("schema.txt"))
    .natives(&[FUNCTIONS])
    .types(TYPES)
    .forms(&[FORMS])
    .source(include_str!("hashlib.py"))];

/// What starting, copying or finishing a digest costs.
const BLOCK_OPERATIONS: usize = 8;

pub static TYPES: &[&Type] = &[&blake2_classes::BLAKE2B, &blake2_classes::BLAKE2S];

macro_rules! functions {
    ($($name:literal)*) => {
        pub static FUNCTIONS: &[Native] = &[
            $(native!(
                |vm: &mut Vm, data: Opt, _: bool, string: Opt| start(vm, $name.into(), data, true, string),
                concat!("hashlib.", $name, "(data=, *, usedforsecurity=, string=)")
            ),)*
            native!(start, "hashlib._start(name, data=, *, usedforsecurity=, string=)"),
            native!(keyed::pbkdf2_hmac, "hashlib.pbkdf2_hmac(hash_name, password, salt, iterations, dklen=)"),
        ];
    };
}

functions!("md5" "sha1" "sha224" "sha256" "sha384" "sha512" "sha3_224" "sha3_256" "sha3_384" "sha3_512" "shake_128" "shake_256");

#[derive(Clone)]
struct Hash {
    class: &'static Type,
    algorithm: &'static Algorithm,
    digest_size: usize,
    state: Box<dyn State>,
}

impl Object for Hash {
    fn class(&self) -> &'static Type {
        self.class
    }

    fn extra_bytes(&self) -> usize {
        size_of_val(&*self.state)
    }
}

static HASH: Type = Type::new("_hashlib.HASH").inert().members(&[METHODS, &[native!(repr, "HASH.__repr__(self)")]]);

static EXTENDABLE_HASH: Type = Type::new("_hashlib.HASHXOF").inert().base(&HASH).members(&[&[
    native!(digest_of_length, "HASHXOF.digest(self, length)"),
    native!(hexdigest_of_length, "HASHXOF.hexdigest(self, length)"),
]]);

static METHODS: &[Native] = &[
    native!(update, "HASH.update(self, obj, /)"),
    native!(digest, "HASH.digest(self)"),
    native!(hexdigest, "HASH.hexdigest(self)"),
    native!(copy, "HASH.copy(self)"),
    getter!(|vm: &mut Vm, this: Ref<Hash>| Ok(vm[this].algorithm.name), "HASH.name"),
    getter!(|vm: &mut Vm, this: Ref<Hash>| Ok(vm[this].algorithm.block_size), "HASH.block_size"),
    getter!(|vm: &mut Vm, this: Ref<Hash>| Ok(vm[this].digest_size), "HASH.digest_size"),
];

fn find_algorithm(name: &str) -> Res<&'static Algorithm> {
    Algorithm::named(name).ok_or_else(|| error!(ValueError, "unsupported hash type {name}"))
}

/// The class of a digest that takes no parameters.
fn plain_class(algorithm: &Algorithm) -> &'static Type {
    if algorithm.digest_size == 0 { &EXTENDABLE_HASH } else { &HASH }
}

fn start(vm: &mut Vm, name: Text, data: Opt, _for_security: bool, string: Opt) -> Res<Ref<Hash>> {
    let algorithm = find_algorithm(&name)?;
    let hash = Hash {
        class: plain_class(algorithm),
        algorithm,
        digest_size: algorithm.digest_size,
        state: (algorithm.start)(),
    };
    with_first_data(vm, hash, data.0, string.0)
}

/// `string` is the old name of the parameter `data`.
fn with_first_data(vm: &mut Vm, hash: Hash, data: Option<Value>, string: Option<Value>) -> Res<Ref<Hash>> {
    if data.is_some() && string.is_some() {
        fail!(
            TypeError,
            "'data' and 'string' are mutually exclusive and support for 'string' keyword parameter is slated for \
             removal in a future version."
        );
    }
    let this = vm.new_object(hash)?;
    if let Some(data) = data.or(string) {
        update(vm, this, data)?;
    }
    Ok(this)
}

fn update(vm: &mut Vm, this: Ref<Hash>, data: Value) -> Res<()> {
    if matches!(vm.heap.payload(data), Value::Str(_)) {
        fail!(TypeError, "Strings must be encoded before hashing");
    }
    let Some(data) = BytesLike::of_any(vm, data)? else {
        fail!(TypeError, "object supporting the buffer API required")
    };
    // A limit that stops it half way leaves the digest as it was.
    let mut state = vm[this].state.clone();
    in_pieces(vm, &data, &mut |piece| state.update(piece))?;
    vm[this].state = state;
    Ok(())
}

fn copy(vm: &mut Vm, this: Ref<Hash>) -> Res<Ref<Hash>> {
    vm.new_object(vm[this].clone())
}

fn repr(vm: &mut Vm, this: Ref<Hash>) -> Res<String> {
    let address = vm.identity(this.into());
    Ok(format!("<{} {} object @ {address:#x}>", vm[this].algorithm.name, vm[this].class.qualified_name))
}

fn digest_of_length(vm: &mut Vm, this: Ref<Hash>, length: i64) -> Res {
    let Ok(length) = usize::try_from(length) else { fail!(ValueError, "negative digest length") };
    vm.reserve(length)?;
    vm.charge(BLOCK_OPERATIONS + length / 8)?;
    let mut digest = vec![0; length];
    vm[this].state.finish(&mut digest);
    bytes::from_vec(vm, digest)
}

fn hexdigest_of_length(vm: &mut Vm, this: Ref<Hash>, length: i64) -> Res {
    let digest = digest_of_length(vm, this, length)?;
    vm.call_method(digest, "hex", &[])
}

fn digest(vm: &mut Vm, this: Ref<Hash>) -> Res {
    digest_of_length(vm, this, vm[this].digest_size as i64)
}

fn hexdigest(vm: &mut Vm, this: Ref<Hash>) -> Res {
    hexdigest_of_length(vm, this, vm[this].digest_size as i64)
}
