import numpy as np
import pandas as pd

s = pd.Series([12.1, 9.8, 11.4, 15.2, 10.9, 13.3, 8.7])
means = pd.Series([s.sample(len(s), replace=True, random_state=i).mean() for i in range(40)])
print(means.quantile([0.025, 0.975]).round(3).tolist())
print(means.describe().round(2).to_string())
trimmed = s[s.between(*s.quantile([0.1, 0.9]))]
print(trimmed.mean(), len(s) / (1 / s).sum(), s.prod() ** (1 / len(s)))
print(s.mean() + np.array([-1, 1]) * 1.96 * s.sem())
