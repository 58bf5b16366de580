//! Reads JSON into values.

use smallvec::SmallVec;

use super::all_arguments;
use super::scan::{Scanner, scan_from};
use super::shapes::{Context, EMPTY, ShapeId, Shapes};
use crate::builtins::{dict, float, int};
use crate::prelude::*;

/// The items of a container wait outside the heap until it closes, so that it gets its exact size, or until there are
/// this many.
const MAX_WAITING: usize = 64;

/// Any run of this many digits fits an `i64`.
const SMALL_DIGITS: usize = 18;

#[derive(Clone, Copy, Default)]
struct Hooks {
    object: Option<Value>,
    pairs: Option<Value>,
    float: Option<Value>,
    int: Option<Value>,
    constant: Option<Value>,
}

struct Reader<'a, 'text> {
    scanner: &'a mut Scanner<'text>,
    hooks: Hooks,
    shapes: Shapes,
    /// Those waiting, of all open containers. They are rooted by the scope of their container.
    keys: SmallVec<[StrId; 32]>,
    values: SmallVec<[Value; 32]>,
}

/// A whole document, with the default options.
pub fn document(vm: &mut Vm, document: Value) -> Res {
    let read_all = |vm: &mut Vm, scanner: &mut Scanner<'_>| {
        scanner.skip_space();
        let value = read(vm, scanner, Hooks::default())?;
        scanner.skip_space();
        if scanner.peek().is_some() { scanner.fail(vm, "Extra data", scanner.position) } else { Ok(value) }
    };
    Ok(scan_from(vm, document, 0, true, read_all)?.0)
}

/// The value that begins at an index, and the index after it.
pub fn value_at(vm: &mut Vm, args: Args<'_>) -> Res {
    let [document, index, is_strict, object, pairs, float, int, constant] = all_arguments(args);
    let Ok(index) = usize::try_from(vm.to_index(index)?) else { fail!(ValueError, "idx cannot be negative") };
    let hook = |hook: Value, default: Value| Some(hook).filter(|&hook| hook != default);
    let hooks = Hooks {
        object: hook(object, Value::None),
        pairs: hook(pairs, Value::None),
        float: hook(float, Value::Type(&float::FLOAT)),
        int: hook(int, Value::Type(&int::INT)),
        constant: hook(constant, Value::Type(&float::FLOAT)),
    };
    let is_strict = vm.truth(is_strict)?;
    let (value, end) = scan_from(vm, document, index, is_strict, |vm, scanner| read(vm, scanner, hooks))?;
    vm.new_tuple(&[value, end.into()])
}

fn read(vm: &mut Vm, scanner: &mut Scanner<'_>, hooks: Hooks) -> Res {
    let shapes = Shapes::take(vm)?;
    let mut reader = Reader { scanner, hooks, shapes, keys: SmallVec::new(), values: SmallVec::new() };
    let value = reader.value(vm, EMPTY)?;
    reader.shapes.give_back(vm);
    Ok(value)
}

fn call_on_text(vm: &mut Vm, function: Value, text: &str) -> Res {
    let text = vm.new_str(text)?;
    vm.call(function, &[text])
}

impl Reader<'_, '_> {
    /// `owner` is the shape that ends with the nearest enclosing key.
    #[inline(always)]
    fn value(&mut self, vm: &mut Vm, owner: ShapeId) -> Res {
        vm.charge(1)?;
        match self.scanner.peek() {
            Some(b'"') => {
                self.scanner.position += 1;
                self.scanner.string(vm)
            }
            Some(b'{') => vm.nested(|vm| self.object(vm, owner)),
            Some(b'[') => vm.nested(|vm| self.array(vm, owner)),
            Some(b'-' | b'0'..=b'9') => self.number(vm),
            _ if self.scanner.eat_word("null") => Ok(Value::None),
            _ if self.scanner.eat_word("true") => Ok(Value::True),
            _ if self.scanner.eat_word("false") => Ok(Value::False),
            _ => self.constant(vm),
        }
    }

    #[cold]
    fn constant(&mut self, vm: &mut Vm) -> Res {
        for (word, float) in [("NaN", f64::NAN), ("Infinity", f64::INFINITY), ("-Infinity", f64::NEG_INFINITY)] {
            if self.scanner.eat_word(word) {
                return self.hooks.constant.map_or(Ok(float.into()), |hook| call_on_text(vm, hook, word));
            }
        }
        self.scanner.fail(vm, "Expecting value", self.scanner.position)
    }

    fn number(&mut self, vm: &mut Vm) -> Res {
        let (start, bytes) = (self.scanner.position, self.scanner.rest());
        let digits_end = |from: usize| from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let sign = usize::from(bytes[0] == b'-');
        let whole_end = if bytes.get(sign) == Some(&b'0') { sign + 1 } else { digits_end(sign) };
        if whole_end == sign {
            return self.constant(vm);
        }
        let mut end = whole_end;
        if let [b'.', b'0'..=b'9', ..] = bytes[end..] {
            end = digits_end(end + 1);
        }
        if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = bytes[end..] {
            end = digits_end(end + 2);
        }
        self.scanner.position += end;
        let text = &self.scanner.text[start..start + end];
        if end > whole_end {
            return match (self.hooks.float, text.parse::<f64>()) {
                (None, Ok(float)) => Ok(float.into()),
                (hook, _) => call_on_text(vm, hook.unwrap_or(Value::Type(&float::FLOAT)), text),
            };
        }
        if self.hooks.int.is_some() || end - sign > SMALL_DIGITS {
            return call_on_text(vm, self.hooks.int.unwrap_or(Value::Type(&int::INT)), text);
        }
        let magnitude = text.bytes().skip(sign).fold(0, |int, digit| int * 10 + i64::from(digit - b'0'));
        Ok(Value::Int(if sign == 1 { -magnitude } else { magnitude }))
    }

    /// Passes the bracket that opens a container, and returns whether there is an item before `closer`.
    #[inline(always)]
    fn open(&mut self, closer: u8) -> bool {
        self.scanner.position += 1;
        self.scanner.skip_space();
        !self.scanner.eat(closer)
    }

    /// Passes what follows an item, and returns whether there is another.
    #[inline(always)]
    fn separator(&mut self, vm: &mut Vm, closer: u8) -> Res<bool> {
        let scanner = &mut *self.scanner;
        scanner.skip_space();
        let comma = scanner.position;
        if !scanner.eat(b',') {
            return if scanner.eat(closer) { Ok(false) } else { scanner.fail(vm, "Expecting ',' delimiter", comma) };
        }
        scanner.skip_space();
        if scanner.peek() == Some(closer) {
            let container = if closer == b']' { "array" } else { "object" };
            return scanner.fail(vm, &format!("Illegal trailing comma before end of {container}"), comma);
        }
        Ok(true)
    }

    fn array(&mut self, vm: &mut Vm, owner: ShapeId) -> Res {
        let (scope, base) = (vm.scope(), self.values.len());
        let mut has_more = self.open(b']');
        while has_more && self.values.len() - base < MAX_WAITING {
            let item = self.value(vm, owner)?;
            self.values.push(item);
            has_more = self.separator(vm, b']')?;
        }
        let list = vm.alloc(self.values[base..].to_vec())?;
        self.values.truncate(base);
        loop {
            vm.release(scope);
            vm.root(list);
            if !has_more {
                return Ok(list.into());
            }
            let item = self.value(vm, owner)?;
            vm.push(list, item)?;
            has_more = self.separator(vm, b']')?;
        }
    }

    /// Reads a key and its colon. There is no context once an object's shape is no longer followed.
    #[inline(always)]
    fn key(&mut self, vm: &mut Vm, context: Option<Context>) -> Res<(StrId, Option<ShapeId>)> {
        let scanner = &mut *self.scanner;
        if !scanner.eat(b'"') {
            return scanner.fail(vm, "Expecting property name enclosed in double quotes", scanner.position);
        }
        let found = if let Some((key, shape)) = context.and_then(|context| self.shapes.guess(context))
            && let guess = vm.str(key).as_bytes()
            && scanner.rest().get(guess.len()) == Some(&b'"')
            && scanner.rest().starts_with(guess)
        {
            scanner.position += guess.len() + 1;
            (key, Some(shape))
        } else {
            vm.charge(1)?;
            match scanner.plain_string() {
                Some(text) => self.shapes.learn(vm, context, text)?,
                None => {
                    let text = scanner.escaped_string(vm)?;
                    self.shapes.learn(vm, context, &text)?
                }
            }
        };
        scanner.skip_space();
        if !scanner.eat(b':') {
            return scanner.fail(vm, "Expecting ':' delimiter", scanner.position);
        }
        scanner.skip_space();
        Ok(found)
    }

    fn object(&mut self, vm: &mut Vm, owner: ShapeId) -> Res {
        let (scope, key_base, value_base) = (vm.scope(), self.keys.len(), self.values.len());
        let mut context = Some(Context { shape: owner, is_inside: true });
        let mut target = None;
        let mut has_more = self.open(b'}');
        loop {
            while has_more && self.keys.len() - key_base < MAX_WAITING {
                let (key, shape) = self.key(vm, context)?;
                context = shape.map(|shape| Context { shape, is_inside: false });
                let value = self.value(vm, shape.unwrap_or(owner))?;
                self.keys.push(key);
                self.values.push(value);
                has_more = self.separator(vm, b'}')?;
            }
            let shape = context.take().filter(|context| !context.is_inside && !has_more).map(|context| context.shape);
            let object = self.store(vm, target, shape, (key_base, value_base))?;
            self.keys.truncate(key_base);
            self.values.truncate(value_base);
            vm.release(scope);
            vm.root(object);
            if !has_more {
                return self.hooks.pairs.or(self.hooks.object).map_or(Ok(object), |hook| vm.call(hook, &[object]));
            }
            target = Some(object);
        }
    }

    /// Adds the waiting members to `target`, or to a new dict or list of pairs. `shape` is given if they are all the
    /// members.
    #[inline(always)]
    fn store(&mut self, vm: &mut Vm, target: Option<Value>, shape: Option<ShapeId>, bases: (usize, usize)) -> Res {
        let (keys, values) = (&self.keys[bases.0..], &self.values[bases.1..]);
        if self.hooks.pairs.is_some() {
            let pairs = if let Some(Value::List(pairs)) = target { pairs } else { vm.empty_list()? };
            for (&key, &value) in keys.iter().zip(values) {
                let pair = vm.new_tuple(&[key.into(), value])?;
                vm.push(pairs, pair)?;
            }
            return Ok(pairs.into());
        }
        if let Some(shape) = shape
            && let Some(template) = self.shapes.template(vm, shape, keys)?
        {
            let record = vm[template].with_values(values);
            return Ok(vm.alloc(record)?.into());
        }
        let object = if let Some(Value::Dict(object)) = target { object } else { dict::new(vm)? };
        if target.is_none() {
            dict::reserve(vm, object, keys.len())?;
        }
        for (&key, &value) in keys.iter().zip(values) {
            dict::set(vm, object, key.into(), value)?;
        }
        Ok(object.into())
    }
}
