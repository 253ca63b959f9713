"""Forecasters, signals and the SQL route, through dbt in a user's project."""

import datetime
import json
import re

import numpy as np
import pandas as pd
import pytest
from statsforecast import StatsForecast, models
from support.project import PACKAGE
from support.regressions import least_squares, lent_windows, training_window

USER_MODULE = """
import json

def predict(history, horizon, **params):
    with open(__file__ + ".seen", "a") as file:
        file.write(json.dumps({"history": list(history), "params": params}) + "\\n")
    if history[0] > 3000:
        raise ValueError("too large")
    return [history[-1] + step for step in range(1, horizon + 1)]

def across(history, future):
    with open(__file__ + ".frames", "a") as file:
        frames = [rows.astype({"ds": str}).to_dict("list") for rows in (history, future)]
        file.write(json.dumps(frames) + "\\n")
    predicted = future.unique_id.map(history.groupby("unique_id").y.last()) + future.groupby("unique_id").cumcount() + 1
    return future.assign(ours=predicted, **{"ours-lo-80": predicted - 1, "ours-hi-80": predicted + 2})[::-1]

def fail(history, horizon):
    raise ValueError("never works")
"""
PEERS = {
    "ets": ("AutoETS", {"season_length": 4}),
    "theta": ("Theta", {"season_length": 4}),
    "arima": ("ARIMA", {"order": [1, 1, 0]}),
    "croston": ("CrostonClassic", {}),
}
TRIALS, NOISES = 3, [f"noise_{number}" for number in range(5)]
DAY = pd.Timedelta(days=1)
random = np.random.default_rng(6)

MONTHS = pd.date_range("2020-01-01", periods=36, freq="MS")
SALES = pd.concat(
    pd.DataFrame({"store": "a / b", "item": item, "month": MONTHS, "count": 1000 * item + np.arange(36.0)})
    for item in (1, 2, 3)
).assign(units=lambda rows: 50 + rows["count"] % 4 * 5 + random.normal(0, 3, len(rows)).cumsum() / 3)


def make_companies():
    """Fiscal quarters that start in different years, and are reported after 20 to 100 days."""
    frames = []
    for item, (start, lag) in enumerate([("2015-03-28", 20), ("2017-01-28", 100), ("2016-06-25", 45)]):
        ends = pd.date_range(start, periods=21, freq="91D")
        x = random.normal(0, 1, 21)
        frame = pd.DataFrame({"store": "s", "item": item, "quarter_end": ends, "period": np.arange(1, 22)})
        frame = frame.assign(x=x * 10**item, z=random.normal(5, 1, 21), value=(x + random.normal(0, 0.2, 21)) / 10)
        frames.append(frame.assign(known=ends + lag * DAY, signals_known=ends + 3 * DAY))
    rows = pd.concat(frames, ignore_index=True)
    rows.loc[15, "signals_known"] = rows.known[15]
    rows.loc[16, ["x", "z"]] = np.nan
    rows.loc[38, "z"] = np.nan
    return rows


COMPANIES = make_companies()
REPORTED = COMPANIES[COMPANIES.period <= 20]


def make_trials():
    """Series that all grow alike, so that an intercept beats the baselines with no help from a signal."""
    shape = (TRIALS, 20, 28)
    value = (100 + 2 * np.arange(28) + random.normal(0, 3, shape)) * random.lognormal(0, 2, (*shape[:2], 1))
    index = pd.MultiIndex.from_product(
        [range(TRIALS), range(20), pd.date_range("2015-01-01", periods=28, freq="QS")],
        names=["trial", "item", "quarter"],
    )
    columns = {"value": value, "planted": value * random.lognormal(-3, 0.01, shape)}
    columns |= {name: random.lognormal(0, 0.1, shape) for name in NOISES}
    return pd.DataFrame({name: values.ravel() for name, values in columns.items()}, index).reset_index()


def documented_sql_model(dataset):
    text = (PACKAGE / "docs" / "forecasters.md").read_text()
    return re.search(r"```sql\n(-- models/training_mean.*?)```", text, re.S)[1].replace("'demand'", f"'{dataset}'")


def sql_route(project, dataset):
    project.write(f"models/{dataset}_mean.sql", documented_sql_model(dataset))
    return {"ref": f"{dataset}_mean", "name": "in_sql", "period": "period", "cutoff": "cutoff", "value": "predicted"}


def load_signals(project):
    """The companies' signals as a vendor might send them, with one row of each kind that must not be used."""
    rows = COMPANIES[["store", "item", "quarter_end", "signals_known", "x", "z"]]
    unused = [
        rows.iloc[[10]].assign(x=1e6, signals_known=lambda row: row.signals_known - DAY),
        rows.iloc[[11]].assign(x=1e6, signals_known=lambda row: row.signals_known + 60 * DAY),
        rows.iloc[[12]].assign(x=1e6, quarter_end=lambda row: row.quarter_end + 45 * DAY),
        rows.iloc[[13]].assign(item=99),
    ]
    rows = pd.concat([rows, rows.iloc[[14]], *unused])
    rows = rows.assign(quarter_end=rows.quarter_end + 2 * DAY, x=rows.x.map(repr), item=rows["item"].astype(str))
    return project.load("vendor", rows.rename(columns={"x": "Card Spend", "item": "ticker"})) | {
        "period": "quarter_end",
        "series": ["store", "ticker"],
        "known_at": "signals_known",
        "columns": {"x": "Card Spend", "z": "z"},
        "where": "store = 's'",
    }


@pytest.fixture(scope="module")
def datasets(project):
    project.write("my_team/models.py", USER_MODULE)
    sales = project.load("sales", SALES) | {"period": "month"}
    trials = project.load("trials", make_trials()) | {"period": "quarter"}
    monthly = {
        "frequency": "month",
        "series": ["store", "item"],
        "backtest": {"folds": 3, "test_size": 4, "step": 3, "max_train_size": 24},
    }
    params = {"tiny": "1e-6", "day": datetime.date(2024, 1, 31), "n": "{{ env_var('UNSET_NUMBER', '4') }}", "id": "7"}
    forecasters = {name: {"class": f"statsforecast.models.{c}", "params": p} for name, (c, p) in PEERS.items()}
    forecasters["theta"]["level"] = [80]
    # Item 1 lacks the month of the second cutoff and one before, and each plan is published two months ahead.
    holed = SALES[~SALES["count"].isin([1020, 1028])]
    plans = pd.concat([SALES, SALES[SALES.month == MONTHS[-1]].assign(month=pd.Timestamp("2023-01-01"), count=-1)])
    plans = project.load("plans", plans) | {"period": "month", "known_at": "month - interval 2 month + interval 1 day"}
    forecasters["mstl"] = {
        "class": "statsforecast.models.MSTL",
        "params": {"season_length": 4, "trend_forecaster": {"class": "statsforecast.models.Naive"}},
    }
    return {
        "demand": monthly
        | {
            "actuals": sales | {"value": "units"},
            "forecasters": forecasters,
            "predictions": sql_route(project, "demand"),
        },
        "counter": monthly
        | {
            "actuals": sales | {"value": "count"},
            "forecasters": {"ours": {"function": "my_team.models.predict", "params": params}},
        },
        "together": monthly
        | {
            "actuals": project.load("holed", holed) | {"period": "month", "value": "count"},
            "signals": plans | {"columns": {"plan": "count"}, "fits": []},
            "champion": {"candidates": ["ours"]},
            "forecasters": {
                "ours": {"function": "my_team.models.across", "scope": "dataset", "covariates": ["plan"], "level": 80}
            },
        },
        "growth": {
            "frequency": "observed",
            "season_length": 4,
            "series": ["store", "item"],
            "metric": "mae",
            "actuals": project.load("companies", REPORTED)
            | {"period": "quarter_end", "value": "value", "known_at": "known"},
            "backtest": {"folds": 9},
            "signals": load_signals(project),
            "predictions": sql_route(project, "growth"),
        },
        **{
            name: {
                "frequency": "quarter",
                "series": ["item"],
                "actuals": trials | {"value": "value", "where": "trial = 0"},
                "predictions": [
                    trials | {"name": f"m{n}", "value": "value", "horizon": n, "where": "trial = 0"} for n in (1, 3)
                ],
                "signals": trials | {"columns": ["planted"], "where": "trial = 0", "fits": ["panel"]} | dated,
            }
            for name, dated in [("measured", {}), ("planned", {"known_at": "1990-01-01"})]
        },
    } | {
        f"trial_{trial}": {
            "frequency": "quarter",
            "series": ["item"],
            "actuals": trials | {"value": "value", "where": f"trial = {trial}"},
            "backtest": {"folds": 16},
            "baselines": ["seasonal_naive"],
            "signals": trials
            | {
                "columns": ["planted", *NOISES],
                "where": f"trial = {trial}",
                "fits": ["panel" if trial else "individual"],
            },
        }
        for trial in range(TRIALS)
    }


@pytest.fixture(scope="module", autouse=True)
def log(project, datasets):
    project.configure(forecast_datasets=datasets)
    selection = ["+forecast_signals", "+forecast_failures", "+forecast_errors", "+forecast_input_audit"]
    selection += ["+forecast_next", "+forecast_intervals"]
    arguments = ["run", "--warn-error", "--project-dir", str(project.folder), "--select", *selection]
    return project.dbt(*arguments, cwd=project.folder.parent)


def predictions(project, dataset, model):
    return project.table("forecast_errors", dataset=dataset, model=model).sort_values(["series_id", "cutoff", "period"])


def test_plug_ins_equal_the_cross_validation_of_statsforecast(project):
    peers = [getattr(models, name)(**params, alias=alias) for alias, (name, params) in PEERS.items()]
    peers.append(models.MSTL(4, models.Naive(), alias="mstl"))
    frame = SALES.rename(columns={"item": "unique_id", "month": "ds", "units": "y"})[["unique_id", "ds", "y"]]
    expected = StatsForecast(peers, "MS").cross_validation(4, frame, n_windows=3, step_size=3, input_size=24)
    expected = expected.sort_values(["unique_id", "cutoff", "ds"])
    for peer in peers:
        found = predictions(project, "demand", peer.alias)
        assert (list(found.cutoff), list(found.period)) == (list(expected.cutoff), list(expected.ds))
        np.testing.assert_allclose(found.predicted, expected[peer.alias], rtol=1e-9, equal_nan=False)


def test_a_function_of_the_project_sees_each_window_and_its_params(project):
    calls = [json.loads(line) for line in (project.folder / "my_team/models.py.seen").read_text().splitlines()]
    windows = [
        list(range(1000 * item + cutoff - 23, 1000 * item + cutoff + 1))
        for item in (1, 2, 3)
        for cutoff in (25, 28, 31, 35)
    ]
    assert sorted(call["history"] for call in calls) == windows
    assert calls[0]["params"] == {"tiny": 1e-6, "day": "2024-01-31", "n": 4, "id": "7"}


def test_a_forecaster_of_the_dataset_sees_nothing_after_each_cutoff(project):
    calls = [json.loads(line) for line in (project.folder / "my_team/models.py.frames").read_text().splitlines()]
    assert len(calls) == 4
    months = pd.date_range(MONTHS[0], periods=40, freq="MS").astype(str)
    for cutoff, frames in zip((25, 28, 31, 35), calls, strict=True):
        history, future = map(pd.DataFrame, frames)
        assert (list(history), list(future)) == (["unique_id", "ds", "y", "plan"], ["unique_id", "ds", "plan"])
        for item in (1, 2, 3):
            past, coming = (rows[rows.unique_id == f"a // b / {item}"] for rows in (history, future))
            end = cutoff + 1 - ((item, cutoff) == (1, 28))
            assert list(past.y) == list(1000 * item + np.arange(cutoff - 23, end))
            assert (list(past.ds), list(coming.ds)) == (list(months[cutoff - 23 : end]), list(months[end : cutoff + 5]))
            plans = [-1, np.nan] if cutoff == 35 else [1000 * item + cutoff + 1, 1000 * item + cutoff + 2]
            if end > cutoff:
                np.testing.assert_array_equal(coming.plan, [*plans, np.nan, np.nan])
    errors = predictions(project, "together", "ours").error
    assert (len(errors), errors.abs().max()) == (35, 0)


def test_a_champions_own_quantiles_are_its_interval(project):
    rows = project.table("forecast_next", dataset="together", series_id="a // b / 2").sort_values("period")
    assert rows[["lower_80", "predicted", "upper_80"]].values.tolist() == [[y - 1, y, y + 2] for y in range(2036, 2040)]
    assert set(rows.interval_basis) == {"own quantiles"}


def test_the_level_of_statsforecast_is_scored(project):
    frame = SALES.rename(columns={"item": "unique_id", "month": "ds", "units": "y"})[["unique_id", "ds", "y"]]
    peer = StatsForecast([models.Theta(4)], "MS")
    rows = peer.cross_validation(4, frame, n_windows=3, step_size=3, input_size=24, level=[80])
    low, high = rows["Theta-lo-80"], rows["Theta-hi-80"]
    found = project.row("forecast_intervals", dataset="demand", model="theta", interval_level=0.8)
    assert [found.n, found.coverage, found.width] == pytest.approx(
        [36, rows.y.between(low, high).mean(), (high - low).mean()]
    )


def test_a_failing_series_is_recorded_and_lowers_coverage(project, log):
    failures = project.table("forecast_failures", dataset="counter")
    assert (
        failures[["series_id", "error", "n_periods"]].values.tolist()
        == [["a // b / 3", "ValueError: too large", 4]] * 4
    )
    standing = project.row("forecast_leaderboard", dataset="counter", model="ours")
    assert (standing.coverage, standing.mae) == pytest.approx((2 / 3, 0))
    assert "counter, ours: 12 of 12 fits, 4 failed" in log


@pytest.mark.parametrize(("dataset", "count"), [("demand", 36), ("growth", 27)])
def test_the_documented_sql_model_equals_the_mean_baseline(project, dataset, count):
    found, expected = (predictions(project, dataset, model) for model in ("in_sql", "mean"))
    keys = ["series_id", "cutoff", "period", "fold"]
    assert len(found) == count
    assert found[keys].values.tolist() == expected[keys].values.tolist()
    np.testing.assert_allclose(found.predicted, expected.predicted, equal_nan=False)


@pytest.mark.parametrize("fit", ["panel", "individual"])
@pytest.mark.parametrize(("suffix", "inputs"), [("", ["x", "z"]), (": x", ["x"]), (": no signal", [])])
def test_regressions_equal_a_least_squares_loop_over_what_was_published(project, fit, suffix, inputs):
    series = {item: rows.to_dict("records") for item, rows in REPORTED.groupby("item")}
    expected = []
    for target in COMPANIES[COMPANIES.period >= 12].to_dict("records"):
        rows, cutoff = series[target["item"]], target["period"] - 1
        moment = min(rows[cutoff - 1]["known"], target["quarter_end"] + DAY - pd.Timedelta(seconds=1))
        others = lent_windows(series, target["item"], moment, inputs) if fit == "panel" else []
        is_late = target["signals_known"] >= target["known"]
        signals = np.array([np.nan if is_late else target[name] for name in inputs])
        predicted = least_squares(training_window(rows, 1, cutoff, inputs), others, 4, cutoff + 1, signals)
        expected += [] if np.isnan(predicted) else [(cutoff + 1, predicted)]

    # The coming period, 21, is in no score table.
    found = project.query(
        "select period_index, predicted from int_forecast_regressions inner join int_forecast_series using (series_key)"
        " where dataset = 'growth' and model = ? and predicted is not null order by series_id, period_index",
        f"signals_{fit}{suffix}",
    )
    np.testing.assert_allclose(found, expected, rtol=1e-8, equal_nan=False)
    assert list(found.period_index).count(21) == 3


@pytest.mark.parametrize(("dataset", "horizons"), [("measured", {1}), ("planned", {1, 3})])
def test_a_signal_predicts_only_as_far_ahead_as_it_was_known(project, dataset, horizons):
    assert set(predictions(project, dataset, "signals_panel: planted").horizon) == horizons


def test_every_signal_row_is_accounted_for(project):
    audit = project.table("forecast_input_audit", dataset="growth", input="signals")
    assert dict(zip(audit.status, audit.n_rows, strict=True)) == {
        "used": 59,
        "pending": 3,
        "late": 1,
        "missing_value": 1,
        "superseded": 2,
        "no_actual": 1,
        "unknown_series": 1,
    }


def test_a_planted_signal_is_better_and_noise_is_not(project):
    signals = project.query("select * from forecast_signals where dataset like 'trial%'")
    assert list(signals[signals.signal == "planted"].verdict) == ["better"] * TRIALS
    noise = signals[signals.signal != "planted"]
    assert len(noise) == TRIALS * len(NOISES)
    assert set(noise.verdict) == {"no_clear_difference"}
    # The intercept does beat the baseline, which is why the signals are held against it.
    assert (noise.skill > 0.1).all()


def test_the_error_and_skill_of_a_signal_follow_from_its_predictions(project):
    row = project.row("forecast_signals", dataset="growth", signal="x")
    own = predictions(project, "growth", "signals_panel: x")

    def error(model):
        rows = predictions(project, "growth", model).merge(own[["series_id", "period"]])
        return rows.error.abs().groupby(rows.series_id).mean().mean()

    alone, baseline, control = map(error, [row.model, row.baseline_model, "signals_panel: no signal"])
    assert (row.n, row.coverage, row.prediction_error) == pytest.approx((25, 25 / 27, alone))
    assert (row.skill, row.skill_over_no_signal) == pytest.approx((1 - alone / baseline, 1 - alone / control))


def test_failing_everywhere_stops_the_run_and_keeps_the_last_errors(project, datasets):
    before = project.query("select * from forecast_errors order by all")
    broken = datasets["counter"] | {"forecasters": {"ours": {"function": "my_team.models.fail"}}}
    late = datasets["trial_0"] | {"signals": datasets["trial_0"]["signals"] | {"known_at": "date '2030-01-01'"}}
    project.configure(forecast_datasets={"broken": broken, "late": late})
    for name in ("demand", "growth"):
        (project.folder / "models" / f"{name}_mean.sql").unlink()
    output = project.dbt("run", "--select", "+forecast_errors", succeeds=False)
    assert re.search("'broken': forecasters.ours predicted nothing.*`a // b / 1`: ValueError: never works", output)
    assert re.search("'late': signals predicted nothing.*signals.known_at", output)
    pd.testing.assert_frame_equal(project.query("select * from forecast_errors order by all"), before)


def test_bad_signals_stop_the_run(project, datasets):
    good = datasets["trial_0"]
    mistakes = {
        "text": ({"columns": {"x": "'1,5'"}}, "`1,5` in '1,5' is not a number"),
        "twice": ({"where": "true"}, "a signal is both .* tell versions apart with signals.known_at. Series: `"),
        "finer": (
            {"where": "true", "period": "quarter + to_days(trial)", "known_at": "quarter + to_days(trial)"},
            "both",
        ),
        "strangers": ({"series": ["'no ' || item"]}, "no signal matches .* key `no 0`; an actual has `0`"),
    }
    project.configure(
        forecast_datasets={name: good | {"signals": good["signals"] | change} for name, (change, _) in mistakes.items()}
    )
    output = project.dbt("run", "--select", "+int_forecast_signal_rows", succeeds=False)
    for name, (_, message) in mistakes.items():
        assert re.search(f"dataset '{name}': raw.trials: .*{message}", output), output
