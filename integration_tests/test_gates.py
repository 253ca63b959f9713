"""Gates and expectations observe what plain arithmetic gives, and never pass for want of something to judge."""

import json

import numpy as np
import pandas as pd
import pytest
from support.project import Project
from support.suites import datasets_with_suites
from support.warm_dbt import invoke

DAYS = pd.date_range("2024-01-01", periods=60)
REGIONS = {"a": "north", "b": "north", "c": "O'Brien"}
WINDOW = 7
PROD = {"model": "prod"}


def make_rows():
    """Two horizons of three series. prod is good on a, drifts low on b and is poor on c; the consensus skips c."""
    random = np.random.default_rng(0)
    actuals = {shop: 100 * size + random.normal(0, 10, len(DAYS)) for size, shop in enumerate(REGIONS, start=1)}
    rows = []
    for shop, values in actuals.items():
        for t in range(10, len(DAYS)):
            for horizon in (1, 2):
                error = random.normal(0, 20 if shop == "c" else 1) - (9 if shop == "b" and t >= 60 - WINDOW else 0)
                rows.append({
                    "shop": shop, "region": REGIONS[shop], "day": DAYS[t], "horizon": horizon, "actual": values[t],
                    "naive": values[t - horizon],
                    "prod": values[t] + error,
                    "patchy": values[t] + 1 if shop == "a" and horizon == 1 else None,
                    "consensus": values[t] + 2 if shop != "c" else None,
                    "rival": values[t] - 4 if shop != "c" else None,
                })  # fmt: skip
    frames = [pd.DataFrame({"shop": s, "region": REGIONS[s], "day": DAYS, "y": y}) for s, y in actuals.items()]
    return pd.concat(frames), pd.DataFrame(rows)


ACTUALS, ROWS = make_rows()

SALES_GATES = {
    "threshold": PROD | {"metric": "wape", "max": 0.15},
    "baseline": PROD | {"beats": "baseline", "severity": "warn"},
    "per series": PROD | {"max": 0.03, "per": "series"},
    "per horizon": PROD | {"metric": "mae", "min": 1, "max": 100, "per": "horizon"},
    "per region": PROD | {"metric": "mae", "max": 5, "per": "region"},
    "only": PROD | {"max": 0.03, "per": "region", "only": ["north", "west"]},
    "custom": PROD | {"metric": "shortfall", "max": 0.1},
    "beats per series": PROD | {"beats": "baseline", "per": "series"},
    "beats per region": PROD | {"beats": "baseline", "per": "region"},
    "beats per horizon": PROD | {"beats": "baseline", "per": "horizon"},
    "benchmark": PROD | {"beats": "benchmark", "per": "series"},
    "among benchmarks": {"model": "rival", "beats": "benchmark", "severity": "warn"},
    "margin": PROD | {"beats": "baseline", "min_skill": 0.99},
    "clear": {"model": "patchy", "beats": "baseline", "significant": True},
    "coverage": {"metric": "coverage", "min": 0.9},
    "coverage per region": {"model": "patchy", "metric": "coverage", "min": 0.25, "per": "region"},
    "error ratio": PROD | {"metric": "error_ratio", "max": 3},
    "tracking": PROD | {"metric": "tracking_signal", "max": 6},
    "misspelt": {"model": "prdo'", "max": 1},
}

# Installs of two countries. Only those of `us` have a prediction, and only January's are mature at 3m.
EXPORT = pd.DataFrame(
    [
        ("2024-01-01", "us", 10, 100, 200, 110, 300),
        ("2024-04-01", "us", 10, 50, None, 45, 90),
        ("2024-04-01", "de", 10, 80, None, None, None),
    ],
    columns=["day", "country", "early", "ltv_1m", "ltv_3m", "guess_1m", "guess_3m"],
)
LTV = {
    "complete_through": "2024-05-15",
    "horizons": ["1m", "3m", "1y"],
    "smoothing": 0,
    "default_schemes": False,
    "schemes": {"daily": ["date", "country"]},
    "export": {
        "source": "raw.export",
        "install_date": "day",
        "dimensions": ["country"],
        "actual": "ltv_{horizon}",
        "predicted": "guess_{horizon}",
        "early_revenue": "early",
    },
}
LTV_GATES = {
    "threshold": {"max": 0.1},
    "named": {"model": "prediction", "metric": "bias_ratio", "max": 2, "horizon": ["1m", "1y"], "scheme": "daily"},
    "baseline": {"beats": "baseline"},
    "coverage": {"metric": "coverage", "min": 0.5, "horizon": "1m", "per": "country"},
    "no such type": {"max": 1, "revenue_type": "ads"},
}


def load_export(project):
    project.load("export", EXPORT.assign(ltv_1y=np.nan, guess_1y=np.nan))


@pytest.fixture(scope="module")
def output(project, tmp_path_factory):
    guesses = project.load("guesses", ROWS) | {"period": "day", "horizon": "horizon"}
    sales = {
        "frequency": "day",
        "series": ["shop"],
        "segments": ["region"],
        "baselines": ["naive", "zero"],
        "actuals": project.load("sales", ACTUALS) | {"period": "day", "value": "y"},
        "predictions": [
            guesses | {"model_columns": ["prod", "patchy"]},
            guesses | {"model_columns": ["consensus", "rival"], "role": "benchmark"},
        ],
        "gates": list(SALES_GATES.values()),
    }
    few = pd.DataFrame({"day": DAYS[:3], "y": [1.0, 2, 4], "zeros": 0.0, "guess": [None, 2.1, 4.1]})
    table = project.load("few", few) | {"period": "day"}
    short = {
        "frequency": "day",
        "baselines": ["naive"],
        "actuals": table | {"value": "y"},
        "predictions": table | {"name": "prod", "horizon": 1, "value": "guess", "quantiles": {0.5: "guess"}},
    }
    short_gates = [
        PROD | {"metric": "mae", "min": 0.1, "max": 0.1},
        PROD | {"beats": "baseline", "significant": True},
        PROD | {"beats": "benchmark"},
        PROD | {"metric": "wis", "max": 0.05},
        PROD | {"metric": "error_ratio", "max": 2},
        PROD | {"metric": "coverage", "min": 0.9},
    ]
    with_suites = datasets_with_suites(project)
    load_export(project)
    project.write(
        "macros/metrics.sql",
        """{% macro default__forecast_custom_metrics() %}
        {{ return({'shortfall': {'loss': 'greatest(-{error}, 0)', 'description': 'Mean shortfall.'}}) }}
        {% endmacro %}""",
    )
    project.write("models/published.sql", "select count(*) as n from {{ ref('forecast_gates') }}")
    project.configure(
        forecast_datasets={
            "ungated": short,
            "sales": sales,
            "short": short | {"gates": short_gates},
            "zeros": short | {"actuals": table | {"value": "zeros"}, "gates": PROD | {"max": 1}},
            **with_suites["forecast"],
        },
        ltv_datasets={"sales": LTV | {"gates": list(LTV_GATES.values())}, **with_suites["ltv"]},
    )
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    return project.dbt("build", "--project-dir", str(project.folder), succeeds=False, cwd=elsewhere)


@pytest.fixture(scope="module")
def gate(project, output):
    """The rows of a gate of `sales`, indexed by one of their columns."""

    def rows(name, by="model", side="forecast"):
        number = list(SALES_GATES if side == "forecast" else LTV_GATES).index(name) + 1
        found = project.table("forecast_gates", dataset="sales", dataset_type=side, gate=number).set_index(by)
        assert found.index.is_unique
        return found

    return rows


def mae(rows, model="prod"):
    return (rows[model] - rows.actual).abs().mean()


def wape(rows, model="prod"):
    return mae(rows, model) / rows.actual.abs().mean()


def mean_wape(rows, model="prod"):
    return np.mean([wape(series, model) for _, series in rows.groupby("shop")])


def skill(rows, model="prod", reference="naive"):
    return 1 - mean_wape(rows, model) / mean_wape(rows, reference)


def per(column, measure, rows=ROWS):
    return {str(value): measure(group) for value, group in rows.groupby(column)}


def assert_observed(rows, expected, passes):
    assert rows.observed_value.to_dict() == pytest.approx(expected)
    assert rows.passed.to_dict() == {key: passes(value) for key, value in expected.items()}


def test_an_overall_threshold_reads_the_leaderboards_average(gate):
    assert_observed(gate("threshold"), {"prod": mean_wape(ROWS)}, lambda value: value <= 0.15)
    assert gate("threshold").description["prod"] == "prod: wape at most 0.15"


@pytest.mark.parametrize(
    ("name", "column", "measure", "limit"),
    [("per series", "shop", wape, 0.03), ("per horizon", "horizon", mae, 100), ("per region", "region", mae, 5)],
)
def test_a_sliced_threshold_pools_each_slice(gate, name, column, measure, limit):
    assert_observed(gate(name, "slice_value"), per(column, measure), lambda value: value <= limit)


def test_only_narrows_the_slices_and_one_that_is_absent_fails(gate):
    assert gate("only", "slice_value").passed.to_dict() == {"north": True, "west": False}


def test_a_custom_metric_can_be_gated(gate):
    shortfall = (ROWS.actual - ROWS["prod"]).clip(lower=0).mean()
    assert_observed(gate("custom"), {"prod": shortfall}, lambda value: value <= 0.1)


def test_beats_baseline_observes_skill_against_the_toughest(gate):
    assert_observed(gate("baseline"), {"prod": skill(ROWS)}, lambda value: value > 0)
    assert gate("baseline").reference_model["prod"] == "naive"
    assert_observed(gate("margin"), {"prod": skill(ROWS)}, lambda value: value >= 0.99)


@pytest.mark.parametrize(("name", "column"), [("series", "shop"), ("region", "region"), ("horizon", "horizon")])
def test_beats_is_judged_within_each_slice(gate, name, column):
    assert_observed(gate(f"beats per {name}", "slice_value"), per(column, skill), lambda value: value > 0)


def test_a_series_with_no_benchmark_does_not_pass(gate):
    rows = gate("benchmark", "slice_value")
    expected = per("shop", lambda shop: skill(shop, reference="consensus"), ROWS[ROWS.shop != "c"])
    assert_observed(rows.drop("c"), expected, lambda value: value > 0)
    assert not rows.passed["c"]
    assert "no benchmark" in rows.reason["c"]


def test_a_benchmark_is_judged_against_the_others(gate):
    assert_observed(gate("among benchmarks"), {"rival": 1 - 4 / 2}, lambda value: value > 0)


def test_significant_needs_the_verdict_better(project, gate):
    assert gate("clear").passed["patchy"]
    row = project.row("forecast_gates", dataset="short", gate=2)
    assert row.observed_value == pytest.approx(1 - 0.2 / 3)
    assert (row.passed, row.verdict) == (False, "too_little_data")


def test_a_gate_with_no_model_judges_each_of_the_users(gate):
    assert_observed(gate("coverage"), {"prod": 1, "patchy": 1 / 6}, lambda value: value >= 0.9)


def test_a_skipped_slice_has_no_coverage(gate):
    assert_observed(gate("coverage per region", "slice_value"), {"north": 1 / 4, "O'Brien": 0}, lambda value: value > 0)


def test_the_coverage_of_an_only_model_falls_with_what_it_skips(project, gate):
    assert project.row("forecast_gates", dataset="short", gate=6).reason == "Its coverage is below the minimum."
    assert gate("coverage").reason["prod"] == "Its coverage is within the limits."


def test_drift_is_judged_per_series_and_in_both_directions(gate):
    def recent(rows):
        return rows[rows.day >= DAYS[-WINDOW]]

    def signal(rows):
        return WINDOW * (recent(rows)["prod"] - recent(rows).actual).mean() / mae(recent(rows))

    ratios = per("shop", lambda rows: wape(recent(rows)) / wape(rows.drop(recent(rows).index)))
    assert_observed(gate("error ratio", "slice_value"), ratios, lambda value: value <= 3)
    assert_observed(gate("tracking", "slice_value"), per("shop", signal), lambda value: abs(value) <= 6)
    assert ratios["b"] > 3
    assert per("shop", signal)["b"] == pytest.approx(-WINDOW)


def test_a_value_equal_to_its_limit_passes_despite_rounding(project, output):
    assert project.row("forecast_gates", dataset="short", gate=1).passed


def test_quantile_scores_can_be_gated(project, output):
    row = project.row("forecast_gates", dataset="short", gate=4)
    assert (row.observed_value, row.passed) == (pytest.approx(0.1), False)


@pytest.mark.parametrize(
    ("dataset", "number", "reason"),
    [
        ("sales", len(SALES_GATES), "no model named prdo'"),
        ("short", 3, "no benchmark"),
        ("short", 5, "error_ratio is undefined"),
        ("zeros", 1, "wape is undefined"),
    ],
)
def test_nothing_to_judge_does_not_pass(project, output, dataset, number, reason):
    row = project.row("forecast_gates", dataset=dataset, dataset_type="forecast", gate=number)
    assert not row.passed
    assert pd.isna(row.observed_value)
    assert reason in row.reason


def test_an_ltv_gate_judges_each_horizon_with_results_and_each_that_it_names(gate):
    assert_observed(gate("threshold", "horizon", "ltv"), {"1m": 15 / 150, "3m": 100 / 200}, lambda value: value <= 0.1)
    assert gate("named", "horizon", "ltv").passed.to_dict() == {"1m": True, "1y": False}
    assert gate("no such type", "revenue_type", "ltv").passed.to_dict() == {"ads": False}


def test_an_ltv_model_meets_the_baseline_on_shared_rows(gate):
    # January grew tenfold, so April's baseline is 100 against an actual of 50. January itself has no baseline.
    rows = gate("baseline", "horizon", "ltv")
    assert rows.observed_value["1m"] == pytest.approx(1 - 5 / 50)
    assert rows.passed.to_dict() == {"1m": True, "3m": False}


def test_an_ltv_segment_with_no_prediction_has_no_coverage(gate):
    assert_observed(gate("coverage", "slice_value", "ltv"), {"us": 1, "de": 0}, lambda value: value >= 0.5)


@pytest.fixture(scope="module")
def results(project, output):
    return lambda **equal_to: project.table("forecast_expectations", **equal_to)


def test_the_default_suite_holds_each_defined_metric_to_its_range(results):
    rows = results(suite="default")
    assert rows.passed.all()
    assert set(rows.table_name) == {"forecast_leaderboard", "forecast_scores_by_series", "ltv_weighted_errors"}
    ranges = rows[(rows.table_name == "forecast_leaderboard") & rows.expectation.str.contains("values_to_be_between")]
    limits = ranges.set_index("column_name").arguments.map(json.loads)
    assert (limits["smape"]["min_value"], limits["smape"]["max_value"]) == pytest.approx((0, 2))
    assert "mase" not in limits


def test_a_suite_sees_only_its_datasets_rows(results):
    rows = results(suite="quality/accuracy.json", expectation_number=1).set_index("dataset")
    assert rows.observed_value.to_dict() == pytest.approx({"good": 0.1, "O'Bad": 0.5})
    assert rows.passed.to_dict() == {"good": True, "O'Bad": False}


@pytest.mark.parametrize(
    ("suite", "table"), [("accuracy", "forecast_leaderboard"), ("series", "forecast_series"), ("ltv", "ltv_cohorts")]
)
def test_a_suite_finds_the_table_that_has_its_columns(results, suite, table):
    assert set(results(suite=f"quality/{suite}.json").table_name) == {table}


def test_a_suite_runs_on_ltv_tables(results):
    assert results(suite="quality/ltv.json").observed_value.tolist() == pytest.approx([20 / 100])


def test_where_narrows_a_named_table(results):
    assert results(suite="quality/errors.json")[["n", "observed_value", "passed"]].to_numpy().tolist() == [[3, 3, True]]


def test_data_docs_hold_the_suites_that_ask_for_them(project, output):
    site = project.folder / "target/data_docs"
    index = (site / "index.html").read_text()
    assert "good_accuracy_forecast_leaderboard" in index
    assert "Bad" not in index
    assert len(list((site / "validations").rglob("*.html"))) == 3


def test_failures_are_logged_and_skip_only_what_reads_them(project, output):
    results = json.loads((project.folder / "target/run_results.json").read_text())["results"]
    failed = {
        result["unique_id"].split(".")[2]: result for result in results if result["status"] not in ("success", "pass")
    }
    assert {name: result["status"] for name, result in failed.items()} == {
        "forecast_expectations_pass": "fail",
        "forecast_expectations_pass_or_warn": "warn",
        "forecast_gates_pass": "fail",
        "forecast_gates_pass_or_warn": "warn",
        "published": "skipped",
    }
    assert [failed[f"forecast_expectations_{name}"]["failures"] for name in ("pass", "pass_or_warn")] == [1, 2]
    assert "O'Bad: expect_column_max_to_be_between" in output
    assert "Calculating Metrics" not in output
    assert "(warn): sales: rival: beats the benchmark on wape [model rival, observed -1]" in output
    assert project.query("select * from forecast_gates where passed is null or reason is null").empty


def test_an_ltv_project_needs_neither_forecasts_nor_python(tmp_path):
    project = Project(tmp_path)
    load_export(project)
    gates = [{"max": 0.5}, {"beats": "baseline", "horizon": "1m"}]
    project.configure(ltv_datasets={"games": LTV | {"gates": gates}}, forecast_python_models=False)
    project.dbt("build", "--warn-error")
    assert project.table("forecast_gates").passed.tolist() == [True] * 3


FORECAST = {"frequency": "day", "segments": ["series"], "actuals": {"ref": "sales", "period": "day", "value": "y"}}
MISTAKES = [
    ("forecast", {"maximum": 1}, "forecast_datasets.d.gates[1]: unknown key `maximum`"),
    ("forecast", "wape", "expected keys and values"),
    ("forecast", PROD, "either a threshold"),
    ("forecast", {"max": 1, "beats": "baseline"}, "write two gates"),
    ("forecast", {"max": "low"}, "gates[1].max: expected a number"),
    ("forecast", {"min": 2, "max": 1}, "no value is at least 2.0 and at most 1.0"),
    ("forecast", {"metric": "weighted_wape", "max": 1}, "got `weighted_wape`"),
    ("forecast", {"metric": "coverage", "min": 90}, "gates[1].min: coverage is never above 1, got `90`"),
    ("forecast", {"metric": "smape", "max": 15}, "gates[1].max: smape is never above 2, got `15`"),
    ("forecast", {"max": 1, "per": "series"}, "`series` is also the name of a segment"),
    ("forecast", {"metric": "mae", "beats": "baseline"}, "compares by the dataset's metric, wape"),
    ("forecast", {"max": 1, "per": "region"}, "listed under `segments`"),
    ("forecast", {"max": 1, "only": [1]}, "`per`, which is not set"),
    ("forecast", {"max": 1, "per": "series", "only": []}, "an empty list"),
    ("forecast", {"max": 1, "significant": True}, "`significant` needs `beats`"),
    ("forecast", {"beats": "baseline", "significant": True, "per": "series"}, "overall and per horizon"),
    ("forecast", {"beats": "baseline", "significant": True}, "no model beside the baselines"),
    ("forecast", {"model": "naive", "beats": "baseline"}, "is a baseline"),
    ("forecast", {"metric": "error_ratio", "max": 2, "per": "horizon"}, "Drift is measured per series"),
    ("forecast", {"max": 1, "severity": "info"}, "expected one of error, warn"),
    ("ltv", {"beats": "benchmark"}, "ltv_datasets.d.gates[1].beats: expected baseline, or a model other than"),
    ("ltv", {"max": 1, "horizon": "6m"}, "expected one of 1m, 3m, 1y"),
    ("ltv", {"max": 1, "scheme": "weekly"}, "expected one of daily"),
    ("ltv", {"max": 1, "per": "partner"}, "expected a dimension or period of a scheme (country, install_month"),
    ("ltv", {"max": 1, "last": 2}, "needs `per: install_month`"),
]


@pytest.fixture(scope="module")
def unconfigured(tmp_path_factory):
    """The arguments and manifest of a project with no settings, to check many without a parse for each."""
    folder = str(Project(tmp_path_factory.mktemp("empty")).folder)
    arguments = ["--project-dir", folder, "--profiles-dir", folder, "--quiet"]
    return arguments, invoke(["parse", *arguments]).result


def test_without_gates_or_expectations_their_nodes_are_disabled(unconfigured):
    assert not [name for name in unconfigured[1].nodes if "gate" in name or "expectation" in name]


@pytest.mark.parametrize(("side", "given", "message"), MISTAKES)
def test_a_mistake_in_a_gate_is_named(unconfigured, capsys, side, given, message):
    arguments, manifest = unconfigured
    dataset = (FORECAST if side == "forecast" else LTV) | {"gates": [given]}
    variables = json.dumps({f"{side}_datasets": {"d": dataset}, "forecast_python_models": False})
    assert not invoke(["run-operation", "forecast_eval.gates", "--vars", variables, *arguments], manifest).success
    assert message in capsys.readouterr().out
