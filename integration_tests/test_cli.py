"""The forecast-eval command: what the report says, what init writes, and how bad usage ends."""

import html
import json
import re
from collections import defaultdict
from pathlib import Path

import pytest
import yaml
from support.project import PACKAGE
from support.report import BENCHMARK, MODEL, WORST_SERIES, configure, example, forecast_eval

from forecast_eval import cli
from forecast_eval.report import figures, findings, formats, verdicts


class Page:
    """A report's cards by their heading. Where two datasets have a heading, the list holds both."""

    def __init__(self, path):
        self.markup = re.search(r"<header>.*</main>", path.read_text(encoding="utf-8"), re.S)[0]
        self.cards = {}
        for card in re.findall(r"<article.*?</article>", self.markup, re.S):
            self.cards.setdefault(_text(re.search(r"<h[23]>(.*?)</h", card)[1]), []).append(card)
        self.text = _text(self.markup)

    def rows(self, heading, number=0):
        rows = re.findall(r"<tr.*?</tr>", self.cards[heading][number], re.S)
        return [[_text(cell) for cell in re.findall(r"<t[dh][ >].*?</t[dh]>", row, re.S)] for row in rows]

    def chart(self, heading, number=0):
        chart = json.loads(re.search(r'json">(.*?)</script>', self.cards[heading][number], re.S)[1])
        for figure in chart["figures"].values():
            figure["data"] = [chart["styles"][trace["like"]] | trace for trace in figure["data"]]
        return chart


def _text(markup):
    return " ".join(html.unescape(re.sub(r"<script.*?</script>|<[^>]*>", " ", markup, flags=re.S)).split())


def _lines(figure):
    return {html.unescape(trace["name"]): trace for trace in figure["data"]}


@pytest.fixture(scope="module")
def variables(project):
    variables = example(project)
    configure(project, variables)
    project.dbt("run")
    return variables


@pytest.fixture(scope="module")
def page(project, variables, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    options = ["--project-dir", project.folder, "--profiles-dir", project.folder, "--target", "test"]
    output = forecast_eval("report", *options, "--output", "new/page.html", "--series", 1, cwd=elsewhere)
    assert "Warning" not in output
    return Page(elsewhere / "new" / "page.html")


def test_the_verdict_compares_on_shared_rows(page):
    assert f"{MODEL} beats the zero baseline." in page.cards
    assert "its wape is 13.0% against 100%" in page.text
    row = next(row for row in page.rows("Leaderboard") if row[1] == MODEL)
    assert row[2:5] == ["13.0%", "13.0% vs 100% zero", "87.0%"]
    assert row[6] == f"19.0% vs 20.0% {BENCHMARK}"
    bars = page.chart("Against the benchmark")["figures"][""]["data"]
    assert [trace["x"] for trace in bars] == [[pytest.approx(0.19)], [pytest.approx(0.2)]]


def test_the_list_holds_the_worst_and_the_largest_series_and_says_so(page):
    options = page.chart("Actual against predicted")["choices"]["Series"]
    assert options[:2] == [f"1. {WORST_SERIES} (wape 24.0%)", "2. s11 (wape 22.0%)"]
    assert options[-1] == "11. s02 (wape 4.00%)"
    assert "11 of 12" in page.text


def test_a_period_shows_its_latest_cutoff_after_the_history(page):
    figure = page.chart("Actual against predicted")["figures"]["0"]
    lines = _lines(figure)
    assert figure["x"] == [f"2024-01-{day:02}" for day in range(1, 21)]
    assert lines["actual"]["y"] == [50, 150] * 10
    assert lines[MODEL]["y"] == [None] * 10 + [56, 168] * 5
    assert lines[BENCHMARK]["y"] == [None] * 10 + [40, 120] * 5
    assert lines[BENCHMARK]["customdata"][-1] == 2


def test_error_by_horizon_is_pooled(page):
    # Sizes 1 to 11 and 0.5 weigh the excesses: (1 + 4 + ... + 121 + 0.5 * 12) / 66.5 percent.
    errors = _lines(page.chart("Error by horizon")["figures"][""])[MODEL]["y"]
    assert errors == pytest.approx([5.12 / 66.5, 3 * 5.12 / 66.5])


def test_a_failed_gate_and_an_unscored_row_are_shown(page):
    gate = page.rows("Gates")[1]
    assert (gate[0], gate[4]) == ("warning", "0.1300 wape")
    assert f"Gate newly warns: {MODEL}: wape at most 0.1. Its wape is 0.1300." in page.text
    assert "Gates 1 warning of 1 check" in page.text
    unscored = next(row for row in page.rows("What went unscored") if row[2] == "unknown series")
    assert unscored[1] == "1"
    assert "unheard of" in unscored[4]


def test_gates_alone_build_no_expectations(project, variables):
    assert project.table("information_schema.tables", table_name="forecast_expectations").empty


def test_ltv_counts_each_install_once_however_many_schemes_hold_it(page):
    figure = page.chart("Actual against predicted", 1)["figures"]["0,0,1"]
    assert figure["x"] == ["2024-01-01", "2024-01-02", "2024-01-03"]
    assert [trace["y"] for trace in figure["data"]] == [[200] * 3, [300] * 3]


def test_the_ltv_grid_has_each_scheme_and_horizon(page):
    grid = page.rows("Error by scheme and horizon")
    assert ["project_date", "0%", "50.0%", "1m"] in grid
    assert ["project_date_country", "10.0%", "50.0%", "1m"] in grid
    assert "prediction stays within 15% up to 1m in every scheme." in page.cards


@pytest.mark.parametrize(
    ("coverage", "remark"), [(1, []), (0.25, ["as few as 25.0% of mature rows (1m, iap revenue)"])]
)
def test_an_ltv_verdict_owns_up_to_rows_with_no_prediction(coverage, remark):
    row = {"model": "ours", "revenue_type": "iap", "horizon": "1m", "coverage": coverage}
    row |= {"tolerance": 0.15, "trusted_horizon": "1m", "first_failed_horizon": None, "stopped_by": None}
    assert re.findall(r"as few as .*\)", " ".join(verdicts.ltv_verdict([row], [row]).details)) == remark


def test_names_add_no_markup(page):
    assert not re.search(r"<(b|i|u|script)>|<!--", page.markup)
    for heading in ["Against the benchmark", "Error by segment", "Error by fold"]:
        assert "<" not in json.dumps(page.chart(heading)["figures"]).replace("<br>", "")


def test_tables_of_earlier_settings_are_not_shown(project, variables):
    datasets = {
        name: settings | {"gates": [], "segments": []} for name, settings in variables["forecast_datasets"].items()
    }
    forecast_eval(
        "report", "--vars", json.dumps({"forecast_datasets": datasets, "ltv_datasets": {}}), cwd=project.folder
    )
    page = Page(project.folder / "forecast_report.html")
    assert "Leaderboard" in page.cards
    assert "settings or the package have changed since the last build" in page.text
    assert not {"Gates", "Error by segment", "Error by scheme and horizon"} & set(page.cards)


def test_no_project_is_named_as_the_cause(tmp_path):
    assert f"no dbt_project.yml in {tmp_path}" in forecast_eval("report", cwd=tmp_path, succeeds=False)


def test_a_missing_dbt_is_named(monkeypatch):
    monkeypatch.setattr(cli, "find_spec", lambda module: None if module.startswith("dbt") else module)
    with pytest.raises(SystemExit, match=r"needs dbt-core\. .*\[duckdb\]"):
        cli.main(["report"])


def test_init_points_at_the_checkout_and_prints_the_next_commands(tmp_path, capsys):
    cli.main(["init", str(tmp_path / "my forecasts")])
    packages = yaml.safe_load((tmp_path / "my forecasts" / "packages.yml").read_text())
    assert Path(packages["packages"][0]["local"]) == PACKAGE
    assert f"cd '{tmp_path}/my forecasts'\n  dbt deps\n  dbt build\n  forecast-eval report" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["profiles.yml", "data"])
def test_init_writes_nothing_where_a_file_is_in_the_way(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(SystemExit, match=name):
        cli.main(["init", str(tmp_path)])
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "mine"}


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (None, formats.UNDEFINED),
        (0, "0%"),
        (0.00004, "0.00400%"),
        (0.99999, "99.9%"),
        (1.00001, "100.1%"),
        (-12.5, "-1,250%"),
    ],
)
def test_a_share_never_rounds_to_none_or_all(value, text):
    assert formats.percent(value) == text


@pytest.mark.parametrize(("value", "text"), [(0.964, "3.6% under"), (1.32, "32.0% over"), (1.0001, "none")])
def test_a_bias_names_its_side(value, text):
    assert formats.bias(value) == text


def test_a_gate_that_fails_narrowly_does_not_read_as_its_limit():
    gate = dict.fromkeys(["revenue_type", "scheme", "horizon", "verdict", "min_value"])
    gate |= {
        "description": "every model: wape at most 0.15",
        "model": "ours",
        "slice": "region",
        "slice_value": "north",
    }
    gate |= {"passed": False, "severity": "error", "metric": "wape", "observed_value": 0.150002, "max_value": 0.15}
    assert findings.failures(defaultdict(list, gates=[gate | {"n_failed": 5}])) == [
        "Gate failed: every model: wape at most 0.15 (ours, region north). Its wape is 0.150002.",
        "And 4 more, under Gates.",
    ]


def test_rounding_keeps_small_changes_on_a_large_level():
    values = [1e12 + 0.25, 1e12 + 1.5]
    assert figures.rounded(values, values) == values


@pytest.mark.parametrize(
    ("verdict", "skill", "headline"),
    [
        ("worse", -1, "ours is worse than the naive baseline."),
        ("no_clear_difference", 0.5, "ours is not clearly different from the naive baseline."),
        ("too_little_data", 0.5, "ours is ahead of the naive baseline, on too little data for a verdict."),
        ("not_tested", -1, "ours is behind the naive baseline, with no significance test."),
    ],
)
def test_only_a_significant_win_is_called_one(verdict, skill, headline):
    lead = {"model": "ours", "role": "model", "rank": 1, "n": 9, "metric": "mae", "baseline_model": "naive"}
    errors = {"prediction_error": 1 - skill, "error_on_baseline_rows": 1 - skill, "baseline_error": 1, "skill": skill}
    lead |= errors | {"verdict": verdict, "is_share": False, "test_basis": None, "benchmark_model": None}
    said = verdicts.forecast_verdict(lead, [lead])
    assert said.headline == headline
    assert said.tone != "good"
