"""A user's model that puts text through the package's readers, and what each must give on every engine."""

import hashlib
import json
from datetime import date

CALENDARS = {
    "hour": {"frequency": "hour"},
    "day": {"frequency": "day"},
    "week": {"frequency": "week"},
    "sundays": {"frequency": "week", "week_start": "sunday"},
    "month": {"frequency": "month"},
    "quarter": {"frequency": "quarter"},
    "year": {"frequency": "year"},
    "observed": {"frequency": "observed"},
}
UNREADABLE, LONGER, WEEK, ENDING = "one way only", "longer than a period", "is an ISO week", "by its end"

# Calendar, text, and the time that it names or words of the problem that it is.
PERIODS = [
    *(
        ("day", text, "2024-03-05 00:00")
        for text in ("2024/3/5", "20240305", "5 Mar 2024", "05-MAR-2024", "March 5, 2024")
    ),
    *(("day", text, UNREADABLE) for text in ("01/02/2024", "30 Feb 2024", "20241301", "2024-05-mar", "202401")),
    *(("month", text, "2024-11-01 00:00") for text in ("202411", "2024-11", "2024M11", "2024 Nov", "November 2024")),
    *(("month", f"2024 {date(2024, n, 1):%B}", f"2024-{n:02}-01 00:00") for n in range(1, 13)),
    *(("quarter", f"2024-Q{n}", f"2024-{3 * n - 2:02}-01 00:00") for n in range(1, 5)),
    ("quarter", "Q4 2024", "2024-10-01 00:00"),
    ("quarter", "2024-02", "2024-02-01 00:00"),
    ("year", "2024", "2024-01-01 00:00"),
    ("month", "202413", UNREADABLE),
    ("week", "202401", UNREADABLE),
    ("quarter", "202402", UNREADABLE),
    *(
        ("week", f"{year}-W{week:02}", f"{date.fromisocalendar(year, week, 1)} 00:00")
        for year, week in [*((year, 1) for year in range(2020, 2028)), (2020, 53), (2026, 53), (2024, 52), (1969, 9)]
    ),
    ("week", "2024w9", "2024-02-26 00:00"),
    ("observed", "2024-W02", "2024-01-08 00:00"),
    ("week", "2024-W53", UNREADABLE),
    ("week", "2024-W00", UNREADABLE),
    *((calendar, "2024-W01", WEEK) for calendar in ("sundays", "day", "month")),
    *(
        ("week", "2024-01", LONGER),
        ("day", "Jan 2024", LONGER),
        ("month", "2024-Q1", LONGER),
        ("quarter", "2024", LONGER),
    ),
    ("observed", "2024-Q2", "2024-04-01 00:00"),
    ("hour", "2024-03-05", "2024-03-05 00:00"),
    ("hour", "2024/07/01 24:00", ENDING),
    ("day", "2024-07-01T24:00:00Z", ENDING),
    ("hour", "2024-07-24 00:24:00", "2024-07-24 00:24"),
    ("hour", "2024-07-01T02:00+01:00", "2024-07-01 01:00"),
    ("hour", "2024-07-01 02:00:00.5 Z", "2024-07-01 02:00"),
]
WITH_ZONE = {"2024-07-01T24:00:00Z", "2024-07-01T02:00+01:00", "2024-07-01 02:00:00.5 Z"}
KEYS = {"7.0": "7", "-70.00": "-70", "0.0": "0"} | {
    key: key for key in ("7", "007", "007.0", "7.05", "1.10", "v1.0", "é")
}

MODEL = """
{%- set column = {'sql': 'given', 'kind': 'text', 'setting': 'ds', 'label': 'period'} %}
{%- for dataset in forecast_eval.forecast_datasets(DATASETS) %}
select
    '{{ dataset.name }}' as calendar,
    given,
    {{ forecast_eval.as_text(forecast_eval.read_time(column, 'UTC', dataset)) }} as answer,
    {{ forecast_eval.unreadable([], [column], dataset) }} as problem,
    case when {{ forecast_eval.has_zone(column) }} then 1 else 0 end as number
from (select '{{ TEXTS[dataset.name] | join("' as given union all select '") }}' as given) as texts
union all
{%- endfor %}
select 'key', given, {{ forecast_eval.read_key(column) }}, {{ forecast_eval.as_text('null') }},
    {{ forecast_eval.text_hash('given') }}
from (select '{{ KEYS | join("' as given union all select '") }}' as given) as texts
"""


def readers_query(periods=PERIODS):
    actuals = {"actuals": {"ref": "unused", "period": "ds", "value": "y"}}
    values = {
        "DATASETS": {name: calendar | actuals for name, calendar in CALENDARS.items()},
        "TEXTS": {name: [text for calendar, text, _ in periods if calendar == name] for name in CALENDARS},
        "KEYS": list(KEYS),
    }
    return (
        "".join(f"{{%- set {name} = {json.dumps(value, ensure_ascii=False)} %}}" for name, value in values.items())
        + MODEL
    )


def assert_read_rightly(rows, periods=PERIODS):
    found = {(calendar, given): rest for calendar, given, *rest in rows}
    assert len(found) == len(periods) + len(KEYS)
    for calendar, text, expected in periods:
        time, problem, has_zone = found[calendar, text]
        if expected[0].isdigit():
            assert (str(time)[:16], problem) == (expected, None), (calendar, text, time, problem)
        else:
            assert f"`{text}` in ds" in str(problem) and expected in problem, (calendar, text, problem)
        assert has_zone == (text in WITH_ZONE), text
    for text, key in KEYS.items():
        assert found["key", text] == [key, None, int(hashlib.md5(text.encode()).hexdigest()[:15], 16)]
