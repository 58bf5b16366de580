import numpy as np
import pandas as pd

df = pd.DataFrame({"Qu1": ["apple", "potato", "cheese", "banana", "cheese", "banana", "cheese"], "Qu2": ["sausage", "banana", "apple", "apple", "apple", np.nan, "banana"]})
print(df.where(df.apply(lambda x: x.map(x.value_counts())) >= 2, "other"))
print(df.apply(pd.Series.value_counts))
for col in df:
    counts = df[col].value_counts()
    df.loc[df[col].isin(counts[counts < 3].index), col] = "rare"
print(df)
print(df.stack().value_counts().to_dict())
print(pd.unique(df.values.ravel()))
