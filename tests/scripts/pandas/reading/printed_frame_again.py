import io

import pandas as pd

text = """             open   close  volume
2024-01-02  10.50   10.75    1200
2024-01-03  10.75     NaN     800
2024-01-05  11.00   10.90       0
"""
df = pd.read_csv(io.StringIO(text), sep=r"\s+", parse_dates=True)
print(df, df.index, sep="\n")
print(df.asfreq("B").ffill())
print(pd.read_fwf(io.StringIO(text), widths=[10, 7, 8], skiprows=1, names=["d", "o", "c"]))
spaced = "name        city       n\nAnn Lee     New York   3\nBo          Rome       12\n"
print(pd.read_csv(io.StringIO(spaced), sep=r"\s{2,}", engine="python"))
print(pd.read_csv(io.StringIO("a::b\n1::x\n2::y\n--- end ---\n"), sep="::", engine="python", skipfooter=1).dtypes)
print(pd.read_csv(io.StringIO("a,b\n1,2,\n3,4,\n")), pd.read_csv(io.StringIO("a,b\n1,2,\n3,4,\n"), index_col=False), sep="\n")
