//! The words in which the hot loop's instructions are written. `r!`, `jump!` and `make_object!` are the loop's own.

/// Marks work that calls out of the loop. It need not be rare: the mark makes LLVM save the loop's state around it, and
/// so keep that state in machine registers everywhere else.
///
/// Work that takes more than a few nanoseconds also names the run's effort, and the amount to add to it.
macro_rules! aside {
    ($effort:expr, $amount:ident, $work:expr) => {{
        $effort.count($crate::security::Effort::$amount);
        aside!($work)
    }};
    ($work:expr) => {{
        std::hint::cold_path();
        $work
    }};
}

/// Leaves the instruction to the general rules.
macro_rules! give_up {
    () => {{
        std::hint::cold_path();
        break;
    }};
}

/// `?`, where failing is giving up.
macro_rules! some {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => give_up!(),
        }
    };
}

macro_rules! require {
    ($condition:expr) => {
        if !$condition {
            give_up!()
        }
    };
}

/// Stores a result, unless it is unbound.
macro_rules! put {
    ($dst:expr, $value:expr) => {
        match $value {
            Value::Unbound => give_up!(),
            value => r![$dst] = value,
        }
    };
}

macro_rules! jump_if {
    ($condition:expr, $target:expr) => {
        if $condition {
            jump!($target);
        }
    };
}

/// `+`, `-` or `*`.
macro_rules! arithmetic {
    ($dst:expr, $left:expr, $right:expr, $on_ints:path, $operator:tt) => {
        match (&$left, &$right) {
            (&Value::Int(left), &Value::Int(right)) => r![$dst] = Value::Int(some!($on_ints(left, right))),
            (&Value::Float(left), &Value::Float(right)) => r![$dst] = (left.get() $operator right.get()).into(),
            (Value::Str(_) | Value::List(_) | Value::Tuple(_), _) => make_object!(),
            (&left, &right) => put!($dst, mixed(left, right, $on_ints, |left, right| left $operator right)),
        }
    };
}

pub(super) use {arithmetic, aside, give_up, jump_if, put, require, some};
