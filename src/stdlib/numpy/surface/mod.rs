//! The wide part of numpy's interface, which is written in Python over the core.

use super::parts;
use crate::prelude::*;

pub static PARTS: &[Module] = parts!(
    "applying",
    "axes",
    "bases",
    "binary_files",
    "bits",
    "calculus",
    "comparing",
    "dates",
    "editing",
    "gappy_text",
    "histograms",
    "index_objects",
    "inspecting",
    "item_text",
    "iterators",
    "joining",
    "matrices",
    "mismatches",
    "missing",
    "nan_reductions",
    "number_text",
    "padding",
    "polynomials",
    "printing",
    "quantiles",
    "ranges",
    "selecting",
    "series",
    "series_terms",
    "sets",
    "statistics",
    "text_files",
    "text_items",
    "unique_results",
    "windows",
);

pub static SUBMODULES: &[Module] = &[
    Module::new("numpy.lib").gathering("_numpy_missing").schema(include_str!("schema.txt")),
    Module::new("numpy.char").gathering("_numpy_missing").source(include_str!("numpy_char.py")),
    Module::new("numpy.emath").gathering("_numpy_missing").source(include_str!("numpy_emath.py")),
    Module::new("numpy.lib.array_utils").gathering("_numpy_missing").source(include_str!("numpy_lib_array_utils.py")),
    Module::new("numpy.lib.scimath").gathering("_numpy_missing").source(include_str!("numpy_lib_scimath.py")),
    Module::new("numpy.lib.stride_tricks")
        .gathering("_numpy_missing")
        .source(include_str!("numpy_lib_stride_tricks.py")),
    Module::new("numpy.polynomial").gathering("_numpy_missing").source(include_str!("numpy_polynomial.py")),
    Module::new("numpy.polynomial.chebyshev")
        .gathering("_numpy_missing")
        .source(include_str!("numpy_polynomial_chebyshev.py")),
    Module::new("numpy.polynomial.legendre")
        .gathering("_numpy_missing")
        .source(include_str!("numpy_polynomial_legendre.py")),
    Module::new("numpy.polynomial.hermite")
        .gathering("_numpy_missing")
        .source(include_str!("numpy_polynomial_hermite.py")),
    Module::new("numpy.polynomial.hermite_e")
        .gathering("_numpy_missing")
        .source(include_str!("numpy_polynomial_hermite_e.py")),
    Module::new("numpy.polynomial.laguerre")
        .gathering("_numpy_missing")
        .source(include_str!("numpy_polynomial_laguerre.py")),
    Module::new("numpy.polynomial.polynomial")
        .gathering("_numpy_missing")
        .source(include_str!("numpy_polynomial_polynomial.py")),
    Module::new("numpy.strings").gathering("_numpy_missing").source(include_str!("numpy_strings.py")),
    Module::new("numpy.testing").gathering("_numpy_missing").source(include_str!("numpy_testing.py")),
    Module::new("numpy.typing").gathering("_numpy_missing").source(include_str!("numpy_typing.py")),
];
