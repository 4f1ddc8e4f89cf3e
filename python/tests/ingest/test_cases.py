"""Each directory of ../shared/cases, in a publisher's layout, is read as its known points."""

from pathlib import Path

import pytest
from ingest_harness import ingest

CASES_DIRECTORY = Path(__file__).resolve().parents[4] / "shared" / "cases"

# The number of points and the MAE of the median, by experiment or by experiment/series.
EXPECTED = {
    "forecasts_finer_than_readings": {"model": (24, 0)},
    "step_shortens_at_end": {"model": (24, 1)},
    "step_changes_midway": {"model": (48, 1)},
    "irregular_observations": {"model": (4, 1)},
    "local_days_from_hours": {"model": (7, 1)},
    "daily_across_clock_change": {"model": (8, 1)},
    "half_hour_time_zone": {"model": (4, 1)},
    "awkward_starts": dict.fromkeys(
        [
            *("plain", "binary_id", "padded_id", "doubled_line_ends"),
            *("open_quote", "quoted_title", "total_row", "units_row"),
        ],
        (24, 1),
    ),
    "date_and_time_columns": {"model": (4, 3)},
    "empty_rows_in_skipped_hour": {"model": (4, 1)},
    "encodings": {"model": (24, 1)},
    "hour_ending_clock_change": {"model": (9, 1)},
    "interval_in_one_cell": {"tso": (4, 2)},
    "markers_and_footer": {"model": (2, 1)},
    "settlement_periods": {"model": (96, 1)},
    "workbook": {"model": (4, 1)},
    "zipped_files": {"model": (4, 1)},
    "bare_level_headers": {"model": (4, 1)},
    "blank_time_header": {"model": (4, 1)},
    "energy_per_period": {"model": (24, 4)},
    "file_per_series": {"model/east": (4, 1), "model/west": (4, 5)},
    "lead_instead_of_origin": {"model": (8, 2)},
    "mean_and_stdev": {"model": (4, 1)},
    "mean_beside_quantiles": {"model": (4, 1)},
    "models_as_columns": {"Alpha": (4, 1), "Beta": (4, 2)},
    "origin_in_file_name": {"operator": (8, 2)},
    "prefixed_level_headers": {"suffixed": (4, 1), "tagged": (4, 1)},
    "repeats_differ_by_rounding": {"model": (4, 1)},
    "revised_observations": {"model": (4, 1)},
    "rows_of_several_kinds": {"model": (4, 1)},
    "series_as_forecast_columns": {"operator/north": (4, 1), "operator/south": (4, 3)},
    "point_forecast_tied_at_night": {"model": (48, 0.5)},
    "spark_instants": {"micros": (24, 1), "int96": (24, 1)},
}


pytestmark = pytest.mark.skipif(not CASES_DIRECTORY.is_dir(), reason="../shared/cases is absent")


def test_every_case_has_expected_result():
    assert {path.name for path in CASES_DIRECTORY.iterdir() if path.is_dir()} == EXPECTED.keys()


@pytest.mark.parametrize("case", EXPECTED)
def test_case_gives_expected_points_and_mae(case, tmp_path):
    raw = ingest(CASES_DIRECTORY / case, tmp_path)
    assert raw.query("select file, problem, example from raw.violations") == []
    scores = raw.score_medians(by_series=any("/" in key for key in EXPECTED[case]))
    assert scores == {key: pytest.approx(score) for key, score in EXPECTED[case].items()}
