"""The report in a headless Chromium with no network. All tests share two builds, of which the second fails a gate."""

import copy
import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from support import troubled
from support.project import DBT
from support.report import BENCHMARK, DATASET, MODEL, configure, example, forecast_eval

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE_MS = 120_000
FAILURE = "Gate newly failed: production: wape at most 0.15. Its wape is 0.2031."
UNFINISHED = "The last build failed, was stopped or is still running"
# The text of each value or label that reaches past the side of its card, or of the table's own box.
CUT_OFF = """() => Array
    .from(document.querySelectorAll('.tab:not([hidden]) :is(td, dd, h2, li, select, .bartext, .legendtext)'))
    .filter((part) => {
        const own = part.getBoundingClientRect(), box = part.closest('.scroll, .plot, .card').getBoundingClientRect();
        const spills = part.matches('td, dd') && part.scrollWidth > part.clientWidth + 1;
        const right = Math.min(box.right, document.body.clientWidth);
        return own.width && (spills || own.left < box.left - 1 || own.right > right + 1);
    }).map((part) => part.textContent)"""


@pytest.fixture(scope="module")
def variables(project):
    variables = example(project)
    forecasts = variables["forecast_datasets"]
    for make in (troubled.stores, troubled.companies, troubled.calls, troubled.returns):
        forecasts[make.__name__] = make(project)
    variables["ltv_datasets"]["games"] = troubled.games(project)

    earlier = copy.deepcopy(variables)
    earlier["forecast_datasets"]["stores"]["score_where"] = "series_id = 'item 15'"
    configure(project, earlier)
    project.dbt("run")
    forecasts["stores"]["gates"] = [{"model": "production", "metric": "wape", "max": 0.15}]
    configure(project, variables)
    project.dbt("run")
    return variables


@pytest.fixture(scope="module")
def report(project, variables):
    assert "Warning" not in forecast_eval("report", cwd=project.folder)
    return project.folder / "forecast_report.html"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@contextmanager
def _opened(browser, report, width=1280):
    """The open report. It may log no error, raise no dialog and ask for nothing but itself."""
    page = browser.new_page(viewport={"width": width, "height": 900}, offline=True)
    page.set_default_timeout(PATIENCE_MS)
    problems = []
    page.on("console", lambda message: message.type in ("error", "warning") and problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))
    page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url != report.as_uri() and problems.append(request.url))
    page.goto(report.as_uri())
    yield page
    page.close()
    assert problems == []


@pytest.fixture(scope="module")
def page(browser, report):
    with _opened(browser, report) as page:
        yield page


def _tab(page, name):
    link = page.locator("nav a").filter(has_text=re.compile(f"^{re.escape(name)}"))
    link.click()
    page.locator("nav a[aria-current]").and_(link).wait_for()
    return page.locator(".tab:visible")


def _card(tab, heading):
    return tab.locator(".card").filter(has=tab.page.get_by_role("heading", name=heading, exact=True))


def _rows(card):
    rows = card.locator("tbody tr:visible").all()
    return [[" ".join(cell.split()) for cell in row.locator("td").all_inner_texts()] for row in rows]


def _traces(card):
    return card.locator(".plot").evaluate("plot => plot.data.map(({name, x, y, z}) => ({name, x, y, z}))")


def test_it_opens_on_an_overview_with_the_failure_first(browser, report):
    with _opened(browser, report) as page:
        expect(page.get_by_role("heading", level=2)).to_have_text("2 of 7 datasets failed.")
        expect(page.locator(".entry").first).to_contain_text(re.compile(r"returns\s+Failed\s+Left out[\s\S]*n/a"))
        expect(page.locator(".entry").nth(1)).to_contain_text(f"stores Failed {FAILURE}")
        statuses = page.locator(".entry .badge").all_inner_texts()
        assert statuses == ["Failed", "Failed", *["Needs a look"] * 3, "No clear verdict", "On track"]
        expect(page.locator("nav a").nth(2)).to_have_text("stores failed")
        expect(page.locator(".masthead")).to_contain_text(re.compile(r"built \d{4}-\d\d-\d\d \d\d:\d\d UTC"))
    assert report.stat().st_size < 6.5e6


def test_a_pilot_does_not_take_the_headline(page):
    tab = _tab(page, "stores")
    expect(tab.get_by_role("heading", level=2)).to_have_text([FAILURE, "production is worse than the naive baseline."])
    expect(tab).to_contain_text("pilot ranks first, on 6 rows against its 2,040.")
    expect(_card(tab, "Actual against predicted").locator("option")).to_have_count(34)


def test_the_worst_item_and_region_come_first(page):
    tab = _tab(page, "stores")
    card = _card(tab, "Actual against predicted")
    expect(card.locator("option").first).to_have_text(f"1. {troubled.DEAD_ITEM} (predicted, but all actuals are 0)")
    assert _traces(card)[1]["y"][-1] == 1113
    segments = _card(tab, "Error by segment")
    assert segments.locator(".ytick").first.text_content() == "r15"
    assert segments.locator(".bartext").first.text_content() == "90.0%"


def test_an_exception_leads_to_its_series(page, project):
    tab = _tab(page, "stores")
    costliest = project.row("main_accuracy.forecast_monitor", dataset="stores", model="production", priority=1)
    exceptions = _card(tab, "What to look at first")
    assert _rows(exceptions)[0][:3] == [costliest.series_id, "biased: under", f"{costliest.missed:,.0f}"]
    exceptions.get_by_role("button").first.click()
    card = _card(tab, "Actual against predicted")
    expect(card.locator("option:checked")).to_contain_text(costliest.series_id)
    card.get_by_label("Search").fill("")


def test_accuracy_is_drawn_from_run_to_run(page):
    production = _traces(_card(_tab(page, "stores"), "From run to run"))[0]
    assert production["y"] == pytest.approx([0.9, 0.2031], abs=1e-4)


def test_any_of_500_companies_can_be_found(page):
    card = _card(_tab(page, "companies"), "Actual against predicted")
    expect(card.locator("option")).to_have_count(500)
    card.get_by_label("Search").fill("company 25")
    expect(card.locator("option")).to_have_count(11)
    expect(card.locator("option:checked")).to_contain_text("Company 25 (wape 3.60%)")
    actual, nowcast, *_ = _traces(card)
    assert nowcast["y"][-1] == pytest.approx(0.964 * actual["y"][-1])
    card.get_by_label("Search").fill("nobody")
    assert _traces(card) == []
    expect(card).to_contain_text("No listed series has that in its name.")


def test_terms_are_explained_where_they_stand(page):
    tab = _tab(page, "companies")
    expect(tab.locator(".tiles")).to_contain_text("3.6% underunder-forecasting, ratio 0.964")
    expect(_card(tab, "Leaderboard")).to_contain_text("Skill is the share of the baseline")
    expect(_card(tab, "Error by fold")).to_contain_text("A fold is one round of predictions")
    surprises = _card(tab, "Surprises called")
    expect(surprises).to_contain_text("A surprise is an actual above or below the benchmark.")
    assert _rows(surprises)[0][3] == "better p < 0.001"
    # Each level's pinball loss is a tenth of its distance from the actual: 10% and 5%.
    assert _rows(_card(tab, "Quantile scores"))[0][2] == "1.50%"


def test_quarter_hours_show_their_times_and_folds_their_dates(page):
    tab = _tab(page, "calls")
    expect(tab.locator(".scope")).to_contain_text("Frequency: 15 minutes")
    assert _rows(_card(tab, "Next predictions"))[0][1:3] == ["2024-01-22 00:00", "0"]
    assert sorted(_card(tab, "Error by fold").locator(".xtick").all_text_contents()) == ["2024-01-08", "2024-01-15"]
    (week,) = _traces(_card(tab, "Weekday by time of day"))
    assert week["z"][week["y"].index("Mon")][week["x"].index("09:15")] == pytest.approx(40 / 60)
    assert _traces(_card(tab, "Error by calendar"))[0]["x"] == ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]


def test_names_stay_text_and_a_series_names_its_champion(page):
    tab = _tab(page, DATASET)
    expect(tab.get_by_role("heading", level=2)).to_have_text(f"{MODEL} beats the zero baseline.")
    card = _card(tab, "Actual against predicted")
    assert card.locator(".legendtext").all_text_contents()[:3] == ["actual", MODEL, BENCHMARK]
    assert _card(tab, "Error by segment").locator(".ytick").all_text_contents() == ["<u>north</u>"]

    card.get_by_label("Series").select_option(label="10. s03 (wape 6.00%)")
    assert _traces(card)[0]["y"] == [300, 900] * 10
    # That model has no coming prediction.
    expect(card).to_contain_text(f"Champion: {MODEL}.")
    plot = card.locator(".nsewdrag")
    box = plot.bounding_box()
    plot.hover(position={"x": box["width"] * 0.7, "y": box["height"] / 2}, force=True)
    expect(card.locator(".hoverlayer")).to_contain_text(MODEL)


def test_stability_shows_each_revision(page):
    # From three times the excess to once: a revision of twice the excess, always towards the actual.
    model, horizon, _, share, closer = _rows(_card(_tab(page, DATASET), "Stability"))[0]
    assert (model, horizon, share, closer) == (MODEL, "1", f"{2 * 5.12 / 66.5:.1%}", "100%")


def test_the_best_of_six_ltv_models_leads_and_its_weak_partner_is_named(page):
    tab = _tab(page, "games")
    headline = "On total revenue, zeta stays within 20% up to 2m in every scheme."
    expect(tab.get_by_role("heading", level=2)).to_have_text(headline)
    expect(tab.locator(".verdict")).to_contain_text("it holds up to 2m for ads; up to 2m for iap.")
    expect(tab.locator(".verdict")).to_contain_text("The partner Kestrel is 32.0% off at 2m on iap revenue")
    assert [row[0] for row in _rows(_card(tab, "Models"))] == sorted(troubled.LTV_MODELS, key=troubled.LTV_MODELS.get)
    segments = _card(tab, "Weakest segments")
    segments.get_by_label("Revenue type").select_option(label="iap")
    assert _rows(segments)[0][:3] == ["Kestrel partner", "32.0%", "32.0% over"]


def test_ltv_comparisons_payback_calibration_and_drift(page):
    tab = _tab(page, "games")
    # Kestrel's purchases are a sixth of the revenue.
    excess = 0.32 / 6
    comparisons = _card(tab, "Comparisons")
    comparisons.get_by_label("Against").select_option(label="epsilon")
    assert _rows(comparisons)[0][1].startswith(f"{excess:.2%} vs {1.25 * (1 + excess) - 1:.1%}")
    assert _rows(_card(tab, "Payback"))[0][:5] == ["zeta", "1m", "1", f"{1 + excess:.3f}", "1.000"]
    assert _traces(_card(tab, "Drift"))[0]["y"] == pytest.approx([excess] * 4, abs=1e-6)
    calibration = _card(tab, "Calibration")
    calibration.get_by_label("Revenue type").select_option(label="ads")
    zeta = _traces(calibration)[1]
    assert (zeta["name"], zeta["x"], zeta["y"]) == ("zeta (Gini 1.000)", [2, 4, 6], [2, 4, 6])


def test_an_ltv_dataset_changes_horizon_and_view(page):
    tab = _tab(page, "app")
    expect(tab.locator(".verdict li")).to_have_text(["At 2m, wape is 50.0% in the scheme project_date."])
    card = _card(tab, "Actual against predicted")
    card.get_by_label("Horizon").select_option(label="2m")
    assert _traces(card)[1]["y"] == [300] * 3
    grid = _card(tab, "Error by scheme and horizon")
    grid.get_by_label("Show").select_option(label="Bias")
    assert _rows(grid)[0] == ["project_date", "none", "50.0% over", "1m"]


def test_nothing_is_cut_off_on_a_phone(browser, report):
    with _opened(browser, report, width=390) as page:
        for name in ["Overview", "stores", "companies", "calls", DATASET, "app", "games"]:
            _tab(page, name)
            assert page.evaluate(CUT_OFF) == []
            assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_every_dataset_is_printed_within_the_width_of_a4(browser, report):
    with _opened(browser, report) as page:
        page.evaluate(f"""addEventListener('beforeprint', () => window.printed = {{
            tabs: document.querySelectorAll('.tab:not([hidden])').length,
            width: document.body.scrollWidth,
            cutOff: ({CUT_OFF})()}})""")
        page.pdf(format="A4")
        # A4 within margins of 12 mm is 703 pixels wide.
        assert page.evaluate("printed") == {"tabs": 8, "width": 700, "cutOff": []}
        expect(page.locator(".tab:visible")).to_have_count(1)


@pytest.fixture
def spoiled(project, variables, report, tmp_path):
    """A copy of the settings to change. The project is put back afterwards."""
    shutil.copy(project.database, tmp_path / "kept")
    yield copy.deepcopy(variables)
    shutil.copy(tmp_path / "kept", project.database)
    project.database.with_suffix(".duckdb.wal").unlink(missing_ok=True)
    configure(project, variables)


def _assert_warned(browser, project, warning):
    assert warning in forecast_eval("report", "--output", "stale.html", cwd=project.folder)
    with _opened(browser, project.folder / "stale.html") as page:
        expect(page.get_by_role("alert")).to_contain_text(warning)
        expect(_tab(page, "companies").locator(".scope .badge")).to_have_text("Out of date")


def test_a_tightened_gate_warns_until_it_is_built(browser, project, spoiled):
    spoiled["forecast_datasets"]["stores"]["gates"][0]["max"] = 0.1
    configure(project, spoiled)
    _assert_warned(browser, project, "The settings or the package have changed since the last build")


def test_a_failed_build_warns_even_after_dbt_test(browser, project, spoiled):
    project.query("alter table raw.calls_actuals alter y type varchar using 'none'")
    assert "`none` in" in project.dbt("build", succeeds=False)
    project.dbt("test", "--select", "forecast_audit_adds_up")
    _assert_warned(browser, project, UNFINISHED)


def test_a_killed_build_warns(browser, project, spoiled):
    command, environment = [DBT, "build"], os.environ | project.environment
    with subprocess.Popen(command, cwd=project.folder, env=environment, stdout=subprocess.PIPE, text=True) as build:
        assert any(re.search(r"OK created .*int_forecast_actuals\b", line) for line in build.stdout)
        build.kill()
    _assert_warned(browser, project, UNFINISHED)
