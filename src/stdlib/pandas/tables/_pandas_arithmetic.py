"""The operators as methods, such as `add` and `eq`, which take an axis, a level and a value for the missing."""


class SeriesArithmetic:
    def add(self, other, level=None, fill_value=None, axis=0):
        return self._combine("add", other, False, axis, level, fill_value)

    def radd(self, other, level=None, fill_value=None, axis=0):
        return self._combine("add", other, True, axis, level, fill_value)

    def sub(self, other, level=None, fill_value=None, axis=0):
        return self._combine("sub", other, False, axis, level, fill_value)

    def rsub(self, other, level=None, fill_value=None, axis=0):
        return self._combine("sub", other, True, axis, level, fill_value)

    def mul(self, other, level=None, fill_value=None, axis=0):
        return self._combine("mul", other, False, axis, level, fill_value)

    def rmul(self, other, level=None, fill_value=None, axis=0):
        return self._combine("mul", other, True, axis, level, fill_value)

    def truediv(self, other, level=None, fill_value=None, axis=0):
        return self._combine("truediv", other, False, axis, level, fill_value)

    def rtruediv(self, other, level=None, fill_value=None, axis=0):
        return self._combine("truediv", other, True, axis, level, fill_value)

    def floordiv(self, other, level=None, fill_value=None, axis=0):
        return self._combine("floordiv", other, False, axis, level, fill_value)

    def rfloordiv(self, other, level=None, fill_value=None, axis=0):
        return self._combine("floordiv", other, True, axis, level, fill_value)

    def mod(self, other, level=None, fill_value=None, axis=0):
        return self._combine("mod", other, False, axis, level, fill_value)

    def rmod(self, other, level=None, fill_value=None, axis=0):
        return self._combine("mod", other, True, axis, level, fill_value)

    def pow(self, other, level=None, fill_value=None, axis=0):
        return self._combine("pow", other, False, axis, level, fill_value)

    def rpow(self, other, level=None, fill_value=None, axis=0):
        return self._combine("pow", other, True, axis, level, fill_value)

    def eq(self, other, level=None, fill_value=None, axis=0):
        return self._combine("eq", other, False, axis, level, fill_value)

    def ne(self, other, level=None, fill_value=None, axis=0):
        return self._combine("ne", other, False, axis, level, fill_value)

    def lt(self, other, level=None, fill_value=None, axis=0):
        return self._combine("lt", other, False, axis, level, fill_value)

    def le(self, other, level=None, fill_value=None, axis=0):
        return self._combine("le", other, False, axis, level, fill_value)

    def gt(self, other, level=None, fill_value=None, axis=0):
        return self._combine("gt", other, False, axis, level, fill_value)

    def ge(self, other, level=None, fill_value=None, axis=0):
        return self._combine("ge", other, False, axis, level, fill_value)

    def divmod(self, other, level=None, fill_value=None, axis=0):
        return self.floordiv(other, level, fill_value, axis), self.mod(other, level, fill_value, axis)

    def rdivmod(self, other, level=None, fill_value=None, axis=0):
        return self.rfloordiv(other, level, fill_value, axis), self.rmod(other, level, fill_value, axis)

    div = divide = truediv
    rdiv = rtruediv
    multiply = mul
    subtract = sub


class FrameArithmetic:
    def add(self, other, axis="columns", level=None, fill_value=None):
        return self._combine("add", other, False, axis, level, fill_value)

    def radd(self, other, axis="columns", level=None, fill_value=None):
        return self._combine("add", other, True, axis, level, fill_value)

    def sub(self, other, axis="columns", level=None, fill_value=None):
        return self._combine("sub", other, False, axis, level, fill_value)

    def rsub(self, other, axis="columns", level=None, fill_value=None):
        return self._combine("sub", other, True, axis, level, fill_value)

    def mul(self, other, axis="columns", level=None, fill_value=None):
        return self._combine("mul", other, False, axis, level, fill_value)

    def rmul(self, other, axis="columns", level=None, fill_value=None):
        return self._combine("mul", other, True, axis, level, fill_value)

    def truediv(self, other, axis="columns", level=None, fill_value=None):
        return self._combine("truediv", other, False, axis, level, fill_value)

    def rtruediv(self, other, axis="columns", level=None, fill_value=None):
        return self._combine("truediv", other, True, axis, level, fill_value)

    def floordiv(self, other, axis="columns", level=None, fill_value=None):
        return self._combine("floordiv", other, False, axis, level, fill_value)

    def rfloordiv(self, other, axis="columns", level=None, fill_value=None):
        return self._combine("floordiv", other, True, axis, level, fill_value)

    def mod(self, other, axis="columns", level=None, fill_value=None):
        return self._combine("mod", other, False, axis, level, fill_value)

    def rmod(self, other, axis="columns", level=None, fill_value=None):
        return self._combine("mod", other, True, axis, level, fill_value)

    def pow(self, other, axis="columns", level=None, fill_value=None):
        return self._combine("pow", other, False, axis, level, fill_value)

    def rpow(self, other, axis="columns", level=None, fill_value=None):
        return self._combine("pow", other, True, axis, level, fill_value)

    def eq(self, other, axis="columns", level=None):
        return self._combine("eq", other, False, axis, level, None)

    def ne(self, other, axis="columns", level=None):
        return self._combine("ne", other, False, axis, level, None)

    def lt(self, other, axis="columns", level=None):
        return self._combine("lt", other, False, axis, level, None)

    def le(self, other, axis="columns", level=None):
        return self._combine("le", other, False, axis, level, None)

    def gt(self, other, axis="columns", level=None):
        return self._combine("gt", other, False, axis, level, None)

    def ge(self, other, axis="columns", level=None):
        return self._combine("ge", other, False, axis, level, None)

    div = divide = truediv
    rdiv = rtruediv
    multiply = mul
    subtract = sub
