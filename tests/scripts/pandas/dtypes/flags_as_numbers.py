import pandas as pd

df = pd.DataFrame({"a": [True, False, True], "b": [False, False, True], "n": [2, 3, 4]})
print(df.a.astype(int) + df.b, df.a * df.n, sep="\n")
print(df.sum(), df.mean().round(2).to_dict(), df.sum(axis=1).tolist())
print(df.a.shift(fill_value=False).tolist(), (df.a & ~df.a.shift(1, fill_value=False)).cumsum().tolist())
print((df[["a", "b"]] * 1).values, df.values.dtype)
print(df.corr().round(2))
print(df.a.replace({True: 1, False: 0}).dtype, df.a.map({True: 1, False: 0}).dtype, df.max().tolist())
