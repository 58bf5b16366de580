import pandas as pd

from pandas.tseries.holiday import USFederalHolidayCalendar
from pandas.tseries.offsets import BMonthEnd, CustomBusinessDay, QuarterBegin, Week

workday = CustomBusinessDay(calendar=USFederalHolidayCalendar())
tickets = pd.DataFrame({"opened": pd.to_datetime(["2024-07-03 16:00", "2024-11-27 09:30", "2024-12-21 12:00"]), "sla": [1, 2, 5]})
tickets["due"] = tickets.apply(lambda t: t.opened + t.sla * workday, axis=1)
tickets["days"] = [len(pd.bdate_range(a, b)) for a, b in zip(tickets.opened, tickets.due)]
tickets["reply"] = tickets.opened + pd.offsets.BusinessHour(4)
print(tickets)
print(USFederalHolidayCalendar().holidays("2024-10-01", "2024-12-31", return_name=True))
day = tickets.opened[0].normalize()
print(day + BMonthEnd(), day - QuarterBegin(startingMonth=1), day + Week(weekday=0), day.replace(day=1), day.days_in_month)
print(tickets.opened.dt.is_month_end.any(), tickets.opened.dt.to_period("Q").dt.end_time.tolist())
print(pd.date_range(end="2024-01-02", periods=3, freq=workday), pd.date_range("2024-01-01", "2024-01-02", periods=3))
