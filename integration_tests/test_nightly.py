"""One night, on top of the oldest stored history: a recent window, snapshots, and datasets that fail alone."""

import json
import re

import duckdb
import numpy as np
import pandas as pd
import pytest
from support.datasets import audit, daily, dataset, day, days, long_frame
from support.history import FAILING_GATE, FIXTURES, STORED, stored_settings
from support.ltv_inputs import export_dataset

random = np.random.default_rng(16)
SALES = long_frame({key: random.integers(50, 150, 60).astype(float) for key in "ab"})
VINTAGES = pd.concat(SALES[SALES.ds > day(5)].assign(horizon=ahead) for ahead in (1, 2))
VINTAGES["yhat"] = VINTAGES.y + random.integers(-20, 20, len(VINTAGES))
QUARTERS = pd.DataFrame({"ds": pd.date_range("2021-03-31", periods=12, freq="QE"), "y": np.arange(12) + 100.0})
HOUR = pd.Timedelta(hours=1)

# What a forecast table held each night for the next three days. Most values stay as they were.
NIGHTS = pd.DataFrame(
    [(day(night) + HOUR, day(night + ahead)) for night in range(5, 17) for ahead in range(3)], columns=["made_at", "ds"]
).sort_values(["ds", "made_at"], ignore_index=True)
NIGHTS["yhat"] = 80.0 + ((random.random(len(NIGHTS)) < 0.3) | (NIGHTS.ds != NIGHTS.ds.shift())).cumsum()
SNAPSHOT = NIGHTS.drop_duplicates("yhat").assign(valid_to=lambda rows: rows.groupby("ds").made_at.shift(-1))
ACTUALS = SALES[SALES.id == "a"][:20].drop(columns="id")

SKIPPED = {
    "unreadable": "`n/a` in y is not a number",
    "conflict": "predicts both",
    "no_fold": "no fold fits",
    "backtested": "`n/a` in yhat is not a number",
    "bad_signal": "`n/a` in x is not a number",
    "bad_event": "`soon` in ds is not a date",
    "hopeless": "never works",
    "backwards": "Check made_at and valid_to",
    "renamed": "has no column `yhat`",
    "renamed_recent": "has no column `yhat`",
    "renamed_empty": "has no column `yhat`",
    "keyless": "has no column `id`",
    "bad_calendar": "calendar: it needs one row for each day",
    "short_export": "has no column `predicted_1m`",
    "bad_export": "`n/a` in ltv_1m is not a number",
}


def windows(project):
    old = VINTAGES.assign(yhat=VINTAGES.yhat.astype(str).where(VINTAGES.ds > day(6), "n/a"))
    weekly = {"weekly": {"frequency": "week"}}
    early = QUARTERS[2:].assign(ds=lambda rows: rows.ds - pd.Timedelta(days=3), yhat=90)
    return {
        "recent": dataset(project, "recent", SALES, old, score_last="2 weeks"),
        "summed": dataset(project, "summed", SALES, SALES.assign(yhat=SALES.y + 1), score_last=14, rollups=weekly),
        "filtered": dataset(project, "filtered", SALES, VINTAGES, score_where=f"period >= '{day(46)}'"),
        "counted": dataset(project, "counted", SALES, score_last=10, backtest={"test_size": 7}),
        "month": dataset(project, "month", SALES, VINTAGES, score_last="1 month", complete_through="2024-02-20"),
        "quarters": dataset(project, "quarters", QUARTERS, early, frequency="observed", score_last="1 year"),
    }


def snapshots(project):
    keys = {"prediction_keys": {"valid_to": "valid_to"}}
    late = {"actuals": ACTUALS.assign(out=ACTUALS.ds + 50 * HOUR), "actual_keys": {"known_at": "out"}}
    far = SNAPSHOT.assign(valid_to=SNAPSHOT.valid_to.astype(str).where(SNAPSHOT.valid_to.notna(), "9999-12-31"))
    levels = pd.DataFrame(
        [(0.1, 1, day(5), day(6)), (0.1, 2, day(6), None), (0.5, 5, day(5), None), (0.9, 9, day(5), None)],
        columns=["level", "yhat", "made_at", "valid_to"],
    ).assign(ds=day(7))
    withdrawn = pd.DataFrame({"ds": [day(10)], "yhat": 1, "made_at": day(5) + HOUR, "valid_to": day(7) + HOUR})
    return {
        "nights": dataset(project, "nights", ACTUALS, NIGHTS),
        "snapshot": dataset(project, "snapshot", ACTUALS, SNAPSHOT, **keys),
        "published": dataset(project, "published", predictions=far, **late, **keys),
        "withdrawn": dataset(project, "withdrawn", ACTUALS, withdrawn, **keys),
        "levels": dataset(
            project, "levels", ACTUALS, levels, prediction_keys={"valid_to": "valid_to", "quantile_level": "level"}
        ),
    }


def optional(project):
    project.write("hopeless.py", "def fail(history, horizon):\n    raise ValueError('never works')\n")
    rows = ACTUALS[10:].assign(yhat=5)
    signals = project.load("signals", ACTUALS.assign(x="n/a")) | {"period": "ds", "columns": ["x"]}
    events = project.load("events", pd.DataFrame({"ds": ["soon"]})) | {"date": "ds", "name": "sale"}
    backwards = rows.assign(made_at=day(3), valid_to=day(2))
    weeks = pd.DataFrame({"ds": days(70), "week": np.arange(70) // 7}).drop(10)
    calendar = project.load("weeks", weeks) | {"date": "ds", "week": "week"}
    cases = {
        "renamed": dataset(project, "renamed", ACTUALS, rows.rename(columns={"yhat": "forecast"})),
        "renamed_recent": dataset(project, "renamed_recent", ACTUALS, rows.drop(columns="yhat"), score_last=2),
        "renamed_empty": dataset(project, "renamed_empty", ACTUALS, rows[["ds"]][:0]),
        "keyless": dataset(project, "keyless", ACTUALS, series=["id"]),
        "bad_calendar": dataset(project, "bad_calendar", ACTUALS[::7], frequency="week", calendar=calendar),
        "sound": dataset(project, "sound", ACTUALS, rows),
        "conflict": dataset(
            project, "conflict", ACTUALS, pd.concat([rows, rows.assign(yhat=6)]), expectations="default"
        ),
        "no_fold": dataset(project, "no_fold", ACTUALS, backtest={"test_size": 30}),
        "backtested": dataset(project, "backtested", ACTUALS, rows.assign(yhat="n/a"), backtest=True),
        "bad_signal": dataset(project, "bad_signal", ACTUALS, signals=signals),
        "bad_event": dataset(project, "bad_event", ACTUALS, rows, events=events),
        "hopeless": dataset(project, "hopeless", ACTUALS, rows, forecasters={"ours": {"function": "hopeless.fail"}}),
        "backwards": dataset(project, "backwards", ACTUALS, backwards, prediction_keys={"valid_to": "valid_to"}),
    }
    return {name: case | {"required": False, "gates": [{"metric": "mae", "max": 999}]} for name, case in cases.items()}


def open_fixture(connection):
    connection.execute((FIXTURES / "format_1.sql").read_text())
    return connection


@pytest.fixture(scope="module")
def output(project):
    settings = stored_settings(project)
    # The stored gate has moved down its list.
    gates = [FAILING_GATE | {"max": 0.5}, FAILING_GATE]
    settings["forecast_datasets"]["stored"] = daily(project, "stored", [10, 12, 10, 10], [12, 8], gates=gates)
    settings["forecast_datasets"] |= windows(project) | snapshots(project) | optional(project)
    export = pd.DataFrame({"install_date": days(2), "ltv_1m": ["1", "n/a"], "predicted_1m": 1})
    settings["ltv_datasets"]["bad_export"] = export_dataset(
        project, "bad_export", export, required=False, gates=[{"max": 1}]
    )
    short = settings["ltv_datasets"]["bad_export"]["export"] | project.load("short", export.iloc[:1, :2])
    settings["ltv_datasets"]["short_export"] = settings["ltv_datasets"]["bad_export"] | {"export": short}
    project.configure(**settings)
    with duckdb.connect(project.database) as connection:
        open_fixture(connection)
    return project.dbt("build", "--full-refresh")


@pytest.fixture(scope="module")
def built(project, output):
    return project


def errors(built, name, model="m"):
    rows = built.table("forecast_errors", dataset=name, model=model).drop(
        columns=["dataset", "dataset_series_id", "made_at"], errors="ignore"
    )
    return rows.sort_values(["series_id", "period", "horizon"], ignore_index=True)


@pytest.mark.parametrize("table", STORED)
def test_stored_history_is_whole_and_added_to(built, table):
    stored = open_fixture(duckdb.connect()).sql(f"from {table} order by all").df()
    runs = stored.run_id.unique().tolist()
    kept = built.query(f"select {', '.join(stored)} from {table} where list_contains(?, run_id) order by all", runs)
    pd.testing.assert_frame_equal(kept, stored)
    assert built.table(table).run_id.nunique() == len(runs) + 1


def test_runs_of_either_release_show_how_far_they_got(built):
    runs = built.table("forecast_runs", dataset="stored").sort_values(["dataset_type", "built_at"])
    assert runs.status.tolist() == ["complete", "unfinished", "complete"] * 2
    assert runs.is_latest.tolist() == [False, False, True] * 2
    assert runs[runs.is_latest].newest_actual.tolist() == [day(3), day(2)]
    nodes = json.loads((built.folder / "target" / "manifest.json").read_text())["nodes"]
    for run in runs[runs.is_latest].itertuples():
        settings = nodes[f"model.forecast_eval.stg_{run.dataset_type}_settings"]
        assert run.build_fingerprint == settings["config"]["meta"]["settings"]


def test_a_gate_is_known_by_what_it_asks(built):
    rows = built.table("forecast_gate_history", dataset="stored", metric="mae").sort_values(["built_at", "max_value"])
    assert rows[["max_value", "is_newly_failing"]].to_numpy().tolist() == [[1, True], [0.5, True], [1, False]]


def test_score_last_scores_the_newest_periods_and_trains_on_all(built):
    recent = VINTAGES[VINTAGES.ds >= day(46)]
    scored = built.row("forecast_scores", dataset="recent", model="m", averaging="pooled")
    assert [scored.n, scored.mae] == pytest.approx([2 * 14 * 2, (recent.yhat - recent.y).abs().mean()])
    assert audit(built, "recent") == {"scored": len(recent), "excluded": len(VINTAGES) - len(recent)}
    assert built.row("forecast_leaderboard", dataset="recent", model="m").coverage == 1
    means = errors(built, "recent", "mean").query("series_id == 'a' and horizon == 1")
    np.testing.assert_allclose(means.predicted, SALES[SALES.id == "a"].y.expanding().mean()[45:59])
    pd.testing.assert_frame_equal(errors(built, "recent"), errors(built, "filtered"))


def test_a_sum_that_the_window_cuts_is_not_scored(built):
    # Of 16 to 29 February, only 19 to 25 is a whole week.
    sums = built.row("forecast_scores_by_rollup", dataset="summed", model="m")
    assert [sums.n, sums.mae] == [2, 7]


@pytest.mark.parametrize(
    ("name", "model", "periods"),
    [
        ("counted", "naive", days(10, day(50))),
        ("month", "m", pd.date_range("2024-01-21", "2024-02-20")),
        ("quarters", "m", QUARTERS.ds[-4:]),
    ],
)
def test_the_window_ends_with_the_data(built, name, model, periods):
    assert sorted(set(errors(built, name, model).period)) == list(periods)


def test_a_snapshot_scores_as_the_nightly_tables_would(built):
    assert len(SNAPSHOT) < len(NIGHTS)
    # The last two periods stood on after the last night.
    found = errors(built, "snapshot").query("cutoff <= @day(15)").reset_index(drop=True)
    pd.testing.assert_frame_equal(found, errors(built, "nights"))
    assert len(found) == len(NIGHTS)
    assert audit(built, "snapshot") == {"scored": len(SNAPSHOT)}


def test_with_known_at_a_row_stands_until_the_next_publication(built):
    expected = []
    for cutoff in range(19):
        next_out = day(cutoff + 1) + 50 * HOUR
        is_valid = (SNAPSHOT.made_at < next_out) & ~(SNAPSHOT.valid_to < next_out) & (SNAPSHOT.ds > day(cutoff))
        expected += [(day(cutoff), row.ds, row.yhat) for row in SNAPSHOT[is_valid].itertuples()]
    found = errors(built, "published")[["cutoff", "period", "predicted"]]
    assert sorted(found.itertuples(index=False, name=None)) == sorted(expected)


def test_a_withdrawn_row_stands_no_longer(built):
    assert errors(built, "withdrawn").cutoff.tolist() == [day(5), day(4)]


def test_quantiles_revised_apart_stand_together(built):
    rows = built.table("forecast_calibration", dataset="levels", model="m")
    assert dict(zip(rows.quantile_level, rows.n, strict=True)) == {0.1: 3, 0.5: 3, 0.9: 3}


@pytest.mark.parametrize("name", SKIPPED)
def test_a_skipped_dataset_has_its_cause_and_a_warning(built, output, name):
    run = built.row("forecast_runs", dataset=name, is_latest=True)
    assert run.status == "skipped"
    assert SKIPPED[name] in run.cause
    assert re.search(rf"\(warn\): {name}: left out of this run.*{SKIPPED[name]}", output)


def test_a_skipped_dataset_has_no_score_and_passes_no_gate(built):
    tables = built.query(
        "select table_name from information_schema.columns where table_schema = 'main' and column_name = 'dataset'"
    ).table_name
    holders = {name for name in tables if set(built.table(name).dataset) & set(SKIPPED)}
    of_the_actuals = {"forecast_actuals", "forecast_series", "forecast_folds"}
    assert holders - of_the_actuals == {"forecast_runs", "forecast_run_starts", "forecast_run_ends", "forecast_gates"}
    gates = built.table("forecast_gates").query("dataset in @SKIPPED")
    assert set(gates.dataset) == set(SKIPPED) - {"unreadable"}
    assert set(zip(gates.passed, gates.severity, strict=True)) == {(False, "warn")}


def test_the_others_are_built(built):
    latest = built.table("forecast_runs", is_latest=True)
    assert set(latest.dataset[latest.status != "complete"]) == set(SKIPPED)
    assert built.row("forecast_gates", dataset="sound").observed_value == pytest.approx(ACTUALS.y[10:].mean() - 5)
