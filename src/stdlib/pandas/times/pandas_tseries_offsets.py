"""Date offsets."""

from _pandas_anchored_offsets import (
    BHalfYearBegin,
    BHalfYearEnd,
    BQuarterBegin,
    BQuarterEnd,
    BusinessMonthBegin,
    BusinessMonthEnd,
    BYearBegin,
    BYearEnd,
    Easter,
    HalfYearBegin,
    HalfYearEnd,
    LastWeekOfMonth,
    MonthBegin,
    MonthEnd,
    QuarterBegin,
    QuarterEnd,
    SemiMonthBegin,
    SemiMonthEnd,
    Week,
    WeekOfMonth,
    YearBegin,
    YearEnd,
)
from _pandas_business_offsets import (
    BusinessDay,
    BusinessHour,
    CustomBusinessDay,
    CustomBusinessHour,
    CustomBusinessMonthBegin,
    CustomBusinessMonthEnd,
)
from _pandas_offsets import BaseOffset, DateOffset, Day, Hour, Micro, Milli, Minute, Nano, Second, Tick
from _pandas_support import unsupported

__all__ = [
    "BDay",
    "BHalfYearBegin",
    "BHalfYearEnd",
    "BMonthBegin",
    "BMonthEnd",
    "BQuarterBegin",
    "BQuarterEnd",
    "BYearBegin",
    "BYearEnd",
    "BaseOffset",
    "BusinessDay",
    "BusinessHour",
    "BusinessMonthBegin",
    "BusinessMonthEnd",
    "CBMonthBegin",
    "CBMonthEnd",
    "CDay",
    "CustomBusinessDay",
    "CustomBusinessHour",
    "CustomBusinessMonthBegin",
    "CustomBusinessMonthEnd",
    "DateOffset",
    "Day",
    "Easter",
    "HalfYearBegin",
    "HalfYearEnd",
    "Hour",
    "LastWeekOfMonth",
    "Micro",
    "Milli",
    "Minute",
    "MonthBegin",
    "MonthEnd",
    "Nano",
    "QuarterBegin",
    "QuarterEnd",
    "Second",
    "SemiMonthBegin",
    "SemiMonthEnd",
    "Tick",
    "Week",
    "WeekOfMonth",
    "YearBegin",
    "YearEnd",
]

BDay, CDay = BusinessDay, CustomBusinessDay
BMonthBegin, BMonthEnd = BusinessMonthBegin, BusinessMonthEnd
CBMonthBegin, CBMonthEnd = CustomBusinessMonthBegin, CustomBusinessMonthEnd


def __getattr__(name: str) -> object:
    if name in ("FY5253", "FY5253Quarter"):
        raise unsupported(f"the offset {name}")
    raise AttributeError(f"module 'pandas.tseries.offsets' has no attribute '{name}'")
