import numpy as np
import pandas as pd

staff = pd.DataFrame({"id": [1, 2, 3, 4], "name": ["Ann", "Bob", "Cy", "Di"], "boss": [np.nan, 1, 1, 3], "active": [True, True, False, True]})
badges = pd.DataFrame({"id": [2, 2, 4, 9], "name": ["B.", "Bob", "Di", "?"], "swipes": [5, 7, 1, 3]})
both = staff.merge(badges, on="id", how="outer", indicator=True, suffixes=("", "_badge"))
print(both)
print(both.dtypes)
print(both["_merge"].value_counts())
print(staff.merge(staff, left_on="boss", right_on="id", how="left", suffixes=("", "_boss"))[["name", "name_boss"]])
try:
    staff.merge(badges, on="id", validate="one_to_one")
except pd.errors.MergeError as error:
    print(type(error).__name__)
try:
    staff.merge(badges.astype({"id": str}), on="id")
except ValueError as error:
    print(error)
print(staff.set_index("id").join(badges.groupby("id").swipes.sum()).fillna({"swipes": 0}))
