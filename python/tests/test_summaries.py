"""The sentences of leaderboard_summaries, on small leaderboards with no build."""

import json
from datetime import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from gridscore import RANKED_METRICS
from gridscore.api.marts import Marts
from gridscore.cli.terminal.summary import format_build

VIEW_KEYS = {"board": "all", "fold_id": "all", "horizon_slice": "all", "population": "all"}
WINDOW = {"horizon_slice": "next_day", "window_number": 1, "window_description": "the next day"}
MANUAL = "manual_heuristic"
SCOPE = "Scored on 8,784 points of 3 series, from 1 January 2024 to 31 December 2024."


def make_row(name, rank=None, score=None, gain=(None, None, None), reason=None, **columns):
    """Return a leaderboard row that is the same in every metric. `gain` is (low, skill, high)."""
    row = VIEW_KEYS | {
        "experiment_name": name,
        "is_baseline": name in (MANUAL, "climatology"),
        "status": "ok" if rank else "origin_mismatch",
        "n_points": 8784 if rank else 0,
        "n_series": 3 if rank else 0,
        "first_valid_time": datetime(2024, 1, 1, 1),
        "last_valid_time": datetime(2025, 1, 1),
    }
    for metric_name, short_name in RANKED_METRICS.items():
        row |= {
            metric_name: score,
            f"rank_{short_name}": rank,
            f"confidence_set_reason_{short_name}": reason,
            f"in_confidence_set_{short_name}": reason and reason != "worse",
        }
        suffixes = ("_skill_ci_low", "_skill", "_skill_ci_high")
        row |= {short_name + suffix: value for suffix, value in zip(suffixes, gain, strict=True)}
    return row | columns


WINNER = make_row("a", 1, 0.026, (0.38, 0.44, 0.49), "best")
BEATEN_MANUAL = make_row(MANUAL, 3, 0.05, (0, 0, 0), "worse")


@pytest.fixture
def write_marts(tmp_path):
    def write(**rows_by_mart):
        (tmp_path / "marts").mkdir()
        for mart, rows in rows_by_mart.items():
            names = {name for row in rows for name in row}
            columns = {name: [row.get(name) for row in rows] for name in names}
            given = {name: each for name, each in columns.items() if set(each) != {None}}
            pq.write_table(pa.table(given), tmp_path / "marts" / f"{mart}.parquet")
        return Marts(tmp_path)

    return write


@pytest.fixture
def read_summary(write_marts):
    def read(*rows, metric_name="nmae", **other_marts):
        marts = write_marts(leaderboard=rows, **other_marts)
        [summary] = marts.read_rows("leaderboard_summaries", **VIEW_KEYS, metric_name=metric_name)
        return summary

    return read


def test_real_gain_takes_three_sentences(read_summary):
    summary = read_summary(WINNER, BEATEN_MANUAL)
    assert (summary["best_experiment"], summary["significance"]) == ("a", "better")
    assert summary["summary"] == (
        "“a” is the best forecast: its average error is 2.60% of capacity, 44.0% less than the "
        "manual method's. Its gain on the manual method is real (95% interval 38.0% to 49.0%). "
        + SCOPE
    )


@pytest.mark.parametrize(
    ("rows", "expected_judgement", "expected_texts"),
    [
        pytest.param(
            [
                make_row("a", 1, 0.0485, (-0.04, 0.03, 0.11), "best"),
                make_row(MANUAL, 2, 0.05, (0, 0, 0), "inconclusive"),
            ],
            ("a", "inconclusive", "inconclusive"),
            [
                "“a” leads, but not clearly:",
                "inconclusive (95% interval of the gain: -4.0% to 11.0%). Scored",
            ],
            id="inconclusive_gain",
        ),
        pytest.param(
            [WINNER, make_row("b", 2, 0.03, reason="inconclusive"), BEATEN_MANUAL],
            ("a", "better", "inconclusive"),
            ["but not clearly", "is real", "The data cannot tell “a” from “b”."],
            id="close_rival",
        ),
        pytest.param(
            [WINNER, make_row("b", 2, 0.03, reason="multiple_comparisons"), BEATEN_MANUAL],
            ("a", "better", "inconclusive"),
            ["“a” beats “b” head to head, but that could be luck"],
            id="beaten_rival_in_confidence_set",
        ),
        pytest.param(
            [make_row(name, 1, 0.0, reason="best") for name in "abcdefghijk"],
            ("a", "not_tested", "tied"),
            ["“a” is tied for best with “b”, “c”, “d” and 7 more: its average error is 0.00% of"],
            id="tie",
        ),
        pytest.param(
            [row | {"is_thin": True, "n_points": 8} for row in (WINNER, BEATEN_MANUAL)],
            ("a", "not_tested", "too_few_points"),
            ["but on too few points to rely on", "method's. Scored on 8 points"],
            id="few_points",
        ),
        pytest.param(
            [make_row("a", 1, 0.026, (None, 0.44, None)), make_row(MANUAL, 2, 0.05)],
            ("a", "not_tested", "not_tested"),
            ["“a” scores best:", "could not be tested"],
            id="no_interval",
        ),
        pytest.param(
            [make_row("a", 1, 0.026, reason="best"), make_row("b", 2, 0.05, reason="worse")],
            ("a", "better", "clear"),
            ["2.60% of capacity. The lead over every rival is real."],
            id="no_manual_method",
        ),
        pytest.param(
            [
                make_row(MANUAL, 1, 0.05, (0, 0, 0), "best"),
                make_row("a", 2, 20.8, (-500, -415.215, -300), "worse"),
            ],
            (MANUAL, "worse", "clear"),
            [
                "5.00% of capacity. The best of your experiments is “a”",
                "over 100 times the manual method's. Its loss to the manual method is real.",
            ],
            id="manual_method_wins",
        ),
        pytest.param(
            [make_row("a", 1, 2e-7, (0.99999, 0.999996, 0.999999), "best"), BEATEN_MANUAL],
            ("a", "better", "clear"),
            ["is 0.00002% of capacity, over 99.9% less than", "interval over 99.9% to"],
            id="no_rounding_to_perfection",
        ),
        pytest.param(
            [WINNER | {"is_leakage_suspected": True}],
            (None, "not_tested", "no_winner"),
            ["Every ranked forecast is suspected of leakage."],
            id="only_suspects",
        ),
        pytest.param(
            [WINNER | {"is_origin_assumed": True, "tail_verdict": "overconfident"}, BEATEN_MANUAL],
            ("a", "better", "clear"),
            [
                "“a” (assumed origins) is the best",
                "Do not trust the tails of “a” (assumed origins)",
            ],
            id="assumed_origins",
        ),
        pytest.param(
            [
                WINNER | {"left_out_fraction": 0.748, "gap_fraction": 0.001},
                make_row("b", 2, 0.03, reason="worse", left_out_fraction=0.0, gap_fraction=0.2),
                make_row("c", 3, 0.04, reason="worse", left_out_fraction=0.0, gap_fraction=0.6),
                make_row("late", status="low_coverage"),
            ],
            ("a", "better", "clear"),
            [
                "leaves out 74.8% of what “a” forecast, for lack of matching forecasts from “c” "
                "and “b”. “late” has no rank here."
            ],
            id="gaps",
        ),
    ],
)
def test_summary_states_certainty(read_summary, rows, expected_judgement, expected_texts):
    summary = read_summary(*rows)
    judgement = tuple(summary[name] for name in ("best_experiment", "significance", "outcome"))
    assert judgement == expected_judgement
    for text in expected_texts:
        assert text in summary["summary"]


@pytest.mark.parametrize(("ci_low", "expected_outcome"), [(0.01, "clear"), (-0.01, "inconclusive")])
def test_suspect_never_wins(read_summary, ci_low, expected_outcome):
    summary = read_summary(
        make_row("leak", 1, 0.001, reason="best", is_leakage_suspected=True),
        make_row("a", 2, 0.026, reason="worse"),
        make_row("b", 3, 0.03, reason="worse"),
        comparisons=[
            {
                "board": "all",
                "horizon_slice": "all",
                "experiment_name": "b",
                "reference_name": "a",
                "metric_name": "nmae",
                "ci_low": ci_low,
            }
        ],
    )
    assert (summary["best_experiment"], summary["outcome"]) == ("a", expected_outcome)
    assert "“leak” is suspected of leakage, and so cannot win." in summary["detail"]


@pytest.mark.parametrize(
    ("metric_name", "expected_start", "expected_end"),
    [
        (
            "nmae",
            "“a” is the best",
            f"{SCOPE} By error over the whole range (CRPS), “b” scores best.",
        ),
        ("ncrps", "“b” ", f"{SCOPE} By error near the limit (twCRPS), “a” scores best."),
    ],
)
def test_other_metrics_winner_is_named(read_summary, metric_name, expected_start, expected_end):
    rows = WINNER | {"rank_crps": 2}, make_row("b", 2, 0.03, reason="worse", rank_crps=1)
    summary = read_summary(*rows, metric_name=metric_name)["summary"]
    assert summary.startswith(expected_start)
    assert summary.endswith(expected_end)


def test_period_is_in_local_days(read_summary):
    build_info = [{"settings": json.dumps({"local_timezone": "America/New_York"})}]
    detail = read_summary(WINNER, build_info=build_info)["detail"]
    assert "from 31 December 2023 to 31 December 2024." in detail


def test_influential_days_are_named(read_summary):
    days = {"metric_name": "nmae", "days": "2021-04-12, 2021-04-13", "winner_name": "a"}
    days |= {
        "winner_score": 0.025,
        "other_days_winner_name": MANUAL,
        "other_days_winner_score": 0.02,
    }
    influential_days = [{"board": "all", "horizon_slice": "all"} | days]
    detail = read_summary(WINNER, BEATEN_MANUAL, influential_days=influential_days)["detail"]
    assert f"without 2021-04-12, 2021-04-13, “{MANUAL}” wins, with 2.00% against 2.50%." in detail
    assert "`events`" in detail


def test_days_with_most_need_are_named(read_summary):
    saving = {"experiment_name": "a", "fold_id": "main", "kind": "flexibility"}
    saving |= {"manual_total_cost_gbp": 5e3, "total_cost_gbp": 4e3, "net_saving_gbp": 1e3}
    saving |= {"peak_need_days": "2021-04-12", "peak_need_fraction": 0.6}
    detail = read_summary(
        WINNER,
        cost_savings=[saving | {"net_saving_without_peak_days_gbp": 900.0}],
        experiments=[{"experiment_name": "a"}],
        folds=[{"fold_id": "main", "role": "leaderboard"}],
    )["detail"]
    assert (
        "60.0% of the need falls on 2021-04-12. Without those days it costs £900 less. "
        "If those days were abnormal"
    ) in detail


@pytest.mark.parametrize(("manual_total_cost_gbp", "is_named"), [(5e3, True), (5e6, False)])
def test_influential_days_of_saving_are_named(read_summary, manual_total_cost_gbp, is_named):
    saving = {"experiment_name": "a", "fold_id": "main", "kind": "flexibility"}
    saving |= {"manual_total_cost_gbp": manual_total_cost_gbp, "net_saving_gbp": 1000.0}
    saving |= {"total_cost_gbp": manual_total_cost_gbp - 1000, "net_saving_ci_low": 10.0}
    saving |= {"influential_days": "2021-04-12", "net_saving_other_days_gbp": -50.0}
    detail = read_summary(
        WINNER,
        cost_savings=[saving],
        experiments=[{"experiment_name": "a"}],
        folds=[{"fold_id": "main", "role": "leaderboard"}],
    )["detail"]
    expected = (
        "£1,000 less than the manual method. Over half of the difference comes from 2021-04-12. "
        "On the other days it costs £50 more. If those days were abnormal"
    )
    assert (expected in detail) == is_named


@pytest.mark.parametrize(
    ("priced_need_fraction", "ci_low", "expected_outcome", "expected_text"),
    [
        (1.0, 500.0, "better", "would cost £10,000 less"),
        # 19 MWh is 95% of the need, so 1 MWh is unpriced, at £2,250 - £825.
        (0.95, 1500.0, "better", "could change its saving by £1,425"),
        (0.95, 1400.0, "inconclusive", "too many peaks are unpriced"),
        (0.85, 9000.0, "inconclusive", "too many peaks are unpriced"),
        (1.0, None, "inconclusive", "Too few weeks"),
    ],
)
def test_saving_needs_priced_peaks_and_interval(
    write_marts, priced_need_fraction, ci_low, expected_outcome, expected_text
):
    saving = {"experiment_name": "a", "fold_id": "main", "kind": "flexibility", "needed_mwh": 19}
    saving |= {"total_cost_gbp": 2e4, "net_saving_gbp": 1e4, "net_saving_ci_low": ci_low}
    saving |= {"priced_fraction": 1.0, "priced_need_fraction": priced_need_fraction}
    prices = {"procurement": 75.0, "utilisation": 750.0, "unmet": 2250.0}
    saving |= {f"{name}_price_gbp_per_mwh": price for name, price in prices.items()}
    marts = write_marts(
        leaderboard=[WINNER], cost_savings=[saving], experiments=[{"experiment_name": "a"}]
    )
    [finding] = marts.read_rows("cost_findings")
    assert finding["outcome"] == expected_outcome
    assert expected_text in finding["headline"] + finding["caveats"]
    assert ("£10,000" in finding["headline"]) == ("too many peaks" not in expected_text)


@pytest.mark.parametrize(
    ("main_rows", "expected_source", "expected_winner"),
    [
        ([make_row(MANUAL, 1, 0.05), make_row("a"), make_row("b")], "next_day", "a"),
        ([make_row("a", 1, 0.03), make_row("b")], "next_day", "a"),
        # Two copies outvote the schedule of the window's winner.
        ([make_row("b", 1, 0.03), make_row("copy", 1, 0.03), make_row("a")], "next_day", "a"),
        ([make_row("c", 1, 0.03), make_row("a", 2, 0.04), make_row("b")], "all", "c"),
    ],
)
def test_window_answers_without_contest(read_summary, main_rows, expected_source, expected_winner):
    window_rows = [row | WINDOW for row in (WINNER, make_row("b", 2, 0.03, reason="worse"))]
    summary = read_summary(*main_rows, *window_rows)
    assert summary["source_horizon_slice"] == expected_source
    assert summary["best_experiment"] == expected_winner
    assert ("decision window next_day" in summary["detail"]) == (expected_source == "next_day")


def test_build_leads_with_ranked_boards(write_marts, tmp_path):
    write_marts(
        leaderboard=[
            *(make_row(name, status="no_board_points") for name in "ab"),
            WINNER | {"board": "solar"},
            make_row("b", board="wind"),
            make_row("b", 1, 0.03, board="wind", **WINDOW),
        ],
        build_info=[{"settings": json.dumps({"rank_by": "npinball"}), "is_simulated": False}],
    )
    output = format_build(tmp_path)
    assert " ".join(output.split()).startswith(
        "The experiments share too few series for one ranking, so each type of series has its own. "
        "The leaders are “a” on solar, “b” on wind. “a” is the only ranked forecast: its pinball"
    )
    assert "Board wind, fold all, horizon next_day" in output
    assert "Board all" not in output
