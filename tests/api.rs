//! The public API: runs, values, errors and state.

use std::collections::BTreeMap;

use interpretthis::{Config, ErrorKind, Format, Interpreter, ProblemKind, RunOptions, Tool, Value};
use serde::{Deserialize, Serialize};

fn stressed() -> Interpreter {
    let mut interpreter = Interpreter::default();
    interpreter.stress_collector().unwrap();
    interpreter
}

#[test]
fn failures_have_kinds_and_leave_the_interpreter_usable() {
    let mut interpreter = Interpreter::default();
    let mut kind = |source| interpreter.execute(source).outcome.unwrap_err().kind;
    assert!(matches!(kind("x = ("), ErrorKind::Syntax { class: "SyntaxError", column: 5, .. }));
    assert!(matches!(kind("eval('1')"), ErrorKind::Security));
    assert!(matches!(kind("kept = 1\nwhile True: pass"), ErrorKind::Limit { name: "max_while_iterations", .. }));
    let ErrorKind::Exception { class, builtin_classes, .. } = kind("class Own(KeyError): pass\nraise Own") else {
        panic!("not an exception")
    };
    assert_eq!((class.as_str(), &builtin_classes[..2]), ("Own", &["KeyError", "LookupError"][..]));
    assert_eq!(interpreter.execute("kept").outcome, Ok(Value::Int(1)));
}

#[test]
fn options_hold_for_one_run() {
    let mut interpreter = Interpreter::default();
    let mut config = Config::default();
    config.max_stdout_bytes = 3;
    let (sender, printed) = std::sync::mpsc::channel();
    let options = RunOptions::default()
        .config(config)
        .tool("word", Tool::new(&[], |_| Ok("abcdef")))
        .on_output(move |text| sender.send(text.to_owned()).unwrap());
    let run = interpreter.execute_with("print(word())", options);
    assert!(matches!(run.outcome.unwrap_err().kind, ErrorKind::Limit { name: "max_stdout_bytes", .. }));
    assert_eq!((run.stdout, printed.iter().collect::<String>()), ("abc".into(), "abc".into()));

    let run = interpreter.execute("print('abcdef')\nword");
    assert_eq!((run.stdout.as_str(), run.outcome.unwrap_err().type_name()), ("abcdef\n", "NameError"));
}

#[test]
fn values_are_the_same_on_both_sides() {
    let formatted = |format, text: &str| Value::Formatted(format, text.into());
    let cases = [
        (Value::Tuple(vec![Value::None, true.into(), 1.5.into(), "é".into()]), "(None, True, 1.5, 'é')"),
        (Value::Dict(vec![(1.into(), Value::Bytes(vec![0])), ("a".into(), vec![2].into())]), r"{1: b'\x00', 'a': [2]}"),
        (Value::Set(vec![Value::FrozenSet(vec![Value::Complex(0.0, 1.0)])]), "{frozenset({1j})}"),
        (formatted(Format::BigInt, "-99999999999999999999"), "-99999999999999999999"),
        (formatted(Format::Decimal, "1.10"), "Decimal('1.10')"),
        (formatted(Format::Fraction, "1/3"), "Fraction(1, 3)"),
        (
            formatted(Format::Uuid, "00000000-0000-0000-0000-000000000007"),
            "UUID('00000000-0000-0000-0000-000000000007')",
        ),
        (formatted(Format::Date, "2026-03-01"), "datetime.date(2026, 3, 1)"),
        (formatted(Format::Time, "09:30:00+00:00"), "datetime.time(9, 30, tzinfo=datetime.timezone.utc)"),
        (formatted(Format::TimeDelta, "-0.500000"), "datetime.timedelta(days=-1, seconds=86399, microseconds=500000)"),
        (
            formatted(Format::DateTime, "2026-10-25T02:30:00+01:00[Europe/Paris]"),
            "datetime.datetime(2026, 10, 25, 2, 30, fold=1, tzinfo=zoneinfo.ZoneInfo(key='Europe/Paris'))",
        ),
    ];
    let mut interpreter = stressed();
    for (value, shown) in cases {
        interpreter.set_variable("value", value.clone()).unwrap();
        assert_eq!(interpreter.execute("repr(value)").outcome, Ok(shown.into()));
        assert_eq!(interpreter.get_variable("value"), Ok(Some(value)));
    }
}

#[test]
fn what_cannot_leave_is_refused() {
    let mut interpreter = Interpreter::default();
    let source = "cycle = []\ncycle.append(cycle)\nwide = ['a' * 10**6] * 10**4\nodd = {'f': [len]}\nodd";
    assert_eq!(
        interpreter.execute(source).outcome,
        Ok(Value::Dict(vec![("f".into(), Value::List(vec!["<built-in function len>".into()]))]))
    );
    for (name, reason) in [("cycle", "nested more than"), ("wide", "written out in full"), ("odd", "at odd['f'][0]")] {
        let error = interpreter.get_variable(name).unwrap_err();
        assert!(error.message.contains(reason), "{error}");
    }
    assert_eq!(interpreter.get_variable("unset"), Ok(None));
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Dot,
    Circle(f64),
    Line(i8, i8),
    Box { side: u64 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Drawing {
    shapes: Vec<Shape>,
    title: Option<String>,
    layers: BTreeMap<i32, (char, i128)>,
    extra: Value,
}

#[test]
fn serde_types_cross() {
    let shapes = vec![Shape::Dot, Shape::Circle(0.5), Shape::Line(1, 2), Shape::Box { side: u64::MAX }];
    let mut drawing = Drawing { shapes, title: None, layers: [(1, ('a', i128::MIN))].into(), extra: vec![1].into() };
    let mut interpreter = stressed();
    interpreter.set_variable("drawing", Value::encode(&drawing).unwrap()).unwrap();
    let run = interpreter.execute("print(drawing['shapes'][:3])\ndrawing['shapes'][1]['Circle'] = 2\ndrawing");
    assert_eq!(run.stdout, "['Dot', {'Circle': 0.5}, {'Line': (1, 2)}]\n");
    drawing.shapes[1] = Shape::Circle(2.0);
    assert_eq!(run.outcome.unwrap().decode(), Ok(drawing));
    assert!(Value::Int(300).decode::<u8>().is_err());
}

#[test]
fn state_moves_to_another_interpreter_on_another_thread() {
    let (mut first, mut later) = (Interpreter::default(), Interpreter::default());
    first.execute("n = 2\ndef f(): return n * 21").outcome.unwrap();
    let state = first.export_state().unwrap();
    later.import_state(&state).unwrap();
    assert!(matches!(later.import_state(&state[1..]).unwrap_err().kind, ErrorKind::State { found: None, .. }));
    assert_eq!(later.state_keys().unwrap(), ["f", "n"]);
    assert_eq!(std::thread::spawn(move || later.execute("f()").outcome).join().unwrap(), Ok(42.into()));
}

#[test]
fn validation_runs_nothing() {
    let mut interpreter = Interpreter::default();
    interpreter.add_tool("f", Tool::new(&["a"], |_| Ok(()))).unwrap();
    let problems = interpreter.validate("x = f()\nimport os\ny").unwrap();
    let found: Vec<_> = problems.iter().map(|problem| (problem.kind, problem.line)).collect();
    assert_eq!(found, [(ProblemKind::Arguments, 1), (ProblemKind::Import, 2), (ProblemKind::Name, 3)]);
    assert_eq!(interpreter.state_keys(), Ok(Vec::new()));
}

#[test]
fn a_panic_becomes_an_error_and_the_interpreter_refuses_further_work() {
    let mut interpreter = Interpreter::default();
    let run = interpreter.execute_with("print(1)", RunOptions::default().on_output(|_| panic!("in mid-run")));
    let error = run.outcome.unwrap_err();
    assert!(error.kind == ErrorKind::Internal && error.message.contains("in mid-run"));
    assert_eq!(interpreter.execute("1").outcome.unwrap_err().kind, ErrorKind::Internal);
}

#[test]
fn the_public_types_can_go_to_other_threads() {
    fn is_send<T: Send>() {}
    fn is_shared<T: Send + Sync>() {}
    is_send::<(Interpreter, RunOptions)>();
    is_shared::<(Config, Tool, Value, interpretthis::Execution, interpretthis::Error, interpretthis::Canceller)>();
}

#[test]
fn modules_and_packages_are_imported_and_checkpoints_name_the_version() {
    let files = [("pkg/__init__.py", "from .part import calculate"), ("pkg/part.py", "calculate = lambda x: eval(x)")];
    let with_package = |version| {
        let mut interpreter = stressed();
        interpreter.add_package(&interpretthis::Package::new(version, files)).unwrap();
        interpreter
    };
    let mut first = with_package("1.0");
    first.add_module("own.sums", "import pkg\ntotal = pkg.calculate('1 + 2')").unwrap();
    assert!(first.add_module("json", "").is_err());
    assert_eq!(first.execute("import own.sums, pkg\nown.sums.total").outcome, Ok(Value::Int(3)));

    let (state, mut second) = (first.export_state().unwrap(), with_package("1.0"));
    second.import_state(&state).unwrap();
    assert_eq!(second.execute("pkg.calculate('2 * 3')").outcome, Ok(Value::Int(6)));
    let message = with_package("2.0").import_state(&state).unwrap_err().message;
    assert!(message.contains("pkg 1.0 (mounted: 2.0)"), "{message}");
}

#[test]
fn a_table_leaves_as_plain_columns() {
    let mut interpreter = Interpreter::default();
    let columns = [("count", vec![Some(2.0), Some(3.0)]), ("price", vec![Some(1.5), None])];
    let table = Value::Dict(columns.map(|(name, cells)| (name.into(), cells.into())).into());
    let load = Tool::new(&[], move |_| Ok(table.clone()));
    let source = "import pandas as pd
table = pd.DataFrame(load(), pd.date_range('2026-03-01', periods=2, name='day')).astype({'count': int})
table, table['price'].reset_index(drop=True)";
    let run = interpreter.execute_with(source, RunOptions::default().tool("load", load));

    let column = |name: &str, cells: [Value; 2]| (Value::Str(name.into()), Value::List(cells.into()));
    let days = column("day", ["2026-03-01", "2026-03-02"].map(|day| Value::Str(day.into())));
    let counts = column("count", [2, 3].map(Value::Int));
    let prices = column("price", [Value::Float(1.5), Value::None]);
    let tables = vec![Value::Dict(vec![days, counts, prices.clone()]), Value::Dict(vec![prices])];
    assert_eq!(run.outcome, Ok(Value::Tuple(tables)));
}
