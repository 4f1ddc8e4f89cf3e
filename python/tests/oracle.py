"""Every metric, written naively from its definition. It shares no code with the product."""

import numpy as np

PERCENTS = [1, 2, 5, 10, 20, 35, 50, 65, 80, 90, 95, 98, 99]
SLICES = {
    "intraday": (0, 6),
    "day_ahead": (6, 36),
    "short_medium_range": (36, 168),
    "extended_range": (168, np.inf),
    "all": (0, np.inf),
}


def compute_crps(members, observed, is_fair=True):
    m = len(members)
    pairs = np.abs(members[:, None] - members[None, :]).sum() / 2
    return np.abs(members - observed).mean() - (pairs / (m * (m - is_fair)) if m > 1 else 0)


def compute_pinball(quantile, observed, level):
    error = observed - quantile
    return level * error if error >= 0 else (level - 1) * error


def get_direction_sign(history):
    return -1 if abs(np.percentile(history, 1)) > abs(np.percentile(history, 99)) else 1


def compute_capacity(history):
    return np.percentile(np.abs(history), 99)


def compute_point_scores(members, observed, history):
    m, error = len(members), members.mean() - observed
    q = dict(zip(PERCENTS, np.percentile(members, PERCENTS), strict=True))
    scores = {
        ("mae", "all"): abs(q[50] - observed),
        ("mae", "mean"): abs(error),
        ("mae", "p95"): abs(q[95] - observed),
        ("mbe", "all"): error,
        ("mbe", "p50"): q[50] - observed,
        ("mbe", "p95"): q[95] - observed,
        ("nmae", "all"): abs(q[50] - observed) / compute_capacity(history),
        ("crps", "all"): compute_crps(members, observed),
        ("rmse", "all"): error**2,
        ("spread_skill_ratio", "all"): members.var(ddof=1) * (m + 1) / m if m > 1 else 0,
    }
    losses = {p: compute_pinball(q[p], observed, p / 100) for p in PERCENTS}
    scores |= {("pinball_loss", f"p{p}"): loss for p, loss in losses.items()}
    scores["mean_pinball_loss", "all"] = np.mean(list(losses.values()))
    for low in PERCENTS[:6]:
        band = f"p{low}_p{100 - low}"
        scores["picp", band] = q[low] <= observed <= q[100 - low]
        scores["interval_width", band] = q[100 - low] - q[low]
    scores |= {("exceedance_rate", f"p{p}"): observed > q[p] for p in PERCENTS[8:]}
    sign = get_direction_sign(history)
    x, y = sign * members, sign * observed
    for p in (90, 98, 99):
        limit = np.percentile(sign * history, p)
        scores["twcrps", f"historical_p{p}"] = compute_crps(np.maximum(x, limit), max(y, limit))
        scores["brier", f"historical_p{p}"] = ((x > limit).mean() - (y > limit)) ** 2
    return scores


def compute_metrics(points, history):
    """Return {(slice, metric, parameter): value} for points of (lead hours, members, observed)."""
    scored = [(lead, compute_point_scores(members, y, history)) for lead, members, y in points]
    result = {}
    for name, (start, end) in SLICES.items():
        if rows := [scores for lead, scores in scored if start <= lead < end]:
            means = {key: np.mean([row[key] for row in rows]) for key in rows[0]}
            means["spread_skill_ratio", "all"] /= means["rmse", "all"]
            for key in ("rmse", "spread_skill_ratio"):
                means[key, "all"] **= 0.5
            result |= {(name, *key): value for key, value in means.items()}
    return result
