import io

import pandas as pd

raw = ''' Respondent ID , Age ,"How happy are you? (1-5)",Tools,Remote?,Salary
 R1 , 34 ,5,Python;SQL,TRUE,55000
 R2 , 41 ,,Excel,false,"Prefer not to say"
 R3 ,  ,3,,True,61000.50
 R4 , 29 ,4,SQL;Excel;R,,-
'''
df = pd.read_csv(io.StringIO(raw))
print(df.columns.tolist(), df.dtypes.tolist())
print(df.to_dict("list"))
df = pd.read_csv(io.StringIO(raw), skipinitialspace=True, na_values=["-", "Prefer not to say"]).rename(columns=str.strip)
df.info()
print(df["Remote?"].value_counts(dropna=False))
print(df.groupby("Remote?").Salary.mean())
print(df.Tools.str.split(";").map(len, na_action="ignore").tolist())
print(df.select_dtypes("number").agg(["mean", "median"]))
