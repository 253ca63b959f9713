"""A month of nights, with the job, the snapshot and the alerts of the guide, leaves a whole and right history."""

import re

import duckdb
import numpy as np
import pandas as pd
import pytest
import yaml
from support.datasets import daily, day, long_frame
from support.engines import EngineProject, PostgresProject
from support.history import FIXTURES, STORED
from support.project import PACKAGE

GUIDE = (PACKAGE / "docs" / "guides" / "nightly.md").read_text()
JOB, SNAPSHOT = re.findall(r"(?s)```yaml\n(.*?)```", GUIDE)
NEWLY_FAILING, NOT_BUILT = re.findall(r"(?s)```sql\n(.*?)```", GUIDE)

FIRST_DAY, WINDOW = 10, 4
RESTATED, NEW_SERIES, NEW_METRIC, FAILED, RETRIED, SKIPPED, REFRESHED, REMOVED, UNGATED = (
    5,
    8,
    12,
    15,
    18,
    20,
    22,
    25,
    29,
)
# The snapshot is taken every night. A whole build takes seconds, so the package is built on the eventful ones.
BUILT = [1, 5, 8, 12, 14, 15, 16, 18, 20, 22, 25, 27, 29]
random = np.random.default_rng(16)
SALES = long_frame({key: random.integers(95, 106, 45).astype(float) for key in "abc"})
SALES = SALES.set_axis(["store", "day", "units"], axis=1)
SALES.loc[SALES.day.isin([day(23), day(36)]), "units"] = 400


class OnDuckDB(EngineProject):
    def __init__(self, folder):
        super().__init__(folder)
        self.connect_to({"type": "duckdb", "path": str(self.database), "threads": 1})

    def run(self, sql):
        with duckdb.connect(self.database) as connection:
            return connection.execute(sql).fetchall()


class OnPostgres(PostgresProject):
    def run(self, sql):
        with self.cursor() as cursor:
            cursor.execute(sql)
            return cursor.fetchall() if cursor.description else []


@pytest.fixture(params=["duckdb", "postgres"])
def project(request, tmp_path):
    if request.param == "duckdb":
        return OnDuckDB(tmp_path)
    return OnPostgres(tmp_path, request.getfixturevalue("postgres_port"))


def sales_on(night):
    rows = SALES[(SALES.day < day(FIRST_DAY + night)) & ((SALES.store != "c") | (night >= NEW_SERIES))]
    return rows.assign(units=rows.units + 7 * ((rows.day == day(13)) & (night >= RESTATED)))


def forecast_on(night):
    """Yesterday, today and tomorrow. The values change every third night."""
    days = [day(FIRST_DAY + night + ahead) for ahead in (-1, 0, 1)]
    rows = pd.MultiIndex.from_product([sales_on(night).store.unique(), days], names=["store", "day"])
    return rows.to_frame(index=False).assign(
        forecast=100.0 + night // 3, written_at=day(FIRST_DAY + night) + pd.Timedelta(hours=2)
    )


def expected_on(night):
    """Scores of what the table held each night, whether or not it had changed."""
    held = pd.concat(map(forecast_on, range(night + 1)))
    rows = held[held.day >= held.written_at.dt.normalize()].merge(sales_on(night))
    rows = rows[rows.day >= day(FIRST_DAY + night - WINDOW)]
    error = rows.forecast - rows.units
    headline = error.abs().mean() if night < NEW_METRIC else np.sqrt((error**2).mean())
    return {"n": len(rows), "wape": error.abs().sum() / rows.units.sum(), "prediction_error": headline}


def arrange(project, night):
    sales = sales_on(night).astype({"units": str})
    if night in (FAILED, RETRIED):
        sales.iloc[0, -1] = "n/a"
    project.load("sales", sales)
    project.load("forecast", forecast_on(night))
    settings = yaml.safe_load(JOB)["vars"]["forecast_datasets"]["sales"]
    settings |= {"score_last": WINDOW, "averaging": "pooled", "metric": "mae" if night < NEW_METRIC else "rmse"}
    if night >= NEW_METRIC:
        settings["gates"].insert(0, {"model": "prod", "metric": "mae", "max": 999})
    if night >= UNGATED:
        del settings["gates"]
    datasets = {"sales": settings}
    if night < REMOVED:
        values = ["1", "n/a" if night == SKIPPED else "2"]
        datasets["minor"] = daily(project, "minor", values, [3], required=False, segments=["demand_class"])
    project.configure(forecast_datasets=datasets)


def has_table(project, name):
    return bool(project.run(f"select 1 from information_schema.tables where table_name = '{name}'"))


def test_a_month_of_nights(project):
    project.write("snapshots/forecast_snapshot.yml", SNAPSHOT)
    arrange(project, 0)
    nights = BUILT
    expected = pd.DataFrame({night: expected_on(night) for night in nights if night != FAILED}).T
    fails = expected.wape[expected.index < UNGATED] > 0.15
    is_new = fails & ~fails.shift(fill_value=False)
    assert is_new.sum() == 2 and fails[FAILED - 1] and fails[FAILED + 1]

    for night in range(30):
        arrange(project, night)
        if night not in nights:
            project.dbt("snapshot")
            continue
        has_tests = night in (FAILED - 1, SKIPPED, UNGATED)
        options = ["--full-refresh"] * (night == REFRESHED) + ["--exclude", "resource_type:test"] * (not has_tests)
        stops = night in (FAILED, RETRIED) or (has_tests and fails.get(night, False))
        project.dbt("build", "--select", "+package:forecast_eval", *options, succeeds=not stops)
        if night == RETRIED:
            project.run(f"update raw.sales set units = '{SALES.units.iloc[0]}' where units = 'n/a'")
            project.dbt("retry")
        if night in (FAILED, REFRESHED):
            # Neither last night's scores under tonight's name, nor tonight's twice.
            project.dbt("run", "--select", "forecast_eval.history")

        assert len(project.run(NEWLY_FAILING)) == is_new.get(night, False), night
        not_built = {FAILED: {("sales", "unfinished"), ("minor", "unfinished")}, SKIPPED: {("minor", "skipped")}}
        assert {(row[0], row[2]) for row in project.run(NOT_BUILT)} == not_built.get(night, set()), night
        assert has_table(project, "forecast_scores_by_segment") == (night < REMOVED)
        assert has_table(project, "forecast_gates") == (night < UNGATED)

    runs = project.fetch("forecast_runs").to_pandas().sort_values("built_at")
    sales = runs[runs.dataset == "sales"].set_axis(nights)
    assert sales.status.to_dict() == {night: "unfinished" if night == FAILED else "complete" for night in nights}
    assert sales.newest_actual.drop(FAILED).tolist() == [day(FIRST_DAY + night - 1) for night in expected.index]
    assert sales.settings_fingerprint.drop_duplicates().index.tolist() == [1, NEW_METRIC, UNGATED]
    assert runs[runs.is_latest].dataset.tolist() == ["sales"]

    def by_night(table, condition):
        rows = project.fetch(table).to_pandas().query(condition)
        return rows.set_axis(rows.run_id.map(dict(zip(sales.run_id, nights, strict=True)))).sort_index()

    scores = by_night("forecast_history", "model == 'prod'")
    assert scores.index.tolist() == expected.index.tolist()
    np.testing.assert_allclose(scores[expected.columns], expected)
    assert scores.metric.tolist() == ["mae" if night < NEW_METRIC else "rmse" for night in scores.index]
    minor = by_night("forecast_history", "dataset == 'minor' and model == 'm'")
    assert minor.index.tolist() == [night for night in nights if night < REMOVED and night not in (FAILED, SKIPPED)]
    gate = by_night("forecast_gate_history", "metric == 'wape'")
    assert gate.gate_id.nunique() == 1
    assert gate.passed.tolist() == (~fails).tolist()
    assert gate.is_newly_failing.tolist() == is_new.tolist()


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*.sql")), ids=lambda path: path.stem)
def test_stored_history_is_opened_and_never_lost(project, fixture):
    def stored():
        return {name: set(project.run(f"select * from {name}")) for name in STORED}

    project.run(fixture.read_text())
    before = stored()
    project.configure(
        forecast_datasets={"new": daily(project, "new", [1, 2], [3], gates=[{"metric": "mae", "max": 1}])}
    )
    project.dbt("run", "--full-refresh")
    after = stored()
    assert all(before[name] < after[name] for name in STORED)

    settings = yaml.safe_load((project.folder / "dbt_project.yml").read_text())
    for key, value in {"+materialized": "table", "+full_refresh": True}.items():
        project.write("dbt_project.yml", settings | {"models": {key: value}})
        assert f"sets `{key}`" in project.dbt("run", "--select", "forecast_eval.history", succeeds=False)
        assert stored() == after

    project.write("dbt_project.yml", settings)
    project.run("update forecast_run_starts set format_version = 99")
    newer = stored()
    assert "holds history in format 99" in project.dbt("run", "--select", "+forecast_run_starts+", succeeds=False)
    assert stored() == newer
