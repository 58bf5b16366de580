import numpy as np
import pandas as pd

df = pd.DataFrame({"sex": ["m", "f", "m", "f", "m"], "age": [30, np.nan, np.nan, 41, 50], "income": [np.nan, 42.0, 38.0, np.nan, 60.0]})
print("before:", df.isna().sum().to_dict())
means = df.groupby("sex")[["age", "income"]].mean()
for column in means:
    gaps = df[column].isna()
    df[f"{column}_missing"] = gaps.astype(int)
    df.loc[gaps, column] = df.loc[gaps, "sex"].map(means[column])
print(df)
print(f"{df.filter(like='missing').to_numpy().mean():.0%} were missing")
print(df.filter(regex="_missing$").value_counts(sort=False))
