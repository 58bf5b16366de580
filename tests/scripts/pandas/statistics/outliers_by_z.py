import numpy as np
import pandas as pd

np.random.seed(3)
df = pd.DataFrame({"charges": np.append(np.random.normal(1000, 150, 40), [2500, -300]).round(2)})
z = (df["charges"] - df["charges"].mean()) / df["charges"].std(ddof=0)
outliers = df[np.abs(z) > 3]
print(outliers)
q1, q3 = df["charges"].quantile([0.25, 0.75])
iqr = q3 - q1
inside = df["charges"].between(q1 - 1.5 * iqr, q3 + 1.5 * iqr)
print(f"@q1[{q1:.2f}] @q3[{q3:.2f}] @count[{(~inside).sum()}]")
print(round(df.charges.skew(), 4), round(df.charges.kurtosis(), 4), round(df.charges.sem(), 4))
print(df.charges.clip(q1, q3).describe())
