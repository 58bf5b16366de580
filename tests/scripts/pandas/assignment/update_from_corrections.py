import numpy as np
import pandas as pd

prices = pd.DataFrame({"sku": ["a", "b", "c"], "price": [1.0, 2.0, 3.0], "stock": [5, 0, 2]}).set_index("sku")
fixes = pd.DataFrame({"price": [2.5, np.nan, 9.0], "stock": [4, 1, 1]}, index=["b", "c", "z"])
before = prices.copy()
prices.update(fixes)
print(prices)
print(before.compare(prices))
print(before.equals(prices), (before != prices).any(axis=1).sum())
prices["extra"] = pd.Series({"c": 1, "a": 2})
print(prices.assign(value=lambda d: d.price * d.stock, big=lambda d: d.value > 5))
print(prices.pop("extra"))
del prices["stock"]
print(prices.add(fixes, fill_value=0))
