//! `zlib`. It compresses with zlib itself, so that the bytes are CPython's, and reads with a decoder in safe Rust.

mod searches;

use flate2::{Compress, CompressError, Compression, FlushCompress, Status};
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress_with_limit, inflate_flags};

use self::searches::Searches;
use crate::builtins::bytes::{self, BytesLike};
use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("zlib").schema(include_str!("schema.txt")).natives(&[FUNCTIONS]).source(include_str!("zlib.py")),
    Module::new("_unpacking").source(include_str!("_unpacking.py")),
];

static FUNCTIONS: &[Native] = &[
    native!(adler, "zlib._adler32(data, value, /)"),
    native!(bytes_of, "zlib._bytes(data, /)"),
    native!(new_deflater, "zlib._deflater(level, window_bits, dictionary, /)"),
    native!(deflate, "zlib._deflate(deflater, data, flush, /)"),
    native!(new_inflater, "zlib._inflater(dictionary, /)"),
    native!(inflate, "zlib._inflate(inflater, data, start, most, /)"),
];

/// The most that is read or written between two charges.
const STEP_BYTES: usize = 16 << 10;
/// How far back a stream may refer.
const WINDOW_BYTES: usize = 32 << 10;
/// What building the tables of a block costs. A block may be as short as ten bits.
const BLOCK_OPERATIONS: usize = 100;
/// What zlib and [`Searches`] take for their tables.
const DEFLATER_BYTES: usize = 400 << 10;

fn adler(vm: &mut Vm, data: BytesLike, value: i64) -> Res<i64> {
    vm.charge_bytes(data.len())?;
    let mut sum = adler2::Adler32::from_checksum(value as u32);
    sum.write_slice(&data);
    Ok(sum.checksum().into())
}

fn bytes_of(vm: &mut Vm, data: This<BytesLike>) -> Res {
    if vm.type_of(data.value) == Value::Type(&bytes::BYTES) { Ok(data.value) } else { bytes::new(vm, &data.inner) }
}

/// A raw stream that is being written.
struct Deflater {
    /// zlib's state cannot be copied, so a copy of the interpreter has none, and the library makes it anew.
    state: Option<(Compress, Searches)>,
    level: usize,
}

impl Clone for Deflater {
    fn clone(&self) -> Self {
        Self { state: None, level: self.level }
    }
}

static DEFLATER: Type = Type::new("zlib.compression_in_progress");

impl Object for Deflater {
    fn class(&self) -> &'static Type {
        &DEFLATER
    }

    fn extra_bytes(&self) -> usize {
        if self.state.is_some() { DEFLATER_BYTES } else { 0 }
    }
}

fn unfit_settings(_: CompressError) -> Raise {
    error!(ValueError, "the data cannot be compressed with these settings")
}

fn new_deflater(vm: &mut Vm, level: i64, window_bits: i64, dictionary: BytesLike) -> Res<Ref<Deflater>> {
    vm.charge(400 + dictionary.len().min(1 << 15) / 8)?;
    vm.reserve(DEFLATER_BYTES)?;
    let (level, window_bits) = (level.clamp(0, 9) as u32, window_bits.clamp(9, 15) as u8);
    let mut state = Compress::new_with_window_bits(Compression::new(level), false, window_bits);
    if !dictionary.is_empty() {
        state.set_dictionary(&dictionary).map_err(unfit_settings)?;
    }
    vm.new_object(Deflater { state: Some((state, Searches::new(level as usize))), level: level as usize })
}

/// What the stream gives for `data` and the flush of that number. None if its state has been lost.
fn deflate(vm: &mut Vm, deflater: Ref<Deflater>, data: BytesLike, flush: i64) -> Res {
    // The state is put back only at the end, so that one which a limit has stopped half way is lost.
    let (Some((mut state, mut searches)), level) = (vm[deflater].state.take(), vm[deflater].level) else {
        return Ok(Value::None);
    };
    let flush = match flush {
        0 => FlushCompress::None,
        1 => FlushCompress::Partial,
        2 => FlushCompress::Sync,
        3 => FlushCompress::Full,
        _ => FlushCompress::Finish,
    };
    // Stored blocks are as large as what zlib is given at once.
    let (mut rest, step) = (&data[..], if level == 0 { data.len() } else { STEP_BYTES });
    let (mut out, mut held, mut buffer) = (Vec::new(), vm.hold(0)?, vec![0; 32 << 10]);
    for turn in 0.. {
        let (input, read, written) = (&rest[..rest.len().min(step)], state.total_in(), state.total_out());
        if level == 0 && turn > 0 {
            buffer.resize(stored_room(turn), 0);
        }
        let flush = if input.len() == rest.len() { flush } else { FlushCompress::None };
        let status = state.compress(input, &mut buffer, flush).map_err(unfit_settings)?;
        let (read, written) = ((state.total_in() - read) as usize, (state.total_out() - written) as usize);
        vm.charge(20 + read / 4 + searches.cost_of(&input[..read]) + written / 2)?;
        if out.capacity() - out.len() < written {
            drop(held);
            held = vm.hold(DEFLATER_BYTES + buffer.len() + out.len() * 5 / 4 + written)?;
            out.reserve_exact(out.len() / 4 + written);
        }
        out.extend_from_slice(&buffer[..written]);
        rest = &rest[read..];
        if status == Status::StreamEnd || rest.is_empty() && written < buffer.len() {
            break;
        }
    }
    drop(held);
    vm[deflater].state = Some((state, searches));
    bytes::from_vec(vm, out)
}

/// Stored blocks also end where the room for them does. This follows CPython's, as far as 4 MiB at a time.
fn stored_room(turn: usize) -> usize {
    (16 << 10) << (2 * turn.min(4))
}

/// A raw stream that is being read.
#[derive(Clone)]
struct Inflater {
    state: Box<DecompressorOxide>,
    /// The latest output, up to `end`. It is not a ring, so that the decoder sees a reference to before the start.
    window: Vec<u8>,
    end: usize,
}

static INFLATER: Type = Type::new("zlib.decompression_in_progress");

impl Object for Inflater {
    fn class(&self) -> &'static Type {
        &INFLATER
    }

    fn extra_bytes(&self) -> usize {
        size_of::<DecompressorOxide>() + self.window.len()
    }
}

impl Inflater {
    /// The status, how much of the input it has read, and at most `most` bytes of output.
    fn step(&mut self, input: &[u8], most: usize) -> (TINFLStatus, usize, &[u8]) {
        if self.end == self.window.len() {
            self.window.copy_within(self.end - WINDOW_BYTES.., 0);
            self.end = WINDOW_BYTES;
        }
        let flags = inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF
            | inflate_flags::TINFL_FLAG_HAS_MORE_INPUT
            | inflate_flags::TINFL_FLAG_STOP_ON_BLOCK_BOUNDARY;
        let start = self.end;
        let (status, read, written) =
            decompress_with_limit(&mut self.state, input, &mut self.window, start, most, flags);
        self.end += written;
        (status, read, &self.window[start..self.end])
    }
}

fn new_inflater(vm: &mut Vm, dictionary: BytesLike) -> Res<Ref<Inflater>> {
    vm.charge(200)?;
    let (mut window, known) = (vec![0; 2 * WINDOW_BYTES], &dictionary[dictionary.len().saturating_sub(WINDOW_BYTES)..]);
    window[..known.len()].copy_from_slice(known);
    vm.new_object(Inflater { state: Box::default(), window, end: known.len() })
}

/// At most `most` bytes, the offset of what is left of `data`, and whether the stream has ended. None for bad data.
fn inflate(vm: &mut Vm, inflater: Ref<Inflater>, data: BytesLike, start: i64, most: Option<i64>) -> Res {
    let (mut at, most) = ((start as usize).min(data.len()), most.map_or(usize::MAX, |most| most as usize));
    let (mut out, mut held) = (Vec::new(), vm.hold(0)?);
    let has_ended = loop {
        let room = (most - out.len()).min(WINDOW_BYTES);
        if out.capacity() - out.len() < room {
            drop(held);
            held = vm.hold(out.len() * 5 / 4 + room)?;
            out.reserve_exact(out.len() / 4 + room);
        }
        let (status, read, piece) = vm[inflater].step(&data[at..data.len().min(at + STEP_BYTES)], room);
        let written = piece.len();
        out.extend_from_slice(piece);
        at += read;
        vm.charge(20 + read / 2 + written / 32)?;
        match status {
            TINFLStatus::Done => break true,
            TINFLStatus::BlockBoundary => vm.charge(BLOCK_OPERATIONS)?,
            TINFLStatus::HasMoreOutput | TINFLStatus::NeedsMoreInput if out.len() < most && read + written > 0 => {}
            TINFLStatus::HasMoreOutput | TINFLStatus::NeedsMoreInput => break false,
            _ => return Ok(Value::None),
        }
    };
    drop(held);
    out.shrink_to_fit();
    let parts = [bytes::from_vec(vm, out)?, at.into(), has_ended.into()];
    vm.new_tuple(&parts)
}
