"""Both back ends of the baselines equal a plain loop over each training window, on ragged series with gaps."""

import re
import shutil

import numpy as np
import pandas as pd
import pytest
from support.datasets import START, dataset, day
from support.outliers import without_outliers
from support.project import PACKAGE, Project

SEEDS = range(12)


def by_loop(history, known_from, start, cutoff, period, season, zscore):
    """Each baseline's prediction, and the scales of the history."""
    published = {t: value for t, value in sorted(history.items()) if known_from[t] <= cutoff}
    start = max([start, *(t + 1 for t in history if t <= cutoff < known_from[t])])
    known = {t: value for t, value in published.items() if t >= start}
    known = without_outliers(known, zscore, season) if zscore else known
    changes = np.array([value - published[t - season] for t, value in published.items() if t - season in published])
    scales = [np.abs(changes).mean(), (changes**2).mean()] if len(changes) else [np.nan] * 2

    def mean(times):
        return np.mean([known[t] for t in times]) if times else None

    result = {"zero": 0}
    if known:
        first, last = min(known), max(known)
        in_season = [t for t in known if (period - t) % season == 0]
        result |= {"naive": known[last], "mean": mean(list(known)), "seasonal_naive": mean(in_season[-1:])}
        result["blend"] = (known[last] + known[in_season[-1]]) / 2 if in_season else None
        if last > first:
            slope = (known[last] - known[first]) / (last - first)
            result["drift"] = known[last] + slope * (period - last)
            if in_season:
                result["seasonal_drift"] = known[in_season[-1]] + slope * (period - in_season[-1])
        if cutoff - start + 1 >= max(season, 3):
            result["moving_average"] = mean([t for t in known if t > cutoff - max(season, 3)])
        if cutoff - start + 1 >= 4 * season:
            result["seasonal_mean"] = mean([t for t in in_season if t > cutoff - 4 * season])
    return {name: value for name, value in result.items() if value is not None}, scales


def draw(seed):
    """The actuals, by series and day, when each was published, and the dataset's settings."""
    random = np.random.default_rng(seed)
    histories, known_from = {}, {}
    for key in "abcde":
        first, length = int(random.integers(0, 30)), int(random.integers(1, 70) if seed % 5 else 40)
        times = [first] + [t for t in range(first + 1, first + length) if random.random() > [0, 0.3, 0.6][seed % 3]]
        histories[key] = {t: float(random.standard_t(2)) for t in times}
        known_from[key] = {t: t for t in times}
        if seed % 4 == 3 and len(times) > 12:
            known_from[key][times[4]] = times[10] + 1
    backtest = {"folds": 6, "test_size": 9, "step": 5, "min_train_size": 1, "gap": seed % 2}
    backtest |= {"outlier_zscore": 1.5} if seed % 2 else {}
    backtest |= {"max_train_size": int(random.integers(2, 40))} if seed % 3 == 1 else {}
    return histories, known_from, {"season_length": [1, 2, 4, 7, 50][seed % 5], "backtest": backtest}


def add_the_documented_baseline(project):
    """Install a copy of the package with the entry that docs/architecture.md shows."""
    entry = re.search(r"```\w*\n *('blend'.*)\n```", (PACKAGE / "docs" / "architecture.md").read_text())[1]
    installed = project.folder / "dbt_packages" / "forecast_eval"
    installed.unlink()
    for name in ("macros", "models", "python_models"):
        shutil.copytree(PACKAGE / name, installed / name)
    shutil.copy(PACKAGE / "dbt_project.yml", installed)
    registry = installed / "macros" / "baselines" / "registry.sql"
    registry.write_text(registry.read_text().replace("'zero': '0',", f"'zero': '0',\n{entry}"))


@pytest.fixture(scope="module", params=[True, False], ids=["python", "sql"])
def errors(request, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("baselines"))
    add_the_documented_baseline(project)
    datasets = {}
    for seed in SEEDS:
        histories, known_from, settings = draw(seed)
        # An overdue actual comes out an hour after that of the period before the one from which it is known.
        rows = [
            (
                key,
                day(t),
                value,
                day(t + 1) if known_from[key][t] == t else day(known_from[key][t]) + pd.Timedelta("1h"),
            )
            for key, history in histories.items()
            for t, value in history.items()
        ]
        actuals = pd.DataFrame(rows, columns=["id", "ds", "y", "known"]).sample(frac=1, random_state=seed)
        keys = {"known_at": "known"} if seed % 4 == 3 else {}
        datasets[f"seed_{seed}"] = dataset(project, f"seed_{seed}", actuals, actual_keys=keys, **settings)
    project.configure(forecast_datasets=datasets, forecast_python_models=request.param)
    output = project.dbt("run", "--select", "+forecast_errors")
    assert ("python table model" in output) == request.param
    return project.table("forecast_errors")


@pytest.mark.parametrize("seed", SEEDS)
def test_baselines_and_scales_equal_a_plain_loop(errors, seed):
    histories, known_from, settings = draw(seed)
    backtest = settings["backtest"]
    targets = errors[errors.dataset == f"seed_{seed}"].groupby(["series_id", "cutoff", "period"])
    assert len(targets) > 20
    for (key, *dates), rows in targets:
        cutoff, period = ((date - START).days for date in dates)
        start = max(min(histories[key]), cutoff - backtest.get("max_train_size", 1000) + 1)
        window = (start, cutoff, period, settings["season_length"], backtest.get("outlier_zscore"))
        expected, scales = by_loop(histories[key], known_from[key], *window)
        assert dict(zip(rows.model, rows.predicted, strict=True)) == pytest.approx(expected, abs=1e-9), (key, window)
        assert [rows.scale_abs.iloc[0], rows.scale_squared.iloc[0]] == pytest.approx(scales, nan_ok=True), (key, window)
