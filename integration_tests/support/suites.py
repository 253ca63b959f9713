"""Great Expectations suites, and small datasets that set them."""

import json

import great_expectations as gx
import pandas as pd

PROD = {"row_condition": 'model == "prod"', "condition_parser": "pandas"}


def expect(kind, **kwargs):
    return {"type": f"expect_{kind}", "kwargs": kwargs}


def suite_file(*expectations):
    return json.dumps({"name": "suite", "expectations": expectations})


def datasets_with_suites(project):
    """Writes the suites, and returns each side's datasets. Every actual is 10.

    prod is off by 1 in `good` and by 5 in `O'Bad`.
    """
    days = pd.date_range("2024-01-01", periods=4)
    table = project.load("level", pd.DataFrame({"day": days, "order": "x", "y": 10.0})) | {"period": "day"}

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

    export = project.load("one_cohort", pd.DataFrame({"day": ["2024-01-01"], "ltv_1m": [99], "guess_1m": [119]}))
    return {
        "forecast": {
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
        "ltv": {
            "games": {
                "complete_through": "2024-06-01",
                "horizons": ["1m"],
                "export": export | {"install_date": "day", "actual": "ltv_{horizon}", "predicted": "guess_{horizon}"},
                "expectations": ["default", "quality/ltv.json"],
            }
        },
    }
