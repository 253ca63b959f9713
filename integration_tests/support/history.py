"""The history that each release has stored, and the project that stored it."""

import pandas as pd

from support.datasets import daily
from support.ltv_inputs import export_dataset
from support.project import PACKAGE

FIXTURES = PACKAGE / "integration_tests" / "fixtures" / "history"
STORED = ["forecast_run_starts", "forecast_run_ends", "forecast_history", "forecast_gate_history"]
FAILING_GATE = {"model": "m", "metric": "mae", "max": 1, "severity": "warn"}


def stored_settings(project):
    """One gate fails, one passes, and one dataset is skipped."""
    export = pd.DataFrame({"install_date": pd.date_range("2024-01-01", periods=3), "ltv_1m": 10, "predicted_1m": 12})
    gates = [FAILING_GATE, {"model": "m", "metric": "wape", "max": 0.5}]
    return {
        "forecast_datasets": {
            "stored": daily(project, "stored", [10, 12, 10, 10], [12, 8], baselines=["naive"], gates=gates),
            "unreadable": daily(project, "unreadable", ["1", "n/a"], [1], required=False),
        },
        "ltv_datasets": {"stored": export_dataset(project, "stored", export, gates=[{"max": 0.5}])},
    }
