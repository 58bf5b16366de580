import pandas as pd

df = pd.DataFrame({"email": ["A@x.com", "a@x.com ", "b@x.com", None, None, "b@x.com"], "seen": [3, 9, 1, 4, 5, 2], "keep": ["no", "yes", "no", "no", "yes", "no"]})
df["email"] = df.email.str.strip().str.lower()
print(df.duplicated("email").sum())
print(df[df.duplicated(subset=["email"], keep=False)].index.tolist())
print(df.sort_values("seen").drop_duplicates("email", keep="last").sort_index())
print(df.loc[(df.keep == "yes") | ~df.email.duplicated()])
print(df.email.nunique(), df.email.nunique(dropna=False), df.email.is_unique)
print(df.email.unique())
print(df[["email", "keep"]].value_counts(dropna=False).reset_index())
