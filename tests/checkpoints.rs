//! Checkpoints, approval and pausing, through the public API.

use std::sync::{Arc, Mutex};

use interpretthis::{Config, Decision, ErrorKind, Interpreter, RunOptions, Tool, ToolError, Value};

const KEY: &[u8] = b"sixteen byte key";

type Log = Arc<Mutex<Vec<i64>>>;

/// `ask` and `echo` both return their argument, and log it.
fn interpreter(log: &Log) -> Interpreter {
    let log = log.clone();
    let echo = Tool::new(&["n"], move |arguments| arguments.get::<i64>("n").inspect(|&n| log.lock().unwrap().push(n)));
    let mut interpreter = Interpreter::default();
    interpreter.stress_collector().unwrap();
    interpreter.add_tool("echo", echo.clone().parallelizable()).unwrap();
    interpreter.add_tool("ask", echo.parallelizable().requires_approval()).unwrap();
    interpreter
}

fn block_on<T>(future: impl Future<Output = T>) -> T {
    let mut future = std::pin::pin!(future);
    loop {
        match future.as_mut().poll(&mut std::task::Context::from_waker(std::task::Waker::noop())) {
            std::task::Poll::Ready(value) => return value,
            std::task::Poll::Pending => std::thread::yield_now(),
        }
    }
}

#[test]
fn a_paused_run_goes_on_elsewhere_and_repeats_nothing() {
    let log = Log::default();
    let mut first = interpreter(&log);
    let run = first.execute("print('before')\nrows = [echo(1), ask(2), echo(3)]\nprint(rows)\nask(n=4)");
    assert_eq!((run.outcome.unwrap_err().kind, &*run.stdout), (ErrorKind::ApprovalRequired, "before\n"));
    let call = run.pending.unwrap();
    assert_eq!((&*call.name, call.arguments.get("n")), ("ask", Ok(2)));
    assert_eq!(first.execute("1").outcome.unwrap_err().kind, ErrorKind::Usage);
    assert_eq!(first.set_variable("x", 1).unwrap_err().kind, ErrorKind::Usage);

    let mut second = interpreter(&log);
    second.import_signed_state(&first.export_signed_state(KEY).unwrap(), KEY).unwrap();
    assert_eq!(second.pending(), Ok(Some(call.clone())));
    let run = block_on(second.resume_async(&call.id, Decision::Approve, RunOptions::default()));
    assert_eq!(run.stdout, "[1, 2, 3]\n");
    assert_eq!(second.resume(&call.id, Decision::Approve).outcome.unwrap_err().kind, ErrorKind::Usage);
    assert_eq!(second.resume(&run.pending.unwrap().id, Decision::Answer(9.into())).outcome, Ok(Value::Int(9)));
    log.lock().unwrap().sort_unstable();
    assert_eq!(*log.lock().unwrap(), [1, 2, 3]);
}

#[test]
fn a_run_keeps_its_own_tools_and_limits_while_paused() {
    let mut config = Config::default();
    config.max_tool_calls = Some(2);
    let options = RunOptions::default().config(config).tool("own", Tool::new(&[], |_| Ok(0)));
    let mut interpreter = interpreter(&Log::default());
    let call = interpreter.execute_with("own()\nprint(ask(1))\nown()", options).pending.unwrap();
    let mut fork = interpreter.fork().unwrap();
    let run = interpreter.resume(&call.id, Decision::Approve);
    assert!(matches!(run.outcome.unwrap_err().kind, ErrorKind::Limit { name: "max_tool_calls", .. }));
    assert_eq!(fork.resume(&call.id, Decision::refuse("no")).outcome.unwrap_err().type_name(), "PermissionError");
}

#[test]
fn a_resume_that_fails_changes_nothing() {
    let mut interpreter = interpreter(&Log::default());
    let call = interpreter.execute("for _ in range(500): pass\nask(1)").pending.unwrap();
    let renamed = RunOptions::default().tool("ask", Tool::new(&["count="], |_| Ok(0)).requires_approval());
    let error = interpreter.resume_with(&call.id, Decision::Approve, renamed).outcome.unwrap_err();
    assert!(error.message.contains("stays paused: ask() got an unexpected keyword argument 'n'"), "{error}");
    let mut config = Config::default();
    config.max_operations = 100;
    let run = interpreter.resume_with(&call.id, Decision::Approve, RunOptions::default().config(config));
    assert!(matches!(run.outcome.unwrap_err().kind, ErrorKind::Limit { .. }));
    assert_eq!(interpreter.resume(&call.id, Decision::Approve).outcome, Ok(Value::Int(1)));
}

#[test]
fn abandoning_goes_back_to_the_variables_from_before() {
    let mut interpreter = interpreter(&Log::default());
    interpreter.set_variable("x", 1).unwrap();
    assert!(interpreter.execute("x = 2\nask(x)").pending.is_some());
    interpreter.abandon();
    assert_eq!(interpreter.execute("x").outcome, Ok(Value::Int(1)));
}

#[test]
fn the_approver_decides_and_the_guard_has_the_last_word() {
    let log = Log::default();
    let mut interpreter = interpreter(&log);
    interpreter.set_approver(|call| match call.arguments.get("n") {
        Ok(1 | 3) => Decision::Approve,
        _ => Decision::refuse("too much"),
    });
    interpreter.set_tool_result_guard(|call, value| match value {
        Value::Int(3) => Err(ToolError::new("ValueError", "withheld")),
        _ => Ok(call.name.as_str().into()),
    });
    let source = "for n in 1, 2, 3:\n  try: print(ask(n))\n  except Exception as e: print(e)\necho(4)";
    let run = interpreter.execute(source);
    assert_eq!((&*run.stdout, run.outcome), ("ask\ntoo much\nwithheld\n", Ok("echo".into())));
    assert_eq!(*log.lock().unwrap(), [1, 3, 4]);
}

#[test]
fn a_signature_and_a_key_must_go_together() {
    let mut interpreter = Interpreter::default();
    let (plain, signed) = (interpreter.export_state().unwrap(), interpreter.export_signed_state(KEY).unwrap());
    assert!(interpreter.import_signed_state(&plain, KEY).unwrap_err().message.contains("not signed"));
    assert!(interpreter.import_signed_state(&signed, b"b").unwrap_err().message.contains("does not match"));
    assert!(interpreter.import_state(&signed).unwrap_err().message.contains("no key"));
    assert_eq!(interpreter.export_signed_state(b"").unwrap_err().kind, ErrorKind::Usage);
}

#[test]
fn a_run_that_python_paused_goes_on_in_rust() {
    let mut interpreter = Interpreter::default();
    let quote = Tool::new(&["sku"], |_| -> Result<i64, _> { Err(ToolError::new("AssertionError", "called again")) });
    interpreter.add_tool("quote", quote.parallelizable()).unwrap();
    let pay = Tool::new(&["amount", "due", "tags"], |_| Ok("paid")).parallelizable().requires_approval();
    interpreter.add_tool("pay", pay).unwrap();
    let state = include_bytes!("fixtures/checkpoints/format-1/paused.signed");
    interpreter.import_signed_state(state, b"the key of the fixtures").unwrap();
    let call = interpreter.pending().unwrap().unwrap();
    assert!(interpreter.resume(&call.id, Decision::Approve).stdout.ends_with("'paid']\n"));
}
