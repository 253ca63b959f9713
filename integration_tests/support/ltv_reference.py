"""The LTV tables in plain pandas, written from their definitions. The tests and the benchmark compare against it.

It takes clean frames with these columns:
    installs     id, install_date, project and any dimensions
    revenue      id, date, revenue_type, value
    predictions  id, model, revenue_type, horizon, value: by type or as totals (`all`), one per key
"""

import numpy as np
import pandas as pd
from scipy import fft, stats

HORIZONS = {"1m": 30, "2m": 60, "3m": 90, "6m": 180, "1y": 365, "2y": 730}
EARLY_DAYS = 8
SCHEMES_OF_TYPE = {
    "iap": ["date", "month", "date partner", "date country partner", "date campaign", "date campaign_tier"],
    "ads": ["date", "month", "date ad_network", "date country", "date campaign"],
    "subscription": ["date", "month", "date country", "month country", "month traffic_type"],
}
SCORE_KEYS = ["model", "revenue_type", "scheme", "horizon"]
SUMS = ["n_mature", "n_rows", "actual", "predicted"]
BASELINE_SUMS = ["baseline", "actual_on_baseline_rows", "predicted_on_baseline_rows"]
TIME_COLUMNS = {"date": "install_date", "month": "install_month"}


def ltv_tables(
    installs, revenue, predictions, complete_through, horizons=HORIZONS, schemes=None, period=(None, None), smoothing=1
):
    """Table name: frame, for one dataset."""
    end = pd.Timestamp(complete_through)
    rows, input_audit = install_rows(installs, revenue, predictions, end, horizons)
    dimensions = list(installs.columns.drop(["id", "install_date"]))
    first, last = pd.Timestamp(period[0] or "1900"), pd.Timestamp(period[1] or "2200")
    deciles = calibration(rows, horizons, first, last, end)
    cells = finest_cohorts(rows, dimensions, horizons)
    cells["in_period"] = cells.install_date.between(first, last)
    cells["install_month"] = cells.install_date.dt.to_period("M").dt.start_time
    if "campaign" in dimensions:
        cells["campaign_tier"] = campaign_tiers(cells, end)
        dimensions.append("campaign_tier")

    cohorts, scores, segments, periods, comparisons, audit = [], [], [], [], [], [input_audit]
    for horizon, days in horizons.items():
        mature, counts = mature_cells(cells, dimensions, horizon, days, end)
        audit.append(counts)
        for revenue_type in sorted({*mature.revenue_type, "all"}):
            of_type = mature if revenue_type == "all" else mature[mature.revenue_type == revenue_type]
            for scheme, by in (default_schemes(revenue_type, dimensions) | (schemes or {})).items():
                keys = ["model", *(TIME_COLUMNS.get(name, name) for name in by)]
                sums = of_type.groupby(keys, observed=True)[SUMS + BASELINE_SUMS].sum(min_count=1).reset_index()
                labels = {"revenue_type": revenue_type, "scheme": scheme, "horizon": horizon}
                terms = error_terms(sums, smoothing)
                cohorts.append(sums[sums.n_rows > 0].drop(columns="n_mature").assign(**labels))
                scores.append(score(terms, [sums.model]).assign(**labels))
                for segment in set(by) - set(TIME_COLUMNS):
                    by_value = score(terms, [sums.model, sums[segment].rename("segment_value")])
                    missed = by_value.money_missed.round(6).groupby(by_value.model, observed=True)
                    ranks = missed.rank(method="min", ascending=False)
                    segments.append(by_value.assign(segment=segment, missed_rank=ranks, **labels))
                for name, starts in period_starts(sums).items():
                    by_start = score(terms, [sums.model, starts.rename("period_start")])
                    periods.append(by_start.assign(install_period=name, **labels))
                for model, own in sums[sums.baseline.notna()].groupby("model", observed=True):
                    shared = own.predicted_on_baseline_rows, own.baseline, own.actual_on_baseline_rows
                    comparisons.append(labels | {"model": model} | compare(own, *shared, days))
    weighted_errors = stacked(scores)
    return {
        "ltv_cohorts": stacked(cohorts),
        "ltv_weighted_errors": weighted_errors,
        "ltv_scores_by_segment": stacked(segments),
        "ltv_scores_by_period": stacked(periods),
        "ltv_comparisons": pd.DataFrame(comparisons).assign(reference_model="baseline"),
        "ltv_calibration": deciles,
        "ltv_trusted_horizons": trusted_horizons(weighted_errors),
        "ltv_input_audit": stacked(audit).query("n_rows > 0"),
    }


def stacked(frames):
    return pd.concat([frame for frame in frames if len(frame)], ignore_index=True)


def install_rows(installs, revenue, predictions, end, horizons):
    """One row per install, model and revenue type, with a column per horizon; and the audit of the other inputs."""
    assert installs.id.is_unique
    events = revenue.merge(installs[["id", "install_date", "project"]], on="id", how="left")
    events["age"] = (events.date.dt.normalize() - events.install_date).dt.days
    reasons = {
        "missing_id": events.id.isna(),
        "unknown_id": events.install_date.isna(),
        "before_install": events.age < 0,
        "after_complete_through": events.date >= end + pd.Timedelta(days=1),
        "after_last_horizon": events.age >= max(EARLY_DAYS, *horizons.values()),
    }
    codes = np.select(list(reasons.values()), range(1, len(reasons) + 1))
    events["status"] = pd.Categorical.from_codes(codes, ["counted", *reasons])
    event_counts = events.groupby(["revenue_type", "status"], observed=True).size()
    events = events[codes == 0]

    windows = {"early": EARLY_DAYS} | {f"actual_{name}": days for name, days in horizons.items()}
    amounts = events[["id", "project", "revenue_type"]].assign(
        **{name: events.value.where(events.age < days, 0) for name, days in windows.items()}
    )
    if (predictions.revenue_type == "all").all():
        amounts["revenue_type"] = "all"
    earned = amounts.groupby(["id", "project", "revenue_type"], observed=True).sum().reset_index()

    # pivot() refuses two predictions for one key.
    predicted = predictions.pivot(index=["id", "model", "revenue_type"], columns="horizon", values="value")
    predicted = predicted.reindex(columns=list(horizons))
    prediction_counts = predicted.groupby(["model", "revenue_type"], observed=True).count().stack()
    predicted = predicted.add_prefix("predicted_").reset_index().merge(installs[["id", "project"]], on="id")

    types = pd.concat([frame[["project", "revenue_type"]].drop_duplicates() for frame in (earned, predicted)])
    rows = (
        installs.merge(types.drop_duplicates().merge(predicted[["model"]].drop_duplicates(), how="cross"), on="project")
        .merge(earned.drop(columns="project"), on=["id", "revenue_type"], how="left")
        .merge(predicted.drop(columns="project"), on=["id", "model", "revenue_type"], how="left")
    )
    audit = [
        event_counts.reset_index(name="n_rows").assign(input="revenue"),
        prediction_counts.reset_index(name="n_rows").assign(input="predictions", status="matched"),
    ]
    return rows, stacked(audit)


def finest_cohorts(rows, dimensions, horizons):
    for name in horizons:
        has_prediction = rows[f"predicted_{name}"].notna()
        rows[f"n_{name}"] = has_prediction.astype(int)
        rows[f"scored_actual_{name}"] = rows[f"actual_{name}"].where(has_prediction)
        rows[f"scored_early_{name}"] = rows.early.where(has_prediction)
    rows["n"] = 1
    keys = ["model", "revenue_type", "install_date", *dimensions]
    cells = rows.drop(columns="id").groupby(keys, dropna=False, observed=True).sum().reset_index()
    for name in dimensions:
        if cells[name].hasnans:
            cells[name] = cells[name].astype(object).fillna("(null)")
    return cells


def campaign_tiers(cells, end):
    keys = ["model", "project", "campaign"]
    ranked = cells[cells.in_period & (cells.install_date <= end) & (cells.campaign != "(null)")]
    by_project = ranked.groupby(keys, observed=True).early.sum().round(6).groupby(keys[:2], observed=True)
    percentile = ((by_project.rank(method="min") - 1) / (by_project.transform("size") - 1)).fillna(0)
    tiers = pd.cut(percentile, [0, 0.5, 0.75, 2], right=False, labels=["under_50", "50_to_75", "75_and_up"])
    return cells.join(tiers.astype(str).rename("tier"), on=keys).tier.fillna("(null)")


def mature_cells(cells, dimensions, horizon, days, end):
    """The cells judged at one horizon, with their baseline; and the audit of all cells."""
    groups = ["model", "project", "revenue_type"]
    daily = cells.groupby([*groups, "install_date"], observed=True)[[f"actual_{horizon}", "early"]].sum()
    past = daily.groupby(groups, observed=True).cumsum()
    known = (past[f"actual_{horizon}"] / past.early.where(past.early > 1e-9)).reset_index(name="growth")
    # An install's horizon closes with the early window of one that came this much later.
    known["install_date"] += pd.Timedelta(days=days - EARLY_DAYS)
    asked = daily.index.to_frame(index=False).sort_values("install_date")
    known = known.astype({"install_date": asked.install_date.dtype}).sort_values("install_date")
    growth = pd.merge_asof(asked, known, on="install_date", by=groups)

    is_mature = cells.install_date + pd.Timedelta(days=days - 1) <= end
    scored = cells[f"n_{horizon}"]
    counts = pd.DataFrame(
        {
            "outside_period": cells.n * ~cells.in_period,
            "immature": cells.n * (cells.in_period & ~is_mature),
            "no_prediction": (cells.n - scored) * (cells.in_period & is_mature),
            "scored": scored * (cells.in_period & is_mature),
        }
    )
    counts = counts.groupby([cells.model, cells.revenue_type], observed=True).sum().rename_axis(columns="status")

    names = {
        "n": "n_mature",
        f"n_{horizon}": "n_rows",
        f"scored_actual_{horizon}": "actual",
        f"predicted_{horizon}": "predicted",
        f"scored_early_{horizon}": "early",
    }
    columns = ["model", "revenue_type", "install_date", "install_month", *dimensions, *names]
    mature = cells.loc[cells.in_period & is_mature, columns].rename(columns=names).merge(growth)
    shared = mature.growth.notna() & (mature.n_rows > 0) & (days > EARLY_DAYS)
    mature["baseline"] = (mature.early * mature.growth).where(shared)
    mature["actual_on_baseline_rows"] = mature.actual.where(shared)
    mature["predicted_on_baseline_rows"] = mature.predicted.where(shared)
    return mature, counts.stack().reset_index(name="n_rows").assign(input="installs", horizon=horizon)


def default_schemes(revenue_type, dimensions):
    listed = SCHEMES_OF_TYPE.get(revenue_type) or [by for of_type in SCHEMES_OF_TYPE.values() for by in of_type]
    cuts = [["project", *by.split()] for by in listed]
    return {"_".join(by): by for by in cuts if set(by) <= {*dimensions, *TIME_COLUMNS}}


def error_terms(cohorts, smoothing):
    """Adds cohort_error to `cohorts` and returns what each adds to a score."""

    def error(actual, predicted):
        return (predicted - actual).abs() / (actual.abs() + smoothing).replace(0, np.nan)

    actual, shared = cohorts.actual.round(9), cohorts.actual_on_baseline_rows.round(9)
    cohorts["cohort_error"] = error(actual, cohorts.predicted)
    return cohorts[SUMS].assign(
        n_cohorts=cohorts.n_rows > 0,
        weight=actual.abs(),
        shared_weight=shared.abs(),
        weighted_error=actual.abs() * cohorts.cohort_error,
        wape=(cohorts.predicted - actual).abs(),
        baseline_error=shared.abs() * error(shared, cohorts.baseline),
        error_on_baseline_rows=shared.abs() * error(shared, cohorts.predicted_on_baseline_rows),
    )


def score(terms, keys):
    sums = terms.groupby(keys, observed=True).sum()
    sums = sums[sums.n_rows > 0]
    weight, shared_weight = sums.weight.replace(0, np.nan), sums.shared_weight.replace(0, np.nan)
    scores = sums[["n_cohorts", "n_rows", "actual", "predicted"]].assign(
        money_missed=sums.wape,
        coverage=sums.n_rows / sums.n_mature,
        weighted_error=sums.weighted_error / weight,
        wape=sums.wape / weight,
        bias_ratio=1 + (sums.predicted - sums.actual) / weight,
        baseline_error=sums.baseline_error / shared_weight,
        error_on_baseline_rows=sums.error_on_baseline_rows / shared_weight,
    )
    return scores.reset_index()


def trusted_horizons(weighted_errors, tolerance=0.15):
    """`weighted_errors` runs from the shortest horizon to the longest."""
    rows = []
    for key, errors in weighted_errors.groupby(SCORE_KEYS[:3], observed=True):
        faults = {
            "error": ~(errors.wape <= tolerance),
            "too_few_cohorts": errors.n_cohorts < 5,
            "low_coverage": errors.coverage < 0.9,
        }
        fault = [*np.select(list(faults.values()), list(faults), ""), None]
        n_trusted = next(n for n, name in enumerate(fault) if name != "")
        horizons = [None, *errors.horizon, None]
        failed = next(iter(errors.horizon[faults["error"]]), None)
        rows.append([*key, horizons[n_trusted], horizons[n_trusted + 1], fault[n_trusted], failed])
    names = ["trusted_horizon", "stopped_at_horizon", "stopped_by", "first_failed_horizon"]
    return pd.DataFrame(rows, columns=[*SCORE_KEYS[:3], *names])


def period_starts(cohorts):
    if "install_date" in cohorts:
        return {name: cohorts.install_date.dt.to_period(name[0].upper()).dt.start_time for name in ("week", "month")}
    return {"month": cohorts.install_month} if "install_month" in cohorts else {}


def compare(cohorts, predicted, reference, actual, days):
    """A row of ltv_comparisons, from the cohorts' sums over the rows that both sides have."""
    missed, reference_missed, revenue = (predicted - actual).abs(), (reference - actual).abs(), actual.abs().sum()
    revenue = revenue if revenue > 1e-9 else np.nan
    row = {"n_cohorts": len(cohorts), "p_value": np.nan, "verdict": "too_little_data"}
    row |= {"prediction_error": missed.sum() / revenue, "reference_error": reference_missed.sum() / revenue}
    row["skill"] = 1 - row["prediction_error"] / (row["reference_error"] or np.nan)
    slots = cohorts.get("install_date", cohorts.get("install_month"))
    if slots is None or slots.nunique() < 2 or np.isnan(revenue):
        return row
    gains = (reference_missed - missed).groupby(slots).sum()
    span = max(np.ceil(days / gains.index.diff().days[1:].to_series().median() - 0.1), 1)
    n = len(gains)
    freedom = int(min(np.sqrt(n) + 1, n / span, n - 1))
    if freedom >= 2:
        waves = fft.dct(gains.to_numpy(), norm="ortho")[1 : freedom + 1]
        statistic = np.sqrt(n) * gains.mean() / np.sqrt(np.mean(waves**2)) if gains.any() else 0
        row["p_value"] = 2 * stats.t.sf(abs(statistic), freedom)
        row["verdict"] = "no_clear_difference" if row["p_value"] >= 0.05 else "better" if statistic > 0 else "worse"
    return row


def calibration(rows, horizons, first, last, end):
    tables = []
    for horizon, days in horizons.items():
        names = {f"predicted_{horizon}": "predicted", f"actual_{horizon}": "actual"}
        is_judged = rows.install_date.between(first, min(last, end - pd.Timedelta(days=days - 1)))
        scored = rows.loc[is_judged & rows[f"predicted_{horizon}"].notna(), ["id", "model", "revenue_type", *names]]
        for model, own in scored.rename(columns=names).fillna({"actual": 0}).groupby("model", observed=True):
            totals = own if own.id.is_unique else own.groupby("id")[["predicted", "actual"]].sum()
            by_type = dict(iter(own.groupby("revenue_type", observed=True))) | {"all": totals}
            for revenue_type, installs in by_type.items():
                tables.append(by_decile(installs).assign(model=model, revenue_type=revenue_type, horizon=horizon))
    return stacked(tables)


def by_decile(installs):
    n = len(installs)
    places = {name: np.floor(installs[name] * 1e6 + 0.5).rank() - 0.5 for name in ("predicted", "actual")}
    ginis = {name: (installs.actual * (2 * place / n - 1)).sum() for name, place in places.items()}
    deciles = installs.groupby((places["predicted"] * 10 // n + 1).rename("decile")).agg(
        n_installs=("actual", "size"), mean_predicted=("predicted", "mean"), mean_actual=("actual", "mean")
    )
    gini = ginis["predicted"] / ginis["actual"] if ginis["actual"] > 1e-9 else np.nan
    return deciles.reset_index().assign(normalized_gini=gini)


def model_comparisons(installs, revenue, predictions, complete_through, horizons=HORIZONS, schemes=None, **settings):
    """The rows of ltv_comparisons for two models that predict the same revenue types."""
    shared = predictions[predictions.duplicated(["id", "revenue_type", "horizon"], keep=False)]
    cohorts = ltv_tables(installs, revenue, shared, complete_through, horizons, schemes, **settings)["ltv_cohorts"]
    one, other = cohorts.model.unique()
    rows = []
    for (revenue_type, scheme, horizon), both in cohorts.groupby(SCORE_KEYS[1:]):
        labels = {"revenue_type": revenue_type, "scheme": scheme, "horizon": horizon}
        for model, reference in [(one, other), (other, one)]:
            # Both sides have the same cohorts, in the same order.
            own, theirs = (both[both.model == name].dropna(axis=1).reset_index() for name in (model, reference))
            row = compare(own, own.predicted, theirs.predicted, own.actual, horizons[horizon])
            rows.append(labels | row | {"model": model, "reference_model": reference, "n_rows": own.n_rows.sum()})
    return pd.DataFrame(rows)


def decisions(installs, revenue, predictions, complete_through, schemes, targets, wasted=None):
    """ltv_decisions and ltv_decision_scores, for one project and revenue type. `installs` has a `cost`, and `wasted` is
    the spend that bought no install, with the same columns."""
    events = revenue.merge(installs, on="id")
    age = (events.date.dt.normalize() - events.install_date).dt.days

    def earned(days):
        return installs.id.map(events[age.between(0, days - 1)].groupby("id").value.sum()).fillna(0)

    tables = []
    for (model, horizon), values in predictions[predictions.horizon.isin(targets)].groupby(["model", "horizon"]):
        days = HORIZONS[horizon]
        rows = installs.assign(early=earned(EARLY_DAYS), actual=earned(days), n=1)
        growth = {}
        for day in rows.install_date.unique():
            past = rows[rows.install_date + pd.Timedelta(days=days - EARLY_DAYS) <= day]
            growth[day] = past.actual.sum() / past.early.sum() if past.early.sum() > 0 else np.nan
        rows["baseline"] = rows.early * rows.install_date.map(growth)
        rows["predicted"] = rows.id.map(values.set_index("id").value)
        rows = rows.dropna(subset=["cost", "predicted"]).assign(lacks_baseline=lambda rows: rows.baseline.isna() * 1)
        rows = pd.concat([rows, wasted])
        rows = rows[rows.install_date + pd.Timedelta(days=days - 1) <= complete_through]
        rows["install_month"] = rows.install_date.dt.to_period("M").dt.start_time
        for scheme, by in schemes.items():
            amounts = ["n", "cost", "predicted", "actual", "baseline", "lacks_baseline"]
            sums = rows.groupby([TIME_COLUMNS.get(name, name) for name in by])[amounts].sum().query("n > 0")
            sums["baseline"] = sums.baseline.where(sums.lacks_baseline == 0)
            for name in ("predicted", "actual", "baseline"):
                roas = sums[f"{name}_roas"] = sums[name] / sums.cost
                sums[f"{name}_call"] = (roas >= targets[horizon]).map({True: "keep", False: "cut"}).where(roas.notna())
            sums = sums.drop(columns=["n", "baseline", "lacks_baseline"]).reset_index()
            tables.append(sums.assign(model=model, scheme=scheme, horizon=horizon))
    calls = stacked(tables)
    scores = calls.groupby(["model", "scheme", "horizon"]).apply(decision_scores, include_groups=False)
    return calls, scores.reset_index()


def decision_scores(calls):
    is_wrong, with_baseline = calls.predicted_call != calls.actual_call, calls.dropna(subset="baseline_call")
    baseline_is_wrong = with_baseline.baseline_call != with_baseline.actual_call
    return pd.Series(
        {
            "n_cohorts": len(calls),
            "cost": calls.cost.sum(),
            "predicted_roas": calls.predicted.sum() / calls.cost.sum(),
            "actual_roas": calls.actual.sum() / calls.cost.sum(),
            "hit_rate": 1 - is_wrong.mean(),
            "base_rate": calls.actual_call.value_counts(normalize=True).max(),
            "wrong_cost": calls.cost[is_wrong].sum(),
            "wrongly_kept_cost": calls.cost[is_wrong & (calls.actual_call == "cut")].sum(),
            "wrongly_cut_cost": calls.cost[is_wrong & (calls.actual_call == "keep")].sum(),
            "n_baseline_cohorts": len(with_baseline),
            "baseline_hit_rate": 1 - baseline_is_wrong.mean(),
            "hit_rate_on_baseline_cohorts": 1 - is_wrong[with_baseline.index].mean(),
            "baseline_wrong_cost": (with_baseline.cost * baseline_is_wrong).sum(min_count=1),
            "wrong_cost_on_baseline_cohorts": (with_baseline.cost * is_wrong[with_baseline.index]).sum(min_count=1),
        }
    )
