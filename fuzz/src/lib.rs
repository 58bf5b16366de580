//! What the fuzz targets share. libFuzzer stops at any panic, also one that the interpreter would catch.

use std::cell::RefCell;
use std::time::Duration;

use interpretthis::{Config, ErrorKind, Interpreter, RunOptions, Value};

/// Tight enough for a quick run. There is no time limit, so a timeout means work that is not metered.
pub fn config() -> Config {
    let mut config = Config::default();
    config.max_operations = 50_000;
    config.max_memory_bytes = 8 << 20;
    config.max_int_bits = 1 << 14;
    config.max_sleep = Duration::ZERO;
    config.random_seed = Some(0);
    config.strict = false;
    config
}

/// Calls `check(first, rest)`, which `script` defines, on the first line of `data` and the remainder, both as bytes.
/// It catches the exceptions that bad input should raise, so any other is a finding.
pub fn check(script: &str, data: &[u8]) {
    thread_local!(static INTERPRETER: RefCell<Option<Interpreter>> = const { RefCell::new(None) });
    INTERPRETER.with_borrow_mut(|interpreter| {
        let interpreter = interpreter.get_or_insert_with(|| prepared(script));
        let mut parts = data.splitn(2, |&byte| byte == b'\n');
        for name in ["first", "rest"] {
            let part = Value::Bytes(parts.next().unwrap_or_default().to_vec());
            interpreter.set_variable(name, part).expect("the input fits in memory");
        }
        if let Err(error) = interpreter.execute("check(first, rest)").outcome {
            let is_refusal = matches!(error.kind, ErrorKind::Limit { .. } | ErrorKind::Security)
                || matches!(error.type_name(), "NotImplementedError" | "RecursionError");
            assert!(is_refusal, "{}", error.traceback);
        }
    });
}

fn prepared(script: &str) -> Interpreter {
    let mut interpreter = Interpreter::new(config());
    let run = interpreter.execute_with(script, RunOptions::default().config(Config::default()));
    run.outcome.expect("the script defines its check");
    interpreter
}
