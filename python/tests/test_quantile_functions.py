"""The inversion of a linear pool, on ill-conditioned mixtures."""

import numpy as np
import pyarrow as pa
import pytest

from gridscore.kernels.quantile_functions import pool_quantiles
from quantile_oracle import PERCENTILES, pool_by_bisection

LEVELS = np.array([0.01, 0.025, 0.1, 0.35, 0.5, 0.8, 0.9, 0.999])


def compute_pools(*pools):
    rows = [[{"levels": levels, "quantiles": values} for levels, values in each] for each in pools]
    output_levels = pa.chunked_array([[PERCENTILES] * len(pools)])
    return np.array(pool_quantiles(pa.chunked_array([rows]), output_levels).to_pylist())


def draw_member(random, centre, scale):
    levels = np.sort(random.choice(LEVELS, random.integers(1, len(LEVELS) + 1), replace=False))
    draws = random.normal(random.choice([-8, 0, 8]), random.choice([0, 1e-6, 1]), len(levels))
    return levels, centre + scale * np.sort(draws.round(random.choice([0, 12])))


@pytest.mark.parametrize(("centre", "scale"), [(0, 1), (40_000, 0.01)])
def test_pools_with_ties_atoms_gaps_and_ragged_levels_match_bisection(centre, scale):
    random = np.random.default_rng(3)
    pools = [
        [draw_member(random, centre, scale) for _ in range(random.integers(1, 7))]
        for _ in range(30)
    ]
    actual = compute_pools(*pools)
    np.testing.assert_allclose(actual, [pool_by_bisection(each) for each in pools], 0, 1e-9)
    assert (np.diff(actual) >= 0).all()


@pytest.mark.parametrize("width", [1e-12, 1e-30, 1e-150, 5e-324])
def test_steep_member_causes_no_rounding_error(width):
    # Above 0 the mixture is 1/2 + F/2, where F = 0.1 + 0.8 (x + 1) / 8.
    actual = compute_pools([([0.1, 0.9], [0.0, width]), ([0.1, 0.9], [-1.0, 7.0])])[0]
    assert actual[[69, 79, 89]] == pytest.approx([2, 4, 6], abs=1e-12)


def test_identical_members_return_their_quantiles_exactly():
    values = np.sort(np.random.default_rng(4).normal(40_000, 0.01, 99))
    assert (compute_pools([(PERCENTILES, values)] * 51)[0] == values).all()


def test_level_between_members_returns_midpoint():
    members = [([0.1, 0.9], [start, start + 2.0]) for start in range(0, 100, 10)]
    assert compute_pools(members)[0][9::10].tolist() == list(range(6, 96, 10))


def test_pool_is_independent_of_block():
    member = np.array([0.0, 1.0, 3.0])
    pools = [[([0.1, 0.5, 0.9], member + shift)] * (1 + shift % 2) for shift in range(1500)]
    expected = np.interp(PERCENTILES, [0.1, 0.5, 0.9], member) + np.arange(1500)[:, None]
    np.testing.assert_allclose(compute_pools(*pools), expected, 0, 1e-11)
