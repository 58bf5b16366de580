import io

import pandas as pd

raw = "id,name,score\n1,Ann,81\n2,Bob\n3,Cy,77,extra,more\n\n4,  Di ,NULL\n# checked\n5,Ed,n/a\n"
try:
    pd.read_csv(io.StringIO(raw))
except pd.errors.ParserError as error:
    print("bad file:", error)
df = pd.read_csv(io.StringIO(raw), on_bad_lines="skip", comment="#")
print(df)
print(pd.read_csv(io.StringIO(raw), engine="python", on_bad_lines=lambda cells: cells[:3], comment="#"))
print(pd.read_csv(io.StringIO(raw), header=None, names=list("abcde"), skip_blank_lines=False))
print(pd.read_csv(io.StringIO(raw), usecols=[0, 1], keep_default_na=False).to_dict("list"))
try:
    pd.read_csv(io.StringIO(""))
except pd.errors.EmptyDataError as error:
    print(error)
