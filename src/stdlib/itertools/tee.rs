//! `tee`. The copies read a chain of blocks, so what all of them have passed is garbage.

use super::{class, state};
use crate::prelude::*;
use crate::state::{Form, Parts, Stage, form};

/// How many items a block gets before another follows it.
const BLOCK_ITEMS: usize = 64;

static TEE: Type = class!("_tee", next)
    .constructor(native!(reader_of, "_tee(iterable, /)"))
    .members(&[&[native!(|vm: &mut Vm, this: Ref<Reader>| vm.new_object(vm[this]), "_tee.__copy__(self)")]]);
static BLOCK: Type = Type::new("itertools._tee_dataobject").inert().rewindable();

#[derive(Clone, Copy)]
struct Block {
    source: Value,
    items: ListId,
    /// Unbound until this block is full and a reader goes past it.
    following: Value,
    is_drawing: bool,
}

state!(Block, BLOCK, source, items, following);

#[derive(Clone, Copy)]
struct Reader {
    block: Ref<Block>,
    position: usize,
}

state!(Reader, TEE, block);

fn new_block(vm: &mut Vm, source: Value) -> Res<Ref<Block>> {
    let items = vm.empty_list()?;
    vm.new_object(Block { source, items, following: Value::Unbound, is_drawing: false })
}

fn reader_of(vm: &mut Vm, iterable: Value) -> Res<Ref<Reader>> {
    let source = vm.iter(iterable)?;
    let reader = match vm.heap.object::<Reader>(source) {
        Some(&reader) => reader,
        None => Reader { block: new_block(vm, source)?, position: 0 },
    };
    vm.new_object(reader)
}

pub fn tee(vm: &mut Vm, iterable: Value, Opt(count): Opt<i64>) -> Res<TupleId> {
    let count = usize::try_from(count.unwrap_or(2)).map_err(|_| error!(ValueError, "n must be >= 0"))?;
    let readers = vm.empty_list()?;
    crate::builtins::list::make_room(vm, readers, count)?;
    if count > 0 {
        let first = reader_of(vm, iterable)?;
        let scope = vm.scope();
        for _ in 0..count {
            vm.charge(1)?;
            let reader = vm.new_object(vm[first])?;
            vm.push(readers, reader.into())?;
            vm.release(scope);
        }
    }
    crate::builtins::tuple::from_iterable(vm, readers.into())
}

fn next(vm: &mut Vm, this: Ref<Reader>) -> Res<Option<Value>> {
    let Reader { mut block, mut position } = vm[this];
    let Block { source, items, following, .. } = vm[block];
    // A block from a checkpoint may have another size.
    if position == vm[items].len() && (position >= BLOCK_ITEMS || following.is_bound()) {
        let following = vm.heap.downcast(following).map_or_else(|| new_block(vm, source), Ok)?;
        vm[block].following = following.into();
        (block, position) = (following, 0);
    }
    let Block { source, items, is_drawing, .. } = vm[block];
    if position == vm[items].len() {
        if is_drawing {
            fail!(RuntimeError, "cannot re-enter the tee iterator");
        }
        vm[block].is_drawing = true;
        let item = vm.next(source);
        vm[block].is_drawing = false;
        let Some(item) = item? else { return Ok(None) };
        vm.push(items, item)?;
    }
    vm[this] = Reader { block, position: position + 1 };
    Ok(Some(vm[items][position]))
}

pub static FORMS: &[Form] = &[
    Form::new(&BLOCK, save_block, load_block),
    form!(TEE, Reader [] { block, position } if |vm, it| it.position <= vm[vm[it.block].items].len())
        .stage(Stage::Holding),
];

fn save_block(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let this = Ref::<Block>::from_arg(vm, value)?;
    let Block { source, items, following, .. } = vm[this];
    Ok([&[source, following], &vm[items][..]].concat())
}

/// The list is made anew, since readers rely on its never getting shorter.
fn load_block(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (source, following) = (parts.take(&vm.heap)?, parts.optional()?);
    Ok(Box::new(Block { source, items: vm.alloc(parts.rest()?.to_vec())?, following, is_drawing: false }))
}
