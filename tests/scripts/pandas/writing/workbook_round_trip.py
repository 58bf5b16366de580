import io

import numpy as np
import pandas as pd

sales = pd.DataFrame({"day": pd.to_datetime(["2024-01-05", "2024-02-10", "2024-02-11"]), "item": ["pen", "ink", None], "qty": [3, 1, 2], "price": [1.5, 12.0, np.nan]})
buffer = io.BytesIO()
with pd.ExcelWriter(buffer, engine="openpyxl") as writer:
    sales.to_excel(writer, sheet_name="Sales", index=False)
    sales.groupby("item").qty.agg(["sum", "max"]).to_excel(writer, sheet_name="Summary", startrow=2)
buffer.seek(0)
book = pd.ExcelFile(buffer)
print(book.sheet_names)
for name, sheet in pd.read_excel(book, sheet_name=None).items():
    print(name, sheet, sheet.dtypes, sep="\n")
print(book.parse("Summary", skiprows=2, index_col=0))
print(pd.read_excel(book, usecols="B:C", nrows=2, header=0, names=["what", "many"]))
