"""Window functions, and the special functions that go with them."""

from _numpy_support import Array, ArrayLike, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["bartlett", "blackman", "hamming", "hanning", "i0", "kaiser", "sinc"]

# Chebyshev coefficients, the highest first, worked out to 45 digits and rounded: those of exp(-x) I0(x) on [0, 8], and
# those of exp(-x) sqrt(x) I0(x) beyond 8 as a function of 16 / x - 1.
_NEAR = (
    -4.4153416464793395e-18, 3.3307945188222384e-17, -2.431279846547955e-16, 1.715391285555133e-15,
    -1.1685332877993451e-14, 7.676185498604936e-14, -4.856446783111929e-13, 2.95505266312964e-12,
    -1.726826291441556e-11, 9.675809035373237e-11, -5.189795601635263e-10, 2.6598237246823866e-09,
    -1.300025009986248e-08, 6.046995022541919e-08, -2.670793853940612e-07, 1.1173875391201037e-06,
    -4.4167383584587505e-06, 1.6448448070728896e-05, -5.754195010082104e-05, 0.00018850288509584165,
    -0.0005763755745385824, 0.0016394756169413357, -0.004324309995050576, 0.010546460394594998, -0.02373741480589947,
    0.04930528423967071, -0.09490109704804764, 0.17162090152220877, -0.3046826723431984, 0.6767952744094761,
)  # fmt: skip
_FAR = (
    -7.233180487874754e-18, -4.830504485944182e-18, 4.46562142029676e-17, 3.461222867697461e-17,
    -2.8276239805165836e-16, -3.425485619677219e-16, 1.7725601330565263e-15, 3.8116806693526224e-15,
    -9.554846698828307e-15, -4.150569347287222e-14, 1.54008621752141e-14, 3.8527783827421426e-13, 7.180124451383666e-13,
    -1.7941785315068062e-12, -1.3215811840447713e-11, -3.1499165279632416e-11, 1.1889147107846439e-11,
    4.94060238822497e-10, 3.3962320257083865e-09, 2.266668990498178e-08, 2.0489185894690638e-07, 2.8913705208347567e-06,
    6.889758346916825e-05, 0.0033691164782556943, 0.8044904110141088,
)  # fmt: skip


def _trivial(M: float) -> Array:
    return np.ones(int(M == 1))


def _offsets(M: float) -> Array:
    """Twice the distance of each point from the middle."""
    return np.arange(1.0 - M, float(M), 2)


def bartlett(M: float) -> Array:
    """The triangular window."""
    return 1 - abs(_offsets(M)) / (float(M) - 1) if M > 1 else _trivial(M)


def hanning(M: float) -> Array:
    """The Hann window."""
    return 0.5 + 0.5 * np.cos(np.pi * _offsets(M) / (float(M) - 1)) if M > 1 else _trivial(M)


def hamming(M: float) -> Array:
    """The Hamming window."""
    return 0.54 + 0.46 * np.cos(np.pi * _offsets(M) / (float(M) - 1)) if M > 1 else _trivial(M)


def blackman(M: float) -> Array:
    """The Blackman window."""
    if M <= 1:
        return _trivial(M)
    angles = np.pi * _offsets(M) / (float(M) - 1)
    return 0.42 + 0.5 * np.cos(angles) + 0.08 * np.cos(2.0 * angles)


def kaiser(M: float, beta: float) -> Array:
    """The Kaiser window."""
    if M == 1:
        return _trivial(M)
    middle = (float(M) - 1) / 2.0
    return i0(float(beta) * np.sqrt(1 - ((np.arange(float(M)) - middle) / middle) ** 2.0)) / i0(float(beta))


def _chebyshev(doubled: Array, coefficients: tuple[float, ...]) -> Array:
    """A Chebyshev series at half of `doubled`, by Clenshaw's recurrence."""
    latest, previous, earlier = coefficients[0], 0.0, 0.0
    for coefficient in coefficients[1:]:
        latest, previous, earlier = doubled * latest - previous + coefficient, latest, previous
    return 0.5 * (latest - earlier)


def i0(x: ArrayLike) -> Array:
    """The modified Bessel function of the first kind and order zero."""
    x = np.asarray(x)
    if x.dtype.kind == "c":
        raise TypeError("i0 not supported for complex values")
    x = np.array(abs(x if x.dtype.kind == "f" else x.astype(float)))
    is_near = x <= 8.0
    near, far = x[is_near], x[~is_near]
    x[is_near] = np.exp(near) * _chebyshev(near / 2.0 - 2, _NEAR)
    # The exponential alone would overflow before the result does.
    root = np.exp(far / 2)
    x[~is_near] = root * (_chebyshev(32.0 / far - 2.0, _FAR) / np.sqrt(np.where(far == np.inf, 1, far))) * root
    return x


def sinc(x: ArrayLike) -> Any:
    """`sin(pi x) / (pi x)`, which is 1 at zero."""
    angles = np.pi * np.asarray(x)
    angles = np.where(angles == 0, 1e-20, angles)
    return np.sin(angles) / angles
