"""Mistakes in the settings stop the parse and name the dataset, the key and what is allowed."""

import json
from datetime import date, timedelta

import pytest
from support.project import Project
from support.warm_dbt import invoke

ACTUALS = {"ref": "sales", "period": "ds", "value": "y"}
PREDICTIONS = {"ref": "guesses", "period": "ds", "value": "yhat", "name": "m", "horizon": 1}
VALID = {"frequency": "day", "actuals": ACTUALS}

MISTAKES = [
    ({"frequncy": "day"}, "forecast_datasets.sales: unknown key `frequncy`. Allowed keys: frequency, season_length"),
    ({"frequency": None}, "`frequency` is required"),
    ({"frequency": "7 minutes"}, "sales.frequency: expected N minutes"),
    ({"season_length": 0}, "sales.season_length: expected a whole number of at least 1"),
    ({"timezone": "Lisbon"}, "sales.timezone: expected a time zone"),
    ({"complete_through": "2024-02-30"}, "sales.complete_through: expected a date"),
    ({"match_within": "3 days"}, "with frequency: observed"),
    ({"metric": "actual_std"}, "sales.metric: expected one of mae, rmse"),
    ({"metric": "weighted_wape"}, "got `weighted_wape`"),
    ({"averaging": "mean"}, "expected one of series, folds, pooled"),
    ({"champion": {"candidates": []}}, "expected at least one"),
    ({"forecasters": {"f": {"function": "a.b", "level": 0.8}}}, "expected percentages"),
    ({"forecasters": {"f": {"function": "a.b", "quantiles": [90]}}}, "expected levels between 0 and 1"),
    ({"forecasters": {"f": {"function": "a.b", "scope": "dataset", "covariates": "x"}}}, "names from signals.columns"),
    ({"forecasters": {"f": {"class": "a.B", "scope": "dataset"}}}, "needs a `function`"),
    ({"baselines": ["naive", "arima"]}, "got `arima`"),
    ({"baselines": ["naive"], "judge_against": "zero"}, "sales.judge_against: expected one of its baselines (naive)"),
    ({"series": ["Period"]}, "the name `Period` clashes"),
    ({"actuals": ACTUALS | {"source": "raw.sales"}}, "sales.actuals: set exactly one of ref, source"),
    ({"actuals": ACTUALS | {"revisions": "latest"}}, "needs known_at"),
    ({"actuals": "sales"}, "sales.actuals: expected keys and values"),
    ({"predictions": [PREDICTIONS | {"made_at": "at"}]}, "predictions[1]: set exactly one of made_at, cutoff, horizon"),
    ({"predictions": [PREDICTIONS | {"model": "who"}]}, "set exactly one of name, model, model_columns"),
    ({"predictions": [PREDICTIONS | {"series": ["id"]}]}, "predictions[1].series: expected 0 columns"),
    ({"predictions": [PREDICTIONS | {"quantiles": {"90": "hi"}}]}, "expected levels between 0 and 1"),
    ({"backtest": False}, "nothing to score"),
    ({"backtest": {"folds": 0}}, "backtest.folds: expected a whole number of at least 1, or all"),
    ({"backtest": {"test_size": "36 hours"}}, "backtest.test_size: expected at least 1 periods, or a span"),
    ({"frequency": "week", "rollups": {"monthly": {"frequency": "month"}}}, "not made of whole periods of `week`"),
    ({"tolerance": -1}, "tolerance.relative: expected a number of at least 0"),
    (
        {"tolerance": 10},
        "sales.tolerance: `10` would allow an error of 10 times the actual. Write `10%`, or `{absolute: 10}`",
    ),
    ({"complete_through": "2999-01-01"}, "sales.complete_through: expected a date that is not in the future"),
    (
        {"backtest": {"min_train_size": "2 weeks", "max_train_size": 13}},
        "max_train_size: expected at least min_train_size",
    ),
    ({"frequency": "month", "week_start": "sunday"}, "sales.week_start: it has no effect"),
    (
        {"frequency": "2 weeks", "week_start": "monday"},
        "sales.week_start: periods of `2 weeks` could start in any week",
    ),
    ({"rollups": {"pay": {"frequency": "4 weeks"}}}, "periods of `4 weeks` could start in any week"),
    ({"actuals": ACTUALS | {"ref": None, "source": "a.b", "version": 1}}, "only a model has versions"),
    ({"actuals": ACTUALS | {"where": "ds > 2024-01-01"}}, "actuals.where: SQL reads 2024-01-01 as a subtraction"),
    (
        {"score_where": "abs(actual) > 0"},
        "score_where: there is no column `actual` here. Allowed columns: period, horizon",
    ),
    ({"series": ["region"], "score_where": "horizon = 1 and region = east"}, "no column `east`"),
]

NEAR_MISSES = [
    {"tolerance": "10%"},
    {"tolerance": {"relative": "150%", "absolute": 10}},
    {"complete_through": "0 days ago"},
    {"backtest": {"min_train_size": "1 month", "max_train_size": 30}},
    {"backtest": {"test_size": 28, "max_train_size": 14}},
    {"week_start": "Sunday", "backtest": {"test_size": "2 weeks"}},
    {"week_start": "sunday", "rollups": {"weekly": {"frequency": "week"}}},
    {"actuals": ACTUALS | {"where": "ds > '2024-01-01' -- since 2024-01-01"}},
    *(
        {"series": ["Store Id"], "segments": ["region"], "score_where": sql}
        for sql in [
            "extract(hour from period) between 8 and 17 and not Region is null",
            "cast(store_id as integer) > 5 or store_id::int in (1, 2) or region not like 'actual > 0'",
            "period >= current_date - interval 3 month and period < date '2024-01-01' + interval '1' day",
            "date_trunc(period, week(monday)) = dateadd(month, -1, localtimestamp) /* x = y */",
            "case when horizon = 1 then true else region is not distinct from 'it''s' end",
            "region like 'a%' escape '\\' and period > '2024-01-01'",
            "series_id in (select id from other where size > 1e3)",
            "period at time zone 'UTC' > timestamp '2024-01-01' and \"region\" ilike any (array['a%'])",
        ]
    ),
]


SHOW = """
{% macro show_date(text) %}
    {{ print(forecast_eval.date_setting(text, 'UTC') ~ ' ' ~ run_started_at.date()) }}
{% endmacro %}
{% macro show_gates() %}{% for gate in forecast_eval.gates() %}{{ print(gate.description) }}{% endfor %}{% endmacro %}
"""


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    """Check one dataset's settings on a project that is parsed once."""
    project = Project(tmp_path_factory.mktemp("settings"))
    project.write("macros/show.sql", SHOW)
    folders = ["--project-dir", str(project.folder), "--profiles-dir", str(project.folder), "--quiet"]
    manifest = invoke(["parse", *folders]).result

    def run(settings, macro=None, variables=None):
        """With a `macro`, the settings are its arguments."""
        given = settings if macro else {"given": {"sales": settings}}
        arguments = ["--args", json.dumps(given), "--vars", json.dumps(variables or {})]
        return invoke(["run-operation", macro or "forecast_eval.forecast_datasets", *arguments, *folders], manifest)

    return run


def test_valid_settings_pass_in_any_letter_case(check):
    assert check(VALID | {"frequency": "15 Minutes", "metric": "MAE", "predictions": PREDICTIONS}).success


@pytest.mark.parametrize(("mistake", "message"), MISTAKES)
def test_a_mistake_is_named(check, capsys, mistake, message):
    assert not check(VALID | mistake).success
    assert message in capsys.readouterr().out


def test_what_only_resembles_a_mistake_passes(check):
    given = {f"near_{number}": VALID | settings for number, settings in enumerate(NEAR_MISSES)}
    assert check({"given": given}, "forecast_eval.forecast_datasets").success


def test_days_ago_count_back_from_the_run(check, capsys):
    assert check({"text": "45 Days ago"}, "show_date").success
    found, today = map(date.fromisoformat, capsys.readouterr().out.split())
    assert today - found == timedelta(days=45)


def gates(check, *given):
    return check({}, "show_gates", {"forecast_datasets": {"sales": VALID | {"gates": list(given)}}})


def test_a_ratio_is_a_fraction_or_has_a_percent_sign(check, capsys):
    limits = [("wape", "15%"), ("wape", 1.5), ("wape", "500 %"), ("mase", 3), ("mae", 1500), ("mae", 0.00025)]
    assert gates(check, *({"metric": metric, "max": limit} for metric, limit in limits)).success
    assert [line.split()[-1] for line in capsys.readouterr().out.splitlines()] == [
        "0.15",
        "1.5",
        "5",
        "3",
        "1500",
        "0.00025",
    ]


@pytest.mark.parametrize(
    ("gate", "message"),
    [
        ({"metric": "wape", "max": 15}, "gates[1].max: wape is a ratio, so `15` means 1500%. Write `15%`"),
        ({"metric": "bias_ratio", "min": 90}, "gates[1].min: bias_ratio is a ratio"),
        ({"metric": "mase", "max": 90}, "mase is a ratio"),
        ({"metric": "mae", "max": "15%"}, "mae is not a ratio"),
    ],
)
def test_a_limit_on_the_wrong_scale_is_refused(check, capsys, gate, message):
    assert not gates(check, gate).success
    assert message in capsys.readouterr().out


def test_vars_that_the_package_cannot_read_stop_the_parse(project):
    project.configure(user={"forecast_datasets": {"sales": VALID}})
    assert "vars.user.forecast_datasets: the package cannot read it here" in project.dbt("parse", succeeds=False)


def test_a_mistake_stops_the_parse(project):
    project.configure(forecast_datasets={"sales": VALID | {"metric": "accuracy", "predictions": 3}})
    assert "forecast_datasets.sales.predictions[1]: expected keys and values" in project.dbt("parse", succeeds=False)


def test_with_nothing_configured_nothing_is_built(project):
    project.configure(user={"forecast_horizon": 3})
    project.write("models/own.sql", "select 1 as one")
    assert "Found 1 model," in project.dbt("build", "--warn-error")
