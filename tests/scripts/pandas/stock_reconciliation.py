import pandas as pd

system = pd.DataFrame({"sku": ["A1", "B2", "C3", "D4"], "quantity": [10, 5, 0, 7], "price": [2.5, 10.0, 4.25, 1.1]})
counted = pd.DataFrame({"sku": ["B2", "A1", "E5", "D4", "A1"], "quantity": [5, 6, 3, 9, 3]})
both = system.merge(counted.groupby("sku", as_index=False).sum(), on="sku", how="outer", suffixes=("_system", "_counted"), indicator=True)
both["gap"] = both["quantity_counted"].fillna(0) - both["quantity_system"].fillna(0)
both["value"] = both.eval("gap * price")
print(both.to_string())
print(both["_merge"].value_counts())
print(both.loc[both["gap"].ne(0), ["sku", "gap"]].to_dict("records"))
try:
    system.merge(counted, on="sku", validate="one_to_one")
except pd.errors.MergeError as error:
    print(type(error).__name__, str(error).splitlines()[0])
