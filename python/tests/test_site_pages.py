"""The built site in Chromium. Every page in reports/pages is discovered and tested."""

import io
import threading
from collections import Counter

import pandas as pd
import pyarrow.parquet as pq
import pytest
from playwright.sync_api import sync_playwright

from gridscore import PROJECT_DIR
from gridscore.cli.main import main
from gridscore.site.serving import create_server
from site_harness import (
    BASE_PATH,
    BEST,
    BOARD,
    CONTRAST,
    CREDIT,
    NARROW,
    PAGES,
    VARIANT,
    Tab,
    find_program,
    get_url_key,
    parse_numbers,
    read_mart,
    write_special_name_marts,
)

DESKTOP = {"viewport": {"width": 1400, "height": 900}}
DARK_PHONE = {"viewport": {"width": 375, "height": 740}, "color_scheme": "dark"}


@pytest.fixture(scope="module")
def browser():
    path = find_program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def out_dir(browser, demo, tmp_path_factory):
    find_program("node")
    directory = tmp_path_factory.mktemp("site") / "my results"
    write_special_name_marts(demo.out_dir / "marts", directory / "marts")
    assert main(["site", "--out", str(directory), "--base-path", BASE_PATH]) == 0
    return directory


@pytest.fixture(scope="module")
def address(out_dir):
    with create_server(out_dir / "site", BASE_PATH, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{BASE_PATH}/"
        server.shutdown()


@pytest.fixture
def new_tab(browser, address):
    tabs = []

    def create_tab(device=DESKTOP):
        tabs.append(Tab(browser.new_context(**device), address))
        return tabs[-1]

    yield create_tab
    problems = [problem for tab in tabs for problem in tab.problems]
    for tab in tabs:
        tab.page.context.close()
    assert problems == []


def read_board(out_dir, **chosen):
    rows = read_mart(out_dir, "leaderboard", **chosen).dropna(subset="nmae")
    return rows.sort_values(["rank_nmae", "experiment_name"])


def assert_table_matches(tab, expected):
    shown = tab.read_table()
    assert [row[1].removesuffix(" (baseline)") for row in shown] == list(expected.experiment_name)
    for index, column, rounding in [
        (2, "nmae_skill", 0.06),
        (3, "nmae", 0.006),
        (5, "exceedance_rate_p95", 0.06),
        (6, "exceedance_rate_p95_reference", 0.06),
        (9, "ncrps", 0.006),
        (10, "npinball", 0.006),
        (11, "ntwcrps", 0.0006),
    ]:
        cells = pd.to_numeric([row[index].rstrip("%") for row in shown], errors="coerce")
        values = 100 * expected[column]
        if column.startswith("exceedance"):
            values = values.mask(expected.tail_verdict == "no_tails")
        assert cells == pytest.approx(list(values), abs=rounding, nan_ok=True), column


def assert_page_is_valid(tab, path):
    text = tab.get_text()
    assert "Simulated data" in text and CREDIT in text, path
    assert not {"undefined", "NaN", "null", "Error", "Error:"} & set(text.split()), path
    assert tab.page.locator("article [role=alert], .injected").count() == 0, path
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path


def test_pages_render_and_escape_tooltips(new_tab):
    tab = new_tab()
    tab.open()
    for path in PAGES:
        tab.visit(path)
        for chart in tab.page.locator("article .chart:visible").all():
            chart.hover()
            tab.page.wait_for_timeout(150)
        assert_page_is_valid(tab, path)


def test_pages_fit_phone_viewport_in_dark_mode(new_tab):
    tab = new_tab(DARK_PHONE)
    for path in PAGES:
        tab.open(path)
        assert_page_is_valid(tab, path)
        assert tab.page.get_attribute("html", "data-theme") == "dark"


def test_pages_explain_empty_sources(new_tab, out_dir):
    def serve_empty_table(route):
        name = route.request.url.rsplit("/", 1)[1]
        file = io.BytesIO()
        pq.write_table(pq.read_schema(next((out_dir / "site").rglob(name))).empty_table(), file)
        route.fulfill(body=file.getvalue())

    tab = new_tab()
    tab.page.context.route("**/*.parquet", serve_empty_table)
    tab.page.context.route("**/all-queries.json", lambda route: route.fulfill(json={}))
    tab.open()
    for path in PAGES:
        tab.visit(path)
        assert_page_is_valid(tab, path)
        assert tab.page.locator("article table, article .chart, .forest").count() == 0, path
        assert tab.page.locator("[role=note]").count() > 0, path


def test_leaderboard_matches_mart_when_sorted_and_filtered(new_tab, out_dir):
    tab = new_tab()
    tab.open("?board=' or 1=1 --")
    overall = read_board(out_dir)
    best = overall.iloc[0]
    assert_table_matches(tab, overall)
    assert f"“{best.experiment_name}” is the best forecast" in tab.get_text("#takeaway")
    assert f"{best.nmae_skill:.1%} less than the manual method" in tab.get_text("#takeaway")
    assert {row[1]: row[4] for row in tab.read_table()}[NARROW] == "Overconfident"
    assert "manual_heuristic (baseline)" in tab.get_text()
    assert (
        tab.read_table(1)[0][0] == "late"
        and "50.0% of the board's points" in tab.read_table(1)[0][1]
    )

    tab.select_option("board", BOARD)
    tab.select_option("horizon", "day_ahead")
    tab.select_option("population", "winter")
    chosen = read_board(out_dir, board=BOARD, horizon_slice="day_ahead", population="winter")
    assert_table_matches(tab, chosen)
    tab.page.reload()
    tab.wait_until_idle()
    assert_table_matches(tab, chosen)

    tab.page.get_by_role("columnheader", name="Bias").click()
    biases = [float(row[12].rstrip("%")) for row in tab.read_table()]
    assert biases == sorted(biases)
    assert [row[0] for row in tab.read_table()] != [f"{rank:.0f}" for rank in chosen.rank_nmae]

    tab.select_option("population", "peak_events")
    assert "not for ranking" in tab.get_text("#takeaway")
    assert {row[0] for row in tab.read_table()} == {"-"}


def test_link_preserves_experiment_and_board(new_tab, out_dir):
    tab = new_tab()
    tab.open(f"?board={get_url_key(BOARD)}")
    tab.follow_link(tab.page.get_by_role("link", name=NARROW, exact=True))
    row = read_board(out_dir, board=BOARD).set_index("experiment_name").loc[NARROW]
    assert f"“{NARROW}” ranks {row.rank_nmae:.0f} of" in tab.get_text("#takeaway")
    assert f"{row.nmae:.2%} of capacity" in tab.get_text("#takeaway")
    assert "Do not trust its tails" in tab.get_text("#takeaway")
    assert tab.page.locator("article .chart canvas").count() == 4
    chosen = {"experiment_name": NARROW, "board": BOARD, "fold_id": "year_2025"}
    crps = read_mart(
        out_dir, "population_metrics", **chosen, metric_name="crps", time_series_id=None
    )
    [shown] = [row[3] for row in tab.read_table(2) if row[0] == "crps"]
    assert [float(shown)] == pytest.approx(list(crps.metric_value), abs=1e-4)

    tab.select_option("experiment", BEST)
    assert tab.get_text("#takeaway").startswith(f"“{BEST}”")


def test_fan_chart_shows_sampled_forecast(new_tab, out_dir):
    tab = new_tab()
    tab.open(f"series/?sampled_series={get_url_key('6')}&sampled_experiment={get_url_key(NARROW)}")
    tab.page.locator("article .chart").first.hover()
    tooltip = tab.page.locator("article .chart div", has_text="Observation:").last.inner_text()
    fans = pd.read_parquet(out_dir / "marts" / "fan_charts.parquet")
    fans = fans[(fans.experiment_name == NARROW) & (fans.time_series_id == "6")]
    time, observation, median = tooltip.splitlines()[:3]
    row = fans[fans.valid_time == pd.Timestamp(time.removesuffix(" UTC"))].iloc[0]
    assert float(observation.split()[-1]) == pytest.approx(row.observed, abs=0.006)
    assert float(median.split()[-1]) == pytest.approx(row.p50, abs=0.006)


def test_index_page_shows_intervals_and_loads_only_own_sources(new_tab, out_dir):
    tab, fetched = new_tab(), set()
    tab.page.context.on("request", lambda request: fetched.add(request.url.rsplit("/", 1)[1]))
    tab.open()
    tab.select_option("metric", "ncrps")
    assert "skill_intervals.parquet" in fetched
    assert not {"comparisons.parquet", "diagnostic_charts.parquet"} & fetched

    lines, worth = tab.read_forest_plot("Gain on the manual"), Counter()
    for name, _, kind, _, saving, *_ in tab.read_table(2):
        worth[name, kind] += sum(parse_numbers(saving))
    for row in read_board(out_dir).itertuples():
        label = row.experiment_name + " could be best" * row.in_confidence_set_crps
        skill = [row.crps_skill, row.crps_skill_ci_low, row.crps_skill_ci_high]
        assert lines[label] == pytest.approx([100 * value for value in skill], abs=0.06)
        shown = worth[row.experiment_name, "Flexibility"]
        assert shown == pytest.approx(row.flexibility_saving_gbp, abs=1.01)


def test_head_to_head_page_matches_marts(new_tab, out_dir):
    tab = new_tab()
    tab.open(
        f"head-to-head/?experiment={get_url_key(NARROW)}&reference={get_url_key(BEST)}"
        f"&metric={get_url_key('ncrps')}"
    )
    pairs = read_mart(out_dir, "comparisons", reference_name=BEST, metric_name="ncrps")
    lines = tab.read_forest_plot("Every forecast")
    for row in pairs.itertuples():
        expected = [100 * value for value in (row.difference, row.ci_low, row.ci_high)]
        assert lines[row.experiment_name] == pytest.approx(expected, abs=0.006)
    assert f"“{NARROW}” is worse than “{BEST}” on CRPS." in tab.get_text("#takeaway")

    day_1 = read_mart(out_dir, "leaderboard_breakdowns", dimension_value="day_1")
    scores = 100 * day_1.set_index("experiment_name").ncrps
    gap = scores[NARROW] - scores[BEST]
    assert tab.read_forest_plot("By lead time")["Day 1"] == pytest.approx([gap], abs=0.006)


def test_verdict_page_matches_marts(new_tab, out_dir):
    tab = new_tab()
    tab.open(f"verdicts/?contrast={get_url_key(CONTRAST)}")
    (verdict,) = read_mart(out_dir, "adoption_verdicts", contrast_name=CONTRAST).itertuples()
    assert tab.get_text("#takeaway").startswith(f"Rejected: “{NARROW}” in place of “{BEST}”.")
    expected = [verdict.difference_points, verdict.adoption_low, verdict.adoption_high]
    assert next(iter(tab.read_forest_plot("The gain").values())) == pytest.approx(
        expected, abs=0.006
    )
    assert tab.read_table(0)[0] == ["1. Gain", "Not met", "0 of 2"]
    assert tab.read_table(1)[0][0] == "Fail"
    assert float(tab.read_table(1)[0][4]) == pytest.approx(verdict.adoption_high, rel=0.001)

    chosen = {"role": "reference", "period": "scored", "scope": "series", "slice": "days_1_10"}
    series = read_mart(out_dir, "contrast_differences", contrast_name=CONTRAST, **chosen)
    shown = [float(row[4]) for row in tab.read_table(2)]
    assert shown == pytest.approx(sorted(series.difference_points), abs=0.0006)
    costs = read_mart(out_dir, "cost_savings", experiment_name=NARROW, fold_id="year_2025")
    assert all(f"£{cost:,.0f}" in tab.get_text() for cost in costs.total_cost_gbp)
    assert len(costs) == 2


def test_diagnostics_pages_match_marts(new_tab, out_dir):
    tab = new_tab()
    tab.open(f"diagnostics/?experiment={get_url_key(NARROW)}")
    (actual,) = read_mart(out_dir, "diagnoses", experiment_name=NARROW).itertuples()
    assert f"“{NARROW}”: too narrow." in tab.get_text("#takeaway")
    assert f"{actual.evidence} Inflation could repair it." in tab.get_text("#takeaway")
    assert tab.page.locator("article .chart").count() == tab.page.locator("figure").count() == 10
    rank, _, share, *_ = tab.read_tooltip("Rank histogram")
    (row,) = read_mart(
        out_dir, "rank_histograms", experiment_name=NARROW, rank=int(rank)
    ).itertuples()
    assert parse_numbers(share) == pytest.approx([100 * row.frequency], abs=0.06)

    tab.visit("warnings")
    tab.select_option("experiment", NARROW)
    tab.select_option("threshold", "firm_rating 1")
    chosen = {"experiment_name": NARROW, "time_series_id": "1"}
    (scores,) = read_mart(out_dir, "threshold_scores", **chosen).itertuples()
    assert f"{scores.n_events:,} of {scores.n_points:,} points" in tab.get_text("#takeaway")
    triggers = read_mart(out_dir, "threshold_triggers", **chosen).sort_values("trigger_probability")
    shown = [parse_numbers(row[1])[0] for row in tab.read_table()]
    assert shown == pytest.approx(list(100 * triggers.hit_rate), abs=0.06)


def test_repairs_costs_and_monitoring_pages_match_marts(new_tab, out_dir):
    tab = new_tab()
    tab.open(f"repairs/?repaired_experiment={get_url_key(VARIANT)}")
    chosen = {"experiment_name": VARIANT, "fold_id": "year_2025", "metric_name": "crps"}
    (crps,) = read_mart(out_dir, "repair_effects", **chosen).itertuples()
    gain = 1 - crps.value_after / crps.value_before
    assert f"Inflating “{NARROW}” cuts its CRPS by {gain:.1%}." in tab.get_text("#takeaway")
    shown = [float(cell) for cell in tab.read_table()[0][1:]]
    assert shown == pytest.approx([crps.value_before, crps.value_after], rel=0.001)

    tab.visit("costs")
    tab.select_option("experiment", NARROW)
    tab.select_option("kind", "curtailment")
    chosen = {"experiment_name": NARROW, "fold_id": "year_2025", "kind": "curtailment"}
    (cost,) = read_mart(out_dir, "cost_savings", **chosen).itertuples()
    assert f"costs £{cost.total_cost_gbp:,.0f} in all" in tab.get_text("#takeaway")
    assert f"{cost.priced_fraction:.1%} of the fold's observations" in tab.get_text()
    parts = read_mart(out_dir, "cost_savings_by_series", **chosen).total_cost_gbp
    shown = [parse_numbers(row[2])[0] for row in tab.read_table(1)]
    assert shown == pytest.approx(sorted(parts, reverse=True), abs=0.51)

    tab.visit("monitoring")
    tab.select_option("live_experiment", NARROW)
    chosen = {"experiment_name": NARROW, "time_series_id": None, "trailing_window": "7d"}
    weekly = read_mart(out_dir, "monitoring", **chosen).set_index("as_of").nmae.sort_index()
    assert f"against {weekly.iloc[-1]:.1%} over 7 days" in tab.get_text("#takeaway")
    assert len(tab.read_table()) == len(read_mart(out_dir, "series"))
    time, _, nmae, *_ = tab.read_tooltip("Average error")
    expected = 100 * weekly[pd.Timestamp(time.removesuffix(" UTC"))]
    assert parse_numbers(nmae) == pytest.approx([expected], abs=0.06)


def test_site_contains_no_local_path(out_dir):
    directories = [str(out_dir.parent), str(PROJECT_DIR), "gridscore/site-"]
    files = [path for path in (out_dir / "site").rglob("*") if path.is_file()]
    assert len(files) > len(PAGES)
    for path in files:
        assert not [name for name in directories if name.encode() in path.read_bytes()], path
