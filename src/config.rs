//! The limits and settings of an interpreter. Each is declared once, in the table at the end of this file.

use std::time::Duration;

/// What values a setting takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    /// A whole number, from this one up.
    Count(u64),
    /// The same, or no limit, which the field holds as `u64::MAX`.
    Cap(u64),
    /// A whole number of bytes, from this one up.
    Bytes(u64),
    Seconds,
    PositiveSeconds,
    Flag,
    ZoneName,
    /// Any number of 64 bits.
    Seed,
}

/// The value of any setting.
#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    None,
    Flag(bool),
    Whole(u64),
    Seconds(f64),
    Text(String),
}

/// One row of the table, for the bindings and the command line.
pub struct Setting {
    /// As Python and the messages of limits spell it.
    pub name: &'static str,
    pub help: &'static str,
    pub range: Range,
    pub is_optional: bool,
    pub get: fn(&Config) -> Amount,
    /// An amount of another sort than the setting's changes nothing.
    pub set: fn(&mut Config, Amount),
}

/// The type of a field of [`Config`].
trait Field: Sized {
    const IS_OPTIONAL: bool = false;
    fn amount(&self) -> Amount;
    fn from_amount(amount: Amount) -> Option<Self>;
}

macro_rules! field {
    ($type:ty, $variant:ident, |$own:ident| $amount:expr, |$given:ident| $field:expr) => {
        impl Field for $type {
            fn amount(&self) -> Amount {
                let $own = self;
                Amount::$variant($amount)
            }

            fn from_amount(amount: Amount) -> Option<Self> {
                if let Amount::$variant($given) = amount { Some($field) } else { None }
            }
        }
    };
}

field!(bool, Flag, |flag| *flag, |flag| flag);
field!(u64, Whole, |count| *count, |count| count);
field!(String, Text, |text| text.clone(), |text| text);
// A limit that is too large to hold is as good as none. Sizes leave room for the sums that are made of them.
field!(usize, Whole, |size| *size as u64, |size| size.min(usize::MAX as u64 / 4) as usize);
field!(Duration, Seconds, |time| time.as_secs_f64(), |time| Duration::try_from_secs_f64(time).unwrap_or(Duration::MAX));

impl<T: Field> Field for Option<T> {
    const IS_OPTIONAL: bool = true;

    fn amount(&self) -> Amount {
        self.as_ref().map_or(Amount::None, T::amount)
    }

    fn from_amount(amount: Amount) -> Option<Self> {
        if amount == Amount::None { Some(None) } else { T::from_amount(amount).map(Some) }
    }
}

impl Config {
    /// The settings for scripts that a model writes: what is harmless runs, and what is refused can be caught.
    pub fn agent() -> Self {
        Self {
            strict: false,
            max_operations: 200_000_000,
            max_while_iterations: u64::MAX,
            max_tool_calls: Some(1000),
            truncate_output: true,
            ..Self::default()
        }
    }
}

macro_rules! settings {
    ($(#[doc = $help:literal] $field:ident $(as $name:ident)?: $type:ty = $default:expr, $range:expr;)*) => {
        /// The limits and settings of an interpreter. Start from [`Config::default`] and change fields.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Config {
            $(#[doc = $help] pub $field: $type,)*
        }

        impl Default for Config {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        pub static SETTINGS: &[Setting] = &[$(Setting {
            name: [$(stringify!($name),)? stringify!($field)][0],
            help: $help.trim_ascii(),
            range: $range,
            is_optional: <$type>::IS_OPTIONAL || matches!($range, Range::Cap(_)),
            get: |config| config.$field.amount(),
            set: |config, amount| {
                if let Some(value) = Field::from_amount(amount) {
                    config.$field = value;
                }
            },
        },)*];
    };
}

settings! {
    /// Loop turns, calls and the work inside builtins, in one run.
    max_operations: u64 = 10_000_000, Range::Count(1);
    /// Turns of a `while` loop, each time it is entered.
    max_while_iterations: u64 = 100_000, Range::Cap(1);
    /// What the script keeps alive. Garbage does not count.
    max_memory_bytes: usize = 128 << 20, Range::Bytes(1);
    /// Standard output and standard error together, in one run.
    max_stdout_bytes: usize = 64 << 10, Range::Bytes(0);
    /// Whether to cut the middle out of output that passes `max_stdout_bytes`, in place of ending the run.
    truncate_output: bool = false, Range::Flag;
    /// Nested calls.
    max_recursion_depth: usize = 1000, Range::Count(1);
    /// Wall-clock time of one run, tools included.
    max_execution_time: Option<Duration> = None, Range::PositiveSeconds;
    /// The size of an integer.
    max_int_bits: u64 = 1 << 20, Range::Count(64);
    /// The size of a script.
    max_source_bytes: usize = 1 << 20, Range::Bytes(1);
    /// Time spent sleeping, in one run. An error calls this limit `max_sleep_seconds`.
    max_sleep as max_sleep_seconds: Duration = Duration::from_secs(30), Range::Seconds;
    /// Tool calls in one run.
    max_tool_calls: Option<u64> = None, Range::Count(0);
    /// Tool calls in progress at once. Others wait their turn.
    max_concurrent_tools: usize = 10, Range::Count(1);
    /// Whether to refuse `getattr`, `vars`, `__class__` and the like, which can reach only sandbox objects.
    strict: bool = true, Range::Flag;
    /// Whether scripts can import the `.py` files among their files.
    import_files: bool = false, Range::Flag;
    /// The IANA name of the local time zone, in place of UTC. An unknown one fails the script that asks for it.
    timezone: Option<String> = None, Range::ZoneName;
    /// Fixes `random`, `uuid` and the order of sets of strings.
    random_seed: Option<u64> = None, Range::Seed;
}
