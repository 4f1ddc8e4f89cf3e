"""List primitives that numpy runs several times faster than DuckDB."""

import numpy as np
import pyarrow as pa


def sort_between(values: np.ndarray, offsets: np.ndarray) -> pa.ListArray:
    """Return the values between each pair of offsets as an ascending list, without NaNs."""
    values, offsets = values[offsets[0] : offsets[-1]], offsets - offsets[0]
    is_missing = np.isnan(values)
    if is_missing.any():
        values = values[~is_missing]
        offsets = offsets - np.concatenate([[0], np.cumsum(is_missing)])[offsets]

    # Arrow's allocator reuses its pages, where numpy would fault in new ones.
    ordered = np.frombuffer(pa.allocate_buffer(values.nbytes), values.dtype)
    sizes = np.diff(offsets)
    if len(values) and (sizes == sizes[0]).all():
        ordered[:] = values
        ordered.reshape(-1, sizes[0]).sort(axis=1)
    else:
        for size in np.unique(sizes):
            positions = offsets[:-1][sizes == size, None] + np.arange(size)
            ordered[positions] = np.sort(values[positions], axis=1)
    return pa.ListArray.from_arrays(offsets.astype(np.int32), ordered)


def sort_members(lists: pa.ChunkedArray) -> pa.ListArray:
    """Sort each list ascending, as doubles, leaving out nulls and NaNs."""
    combined = lists.combine_chunks()
    values = combined.values.to_numpy(zero_copy_only=False)
    return sort_between(values, combined.offsets.to_numpy()).cast(pa.list_(pa.float64()))
