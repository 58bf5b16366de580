//! Runs script files: `run [--stress] [--lax] [--unlimited] FILE...`
use std::time::{Duration, Instant, SystemTime};

use interpretthis::Config;
use interpretthis::engine::*;

struct Console(Instant);

impl Host for Console {
    fn tool_kind(&self, _: &str) -> Option<ToolKind> { None }
    fn tool_names(&self) -> Vec<String> { Vec::new() }
    fn call_tool(&mut self, _: &mut Vm, _: &str, _: Args<'_>) -> Res { unreachable!() }
    fn start_tool(&mut self, _: &mut Vm, _: &str, _: Args<'_>) -> Res<u64> { unreachable!() }
    fn wait_tools(&mut self, _: &[u64], _: Option<Duration>) -> Res<Option<u64>> { unreachable!() }
    fn finish_tool(&mut self, _: &mut Vm, _: u64) -> Res { unreachable!() }
    fn cancel_tool(&mut self, _: u64) {}
    fn poll(&mut self) -> Res<()> { Ok(()) }
    fn output(&mut self, stream: Stream, text: &str) -> Res<()> {
        if stream == Stream::Stdout { print!("{text}") } else { eprint!("{text}") }
        Ok(())
    }
    fn now_ns(&mut self) -> Res<i128> { Ok(SystemTime::UNIX_EPOCH.elapsed().unwrap().as_nanos() as i128) }
    fn monotonic_ns(&mut self) -> Res<i64> { Ok(self.0.elapsed().as_nanos() as i64) }
    fn sleep(&mut self, duration: Duration) -> Res<()> { std::thread::sleep(duration); Ok(()) }
}

fn main() {
    let (flags, files): (Vec<String>, Vec<String>) = std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
    let has = |flag: &str| flags.iter().any(|given| given == flag);
    let mut config = Config::default();
    config.strict = !has("--lax");
    if has("--unlimited") {
        (config.max_operations, config.max_while_iterations) = (1 << 50, 1 << 50);
        (config.max_memory_bytes, config.max_stdout_bytes) = (1 << 30, 1 << 28);
    }
    for file in files {
        let mut vm = Vm::new(config.clone(), 1);
        if has("--stress") { vm.stress_collector(); }
        let source = std::fs::read_to_string(&file).unwrap();
        let options = Options { is_library: false, strict: config.strict, max_source_bytes: config.max_source_bytes };
        let code = compile(&source, options).unwrap_or_else(|error| { eprintln!("{error:?}"); std::process::exit(2) });
        vm.begin_run(Some(Box::new(Console(Instant::now()))));
        if let Err(raise) = vm.run_script(code) {
            eprint!("{}", vm.describe_failure(raise).traceback);
            std::process::exit(1);
        }
    }
}
