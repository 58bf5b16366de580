//! Compiles and runs any text, then checks that the interpreter still works.

#![no_main]

use interpretthis::{ErrorKind, Interpreter, Value};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let source = String::from_utf8_lossy(data);
    let mut interpreter = Interpreter::new(interpretthis_fuzz::config());
    interpreter.validate(&source).expect("validation reports problems, and does not fail");
    if let Err(error) = interpreter.execute(&source).outcome {
        assert_ne!(error.kind, ErrorKind::Internal, "{error}");
    }
    if let Ok(state) = interpreter.export_state() {
        // It may be refused for a limit, which importing meets sooner than exporting.
        let _ = Interpreter::new(interpretthis_fuzz::config()).import_state(&state);
    }
    // Finalizers that the script left behind may run now, and meet a limit.
    match interpreter.execute("1 + 1").outcome {
        Ok(value) => assert_eq!(value, Value::Int(2)),
        Err(error) => assert!(matches!(error.kind, ErrorKind::Limit { .. } | ErrorKind::Security), "{error}"),
    }
});
