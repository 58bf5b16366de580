//! `logging`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("logging").source(include_str!("logging.py")),
    Module::new("_log_adapter").source(include_str!("_log_adapter.py")),
    Module::new("_log_handlers").source(include_str!("_log_handlers.py")),
    Module::new("_log_records").source(include_str!("_log_records.py")),
    Module::new("_loggers").source(include_str!("_loggers.py")),
];
