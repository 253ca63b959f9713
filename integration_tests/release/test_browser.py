"""The report in a headless Chromium with no network."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support.report import BENCHMARK, DATASET, MODEL, build_example, forecast_eval

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE_MS = 120_000


@pytest.fixture(scope="module")
def report(project):
    build_example(project)
    forecast_eval("report", cwd=project.folder)
    return project.folder / "forecast_report.html"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(params=[1280, 390], ids=["wide", "narrow"])
def page(request, browser, report):
    """The open report. It may log no error, raise no dialog and ask for nothing but itself."""
    page = browser.new_page(viewport={"width": request.param, "height": 900}, offline=True)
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


def _card(page, heading):
    return page.locator(".card:visible").filter(has=page.get_by_role("heading", name=heading))


def _actuals(card):
    return card.locator(".plot").evaluate("plot => plot.data[0].y")


def _fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_forecast_dataset_changes_series_and_keeps_names_as_text(page, tmp_path):
    expect(page.get_by_role("heading", level=2)).to_have_text(f"{MODEL} beats the zero baseline.")
    expect(page.locator("nav a").first).to_have_text(DATASET)
    card = _card(page, "Actual against predicted")
    assert card.locator(".legendtext").all_text_contents()[:3] == ["actual", MODEL, BENCHMARK]
    assert _card(page, "Error by segment").locator(".ytick").all_text_contents() == ["<u>north</u>"]
    assert _actuals(card) == [50, 150] * 10

    card.get_by_label("Series").select_option(label="10. s03 (wape 6.00%)")
    assert _actuals(card) == [300, 900] * 10

    plot = card.locator(".nsewdrag")
    box = plot.bounding_box()
    plot.hover(position={"x": box["width"] * 0.7, "y": box["height"] / 2}, force=True)
    expect(card.locator(".hoverlayer")).to_contain_text(MODEL)
    assert _fits(page)
    page.screenshot(path=tmp_path / "forecast.png", full_page=True)


def test_an_ltv_dataset_changes_horizon_and_view(page, tmp_path):
    page.get_by_role("link", name="app").click()
    expect(page.get_by_role("heading", level=2)).to_contain_text("up to 1m")
    card = _card(page, "Actual against predicted")
    card.get_by_label("Horizon").select_option(label="2m")
    assert card.locator(".plot").evaluate("plot => plot.data[1].y") == [300] * 3

    grid = _card(page, "Error by scheme and horizon")
    grid.get_by_label("Show").select_option(label="Bias ratio")
    expect(grid.locator("tbody tr:visible").first.locator("td")).to_have_text(["project_date", "1.000", "1.500", "1m"])
    assert _fits(page)
    page.screenshot(path=tmp_path / "ltv.png", full_page=True)
