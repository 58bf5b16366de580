import numpy as np
import pandas as pd

urls = pd.Series(["https://www.Ex.org/a/b.html?x=1&y=2", "http://shop.ex.co.uk:8080/", "ftp://files/report.final.PDF", "not a url"])
parts = urls.str.extract(r"^(?P<scheme>\w+)://(?:www\.)?(?P<host>[^/:]+)(?::(?P<port>\d+))?(?P<path>/[^?]*)")
print(parts)
print(parts.host.str.lower().str.split(".").str[-2:].str.join(".").value_counts(dropna=False).sort_index())
print(parts.path.str.rpartition(".")[2].where(parts.path.str.contains(".", regex=False)).str.lower())
print(urls.str.split("?").str[1].dropna().str.split("&").explode().str.split("=", expand=True).set_index(0)[1].to_dict())
print(parts.path.str.strip("/").str.split("/", expand=True).replace("", np.nan).count(axis=1).tolist())
print(parts.port.astype("Int64").fillna(80).tolist(), urls.str.removeprefix("https://").str.slice(0, 8).tolist())
print(urls.str.contains("EX", case=False) & ~urls.str.startswith("https"))
