"""Rejection samplers. Each takes the function that draws from [0, 1)."""

from math import acos, cos, e, exp, floor, lgamma, log, log2, pi, sqrt, tau

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    type Draw = Callable[[], float]


def von_mises(draw: Draw, mean: float, concentration: float) -> float:
    """Best and Fisher's method (1979), with a wrapped Cauchy envelope."""
    if concentration <= 1e-6:
        return tau * draw()
    half = 0.5 / concentration
    envelope = half + sqrt(1.0 + half * half)
    while True:
        cosine = cos(pi * draw())
        ratio = cosine / (envelope + cosine)
        height = draw()
        if height < 1.0 - ratio * ratio or height <= (1.0 - ratio) * exp(ratio):
            break
    inverse = 1.0 / envelope
    angle = acos((inverse + cosine) / (1.0 + inverse * cosine))
    return (mean + angle if draw() > 0.5 else mean - angle) % tau


def gamma(draw: Draw, shape: float) -> float:
    """A gamma variate of scale 1."""
    if shape == 1.0:
        return -log(1.0 - draw())
    return _gamma_peaked(draw, shape) if shape > 1.0 else _gamma_falling(draw, shape)


def _gamma_peaked(draw: Draw, shape: float) -> float:
    """Cheng's algorithm GB (1977)."""
    spread = sqrt(2.0 * shape - 1.0)
    while True:
        first = draw()
        if not 1e-7 < first < 0.9999999:
            continue
        area = first * first * (1.0 - draw())
        logistic = log(first / (1.0 - first)) / spread
        candidate = shape * exp(logistic)
        bound = shape - log(4.0) + (shape + spread) * logistic - candidate
        if bound + (1.0 + log(4.5)) - 4.5 * area >= 0.0 or bound >= log(area):
            return candidate


def _gamma_falling(draw: Draw, shape: float) -> float:
    """Ahrens and Dieter's algorithm GS (1974)."""
    span = (e + shape) / e
    while True:
        position = span * draw()
        if position <= 1.0:
            candidate: float = position ** (1.0 / shape)
            chance = exp(-candidate)
        else:
            candidate = -log((span - position) / shape)
            chance = candidate ** (shape - 1.0)
        if draw() <= chance:
            return candidate


def binomial(draw: Draw, trials: int, p: float) -> int:
    if p == 0.0:
        return 0
    if p == 1.0:
        return trials
    if trials == 1:
        return int(draw() < p)
    if p > 0.5:
        return trials - binomial(draw, trials, 1.0 - p)
    return _binomial_by_gaps(draw, trials, p) if trials * p < 10.0 else _binomial_by_rejection(draw, trials, p)


def _binomial_by_gaps(draw: Draw, trials: int, p: float) -> int:
    """Counts the geometric gaps between successes that fit into the trials (Devroye, 1980)."""
    rate = log2(1.0 - p)
    successes = used = 0
    while rate:
        if not (uniform := draw()):
            continue
        used += floor(log2(uniform) / rate) + 1
        if used > trials:
            break
        successes += 1
    return successes


def _binomial_by_rejection(draw: Draw, trials: int, p: float) -> int:
    """Hörmann's transformed rejection with squeeze, BTRS (1993)."""
    deviation = sqrt(trials * p * (1.0 - p))
    width = 1.15 + 2.53 * deviation
    tail = -0.0873 + 0.0248 * width + 0.01 * p
    while True:
        offset = draw() - 0.5
        margin = 0.5 - abs(offset)
        if not margin:
            continue
        candidate = floor((2.0 * tail / margin + width) * offset + (trials * p + 0.5))
        if not 0 <= candidate <= trials:
            continue
        height = draw()
        if margin >= 0.07 and height <= 0.92 - 4.2 / width:
            return candidate
        height *= (2.83 + 5.1 / width) * deviation / (tail / (margin * margin) + width)
        mode = floor((trials + 1) * p)
        ways = lgamma(mode + 1) + lgamma(trials - mode + 1) - lgamma(candidate + 1) - lgamma(trials - candidate + 1)
        if not height or log(height) <= ways + (candidate - mode) * log(p / (1.0 - p)):
            return candidate
