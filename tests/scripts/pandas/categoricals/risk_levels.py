import pandas as pd

risk = pd.CategoricalDtype(["low", "medium", "high"], ordered=True)
df = pd.DataFrame({"before": ["low", "high", "medium", "high"], "after": ["medium", "low", "medium", "high"]}).astype(risk)
print(df.before < df.after)
print(df.max(), df.apply(lambda c: c.cat.codes).diff(axis=1).after.tolist())
print(df.before.cat.reorder_categories(["high", "medium", "low"]).sort_values().tolist())
print(df.value_counts().head(4))
print(df.before.shift().values)
print(df.before.where(df.before != "high", "medium").value_counts(normalize=True))
print(df.before.astype(str) + "→" + df.after.astype(str))
df.info()
