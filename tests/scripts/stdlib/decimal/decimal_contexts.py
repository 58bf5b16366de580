import copy
import decimal
from decimal import Context, Decimal as D, getcontext, localcontext, setcontext


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


print(getcontext(), decimal.BasicContext, decimal.ExtendedContext, decimal.IEEEContext(64), sep="\n")
with localcontext(prec=5, rounding=decimal.ROUND_DOWN) as context:
    print(D(2) / 3, +D("1.234567"), D("1.234567"), context is getcontext(), context)
    with localcontext() as inner:
        inner.prec = 60
        print(D(2).sqrt(), D(1).exp(), D(3).ln())
print(getcontext())

quiet = Context(prec=3, Emin=-9, Emax=9, traps=[])
print(quiet.divide(1, 0), quiet.multiply(D("1e9"), 10), quiet.divide(D("1e-9"), 3000), quiet.create_decimal("x"), quiet)
print([signal.__name__ for signal, is_set in quiet.flags.items() if is_set], quiet.Etiny(), quiet.Etop())
quiet.clear_flags()
quiet.traps[decimal.Inexact] = True
print(quiet.traps, quiet.flags == quiet.flags.copy(), copy.deepcopy(quiet), quiet.copy() is quiet)
show(lambda: quiet.divide(1, 3), lambda: quiet.add(1, 1.5), lambda: quiet.flags[int], lambda: Context(prec=0))
show(lambda: Context(rounding="x"), lambda: Context(traps={}), lambda: setcontext(1), lambda: localcontext(1))
print(Context(prec=decimal.MAX_PREC).divide(1, 1024), Context(capitals=0).to_sci_string(D("1e9")))
print(Context(prec=4, Emax=6, clamp=1).create_decimal("1e6"), quiet.number_class(D("1e-10")))

with localcontext() as context:
    context.traps[decimal.FloatOperation] = True
    show(lambda: D(0.5), lambda: D(1) < 0.5, lambda: D(1) == 1.0, lambda: D.from_float(0.5))
setcontext(decimal.ExtendedContext)
print(D(1) / 7, D(0) / 0, decimal.ExtendedContext.flags[decimal.Inexact])
print(issubclass(decimal.DivisionByZero, ZeroDivisionError), issubclass(decimal.Underflow, decimal.Subnormal))
