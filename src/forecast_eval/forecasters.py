"""Refits statsforecast models and the user's own functions at every cutoff."""

import inspect
import logging
import os
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np
import pyarrow as pa
from joblib import Parallel, delayed

from forecast_eval.attempts import attempts
from forecast_eval.settings import Dataset
from forecast_eval.training import Floats, Integers, distinct_cutoffs, training_sets
from forecast_eval.warehouse import Batches, BatchFunction, DuckDB, Warehouse

SECONDS_BETWEEN_REPORTS = 10
LONGEST_ERROR = 1000
NO_HISTORY = "There is no actual to train on."


@dataclass(frozen=True)
class Forecaster:
    """One entry of `forecasters`. It holds names only, so that any process can load it."""

    settings: dict[str, Any]
    project_folder: str

    def load(self) -> Callable[[Floats, int], Any]:
        """A function of a history and a horizon. It is made anew for each fit, so that none can pass data on."""
        params = self._built(self.settings["params"])
        if self.settings["class"]:
            model = self._imported(self.settings["class"])(**params)
            forecast = model.forecast
            return lambda history, horizon: forecast(y=history, h=horizon)["mean"]
        function = self._imported(self.settings["function"])
        return partial(function, **params)

    def predict(self, history: Floats, horizon: int) -> Floats | str:
        """The next `horizon` values, or the text of the error."""
        try:
            # Optimisers warn about most short series, which would bury dbt's log.
            with warnings.catch_warnings(action="ignore"):
                result = np.asarray(self.load()(self._filled(history), horizon), dtype=np.float64)
        except (Exception, SystemExit) as error:
            return f"{type(error).__name__}: {error}"[:LONGEST_ERROR]
        if result.size != horizon or result.squeeze().ndim > 1:
            return f"Expected {horizon} values, one for each period of the horizon, but got the shape {result.shape}."
        return result.ravel()

    def _filled(self, history: Floats) -> Floats:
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
            advice = "Check its name and params. A function takes (history, horizon); a class has forecast(y, h)."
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


def prepare_forecasters(warehouse: Warehouse, batches: list[Batches]) -> BatchFunction:
    """Check that every forecaster loads, and return the function that runs them on a batch."""
    project_folder = _project_folder()
    for each in batches:
        for entry in each.dataset.options["forecasters"]:
            check_forecaster(each.dataset, Forecaster(entry, project_folder))
    # A cluster spreads the batches over its cores itself.
    return partial(run_forecasters, project_folder=project_folder, jobs=-1 if isinstance(warehouse, DuckDB) else 1)


@dataclass(frozen=True)
class Fit:
    """A training window from its first actual to its last. Target `targets[i]` lies `steps[i]` periods past its end."""

    history: Floats
    targets: Integers
    steps: Integers


def _fits(dataset: Dataset, history: pa.Table, targets: pa.Table) -> Iterator[Fit]:
    for training in training_sets(history, targets, dataset.options["outlier_zscore"], dataset.season_length):
        _, number = distinct_cutoffs(training)
        for own in np.split(np.argsort(number, kind="stable"), np.cumsum(np.bincount(number))[:-1]):
            row, start, cutoff = training.row[own[0]], training.start[own[0]], training.cutoff[own[0]]
            known = start + np.flatnonzero(~np.isnan(training.values[row, start : cutoff + 1]))
            if len(known):
                window = training.values[row, known[0] : known[-1] + 1]
                yield Fit(window, training.targets[own], training.period[own] - known[-1])


def run_forecasters(
    dataset: Dataset, history: pa.Table, targets: pa.Table, *, project_folder: str, jobs: int
) -> pa.Table:
    """Every forecaster's attempt at every target, in `jobs` processes (-1 for one a core)."""
    fits = list(_fits(dataset, history, targets))
    tables = []
    for entry in dataset.options["forecasters"]:
        predict = delayed(Forecaster(entry, project_folder).predict)
        results = Parallel(n_jobs=jobs, return_as="generator", max_nbytes=None)(
            predict(fit.history, int(fit.steps.max())) for fit in fits
        )
        predicted = np.full(targets.num_rows, np.nan)
        errors = np.full(targets.num_rows, NO_HISTORY, dtype=object)
        progress = Progress(f"{dataset.name}, {entry['name']}", len(fits))
        for fit, result in zip(fits, results, strict=True):
            if isinstance(result, str):
                errors[fit.targets] = result
            else:
                predicted[fit.targets], errors[fit.targets] = result[fit.steps - 1], None
            progress.count(has_failed=not np.isfinite(predicted[fit.targets]).all())
        tables.append(attempts(dataset, entry["name"], targets, predicted, pa.array(errors, pa.string())))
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
        if self._done == self._total or time.monotonic() - self._reported_at >= SECONDS_BETWEEN_REPORTS:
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
