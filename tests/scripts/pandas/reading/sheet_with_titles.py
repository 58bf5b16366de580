import io

import pandas as pd

layout = pd.DataFrame([["Budget 2024", None, None, None], [None] * 4, ["Team", "Item", "Plan", "Due"], ["Ops", "Rent", 1200, pd.Timestamp("2024-01-31")], [None, "Power", "n/a", "soon"], ["Dev", "Cloud", 830.5, pd.Timestamp("2024-02-15 12:30")], ["Total", None, 2030.5, None]])
buffer = io.BytesIO()
layout.to_excel(buffer, header=False, index=False)
print(pd.read_excel(buffer))
df = pd.read_excel(buffer, header=2, skipfooter=1)
print(df, df.dtypes, df.Due.map(type).tolist(), sep="\n")
print(pd.read_excel(buffer, skiprows=2, index_col=[0, 1], dtype={"Plan": str}, nrows=3))
print(pd.read_excel(buffer, header=None, skiprows=3, usecols=[1, 2], na_filter=False).values.tolist())
try:
    pd.read_excel(buffer, sheet_name="Data")
except ValueError as error:
    print(error)
