import io

import pandas as pd

df = pd.read_csv(io.StringIO("age,cabin,port,fare\n22,,S,7.25\n38,C85,C,71.2833\n,,S,7.925\n35,C123,,53.1\n,,Q,\n54,E46,S,51.8625\n"))
print(df.isnull().sum())
print((df.isnull().mean() * 100).round(2).sort_values(ascending=False))
df = df.dropna(axis=1, thresh=len(df) * 0.6)
for col in df.columns:
    if pd.api.types.is_numeric_dtype(df[col]):
        df[col] = df[col].fillna(df[col].mean())
    else:
        df[col] = df[col].fillna(df[col].mode()[0])
print(df)
print(df.isna().values.any(), df.isna().sum().sum())
