"""Imports a submodule when a script first reaches it as an attribute."""


def submodule(name):
    module: Any
    match name:
        case "api":
            import pandas.api as module
        case "arrays":
            import pandas.arrays as module
        case "errors":
            import pandas.errors as module
        case "offsets":
            import pandas.tseries.offsets as module
        case "tseries":
            import pandas.tseries as module
        case "testing":
            import pandas.testing as module
    return module
