import pytest

from quotex.speakers.dates import periods


@pytest.mark.parametrize(
    ("written", "lang", "expected"),
    [
        (["2024-03-05", "2024-04-30T23:10:00-03:00", "2024/5/1", "2024-06"], "en", [3, 4, 5, 6]),
        (["05/03/2024", "25/04/2024 10:30"], "en", [3, 4]),
        (["03/05/2024", "4/25/24"], "pt", [3, 4]),
        (["5 de março de 2024"], "pt", [3]),
        (["March 5, 2024", "Tue, 30 Apr 2024 10:00:00 GMT", "20240501", "1717236000"], "en", [3, 4, 5, 6]),
    ],
)
def test_dates_as_archives_write_them(written, lang, expected):
    warnings = []
    found = periods(dict.fromkeys(written, lang), "month", warnings.append)
    assert (list(found.values()), warnings) == ([f"2024-{month:02}" for month in expected], [])


def test_what_is_doubtful_or_no_date_is_named():
    warnings = []
    found = periods(dict.fromkeys(["03/04/2024", "ontem", "2024", "2024-13-01"], "pt"), "month", warnings.append)
    assert list(found.values()) == ["2024-04", None, None, None]
    assert "03/04/2024 could have the day or the month first" in warnings[0]
    assert "3 of the dates give no month, such as 'ontem'" in warnings[1]
