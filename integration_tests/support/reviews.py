"""A workforce planner's and a demand planner's review on public data, and the same figures from pandas."""

import re

import numpy as np
import pandas as pd
import pytest

from support.datasets import dataset
from support.project import PACKAGE, SHARED_DATA

HANDLE_MINUTES = 4
WINDOW = 6
OUTAGE = pd.to_datetime(["1999-11-09 09:00", "1999-11-09 12:00"])


class Review:
    """The inputs, each as a frame with the column names of support.datasets."""

    def __init__(self):
        rows = pd.read_parquet(SHARED_DATA / "calls" / "calls_6min.parquet")
        self.calls = rows.set_index("ts").calls.resample("h").sum().rename("y").rename_axis("ds").reset_index()
        daily = self.calls.groupby(self.calls.ds.dt.floor("D")).y.sum()
        self.closed = daily.index[daily < 60]
        self.roster = self.calls.assign(yhat=self.calls.y.shift(168))[self.calls.ds >= "1999-09-01"]

        lengths = np.tile([28, 28, 35], 6)
        self.dates = pd.DataFrame({"day": pd.date_range("1999-01-03", periods=lengths.sum())})
        self.dates["number"] = np.repeat(np.arange(len(lengths)), lengths)
        self.dates = self.dates.assign(month=(self.dates.number % 12).map("P{}".format), quarter=self.dates.number // 3)
        self.dates["start"] = self.dates.groupby("number").day.transform("min")
        weekend = daily[(daily.index.dayofweek == 5) & ~daily.index.isin(self.dates.day[self.dates.number == 4])]
        self.days = (
            pd.concat({"all": daily, "saturdays": weekend}, names=["id"]).reset_index().query("ds >= '1999-01-03'")
        )

        random = np.random.default_rng(17)
        parts = (
            pd.read_parquet(SHARED_DATA / "carparts" / "actuals.parquet")
            .drop(columns="split")
            .set_axis(["id", "ds", "y"], axis=1)
        )
        parts = parts[parts.id.isin(parts.groupby("id").y.count().loc[lambda n: n == 51].index[::8])]
        parts = parts.assign(id=parts.id.astype(str), ds=pd.to_datetime(parts.ds), y=parts.y.astype(float))
        price = {key: random.uniform(1, 50) for key in parts.id.unique()}
        self.parts = parts.assign(
            price=parts.id.map(price), promotion=random.choice(["on", None], len(parts), p=[0.2, 0.8])
        )
        level = parts.groupby("id").y.transform(lambda y: y.rolling(12).mean())
        plans = [parts.assign(horizon=ahead, yhat=level.groupby(parts.id).shift(ahead)) for ahead in (1, 2)]
        self.skipped = parts[parts.ds == parts.ds.max()].nlargest(1, "y").id.item()
        self.plan = pd.concat(plans).query("ds >= '2000-07-01' and id != @self.skipped").drop(columns="y")

    def settings(self, project):
        guide = (PACKAGE / "docs" / "guides" / "contact_centre.md").read_text()
        macro = re.search(r"(?s)```sql\n-- macros/\S+\n(.*?)```", guide)[1]
        project.write("macros/metrics.sql", macro.replace("'tickets'", "'calls'"))
        outage = pd.DataFrame({"since": OUTAGE[:1], "till": OUTAGE[1:], "what": "outage"})
        events = [
            project.load("closures", pd.DataFrame({"day": self.closed}))
            | {"date": "day", "name": "closed", "exclude": True},
            project.load("outages", outage) | {"start": "since", "end": "till", "event": "what"},
        ]
        busy = self.calls[self.calls.y > 0]
        keys = {"missing": "zero", "weight": HANDLE_MINUTES}
        calls = dataset(project, "calls", busy, self.roster, frequency="hour", actual_keys=keys, champion=False)
        gates = [{"model": "m", "beats": "baseline", "per": per, "severity": "warn"} for per in ("event", "weekday")]
        calls |= {"events": events, "segments": ["weekday", "time_of_day", "month_of_year"], "gates": gates}
        calls |= {"baselines": ["seasonal_naive"], "averaging": "pooled"}

        calendar = project.load("dates", self.dates) | {"date": "day", "month": "month", "quarter": "quarter"}
        keys = {"aggregate": "sum", "missing": "zero"}
        fiscal = dataset(project, "fiscal", self.days, frequency="month", actual_keys=keys, calendar=calendar)
        fiscal |= {"backtest": {"folds": 2, "test_size": 3, "gap": 0}, "baselines": ["naive"]}
        fiscal |= {"complete_through": "2000-01-01", "rollups": {"quarterly": {"frequency": "quarter"}}}

        parts = dataset(project, "parts", self.parts, self.plan, frequency="month", actual_keys={"weight": "price"})
        parts |= {
            "segments": ["promotion", "abc_class"],
            "monitor_window": WINDOW,
            "baselines": ["naive"],
            "champion": False,
        }
        return {
            "calls": calls,
            "fiscal": fiscal,
            "parts": parts,
            "promoted": parts | {"score_where": "promotion = 'on'"},
        }

    @property
    def scored_calls(self):
        rows = self.roster[~self.roster.ds.dt.floor("D").isin(self.closed)]
        return rows[rows.ds <= self.calls.ds[self.calls.y > 0].max()].assign(error=lambda rows: rows.yhat - rows.y)

    @property
    def scored_parts(self):
        return self.plan.merge(self.parts).assign(error=lambda rows: rows.yhat - rows.y)


def assert_segment(table, name, segment, rows, values):
    found = table("forecast_scores_by_segment").query("dataset == @name and model == 'm' and segment == @segment")
    groups = rows.error.abs().groupby(values)
    assert dict(zip(found.segment_value, found.n, strict=True)) == groups.size().to_dict()
    assert dict(zip(found.segment_value, found.mae, strict=True)) == pytest.approx(groups.mean().to_dict())


def check_calendar_segments_and_events(review, table):
    rows = review.scored_calls
    for segment, values in {
        "weekday": rows.ds.dt.day_name().str.lower(),
        "time_of_day": rows.ds.dt.strftime("%H:%M"),
        "month_of_year": rows.ds.dt.strftime("%m"),
        "event": np.where(rows.ds.between(*OUTAGE, inclusive="left"), "outage", "(none)"),
    }.items():
        assert_segment(table, "calls", segment, rows, values)


def check_excluded_periods_are_neither_history_nor_scored_nor_filled(review, table):
    actuals = table("forecast_actuals").query("dataset == 'calls'")
    assert len(review.closed) > 0 and not actuals.period.dt.floor("D").isin(review.closed).any()
    audit = table("forecast_input_audit").query("dataset == 'calls' and status == 'excluded'").set_index("input").n_rows
    is_closed = review.calls.ds.dt.floor("D").isin(review.closed)
    assert audit["actuals"] == (is_closed & (review.calls.y > 0)).sum()
    assert audit["predictions"] == is_closed[review.roster.index].sum()


def check_a_gate_compares_within_a_segment_that_changes(review, table):
    history = review.calls[~review.calls.ds.dt.floor("D").isin(review.closed)]
    naive = history.groupby([history.ds.dt.dayofweek, history.ds.dt.hour]).y.shift()
    rows = review.scored_calls.assign(naive_error=lambda rows: naive - rows.y)
    sums = rows[["error", "naive_error"]].abs().groupby(rows.ds.dt.day_name().str.lower()).sum()
    gates = table("forecast_gates").query("dataset == 'calls'")
    found = gates[gates.slice == "weekday"].set_index("slice_value").observed_value
    assert found.to_dict() == pytest.approx((1 - sums.error / sums.naive_error).to_dict())
    assert set(gates[gates.slice == "event"].slice_value) == {"outage", "(none)"}


def check_agent_hours_apply_to_their_dataset_alone(review, table):
    scores = table("forecast_scores").query("model == 'm' and averaging == 'pooled'").set_index("dataset")
    hours = review.scored_calls.error * HANDLE_MINUTES / 60
    found = scores.loc["calls", ["sum_agent_hours_short_loss", "sum_agent_hours_over_loss"]]
    assert list(found) == pytest.approx([-hours[hours < 0].sum(), hours[hours > 0].sum()])
    assert pd.isna(scores.agent_hours_short["parts"])


def check_fiscal_periods_are_filled_rolled_up_and_continued(review, table):
    rows = review.days.merge(review.dates, left_on="ds", right_on="day")
    totals = rows.pivot_table(index="start", columns="id", values="y", aggfunc="sum", fill_value=0)
    found = (
        table("forecast_actuals")
        .query("dataset == 'fiscal'")
        .pivot(index="period", columns="series_id", values="actual")
    )
    assert (list(found.index), found.to_numpy().tolist()) == (list(totals.index), totals.to_numpy().tolist())
    assert (totals.saturdays == 0).sum() == 1

    starts = list(review.dates.start.unique())
    assert sorted(table("forecast_next").query("dataset == 'fiscal' and series_id == 'all'").period) == starts[12:15]
    errors = [3 * totals.iloc[first - 1] - totals.iloc[first : first + 3].sum() for first in (6, 9)]
    row = table("forecast_scores_by_rollup").query("dataset == 'fiscal'").iloc[0]
    assert (row.n, row.mae) == (4, pytest.approx(np.abs(errors).mean()))


def check_a_column_that_changes_and_the_abc_class(review, table):
    rows = review.scored_parts
    assert_segment(table, "parts", "promotion", rows, rows.promotion.fillna("(null)"))
    value = (review.parts.y * review.parts.price).groupby(review.parts.id).sum().sort_values(ascending=False)
    classes = pd.cut((value.cumsum() - value) / value.sum(), [0, 0.8, 0.95, 2], right=False, labels=list("ABC"))
    assert_segment(table, "parts", "abc_class", rows, rows.id.map(classes).astype(str))
    promoted = table("forecast_leaderboard").query("dataset == 'promoted' and model == 'm'")
    assert promoted.n.item() == (rows.promotion == "on").sum()


def check_the_exception_list(review, table):
    rows = review.scored_parts.assign(miss=lambda rows: rows.error.abs())
    is_recent = rows.ds > rows.ds.max() - pd.DateOffset(months=WINDOW)
    recent, earlier = (rows[half].groupby("id") for half in (is_recent, ~is_recent))
    found = table("forecast_monitor").query("dataset == 'parts' and model == 'm'").set_index("series_id")

    missed = recent.miss.sum() * recent.price.first() / 2
    unseen = review.parts[review.parts.id == review.skipped].tail(WINDOW)
    missed[review.skipped] = (unseen.y * unseen.price).sum()
    assert found.missed.to_dict() == pytest.approx(missed.to_dict())
    assert list(found.sort_values("priority").index[:20]) == list(missed.sort_values(ascending=False).index[:20])

    shares = [half.miss.sum() / half.y.sum().sum() for half in (recent, earlier)]
    assert found.contribution.drop(review.skipped).to_dict() == pytest.approx((shares[0] - shares[1]).to_dict())
    assert found.contribution.sum() == pytest.approx(shares[0].sum() - shares[1].sum())

    wape = [half.miss.sum() / half.y.sum().replace(0, np.nan) for half in (recent, earlier)]
    history = review.parts.set_index(["id", "ds"]).y.groupby("id")
    naive = (
        pd.concat({ahead: history.shift(ahead) for ahead in (1, 2)}, names=["horizon"]).rename("naive").reset_index()
    )
    naive_miss = rows[is_recent].merge(naive).eval("abs(naive - y)").groupby(rows[is_recent].id.to_numpy()).sum()
    findings = {
        "forecast but dead": (recent.y.sum() == 0) & (recent.miss.sum() > 0),
        "selling but not forecast": (recent.y.sum() > 0) & (recent.yhat.sum() == 0),
        "biased": recent.error.sum().abs() / recent.miss.sum() >= 0.85,
        "worsened": wape[0] / wape[1].replace(0, np.nan) >= 1.5,
        "loses to the baseline": (recent.y.sum() > 0) & (recent.miss.sum() > 1.1 * naive_miss + 1e-9),
    }
    expected = dict(zip(missed.index, np.select(list(findings.values()), list(findings), ""), strict=False))
    assert found.finding.fillna("").to_dict() == expected | {review.skipped: "selling but not forecast"}
    assert set(found.finding.dropna()) == set(findings)


def check_stability(review, table):
    rows = review.scored_parts.pivot(index=["id", "ds", "y"], columns="horizon", values="yhat").reset_index()
    revision = (rows[1] - rows[2]).abs()
    is_nearer = (rows[1] - rows.y).abs() < (rows[2] - rows.y).abs()
    row = table("forecast_stability").query("dataset == 'parts'").iloc[0]
    assert [row.horizon, row.n, row.mean_abs_revision, row.revision_share, row.toward_actual_rate] == pytest.approx(
        [1, len(rows), revision.mean(), revision.sum() / rows.y.sum(), is_nearer.sum() / (revision > 0).sum()]
    )


def check_one_key_joins_every_table_to_the_series(_, table):
    series = table("forecast_series").set_index("dataset_series_id")
    assert series.index.is_unique
    for name in ("actuals", "errors", "scores_by_series", "monitor", "champions", "next"):
        rows = table(f"forecast_{name}")
        joined = series.loc[rows.dataset_series_id, ["dataset", "series_id"]]
        assert joined.to_numpy().tolist() == rows[["dataset", "series_id"]].to_numpy().tolist()


CHECKS = [function for name, function in list(globals().items()) if name.startswith("check_")]
