//! The classes `blake2b` and `blake2s`, which take a key, a salt and a digest size.

use super::algorithms::State;
use super::blake2::{self, Parameters};
use super::{Hash, METHODS, find_algorithm, with_first_data};
use crate::builtins::bytes::BytesLike;
use crate::prelude::*;

macro_rules! blake {
    ($class:ident, $name:literal, $size:literal, $start:expr) => {
        pub static $class: Type = Type::new(concat!("_blake2.", $name))
            .inert()
            .members(&[
                METHODS,
                &[
                    constant!(|_: &mut Vm| Ok(Value::Int($size)), concat!($name, ".MAX_DIGEST_SIZE")),
                    constant!(|_: &mut Vm| Ok(Value::Int($size)), concat!($name, ".MAX_KEY_SIZE")),
                    constant!(|_: &mut Vm| Ok(Value::Int($size / 4)), concat!($name, ".SALT_SIZE")),
                    constant!(|_: &mut Vm| Ok(Value::Int($size / 4)), concat!($name, ".PERSON_SIZE")),
                ],
            ])
            .constructor(native!(
                raw | vm,
                args | new(vm, &$class, $start, args),
                concat!(
                    $name,
                    "(data=, *, string=, digest_size=, key=, salt=, person=, fanout=, depth=, leaf_size=, ",
                    "node_offset=, node_depth=, inner_size=, last_node=, usedforsecurity=)"
                )
            ));
    };
}

blake!(BLAKE2B, "blake2b", 64, blake2::b::start);
blake!(BLAKE2S, "blake2s", 32, blake2::s::start);

/// The values of the parameters from `fanout` to `inner_size` when there is no tree.
const SEQUENTIAL: [i64; 6] = [1, 1, 0, 0, 0, 0];

fn at_most(vm: &mut Vm, value: Value, most: usize, what: &str) -> Res<Vec<u8>> {
    match Opt::<BytesLike>::from_arg(vm, value)?.0 {
        Some(bytes) if bytes.len() > most => fail!(ValueError, "maximum {what} length is {most} bytes"),
        bytes => Ok(bytes.map(|bytes| bytes.to_vec()).unwrap_or_default()),
    }
}

fn new(vm: &mut Vm, class: &'static Type, start: fn(Parameters<'_>) -> Box<dyn State>, args: Args<'_>) -> Res {
    let [data, string, size, key, salt, person, tree @ .., is_last_node] =
        std::array::from_fn::<_, 13, _>(|index| args.positional.get(index).copied().unwrap_or_default());
    let algorithm = find_algorithm(class.name)?;
    let most = algorithm.digest_size;
    let size = Opt::<i64>::from_arg(vm, size)?.0.unwrap_or(most as i64);
    let Some(digest_size) = usize::try_from(size).ok().filter(|size| (1..=most).contains(size)) else {
        let title = class.name.replacen('b', "B", 1);
        fail!(ValueError, "digest_size for {title} must be between 1 and {most} bytes, here it is {size}")
    };
    let (salt, person) = (at_most(vm, salt, most / 4, "salt")?, at_most(vm, person, most / 4, "person")?);
    let key = at_most(vm, key, most, "key")?;
    let mut is_sequential = !bool::from_arg(vm, is_last_node)?;
    for (value, default) in tree.into_iter().zip(SEQUENTIAL) {
        is_sequential &= Opt::<i64>::from_arg(vm, value)?.0.is_none_or(|int| int == default);
    }
    if !is_sequential {
        return Err(unsupported!("digests", "BLAKE2 tree hashing is not supported"));
    }
    let state = start(Parameters { digest_size, key: &key, salt: &salt, person: &person });
    Ok(with_first_data(vm, Hash { class, algorithm, digest_size, state }, data.bound(), string.bound())?.into())
}
