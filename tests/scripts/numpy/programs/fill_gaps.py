import numpy as np

temps = np.array([12.0, np.nan, 15.0, np.nan, np.nan, 21.0, 19.5])
gaps = np.isnan(temps)
print(gaps.sum(), temps.mean(), np.nanmean(temps), np.nanmedian(temps), np.nanmax(temps))
days = np.arange(len(temps))
print(np.interp(days, days[~gaps], temps[~gaps]))
print(temps[np.maximum.accumulate(np.where(gaps, 0, days))])
print(np.nan_to_num(temps, nan=-1))
