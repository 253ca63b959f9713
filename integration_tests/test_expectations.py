"""Great Expectations suites run on one dataset's rows, and pass only if something was judged."""

import json
import runpy
import sys

import great_expectations as gx
import pandas as pd
import pytest
from support.project import PACKAGE, Project

from forecast_eval.expectations.suites import Expectation, Suite, read_suite
from forecast_eval.expectations.validation import validate

DAYS = pd.date_range("2024-01-01", periods=4)
PROD = {"row_condition": 'model == "prod"', "condition_parser": "pandas"}
NOBODY = {"row_condition": 'model == "nobody"', "condition_parser": "pandas"}


def expect(kind, **kwargs):
    return {"type": f"expect_{kind}", "kwargs": kwargs}


def suite_file(*expectations):
    return json.dumps({"name": "suite", "expectations": expectations})


@pytest.fixture(scope="module")
def output(project, tmp_path_factory):
    """Every actual is 10. prod is off by 1 in `good` and by 5 in `O'Bad`."""
    table = project.load("sales", pd.DataFrame({"day": DAYS, "order": "x", "y": 10.0})) | {"period": "day"}

    def dataset(guess, expectations):
        predictions = table | {"name": "prod", "horizon": 1, "value": guess, "where": "day > '2024-01-01'"}
        return {
            "frequency": "day",
            "series": ["order"],
            "baselines": ["naive", "zero"],
            "actuals": table | {"value": "y"},
            "predictions": predictions,
            "expectations": expectations,
        }

    saved = gx.ExpectationSuite(
        "accuracy",
        [
            gx.expectations.ExpectColumnMaxToBeBetween(column="wape", max_value=0.15, **PROD),
            gx.expectations.ExpectColumnValuesToBeBetween(column="wape", max_value=0.6, severity="warning"),
        ],
    )
    project.write("quality/accuracy.json", json.dumps(saved.to_json_dict()))
    project.write("quality/errors.json", suite_file(expect("column_sum_to_be_between", column="error", max_value=3)))
    project.write(
        "quality/series.json", suite_file(expect("column_values_to_be_in_set", column="order", value_set=["x"]))
    )
    project.write(
        "quality/ltv.json", suite_file(expect("column_max_to_be_between", column="cohort_error", max_value=1))
    )

    export = project.load("export", pd.DataFrame({"day": ["2024-01-01"], "ltv_1m": [99], "guess_1m": [119]}))
    project.configure(
        forecast_datasets={
            "good": dataset(
                "y + 1",
                [
                    {"suite": "default", "data_docs": True},
                    {"suite": "quality/accuracy.json", "data_docs": True},
                    {"suite": "quality/errors.json", "table": "forecast_errors", "where": "model = 'prod'"},
                    "quality/series.json",
                ],
            ),
            "O'Bad": dataset("y + 5", "quality/accuracy.json"),
        },
        ltv_datasets={
            "games": {
                "complete_through": "2024-06-01",
                "horizons": ["1m"],
                "export": export | {"install_date": "day", "actual": "ltv_{horizon}", "predicted": "guess_{horizon}"},
                "expectations": ["default", "quality/ltv.json"],
                "gates": {"max": 0.1},
            }
        },
    )
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    return project.dbt("build", "--project-dir", str(project.folder), succeeds=False, cwd=elsewhere)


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


def test_failures_reach_dbt_by_severity_and_skip_nothing(project, output):
    results = json.loads((project.folder / "target/run_results.json").read_text())["results"]
    failed = [result for result in results if result["status"] not in ("success", "pass")]
    assert {result["unique_id"].split(".")[2]: (result["status"], result["failures"]) for result in failed} == {
        "forecast_expectations_pass": ("fail", 1),
        "forecast_expectations_pass_or_warn": ("warn", 2),
        "forecast_gates_pass": ("fail", 2),
    }
    assert "O'Bad: expect_column_max_to_be_between" in output
    assert "Calculating Metrics" not in output


def test_data_docs_hold_the_suites_that_ask_for_them(project, output):
    site = project.folder / "target/data_docs"
    index = (site / "index.html").read_text()
    assert "good_accuracy_forecast_leaderboard" in index
    assert "Bad" not in index
    assert len(list((site / "validations").rglob("*.html"))) == 3


def outcomes(*expectations, rows=2, **parameters):
    frame = pd.DataFrame({"model": ["prod", "naive"], "wape": [0.1, 0.3], "mase": float("nan")}).head(rows)
    suite = Suite(
        [Expectation(i, each["type"], each["kwargs"], each) for i, each in enumerate(expectations)], parameters
    )
    found = validate("suite", suite, frame).outcomes
    return [found[i] for i in range(len(expectations))]


@pytest.mark.parametrize(
    ("expectation", "reason"),
    [
        (expect("column_values_to_be_between", column="wpae", max_value=1), "raised an error"),
        (expect("column_values_to_be_between", column="model", max_value=1, catch_exceptions=False), "raised an error"),
        (expect("column_values_to_be_lovely", column="wape"), "raised an error"),
        (expect("column_values_to_be_between", column="wape", maximum=1), "raised an error"),
        (expect("column_values_to_be_between", column="wape", max_value={"$PARAMETER": "limit"}), "raised an error"),
        (expect("column_values_to_be_between", column="mase", max_value=1), "Nothing to judge"),
        (expect("column_values_to_be_between", column="wape", max_value=1, **NOBODY), "Nothing to judge"),
        (expect("column_values_to_not_be_null", column="wape", result_format="BOOLEAN_ONLY", **NOBODY), "Nothing to"),
        (expect("column_sum_to_be_between", column="wape", max_value=1, **NOBODY), "Nothing to judge"),
        (expect("column_pair_values_to_be_equal", column_A="wape", column_B="wape", **NOBODY), "Nothing to judge"),
        (expect("column_values_to_be_between", column="wape", max_value=0.2), "in 1 of 2 rows, such as [0.3]"),
    ],
)
def test_an_expectation_that_fails_says_why_and_spares_the_others(expectation, reason):
    failed, other = outcomes(expectation, expect("column_values_to_be_between", column="wape", max_value=1))
    assert (failed.passed, other.passed) == (False, True)
    assert reason in failed.reason


def test_suite_parameters_are_filled_in():
    limited = expect("column_max_to_be_between", column="wape", max_value={"$PARAMETER": "limit"})
    assert [outcomes(limited, limit=limit)[0].passed for limit in (0.2, 0.4)] == [False, True]


def test_only_a_count_of_rows_can_pass_on_no_rows():
    count, values = expect("table_row_count_to_equal", value=0), expect("column_values_to_be_unique", column="model")
    assert [outcome.passed for outcome in outcomes(count, values, rows=0)] == [True, False]


def test_nulls_are_judged_by_an_expectation_about_nulls_and_a_repeat_keeps_its_row():
    nulls = expect("column_values_to_be_null", column="mase")
    assert [(outcome.passed, outcome.n) for outcome in outcomes(nulls, nulls)] == [(True, 2)] * 2


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "cannot read"), ("{", "cannot read"), ("[]", "not a suite"), (suite_file(), "not a suite")],
)
def test_a_file_that_is_no_suite_stops_the_run(tmp_path, content, message):
    if content:
        (tmp_path / "suite.json").write_text(content)
    with pytest.raises(ValueError, match=f"sales.expectations.*{message}"):
        read_suite(
            {"project_dir": tmp_path, "suite": "suite.json", "expectations": "null", "place": "sales.expectations"}
        )


def test_without_great_expectations_the_run_stops_with_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "great_expectations", None)
    for name in [
        name for name in sys.modules if name.startswith(("forecast_eval.expectations", "great_expectations."))
    ]:
        monkeypatch.delitem(sys.modules, name)
    model = runpy.run_path(str(PACKAGE / "python_models/forecast_expectations.py"))["model"]
    with pytest.raises(RuntimeError, match=r'pip install "./dbt_packages/forecast_eval\[expectations\]"'):
        model(None, None)


def test_expectations_without_python_models_stop_the_parse(tmp_path):
    project = Project(tmp_path)
    actuals = project.load("sales", "select date '2024-01-01' as day, 1 as y") | {"period": "day", "value": "y"}
    sales = {"frequency": "day", "actuals": actuals, "expectations": "default"}
    project.configure(forecast_datasets={"sales": sales}, forecast_python_models=False)
    assert "sales.expectations: this needs dbt Python models" in project.dbt("parse", succeeds=False)
