import io

import pandas as pd

raw = """order_id,date,region,product,units,price
1001,2024-01-05,North,"Widget, large",3,"1,250.50"
1002,2024-01-19,South,Gadget,,80.00
1003,2024-02-02,North,Gadget,7,79.99
1004,2024-04-28,East,"The ""Best"" Widget",1,N/A
1005,not recorded,South,Gadget,2,81.25
"""
df = pd.read_csv(io.StringIO(raw), thousands=",")
df["date"] = pd.to_datetime(df["date"], errors="coerce")
df["revenue"] = df["units"] * df["price"]
print(df)
print(df.dtypes)

dated = df.dropna(subset=["date"]).set_index("date")
print(dated["revenue"].resample("ME").sum())
print(dated.loc["2024-01", ["region", "revenue"]])
print(df.groupby(df["date"].dt.to_period("Q"))["units"].sum())
print(df["date"].dt.day_name().tolist(), (df["date"].max() - df["date"].min()).days)
print(df[["product", "date", "revenue"]].to_csv(index=False, float_format="%.1f"))
print(df[["region", "revenue"]].head(3).to_markdown(index=False))

try:
    dated["revenue"].resample("M").sum()
except ValueError as error:
    print(error)
