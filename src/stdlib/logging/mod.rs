//! `logging`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("logging")
        .schema(include_str!("schema.txt"))
        .not_starred(&["Filterer", "RootLogger", "root"])
        .with_extras("_logging_extras")
        .still_borrowing()
        .source(include_str!("logging.py")),
    Module::new("_log_adapter").part_of("logging").source(include_str!("_log_adapter.py")),
    Module::new("_log_handlers").part_of("logging").source(include_str!("_log_handlers.py")),
    Module::new("_log_records").part_of("logging").source(include_str!("_log_records.py")),
    Module::new("_loggers").part_of("logging").source(include_str!("_loggers.py")),
    Module::new("_logging_extras").part_of("logging").for_packages().source(include_str!("_logging_extras.py")),
];
