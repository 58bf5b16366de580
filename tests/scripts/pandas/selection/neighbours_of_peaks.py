import pandas as pd

s = pd.Series([3, 5, 4, 4, 8, 2, 6, 7, 1], name="v")
peaks = s[(s > s.shift(1)) & (s > s.shift(-1))]
print(peaks)
print(s.loc[sorted(set(peaks.index - 1) | set(peaks.index + 1))].to_dict())
print(s[s.diff().ne(0)].tolist())
print(s.iloc[s.values.argmax():].cummin().tolist())
print(s.groupby(s.index // 3).mean())
print(s.values.reshape(3, 3), s.nlargest(3).sort_index().index)
print(s.where(s > 4).last_valid_index(), s.iloc[[0, -1]].sum(), s.tail(-7).tolist())
print((s > 4).shift(1).tolist(), (s > 4).diff().tolist())
