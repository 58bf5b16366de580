import io

import numpy as np
import pandas as pd

raw = '''"Year","Single","Peak chart
positions
US","Peak chart
positions
UK","Album"
"1984","\\"Go On\\"","12","—","First"
"1985","\\"Stay, Please\\"","3","41","First"
"1987","\\"Rain\\" (with Jo)","—","—","N/A"
"\\"—\\" denotes releases that did not chart","","","",""
'''
df = pd.read_csv(io.StringIO(raw), escapechar="\\")
print(df)
print(df.columns.tolist())
print(df.iloc[1])
df.columns = df.columns.str.split("\n").str[-1]
charted = df[df["US"].str.isnumeric().fillna(False)]
print(charted.assign(US=charted.US.astype(int)).nsmallest(1, "US")["Single"].item())
print(df.replace("—", np.nan).count())
print(df.to_string(index=False, max_colwidth=15))
