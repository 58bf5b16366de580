import io

import pandas as pd

raw = """[sensors]
id,kind
1,temp
2,flow

[readings]
id,t,value
1,00:00:05,20.5
2,00:00:05,1e3
1,00:01:10,21
"""
blocks = {part.split("\n")[0].strip("[]"): pd.read_csv(io.StringIO(part), skiprows=1) for part in raw.split("\n\n")}
df = blocks["readings"].merge(blocks["sensors"]).assign(t=lambda d: pd.to_timedelta(d.t))
print(df.pivot(index="t", columns="kind", values="value").ffill())
whole = pd.read_csv(io.StringIO(raw), header=None, names=range(3))
print(whole, whole[0].str.startswith("[").cumsum().tolist(), sep="\n")
print(pd.read_csv(io.StringIO(raw), comment="[", nrows=2, index_col="id").kind.to_dict())
print(pd.read_csv(io.StringIO(raw), header=4).dtypes)
print(df.set_index("t").groupby("kind").value.resample("1min").mean())
