import pandas as pd

df = pd.DataFrame({"order": [1, 2, 3], "items": ["pen|ink", "pad", "pen|pad|clip"], "counts": ["2|1", "5", "1|1|10"]})
lists = df.set_index("order").apply(lambda c: c.str.split("|"))
long = lists.explode(["items", "counts"]).astype({"counts": int})
print(long)
print(lists.apply(pd.Series.explode).reset_index().dtypes)
basket = long.pivot_table(index="order", columns="items", values="counts", fill_value=0)
print(basket, basket.dtypes.unique(), sep="\n")
pairs = long.reset_index().merge(long.reset_index(), on="order").query("items_x != items_y")
print(pairs.groupby(["items_x", "items_y"]).size().nlargest(3))
print(long.set_index(long.groupby(level=0).cumcount(), append=True)["items"].unstack().add_prefix("item_"))
print(long["items"].repeat(long.counts.clip(upper=2)).tolist())
