"""Dates as people write them in a spreadsheet. Those that can be read two ways are never guessed at."""

import contextlib
import re
from datetime import date, datetime, time, timedelta
from typing import Literal

from anyascii import anyascii

from pegboard.common.errors import PegboardError

Order = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[Order, ...] = ("dmy", "mdy", "ymd")
NO_DATE = ("", "-", "?", "n/a", "na", "unknown", "no date")

_MONTHS = (
    "january february march april may june july august september october november december",
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
    "januari februari maart april mei juni juli augustus september oktober november december",
    "jan feb mrt",
)
_TIME = re.compile(
    r"t?(\d\d?)[:hu](\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([ap])\.?m\b\.?)?\s*(z|[+-]\d\d:?\d\d)?"
)
_WHOLE_HOUR = re.compile(r"(?<= )(\d\d?)(?:[hu]\b|(?= ?[ap]\.?m\b))")
_NAMED_ZONE = re.compile(r"(?:gmt|utc)([+-])(\d\d?):?(\d\d)?\b")
"""As in 9:15 PM GMT+1, which Google Forms writes."""
_DAY_0 = datetime(1899, 12, 30)
"""Spreadsheets count days from here, and show that number in a cell that has lost its format."""


class TwoWaysError(PegboardError):
    def __init__(self, source: str, row: int, text: str, readings: dict[Order, datetime]) -> None:
        self.text, self.readings = text, readings
        ways = " or ".join(f"{day.day} {day:%B %Y}" for day in readings.values())
        cures = " or ".join(f"--dates {order}" for order in readings)
        super().__init__(
            f"{source}, row {row}: the date {text} is ambiguous, as it could be {ways}. "
            f"Nothing was imported: add {cures}."
        )


def read_all(cells: dict[int, str], order: Order | None, source: str) -> dict[int, datetime]:
    """The dates of the rows that have one. One date that can be read only one way settles the others."""
    last = datetime.max if date.today().year < 2025 else datetime.now() + timedelta(days=366)
    by_order = {
        way: {row: day for row, text in cells.items() if (day := read(text, way)) and day < last}
        for way in ([order] if order else ORDERS)
    }
    most = max(map(len, by_order.values()))
    best = {way: days for way, days in by_order.items() if len(days) == most}
    for row, text in cells.items():
        readings = {way: days[row] for way, days in best.items() if row in days}
        if len(set(readings.values())) > 1:
            raise TwoWaysError(source, row, text, readings)
    first, *others = best.values()
    return {row: day for row, day in first.items() if all(row in days for days in others)}


def is_date(text: str) -> bool:
    return any(read(text, order) for order in ORDERS)


def read(text: str, order: Order) -> datetime | None:
    """In local time. A day with no time is taken at noon, so that it is the same day in any time zone."""
    with contextlib.suppress(ValueError, OverflowError):
        moment = _moment(anyascii(text).lower(), order)
        if moment.time() == time():
            moment = moment.replace(hour=12, tzinfo=None)
        if moment.year >= 1900:
            return (moment.astimezone() if moment.tzinfo else moment).replace(tzinfo=None)
    return None


def _moment(text: str, order: Order) -> datetime:
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return _DAY_0 + timedelta(minutes=round(1440 * float(text.replace(",", "."))))
    text = _WHOLE_HOUR.sub(r"\1:00", text)
    text = _NAMED_ZONE.sub(lambda zone: f"{zone[1]}{zone[2]:0>2}{zone[3] or '00'}", text)
    day = _day(_TIME.sub(" ", text), order)
    hours, minutes, seconds, half, zone = clock.groups("") if (clock := _TIME.search(text)) else [""] * 5
    hour = int(hours) % 12 + 12 * (half == "p") if half else int(hours or 0)
    return datetime.fromisoformat(f"{day}T{hour:02}:{minutes or '00'}:{seconds or '00'}{zone.upper()}")


def _day(text: str, order: Order) -> date:
    numbers = re.findall(r"\d+", re.sub(r"\b(\d{4})(\d\d)(\d\d)\b", r"\1 \2 \3", text))
    # The last word, since "mar" is also a French Tuesday.
    if months := [month for word in re.findall(r"[a-z]{3,}", text) if (month := _month(word))]:
        numbers.insert(1, str(months[-1]))
        order = "dmy"
    if numbers and len(numbers[0]) == 4:
        order = "ymd"
    elif order == "ymd" and not re.search(r"\d\d-\d\d-\d\d\b", text):
        raise ValueError("A short year comes first only between hyphens.")
    parts = dict(zip(order, numbers, strict=True))
    year = int(parts["y"])
    if len(parts["y"]) == 2:
        year += 2000 if year <= max(date.today().year % 100 + 1, 30) else 1900
    return date(year, int(parts["m"]), int(parts["d"]))


def _month(word: str) -> int | None:
    found = {n for names in _MONTHS for n, name in enumerate(names.split(), 1) if name.startswith(word)}
    return found.pop() if len(found) == 1 else None
