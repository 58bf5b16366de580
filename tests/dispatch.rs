//! The Rust embedding goes through the table of `support/dispatch_cases.py`.

use std::sync::{Arc, Mutex};

use interpretthis::{Arguments, Config, Decision, ErrorKind, Interpreter, Tool, ToolCall, ToolError, Value};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    name: String,
    script: String,
    approver: bool,
    guard: bool,
    max_tool_calls: Option<u64>,
    max_memory_bytes: Option<usize>,
    only_async: bool,
    only_in_background: bool,
    stdout: String,
    log: String,
    error: Option<String>,
    blamed: Option<String>,
    records: Option<String>,
    resumed: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Manner {
    Sync,
    Parallel,
    Async,
}

type Log = Arc<Mutex<Vec<&'static str>>>;
type Function = fn(Arguments) -> Result<Value, ToolError>;

fn new_interpreter(case: &Case, manner: Manner, log: &Log) -> Interpreter {
    let noting = |name| {
        let log = log.clone();
        move || log.lock().unwrap().push(name)
    };
    let tool = |name, parameters: &[&str], function: Function| {
        let note = noting(name);
        let run = move |arguments| {
            note();
            function(arguments)
        };
        match manner {
            Manner::Sync => Tool::new(parameters, run),
            Manner::Parallel => Tool::new(parameters, run).parallelizable(),
            Manner::Async => Tool::from_async(parameters, move |arguments| std::future::ready(run(arguments))),
        }
    };
    let pay = |name| tool(name, &["cents"], |given| given.get("cents"));
    let (note_hang, note_ask) = (noting("hang"), noting("ask"));
    let hang = Tool::from_async(&[], move |_| {
        note_hang();
        std::future::pending::<Result<Value, ToolError>>()
    });
    let tools = [
        ("echo", tool("echo", &["value"], |given| given.get("value"))),
        (
            "fail",
            tool("fail", &["message"], |given| Err(ToolError::new("ValueError", given.get::<String>("message")?))),
        ),
        ("finish", tool("finish", &["value"], |given| Err(ToolError::Finish(given.get("value")?)))),
        ("deep", tool("deep", &[], |_| Ok((0..300).fold(Value::None, |inner, _| Value::List(vec![inner]))))),
        ("pay", pay("pay").requires_approval()),
        ("spend", pay("spend").requires_approval_if(|call| call.arguments.get::<i64>("cents").unwrap() > 100)),
        ("hang", hang),
    ];

    let mut config = Config::default();
    config.max_tool_calls = case.max_tool_calls;
    config.max_memory_bytes = case.max_memory_bytes.unwrap_or(config.max_memory_bytes);
    let mut interpreter = Interpreter::new(config);
    tools.into_iter().for_each(|(name, tool)| interpreter.add_tool(name, tool).unwrap());
    if case.approver {
        interpreter.set_approver(move |call| {
            note_ask();
            if call.arguments.get::<i64>("cents").unwrap() <= 500 {
                Decision::Approve
            } else {
                Decision::refuse("too much")
            }
        });
    }
    if case.guard {
        interpreter.set_tool_result_guard(|_, result| match result {
            Value::Str(text) if text.contains("poison") => Err(ToolError::new("KeyError", "withheld")),
            Value::Str(text) => Ok(text.replace("secret", "[hidden]").into()),
            other => Ok(other),
        });
    }
    interpreter
}

fn record(call: &ToolCall) -> String {
    let ending = match &call.error {
        None => "returned",
        Some(ToolError::Exception { class, .. }) if class == "CancelledError" => {
            assert!(!call.duration.is_zero());
            "cancelled"
        }
        Some(_) => "failed",
    };
    format!("{}:{ending}", call.name)
}

fn check(case: &Case, manner: Manner) {
    let (log, label) = (Log::default(), format!("{}, {manner:?}", case.name));
    let mut interpreter = new_interpreter(case, manner, &log);
    let run = interpreter.execute(&case.script);
    assert_eq!((&run.stdout, &log.lock().unwrap().join(" ")), (&case.stdout, &case.log), "{label}");
    match (&run.outcome, &case.error) {
        (Ok(_), None) => {}
        (Err(error), Some(part)) if error.traceback.lines().last().unwrap().contains(part) => {}
        (outcome, _) => panic!("{label}: {outcome:?}"),
    }
    if let Some(blamed) = &case.blamed {
        assert!(matches!(run.outcome.unwrap_err().kind, ErrorKind::Tool { name, .. } if name == *blamed), "{label}");
    }
    if let Some(records) = &case.records {
        assert_eq!(&run.tool_calls.iter().map(record).collect::<Vec<_>>().join(" "), records, "{label}");
    }
    if let Some(resumed) = &case.resumed {
        assert_eq!(&interpreter.resume(&run.pending.unwrap().id, Decision::Approve).stdout, resumed, "{label}");
    }
}

#[test]
fn every_case_of_the_table_holds() {
    let table = Interpreter::default().execute(include_str!("support/dispatch_cases.py")).outcome.unwrap();
    let cases: Vec<Case> = table.decode().unwrap();
    assert!(!cases.is_empty());
    for case in &cases {
        for manner in [Manner::Sync, Manner::Parallel, Manner::Async] {
            if !(case.only_async && manner != Manner::Async || case.only_in_background && manner == Manner::Sync) {
                check(case, manner);
            }
        }
    }
}
