import pandas as pd

df = pd.DataFrame({"card": [4111111111111111, 5500005555555559], "sku": [7, 1234], "name": ["ann LEE", "o'neil-smith bob"], "note": ["call 555-0100 or 555-0199", None]})
text = df.card.astype(str)
print((text.str[:4] + " **** " + text.str[-4:]).tolist(), df.sku.astype(str).str.pad(6, fillchar="0").radd("SKU-").tolist())
print(df.name.str.title().str.findall(r"[A-Z]").str.join(".") + ".")
print(df.note.str.replace(r"\d(?=[\d-]{4})", "X", regex=True), df.note.str.count(r"\d{3}-\d{4}").sum())
print(df.name.str.split().apply(lambda words: pd.Series(words, index=["first", "last"])).apply(lambda c: c.str.capitalize()))
print(df[["name", "note"]].stack().str.len().unstack())
print(df.fillna("").astype(str).agg(" | ".join, axis=1).tolist())
print(text.apply(list).explode().astype(int).groupby(level=0).sum().tolist(), df.name.str.len().astype(str).str.isdecimal().all())
