import numpy as np
import pandas as pd

df = pd.DataFrame({"true": list("aabbbcc"), "pred": list("abbbcca")})
labels = sorted(df.true.unique())
matrix = pd.DataFrame(0, labels, labels)
for t, p in df.values:
    matrix.loc[t, p] += 1
hits = pd.Series(np.diag(matrix), index=labels)
report = pd.DataFrame({"precision": hits / matrix.sum(), "recall": hits / matrix.sum(axis=1), "support": matrix.sum(axis=1)})
report["f1"] = 2 / (1 / report.precision + 1 / report.recall)
report.loc["macro"] = report.mean()
print(report.round(3))
print((df.true == df.pred).mean(), np.trace(matrix) / matrix.values.sum())
