"""The LTV tables of one build: cases worked out by hand, and larger data against the pandas reference."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from support.ltv_cases import cases
from support.ltv_compare import TABLES, assert_same_rows
from support.ltv_inputs import as_export, events_dataset, export_dataset, installs_of, predictions_of, revenue_of
from support.ltv_reference import ltv_tables, model_comparisons
from support.ltv_retail import assert_retail_matches, retail_datasets
from support.project import SHARED_DATA, needs_shared_data

DIMENSIONS = ["partner", "country", "campaign", "ad_network", "traffic_type"]
RANDOM_HORIZONS = {"week": 7, "1m": 30, "3m": 90}
OWN_SCHEMES = {"by_month": ["month"], "by_tier": ["campaign_tier", "country"]}
PERIOD = ("2024-03-01", "2024-12-10")
LEAK_DAY = pd.Timestamp("2024-07-20")
AWKWARD = ["O'Brien", "a / b", "<b>", "São Tomé", "(null)", None]


def days(numbers):
    return pd.to_timedelta(numbers, unit="D")


def random_inputs(seed=5, n=600):
    """Two projects and two models with gaps, refunds, NULL dimensions and events that do not count."""
    rng = np.random.default_rng(seed)
    installs = pd.DataFrame(
        {
            "id": range(n),
            "install_date": pd.Timestamp("2024-01-01") + days(rng.integers(73, size=n) * 5),
            "project": rng.choice(["tiles", "cards"], n),
        }
        | {name: rng.choice([None, *"abcdefg"[: 7 if name == "campaign" else 2]], n) for name in DIMENSIONS}
    )
    types, payer = ["iap", "ads", "subscription", "custom"], rng.integers(n, size=8 * n)
    revenue = pd.DataFrame(
        {
            "id": np.where(rng.random(len(payer)) < 0.01, -1, payer),
            "date": installs.install_date.to_numpy()[payer] + days(rng.exponential(30, len(payer)) - 1).round("s"),
            "revenue_type": rng.choice(types, len(payer)),
            "value": rng.normal(4, 3, len(payer)).round(2),
        }
    )
    keys = {"id": range(n), "model": ["one", "two"], "revenue_type": types, "horizon": RANDOM_HORIZONS}
    predictions = pd.MultiIndex.from_product(keys.values(), names=list(keys)).to_frame(index=False)
    predictions = predictions.sample(frac=0.8, random_state=seed)
    predictions["value"] = predictions.horizon.map({"week": 1.7, "1m": 5, "3m": 9}) * rng.lognormal(
        0, 0.2, len(predictions)
    )
    return installs, revenue, predictions


def both_forms(project, name, inputs, horizons, **settings):
    installs, _, predictions = inputs
    columns = {
        "id": "id",
        "project": "project",
        "revenue_type": "revenue_type",
        "dimensions": [column for column in DIMENSIONS if column in installs],
        "early_revenue": "ltv_8d",
        "predicted": {model: model + "_{horizon}" for model in predictions.model.unique()},
    }
    export = as_export(*inputs, horizons, settings["complete_through"])
    return {
        name: events_dataset(project, name, *inputs, horizons=horizons, **settings),
        f"{name}_export": export_dataset(project, name, export, columns, horizons=horizons, **settings),
    }


def random_datasets(project):
    installs, revenue, predictions = inputs = random_inputs()
    settings = {"complete_through": "2024-12-31", "installs_from": PERIOD[0], "installs_to": PERIOD[1]}
    datasets = both_forms(project, "random", inputs, RANDOM_HORIZONS, schemes=OWN_SCHEMES, **settings)

    totals = predictions.groupby(["id", "model", "horizon"], as_index=False).value.sum()
    datasets["totals"] = events_dataset(
        project, "totals", installs, revenue, totals, horizons=RANDOM_HORIZONS, smoothing=0
    )

    noise = np.random.default_rng(6).uniform(2, 9, len(revenue))
    changed = revenue.assign(value=revenue.value.where(revenue.date < LEAK_DAY + days(1), noise * 100))
    changed_input = datasets["random"]["revenue"] | project.load("changed_revenue", changed)
    return datasets | {"changed_future": datasets["random"] | {"revenue": changed_input}}


def worked_exports(project):
    def one_month(*rows, others=()):
        return pd.DataFrame(rows, columns=["install_date", "ltv_1m", "predicted_1m", *others])

    three = one_month(("2024-01-01", 100, 110), ("2024-01-02", 0, 5), ("2024-01-03", 50, 40))
    loaded = """from (values
        ('2024/01/01', ' 60', 70.0, 'PURCHASES'), ('2024-01-01 23:59', '4e1', 40.0, ' purchases'),
        ('2024-01-02', '', 5.0, 'Purchases'), ('20240103', '50.00', 40.0, 'IAP'), (null, null, null, null)
    ) as loaded ("Install Date", "LTV 1M", "Predicted 30d", "TYPE")"""
    spelling = {"actual": "LTV {horizon}", "predicted": "predicted_{days}d", "revenue_type": "type"}
    by_project = one_month(
        *[("2024-01-01", amount, 2, "refund") for amount in (2, -3)],
        *[("2024-01-01", amount, 1, "cancelled") for amount in (0.1, 0.2, -0.3)],
        ("2024-01-01", 100, 50, "gaps"),
        ("2024-01-01", 100, np.nan, "gaps"),
        ("2024-01-01", 100, np.inf, "gaps"),
        others=["app"],
    )
    with_totals = one_month(
        ("2024-01-01", 10, 12, "iap"), ("2024-01-01", 5, 5, "ads"), ("2024-01-01", 15, 16, "Total"), others=["type"]
    )
    tiers = one_month(
        *[
            ("2024-01-01", 10**n, 1, name, early)
            for n, (name, early) in enumerate(zip("abcde", [1, 2, 2, 3, 4], strict=True))
        ],
        ("2024-01-01", 7, 1, None, 99),
        ("2023-01-01", 7, 1, "a", 99),
        others=["campaign", "early"],
    )
    trust = pd.DataFrame(
        [
            ("2024-01-01", "recovers", 100, 115, 100, 116, 99, 99),
            ("2024-01-01", "never", 99, 120, 99, 99, 99, 99),
            ("2024-01-01", "always", 99, 99, 99, None, 99, 99),
            ("2024-01-01", "no_revenue", 0, 5, 99, 99, 99, 99),
        ],
        columns=["install_date", "type", *(f"{kind}_{n}m" for n in (1, 2, 3) for kind in ("ltv", "predicted"))],
    )
    awkward = one_month(*[("2024-01-01", n, 1, name) for n, name in enumerate(AWKWARD)], others=["País"])
    typed = {"revenue_type": "type"}
    return {
        "three": export_dataset(project, "three", three, tolerance=0.1),
        "loaded": export_dataset(project, "loaded", loaded, spelling, revenue_types={"iap": "Purchases"}),
        "edges": export_dataset(project, "edges", by_project, {"project": "app"}),
        "own_totals": export_dataset(project, "own_totals", with_totals, typed),
        "tiers": export_dataset(
            project, "tiers", tiers, {"dimensions": ["campaign"], "early_revenue": "early"}, installs_from="2024-01-01"
        ),
        "trust": export_dataset(project, "trust", trust, typed, horizons=["3m", "1m", "2m"], min_cohorts=1),
        "it's": export_dataset(
            project,
            "awkward",
            awkward,
            {"dimensions": {"País": "País", "order": "'x'"}, "predicted": {"O'Brien": "predicted_1m"}},
            schemes={"who's who": ["País", "order"]},
            default_schemes=False,
        ),
    }


def worked_events(project):
    young = events_dataset(
        project,
        "young",
        # On 2024-12-31 these have seen 40, 30 and 29 days.
        installs_of((1, "2024-11-22"), (2, "2024-12-02"), (3, "2024-12-03"), (4, None), (None, None)),
        revenue_of(
            ("1", "2024-11-21 23:59", 1000),
            ("1", "2024-11-22", 1),
            ("1", "2024-12-22T02:00:00Z", 2),  # still the 30th day in New York
            ("1", "2024-12-22", 4),
            ("2", "2025-01-01", 1000),
            ("3", "2024-12-03", 1000),
            ("9", "2024-12-03", 1000),
            ("1", "2024-12-03", None),
            ("1", None, 1000),
            ("", None, None),
        ),
        predictions_of(*[(n, horizon, 5.0) for n in (1.0, 2.0, 3.0, 9.0) for horizon in (30, 60, 90)], (1.0, 30, None)),
        horizons=["1m", "2m"],
        timezone="America/New_York",
    )
    dated = events_dataset(
        project,
        "dated",
        installs_of(*[(n, "2024-01-01") for n in (1, 2, 3)]),
        revenue_of((1, "2024-01-01", 10), (2, "2024-01-01", 20), (3, "2024-01-01", 40)),
        predictions_of(
            (1, "1M", 1, "2024-01-01 10:00"),
            (1, "1m", 1, "2024-01-01 10:00"),
            (1, "1m", 2, "2024-01-08 23:00"),
            (1, "1m", 4, "2024-01-09"),
            (2, "1m", 8, "2024-01-30 23:59"),
            (3, "1m", 16, "2024-01-31"),
            (3, "2m", 32, "2024-01-31"),
            (3, "2m", 64, None),
            others=["made_at"],
        ),
        horizons=["1m", "2m"],
    )
    scores = project.load("wide_scores", "select 1 as id, 11 as p_30, 12 as p_60") | {"id": "id"}
    wide = [scores | {"name": "wide", "value": "p_{days}"}, scores | {"value": "p_60", "horizon": "2m"}]
    growth = events_dataset(
        project,
        "growth",
        # The first install's 30 days end with the third's first 8, and a day after the second's.
        installs_of((1, "2024-01-01"), (2, "2024-01-22"), (3, "2024-01-23")),
        revenue_of(
            (1, "2024-01-08", 10),
            (1, "2024-01-09", 20),
            (2, "2024-01-22", 50),
            (3, "2024-01-30", 4),
            (3, "2024-01-31", 5),
        ),
        predictions_of((2, "1m", 100), (3, "1m", 10)),
        horizons=["1m"],
    )
    return {
        "young": young,
        "dated": dated,
        "aged": dated | {"prediction_age": 7},
        "wide": dated | {"predictions": wide},
        "growth": growth,
    }


@pytest.fixture(scope="module")
def built(project):
    datasets = worked_exports(project) | worked_events(project) | random_datasets(project) | cases(project)
    if SHARED_DATA.is_dir():
        datasets |= retail_datasets(project)
    project.configure(ltv_datasets=datasets)
    project.dbt("build", "--warn-error", "--exclude", "forecast_gates_pass")
    return project


def by_date(built, table, dataset, **equal_to):
    rows = built.table(table, dataset=dataset, **{"scheme": "project_date", "revenue_type": "all"} | equal_to)
    return rows.sort_values([column for column in ("horizon_days", "install_date") if column in rows])


def audit(built, dataset, **equal_to):
    return built.table("ltv_input_audit", dataset=dataset, **equal_to).groupby("status").n_rows.sum().to_dict()


def assert_matches(built, dataset, expected):
    for table in TABLES:
        rows, found = expected[table], built.table(table, dataset=dataset)
        if table == "ltv_comparisons":
            found = found[found.reference_role == "baseline"]
        if table == "ltv_input_audit" and dataset.endswith("_export"):
            rows = rows[rows.input == "installs"].assign(input="export")
        assert_same_rows(found, rows)


@pytest.mark.parametrize(("dataset", "revenue_type"), [("three", "all"), ("loaded", "iap"), ("loaded", "all")])
def test_three_cohorts_give_the_worked_errors_however_they_were_loaded(built, dataset, revenue_type):
    cohorts = by_date(built, "ltv_cohorts", dataset, revenue_type=revenue_type)
    assert list(cohorts.cohort_error) == approx([10 / 101, 5, 10 / 51])
    [scores] = by_date(built, "ltv_weighted_errors", dataset, revenue_type=revenue_type).itertuples()
    assert scores.weighted_error == approx(0.131366, abs=5e-7)
    assert (scores.n_cohorts, scores.wape, scores.bias_ratio) == approx((3, 25 / 150, 155 / 150))
    assert pd.isna(scores.baseline_error)


def test_a_blank_export_row_is_counted(built):
    assert audit(built, "loaded") == {"scored": 4, "missing_date": 1}


def test_cohorts_have_typed_dates(built):
    types = built.query("describe ltv_cohorts").set_index("column_name").column_type
    assert list(types[["install_date", "install_month"]]) == ["DATE", "DATE"]
    assert set(by_date(built, "ltv_cohorts", "three").install_month) == {pd.Timestamp("2024-01-01")}


def test_refunds_cannot_break_the_error(built):
    [cohort] = by_date(built, "ltv_cohorts", "edges", project="refund").itertuples()
    assert (cohort.actual, cohort.predicted, cohort.cohort_error) == (-1, 4, 2.5)


def test_revenue_that_cancels_leaves_ratios_undefined(built):
    scores = by_date(built, "ltv_scores_by_segment", "edges", segment_value="cancelled").iloc[0]
    assert scores[["weighted_error", "wape", "bias_ratio"]].isna().all()


def test_a_row_with_no_prediction_leaves_both_sums(built):
    [scores] = by_date(built, "ltv_scores_by_segment", "edges", segment_value="gaps").itertuples()
    assert (scores.actual, scores.predicted, scores.coverage) == approx((100, 50, 1 / 3))
    assert audit(built, "edges") == {"scored": 6, "no_prediction": 2}


def test_an_exports_own_totals_are_not_added_to_its_types(built):
    [scores] = by_date(built, "ltv_weighted_errors", "own_totals").itertuples()
    assert (scores.actual, scores.predicted) == (15, 16)


def test_tied_campaigns_share_a_tier_and_only_the_judged_period_ranks(built):
    tiers = by_date(built, "ltv_cohorts", "tiers", scheme="project_date_campaign_tier")
    assert dict(zip(tiers.campaign_tier, tiers.actual, strict=True)) == {
        "under_50": 111,
        "75_and_up": 11000,
        "(null)": 7,
    }
    assert audit(built, "tiers") == {"scored": 6, "outside_period": 1}


@pytest.mark.parametrize(
    ("dataset", "revenue_type", "trusted", "failed"),
    [
        ("trust", "recovers", "1m", "2m"),
        ("trust", "never", None, "1m"),
        ("trust", "always", "3m", None),
        ("trust", "no_revenue", None, "1m"),
        ("three", "all", None, "1m"),
    ],
)
def test_trust_ends_at_the_first_horizon_beyond_tolerance(built, dataset, revenue_type, trusted, failed):
    row = by_date(built, "ltv_trusted_horizons", dataset, revenue_type=revenue_type).iloc[0]
    assert list(row[["trusted_horizon", "first_failed_horizon"]].fillna("none")) == [
        trusted or "none",
        failed or "none",
    ]


def test_awkward_names_stay_distinct_text(built):
    cohorts = built.table("ltv_cohorts", dataset="it's").sort_values("actual")
    assert list(cohorts["país"]) == [*AWKWARD[:4], "((null))", "(null)"]
    assert set(zip(cohorts.model, cohorts.scheme, cohorts.order, strict=True)) == {("O'Brien", "who's who", "x")}


def test_a_young_install_counts_only_at_horizons_it_has_lived_through(built):
    cohorts = by_date(built, "ltv_cohorts", "young")
    assert cohorts[["horizon", "actual", "predicted"]].to_numpy().tolist() == [["1m", 3, 5], ["1m", 0, 5]]
    assert audit(built, "young", input="installs", horizon="1m") == {"scored": 2, "immature": 1}
    assert audit(built, "young", input="installs", horizon="2m") == {"immature": 3}


def test_the_audit_accounts_for_every_row(built):
    left_out = ["before_install", "after_complete_through", "unknown_id", "missing_value", "missing_date", "missing_id"]
    assert audit(built, "young", input="revenue") == {"counted": 4} | dict.fromkeys(left_out, 1)
    expected = {"matched": 6, "unknown_id": 2, "unknown_horizon": 4, "missing_value": 1}
    assert audit(built, "young", input="predictions") == expected
    assert audit(built, "young", input="installs") == {"scored": 2, "immature": 4, "missing_date": 1, "missing_id": 1}
    assert built.row("ltv_input_audit", dataset="young", input="revenue", status="unknown_id").example == "9"


def test_the_first_prediction_stands_unless_it_is_late(built):
    scores = by_date(built, "ltv_weighted_errors", "dated")
    assert scores[["actual", "predicted"]].to_numpy().tolist() == [[30, 1 + 8], [40, 32]]
    assert audit(built, "dated", input="predictions") == {"matched": 3, "superseded": 3, "late": 1, "missing_date": 1}


def test_prediction_age_takes_the_newest_made_by_then(built):
    [scores] = by_date(built, "ltv_weighted_errors", "aged").itertuples()
    assert (scores.actual, scores.predicted) == (10, 2)
    expected = {"matched": 1, "superseded": 2, "after_prediction_age": 3, "late": 1, "missing_date": 1}
    assert audit(built, "aged", input="predictions") == expected


def test_predictions_may_come_as_columns_and_from_several_inputs(built):
    scores = by_date(built, "ltv_weighted_errors", "wide").set_index(["model", "horizon"])
    assert scores.predicted.to_dict() == {("wide", "1m"): 11, ("wide", "2m"): 12, ("prediction", "2m"): 12}


def test_the_baseline_grows_early_revenue_as_mature_installs_grew(built):
    assert list(by_date(built, "ltv_cohorts", "growth").baseline.fillna(-1)) == [-1, 4 * 30 / 10]
    [scores] = by_date(built, "ltv_weighted_errors", "growth", scheme="project_month").itertuples()
    assert (scores.weighted_error, scores.baseline_error, scores.error_on_baseline_rows) == approx((51 / 60, 0.3, 0.1))


def test_no_baseline_sees_revenue_after_its_first_eight_days(built):
    before, after = (
        built.table("ltv_cohorts", dataset=dataset, scheme="project_date")[
            ["model", "revenue_type", "horizon", "project", "install_date", "actual", "baseline"]
        ]
        for dataset in ("random", "changed_future")
    )
    closed = f"install_date <= '{LEAK_DAY - days(7)}'"
    assert before.query(closed).baseline.count() > 100
    assert after.query(closed).actual.sum() > 2 * before.query(closed).actual.sum()
    assert_same_rows(after.query(closed), before.query(closed).drop(columns="actual"))
    assert after.baseline.sum() > 2 * before.baseline.sum()


@pytest.fixture(scope="module")
def random_tables():
    return ltv_tables(*random_inputs(), "2024-12-31", RANDOM_HORIZONS, OWN_SCHEMES, PERIOD)


@pytest.mark.parametrize("dataset", ["random", "random_export"])
def test_both_forms_match_pandas_on_every_scheme(built, random_tables, dataset):
    assert_matches(built, dataset, random_tables)


def test_predictions_with_no_type_meet_the_revenue_of_all_types(built):
    installs, revenue, predictions = random_inputs()
    totals = predictions.groupby(["id", "model", "horizon"], as_index=False).value.sum().assign(revenue_type="all")
    assert_matches(built, "totals", ltv_tables(installs, revenue, totals, "2024-12-31", RANDOM_HORIZONS, smoothing=0))


@needs_shared_data
def test_every_form_matches_pandas_on_online_retail(built):
    assert_retail_matches(built.table)


def test_two_models_meet_on_the_installs_and_types_that_both_predict(built):
    expected = model_comparisons(*random_inputs(), "2024-12-31", RANDOM_HORIZONS, OWN_SCHEMES, period=PERIOD)
    for dataset in ("random", "random_export"):
        assert_same_rows(built.table("ltv_comparisons", dataset=dataset, reference_role="model"), expected)


def gates(built, dataset, number):
    return built.table("forecast_gates", dataset=dataset, gate=number).sort_values("slice_value")


def test_predictions_for_cohorts_that_earned_nothing_cost_trust_and_fail_a_gate(built):
    trust = by_date(built, "ltv_trusted_horizons", "bots", scheme="project_date_partner").iloc[0]
    assert pd.isna(trust.trusted_horizon)
    assert (trust.stopped_by, trust.first_failed_error, trust.first_failed_wape) == (
        "error",
        approx(20 * 100 * 10 / 101 / 4000),
        approx(20 * 510 / 4000),
    )
    assert gates(built, "bots", 1)[["metric", "passed"]].to_numpy().tolist() == [["wape", False]]
    assert list(gates(built, "bots", 2).passed) == [True]


def test_segments_rank_by_money_missed(built):
    rows = by_date(built, "ltv_scores_by_segment", "bots", scheme="project_date_partner", segment="partner")
    assert rows.sort_values("missed_rank")[["segment_value", "money_missed", "missed_rank"]].to_numpy().tolist() == [
        ["bot", 20 * 500, 1],
        ["fair", 20 * 10, 2],
        ["exact", 0, 3],
    ]


@pytest.mark.parametrize(
    ("revenue_type", "trusted", "stopped_by"),
    [("four_cohorts", "", "too_few_cohorts"), ("gaps", "", "low_coverage"), ("enough", "1m", "")],
)
def test_trust_says_when_it_lacks_evidence(built, revenue_type, trusted, stopped_by):
    row = by_date(built, "ltv_trusted_horizons", "evidence", revenue_type=revenue_type).iloc[0]
    found = row[["trusted_horizon", "stopped_by", "first_failed_horizon"]].fillna("")
    assert list(found) == [trusted, stopped_by, ""]


@pytest.mark.parametrize(
    ("dataset", "last_judged"), [("monthly", "2024-04-01"), ("month_ends", "2024-04-30"), ("weekly", "2024-05-13")]
)
def test_a_period_is_mature_when_its_last_day_is(built, dataset, last_judged):
    assert by_date(built, "ltv_cohorts", dataset).install_date.max() == pd.Timestamp(last_judged)


@pytest.mark.parametrize(
    ("dataset", "reached", "n_scored"),
    [
        ("stopped", "2024-02-29", 31),
        ("one_feed_stopped", "2024-02-29", 31),
        ("stopped_at_noon", "2024-02-28", 30),
        ("rare_type", "2024-05-28", 120),
    ],
)
def test_yesterday_reaches_no_further_than_the_revenue(built, dataset, reached, n_scored):
    scored = built.row("ltv_input_audit", dataset=dataset, status="scored")
    assert (scored.complete_through, scored.n_rows) == (pd.Timestamp(reached), n_scored)
    assert list(by_date(built, "ltv_weighted_errors", dataset).wape) == [0]


def test_yesterday_reaches_no_further_than_an_exports_newest_installs(built):
    assert audit(built, "old_export") == {"scored": 40 - 29, "immature": 29}


def test_the_usual_age_is_that_of_the_predictions_that_stand(built):
    assert list(by_date(built, "ltv_weighted_errors", "dated").median_age) == [(0 + 29) / 2, 30]
    assert list(by_date(built, "ltv_weighted_errors", "aged").median_age) == [7]
    assert by_date(built, "ltv_weighted_errors", "growth").median_age.isna().all()


def test_drift_shows_by_month_and_fails_a_gate_on_the_newest_periods(built):
    months = by_date(built, "ltv_scores_by_period", "drift", model="updated", install_period="month")
    assert list(months.sort_values("period_start").wape) == approx([0.1, 0.1, 0.1, 0.6])
    assert gates(built, "drift", 1).set_index("slice_value").passed.to_dict() == {
        "2024-03-01": True,
        "2024-04-01": False,
    }
    silent = gates(built, "drift", 2)
    assert silent[["slice_value", "passed"]].to_numpy().tolist() == [["2024-04-29", False]]


def test_a_gate_may_ask_to_beat_a_model(built):
    # `silent` is off by 30 a day until March, when `updated` is off by 10.
    [won] = gates(built, "drift", 3).itertuples()
    assert (won.reference_model, won.observed_value, won.verdict, won.passed) == (
        "silent",
        approx(2 / 3),
        "better",
        True,
    )
    assert won.description == "updated: beats silent on wape, with the verdict better"
    assert list(gates(built, "drift", 4).passed) == [False]
    assert list(gates(built, "drift", 5).passed) == [False]


def test_a_model_of_types_meets_one_of_totals_where_it_has_every_type(built):
    row = by_date(built, "ltv_comparisons", "mixed", model="typed", reference_model="total").iloc[0]
    assert (row.n_rows, row.prediction_error, row.reference_error) == approx((1, 1 / 15, 5 / 15))


def test_an_install_pays_its_cost_once_and_only_with_a_whole_prediction(built):
    calls = built.table("ltv_decisions", dataset="mixed", scheme="project_date").set_index("model")
    assert calls[["cost", "predicted", "actual"]].to_dict("index") == {
        "typed": {"cost": 12, "predicted": 16, "actual": 15},
        "total": {"cost": 42, "predicted": 40, "actual": 22},
    }
    scores = built.row("ltv_decision_scores", dataset="mixed", scheme="project_date", model="typed")
    assert scores.coverage == approx(12 / 42)


@pytest.mark.parametrize("dataset", ["tool_wide", "tool_long", "tool_split"])
def test_an_export_scores_alike_wide_long_or_with_predictions_apart(built, dataset):
    # 90 of 100 installs have a prediction. They earn 30 and 60 by type, and each prediction is 5 too high.
    scores = by_date(built, "ltv_weighted_errors", dataset)
    expected = [[180, 0.9, 90, 100], [180, 0.9, 180, 190]]
    assert scores[["n_rows", "coverage", "actual", "predicted"]].to_numpy().tolist() == expected
    calls = built.table("ltv_decisions", dataset=dataset, scheme="project_date").sort_values("horizon_days")
    assert calls[["cost", "predicted_call", "actual_call"]].to_numpy().tolist() == [
        [95, "keep", "cut"],
        [95, "keep", "keep"],
    ]
    tiers = by_date(built, "ltv_cohorts", dataset, scheme="project_date_campaign_tier")
    assert set(tiers.campaign_tier) == {"75_and_up"}


def test_a_flat_model_has_one_decile_and_no_gini(built):
    rows = built.table("ltv_calibration", dataset="ranks").groupby("model")
    assert rows.size().to_dict() == {"flat": 1, "ordered": 10, "reversed": 10}
    assert rows.normalized_gini.max().to_dict() == approx({"flat": 0, "ordered": 1, "reversed": -1})


def test_each_data_test_fails_on_corrupted_tables(built):
    """Each corruption is in a dataset of its own, so the stored failures show which test caught it."""
    corruptions = {
        "three": ("ltv_cohorts", "cohort_error = 'nan'", "actual = 0"),
        "loaded": ("ltv_scores_by_segment", "wape = -0.1", "true"),
        "tiers": ("ltv_scores_by_segment", "weighted_error = null", "true"),
        "edges": ("ltv_cohorts", "actual = actual + 0.01", "scheme = 'project_month' and project = 'gaps'"),
        "young": ("ltv_weighted_errors", "n_rows = n_rows + 1", "true"),
        "growth": ("ltv_weighted_errors", "weighted_error = 7", "true"),
        "dated": ("ltv_weighted_errors", "n_cohorts = 0", "true"),
    }
    tables = {table for table, _, _ in corruptions.values()}
    for table in tables:
        built.query(f"create table intact_{table} as from {table}")
    try:
        for dataset, (table, change, condition) in corruptions.items():
            built.query(f"update {table} set {change} where dataset = ? and {condition}", dataset)
        built.dbt("test", "--warn-error", "--store-failures", "--exclude", "forecast_gates_pass", succeeds=False)
    finally:
        for table in tables:
            built.query(f"drop table {table}; alter table intact_{table} rename to {table}")
    for test, datasets in {
        "ltv_errors_are_finite_and_not_negative": {"three", "loaded", "tiers"},
        "ltv_schemes_add_up_to_the_same_totals": {"edges", "young"},
        "ltv_weighted_error_lies_among_its_cohorts": {"growth", "dated"},
    }.items():
        assert set(built.table(f"main_dbt_test__audit.{test}").dataset) == datasets
