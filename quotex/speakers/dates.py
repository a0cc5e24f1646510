"""The year, month or day of the dates in a column."""

import datetime
import re
from collections.abc import Callable, Iterable, Mapping

PERIODS = {"year": "%Y", "month": "%Y-%m", "day": "%Y-%m-%d"}
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d/.-])(\d\d?)[-/.](\d\d?)[-/.](?:\d{4}|\d\d)(?!\d)")


def periods(written: Mapping[str, str | None], period: str, warn: Callable[[str], None]) -> dict[str, str | None]:
    """Each date's period, such as `2024-03`, or None if it is no date. `written` gives each date's language."""
    order = _order(written, warn)
    found = {}
    for text, lang in written.items():
        date = _date(text, lang, order, period)
        found[text] = date.strftime(PERIODS[period]) if date else None
    unread = [text for text, label in found.items() if label is None]
    if unread:
        warn(f"{len(unread)} of the dates give no {period}, such as {unread[0]!r}; they are counted under an empty one")
    return found


def _order(written: Iterable[str], warn: Callable[[str], None]) -> str:
    """Whether 03/04/2024 has its day or its month first is judged on the whole column."""
    matches = [match for text in written if (match := _YEAR_LAST.search(text))]
    day_first = any(int(match[1]) > 12 for match in matches)
    month_first = any(int(match[2]) > 12 for match in matches)
    if month_first and not day_first:
        return "MDY"
    doubtful = [match[0] for match in matches if int(match[1]) != int(match[2])]
    if doubtful and day_first == month_first:
        warn(f"dates such as {doubtful[0]} could have the day or the month first; they were read as day/month/year")
    return "DMY"


def _date(text: str, lang: str | None, order: str, period: str) -> datetime.date | None:
    if match := _YEAR_FIRST.match(text):
        try:
            return datetime.date(*map(int, match.groups()))
        except ValueError:
            return None
    import dateparser

    settings = {
        "DATE_ORDER": "YMD" if text[:4].isdigit() else order,
        "REQUIRE_PARTS": list(PERIODS)[: list(PERIODS).index(period) + 1],
        "PARSERS": ["timestamp", "no-spaces-time"] if text.isdigit() and len(text) > 4 else ["absolute-time"],
    }
    return dateparser.parse(text, languages=list(dict.fromkeys([lang or "en", "en", "pt"])), settings=settings)
