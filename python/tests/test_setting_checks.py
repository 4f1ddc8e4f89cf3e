"""Settings of the calendar and the baselines are refused before anything is built."""

import pytest

from gridscore import settings
from gridscore.errors import UsageError


@pytest.mark.parametrize(
    ("name", "value", "hint"),
    [
        ("holiday_region", "GB-XYZ", "GB-SCT"),
        ("holiday_region", "GB", "Easter Monday.*GB-ENG, GB-NIR, GB-SCT, GB-WLS"),
        ("holiday_region", "CH", "CH-ZH"),
        ("holiday_region", "Narnia", "ISO 3166"),
        ("local_timezone", "Europe/Londn", "Did you mean `Europe/London`"),
        ("baselines", ["persistance"], "Did you mean `persistence`"),
        ("baselines", "persistence", "must be a list"),
        ("unmet_price_gbp_per_mwh", 2250, "must map kinds to prices"),
        ("unmet_price_gbp_per_mwh", {"flexibilty": 2250}, "Did you mean `flexibility`"),
        ("unmet_price_gbp_per_mwh", {"curtailment": -1}, "a number from 0"),
        ("decision_windows", {}, "at least one window"),
        ("decision_windows", {"gate_closure": "11:00"}, "must name a window"),
        ("decision_windows", {"day_ahead": {}}, "is a horizon slice"),
        ("decision_windows", {"a": {"gate": "11:00"}}, "cannot set `gate`"),
        ("decision_windows", {"a": {"gate_closure": "11:00"}}, "`days_ahead` or `hours_ahead`"),
        ("decision_windows", {"a": {"gate_closure": 660}}, "quoted local time"),
        ("decision_windows", {"a": {"gate_closure": ["24:00"]}}, "quoted local time"),
        ("decision_windows", {"a": {"days_ahead": [3, 1]}}, "the first and the last"),
        ("decision_windows", {"a": {"hours_ahead": 4}}, "a start and a later end"),
        (
            "decision_windows",
            {"a": {"gate_closure": ["9:00", "15:00"], "days_ahead": [1, 300]}},
            "from 600 gates",
        ),
        ("unmet_price_gbp_per_mwh", {"flexibility": 825}, "must be over 825"),
        ("publication_lag_hours", -1, "from 0"),
        ("switching_lookback_days", "two weeks", "whole days"),
    ],
)
def test_invalid_setting_error_has_name_and_hint(tmp_path, name, value, hint):
    with pytest.raises(UsageError, match=f"`{name}`.*{hint}"):
        settings.resolve({"data_dir": tmp_path, name: value})


@pytest.mark.parametrize("region", ["FR", "DE", "US", "GB-SCT"])
def test_complete_holiday_calendar_is_accepted(tmp_path, region):
    resolved = settings.resolve({"data_dir": tmp_path, "holiday_region": region})
    assert resolved["holiday_region"] == region
