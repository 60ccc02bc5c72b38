"""Shifts, and times as people type them. All are local, and given in seconds since 1970."""

from datetime import datetime, timedelta
from enum import Enum, auto
from string import ascii_uppercase

from dateutil import parser

from ism_desktop.core.errors import Refusal
from ism_desktop.core.i18n import tr


def shift_at(moment: float, starts: list[int]) -> tuple[str, float]:
    """The shift's name and when it began. `starts` are minutes after midnight; with none, it is the day."""
    now = datetime.fromtimestamp(moment)
    named = list(zip(starts, ascii_uppercase, strict=False)) or [(0, "")]
    begins = [(_midnight(now) + timedelta(days, minutes=start), name) for days in (-1, 0) for start, name in named]
    begin, name = max(each for each in begins if each[0] <= now)
    return name, begin.timestamp()


def parse_time(text: str, end: bool = False) -> float:
    """With `end`, a date alone means the end of that day."""
    today, year_first = _midnight(datetime.now()), text.strip()[:4].isdecimal()
    try:
        orders = (False,) if year_first else (False, True)
        readings = {parser.parse(text, default=today, dayfirst=day_first) for day_first in orders}
        if len(readings) > 1:
            raise Refusal(tr("In '{}' day and month could be either way round. Write it as 2027-01-31.").format(text))
        (moment,) = readings
        date_alone = moment != parser.parse(text, default=today.replace(hour=1), dayfirst=orders[-1])
        return float((moment + timedelta(days=end and date_alone)).timestamp())
    except (ValueError, OverflowError, OSError) as error:
        raise Refusal(tr("'{}' is not a time. Write it as 2027-01-31 or 2027-01-31 14:00.").format(text)) from error


def _midnight(moment: datetime) -> datetime:
    return moment.replace(hour=0, minute=0, second=0, microsecond=0)


class Period(Enum):
    THIS_SHIFT, LAST_SHIFT, TODAY, WEEK, MONTH, ALL = auto(), auto(), auto(), auto(), auto(), auto()

    def span(self, now: float, shift_starts: list[int]) -> tuple[float | None, float | None]:
        began = shift_at(now, shift_starts)[1]
        if self is Period.LAST_SHIFT:
            return shift_at(began - 1, shift_starts)[1], began
        if self in (Period.THIS_SHIFT, Period.ALL):
            return began if self is Period.THIS_SHIFT else None, None
        days = {Period.TODAY: 0, Period.WEEK: 6, Period.MONTH: 29}[self]
        return (_midnight(datetime.fromtimestamp(now)) - timedelta(days)).timestamp(), None
