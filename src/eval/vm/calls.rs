//! The call instructions, in full generality.

use smallvec::SmallVec;

use super::Resume;
use crate::builtins::list::LIST;
use crate::eval::code::Reg;
use crate::prelude::*;
use crate::runtime::object::Action;

/// The most arguments that go to a native without being gathered in a [`Values`].
const FEW_ARGUMENTS: u8 = 3;
/// The copies of more arguments than this count as memory.
const MANY_ARGUMENTS: usize = 256;

/// A spare slot, then the positional arguments. The slot lets a receiver be added without moving them.
type Values = SmallVec<[Value; 10]>;

impl Vm {
    /// The call instructions. `names` is the constant that names the last arguments.
    pub(super) fn call_instruction(
        &mut self,
        dst: Reg,
        base: Reg,
        count: u8,
        is_method: bool,
        names: Option<u32>,
    ) -> Res<()> {
        if !is_method {
            // What an earlier call left in the receiver's slot must not stay alive.
            self.set_register(base + 1, Value::Unbound);
        }
        if let (None, ..=FEW_ARGUMENTS) = (names, count)
            && let Some((native, receiver)) = self.native_behind(base)
        {
            let mut arguments = [receiver; 1 + FEW_ARGUMENTS as usize];
            arguments[1..]
                .iter_mut()
                .zip(self.registers(base + 2, count.into()))
                .for_each(|(slot, &value)| *slot = value.copy_by_words());
            self.charge(1)?;
            let result =
                native.call(self, Args::new(&arguments[usize::from(!receiver.is_bound())..=usize::from(count)]))?;
            self.set_register(dst, result);
            return Ok(());
        }
        self.call_generally(dst, base, count, names)
    }

    /// The native that a call of the register amounts to, and its receiver if it has one.
    #[inline(always)]
    fn native_behind(&mut self, base: Reg) -> Option<(&'static Native, Value)> {
        let (callable, receiver) = (self.register(base), self.register(base + 1));
        match callable {
            Value::Native(native) => Some((native, receiver)),
            _ if receiver.is_bound() => None,
            // `list` is left to `call_on_the_spot`, which lets the tool calls of a generator overlap.
            Value::Type(class) if !class.has_attributes && class != &LIST => {
                Some((class.constructor.as_ref()?, receiver))
            }
            Value::Method(id) if let Value::Native(native) = self[id].function => Some((native, self[id].receiver)),
            _ => Some((self.native_call_method(callable)?, callable)),
        }
    }

    #[inline(never)]
    fn call_generally(&mut self, dst: Reg, base: Reg, count: u8, names: Option<u32>) -> Res<()> {
        let window = self.registers(base, usize::from(count) + 2);
        let (callable, has_receiver) = (window[0], window[1].is_bound());
        let mut values = Values::from_slice(&window[usize::from(!has_receiver)..]);
        let mut keywords = SmallVec::<[(StrId, Value); 4]>::new();
        if let Some(names) = names {
            let names = self.heap.sequence(self.linked().constants[names as usize]).unwrap_or_default();
            let positional = values.len() - names.len();
            for (&name, &value) in names.iter().zip(&values[positional..]) {
                if let Value::Str(name) = name {
                    keywords.push((name, value));
                }
            }
            values.truncate(positional);
        }
        self.call_from_frame(dst, base, callable, &mut values, &keywords)
    }

    pub(super) fn call_spread(&mut self, dst: Reg, base: Reg) -> Res<()> {
        if self.is_generator(self.register(base + 1)) {
            let arguments = self.collect_with_placeholders(self.register(base + 1))?;
            self.set_register(base + 1, arguments);
            self.guard(self.current_op())?;
        }
        let (callable, iterable, keywords) = (self.register(base), self.register(base + 1), self.register(base + 2));
        if !self.is_iterable(iterable) {
            let (name, class) = (self.callable_name(callable)?, self.type_name(iterable));
            fail!(TypeError, "{name} argument after * must be an iterable, not {class}");
        }
        let mut values = Values::from_elem(Value::Unbound, 1);
        match iterable {
            Value::Tuple(id) if self[id].len() < values.inline_size() => values.extend_from_slice(&self[id]),
            _ => values.extend(self.items(iterable)?),
        }
        let _hold = if values.len() > MANY_ARGUMENTS { Some(self.hold(3 * size_of_val(&values[..]))?) } else { None };
        let keywords = match keywords {
            Value::Dict(dict) if !self[dict].is_empty() => self.keywords_of(dict)?,
            _ => Vec::new(),
        };
        self.call_from_frame(dst, base, callable, &mut values, &keywords)
    }

    /// The positional arguments are `values[1..]`. A function gets a frame; anything else is called on the spot.
    fn call_from_frame(
        &mut self,
        dst: Reg,
        base: Reg,
        callable: Value,
        values: &mut [Value],
        keywords: &[(StrId, Value)],
    ) -> Res<()> {
        let mut resume = Resume::Caller;
        // The function, and where in `values` its arguments start.
        let target = match callable {
            Value::Function(function) => Some((function, 1)),
            Value::Method(id) => match self[id].function {
                Value::Function(function) => {
                    values[0] = self[id].receiver;
                    Some((function, 0))
                }
                _ => None,
            },
            Value::Class(id) => match self.call_shortcut(id) {
                Action::Method(init) => {
                    values[0] = self.new_instance(callable, Value::Unbound)?;
                    resume = Resume::Constructor;
                    Some((init, 0))
                }
                _ => None,
            },
            Value::Tool(tool) if self.can_suspend() => {
                values[0] = callable;
                self.tool_caller_of_fiber(tool)?.map(|function| (function, 0))
            }
            Value::Instance(_) if self.can_suspend() => {
                values[0] = callable;
                if let Some(Value::Function(call)) = self.special(callable, names::CALL) {
                    Some((call, 0))
                } else {
                    None
                }
            }
            _ => None,
        };
        let Some((function, first)) = target else {
            let result = self.call_on_the_spot(dst, callable, values, keywords)?;
            self.set_register(dst, result);
            return Ok(());
        };
        let frame_base = self.frame().base as usize + usize::from(base) + 1;
        match self.enter(function, Args { positional: &values[first..], keywords }, frame_base, dst, resume)? {
            Some(generator) if resume == Resume::Constructor => self.check_init_result(generator)?,
            Some(generator) => self.set_register(dst, generator),
            None if resume == Resume::Constructor => self.stack[frame_base - 1] = values[0],
            None => {}
        }
        Ok(())
    }

    /// Calls what needs no frame. The positional arguments are `values[1..]`.
    #[inline]
    fn call_on_the_spot(
        &mut self,
        dst: Reg,
        callable: Value,
        values: &mut [Value],
        keywords: &[(StrId, Value)],
    ) -> Res {
        if let Some(native) = self.native_call_method(callable) {
            values[0] = callable;
            self.charge_call(values.len())?;
            return native.call(self, Args { positional: values, keywords });
        }
        let args = Args { positional: &values[1..], keywords };
        match (callable, args.positional) {
            (Value::Tool(tool), _) => self.call_tool_from_frame(tool, args, dst),
            (Value::Type(class), &[source]) if class == &LIST && keywords.is_empty() && self.is_generator(source) => {
                self.collect_with_placeholders(source)
            }
            // A thread's call of a cached method, for one, must reach its native directly, which then hands over.
            (Value::Method(id), _)
                if self.can_suspend()
                    && let Some(native) = self.native_call_method(self[id].function) =>
            {
                let positional = [&[self[id].function, self[id].receiver], args.positional].concat();
                self.charge_call(positional.len())?;
                native.call(self, Args { positional: &positional, keywords })
            }
            _ => self.dispatch(callable, args),
        }
    }

    /// `module.name()`, as errors about `*` and `**` arguments show it.
    pub(super) fn callable_name(&mut self, callable: Value) -> Res<String> {
        let Some(name) = self.find_attr(callable, names::QUALNAME)? else {
            return Ok(self.to_text(callable)?.to_string());
        };
        let name = self.to_text(name)?;
        Ok(match self.find_attr(callable, names::MODULE)?.and_then(|module| self.as_text(module)) {
            Some(module) if &*module != "builtins" => format!("{module}.{name}()"),
            _ => format!("{name}()"),
        })
    }
}
