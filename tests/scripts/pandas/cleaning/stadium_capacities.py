import pandas as pd

table = {"header": ["Team", "Stadium", "Capacity", "Opened"], "rows": [["Ajax", "ArenA", "55 865", "1996"], ["PSV", "Philips", "35 000", "1910 (1999)"], ["AZ", "AFAS", "19 478", "c. 2006"], ["NEC", "Goffert", "TBA", "—"]]}
df = pd.DataFrame(table["rows"], columns=table["header"])
df["Capacity"] = pd.to_numeric(df["Capacity"].str.replace(" ", ""), errors="coerce")
df["Opened"] = df["Opened"].str.extract(r"(\d{4})").astype("float").astype("Int64")
print(df.head())
print(df[df["Opened"] > 1990]["Team"].tolist())
print(df["Capacity"].max() - df["Capacity"].min(), df["Opened"].min())
print(df[df["Capacity"] > df.loc[df["Team"] == "AZ", "Capacity"].iloc[0]].shape[0])
print(df.sort_values("Opened", ascending=False).iloc[0].tolist())
