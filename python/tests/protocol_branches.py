"""The arms of the simulated directory, and a contrast for each branch of the verdict."""

import numpy as np

LEVELS = np.array([0.01, 0.05, 0.1, 0.25, 0.4, 0.5, 0.6, 0.75, 0.9, 0.95, 0.99])
SPECIAL_NAME = "o'brien {{ 1+1 }} <b>|x"


def omit_where(condition, error):
    return np.where(condition, np.nan, error)


# Each arm's error in points.
ARMS = {
    "base": lambda points: 2,
    # Its gain shrinks from 0.5 to 0.1 in the holdout, and is 1 in the replicate.
    "better": lambda points: points.year.map({2023: 1, 2024: 1.5, 2025: 1.9}),
    "best": lambda points: points.year.map({2023: 0.75, 2024: 1, 2025: 1}),
    # A gain of 0.025, and of 0.005 in the replicate.
    "slight": lambda points: np.where(points.year == 2023, 1.995, 1.975),
    # Months differ by -0.12 ± 0.155. A resample loses only with 11 or 12 bad months, which has
    # probability 13/4096: under the 0.5% tail of one arm, and over the 0.05% tail of ten.
    "noisy": lambda points: 1.88 + 0.62 * (-1) ** points.month * (points.hour == 18),
    "hurts_day_1": lambda points: np.where(points.lead <= 24, 3, 1),
    "hurts_odd": lambda points: np.where(points.id == "odd", 2.5, 1.5) - 0.5 * (points.id == "m"),
    "hurts_m": lambda points: np.select([points.id == "m", points.id == "odd"], [2.03, 1], 1.5),
    "reverses": lambda points: np.where(points.year == 2023, 2.5, 1.5),
    "short_replicate": lambda points: omit_where(points.origin < "2023-10-01", 1.5),
    "no_replicate": lambda points: omit_where(points.year == 2023, 1.5),
    "gappy": lambda points: omit_where(
        (points.id == "c") | ((points.id == "a") & (points.lead == 12)), points.lead / 240
    ),
    "helps_a": lambda points: np.where(points.id == "a", 1, 2),
    "helps_nights": lambda points: 2 - points.is_winter_night * points.id.isin(["a", "b"]),
    "trades_sun": lambda points: (
        2
        - 2 * points.is_winter_night * (points.id == "a")
        + 0.2 * (points.hour == 12) * (points.id == "a")
    ),
    SPECIAL_NAME: lambda points: 2.01,
}
DROP = {"is_ablation": True, "tier": "head"}
NIGHTS = {"target_slice": "cold_nights", "placebo_series": "c,m"}
NAMED = {"target_series": "a", "placebo_series": "b, c", "selection_rule_fixed": True}

# A contrast's treatment, its other columns, its outcome, and exactly the checks that it misses.
CASES = {
    "clear": ("better", {}, "adopted", ""),
    "next_version": ("best", {"reference": "better", "first_version": "base"}, "adopted", ""),
    "over_a_baseline": ("best", {"reference": "persistence"}, "rejected", None),
    "a_loss": ("base", {"reference": "better"}, "rejected", None),
    SPECIAL_NAME: (
        SPECIAL_NAME,
        {},
        "rejected",
        "gain_interval minimum_gain replicate_sign replicate_size",
    ),
    "slight_setting": ("slight", {}, "adopted", ""),
    "slight_step": ("slight", {"tier": "fitted_step"}, "needs-human", "replicate_size"),
    "slight_head": ("slight", {"tier": "head"}, "rejected", "minimum_gain replicate_size"),
    "hurts_a_band": ("hurts_day_1", {}, "rejected", "group_harm"),
    "lacks_weather": ("best", {"reference": "reverses"}, "needs-human", "group_harm"),
    "hurts_a_series": ("hurts_odd", {}, "needs-human", "series_harm"),
    "hidden_by_exception": ("hurts_m", {}, "rejected", "group_harm median_error"),
    "reverses": ("reverses", {}, "needs-human", "replicate_sign replicate_size"),
    "weak": ("short_replicate", {}, "needs-human", "replicate_months missing_points"),
    "unreplicated": (
        "no_replicate",
        {},
        "needs-human",
        "replicate_sign replicate_size replicate_months missing_points",
    ),
    "gappy": ("gappy", {"reference": "hurts_day_1"}, "needs-human", "missing_points"),
    "failed_controls": ("better", {"controls_passed": False}, "needs-human", "controls"),
    "unattested": ("better", {"serving_ok": None}, "needs-human", "serving"),
    "post_hoc": ("better", {"is_post_hoc": True}, "needs-human", "pre_registered"),
    "screening": ("better", {"is_screening": True}, "needs-human", "full_run"),
    "runner_up": ("better", {"study_name": "s"}, "needs-human", "best_of_study"),
    "winner": ("best", {"study_name": "s"}, "adopted", ""),
    "over_budget": ("better", {"first_version": "best"}, "rejected", "harm_budget"),
    "named": ("helps_a", NAMED, "adopted", ""),
    "hindsight": (
        "helps_a",
        NAMED | {"selection_rule_fixed": None},
        "needs-human",
        "selection_rule",
    ),
    "one_placebo": ("helps_a", NAMED | {"placebo_series": "b"}, "needs-human", "placebo_count"),
    "placebo_moves": ("better", NAMED, "needs-human", "placebo_gain"),
    "placebo_hurt": (
        "hurts_odd",
        NAMED | {"placebo_series": "odd,b"},
        "needs-human",
        "series_harm placebo_gain placebo_harm",
    ),
    "young_target": (
        "helps_a",
        NAMED | {"target_series": "a,young"},
        "needs-human",
        "targets_scored",
    ),
    "subgroup": ("helps_nights", NIGHTS, "adopted", ""),
    "trade": ("trades_sun", NIGHTS, "rejected", "group_harm"),
    "overruled": ("trades_sun", NIGHTS | {"harm_overruled": True}, "adopted", ""),
    "blend": ("best", {"constituents": "better,slight"}, "adopted", ""),
    "blend_unseen": ("best", {"constituents": "better,gappy"}, "needs-human", "constituent_scored"),
    "bundle": ("best", {"leave_one_out_arms": "better,slight"}, "adopted", ""),
    "bad_bundle": (
        "better",
        {"leave_one_out_arms": "best"},
        "needs-human",
        "bundle_arms component_harm",
    ),
    "drop_a_head": (SPECIAL_NAME, DROP, "adopted", ""),
    "keep_a_head": ("base", {"reference": "slight", **DROP}, "rejected", None),
    "drop_a_setting": (SPECIAL_NAME, {"is_ablation": True}, "rejected", None),
    "one_arm": ("noisy", {"benchmark": "hurts_day_1"}, "adopted", ""),
    "many_arms": ("noisy", {"n_arms": 10}, "rejected", "gain_interval"),
    "switched_off": ("climatology", {}, "needs-human", None),
    # Its tails are far better than a point forecast's, and its median is 0.5 worse.
    "worse_median": ("fan", {}, "needs-human", "median_error"),
}
# The quantiles of `fan`, less the observation.
FAN = 2.5 + 6 * (LEVELS - 0.5)
