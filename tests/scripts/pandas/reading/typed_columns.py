import io

import numpy as np
import pandas as pd

raw = """zip,phone,joined,plan,seats,paid,ratio
01234,+15551234,2023-01-15,pro,3,yes,0.5
90210,0044123,2023-02-30,free,,no,inf
00501,,2023-03-01,pro,12,yes,1e-3
"""
print(pd.read_csv(io.StringIO(raw)))
df = pd.read_csv(io.StringIO(raw), dtype={"zip": str, "phone": "string", "plan": "category", "seats": "Int64", "ratio": np.float32}, parse_dates=["joined"], true_values=["yes"], false_values=["no"])
print(df)
print(df.dtypes)
print(df.seats.sum(), df.seats.mean(), df.paid.mean(), df.plan.cat.categories)
print(pd.read_csv(io.StringIO(raw), converters={"zip": lambda z: z[:3], 4: lambda s: int(s or 0)}, usecols=lambda c: len(c) != 6))
print(pd.read_csv(io.StringIO(raw), dtype=object).iloc[1].tolist())
print(pd.read_csv(io.StringIO(raw)).convert_dtypes().dtypes)
try:
    pd.read_csv(io.StringIO(raw), dtype={"seats": int})
except ValueError as error:
    print(error)
