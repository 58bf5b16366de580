import pandas as pd

df = pd.DataFrame({"smoker": ["yes", "no", "Yes", "NO"], "insured": ["Y", "N", None, "Y"], "level": ["low", "high", "mid", "low"]})
df["smoker"] = df["smoker"].str.lower().replace({"yes": 1, "no": 0})
df["insured"] = df["insured"].map({"Y": True, "N": False})
df["level"] = df["level"].replace(["low", "mid", "high"], [1, 2, 3])
print(df)
print(df.dtypes)
print(df["smoker"].mean(), df["insured"].sum(), df["level"].describe())
df = df.infer_objects()
print(df.dtypes.value_counts())
print(df["insured"].fillna(False).astype(int).tolist())
