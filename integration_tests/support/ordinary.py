"""Ordinary tables that invite a wrong score, each beside a near twin that must pass.

A refused case is its settings and the words that its message must hold. A scored one is its settings and checks.
"""

import numpy as np
import pandas as pd
import pytest

from support.datasets import dataset, day, days, long_frame

T = pd.Timestamp
SUMMED = {"aggregate": "sum"}


def frame(dates, y=10.0, **columns):
    return pd.DataFrame({"ds": pd.to_datetime(list(dates)), "y": y, **columns})


def guessed(rows, factor=1.0, **columns):
    return rows.assign(yhat=rows.y * factor, **columns).drop(columns="y")


def dated(start, count, frequency):
    return pd.date_range(start, periods=count, freq=frequency)


def rising(dates):
    return frame(dates, 100.0 + 10 * np.arange(len(dates)))


def refused_actuals(project):
    def case(name, actuals, *words, **settings):
        return name, (dataset(project, name, actuals, **settings), words)

    east = pd.DataFrame({"ds": dated("2023-01-01", 8, "MS").tz_localize("Asia/Kolkata"), "y": 1})
    summer = pd.DataFrame({"ds": days(200).tz_localize("Europe/London"), "y": 1})
    fiscal_months = T("2023-01-28") + pd.to_timedelta(np.cumsum([0, 28, 35, 35, 28, 28]), "D")
    epoch = pd.concat([long_frame({key: range(40) for key in range(9)}), frame(["1970-01-01"] * 9, id=range(9))])
    return dict(
        [
            case("monthly_as_daily", frame(dated("2023-01-31", 6, "ME")), "neighbouring periods of `day`"),
            case("weekly_as_daily", frame(dated("2023-01-02", 12, "7D")), "Set frequency"),
            case("half_hours", frame(dated("2024-01-01", 50, "30min")), "Set frequency", frequency="15 minutes"),
            case("quarters_off", frame(dated("2021-02-28", 6, "3ME")), "frequency: observed", frequency="quarter"),
            case("years_off", frame(dated("2019-07-01", 4, "12MS")), "frequency: observed", frequency="year"),
            case("weeks_in_months", frame(fiscal_months), "frequency: observed", frequency="month"),
            case("east", east, "Set timezone", frequency="month"),
            case("summer_time", summer, "Set timezone"),
            case("typo_ahead", frame([*days(50), T("2025-01-20")]), "2025-01-20", "far outside", "actuals.where"),
            case(
                "typo_behind", frame([T("2014-01-20"), *dated("2023-01-01", 14, "MS")]), "2014-01-", frequency="month"
            ),
            case("epoch", epoch, "1970-01-01", "far outside"),
            case("differing_repeats", frame([*days(3), day(1)], [1, 2, 3, 4]), "2 rows", "actuals.aggregate"),
        ]
    )


def refused_predictions(project):
    def case(name, actuals, predictions, *words, **settings):
        return name, (dataset(project, name, actuals, predictions, **settings), words)

    months, daily = frame(dated("2023-01-01", 9, "MS"), 400), frame(days(120))
    weeks = guessed(frame(dated("2023-06-05", 6, "7D"), 100)).assign(made_at=lambda rows: rows.ds - pd.Timedelta("70D"))
    vintages = guessed(daily[60:]).assign(made_at=lambda rows: rows.ds)
    quarters = rising(dated("2021-03-31", 8, "QE"))
    many = long_frame({key: range(3) for key in range(600)})
    return dict(
        [
            case("finer", months, weeks, "are one period", "Sum finer predictions", frequency="month"),
            case("weekly_totals", daily, guessed(daily[63::7], 7), "7 periods of `day`", "actuals.aggregate"),
            case("monthly_means", daily, guessed(daily.iloc[[60, 91]], cutoff=day(50)), "stands for several"),
            case("fiscal", quarters, guessed(frame(dated("2022-02-01", 3, "3MS"))), "observed", frequency="quarter"),
            case("from_zero", daily, guessed(daily[100:], horizon=np.arange(20) % 3), "+ 1", "where"),
            case("made_1970", daily, vintages.replace({"made_at": {day(70): T("1970-01-01")}}), "far outside"),
            case(
                "made_typo",
                daily,
                vintages.replace({"made_at": {day(70): T("2023-03-11")}}),
                "2023-03-10",
                "far outside",
            ),
            case("million", many, guessed(many, horizon=1_000_000), "1000000 periods before"),
        ]
    )


def twins(project):
    """Name: (settings, the rows and mean absolute error of the model `m`)."""

    def case(name, actuals, predictions, n, mae=0, **settings):
        return name, (dataset(project, name, actuals, predictions, **settings), (n, mae))

    def monthly_sums(rows):
        keys = [rows.ds.dt.to_period("M").dt.start_time, *([rows.id] if "id" in rows else [])]
        return guessed(rows.groupby(keys).y.sum().reset_index())

    random = np.random.default_rng(13)
    summed = {"frequency": "month", "actual_keys": SUMMED}
    working = frame(pd.bdate_range("2023-01-02", "2023-09-29").drop(pd.to_datetime(["2023-04-07", "2023-04-10"])))
    offices = pd.concat(
        [working.assign(id="a"), working[~working.ds.isin([T("2023-05-01"), T("2023-07-04")])].assign(id="b")]
    )
    orders = frame(
        sorted({*random.choice(pd.date_range("2023-01-19", "2023-10-30"), 25), T("2023-01-19"), T("2023-10-31")})
    )
    ages = pd.concat([frame(days(901, T("2021-10-01")), id="old"), *(frame(days(79), id=key) for key in "abc")])
    seasons = frame([date for date in pd.date_range("2021-06-01", "2024-06-01") if date.month in (6, 7, 8)])
    middles = rising(dated("2023-01-01", 9, "MS") + pd.Timedelta("14D"))
    ends, daily = rising(dated("2023-01-31", 9, "ME")), frame(days(120))
    relabelled = pd.concat(
        [guessed(ends[5:], horizon=1), guessed(ends[5:], horizon=2, ds=ends.ds[5:] - pd.offsets.MonthBegin())]
    )
    east = pd.DataFrame({"ds": dated("2023-01-01", 9, "MS").tz_localize("Asia/Kolkata"), "y": ends.y})
    opening = frame(date for date in dated("2024-01-01", 24 * 6, "h") if 9 <= date.hour <= 17)
    shops = pd.concat(frame(dated("2022-01-01", 6, "MS"), id=key) for key in "ab")
    hours = frame(dated("2024-01-01 07:00", 24 * 5, "h"))
    passes = pd.DataFrame({"ds": dated("2024-10-26 20:00Z", 10, "h"), "y": 50})
    rolling = guessed(passes[2:], made_at=passes.ds[2:] - pd.Timedelta("5min"))
    berlin = {"frequency": "hour", "timezone": "Europe/Berlin"}
    repeats = pd.concat([ends] * 3)
    return dict(
        [
            case("holidays", offices, monthly_sums(offices), 18, **summed),
            case("sparse_orders", orders, monthly_sums(orders), orders.ds.dt.month.nunique(), **summed),
            case("one_old_series", ages, guessed(ages[ages.ds >= day(70)]), 36),
            case("summer_only", seasons, guessed(seasons[-30:]), 30),
            case("mid_month", middles, guessed(ends[4:]), 5, frequency="month"),
            case("mid_quarter", middles[1::3], guessed(middles[4::3]), 2, frequency="quarter"),
            case("relabelled", ends, relabelled, 8, frequency="month"),
            case("mondays_only", daily, guessed(daily[63::7]), 9),
            case("east_named", east, guessed(ends[5:]), 4, frequency="month", timezone="Asia/Kolkata"),
            case("opening_hours", opening, guessed(frame(days(6), 90)), 6, actual_keys=SUMMED),
            case("first_of_month", shops, monthly_sums(shops.drop(columns="id")), 6, series=[], **summed),
            case(
                "months_in_quarters",
                shops,
                guessed(frame(["2022-04-01"], 60)),
                1,
                series=[],
                **summed | {"frequency": "quarter"},
            ),
            case("partial_days", hours, guessed(frame(days(5, day(1)), 240)), 4, actual_keys=SUMMED),
            case("identical_repeats", repeats, guessed(ends, 1.1), 9, 14, frequency="month"),
            case("rolling_price", passes, rolling, len(rolling), **berlin),
            case("rolling_count", passes, rolling, len(rolling), actual_keys=SUMMED, **berlin),
        ]
    )


def scored_cases(project):
    """The twins, and the datasets that check_scores() reads."""
    datasets = {name: settings for name, (settings, _) in twins(project).items()}

    def add(name, actuals, predictions=None, **settings):
        datasets[name] = dataset(project, name, actuals, predictions, **settings)

    ends = rising(dated("2023-01-31", 9, "ME"))
    for name, cutoff in [("cutoff_inside", "2023-06-20"), ("cutoff_label", "2023-05-01")]:
        add(name, ends, guessed(ends[5:8], cutoff=T(cutoff)), frequency="month")

    quarters = frame(dated("2019-03-31", 18, "QE"), np.tile([100.0, 120, 90, 200], 5)[:18])
    add("absent_quarter", quarters.drop(9), guessed(quarters[10:], 1.05), frequency="observed")
    add("quarter_ends", quarters, frequency="observed")
    moments = frame(dated("2024-01-01 09:00", 6, "D"), known=pd.NaT)
    too_late = guessed(moments[3:], made_at=moments.ds[3:] + pd.to_timedelta([3, 3, -3], "h"))
    add("hours_late", moments, too_late, frequency="observed", actual_keys={"known_at": "known"})

    feeds = pd.concat(
        frame(pd.date_range("2024-01-01", "2024-03-31"), id=key) for key in ("whole", "stops", "blank", "hole")
    )
    feeds = feeds[
        ~(
            (feeds.id == "stops") & (feeds.ds > "2024-03-20")
            | (feeds.id == "hole") & feeds.ds.between("2024-03-05", "2024-03-16")
        )
    ]
    feeds.loc[(feeds.id == "blank") & (feeds.ds == "2024-03-09"), "y"] = np.nan
    add(
        "feeds",
        feeds,
        guessed(frame(["2024-03-01"] * 4, 310, id=feeds.id.unique())),
        frequency="month",
        actual_keys=SUMMED,
    )

    months = dated("2023-01-01", 8, "MS")
    sold = pd.concat([frame(months, id="steady"), frame(months[6:], id="late")])
    plan = guessed(pd.concat(frame(months[4:], id=key) for key in ("steady", "late", "flop")))
    zeros = {"frequency": "month", "actual_keys": {"missing": "zero"}}
    add("launches", sold, plan, segments=["id"], rollups={"total": {"by": []}}, score_where="id <> 'other'", **zeros)
    add("launches_backtested", sold, plan, backtest={"folds": 2, "test_size": 1}, **zeros)
    lagging = pd.concat([frame(months, id="a", last=pd.NaT), frame(months[:-1], id="b", last=months[-2])])
    add("lagging", lagging, guessed(frame(months[5:], id="a")), **zeros)
    add(
        "ended",
        lagging,
        guessed(lagging[lagging.ds >= months[5]]),
        frequency="month",
        actual_keys={"missing": "zero", "until": "last"},
    )
    dead = pd.concat([frame(months, id="a"), frame(months, id="b"), frame(months[:2], id="dead")])
    add("dead_item", dead, guessed(dead[dead.ds >= months[5]], 1.1), rollups={"total": {"by": []}}, **zeros)

    panel = long_frame({key: np.arange(30.0) + 1 for key in "abcd"})
    tested = guessed(panel[panel.ds >= day(27)])
    five = long_frame({key: np.full(9, 10.0) for key in "abcde"})
    add("lopsided", five, five[five.ds >= day(7)].assign(yhat=lambda rows: np.where(rows.id == "e", 1010, 11)))
    add("blanks", panel, tested.assign(yhat=[1] + [None] * 11))
    add("skips", panel, tested[tested.id == "a"], rollups={"total": {"by": []}})
    drift = {"model": "m", "metric": "error_ratio", "max": 2, "severity": "warn"}
    add("silent", panel, guessed(panel[panel.ds < day(20)], 1.1), gates=[drift])
    add("young", ends, guessed(ends[5:]), frequency="month", metric="rmsse")
    return datasets


def check_twin(table, name, expected):
    row = table("forecast_scores").query("dataset == @name and model == 'm' and averaging == 'pooled'")
    assert [row.n.item(), row.mae.item()] == pytest.approx(expected), name


def check_a_cutoff_inside_a_period_has_not_seen_it(table, _):
    for name in ("cutoff_inside", "cutoff_label"):
        rows = table("forecast_errors").query(f"dataset == '{name}' and model == 'naive'")
        assert dict(zip(rows.horizon, rows.error, strict=True)) == {1: -10, 2: -20, 3: -30}


def check_an_absent_quarter_keeps_its_place_in_the_season(table, _):
    row = table("forecast_leaderboard").query("dataset == 'absent_quarter' and model == 'm'").iloc[0]
    assert (row.baseline_model, row.baseline_error) == ("seasonal_naive", 0)
    coming = table("forecast_next").query("dataset == 'quarter_ends'").sort_values("period")
    assert list(coming.period) == list(dated("2023-09-30", 4, "QE"))
    assert list(coming.predicted) == [90, 200, 100, 120]


def audit(table, name, input):
    rows = table("forecast_input_audit").query("dataset == @name and input == @input")
    return dict(zip(rows.status, rows.n_rows, strict=True))


def check_a_prediction_made_hours_after_its_actual_is_late(table, _):
    assert audit(table, "hours_late", "predictions") == {"late": 2, "scored": 1}


def check_partial_periods_are_neither_scored_nor_history(table, _):
    assert audit(table, "partial_days", "actuals") == {"incomplete": 17, "used": 96, "pending": 7}
    assert audit(table, "feeds", "actuals") == {"used": 271, "incomplete": 20 + 30 + 19, "missing_value": 1}
    assert list(table("forecast_actuals").query("dataset == 'feeds' and period >= '2024-03-01'").series_id) == ["whole"]
    assert audit(table, "identical_repeats", "actuals") == {"used": 9, "superseded": 18}


def check_forecasts_for_items_that_did_not_sell_count(table, log):
    for name in ("launches", "launches_backtested"):
        row = table("forecast_scores").query("dataset == @name and model == 'm' and averaging == 'pooled'").iloc[0]
        assert (row.n, row.wape, row.bias_ratio) == (12, 1, 2)
        assert (
            f"{name}: 4 rows of raw.{name}_predictions name no series of the actuals, and are scored against zero"
            in log
        )
    assert (
        table("forecast_scores_by_segment")
        .query("dataset == 'launches' and model == 'm' and segment_value == 'flop'")
        .mae.item()
        == 10
    )
    assert table("forecast_scores_by_rollup").query("dataset == 'launches' and model == 'm'").mae.item() == 15
    assert table("forecast_series").query("dataset == 'launches' and id == 'flop'").n_actuals.item() == 0


def check_a_first_zero_in_the_newest_period_warns_unless_the_series_ended(table, log):
    assert audit(table, "lagging", "actuals") == {"used": 15, "filled": 1}
    assert "lagging: 1 series that never had a zero, such as `b`" in log
    assert audit(table, "ended", "actuals") == {"used": 15}
    assert set(table("forecast_next").query("dataset == 'ended'").series_id) <= {"a"}
    assert "(warn): ended:" not in log


def check_one_series_that_makes_most_of_a_mean_warns(table, log):
    assert "lopsided: the series `e` alone makes most of the mean wape of `m`" in log
    scores = table("forecast_scores").query("dataset == 'lopsided' and model == 'm'").set_index("averaging").wape
    assert (round(scores["series"], 9), round(scores["median"], 9)) == (20.08, 0.1)


def check_a_dead_item_leaves_the_total_whole_and_a_live_one_warns(table, log):
    row = table("forecast_scores_by_rollup").query("dataset == 'dead_item' and model == 'm'").iloc[0]
    assert [row.n, row.wape, row.coverage] == pytest.approx([3, 0.1, 2 / 3])
    assert "skips: the roll-up `total` has no complete sum of `m`" in log


def check_coverage_counts_blanks_and_skipped_series(table, _):
    rows = table("forecast_leaderboard").query("model == 'm'").set_index("dataset")
    assert list(rows.coverage[["blanks", "skips", "one_old_series"]]) == pytest.approx([1 / 12, 1 / 4, 1])


def check_a_silent_model_fails_its_drift_gate(table, _):
    assert list(table("forecast_gates").query("dataset == 'silent'").passed) == [False] * 4
    assert set(table("forecast_monitor").query("dataset == 'silent' and model == 'm'").n_recent) == {0}


def check_a_history_too_short_for_the_metric_warns(_, log):
    assert "young: no model has a rank, as rmsse is undefined" in log
    assert "Lower season_length" in log


CHECKS = [function for name, function in list(globals().items()) if name.startswith("check_") and name != "check_twin"]


def assert_refused(project, cases, *selection):
    project.configure(forecast_datasets={name: settings for name, (settings, _) in cases.items()})
    lines = project.dbt("run", *selection, succeeds=False).splitlines()
    for name, (_, words) in cases.items():
        found = next((line for line in lines if f"dataset '{name}'" in line), "")
        assert all(word in found for word in words), (name, found or lines[-25:])
