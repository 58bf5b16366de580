import pandas as pd

s = pd.Series({("a", "x"): 1, ("a", "y"): 2, ("b", "x"): 3})
s.index.names = ["outer", "inner"]
print(s)
print(s.index)
print(s["a"], s[:, "x"], s.loc[[("b", "x")]], sep="\n")
print(s.index.levels, s.index.unique("outer"))
s.index = s.index.set_levels(s.index.levels[1].str.upper(), level=1)
print(s.reindex(pd.MultiIndex.from_product(s.index.levels), fill_value=0))
print(s.rename(index={"a": "A"}, level=0).to_dict())
print(s.div(pd.Series({"a": 3, "b": 3}), level="outer").round(2))
print(s.drop("X", level="inner").reset_index(name="n"))
print(s.index.map("{0[0]}-{0[1]}".format))
