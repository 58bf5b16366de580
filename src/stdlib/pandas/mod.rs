//! `pandas`: our own implementation of its interface, on the arrays of `numpy`.
//!
//! It is Python, in parts that are loaded when they are first needed, over a few loops in Rust.

mod kernels;
mod lists;
mod reading;
mod texts;

use crate::prelude::*;

/// Declares the files `_pandas_NAME.py` of a folder as parts of `pandas`.
macro_rules! parts {
    ($folder:literal: $($name:literal,)*) => {
        &[$(Module::new(concat!("_pandas_", $name))
            .part_of("pandas")
            .source(include_str!(concat!($folder, "/_pandas_", $name, ".py")))),*]
    };
}

pub static GROUPS: &[&[Module]] = &[
    MODULES,
    parts! { ".":
        "functions", "gaps", "outer_methods", "submodules", "support", "types",
    },
    parts! { "columns":
        "arrays", "build", "casts", "categories", "column", "dtypes", "keys", "masked", "moments",
        "operator_methods", "operators", "reductions", "text", "ufuncs", "vector",
    },
    parts! { "grouping":
        "aggregations", "group_counts", "group_functions", "group_methods", "groupby", "grouping", "weighted",
        "window_pairs", "windows",
    },
    parts! { "hosting":
        "crossing",
    },
    parts! { "indexes":
        "categorical", "index", "index_lookup", "index_methods", "intervals", "multi_index",
    },
    parts! { "printing":
        "cells", "index_text", "info", "latex", "options", "printing",
    },
    parts! { "reading":
        "cell_types", "files", "read_csv", "read_excel", "read_json", "row_sources", "table_reader",
        "to_numeric", "workbooks",
    },
    parts! { "reshaping":
        "binning", "concat", "melting", "merging", "ordered_merging", "pivoting", "stacking",
    },
    parts! { "strings":
        "string_results", "strings",
    },
    parts! { "tables":
        "applying", "arithmetic", "assignment", "chaining", "combining", "counting", "describing", "drafts",
        "expression", "filling", "frame", "frame_building", "frame_methods", "frame_statistics", "labels",
        "metadata", "query", "records", "replacing", "sampling", "selection", "series", "series_methods", "shifting",
        "statistics", "table",
    },
    parts! { "times":
        "anchored_offsets", "business_offsets", "calendar", "date_formats", "date_parsing", "datetime_index",
        "frequencies", "inferred_frequency", "nat", "offsets", "period", "period_index", "ranges", "resampling",
        "time_arrays", "time_bins", "time_columns", "time_indexes", "time_members", "time_operators",
        "timedelta", "timedelta_index", "times", "timestamp", "to_datetime", "zones",
    },
    parts! { "writing":
        "csv_writing", "excel_writing", "html", "json_writing", "markdown",
    },
];

static MODULES: &[Module] = &[
    Module::new("pandas")
        .gathering("_pandas_gaps")
        .schema(include_str!("schema.txt"))
        .source(include_str!("pandas.py")),
    Module::new("pandas.api").gathering("_pandas_gaps").source(include_str!("pandas_api.py")),
    Module::new("pandas.api.indexers").source(include_str!("grouping/pandas_api_indexers.py")),
    Module::new("pandas.api.types").source(include_str!("pandas_api_types.py")),
    Module::new("pandas.arrays").gathering("_pandas_gaps").source(include_str!("pandas_arrays.py")),
    Module::new("pandas.core").gathering("_pandas_gaps").source(include_str!("pandas_core.py")),
    Module::new("pandas.core.frame").source(include_str!("pandas_core_frame.py")),
    Module::new("pandas.core.series").source(include_str!("pandas_core_series.py")),
    Module::new("pandas.errors").source(include_str!("pandas_errors.py")),
    Module::new("pandas.testing").source(include_str!("pandas_testing.py")),
    Module::new("pandas.tseries").source(include_str!("times/pandas_tseries.py")),
    Module::new("pandas.tseries.api").source(include_str!("times/pandas_tseries_api.py")),
    Module::new("pandas.tseries.frequencies").source(include_str!("times/pandas_tseries_frequencies.py")),
    Module::new("pandas.tseries.holiday").source(include_str!("times/pandas_tseries_holiday.py")),
    Module::new("pandas.tseries.offsets").source(include_str!("times/pandas_tseries_offsets.py")),
    Module::new("_pandas_errors").part_of("pandas.errors").source(include_str!("_pandas_errors.py")),
    Module::new("_pandas_kernels").natives(&[kernels::FUNCTIONS]),
    Module::new("_pandas_reading").natives(&[reading::FUNCTIONS]),
];
