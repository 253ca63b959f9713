"""The verdict equals SciPy's, on cutoffs that series share and on dates of their own."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support.datasets import daily, dataset, days, predicted
from support.simulation import SCENARIOS, cosine_test, draw_errors, trial_dataset

RANDOM = np.random.default_rng(12)
ERRORS = {name: [draw_errors(RANDOM, name, 4) * scale for scale in (0.7, 1)] for name in SCENARIOS}
SPANS = {"ahead_4": 4, "ahead_1_to_6": 6, "ahead_1_to_13": 12, "ahead_1_to_28": 26}


def companies():
    """40 quarters of 60 companies on three fiscal calendars. One lacks two years in the middle."""
    frames = []
    for number in range(60):
        ends = pd.date_range(f"2010-{1 + number % 3}-01", periods=40, freq="3ME")
        frame = pd.DataFrame({"id": number, "quarter": range(40), "ds": ends, "y": 100 + RANDOM.normal(0, 5, 40)})
        frames.append(frame.drop(range(15, 23)) if number == 0 else frame)
    return pd.concat(frames, ignore_index=True)


COMPANIES = companies()
TESTED = COMPANIES[COMPANIES.quarter >= 6].assign(
    street=lambda rows: rows.y + RANDOM.normal(0, 2, len(rows)),
    poor=lambda rows: rows.y + RANDOM.normal(0, 4, len(rows)),
    blind=lambda rows: rows.street + RANDOM.normal(0, 1, len(rows)),
)


@pytest.fixture(scope="module", autouse=True)
def build(project):
    datasets = {name: trial_dataset(project, name, name, errors) for name, errors in ERRORS.items()}
    datasets["worked"] = daily(
        project, "worked", [0] * 9, [1, 3, 2, 5, 4, 6, 2, 7, 3], metric="mae", baselines=["zero"]
    )
    columns = {"name": None, "value": None, "model_columns": ["poor", "blind"]}
    datasets["fiscal"] = dataset(
        project, "fiscal", COMPANIES, TESTED, frequency="observed", metric="mae", prediction_keys=columns
    )
    datasets["fiscal"]["predictions"].append(
        predicted(project, "street", TESTED, value="street", name="street", role="benchmark")
    )
    wide = pd.DataFrame({"id": np.repeat(range(3000), 2), "ds": [*days(2)] * 3000, "y": RANDOM.normal(0, 1, 6000)})
    guesses = wide[1::2].assign(yhat=lambda rows: rows.y + RANDOM.normal(0, 1.02, 3000))
    gate = {"beats": "baseline", "significant": True, "severity": "warn"}
    datasets["wide"] = dataset(project, "wide", wide, guesses, metric="mae", baselines=["zero"])
    datasets["window"] = dataset(project, "window", wide[:80], wide[1:80:2].assign(yhat=lambda rows: rows.y * 1.01))
    datasets["window"] |= {"metric": "mae", "gates": [gate]}
    project.configure(forecast_datasets=datasets)
    project.dbt("run", "--select", "+forecast_gates")


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_each_statistic_and_p_value_is_that_of_scipy(project, scenario):
    own, other = ERRORS[scenario]
    for trial, differences in enumerate(np.abs(own) - np.abs(other)):
        row = project.row("forecast_comparisons", dataset=scenario, model=f"a{trial}")
        expected = cosine_test(differences.sum(axis=1), SPANS.get(scenario, 1))
        assert [row.test_statistic, row.p_value] == pytest.approx(expected, abs=1e-7)
        horizon = max(SCENARIOS[scenario][1])
        row = project.row("forecast_comparisons_by_horizon", dataset=scenario, model=f"a{trial}", horizon=horizon)
        assert [row.test_statistic, row.p_value] == pytest.approx(cosine_test(differences[:, -1], horizon), abs=1e-7)


def test_a_worked_example(project):
    row = project.row("forecast_comparisons", dataset="worked", model="m", reference_model="zero")
    assert [row.test_statistic, row.p_value] == pytest.approx([6.399306, 0.00306218], rel=1e-5)
    assert row.verdict == "worse"


def test_fiscal_quarters_share_slots_and_a_gap_in_one_company_hides_no_verdict(project):
    rows = TESTED.assign(difference=(TESTED.poor - TESTED.y).abs() - (TESTED.street - TESTED.y).abs())
    expected = cosine_test((rows.difference / rows.groupby("id").y.transform("size")).groupby(rows.quarter).sum())
    row = project.row("forecast_comparisons", dataset="fiscal", model="poor", reference_model="street")
    assert [row.test_statistic, row.p_value] == pytest.approx(expected, abs=1e-7)
    leader = project.row("forecast_leaderboard", dataset="fiscal", model="poor")
    assert (leader.benchmark_verdict, leader.benchmark_p_value) == ("worse", row.p_value)
    assert leader.benchmark_skill == pytest.approx(1 - leader.error_on_benchmark_rows / leader.benchmark_error)


@pytest.mark.parametrize(("model", "verdict"), [("poor", "better"), ("blind", "no_clear_difference")])
def test_a_model_that_loses_may_still_call_the_surprise(project, model, verdict):
    is_above, is_beat = TESTED[model] > TESTED.street, TESTED.y > TESTED.street
    shares = np.where(is_above, 1 / is_above.sum(), -1 / (~is_above).sum())
    _, expected = cosine_test(((is_beat - is_beat.mean()) * shares).groupby(TESTED.quarter).sum())
    row = project.row("forecast_comparisons", dataset="fiscal", model=model, reference_model="street")
    assert (row.surprise_p_value, row.surprise_verdict) == (pytest.approx(expected, abs=1e-7), verdict)


def test_students_t_holds_with_thousands_of_series(project):
    rows = project.table("forecast_errors", dataset="wide").pivot(index="series_id", columns="model", values="error")
    expected = stats.ttest_rel(rows.m.abs(), rows.zero.abs())
    row = project.row("forecast_comparisons", dataset="wide", model="m", reference_model="zero")
    assert [row.test_statistic, row.p_value] == pytest.approx([expected.statistic, expected.pvalue], abs=1e-7)


def test_a_verdict_on_one_window_does_not_satisfy_significant(project):
    row = project.row("forecast_gates", dataset="window")
    assert (row.verdict, row.passed) == ("better_in_window", False)
