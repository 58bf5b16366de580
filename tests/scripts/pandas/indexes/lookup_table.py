import pandas as pd

rates = pd.DataFrame([[1.0, 0.92, 0.79], [1.09, 1.0, 0.86]], index=pd.Index(["USD", "EUR"], name="from"), columns=pd.Index(["USD", "EUR", "GBP"], name="to"))
orders = pd.DataFrame({"from": ["EUR", "USD"], "to": ["GBP", "EUR"], "amount": [100, 50]})
print(rates)
flat = rates.stack()
orders["rate"] = flat.reindex(pd.MultiIndex.from_frame(orders[["from", "to"]])).values
orders["again"] = orders.set_index(["from", "to"]).index.map(flat)
orders["third"] = rates.values[rates.index.get_indexer(orders["from"]), rates.columns.get_indexer(orders.to)]
print(orders)
print(rates.loc["EUR"], rates.reset_index(), rates.rename_axis(None).rename_axis(None, axis=1), sep="\n")
