import numpy as np
import pandas as pd

import re

codes = pd.Series(["AB-001-x", "ab-17", "CD_230_Y", "ef 4", "12345", None], index=list("uvwxyz"))
print(codes.str.split(r"[-_ ]", expand=True, regex=True))
print(codes.str.extract(r"^([a-z]+)\W?_?(\d+)", flags=re.I).dropna().agg("-".join, axis=1))
print(codes.str.translate(str.maketrans("-_ ", "...")).str.center(10, "*").tolist())
print(codes[codes.str.startswith("AB") | codes.str.isdigit()].index.tolist())
print(codes.str.findall(r"\d").str.join("").str.lstrip("0").replace("", np.nan).astype(float).sum())
print(codes.str[::-1].str[:2].str.repeat(2).to_dict())
print(codes.str.contains("|".join(map(re.escape, ["-x", "_Y"]))).value_counts())
print(codes.str.replace("-", "").str.isalnum().tolist(), codes.astype(object).str.islower().tolist())
print(codes.astype("category").str.casefold().str.count("[a-z]").tolist())
print(codes.str.replace({"AB": "zz", "ef": "yy"}).tolist(), codes.str.replace(re.compile(r"\d+"), "#", regex=True, n=1).tolist())
