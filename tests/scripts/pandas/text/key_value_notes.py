import pandas as pd

df = pd.DataFrame({"id": [1, 2, 3], "attrs": ["color=red; size=M", "size=L;weight=2.5 kg", "color=blue"], "address": ["12 Main St, Springfield, IL 62704", "PO Box 9, Austin, TX", "1 Elm Rd, Apt 4, Reno, NV 89501-1234"]})
pairs = df.set_index("id")["attrs"].str.extractall(r"(?P<key>\w+)=(?P<value>[^;]+)")
print(pairs.droplevel("match").pivot(columns="key", values="value"))
print(df["attrs"].str.split(";").explode().str.strip().str.split("=", expand=True).groupby(0)[1].agg(list))
print(df.address.str.rsplit(",", n=2).str[-2].str.strip().tolist())
print(df.address.str.extract(r"([A-Z]{2})(?: (\d{5}))?(?:-\d{4})?$").fillna("none").values)
print(df.address.str.rpartition(" ")[2].str.isnumeric().sum(), df.address.str.index(",").tolist())
print(df.address.str.count(",").add(1).astype(str).str.cat(df.id.astype(str), sep="/"))
try:
    df[["street", "city"]] = df.address.str.split(",", expand=True)
except ValueError as error:
    print(error)
