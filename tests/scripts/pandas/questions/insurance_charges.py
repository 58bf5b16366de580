import io

import numpy as np
import pandas as pd

rng = np.random.default_rng(3)
n = 300
source = pd.DataFrame({"age": rng.integers(18, 65, n), "sex": rng.choice(["male", "female"], n), "bmi": rng.normal(30, 6, n).round(2), "region": rng.choice(["ne", "nw", "se", "sw"], n), "charges": rng.lognormal(9, 0.8, n)})
df = pd.read_csv(io.StringIO(source.to_csv(index=False)))
print(df)
q1, q3 = df.charges.quantile([0.25, 0.75])
outliers = df[~df.charges.between(q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1))]
print(len(outliers), outliers.charges.mean(), df.charges.sum())
X = pd.get_dummies(df.drop(columns="charges"), columns=["sex", "region"], drop_first=True).astype(float)
print(pd.Series(np.linalg.lstsq(np.c_[np.ones(n), X], df.charges, rcond=None)[0][1:], index=X.columns).round(2))
print(df.pivot_table("charges", pd.cut(df.age, [17, 30, 45, 64]), "sex", aggfunc="median").round())
print(df.groupby(["region", "sex"]).bmi.std().unstack().to_dict())
