import pandas as pd

df = pd.DataFrame([[1, 2, 3, 4, 5]], columns=[" Total Sales ($) ", "unitPrice", "2020\n(est.)", "% of GDP[a]", "Unnamed: 4"])
names = df.columns.str.strip().str.replace(r"(?<=[a-z])(?=[A-Z])", "_", regex=True).str.replace("%", "pct").str.replace(r"\[.*\]|[^\w\s]", "", regex=True)
print(names.str.split().str.join("_").str.lower())
print(df.columns.str.contains(r"\d"), df.columns[df.columns.str.match(r"\d{4}")].tolist())
print(df.columns.str.extract(r"\((.*)\)", expand=False))
print(df.columns.str.partition(" "), df.columns.str.len().values)
print(df.columns.to_series().str.findall(r"[A-Z]").str.len().to_dict())
print(df.loc[:, df.columns.str.startswith(("unit", "%"))].rename(columns=lambda c: c.upper()))
print(df.columns.str.cat(sep="|"), df.columns.str[:3].duplicated().any())
