import pandas as pd

parts = pd.DataFrame({"parent": ["bike", "bike", "wheel", "wheel", "frame"], "child": ["wheel", "frame", "spoke", "rim", "tube"], "qty": [2, 1, 32, 1, 4]})
level = parts[parts.parent == "bike"]
levels = []
while not level.empty:
    levels.append(level)
    step = level.merge(parts, left_on="child", right_on="parent", suffixes=("_up", ""))
    level = step.assign(qty=step.qty * step.qty_up)[parts.columns]
tree = pd.concat(levels, keys=range(len(levels)), names=["depth"])
print(tree)
print(tree.reset_index(level=0).groupby("depth").qty.sum())
cost = pd.Series({"spoke": 0.2, "rim": 11, "tube": 6.5}, name="cost")
print(tree.join(cost, on="child").dropna().eval("qty * cost").sum())
print(tree.merge(cost, left_on="child", right_index=True, how="outer"))
