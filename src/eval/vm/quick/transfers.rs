//! How the hot loop goes from one frame to another: calls, returns and steps of generators.
//!
//! These are macros because they change the loop's own variables, which stay in machine registers only while no function
//! borrows them.

/// Defines the macros below for the loop's variables, which a macro can see only if it is given their names.
macro_rules! define_transfers {
    (
        $heap:ident, $codes:ident, $stack:ident, $stack_length:ident, $frames:ident,
        $cache:ident, $meter:ident, $code:ident, $registers:ident, $frame_base:ident
    ) => {
        macro_rules! can_push_frame {
            () => {
                $meter.fuel > 0 && $frames.len() < $meter.depth_limit
            };
        }

        /// Goes on in a new frame, whose registers are ready.
        macro_rules! push_frame {
            ($callee:expr, $new:expr) => {{
                let (callee, new): (_, Frame) = ($callee, $new);
                frame!().pc = pc!();
                $frames.push(new);
                switch_to!(callee, new.pc, new.base);
                continue;
            }};
        }

        /// Calls a function on the `$count` registers from `$first` on. `$then` runs once the call is certain.
        macro_rules! call_function {
            ($function:expr, $first:expr, $count:expr, $dst:expr, $resume:expr, $then:block) => {{
                let (first, function) = ($first, &$heap[$function]);
                let (id, callee) = (function.code, &$codes[function.code]);
                require!(can_push_frame!() && $frame_base + first + WINDOW <= $stack_length);
                require!(calls::fill_locals($heap, function, callee, $registers, first, $count));
                $meter.fuel -= i64::from(callee.cost);
                $then;
                push_frame!(callee, Frame::new(id, $function, $frame_base + first, $dst, $resume))
            }};
        }

        /// Makes any call of a function that is written in Python.
        macro_rules! bind_and_call {
            ($op:expr, $dst:expr) => {{
                require!(can_push_frame!() && $frame_base + 2 * WINDOW <= $stack_length);
                match aside!(binding::bind($heap, ($codes, $cache), $code, $registers, $op)) {
                    Bound::Declined => give_up!(),
                    Bound::Generator(generator, cost) => {
                        $meter.fuel -= i64::from(cost);
                        r![$dst] = generator.into();
                        continue;
                    }
                    Bound::Frame { function, first, resume } => {
                        let id = $heap[function].code;
                        let callee = $codes.alive(id);
                        $meter.fuel -= i64::from(callee.cost);
                        push_frame!(callee, Frame::new(id, function, $frame_base + usize::from(first), $dst, resume))
                    }
                }
            }};
        }

        /// Calls a getter or a special method on some values, in a frame above all the registers.
        macro_rules! call_above {
            ($function:expr, $dst:expr, $arguments:expr) => {{
                let (first, arguments) = (usize::from($code.register_count) + 1, $arguments);
                some!($registers.get_mut(first..first + arguments.len())).copy_from_slice(&arguments);
                $registers[first - 1] = Value::Unbound;
                call_function!($function, first, arguments.len(), $dst, Resume::Caller, {})
            }};
        }

        /// Steps a generator in a frame of its own.
        macro_rules! resume {
            ($id:expr, $cost:expr, $result:expr, $resume:expr, $is_ready:ident) => {{
                std::hint::cold_path();
                let (base, generator) = ($frame_base + usize::from($code.register_count) + 1, &mut $heap[$id]);
                require!(!CAREFUL && generator.$is_ready() && can_push_frame!() && base + WINDOW <= $stack_length);
                let callee = &$codes[generator.frame.code];
                $meter.fuel -= i64::from($cost) + i64::from(callee.cost) - 1;
                push_frame!(
                    callee,
                    Frame { result: $result, resume: $resume, ..generator.restore($id, $stack, base, Value::None) }
                )
            }};
        }

        /// Calls the value in `$base`. Unless it came with a receiver, the register before `$first` is free for one.
        macro_rules! call {
            ($op:expr, $dst:expr, $base:expr, $first:expr, $count:expr) => {{
                let (first, count) = ($first, $count);
                if let Value::Function(function) = r![$base] {
                    if $codes[$heap[function].code].simple_arity.is_some() {
                        call_function!(function, first, count, $dst, Resume::Caller, {})
                    }
                    bind_and_call!($op, $dst)
                }
                let native = match r![$base] {
                    Value::Native(native) => native,
                    Value::Type(class) => some!(class.constructor.as_ref()),
                    Value::Class(class) => {
                        let Some(&Action::Method(init)) = $cache.get(Layout::call_class(class), names::INIT) else {
                            give_up!()
                        };
                        if $codes[$heap[init].code].simple_arity.is_none() {
                            bind_and_call!($op, $dst)
                        }
                        require!($heap.has_room());
                        call_function!(init, first - 1, count + 1, $dst, Resume::Constructor, {
                            let instance = aside!(objects::new_instance($heap, class));
                            (r![$base], after![$base, 1]) = (instance, instance);
                        })
                    }
                    Value::Method(id) => {
                        let Value::Function(function) = $heap[id].function else { give_up!() };
                        if $codes[$heap[function].code].simple_arity.is_none() {
                            bind_and_call!($op, $dst)
                        }
                        call_function!(function, first - 1, count + 1, $dst, Resume::Caller, {
                            after![$base, 1] = $heap[id].receiver;
                        })
                    }
                    _ => give_up!(),
                };
                match aside!($meter.effort, NATIVE, some!(native.quick)($heap, &$registers[first..first + count])) {
                    Value::Unbound if native.known == Some(Known::Len) && count == 1 => {
                        put!($dst, operations::length($heap, $cache, $registers[first]))
                    }
                    result => put!($dst, result),
                }
            }};
        }

        /// Returns from the top frame.
        macro_rules! leave {
            ($value:expr) => {{
                let mut value = $value;
                let [.., caller, Frame { result, resume, .. }] = $frames[..] else {
                    require!($code.is_plain);
                    $frames.pop();
                    return Exit::Left(value);
                };
                if resume != Resume::Caller {
                    match resume {
                        Resume::Constructor if value.is_none() => value = $stack[$frame_base - 1],
                        Resume::Constructor => give_up!(),
                        _ => {
                            if !$code.is_plain {
                                aside!(generators::finish($heap, $stack[$frame_base - 1]));
                            }
                            $frames.pop();
                            if resume == Resume::Native {
                                return Exit::Left(value);
                            }
                            switch_to!($codes.alive(caller.code), caller.pc, caller.base);
                            if resume == Resume::Delegator {
                                r![result] = value;
                            }
                            continue;
                        }
                    }
                }
                $frames.pop();
                switch_to!($codes.alive(caller.code), caller.pc, caller.base);
                r![result] = value;
            }};
        }
    };
}

pub(super) use define_transfers;
