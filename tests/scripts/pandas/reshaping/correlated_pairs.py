import numpy as np
import pandas as pd

np.random.seed(10)
df = pd.DataFrame(np.random.rand(10, 5), columns=list("ABCDE"))
corr = df.corr()
upper = corr.where(np.triu(np.ones(corr.shape), k=1).astype(bool))
pairs = upper.stack().dropna().rename_axis(["x", "y"]).rename("r")
print(pairs[pairs.abs() > 0.3].to_frame())
print(corr.abs().unstack().sort_values(ascending=False, kind="stable").drop_duplicates().iloc[1:4])
print(upper.reset_index().melt(id_vars="index").dropna().nlargest(2, "value"))
flat = df.head(2).stack()
flat.index = flat.index.map("{0[1]}_{0[0]}".format)
print(flat.to_frame().T)
print(df.apply(lambda column: pd.qcut(column, 2, labels=["lo", "hi"])).apply(pd.Series.value_counts))
print(df.corr(method="spearman").loc["A"].to_dict())
