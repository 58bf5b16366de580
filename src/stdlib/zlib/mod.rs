//! `zlib`. It compresses with zlib itself, so that the bytes are CPython's, and reads with a decoder in safe Rust.

use flate2::{Compress, Compression, FlushCompress, Status};
use miniz_oxide::inflate::stream::{self, InflateState};
use miniz_oxide::{DataFormat, MZError, MZFlush, MZStatus};

use crate::builtins::bytes::{self, BytesLike};
use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("zlib").schema(include_str!("schema.txt")).natives(&[FUNCTIONS]).source(include_str!("zlib.py"))];

static FUNCTIONS: &[Native] = &[
    native!(adler, "zlib._adler32(data, value, /)"),
    native!(deflate, "zlib._deflate(pieces, flushes, level, window_bits, dictionary, /)"),
    native!(new_inflater, "zlib._inflater()"),
    native!(inflate, "zlib._inflate(inflater, data, start, most, /)"),
];

/// The most that is read or written between two charges.
const STEP_BYTES: usize = 16 << 10;
/// What zlib takes for its tables.
const DEFLATER_BYTES: usize = 400 << 10;

fn adler(vm: &mut Vm, data: BytesLike, value: i64) -> Res<i64> {
    vm.charge_bytes(data.len())?;
    let mut sum = adler2::Adler32::from_checksum(value as u32);
    sum.write_slice(&data);
    Ok(sum.checksum().into())
}

/// The raw stream of these pieces, each followed by the flush of that number.
fn deflate(vm: &mut Vm, pieces: Value, flushes: Value, level: i64, window_bits: i64, dictionary: BytesLike) -> Res {
    let mut held = vm.hold(DEFLATER_BYTES)?;
    vm.charge(400)?;
    let level = level.clamp(0, 9) as u32;
    let mut deflater = Compress::new_with_window_bits(Compression::new(level), false, window_bits.clamp(9, 15) as u8);
    let failed = |_| error!(ValueError, "the data cannot be compressed with these settings");
    if !dictionary.is_empty() {
        deflater.set_dictionary(&dictionary).map_err(failed)?;
    }
    // The time for a byte of unlucky data grows with how far each level searches for a match.
    let (mut out, tenths) = (Vec::new(), [1, 4, 4, 8, 8, 16, 32, 48, 96, 160][level as usize]);
    for (piece, flush) in vm.items(pieces)?.into_iter().zip(vm.items(flushes)?) {
        let piece = BytesLike::from_arg(vm, piece)?;
        let flush = match vm.to_index(flush)? {
            0 => FlushCompress::None,
            1 => FlushCompress::Partial,
            2 => FlushCompress::Sync,
            3 => FlushCompress::Full,
            _ => FlushCompress::Finish,
        };
        // Stored blocks are as large as what zlib is given at once.
        let (mut rest, step) = (&piece[..], if level == 0 { piece.len() } else { STEP_BYTES });
        loop {
            let (input, before) = (&rest[..rest.len().min(step)], deflater.total_in());
            let room = input.len() + STEP_BYTES * 8;
            if out.capacity() - out.len() < room {
                drop(held);
                held = vm.hold(DEFLATER_BYTES + out.len() * 5 / 4 + room)?;
                out.reserve_exact(out.len() / 4 + room);
            }
            let (flush, written) = (if input.len() == rest.len() { flush } else { FlushCompress::None }, out.len());
            let status = deflater.compress_vec(input, &mut out, flush).map_err(failed)?;
            // Data that shrinks well has long matches, which are quick to find.
            vm.charge(20 + input.len() / 8 + (out.len() - written) * tenths / 5)?;
            rest = &rest[(deflater.total_in() - before) as usize..];
            if status == Status::StreamEnd || rest.is_empty() && out.len() < out.capacity() {
                break;
            }
        }
    }
    drop(held);
    bytes::from_vec(vm, out)
}

/// A raw stream that is being read.
#[derive(Clone)]
struct Inflater(Box<InflateState>);

static INFLATER: Type = Type::new("zlib.stream_in_progress");

impl Object for Inflater {
    fn class(&self) -> &'static Type {
        &INFLATER
    }

    fn extra_bytes(&self) -> usize {
        size_of::<InflateState>()
    }
}

fn new_inflater(vm: &mut Vm) -> Res<Ref<Inflater>> {
    vm.charge(100)?;
    vm.new_object(Inflater(InflateState::new_boxed(DataFormat::Raw)))
}

/// At most `most` bytes, the offset of what is left of `data`, and whether the stream has ended. None for bad data.
fn inflate(vm: &mut Vm, inflater: Ref<Inflater>, data: BytesLike, start: i64, most: Option<i64>) -> Res {
    let (mut at, most) = ((start as usize).min(data.len()), most.map_or(usize::MAX, |most| most as usize));
    let (mut out, mut buffer, mut held) = (Vec::new(), vec![0; STEP_BYTES], vm.hold(0)?);
    let has_ended = loop {
        let (input, room) = (&data[at..data.len().min(at + STEP_BYTES)], (most - out.len()).min(STEP_BYTES));
        let step = stream::inflate(&mut vm[inflater].0, input, &mut buffer[..room], MZFlush::None);
        vm.charge(20 + step.bytes_consumed + step.bytes_written / 32)?;
        if out.capacity() - out.len() < step.bytes_written {
            drop(held);
            held = vm.hold(out.len() * 5 / 4 + STEP_BYTES)?;
            out.reserve_exact(out.len() / 4 + step.bytes_written);
        }
        out.extend_from_slice(&buffer[..step.bytes_written]);
        at += step.bytes_consumed;
        match step.status {
            Ok(MZStatus::StreamEnd) => break true,
            Ok(_) if out.len() < most && step.bytes_consumed + step.bytes_written > 0 => {}
            Ok(_) | Err(MZError::Buf) => break false,
            Err(_) => return Ok(Value::None),
        }
    };
    drop(held);
    let parts = [bytes::from_vec(vm, out)?, at.into(), has_ended.into()];
    vm.new_tuple(&parts)
}
