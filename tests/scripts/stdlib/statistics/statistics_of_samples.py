import statistics as s
from decimal import Decimal as D
from fractions import Fraction as F


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


functions = (s.mean, s.fmean, s.geometric_mean, s.harmonic_mean, s.median, s.median_low, s.median_high, s.median_grouped)
functions += (s.mode, s.multimode, s.variance, s.pvariance, s.stdev, s.pstdev, s.quantiles)
for data in ([1, 3, 3, 5], [0.1, 0.2, 0.7, 1e6], [F(1, 3), F(1, 2), 2], [D("1.10"), D("2.25"), D(4)], []):
    show(*[lambda function=function: function(data) for function in functions])
x, y = [1, 2, 3, 4, 5.5], [2.1, 3.9, 6.2, 6.2, 11.0]
print(s.covariance(x, y), s.correlation(x, y), s.correlation(x, y, method="ranked"), s.linear_regression(x, y))
print(s.linear_regression(x, y, proportional=True), s.fmean(x, y), s.harmonic_mean(x, y), s.variance(x, 3))
print(s.quantiles(y, n=5, method="inclusive"), s.mean(n * n for n in range(4)), s.mean([1e308, 1e308]), s.mode("abb"))
show(lambda: s.mean(["1"]), lambda: s.mean([F(1), 0.5]), lambda: s.stdev([1]), lambda: s.correlation([1, 1], [1, 2]))
show(lambda: s.mean([1, float("inf")]), lambda: s.stdev([1, float("nan")]), lambda: s.quantiles(x, method="other"))

normal = s.NormalDist(100, 15)
print(normal, normal.zscore(130), 2 * normal - normal, s.NormalDist.from_samples(y), normal == s.NormalDist(100.0, 15))
results = [normal.pdf(110), normal.cdf(85), normal.overlap(s.NormalDist(110, 20)), *normal.samples(2, seed=1)]
results += [normal.inv_cdf(p) for p in (0.4, 0.975, 1e-15)]
for kernel in ("normal", "logistic", "sigmoid", "uniform", "triangular", "parabolic", "quartic", "triweight", "cosine"):
    results += s.kde(x, 1.5, kernel)(2.2), s.kde(x, 1.5, kernel, cumulative=True)(2.2), s.kde_random(x, 1, kernel, seed=3)()
print([round(result, 9) for result in results])
show(lambda: normal.inv_cdf(1), lambda: s.NormalDist(0, -1), lambda: s.kde(x, 0))

points = [1, 2, 3]
density = s.kde(points, 1, "triangular")
points[0] = 50
print(density(1), points.append(1.5), density(1))
