import numpy as np

r = np.random
r.seed(3)
for law, args in [(r.lognormal, (0, 0.5)), (r.standard_t, (4,)), (r.pareto, (3,)), (r.weibull, (1.5,)),
                   (r.chisquare, (2,)), (r.f, (3, 9)), (r.laplace, (0, 1)), (r.triangular, (0, 1, 4))]:
    print(law(*args, size=3))
