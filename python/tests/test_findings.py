"""The findings marts: their rules on hand-made rows, and their derivation where they are absent."""

import ast
import re
import shutil

import pandas as pd
import pytest

from gridscore import PACKAGE_DIR
from gridscore.api.marts import DERIVABLE_MODELS, Marts

VIEW_KEYS = {"board": "all", "fold_id": "all", "horizon_slice": "all", "population": "all"}


def write_mart(output_directory, name, rows):
    (output_directory / "marts").mkdir(exist_ok=True)
    pd.DataFrame(rows).to_parquet(output_directory / "marts" / f"{name}.parquet")
    return Marts(output_directory)


@pytest.mark.parametrize("name", sorted(DERIVABLE_MODELS))
def test_derived_mart_equals_published_mart(demo, tmp_path, name):
    ignore = shutil.ignore_patterns(*(f"{model}.parquet" for model in DERIVABLE_MODELS))
    shutil.copytree(demo.out_dir / "marts", tmp_path / "marts", ignore=ignore)
    published, derived = Marts(demo.out_dir), Marts(tmp_path)
    assert published.is_published(name)
    expected, actual = (
        marts.run_query(f"from {marts.get_relation(name)} order by all")
        for marts in (published, derived)
    )
    assert expected
    assert actual == expected


@pytest.mark.parametrize(
    ("interval", "reasons", "expected_outcome", "expected_caveat"),
    [
        ((-2, -1), ("best", "worse"), "better", None),
        ((1, 2), ("worse", "worse"), "worse", None),
        ((-3, -1), ("best", "worse"), "better", "Allowing for every pair .* excludes “b”"),
        ((1, 3), ("worse", "worse"), "worse", "If the pair was picked"),
        ((-1, 0), ("best", "inconclusive"), "inconclusive", None),
        ((0, 0), ("best", "best"), "identical", None),
        ((None, None), (None, None), "too_few_blocks", None),
        ((-2, -1), ("best", "multiple_comparisons"), "better", "“b” stays .* every rival"),
        ((1, 2), ("inconclusive", "inconclusive"), "worse", "“a” stays .* board's best"),
        ((-2, 1), ("inconclusive", "worse"), "inconclusive", "“b” is outside"),
        ((-2, 1), ("worse", "inconclusive"), "inconclusive", "“a” is outside"),
    ],
)
def test_comparison_outcome(tmp_path, interval, reasons, expected_outcome, expected_caveat):
    row = pd.DataFrame([interval], None, ["ci_low", "ci_high"], float)
    pair = {"experiment_name": "a", "reference_name": "b", "metric_name": "ncrps"}
    # Only the widest intervals fail Holm's adjustment.
    row["p_value_holm"] = 0.03 * (row.ci_high - row.ci_low)
    write_mart(
        tmp_path, "comparisons", row.assign(difference=row.mean(axis=1), **pair, **VIEW_KEYS)
    )
    board = {"experiment_name": ["a", "b"], "confidence_set_reason_crps": pd.array(reasons, "str")}
    board["rank_crps"] = [1, 2]
    [finding] = write_mart(tmp_path, "leaderboard", board | VIEW_KEYS).read_rows(
        "comparison_findings"
    )
    assert finding["outcome"] == expected_outcome
    assert re.match(expected_caveat or "$", finding["caveat"] or "")


def test_overconfident_band_is_the_evidence(tmp_path):
    row = {"experiment_name": "a", "tail_verdict": "overconfident", **VIEW_KEYS}
    row |= {"exceedance_rate_p95": 0.007, "exceedance_rate_p95_reference": 0.05}
    row |= {"picp_p10_p90": 0.6, "picp_p10_p90_reference": 0.8}
    [finding] = write_mart(tmp_path, "leaderboard", [row]).read_rows("leaderboard_findings")
    assert finding["tail_finding"].endswith("band 40.0% of the time, against 20.0% expected.")


def test_pair_sentences_grow_linearly(tmp_path):
    names = [f"model_{index:02}" for index in range(12)] + ["climatology"]
    board = {
        "experiment_name": names,
        "rank_nmae": range(1, 14),
        "is_baseline": [False] * 12 + [True],
    }
    write_mart(tmp_path, "leaderboard", board | VIEW_KEYS)
    pairs = {"experiment_name": "model_00", "reference_name": names, "metric_name": "nmae"}
    findings = write_mart(tmp_path, "comparisons", pairs | VIEW_KEYS).read_rows(
        "comparison_findings"
    )
    assert {row["reference_name"] for row in findings if not row["headline"]} == set(names[10:12])


@pytest.mark.parametrize("package", ["api", "site", "tracking"])
def test_package_does_not_import_cli(package):
    imports = [
        ast.unparse(node)
        for path in (PACKAGE_DIR / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    assert imports
    assert [line for line in imports if "gridscore.cli" in line] == []
