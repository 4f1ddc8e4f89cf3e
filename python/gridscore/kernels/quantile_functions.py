"""The primitives under quantile forecasts: ordering by level, and inverting a linear pool."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Doubles = NDArray[np.float64]
Indices = NDArray[np.intp]

# Probabilities closer than this differ only by rounding.
_SAME_PROBABILITY = 1e-11
# A narrower segment is an atom, since its density could overflow.
_NARROWEST_SEGMENT = 1e-200
# Points are pooled in blocks of about this many numbers, to bound the memory.
_BLOCK_SIZE = 50_000


def order_by_level(lists: pa.ChunkedArray) -> pa.StructArray:
    """Order each list of (level, value) by level, leaving out null and NaN values.

    `n_repeats` counts exact repeats, which are left out too, and `n_conflicts` levels given again
    with another value. `n_falls` counts values below the one before.
    """
    combined = lists.combine_chunks()
    levels, values = (_convert_to_numbers(field) for field in combined.flatten().flatten())
    owners = np.repeat(np.arange(len(combined)), _get_sizes(combined))

    # Levels lie in (0, 1), so one key orders by list and then by level.
    order = np.argsort(owners + levels, kind="stable")
    levels, values = levels[order], values[order]
    is_given = ~np.isnan(values)
    is_same_level = (levels[1:] == levels[:-1]) & (owners[1:] == owners[:-1])
    is_repeat = is_same_level & ((values[1:] == values[:-1]) | ~(is_given[1:] | is_given[:-1]))
    n_repeats = _count_steps(is_repeat, owners, len(combined))
    n_conflicts = _count_steps(is_same_level & ~is_repeat, owners, len(combined))

    is_given[1:] &= ~is_repeat
    levels, values, owners = levels[is_given], values[is_given], owners[is_given]
    n_falls = _count_steps(values[1:] < values[:-1], owners, len(combined))

    sizes = np.bincount(owners, minlength=len(combined))
    return pa.StructArray.from_arrays(
        [_build_lists(levels, sizes), _build_lists(values, sizes), n_repeats, n_conflicts, n_falls],
        names=["levels", "quantiles", "n_repeats", "n_conflicts", "n_falls"],
    )


def pool_quantiles(pools: pa.ChunkedArray, output_levels: pa.ChunkedArray) -> pa.ListArray:
    """Return the quantiles of each equal mixture of members, at the first row's `output_levels`.

    A member is (levels, values): both ascending, finite and not empty. Where the mixture's
    distribution function is flat at a level, the quantile is the midpoint of that interval.
    """
    # DuckDB passes no rows when every pool of a batch is null.
    if not len(pools):
        return pa.array([], pa.list_(pa.float64()))
    combined = pools.combine_chunks()
    targets = _convert_to_numbers(output_levels[0].values)
    level_lists, value_lists = combined.flatten().flatten()
    levels, values = (
        _convert_to_numbers(level_lists.flatten()),
        _convert_to_numbers(value_lists.flatten()),
    )
    member_starts = _get_starts(_get_sizes(level_lists))
    is_first = np.zeros(len(levels), dtype=bool)
    is_first[member_starts[:-1]] = True

    n_members = _get_sizes(combined)
    quantiles = np.empty((len(combined), len(targets)))
    for rows, knots in _iterate_blocks(member_starts[_get_starts(n_members)], len(targets)):
        positions, mass = _compute_mixture_cdf(levels[knots], values[knots], is_first[knots])
        quantiles[rows] = _invert_cdf(positions, mass / n_members[rows, None], targets)
    return _build_lists(quantiles.ravel(), np.full(len(combined), len(targets)))


def _iterate_blocks(starts: Indices, n_outputs: int) -> Iterator[tuple[Indices, Indices]]:
    """Yield points that have equally many knots, with a row of knot positions for each."""
    sizes = np.diff(starts)
    for size in np.unique(sizes):
        alike = np.flatnonzero(sizes == size)
        n_rows = max(1, _BLOCK_SIZE // (size + n_outputs))
        for first in range(0, len(alike), n_rows):
            rows = alike[first : first + n_rows]
            yield rows, starts[rows, None] + np.arange(size)


def _compute_mixture_cdf(
    levels: Doubles, values: Doubles, is_first: NDArray[np.bool_]
) -> tuple[Doubles, Doubles]:
    """Trace the sum of each row's distribution functions: its corners' positions and heights.

    Every knot gives two corners, one below its atom and one above.
    """
    is_last = np.roll(is_first, -1, axis=1)
    rises = np.where(is_first, levels, np.diff(levels, prepend=0))
    widths = np.where(is_first, 0, np.diff(values, prepend=0))
    is_atom = widths < _NARROWEST_SEGMENT
    atoms = rises * is_atom + (1 - levels) * is_last
    densities = np.divide(rises, widths, out=np.zeros_like(rises), where=~is_atom)

    order = np.argsort(values) + np.arange(len(values))[:, None] * values.shape[1]
    positions = values.take(order)
    steps = np.zeros((*values.shape, 2))
    steps[:, 1:, 0] = _sum_densities(densities, order)[:, :-1] * np.diff(positions)
    steps[:, :, 1] = atoms.take(order)
    return positions.repeat(2, axis=1), steps.reshape(len(values), -1).cumsum(axis=1)


def _sum_densities(densities: Doubles, order: Indices) -> Doubles:
    """Sum the members' densities just after each knot, given each one's just before its knots.

    In a plain running sum, one steep segment would leave its rounding error in all that follow.
    So the densities are summed a slice of bits at a time, each narrow enough to add up exactly.
    """
    n_bits = np.finfo(np.float64).nmant - densities.shape[1].bit_length()
    total = np.zeros_like(densities)
    while densities.any():
        _, exponents = np.frexp(densities.max(axis=1, keepdims=True))
        unit = np.maximum(
            np.ldexp(1.0, exponents - n_bits), np.finfo(np.float64).smallest_subnormal
        )
        leading = np.floor(densities / unit) * unit
        total += np.diff(leading, append=0).take(order).cumsum(axis=1)
        densities = densities - leading
    return total


def _invert_cdf(positions: Doubles, heights: Doubles, targets: Doubles) -> Doubles:
    """Find where each row's line through (position, height) reaches each height in `targets`."""
    # Offsetting each row above the previous one allows a single search of all rows.
    lift = 2 * np.arange(len(heights))[:, None]
    lifted = (heights + lift).ravel()
    above = np.searchsorted(lifted, targets + lift - _SAME_PROBABILITY)
    below = np.searchsorted(lifted, targets + lift + _SAME_PROBABILITY) - 1

    # The two meet or cross where corners lie at the target height itself.
    share = np.divide(
        targets - heights.take(below),
        heights.take(above) - heights.take(below),
        out=np.full(above.shape, 0.5),
        where=below < above,
    )
    start = positions.take(below)
    quantiles: Doubles = start + (positions.take(above) - start) * share
    return quantiles


def _count_steps(is_counted: NDArray[np.bool_], owners: Indices, n_lists: int) -> Indices:
    """Count, for each list, the marked steps from one of its items to the next."""
    return np.bincount(owners[1:][is_counted & (owners[1:] == owners[:-1])], minlength=n_lists)


def _convert_to_numbers(array: pa.Array) -> Doubles:
    return np.asarray(array.to_numpy(zero_copy_only=False), dtype=np.float64)


def _get_sizes(lists: pa.ListArray) -> Indices:
    return np.asarray(np.diff(lists.offsets.to_numpy()), dtype=np.intp)


def _get_starts(sizes: Indices) -> Indices:
    return np.cumulative_sum(sizes, include_initial=True)


def _build_lists(values: Doubles, sizes: Indices) -> pa.ListArray:
    return pa.ListArray.from_arrays(_get_starts(sizes).astype(np.int32), values)
