"""Small LTV datasets whose right results can be worked out by hand. test_ltv.py says what each must give."""

import pandas as pd

from support.ltv_inputs import events_dataset, export_dataset, installs_of, predictions_of, revenue_of


def cases(project):
    return trust(project) | periods(project) | stale(project) | rivals(project) | attribution_tool(project)


def daily(n, start="2024-01-01", freq="D", **columns):
    dates = pd.date_range(start, periods=n, freq=freq)
    return pd.DataFrame({"install_date": dates, "ltv_1m": 100, "predicted_1m": 100} | columns)


def trust(project):
    partners = [
        daily(20, partner="exact"),
        daily(20, partner="fair", predicted_1m=110),
        daily(20, partner="bot", ltv_1m=0, predicted_1m=500),
    ]
    gate = {"max": 0.15, "scheme": "project_date_partner"}
    evidence = [
        daily(4, type="four_cohorts"),
        daily(10, type="gaps", predicted_1m=[100] * 8 + [None] * 2),
        daily(10, type="enough", predicted_1m=[100] * 9 + [None]),
    ]
    return {
        "bots": export_dataset(
            project,
            "bots",
            pd.concat(partners),
            {"dimensions": ["partner"]},
            gates=[gate, gate | {"metric": "weighted_error"}],
        ),
        "evidence": export_dataset(project, "evidence", pd.concat(evidence), {"revenue_type": "type"}),
    }


def periods(project):
    # Installs of 20 May are the last whose 30 days have ended.
    return {
        name: export_dataset(project, name, daily(n, freq=freq), install_period=period, complete_through="2024-06-18")
        for name, n, freq, period in [
            ("monthly", 6, "MS", "month"),
            ("month_ends", 6, "ME", "month"),
            ("weekly", 24, "7D", "week"),
        ]
    }


def stale(project):
    """An install a day, each earning 1 a day of every type for 30 days."""
    installs = daily(120)[["install_date"]].assign(id=range(120))
    events = installs.merge(pd.DataFrame({"age": pd.to_timedelta(range(30), unit="D")}), how="cross")
    events = events.assign(date=events.install_date + events.age, value=1, revenue_type="iap")
    events = events[["id", "date", "value", "revenue_type"]]
    early = events[events.date <= "2024-02-29"]
    stray = revenue_of((0, pd.Timestamp("2099-01-01"), 1, "iap"))
    rare = revenue_of((0, pd.Timestamp("2024-01-01"), 0, "gift"))
    datasets = {
        name: events_dataset(
            project,
            name,
            installs,
            pd.concat(feeds),
            installs[["id"]].assign(horizon="1m", value=worth),
            horizons=["1m"],
            complete_through="yesterday",
        )
        for name, feeds, worth in [
            ("stopped", [early, stray], 30),
            ("one_feed_stopped", [events, early.assign(revenue_type="ads")], 60),
            ("stopped_at_noon", [early.assign(date=early.date + pd.Timedelta(hours=12))], 30),
            ("rare_type", [events, rare], 30),
        ]
    }
    return datasets | {"old_export": export_dataset(project, "old", daily(40), complete_through="yesterday")}


def rivals(project):
    drift = daily(121, predicted_1m=[110] * 91 + [160] * 30, silent_1m=[130] * 91 + [None] * 30)
    models = {"predicted": {"updated": "predicted_{horizon}", "silent": "silent_{horizon}"}}
    gates = [
        {"model": "updated", "max": 0.2, "per": "install_month", "last": 2},
        {"model": "silent", "max": 0.5, "per": "install_week", "last": 1},
        {"model": "updated", "beats": "silent", "significant": True},
        {"model": "silent", "beats": "updated"},
        {"model": "updated", "beats": "misspelt"},
    ]
    mixed = events_dataset(
        project,
        "mixed",
        installs_of((1, "2024-01-01", 12), (2, "2024-01-01", 30), dimensions=["cost"]),
        revenue_of((1, "2024-01-01", 10, "iap"), (1, "2024-01-01", 5, "ads"), (2, "2024-01-01", 7, "iap")),
        predictions_of(
            (1, "1m", 12, "typed", "iap"),
            (1, "1m", 4, "typed", "ads"),
            (2, "1m", 7, "typed", "iap"),
            (1, "1m", 20, "total", "all"),
            (2, "1m", 20, "total", "all"),
            others=["model", "revenue_type"],
        ),
        horizons=["1m"],
    )
    users = daily(20, id=range(20), ltv_1m=range(20), ordered=range(100, 120), reversed=range(20, 0, -1), flat=9.5)
    ranks = {"id": "id", "predicted": {name: name for name in ("ordered", "reversed", "flat")}}
    return {
        "drift": export_dataset(
            project, "drift", drift, models, gates=[gate | {"scheme": "project_date"} for gate in gates]
        ),
        "mixed": mixed,
        "ranks": export_dataset(project, "ranks", users, ranks),
    }


def attribution_tool(project):
    """One export in three shapes. Installs and cost are repeated on each revenue type and horizon."""
    cohort = ["install_date", "campaign", "type", "users", "spend"]
    wide = pd.DataFrame(
        [
            ("2024-01-01", "a / b", "iap", 90, 95, 9, 30, 60, 35, 65),
            ("2024-01-01", "a / b", "ads", 90, 95, 9, 60, 120, 65, 125),
            ("2024-01-01", "small", "iap", 10, 20, 1, 3, 6, None, None),
            ("2024-01-01", "small", "ads", 10, 20, 1, 3, 6, None, None),
        ],
        columns=[*cohort, "ltv_8", "ltv_30", "ltv_60", "predicted_30", "predicted_60"],
    )
    long = pd.wide_to_long(wide, ["ltv", "predicted"], cohort, "day", sep="_").reset_index()
    shared = {"dimensions": ["campaign"], "revenue_type": "type", "installs": "users", "cost": "spend"}
    by_columns = shared | {"actual": "ltv_{days}", "predicted": "predicted_{days}", "early_revenue": "ltv_8"}
    by_rows = shared | {"horizon": "day", "actual": "ltv", "predicted": "predicted", "early_horizon": 8}
    apart = project.load("tool_scores", long.query("day > 8").rename(columns={"campaign": "source"}))
    apart |= {"dimensions": {"campaign": "source"}, "revenue_type": "type", "horizon": "day", "value": "predicted"}
    horizons = ["1m", "2m"]
    return {
        "tool_wide": export_dataset(project, "tool_wide", wide, by_columns, horizons=horizons),
        "tool_long": export_dataset(project, "tool_long", long, by_rows, horizons=horizons),
        "tool_split": export_dataset(
            project, "tool_split", long, by_rows | {"predicted": None}, horizons=horizons, predictions=apart
        ),
    }
