"""Times `dbt build` of the LTV tables against the same tables in plain pandas, and confirms that they agree.

    uv run python benchmarks/ltv.py [--installs 5000000] [--in-order] [--integer-ids] [--categoricals]

The synthetic data has three apps, each earning one revenue type, over 900 days: four events and six predictions (one
per default horizon) for each install. Ids are UUIDs as text, and every input's rows are in random order.
Both sides read the same Parquet files, run as whole processes and write their tables to disk.
dbt runs its data tests too. Neither side is held to a memory limit that it would reach.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from dbt_side import Project, compare_builds
from measure import measure
from support.ltv_compare import TABLES, assert_same_rows
from support.ltv_reference import HORIZONS, ltv_tables

COMPLETE_THROUGH = "2026-06-30"
INPUTS = ["installs", "revenue", "predictions"]
DIMENSIONS = ["partner", "country", "campaign", "ad_network", "traffic_type"]


def generate(folder: Path, n_installs: int, seed: int, in_order: bool, integer_ids: bool) -> None:
    rng = np.random.default_rng(seed)

    def skewed(n_values: int) -> np.ndarray:
        weights = 1 / np.arange(1, n_values + 1)
        return rng.choice(n_values, n_installs, p=weights / weights.sum())

    def named(prefix: str, codes: np.ndarray) -> pd.Categorical:
        return pd.Categorical.from_codes(codes, [f"{prefix}_{code}" for code in range(codes.max() + 1)])

    def write(name: str, **columns: object) -> None:
        rows = pd.DataFrame(columns)
        if not in_order:
            rows = rows.sample(frac=1, random_state=seed)
        elif "date" in rows:
            rows = rows.sort_values("date")
        ids = "id" if integer_ids else "md5(id::text)::uuid::text"
        duckdb.from_df(rows).select(f"* replace ({ids} as id)").write_parquet(str(folder / f"{name}.parquet"))

    app, campaign = rng.integers(3, size=n_installs), skewed(60)
    age = np.sort(rng.integers(900, size=n_installs))[::-1]
    installed = np.datetime64(COMPLETE_THROUGH, "s") - age.astype("timedelta64[D]")
    worth = rng.lognormal(0, 0.8, n_installs)
    write(
        "installs",
        id=np.arange(n_installs),
        install_date=installed,
        project=named("app", app),
        partner=named("partner", campaign % 8),
        country=named("country", skewed(20)),
        campaign=named("campaign", campaign),
        ad_network=named("network", campaign % 5),
        traffic_type=named("traffic", np.minimum(campaign, 1)),
    )
    types = pd.Categorical.from_codes(app, ["iap", "ads", "subscription"])

    payer = rng.integers(n_installs, size=4 * n_installs)
    days_later = (age[payer] + 1) * rng.random(len(payer)) ** 3
    write(
        "revenue",
        id=payer,
        date=installed[payer] + (days_later * 86400).astype("timedelta64[s]"),
        revenue_type=types[payer],
        value=(worth[payer] * rng.choice([1, 2, 5, -1], len(payer), p=[0.6, 0.28, 0.1, 0.02])).round(2),
    )

    install, horizon = np.divmod(np.arange(len(HORIZONS) * n_installs), len(HORIZONS))
    share = np.minimum(np.array(list(HORIZONS.values()))[horizon] / (age[install] + 1), 1) ** (1 / 3)
    write(
        "predictions",
        id=install,
        model=named("model", np.zeros_like(install)),
        revenue_type=types[install],
        horizon=pd.Categorical.from_codes(horizon, list(HORIZONS)),
        value=(6.5 * worth[install] * share * rng.lognormal(0, 0.2, len(install))).round(2),
    )


def write_project(folder: Path) -> Project:
    typed = {"id": "id", "value": "value", "revenue_type": "revenue_type"}
    dataset = {
        "complete_through": COMPLETE_THROUGH,
        "installs": {"id": "id", "install_date": "install_date", "project": "project", "dimensions": DIMENSIONS},
        "revenue": typed | {"date": "date"},
        "predictions": typed | {"horizon": "horizon", "model": "model"},
    }
    for name in INPUTS:
        dataset[name]["source"] = f"raw.{name}"
    project = Project(folder)
    source = {"name": "raw", "meta": {"external_location": f"{folder}/{{name}}.parquet"}}
    project.write("models/sources.yml", {"sources": [source | {"tables": [{"name": name} for name in INPUTS]}]})
    project.configure(ltv_datasets={"apps": dataset})
    return project


def run_pandas(folder: Path, categoricals: bool) -> None:
    labels = ["project", "model", "revenue_type", "horizon", *DIMENSIONS]
    options = {"read_dictionary": labels} if categoricals else {}
    frames = [pd.read_parquet(folder / f"{name}.parquet", **options) for name in INPUTS]
    for name, table in ltv_tables(*frames, COMPLETE_THROUGH).items():
        table.to_parquet(folder / f"pandas_{name}.parquet", index=False)


def confirm_agreement(folder: Path) -> None:
    with duckdb.connect(folder / "warehouse.duckdb") as connection:
        for name in TABLES:
            built = folder / f"dbt_{name}.parquet"
            connection.table(name).write_parquet(str(built))
            assert_same_rows(f"from '{built}'", f"from '{folder}/pandas_{name}.parquet'")
            print(f"{name}: {len(connection.table(name)):,} rows agree")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--installs", type=int, default=5_000_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--in-order", action="store_true", help="installs and events by time, predictions by install")
    parser.add_argument("--integer-ids", action="store_true", help="number the installs")
    parser.add_argument("--categoricals", action="store_true", help="let pandas read text columns as categoricals")
    parser.add_argument("--pandas-side", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.pandas_side:
        run_pandas(arguments.pandas_side, arguments.categoricals)
        return

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        generate(folder, arguments.installs, arguments.seed, arguments.in_order, arguments.integer_ids)
        print(f"{arguments.installs:,} installs, pandas {pd.__version__}, DuckDB {duckdb.__version__}")
        rival = measure([sys.executable, __file__, *sys.argv[1:], "--pandas-side", folder])
        compare_builds(write_project(folder), "pandas", rival, memory="12GB")
        confirm_agreement(folder)


if __name__ == "__main__":
    main()
