"""Marts with special characters in names, and a browser tab that records errors."""

import hashlib
import os
import re
import shutil

import duckdb
import pandas as pd
import pytest

from gridscore.api.marts import DERIVABLE_MODELS, quote_literal
from gridscore.site import REPORTS_DIR

BASE_PATH = "/grid/scores"
PAGES = sorted(
    path.relative_to(REPORTS_DIR / "pages").as_posix().removesuffix(".md").removesuffix("index")
    for path in (REPORTS_DIR / "pages").rglob("*.md")
)

MARKUP = '<img src=x class="injected">'
BEST = "o'brien {{ 1+1 }} <b>/x"
NARROW = f"{MARKUP} ${{inputs}} `\\ '); -- #?&"
BOARD = f"d'emand {MARKUP}"
CREDIT = f"Observations © Example {MARKUP}"
CONTRAST = f"sharp'en {MARKUP}"
VARIANT = f"{NARROW}+inflated"
RENAMED = {
    "calibrated": BEST,
    "too_narrow": NARROW,
    "too_narrow+inflated": VARIANT,
    "demand": BOARD,
    "year_2024": f"'24 {MARKUP}",
    "sharpen": CONTRAST,
}
_NAME_COLUMNS = ("_name", "treatment", "reference", "board", "time_series_type", "fold_id")
_EDITS = {
    "build_info": {"data_credit": quote_literal(CREDIT)},
    "leaderboard": {
        "status": "if(experiment_name = 'late', 'low_coverage', status)",
        "coverage": "if(experiment_name = 'late', 0.5, coverage)",
        "nmae": "if(experiment_name = 'late', null, nmae)",
        "rank_nmae": "if(experiment_name = 'late', null, rank_nmae)",
    },
}

# Evidence briefly displays the previous result, so poll until no query is pending.
_UNTIL_QUIET = """async () => {
    const queries = window[Symbol.for('EVIDENCE_QUERY_ENGINE')]._pendingRequests;
    for (let tick = 0, quiet = 0; quiet < 10; tick++) {
        if (tick > 2400) throw new Error('The page never finished loading');
        await new Promise((resolve) => setTimeout(resolve, 50));
        quiet = queries.size || document.querySelector('[aria-busy=true]') ? 0 : quiet + 1;
    }
}"""


def get_url_key(name):
    return hashlib.md5(name.encode()).hexdigest()[:12]


def parse_numbers(text):
    return [float(result) for result in re.findall(r"-?\d+\.?\d*", re.sub("[£,]", "", text))]


def read_mart(out_dir, name, **chosen):
    """Return a mart's rows, at `all` for each picker that it has and that is not chosen."""
    rows = pd.read_parquet(out_dir / "marts" / f"{name}.parquet")
    pickers = rows.columns.intersection(["board", "fold_id", "horizon_slice", "population"])
    for column, value in (dict.fromkeys(pickers, "all") | chosen).items():
        rows = rows[rows[column].isna() if value is None else rows[column] == value]
    return rows


def find_program(*names):
    """Return the first of these on PATH. Only outside CI may a test go without it."""
    for path in filter(None, map(shutil.which, names)):
        return path
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{names[0]} is not on PATH")


def write_special_name_marts(marts_dir, target):
    """Copy the demo's marts with names that look like code, and with `late` unranked."""
    target.mkdir(parents=True)
    renames = " ".join(f"when '{old}' then {quote_literal(new)}" for old, new in RENAMED.items())
    for path in marts_dir.glob("*.parquet"):
        if path.stem in DERIVABLE_MODELS:
            # The site derives it from the edited marts.
            continue
        rows = duckdb.read_parquet(str(path))
        changes = dict(_EDITS.get(path.stem, {}))
        for column, kind in zip(rows.columns, rows.types, strict=True):
            if column in ("time_series_name", "tag_value", "units"):
                changes[column] = f"{column} || ' {MARKUP}'"
            elif kind == "VARCHAR" and column.endswith(_NAME_COLUMNS):
                changes[column] = f"case {column} {renames} else {column} end"
        replaced = ", ".join(f"{sql} as {name}" for name, sql in changes.items())
        rows.select(f"* replace ({replaced})" if changes else "*").write_parquet(
            str(target / path.name)
        )


class Tab:
    def __init__(self, context, address):
        self.address = address
        self.problems = []
        self.page = context.new_page()
        self.page.set_default_timeout(120_000)
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._record_message)
        context.on("request", self._record_request)

    def _record_message(self, message):
        if message.type == "error":
            self.problems.append(f"{message.text} at {message.location['url']}")

    def _record_request(self, request):
        if not request.url.startswith((self.address, "data:", "blob:")):
            self.problems.append(f"A request outside the site: {request.url}")

    def open(self, path=""):
        self.page.goto(self.address + path)
        self.wait_until_idle()

    def follow_link(self, link):
        path = link.get_attribute("href")
        link.click()
        self.page.wait_for_url(lambda url: url.rstrip("/").endswith(path.rstrip("/")))
        self.wait_until_idle()

    def visit(self, path):
        """Go by the sidebar, which saves loading the database again."""
        self.follow_link(self.page.locator(f"aside a[href='{BASE_PATH}/{path}']").first)

    def select_option(self, name, value):
        self.page.select_option(f"select[name={name}]", get_url_key(value))
        self.wait_until_idle()

    def wait_until_idle(self):
        self.page.wait_for_selector("footer[data-ready=true]")
        self.page.evaluate(_UNTIL_QUIET)

    def get_text(self, selector="article"):
        return self.page.inner_text(selector)

    def read_table(self, index=0):
        rows = self.page.locator("article table:visible").nth(index).locator("tr:has(td)")
        return rows.evaluate_all("rows => rows.map(r => [...r.cells].map(c => c.innerText.trim()))")

    def read_forest_plot(self, title):
        """Return the numbers of each line of a forest plot, by its label and note."""
        lines = self.page.locator("figure", has_text=title).first.locator("li")
        cells = lines.evaluate_all("all => all.map(li => [...li.children].map(c => c.innerText))")
        return {line[0].strip(): parse_numbers(line[2]) for line in cells if len(line) == 3}

    def read_tooltip(self, title):
        """Return the lines of the tooltip at the middle of a chart."""
        chart = self.page.locator("figure", has_text=title).first.locator(".chart")
        chart.hover()
        text = chart.locator("> div", has_text=re.compile(r"\d")).inner_text()
        return [line.strip() for line in text.splitlines() if line.strip()]
