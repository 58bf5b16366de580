import pandas as pd

df = pd.DataFrame([["1", "Lagos", "8,048,430", "12.3%", "[a]"], ["2", "Kano", "2,828,861", "−0.4%", ""], ["=3", "Ibadan", "2,559,853", "+1.9%", "[b]"], ["=3", "Abuja", "2,559,853", "n/a", ""], ["—", "Nigeria", "15,996,997", "", ""]],
                  columns=["Rank", "City", "Population\n(2006)", "Change", "Ref."])
df.columns = df.columns.str.replace(r"\s+", " ", regex=True)
df = df[df.Rank.str.contains(r"\d")].drop("Ref.", axis="columns")
df = df.assign(Rank=df.Rank.str.lstrip("=").astype(int), pop=df["Population (2006)"].str.replace(",", "").astype(int))
df["Change"] = df.Change.str.translate(str.maketrans({"−": "-", "%": None})).apply(pd.to_numeric, errors="coerce") / 100
df["before"] = (df["pop"] / (1 + df.Change)).round(-3)
print(df)
print(df["pop"].duplicated(keep=False).sum(), df.Change.lt(0).any(), df.before.sum())
