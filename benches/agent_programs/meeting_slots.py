"""Find times that suit people in several zones."""
import bisect
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

ZONES = [ZoneInfo(name) for name in ("Europe/Berlin", "America/New_York", "Europe/London")]
busy = sorted(datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=30 * (n * 137 % 9000)) for n in range(2500))
slots = []
for offset in range(180):
    day = date(2026, 1, 1) + timedelta(days=offset)
    if day.weekday() >= 5:
        continue
    for half_hour in range(48):
        moment = datetime.combine(day, time(half_hour // 2, half_hour % 2 * 30), UTC)
        at = bisect.bisect_left(busy, moment)
        is_free = at == len(busy) or busy[at] != moment
        local = [moment.astimezone(zone) for zone in ZONES]
        if is_free and all(time(9) <= each.time() < time(18) for each in local):
            slots.append(" / ".join(each.strftime("%a %d %b %H:%M %Z") for each in local))
print(len(slots), slots[-1])
