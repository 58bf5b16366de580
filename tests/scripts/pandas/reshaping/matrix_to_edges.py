import pandas as pd

distance = pd.DataFrame([[0, 5, 9], [5, 0, 4], [9, 4, 0]], index=list("ABC"), columns=list("ABC"))
edges = distance.stack().reset_index()
print(edges.columns)
edges.columns = ["a", "b", "km"]
edges = edges[edges.a < edges.b]
print(edges)
back = edges.pivot(index="a", columns="b", values="km").reindex(index=distance.index, columns=distance.columns)
print(back.combine_first(back.T).fillna(0).astype(int).equals(distance))
print(pd.lreshape(edges, {"town": ["a", "b"]}).groupby("town").km.min())
print(edges.set_index(["a", "b"]).unstack(fill_value=-1).droplevel(0, axis=1))
print(distance.mask(distance == 0).T.apply(lambda c: c.nsmallest(1).index[0]).to_dict())
print(distance.reset_index().melt("index").pivot_table(index="index", columns="variable", values="value", margins=True).round(1))
