import numpy as np
import pandas as pd

actual = pd.Series(["cat", "dog", "dog", "bird", "cat", "dog"], name="actual")
guess = np.array(["cat", "cat", "dog", "cat", "cat", "dog"])
matrix = pd.crosstab(actual, guess, colnames=["guess"])
print(matrix)
matrix = matrix.reindex(columns=matrix.index, fill_value=0)
print(pd.DataFrame({"precision": np.diag(matrix) / matrix.sum(), "recall": np.diag(matrix) / matrix.sum(axis=1)}))
print(pd.crosstab(actual, guess, margins=True, margins_name="Sum", normalize=True))
print(pd.crosstab(actual, [guess, actual == guess], rownames=["a"], colnames=["g", "hit"], margins=True))
print(pd.crosstab(index=actual, columns="count"))
print(pd.crosstab(actual, guess).apply(lambda row: row / row.sum() * 100, axis=1).round(1).astype(str) + "%")
print(matrix.rename_axis(columns="guess").stack().loc[lambda s: s > 0].reset_index(name="n"))
