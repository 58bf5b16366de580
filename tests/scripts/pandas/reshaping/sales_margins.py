import numpy as np
import pandas as pd

df = pd.DataFrame({"Region": ["N", "N", "S", "S", "S", "W"], "Product": ["tea", "jam", "tea", "tea", "oil", "jam"], "Year": [2022, 2023, 2022, 2023, 2023, 2022], "Sales": [100, 150, 80, 120, 60, 45], "Qty": [1, 3, 2, 2, 5, 1]})
print(pd.pivot_table(df, index="Region", columns="Product", values="Sales", aggfunc="sum", fill_value=0, margins=True, margins_name="Total"))
print(df.pivot_table(index=["Region", "Year"], values=["Sales", "Qty"], aggfunc={"Sales": ["mean", "max"], "Qty": "sum"}))
wide = df.pivot_table(index="Region", columns="Year", values=["Sales", "Qty"], aggfunc=np.sum)
wide.columns = [f"{what}_{year}" for what, year in wide.columns]
print(wide.reset_index())
print(df.pivot_table(index="Region", columns="Year", aggfunc="size", fill_value=0))
print(pd.crosstab(df.Region, df.Product, normalize="index", margins=True).round(2))
print(pd.crosstab([df.Region, df.Year], df.Product, values=df.Sales, aggfunc="mean"))
try:
    df.pivot(index="Region", columns="Product", values="Sales")
except ValueError as error:
    print(error)
