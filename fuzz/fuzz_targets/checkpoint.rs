//! Imports a forged checkpoint: any body, with a true checksum. If it loads, its values are used and stored again.

#![no_main]

use interpretthis::{Decision, Interpreter, STATE_FORMAT_VERSION, Tool};
use sha2::{Digest, Sha256};

const USE: &str = "
for use in (repr, hash, len, list, lambda x: x(), lambda x: x == x, lambda x: [getattr(x, n, 0) for n in dir(x)[-9:]]):
    try:
        use(NAME)
    except Exception:
        pass";

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let length = (body.len() as u64).to_le_bytes();
    let mut blob = [&b"ITHSTATE"[..], &STATE_FORMAT_VERSION.to_le_bytes(), &[0], &length, body].concat();
    blob.extend_from_slice(&Sha256::digest(&blob));
    let mut interpreter = Interpreter::new(interpretthis_fuzz::config());
    if interpreter.import_state(&blob).is_err() {
        return;
    }
    // Each of these may fail. Only a panic, a hang or a want of memory is a finding.
    if let Ok(Some(call)) = interpreter.pending() {
        for (name, parameters) in [("quote", &["sku"][..]), ("pay", &["amount", "due", "tags"])] {
            let tool = Tool::new(parameters, |_| Ok(1)).parallelizable();
            let tool = if name == "pay" { tool.requires_approval() } else { tool };
            interpreter.add_tool(name, tool).expect("the name is usable");
        }
        let _ = interpreter.resume(&call.id, Decision::Approve);
    }
    interpreter.abandon();
    for name in interpreter.state_keys().expect("a loaded interpreter works").iter().take(6) {
        let _ = interpreter.get_variable(name);
        let _ = interpreter.execute(&USE.replace("NAME", name));
    }
    let _ = interpreter.export_state();
});
