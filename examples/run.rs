//! Runs script files, each in a new interpreter: `run [--stress] [--lax] [--unlimited] FILE...`
//!
//! `--stress` collects garbage at every allocation, `--lax` turns `strict` off, and `--unlimited` lifts the limits.

#![allow(clippy::disallowed_methods, reason = "this is a host, and not the sandbox")]

use std::error::Error;
use std::io::Write;
use std::process::ExitCode;

use interpretthis::{Config, Interpreter, RunOptions};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let (flags, files): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
    let (mut config, mut is_stressed) = (Config::default(), false);
    for flag in flags {
        match flag.as_str() {
            "--stress" => is_stressed = true,
            "--lax" => config.strict = false,
            "--unlimited" => {
                (config.max_operations, config.max_while_iterations) = (1 << 50, 1 << 50);
                (config.max_memory_bytes, config.max_stdout_bytes) = (1 << 30, 1 << 28);
            }
            _ => return Err(format!("unknown option {flag}").into()),
        }
    }
    for file in files {
        let source = std::fs::read_to_string(&file).map_err(|fault| format!("{file}: {fault}"))?;
        let mut interpreter = Interpreter::new(config.clone());
        if is_stressed {
            interpreter.stress_collector()?;
        }
        // A reader that has gone away is no fault of the script.
        let options = RunOptions::default().on_output(|text| drop(std::io::stdout().write_all(text.as_bytes())));
        let run = interpreter.execute_with(&source, options);
        eprint!("{}", run.stderr);
        if let Err(error) = run.outcome {
            eprint!("{}", error.traceback);
            return Ok(ExitCode::FAILURE);
        }
    }
    Ok(ExitCode::SUCCESS)
}
