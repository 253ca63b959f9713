"""A suite passes only if something was judged. test_gates.py runs suites through dbt, in the build that it shares."""

import runpy
import sys

import pandas as pd
import pytest
from support.project import PACKAGE, Project
from support.suites import expect, suite_file

from forecast_eval.expectations.data_docs import write_data_docs
from forecast_eval.expectations.suites import Expectation, Suite, read_suite
from forecast_eval.expectations.validation import validate

NOBODY = {"row_condition": 'model == "nobody"', "condition_parser": "pandas"}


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


def test_a_key_that_looks_like_markup_stays_text_in_data_docs(tmp_path):
    frame = pd.DataFrame({"series_id": ["</script><b id=key>", "</script><b id=key>", "a"], "model": "m"})
    given = [
        expect("column_values_to_be_in_set", column="series_id", value_set=["a"]),
        expect("column_most_common_value_to_be_in_set", column="series_id", value_set=["a"]),
        expect("compound_columns_to_be_unique", column_list=["series_id", "model"]),
    ]
    suite = Suite([Expectation(i, each["type"], each["kwargs"], each) for i, each in enumerate(given)], {})
    write_data_docs(tmp_path, [validate("suite", suite, frame)])
    pages = "".join(page.read_text() for page in tmp_path.rglob("*.html"))
    assert pages.count("&lt;/script&gt;&lt;b id=key&gt;") >= len(given)
    assert "<b id=key>" not in pages and "&amp;lt;" not in pages


def test_without_great_expectations_the_run_stops_with_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "great_expectations", None)
    for name in [
        name for name in sys.modules if name.startswith(("forecast_eval.expectations", "great_expectations."))
    ]:
        monkeypatch.delitem(sys.modules, name)
    model = runpy.run_path(str(PACKAGE / "python_models/gates/forecast_expectations.py"))["model"]
    with pytest.raises(RuntimeError, match=r'pip install "./dbt_packages/forecast_eval\[expectations\]"'):
        model(None, None)


def test_expectations_without_python_models_stop_the_parse(tmp_path):
    project = Project(tmp_path)
    actuals = project.load("sales", "select date '2024-01-01' as day, 1 as y") | {"period": "day", "value": "y"}
    sales = {"frequency": "day", "actuals": actuals, "expectations": "default"}
    project.configure(forecast_datasets={"sales": sales}, forecast_python_models=False)
    assert "sales.expectations: this needs dbt Python models" in project.dbt("parse", succeeds=False)
