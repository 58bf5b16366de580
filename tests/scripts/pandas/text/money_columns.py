import pandas as pd

df = pd.DataFrame({"Film": ["Alpha (2009)", "Beta: Part II (2011)†", " gamma[3] ", "Delta (TV)"], "Gross": ["$2,787,965,087", "$1.3 billion", "$950 million", None], "Share": ["12.5%", "7 %", "<1%", "n/a"]})
df["Year"] = df.Film.str.extract(r"\((\d{4})\)")[0].astype("Int64")
df["Film"] = df.Film.str.replace(r"\[.*?\]|\(.*?\)|†", "", regex=True).str.strip().str.title()
parts = df.Gross.str.extract(r"\$(?P<number>[\d,.]+)\s*(?P<unit>\w+)?")
print(parts)
df["usd"] = parts.number.str.replace(",", "").astype(float) * parts.unit.map({"billion": 1e9, "million": 1e6}).fillna(1)
df["Share"] = pd.to_numeric(df.Share.str.strip("<% "), errors="coerce") / 100
print(df)
print(df.usd.map("${:,.0f}".format).tolist())
print(df[df.Gross.str.contains("illion")].Film.str.cat(sep=" | "))
print(df.Gross.str.len(), df.Film.str.split().str.len().max())
