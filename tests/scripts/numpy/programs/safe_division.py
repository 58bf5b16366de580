import numpy as np

clicks, views = np.array([5, 0, 3, 2]), np.array([50, 0, 0, 8])
print(np.divide(clicks, views, out=np.zeros(4), where=views != 0))
with np.errstate(divide="ignore", invalid="ignore"):
    raw = clicks / views
print(raw, np.isfinite(raw), np.nan_to_num(raw, posinf=1))
