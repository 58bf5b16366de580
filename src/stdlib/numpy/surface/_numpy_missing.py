"""The error for a name that a module of numpy does not have here."""

from _numpy_support import unsupported

__all__: list[str] = []

# What to write in place of each name that numpy 2.0 removed.
_REPLACED = {
    "NaN": "np.nan", "Inf": "np.inf", "Infinity": "np.inf", "infty": "np.inf", "PINF": "np.inf", "NINF": "-np.inf",
    "PZERO": "0.0", "NZERO": "-0.0", "float_": "np.float64", "complex_": "np.complex128", "cfloat": "np.complex128",
    "longfloat": "np.longdouble", "singlecomplex": "np.complex64", "longcomplex": "np.clongdouble",
    "clongfloat": "np.clongdouble", "string_": "np.bytes_", "unicode_": "np.str_", "alltrue": "np.all",
    "sometrue": "np.any", "round_": "np.round", "mat": "np.asmatrix", "issctype": "issubclass(rep, np.generic)",
    "obj2sctype": "np.dtype(obj).type", "sctype2char": "np.dtype(obj).char", "issubsctype": "np.issubdtype",
    "issubclass_": "issubclass", "cast": "np.asarray(arr, dtype=dtype)", "source": "inspect.getsource",
    "fastCopyAndTranspose": "arr.T.copy()", "safe_eval": "ast.literal_eval", "nbytes": "np.dtype(<dtype>).itemsize",
    "recfromtxt": "np.genfromtxt", "recfromcsv": "np.genfromtxt", "asfarray": "np.asarray",
    "find_common_type": "np.result_type", "set_string_function": "np.set_printoptions", "geterrobj": "np.errstate",
    "seterrobj": "np.errstate", "compare_chararrays": "np.char.compare_chararrays",
}  # fmt: skip
# Names that are gone too. Real numpy gives no advice for them, so ours goes in a note and the message is the same.
_FORGOTTEN = {
    "NAN": "np.nan", "bool8": "np.bool_", "int0": "np.intp", "uint0": "np.uintp", "in1d": "np.isin",
    "trapz": "np.trapezoid", "row_stack": "np.vstack", "product": "np.prod", "cumproduct": "np.cumprod",
    "msort": "np.sort(a, axis=0)", "math": "import math", "asscalar": "a.item()", "unicode": "np.str_",
    "AxisError": "np.exceptions.AxisError", "RankWarning": "np.exceptions.RankWarning",
    "ComplexWarning": "np.exceptions.ComplexWarning",
    "VisibleDeprecationWarning": "np.exceptions.VisibleDeprecationWarning",
}  # fmt: skip
_BUILTIN_ALIASES = ("float", "int", "complex", "object", "str")
# The names that real numpy has and this one lacks.
_LACKING = {
    "numpy": """
        asmatrix bmat matrix matlib ma rec recarray record void memmap half float128
        csingle complex256 clongdouble core ctypeslib f2py dtypes from_dlpack fromregex get_include getbufsize
        setbufsize info nested_iters show_config show_runtime test typename sctypeDict
        ScalarType einsum_path version __array_namespace_info__
    """,
    "numpy.char": "array asarray chararray",
    "numpy.lib": "Arrayterator NumpyVersion add_docstring add_newdoc format introspect mixins npyio recfunctions",
    "numpy.lib.array_utils": "byte_bounds",
    "numpy.polynomial": "polyutils",
    "numpy.random": "bit_generator get_bit_generator mtrand set_bit_generator",
    "numpy.testing": """
        assert_array_compare assert_no_gc_cycles assert_string_equal break_cycles build_err_msg check_support_sve
        clear_and_catch_warnings decorate_methods jiffies measure memusage overrides print_assert_equal rundocs
        runstring suppress_warnings tempdir temppath run_threaded verbose IgnoreException KnownFailureException SkipTest
        TestCase BLAS_SUPPORTS_FPE HAS_LAPACK64 HAS_REFCOUNT HAS_SUBPROCESSES IS_64BIT IS_EDITABLE IS_INSTALLED IS_IOS
        IS_MUSL IS_PYPY IS_PYSTON IS_WASM NOGIL_BUILD NUMPY_ROOT
    """,
    "numpy.typing": "NBitBase",
}


def error_for(module_name: str, name: str) -> Exception:
    """What reading `name` from that module raises."""
    if name in _LACKING.get(module_name, "").split():
        return unsupported(f"{module_name}.{name}")
    message = f"module {module_name!r} has no attribute {name!r}"
    if module_name != "numpy":
        return AttributeError(message)
    if name in _REPLACED:
        return AttributeError(f"`np.{name}` was removed in the NumPy 2.0 release. Use `{_REPLACED[name]}` instead.")
    if name in _BUILTIN_ALIASES:
        return AttributeError(f"{message}.\n`np.{name}` was a deprecated alias for the builtin `{name}`. Use `{name}`.")
    error = AttributeError(message)
    if name in _FORGOTTEN:
        error.add_note(f"numpy 2.6 no longer has it: use `{_FORGOTTEN[name]}`.")
    return error
