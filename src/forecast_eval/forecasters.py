"""Refits statsforecast models and the user's own functions at every cutoff."""

import inspect
import logging
import os
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from joblib import cpu_count

from forecast_eval import returns
from forecast_eval.attempts import attempts
from forecast_eval.settings import Dataset
from forecast_eval.training import Floats, Integers, distinct_cutoffs, integers, training_sets
from forecast_eval.warehouse import Batches, BatchFunction, DuckDB, Warehouse
from forecast_eval.workers import Call, Workers

SECONDS_BETWEEN_REPORTS = 10
LONGEST_ERROR = 1000
NO_HISTORY = "There is no actual to train on."
NO_GAPS = "statsforecast's models cannot train on a history with gaps. Set gaps: interpolate."


@dataclass(frozen=True)
class Forecaster:
    """One entry of `forecasters`. It holds names only, so that any process can load it."""

    settings: dict[str, Any]
    project_folder: str

    def load(self) -> Callable[[Any, Any], Any]:
        """A function of a history and what to predict. It is made anew for each fit, so that none can pass data on."""
        params = self._built(self.settings["params"])
        if not self.settings["class"]:
            return partial(self._imported(self.settings["function"]), **params)
        model = self._imported(self.settings["class"])(**params)
        method = model.forecast
        options = {"level": returns.interval_levels(self.settings["quantiles"])} if self.settings["quantiles"] else {}
        # Given NaN, some of them return zeros and raise nothing.
        refuses_gaps = any(base.__module__.startswith("statsforecast.") for base in type(model).__mro__)

        def forecast(history: Floats, horizon: int) -> Any:
            if refuses_gaps and np.isnan(history).any():
                raise returns.BadReturn(NO_GAPS)
            return method(y=history, h=horizon, **options)

        return forecast

    def prepare(self) -> None:
        """Import all that a fit needs. A failure is left for the fit to report."""
        with warnings.catch_warnings(action="ignore"), suppress(Exception):
            self.load()

    def predict(self, history: Floats | pd.DataFrame, wanted: int | pd.DataFrame) -> Floats | str:
        """The point and each quantile, over a horizon or the rows of a frame; or the text of the error."""
        try:
            # Optimisers warn about most short series, which would bury dbt's log.
            with warnings.catch_warnings(action="ignore"):
                if isinstance(wanted, int):
                    return returns.of_series(self.load()(history, wanted), wanted, self.settings["quantiles"])
                return returns.of_dataset(self.load()(history, wanted.copy()), wanted, self.settings["quantiles"])
        except returns.BadReturn as error:
            return str(error)[:LONGEST_ERROR]
        except (Exception, SystemExit) as error:
            return f"{type(error).__name__}: {error}"[:LONGEST_ERROR]

    def filled(self, history: Floats) -> Floats:
        """A copy, which the forecaster may change and through which it cannot reach later values."""
        history = history.copy()
        is_gap = np.isnan(history)
        if self.settings["gaps"] == "interpolate" and is_gap.any():
            history[is_gap] = np.interp(np.flatnonzero(is_gap), np.flatnonzero(~is_gap), history[~is_gap])
        return history

    def _imported(self, path: str) -> Any:
        if self.project_folder not in sys.path:
            sys.path.append(self.project_folder)
        module, _, name = path.rpartition(".")
        return getattr(import_module(module), name)

    def _built(self, value: Any) -> Any:
        """A copy of a parameter, in which each {class, params} has become an object."""
        if isinstance(value, list):
            return [self._built(item) for item in value]
        if not isinstance(value, dict):
            return value
        if "class" in value and value.keys() <= {"class", "params"}:
            return self._imported(value["class"])(**self._built(value.get("params") or {}))
        return {key: self._built(item) for key, item in value.items()}


def check_forecaster(dataset: Dataset, forecaster: Forecaster) -> None:
    """Stop on a wrong name or parameter now, and not after the other forecasters have run."""
    try:
        function = forecaster.load()
        inspect.signature(function).bind("history", "horizon")
    except Exception as error:
        if not isinstance(error, ModuleNotFoundError):
            second = "future" if forecaster.settings["scope"] == "dataset" else "horizon"
            advice = f"Check its name and params. A function takes (history, {second}); a class has forecast(y, h)."
        elif str(error.name).partition(".")[0] == "statsforecast":
            advice = 'Where dbt runs Python models, run: pip install "./dbt_packages/forecast_eval[forecasters]"'
        else:
            advice = f"Install it where dbt runs Python models, or put it in {forecaster.project_folder}."
        place = f"forecast_datasets.{dataset.name}.forecasters.{forecaster.settings['name']}"
        raise RuntimeError(f"forecast_eval: {place}: {type(error).__name__}: {error}. {advice}") from None


def _project_folder() -> str:
    """The folder of the user's dbt_project.yml. In a process that dbt does not run in, the working directory."""
    flags = sys.modules.get("dbt.flags")
    return os.path.abspath(getattr(flags.get_flags(), "PROJECT_DIR", ".") if flags else ".")


def forecaster_batches(batches: list[Batches]) -> list[Batches]:
    """Those of the datasets with forecasters. One with `scope: dataset` needs its whole dataset in one."""
    scopes = [(each, {entry["scope"] for entry in each.dataset.options["forecasters"]}) for each in batches]
    return [Batches(each.dataset, 1) if "dataset" in own else each for each, own in scopes if own]


def prepare_forecasters(warehouse: Warehouse, batches: list[Batches]) -> BatchFunction:
    """Check that every forecaster loads, and return the function that runs them on a batch."""
    project_folder = _project_folder()
    for each in batches:
        for entry in each.dataset.options["forecasters"]:
            check_forecaster(each.dataset, Forecaster(entry, project_folder))
    # A cluster spreads the batches over its cores itself.
    return partial(
        run_forecasters, project_folder=project_folder, jobs=cpu_count() if isinstance(warehouse, DuckDB) else 0
    )


@dataclass(frozen=True)
class Window:
    """A training window from its first actual to its last. Target `targets[i]` lies `steps[i]` periods past its end."""

    history: Floats
    targets: Integers
    steps: Integers


@dataclass(frozen=True)
class Fit:
    """One call of a forecaster. Target `targets[i]` is at `positions[i]` of its result."""

    call: Callable[[Forecaster], Call]
    targets: Integers
    positions: Integers


def _windows(dataset: Dataset, history: pa.Table, targets: pa.Table) -> Iterator[Window]:
    actuals = history.filter(pc.is_valid(history["value"]))
    for training in training_sets(actuals, targets, dataset.options["outlier_zscore"], dataset.season_length):
        _, number = distinct_cutoffs(training)
        for own in np.split(np.argsort(number, kind="stable"), np.cumsum(np.bincount(number))[:-1]):
            row, start, cutoff = training.row[own[0]], training.start[own[0]], training.cutoff[own[0]]
            known = start + np.flatnonzero(~np.isnan(training.values[row, start : cutoff + 1]))
            if len(known):
                window = training.values[row, known[0] : known[-1] + 1]
                yield Window(window, training.targets[own], training.period[own] - known[-1])


def _series_call(window: Window, forecaster: Forecaster) -> Call:
    return partial(forecaster.predict, forecaster.filled(window.history), int(window.steps.max()))


def _dataset_fits(windows: list[Window], history: pa.Table, targets: pa.Table) -> Iterator[Fit]:
    """One for each cutoff date, on the series that are predicted from it. `history` has every period of each."""
    periods = history.sort_by([("series_id", "ascending"), ("period_index", "ascending")])
    keys, starts = np.unique(integers(periods, "series_key"), return_index=True)
    row_of_zero = starts - integers(periods, "period_index")[starts]
    target_rows = row_of_zero[pc.index_in(targets["series_key"], pa.array(keys)).fill_null(0).to_numpy()]
    target_rows += integers(targets, "period_index")
    cutoffs, fitted = targets["cutoff"].to_numpy(), targets["fitted_second"].to_numpy()

    def end_of(window: Window) -> int:
        return int(target_rows[window.targets[0]] - window.steps[0]) + 1

    def frame(rows: list[Integers], moment: float, covariates: dict[str, str]) -> pd.DataFrame:
        own = periods.take(np.concatenate(rows))
        columns = {"unique_id": own["series_id"].to_numpy(), "ds": own["period"].to_numpy()}
        for name, column in covariates.items():
            is_later = own["signals_known_second"].cast(pa.float64()).to_numpy() > moment
            columns[name] = np.where(is_later, np.nan, own[column].to_numpy())
        return pd.DataFrame(columns)

    def call(group: list[Window], forecaster: Forecaster) -> Call:
        moment, covariates = min(fitted[window.targets[0]] for window in group), forecaster.settings["covariates"]
        past = frame([end_of(each) + np.arange(-len(each.history), 0) for each in group], moment, covariates)
        past.insert(2, "y", np.concatenate([forecaster.filled(each.history) for each in group]))
        future = frame([end_of(each) + np.arange(each.steps.max()) for each in group], moment, covariates)
        return partial(forecaster.predict, past, future)

    by_cutoff: dict[Any, list[Window]] = {}
    for window in sorted(windows, key=end_of):
        by_cutoff.setdefault(cutoffs[window.targets[0]], []).append(window)
    for _, group in sorted(by_cutoff.items()):
        offsets = np.cumsum([0, *(each.steps.max() for each in group[:-1])])
        positions = [offset + each.steps - 1 for offset, each in zip(offsets, group, strict=True)]
        yield Fit(partial(call, group), np.concatenate([each.targets for each in group]), np.concatenate(positions))


def run_forecasters(
    dataset: Dataset, history: pa.Table, targets: pa.Table, *, project_folder: str, jobs: int
) -> pa.Table:
    """Every forecaster's attempt at every target, in up to `jobs` processes, or with 0 in this one."""
    windows = list(_windows(dataset, history, targets))
    tables = []
    for scope in ("series", "dataset"):
        entries = [entry for entry in dataset.options["forecasters"] if entry["scope"] == scope]
        if not entries:
            continue
        if scope == "series":
            fits = [Fit(partial(_series_call, window), window.targets, window.steps - 1) for window in windows]
        else:
            fits = list(_dataset_fits(windows, history, targets))
        # A model of a whole dataset uses the cores itself, and much memory.
        with Workers(min(jobs, len(fits) if scope == "series" else 1)) as workers:
            tables += [_run(dataset, Forecaster(entry, project_folder), fits, targets, workers) for entry in entries]
    return pa.concat_tables(tables)


def _run(dataset: Dataset, forecaster: Forecaster, fits: list[Fit], targets: pa.Table, workers: Workers) -> pa.Table:
    name, quantiles = forecaster.settings["name"], forecaster.settings["quantiles"]
    predicted = np.full((1 + len(quantiles), targets.num_rows), np.nan)
    errors = np.full(targets.num_rows, NO_HISTORY, dtype=object)
    progress = Progress(f"{dataset.name}, {name}", len(fits))
    calls = (fit.call(forecaster) for fit in fits)
    for number, result in workers.results(forecaster.prepare, calls, forecaster.settings["timeout"], progress.wait):
        fit = fits[number]
        if isinstance(result, str):
            errors[fit.targets] = result
        else:
            predicted[:, fit.targets], errors[fit.targets] = result[:, fit.positions], None
        progress.count(has_failed=not np.isfinite(predicted[:, fit.targets]).all())

    # A target has its point and all of its quantiles, or one error.
    is_whole = np.isfinite(predicted).all(axis=0)
    tables = [attempts(dataset, name, targets, np.where(is_whole, predicted[0], np.nan), pa.array(errors, pa.string()))]
    for quantile, values in zip(quantiles, predicted[1:, is_whole], strict=True):
        no_errors = pa.nulls(len(values), pa.string())
        tables.append(attempts(dataset, name, targets.filter(is_whole), values, no_errors, quantile))
    return pa.concat_tables(tables)


class Progress:
    """Reports one forecaster's fits on one batch: at the start, every few seconds, and at the end."""

    def __init__(self, label: str, total: int) -> None:
        self._label, self._total = label, total
        self._done = self._failed = 0
        self._report()

    def count(self, *, has_failed: bool) -> None:
        self._done += 1
        self._failed += has_failed
        if self._done == self._total:
            self._report()
        self.wait()

    def wait(self) -> None:
        if time.monotonic() - self._reported_at >= SECONDS_BETWEEN_REPORTS:
            self._report()

    def _report(self) -> None:
        self._reported_at = time.monotonic()
        failures = f", {self._failed:,} failed (see forecast_failures)" if self._failed else ""
        _log(f"forecast_eval: {self._label}: {self._done:,} of {self._total:,} fits{failures}")


def _log(message: str) -> None:
    """Write to dbt's log, or to Python's in a process that dbt does not run in."""
    if "dbt_common" not in sys.modules:
        logging.getLogger(__name__).info(message)
        return
    from dbt_common.events.base_types import EventLevel
    from dbt_common.events.functions import fire_event
    from dbt_common.events.types import Note

    fire_event(Note(msg=message), level=EventLevel.INFO)
